//! From a map's hexes to their cliffs, and the `range` command.

use std::collections::BTreeSet;
use std::fs;

use cragsmith::cliff::{Climate, Compass, RockKind, Shape, Stocking};
use cragsmith::front::scene::{Colour, Figure};
use cragsmith::range::{CliffHex, HexMap, Offset, Overview, Plan, Range, Reading};
use cragsmith::view::Style;
use cragsmith::{Presentation, Recipe, Tables, generate};
use serde_json::Value;

use crate::desk::Desk;

const MAP: &str = "0101 mountain \"<script>|*x*\"\n0102 mountain \"=1+1\"\n0201 hill\n0202 crag \"../x\"\n0909 peak\n";

fn plan(seed: u64) -> Plan {
    Plan {
        recipe: Recipe {
            seed,
            ..Recipe::default()
        },
        ..Plan::default()
    }
}

fn read(map: &str, plan: &Plan) -> Range {
    Range::new(
        HexMap::read(map.as_bytes(), &Reading::default()).unwrap(),
        "test",
        plan,
    )
}

fn rolled(columns: u16, rows: u16, seed: u64, offset: Offset) -> Range {
    let reading = Reading {
        offset: Some(offset),
        ..Reading::default()
    };
    Range::new(
        HexMap::roll(columns, rows, seed, &reading).unwrap(),
        "test",
        &plan(seed),
    )
}

/// Every pair of mountains whose hexes share an edge on the overview.
fn neighbours(range: &Range) -> Vec<[&CliffHex; 2]> {
    let overview = Overview::new(range);
    let drawn: Vec<_> = range
        .mountains
        .iter()
        .map(|mountain| (mountain, overview.outline(mountain)))
        .collect();
    let pairs = drawn
        .iter()
        .enumerate()
        .flat_map(|(at, a)| drawn[..at].iter().map(move |b| (a, b)));
    let touch = |a: &[kurbo::Point], b: &[kurbo::Point]| {
        a.iter().any(|a| b.iter().any(|b| a.distance(*b) < 0.1))
    };
    pairs
        .filter(|(a, b)| touch(&a.1, &b.1))
        .map(|(a, b)| [a.0, b.0])
        .collect()
}

#[test]
fn rock_runs_in_belts() {
    for (seed, offset) in [(1, Offset::Odd), (2, Offset::Even), (3, Offset::Odd)] {
        let range = rolled(24, 20, seed, offset);
        let pairs = neighbours(&range);
        let alike = pairs
            .iter()
            .filter(|[a, b]| a.recipe.rock == b.recipe.rock)
            .count();
        assert!(alike * 10 > pairs.len() * 6, "{alike} of {}", pairs.len());
        assert!(
            range
                .mountains
                .iter()
                .map(|mountain| mountain.recipe.rock)
                .collect::<BTreeSet<_>>()
                .len()
                >= 3
        );
    }
}

#[test]
fn height_snow_and_grade_rise_toward_the_core() {
    let terrain = |column, row| {
        if (4..=12).contains(&column) && (4..=12).contains(&row) {
            "mountain"
        } else {
            "moor"
        }
    };
    let map: String = (0..225)
        .map(|n| format!("{:02}{:02} {}\n", n / 15, n % 15, terrain(n / 15, n % 15)))
        .collect();
    let totals = |hex| {
        let recipes = (0..20).map(|seed| {
            read(&map, &plan(seed))
                .mountain(hex)
                .unwrap()
                .recipe
                .clone()
        });
        recipes.fold((0, 0, 0), |(height, grade, snow), recipe| {
            let is_snowy = recipe.climate == Some(Climate::Alpine);
            (
                height + recipe.height_m.unwrap(),
                grade + recipe.grade.unwrap(),
                snow + u8::from(is_snowy),
            )
        })
    };
    let (edge, core) = (totals("0404"), totals("0808"));
    assert!(
        core.0 > edge.0 + 20 * 30 && core.1 > edge.1 + 15 && core.2 > edge.2 + 10,
        "{edge:?} {core:?}"
    );
}

#[test]
fn the_maps_own_facts_are_used() {
    let map = "0101 volcano\n0110 forest-mountain cave\n1001 mountain\n1002 sea\n1010 grass cliff3\n\
               2020 light-grey mountain\n3030 white mountains\n";
    let range = read(map, &plan(4));
    let recipe = |hex| &range.mountain(hex).unwrap().recipe;
    assert_eq!(
        (recipe("0101").rock, recipe("0101").climate),
        (Some(RockKind::Basalt), Some(Climate::Volcanic))
    );
    assert!(recipe("0110").locale.wooded && recipe("0110").locale.cave);
    assert_eq!(
        (recipe("1001").shape, recipe("1001").locale.facing),
        (Some(Shape::SeaCliff), Some(Compass::South))
    );
    assert!(
        recipe("1010").locale.facing == Some(Compass::SouthEast)
            && recipe("1010").height_m < Some(50)
    );
    assert!(
        recipe("3030").climate == Some(Climate::Alpine)
            && recipe("2020").climate == Some(Climate::Temperate)
    );
}

