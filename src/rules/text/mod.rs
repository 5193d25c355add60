//! Config text, and its parser.

mod error;
mod write;

use core::num::IntErrorKind;

pub use error::ParseError;
use error::{Excerpt, Problem};
pub(super) use write::write;

use super::field::{Field, Kind};
use super::value::Variants;

/// Reads either form into `bits`. `given` is scratch space of the same length.
pub(super) fn parse(
    fields: &'static [Field],
    text: &str,
    bits: &mut [u64],
    given: &mut [u64],
) -> Result<(), ParseError> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let named = text.contains('=');
    given.fill(0);
    // `split` would give empty text one empty item.
    for (position, item) in text
        .split(',')
        .map(str::trim)
        .enumerate()
        .filter(|_| !text.is_empty())
    {
        let (index, value) = if named {
            by_name(fields, item)?
        } else {
            by_position(fields, position, item)?
        };
        let field = &fields[index];
        if given[index] != 0 {
            return Err(ParseError(Problem::Repeated(field)));
        }
        given[index] = 1;
        bits[index] = parse_value(field, value)? as u64;
    }
    match given.iter().position(|&given| given == 0) {
        Some(index) => Err(ParseError(Problem::Missing(&fields[index]))),
        None => Ok(()),
    }
}

fn by_name<'a>(fields: &'static [Field], item: &'a str) -> Result<(usize, &'a str), ParseError> {
    let (name, value) = item
        .split_once('=')
        .ok_or_else(|| ParseError(Problem::Unnamed(Excerpt::of(item))))?;
    let name = name.trim_end();
    let index = fields.iter().position(|field| field.name == name);
    let index = index.ok_or_else(|| ParseError(Problem::Unknown(Excerpt::of(name), fields)))?;
    Ok((index, value.trim_start()))
}

fn by_position<'a>(
    fields: &'static [Field],
    position: usize,
    item: &'a str,
) -> Result<(usize, &'a str), ParseError> {
    match fields.last() {
        Some(last) if position >= fields.len() => {
            Err(ParseError(Problem::Extra(last, Excerpt::of(item))))
        }
        _ => Ok((position, item)),
    }
}

fn parse_value(field: &'static Field, text: &str) -> Result<i128, ParseError> {
    let fail = |problem: fn(&'static Field, Excerpt) -> Problem| {
        ParseError(problem(field, Excerpt::of(text)))
    };
    let value = match (
        text.parse::<i128>().map_err(|error| *error.kind()),
        field.kind,
    ) {
        (Ok(number), _) => Some(number),
        (Err(IntErrorKind::Empty), _) => return Err(ParseError(Problem::NoValue(field))),
        (Err(IntErrorKind::InvalidDigit), Kind::Integer(_)) => {
            return Err(fail(Problem::NotInteger));
        }
        (Err(_), Kind::Integer(_)) => None,
        (Err(_), Kind::Choice(variants)) => variant_named(variants, text),
    };
    value
        .filter(|&value| field.values.position(value).is_some())
        .ok_or_else(|| fail(Problem::Outside))
}

/// The exact name wins. Another letter case counts only if it leaves no doubt.
fn variant_named(variants: &Variants, text: &str) -> Option<i128> {
    fn folded(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase)
    }
    let names = variants.names;
    let position = names.iter().position(|&name| name == text).or_else(|| {
        let mut similar = (0..names.len()).filter(|&i| folded(names[i]).eq(folded(text)));
        similar.next().filter(|_| similar.next().is_none())
    })?;
    variants.discriminants.get(position)
}
