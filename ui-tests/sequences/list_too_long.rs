use constune::RuleSet;

struct Long;

impl constune::Seq for Long {
    const VALUES: constune::seq::Values = constune::seq::Values::list(&[0; 4097]);
}

#[derive(RuleSet)]
struct Tile {
    #[rule(Long)]
    mr: u32,
}

fn main() {
    let _ = Tile::space(&()).iter().count();
}