#[test]
fn options_hold_for_every_cliff_and_one_in_five_is_stocked() {
    let map = || HexMap::roll(40, 30, 5, &Reading::default()).unwrap();
    for (stocked, share) in [
        (None, 0.2),
        (Some(0.0), 0.0),
        (Some(0.5), 0.5),
        (Some(1.0), 1.0),
    ] {
        let mountains = Range::new(map(), "test", &Plan { stocked, ..plan(5) }).mountains;
        let full = mountains
            .iter()
            .filter(|mountain| mountain.recipe.stocking == Stocking::Full)
            .count();
        assert!(
            (full as f64 / mountains.len() as f64 - share).abs() < 0.04,
            "{full} of {}",
            mountains.len()
        );
    }
    for width_m in [20, 39, 700, 1500] {
        let asked = Recipe {
            rock: Some(RockKind::Chalk),
            grade: Some(1),
            width_m: Some(width_m),
            ..Recipe::default()
        };
        let plan = Plan {
            recipe: asked,
            stocking: Some(Stocking::Bare),
            stocked: None,
        };
        for CliffHex { recipe, .. } in Range::new(map(), "test", &plan).mountains {
            assert_eq!(
                (recipe.rock, recipe.grade, recipe.stocking),
                (plan.recipe.rock, Some(1), Stocking::Bare)
            );
            assert_eq!(recipe.check(), Ok(()));
        }
    }
}

#[test]
fn growing_a_map_leaves_distant_cliffs_alone() {
    let (small, large) = (
        rolled(30, 28, 6, Offset::Odd),
        rolled(50, 40, 6, Offset::Odd),
    );
    let is_distant =
        |mountain: &&CliffHex| &mountain.hex[..2] <= "11" && &mountain.hex[2..] <= "09";
    let distant: Vec<_> = small.mountains.iter().filter(is_distant).collect();
    assert!(distant.len() > 20);
    for mountain in distant {
        assert_eq!(
            large.mountain(&mountain.hex).unwrap().recipe,
            mountain.recipe
        );
    }
}

#[test]
fn neighbouring_cliffs_share_no_legend() {
    let map = HexMap::roll(12, 9, 7, &Reading::default()).unwrap();
    let small = Recipe {
        height_m: Some(50),
        ..plan(7).recipe
    };
    let range = Range::new(
        map,
        "test",
        &Plan {
            recipe: small,
            stocked: Some(1.0),
            stocking: None,
        },
    );
    let tables = Tables::built_in();
    let truth = |mountain: &CliffHex| generate(&mountain.recipe, &tables).unwrap().legend.text.0;
    let truths: std::collections::BTreeMap<_, _> = range
        .mountains
        .iter()
        .map(|at| (&at.hex, truth(at)))
        .collect();
    for [a, b] in neighbours(&range) {
        assert!(
            strsim::sorensen_dice(&truths[&a.hex], &truths[&b.hex]) < 0.75,
            "{} and {}",
            a.hex,
            b.hex
        );
    }
}

#[test]
fn the_overview_holds_every_hex_and_ink_is_only_black_and_white() {
    fn is_plain(figure: &Figure) -> bool {
        let colour = match figure {
            Figure::Clip { figures, .. } => return figures.iter().all(is_plain),
            Figure::Fill { colour, .. } | Figure::Stroke { colour, .. } => colour,
            Figure::Text(lettering) => &lettering.colour,
        };
        [Colour::BLACK, Colour::WHITE].contains(colour)
    }
    let far_flung = read(
        "0101 volcano\n9000.9000 crag\n010101 mountain cave\n0102 sea\n0101-0303 river\n",
        &plan(1),
    );
    for range in [
        rolled(1, 1, 1, Offset::Odd),
        rolled(20, 15, 2, Offset::Odd),
        rolled(99, 99, 3, Offset::Odd),
        far_flung,
    ] {
        let overview = Overview::new(&range);
        let scene = overview.scene(
            Presentation {
                style: Style::Ink,
                ..Presentation::default()
            },
            &range.lore(&Tables::built_in()).unwrap(),
        );
        assert!(scene.plate.iter().all(is_plain) && scene.size.area() < 20e6);
        let mut corners = range
            .mountains
            .iter()
            .flat_map(|mountain| overview.outline(mountain));
        assert!(corners.all(|corner| scene.size.to_rect().contains(corner)));
    }
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("map.txt", MAP);
    desk
}

