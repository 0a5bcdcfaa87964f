//! The command line: what it writes, what it refuses, and what it never replaces.

use std::fs;
use std::process::Stdio;

use cragsmith::Cliff;
use cragsmith::front::text::slug;
use cragsmith::press::Sheet;

use crate::desk::Desk;

/// The quick sheets.
const TEXT: &str = "--only key.md,cliff.json";

/// Writes a cliff in `a`.
fn desk_with_cliff() -> (Desk, Cliff) {
    let desk = Desk::new();
    desk.run(&format!("--seed 1 --out a {TEXT}"));
    let cliff = Cliff::from_json(&desk.read("a/cliff.json")).unwrap();
    (desk, cliff)
}

#[test]
fn no_argument_writes_the_default_sheets_and_names_the_booklet_first() {
    let desk = Desk::new();
    let summary = desk.run("");
    let folder = format!("output/{}", slug(summary.lines().next().unwrap()));
    for sheet in Sheet::ALL {
        assert_eq!(
            desk.path(&format!("{folder}/{sheet}")).exists(),
            sheet.is_default(),
            "{sheet}"
        );
    }
    let cliff = Cliff::from_json(&desk.read(&format!("{folder}/cliff.json"))).unwrap();
    assert!(summary.contains(&cliff.code.unwrap()));
    assert!(summary.find("cliff.pdf").unwrap() < summary.find("topo.png").unwrap());
}

#[test]
fn a_code_or_any_referees_file_opens_the_same_cliff_and_json_writes_nothing() {
    let desk = Desk::new();
    let json = desk.run("new --seed Arête --rock Chalk --height 150ft --theme Classic --json");
    assert!(desk.files().is_empty());
    let code = Cliff::from_json(&json).unwrap().code.unwrap();
    desk.run(&format!(
        "open {code} --out a --px 300 --only cliff.json,cliff.html,topo.png,hexmap.png,players.png"
    ));
    assert_eq!(desk.read("a/cliff.json"), json);
    desk.write("code.txt", format!("{code}\r\n"));
    let link = format!("https://example.org/#{}", code.to_lowercase());
    for source in [
        &link,
        "code.txt",
        "a",
        "a/cliff.json",
        "a/cliff.html",
        "a/topo.png",
        "a/hexmap.png",
    ] {
        assert!(
            desk.run(&format!("open {source} --rules 5e --units ft --json")) == json,
            "{source}"
        );
    }
    desk.refuses("open a/players.png", "carries no cliff");
    desk.write(
        "cut.png",
        &fs::read(desk.path("a/topo.png")).unwrap()[..500],
    );
    desk.refuses("open cut.png", "cut.png: this picture is cut short");
}

#[test]
fn bad_options_are_refused_before_anything_is_written() {
    let (desk, cliff) = desk_with_cliff();
    let refusals = [
        ("--rock granit", "Did you mean `granite`"),
        ("--theme wierd", "weird"),
        ("--height 0", "nearest that works is 20"),
        ("--height 1501", "nearest that works is 1,500"),
        ("--height NaN", "--height"),
        ("--height 1e9", "1,500 m"),
        ("--height -5", "1,500 m"),
        ("--height 400 --width 49", "nearest that works is 50"),
        ("--height 100 --pitches 3", "--pitches"),
        ("--height 1000 --hex-size 2", "99"),
        ("--grade 7", "--grade"),
        ("--px 20000 --only topo.png,key.md", "100 megapixels"),
        ("--px 0 --only topo.png", "--px"),
        ("--only topo.jpg", "topo.png"),
        (
            "--only key.md --out a/key.md/b",
            "cannot write in a/key.md/b",
        ),
        ("--tables nowhere.toml", "nowhere.toml"),
        (&format!("--seed {}", cliff.code.unwrap()), "cragsmith open"),
        ("open nowhere.json", "cannot read nowhere.json"),
        ("open 1R00-0000-0000", "typo"),
        ("open a/key.md", "a/key.md"),
        ("reroll a S999", "S999"),
        ("reroll a nmae", "name"),
    ];
    for (arguments, words) in refusals {
        desk.refuses(arguments, words);
    }
}

