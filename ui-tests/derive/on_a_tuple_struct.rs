use constune::RuleSet;

#[derive(RuleSet)]
struct Tile(#[rule] bool);

fn main() {
    let _ = Tile::space(&()).iter().count();
}
