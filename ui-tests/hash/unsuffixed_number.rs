use constune::{Hash128, mhash};

const INTEGER: Hash128 = mhash!("conv", 3);

fn main() {
    let _ = mhash!(-0.5);
    let _ = mhash!(0x1f32);
}
