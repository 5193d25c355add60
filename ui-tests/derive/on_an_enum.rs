use constune::RuleSet;

#[derive(RuleSet)]
enum Tile {
    Small,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
