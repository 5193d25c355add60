use constune::xorwow::Dropout;

const DROPOUT: Dropout = match Dropout::new(1234, 0.5) {
    Ok(dropout) => dropout.max_states(255),
    Err(_) => unreachable!(),
};

fn main() {}
