//! Passes the optimisation level, which no `cfg` tells, to the tuner's keys.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Ok(level) = std::env::var("OPT_LEVEL") {
        println!("cargo::rustc-env=CONSTUNE_OPT_LEVEL={level}");
    }
}
