//! What 0.1.0 stored.

use std::fs;
use std::path::PathBuf;

use cragsmith::share::{self, Code};
use cragsmith::{Cliff, Tables};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::desk::Desk;

const PLAIN: &str = "1R3B-RDMW-W5YV";

fn stored(name: &str) -> PathBuf {
    super::folder("0.1.0").join(name)
}

fn desk() -> Desk {
    super::desk("0.1.0")
}

/// Asserts that the new file says all that the old one did, and no more, but for its format and bookkeeping.
pub fn assert_whole(old: &str, new: &str) {
    let [old, new] = [old, new].map(|json| {
        let mut file: Value = serde_json::from_str(json).unwrap();
        file["format"].take();
        // Every cliff of format 1 is climbed upwards, which format 2 says.
        let way = file.as_object_mut().unwrap().remove("way");
        assert!(way.is_none_or(|way| way == "up"));
        let origin = file["origin"].as_object_mut().unwrap();
        origin.retain(|field, _| !["seal", "graded"].contains(&&**field));
        file
    });
    assert!(old == new, "{} is not as it was stored", old["name"]);
}

#[test]
fn stored_codes_links_and_files_open_whole() {
    let desk = desk();
    let cases: Value = serde_json::from_str(&desk.read("codes.json")).unwrap();
    for (name, case) in cases["codes"].as_object().unwrap() {
        let file = desk.read(&format!("{name}.json"));
        let code = case["open"].as_str().unwrap();
        let tables = if case["needs_pack"] == true {
            "--tables pack"
        } else {
            ""
        };
        let opened = desk.run(&format!("open {name}.json --json"));
        assert!(opened.contains("\"format\": 2"));
        assert_whole(&file, &opened);
        assert!(
            desk.run(&format!("open {code} {tables} --json")) == opened,
            "{name}"
        );
        // The new seal vouches for the same code, and the recipe is spelt as it was.
        let cliff = Cliff::from_json(&opened).unwrap();
        let spelt = (name != "edited").then(|| Code::of(&cliff.origin).to_string());
        assert_eq!(cliff.code, spelt);
    }
    assert_whole(
        &desk.read("edited.json"),
        &desk.run("open edited.png --json"),
    );
}

#[test]
fn an_edit_to_an_old_file_still_drops_its_code() {
    let file = fs::read_to_string(stored("plain.json")).unwrap();
    let edited = file.replacen("\"name\": \"", "\"name\": \"My ", 1);
    assert_eq!(Cliff::from_json(&edited).unwrap().code, None);
}

#[test]
fn edition_1_gives_its_catalogue_byte_for_byte() {
    let catalogue = fs::read_to_string(stored("catalogue.txt")).unwrap();
    let entries: Vec<_> = catalogue.trim_end().split("\n\n").skip(1).collect();
    assert_eq!(entries.len(), 25);
    for entry in entries {
        let code = entry.split_whitespace().next().unwrap();
        let mut cliff = share::open_code(code, &Tables::built_in()).unwrap().cliff;
        cliff.format = 1;
        cliff.origin.seal = cragsmith::front::cliff_file::seal(&cliff);
        let digest = format!("{:016x}", xxh3_64(cliff.to_json().as_bytes()));
        assert!(entry.ends_with(&digest), "{code}");
    }
}

#[test]
fn an_old_cliff_is_edited_linked_rerolled_printed_and_climbed() {
    let desk = desk();
    let tables = &Tables::built_in();
    let plain = share::open_code(PLAIN, tables).unwrap().cliff;
    assert_eq!(share::link(&plain), PLAIN);
    let rerolled = share::reroll(&plain, &["S2", "name"], tables).unwrap();
    assert_ne!(rerolled.name, plain.name);
    let code = rerolled.code.as_ref().unwrap();
    assert!(code.starts_with('1') && share::open_code(code, tables).unwrap().cliff == rerolled);

    let mut edited = Cliff {
        name: "Mine".into(),
        ..plain
    };
    edited.drop_stale_code();
    let edited = share::reroll(&edited, &["P2"], tables).unwrap();
    assert_eq!((edited.name.as_str(), &edited.code), ("Mine", &None));
    let link = share::link(&edited);
    assert!(link.starts_with("1~") && link.len() < 400, "{link}");
    assert!(share::open_code(&link, tables).unwrap().cliff == edited);

    desk.run(&format!("open {PLAIN} --out sheets --only key.md"));
    assert!(desk.read("sheets/key.md").contains(PLAIN));
    assert!(desk.run(&format!("climb {link} --seed 1")).contains("Mine"));
}

