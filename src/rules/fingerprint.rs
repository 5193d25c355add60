//! The hash of a declaration. Stores keep it, so this recipe never changes.

use super::field::{Constraint, Field, Kind};
use crate::hash::{Hash128, data_hash};
use crate::seq::Run;

const fn with_number(hash: Hash128, number: i128) -> Hash128 {
    hash.combine(data_hash(&number.to_le_bytes()))
}

const fn with_text(hash: Hash128, text: &str) -> Hash128 {
    hash.combine(data_hash(text.as_bytes()))
}

pub(super) const fn of(fields: &[Field], constraints: &[Constraint]) -> Hash128 {
    let mut hash = with_number(data_hash(b"constune rule set"), fields.len() as i128);
    let mut i = 0;
    while i < fields.len() {
        hash = with_field(hash, &fields[i]);
        i += 1;
    }
    let mut i = 0;
    while i < constraints.len() {
        hash = with_text(hash, constraints[i].tokens);
        i += 1;
    }
    hash
}

/// Goes by runs, so that a span takes one step and equals the list of its values.
const fn with_field(hash: Hash128, field: &Field) -> Hash128 {
    let mut hash = with_number(with_text(hash, field.name), field.values.len() as i128);
    let mut position = 0;
    while position < field.values.len() {
        let Run { first, step, len } = field.values.run_from(position);
        hash = with_number(with_number(with_number(hash, first), step), len as i128);
        position += len;
    }
    let mut position = 0;
    while let Kind::Choice(_) = field.kind
        && let Some(value) = field.values.get(position)
        && let Some(name) = field.variant_name(value)
    {
        hash = with_text(hash, name);
        position += 1;
    }
    hash
}
