//! Rule sets that are too large for brute force.

use constune::rules::SampleError;
use constune::{RuleSet, Sequence, Span};
use seq_macro::seq;

seq!(N in 0..125 {
    /// 2^127 points. The only constraints tie the first field to the last two.
    #[derive(RuleSet, Clone, Copy, Debug, PartialEq)]
    #[rule_set(context = bool)]
    #[require(first < last)]
    #[require(first == fixed || *context)]
    struct Huge {
        #[rule(Span<0, 1>)]
        first: u8,
        #(#[rule] flag~N: bool,)*
        #[rule(Span<0, 1>)]
        last: u8,
        #[rule(Sequence<1>)]
        fixed: u8,
    }
});

#[test]
fn indices_use_all_128_bits() {
    assert_eq!(Huge::SIZE, 1 << 127);
    let mut random = fastrand::Rng::with_seed(1);
    for index in [0, Huge::SIZE - 1, random.u128(..Huge::SIZE)] {
        assert_eq!(
            Huge::index_of(&Huge::from_index(index).unwrap()),
            Some(index)
        );
    }
}

#[test]
fn a_walk_jumps_over_fields_that_cannot_help() {
    let first_two: Vec<_> = Huge::space(&true)
        .iter()
        .take(2)
        .map(|config| Huge::index_of(&config))
        .collect();
    assert_eq!(first_two, [Some(1 << 126), Some((1 << 126) + 2)]);
    assert_eq!(Huge::space(&false).iter().next(), None);
}

#[test]
fn free_fields_are_counted_and_sampled_by_themselves() {
    assert_eq!(Huge::space(&true).count(), 1 << 125);
    assert_eq!(Huge::space(&false).count(), 0);
    let mut random = fastrand::Rng::with_seed(2);
    assert!(Huge::space(&true).contains(&Huge::space(&true).sample(|| random.u64(..)).unwrap()));
    assert_eq!(
        Huge::space(&false).sample(|| random.u64(..)),
        Err(SampleError::Empty)
    );
}

#[test]
fn counting_starts_from_the_field_that_prunes_best() {
    /// In the order of the walk this is 2^48 steps.
    #[derive(RuleSet)]
    #[require(c % d == 0)]
    #[require(b % c == 0)]
    #[require(a % b == 0)]
    #[require(4093 % a == 0)]
    struct Divisors {
        #[rule(Span<1, 4096>)]
        a: u32,
        #[rule(Span<1, 4096>)]
        b: u32,
        #[rule(Span<1, 4096>)]
        c: u32,
        #[rule(Span<1, 4096>)]
        d: u32,
        #[rule(Span<0, 999_999_999>)]
        free: u32,
    }

    assert_eq!(Divisors::space(&()).count(), 5 * 1_000_000_000);
}
