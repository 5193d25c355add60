use constune::{Span, rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    struct Tile for Config { mr: Span<1, 8>, mr: Span<9, 12>, ..Config::default() }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
