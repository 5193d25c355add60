use constune::{RuleSet, Span};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, 8>)]
    #[rule(Span<9, 12>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
