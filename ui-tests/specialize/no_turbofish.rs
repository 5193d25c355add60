use constune::{RuleSet, Span, specialize};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, 8>)]
    mr: usize,
    #[rule(Span<1, 8>)]
    nr: usize,
}

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { mr: usize }) -> fn() = kernel<mr>; }

fn main() {
    let _ = kernel_for;
}
