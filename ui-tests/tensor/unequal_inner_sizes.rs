use constune::tensor::StaticShape;
use typenum::{U2, U3};

fn main() {
    let matrix = StaticShape::<f32, (U2, U3)>::new();
    let _ = matrix.matmul(matrix);
}
