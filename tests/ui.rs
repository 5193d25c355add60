//! Programs that must not compile, each with the errors that `cargo check` gives.

#[test]
fn mistakes_are_refused_with_the_recorded_errors() {
    trybuild::TestCases::new().compile_fail("ui-tests/*/*.rs");
}
