//! Prints the public API that a file of rustdoc's JSON describes, one item a line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os()
        .nth(1)
        .ok_or("usage: constune-api RUSTDOC_JSON")?;
    let api = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    // These two are unstable, so no user can depend on them.
    let is_stable = |line: &String| {
        !["marker::Freeze", "marker::UnsafeUnpin"]
            .iter()
            .any(|name| line.contains(name))
    };
    api.items()
        .map(ToString::to_string)
        .filter(is_stable)
        .for_each(|line| println!("{line}"));
    Ok(())
}
