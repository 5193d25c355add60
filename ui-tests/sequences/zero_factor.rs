use constune::{Multiplied, RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Multiplied<Span<1, 8>, 0>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
