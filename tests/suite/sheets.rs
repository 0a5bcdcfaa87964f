//! The key and the files made of it. tests/sheets reads the same files back with their real readers.

use std::collections::BTreeSet;

use cragsmith::cliff::Stocking;
use cragsmith::press::{Press, Sheet};
use cragsmith::view::{Paper, Rules};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View};

fn rolled(recipe: Recipe) -> Cliff {
    cragsmith::generate(&recipe, &Tables::built_in()).unwrap()
}

fn cliff(seed: u64) -> Cliff {
    rolled(Recipe {
        seed,
        ..Recipe::default()
    })
}

fn view(cliff: &Cliff) -> View<'_> {
    View::new(cliff, Presentation::default())
}

fn text(press: &Press, sheet: Sheet) -> String {
    String::from_utf8(press.print(sheet).unwrap()).unwrap()
}

/// What stands between each `open` and the next `close`.
fn between<'a>(text: &'a str, open: &str, close: char) -> Vec<&'a str> {
    text.split(open)
        .skip(1)
        .filter_map(|rest| rest.split(close).next())
        .collect()
}

/// Markdown with the words of its links, and not their addresses.
fn without_links(markdown: &str) -> String {
    let mut parts = markdown.split("](#");
    let first = parts.next().unwrap_or_default().to_owned();
    parts
        .fold(first, |words, part| words + part.split_once(')').unwrap().1)
        .replace('[', "")
}

#[test]
fn the_key_has_every_place_and_every_link_arrives() {
    let recipes = [
        (None, Stocking::Full),
        (Some(20), Stocking::Bare),
        (Some(600), Stocking::Full),
    ];
    for (seed, (height_m, stocking)) in (1..).zip(recipes) {
        let cliff = rolled(Recipe {
            seed,
            height_m,
            stocking,
            ..Recipe::default()
        });
        let press = Press::new(view(&cliff));
        let (key, entries) = (text(&press, Sheet::Key), press.entries());
        let ids = cliff
            .stances
            .iter()
            .map(|stance| &stance.id)
            .chain(cliff.pitches.iter().map(|pitch| &pitch.id));
        for id in ids {
            let name = cliff.name_of(id).unwrap();
            assert!(
                key.contains(name) && entries.contains_key(id),
                "{id} {name}"
            );
        }
        assert!(
            cliff.hexes.iter().all(
                |hex| key.contains(&hex.id) && entries.contains_key(&format!("hex-{}", hex.id))
            )
        );
        let lower = key.to_lowercase();
        let words = between(&lower, "## ", '\n')
            .into_iter()
            .filter(|heading| heading.chars().all(char::is_alphanumeric));
        let anchors: BTreeSet<_> = between(&key, "<a id=\"", '"')
            .into_iter()
            .chain(words)
            .collect();
        let links = between(&key, "](#", ')');
        assert!(links.len() > 2 * cliff.pitches.len());
        assert!(
            links
                .iter()
                .all(|link| anchors.contains(&link.replace("%20", " ")[..]))
        );
        assert!(
            !key.contains(['{', '}']) && !key.contains("> \n") && !key.contains("**Referee:**\n"),
            "{key}"
        );
    }
}

#[test]
fn nothing_secret_is_marked_for_reading_aloud() {
    for cliff in (1..=6).map(cliff) {
        let key = text(&Press::new(view(&cliff)), Sheet::Key).replace(['\\', '*'], "");
        let page = text(&Press::new(view(&cliff)), Sheet::Page);
        let italics = page
            .split("<i>")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once("</i>")?.0));
        let italics =
            italics.flat_map(|html| html.split('<').map(|part| part.rsplit('>').next().unwrap()));
        let aloud = without_links(&between(&key, "\n> ", '\n').concat())
            + &String::from_iter(italics).replace("&apos;", "'");
        let secrets = cliff
            .stances
            .iter()
            .map(|stance| &stance.secret)
            .chain(cliff.pitches.iter().map(|pitch| &pitch.secret));
        let secrets: Vec<_> = secrets
            .filter(|secret| !secret.is_empty())
            .map(|secret| view(&cliff).plain(secret))
            .collect();
        assert!(!secrets.is_empty() && secrets.iter().all(|secret| !aloud.contains(secret)));
        assert!(
            cliff
                .stances
                .iter()
                .all(|stance| aloud.contains(&view(&cliff).plain(&stance.text)))
        );
    }
}

#[test]
fn the_referees_text_has_the_share_code_and_the_players_sheets_carry_no_cliff() {
    let cliff = cliff(2);
    let press = Press::new(view(&cliff));
    for sheet in [Sheet::Key, Sheet::Encounters, Sheet::Page, Sheet::Hexes] {
        assert!(
            text(&press, sheet).contains(cliff.code.as_ref().unwrap()),
            "{sheet}"
        );
    }
    let opens = |sheet| {
        cragsmith::share::open_file(&press.print(sheet).unwrap(), &Tables::built_in()).is_ok()
    };
    assert_eq!(
        [
            Sheet::Topo,
            Sheet::Hexmap,
            Sheet::Page,
            Sheet::Players,
            Sheet::Vtt
        ]
        .map(opens),
        [true, true, true, false, false]
    );
}

