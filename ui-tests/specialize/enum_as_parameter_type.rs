use constune::{Choice, RuleSet, specialize};

#[derive(Choice, Clone, Copy)]
enum Layout {
    Row,
}

#[derive(RuleSet)]
struct Tile {
    #[rule]
    layout: Layout,
}

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { layout: Layout }) -> fn() = kernel::<layout>; }

fn main() {
    let _ = kernel_for;
}
