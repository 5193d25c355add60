//! Sums kept in several lanes, which lets the compiler vectorise them.
//!
//! The lanes are unrolled by macro, since a loop over them makes a debug build several times slower.

use seq_macro::seq;

/// How many numbers are worked on at once.
pub(super) const LANES: usize = 8;

pub(super) type Lanes = [f32; LANES];

/// The dot product of two slices of one length.
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    debug_assert_eq!(a.len(), b.len());
    let (a, a_rest) = a.as_chunks::<LANES>();
    let (b, b_rest) = b.as_chunks::<LANES>();
    let mut sums: Lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        seq!(LANE in 0..8 { sums[LANE] += a[LANE] * b[LANE]; });
    }
    let rest: f32 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    total(sums) + rest
}

/// The sum of the squared differences of `a` and `b`, each limited to its cap.
pub(super) fn capped_distance(a: &[Lanes], b: &[Lanes], caps: &[Lanes]) -> f32 {
    let mut sums: Lanes = [0.0; LANES];
    for ((a, b), caps) in a.iter().zip(b).zip(caps) {
        seq!(LANE in 0..8 {
            let square = (a[LANE] - b[LANE]) * (a[LANE] - b[LANE]);
            // Unlike `f32::min`, this is one instruction.
            sums[LANE] += if square < caps[LANE] { square } else { caps[LANE] };
        });
    }
    total(sums)
}

fn total([a, b, c, d, e, f, g, h]: Lanes) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
