//! Writes a skip-ahead table as one of MIOpen's C headers.

use core::fmt;

use super::matrix::Matrix;

const MACROS: [(&str, &str); 7] = [
    ("XORWOW_DIM", "5"),
    ("XORWOW_BITS", "32"),
    (
        "XORWOW_PRECALC_MATRICES_SZ",
        "(XORWOW_BITS * XORWOW_DIM * XORWOW_DIM)",
    ),
    ("XORWOW_PRECALC_MATRICES_NUM", "32"),
    ("XORWOW_JUMP_LOG2", "2"),
    ("XORWOW_JUMP_LOG2_MASK", "((1 << XORWOW_JUMP_LOG2) - 1)"),
    ("XORWOW_SEQUENCE_JUMP_LOG2", "67"),
];

/// The keywords of C23, then those that C++20 adds, since the headers are compiled as both.
const KEYWORDS: &str = "\
    alignas alignof auto bool break case char const constexpr continue default do double else enum \
    extern false float for goto if inline int long nullptr register restrict return short signed \
    sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual union \
    unsigned void volatile while _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal32 \
    _Decimal64 _Decimal128 _Generic _Imaginary _Noreturn _Static_assert _Thread_local \
    and and_eq asm bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield \
    compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export friend \
    mutable namespace new noexcept not not_eq operator or or_eq private protected public \
    reinterpret_cast requires static_cast template this throw try typeid typename using virtual \
    wchar_t xor xor_eq";

const OFFSET_ARRAY: &str = "precalc_xorwow_skipahead_matrices";
const SUBSEQUENCE_ARRAY: &str = "precalc_xorwow_skipahead_sequence_matrices";
const HOST_QUALIFIER: &str = "const";
const DEVICE_QUALIFIER: &str = "__constant";

/// One of the four C headers in which MIOpen keeps its skip-ahead tables.
///
/// The caller passes the table, so that only crates that write a header pay for computing one.
///
/// ```
/// use constune::xorwow::{Header, Matrix, OffsetTable};
///
/// static OFFSET: [Matrix; 32] = OffsetTable::MATRICES;
///
/// let mut text = String::new();
/// Header::OFFSET_HOST.array_name("jumps")?.write(&OFFSET, &mut text)?;
/// assert!(text.contains("static const unsigned int jumps["));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("write_macro", "write_mat", "generate_skipahead_file"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header<'name> {
    file_name: &'static str,
    qualifier: &'static str,
    array_name: &'name str,
}

impl Header<'static> {
    /// The host's header for [`OffsetTable`](super::OffsetTable).
    pub const OFFSET_HOST: Self = Self {
        file_name: "precalc_xorwow_skipahead_matrices.hpp",
        qualifier: HOST_QUALIFIER,
        array_name: OFFSET_ARRAY,
    };
    /// The kernels' header for [`OffsetTable`](super::OffsetTable), in `__constant` memory.
    pub const OFFSET_DEVICE: Self = Self {
        file_name: "precalc_xorwow_skipahead_matrices_kernel.h",
        qualifier: DEVICE_QUALIFIER,
        array_name: OFFSET_ARRAY,
    };
    /// The host's header for [`SubsequenceTable`](super::SubsequenceTable).
    pub const SUBSEQUENCE_HOST: Self = Self {
        file_name: "precalc_xorwow_skipahead_sequence_matrices.hpp",
        qualifier: HOST_QUALIFIER,
        array_name: SUBSEQUENCE_ARRAY,
    };
    /// The kernels' header for [`SubsequenceTable`](super::SubsequenceTable), in `__constant` memory.
    pub const SUBSEQUENCE_DEVICE: Self = Self {
        file_name: "precalc_xorwow_skipahead_sequence_matrices_kernel.h",
        qualifier: DEVICE_QUALIFIER,
        array_name: SUBSEQUENCE_ARRAY,
    };
}

impl Header<'_> {
    /// The name that MIOpen gives the file.
    #[must_use]
    pub const fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// This header with another name for its array.
    ///
    /// # Errors
    ///
    /// If `name` is not an ASCII C identifier, or is a keyword or one of the header's own macros.
    pub fn array_name(self, name: &str) -> Result<Header<'_>, ArrayNameError> {
        check_identifier(name)?;
        Ok(Header {
            array_name: name,
            ..self
        })
    }

    /// Writes the header, with `table` as its array, byte for byte as MIOpen's generator does.
    ///
    /// # Errors
    ///
    /// Only those of `out`.
    pub fn write(&self, table: &[Matrix; 32], out: &mut (impl fmt::Write + ?Sized)) -> fmt::Result {
        for (name, value) in MACROS {
            writeln!(out, "#define {name} {value}")?;
        }
        writeln!(
            out,
            "\nstatic {} unsigned int {}[XORWOW_PRECALC_MATRICES_NUM][XORWOW_PRECALC_MATRICES_SZ] = {{",
            self.qualifier, self.array_name,
        )?;
        for matrix in table {
            out.write_str("    {")?;
            for word in matrix.as_words() {
                write!(out, "{word}, ")?;
            }
            out.write_str("},\n")?;
        }
        out.write_str("};\n\n")
    }
}

fn check_identifier(name: &str) -> Result<(), ArrayNameError> {
    let stray = name
        .chars()
        .find(|&c| !c.is_ascii_alphanumeric() && c != '_');
    let macros = MACROS.iter().map(|&(name, _)| name);
    let mut taken = KEYWORDS.split(' ').chain(macros).chain([DEVICE_QUALIFIER]);
    if name.is_empty() {
        Err(ArrayNameError::Empty)
    } else if let Some(character) = stray {
        Err(ArrayNameError::Character(character))
    } else if name.starts_with(|c: char| c.is_ascii_digit()) {
        Err(ArrayNameError::LeadingDigit)
    } else if let Some(word) = taken.find(|&word| word == name) {
        Err(ArrayNameError::Reserved(word))
    } else {
        Ok(())
    }
}

/// Why a text cannot name the array of a [`Header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArrayNameError {
    /// It is empty.
    Empty,
    /// It starts with a digit.
    LeadingDigit,
    /// It has this character, which is not an ASCII letter, a digit or `_`.
    Character(char),
    /// It is this keyword of C or C++, or word of the header itself.
    Reserved(&'static str),
}

impl fmt::Display for ArrayNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the array name must be a C identifier, but ")?;
        match self {
            Self::Empty => f.write_str("it is empty"),
            Self::LeadingDigit => f.write_str("it starts with a digit"),
            Self::Character(character) => write!(f, "it has the character {character:?}"),
            Self::Reserved(word) => write!(f, "`{word}` is a keyword or a macro"),
        }
    }
}

impl core::error::Error for ArrayNameError {}
