//! Asks which instructions may run: at run time with `std`, and of the target's features without.
//!
//! Code for x86 also asks for SSE2, since targets for kernels and firmware forbid vector registers.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
macro_rules! has_x86_feature {
    ($feature:tt) => {{
        #[cfg(feature = "std")]
        let found = std::is_x86_feature_detected!($feature);
        #[cfg(not(feature = "std"))]
        let found = cfg!(target_feature = $feature);
        found
    }};
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
macro_rules! has_x86_feature {
    ($feature:tt) => {
        false
    };
}

#[inline]
pub(super) fn has_clmul() -> bool {
    has_x86_feature!("pclmulqdq")
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
pub(super) fn has_avx2() -> bool {
    has_x86_feature!("avx2")
}
