//! Iteration over a sequence, in the caller's integer type.

use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

use super::{Message, Values};

pub(super) mod sealed {
    /// The name and the range of an integer type.
    #[derive(Clone, Copy, Debug)]
    pub struct Bounds {
        pub(crate) name: &'static str,
        pub(crate) min: i128,
        pub(crate) max: u128,
    }

    pub trait Sealed {
        #[doc(hidden)]
        const BOUNDS: Bounds;

        #[doc(hidden)]
        fn truncate(value: i128) -> Self;
    }
}

impl sealed::Bounds {
    /// Panics, continuing `message`, unless every value fits the type.
    #[track_caller]
    pub(crate) const fn require(&self, values: &Values, message: Message) {
        let misfit = match values.extremes() {
            (min, _) if min < self.min => min,
            (_, max) if max > 0 && max as u128 > self.max => max,
            _ => return,
        };
        message
            .text("the value ")
            .number(misfit)
            .text(" does not fit `")
            .text(self.name)
            .text("`")
            .panic()
    }
}

/// A primitive integer type. This trait is sealed.
pub trait Integer: Copy + sealed::Sealed {}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl Integer for $integer {}

        impl sealed::Sealed for $integer {
            const BOUNDS: sealed::Bounds = sealed::Bounds {
                name: stringify!($integer),
                min: Self::MIN as i128,
                max: Self::MAX as u128,
            };

            #[inline]
            fn truncate(value: i128) -> Self {
                value as Self
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The values of a sequence, from [`SeqExt::iter`](super::SeqExt::iter).
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Iter<T> {
    values: &'static Values,
    positions: Range<usize>,
    item: PhantomData<fn() -> T>,
}

impl<T: Integer> Iter<T> {
    pub(super) fn new(values: &'static Values) -> Self {
        Self {
            values,
            positions: 0..values.len(),
            item: PhantomData,
        }
    }

    fn value(&self, position: usize) -> T {
        T::truncate(self.values.at(position))
    }
}

impl<T: Integer> Iterator for Iter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.positions.next().map(|position| self.value(position))
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        self.positions.nth(n).map(|position| self.value(position))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<T> {
        self.next_back()
    }
}

impl<T: Integer> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<T> {
        self.positions
            .nth_back(n)
            .map(|position| self.value(position))
    }
}

impl<T: Integer> ExactSizeIterator for Iter<T> {}

impl<T: Integer> FusedIterator for Iter<T> {}
