//! The mask of MIOpen's dropout.

use core::fmt;

use super::bank::Bank;
use super::generator::Xorwow;
use super::vendor::Rocrand;

/// Threads in a work-group, each with a state. MIOpen launches whole groups.
const GROUP: usize = 256;
const DEFAULT_MAX_STATES: usize = 16_384;

/// Which elements of a packed tensor MIOpen's dropout keeps.
///
/// ```
/// use constune::xorwow::Dropout;
///
/// let dropout = Dropout::new(1234, 0.25)?;
/// let mut kept = [false; 8];
/// dropout.fill_mask(&mut kept);
/// let output = kept.map(|kept| if kept { 3.0 * dropout.scale() } else { 0.0 });
/// assert_eq!(output, [4.0, 0.0, 4.0, 4.0, 4.0, 0.0, 0.0, 0.0]);
/// # Ok::<(), constune::xorwow::RateError>(())
/// ```
#[doc(alias("DropoutDescriptor", "miopenSetDropoutDescriptor"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dropout {
    seed: u64,
    rate: f32,
    max_groups: usize,
}

impl Dropout {
    /// The dropout that drops each element with probability `rate`.
    ///
    /// # Errors
    ///
    /// If `rate` is not from 0 to 1.
    pub const fn new(seed: u64, rate: f32) -> Result<Self, RateError> {
        if 0.0 <= rate && rate <= 1.0 {
            Ok(Self {
                seed,
                rate,
                max_groups: DEFAULT_MAX_STATES / GROUP,
            })
        } else {
            Err(RateError { rate })
        }
    }

    /// Sets how many generator states the device has, of which whole groups of 256 are used.
    ///
    /// The default is 16384. MIOpen takes the device's greatest 3-D image width if that is smaller.
    ///
    /// # Panics
    ///
    /// If `states` is less than 256, which leaves no group to draw from.
    #[doc(alias = "MAX_PRNG_STATE")]
    #[must_use]
    #[track_caller]
    pub const fn max_states(mut self, states: usize) -> Self {
        assert!(states >= GROUP, "dropout needs at least 256 states");
        self.max_groups = states / GROUP;
        self
    }

    /// What MIOpen multiplies a kept element by: `1 / (1 - rate)`, or 0 within one ULP of rate 1.
    #[must_use]
    pub const fn scale(&self) -> f32 {
        if self.rate >= 1.0_f32.next_down() {
            0.0
        } else {
            1.0 / (1.0 - self.rate)
        }
    }

    /// Sets each of `kept` to whether that element of a tensor as long as `kept` is kept.
    ///
    /// As in MIOpen, a second call repeats the mask.
    #[doc(alias("miopenDropoutForward", "DropoutForward"))]
    pub fn fill_mask(&self, kept: &mut [bool]) {
        let groups = self.max_groups.min(kept.len().div_ceil(GROUP));
        let mut generators = Xorwow::<Rocrand>::subsequences(self.seed, 0);
        let mut threads = Bank::<GROUP>::blank();
        for group in 0..groups {
            for (lane, generator) in (0..GROUP).zip(&mut generators) {
                threads.set(lane, generator.engine.0);
            }
            for elements in kept.chunks_mut(GROUP).skip(group).step_by(groups) {
                threads.draw(0, elements, |rng: &mut Xorwow<Rocrand>| {
                    rng.uniform_f32() > self.rate
                });
            }
        }
    }
}

/// A dropout rate that is not from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateError {
    rate: f32,
}

impl fmt::Display for RateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a dropout rate must be from 0 to 1, not {:?}", self.rate)
    }
}

impl core::error::Error for RateError {}
