use constune::{RuleSet, Span, specialize};

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<8, 1>)]
    mr: usize,
}

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { mr: usize }) -> fn() = kernel::<{ 8 / mr }>; }

fn main() {
    let _ = kernel_for;
}
