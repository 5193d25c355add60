use constune::scalar::*;
use constune::{LazyHash, Scalar};

static_assertions::assert_eq_size!(Int8Imm, i8);
static_assertions::assert_eq_size!(Option<Scalar>, [u64; 2]);

#[test]
fn each_immediate_acts_as_its_scalar() {
    macro_rules! check {
        ($($alias:ident($type:ty = $value:expr) is $dtype:ident, $is_integer:literal, $is_float:literal;)*) => {$({
            const IMM: $alias = $alias::new($value);
            let scalar = Scalar::from(IMM.value());
            // `From<T>` is the safe twin of the cast in `to_scalar`.
            assert_eq!(const { IMM.to_scalar() }, scalar);
            assert_eq!(Scalar::from(IMM), scalar);
            assert_eq!(scalar.value::<$type>(), Some($value));
            assert_eq!((IMM.dtype(), scalar.dtype()), (DType::$dtype, DType::$dtype));
            assert_eq!((IMM.is_integer(), IMM.is_float()), ($is_integer, $is_float));
            assert_eq!(IMM.lazy_hash(), scalar.lazy_hash());
            assert_eq!(IMM.dump_text(), scalar.dump_text());
            assert_eq!(IMM.to_abstract().value(), scalar);
            assert_eq!(IMM.to_string().parse(), Ok(IMM));
            assert!($alias::default().is_zero() && $alias::default() != IMM);
        })*};
    }
    check! {
        BoolImm(bool = true) is Bool, false, false;
        Int8Imm(i8 = i8::MIN) is I8, true, false;
        Int16Imm(i16 = i16::MIN) is I16, true, false;
        Int32Imm(i32 = i32::MIN) is I32, true, false;
        Int64Imm(i64 = i64::MIN) is I64, true, false;
        UInt8Imm(u8 = u8::MAX) is U8, true, false;
        UInt16Imm(u16 = u16::MAX) is U16, true, false;
        UInt32Imm(u32 = u32::MAX) is U32, true, false;
        UInt64Imm(u64 = u64::MAX) is U64, true, false;
        Fp32Imm(f32 = f32::MIN) is F32, false, true;
        Fp64Imm(f64 = f64::MIN_POSITIVE) is F64, false, true;
    }
}

#[test]
fn a_value_is_never_converted() {
    assert_eq!(Scalar::from(1_i32).value::<i64>(), None);
    assert_eq!(Scalar::default().value::<i64>(), Some(0));
}

#[test]
fn dtypes_have_pytorchs_sizes() {
    let sizes: Vec<usize> = DType::ALL.iter().map(|dtype| dtype.size()).collect();
    assert_eq!(sizes, [1, 1, 2, 4, 8, 2, 4, 8, 8, 16, 1, 2, 2, 4, 8]);
}

#[test]
fn only_the_15_dtypes_have_a_code_and_a_name() {
    let coded: Vec<DType> = (0..=u8::MAX).filter_map(DType::from_code).collect();
    assert_eq!(coded, DType::ALL);
    for &dtype in DType::ALL {
        assert_eq!(dtype.to_string().parse(), Ok(dtype));
    }
    let error = "ComplexHalf".parse::<DType>().unwrap_err().to_string();
    assert!(error.starts_with("unknown dtype; the names are Byte Char"));
}
