use constune::{Join, Multiplied, RuleSet, Sequence, Span, TwoPowersSpan};

#[derive(RuleSet)]
struct Tile {
    #[rule(Join<Sequence<9, 4, 7>, Multiplied<Sequence<5, 1, 2>, 2>>)]
    lists: i32,
    #[rule(Join<TwoPowersSpan<1, 64>, Sequence<3, 32>>)]
    powers_and_list: i32,
    #[rule(Join<Span<9, 20>, TwoPowersSpan<1, 64>>)]
    span_and_powers: i32,
    #[rule(Join<Multiplied<Span<-9, -1>, 6>, Multiplied<Span<1, 9>, -4>>)]
    negative_multiples: i32,
    #[rule(Join<Multiplied<Join<Sequence<1>, Span<5, 6>>, 3>, Join<Sequence<2>, Span<18, 30>>>)]
    nested: i32,
    #[rule(Join<Span<1, 4>, Span<4, 9>>)]
    touching_above: i32,
    #[rule(Join<Span<4, 9>, Span<1, 4>>)]
    touching_below: i32,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
