//! Text that reads back exactly, and a string that needs no allocator.

use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use super::any::Value;
use super::{DType, Imm, Primitive, Scalar};

/// The longest text, `-2.2250738585072014e-308_f64`, has 28 bytes.
const CAPACITY: usize = 31;

/// The short string that [`Scalar::dump_text`] returns. It derefs to `str` and needs no allocator.
#[derive(Clone, Copy, Eq)]
pub struct Text {
    bytes: [u8; CAPACITY],
    len: u8,
}

impl Text {
    pub(super) fn new(content: impl fmt::Display) -> Self {
        struct Writer(Text);

        impl Write for Writer {
            fn write_str(&mut self, part: &str) -> fmt::Result {
                let free = &mut self.0.bytes[usize::from(self.0.len)..];
                let place = free.get_mut(..part.len()).ok_or(fmt::Error)?;
                place.copy_from_slice(part.as_bytes());
                self.0.len += part.len() as u8;
                Ok(())
            }
        }

        let mut writer = Writer(Self {
            bytes: [0; CAPACITY],
            len: 0,
        });
        write!(writer, "{content}").expect("the text of every scalar fits");
        writer.0
    }

    /// The text as a string slice.
    #[must_use]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.len)]).expect("only strings were written")
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<S: AsRef<str> + ?Sized> PartialEq<S> for Text {
    fn eq(&self, other: &S) -> bool {
        self.as_str() == other.as_ref()
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// The ten kinds of number, each with the suffix of its Rust literals.
pub(super) const SUFFIXES: [(DType, &str); 10] = [
    (DType::I8, "i8"),
    (DType::I16, "i16"),
    (DType::I32, "i32"),
    (DType::I64, "i64"),
    (DType::U8, "u8"),
    (DType::U16, "u16"),
    (DType::U32, "u32"),
    (DType::U64, "u64"),
    (DType::F32, "f32"),
    (DType::F64, "f64"),
];

pub(super) fn suffix(dtype: DType) -> Option<&'static str> {
    let entry = SUFFIXES.iter().find(|(kind, _)| *kind == dtype);
    entry.map(|(_, suffix)| *suffix)
}

pub(super) fn sign(is_negative: bool) -> &'static str {
    if is_negative { "-" } else { "" }
}

/// The bits of a float type's fraction, and the one of them that is set in a plain `nan`.
pub(super) const fn fraction_and_quiet_bit(mantissa_digits: u32) -> (u64, u64) {
    let quiet_bit = 1 << (mantissa_digits - 2);
    (2 * quiet_bit - 1, quiet_bit)
}

fn nan_text(is_negative: bool, bits: u64, mantissa_digits: u32) -> Text {
    let (mask, quiet_bit) = fraction_and_quiet_bit(mantissa_digits);
    let (sign, fraction) = (sign(is_negative), bits & mask);
    if fraction == quiet_bit {
        Text::new(format_args!("{sign}nan"))
    } else {
        Text::new(format_args!("{sign}nan({fraction:#x})"))
    }
}

fn exact_text(value: Value) -> Text {
    match value {
        Value::Bool(flag) => Text::new(flag),
        Value::Integer(integer) => Text::new(integer),
        Value::F32(x) if x.is_nan() => nan_text(
            x.is_sign_negative(),
            x.to_bits().into(),
            f32::MANTISSA_DIGITS,
        ),
        Value::F64(x) if x.is_nan() => {
            nan_text(x.is_sign_negative(), x.to_bits(), f64::MANTISSA_DIGITS)
        }
        // Unlike `Display`, `Debug` gives very large and very small floats an exponent.
        Value::F32(x) => Text::new(format_args!("{x:?}")),
        Value::F64(x) => Text::new(format_args!("{x:?}")),
    }
}

/// Pads as for a number. `Formatter::pad` would cut the text short at a precision.
fn pad_number(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let magnitude = text.strip_prefix('-');
    f.pad_integral(magnitude.is_none(), "", magnitude.unwrap_or(text))
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dtype, value) = self.parts();
        let text = exact_text(value);
        match suffix(dtype) {
            Some(suffix) => pad_number(&Text::new(format_args!("{text}_{suffix}")), f),
            None => pad_number(&text, f),
        }
    }
}

impl<T: Primitive> fmt::Display for Imm<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad_number(&exact_text(self.to_scalar().parts().1), f)
    }
}
