//! Jumps, tables and plain stepping agree.

use constune::xorwow::{Curand, Matrix, Rocrand, Xorwow};

use crate::common::{OFFSET, SUBSEQUENCE, any_width};

type Generator = Xorwow<Curand>;

fn register(rng: &Generator) -> [u32; 5] {
    let [x @ .., _] = rng.state();
    x
}

fn any_generator(random: &mut fastrand::Rng) -> Generator {
    Generator::from_state(std::array::from_fn(|_| random.u32(1..))).unwrap()
}

/// Skips as the vendors do, with entry `k` as many times as base-4 digit `k` says.
fn table_skip(table: &[Matrix; 32], count: u64, mut x: [u32; 5]) -> [u32; 5] {
    for (place, matrix) in table.iter().enumerate() {
        for _ in 0..count >> (2 * place) & 3 {
            x = matrix.apply(x);
        }
    }
    x
}

#[test]
fn a_jump_and_a_table_skip_equal_stepping() {
    let start = any_generator(&mut fastrand::Rng::with_seed(1));
    let mut stepped = start.clone();
    for draws in 0..70_000 {
        if draws < 600 || draws % 97 == 0 {
            let mut jumped = start.clone();
            jumped.skip(draws);
            assert_eq!(jumped, stepped, "{draws}");
            assert_eq!(
                table_skip(&OFFSET, draws, register(&start)),
                register(&stepped)
            );
        }
        stepped.next_u32();
    }
}

#[test]
fn jumps_of_any_width_equal_table_skips() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut rng = any_generator(&mut random);
        let (subsequences, draws) = (any_width(&mut random), any_width(&mut random));
        let expected = table_skip(
            &OFFSET,
            draws,
            table_skip(&SUBSEQUENCE, subsequences, register(&rng)),
        );
        let counter = rng.state()[5].wrapping_add(362_437_u32.wrapping_mul(draws as u32));
        rng.skip(draws);
        rng.skip_subsequences(subsequences);
        assert_eq!(
            (register(&rng), rng.state()[5]),
            (expected, counter),
            "{subsequences} {draws}"
        );
    }
}

#[test]
fn new_equals_const_new_and_separate_skips() {
    let mut random = fastrand::Rng::with_seed(3);
    let every_digit = (0..16).map(|digit| [digit * 0x1111_1111_1111_1111; 2]);
    let any = std::iter::repeat_with(|| [any_width(&mut random), any_width(&mut random)]);
    for (seed, [subsequence, offset]) in (0..200).zip(every_digit.chain(any)) {
        let mut skipped = Generator::new(seed, 0, 0);
        skipped.skip_subsequences(subsequence);
        skipped.skip(offset);
        assert_eq!(Generator::new(seed, subsequence, offset), skipped);
        assert_eq!(Generator::const_new(seed, subsequence, offset), skipped);
    }
}

#[test]
fn skips_add_up_past_64_bits() {
    let mut rng = Generator::new(9, 0, 0);
    (0..8).for_each(|_| rng.skip(u64::MAX));
    rng.skip(8);
    assert_eq!(rng, Generator::new(9, 1, 0));
}

#[test]
fn subsequences_are_those_of_new() {
    let generators = Xorwow::<Rocrand>::subsequences(77, u64::MAX);
    for (subsequence, rng) in (0..500).zip(generators) {
        assert_eq!(rng, Xorwow::new(77, subsequence, u64::MAX));
    }
}

#[test]
fn subsequences_jump_ahead() {
    let mut generators = Generator::subsequences(77, 5)
        .skip(1 << 31)
        .step_by(1 << 30);
    assert_eq!(generators.next(), Some(Generator::new(77, 2 << 30, 5)));
    assert_eq!(generators.next(), Some(Generator::new(77, 3 << 30, 5)));
}
