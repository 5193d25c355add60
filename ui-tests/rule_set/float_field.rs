use constune::{Span, rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    #[require(block.0 < 4.0)]
    struct Tile for Config { block.0: Span<1, 8>, ..Config::default() }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
