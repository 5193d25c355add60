use constune::{Span, rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    struct Tile for Config { mr: Span<1, 8> }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
