use std::cell::Cell;
use std::time::Duration;

use constune::tune::{Cost, Key, Reject, Report, Trial, Tuner};
use constune::{RuleSet, Span};

/// 30 valid configs.
#[derive(RuleSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(x != y)]
pub struct Grid {
    #[rule(Span<1, 6>)]
    pub x: u32,
    #[rule(Span<1, 6>)]
    pub y: u32,
}

pub const BEST: Grid = Grid { x: 4, y: 2 };

impl Grid {
    /// 10 at [`BEST`], and 11 or more elsewhere.
    pub fn bowl(self) -> u32 {
        10 + self.x.abs_diff(BEST.x).pow(2) + 2 * self.y.abs_diff(BEST.y).pow(2)
    }

    pub fn cost(self) -> Result<Cost, Reject> {
        Ok(Cost::new(self.bowl().into()))
    }
}

pub fn tuner<'a>() -> Tuner<'a, Grid> {
    Tuner::new(Key::new("test"))
}

pub fn tune(
    tuner: Tuner<Grid>,
    mut evaluate: impl FnMut(Grid, &mut Trial) -> Result<Cost, Reject>,
) -> Report<Grid> {
    let report = tuner.run(Grid::space(&()), |grid, trial| evaluate(*grid, trial));
    report.unwrap()
}

pub fn tried(report: &Report<Grid>) -> Vec<Grid> {
    report.trials().map(|(grid, _)| *grid).collect()
}

/// A clock that moves only when it is told to.
#[derive(Default)]
pub struct Clock(Cell<Duration>);

impl Clock {
    pub fn now(&self) -> Duration {
        self.0.get()
    }

    pub fn spend_ns(&self, nanoseconds: u64) {
        self.0.set(self.now() + Duration::from_nanos(nanoseconds));
    }

    pub fn spend_ms(&self, milliseconds: u32) {
        self.spend_ns(u64::from(milliseconds) * 1_000_000);
    }

    pub fn tuner(&self) -> Tuner<'_, Grid> {
        tuner().clock(|| self.now())
    }
}
