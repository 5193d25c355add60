//! What the macros record about each field and constraint.

use core::fmt;

use super::value::{FieldType, Variants};
use crate::seq::{Bounds, Values};

/// The sort of type that a field has.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Integer(&'static Bounds),
    /// An enum or `bool`, whose values are discriminants.
    Choice(&'static Variants),
}

/// A field and its rule.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// As in config text: a path in full, and no `r#`.
    pub(crate) name: &'static str,
    pub(crate) values: Values,
    pub(crate) kind: Kind,
    /// Whether the rule names no sequence.
    pub(super) bare: bool,
}

impl Field {
    /// A field with the given values, or with every variant of its type.
    pub const fn new<T>(of_type: FieldType<T>, name: &'static str, values: Option<Values>) -> Self {
        let bare = values.is_none();
        let values = match (values, of_type.kind) {
            (Some(values), _) => values,
            (None, Kind::Choice(variants)) => variants.discriminants,
            // `check_field` reports this.
            (None, Kind::Integer(_)) => Values::span(0, 0),
        };
        Self {
            name,
            values,
            kind: of_type.kind,
            bare,
        }
    }

    /// The value that these bits stand for.
    #[inline]
    pub(super) const fn widen(&self, bits: u64) -> i128 {
        let least = match self.kind {
            Kind::Integer(bounds) => bounds.min,
            Kind::Choice(variants) => variants.discriminants.extremes().0,
        };
        if least < 0 {
            bits as i64 as i128
        } else {
            bits as i128
        }
    }

    #[inline]
    pub(super) const fn bits_at(&self, position: usize) -> u64 {
        self.values.at(position) as u64
    }

    #[inline]
    pub(super) const fn position_of(&self, bits: u64) -> Option<usize> {
        self.values.position(self.widen(bits))
    }

    /// Steps to the next value, and tells whether it wrapped.
    pub(super) fn step(&self, bits: &mut u64) -> bool {
        let (value, wrapped) = self.values.next(self.widen(*bits));
        *bits = value as u64;
        wrapped
    }

    pub(super) const fn variant_name(&self, value: i128) -> Option<&'static str> {
        if let Kind::Choice(variants) = self.kind
            && let Some(position) = variants.discriminants.position(value)
        {
            return Some(variants.names[position]);
        }
        None
    }

    /// A value as config text has it.
    pub(super) fn show(&self, value: i128) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.variant_name(value) {
            Some(name) => f.write_str(name),
            None => write!(f, "{value}"),
        })
    }

    /// The values of the rule, for an error message. A long list loses its middle.
    pub(super) fn show_values(&self) -> impl fmt::Display {
        const MOST_SHOWN: usize = 12;
        fmt::from_fn(move |f| {
            let len = self.values.len();
            write!(f, "{}", self.show(self.values.at(0)))?;
            for position in 1..if len > MOST_SHOWN {
                MOST_SHOWN / 2
            } else {
                len
            } {
                write!(f, ", {}", self.show(self.values.at(position)))?;
            }
            if len > MOST_SHOWN {
                write!(f, ", ... {}", self.show(self.values.at(len - 1)))?;
            }
            Ok(())
        })
    }
}

/// A field is equal only to one of its name; errors compare by that.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Field {}

/// A `#[require]`.
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    /// As the user wrote it.
    pub text: &'static str,
    /// Its tokens with one space after each, for the fingerprint.
    pub tokens: &'static str,
    /// The fields that it reads, without repeats.
    pub fields: &'static [usize],
}
