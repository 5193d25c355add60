use constune::{RuleSet, Sequence};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Sequence<1, 2, 1>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
