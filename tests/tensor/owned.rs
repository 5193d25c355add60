use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use constune::LazyHash;
use constune::hash::data_hash;
use constune::scalar::{DType, Element};
use constune::tensor::{Shape, Tensor, TensorError, TensorView};
use half::{bf16, f16};

static_assertions::assert_impl_all!(Tensor: Send, Sync, UnwindSafe, RefUnwindSafe);
static_assertions::assert_impl_all!(TensorView: Send, Sync, UnwindSafe, RefUnwindSafe);

/// Checks each cast between elements and bytes against the safe `to_bytes`.
fn check_casts<T: Element + PartialEq + Debug>(elements: [T; 3], to_bytes: fn(T) -> Vec<u8>) {
    let bytes: Vec<u8> = elements.into_iter().flat_map(to_bytes).collect();
    let moved = Tensor::from_vec(elements.to_vec(), &[3]).unwrap();
    let copied = Tensor::from_bytes(&bytes, moved.shape().clone()).unwrap();
    assert_eq!(moved, copied);

    let shifted = [&[0], &bytes[..]].concat();
    let unaligned = TensorView::from_bytes(&shifted[1..], moved.shape().clone(), &[1], 0).unwrap();
    assert_eq!(
        [0, 1, 2].map(|i| unaligned.get::<T>(&[i]).unwrap()),
        elements
    );

    for mut tensor in [moved, copied] {
        assert_eq!((tensor.dtype(), tensor.as_bytes()), (T::DTYPE, &bytes[..]));
        assert_eq!(tensor.as_slice(), Ok(&elements[..]));
        tensor.as_mut_slice::<T>().unwrap()[0] = elements[2];
        assert!(tensor.as_bytes().starts_with(&to_bytes(elements[2])));
    }

    let mut empty = Tensor::zeros(Shape::new(T::DTYPE, &[0]).unwrap()).unwrap();
    assert!(empty.as_mut_slice::<T>().unwrap().is_empty());
}

#[test]
fn all_15_dtypes_have_typed_access() {
    macro_rules! numbers {
        ($($type:ty)*) => {$(
            check_casts([<$type>::MIN, <$type>::from(1_u8), <$type>::MAX], |x| x.to_ne_bytes().to_vec());
        )*};
    }
    numbers!(u8 u16 u32 u64 i16 i32 i64 f16 bf16 f32 f64);
    check_casts([-1_i8, 0, 1], |x| x.to_ne_bytes().to_vec());
    check_casts([false, true, true], |x| vec![x.into()]);
    let pairs = [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]];
    check_casts(pairs, |z| z.map(f32::to_ne_bytes).concat());
    check_casts(pairs.map(|z| z.map(f64::from)), |z| {
        z.map(f64::to_ne_bytes).concat()
    });
}

#[test]
fn the_hash_is_of_little_endian_bytes_on_any_machine() {
    let shorts = Tensor::from_vec(vec![0x0201_u16, 0x0403], &[2]).unwrap();
    assert_eq!(shorts.lazy_hash(), data_hash(&[1, 2, 3, 4]));
    let complex = TensorView::new(&[[1.0_f32, 2.0]], &[]).unwrap();
    let parts = [1.0, 2.0].map(f32::to_le_bytes).concat();
    assert_eq!(complex.lazy_hash(), data_hash(&parts));
}

#[test]
fn a_vec_is_taken_without_a_copy() {
    let elements = vec![1.0_f32; 6];
    let address = elements.as_ptr();
    let mut reshaped = Tensor::from_vec(elements, &[6]).unwrap();
    reshaped.reshape(&[2, 3]).unwrap();
    let refusal = reshaped.reshape(&[7]).unwrap_err().to_string();
    assert_eq!(refusal, "Float[7] has 7 elements, but the data has 6");
    assert_eq!(reshaped.as_slice::<f32>().unwrap().as_ptr(), address);
    assert_eq!(format!("{reshaped:?}"), "Tensor { shape: Float[2,3], .. }");
}

#[test]
fn data_that_does_not_fit_the_shape_is_refused() {
    let message = |result: Result<Tensor, TensorError>| result.unwrap_err().to_string();
    let shape = Shape::new(DType::F32, &[2, 3]).unwrap();
    assert_eq!(
        message(Tensor::from_vec(vec![0.0_f32; 5], &[2, 3])),
        "Float[2,3] has 6 elements, but the data has 5"
    );
    assert_eq!(
        message(Tensor::from_bytes(&[0; 25], shape)),
        "Float[2,3] takes 24 bytes, but the data has 25"
    );
}

#[test]
#[cfg(target_pointer_width = "64")]
#[cfg_attr(miri, ignore = "Miri stops at a failed allocation")]
fn refused_memory_is_an_error() {
    let bytes = 1 << 62;
    let broadcast = TensorView::strided(&[0_u8], &[bytes], &[0], 0).unwrap();
    assert_eq!(
        broadcast.to_tensor(),
        Err(TensorError::OutOfMemory { bytes })
    );
}

#[test]
fn elements_are_never_reinterpreted() {
    let mut tensor = Tensor::from_vec(vec![1_u32], &[1]).unwrap();
    let error = tensor.as_mut_slice::<f32>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "Float was requested, but the elements are UInt32"
    );
    assert_eq!(tensor.as_slice::<f32>(), Err(error.clone()));
    assert_eq!(tensor.view().get::<f32>(&[0]), Err(error));
}

#[test]
fn a_bad_bool_is_hashed_but_never_read() {
    let shape = Shape::new(DType::Bool, &[2]).unwrap();
    let mut tensor = Tensor::from_bytes(&[1, 2], shape).unwrap();
    assert_eq!(tensor.lazy_hash(), data_hash(&[1, 2]));
    let error = TensorError::InvalidBool { byte: 2 };
    assert_eq!(tensor.as_slice::<bool>(), Err(error.clone()));
    assert_eq!(tensor.as_mut_slice::<bool>(), Err(error.clone()));
    assert_eq!(tensor.view().get::<bool>(&[0]), Ok(true));
    assert_eq!(tensor.view().get::<bool>(&[1]), Err(error));
}
