//! Linear maps of the state, as matrices over GF(2).

use core::fmt;

use super::jump::{Orbit, Polynomial};
use super::linear::{BITS, Linear, WORDS, step, unit, xor};
use super::nibbles::NibbleTable;

/// A 160 x 160 matrix over GF(2) that maps the five `x` words of a state.
///
/// Row `32 * i + j` is the image of the state that has only bit `j` of word `i` set. In memory a
/// matrix is its [800 words](Self::as_words), so a table can go to a device as it is.
///
/// ```
/// use constune::xorwow::{Curand, Matrix, Xorwow};
///
/// const THOUSAND_STEPS: Matrix = Matrix::step().pow(1000);
/// let [start @ .., _] = Xorwow::<Curand>::new(1234, 0, 0).state();
/// let [end @ .., _] = Xorwow::<Curand>::new(1234, 0, 1000).state();
/// assert_eq!(THOUSAND_STEPS.apply(start), end);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Matrix([Linear; BITS]);

impl Matrix {
    /// The matrix that changes nothing.
    #[doc(alias = "mat_identity")]
    #[must_use]
    pub const fn identity() -> Self {
        Self::of_jump(Polynomial::ONE, &Probes::new(1))
    }

    /// The matrix of one draw.
    #[doc(alias = "skipahead_one_step")]
    #[must_use]
    pub const fn step() -> Self {
        Self::of_jump(Polynomial::Z, &Probes::new(2))
    }

    /// The matrix whose rows are each five of `words`.
    ///
    /// ```
    /// use constune::xorwow::Matrix;
    ///
    /// let words = *Matrix::step().as_words();
    /// assert_eq!(words[..10], [0, 0, 0, 0, 3, 0, 0, 0, 0, 6]);
    /// assert_eq!(Matrix::from_words(words), Matrix::step());
    /// ```
    #[must_use]
    pub const fn from_words(words: [u32; 800]) -> Self {
        Self(
            *words
                .as_chunks()
                .0
                .first_chunk()
                .expect("800 words are 160 rows"),
        )
    }

    /// The rows, one after another, as cuRAND, rocRAND and MIOpen store them.
    #[must_use]
    pub const fn as_words(&self) -> &[u32; 800] {
        self.0
            .as_flattened()
            .first_chunk()
            .expect("160 rows are 800 words")
    }

    /// The image of the words `x`: the exclusive or of the rows whose bit is set in them.
    #[doc(alias("mat_vec", "mul_mat_vec_inplace", "__curand_matvec"))]
    #[must_use]
    pub const fn apply(&self, x: [u32; 5]) -> [u32; 5] {
        let mut sum = [0; WORDS];
        let mut word = 0;
        while word < WORDS {
            let mut bits = x[word];
            while bits != 0 {
                sum = xor(sum, self.0[32 * word + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
            word += 1;
        }
        sum
    }

    /// The matrix that applies first `self` and then `next`. Both may be any matrix.
    ///
    /// ```
    /// use constune::xorwow::Matrix;
    ///
    /// let step = Matrix::step();
    /// assert_eq!(step.product(&step.pow(2)), step.pow(3));
    /// ```
    #[doc(alias("mat_mat", "__curand_matmat"))]
    #[must_use]
    pub const fn product(&self, next: &Self) -> Self {
        let next = NibbleTable::new(&next.0);
        let mut rows = self.0;
        let mut row = 0;
        while row < BITS {
            rows[row] = next.apply(rows[row]);
            row += 1;
        }
        Self(rows)
    }

    /// The matrix that applies this one `exponent` times. It may be any matrix.
    ///
    /// In a `const`, [`SkipTable`](super::SkipTable) gives large powers of the step much sooner.
    #[doc(alias("mat_pow", "__curand_matpow"))]
    #[must_use]
    pub const fn pow(&self, exponent: u128) -> Self {
        let Some(mut bit) = exponent.checked_ilog2() else {
            return Self::identity();
        };
        let mut power = *self;
        while bit > 0 {
            bit -= 1;
            power = power.product(&power);
            if exponent >> bit & 1 == 1 {
                power = power.product(self);
            }
        }
        power
    }

    /// The matrix of a jump, from just two of its rows.
    ///
    /// A jump commutes with the step. So wherever stepping one unit state gives a sum of others,
    /// stepping its row gives the sum of their rows. With `R(i, j)` for row `32 * i + j`, and zero
    /// for `j` above 31:
    ///
    /// ```text
    /// step R(4, j) = R(3, j) ^ R(4, j) ^ R(4, j + 4)
    /// step R(i, j) = R(i - 1, j)                                            for i = 3, 2, 1
    /// step R(0, j) = R(4, j + 1) ^ R(4, j) ^ R(4, j - 1) ^ R(4, j - 2)      for j >= 2
    /// ```
    ///
    /// Going down from `j = 31`, each line has one unknown. None of this holds for other matrices.
    pub(super) const fn of_jump(jump: Polynomial, probes: &Probes) -> Self {
        let mut rows = [[0; WORDS]; BITS];
        let mut last_word = [[0; WORDS]; 32 + 4];
        last_word[31] = jump.apply_along(&probes.last);
        last_word[30] = jump.apply_along(&probes.second_last);
        let mut j = 32;
        while j > 0 {
            j -= 1;
            let row = last_word[j];
            rows[128 + j] = row;
            rows[96 + j] = xor(xor(step(row), row), last_word[j + 4]);
            rows[64 + j] = step(rows[96 + j]);
            rows[32 + j] = step(rows[64 + j]);
            rows[j] = step(rows[32 + j]);
            if j >= 2 {
                let neighbours = xor(last_word[j + 1], last_word[j - 1]);
                last_word[j - 2] = xor(xor(step(rows[j]), row), neighbours);
            }
        }
        Self(rows)
    }

    pub(super) const fn rows(&self) -> &[Linear; BITS] {
        &self.0
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({:08x?})", self.0)
    }
}

/// The orbits of the two unit states whose images settle the matrix of a jump.
pub(super) struct Probes {
    last: Orbit,
    second_last: Orbit,
}

impl Probes {
    /// Probes for polynomials of up to `terms` terms.
    pub const fn new(terms: usize) -> Self {
        Self {
            last: Orbit::of(unit(BITS - 1), terms),
            second_last: Orbit::of(unit(BITS - 2), terms),
        }
    }
}
