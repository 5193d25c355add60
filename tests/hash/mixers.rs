use constune::Hash128;
use constune::LazyHash;
use constune::hash::{data_hash, hash_block, std_data_hash, std_hash_combine, string_hash};

use crate::cells::{bytes, hash, word};
use crate::tsv::rows;

#[test]
fn data_hash_equals_libtorch() {
    for row in rows("hash/torch_data_hash.tsv") {
        let data = bytes(&row["data"]);
        assert_eq!(data_hash(&data), hash(&row["data_hash"]), "{row:?}");
        assert_eq!(std_data_hash(&data), word(&row["std_data_hash"]), "{row:?}");
    }
}

#[test]
fn hash_block_equals_libtorch() {
    for row in rows("hash/torch_hash_block.tsv") {
        let ours = hash_block(&bytes(&row["data"]), hash(&row["seed"]));
        assert_eq!(ours, hash(&row["hash"]), "{row:?}");
    }
}

#[test]
fn combining_equals_libtorch() {
    for row in rows("hash/torch_combine.tsv") {
        let (a, b) = (hash(&row["a"]), hash(&row["b"]));
        assert_eq!(a.combine(b), hash(&row["hash_combine"]), "{row:?}");
        let low = std_hash_combine(a.to_u128() as u64, b.to_u128() as u64);
        assert_eq!(low, word(&row["std_hash_combine_of_low_words"]), "{row:?}");
    }
}

#[test]
fn strings_equal_libtorch() {
    for row in rows("hash/torch_string_hash.tsv") {
        let text = String::from_utf8(bytes(&row["text"])).unwrap();
        assert_eq!(string_hash(&text), hash(&row["string_hash"]), "{row:?}");
        assert_eq!(text.lazy_hash(), hash(&row["hash_of_string"]), "{row:?}");
    }
}

/// The definition, with none of the library's tricks for the last word.
fn plain_hash_block(data: &[u8], seed: u128) -> u128 {
    const M: u128 = 0xc6a4_a793_5bd1_e995;
    let f = |x: u128| x ^ (x >> 47);
    let start = seed ^ (data.len() as u128).wrapping_mul(M);
    let state = data.chunks(16).fold(start, |state, chunk| {
        let word = chunk.iter().rfold(0, |w, &byte| w << 8 | u128::from(byte));
        (state ^ f(word.wrapping_mul(M)).wrapping_mul(M)).wrapping_mul(M)
    });
    f(f(state).wrapping_mul(M))
}

#[test]
fn every_length_follows_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in 0..=300 {
        let data: Vec<u8> = (0..len).map(|_| rng.u8(..)).collect();
        let seed = rng.u128(..);
        let ours = hash_block(&data, seed.into());
        assert_eq!(u128::from(ours), plain_hash_block(&data, seed), "{len}");
    }
}

const fn pattern<const N: usize>() -> [u8; N] {
    let (mut data, mut i) = ([0; N], 0);
    while i < N {
        data[i] = (31 * i + 7 + i / 256) as u8;
        i += 1;
    }
    data
}

#[test]
fn const_equals_run_time_at_every_length() {
    const DATA: [u8; 300] = pattern();
    const HASHES: [Hash128; 301] = {
        let (mut hashes, mut len) = ([Hash128::from_u128(0); 301], 0);
        while len <= 300 {
            hashes[len] = data_hash(DATA.split_at(len).0);
            len += 1;
        }
        hashes
    };
    for (len, in_const) in HASHES.into_iter().enumerate() {
        assert_eq!(data_hash(std::hint::black_box(&DATA[..len])), in_const);
    }
}

#[test]
#[forbid(long_running_const_eval)]
fn a_const_hashes_64_kib() {
    static DATA: [u8; 64 << 10] = pattern();
    const HASH: Hash128 = data_hash(&DATA);
    assert_eq!(data_hash(std::hint::black_box(&DATA)), HASH);
}
