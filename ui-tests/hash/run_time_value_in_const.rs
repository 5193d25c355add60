const KEY: constune::Hash128 = constune::mhash!(("conv", 3_i64));

fn main() {}
