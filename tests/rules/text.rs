//! Config text.

use constune::{Choice, RuleSet, Span, rule_set};

use crate::{Layout, Tile};

fn tile() -> Tile {
    Tile {
        mr: 4,
        nr: 16,
        kc: 64,
        pack: true,
        layout: Layout::Column,
        note: String::new(),
    }
}

#[test]
fn text_is_names_and_values_in_field_order() {
    assert_eq!(
        Tile::display_config(&tile()).to_string(),
        "mr=4,nr=16,kc=64,pack=true,layout=Column"
    );
    for config in (0..Tile::SIZE).filter_map(Tile::from_index) {
        assert_eq!(
            Tile::parse_config(&Tile::display_config(&config).to_string()),
            Ok(config)
        );
    }
}

#[test]
fn the_parser_takes_what_people_type() {
    for text in [
        "4,16,64,1,-1",
        " 4, 16, 64, true, column\r\n",
        "layout=COLUMN,pack=True,kc=64,nr=16,mr=4",
        "\u{feff}mr = +4 ,\tnr= 016,\nkc =64, pack = 1, layout = -1\n",
    ] {
        assert_eq!(Tile::parse_config(text), Ok(tile()), "{text:?}");
    }
}

#[derive(RuleSet, Debug)]
struct Pair {
    #[rule(Span<0, 20>)]
    a: i32,
    #[rule(Span<0, 11>)]
    b: i32,
}

#[test]
fn text_is_padded_like_a_string() {
    let text = Pair::display_config(&Pair { a: 1, b: 2 });
    assert_eq!(
        format!("{text:9}|{text:*>9}|{text:^12}|{text:3}"),
        "a=1,b=2  |**a=1,b=2|  a=1,b=2   |a=1,b=2"
    );
}

#[test]
fn each_error_names_its_field_and_cause() {
    let b_values = "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11";
    let enormous = "9".repeat(70);
    for (text, field, message) in [
        (
            "1,2junk",
            Some("b"),
            "field `b`: `2junk` is not a decimal integer",
        ),
        ("x,2", Some("a"), "field `a`: `x` is not a decimal integer"),
        (
            "1.0,2",
            Some("a"),
            "field `a`: `1.0` is not a decimal integer",
        ),
        (
            "a=1 b=2",
            Some("a"),
            "field `a`: `1 b=2` is not a decimal integer",
        ),
        (
            "1,2\n3",
            Some("b"),
            "field `b`: `2\\n3` is not a decimal integer",
        ),
        (",2", Some("a"), "field `a` has no value"),
        ("a=,b=2", Some("a"), "field `a` has no value"),
        ("1,2,3", None, "extra value `3` after the last field, `b`"),
        ("1,2,", None, "stray comma after the last field, `b`"),
        (
            "a=1,,b=2",
            None,
            "stray comma: expected `name=value` on both sides",
        ),
        (
            "a=1,2",
            None,
            "`2` has no field name: write `name=value` for every field or for none",
        ),
        ("", Some("a"), "field `a` is missing"),
        ("1", Some("b"), "field `b` is missing"),
        ("b=1", Some("a"), "field `a` is missing"),
        (
            "a=1,b=2,a=1",
            Some("a"),
            "field `a` is given more than once",
        ),
        (
            "a=1,b=2,c=3",
            Some("c"),
            "unknown field `c`; the fields are a, b",
        ),
        (
            "-1,2",
            Some("a"),
            "field `a`: `-1` is not one of 0, 1, 2, 3, 4, 5, ... 20",
        ),
        (
            "1,99999999999",
            Some("b"),
            &format!("field `b`: `99999999999` is not one of {b_values}"),
        ),
        (
            "1,4294967298",
            Some("b"),
            &format!("field `b`: `4294967298` is not one of {b_values}"),
        ),
        (
            &format!("1,{enormous}"),
            Some("b"),
            &format!(
                "field `b`: `{}...` is not one of {b_values}",
                &enormous[..64]
            ),
        ),
    ] {
        let error = Pair::parse_config(text).unwrap_err();
        assert_eq!(
            (error.field(), error.to_string().as_str()),
            (field, message),
            "{text:?}"
        );
        assert_eq!(format!("{error:?}"), format!("ParseError({message})"));
    }
}

#[test]
fn a_wrong_variant_is_answered_with_the_right_ones() {
    let message = |text| Tile::parse_config(text).unwrap_err().to_string();
    assert_eq!(
        message("4,16,64,yes,Row"),
        "field `pack`: `yes` is not one of false, true"
    );
    assert_eq!(
        message("4,16,64,1,1"),
        "field `layout`: `1` is not one of Row, Column, Tiled"
    );
    assert_eq!(
        message("4,16,64,1,Row,x"),
        "extra value `x` after the last field, `layout`"
    );
    assert!(message("note=1").starts_with("unknown field `note`"));

    rule_set! { struct Pinned for Tile { layout: constune::Sequence<0, 4>, ..tile() } }
    assert_eq!(
        Pinned::parse_config("column").unwrap_err().to_string(),
        "field `layout`: `column` is not one of Tiled, Row"
    );
}

#[test]
fn variants_that_differ_only_in_case_must_be_exact() {
    #[derive(Choice, Clone, Copy, Debug, PartialEq)]
    enum Unit {
        Mb,
        MB,
        Größe,
    }
    rule_set! { struct Units for Holder { unit } }
    #[derive(Debug)]
    struct Holder {
        unit: Unit,
    }

    let parse = |text| Units::parse_config(text).map(|holder| holder.unit).ok();
    assert_eq!(
        [parse("Mb"), parse("MB"), parse("mb"), parse("GRÖßE")],
        [Some(Unit::Mb), Some(Unit::MB), None, Some(Unit::Größe)]
    );
}

#[test]
fn mutated_text_is_refused_or_gives_a_point_of_the_product() {
    let mut random = fastrand::Rng::with_seed(5);
    let alphabet: Vec<char> = "0123456789,,==-+ \n\0_.mnrkcé€🦀".chars().collect();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let original = random
            .choice(["mr=4,nr=16,kc=64,pack=true,layout=Column", "4,16,64,1,-1"])
            .unwrap();
        let mut text: Vec<char> = original.chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + random.usize(..3));
            let count = random.choice([0, 1, 1, 1, 30]).unwrap();
            text.splice(start..end, vec![*random.choice(&alphabet).unwrap(); count]);
        }
        match Tile::parse_config(&String::from_iter(text)) {
            Ok(config) => {
                assert!(Tile::is_in(&config));
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains(['\n', '\0'])),
        }
    }
    assert!((100..10_000).contains(&accepted), "{accepted}");
}
