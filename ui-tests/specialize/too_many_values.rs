use constune::{RuleSet, Span, specialize};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<0, 64>)]
    mr: usize,
}

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { mr: usize }) -> fn() = kernel::<mr>; }

fn main() {
    let _ = kernel_for;
}
