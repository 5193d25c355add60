use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < context.m)]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
