//! One record and its JSON. The format is frozen: see `docs/store.md`.

use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::{Deserialize, Serialize};

use super::StoredKey;
use crate::tune::{Cause, Cost, Outcome, Reject};

/// The version of the format that this release writes, and the newest that it reads.
pub(super) const FORMAT: u64 = 1;

#[derive(Debug)]
pub(super) struct Record {
    pub key: StoredKey,
    /// Names the call of `Tuner::run` that wrote the record.
    pub run: Option<String>,
    pub event: Event,
}

#[derive(Debug)]
pub(crate) enum Event {
    Afresh,
    Start(String),
    Trial(String, Outcome),
    Winner(Winner),
    NoWinner,
}

#[derive(Clone, Debug)]
pub(crate) struct Winner {
    pub config: String,
    pub cost: Cost,
    pub finalists: Vec<(String, Cost)>,
    pub baseline: Option<Baseline>,
}

/// The starting config, and how many times better than it the winner was.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Baseline {
    pub config: String,
    pub speed_up: f64,
}

pub(super) enum Unreadable {
    Damaged(String),
    NewerFormat(u64),
}

impl Record {
    pub fn parse(text: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Version {
            constune: u64,
        }

        let fields = serde_json::from_slice::<Fields>(text);
        let version = match &fields {
            Ok(fields) => Ok(fields.constune),
            // A newer format need have nothing else in common with this one.
            Err(_) => serde_json::from_slice::<Version>(text).map(|only| only.constune),
        };
        match (version, fields) {
            (Ok(version), _) if version > FORMAT => Err(Unreadable::NewerFormat(version)),
            (_, Ok(fields)) => fields.into_record().map_err(Unreadable::Damaged),
            (_, Err(error)) => Err(Unreadable::Damaged(without_position(&error))),
        }
    }

    /// The record's line, with its line feed.
    pub fn into_line(self) -> String {
        let fields = Fields::from_record(self);
        let mut line = serde_json::to_string(&fields).expect("the fields are plain data");
        line.push('\n');
        line
    }
}

/// The parser sees one record at a time, so its "line 1" would mislead.
fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    crate::tune::text::shortened(message.trim_end_matches(&position))
}

#[derive(Serialize, Deserialize)]
struct Fields {
    constune: u64,
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    config: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<StoredCost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Baseline>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    finalists: Vec<Finalist>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    key: StoredKey,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Afresh,
    Start,
    Trial,
    Winner,
    NoWinner,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredCost {
    Seconds(f64),
    Value(f64),
}

#[derive(Serialize, Deserialize)]
struct Failure {
    cause: String,
    message: String,
}

#[derive(Serialize, Deserialize)]
struct Finalist {
    config: String,
    cost: StoredCost,
}

impl Fields {
    fn from_record(Record { key, run, event }: Record) -> Self {
        let bare = |kind, config| Self {
            constune: FORMAT,
            kind,
            config,
            cost: None,
            failure: None,
            baseline: None,
            finalists: Vec::new(),
            run,
            key,
        };
        match event {
            Event::Afresh => bare(Kind::Afresh, None),
            Event::NoWinner => bare(Kind::NoWinner, None),
            Event::Start(config) => bare(Kind::Start, Some(config)),
            Event::Trial(config, Ok(cost)) => Self {
                cost: Some(StoredCost::new(cost)),
                ..bare(Kind::Trial, Some(config))
            },
            Event::Trial(config, Err(reject)) => Self {
                failure: Some(Failure::new(&reject)),
                ..bare(Kind::Trial, Some(config))
            },
            Event::Winner(winner) => Self {
                cost: Some(StoredCost::new(winner.cost)),
                baseline: winner.baseline,
                finalists: winner.finalists.into_iter().map(Finalist::new).collect(),
                ..bare(Kind::Winner, Some(winner.config))
            },
        }
    }

    fn into_record(self) -> Result<Record, String> {
        if self.constune != FORMAT {
            return Err(format!("there is no format {}", self.constune));
        }
        let config = self.config.ok_or("missing field `config`");
        let cost = self.cost.map(StoredCost::read).transpose()?;
        let event = match self.kind {
            Kind::Afresh => Event::Afresh,
            Kind::NoWinner => Event::NoWinner,
            Kind::Start if self.run.is_none() => return Err("missing field `run`".into()),
            Kind::Start => Event::Start(config?),
            Kind::Trial => match (cost, self.failure) {
                (Some(cost), None) => Event::Trial(config?, Ok(cost)),
                (None, Some(failure)) => Event::Trial(config?, Err(failure.read())),
                _ => return Err("a trial needs either `cost` or `failure`".into()),
            },
            Kind::Winner => Event::Winner(Winner {
                config: config?,
                cost: cost.ok_or("missing field `cost`")?,
                finalists: (self.finalists.into_iter().map(Finalist::read))
                    .collect::<Result<_, _>>()?,
                baseline: self.baseline,
            }),
        };
        let (key, run) = (self.key, self.run);
        Ok(Record { key, run, event })
    }
}

impl StoredCost {
    fn new(cost: Cost) -> Self {
        cost.seconds()
            .map_or(Self::Value(cost.value()), Self::Seconds)
    }

    fn read(self) -> Result<Cost, String> {
        let cost = match self {
            Self::Seconds(seconds) => Cost::from_seconds(seconds),
            Self::Value(value) => Cost::new(value),
        };
        cost.checked().map_err(|reject| reject.message().into())
    }
}

impl Finalist {
    fn new((config, cost): (String, Cost)) -> Self {
        let cost = StoredCost::new(cost);
        Self { config, cost }
    }

    fn read(self) -> Result<(String, Cost), String> {
        Ok((self.config, self.cost.read()?))
    }
}

/// Any other name stands for `Cause::Rejected`, so that a later release can add causes.
const CAUSES: [(&str, Cause); 3] = [
    ("mismatch", Cause::Mismatch),
    ("panic", Cause::Panic),
    ("bad_cost", Cause::BadCost),
];

impl Failure {
    fn new(reject: &Reject) -> Self {
        let known = CAUSES.iter().find(|(_, cause)| *cause == reject.cause());
        Self {
            cause: known.map_or("rejected", |(name, _)| name).into(),
            message: reject.message().into(),
        }
    }

    fn read(self) -> Reject {
        let known = CAUSES.iter().find(|(name, _)| *name == self.cause);
        let cause = known.map_or(Cause::Rejected, |(_, cause)| *cause);
        Reject::with_cause(cause, &self.message)
    }
}
