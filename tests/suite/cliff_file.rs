//! The cliff file: its schema, its frozen samples, and files that are broken.
//!
//! `REFRESH=1 cargo test --test suite cliff_file` writes the schema again. The samples are of released formats, and
//! never change.

use std::fs;
use std::path::{Path, PathBuf};

use cragsmith::cliff::FORMAT;
use cragsmith::dice::Stream;
use cragsmith::front::cliff_file;
use cragsmith::press::Sheet;
use cragsmith::share;
use cragsmith::{Cliff, Recipe, Tables, generate};
use serde_json::{Value, json};

use crate::released::assert_whole;
use crate::sharing::{as_value, print, rolled};

pub fn path(within: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(within)
}

pub fn refresh(within: &str, contents: impl FnOnce() -> String) {
    if std::env::var_os("REFRESH").is_some() {
        fs::create_dir_all(path(within).parent().unwrap()).unwrap();
        fs::write(path(within), contents()).unwrap();
    }
}

fn small(seed: u64) -> Cliff {
    generate(
        &Recipe {
            seed,
            height_m: Some(50),
            width_m: Some(50),
            ..Recipe::default()
        },
        &Tables::built_in(),
    )
    .unwrap()
}

#[test]
fn the_published_schema_is_true() {
    refresh("docs/cliff.schema.json", cliff_file::schema);
    let published = fs::read_to_string(path("docs/cliff.schema.json")).unwrap();
    assert!(
        published.lines().eq(cliff_file::schema().lines()),
        "run: REFRESH=1 cargo test --test suite schema"
    );
}

