use constune::xorwow::{Curand, Xorwow};

fn main() {
    let mut rng = Xorwow::<Curand>::new(1234, 0, 0);
    let mut copy = rng;
    assert_ne!(rng.next_u32(), copy.next_u32());
}
