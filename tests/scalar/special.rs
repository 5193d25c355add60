use constune::Scalar;
use constune::scalar::SpecialScalars::{AllNumbers, Off, ZeroAndUnit};

use crate::cells::{flag, number};
use crate::tsv::rows;

#[test]
fn special_scalars_equal_libtorch() {
    for row in rows("hash/torch_special_scalar.tsv") {
        let flags = ["handle_special_scalars", "all_numbers_special"].map(|name| flag(&row[name]));
        let policy = match flags {
            [false, _] => Off,
            [true, false] => ZeroAndUnit,
            [true, true] => AllNumbers,
        };
        let is_special = policy.is_special(number(&row["value"]));
        assert_eq!(is_special, flag(&row["is_special"]), "{row:?}");
    }
}

#[test]
fn nearly_zero_is_not_special() {
    for scalar in [Scalar::from(1e-20_f64), Scalar::from(f32::from_bits(1))] {
        assert!(scalar.is_zero() && !ZeroAndUnit.is_special(scalar));
    }
}

#[test]
fn a_key_holds_the_dtype_and_only_a_baked_value() {
    let [half, quarter, zero, minus_zero] = [0.5_f32, 0.25, 0.0, -0.0].map(Scalar::from);
    assert_eq!(Off.key(half), Off.key(zero));
    assert_eq!(ZeroAndUnit.key(half), ZeroAndUnit.key(quarter));
    assert_ne!(ZeroAndUnit.key(half), ZeroAndUnit.key(zero));
    assert_ne!(ZeroAndUnit.key(zero), ZeroAndUnit.key(minus_zero));
    assert_ne!(AllNumbers.key(half), AllNumbers.key(quarter));
    for policy in [Off, ZeroAndUnit, AllNumbers] {
        assert_ne!(policy.key(zero), policy.key(Scalar::from(0.0_f64)));
    }
}
