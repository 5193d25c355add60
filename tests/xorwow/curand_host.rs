//! The order of cuRAND's host API.

use constune::xorwow::{Curand, CurandHost, Xorwow};

use crate::common::{any_width, hex, number, sha256};
use crate::tsv;

/// The bits of the next `count` values of kind `op`.
fn generate(host: &mut CurandHost, op: &str, count: usize) -> Vec<u64> {
    fn filled<T: Copy + Default>(
        count: usize,
        fill: impl FnOnce(&mut [T]),
        bits: fn(T) -> u64,
    ) -> Vec<u64> {
        let mut values = vec![T::default(); count];
        fill(&mut values);
        values.into_iter().map(bits).collect()
    }
    match op {
        "u32" => filled(count, |values| host.fill_u32(values), u64::from),
        "uf32" => filled(
            count,
            |values| host.fill_uniform_f32(values),
            |value| value.to_bits().into(),
        ),
        "uf64" => filled(count, |values| host.fill_uniform_f64(values), f64::to_bits),
        _ => panic!("unknown op {op}"),
    }
}

fn little_endian(values: &[u64], op: &str) -> Vec<u8> {
    let width = if op == "uf64" { 8 } else { 4 };
    values
        .iter()
        .flat_map(|value| value.to_le_bytes().into_iter().take(width))
        .collect()
}

#[test]
fn values_are_those_of_libcurand() {
    for row in tsv::rows("xorwow/curand_host.tsv") {
        let mut host = CurandHost::new(number(&row, "seed"), number(&row, "offset"));
        let calls = row["calls"].split(',').map(|count| count.parse().unwrap());
        let values: Vec<u64> = calls
            .flat_map(|count| generate(&mut host, &row["op"], count))
            .collect();
        assert_eq!(
            values[..4],
            row["head"].split(',').map(hex).collect::<Vec<_>>(),
            "{row:?}"
        );
        assert_eq!(values.last(), Some(&hex(&row["last"])), "{row:?}");
        assert_eq!(
            sha256(little_endian(&values, &row["op"])),
            row["sha256"],
            "{row:?}"
        );
    }
}

#[test]
fn calls_of_any_length_continue_the_lanes() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..12 {
        let seed = random.u64(..);
        let offset = if case % 2 == 0 {
            any_width(&mut random)
        } else {
            u64::MAX - random.u64(..5000)
        };
        let mut host = CurandHost::new(seed, offset);
        let calls = [0, random.usize(..5000), 1, 0, random.usize(..9000)];
        let words = calls
            .map(|count| generate(&mut host, "u32", count))
            .concat();
        for index in (0..words.len()).step_by(61) {
            let start = offset.wrapping_add(index as u64 % 4096);
            let mut lane =
                Xorwow::<Curand>::new(seed, start % 4096, start / 4096 + index as u64 / 4096);
            assert_eq!(
                words[index],
                u64::from(lane.next_u32()),
                "{index} from {offset}"
            );
        }
    }
}

#[test]
fn mixed_kinds_continue_each_other_as_in_libcurand() {
    let mut host = CurandHost::new(99, 5000);
    let mut bytes = Vec::new();
    for call in 0..60 {
        let op = ["u32", "uf32", "uf64"][call * 7 / 3 % 3];
        bytes.extend(little_endian(
            &generate(&mut host, op, (call * call * 131 + 1) % 9000),
            op,
        ));
    }
    // From the same calls on the host generator of libcurand 10.3.10.
    assert_eq!(
        sha256(bytes),
        "3b6edbec1b133924f1970648f46806af5c0c87b01a4189687a23d20e6fe30260"
    );
}
