//! A compile-time toolkit for people who write compute kernels.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod hash;
mod macros;
pub mod rules;
pub mod scalar;
pub mod seq;
pub mod tensor;
#[cfg(feature = "tune")]
pub mod tune;
pub mod xorwow;

pub use hash::{Hash128, LazyHash};
pub use macros::*;
pub use rules::{Choice, RuleSet};
pub use scalar::Scalar;
pub use seq::{Join, Multiplied, Seq, SeqExt, Sequence, Span, TwoPowersSpan};
pub use xorwow::Xorwow;

/// Compiles and runs the examples in the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($page:ident)*) => {$(
            #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*};
    }

    pages!(spaces specialize xorwow hashing tensors tuning search store);
}
