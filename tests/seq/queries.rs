//! What the types promise beyond their values: no size, const queries, and no walking.

use constune::seq::{self, Iter, Seq, Values};
use constune::{Join, Multiplied, SeqExt, Sequence, Span, TwoPowersSpan};
use static_assertions::{assert_eq_size, assert_impl_all, const_assert, const_assert_eq};

type KMult = Join<Sequence<1>, Multiplied<Span<1, 8>, 4>>;

assert_eq_size!((), Sequence<1, 2>, Span<1, 2>, TwoPowersSpan<1, 2>, KMult, Multiplied<KMult, 2>);
assert_impl_all!(KMult: Copy, Default, Eq, Send, Sync, Unpin, std::fmt::Debug, std::hash::Hash);
assert_impl_all!(Iter<u8>: Clone, Send, Sync, ExactSizeIterator, DoubleEndedIterator);

const_assert_eq!(KMult::LEN, 9);
const_assert!(seq::contains::<KMult>(12) && !seq::contains::<KMult>(13));
const_assert!(matches!(seq::position::<KMult>(12), Some(3)));
const_assert!(matches!(seq::get::<KMult>(8), Some(32)));
const_assert!(matches!(seq::next::<KMult>(32), (1, true)));
const_assert!(matches!(
    seq::to_array::<KMult, 9>(),
    [1, 4, 8, 12, 16, 20, 24, 28, 32]
));

#[test]
fn long_spans_are_never_walked() {
    const BILLION: i128 = 1_000_000_000;
    // The last two have the same range, and their first common multiple lies beyond it.
    type Long = Join<
        Span<{ -BILLION }, -1>,
        Multiplied<Span<1, BILLION>, { BILLION + 7 }>,
        Multiplied<Span<1, BILLION>, { BILLION + 9 }>,
    >;
    const LAST: i128 = BILLION * (BILLION + 9);
    const_assert!(matches!(seq::position::<Long>(LAST), Some(2_999_999_999)));

    assert_eq!(
        Long::iter::<i64>().size_hint(),
        (3_000_000_000, Some(3_000_000_000))
    );
    assert_eq!(Long::iter::<i64>().count(), 3_000_000_000);
    assert_eq!(Long::iter::<i128>().last(), Some(LAST));
    assert_eq!(Long::iter::<i64>().nth(1_000_000_000), Some(1_000_000_007));
    assert_eq!(Long::iter::<i64>().nth_back(2_000_000_000), Some(-1));
}

#[test]
fn the_longest_unsorted_list_is_checked_within_the_const_budget() {
    const fn shuffled<const N: usize>(offset: i128) -> [i128; N] {
        let (mut list, mut i) = ([0; N], 0);
        while i < N {
            list[i] = (i * 7919 % N) as i128 * 1024 + offset;
            i += 1;
        }
        list
    }
    struct Shuffled;
    impl Seq for Shuffled {
        const VALUES: Values = Values::join(&[
            Values::list(&shuffled::<4096>(0)),
            Values::list(&shuffled::<2500>(1)),
        ]);
    }

    assert_eq!(Shuffled::LEN, 6596);
    assert_eq!(seq::position::<Shuffled>(7919 % 4096 * 1024), Some(1));
}

#[test]
fn a_sequence_prints_only_its_own_values() {
    assert_eq!(format!("{:?}", Sequence::<7, 1>), "Sequence[7, 1]");
}

#[test]
fn long_spans_are_not_walked_inside_nested_joins_or_beside_a_list() {
    type Evens = Multiplied<Span<1, 1_000_000_000>, 2>;
    type Nested = Join<Sequence<-1>, Multiplied<Span<1, 1_000_000_000>, 2_000_000_011>>;
    type Sevens = Join<Sequence<-7>, Multiplied<Span<-1_000_000_000, -2>, 7>>;
    type Odds = Sequence<3, 1_999_999_999>;
    const_assert_eq!(<Join<Evens, Odds, Sevens, Nested>>::LEN, 3_000_000_003);
    assert_eq!(<Join<Nested, Odds, Evens>>::LEN, 2_000_000_003);
}
