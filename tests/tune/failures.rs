//! A failure costs one config, and the error says why when it is all of them.

use std::{error::Error, fmt};

use constune::tune::{Cause, Cost, Key, Reject, Report, Store, TuneError, TuneErrorKind, Tuner};
use constune::{RuleSet, Span};

use crate::common::*;

static_assertions::assert_impl_all!(TuneError<Grid>: Error, Send, Sync);
static_assertions::assert_impl_all!(Report<Grid>: Clone, Send, Sync);
static_assertions::assert_impl_all!(Store: Clone, Send, Sync);

#[test]
fn each_kind_of_failure_fails_its_config_alone() {
    type Fail = fn() -> Result<Cost, Reject>;
    let cases: [(Fail, Cause, &str); 8] = [
        (
            || Err(Reject::new("no kernel")),
            Cause::Rejected,
            "no kernel",
        ),
        (
            || Ok(Cost::new("x".parse()?)),
            Cause::Rejected,
            "invalid float literal",
        ),
        (|| panic!("plain"), Cause::Panic, "plain"),
        (|| panic!("at {}", BEST.x), Cause::Panic, "at 4"),
        (|| std::panic::panic_any(3), Cause::Panic, "no message"),
        (|| Ok(Cost::new(f64::NAN)), Cause::BadCost, "NaN is not"),
        (
            || Ok(Cost::new(f64::INFINITY)),
            Cause::BadCost,
            "inf is not",
        ),
        (|| Ok(Cost::from_seconds(-1.0)), Cause::BadCost, "-1 is not"),
    ];
    for (fail, cause, message) in cases {
        let report = tune(tuner().start_from(BEST), |grid, _| {
            if grid == BEST { fail() } else { grid.cost() }
        });
        assert_eq!((report.best().bowl(), report.trials().len()), (11, 30));
        assert_eq!(report.speed_up(), None);
        let [(reject, 1)] = &report.rejections()[..] else {
            panic!("{report}");
        };
        assert_eq!(reject.cause(), cause);
        assert!(reject.message().starts_with(message), "{reject}");
    }
}

#[test]
fn when_none_succeeds_the_error_says_why() {
    let result = tuner().run(Grid::space(&()), |grid, _| match grid.x {
        1 => Err(Reject::new("too small")),
        2 | 3 => Ok(Cost::new(-f64::from(grid.x))),
        _ => Err(Reject::new("out of\nmemory")),
    });
    let error = result.unwrap_err().into_report().unwrap_err();
    assert!(matches!(error.kind(), TuneErrorKind::AllFailed { .. }));
    let expected = r"no config succeeded, of 30 tried:
  15  rejected: out of\nmemory
  10  bad cost: -2 is not a finite cost of 0 or more
   5  rejected: too small";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn an_empty_space_is_an_error() {
    #[derive(RuleSet)]
    #[rule_set(context = u32)]
    #[require(n < *context)]
    struct Below {
        #[rule(Span<1, 4>)]
        n: u32,
    }
    let result = Tuner::new(Key::new("empty")).run(Below::space(&0), |_, _| Ok(Cost::new(1.0)));
    assert!(matches!(
        result.unwrap_err().kind(),
        TuneErrorKind::NoConfig(_)
    ));
}

#[test]
fn a_rejection_keeps_an_errors_sources_and_at_most_1000_bytes() {
    #[derive(Debug)]
    struct Launch(fmt::Error);
    impl fmt::Display for Launch {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("launch failed")
        }
    }
    impl Error for Launch {
        fn source(&self) -> Option<&(dyn Error + 'static)> {
            Some(&self.0)
        }
    }
    let reject = Reject::from(Launch(fmt::Error));
    assert_eq!(reject.message(), format!("launch failed: {}", fmt::Error));
    let boxed: Box<dyn Error> = Box::new(Launch(fmt::Error));
    assert_eq!(Reject::from(boxed), reject);
    assert_eq!(Reject::from(&Launch(fmt::Error)), reject);
    assert_eq!(Reject::from("no kernel"), Reject::new("no kernel"));
    assert_eq!(Reject::from(7.to_string()), Reject::new(7));
    assert_eq!(Reject::new("é".repeat(500)).message(), "é".repeat(500));
    assert_eq!(
        Reject::new("é".repeat(501)).message(),
        "é".repeat(498) + "…"
    );
}