#[test]
fn an_old_code_takes_its_tables_even_if_todays_readers_refuse_them() {
    let read = |name: &str| cragsmith::tables::Original {
        name: name.into(),
        bytes: fs::read(stored(name)).unwrap(),
    };
    let originals = vec![read("pack/detail.txt"), read("pack/own.toml")];
    let refusal = Cliff::from_json("{}").unwrap_err();
    let tables = &Tables::for_any_edition(originals, Err(refusal.clone()));
    let code = "14W3-GPYY-JVRJ-3R3B-RDMW-PP40";
    let cliff = share::open_code(code, tables).unwrap().cliff;
    assert_eq!(cliff.code.as_deref(), Some(code));
    assert_eq!(
        cragsmith::generate(&cliff.origin.recipe, tables).err(),
        Some(refusal)
    );
    desk().refuses(&format!("open {code}"), "extra tables");
}

#[test]
fn a_seed_or_a_sketch_gives_its_old_cliff_in_edition_1() {
    let desk = desk();
    let plain = desk.read("plain.json");
    let seed = Cliff::from_json(&plain).unwrap().origin.recipe.seed;
    assert_whole(
        &plain,
        &desk.run(&format!("new --seed {seed} --edition 1 --json")),
    );
    let sketched = desk.command("open sketch.toml --edition 1 --json").output();
    assert_whole(
        include_str!("../../samples/format-1-sketched.json"),
        &String::from_utf8(sketched.unwrap().stdout).unwrap(),
    );
    desk.refuses("new --edition 9", "--edition");
}

#[test]
fn a_range_folder_stays_in_its_edition() {
    let desk = desk();
    let listed: Value = serde_json::from_str(&desk.read("range/range.json")).unwrap();
    let file = |folder: &str, cliff: &Value| {
        desk.read(&format!(
            "{folder}/hexes/{}/cliff.json",
            cliff["hex"].as_str().unwrap()
        ))
    };
    let cliffs = listed["cliffs"].as_array().unwrap();
    let old: Vec<_> = cliffs.iter().map(|cliff| file("range", cliff)).collect();
    let assert_kept = |folder: &str, options: &str| {
        desk.run(&format!("range map.csv --seed gannet --px 120 {options}"));
        assert!(
            desk.read(&format!("{folder}/range.json"))
                .contains("\"edition\": 1")
        );
        for (cliff, old) in cliffs.iter().zip(&old) {
            assert_whole(old, &file(folder, cliff));
        }
    };
    assert_kept("range", "--out range");
    assert_kept("fresh", "--out fresh --edition 1");
    fs::create_dir(desk.path("output")).unwrap();
    fs::rename(desk.path("range"), desk.path("output/map")).unwrap();
    assert_kept("output/map", "");
    assert!(!desk.path("output/map-2").exists());

    // Another range from the same map is a new one.
    desk.run("range map.csv --seed gannet --px 120 --rock chalk");
    assert!(
        desk.read("output/map-2/range.json")
            .contains("\"edition\": 2")
    );
}

#[test]
fn a_look_at_edition_1_does_not_take_over_a_new_range() {
    let desk = desk();
    let job = "range map.csv --seed gannet --px 120";
    desk.run(job);
    desk.run(&format!("{job} --edition 1"));
    assert!(desk.path("output/map-2").exists());
    assert!(
        desk.run(&format!("{job} --json"))
            .contains("\"edition\": 2")
    );
}

#[test]
fn stored_tables_still_come_up_on_new_cliffs() {
    let desk = desk();
    let mut unseen = vec!["A bucket hangs on a cord", "A gannet feather"];
    for seed in 0..40 {
        let cliff = desk.run(&format!("new --seed {seed} --tables pack --json"));
        unseen.retain(|row| !cliff.contains(row));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("never rolled: {unseen:?}");
}

#[test]
fn a_map_that_only_edition_1_reads_keeps_its_cliffs() {
    let desk = Desk::new();
    let block = |hex| format!("```text-mapper\n{hex} mountain\n```\n");
    desk.write("maps.md", block("0101") + &block("0203"));
    let job = "range maps.md --seed 1 --px 120 --height 30 --out a";
    desk.refuses(job, "two maps");
    desk.run(&format!("{job} --edition 1"));
    desk.run(job);
    let listed = desk.read("a/range.csv");
    assert!(listed.contains("0101") && listed.contains("0203"));
}

#[test]
fn edition_1_names_an_option_that_it_lacks() {
    Desk::new().refuses(
        "new --edition 1 --goal tower",
        "edition 1 cannot be asked for a goal",
    );
}
