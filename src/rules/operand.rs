//! Overflow checks for the operators of a constraint, in every build profile and in a `const`.
//!
//! The macros put a check before each operator and leave the operator itself, so that literals infer
//! their types as usual.

use core::mem::transmute_copy;

use crate::seq::Message;

/// How to read an [`Operand`].
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Integer {
        signed: bool,
        bytes: usize,
        behind_reference: bool,
    },
    /// Floats do not overflow.
    Float,
}

/// A primitive number, or a reference to one.
///
/// # Safety
///
/// `LAYOUT` must describe the type.
pub unsafe trait Operand {
    const LAYOUT: Layout;
}

macro_rules! operands {
    ($($number:ty: $layout:expr;)*) => {$(
        // SAFETY: the layouts below are computed from their types.
        unsafe impl Operand for $number {
            const LAYOUT: Layout = $layout;
        }
    )*};
    ($($integer:ident)*) => {
        operands! {$(
            $integer: Layout::Integer { signed: Self::MIN != 0, bytes: size_of::<Self>(), behind_reference: false };
            &$integer: Layout::Integer { signed: $integer::MIN != 0, bytes: size_of::<$integer>(), behind_reference: true };
        )*}

        #[test]
        fn reading_an_operand_equals_as() {
            $(for value in [$integer::MIN, 0, 1, 100, $integer::MAX] {
                assert_eq!(bits_of(&value), value as u128);
                assert_eq!(bits_of(&&value), value as u128);
            })*
        }
    };
}

operands!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
operands!(f32: Layout::Float; &f32: Layout::Float; f64: Layout::Float; &f64: Layout::Float;);

/// Runs `$body` with `$integer` as the primitive type of that sign and size.
macro_rules! with_integer {
    ($signed:expr, $bytes:expr, $integer:ident => $body:expr) => {
        with_integer!(($signed, $bytes), $integer => $body,
            (true, 1): i8, (true, 2): i16, (true, 4): i32, (true, 8): i64, (true, _): i128,
            (false, 1): u8, (false, 2): u16, (false, 4): u32, (false, 8): u64, (false, _): u128)
    };
    ($key:expr, $integer:ident => $body:expr, $($pattern:tt: $primitive:ty),*) => {
        match $key {$(
            $pattern => {
                type $integer = $primitive;
                $body
            }
        )*}
    };
}

/// `operand as u128`, which a generic `const fn` cannot write.
#[inline(always)]
const fn bits_of<T: Operand>(operand: &T) -> u128 {
    let Layout::Integer {
        signed,
        bytes,
        behind_reference,
    } = T::LAYOUT
    else {
        return 0;
    };
    with_integer!(signed, bytes, Integer => {
        // SAFETY: by the contract of `Operand`, `T` is an integer of this size, or a reference to one.
        let value: Integer = unsafe {
            if behind_reference { *transmute_copy::<T, &Integer>(operand) } else { transmute_copy(operand) }
        };
        value as u128
    })
}

/// The operands of an operator. A negation gives its one operand twice.
#[derive(Debug)]
pub struct Operands<'a, A, B>(pub &'a A, pub &'a B);

impl<A: Operand, B: Operand> Operands<'_, A, B> {
    /// Panics if the operator would overflow or divide by zero.
    ///
    /// `OPERATOR` is one of `+-*/`, with `/` for `%` too, `<` for either shift, or `~` for negation.
    #[inline]
    #[track_caller]
    pub const fn check<const OPERATOR: char>(self, constraint: &'static str) {
        let Layout::Integer { signed, bytes, .. } = A::LAYOUT else {
            return;
        };
        let (left, right) = (bits_of(self.0), bits_of(self.1));
        if OPERATOR == '/' && right == 0 {
            fail("division by zero", constraint);
        }
        let overflows = with_integer!(signed, bytes, Integer => {
            let (a, b) = (left as Integer, right as Integer);
            match OPERATOR {
                '+' => a.checked_add(b).is_none(),
                '-' => a.checked_sub(b).is_none(),
                '*' => a.checked_mul(b).is_none(),
                '/' => signed && a == Integer::MIN && b == !0,
                '~' => a.checked_neg().is_none(),
                _ => right >= Integer::BITS as u128,
            }
        });
        if overflows {
            fail("overflow", constraint);
        }
    }
}

/// Where the inherent `check` does not apply, method lookup falls back on this one: a type such as
/// `Duration` keeps its own rules.
pub trait Unchecked: Sized {
    /// Checks nothing.
    #[inline(always)]
    fn check<const OPERATOR: char>(self, _constraint: &'static str) {}
}

impl<A, B> Unchecked for Operands<'_, A, B> {}

#[cold]
#[inline(never)]
#[track_caller]
const fn fail(cause: &str, constraint: &str) -> ! {
    Message::new()
        .text(cause)
        .text(" in constraint `")
        .text(constraint)
        .text("`")
        .panic()
}

/// Makes inference give both values one type.
#[inline(always)]
pub const fn same_type<T>(a: T, b: T) -> (T, T) {
    (a, b)
}
