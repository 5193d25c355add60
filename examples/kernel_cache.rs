//! A cache of compiled kernels for `y = alpha·x + y`.
//!
//! The key holds the operation, the shape and `alpha`, but the value of `alpha` only where the kernel
//! is specialised for it. So a new ordinary `alpha` reuses a kernel, while a new shape, dtype or
//! special `alpha` compiles one.

use std::collections::HashMap;
use std::ops::{Add, Mul, Sub};

use constune::hash::HashReducer;
use constune::scalar::{DType, Primitive, SpecialScalars};
use constune::tensor::{Shape, Tensor, TensorError};
use constune::{Hash128, Scalar, mhash};

const AXPY: Hash128 = mhash!("axpy", 1_u32);
const POLICY: SpecialScalars = SpecialScalars::ZeroAndUnit;

type Kernel = Box<dyn Fn(Scalar, &Tensor, &mut Tensor) -> Result<(), TensorError>>;

trait Float: Primitive + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl Float for f32 {}
impl Float for f64 {}

/// Stands in for a compiler: the kernel is fixed to a length, a type and perhaps a value of `alpha`.
fn compile<T: Float>(shape: &Shape, alpha: Scalar) -> Kernel {
    let len = shape.numel();
    let step: fn(T, T, T) -> T = match POLICY.is_special(alpha).then(|| alpha.to_f64()) {
        Some(0.0) => |_, _, y| y,
        Some(1.0) => |_, x, y| y + x,
        Some(-1.0) => |_, x, y| y - x,
        _ => |alpha, x, y| y + alpha * x,
    };
    Box::new(move |alpha, x, y| {
        let alpha = alpha.value().expect("the key holds alpha's dtype");
        for (x, y) in x.as_slice()?[..len].iter().zip(y.as_mut_slice()?) {
            *y = step(alpha, *x, *y);
        }
        Ok(())
    })
}

#[derive(Default)]
struct Cache(HashMap<Hash128, Kernel, HashReducer>);

impl Cache {
    /// Runs the kernel, and tells whether it was in the cache.
    fn axpy<T: Float>(
        &mut self,
        alpha: T,
        x: &Tensor,
        y: &mut Tensor,
    ) -> Result<bool, TensorError> {
        let alpha: Scalar = alpha.into();
        let key = mhash!(AXPY, x.shape(), POLICY.key(alpha));
        let is_hit = self.0.contains_key(&key);
        let kernel = self
            .0
            .entry(key)
            .or_insert_with(|| compile::<T>(x.shape(), alpha));
        kernel(alpha, x, y)?;
        Ok(is_hit)
    }
}

/// Computes `alpha·2 + 0` over a tensor of these sizes, and prints what the cache did.
fn call<T: Float + From<u8>>(
    cache: &mut Cache,
    alpha: T,
    sizes: &[usize],
) -> Result<bool, TensorError> {
    let shape = Shape::new(DType::of::<T>(), sizes)?;
    let x = Tensor::from_vec(vec![T::from(2); shape.numel()], sizes)?;
    let mut y = Tensor::zeros(shape.clone())?;
    let is_hit = cache.axpy(alpha, &x, &mut y)?;

    let (alpha, first): (Scalar, Scalar) = (alpha.into(), y.as_slice::<T>()?[0].into());
    assert_eq!(first.to_f64(), 2.0 * alpha.to_f64());
    let (outcome, shape) = (if is_hit { "hit" } else { "miss" }, shape.to_string());
    println!("{outcome:<4}  {shape:<12} alpha = {alpha:<10} y[0] = {first}");
    Ok(is_hit)
}

fn main() -> Result<(), TensorError> {
    let cache = &mut Cache::default();
    assert!(!call(cache, 0.5_f32, &[2, 3])?, "the first call compiles");
    assert!(
        call(cache, 2.5_f32, &[2, 3])?,
        "an ordinary alpha is an argument"
    );
    assert!(call(cache, 1e-20_f32, &[2, 3])?, "nearly zero is ordinary");
    assert!(!call(cache, 1.0_f32, &[2, 3])?, "1 is baked in");
    assert!(!call(cache, 0.0_f32, &[2, 3])?, "so is 0");
    assert!(call(cache, 1.0_f32, &[2, 3])?, "the kernel for 1 is kept");
    assert!(!call(cache, 0.5_f32, &[3, 2])?, "the sizes are in the key");
    assert!(!call(cache, 0.5_f64, &[2, 3])?, "so is the dtype");
    println!("{} kernels compiled", cache.0.len());
    Ok(())
}

#[test]
fn the_cache_hits_and_misses_as_described() -> Result<(), TensorError> {
    main()
}
