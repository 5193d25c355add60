use constune::xorwow::{Matrix, SkipTable};

static TABLE: [Matrix; 257] = SkipTable::<0, 1, 257>::MATRICES;

fn main() {}
