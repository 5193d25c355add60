//! Draws, floats and skips against the vendors' own output.

use constune::xorwow::{Curand, Rocrand, Vendor, Xorwow};
use constune::{LazyHash, hash};

use crate::common::{hex, number, word};
use crate::tsv::{self, Row};

const NORMAL_ULPS: u64 = 4;
const LOG_NORMAL_ULPS: u64 = 16;

fn for_each_row(file: &str, curand: fn(&Row), rocrand: fn(&Row)) {
    for row in tsv::rows(file) {
        match row["vendor"].as_str() {
            "curand" => curand(&row),
            "rocrand" => rocrand(&row),
            vendor => panic!("unknown vendor {vendor}"),
        }
    }
}

fn arguments(row: &Row) -> [u64; 3] {
    ["seed", "subsequence", "offset"].map(|column| number(row, column))
}

fn generator<V: Vendor>(row: &Row) -> Xorwow<V> {
    let [seed, subsequence, offset] = arguments(row);
    Xorwow::new(seed, subsequence, offset)
}

fn state(row: &Row) -> [u32; 6] {
    ["x0", "x1", "x2", "x3", "x4", "d"].map(|column| word(&row[column]))
}

/// The bits of each value that `op` gives.
fn perform<V: Vendor>(rng: &mut Xorwow<V>, op: &str) -> Vec<u64> {
    let single = |value: f32| u64::from(value.to_bits());
    match *op.split(':').collect::<Vec<_>>() {
        ["u32"] => vec![rng.next_u32().into()],
        ["uf32"] => vec![single(rng.uniform_f32())],
        ["uf64"] => vec![rng.uniform_f64().to_bits()],
        ["nf32"] => vec![single(rng.normal_f32())],
        ["nf64"] => vec![rng.normal_f64().to_bits()],
        ["pf32"] => <[f32; 2]>::from(rng.normal_pair_f32()).map(single).into(),
        ["pf64"] => <[f64; 2]>::from(rng.normal_pair_f64())
            .map(f64::to_bits)
            .into(),
        ["lf32", mean, stddev] => {
            let [mean, stddev] = [mean, stddev].map(word).map(f32::from_bits);
            vec![single(rng.log_normal_f32(mean, stddev))]
        }
        ["lf64", mean, stddev] => {
            let [mean, stddev] = [mean, stddev].map(hex).map(f64::from_bits);
            vec![rng.log_normal_f64(mean, stddev).to_bits()]
        }
        ["skip", draws] => {
            rng.skip(draws.parse().unwrap());
            vec![]
        }
        ["sub", count] => {
            rng.skip_subsequences(count.parse().unwrap());
            vec![]
        }
        _ => panic!("unknown op {op}"),
    }
}

fn assert_close(op: &str, values: &[u64], expected: &str, row: &Row) {
    let ulps = match &op[..1] {
        "n" | "p" => NORMAL_ULPS,
        "l" => LOG_NORMAL_ULPS,
        _ => 0,
    };
    let expected: Vec<u64> = expected
        .split(',')
        .filter(|&cell| cell != "-")
        .map(hex)
        .collect();
    assert_eq!(values.len(), expected.len(), "{op} in {row:?}");
    for (value, expected) in values.iter().zip(expected) {
        assert!(
            value.abs_diff(expected) <= ulps,
            "{op} gave {value:x}, not {expected:x}, in {row:?}"
        );
    }
}

#[test]
fn seeding_gives_the_vendors_states_and_words() {
    fn check<V: Vendor>(row: &Row) {
        let mut rng = generator::<V>(row);
        let [seed, subsequence, offset] = arguments(row);
        assert_eq!(rng.state(), state(row), "{row:?}");
        assert_eq!(rng, Xorwow::const_new(seed, subsequence, offset));
        for draw in 0..8 {
            assert_eq!(rng.next_u32(), word(&row[&format!("out{draw}")]));
        }
    }
    for_each_row("xorwow/init.tsv", check::<Curand>, check::<Rocrand>);
}

#[test]
fn floats_are_the_vendors() {
    fn check<V: Vendor>(row: &Row) {
        let mut rng = generator::<V>(row);
        let calls = std::iter::repeat_with(|| perform(&mut rng, &row["op"]));
        let values: Vec<u64> = calls.flatten().take(4).collect();
        assert_close(&row["op"], &values, &row["values"], row);
        assert_eq!(rng.next_u32(), word(&row["next_u32"]), "{row:?}");
    }
    for_each_row("xorwow/floats.tsv", check::<Curand>, check::<Rocrand>);
}

#[test]
fn mixed_calls_cache_as_the_vendors_do() {
    fn check<V: Vendor>(row: &Row) {
        let mut rng = generator::<V>(row);
        for (op, expected) in row["ops"].split(' ').zip(row["results"].split(' ')) {
            assert_close(op, &perform(&mut rng, op), expected, row);
        }
        assert_eq!(rng.state(), state(row), "{row:?}");
    }
    for_each_row("xorwow/scripts.tsv", check::<Curand>, check::<Rocrand>);
}

#[test]
fn uniforms_reach_one_and_their_normals_are_zero() {
    fn check<V: Vendor>(mut rng: Xorwow<V>) {
        assert_eq!(rng.clone().uniform_f32(), 1.0);
        assert_eq!(rng.normal_pair_f32(), (0.0, 0.0));
    }
    check(Xorwow::<Curand>::new(4, 0, 379_126));
    check(Xorwow::<Rocrand>::new(17, 0, 194_530));
}

#[test]
fn a_clone_keeps_the_cached_normal_and_the_state_does_not() {
    let mut rng = Xorwow::<Curand>::new(5, 0, 0);
    let mut pairs = rng.clone();
    let (first, second) = (pairs.normal_pair_f32(), pairs.normal_pair_f32());
    assert_eq!(rng.normal_f32(), first.0);
    let mut restored = Xorwow::<Curand>::from_state(rng.state()).unwrap();
    assert_ne!(restored, rng);
    assert_eq!(rng.clone().normal_f32(), first.1);
    assert_eq!(restored.normal_f32(), second.0);
}

#[test]
fn only_the_all_zero_linear_state_is_refused() {
    assert_eq!(Xorwow::<Curand>::from_state([0; 6]), None);
    assert_eq!(Xorwow::<Curand>::from_state([0, 0, 0, 0, 0, 1]), None);
    for index in 0..5 {
        let mut words = [0; 6];
        words[index] = 1;
        assert_eq!(Xorwow::<Curand>::from_state(words).unwrap().state(), words);
    }
}

#[test]
fn a_const_can_seed_and_draw() {
    const WORD: u32 = Xorwow::<Rocrand>::const_new(9, u64::MAX, u64::MAX).next_u32();
    assert_eq!(
        WORD,
        Xorwow::<Rocrand>::new(9, u64::MAX, u64::MAX).next_u32()
    );
}

#[test]
fn the_lazy_hash_is_that_of_the_states_bytes() {
    let rng = Xorwow::<Curand>::from_state([0x0403_0201, 5, 6, 7, 8, 9]).unwrap();
    let bytes = [
        [1, 2, 3, 4],
        [5, 0, 0, 0],
        [6, 0, 0, 0],
        [7, 0, 0, 0],
        [8, 0, 0, 0],
        [9, 0, 0, 0],
    ];
    assert_eq!(rng.lazy_hash(), hash::data_hash(bytes.as_flattened()));
}

static_assertions::assert_impl_all!(Xorwow<Curand>: Clone, Eq, std::hash::Hash, Send, Sync);
static_assertions::assert_not_impl_any!(Xorwow<Curand>: Copy, Iterator);
