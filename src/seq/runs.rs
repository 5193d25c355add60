//! Cuts a sequence into evenly spaced runs, which do not depend on how it was written.

use super::values::{Shape, Values};

/// Evenly spaced values. A run of one value has the step 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) first: i128,
    pub(crate) step: i128,
    pub(crate) len: usize,
}

impl Values {
    /// The longest run that starts at `start`, a position below the length.
    pub(crate) const fn run_from(&self, start: usize) -> Run {
        let first = self.at(start);
        let Some(second) = self.get(start + 1) else {
            return Run {
                first,
                step: 0,
                len: 1,
            };
        };
        let step = second - first;
        let mut last = start + 1;
        while let Some(value) = self.get(last + 1)
            && value - self.at(last) == step
        {
            // Two values of a span that are a step apart vouch for the rest of it.
            let rest = self.rest_of_span(last);
            last += if rest > 0 { rest } else { 1 };
        }
        Run {
            first,
            step,
            len: last - start + 1,
        }
    }

    /// How many values follow `position` in the span that holds it; 0 if no span does.
    const fn rest_of_span(&self, position: usize) -> usize {
        match self.shape {
            Shape::Span { .. } => self.len() - 1 - position,
            Shape::Join(parts) => {
                let (part, position) = Self::part_at(parts, position);
                part.rest_of_span(position)
            }
            _ => 0,
        }
    }
}
