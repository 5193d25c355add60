use constune::{Choice, RuleSet};

#[derive(Choice, Clone, Copy)]
struct Layout;

#[derive(RuleSet)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
