//! How alike two points are, and which points lie near one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::axis::{Axis, Feature};
use super::lanes::{LANES, Lanes, capped_distance};
use super::random::Random;
use crate::rules::Field;

/// How fast similarity falls with the mean distance over the fields that vary.
const DECAY: f32 = 3.0;

/// A point's features, padded with zeros.
pub(super) type Place = Box<[Lanes]>;

/// The axes of a space.
#[derive(Debug)]
pub(super) struct Geometry {
    axes: Vec<Axis>,
    caps: Place,
    decay: f32,
}

fn lay_out(axes: &[Axis], point: u128, part: impl Fn(&Feature) -> f32) -> Place {
    let mut features = Vec::with_capacity(3 * axes.len());
    for axis in axes {
        axis.describe(point, &mut features);
    }
    let pad = |chunk: &[Feature]| core::array::from_fn(|lane| chunk.get(lane).map_or(0.0, &part));
    features.chunks(LANES).map(pad).collect()
}

impl Geometry {
    /// The geometry of `fields`, scaled to a sample of at least one valid point.
    pub(super) fn new(fields: &'static [Field], sample: &[u128]) -> Self {
        let axes = Axis::all(fields, sample);
        let varying = axes.iter().filter(|axis| axis.varies()).count();
        Self {
            caps: lay_out(&axes, 0, |feature| feature.cap),
            decay: DECAY / varying.max(1) as f32,
            axes,
        }
    }

    pub(super) fn place(&self, point: u128) -> Place {
        lay_out(&self.axes, point, |feature| feature.at)
    }

    /// The prior correlation of two points' targets.
    pub(super) fn similarity(&self, a: &Place, b: &Place) -> f32 {
        libm::expf(-self.decay * capped_distance(a, b, &self.caps))
    }

    /// Points that differ from `point` in at most one field, valid or not.
    pub(super) fn neighbours(&self, point: u128, random: &mut Random) -> Vec<u128> {
        let mut found = Vec::new();
        for axis in &self.axes {
            axis.neighbours(point, random, &mut found);
        }
        found
    }

    /// `point` with up to `changes` fields changed at random, valid or not.
    pub(super) fn mutate(&self, point: u128, changes: usize, random: &mut Random) -> u128 {
        if self.axes.is_empty() {
            return point;
        }
        (0..changes).fold(point, |point, _| {
            random.pick(&self.axes).mutate(point, random)
        })
    }
}
