//! Well-formed but extreme input that once gave a panic, a hang or a file that would not open.

use cragsmith::cliff::{Effect, Special, pt};
use cragsmith::range::{HexMap, Reading};
use cragsmith::recipe::Locale;
use cragsmith::rules::{Game, Party};
use cragsmith::tables::Source;
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate, share};

fn small() -> Recipe {
    Recipe {
        seed: 5,
        height_m: Some(50),
        width_m: Some(50),
        ..Recipe::default()
    }
}

fn labelled(label: &str) -> Recipe {
    Recipe {
        locale: Locale {
            label: Some(label.into()),
            ..Locale::default()
        },
        ..small()
    }
}

fn edited(edit: impl FnOnce(&mut Cliff)) -> cragsmith::Result<Cliff> {
    let mut cliff = generate(&small(), &Tables::built_in()).unwrap();
    edit(&mut cliff);
    cliff.check().map(|()| cliff)
}

#[test]
fn tables_cannot_roll_a_cliff_that_would_not_open_again() {
    let text = format!(
        "replace = 'label-name'\nlabel-name = ['{}']",
        "Long".repeat(99)
    );
    let tables = load("names.toml", text).unwrap();
    let message = generate(&labelled("Tor"), &tables)
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("your tables") && message.contains("length of its name"),
        "{message}"
    );
}

#[test]
fn a_label_cannot_make_a_name_that_would_not_open_again() {
    let roll = |letters| generate(&labelled(&"x".repeat(letters)), &Tables::built_in());
    assert_eq!(roll(100).unwrap().check(), Ok(()));
    assert!(
        roll(101)
            .map(drop)
            .unwrap_err()
            .to_string()
            .contains("label")
    );
}

#[test]
fn a_reroll_cannot_make_a_name_that_would_not_open_again() {
    let text = "replace = 'label-name'\nlabel-name = ['[@hero]']".into();
    let tables = load("names.toml", text).unwrap();
    let mut cliff = generate(&labelled("Tor"), &tables).unwrap();
    cliff
        .origin
        .memory
        .names
        .insert("hero".into(), "Long".repeat(99));
    assert!(
        share::reroll(&cliff, &["name"], &tables)
            .map(drop)
            .unwrap_err()
            .to_string()
            .contains("length of its name")
    );
}

#[test]
fn endless_delays_do_not_overrun_the_clock() {
    let cliff = edited(|cliff| {
        cliff.encounters.every_min = 1;
        // A deadline would end the climb.
        cliff.pressure = None;
        cliff
            .encounters
            .rows
            .iter_mut()
            .for_each(|row| row.effects = vec![Effect::Delay { minutes: u16::MAX }; 20]);
    });
    let cliff = cliff.unwrap();
    let game = Game::new(View::new(&cliff, Presentation::default()), Party::default()).unwrap();
    let years = game.play(&game.itinerary("R1").unwrap(), 1).0.minutes() / (365 * 24 * 60);
    assert!((1..10).contains(&years), "{years}");
}

#[test]
fn nobody_starts_a_pitch_that_takes_weeks() {
    let endless = vec![Special::Duration { minutes: u16::MAX }];
    let cliff = edited(|cliff| {
        cliff
            .pitches
            .iter_mut()
            .for_each(|pitch| pitch.specials = endless.clone())
    })
    .unwrap();
    let game = Game::new(View::new(&cliff, Presentation::default()), Party::default()).unwrap();
    assert_eq!(game.play(&game.itinerary("R1").unwrap(), 1).0.minutes(), 0);
}

#[test]
fn a_scribble_that_would_take_minutes_to_draw_is_refused() {
    let scribble = |points: usize| {
        (0..points)
            .map(|at| pt(at as f64 / 100.0, [-40.0, 90.0][at % 2]))
            .collect::<Vec<_>>()
    };
    assert!(
        edited(|cliff| cliff.rock.masses[0].skyline = scribble(4000))
            .unwrap_err()
            .to_string()
            .contains("rock.masses")
    );
    let tangle = |cliff: &mut Cliff| {
        cliff
            .pitches
            .iter_mut()
            .for_each(|pitch| drop(pitch.line.splice(1..1, scribble(20))))
    };
    assert!(
        edited(tangle)
            .unwrap_err()
            .to_string()
            .contains("all the pitches' lines")
    );
}

