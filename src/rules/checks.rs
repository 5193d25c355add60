//! The checks that the macros put in `const _` items, so that `cargo check` runs them.

use super::field::{Field, Kind};
use super::product;
use crate::seq::Message;

/// The start of a message about a field.
pub(super) const fn about(name: &str) -> Message {
    Message::new().text("field `").text(name).text("`: ")
}

/// Refuses a bad sequence, and a value that the field's type cannot hold.
#[track_caller]
pub const fn check_field(field: &Field) {
    let message = about(field.name);
    if let Some(fault) = field.values.fault() {
        fault.explain(message).panic();
    }
    match field.kind {
        Kind::Integer(bounds) if field.bare => message
            .text("a rule for `")
            .text(bounds.name)
            .text("` must name a sequence, such as `Span<1, 8>`; only a bool or an enum can do without")
            .panic(),
        Kind::Integer(bounds) => bounds.require(&field.values, message),
        Kind::Choice(variants) => {
            // The values are distinct, so this ends within one more step than there are variants.
            let mut i = 0;
            while let Some(value) = field.values.get(i) {
                if field.variant_name(value).is_none() {
                    let message = message.text("the value ").number(value).text(" does not fit `");
                    message.text(variants.type_name).text("`: no variant has that number").panic();
                }
                i += 1;
            }
        }
    }
}

/// Refuses a product that an index cannot count.
#[track_caller]
pub const fn check_size(fields: &[Field]) {
    if let Err(field) = product::size(fields) {
        Message::new()
            .text("the rule set has more than u128::MAX points: the product of its rules passes that at field `")
            .text(field.name)
            .text("`")
            .panic();
    }
}

/// `T`, unless the constant has an error. Then rustc stays silent about code that uses this type.
pub type Checked<T, const FIELDS: usize> = <[(); FIELDS] as Identity<T>>::Same;

pub trait Identity<T> {
    type Same;
}

impl<T, const N: usize> Identity<T> for [(); N] {
    type Same = T;
}
