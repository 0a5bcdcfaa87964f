//! What 0.2.0 stored. `web/checks/upgrade.ts` opens its browser's store, and `mountains.rs` its catalogue of mountains.

use std::collections::BTreeMap;
use std::fs;

use cragsmith::{Tables, share};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::desk::Desk;

fn desk() -> Desk {
    super::desk("0.2.0")
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn edition_2_gives_its_catalogue_byte_for_byte() {
    let catalogue = fs::read_to_string(super::folder("0.2.0").join("catalogue.snap")).unwrap();
    let tables = &Tables::built_in();
    let mut entries = catalogue.trim_end().split("\n\n");
    let heading = entries.next().unwrap();
    // Most rows come up on none of the 25.
    let is_frozen = share::EDITION > 2;
    assert!(is_frozen || heading.ends_with(&format!("{:016x}", tables.digest())));
    let entries = Vec::from_iter(entries);
    assert_eq!(entries.len(), 25);
    for entry in entries {
        let code = entry.split_whitespace().next().unwrap();
        let cliff = share::open_code(code, tables).unwrap().cliff;
        let digest = format!("{:016x}", xxh3_64(cliff.to_json().as_bytes()));
        assert!(entry.ends_with(&digest), "{code}");
    }
}

/// `cases.json` gives, for each stored file, the other commands that must print it.
#[test]
fn stored_codes_links_seeds_sketches_sheets_and_files_open_whole() {
    let desk = desk();
    let cases: BTreeMap<String, Vec<String>> =
        serde_json::from_str(&desk.read("cases.json")).unwrap();
    assert_eq!(cases.len(), 11);
    for (file, commands) in cases {
        let stored = parsed(&desk.read(&file));
        for command in commands.into_iter().chain([format!("open {file}")]) {
            let printed = desk.command(&format!("{command} --json")).output().unwrap();
            assert!(printed.status.success(), "{command}");
            let opened: Value = serde_json::from_slice(&printed.stdout).unwrap();
            assert!(opened == stored, "{command} no longer gives {file}");
        }
    }
}

#[test]
fn a_range_folder_keeps_its_cliffs_its_peak_and_its_edited_hex() {
    let desk = desk();
    let cliffs = |folder: &str| {
        let listed = parsed(&desk.read(&format!("{folder}/range.json")));
        let file = |cliff: &Value| {
            let hex = cliff["hex"].as_str().unwrap();
            parsed(&desk.read(&format!("{folder}/hexes/{hex}/cliff.json")))
        };
        let files = Vec::from_iter(listed["cliffs"].as_array().unwrap().iter().map(file));
        (listed["massifs"].clone(), files)
    };
    let stored = cliffs("range");
    desk.run("range map.csv --seed gannet --px 130 --out range");
    assert!(cliffs("range") == stored);
    assert!(desk.read("range/gazetteer.md").contains("Edited Hex"));

    desk.run("range map.csv --seed gannet --px 120 --out fresh --edition 2");
    let fresh = cliffs("fresh").1;
    let pairs = fresh.iter().zip(&stored.1);
    let differing = pairs.filter(|(fresh, stored)| fresh != stored);
    let names = Vec::from_iter(differing.map(|(_, stored)| &stored["name"]));
    assert_eq!(names, ["Edited Hex"]);
}

#[test]
fn a_stored_party_climbs_by_a_stored_rule_system() {
    let log = desk().run("climb plain.json --rules rules.toml --party party.toml --seed 1");
    assert!(log.contains("Ysolde"), "{log}");
}
