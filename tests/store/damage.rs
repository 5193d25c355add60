//! Torn and damaged lines, and what editors and `cat` do to a store.

use constune::tune::Store;

use crate::common::*;

fn read(text: &str) -> Store {
    Store::from_text(text).unwrap()
}

#[test]
fn blank_lines_crlf_and_byte_order_marks_are_fine() {
    let (a, b) = (winner("a", 1), winner("b", 2));
    for text in [
        format!("\u{feff}{a}\n  \t\n{b}\n").replace('\n', "\r\n"),
        format!("\n\n\u{feff}{a}\u{feff}{b}"),
        format!("{}\u{feff}{}", a.trim_end(), b.trim_end()),
        format!("  {}", (a.clone() + &b).replace("\":", "\": ")),
    ] {
        let store = Scratch::holding(&text).open();
        assert_eq!(store.damaged_lines(), [], "{text}");
        assert_eq!(winner_of(&store, "a"), Some(1), "{text}");
        assert_eq!(winner_of(&store, "b"), Some(2), "{text}");
    }
}

#[test]
fn a_line_torn_anywhere_spoils_nothing_else() {
    let torn = winner("torn", 4);
    for cut in 1..torn.len() - 1 {
        // Without the line feed, it is what `cat` makes of a store that ends torn.
        for gap in ["\n", ""] {
            let text = [&winner("a", 1), "\n", &torn[..cut], gap, &winner("b", 2)].concat();
            let store = read(&text);
            assert_eq!(numbers(&store.damaged_lines()), [3], "{text}");
            let winners = ["a", "torn", "b"].map(|name| winner_of(&store, name));
            assert_eq!(winners, [Some(1), None, Some(2)], "{text}");
        }
        assert_eq!(numbers(&read(&torn[..cut]).damaged_lines()), [1]);
    }
}

#[test]
fn a_write_after_a_torn_line_starts_a_new_one() {
    for before in [String::new(), winner("a", 1)] {
        let text = before.clone() + &winner("torn", 4)[..30];
        let file = Scratch::holding(&text);
        let report = run(tuner(&file.open()), best_at_3).0.unwrap();
        let torn_line = before.lines().count() as u64 + 1;
        assert_eq!(numbers(report.damaged_lines()), [torn_line]);
        assert!(report.to_string().contains(&format!("line {torn_line}: ")));
        assert!(file.text().starts_with(&(text + "\n{")));
        assert!(!file.text().contains("\n\n"));
        assert_eq!(winner_of(&file.open(), "k"), Some(3));
    }
}

#[test]
fn each_fault_is_named() {
    let bare = |fields| line("k", fields);
    let trial = |rest: &str| line("k", &format!(r#""kind":"trial","config":"n=1"{rest}"#));
    let both = r#","cost":{"value":1},"failure":{"cause":"panic","message":""}"#;
    let bad_finalist = r#""finalists":[{"config":"n=1","cost":{"seconds":-2}}],"cost""#;
    for (text, reason) in [
        ("junk\n".into(), "expected value"),
        (trial(""), "a trial needs either `cost` or `failure`"),
        (trial(both), "a trial needs either `cost` or `failure`"),
        (
            trial(r#","cost":{"value":-1}"#),
            "-1 is not a finite cost of 0 or more",
        ),
        (trial(r#","cost":{"value":1e999}"#), "number out of range"),
        (
            bare(r#""kind":"start","config":"n=1""#),
            "missing field `run`",
        ),
        (
            bare(r#""kind":"start","run":"r""#),
            "missing field `config`",
        ),
        (
            bare(r#""kind":"winner","config":"n=1""#),
            "missing field `cost`",
        ),
        (
            winner("k", 1).replace("\"cost\"", bad_finalist),
            "-2 is not a finite cost of 0 or more",
        ),
        (winner("k", 1).replace(":1,", ":0,"), "there is no format 0"),
    ] {
        let store = read(&(winner("a", 1) + &text));
        let damage: Vec<_> = store
            .damaged_lines()
            .iter()
            .map(|d| d.to_string())
            .collect();
        assert_eq!(damage, [format!("line 2: {reason}")]);
        assert_eq!(winner_of(&store, "k"), None);
    }
}

#[test]
fn bytes_that_are_not_text_are_damage() {
    let (a, b) = (winner("a", 1), winner("b", 2));
    let store =
        Scratch::holding([b"\xff\0\0\n", a.as_bytes(), b"\0\0", b.as_bytes()].concat()).open();
    assert_eq!(numbers(&store.damaged_lines()), [1, 3]);
    assert_eq!(winner_of(&store, "b"), Some(2));
}

#[test]
fn a_line_past_the_limit_is_skipped() {
    for (excess, damaged) in [(0, vec![]), (1, vec![1]), (2, vec![1]), (500, vec![1])] {
        let long = winner("a", 1);
        let padding = " ".repeat(Store::MAX_LINE_BYTES + excess - long.len());
        let long = long.replace("\"kind\"", &(padding + "\"kind\""));
        let store = read(&(long + &winner("b", 2)));
        assert_eq!(numbers(&store.damaged_lines()), damaged);
        assert_eq!(winner_of(&store, "a"), (excess == 0).then_some(1));
        assert_eq!(winner_of(&store, "b"), Some(2));
    }
}

#[test]
fn two_stores_joined_are_a_store() {
    let (first, second) = (Scratch::new(), Scratch::new());
    run(tuner(&first.open()), best_at_3).0.unwrap();
    run(tuner(&second.open()), |n| best_at_3(n + 1)).0.unwrap();
    first.append(&winner("a", 1));
    let joined = read(&(first.text() + &second.text()));
    assert_eq!(joined.damaged_lines(), []);
    assert_eq!(winner_of(&joined, "a"), Some(1));
    assert_eq!(winner_of(&joined, "k"), Some(2), "the later winner");
}
