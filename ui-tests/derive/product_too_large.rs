use constune::{RuleSet, Span};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, { 1 << 43 }>)]
    a: u64,
    #[rule(Span<1, { 1 << 43 }>)]
    b: u64,
    #[rule(Span<1, { 1 << 43 }>)]
    c: u64,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
