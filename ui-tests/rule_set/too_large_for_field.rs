use constune::{Span, rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    struct Tile for Config { block.1: Span<1, 300>, ..Config::default() }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
