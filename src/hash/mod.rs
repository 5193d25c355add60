//! PyTorch's lazy-tensor hash, in `const fn`.

mod hash128;
mod mixers;

pub use hash128::Hash128;
pub use mixers::{data_hash, hash_block};