#[test]
fn frozen_samples_open_whole_and_print() {
    let open = |within: &Path| {
        share::open_file(&fs::read(within).unwrap(), &Tables::built_in()).map(|opened| opened.cliff)
    };
    let samples: Vec<_> = fs::read_dir(path("tests/samples"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file() && path.to_string_lossy().contains("format-"))
        .collect();
    assert!(samples.len() >= 3);
    for sample in samples {
        let cliff = open(&sample).unwrap_or_else(|error| panic!("{}: {error}", sample.display()));
        assert_eq!(
            cliff.code.is_none(),
            sample.to_string_lossy().ends_with("sketched.json"),
            "{}",
            sample.display()
        );
        if let Ok(frozen) = fs::read_to_string(&sample)
            && frozen.starts_with('{')
        {
            assert_whole(&frozen, &cliff.to_json());
        }
        assert!(
            Sheet::ALL
                .iter()
                .all(|sheet| !print(&cliff, *sheet).is_empty())
        );
    }
}

#[test]
fn every_rolled_cliff_reads_back_unchanged() {
    let tables = Tables::built_in();
    let sizes =
        [(20, 20), (20, 160), (320, 40), (700, 500)].map(|(high, wide)| (Some(high), Some(wide)));
    for (seed, (height_m, width_m)) in (0..).zip(sizes.into_iter().chain([(None, None); 40])) {
        let theme = Some(["weird", "classic", "expedition"][seed as usize % 3].into());
        let cliff = generate(
            &Recipe {
                seed,
                height_m,
                width_m,
                theme,
                ..Recipe::default()
            },
            &tables,
        )
        .unwrap();
        assert!(
            Cliff::from_json(&cliff.to_json())
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
                == cliff
        );
    }
}

#[test]
fn a_mistake_is_named() {
    let cliff = rolled(3);
    let edits = [
        ("/format", json!(FORMAT + 1), "newer"),
        ("/format", Value::Null, "not a cliff file"),
        (
            "/pitches/1/to",
            json!("S99"),
            "pitch P2: `to` is `S99`, but there is no such stance",
        ),
        ("/pitches/1/grade", json!("hard"), "pitches[1].grade"),
        ("/pitches/1/grade", json!(2.5), "whole number"),
        ("/pitches/1/grade", json!(99), "pitch P2: grade is 99"),
        (
            "/pitches/1/feature",
            json!("chimny"),
            "Did you mean `chimney`",
        ),
        ("/stances/1/id", json!("S1"), "more than one stance"),
        ("/stances/1/exits", json!([]), "has no exit"),
        ("/stances/1/x_m", json!(-15), "does not reach S2"),
        ("/stances/1/text", json!("See {S99}."), "{S99}"),
        ("/stances/1", json!({"nmae": "x"}), "unknown field `nmae`"),
        ("/encounters/dice", json!("1d100"), "no row covers"),
        ("/encounters/rows/0/max", json!(100), "more than one row"),
        ("/encounters/every_min", json!(0), "every_min"),
        ("/weather/flower", json!([]), "19"),
        ("/hexes/0/id", json!("9999"), "hex 9999"),
        ("/environs/height_m", json!(0), "height"),
    ];
    for (pointer, value, words) in edits {
        let mut file = as_value(&cliff);
        *file.pointer_mut(pointer).unwrap() = value;
        let message = Cliff::from_json(&file.to_string())
            .err()
            .unwrap_or_else(|| panic!("{pointer} passed"))
            .to_string();
        assert!(message.contains(words), "{pointer}: {message}");
    }
    let json = cliff.to_json();
    let refusal = |json: &str| Cliff::from_json(json).err().unwrap().to_string();
    let line = 1 + json
        .lines()
        .position(|line| line.contains("\"name\""))
        .unwrap();
    let unquoted = json.replacen("\"name\": \"", "\"name\": \"\"", 1);
    assert!(refusal(&unquoted).starts_with(&format!("line {line}: ")));
    assert!(
        refusal(&json.replacen("\"name\"", "\"name\": \"Twice\", \"name\"", 1))
            .contains("duplicate")
    );
    for cut in (1..json.len() - 2).step_by(997) {
        let message = refusal(&json[..json.floor_char_boundary(cut)]);
        assert!(message.contains("cut short"), "{message}");
    }
}

/// Changes one value, somewhere, to one that is likely to be trouble.
pub fn spoil(value: &mut Value, dice: &mut Stream) {
    let numbers = [
        0.0, 1.0, -1.0, 2.0, 0.001, 20.0, 99.0, 255.0, 1500.0, 65535.0, 4e9, 9e18, -1e300,
    ];
    let texts = [
        "",
        " ",
        "S1",
        "P1",
        "R1",
        "ground",
        "summit",
        "cliff",
        "{S1}{P1}{",
        "d66",
        "1000d1000",
        "0",
        "\n\0\u{301}山",
    ];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let at = dice.below(fields.len());
            spoil(fields.values_mut().nth(at).unwrap(), dice);
        }
        Value::Array(list) if !list.is_empty() => match (dice.below(list.len()), dice.die(12)) {
            (at, 1) => list.truncate(at),
            (at, 2) => drop(list.remove(at)),
            (at, 3) => list.push(list[at].clone()),
            (at, 4) => *list = vec![list[at].clone(); list.len()],
            (_, 5) => list.reverse(),
            (at, _) => spoil(&mut list[at], dice),
        },
        Value::String(_) if dice.chance(0.1) => *value = json!("W".repeat(199)),
        Value::String(_) => *value = json!(dice.pick(&texts)),
        Value::Bool(holds) => *holds = !*holds,
        _ => *value = serde_json::from_str(&dice.pick(&numbers).to_string()).unwrap(),
    }
}

/// `SPOILT=100000` makes a sweep of it.
pub fn rounds(usual: u64) -> u64 {
    std::env::var("SPOILT").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn a_spoilt_file_is_refused_or_printed_and_never_panics() {
    let (sound, tables) = (
        [1, 2, 3].map(|seed| as_value(&small(seed))),
        Tables::built_in(),
    );
    let mut opened = 0;
    for round in 0..rounds(80) {
        let dice = &mut Stream::new(round);
        let mut file = dice.pick(&sound).clone();
        (0..dice.die(3)).for_each(|_| spoil(&mut file, dice));
        if let Ok(cliff) = Cliff::from_json(&file.to_string()) {
            opened += 1;
            print(&cliff, *dice.pick(Sheet::ALL));
            let _ = share::reroll(
                &cliff,
                &[dice.pick(&["S1", "P1", "name", "encounters"])],
                &tables,
            );
        }
    }
    assert!(opened > 10);
}
