//! Cliffs designed by hand.

use cragsmith::cliff::{PitchKind, RockKind, Special, StanceKind, When, pt};
use cragsmith::dice::Stream;
use cragsmith::press::Sheet;
use cragsmith::share::{self, Opened};
use cragsmith::{Cliff, Result, Tables};
use serde_json::Value;

use crate::cliff_file::{rounds, spoil};
use crate::sharing::print;

const EXAMPLE: &str = include_str!("../../examples/the-bellwether.toml");

fn open(sketch: &str) -> Result<Opened> {
    share::open_file(sketch.as_bytes(), &Tables::built_in())
}

#[test]
fn the_example_has_all_that_it_asks_for() {
    let Opened { cliff, notes } = open(EXAMPLE).unwrap();
    let (stance, pitch) = (
        |id| cliff.stance(id).unwrap(),
        |id| cliff.pitch(id).unwrap(),
    );
    assert_eq!(
        (&cliff.name[..], cliff.environs.rock, &cliff.code),
        ("The Bellwether", RockKind::Limestone, &None)
    );
    assert_eq!(
        (cliff.stances.len(), cliff.pitches.len(), cliff.routes.len()),
        (9, 13, 2)
    );
    assert_eq!(
        (stance("S3").at(), &stance("S3").creatures[..]),
        (pt(52.0, 76.0), &["wall-ram".to_owned()][..])
    );
    assert!((60.0..63.0).contains(&pitch("P2").length_m));
    assert!(pitch("P2").specials.contains(&Special::Escape {
        to: "S2".into(),
        share: 0.5,
        grade: 4
    }));
    assert_eq!(
        (stance("S5").kind, pitch("P6").kind),
        (StanceKind::Hill, PitchKind::Tyrolean)
    );
    assert_eq!(
        (stance("S8").kind, &stance("S8").specials[..]),
        (StanceKind::Hanging, &[Special::SharedFall][..])
    );
    assert_eq!(
        ["P4", "P7", "P8"].map(|id| pitch(id).conditions[0].when),
        [When::Wet, When::PoorLight, When::Twilight]
    );
    assert_eq!(stance("S7").exits.len(), 1);
    assert!(notes.iter().any(|note| note.contains("S7")), "{notes:?}");
    assert_eq!(
        (&cliff.encounters.dice[..], cliff.encounters.rows.len()),
        ("1d6", 4)
    );
    assert!(
        cliff
            .stances
            .iter()
            .all(|stance| stance.kind == StanceKind::Hill || cliff.rock.holds(stance.at()))
    );
    assert!(Cliff::from_json(&cliff.to_json()).unwrap() == cliff);
    assert!(
        share::open_code(&share::link(&cliff), &Tables::built_in())
            .unwrap()
            .cliff
            == cliff
    );
}

#[test]
fn every_word_of_a_sketch_is_kept_and_the_rest_is_rolled() {
    for seed in 0..10 {
        let cliff = open(&EXAMPLE.replace("\"baa\"", &seed.to_string()))
            .unwrap()
            .cliff;
        let json = cliff.to_json();
        let is_words = |line: &&str| {
            ["name =", "text =", "secret =", "exits."]
                .iter()
                .any(|key| line.starts_with(key))
        };
        for line in EXAMPLE.lines().filter(is_words) {
            assert!(
                json.contains(line.split_once(" = ").unwrap().1),
                "seed {seed} lost {line}"
            );
        }
        assert!(
            cliff
                .stances
                .iter()
                .all(|stance| !stance.name.is_empty() && !stance.text.is_empty())
        );
        assert!(
            cliff
                .pitches
                .iter()
                .all(|pitch| !pitch.name.is_empty() && !pitch.text.is_empty())
        );
    }
}

