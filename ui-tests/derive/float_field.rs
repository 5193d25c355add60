use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(scale * 2.0 < 8.0)]
struct Tile {
    #[rule(Span<1, 8>)]
    scale: f32,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
