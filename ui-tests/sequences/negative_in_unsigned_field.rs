use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[require(mr < 200)]
struct Tile {
    #[rule(Span<-1, 1>)]
    mr: usize,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
