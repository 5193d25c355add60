//! MindSpore's debug text and abstract values.

use core::fmt;

use super::any::Value;
use super::text::sign;
use super::{DType, Scalar, Text};

impl Scalar {
    /// MindSpore's debug text: the kind's tag and the value, a float rounded to six digits.
    ///
    /// ```
    /// use constune::Scalar;
    ///
    /// assert_eq!(Scalar::from(-3_i8).dump_text(), "I8(-3)");
    /// assert_eq!(Scalar::from(1234567.0_f32).dump_text(), "F32(1.23457e+06)");
    /// assert_eq!(Scalar::from(true).dump_text(), "Bool(1)");
    /// ```
    #[doc(alias = "DumpText")]
    #[must_use]
    pub fn dump_text(self) -> Text {
        let value = match self {
            Self::Bool(flag) => Text::new(u8::from(flag.value())),
            number => rounded_text(number),
        };
        // MindSpore's tags are the names of `DType`'s variants.
        Text::new(format_args!("{:?}({value})", self.dtype()))
    }

    /// The scalar as MindSpore's type inference sees it.
    ///
    /// ```
    /// let inferred = constune::Scalar::from(0_i8).to_abstract();
    /// assert_eq!(inferred.to_string(), "AbstractScalar(Type: Int8, Value: 0, Shape: NoShape)");
    /// ```
    #[doc(alias = "ToAbstract")]
    #[must_use]
    pub const fn to_abstract(self) -> AbstractScalar {
        AbstractScalar(self)
    }
}

/// A value of type inference that has a type, a known value and no shape.
///
/// [`Scalar::to_abstract`] makes one. `Display` is MindSpore's text, which rounds a float to six digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AbstractScalar(Scalar);

impl AbstractScalar {
    /// The known value.
    #[must_use]
    pub const fn value(self) -> Scalar {
        self.0
    }

    /// The type.
    #[must_use]
    pub const fn dtype(self) -> DType {
        self.0.dtype()
    }

    /// MindSpore's name for the type, such as `Float32`.
    #[must_use]
    pub const fn type_name(self) -> &'static str {
        match self.0 {
            Scalar::Bool(_) => "Bool",
            Scalar::I8(_) => "Int8",
            Scalar::I16(_) => "Int16",
            Scalar::I32(_) => "Int32",
            Scalar::I64(_) => "Int64",
            Scalar::U8(_) => "UInt8",
            Scalar::U16(_) => "UInt16",
            Scalar::U32(_) => "UInt32",
            Scalar::U64(_) => "UInt64",
            Scalar::F32(_) => "Float32",
            Scalar::F64(_) => "Float64",
        }
    }
}

impl fmt::Display for AbstractScalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, value) = (self.type_name(), rounded_text(self.0));
        write!(
            f,
            "AbstractScalar(Type: {name}, Value: {value}, Shape: NoShape)"
        )
    }
}

fn rounded_text(scalar: Scalar) -> Text {
    match scalar.parts().1 {
        Value::Bool(flag) => Text::new(flag),
        Value::Integer(integer) => Text::new(integer),
        Value::F32(_) | Value::F64(_) => percent_g(scalar.to_f64()),
    }
}

/// C's `%g`. Rust's formatting rounds as it does: the exact value, with ties to even.
fn percent_g(float: f64) -> Text {
    if !float.is_finite() {
        let name = if float.is_nan() { "nan" } else { "inf" };
        return Text::new(format_args!("{}{name}", sign(float.is_sign_negative())));
    }
    let scientific = Text::new(format_args!("{float:.5e}"));
    let (significand, exponent) = scientific.split_once('e').expect("`{:e}` writes an `e`");
    let exponent: i32 = exponent.parse().expect("`{:e}` writes a decimal exponent");
    if (-4..6).contains(&exponent) {
        let decimals = (5 - exponent) as usize;
        Text::new(trim_fraction(&Text::new(format_args!(
            "{float:.decimals$}"
        ))))
    } else {
        Text::new(format_args!(
            "{}e{exponent:+03}",
            trim_fraction(significand)
        ))
    }
}

fn trim_fraction(number: &str) -> &str {
    if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    }
}
