//! The store: eight processes that write one file while some are killed, and the time to open and to look up.

use std::collections::HashMap;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{env, fs};

use constune::scalar::DType;
use constune::tensor::Shape;
use constune::tune::{Cost, Key, Phase, Store, Strategy, Tuner};
use constune::{RuleSet, Span};
use constune_benches::{Target, fastest_ns, heading, row};
use serde_json::Value;

const WRITERS: usize = 8;
const KEYS_PER_WRITER: usize = 40;
const KILLS: usize = 100;
const RECORDS: usize = 100_000;

#[derive(RuleSet)]
struct Tile {
    #[rule(Span<1, 6>)]
    mr: u32,
    #[rule(Span<1, 6>)]
    nr: u32,
}

fn key(size: usize) -> Key {
    Key::new("bench").shape(&Shape::new(DType::F32, &[size, 64]).expect("a small shape"))
}

fn tuner<'a>(store: &Store, size: usize) -> Tuner<'a, Tile> {
    let tuner = Tuner::new(key(size)).strategy(Strategy::Exhaustive);
    tuner.store(store.clone())
}

/// Gives the winner's config text.
fn tune(tuner: Tuner<Tile>) -> String {
    let report = tuner.run(Tile::space(&()), |tile, _| {
        Ok(Cost::new((20 + tile.mr.abs_diff(4) + tile.nr).into()))
    });
    Tile::display_config(report.expect("a winner").best()).to_string()
}

/// A child process. It prints each trial and winner once the tuner has told it of them.
fn write(path: &str, writer: usize) {
    let store = Store::open(path).expect("a store");
    for size in (writer * KEYS_PER_WRITER..).take(KEYS_PER_WRITER) {
        let winner = tune(tuner(&store, size).on_progress(|progress| {
            if progress.phase == Phase::Search {
                println!("trial {size} {}", progress.config);
            }
        }));
        println!("winner {size} {winner}");
    }
}

struct Writer {
    child: Child,
    claims: JoinHandle<Vec<String>>,
}

impl Writer {
    fn spawn(path: &Path, writer: usize) -> Self {
        let mut command = Command::new(env::current_exe().expect("this program"));
        command.arg("write").arg(path).arg(writer.to_string());
        // A killed run can leave an empty temporary file, which then goes with the scratch folder.
        command.env("TMPDIR", path.parent().expect("a folder"));
        let mut child = command.stdout(Stdio::piped()).spawn().expect("a child");
        let output = BufReader::new(child.stdout.take().expect("a pipe"));
        let claims = thread::spawn(|| output.lines().map_while(Result::ok).collect());
        Self { child, claims }
    }

    /// Whether it ran to its end, and what it printed.
    fn finish(mut self) -> (bool, Vec<String>) {
        let status = self.child.wait().expect("a status");
        (status.success(), self.claims.join().expect("its output"))
    }
}

/// How often each trial and winner stands in the file, read without the store's help.
fn census(path: &Path) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for line in fs::read_to_string(path).expect("text").lines() {
        if let Ok(record) = serde_json::from_str::<Value>(line)
            && let Some(kind @ ("trial" | "winner")) = record["kind"].as_str()
        {
            let size = &record["key"]["args"][0]["shape"][1][0];
            let config = record["config"].as_str().expect("config text");
            *counts.entry(format!("{kind} {size} {config}")).or_default() += 1;
        }
    }
    counts
}

/// How many kills hit a running writer, and all that the writers printed.
fn write_under_fire(path: &Path) -> (usize, Vec<String>) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut writers: Vec<_> = (0..WRITERS).map(|at| Writer::spawn(path, at)).collect();
    let (mut claims, mut killed) = (Vec::new(), 0);
    for _ in 0..KILLS {
        thread::sleep(Duration::from_micros(rng.u64(..40_000)));
        let at = rng.usize(..WRITERS);
        writers[at].child.kill().expect("our own child");
        let (finished, printed) = writers.remove(at).finish();
        writers.insert(at, Writer::spawn(path, at));
        killed += usize::from(!finished);
        claims.extend(printed);
    }
    for writer in writers {
        let (finished, printed) = writer.finish();
        assert!(finished, "a writer failed");
        claims.extend(printed);
    }
    (killed, claims)
}