#[test]
fn any_part_can_be_left_out() {
    let sketches = [
        "name = \"Only a Name\"",
        "height = \"200ft\"\n[encounters]\nevery_min = 15",
        "[[stance]]\nat = [30, 20]\n[[stance]]\nat = [\"120ft\", 300]",
        "[[stance]]\nat = [400, 5]",
        "[[pitch]]\nfrom = \"Ground\"\nto = \"summit\"\ngrade = 9",
        "[approach]\ntext = \"By boat.\"\n[legend]\nsecret = \"None.\"",
    ];
    let cliffs = sketches.map(|sketch| {
        open(sketch)
            .unwrap_or_else(|error| panic!("{sketch}: {error}"))
            .cliff
    });
    assert!(cliffs.iter().all(|cliff| !cliff.routes.is_empty()
        && !cliff.name.is_empty()
        && !cliff.approach.text.is_empty()));
    assert!(cliffs[0].stances.len() > 4);
    assert_eq!(
        (cliffs[1].environs.height_m, cliffs[1].encounters.every_min),
        (61, 15)
    );
    assert_eq!(cliffs[2].stance("S2").unwrap().at(), pt(36.6, 300.0));
    assert_eq!(cliffs[4].pitch("P1").unwrap().grade, 9);
    assert_eq!(
        (
            &cliffs[5].approach.text.0[..],
            &cliffs[5].legend.secret.0[..]
        ),
        ("By boat.", "None.")
    );
}

#[test]
fn a_mistake_is_named() {
    let line = |text: &str| EXAMPLE.lines().position(|line| line == text).unwrap();
    let mistakes = [
        (
            "to = \"S4\"",
            "to = \"S44\"",
            format!("line {}: pitch P3: `to` is `S44`", line("to = \"S4\"") + 1),
        ),
        (
            "rock = \"limestone\"",
            "rock = \"limstone\"",
            format!("line {}", line("rock = \"limestone\"") + 1),
        ),
        ("rock = \"limestone\"", "rock = limestone", "quote".into()),
        (
            "kind = \"tree\"",
            "knid = \"tree\"",
            "unknown field `knid`".into(),
        ),
        (
            "at = [78, 24]",
            "at = [78, 240]",
            "stance S4: its height is 240".into(),
        ),
        ("at = [78, 24]", "at = [78, nan]", "not a length".into()),
        ("at = [78, 24]", "at = [52, 16]", "same place as S1".into()),
        ("at = [78, 24]", "", "say where it is".into()),
        ("id = \"S4\"", "id = \"S3\"", "more than one stance".into()),
        (
            "exits.P2",
            "exits.P9",
            "stance S1: `exits` describes `P9`".into(),
        ),
        (
            "to = \"S2\", share",
            "to = \"S22\", share",
            "pitch P2: its escape".into(),
        ),
        ("\"P3\", \"P4\"", "\"P3\"", "route R1".into()),
        (
            "roll = \"5-6\"",
            "roll = 5",
            "no row covers a roll of 6".into(),
        ),
        (
            "creatures = [\"wall-ram\"]",
            "creatures = [\"wal-ram\"]",
            "wal-ram".into(),
        ),
    ];
    for (right, wrong, words) in mistakes {
        let message = open(&EXAMPLE.replacen(right, wrong, 1))
            .err()
            .unwrap_or_else(|| panic!("{wrong} passed"))
            .to_string();
        assert!(message.contains(&words), "{wrong}: {message}");
    }
}

#[test]
fn a_spoilt_sketch_is_refused_or_printed_and_never_panics() {
    let (sound, mut opened) = (toml::from_str::<Value>(EXAMPLE).unwrap(), 0);
    for round in 0..rounds(60) {
        let (mut sketch, dice) = (sound.clone(), &mut Stream::new(round));
        for _ in 0..dice.die(2) {
            spoil(
                &mut sketch[*dice.pick(&[
                    "stance",
                    "pitch",
                    "encounters",
                    "route",
                    "creature",
                    "height",
                ])],
                dice,
            );
        }
        sketch
            .as_object_mut()
            .unwrap()
            .retain(|_, _| dice.chance(0.9));
        if let Ok(Opened { cliff, .. }) = open(&toml::to_string(&sketch).unwrap_or_default()) {
            opened += 1;
            print(&cliff, *dice.pick(Sheet::ALL));
        }
    }
    assert!(opened > 4);
}
