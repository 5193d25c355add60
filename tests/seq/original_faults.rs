//! The right result in each case that MIOpen's `sequences.hpp` gets wrong.
//!
//! Repeated values and `TwoPowersSpan<0, 4>` are in `ui-tests/sequences`, and config text is in
//! `tests/rules/text.rs`.

use constune::{Join, Multiplied, RuleSet, SeqExt, Sequence, Span, TwoPowersSpan, seq};

use crate::model::assert_values;

#[test]
fn only_exact_multiples_are_members() {
    type Fours = Multiplied<Span<1, 8>, 4>;
    assert!(!seq::contains::<Fours>(13) && !seq::contains::<Fours>(35));
    assert_eq!(seq::next::<Fours>(13), (4, true));
}

#[test]
fn a_join_does_not_take_a_value_for_a_multiple_near_it() {
    assert_values::<Join<Multiplied<Span<1, 2>, 4>, Sequence<5, 20>>>([4, 8, 5, 20]);
}

#[test]
fn ten_values_by_three_are_thirty_points() {
    #[derive(RuleSet)]
    struct Point {
        #[rule(Span<0, 9>)]
        x: i32,
        #[rule(Sequence<1, 3, 7>)]
        y: i32,
    }

    let mut point = Point::begin();
    let wraps: Vec<bool> = (0..30).map(|_| Point::next(&mut point)).collect();
    assert_eq!(wraps, [[false; 29].as_slice(), &[true]].concat());
    assert!(Point::is_equal_to_begin(&point));
    assert_eq!((Point::SIZE, Point::space(&()).count()), (30, 30));
}

macro_rules! span_stops_at_the_maximum_of {
    ($($integer:ident)*) => {$(paste::paste! {
        #[test]
        fn [<a_span_stops_at_the_maximum_of_ $integer>]() {
            type Top = Span<{ $integer::MAX as i128 - 1 }, { $integer::MAX as i128 }>;

            #[derive(RuleSet)]
            struct Ends {
                #[rule(Join<Top, Sequence<{ $integer::MIN as i128 }>>)]
                ends: $integer,
                #[rule(Top)]
                top: $integer,
            }

            let (min, max) = ($integer::MIN, $integer::MAX);
            assert!(Top::iter::<$integer>().eq([max - 1, max]));
            let expected = [max - 1, max].into_iter().flat_map(|top| [max - 1, max, min].map(|ends| (ends, top)));
            let mut stepped = Ends::begin();
            for (index, (walked, expected)) in Ends::space(&()).iter().zip(expected).enumerate() {
                assert_eq!((walked.ends, walked.top), expected);
                assert_eq!(Ends::index_of(&stepped), Some(index as u128));
                let parsed = Ends::parse_config(&Ends::display_config(&walked).to_string()).unwrap();
                assert!(Ends::fields_eq(&parsed, &stepped));
                assert_eq!(Ends::next(&mut stepped), index == 5);
            }
            assert_eq!(Ends::space(&()).iter().count(), 6);
        }
    })*};
}

span_stops_at_the_maximum_of!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

#[test]
fn powers_of_two_stop_at_the_top() {
    assert!(TwoPowersSpan::<1, { 1 << 30 }>::iter::<i32>().eq((0..=30).map(|log| 1 << log)));
    assert_values::<TwoPowersSpan<{ 1 << 62 }, { 1 << 63 }>>([1 << 62, 1 << 63]);
}

#[test]
fn a_span_may_hold_one_value() {
    assert_values::<Span<3, 3>>([3]);
    assert_values::<TwoPowersSpan<4, 4>>([4]);
}
