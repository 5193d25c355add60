//! Products of polynomials with x86's carry-less multiply.

use core::arch::x86_64::{
    __m128i, _mm_and_si128, _mm_bslli_si128, _mm_bsrli_si128, _mm_clmulepi64_si128,
    _mm_cvtsi128_si64, _mm_set_epi64x, _mm_xor_si128,
};

use super::Polynomial;

/// `z^192 mod p` and `z^256 mod p`: what the fourth and the fifth limb of a product are worth.
const FOLDS: [Polynomial; 2] = {
    let z_64 = Polynomial {
        low: 1 << 64,
        high: 0,
    };
    let z_192 = z_64.times(z_64).times(z_64);
    [z_192, z_192.times(z_64)]
};

/// `z^224 div p` without its leading term, for Barrett's reduction.
const RECIPROCAL: u64 = {
    let (mut quotient, mut remainder) = (0, Polynomial::TAIL);
    let mut bit = 0;
    while bit < 64 {
        quotient = quotient << 1 | (remainder.high >> 31) as u64;
        remainder = remainder.times_z();
        bit += 1;
    }
    quotient
};

/// A polynomial as 64-bit limbs: two in `low`, and the third in the lower half of `high`.
#[derive(Clone, Copy)]
struct Limbs {
    low: __m128i,
    high: __m128i,
}

/// The product of `first` and all the `others`.
#[target_feature(enable = "pclmulqdq")]
pub(super) fn product(first: Polynomial, others: impl Iterator<Item = Polynomial>) -> Polynomial {
    let mut product = load(&first);
    for factor in others {
        product = times(product, load(&factor));
    }
    let limb = |vector| u128::from(_mm_cvtsi128_si64(vector) as u64);
    Polynomial {
        low: limb(product.low) | limb(down(product.low)) << 64,
        high: limb(product.high) as u32,
    }
}

#[inline]
#[target_feature(enable = "pclmulqdq")]
fn times(a: Limbs, b: Limbs) -> Limbs {
    // `c[k]` is the sum of the 128-bit products that start at limb `k`.
    let [c0, c1, c2] = scale::<0x00>(b, a.low);
    let [d1, d2, d3] = scale::<0x10>(b, a.low);
    let [e2, e3, c4] = scale::<0x00>(b, a.high);
    let (c1, c2, c3) = (xor(c1, d1), xor(xor(c2, d2), e2), xor(d3, e3));

    // Folding limbs 3 and 4 down leaves 223 bits.
    let top = xor(xor(c3, down(c2)), up(c4));
    let [f0, f1, f2] = scale::<0x00>(load(&FOLDS[0]), top);
    let [g0, g1, g2] = scale::<0x10>(load(&FOLDS[1]), top);
    let (c0, c1) = (xor(xor(c0, f0), g0), xor(xor(c1, f1), g1));
    let upper = xor(xor(f2, g2), xor(down(c1), down(up(c2))));

    // Barrett's reduction removes the 63 bits from `z^160` up.
    let excess = _mm_bsrli_si128::<4>(upper);
    let reciprocal = _mm_set_epi64x(0, RECIPROCAL as i64);
    let quotient = xor(
        excess,
        down(_mm_clmulepi64_si128::<0x00>(excess, reciprocal)),
    );
    let [q0, q1, q2] = scale::<0x00>(load(&Polynomial::TAIL), quotient);
    Limbs {
        low: xor(xor(c0, q0), up(xor(c1, q1))),
        high: _mm_and_si128(
            xor(xor(upper, q2), down(q1)),
            _mm_set_epi64x(0, 0xffff_ffff),
        ),
    }
}

/// Each limb of `limbs` times the lower (`HALF` is 0x00) or upper (0x10) half of `by`.
#[inline]
#[target_feature(enable = "pclmulqdq")]
fn scale<const HALF: i32>(limbs: Limbs, by: __m128i) -> [__m128i; 3] {
    [
        _mm_clmulepi64_si128::<HALF>(limbs.low, by),
        _mm_clmulepi64_si128::<HALF>(down(limbs.low), by),
        _mm_clmulepi64_si128::<HALF>(limbs.high, by),
    ]
}

#[inline]
#[target_feature(enable = "sse2")]
fn load(polynomial: &Polynomial) -> Limbs {
    Limbs {
        low: _mm_set_epi64x((polynomial.low >> 64) as i64, polynomial.low as i64),
        high: _mm_set_epi64x(0, polynomial.high.into()),
    }
}

#[inline]
#[target_feature(enable = "sse2")]
fn xor(a: __m128i, b: __m128i) -> __m128i {
    _mm_xor_si128(a, b)
}

/// Moves the lower limb to the upper half.
#[inline]
#[target_feature(enable = "sse2")]
fn up(limbs: __m128i) -> __m128i {
    _mm_bslli_si128::<8>(limbs)
}

/// Moves the upper limb to the lower half.
#[inline]
#[target_feature(enable = "sse2")]
fn down(limbs: __m128i) -> __m128i {
    _mm_bsrli_si128::<8>(limbs)
}
