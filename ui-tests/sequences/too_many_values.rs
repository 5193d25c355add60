use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Span<0, { u64::MAX as i128 }>)]
    mr: u64,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
