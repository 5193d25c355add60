use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[rule_set(contxt = u8)]
#[require(mr < *context)]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&4).iter().count();
}
