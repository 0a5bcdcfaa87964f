use cragsmith::{Cliff, Error, ErrorKind, Field, Recipe, Tables, generate, share};

use cragsmith::mountain::Mountain;
use cragsmith::rules::Party;
use cragsmith::view::Rules;

use crate::desk::Desk;

#[test]
fn a_program_can_tell_what_was_wrong_and_where() {
    let tables = Tables::built_in();
    let fault = |json: &str| {
        let recipe: Recipe = serde_json::from_str(json).unwrap();
        let error = generate(&recipe, &tables).unwrap_err();
        (error.kind(), error.field().unwrap())
    };
    assert_eq!(fault(r#"{"grade": 9}"#), (ErrorKind::Limit, Field::Grade));
    assert_eq!(
        fault(r#"{"hex_size_m": 0}"#),
        (ErrorKind::Limit, Field::HexSize)
    );
    assert_eq!(
        fault(r#"{"theme": "wierd"}"#),
        (ErrorKind::Unknown, Field::Theme)
    );
    assert_eq!(
        fault(r#"{"pitches": 3, "height_m": 60}"#),
        (ErrorKind::Conflict, Field::Pitches)
    );

    let mistyped = share::open_code("1R00-001A-C9KT", &tables).err().unwrap();
    assert_eq!(mistyped.kind(), ErrorKind::Damaged);
    let newer = Cliff::from_json(r#"{"format": 99}"#).unwrap_err();
    assert_eq!(newer.kind(), ErrorKind::Version);
}

#[test]
fn the_command_names_its_own_options_in_the_referees_units() {
    let desk = Desk::new();
    desk.refuses("--height 15", "--height can be 20 m to 1,500 m");
    desk.refuses(
        "new --height 50ft --units ft",
        "--height can be 65 ft to 4,920 ft. The nearest that works is 65 ft",
    );
    desk.refuses(
        "--height 1e9 --units ft",
        "--height can be 65 ft to 4,920 ft",
    );
    desk.refuses("--width -5 --rules ose", "--width can be 65 ft to ");
    desk.write("tall.toml", "rock = 'chalk'\nheight = 1e9");
    desk.refuses(
        "open tall.toml --units ft",
        "tall.toml:2: `height` can be 65 ft to 4,920 ft",
    );
    desk.write(
        "off.toml",
        "height = '300ft'\n[[stance]]\nat = [10, '400ft']",
    );
    desk.refuses(
        "open off.toml --units ft",
        "off.toml:3: stance S1: its height is 400 ft, but must be from 0 to 300 ft",
    );
    desk.refuses("--theme wierd", "add it with --tables");
    desk.refuses("--height 300 --hex-size 1 --units ft", " ft (99 rows");
}

#[test]
fn a_file_of_tables_that_is_too_long_is_told_from_one_with_a_mistake() {
    let kind = |name: &str, text: String| {
        let source = cragsmith::tables::Source {
            name: name.into(),
            text,
        };
        Tables::with(&[source]).err().map(|error| error.kind())
    };
    let long = "A ledge.\n".repeat(50_001);
    assert_eq!(kind("detail.txt", long), Some(ErrorKind::Limit));
    let unclosed = "detail = [".into();
    assert_eq!(kind("detail.toml", unclosed), Some(ErrorKind::Invalid));
}

#[test]
fn a_note_with_too_many_tables_is_refused() {
    let text = (0..10_001).map(|n| format!("# T{n}\n- a\n")).collect();
    let source = cragsmith::tables::Source {
        name: "many.md".into(),
        text,
    };
    let error = cragsmith::Tables::with(&[source]).unwrap_err();
    assert_eq!(error.kind(), cragsmith::ErrorKind::Limit, "{error}");
}

fn blamed(error: &Error) -> (ErrorKind, Option<usize>, Option<&str>) {
    (error.kind(), error.line(), error.key())
}

#[test]
fn each_mistake_in_tables_has_its_own_kind_file_line_and_key() {
    let files = [
        ("a.toml", "detail = [\n'Fine.',\n'A [nosuch].',\n]"),
        (
            "b.toml",
            "\n[[hazard]]\ntext = 'Fine.'\n[[hazard]]\ntext = 'Fine too.'\nsets = 'wet'",
        ),
    ];
    let sources = files.map(|(name, text)| cragsmith::tables::Source {
        name: name.into(),
        text: text.into(),
    });
    let error = Tables::with(&sources).unwrap_err();
    assert_eq!(
        Vec::from_iter(error.mistakes().iter().map(|it| (it.file(), blamed(it)))),
        [
            (
                Some("a.toml"),
                (ErrorKind::Unknown, Some(3), Some("detail[1]"))
            ),
            (
                Some("b.toml"),
                (ErrorKind::Invalid, Some(6), Some("hazard[1].sets"))
            ),
        ]
    );
    assert_eq!(error.to_string().lines().count(), 2);
}

#[test]
fn a_mistake_in_a_sketch_has_its_line_and_its_key_as_typed() {
    use ErrorKind::{Conflict, Invalid, Limit, Unknown};
    // The higher stance is first, so that no sorting of them goes unnoticed.
    let stances = "[[stance]]\nid = 'S2'\nat = [30, 40]\n[[stance]]\nid = 'S1'\nat = [30, 20]\n";
    let after = |more: &str| format!("{stances}{more}");
    for (sketch, kind, line, key) in [
        ("rock = 'chalk'\nheight_m = 5".into(), Limit, 2, "height_m"),
        (
            "rock = 'chalk'\ntheme = 'wierd'".into(),
            Unknown,
            2,
            "theme",
        ),
        (
            "rock = 'chalk'\naltitude = -5".into(),
            Invalid,
            2,
            "altitude",
        ),
        (after("knid = 'tree'"), Invalid, 7, "stance[1].knid"),
        (
            after("creatures = ['nobody']"),
            Unknown,
            7,
            "stance[1].creatures",
        ),
        (after("text = 'See {S99}.'"), Unknown, 7, "stance[1].text"),
        (
            after("[[stance]]\nid = 'S1'\nat = [9, 9]"),
            Conflict,
            7,
            "stance[2]",
        ),
        (
            after("[[pitches]]\nfrom = 'S1'\nto = 'S9'"),
            Unknown,
            9,
            "pitches[0].to",
        ),
        (
            after("[[route]]\npitches = ['P99']"),
            Unknown,
            8,
            "route[0].pitches",
        ),
        (
            after("[[creature]]\nname = 'Rat'\nmien = []"),
            Invalid,
            9,
            "creature[0].mien",
        ),
    ] {
        let error = share::open_file(sketch.as_bytes(), &Tables::built_in())
            .err()
            .unwrap();
        assert_eq!(blamed(&error), (kind, Some(line), Some(key)), "{error}");
    }
}

#[test]
fn a_mistake_in_a_cliff_file_has_its_line_and_key() {
    use serde_json::json;
    let stored: serde_json::Value =
        serde_json::from_str(include_str!("../samples/format-1-rolled.json")).unwrap();
    for (key, value, kind) in [
        ("pitches[1].grade", json!(213), ErrorKind::Limit),
        ("pitches[1].grade", json!("not hard"), ErrorKind::Invalid),
        ("pitches[2].to", json!("S99"), ErrorKind::Unknown),
        ("stances[3].text", json!("See {S99}."), ErrorKind::Unknown),
        ("environs.height_m", json!(54321), ErrorKind::Limit),
        ("encounters.dice", json!("some dice"), ErrorKind::Invalid),
        ("hexes[4].grade", json!(213), ErrorKind::Limit),
    ] {
        let mut file = stored.clone();
        let pointer = format!("/{}", key.replace(']', "").replace(['.', '['], "/"));
        *file.pointer_mut(&pointer).unwrap() = value.clone();
        let json = serde_json::to_string_pretty(&file).unwrap();
        let written = format!("{}\": {value}", key.rsplit('.').next().unwrap());
        let line = json
            .lines()
            .position(|line| line.contains(&written))
            .unwrap()
            + 1;
        let error = Cliff::from_json(&json).unwrap_err();
        assert_eq!(blamed(&error), (kind, Some(line), Some(key)), "{error}");
    }
}

/// Spoils a sound file in one place at a time. Each refusal must have that line, and the key.
fn assert_located(sound: &str, read: impl Fn(&str) -> Error, faults: &[[&str; 3]]) {
    for [right, wrong, key] in faults {
        let line = sound.lines().position(|line| line.contains(right)).unwrap() + 1;
        let error = read(&sound.replacen(right, wrong, 1));
        assert_eq!(
            (error.line(), error.key()),
            (Some(line), Some(*key)),
            "{error}"
        );
    }
}

#[test]
fn a_mistake_in_a_party_file_has_its_line_and_key() {
    assert_located(
        "ropes = 2\nstart = '07:00'\n[[climber]]\nskill = 5\n[[climber]]\nname = 'Wen'\nluck = 9",
        |text| Party::from_toml_under(text, Rules::Troika).unwrap_err(),
        &[
            ["ropes", "roeps", "roeps"],
            ["ropes = 2", "ropes = -2", "ropes"],
            ["07:00", "25:00", "start"],
            ["luck", "lcuk", "climber[1].lcuk"],
            ["luck = 9", "luck = 900", "climber[1].luck"],
        ],
    );
}

#[test]
fn a_word_processors_quotes_and_spaces_are_named() {
    let refusal = |text| Party::from_toml(text).unwrap_err().to_string();
    assert!(refusal("[[climber]]\nname = “Ada”").contains("curly quotes"));
    assert!(refusal("ropes\u{a0}= 2").contains("no-break space"));
    assert!(!refusal("ropes = '“two”'").contains("curly quotes"));
}

#[test]
fn a_partys_start_needs_no_quotes() {
    let party = Party::from_toml("start = 07:00").unwrap();
    assert_eq!(party.start.as_deref(), Some("07:00"));
}

#[test]
fn a_mistake_in_a_rule_system_has_its_line_and_key() {
    assert_located(
        include_str!("../../examples/roll-under.toml"),
        |text| Rules::read(text).unwrap_err(),
        &[
            ["typical = [11]", "typical = []", "sheet[1].typical"],
            ["per_grade = -1", "per_grade = 1", "climb[0].per_grade"],
            ["base = 3", "base = 3000000", "climb[0].base"],
            ["base = 3", "base = 'three'", "climb[0].base"],
            ["grip / 3", "grpi / 3", "climb[0].ranks"],
            ["under = \"wits\"", "under = \"wist\"", "test.any"],
            ["each_ft = 10", "each_ft = 0", "fall.damage.each_ft"],
            ["skill + 4", "grip + 4", "stats.grip"],
            ["a Grip roll", "a <grasp> roll", "words.test.climb"],
        ],
    );
}

#[test]
fn a_mistake_in_a_mountains_sketch_has_its_line_and_key() {
    let open = |text: &str| Mountain::open_file(text.as_bytes(), &Tables::built_in());
    assert_located(
        "theme = 'grim'\n[[camp]]\naltitude_m = 500\n[[camp]]\naltitude_m = 900\nleg = { class = 2, days = 1 }\n\
         [[camp]]\naltitude_m = 1500\nleg = { class = 4, days = 1 }",
        |text| open(text).unwrap().unwrap_err(),
        &[
            ["grim", "grmi", "theme"],
            ["altitude_m = 900", "altitude_m = 400", "camp[1].altitude_m"],
            [
                "altitude_m = 1500",
                "altitude_m = 15000",
                "camp[2].altitude_m",
            ],
            ["class = 4", "class = 9", "camp[2].leg.class"],
        ],
    );
}

#[test]
fn hollow_tables_and_rules_are_refused_and_do_not_hang_or_panic() {
    let desk = Desk::new();
    desk.write("grid.csv", "d6,1,2\n1,,\n2,,\n");
    desk.refuses("tables check grid.csv", "no rows");
    desk.write("like.toml", "name = 'X'\nlike = { own = 'x' }\n");
    desk.refuses("new --rules like.toml", "names a built-in system");
    let rows = "name = 'X'\nlike = '5e'\n[reference.x]\nheading = 'X'\nrows = [[], []]\n";
    desk.write("rows.toml", rows);
    desk.refuses("new --rules rows.toml", "need `columns`");
}
