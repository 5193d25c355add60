//! What tells keys apart.

use std::collections::HashSet;

use constune::scalar::{DType, SpecialScalars};
use constune::tensor::Shape;
use constune::tune::Key;

fn shape(sizes: &[usize]) -> Shape {
    Shape::new(DType::F32, sizes).unwrap()
}

#[test]
fn every_part_counts_and_shows_in_the_text() {
    let key = || Key::new("k");
    let special = SpecialScalars::ZeroAndUnit;
    let keys = [
        key(),
        Key::new("k\"(Float"),
        key().dtype(DType::F32),
        key().dtype(DType::F64),
        key().shape(&shape(&[])),
        key().shape(&shape(&[2, 4])),
        key().shape(&shape(&[4, 2])),
        key().shape(&shape(&[2])).shape(&shape(&[4])),
        key().shape(&Shape::new(DType::F16, &[2, 4]).unwrap()),
        key().bucketed_shape(&shape(&[2, 4])),
        key().scalar(0.0_f32, special),
        key().scalar(1.0_f32, special),
        key().scalar(-1.0_f32, special),
        key().scalar(1.0_f64, special),
        key().scalar(0.5_f32, special),
        key().scalar(0.5_f64, special),
        key().scalar(0.5_f32, SpecialScalars::AllNumbers),
        key().version(1),
        key().device("a").profile("b"),
        key().device("a\", built as \"b").profile(""),
        key().profile("b"),
    ];
    assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
    assert_eq!(
        keys.iter()
            .map(Key::to_string)
            .collect::<HashSet<_>>()
            .len(),
        keys.len()
    );
}

#[test]
fn a_bucket_is_the_next_power_of_two() {
    let text = |sizes: &[usize]| {
        Key::new("k")
            .bucketed_shape(&shape(sizes))
            .device("d")
            .profile("p")
            .to_string()
    };
    let expected = r#""k"(up to Float[0, 1, 4, 64, 128]) v0 on "d", built as "p""#;
    assert_eq!(text(&[0, 1, 3, 64, 65]), expected);
    assert_ne!(text(&[usize::MAX / 2]), text(&[usize::MAX / 4]));
}

#[test]
fn the_default_key_names_the_cpu_and_the_build() {
    let text = Key::new("k").to_string();
    assert!(
        text.contains(&format!("on \"{}", std::env::consts::ARCH)),
        "{text}"
    );
    let kind = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    let level = env!("CONSTUNE_OPT_LEVEL");
    assert!(
        text.contains(&format!("built as \"{kind} opt-level={level}")),
        "{text}"
    );
    #[cfg(target_arch = "x86_64")]
    assert_eq!(text.contains(" +avx2"), is_x86_feature_detected!("avx2"));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_model_is_the_one_that_linux_reports() {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap();
    let line = info.lines().find(|line| line.starts_with("model name"));
    let model = line.unwrap().split_once(':').unwrap().1.split_whitespace();
    let model = model.collect::<Vec<_>>().join(" ");
    // Some sandboxes hide the model from this file.
    assert!(
        model == "unknown" || Key::new("k").to_string().contains(&model),
        "{model}"
    );
}
