use constune::hash::Bits;
use constune::scalar::{DType, Fp32Imm, Imm};
use constune::tensor::{Device, DeviceType, Layout, MemoryFormat};
use constune::{Hash128, LazyHash, Scalar, mhash};

/// `mhash!` in generic code, where only the trait can serve.
fn through_the_trait<T: LazyHash>(value: T) -> Hash128 {
    mhash!(value)
}

macro_rules! assert_const_equals_trait {
    ($($value:expr),* $(,)?) => {$(
        assert_eq!(const { mhash!($value) }, through_the_trait($value), stringify!($value));
    )*};
}

macro_rules! assert_every_form {
    ($($type:ty = $value:expr),* $(,)?) => {$({
        const SLICE: &[$type] = &[$value, $value, $value];
        assert_const_equals_trait!($value, &$value, Some($value), None::<$type>);
        assert_const_equals_trait!([$value, $value], &[$value], SLICE);
        assert_eq!(const { mhash!(*SLICE) }, through_the_trait(SLICE));
    })*};
}

#[test]
fn const_equals_trait_for_primitives() {
    assert_every_form! {
        i8 = -3_i8, i16 = -3_i16, i32 = -3_i32, i64 = -3_i64, i128 = -3_i128, isize = -3_isize,
        u8 = 3_u8, u16 = 3_u16, u32 = 3_u32, u64 = 3_u64, u128 = 3_u128, usize = 3_usize,
        f32 = -0.0_f32, f64 = 0.1_f64, bool = true, char = 'x', &str = "conv",
    }
}

#[test]
fn const_equals_trait_for_the_library_types() {
    assert_every_form! {
        Hash128 = Hash128::from_words(1, 2),
        DType = DType::Bf16,
        Scalar = Scalar::F32(Imm::new(f32::from_bits(0xff80_0001))),
        Device = Device::CPU,
        DeviceType = DeviceType::Hip,
        Layout = Layout::Jagged,
        MemoryFormat = MemoryFormat::ChannelsLast,
        half::f16 = half::f16::ONE,
    }
    assert_const_equals_trait!(Fp32Imm::new(0.1), Bits(&[true, false]));
}

#[test]
fn every_kind_of_typed_literal_is_accepted() {
    assert_const_equals_trait!(
        0xff_u8, 0xf32_i64, 0b1u8, 1e3f32, 1f64, -0x7f_i8, 1.0e-3_f64
    );
    assert_const_equals_trait!(b'1', b"12", '1', "1", r"1", false);
}

#[test]
fn arguments_are_borrowed_and_evaluated_once_in_order() {
    let name = String::from("conv");
    let mut counter = 1_i64..;
    let key = mhash!(name, counter.next(), -counter.next().unwrap(),);
    assert_eq!(key, mhash!("conv", 1_i64, -2_i64));
    assert_eq!((name.len(), counter.next()), (4, Some(3)));
}

#[test]
fn it_serves_in_a_const_fn_and_in_itself() {
    const fn key<const N: usize>(name: &str, sizes: [usize; N]) -> Hash128 {
        mhash!(mhash!(name), sizes, N, 1_u8)
    }
    const KEY: Hash128 = key("conv", [2, 3]);
    assert_eq!(KEY, mhash!(mhash!("conv"), vec![2_u64, 3], 2_u64, 1_u8));
}
