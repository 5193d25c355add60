use constune::{RuleSet, Span};

#[derive(RuleSet)]
struct Tile {
    #[require(mr < 4)]
    #[rule(Span<1, 8>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
