use constune::{RuleSet, Span, specialize};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, 64>)]
    a: usize,
    #[rule(Span<1, 64>)]
    b: usize,
    #[rule(Span<1, 5>)]
    c: usize,
}

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { a: usize, b: usize, c: usize }) -> fn() = kernel::<a>; }

fn main() {
    let _ = kernel_for;
}
