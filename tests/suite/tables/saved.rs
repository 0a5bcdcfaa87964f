//! Tables as referees already keep them.

use cragsmith::front::text::{self, Format, Sort};
use cragsmith::tables::{FileAccount, Source, TableChoice};
use cragsmith::{Recipe, Result, Tables, generate};

use crate::desk::Desk;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/saved/tables");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}")).unwrap()
}

fn source(name: &str, bytes: impl AsRef<[u8]>) -> Source {
    let text = text::read(bytes.as_ref()).unwrap().into();
    Source {
        name: name.into(),
        text,
    }
}

fn chosen(source: Source, part: Option<&str>, table: &str) -> Result<Tables> {
    let choice = TableChoice {
        file: source.name.clone(),
        part: part.map(Into::into),
        table: table.into(),
    };
    Tables::with_choices(&[source], &[choice])
}

/// Each table's rows as a cliff draws on them: `weight name: text (secret)`, between bars.
fn understood(source: Source) -> Vec<(String, String)> {
    let name = source.name.clone();
    let tables = Tables::with(&[source]).unwrap_or_else(|error| panic!("{name}: {error}"));
    let table = |name: &str| {
        let batch = tables
            .all()
            .find(|batch| batch.is_extra && batch.table == name)
            .unwrap();
        let rows = batch
            .written()
            .zip(batch.rows().unwrap().1)
            .map(|(written, row)| {
                let field = |field| written.get(field).and_then(toml::Value::as_str);
                let name = field("name")
                    .map(|name| format!("{name}: "))
                    .unwrap_or_default();
                let secret = field("secret")
                    .map(|secret| format!(" ({secret})"))
                    .unwrap_or_default();
                format!("{} {name}{}{secret}", row.weight.unwrap_or(1.0), row.gist())
            });
        (name.to_owned(), Vec::from_iter(rows).join(" | "))
    };
    tables.accounts()[0]
        .tables
        .iter()
        .map(|own| table(&own.name))
        .collect()
}

fn rows(name: &str, text: impl AsRef<[u8]>) -> String {
    Vec::from_iter(
        understood(source(name, text))
            .into_iter()
            .map(|(_, rows)| rows),
    )
    .join(" || ")
}

fn account(name: &str, text: impl AsRef<[u8]>) -> FileAccount {
    Tables::with(&[source(name, text)]).unwrap().accounts()[0].clone()
}

const FIVE_IN_SIX: &str = "5 A bent nail. | 1 A tin cup.";
const TWO: &str = "1 A bent nail. | 1 A wet glove.";
const SOCK: &str = "1 A sock hangs here. (Holds key.) | 1 A kettle steams. (Poison.)";

#[rustfmt::skip]
const SAMPLES: [(&str, &str); 31] = [
    ("alias.md", "1 A goat chews a rope. | 1 A tin cup rolls by."),
    ("block-id.md", "1 A bent nail. | 1 A wet glove. | 1 A tin cup."),
    ("bold-numbers.md", FIVE_IN_SIX),
    ("comma-list.md", "3 A bent nail. | 2 A wet glove. | 1 A tin cup."),
    ("comments.md", "1 A red sock. (GM only: it holds the key) | 1 A kettle. (GM: poisoned. The owner is the murderer.)"),
    ("d666.md", "108 A bent nail. | 108 A wet glove."),
    ("describe.txt", "5 A bent nail. | 1 A tin cup. || 1 Tar. | 1 Wet wool."),
    ("extra-columns.csv", "1 nail: A bent nail. | 1 cup: A tin cup."),
    ("foundry.json", "1 A bent nail. | 1 A tin cup."),
    ("front-matter.md", TWO),
    ("gm-column.csv", "1 A sock. (Holds key.) | 1 A kettle. (Poison.)"),
    ("inline-dice.md", "1 2d4 bent nails. | 1 A wet glove. It drips."),
    ("links.md", "1 A Ledge Goat chews a rope. | 1 A tin cup rolls by."),
    ("negative.md", "1 A gale. | 2 A breeze. | 3 Still air. | 3 A warm draught."),
    ("notes-column.csv", SOCK),
    ("open-end.md", FIVE_IN_SIX),
    ("perchance.txt", "5 A bent nail. | 1 A tin cup. || 1 Tar."),
    ("prose.md", TWO),
    ("range-columns.md", "5 A bent nail. | 1 A tin cup. || 2 A bent nail. | 4 A tin cup."),
    ("range-own-line.txt", "90 A bent nail. | 10 A tin cup."),
    ("secret-column.md", "1 A red sock. (It holds the key to the vault.) | 1 A small shrine. (The priest is a murderer.) | 2 A kettle. (The tea is poisoned.)"),
    ("seen-column.csv", SOCK),
    ("side-by-side.md", "1 A bent nail. | 1 A wet glove. | 1 A tin cup. | 1 A cork."),
    ("two-columns.md", "1 Grey | 1 Wet || 1 Ledge | 1 Nose"),
    ("two-tables.md", "1 A bent nail. | 1 A wet glove. || 1 Tar. | 1 Wet wool."),
    ("two-text.csv", "1 Drip Ledge: Water falls here, one drop at a time. | 1 Owl Step: Pellets cover the floor."),
    ("weight-column.md", "5 A red sock. | 1 A kettle."),
    ("windows.csv", "1 The giant’s café. | 1 A “bell”. | 1 x | 1 y"),
    ("workbook.ods", "5 A cairn on the arête. (It hides a key.) | 1 A wet glove."),
    ("workbook.xlsx", "1 a | 1 b"),
    ("wrapped.txt", "1 A bent nail, driven in beside a much older one. | 1 A wet glove that still holds the shape of a hand. | 1 A tin cup."),
];

