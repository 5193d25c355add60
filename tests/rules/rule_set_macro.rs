//! What only `rule_set!` does.

use constune::{RuleSet, Sequence, Span, rule_set};

use crate::Tile;

#[test]
fn it_takes_from_the_base_only_the_fields_that_it_does_not_list() {
    rule_set! {
        /// Points that `Tile` itself rejects.
        #[derive(Debug)]
        #[require(mr < nr)]
        struct Beyond for Tile { nr: Sequence<16, 128>, mr: Sequence<16, 100>, pack, ..Tile { kc: 7, ..Tile::begin() } }
    }

    let all: Vec<_> = Beyond::space(&())
        .iter()
        .map(|tile| (tile.mr, tile.nr, tile.kc, tile.pack))
        .collect();
    assert_eq!(
        all,
        [
            (16, 128, 7, false),
            (100, 128, 7, false),
            (16, 128, 7, true),
            (100, 128, 7, true)
        ]
    );
    assert_eq!(Beyond::parse_config("128,100,1").unwrap().kc, 7);
    assert_eq!(format!("{Beyond:?}"), "Beyond");
}

mod foreign {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Dim {
        pub x: u32,
        pub y: u32,
    }

    #[derive(Debug, Default, PartialEq)]
    pub struct Launch {
        pub block: Dim,
        pub pairs: ((u8, i8), bool),
        private: String,
    }
}

#[test]
fn a_field_may_be_a_path_in_a_struct_with_private_fields() {
    rule_set! {
        #[require(block.x * block.y == 4 && block.x.min(block.y) > 1)]
        #[require(pairs.0.1 < 0)]
        struct Blocks for foreign::Launch { block.x: Span<1, 4>, block.y: Span<1, 4>, pairs.0.1: Span<-1, 1>, ..Default::default() }

        struct Dims for foreign::Dim { y: Span<1, 2>, x: Sequence<3> }
    }

    let only: Vec<_> = Blocks::space(&()).iter().collect();
    assert_eq!(
        only,
        [Blocks::parse_config("pairs.0.1=-1, block.y=2, block.x=2").unwrap()]
    );
    assert_eq!(
        Blocks::display_config(&only[0]).to_string(),
        "block.x=2,block.y=2,pairs.0.1=-1"
    );
    assert_eq!(Dims::from_index(1), Some(foreign::Dim { x: 3, y: 2 }));
}
