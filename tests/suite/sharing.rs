//! Codes, links, edits and rerolls.

use cragsmith::cliff::{Packs, Prose};
use cragsmith::front::cliff_file;
use cragsmith::front::scene::Scene;
use cragsmith::front::topo::Atlas;
use cragsmith::press::{Press, Sheet};
use cragsmith::share::{self, EDITION};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};
use serde_json::{Value, json};

use crate::desk::Desk;

pub fn rolled(seed: u64) -> Cliff {
    generate(
        &Recipe {
            seed,
            ..Recipe::default()
        },
        &Tables::built_in(),
    )
    .unwrap()
}

pub fn as_value(cliff: &Cliff) -> Value {
    serde_json::from_str(&cliff.to_json()).unwrap()
}

pub fn print(cliff: &Cliff, sheet: Sheet) -> String {
    let bytes = Press::new(View::new(
        cliff,
        Presentation {
            px: Some(200),
            ..Presentation::default()
        },
    ))
    .print(sheet);
    String::from_utf8_lossy(&bytes.unwrap()).into()
}

fn reroll(cliff: &Cliff, parts: &[&str]) -> Cliff {
    share::reroll(cliff, parts, &Tables::built_in()).unwrap()
}

fn open(code: &str) -> Cliff {
    share::open_code(code, &Tables::built_in()).unwrap().cliff
}

