use constune::RuleSet;

#[derive(RuleSet)]
struct Tile {
    #[rule]
    mr: usize,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
