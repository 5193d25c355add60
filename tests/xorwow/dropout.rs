//! MIOpen's dropout mask.

use constune::xorwow::{Dropout, Rocrand, Xorwow};

use crate::common::{number, sha256, word};
use crate::tsv;

fn mask(dropout: Dropout, elements: usize) -> Vec<bool> {
    let mut kept = vec![false; elements];
    dropout.fill_mask(&mut kept);
    kept
}

#[test]
fn masks_are_those_of_miopens_kernels() {
    for row in tsv::rows("xorwow/miopen_dropout.tsv") {
        let dropout =
            Dropout::new(number(&row, "seed"), f32::from_bits(word(&row["rate"]))).unwrap();
        let kept = mask(
            dropout.max_states(number(&row, "max_states")),
            number(&row, "elements"),
        );
        let bytes: Vec<u8> = kept.iter().map(|&kept| kept.into()).collect();
        let head: String = bytes.iter().take(64).map(u8::to_string).collect();
        assert_eq!(head, row["head"], "{row:?}");
        assert_eq!(
            kept.iter().filter(|&&kept| kept).count(),
            number::<usize>(&row, "kept")
        );
        assert_eq!(sha256(bytes), row["sha256"], "{row:?}");
    }
}

#[test]
fn elements_take_the_states_in_turn() {
    let dropout = Dropout::new(7, 0.4).unwrap();
    for (dropout, elements, states) in [
        (dropout, 0, 0),
        (dropout, 256, 256),
        (dropout, 33_000, 16_384),
        (dropout.max_states(511), 1000, 256),
        (dropout.max_states(768), 2305, 768),
        (dropout.max_states(usize::MAX), 600, 768),
    ] {
        let mut states: Vec<_> = Xorwow::<Rocrand>::subsequences(7, 0).take(states).collect();
        let count = states.len();
        let expected: Vec<_> = (0..elements)
            .map(|i| states[i % count].uniform_f32() > 0.4)
            .collect();
        assert_eq!(mask(dropout, elements), expected, "{dropout:?}");
    }
}

#[test]
fn the_scale_is_zero_within_an_ulp_of_rate_one() {
    let scale = |rate| Dropout::new(0, rate).unwrap().scale();
    let below_one = 1.0_f32.next_down();
    assert_eq!(
        [0.0, 0.75, below_one.next_down(), below_one, 1.0].map(scale),
        [1.0, 4.0, 8_388_608.0, 0.0, 0.0]
    );
}

#[test]
fn a_rate_outside_zero_to_one_is_refused() {
    for (rate, text) in [
        (-0.1, "-0.1"),
        (1.000_000_1, "1.0000001"),
        (f32::NAN, "NaN"),
        (f32::INFINITY, "inf"),
    ] {
        let error = Dropout::new(0, rate).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("a dropout rate must be from 0 to 1, not {text}")
        );
    }
}

#[test]
#[should_panic = "dropout needs at least 256 states"]
fn less_than_a_group_of_states_is_refused() {
    let _ = Dropout::new(0, 0.5).unwrap().max_states(255);
}
