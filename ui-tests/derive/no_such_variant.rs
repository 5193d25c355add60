use constune::{RuleSet, Span};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<0, 2>)]
    pack: bool,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
