use constune::{rule_set, RuleSet};

#[derive(Default)]
struct Config {
    mr: u8,
    block: (f32, u8),
}

rule_set! {
    struct Tile for Config { mr: 4, ..Config::default() }
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