#[test]
fn the_key_shows_only_pictures_that_are_written() {
    let cliff = cliff(3);
    let pictures = |job: &[Sheet]| {
        let key = text(&Press::new(view(&cliff)).beside(job), Sheet::Key);
        between(&key, "![", ')')
            .iter()
            .map(|picture| picture.rsplit('(').next().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(pictures(Sheet::ALL), "topo.png hexmap.png");
    assert_eq!(pictures(&[Sheet::Key, Sheet::TopoSvg]), "topo.svg");
    assert_eq!(pictures(&[Sheet::Key]), "");
}

#[test]
fn a_default_booklet_is_two_pages_of_key_and_three_more_within_two_megabytes() {
    for (seed, rules) in (1..=8).zip(Rules::ALL.iter().cycle()) {
        let (cliff, paper) = (cliff(seed), Paper::ALL[seed as usize / 5]);
        let press = Press::new(View::new(
            &cliff,
            Presentation {
                paper,
                rules: *rules,
                ..Presentation::default()
            },
        ));
        let booklet = press.print(Sheet::Booklet).unwrap();
        let pages = String::from_utf8_lossy(&booklet)
            .matches("/MediaBox")
            .count();
        assert!(
            pages == 5 && booklet.len() <= 2_000_000,
            "seed {seed}: {pages} pages, {} bytes",
            booklet.len()
        );
        assert_eq!(booklet, press.print(Sheet::Booklet).unwrap());
    }
}

#[test]
fn the_battle_map_is_on_foundrys_grid_to_the_far_corner() {
    for (height_m, hex_size_m) in [(20, None), (110, Some(5)), (130, None), (1000, None)] {
        let cliff = rolled(Recipe {
            seed: 5,
            height_m: Some(height_m),
            hex_size_m,
            ..Recipe::default()
        });
        let (frame, hex_px) = Press::new(view(&cliff)).atlas().vtt_frame();
        let (grid, size) = (&cliff.hex_grid, f64::from(hex_px));
        assert!(
            frame.size.max_side() <= 4096.0 && hex_px >= 20,
            "Foundry's smallest grid is 20 px"
        );
        for cell in [
            (1, 1),
            (2, 1),
            (grid.columns - 1, grid.rows),
            (grid.columns, grid.rows),
        ] {
            let at = frame.place(grid.centre(cell));
            let column = ((at.x * 3_f64.sqrt() / size - 1.0) / 1.5).round();
            let sunk = if column % 2.0 == 0.0 { size / 2.0 } else { 0.0 };
            let centre = (
                size * (1.5 * column + 1.0) / 3_f64.sqrt(),
                ((at.y - sunk) / size).round() * size + sunk,
            );
            assert!(
                at.distance(centre.into()) < 0.01 && frame.size.to_rect().contains(at),
                "{height_m} m, hex {cell:?}"
            );
        }
    }
}

#[test]
fn no_cell_of_the_hex_key_is_a_formula() {
    let mut cliff = cliff(4);
    for (stance, name) in
        cliff
            .stances
            .iter_mut()
            .zip(["=1+1", "@SUM(A1)", "a,\"b\"\nc", "Ærøskøbing"])
    {
        stance.name = name.into();
    }
    let sheet = Press::new(View::new(
        &cliff,
        Presentation {
            rules: Rules::Ose,
            ..Presentation::default()
        },
    ))
    .print(Sheet::Hexes)
    .unwrap();
    let rows: Vec<_> = csv::Reader::from_reader(&sheet[..])
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), cliff.hexes.len());
    let cells: Vec<_> = rows.iter().flatten().collect();
    assert!(cells.iter().all(|cell| !cell.starts_with(['=', '@'])));
    for kept in ["=1+1 (S1)", "a,\"b\" c (S3)", "Ærøskøbing (S4)"] {
        assert!(cells.iter().any(|cell| cell.contains(kept)), "{kept}");
    }
}

#[test]
fn a_character_that_the_fonts_lack_is_reported() {
    let mut cliff = cliff(1);
    cliff.name = "Ærøskøbing".into();
    assert_eq!(Press::new(view(&cliff)).notes(), [""; 0]);
    cliff.stances[0].name = "龍 Ledge".into();
    assert!(Press::new(view(&cliff)).notes()[0].contains("龍 (U+9F8D)"));
    assert_eq!(
        Press::new(view(&cliff)).beside(&[Sheet::Key]).notes(),
        [""; 0]
    );
}

#[test]
fn a_cliff_with_no_words_or_far_too_many_prints_every_sheet() {
    let full = rolled(Recipe {
        seed: 1,
        height_m: Some(30),
        ..Recipe::default()
    });
    let bare = Cliff {
        environs: full.environs.clone(),
        rock: full.rock.clone(),
        hex_grid: full.hex_grid,
        ..Cliff::default()
    };
    let mut long = full;
    (long.name, long.stances[0].name) = ("W".repeat(400), "Ledge ".repeat(200));
    (long.stances[0].secret, long.encounters.rows[0].secret) =
        ("Scree. ".repeat(3000).into(), "Bats. ".repeat(3000).into());
    for cliff in [bare, long] {
        let press = Press::new(View::new(
            &cliff,
            Presentation {
                px: Some(200),
                ..Presentation::default()
            },
        ));
        assert!(
            Sheet::ALL
                .iter()
                .all(|sheet| !press.print(*sheet).unwrap().is_empty())
        );
    }
}
