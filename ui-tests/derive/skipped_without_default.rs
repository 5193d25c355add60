use constune::{RuleSet, Span};

struct Handle;

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
    #[rule(skip)]
    handle: Handle,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
