use constune::{Choice, RuleSet};

#[derive(Choice, Clone, Copy)]
enum Layout {}

#[derive(RuleSet)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
