use constune::RuleSet;

#[derive(Clone, Copy)]
enum Layout {
    Row,
}

#[derive(RuleSet)]
#[require(layout == Layout::Row)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
