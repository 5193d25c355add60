use std::collections::HashSet;
use std::hash::BuildHasher;

use constune::hash::{HashReducer, ParseHashError};
use constune::{Hash128, Scalar};

use crate::cells::{hash, word};
use crate::tsv::rows;

#[test]
fn reduction_and_text_equal_libtorch() {
    for row in rows("hash/torch_reduce_string.tsv") {
        let value = hash(&row["hash"]);
        assert_eq!(value.reduce(), word(&row["reduce"]));
        assert_eq!(HashReducer.hash_one(value), word(&row["reduce"]));
        assert_eq!(value.to_string(), row["to_string"]);
        assert_eq!(row["to_string"].parse(), Ok(value));
        assert_eq!(row["hash"].to_uppercase().parse(), Ok(value));
    }
}

#[test]
fn text_of_every_width_reads_back() {
    let mut rng = fastrand::Rng::with_seed(2);
    for shift in 0..128 {
        let bits = (rng.u128(..) | 1 << 127) >> shift;
        let text = Hash128::from_u128(bits).to_string();
        assert_eq!(text, format!("{:x}{:016x}", bits >> 64, bits as u64));
        assert_eq!(text.parse(), Ok(Hash128::from_u128(bits)));
    }
}

#[test]
fn text_takes_a_width_and_a_precision() {
    let value = Hash128::from_words(0xabc, 1);
    assert_eq!(format!("{value:>21}"), "  abc0000000000000001");
    assert_eq!(format!("{value:.4}"), "abc0");
    assert_eq!(format!("{value:?}"), "Hash128(abc0000000000000001)");
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let refusal = |text: &str| text.parse::<Hash128>().unwrap_err();
    for length in [0, 16, 33, 1000] {
        assert_eq!(refusal(&"f".repeat(length)), ParseHashError::Length(length));
    }
    for stray in ['+', '-', ' ', 'x', 'é'] {
        let text = format!("{stray}00000000000000000");
        assert_eq!(refusal(&text), ParseHashError::NotHex(stray));
    }
    assert_eq!(
        refusal("abc").to_string(),
        "a hash is 17 to 32 hex digits, but the text's length is 3"
    );
}

#[test]
fn a_sign_stays_within_its_width() {
    assert_eq!(Hash128::from_i32(-1).to_u128(), 0xffff_ffff);
    assert_eq!(Hash128::from_u32(u32::MAX).to_u128(), 0xffff_ffff);
    assert_eq!(Hash128::from_i64(-1).to_u128(), u64::MAX.into());
    assert_eq!(Hash128::from_u64(u64::MAX).to_u128(), u64::MAX.into());
    assert_eq!(Hash128::from_words(1, 2).to_u128(), (1 << 64) + 2);
}

#[test]
fn the_reducer_tells_other_keys_apart() {
    let key = |i: u32| (Hash128::from_u32(i % 10), Scalar::from(i / 10), "name");
    let hashes: HashSet<u64> = (0..100).map(|i| HashReducer.hash_one(key(i))).collect();
    assert_eq!(hashes.len(), 100);
}