#[test]
fn each_sample_gives_its_rows_however_its_lines_end() {
    assert_eq!(std::fs::read_dir(FOLDER).unwrap().count(), SAMPLES.len());
    for (name, expected) in SAMPLES {
        let text = source(name, sample(name)).text.replace("\r\n", "\n");
        assert_eq!(Format::of_text(&text).sort(), Sort::Tables, "{name}");
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(rows(name, text.replace('\n', end)), expected, "{name}");
        }
    }
}

#[test]
fn several_tables_are_named_after_their_headings_or_columns() {
    for (file, names) in [
        ("two-tables.md", ["finds", "smells"]),
        ("describe.txt", ["find", "smell"]),
        ("perchance.txt", ["find", "smell"]),
        ("range-columns.md", ["low", "high"]),
        ("two-columns.md", ["first", "second"]),
    ] {
        let tables = understood(source(file, sample(file)));
        assert_eq!(
            Vec::from_iter(
                tables
                    .iter()
                    .map(|(name, _)| name.trim_start_matches("my-"))
            ),
            names
        );
    }
}

#[test]
fn one_table_reads_alike_in_many_layouts() {
    for (name, text) in [
        (
            "a.md",
            "| | |\n|-|-|\n| **d6** | **Find** |\n| **1-5** | A bent nail. |\n| **6** | A tin cup. |",
        ),
        ("a.md", "| 1-5 | A bent nail. |\n|-|-|\n| 6 | A tin cup. |"),
        (
            "a.txt",
            "| d6 | Find |\n| 1-5 | A bent nail. |\n| 6 | A tin cup. |",
        ),
        (
            "a.md",
            "> [!note] Finds\n> | d6 | Find |\n> |-|-|\n> | 1 to 5 | A bent nail. |\n> | 6 or more | A tin cup. |",
        ),
        (
            "a.md",
            "Here you go:\n\n```markdown\n| d6 | Find |\n|-|-|\n| 1-5 | A bent nail. |\n| 6 | A tin cup. |\n```",
        ),
        (
            "a.md",
            "# Finds\nRoll once.\n\n- Never twice.\n\n**1-5.** A bent nail.\n**6.** A tin cup. ^id",
        ),
        (
            "a.md",
            "%%\n| d6 | Old |\n|-|-|\n| 1-6 | A draft. |\n%%\n\n- 1-5: A bent nail.\n- 6: A tin cup.",
        ),
        (
            "a.csv",
            "My finds,,\n,,\nMIN,MAX,RESULT\n1,5,A bent nail.\n6,6,A tin cup.",
        ),
        ("a.txt", "Result;Weight\nA bent nail.;5\nA tin cup.;1"),
        (
            "a.md",
            "| d6 | 1-5 | 6 |\n|-|-|-|\n| 1 | A bent nail. | A tin cup. |",
        ),
        (
            "a.json",
            r#"{"formula":"1d6","results":[{"description":"<p>A @UUID[Item.x]{bent nail}.</p>","name":"","range":[1,5]},{"name":"A tin cup.","range":[6,6]}]}"#,
        ),
    ] {
        assert_eq!(rows(name, text), FIVE_IN_SIX, "{text}");
    }
    let stacked = "Finds,\nd2,Find\n1,A nail.\n2,A cup.\n,\nSmells,\nd2,Smell\n1,Tar.\n2,Wool.";
    assert_eq!(
        rows("a.csv", stacked),
        "1 A nail. | 1 A cup. || 1 Tar. | 1 Wool."
    );
    let two_dice = "d6,d6,Find\n1-4,1-3,A nail.\n,4-6,A cup.\n5-6,1-3,Tar.\n,4-6,Wool.";
    assert_eq!(
        rows("a.csv", two_dice),
        "12 A nail. | 12 A cup. | 6 Tar. | 6 Wool."
    );
}

