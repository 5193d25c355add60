//! Hashes of numbers and strings.

use super::{Arg, Hash128, LazyHash, const_hash, data_hash};

macro_rules! hash_own_bytes {
    ($($number:ty)*) => {
        const_hash!($($number: |number| data_hash(&number.to_le_bytes());)*);
    };
}

hash_own_bytes!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64);

const_hash! {
    isize: |number| Arg(&(number as i64)).mhash_argument();
    usize: |number| Arg(&(number as u64)).mhash_argument();
    bool: |flag| data_hash(&[flag as u8]);
    char: |character| Arg(&(character as u32)).mhash_argument();
    Hash128: |hash| hash;
}

const_hash!(@forms &str: |text| Arg(text).mhash_argument());

#[doc(hidden)]
impl Arg<'_, str> {
    #[inline]
    pub const fn mhash_argument(self) -> Hash128 {
        data_hash(self.0.as_bytes())
    }
}

impl LazyHash for str {
    #[inline]
    fn lazy_hash(&self) -> Hash128 {
        Arg(self).mhash_argument()
    }
}

#[cfg(feature = "alloc")]
impl LazyHash for alloc::string::String {
    #[inline]
    fn lazy_hash(&self) -> Hash128 {
        self.as_str().lazy_hash()
    }
}

// PyTorch turns a lone half into a `Scalar`, which hashes as an `f64`.
#[cfg(feature = "half")]
const_hash! {
    half::f16: |number| Arg(&number.to_f64_const()).mhash_argument();
    half::bf16: |number| Arg(&number.to_f64_const()).mhash_argument();
}
