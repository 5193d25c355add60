//! The tuner: finds the fastest valid config in few trials, and keeps it.
//!
//! A [`Tuner`] proposes the configs of a space to your closure, which checks and times each with a [`Trial`]. The
//! [`Report`] names the winner, and a [`Store`] keeps it under its [`Key`]. [`Search`] lies underneath, for callers
//! who drive the loop themselves.

mod budget;
mod check;
mod cost;
mod error;
mod finals;
mod host;
mod key;
mod ledger;
mod progress;
mod recall;
mod reject;
mod report;
mod run;
mod search;
mod settings;
mod store;
mod subject;
mod table;
mod text;
mod timing;
mod trial;
mod tuner;

pub use budget::Budget;
pub use check::Tolerance;
pub use cost::Cost;
pub use error::{TuneError, TuneErrorKind};
pub use key::Key;
pub use ledger::Evaluation;
pub use progress::{Phase, Progress};
pub use reject::{Cause, Reject};
pub use report::Report;
pub use search::{Search, Strategy};
pub use store::{DamagedLine, Store, StoreError, StoreErrorKind};
pub use trial::Trial;
pub use tuner::Tuner;

/// How a trial ended.
type Outcome = Result<Cost, Reject>;
