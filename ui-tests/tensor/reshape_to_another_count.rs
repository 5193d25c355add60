use constune::tensor::StaticShape;
use typenum::{U2, U3};

fn main() {
    let _ = StaticShape::<f32, (U2, U3)>::new().reshape::<(U2, U2)>();
}
