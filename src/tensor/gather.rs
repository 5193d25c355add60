//! Reads a strided view in row-major order, a piece at a time.
//!
//! Long contiguous runs are handed on where they lie. Short ones are first copied to a scratch buffer,
//! several rows at once, so that a transposed view uses all of each cache line that it loads.

use alloc::vec;
use alloc::vec::Vec;

use super::Shape;

const SCRATCH_BYTES: usize = 512 << 10;
/// Runs of this many bytes are not worth copying.
const LONG_RUN: usize = 256;
/// The columns that are copied together. Power-of-two strides put them all in one cache set, so more
/// than a cache's eight ways would evict each other.
const TILE_COLUMNS: usize = 8;

/// An axis with two or more runs, and the bytes between neighbouring ones.
#[derive(Clone, Copy)]
struct Axis {
    size: usize,
    source_step: usize,
    output_step: usize,
}

impl Axis {
    const SINGLE: Self = Self {
        size: 1,
        source_step: 0,
        output_step: 0,
    };
}

/// A view reduced to the fewest axes, over runs of contiguous bytes.
pub(super) struct Gather<'a> {
    /// Starts at the first element.
    source: &'a [u8],
    /// Outermost first. Their sizes multiply to a `usize`, which bounds the recursion over them.
    axes: Vec<Axis>,
    run_bytes: usize,
}

impl<'a> Gather<'a> {
    /// The arguments are those of a valid view, so nothing here overflows.
    pub(super) fn new(buffer: &'a [u8], shape: &Shape, strides: &[usize], offset: usize) -> Self {
        let mut gather = Self {
            source: &[],
            axes: Vec::new(),
            run_bytes: 0,
        };
        if shape.numel() > 0 {
            let width = shape.dtype().size();
            (gather.source, gather.run_bytes) = (&buffer[offset * width..], width);
            for (&size, stride) in shape.sizes().iter().zip(strides).rev() {
                // The stride of an axis of one element is never used, and may be anything.
                if size > 1 {
                    gather.add_outer_axis(size, stride * width);
                }
            }
            gather.axes.reverse();
        }
        gather
    }

    fn add_outer_axis(&mut self, size: usize, source_step: usize) {
        let output_step = match self.axes.last_mut() {
            None if source_step == self.run_bytes => return self.run_bytes *= size,
            None => self.run_bytes,
            Some(inner) if source_step == inner.size * inner.source_step => {
                return inner.size *= size;
            }
            Some(inner) => inner.size * inner.output_step,
        };
        self.axes.push(Axis {
            size,
            source_step,
            output_step,
        });
    }

    pub(super) fn is_contiguous(&self) -> bool {
        self.axes.is_empty()
    }

    /// Passes the bytes of the contiguous copy to `sink`, in pieces of whole elements.
    pub(super) fn for_each_piece(&self, sink: &mut dyn FnMut(&[u8])) {
        let scratch_bytes = match self.axes.first() {
            Some(outer) if self.run_bytes < LONG_RUN => outer.size * outer.output_step,
            _ => 0,
        };
        let mut scratch = vec![0; scratch_bytes.min(SCRATCH_BYTES)];
        self.walk(self.source, &self.axes, &mut scratch, sink);
    }

    fn walk(&self, source: &[u8], axes: &[Axis], scratch: &mut [u8], sink: &mut dyn FnMut(&[u8])) {
        let Some((outer, inner)) = axes.split_first() else {
            return sink(&source[..self.run_bytes]);
        };
        let slices_per_block = scratch.len() / outer.output_step;
        if slices_per_block == 0 {
            for i in 0..outer.size {
                self.walk(&source[i * outer.source_step..], inner, scratch, sink);
            }
            return;
        }
        for first in (0..outer.size).step_by(slices_per_block) {
            let mut block = axes.to_vec();
            block[0].size = slices_per_block.min(outer.size - first);
            let output = &mut scratch[..block[0].size * outer.output_step];
            // The axis that is densest in the source goes next to the one that is densest in the output.
            block[..inner.len()].sort_unstable_by_key(|axis| usize::MAX - axis.source_step);
            self.copy_block(&source[first * outer.source_step..], &block, output);
            sink(output);
        }
    }

    fn copy_block(&self, source: &[u8], axes: &[Axis], output: &mut [u8]) {
        match *axes {
            [] => {}
            [columns] => self.copy_plane(source, [Axis::SINGLE, columns], output),
            [rows, columns] => self.copy_plane(source, [rows, columns], output),
            [outer, ref inner @ ..] => {
                for i in 0..outer.size {
                    let output = &mut output[i * outer.output_step..];
                    self.copy_block(&source[i * outer.source_step..], inner, output);
                }
            }
        }
    }

    /// Gives each common length of run its own loop, in which a copy is one load and one store.
    fn copy_plane(&self, source: &[u8], plane: [Axis; 2], output: &mut [u8]) {
        match self.run_bytes {
            1 => copy_runs(1, source, plane, output),
            2 => copy_runs(2, source, plane, output),
            4 => copy_runs(4, source, plane, output),
            8 => copy_runs(8, source, plane, output),
            16 => copy_runs(16, source, plane, output),
            run_bytes => copy_runs(run_bytes, source, plane, output),
        }
    }
}

#[inline(always)]
fn copy_runs(run_bytes: usize, source: &[u8], [rows, columns]: [Axis; 2], output: &mut [u8]) {
    let is_transposed = rows.size > 1 && rows.source_step < columns.source_step;
    let tile = if is_transposed {
        TILE_COLUMNS
    } else {
        columns.size
    };
    for first in (0..columns.size).step_by(tile) {
        let tile_bytes = tile.min(columns.size - first) * run_bytes;
        for row in 0..rows.size {
            let mut from = row * rows.source_step + first * columns.source_step;
            let runs = &mut output[row * rows.output_step + first * run_bytes..][..tile_bytes];
            for run in runs.chunks_exact_mut(run_bytes) {
                run.copy_from_slice(&source[from..from + run_bytes]);
                from += columns.source_step;
            }
        }
    }
}
