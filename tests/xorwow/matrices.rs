//! Matrix arithmetic and the tables.

use constune::xorwow::{Curand, Matrix, SkipTable, Xorwow};

use crate::common::{OFFSET, SUBSEQUENCE, sha256, word};
use crate::tsv;

static OFFSET_BY_TWOS: [Matrix; 64] = SkipTable::<0, 1, 64>::MATRICES;
static SUBSEQUENCE_BY_TWOS: [Matrix; 64] = SkipTable::<67, 1, 64>::MATRICES;

fn any_matrix(random: &mut fastrand::Rng) -> Matrix {
    Matrix::from_words(std::array::from_fn(|_| random.u32(..)))
}

fn unit(bit: usize) -> [u32; 5] {
    std::array::from_fn(|word| u32::from(word == bit / 32) << (bit % 32))
}

fn rows(matrix: &Matrix) -> impl Iterator<Item = (usize, [u32; 5])> {
    matrix.as_words().as_chunks().0.iter().copied().enumerate()
}

#[test]
fn tables_are_the_vendors() {
    for row in tsv::rows("xorwow/matrices.tsv") {
        let table: &[Matrix] =
            match ["first_log2", "stride_log2", "count"].map(|column| &*row[column]) {
                ["0", "2", "32"] => &OFFSET,
                ["67", "2", "32"] => &SUBSEQUENCE,
                ["0", "1", "64"] => &OFFSET_BY_TWOS,
                ["67", "1", "64"] => &SUBSEQUENCE_BY_TWOS,
                table => panic!("unknown table {table:?}"),
            };
        let entries = match &*row["entry"] {
            "all" => table,
            index => &table[index.parse().unwrap()..][..1],
        };
        let words: Vec<u32> = entries.iter().flat_map(Matrix::as_words).copied().collect();
        let listed = |column: &str| row[column].split(',').map(word).collect::<Vec<_>>();
        assert!(
            words.starts_with(&listed("head")) && words.ends_with(&listed("tail")),
            "{row:?}"
        );
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        assert_eq!(sha256(bytes), row["sha256"], "{row:?}");
    }
}

#[test]
#[deny(long_running_const_eval)]
fn the_largest_table_evaluates_and_wraps_at_the_period() {
    static LARGEST: [Matrix; 256] = SkipTable::<159, 1, 256>::MATRICES;
    assert_eq!(LARGEST[1], Matrix::step());
    for pair in LARGEST.windows(2) {
        assert_eq!(pair[0].product(&pair[0]), pair[1]);
    }
}

#[test]
fn tables_take_any_exponents() {
    // `u32::MAX` is 95 modulo 160.
    static HUGE: [Matrix; 2] = SkipTable::<{ u32::MAX }, { u32::MAX }, 2>::MATRICES;
    assert_eq!(HUGE, [SUBSEQUENCE[14], OFFSET[15]]);
    assert_eq!(SkipTable::<4, 0, 2>::MATRICES, [OFFSET[2]; 2]);
    assert!(SkipTable::<0, 1, 0>::MATRICES.is_empty());
}

#[test]
fn rows_are_the_images_of_single_bits() {
    for (bit, row) in rows(&Matrix::identity()) {
        assert_eq!(row, unit(bit));
    }
    for (bit, row) in rows(&Matrix::step()) {
        let [x0, x1, x2, x3, x4] = unit(bit);
        let mut rng = Xorwow::<Curand>::from_state([x0, x1, x2, x3, x4, 0]).unwrap();
        rng.next_u32();
        assert_eq!(row, rng.state()[..5]);
    }
    let matrix = any_matrix(&mut fastrand::Rng::with_seed(1));
    for (bit, row) in rows(&matrix) {
        assert_eq!(matrix.apply(unit(bit)), row);
    }
    assert_eq!(matrix.apply([0; 5]), [0; 5]);
}

#[test]
fn the_product_of_any_matrices_applies_one_and_then_the_other() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..10 {
        let (first, next) = (any_matrix(&mut random), any_matrix(&mut random));
        let product = first.product(&next);
        for (bit, row) in rows(&product) {
            assert_eq!(row, next.apply(first.apply(unit(bit))));
        }
        let x = std::array::from_fn(|_| random.u32(..));
        assert_eq!(product.apply(x), next.apply(first.apply(x)));
    }
}

#[test]
fn the_power_of_any_matrix_is_a_repeated_product() {
    let matrix = any_matrix(&mut fastrand::Rng::with_seed(3));
    let mut expected = Matrix::identity();
    for exponent in 0..40 {
        assert_eq!(matrix.pow(exponent), expected, "{exponent}");
        expected = expected.product(&matrix);
    }
}

#[test]
fn powers_of_the_step_reach_the_widest_exponent() {
    let step = Matrix::step();
    assert_eq!(
        step.pow(u128::MAX).product(&step),
        SUBSEQUENCE_BY_TWOS[128 - 67]
    );
}

#[test]
fn arithmetic_works_in_a_const() {
    const FOUR_STEPS: Matrix = Matrix::step().pow(3).product(&Matrix::step());
    const IMAGE: [u32; 5] = Matrix::from_words(*FOUR_STEPS.as_words()).apply([1, 2, 3, 4, 5]);
    assert_eq!(
        (FOUR_STEPS, IMAGE),
        (OFFSET[1], OFFSET[1].apply([1, 2, 3, 4, 5]))
    );
}