#[test]
fn every_link_leads_somewhere_and_labels_stay_text() {
    let desk = desk();
    desk.run("range map.txt --seed 1 --only hexes.csv --pdf");
    let (index, gazetteer) = (
        desk.read("output/map/index.html"),
        desk.read("output/map/gazetteer.md"),
    );
    let links = index
        .split("href=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    for link in links.filter(|link| !link.starts_with("data:")) {
        let is_here = link
            .strip_prefix('#')
            .is_some_and(|id| index.contains(&format!("id=\"{id}\"")));
        assert!(
            is_here || desk.path("output/map").join(link).is_file(),
            "{link}"
        );
    }
    assert!(
        index.contains("hexes/0909/hexes.csv")
            && fs::read(desk.path("output/map/range.pdf"))
                .unwrap()
                .starts_with(b"%PDF")
    );
    assert_eq!(
        fs::read(desk.path("output/map/hexes/0101/topo.png")).unwrap()[16..20],
        800_u32.to_be_bytes()
    );
    for page in [
        &index,
        &desk.read("output/map/hexes/0101/key.html"),
        &gazetteer.replace("\\<", ""),
    ] {
        assert!(!page.to_lowercase().contains("<script"));
    }
    assert!(desk.read("output/map/range.csv").contains(",'=1+1,"));
    for entry in gazetteer.split("### ").skip(1) {
        let lines: Vec<_> = entry
            .lines()
            .filter(|line| line.starts_with("- "))
            .collect();
        assert!(
            lines.len() == 3 && lines[1].contains("Crux") && lines[1].contains("Detour"),
            "{entry}"
        );
        assert!(
            lines[2].contains("](#") && !lines[2].contains(&format!("({})]", &entry[..4])),
            "{entry}"
        );
    }
}

#[test]
fn a_code_or_a_hex_alone_gives_the_same_cliff() {
    let desk = desk();
    let cliffs =
        |arguments| serde_json::from_str::<Value>(&desk.run(arguments)).unwrap()["cliffs"].take();
    let all = cliffs("range map.txt --seed 1 --json");
    assert_eq!(cliffs("range map.txt --seed 1 --json --hex 102")[0], all[1]);
    desk.run("range map.txt --seed 1 --out whole");
    let opened = desk.run(&format!("open {} --json", all[1]["code"].as_str().unwrap()));
    assert_eq!(
        opened.trim(),
        desk.read("whole/hexes/0102/cliff.json").trim()
    );

    desk.run("range map.txt --seed 1 --hex 0909 --out part");
    let words = |folder: &str| {
        desk.read(&format!("{folder}/gazetteer.md"))
            .rsplit("Rumour.")
            .next()
            .unwrap()[..30]
            .to_owned()
    };
    assert_eq!(
        words("part").split('[').next(),
        words("whole").split('[').next()
    );
    let before = desk.files();
    desk.run("range map.txt --seed 1 --hex 0909 --out whole");
    assert!(desk.files() == before);
    desk.refuses("range map.txt --hex 0201", "0202");
}

#[test]
fn threads_and_interruptions_change_nothing() {
    let desk = desk();
    let run = |threads: &str, arguments: &str| {
        assert!(
            desk.command(arguments)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        desk.files()
    };
    let whole = run("1", "range map.txt --seed 9");
    fs::remove_dir_all(desk.path("output")).unwrap();
    assert!(run("4", "range map.txt --seed 9") == whole);

    // As a run leaves its folder when it is stopped. The seed need not be given again.
    fs::remove_dir_all(desk.path("output/map/hexes/0202")).unwrap();
    fs::remove_file(desk.path("output/map/index.html")).unwrap();
    desk.write("output/map/.unfinished", "9");
    assert!(run("2", "range map.txt") == whole);
}

#[test]
fn changed_files_and_other_ranges_are_kept() {
    let desk = desk();
    desk.run("range map.txt --seed 1 --out here");
    desk.refuses(
        "range map.txt --seed 2 --out here",
        "another cliff or range",
    );
    desk.write("map.txt", format!("{MAP}0103 mountain\n"));
    desk.run("range map.txt --seed 1 --out here");
    desk.write("here/hexes/0909/key.html", "my notes");
    desk.refuses("range map.txt --seed 1 --out here", "has been changed");
    desk.refuses("range map.txt --px 3", "--px");
    desk.refuses("range map.txt --theme nonsense", "theme");
    desk.refuses("range --grid 999x999", "20000");
}
