//! What a constraint may say, and what happens when its arithmetic fails.

use std::panic::catch_unwind;
use std::time::Duration;

use constune::{RuleSet, Sequence, Span, rule_set};

use crate::Layout;

#[derive(Default)]
struct Operands {
    a: u8,
    b: i8,
    wide: u64,
    layout: Layout,
    other: Layout,
}

/// The values of `a` in 0..=9 that pass.
macro_rules! passing {
    ($($constraint:tt)*) => {{
        rule_set! {
            #[require($($constraint)*)]
            struct Digits for Operands { a: Span<0, 9>, ..Operands::default() }
        }
        Digits::space(&()).iter().map(|operands| operands.a).collect::<Vec<_>>()
    }};
}

#[test]
fn literals_infer_their_types_as_usual() {
    assert_eq!(passing!(2 * a == 1 + 3), [2]);
    assert_eq!(passing!((1 << a) * 2 == 512_u32), [8]);
    assert_eq!(passing!(a as f32 / 2.0 > 4.0), [9]);
    assert_eq!(passing!(-(a as i8) < -7), [8, 9]);
    assert_eq!(passing!((a > 0 && 9 % a == 0)), [1, 3, 9]);
}

#[test]
fn everyday_calls_work_in_both_kinds() {
    assert_eq!(passing!(a.min(3).max(2) == a), [2, 3]);
    assert_eq!(
        passing!(a.clamp(2, 4) + 5 == 9 - a.clamp(0, 1) || a.clamp(2, 4) == 2),
        [0, 1, 2, 3]
    );
    assert_eq!(passing!(a.min(3).max(2) == a, runtime), [2, 3]);
    assert_eq!(
        passing!(f32::NAN.min(a as f32) == (a as f32).max(f32::NAN) && a < 2),
        [0, 1]
    );
    assert_eq!(
        passing!((1..3).contains(&a) || (5..=6).contains(&a) || (9..).contains(&a)),
        [1, 2, 5, 6, 9]
    );
    assert_eq!(passing!(matches!(a * 2, 2 | 8..=12 if a != 5)), [1, 4, 6]);
    assert_eq!(passing!(a.is_power_of_two() && a.div_ceil(3) > 1), [4, 8]);
}

#[test]
fn a_constraint_is_ordinary_rust() {
    const fn a(digit: u8) -> u8 {
        digit % 5
    }
    rule_set! {
        #[require(a(wide as u8) == 0)]
        struct CallsItsNamesake for Operands { a: Sequence<0>, wide: Span<1, 10>, ..Operands::default() }
    }
    assert_eq!(CallsItsNamesake::space(&()).count(), 2);

    assert_eq!(
        passing!({
            let mut sum = a;
            sum += 2;
            sum *= sum;
            sum == 25
        }),
        [3]
    );
    assert_eq!(
        passing!([3, 4].iter().any(|divisor| divisor * 2 == a), runtime),
        [6, 8]
    );
    assert_eq!(passing!(format!("{}", a + 8).len() == 1, runtime,), [0, 1]);
    assert_eq!(
        passing!(
            Duration::from_secs(2) * u32::from(a) > Duration::from_secs(15),
            runtime
        ),
        [8, 9]
    );
}

#[test]
fn a_local_may_have_the_name_of_a_field() {
    assert_eq!(
        passing!({
            let (a, half) = (a as f64 / 4.0, 0.5);
            a == half
        }),
        [2]
    );
    assert_eq!(
        passing!(["3"].iter().any(|a| a == &"3") && a < 1, runtime),
        [0]
    );
}

#[test]
fn enums_compare_in_both_kinds() {
    macro_rules! count {
        ($($constraint:tt)*) => {{
            rule_set! {
                #[require($($constraint)*)]
                struct Layouts for Operands { layout, other, ..Operands::default() }
            }
            Layouts::space(&()).count()
        }};
    }
    assert_eq!(count!(layout == Layout::Column), 3);
    assert_eq!(count!(Layout::Column != (layout), runtime), 6);
    assert_eq!(
        count!(layout != other && matches!(other, Layout::Row | Layout::Tiled)),
        4
    );
}

#[test]
fn the_text_is_kept_as_written() {
    #[derive(RuleSet)]
    #[require(!(a.min(2) == Self::LIMIT) || matches!(a, 7..), runtime)]
    struct Written {
        #[rule(Span<1, { Self::LIMIT as i128 }>)]
        a: u8,
    }
    impl Written {
        const LIMIT: u8 = 2;
    }

    let violation = Written::space(&()).check(&Written { a: 2 }).unwrap_err();
    assert_eq!(
        violation.constraint(),
        Some("!(a.min(2) == Self::LIMIT) || matches!(a, 7..)")
    );
}

/// The message with which a constraint panics on a = 200, b = -128, wide = `u64::MAX`.
macro_rules! panic_of {
    ($($constraint:tt)*) => {{
        rule_set! {
            #[require($($constraint)*)]
            struct Extreme for Operands {
                a: Sequence<200>, b: Sequence<-128>, wide: Sequence<{ u64::MAX as i128 }>, ..Operands::default()
            }
        }
        let payload = catch_unwind(|| Extreme::space(&()).count()).err();
        payload.map(|payload| *payload.downcast::<String>().unwrap())
    }};
}

#[test]
fn failed_arithmetic_panics_with_the_text() {
    macro_rules! assert_fails {
        ($cause:literal: $($constraint:expr),*) => {$(
            let message = panic_of!($constraint).unwrap();
            assert_eq!(message, format!("{} in constraint `{}`", $cause, stringify!($constraint)));
        )*};
    }
    assert_fails!("overflow": a + 56 > 0, 199 - a > 0, a * 2 > 3, wide + 1 > 0, b - 1 < 0, -b > 0);
    assert_fails!("overflow": b / -1 > 0, b % -1 == 0, wide << 64 > 0, a >> b > 0, (wide as u128) * (wide as u128) * 2 > 0);
    assert_fails!("overflow": matches!(a + a, 0), { let mut sum = a; sum += a; sum > 0 });
    assert_fails!("division by zero": 1 / (a - 200) > 0, wide % (wide - wide) == 0);
    assert_eq!(
        panic_of!([a].iter().all(|x| x + x > 0), runtime).unwrap(),
        "overflow in constraint `[a].iter().all(|x| x + x > 0)`"
    );
}

#[test]
fn arithmetic_at_the_edge_does_not_panic() {
    assert_eq!(
        panic_of!(a + 55 > 200 - a && wide << 63 > 0 && -(b + 1) == (b + 1) / -1 && b / 1 < 0),
        None
    );
    assert_eq!(panic_of!((a - 200) / 255 == 0 && (a - 200) * a == 0), None);
}
