use constune::RuleSet;

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(u8)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
