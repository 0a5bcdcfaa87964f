//! A referee's own tables.

mod saved;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cragsmith::dice::Stream;
use cragsmith::tables::Source;
use cragsmith::{Cliff, Recipe, Result, Tables, generate};

static CLIFF: LazyLock<Cliff> =
    LazyLock::new(|| generate(&Recipe::default(), &Tables::built_in()).unwrap());

fn load(files: &[(&str, &str)]) -> Result<Tables> {
    Tables::with(&Vec::from_iter(files.iter().map(|&(name, text)| Source {
        name: name.into(),
        text: text.into(),
    })))
}

fn roll(tables: &Tables, table: &str, seed: u64) -> Result<String> {
    Ok(
        cragsmith::front::tables::sample(&CLIFF, table, tables, &mut Stream::new(seed))??
            .remove(0)
            .1
            .text
            .0,
    )
}

/// Each row's text and weight.
fn rows(name: &str, text: &str) -> Vec<(String, f64)> {
    let tables = load(&[(name, text)]).unwrap_or_else(|error| panic!("{text}: {error}"));
    let rows = tables.batches("loot", "weird")[0].rows().unwrap().1;
    rows.iter()
        .map(|row| (row.gist().into(), row.weight.unwrap_or(1.0)))
        .collect()
}

#[test]
fn the_built_in_tables_pass_their_own_check_and_export_whole() {
    let exported = Tables::with(&Tables::export()).unwrap();
    assert_eq!(exported.warnings(), [""; 0]);
    let cliff = generate(&Recipe::default(), &exported).unwrap();
    assert!(
        Cliff {
            code: CLIFF.code.clone(),
            origin: CLIFF.origin.clone(),
            ..cliff
        } == *CLIFF
    );
}

#[test]
fn slots_bind_inflect_and_agree() {
    let pack = r#"
        fowl = [{ text = "emu", plural = "emus galore" }]
        saying = [{ let = { a = "[b]!", b = "[1d1+2:words]" }, text = "a [fowl], [fowl:plural], [a] [owl|owl:plural:title] \\[[@fowl]\\]" }]"#;
    assert_eq!(
        roll(&load(&[("p.toml", pack)]).unwrap(), "saying", 0).unwrap(),
        "an emu, emus galore, three! Owls [emu]"
    );
}

#[test]
fn ranges_weigh_rows_as_their_dice_would() {
    let weights =
        |text| Vec::from_iter(rows("loot.txt", text).into_iter().map(|(_, weight)| weight));
    assert_eq!(weights("01-95 a\n96-00 b"), [95.0, 5.0]);
    assert_eq!(weights("2-6 a\n7 b\n8-12 c"), [15.0, 6.0, 15.0]);
    assert_eq!(weights("3-9 a\n10 b\n11-18 c"), [81.0, 27.0, 108.0]);
    assert_eq!(weights("11-26 a\n31-66 b"), [12.0, 24.0]);
    let (tables, mut counts) = (
        load(&[("loot.txt", "1-3 a\n4 b")]).unwrap(),
        BTreeMap::<_, u32>::new(),
    );
    (0..400).for_each(|seed| {
        *counts
            .entry(roll(&tables, "loot", seed).unwrap())
            .or_default() += 1
    });
    assert!((270..330).contains(&counts["a"]), "{counts:?}");
}

