//! Immediates: scalars whose kind is known at compile time.

use core::hash::{Hash, Hasher};
use core::mem::transmute_copy;

use super::{AbstractScalar, DType, Element, Scalar, Text};
use crate::hash::{Arg, Hash128, LazyHash};

/// One immutable number or bool. Each of the eleven kinds has an alias, such as [`Int8Imm`].
///
/// It behaves as the [`Scalar`] that holds it, but its text has no suffix.
///
/// ```
/// use constune::scalar::Fp32Imm;
///
/// const HALF: Fp32Imm = Fp32Imm::new(0.5);
/// const _: () = assert!(HALF.is_float() && !HALF.is_zero());
/// assert_eq!(HALF.to_string(), "0.5");
/// assert_eq!("0.5".parse(), Ok(HALF));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Imm<T>(T);

/// One of the eleven types that an [`Imm`] holds. This trait is sealed.
pub trait Primitive: Element + Into<Scalar> + sealed::Kind {}

mod sealed {
    pub trait Kind: Sized {
        fn from_scalar(scalar: super::Scalar) -> Option<Self>;
    }
}

impl<T: Primitive> Imm<T> {
    /// The immediate that holds `value`.
    #[must_use]
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The value held.
    #[must_use]
    pub const fn value(self) -> T {
        self.0
    }

    /// The dtype of `T`.
    #[must_use]
    pub const fn dtype(self) -> DType {
        T::DTYPE
    }

    /// See [`Scalar::is_integer`].
    #[must_use]
    pub const fn is_integer(self) -> bool {
        self.to_scalar().is_integer()
    }

    /// See [`Scalar::is_float`].
    #[must_use]
    pub const fn is_float(self) -> bool {
        self.to_scalar().is_float()
    }

    /// See [`Scalar::is_zero`].
    #[must_use]
    pub const fn is_zero(self) -> bool {
        self.to_scalar().is_zero()
    }

    /// See [`Scalar::is_one`].
    #[must_use]
    pub const fn is_one(self) -> bool {
        self.to_scalar().is_one()
    }

    /// See [`Scalar::approx_eq`].
    #[must_use]
    pub const fn approx_eq(self, other: Self) -> bool {
        self.to_scalar().approx_eq(other.to_scalar())
    }

    /// See [`Scalar::dump_text`].
    #[must_use]
    pub fn dump_text(self) -> Text {
        self.to_scalar().dump_text()
    }

    /// See [`Scalar::to_abstract`].
    #[must_use]
    pub const fn to_abstract(self) -> AbstractScalar {
        self.to_scalar().to_abstract()
    }
}

impl<T: Primitive> PartialEq for Imm<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_scalar() == other.to_scalar()
    }
}

impl<T: Primitive> Eq for Imm<T> {}

impl<T: Primitive> Hash for Imm<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_scalar().hash(state);
    }
}

impl<T: Primitive> From<T> for Imm<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T: Primitive> From<Imm<T>> for Scalar {
    fn from(imm: Imm<T>) -> Self {
        imm.to_scalar()
    }
}

// Written by hand, to spare each of the eleven kinds the seven forms of `const_hash!`.
#[doc(hidden)]
impl<T: Primitive> Arg<'_, Imm<T>> {
    pub const fn mhash_argument(self) -> Hash128 {
        Arg(&self.0.to_scalar()).mhash_argument()
    }
}

impl<T: Primitive> LazyHash for Imm<T> {
    fn lazy_hash(&self) -> Hash128 {
        Arg(self).mhash_argument()
    }
}

macro_rules! immediates {
    ($($(#[$attribute:meta])* $alias:ident = $variant:ident($type:ty);)*) => {
        impl<T: Primitive> Imm<T> {
            /// The same value, with its kind known at run time. Unlike `Scalar::from`, this is const.
            #[must_use]
            pub const fn to_scalar(self) -> Scalar {
                match T::DTYPE {
                    // SAFETY: `Element` is sealed and no two of its types share a dtype, so in this
                    // arm `T` is `$type` and the copy does not change the type.
                    $(DType::$variant => Scalar::$variant(unsafe { transmute_copy(&self) }),)*
                    _ => unreachable!(),
                }
            }
        }

        $(
            #[doc = concat!("An immediate `", stringify!($type), "`.")]
            $(#[$attribute])*
            pub type $alias = Imm<$type>;

            impl Primitive for $type {}

            impl sealed::Kind for $type {
                fn from_scalar(scalar: Scalar) -> Option<Self> {
                    match scalar {
                        Scalar::$variant(imm) => Some(imm.0),
                        _ => None,
                    }
                }
            }

            impl From<$type> for Scalar {
                fn from(value: $type) -> Self {
                    Self::$variant(Imm(value))
                }
            }
        )*
    };
}

immediates! {
    BoolImm = Bool(bool);
    Int8Imm = I8(i8);
    Int16Imm = I16(i16);
    Int32Imm = I32(i32);
    Int64Imm = I64(i64);
    UInt8Imm = U8(u8);
    UInt16Imm = U16(u16);
    UInt32Imm = U32(u32);
    UInt64Imm = U64(u64);
    #[doc(alias = "FP32Imm")]
    Fp32Imm = F32(f32);
    #[doc(alias = "FP64Imm")]
    Fp64Imm = F64(f64);
}
