//! Fields with awkward names.

use ::tuning::{rule_set, specialize, Choice, RuleSet, Sequence, Span};

/// Raw and conditional variants.
#[derive(Choice, Clone, Copy)]
#[rule_set(crate = ::tuning)]
#[allow(non_camel_case_types)]
pub enum Keyword {
    /// Raw.
    r#loop,
    /// Absent.
    #[cfg(any())]
    Absent,
    /// Named like a variant of the prelude.
    None,
}

/// A const that `let` cannot shadow.
#[allow(non_upper_case_globals)]
pub const next: u8 = 200;

/// Raw identifiers, the trait's names, the generated code's names, and conditional fields.
#[derive(RuleSet)]
#[rule_set(crate = ::tuning)]
#[require(r#type == Keyword::None || next + __bits < Self::LIMIT)]
#[require(context != __a && MR * __value > 0)]
#[cfg_attr(any(), require(absent > 0))]
#[allow(non_snake_case, clippy::pub_underscore_fields)]
#[repr(C, packed)]
pub struct Names {
    /// Raw.
    #[rule]
    pub r#type: Keyword,
    /// Also a const, and a function of the trait.
    #[rule(Span<1, 3>)]
    pub next: u8,
    /// Absent.
    #[cfg(any())]
    #[rule(Span<1, 3>)]
    pub absent: u8,
    /// Free, since the rule set has no context.
    #[rule]
    pub context: bool,
    /// Not snake case.
    #[rule(Sequence<4>)]
    pub MR: u64,
    /// A name of the generated code.
    #[rule(Sequence<1>)]
    pub __bits: u8,
    /// Another.
    #[rule]
    pub __a: bool,
    /// Another.
    #[rule(Sequence<2>)]
    pub __value: u64,
}

impl Names {
    const LIMIT: u8 = 4;

    /// Must not be taken for the trait's.
    pub const fn begin() {}
}

const fn kernel<const KEYWORD: u8, const NEXT: u8>() -> (u8, u8) {
    (KEYWORD, NEXT)
}

specialize! {
    /// The discriminant, and twice `next`.
    #[rule_set(crate = ::tuning)]
    pub fn kernel_for(Names { r#type: u8, next: u8, __bits: u8 }) -> fn() -> (u8, u8) = kernel::<r#type, { next * 2 }>;
}

rule_set! {
    /// Conditional fields in `rule_set!`.
    #[rule_set(crate = ::tuning)]
    #[require(!::core::matches!(r#type, Keyword::r#loop))]
    pub struct Conditional for Names {
        #[cfg(any())]
        absent: Span<1, 3>,
        /// Documented.
        #[cfg(all())]
        r#type,
        #[cfg(all())]
        #[cfg(any())]
        next: Span<1, 9>,
        #[cfg(not(any()))]
        next: Span<1, 2>,
        ..<Names as RuleSet>::begin()
    }

    #[cfg(any())]
    #[rule_set(crate = ::tuning)]
    pub struct Absent for Nothing { absent }
}
