//! A folder tells of one cliff or one range, and keeps what the referee did there.

use std::process::Stdio;

use cragsmith::Cliff;
use serde_json::Value;

use crate::desk::Desk;

const RANGE: &str = "range map.txt --seed 1 --px 120 --stocking bare --height 30";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("map.txt", "0101 mountain\n0102 mountain\n0201 forest\n");
    desk
}

fn rename(desk: &Desk, file: &str) -> String {
    let edited = desk
        .read(file)
        .replacen("\"name\": \"", "\"name\": \"Zed ", 1);
    desk.write(file, &edited);
    edited
}

/// Asserts that the lists give each hex the code in its own folder.
fn assert_agrees(desk: &Desk, folder: &str) {
    let listed: Value = serde_json::from_str(&desk.read(&format!("{folder}/range.json"))).unwrap();
    for listing in listed["cliffs"].as_array().unwrap() {
        let hex = listing["hex"].as_str().unwrap();
        let cliff = Cliff::from_json(&desk.read(&format!("{folder}/hexes/{hex}/cliff.json")));
        let code = cliff.unwrap().code.unwrap();
        assert_eq!(listing["code"], code);
        assert!(desk.read(&format!("{folder}/range.csv")).contains(&code));
    }
}

#[test]
fn an_edited_hex_is_the_hex_from_then_on() {
    let desk = desk();
    desk.run(&format!("{RANGE} --only key.md"));
    let overview = || std::fs::read(desk.path("output/map/overview.png")).unwrap();
    let before = overview();
    let file = "output/map/hexes/0102/cliff.json";
    let edited = rename(&desk, file);
    for options in ["--hex 0101", "", "--hex 0102", "--out output/map --force"] {
        desk.run(&format!("{RANGE} {options}"));
        assert!(
            desk.read(file) == edited && overview() != before,
            "{options}"
        );
        for sheet in [
            "gazetteer.md",
            "range.csv",
            "hexes/0102/key.html",
            "hexes/0102/key.md",
        ] {
            assert!(
                desk.read(&format!("output/map/{sheet}")).contains("Zed "),
                "{sheet}"
            );
        }
    }
    assert!(!desk.path("output/map-2").exists());
    assert!(desk.run(&format!("{RANGE} --json")).contains("Zed "));

    desk.write(file, &edited[..500]);
    let last_line = edited[..500].lines().count();
    desk.refuses(
        RANGE,
        &format!("0102/cliff.json:{last_line}: the file is cut short"),
    );
    std::fs::remove_file(desk.path(file)).unwrap();
    desk.run(RANGE);
    assert!(overview() == before);
}

#[test]
fn a_run_for_one_hex_leaves_no_old_code_behind() {
    let desk = desk();
    desk.run(&format!("{RANGE} --out a --pdf"));
    let booklet = || std::fs::read(desk.path("a/range.pdf")).unwrap();
    let (old_list, old_booklet) = (desk.read("a/range.csv"), booklet());
    desk.write("map.txt", "0101 volcano\n0102 mountain\n0201 forest\n");
    desk.run(&format!("{RANGE} --out a --hex 0101"));
    assert!(desk.read("a/range.csv") != old_list && booklet() != old_booklet);
    assert_agrees(&desk, "a");
}

#[test]
fn of_two_runs_into_one_folder_only_one_succeeds() {
    let desk = desk();
    for job in [
        "range map.txt --px 120 --out a --seed",
        "--only key.md,cliff.json --out b --seed",
    ] {
        let start = |seed| {
            let mut command = desk.command(&format!("{job} {seed}"));
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        };
        let succeeded = [1, 2]
            .map(start)
            .map(|mut run| run.wait().unwrap().success());
        assert_ne!(succeeded[0], succeeded[1], "{job}");
    }
    assert_agrees(&desk, "a");
}

#[test]
fn sheets_that_were_not_asked_for_are_not_left_stale() {
    let desk = Desk::new();
    desk.run("--seed 1 --out a --only key.md,encounters.md,cliff.json");
    let key = desk.read("a/key.md");
    desk.run("--seed 1 --out a --only encounters.md --units ft");
    assert!(desk.read("a/key.md") == key);
    desk.refuses("--seed 2 --out a --only hexes.csv", "another cliff");

    rename(&desk, "a/cliff.json");
    desk.refuses(
        "--seed 1 --out a --only hexes.csv",
        "cliff.json has been changed",
    );
    desk.run("open a --out a --only hexes.csv");
    assert!(
        desk.read("a/key.md").contains("Zed ") && desk.read("a/encounters.md").contains("Zed ")
    );
}
