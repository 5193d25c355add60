use constune::{Choice, RuleSet};

#[derive(Choice)]
enum Layout {
    Row,
}

#[derive(RuleSet)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
