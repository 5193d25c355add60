//! A module in which the usual names mean something else.

#![allow(non_camel_case_types, missing_docs)]

pub mod core {}
pub mod constune {}
pub struct usize;
pub struct u64;
pub struct i128;
pub struct bool;
pub struct str;
pub struct Option;
pub struct Some;
pub struct None;
pub struct Default;
pub struct FnMut;
pub struct RuleSet;

#[derive(::tuning::Choice, Clone, Copy)]
#[rule_set(crate = crate::shadowed::reexported)]
pub enum Side {
    Left,
    Right,
}

pub use ::tuning as reexported;

#[derive(::tuning::RuleSet)]
#[rule_set(crate = reexported, context = [u8])]
#[require(side == Side::Left || size.min(2) * 2 == 4)]
#[require(size <= context.len())]
pub struct Shadowed {
    #[rule(::tuning::Span<1, 3>)]
    pub size: ::core::primitive::usize,
    #[rule]
    pub side: Side,
    #[rule(skip)]
    pub spare: u8,
}

::tuning::rule_set! {
    #[rule_set(crate = reexported)]
    pub struct Whole for Shadowed { size: ::tuning::Sequence<7>, side, spare: ::tuning::Sequence<1> }
}

const fn kernel<const SIZE: ::core::primitive::usize, const BIG: ::core::primitive::bool>(
) -> ::core::primitive::usize {
    if BIG {
        SIZE
    } else {
        0
    }
}

::tuning::specialize! {
    #[rule_set(crate = reexported)]
    pub fn kernel_for(Shadowed { size: usize }) -> fn() -> ::core::primitive::usize = kernel::<size, { size > 1 }>;
}
