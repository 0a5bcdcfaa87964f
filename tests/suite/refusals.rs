use cragsmith::{Cliff, ErrorKind, Field, Recipe, Tables, generate, share};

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
