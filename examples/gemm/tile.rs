//! The tuning space, and one compiled kernel for each register tile in it.

use constune::{Join, Multiplied, RuleSet, Sequence, Span, TwoPowersSpan, specialize};

use super::kernel::{Product, Shape, gemm};

/// How a product is cut up: `mr × nr` of `C` stays in registers, and `kc × nc` of `B` in the cache.
#[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
#[rule_set(context = Shape)]
#[require(mr * nr <= 192)] // Known at compile time, so larger tiles are never compiled.
#[require(kc <= longest_block(context.k))]
#[require(nc <= longest_block(context.n))]
pub struct Tile {
    #[rule(Join<Span<1, 6>, Sequence<8, 12>>)]
    pub mr: usize,
    #[rule(Multiplied<Span<1, 4>, 8>)]
    pub nr: usize,
    #[rule(TwoPowersSpan<64, 1024>)]
    pub kc: usize,
    #[rule(TwoPowersSpan<64, 512>)]
    pub nc: usize,
}

/// Blocks longer than this would all do the same to a side of this size.
fn longest_block(size: usize) -> usize {
    size.next_power_of_two().max(64)
}

type Kernel = fn(Product, usize, usize);

specialize! {
    fn kernel_for(Tile { mr: usize, nr: usize }) -> Kernel = gemm::<mr, nr>;
}

impl Tile {
    /// What one might pick without tuning.
    pub fn guess(shape: Shape) -> Self {
        Self {
            mr: 4,
            nr: 8,
            kc: longest_block(shape.k).min(256),
            nc: longest_block(shape.n).min(128),
        }
    }

    /// Computes `product` with this tile's kernel.
    pub fn multiply(&self, product: Product) {
        let kernel = kernel_for(self).expect("a valid tile has a kernel");
        kernel(product, self.kc, self.nc);
    }
}
