fn main() {
    let size = 3;
    let _ = constune::mhash!(size);
}