fn refusal(name: &str, text: &str) -> String {
    Tables::with(&[source(name, text)]).unwrap_err().to_string()
}

#[test]
fn a_note_with_no_heading_is_a_secret() {
    for heading in ["Result", "Encounter"] {
        let table =
            format!("d2,{heading},Secret\n1,Goats,Salt.,They are the cult.\n2,A ghost,René");
        assert_eq!(
            rows("a.csv", table),
            "1 Goats (Salt. They are the cult.) | 1 A ghost (René)"
        );
    }
}

#[test]
fn amounts_are_not_rolls() {
    assert_eq!(
        rows("a.txt", "3 goats\n2 bandits\n1 ghost\n4 crows\nA rock"),
        "1 3 goats | 1 2 bandits | 1 1 ghost | 1 4 crows | 1 A rock"
    );
    assert_eq!(
        rows("a.txt", "1 A rope\n20 feet long\n2 Tar\n3 Wool\n4 Salt"),
        "1 A rope 20 feet long | 1 Tar | 1 Wool | 1 Salt"
    );
}

#[test]
fn a_lines_roll_may_have_words_in_it() {
    assert_eq!(
        rows(
            "a.txt",
            "1–2 Goats\n3 or 4 Ghost\n5 to 7 Dragon\n8 or more Ice"
        ),
        "2 Goats | 2 Ghost | 3 Dragon | 1 Ice"
    );
}

#[test]
fn a_weight_may_be_a_fraction_but_is_never_guessed_at() {
    let table = |cup: &str, key: &str| format!("Item;Chance\nA cup.;{cup}\nA key.;{key}");
    for [cup, key] in [["3 in 4", "1-in-4"], ["3/4", "1/4"], ["0,750", "0,25"]] {
        assert_eq!(rows("a.csv", table(cup, key)), "0.75 A cup. | 0.25 A key.");
    }
    assert!(refusal("detail.csv", &table("1,000", "2")).contains("thousands or decimals"));
    assert!(refusal("detail.csv", &table("50%", "1/2")).contains("percentages and fractions"));
}

#[test]
fn a_header_may_take_two_rows() {
    assert_eq!(
        rows(
            "a.csv",
            "Details,Values\nResult,Weight\nA bent nail.,5\nA tin cup.,1"
        ),
        FIVE_IN_SIX
    );
    assert_eq!(
        rows(
            "a.csv",
            "Dice,Players,GM only\nd2,Item,Description\n1,Tea,It is poison.\n2,Tar,"
        ),
        "1 Tea (It is poison.) | 1 Tar"
    );
    assert_eq!(
        rows("a.csv", "Text,Number,Damage\nGoats,2d6,1d4"),
        "1 Goats (Number: 2d6. Damage: 1d4)"
    );
}

#[test]
fn a_range_that_became_a_dates_number_is_refused() {
    let message = refusal(
        "encounters.csv",
        "d6,Result\n46024,Goats\n46085,Ghost\n5,Ice\n6,Tar",
    );
    assert!(
        message.contains(":3: `46085` looks like the number of a date"),
        "{message}"
    );
}

