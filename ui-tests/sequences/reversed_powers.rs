use constune::{RuleSet, TwoPowersSpan};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(TwoPowersSpan<8, 2>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
