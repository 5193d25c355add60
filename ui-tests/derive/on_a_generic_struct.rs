use constune::{RuleSet, Span};

#[derive(RuleSet)]
struct Tile<T> {
    #[rule(Span<1, 8>)]
    mr: T,
}

fn main() {
    let _ = Tile::<u8>::space(&()).iter().count();
}