#[test]
fn slots_and_conditions_still_work_in_a_note() {
    let note = "## Finds\n| d2 | Find |\n|-|-|\n| 1 | A [red|blue] [Smell] sock. |\n| 2 | `dice: [[Note^odd]]` [see p. 4] |\n\n\
                ## Smells\n- <desert> dusty\n- damp\n\n^odd";
    assert_eq!(
        rows("a.md", note).split(" || ").next(),
        Some("1 A [red|blue] [smells] sock. | 1 [smells] \\[see p. 4\\]")
    );
    assert_eq!(
        account("a.md", note).tables[1].summary,
        "2 rows, used by the slot [smells]"
    );
}

#[test]
fn the_account_names_each_column_and_all_that_is_left_out() {
    let columns = &account("a.csv", sample("extra-columns.csv")).tables[0].columns;
    assert_eq!(
        columns.join("; "),
        "ID: left out; Name: name; Cost: left out; Encumbrance: left out; Description: read aloud"
    );
    assert_eq!(
        account("a.md", sample("prose.md")).left_out,
        ["prose: lines 1, 8"]
    );
    let only_secrets = Tables::with(&[source("detail.csv", "d2,GM secret\n1,Poison.\n2,A key.")]);
    assert!(
        only_secrets
            .unwrap_err()
            .to_string()
            .contains("only secrets")
    );
}

#[test]
fn a_files_name_does_not_change_the_cliff() {
    let rows = "A sock.\nA kettle.";
    let digest = |name: &str| Tables::with(&[source(name, rows)]).unwrap().extra_digest();
    for name in [
        "detail (1).txt",
        "My tables - Details.csv",
        "Ledge finds.md",
    ] {
        assert_eq!(digest(name), digest("detail.txt"), "{name}");
    }
    let tables = chosen(source("x.txt", rows), None, "Things on ledges").unwrap();
    assert_eq!(tables.extra_digest(), digest("detail.txt"));
    assert!(account("Tavern names.txt", rows).tables[0].is_undecided);
}

#[test]
fn a_choice_among_several_tables_is_asked_for() {
    let columns = || source("words.md", sample("two-columns.md"));
    let message = chosen(columns(), None, "names").unwrap_err().to_string();
    assert!(
        message.contains("first, second") && message.contains("words.md#first:names"),
        "{message}"
    );
    let tables = chosen(columns(), Some("Second"), "names").unwrap();
    assert_eq!(
        Vec::from_iter(
            tables
                .extra()
                .map(|batch| (&*batch.table, batch.json().contains("Nose")))
        ),
        [("name", true)]
    );
}

#[test]
fn a_referees_encounter_table_is_the_cliffs_whole_table() {
    let table = |text: &str| {
        let tables = Tables::with(&[source("My tables - encounters.csv", text)]).unwrap();
        let encounters = generate(&Recipe::default(), &tables).unwrap().encounters;
        let rows = encounters
            .rows
            .iter()
            .map(|row| format!("{}-{} {} {}", row.min, row.max, row.text.0, row.secret.0));
        format!("{}: {}", encounters.dice, Vec::from_iter(rows).join("| "))
    };
    assert_eq!(
        table("2d6,Encounter,GM\n2-6,Wings.,A harpy.\n7,—,\n8+,Bleating.,Goats."),
        "2d6: 2-6 Wings. A harpy.| 7-7 Nothing. | 8-12 Bleating. Goats."
    );
    assert_eq!(
        table("Text,Weight\nWings.,30\nBleating.,10"),
        "1d4: 1-3 Wings. | 4-4 Bleating. "
    );
}

#[test]
fn the_command_takes_a_use_after_a_colon_and_reads_workbooks_in_folders() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/book.xlsx", sample("workbook.xlsx"));
    desk.write("mine/notes.pdf", "%PDF");
    desk.write("two.md", sample("two-tables.md"));
    let printed = desk.run("tables show book --tables mine");
    for words in [
        "text = \"b\"",
        "notes.pdf is passed over",
        "book.xlsx:ledges",
    ] {
        assert!(printed.contains(words), "{words}: {printed}");
    }
    assert!(
        desk.run("tables show treasure --tables two.md#Smells:treasure")
            .contains("Wet wool")
    );
    desk.refuses(
        "tables list --tables two.md#smels:treasure",
        "Did you mean `smells`?",
    );
}
