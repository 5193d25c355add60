use constune::RuleSet;

#[derive(RuleSet)]
struct Tile {
    #[rule(skip)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
