use constune::RuleSet;

#[derive(RuleSet)]
#[rule_set(context = ())]
struct Tile {
    #[rule]
    context: bool,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