#[test]
fn a_changed_or_foreign_file_is_replaced_only_by_force() {
    let (desk, _) = desk_with_cliff();
    desk.run(&format!("--seed 1 --units ft --out a {TEXT}"));
    desk.refuses("--seed 2 --out a", "belongs to another cliff");
    desk.refuses("--seed 1 --grade 1 --out a", "belongs to another cliff");
    desk.write("a/hexes.csv", "mine");
    desk.refuses(
        "--seed 1 --out a --only hexes.csv",
        "not written by cragsmith",
    );
    desk.write("a/key.md", "my notes");
    desk.refuses("--seed 1 --out a", "key.md has been changed");
    desk.run(&format!("--seed 2 --out a --force {TEXT}"));
    assert_ne!(desk.read("a/key.md"), "my notes");
    assert_eq!(desk.read("a/hexes.csv"), "mine");
}

#[test]
fn the_default_folder_takes_a_new_number() {
    let (desk, cliff) = desk_with_cliff();
    let folder = format!("output/{}", slug(&cliff.name));
    desk.run(&format!("--seed 1 {TEXT}"));
    desk.write(&format!("{folder}/key.md"), "my notes");
    for _ in 0..2 {
        desk.run(&format!("--seed 1 {TEXT}"));
    }
    desk.run(&format!("reroll {folder}-2 S1 {TEXT}"));
    assert_eq!(desk.read(&format!("{folder}/key.md")), "my notes");
    assert_eq!(
        desk.read(&format!("{folder}-2/cliff.json")),
        cliff.to_json()
    );
    assert_eq!(
        Cliff::from_json(&desk.read(&format!("{folder}-3/cliff.json")))
            .unwrap()
            .origin
            .recipe
            .rerolls,
        ["S1"]
    );
    assert_eq!(fs::read_dir(desk.path("output")).unwrap().count(), 3);
}

#[test]
fn editing_the_cliff_file_and_opening_it_just_works() {
    let (desk, cliff) = desk_with_cliff();
    for name in ["Kettle Ledge", "Teapot Ledge"] {
        let edited = cliff.to_json().replace(
            &format!("\"{}\"", cliff.stances[0].name),
            &format!("\"{name}\""),
        );
        desk.write("a/cliff.json", &edited);
        let summary = desk.run(&format!("open a/cliff.json --out a {TEXT}"));
        assert_eq!(desk.read("a/cliff.json"), edited);
        let key = desk.read("a/key.md");
        assert!(key.contains(name) && !(key + &summary).contains(cliff.code.as_ref().unwrap()));
    }
    desk.refuses("reroll a/cliff.json S2 --out a --force", "never replaced");
}

#[test]
fn the_last_copy_of_an_edit_is_not_refreshed_away() {
    let (desk, cliff) = desk_with_cliff();
    for name in ["Mine", "Mine Still"] {
        desk.write(
            "mine.json",
            Cliff {
                name: name.into(),
                ..cliff.clone()
            }
            .to_json(),
        );
        desk.run(&format!("open mine.json --out a {TEXT}"));
    }
    fs::remove_file(desk.path("mine.json")).unwrap();
    desk.refuses("--seed 1 --out a", "another cliff");
    desk.run(&format!("open a --units ft --out a {TEXT}"));
    desk.refuses("--seed 1 --out a", "another cliff");
}

#[test]
fn a_name_cannot_leave_the_output_folder_or_command_the_terminal() {
    let (desk, cliff) = desk_with_cliff();
    desk.write(
        "mine.json",
        Cliff {
            name: "../../\x1b[2J 山".into(),
            ..cliff
        }
        .to_json(),
    );
    let printed = desk.run("open mine.json --only topo.svg,topo.png --px 200");
    assert!(desk.path("output/2j-山/topo.png").exists());
    assert!(
        !printed.contains('\x1b') && printed.contains("U+5C71"),
        "{printed}"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    for arguments in ["--json", "--only key.md", "completions bash"] {
        let mut child = desk
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_everything_as_it_was() {
    let (desk, _) = desk_with_cliff();
    let before = desk.files();
    let sheets = "--seed 1 --units ft --only encounters.md,key.md --out";
    for arguments in [
        format!("{sheets} a"),
        format!("{sheets} b/c"),
        "tables export b/c".into(),
    ] {
        // A cap on the size of files fails a write part of the way through, as a full disk does.
        let script = format!("ulimit -f 8; \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_cragsmith")])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write in"));
        assert!(desk.files() == before);
    }
}

#[test]
fn the_code_in_the_help_opens() {
    let desk = Desk::new();
    let help = desk.run("--help");
    let (_, example) = help.split_once("cragsmith open ").unwrap();
    let code = example.split_whitespace().next().unwrap();
    assert!(desk.run(&format!("open {code} --json")).contains(code));
}
