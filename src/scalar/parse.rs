//! Reads the text that `Display` writes.

use core::fmt;
use core::num::{IntErrorKind, ParseIntError};
use core::str::FromStr;

use super::text::{SUFFIXES, fraction_and_quiet_bit, suffix};
use super::{DType, Imm, Primitive, Scalar};

/// Why a text is not a [`Scalar`] or an [`Imm`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseScalarError {
    /// The text is not a bool, and has no suffix that names a kind of number.
    MissingKind,
    /// The text is not a value of this kind.
    Malformed(DType),
    /// The number does not fit this kind. A float would become infinite, or zero.
    OutOfRange(DType),
}

use ParseScalarError::{Malformed, MissingKind, OutOfRange};

impl fmt::Display for ParseScalarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |dtype| suffix(dtype).unwrap_or("bool");
        match *self {
            MissingKind => f.write_str(
                "a scalar is `true`, `false` or a number with a suffix, as in `3_i64` or `0.5_f32`",
            ),
            Malformed(dtype) => write!(f, "the text is not a valid {}", name(dtype)),
            OutOfRange(dtype) => write!(f, "the number is out of range for {}", name(dtype)),
        }
    }
}

impl core::error::Error for ParseScalarError {}

impl FromStr for Scalar {
    type Err = ParseScalarError;

    fn from_str(text: &str) -> Result<Self, ParseScalarError> {
        for (dtype, suffix) in SUFFIXES {
            if let Some(number) = text.strip_suffix(suffix) {
                return parse_as(dtype, number.strip_suffix('_').unwrap_or(number));
            }
        }
        parse_as(DType::Bool, text).map_err(|_| MissingKind)
    }
}

impl<T: Primitive> FromStr for Imm<T> {
    type Err = ParseScalarError;

    fn from_str(text: &str) -> Result<Self, ParseScalarError> {
        let value = parse_as(T::DTYPE, text)?.value();
        value.map(Self::new).ok_or(Malformed(T::DTYPE))
    }
}

fn parse_as(dtype: DType, text: &str) -> Result<Scalar, ParseScalarError> {
    match dtype {
        DType::I8 => integer::<i8>(text),
        DType::I16 => integer::<i16>(text),
        DType::I32 => integer::<i32>(text),
        DType::I64 => integer::<i64>(text),
        DType::U8 => integer::<u8>(text),
        DType::U16 => integer::<u16>(text),
        DType::U32 => integer::<u32>(text),
        DType::U64 => integer::<u64>(text),
        DType::F32 => float(text, f32::MANTISSA_DIGITS, |x| f32::from_bits(x as u32)),
        DType::F64 => float(text, f64::MANTISSA_DIGITS, f64::from_bits),
        _ => plain::<bool>(text),
    }
}

fn plain<T: Primitive + FromStr>(text: &str) -> Result<Scalar, ParseScalarError> {
    text.parse().map(T::into).map_err(|_| Malformed(T::DTYPE))
}

fn integer<T: Primitive + TryFrom<i128>>(text: &str) -> Result<Scalar, ParseScalarError> {
    let wide = text
        .parse()
        .map_err(|error: ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => OutOfRange(T::DTYPE),
            _ => Malformed(T::DTYPE),
        })?;
    let narrow = <T as TryFrom<i128>>::try_from(wide);
    narrow.map(T::into).map_err(|_| OutOfRange(T::DTYPE))
}

fn float<T: Primitive + FromStr>(
    text: &str,
    mantissa_digits: u32,
    from_bits: fn(u64) -> T,
) -> Result<Scalar, ParseScalarError> {
    let magnitude = text.strip_prefix(['-', '+']).unwrap_or(text);
    if let Some((name, payload)) = magnitude.split_at_checked(3)
        && name.eq_ignore_ascii_case("nan")
    {
        let (mask, quiet_bit) = fraction_and_quiet_bit(mantissa_digits);
        let fraction = match payload {
            "" => Some(quiet_bit),
            _ => nan_payload(payload).filter(|fraction| (1..=mask).contains(fraction)),
        };
        let sign_bit = 1 << (8 * size_of::<T>() - 1);
        let sign = if text.starts_with('-') { sign_bit } else { 0 };
        let exponent = (sign_bit - 1) & !mask;
        return Ok(from_bits(sign | exponent | fraction.ok_or(Malformed(T::DTYPE))?).into());
    }

    let scalar = plain::<T>(text)?;
    let mut significand = magnitude.chars().take_while(|c| !matches!(c, 'e' | 'E'));
    let is_nonzero_numeral = significand.any(|c| matches!(c, '1'..='9'));
    if is_nonzero_numeral && (scalar.to_f64() == 0.0 || scalar.to_f64().is_infinite()) {
        return Err(OutOfRange(T::DTYPE));
    }
    Ok(scalar)
}

fn nan_payload(text: &str) -> Option<u64> {
    let digits = text.strip_prefix("(0x")?.strip_suffix(')')?;
    let unsigned = Some(digits).filter(|digits| !digits.starts_with('+'))?;
    u64::from_str_radix(unsigned, 16).ok()
}
