use std::collections::HashSet;

fn main() {
    let _ = constune::mhash!(HashSet::from([1_i64, 2]));
}
