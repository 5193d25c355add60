//! The reader and the config parser under seeded random edits.

use constune::RuleSet;
use constune::tune::{Store, StoreErrorKind};
use fastrand::Rng;

use crate::common::*;
use crate::format::{FIXTURE, Tile};

fn mutate(rng: &mut Rng, text: &str) -> Vec<u8> {
    const SPLINTERS: [&str; 10] = [
        "\"",
        "{",
        ",",
        "=",
        "-",
        "\\",
        "\u{feff}",
        "1e999",
        "99999999999999999999999",
        "{\"constune\":",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        let end = bytes.len().min(at + rng.usize(..12));
        let replacement = match rng.u8(..4) {
            0 => vec![],
            1 => vec![rng.u8(..)],
            2 => bytes[at..end].repeat(2),
            _ => rng.choice(SPLINTERS).unwrap().into(),
        };
        bytes.splice(at..end, replacement);
    }
    bytes
}

#[test]
fn a_mutated_line_never_costs_another_and_is_never_lost_in_silence() {
    let mut rng = Rng::with_seed(1);
    let mut damaged = 0;
    for _ in 0..1000 {
        let mutant = mutate(&mut rng, winner("m", 3).trim_end());
        let shown = String::from_utf8_lossy(&mutant);
        let text = format!("{}{shown}\n{}", winner("a", 1), winner("b", 2));
        let store = match Store::from_text(&text) {
            Ok(store) => store,
            Err(error) => {
                assert!(
                    matches!(error.kind(), StoreErrorKind::NewerFormat { .. }),
                    "{shown}"
                );
                continue;
            }
        };
        assert_eq!(
            ["a", "b"].map(|name| winner_of(&store, name)),
            [Some(1), Some(2)],
            "{shown}"
        );
        if store.export_winners().lines().count() < 3 {
            assert_eq!(store.damaged_lines()[0].number, 2, "{shown}");
            damaged += 1;
        }
    }
    assert!(damaged > 500);
}

#[test]
fn whatever_is_read_of_a_mutated_store_exports_as_a_sound_one() {
    let mut rng = Rng::with_seed(2);
    let mutants = (0..150).map(|_| mutate(&mut rng, FIXTURE));
    let stores =
        mutants.filter_map(|bytes| Store::from_text(&String::from_utf8_lossy(&bytes)).ok());
    let exports: Vec<_> = stores.map(|store| store.export_winners()).collect();
    assert!(exports.len() > 140);
    for export in exports {
        let again = Store::from_text(&export).unwrap();
        assert_eq!(
            (again.damaged_lines(), again.export_winners()),
            (vec![], export)
        );
    }
}

#[test]
fn mutated_config_text_is_an_error_or_a_config_of_the_rule_set() {
    let mut rng = Rng::with_seed(3);
    let mut accepted = 0;
    for text in ["mr=4,pack=true", "4,1", " pack = FALSE , mr = 2\n"].repeat(2000) {
        let mutant = String::from_utf8_lossy(&mutate(&mut rng, text)).into_owned();
        match Tile::parse_config(&mutant) {
            Ok(tile) => {
                assert!(Tile::is_in(&tile), "{mutant:?}");
                let canonical = Tile::display_config(&tile).to_string();
                assert_eq!(Tile::parse_config(&canonical).unwrap(), tile);
                accepted += 1;
            }
            Err(error) => assert_ne!(error.to_string(), ""),
        }
    }
    assert!((10..3000).contains(&accepted), "{accepted}");
}
