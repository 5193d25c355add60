//! Asks which instructions may run.

/// Whether the CPU has an x86 feature: asked at run time with `std`, and of the target without.
#[cfg(target_arch = "x86_64")]
macro_rules! has_feature {
    ($feature:tt) => {{
        #[cfg(feature = "std")]
        let found = std::is_x86_feature_detected!($feature);
        #[cfg(not(feature = "std"))]
        let found = cfg!(target_feature = $feature);
        found
    }};
}

#[cfg(target_arch = "x86_64")]
pub(super) use has_feature;
