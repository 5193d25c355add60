use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Span<8, 1>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
