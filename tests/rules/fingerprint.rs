//! What changes a fingerprint, and what does not.

use std::collections::HashSet;

use constune::{
    Choice, Hash128, Join, Multiplied, RuleSet, Sequence, Span, TwoPowersSpan, rule_set,
};

use crate::{Layout, Tile};

#[derive(Choice, Clone, Copy, Default)]
enum Switch {
    #[default]
    Off,
    On,
}

#[derive(Default)]
struct Fields {
    a: i64,
    b: i64,
}

#[derive(Default)]
struct Typed<T> {
    a: T,
}

macro_rules! fingerprint {
    ($(#[$attribute:meta])* $config:ty { $($rules:tt)* }) => {{
        rule_set! { $(#[$attribute])* struct Rules for $config { $($rules)*, ..Default::default() } }
        Rules::FINGERPRINT
    }};
}

#[test]
fn fingerprints_are_frozen() {
    const TILE: Hash128 = Tile::FINGERPRINT;
    assert_eq!(TILE.to_string(), "6b7027039b5ecfcdea49007d1aad62d8");
}

#[test]
fn names_values_and_constraints_count() {
    let fingerprints = [
        fingerprint!(Fields { a: Span<0, 1> }),
        fingerprint!(Fields { b: Span<0, 1> }),
        fingerprint!(Fields { a: Span<0, 2> }),
        fingerprint!(Fields { a: Span<1, 2> }),
        fingerprint!(Fields { a: Sequence<1, 0> }),
        fingerprint!(Fields { a: Sequence<0, 2> }),
        fingerprint!(Fields { a: Sequence<0, 1, 3> }),
        fingerprint!(Fields { a: Sequence<0, 1, 4> }),
        fingerprint!(Fields { a: Span<0, 1>, b: Span<0, 1> }),
        fingerprint!(Fields { b: Span<0, 1>, a: Span<0, 1> }),
        fingerprint!(Typed<bool> { a }),
        fingerprint!(Typed<Switch> { a }),
        fingerprint!(Typed<Layout> { a }),
        fingerprint!(#[require(a + 1 < 2)] Fields { a: Span<0, 1> }),
        fingerprint!(#[require(a + 1 <= 2)] Fields { a: Span<0, 1> }),
        fingerprint!(#[require((a + 1) < 2)] Fields { a: Span<0, 1> }),
    ];
    assert_eq!(HashSet::from(fingerprints).len(), fingerprints.len());
}

#[test]
fn spelling_does_not() {
    let listed = fingerprint!(Fields { a: Sequence<1, 2, 4, 8, 12, 16, 20, 21, 22, 23> });
    assert_eq!(
        listed,
        fingerprint!(Fields { a: Join<Span<1, 2>, Multiplied<Span<1, 5>, 4>, Span<21, 23>> })
    );
    assert_eq!(
        listed,
        fingerprint!(Typed<u8> { r#a: Join<TwoPowersSpan<1, 8>, Sequence<12, 16>, Span<20, 23>> })
    );
    assert_eq!(
        fingerprint!(Fields { a: Span<1, 2_000_000_000> }),
        fingerprint!(Fields { a: Join<Span<1, 1_000_000_000>, Span<1_000_000_001, 2_000_000_000>> }),
    );

    #[derive(RuleSet)]
    #[rustfmt::skip]
    #[require(a>-1&&(a  /* odd */ %2==1), runtime)]
    struct Derived {
        #[rule(Span<0, 9>)]
        a: i64,
    }
    assert_eq!(
        Derived::FINGERPRINT,
        fingerprint!(#[require(a > -1 && (a % 2 == 1))] Fields { a: Span<0, 9> })
    );
}