#[test]
fn saving_the_file_another_way_is_no_edit() {
    let cliff = rolled(3);
    let json = cliff.to_json();
    let saved = [
        serde_json::to_vec_pretty(&as_value(&cliff)).unwrap(),
        format!("\u{feff}\n{}", json.replace('\n', "\r\n")).into(),
        format!("\u{feff}{json}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        json.replace(".0,", ",")
            .replace(",0.0]", ",-0.0]")
            .replace("\"format\": 2", "\"format\": 20e-1")
            .into(),
        json.replace("\"grade\":3", "\"grade\":3.0")
            .replace("ledge", "l\\u0065dge")
            .into(),
    ];
    for bytes in saved {
        assert!(
            share::open_file(&bytes, &Tables::built_in())
                .unwrap()
                .cliff
                .to_json()
                == json
        );
    }
}

#[test]
fn no_edit_keeps_a_code() {
    let (cliff, other) = (rolled(3), rolled(4));
    let edits = [
        ("/name", json!("Mine")),
        ("/stances/0/text", json!("Mine.")),
        ("/pitches/0/grade", json!(11)),
        ("/hexes/0/grade", json!(11)),
        ("/encounters/rows/0/text", json!("Mine.")),
        ("/rock/ink", json!(1)),
        ("/code", json!(other.code)),
        ("/origin/recipe/seed", json!("4")),
        ("/origin/edition", json!(9)),
        ("/origin/seal", json!(other.origin.seal)),
        ("/origin", as_value(&other)["origin"].take()),
    ];
    for (pointer, value) in edits {
        let mut file = as_value(&cliff);
        *file.pointer_mut(pointer).unwrap() = value;
        let edited = Cliff::from_json(&file.to_string()).unwrap();
        assert_eq!(edited.code, None, "{pointer}");
        assert_eq!(reroll(&edited, &["name"]).code, None, "{pointer}");
    }
    let in_memory = Cliff {
        name: "Mine".into(),
        ..cliff
    };
    assert_eq!(as_value(&in_memory)["code"], Value::Null);
    assert_eq!(reroll(&in_memory, &["S1"]).code, None);
}

#[test]
fn the_code_is_on_the_referees_sheets_and_never_on_the_players() {
    let cliff = rolled(3);
    let code = cliff.code.as_deref().unwrap();
    for sheet in [Sheet::Key, Sheet::Encounters, Sheet::Page] {
        assert!(print(&cliff, sheet).contains(code), "{sheet}");
    }
    let atlas = Atlas::new(View::new(&cliff, Presentation::default()));
    let shows_code = |scene: Scene| format!("{:?}", scene.overlay).contains(code);
    let scenes = [
        atlas.topo(),
        atlas.hexmap(),
        atlas.players(),
        atlas.vtt().scene,
    ];
    assert_eq!(scenes.map(shows_code), [true, true, false, false]);
    assert!(
        [Sheet::Players, Sheet::Vtt]
            .iter()
            .all(|sheet| !print(&cliff, *sheet).contains("iTXtcragsmith"))
    );
}

#[test]
fn a_rerolled_cliff_has_a_code_that_gives_it() {
    for seed in 0..12 {
        let cliff = rolled(seed);
        let once = reroll(
            &Cliff::from_json(&cliff.to_json()).unwrap(),
            &[" s2", "Name"],
        );
        let twice = reroll(&once, &["P3", "encounters", "S2"]);
        assert!(cliff.code != once.code && once.code != twice.code);
        for rerolled in [once, twice] {
            assert!(open(rerolled.code.as_ref().unwrap()).to_json() == rerolled.to_json());
            assert_eq!(rerolled.check(), Ok(()));
        }
    }
}

#[test]
fn a_reroll_changes_its_part_and_keeps_every_edit() {
    for seed in 0..12 {
        let mut cliff = rolled(seed);
        // With every text edited, and mentioning nothing, nothing but the part has a reason to change.
        for stance in &mut cliff.stances {
            (stance.name, stance.text, stance.secret) =
                ("Mine".into(), "My text.".into(), "My secret.".into());
        }
        for pitch in &mut cliff.pitches {
            (pitch.name, pitch.text, pitch.secret, pitch.grade) =
                ("Mine".into(), "My text.".into(), Prose::default(), 9);
        }
        (cliff.name, cliff.encounters.rows[0].text) = ("Mine".into(), "My row.".into());
        let before = as_value(&cliff);
        let parts = [
            ("S2", "/stances/1/text"),
            ("P3", "/pitches/2/text"),
            ("name", "/name"),
            ("encounters", "/encounters/rows/0/text"),
        ];
        for (part, own) in parts {
            let after = as_value(&reroll(&cliff, &[part]));
            assert_ne!(after.pointer(own), before.pointer(own), "{part}");
            let fields = |list: &str, count: usize, fields: &[&str]| -> Vec<String> {
                (0..count)
                    .flat_map(|n| {
                        fields
                            .iter()
                            .map(move |field| format!("/{list}/{n}/{field}"))
                    })
                    .collect()
            };
            let mut kept = [
                "/name",
                "/rock",
                "/hexes",
                "/environs",
                "/weather",
                "/encounters/rows/0/text",
            ]
            .map(String::from)
            .to_vec();
            kept.extend(fields(
                "stances",
                cliff.stances.len(),
                &["name", "text", "secret", "x_m", "y_m"],
            ));
            kept.extend(fields(
                "pitches",
                cliff.pitches.len(),
                &["name", "text", "grade", "line"],
            ));
            let is_own = |pointer: &str| {
                pointer == own
                    || ["name", "secret"]
                        .iter()
                        .any(|field| pointer == own.replace("text", field))
            };
            for pointer in kept.iter().filter(|pointer| !is_own(pointer)) {
                assert_eq!(
                    after.pointer(pointer),
                    before.pointer(pointer),
                    "seed {seed}: {part} changed {pointer}"
                );
            }
        }
    }
}

#[test]
fn a_renamed_place_is_renamed_wherever_it_is_mentioned() {
    for seed in 0..20 {
        let mut cliff = rolled(seed);
        let mut old = Vec::new();
        for stance in &mut cliff.stances {
            old.push(format!(
                "{} ({})",
                std::mem::replace(&mut stance.name, "Renamed".into()),
                stance.id
            ));
        }
        cliff.lure.secret = "It is at {S1}.".into();
        let key = View::new(&cliff, Presentation::default()).plain(&cliff.lure.secret)
            + &print(&cliff, Sheet::Key);
        assert!(key.starts_with("It is at Renamed (S1)."));
        assert_eq!(
            old.iter().find(|old| key.contains(*old)),
            None,
            "seed {seed}"
        );
    }
}

#[test]
fn a_newer_editions_cliff_opens_but_loses_its_code_on_a_reroll() {
    let mut cliff = rolled(3);
    cliff.origin.edition = EDITION + 1;
    cliff.origin.seal = cliff_file::seal(&cliff);
    let opened = Cliff::from_json(&cliff.to_json()).unwrap();
    assert_eq!(opened.code, cliff.code);
    assert_eq!(reroll(&opened, &["name"]).code, None);
}

#[test]
fn extra_tables_are_asked_for_and_never_guessed() {
    let desk = Desk::new();
    desk.write("detail.txt", "A sock is jammed in the crack.\n");
    let json = desk.run("--seed 1 --tables detail.txt --json");
    desk.write("cliff.json", &json);
    let cliff = Cliff::from_json(&json).unwrap();
    let code = cliff.code.as_ref().unwrap();
    assert!(matches!(&cliff.origin.packs, Some(Packs { names, .. }) if names == &["detail.txt"]));
    assert!(desk.run(&format!("open {code} --tables detail.txt --json")) == json);
    assert!(desk.run("open cliff.json --json") == json);
    assert!(open(&share::link(&cliff)) == cliff);
    desk.refuses(&format!("open {code}"), "extra tables");
    desk.refuses("reroll cliff.json S1", "detail.txt");
    assert!(
        Cliff::from_json(&desk.run("reroll cliff.json S1 --tables detail.txt --json"))
            .unwrap()
            .code
            .is_some()
    );

    desk.write("detail.txt", "A glove is jammed in the crack.\n");
    desk.refuses(
        &format!("open {code} --tables detail.txt"),
        "would give a different one",
    );
    assert!(
        desk.run("reroll cliff.json S1 --tables detail.txt --json")
            .contains(r#""code": null"#)
    );
    let plain = rolled(1);
    assert!(
        desk.run(&format!(
            "open {} --tables detail.txt --json",
            plain.code.as_ref().unwrap()
        ))
        .starts_with(&plain.to_json())
    );
}

#[test]
fn an_edited_cliff_shares_as_a_longer_link() {
    let mut cliff = rolled(3);
    assert_eq!(Some(share::link(&cliff)), cliff.code);
    (cliff.name, cliff.pitches[2].grade) = ("Ærø <Head>".into(), 9);
    cliff.drop_stale_code();
    let link = share::link(&cliff);
    assert!(
        link.len() < 300 && link.chars().all(|c| c.is_ascii_alphanumeric() || c == '~'),
        "{link}"
    );
    assert!(open(&format!("https://example.org/#{}", link.to_lowercase())) == cliff);
    for cut in 0..link.len() {
        assert!(
            share::open_code(&link[..cut], &Tables::built_in()).is_err(),
            "{cut}"
        );
    }
}
