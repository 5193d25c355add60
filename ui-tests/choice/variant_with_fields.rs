use constune::{Choice, RuleSet};

#[derive(Choice, Clone, Copy)]
enum Layout {
    Row,
    Tiled(u8),
}

#[derive(RuleSet)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
