//! Which scalars a kernel is compiled for.

use super::Scalar;
use crate::hash::Hash128;
use crate::mhash;

/// Decides whether a scalar is baked into a kernel, and so into its key, or passed as an argument.
///
/// Comparisons are exact, unlike [`Scalar::is_zero`]: 1e-20 is not zero. A bool is never special.
///
/// ```
/// use constune::{Scalar, scalar::SpecialScalars};
///
/// let policy = SpecialScalars::ZeroAndUnit;
/// assert!(policy.is_special(Scalar::from(-1.0_f32)));
/// assert!(!policy.is_special(Scalar::from(1e-20_f32)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SpecialScalars {
    /// Every scalar is passed. This is PyTorch's default.
    #[default]
    Off,
    /// 0, -0, 1 and -1 are baked in.
    #[doc(alias = "torch_lazy_handle_special_scalars")]
    ZeroAndUnit,
    /// Every integer and float is baked in, NaN and the infinities included.
    #[doc(alias = "torch_lazy_all_numbers_special_scalars")]
    AllNumbers,
}

impl SpecialScalars {
    /// Whether `scalar` is baked in.
    #[doc(alias = "IsSpecialScalar")]
    #[must_use]
    pub const fn is_special(self, scalar: Scalar) -> bool {
        let magnitude = scalar.to_f64().abs();
        match (self, scalar) {
            (Self::Off, _) | (_, Scalar::Bool(_)) => false,
            (Self::ZeroAndUnit, _) => magnitude == 0.0 || magnitude == 1.0,
            (Self::AllNumbers, _) => true,
        }
    }

    /// What `scalar` adds to a kernel's key: its dtype, and its value only if that is baked in.
    ///
    /// This is `mhash!` of the dtype and an `Option<Scalar>`.
    ///
    /// ```
    /// use constune::{Scalar, scalar::SpecialScalars};
    ///
    /// let key = |alpha: f32| SpecialScalars::ZeroAndUnit.key(Scalar::from(alpha));
    /// assert_eq!(key(0.5), key(0.25));
    /// assert_ne!(key(0.5), key(1.0));
    /// ```
    #[must_use]
    pub const fn key(self, scalar: Scalar) -> Hash128 {
        let baked = if self.is_special(scalar) {
            Some(scalar)
        } else {
            None
        };
        mhash!(scalar.dtype(), baked)
    }
}
