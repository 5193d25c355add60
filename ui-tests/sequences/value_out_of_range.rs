use constune::{RuleSet, Sequence};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Sequence<1, { 1 << 64 }>)]
    mr: u64,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
