use constune::{SeqExt, Span};

const LEN: usize = <Span<8, 1> as SeqExt>::LEN;

fn main() {
    let _ = LEN;
}
