use constune::{Join, Multiplied, RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Join<Span<1, 8>, Multiplied<Span<2, 8>, 4>>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
