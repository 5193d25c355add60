//! What `specialize!` builds on: a tree of kernels with a level for each listed field.

use super::checks::about;
use super::field::{Field, Kind};
use super::value::Value;
use crate::seq::{Bounds, Message, Values};

/// The macro writes one `match` arm for each of these.
const MOST_VALUES: usize = 64;
const MOST_COMBINATIONS: u128 = 16_384;

/// The kernels of all combinations that start with certain values.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a, K> {
    /// A constraint rules these values out.
    Pruned,
    /// The kernel of one whole combination.
    Kernel(K),
    /// A child for each value of the next field.
    Branch(&'a [Node<'a, K>]),
}

impl<K: Copy> Node<'_, K> {
    /// The kernel for the config with these bits.
    #[inline]
    pub fn find(&self, parameters: &[Parameter], bits: &[u64]) -> Option<K> {
        let leaf = parameters
            .iter()
            .try_fold(self, |node, parameter| match node {
                Self::Branch(children) => {
                    children.get(parameter.field?.position_of(bits[parameter.index])?)
                }
                _ => None,
            });
        match leaf? {
            Self::Kernel(kernel) => Some(*kernel),
            _ => None,
        }
    }
}

/// A field that `specialize!` turns into a const parameter.
///
/// Only [`check`](Self::check) refuses a bad one, so that it causes no further errors.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    name: &'static str,
    field: Option<&'static Field>,
    /// The field's place in its rule set.
    pub index: usize,
}

impl Parameter {
    /// Looks the field up.
    pub const fn named(fields: &'static [Field], name: &'static str) -> Self {
        let mut index = 0;
        while index < fields.len() {
            if same_text(fields[index].name, name) {
                return Self {
                    name,
                    field: Some(&fields[index]),
                    index,
                };
            }
            index += 1;
        }
        Self {
            name,
            field: None,
            index: 0,
        }
    }

    /// Whether the values are the user's own, and not a stand-in for refused ones.
    pub const fn is_sound(&self) -> bool {
        matches!(self.field, Some(field) if field.values.len() <= MOST_VALUES && field.values.fault().is_none())
    }

    /// The values, or a lone 0 for a field that `check` refuses.
    const fn values(&self) -> Values {
        match self.field {
            Some(field) if self.is_sound() => field.values,
            _ => Values::span(0, 0),
        }
    }

    /// The number of children at this level.
    pub const fn value_count(&self) -> usize {
        self.values().len()
    }

    /// The bits of each value. The first fills the rest, for the arms that are never taken.
    pub const fn bits(&self) -> [u64; MOST_VALUES] {
        let values = self.values();
        let (mut bits, mut position) = ([values.at(0) as u64; MOST_VALUES], 1);
        while let Some(value) = values.get(position) {
            bits[position] = value as u64;
            position += 1;
        }
        bits
    }

    /// Refuses an unknown field, too many values, and a value that a parameter of type `T` cannot hold.
    #[track_caller]
    pub const fn check<T: Value>(&self, rule_set: &str) {
        let Some(field) = self.field else {
            let message = Message::new()
                .text("`")
                .text(rule_set)
                .text("` has no rule for a field `");
            message.text(self.name).text("`").panic();
        };
        if field.values.len() > MOST_VALUES {
            Message::new()
                .text("field `")
                .text(self.name)
                .text("` has ")
                .count(field.values.len())
                .text(" values; specialize! takes at most ")
                .count(MOST_VALUES)
                .text(" a field: ")
                .text(NARROW)
                .panic();
        }
        match T::KIND {
            Kind::Integer(bounds) => bounds.require(&field.values, about(self.name)),
            Kind::Choice(_) => Bounds {
                name: "bool",
                min: 0,
                max: 1,
            }
            .require(&field.values, about(self.name)),
        }
    }
}

const NARROW: &str =
    "narrow it with rule_set!, and repeat the constraints there, since it inherits none";

const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest_of_a @ ..], [y, rest_of_b @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (rest_of_a, rest_of_b);
    }
    a.is_empty() && b.is_empty()
}

/// Refuses more combinations than rustc compiles in reasonable time.
#[track_caller]
pub const fn check_combinations(mut parameters: &[Parameter]) {
    let mut combinations = 1_u128;
    while let [parameter, others @ ..] = parameters {
        combinations = combinations.saturating_mul(parameter.value_count() as u128);
        parameters = others;
    }
    if combinations > MOST_COMBINATIONS {
        Message::new()
            .text("the listed fields have ")
            .digits(combinations)
            .text(" combinations; specialize! takes at most ")
            .digits(MOST_COMBINATIONS)
            .text(": pass a field at run time, or ")
            .text(NARROW)
            .panic();
    }
}

/// Spreads pairs of a field's index and its bits over `N` fields, and tells which were given.
pub const fn bind<const N: usize>(mut given: &[(usize, u64)]) -> ([u64; N], [bool; N]) {
    let (mut bits, mut known) = ([0; N], [false; N]);
    while let [(field, value), others @ ..] = given {
        (bits[*field], known[*field]) = (*value, true);
        given = others;
    }
    (bits, known)
}

/// Stands in for the inherent function of a rule set, so that a type that is none gets one error.
pub trait NotRuleSet {
    /// Never runs.
    fn __constune_admits(_given: &[(usize, u64)]) -> bool {
        false
    }
}

impl<T> NotRuleSet for T {}
