use constune::{RuleSet, Span};

fn fits(mr: u8) -> bool {
    mr < 4
}

#[derive(RuleSet)]
#[require(fits(mr))]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
