use constune::{Multiplied, RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Multiplied<Span<1, 3>, { 1 << 63 }>)]
    mr: u64,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
