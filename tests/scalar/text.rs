use constune::Scalar;
use constune::scalar::ParseScalarError::{Malformed, MissingKind, OutOfRange};
use constune::scalar::{DType, Fp64Imm, Int8Imm};

use crate::cells::number;
use crate::tsv::rows;

#[test]
fn dumps_and_abstract_values_equal_mindspore() {
    for row in rows("hash/mindspore_scalar.tsv") {
        let scalar = number(&row["value"]);
        assert_eq!(scalar.dump_text(), row["dump_text"]);
        let (name, value) = (&row["abstract_type"], &row["to_string"]);
        let expected = format!("AbstractScalar(Type: {name}, Value: {value}, Shape: NoShape)");
        assert_eq!(scalar.to_abstract().to_string(), expected);
        assert_eq!(scalar.to_abstract().dtype(), scalar.dtype());
        assert_eq!(scalar.to_string().parse(), Ok(scalar));
    }
}

#[test]
fn a_dump_rounds_as_printf_does() {
    for (float, printed) in [
        (100_000.5, "100000"),
        (100_001.5, "100002"),
        (1_000_005.0, "1e+06"),
        (1_000_015.0, "1.00002e+06"),
        (0.000_099_999_96, "0.0001"),
        (999_999.4, "999999"),
        (f64::MIN, "-1.79769e+308"),
        (f64::from_bits(1), "4.94066e-324"),
        (f64::NEG_INFINITY, "-inf"),
    ] {
        assert_eq!(Scalar::from(float).dump_text(), format!("F64({printed})"));
    }
}

#[test]
fn the_text_is_as_documented() {
    for (scalar, text) in [
        (Scalar::from(false), "false"),
        (Scalar::from(-3_i8), "-3_i8"),
        (Scalar::from(1.0_f32), "1.0_f32"),
        (Scalar::from(-0.0_f64), "-0.0_f64"),
        (Scalar::from(1e-20_f64), "1e-20_f64"),
        (
            Scalar::from(-f64::MIN_POSITIVE),
            "-2.2250738585072014e-308_f64",
        ),
        (Scalar::from(f32::NEG_INFINITY), "-inf_f32"),
        (Scalar::from(f32::from_bits(0x7fc0_0000)), "nan_f32"),
        (Scalar::from(f32::from_bits(0xff80_0001)), "-nan(0x1)_f32"),
        (
            Scalar::from(f64::from_bits(u64::MAX)),
            "-nan(0xfffffffffffff)_f64",
        ),
    ] {
        assert_eq!(scalar.to_string(), text);
        assert_eq!(text.parse(), Ok(scalar));
    }
    assert_eq!("3u8".parse(), Ok(Scalar::from(3_u8)));
    assert_eq!(format!("{:12.2}", Scalar::from(-0.125_f32)), "  -0.125_f32");
}

#[test]
fn any_bits_read_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let bits = rng.u64(..);
        // Random bits are seldom a NaN or subnormal, so force the exponent too.
        let doubles = [bits, bits | 0x7ff << 52, bits & !(0x7ff << 52)].map(f64::from_bits);
        let singles = [bits, bits | 0xff << 23, bits & !(0xff << 23)];
        let scalars = (doubles.map(Scalar::from).into_iter())
            .chain(singles.map(|bits| f32::from_bits(bits as u32).into()))
            .chain([bits.into(), (bits as i64).into(), (bits as i16).into()]);
        for scalar in scalars {
            assert_eq!(scalar.to_string().parse(), Ok(scalar));
        }
        for imm in doubles.map(Fp64Imm::new) {
            assert_eq!(imm.to_string().parse(), Ok(imm));
        }
    }
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", MissingKind),
        ("3", MissingKind),
        ("True", MissingKind),
        ("3_i128", MissingKind),
        ("i8", Malformed(DType::I8)),
        ("1.5_i32", Malformed(DType::I32)),
        (" 1_i32", Malformed(DType::I32)),
        ("éé_f32", Malformed(DType::F32)),
        ("--nan_f32", Malformed(DType::F32)),
        ("nan(0x0)_f32", Malformed(DType::F32)),
        ("nan(0x+1)_f32", Malformed(DType::F32)),
        ("nan(0x800000)_f32", Malformed(DType::F32)),
        ("128_i8", OutOfRange(DType::I8)),
        ("-1_u64", OutOfRange(DType::U64)),
        (
            "1000000000000000000000000000000000000000_u8",
            OutOfRange(DType::U8),
        ),
        ("1e39_f32", OutOfRange(DType::F32)),
        ("1e-60_f32", OutOfRange(DType::F32)),
    ] {
        assert_eq!(text.parse::<Scalar>(), Err(cause), "{text}");
    }
    assert_eq!("0e99_f32".parse(), Ok(Scalar::from(0.0_f32)));
    let error = "300".parse::<Int8Imm>().unwrap_err();
    assert_eq!(error.to_string(), "the number is out of range for i8");
}
