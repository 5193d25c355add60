use constune::RuleSet;

#[derive(RuleSet)]
struct Tile {
    #[rule]
    name: String,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
