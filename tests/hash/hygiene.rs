//! `mhash!` with no prelude, under another crate name, among clashing names and with lints forbidden.

#![no_implicit_prelude]
#![forbid(unsafe_code, unused_imports, unused_qualifications, unused_results)]
#![deny(warnings, clippy::pedantic, clippy::nursery)]

extern crate constune as renamed;

#[allow(dead_code)]
mod constune {}
#[allow(dead_code)]
mod core {}

#[allow(unused_macros)]
macro_rules! assert {
    () => {};
}

#[allow(unused_macros)]
macro_rules! stringify {
    () => {};
}

struct Arg(i64);

const KEY: renamed::Hash128 = renamed::mhash!("conv", 3_i64, Arg(4).0);
const EMPTY: renamed::Hash128 = renamed::mhash!();

#[::core::prelude::v1::test]
fn it_needs_nothing_in_scope() {
    let name = <::std::string::String as ::core::convert::From<_>>::from("conv");
    ::core::assert_eq!(renamed::mhash!(name, 3_i64, 4_i64), KEY);
    ::core::assert_eq!(EMPTY.to_u128(), 0x1656_67b1_9e37_79f9);
}
