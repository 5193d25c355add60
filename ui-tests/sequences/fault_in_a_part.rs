use constune::{Join, Multiplied, RuleSet, Sequence, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Multiplied<Join<Sequence<0>, Span<3, 2>>, 2>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