fn survive_kills(path: &Path) {
    heading("8 processes on one store, killed at random and started again");
    let (killed, claims) = write_under_fire(path);
    let (store, census) = (Store::open(path).expect("a store"), census(path));
    let none = |what, count: usize, of: usize| {
        row(what, count as f64, Target::AtMost(0.0), &format!("of {of}"))
    };
    row(
        "kills that hit a running writer",
        killed as f64,
        Target::AtLeast(1.0),
        "",
    );
    let lost = claims.iter().filter(|claim| !census.contains_key(*claim));
    none(
        "finished trials and winners lost",
        lost.count(),
        claims.len(),
    );
    let repeated = census.values().filter(|&&count| count > 1);
    none(
        "trials and winners repeated",
        repeated.count(),
        census.len(),
    );
    let keys = WRITERS * KEYS_PER_WRITER;
    let missing = (0..keys).filter(|&size| store.lookup(&key(size), Tile::space(&())).is_none());
    none("keys without a winner", missing.count(), keys);
    row(
        "torn lines",
        store.damaged_lines().len() as f64,
        Target::None,
        "",
    );
}

/// Times opening the first [`RECORDS`] lines of `text` beside a tenth of them, and lookups in them.
fn open_and_look_up(title: &str, text: &str, keys: usize, folder: &Path) {
    heading(title);
    let [tenth, whole] = [RECORDS / 10, RECORDS].map(|records| {
        let path = folder.join(format!("{records}.jsonl"));
        let lines: String = text.split_inclusive('\n').take(records).collect();
        fs::write(&path, lines).expect("a scratch file");
        path
    });
    let open = |path| Store::open(path).expect("a store");
    let parse = |line| drop(black_box(serde_json::from_str::<Value>(line)));
    // Ten small stores take as long as the large one, and so are disturbed as much.
    let [tenths_ns, whole_ns, json_ns] = fastest_ns(
        5,
        [
            &mut || (0..10).for_each(|_| drop(open(&tenth))),
            &mut || drop(open(&whole)),
            &mut || text.lines().take(RECORDS).for_each(parse),
        ],
    );
    let megabytes = fs::metadata(&whole).expect("the file").len() as f64 / 1e6;
    row(
        "open, ms",
        whole_ns / 1e6,
        Target::None,
        &format!("{megabytes:.0} MB"),
    );
    row(
        "time per record, over that at 10,000",
        whole_ns / tenths_ns,
        Target::AtMost(1.5),
        "1 is linear",
    );
    row(
        "open, over parsing each line as a serde_json::Value",
        whole_ns / json_ns,
        Target::None,
        "",
    );

    let (store, space) = (open(&whole), Tile::space(&()));
    let mut rng = fastrand::Rng::with_seed(2);
    let tuned: Vec<_> = (0..4096).map(|_| key(rng.usize(..keys))).collect();
    let (mut tuned, untuned) = (tuned.iter().cycle(), key(2 * keys));
    let [exact_ns, nearest_ns] = fastest_ns(
        20,
        [
            &mut || {
                assert!(
                    store
                        .lookup(tuned.next().expect("a cycle"), space)
                        .is_some()
                )
            },
            &mut || assert!(store.lookup_nearest(&untuned, space).is_some()),
        ],
    );
    let among = format!("among {keys} shapes");
    row("lookup, µs", exact_ns / 1e3, Target::AtMost(10.0), &among);
    row(
        "lookup of the nearest shape, µs",
        nearest_ns / 1e3,
        Target::None,
        &among,
    );
}

fn scale(folder: &Path) {
    let path = folder.join("tuned.jsonl");
    let store = Store::open(&path).expect("a store");
    tune(tuner(&store, 0));
    let read = || fs::read_to_string(&path).expect("text");
    let (per_key, one_winner) = (read().lines().count(), store.export_winners());
    let keys = RECORDS / per_key;
    let began = Instant::now();
    for size in 1..=keys {
        tune(tuner(&store, size));
    }
    let micros = began.elapsed().as_secs_f64() * 1e6 / (keys * per_key) as f64;
    open_and_look_up(
        "100,000 records as the tuner writes them",
        &read(),
        keys,
        folder,
    );
    row(
        "tuning, µs for each record written",
        micros,
        Target::None,
        "",
    );

    let winner = |size| one_winner.replace("[0,64]", &format!("[{size},64]"));
    let winners: String = (0..RECORDS).map(winner).collect();
    open_and_look_up("100,000 winners", &winners, RECORDS, folder);
}

fn main() {
    if let [_, mode, path, writer] = &env::args().collect::<Vec<_>>()[..]
        && mode == "write"
    {
        return write(path, writer.parse().expect("a number"));
    }
    let folder = tempfile::tempdir().expect("a scratch folder");
    survive_kills(&folder.path().join("shared.jsonl"));
    scale(folder.path());
}
