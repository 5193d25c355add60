use constune::RuleSet;

#[derive(RuleSet)]
struct Tile {
    #[rule(1, 2, 4)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
