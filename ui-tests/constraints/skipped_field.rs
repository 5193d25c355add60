use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < limit)]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
    #[rule(skip)]
    limit: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