#[test]
fn a_vast_grid_is_refused_even_if_few_of_its_hexes_have_cliffs() {
    let reading = Reading {
        terrain: vec!["mesa".into()],
        ..Reading::default()
    };
    assert!(
        HexMap::roll(9999, 9999, 1, &reading)
            .unwrap_err()
            .to_string()
            .contains("hexes")
    );
}

fn load(name: &str, text: String) -> cragsmith::Result<Tables> {
    Tables::with(&[Source {
        name: name.into(),
        text,
    }])
}

fn refusal<T>(read: cragsmith::Result<T>) -> String {
    read.map(drop).unwrap_err().to_string()
}

#[test]
fn tables_that_would_fill_the_memory_are_refused() {
    let numbered = |line: fn(usize) -> String, count| (0..count).map(line).collect::<String>();
    for (name, text, words) in [
        (
            "a.txt",
            "a\n".repeat(50_001),
            "a.txt:50001: a file holds at most 50000 rows",
        ),
        (
            "a.txt",
            format!("<{}> a", "up ".repeat(201)),
            "at most 200 words",
        ),
        (
            "a.csv",
            format!("a,1\nb{}", ",1".repeat(100)),
            "a.csv:2: a table has at most 100 columns",
        ),
        (
            "a.toml",
            format!("a = [{}]", "0,".repeat(2_000_000)),
            "a file of tables can be 2 MB",
        ),
        (
            "a.toml",
            numbered(|n| format!("t{n} = []\n"), 10_001),
            "at most 10000 tables",
        ),
        (
            "a.toml",
            format!("theme = '{}'", "a".repeat(2001)),
            "over 2 kB",
        ),
    ] {
        let message = refusal(load(name, text));
        assert!(message.contains(words), "{words}: {message}");
    }
}

#[test]
fn a_long_row_counts_towards_the_work_of_a_roll() {
    let text = format!(
        "replace = 'label-name'\nlabel-name = ['a{}']\nx = ['[{}]']",
        "[x]".repeat(999),
        "|".repeat(1 << 17)
    );
    let message = refusal(generate(&labelled("Tor"), &load("a.toml", text).unwrap()));
    assert!(message.contains("too many slots"), "{message}");
}

#[test]
fn a_sketch_keeps_its_line_numbers_past_comments_and_blank_lines() {
    let sketch = format!(
        "rock = 'chalk'{}\nshape = 'cube' # odd",
        "\n\r\n# a\n".repeat(1000)
    );
    let message = refusal(share::open_file(sketch.as_bytes(), &Tables::built_in()));
    assert!(
        message.starts_with("line 3002: in the sketch, `shape = 'cube' # odd`"),
        "{message}"
    );
}

#[test]
fn cliff_files_and_codes_that_would_take_gigabytes_or_hours_are_refused() {
    let json = format!("{{\"format\":1,\"routes\":[{}]}}", "[],".repeat(1_000_000));
    assert!(refusal(Cliff::from_json(&json)).contains("at most 2000000 values"));
    let code = |rerolls| share::Code {
        edition: share::EDITION,
        recipe: Recipe {
            rerolls: vec!["S1".into(); rerolls],
            ..small()
        },
        packs: None,
    };
    assert_eq!(code(1000).to_string().parse(), Ok(code(1000)));
    assert!(refusal(code(1001).to_string().parse::<share::Code>()).contains("at most 1000 parts"));
    assert!(refusal(code(30_000).to_string().parse::<share::Code>()).contains("too long"));
}

#[test]
fn maps_that_would_fill_the_memory_are_refused() {
    for (map, words) in [
        (
            format!("Hex,Terrain\n0101,peak\n0102,{}", "\"".repeat(8 << 20)),
            "a map in text can be 8 MB",
        ),
        (
            format!("0101 peak\n{}", "0101-9999 road\n".repeat(25_000)),
            "rivers and roads",
        ),
        (
            format!("{{\"mapName\":1,\"notes\":[{}0]}}", "0,".repeat(250_000)),
            "over 250000 items",
        ),
        (format!("<map>{}", "<a>".repeat(100)), "never closed"),
    ] {
        let message = refusal(HexMap::read(map.as_bytes(), &Reading::default()));
        assert!(message.contains(words), "{words}: {message}");
    }
}
