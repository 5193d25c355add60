//! The macros inside `macro_rules!`, with tokens from both sides of it.

const fn kernel<const N: u32>() -> u32 {
    N
}

macro_rules! declare {
    ($name:ident, $field:ident: $of_type:ty = $rule:ty, $limit:expr, $constraint:expr, $kernel:ident) => {
        /// One field is named here and one by the caller.
        #[derive(::tuning::RuleSet)]
        #[rule_set(crate = ::tuning, context = u32)]
        #[require($field * own <= $limit * 2)]
        #[require($constraint && own <= *context)]
        pub struct $name {
            /// The caller's.
            #[rule($rule)]
            pub $field: $of_type,
            /// The macro's.
            #[rule(::tuning::Span<1, 4>)]
            pub own: u32,
        }

        ::tuning::rule_set! {
            /// The caller's field alone.
            #[rule_set(crate = ::tuning)]
            #[require($field > $limit)]
            pub struct Narrow for $name { $field: $rule, ..<$name as ::tuning::RuleSet>::begin() }
        }

        ::tuning::specialize! {
            /// The caller's field times the limit.
            #[rule_set(crate = ::tuning)]
            pub fn kernel_for($name { $field: $of_type }) -> fn() -> u32 = $kernel::<{ $field * $limit }>;
        }
    };
}

declare!(Declared, given: u32 = ::tuning::Span<1, 4>, 1 + 2, own != 2 || given == *context, kernel);
