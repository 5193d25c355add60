use constune::{Span, rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    #[require(nr < 4)]
    struct Tile for Config { nr: Span<1, 8>, ..Config::default() }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
