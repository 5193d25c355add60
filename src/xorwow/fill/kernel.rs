//! The one SIMD loop.
//!
//! The slice is cut into a stretch for each lane, and each lane jumps to the start of its own. All
//! lanes then step together, and each square of draws is transposed into the stretches.

use core::array;
use core::ops::{Add, BitXor, Shl, Shr};

use super::one_by_one;
use crate::xorwow::engine::{Engine, INCREMENT};
use crate::xorwow::jump::{Distance, Orbit};
use crate::xorwow::linear::{BITS, WORDS, next_word};

/// Words in a cache line.
const LINE: usize = 16;

/// `N` words side by side. Operators work on each alone, and sums wrap.
pub(super) trait Vector<const N: usize>:
    Copy
    + Add<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn from_array(words: [u32; N]) -> Self;
    fn to_array(self) -> [u32; N];
    fn transpose(square: [Self; N]) -> [Self; N];
}

/// `N` engines side by side.
struct Lanes<V, const N: usize> {
    x: [V; WORDS],
    d: V,
}

impl<V: Vector<N>, const N: usize> Lanes<V, N> {
    /// Lane `i` is `i * spacing` draws after `first`.
    #[inline(always)]
    fn spread(first: Engine, spacing: usize) -> Self {
        let engines: [Engine; N] = spread(first, spacing);
        let word = |word| V::from_array(array::from_fn(|lane| engines[lane].x[word]));
        Self {
            x: [word(0), word(1), word(2), word(3), word(4)],
            d: V::from_array(array::from_fn(|lane| engines[lane].d)),
        }
    }

    #[inline(always)]
    fn last(&self) -> Engine {
        let [x0, x1, x2, x3, x4] = self.x;
        let last = |vector: V| vector.to_array()[N - 1];
        Engine {
            x: [last(x0), last(x1), last(x2), last(x3), last(x4)],
            d: last(self.d),
        }
    }

    /// The next `N` draws of each lane, a lane to a vector.
    #[inline(always)]
    fn next_square(&mut self) -> [V; N] {
        let mut square = [self.d; N];
        for draw in &mut square {
            let [x0, x1, x2, x3, x4] = self.x;
            self.x = [x1, x2, x3, x4, next_word!(x0, x4)];
            self.d = self.d + V::from_array([INCREMENT; N]);
            *draw = self.x[4] + self.d;
        }
        V::transpose(square)
    }
}

fn spread<const N: usize>(first: Engine, spacing: usize) -> [Engine; N] {
    let orbit = Orbit::of(first.x, BITS);
    array::from_fn(|lane| {
        let distance = Distance::new(0, (lane * spacing) as u64);
        first.arrived(distance.polynomial().apply_along(&orbit), distance)
    })
}

/// Does what [`one_by_one`] does, for any length and alignment.
#[inline(always)]
pub(super) fn fill<V: Vector<N>, const N: usize, T>(
    engine: &mut Engine,
    values: &mut [T],
    convert: impl Fn(u32) -> T + Copy,
) {
    // Stretches start on a cache line, so that no store straddles two. They are an odd number of
    // lines apart, so that they do not all compete for one set of the cache.
    let misaligned = values.as_ptr().addr().wrapping_neg() / 4 % LINE;
    let (head, rest) = values.split_at_mut(misaligned.min(values.len()));
    let Some(even_lines) = (rest.len() / (N * LINE)).checked_sub(1) else {
        return one_by_one(engine, values, convert);
    };
    let stretch = (even_lines | 0) / 2 * 2 * LINE + LINE;
    let (body, tail) = rest.split_at_mut(N * stretch);

    one_by_one(engine, head, convert);
    let mut lanes = Lanes::<V, N>::spread(*engine, stretch);
    let squares = stretch / N;
    let mut stretches = body.as_chunks_mut::<N>().0.chunks_exact_mut(squares);
    let stretches: [&mut [[T; N]]; N] =
        array::from_fn(|_| stretches.next().expect("a stretch a lane"));
    for index in 0..squares {
        let square = lanes.next_square();
        for lane in 0..N {
            let words = square[lane].to_array();
            for i in 0..N {
                stretches[lane][index][i] = convert(words[i]);
            }
        }
    }
    *engine = lanes.last();
    one_by_one(engine, tail, convert);
}
