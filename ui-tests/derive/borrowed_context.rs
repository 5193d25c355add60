use constune::{RuleSet, Span};

#[derive(RuleSet)]
#[rule_set(context = &[u8])]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: u8,
}

fn main() {
    let _ = Tile::space(&&[0][..]).iter().count();
}
