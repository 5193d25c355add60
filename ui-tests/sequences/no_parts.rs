use constune::{Join, RuleSet};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Join)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
