use constune::specialize;

struct Tile;

fn kernel<const A: usize>() {}

specialize! { fn kernel_for(Tile { mr: usize }) -> fn() = kernel::<mr>; }

fn main() {}
