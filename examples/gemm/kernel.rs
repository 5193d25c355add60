//! `C = A·B` for row-major `f32` matrices: the loops that feed the micro-kernel from the cache.

use std::array;

use super::micro::{self, MicroKernel, Output};

/// The sizes of a product: `A` is `m × k`, `B` is `k × n` and `C` is `m × n`.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub m: usize,
    pub n: usize,
    pub k: usize,
}

impl Shape {
    /// How many times the product multiplies and adds.
    pub fn terms(self) -> u64 {
        self.m as u64 * self.n as u64 * self.k as u64
    }

    /// The speed of a product that takes `seconds`.
    pub fn gflops(self, seconds: f64) -> f64 {
        2e-9 * self.terms() as f64 / seconds
    }
}

/// The operands of a product.
pub struct Product<'a> {
    pub shape: Shape,
    pub a: &'a [f32],
    pub b: &'a [f32],
    pub c: &'a mut [f32],
    /// Room for a packed block of `B`. It is kept between calls, so that only the first allocates.
    pub workspace: &'a mut Vec<f32>,
}

/// Overwrites `C` in tiles of `MR × NR`, going through `B` in blocks of `kc × nc`.
pub fn gemm<const MR: usize, const NR: usize>(product: Product, kc: usize, nc: usize) {
    gemm_with(micro::native::<MR, NR>(), product, kc, nc);
}

/// [`gemm`] with a given micro-kernel.
pub fn gemm_with<const MR: usize, const NR: usize>(
    multiply: MicroKernel<MR, NR>,
    product: Product,
    kc: usize,
    nc: usize,
) {
    let Product {
        shape,
        a,
        b,
        c,
        workspace,
    } = product;
    let Shape { m, n, k } = shape;
    let nc = nc.next_multiple_of(NR);
    if k == 0 {
        c.fill(0.0);
    }
    for first in (0..n).step_by(nc) {
        for front in (0..k).step_by(kc) {
            let (width, depth, add) = (nc.min(n - first), kc.min(k - front), front > 0);
            let block = pack::<NR>(&b[front * n + first..], n, width, depth, workspace);
            for top in (0..m).step_by(MR) {
                // Past the last row of `A`, a tile repeats that row.
                let rows = array::from_fn(|i| &a[(top + i).min(m - 1) * k + front..]);
                for (i, panel) in block.chunks(depth).enumerate() {
                    let left = first + i * NR;
                    let output = &mut Output {
                        c: &mut c[top * n + left..],
                        stride: n,
                        add,
                    };
                    if top + MR <= m && left + NR <= n {
                        multiply(&rows, panel, output);
                    } else {
                        multiply_edge(multiply, &rows, panel, output, [m - top, n - left]);
                    }
                }
            }
        }
    }
}

/// Computes a whole tile that overhangs `C`, and stores the part that lies inside.
fn multiply_edge<const MR: usize, const NR: usize>(
    multiply: MicroKernel<MR, NR>,
    rows: &[&[f32]; MR],
    panel: &[[f32; NR]],
    output: &mut Output,
    [height, width]: [usize; 2],
) {
    let mut tile = [[0.0; NR]; MR];
    let scratch = &mut Output {
        c: tile.as_flattened_mut(),
        stride: NR,
        add: false,
    };
    multiply(rows, panel, scratch);
    for (row, sums) in tile.iter().enumerate().take(height) {
        output.put(row, &sums[..width.min(NR)]);
    }
}

/// Copies a block of `b` into panels of `NR` columns, each in the order in which the micro-kernel reads it.
fn pack<'a, const NR: usize>(
    b: &[f32],
    stride: usize,
    width: usize,
    depth: usize,
    workspace: &'a mut Vec<f32>,
) -> &'a [[f32; NR]] {
    let (block, _) = cache_aligned(workspace, width.next_multiple_of(NR) * depth).as_chunks_mut();
    for p in 0..depth {
        let (whole, rest) = b[p * stride..][..width].as_chunks();
        for (panel, columns) in whole.iter().enumerate() {
            block[panel * depth + p] = *columns;
        }
        if !rest.is_empty() {
            block[whole.len() * depth + p] = array::from_fn(|j| *rest.get(j).unwrap_or(&0.0));
        }
    }
    block
}

/// `len` floats that start on a cache line, so that no vector load straddles two.
fn cache_aligned(workspace: &mut Vec<f32>, len: usize) -> &mut [f32] {
    const LINE: usize = 64;
    workspace.resize(workspace.len().max(len + LINE), 0.0);
    let start = workspace.as_ptr().align_offset(LINE).min(LINE);
    &mut workspace[start..][..len]
}
