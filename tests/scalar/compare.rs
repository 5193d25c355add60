use std::collections::HashSet;

use constune::scalar::{Fp32Imm, Fp64Imm, Int8Imm};
use constune::{LazyHash, Scalar};

use crate::cells::{flag, number};
use crate::tsv::rows;

const _: () = assert!(Int8Imm::new(1).is_one() && !Int8Imm::new(1).is_zero());
const _: () = assert!(Fp64Imm::new(1e-20).approx_eq(Fp64Imm::new(0.0)));

#[test]
fn zero_and_one_equal_mindspore() {
    for row in rows("hash/mindspore_scalar.tsv") {
        let scalar = number(&row["value"]);
        assert_eq!(scalar.is_zero(), flag(&row["is_zero"]), "{row:?}");
        assert_eq!(scalar.is_one(), flag(&row["is_one"]), "{row:?}");
    }
}

#[test]
fn approx_eq_equals_mindspore_but_for_opposite_infinities() {
    for row in rows("hash/mindspore_equality.tsv") {
        let (a, b) = (number(&row["a"]), number(&row["b"]));
        let are_opposite_infinities = a.to_f64().is_infinite() && a.to_f64() == -b.to_f64();
        let expected = flag(&row["equal"]) && !are_opposite_infinities;
        assert_eq!(
            (a.approx_eq(b), b.approx_eq(a)),
            (expected, expected),
            "{row:?}"
        );
        assert_eq!(a == b, row["a"] == row["b"], "{row:?}");
    }
}

#[test]
fn large_integers_compare_exactly() {
    assert!(!Scalar::from(u64::MAX).approx_eq(Scalar::from(u64::MAX - 1)));
}

#[test]
fn eq_and_hash_go_by_kind_and_bits() {
    let distinct: [Scalar; 9] = [
        true.into(),
        1_u8.into(),
        (-1_i64).into(),
        u64::MAX.into(),
        0.0_f32.into(),
        (-0.0_f32).into(),
        0.0_f64.into(),
        f32::NAN.into(),
        (-f32::NAN).into(),
    ];
    let set: HashSet<Scalar> = distinct.into_iter().chain(distinct).collect();
    assert_eq!(set.len(), distinct.len());

    let floats = [0.0, -0.0, f32::NAN, f32::NAN].map(Fp32Imm::new);
    assert_eq!(HashSet::from(floats).len(), 3);
}

#[test]
fn a_nan_keeps_its_sign_and_payload_in_the_hash() {
    for (narrow, wide) in [
        (0x7fc0_0000, 0x7ff8_0000_0000_0000_u64),
        (0xffc0_0001, 0xfff8_0000_2000_0000),
        (0x7f80_0001, 0x7ff8_0000_2000_0000),
    ] {
        let scalar = Scalar::from(f32::from_bits(narrow));
        assert_eq!(scalar.lazy_hash(), wide.lazy_hash());
    }
}