#[test]
fn lists_and_spreadsheets_read_as_people_save_them() {
    let expected = vec![("a rope, frayed".to_owned(), 3.0), ("2 pitons".into(), 1.0)];
    for (name, text) in [
        (
            "loot.txt",
            "d4 Loot\r\n\r\n1–3. a rope, frayed\r\n4) 2 pitons\r\n",
        ),
        (
            "Loot.md",
            "# Loot\n| d4 | Thing |\n|---|---|\n| 1-3 | a rope, frayed |\n| 4 | 2 pitons |",
        ),
        ("loot.csv", "\u{feff}1-3,\"a rope, frayed\"\n4,2 pitons"),
        (
            "loot.csv",
            "My loot;;\nThing;Weight;\na rope, frayed;3,0;\n;;\n2 pitons;1;\n",
        ),
        (
            "loot.csv",
            "d4,Result,Page,Notes\n1-3,\"a rope, frayed\",9,mine\n4,2 pitons,2,",
        ),
        (
            "loot.csv",
            "```csv\ntext,weight\n\"a rope, frayed\",3\n2 pitons,1\nTotal,4\n```",
        ),
        ("LOOT.TSV", "a rope, frayed\t3\r2 pitons\t1\r"),
    ] {
        assert_eq!(rows(name, text), expected, "{text}");
    }
    let even = vec![("a rope, frayed".to_owned(), 1.0), ("2 pitons".into(), 1.0)];
    assert_eq!(rows("loot.txt", "- a rope, frayed\n- 2 pitons"), even);
    assert_eq!(rows("loot.csv", "text\n\"a rope, frayed\"\n2 pitons"), even);
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_mend() {
    for (name, text, line, mend) in [
        (
            "a.toml",
            "detail = [\n\"ok\",\n\"A [tresure].\"]",
            3,
            "Did you mean `treasure`?",
        ),
        (
            "a.toml",
            "[[detail]]\ntext = \"x\"\nsecrit = \"y\"",
            3,
            "Did you mean `secret`?",
        ),
        (
            "a.toml",
            "[[detail]]\ntext = \"x\"\nwhen = \"granit\"",
            3,
            "Did you mean `granite`?",
        ),
        (
            "a.toml",
            "[[detail]]\ntext = \"x\"\nsecret = \"{test luk}\"",
            3,
            "Did you mean `luck`?",
        ),
        (
            "a.toml",
            "[[detail]]\ntext = \"x\"\ncreatures = [\"nobody\"]",
            3,
            "no creature",
        ),
        (
            "a.toml",
            "\n[[pressure]]\ntext = \"x\"",
            2,
            "needs `name`, `question`",
        ),
        (
            "a.toml",
            "\nhen = [\"[egg]\"]\negg = [\"[hen]\"]",
            2,
            "`hen` → `egg` → `hen` goes round in a cycle",
        ),
        (
            "a.toml",
            "\nreplace = [\"detial\"]",
            2,
            "Did you mean `detail`?",
        ),
        ("a.toml", "\ndetail = [“x”]", 2, "straight quotes"),
        ("a.toml", "\ndetail =\u{a0}['x']", 2, "no-break space"),
        ("detail.txt", "ok\nA [red|blue sock", 2, "never closed"),
        ("detail.txt", "It is [length] long", 1, "stands for nothing"),
        ("detail.txt", "See {S12}", 1, "means nothing"),
        ("detail.txt", "ok\nIt is {grade 4}", 2, "a Grade is secret"),
        ("a.txt", "1-2 x\n4-6 y", 2, "Start this range at 3"),
        (
            "a.csv",
            "roll,text\n1-3,x\n3-6,y",
            3,
            "two rows come up on 3",
        ),
        ("a.csv", "roll,text\n03-Jan,x\n4,y", 2, "into a date"),
    ] {
        let error = load(&[(name, text)]).unwrap_err().to_string();
        assert!(
            error.contains(&format!("{name}:{line}: ")) && error.contains(mend),
            "{text}\n{error}"
        );
    }
    let misspelt = load(&[("a.toml", "\ntheme = 'clasic'\ndetail = ['x']\nomen = ['y']")]).unwrap();
    assert_eq!(
        misspelt.warnings(),
        ["a.toml:2: `clasic` is a new theme. Did you mean `classic`?"]
    );
    assert!(
        load(&[("a.toml", "detial = ['x']")]).unwrap().warnings()[0]
            .contains("Did you mean `detail`?")
    );
}

#[test]
fn a_table_that_runs_away_is_refused() {
    let chain = |row: &dyn Fn(usize) -> String, links| {
        (0..links)
            .map(|n| format!("t{n} = [\"{}\"]\n", row(n + 1)))
            .collect::<String>()
    };
    let laughs =
        |end: &str| chain(&|n| format!("[t{n}]").repeat(10), 12) + &format!("t12 = [\"{end}\"]");
    let refusal = |pack: &str| {
        load(&[("a.toml", pack)])
            .and_then(|tables| roll(&tables, "t0", 0))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&laughs("ha")).contains("64 kB"));
    assert!(refusal(&laughs("[|]")).contains("too many slots"));
    let deep = |links| chain(&|n| format!("[t{n}]"), links) + &format!("t{links} = [\"end\"]");
    assert!(refusal(&deep(32)).contains("32 deep"));
    assert_eq!(
        roll(&load(&[("a.toml", &deep(31))]).unwrap(), "t0", 0).unwrap(),
        "end"
    );
}

#[test]
fn the_digest_follows_the_rows_and_not_the_files() {
    let digest = |files: &[(&str, &str)]| load(files).unwrap().extra_digest();
    let plain = digest(&[
        ("a.toml", "omen = [\"x\"]\n"),
        ("b.toml", "omen = [\"y\"]\n"),
    ]);
    assert_eq!(
        plain,
        digest(&[
            ("omen.txt", "y\r\n"),
            ("z/c.toml", "# mine\r\nomen = [\r\n'x']")
        ])
    );
    assert_ne!(
        plain,
        digest(&[
            ("a.toml", "omen = [\"x\"]\n"),
            ("b.toml", "omen = [\"z\"]\n")
        ])
    );
    assert_eq!((plain.is_some(), digest(&[])), (true, None));
}

#[test]
fn new_prose_replaces_the_old_and_leaves_the_rock_alone() {
    let pack = "replace = ['look-rock']\nlook-rock = ['it is all marzipan']";
    let cliff = generate(&Recipe::default(), &load(&[("a.toml", pack)]).unwrap()).unwrap();
    assert!(cliff.environs.text.0.contains("It is all marzipan."));
    assert!(
        cliff.rock == CLIFF.rock && cliff.hexes == CLIFF.hexes && cliff.pitches == CLIFF.pitches
    );
}

#[test]
fn the_example_pack_adds_a_theme() {
    let tables = load(&[
        (
            "salt-mine.toml",
            include_str!("../../examples/salt-mine/salt-mine.toml"),
        ),
        (
            "salt-find.csv",
            include_str!("../../examples/salt-mine/salt-find.csv"),
        ),
        (
            "detail.txt",
            include_str!("../../examples/salt-mine/detail.txt"),
        ),
    ]);
    let recipe = Recipe {
        theme: Some("salt".into()),
        ..Recipe::default()
    };
    let cliff = generate(&recipe, &tables.unwrap()).unwrap();
    assert_eq!(
        (cliff.check(), &*cliff.landmark.unwrap().name),
        (Ok(()), "The Galleries")
    );
    assert!(
        cliff
            .creatures
            .iter()
            .any(|creature| creature.id == "saltman")
    );
    assert!(
        generate(&recipe, &Tables::built_in())
            .unwrap_err()
            .to_string()
            .contains("no theme called `salt`")
    );
}
