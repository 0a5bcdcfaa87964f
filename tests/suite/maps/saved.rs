//! Maps from notes, workbooks and other tools.

use cragsmith::front::text::{Format, Sort};
use cragsmith::range::{Offset, Reading};
use serde_json::json;

use super::{gzip, hexes, label, read, read_as, recipes, refusal};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/saved/maps");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FOLDER}/{name}")).unwrap()
}

fn without_options(name: &str) -> String {
    String::from_utf8(sample(name))
        .unwrap()
        .replace("option ", "# ")
}

#[test]
fn each_sample_is_known_for_a_map() {
    for entry in std::fs::read_dir(FOLDER).unwrap() {
        let file = std::fs::read(entry.as_ref().unwrap().path()).unwrap();
        let format = match Format::of(&file) {
            Format::Workbook => Format::of_text(&cragsmith::front::text::read(&file).unwrap()),
            format => format,
        };
        assert_eq!(format.sort(), Sort::Map, "{entry:?}");
    }
}

#[test]
fn only_a_places_name_names_a_cliff() {
    let range = read(sample("link-label.md"));
    assert_eq!(
        [label(&range, "0101"), label(&range, "0102")],
        [Some("The Tooth"), Some("Grey Hill")]
    );
    for heading in ["Feature", "Title", "Landmark", "Description", "Notes"] {
        let range = read(format!(
            "Hex,Terrain,{heading}\n0304,Mountains,HIDDEN VILLAGE"
        ));
        assert_eq!(label(&range, "0304"), None, "{heading}");
    }
    for typed in [
        "[[GM/Lair|Grey Hill]]",
        "[[GM/Lair\\|Grey Hill]]",
        "[Grey Hill](lair.md)",
        "Grey Hill %%lair%%",
    ] {
        let sheet = format!("Hex,Terrain,Name\n0101,peak,{typed}");
        let note = format!("| Hex | Terrain | Name |\n|---|---|---|\n| 0101 | peak | {typed} |");
        for range in [read(sheet), read(note)] {
            assert_eq!(
                (label(&range, "0101"), range.map.warnings.len()),
                (Some("Grey Hill"), 0),
                "{typed}"
            );
        }
    }
    let hidden = "<map><terrainmap>Mountain\t0</terrainmap><tiles viewLevel=\"W\"><tilerow>0\t1</tilerow></tiles>\
                  <label isGMOnly=\"true\"><location viewLevel=\"W\" x=\"150\" y=\"150\"/>Lair</label></map>";
    assert_eq!(label(&read(hidden), "0000"), None);
    assert_eq!(
        label(&read(hidden.replace("true", "false")), "0000"),
        Some("Lair")
    );
}

#[test]
fn a_town_that_is_hidden_from_players_is_no_town() {
    let map = |feature: &str| {
        let text = format!(
            "<map><terrainmap>Mountain\t0\tGrass\t1</terrainmap>\
             <tiles viewLevel=\"W\"><tilerow>0\t1\n1\t1</tilerow></tiles>{feature}</map>"
        );
        let range = read(text);
        let lore = range.lore(&cragsmith::Tables::built_in()).unwrap();
        let overview = cragsmith::range::Overview::new(&range);
        overview.players(Default::default(), &lore).svg(None)
    };
    let village = "<feature type=\"Village\" isGMOnly=\"true\">\
                   <location viewLevel=\"W\" x=\"150\" y=\"450\"/></feature>";
    assert!(map(village) == map(""));
    assert!(map(&village.replace("true", "false")) != map(""));
}

#[test]
fn labels_keep_their_capitals() {
    let range = read(sample("label-case.txt"));
    let labels = hexes(&range)
        .into_iter()
        .map(|hex| label(&range, hex).unwrap_or_default());
    assert_eq!(
        Vec::from_iter(labels),
        [
            "",
            "McAdam's O'Brien Tor",
            "Ford/Bridge",
            "Henry VIII Rock",
            "Jean-Luc Spur"
        ]
    );
}

#[test]
fn a_notes_options_turn_and_shift_its_hexes() {
    let even = Reading {
        offset: Some(Offset::Even),
        ..Reading::default()
    };
    let swapped = recipes(&read(sample("swap-even-odd.md")));
    assert_eq!(
        swapped,
        recipes(&read_as(without_options("swap-even-odd.md"), &even).unwrap())
    );
    assert_ne!(swapped, recipes(&read(without_options("swap-even-odd.md"))));
    let is_pointy = |range: cragsmith::range::Range| {
        let corners = cragsmith::range::Overview::new(&range).outline(&range.mountains[0]);
        let extent = |axis: fn(&kurbo::Point) -> f64| {
            corners.iter().map(axis).fold(f64::MIN, f64::max)
                - corners.iter().map(axis).fold(f64::MAX, f64::min)
        };
        extent(|corner| corner.y) > extent(|corner| corner.x)
    };
    assert!(
        is_pointy(read(sample("horizontal.md")))
            && !is_pointy(read(without_options("horizontal.md")))
    );
}

#[test]
fn one_of_a_notes_maps_is_chosen_and_its_prose_is_no_hex() {
    let message = refusal(sample("two-maps.md"));
    assert!(
        message.contains("two maps: 1 North, 2 South. Choose one"),
        "{message}"
    );
    for (choice, expected) in [("north", "0101"), ("2", "0102")] {
        let reading = Reading {
            map: Some(choice.into()),
            ..Reading::default()
        };
        let range = read_as(sample("two-maps.md"), &reading).unwrap();
        assert_eq!((hexes(&range), range.map.tiles.len()), (vec![expected], 2));
    }
}

#[test]
fn a_cliff_path_gives_cliffs_to_the_land_that_it_crosses() {
    let range = read(
        "0101-0104 cliff\n0101 grass\n0102 water\n0103 forest\n0104 grass\n0105 grass\n0201 grass",
    );
    assert_eq!(hexes(&range), ["0101", "0103", "0104"]);
}

#[test]
fn workbooks_windows_text_and_hex_kit_are_read() {
    for name in ["windows.csv", "key.xlsx", "hexkit.map"] {
        assert_eq!(hexes(&read(sample(name))), ["0101"], "{name}");
    }
    assert_eq!(label(&read(sample("windows.csv")), "0101"), Some("Arête"));
}

#[test]
fn an_altitude_is_read_in_its_own_unit_or_warned_of() {
    assert_eq!(
        read(sample("km.csv")).mountains[0].recipe.locale.altitude_m,
        Some(2400)
    );
    let range = read("Hex,Terrain,Elevation (km)\n0101,peak,\"1,500\"\n0909,peak,3 leagues");
    assert_eq!(range.mountains[0].recipe.locale.altitude_m, Some(1500));
    assert!(range.map.warnings[0].starts_with("line 3: `3 leagues`"));
}

#[test]
fn an_altitudes_heading_may_be_short_and_its_unit_anywhere_in_it_or_under_it() {
    for (heading, metres) in [
        ("Elevation (ft asl)", 3048),
        ("Elevation (')", 3048),
        ("ElevationInFeet", 3048),
        ("Elevation\n,,ft", 3048),
        ("Elev. (ft)", 3048),
        ("Elev.", 10_000),
    ] {
        let range = read(format!("Hex,Terrain,{heading}\n0101,peak,10000"));
        let tile = range.map.tiles.values().next().unwrap();
        assert_eq!(tile.altitude_m, Some(metres), "{heading}");
    }
}

#[test]
fn several_hexes_in_one_cell_are_warned_of() {
    for typed in ["0101-0104", "\"0201, 0202\"", "101-104"] {
        let range = read(format!(
            "Hex,Terrain\n{typed},peak\n0301,peak\n100.101,peak"
        ));
        assert_eq!(hexes(&range), ["0301", "100.101"]);
        assert!(range.map.warnings[0].contains("one hex number"), "{typed}");
    }
}

#[test]
fn a_comment_after_a_hex_is_no_terrain() {
    let range = read("0101 mountain \"Camp #2\" # 6\" of snow\n0102 forest # below the mountain");
    assert_eq!(
        (hexes(&range), label(&range, "0101")),
        (vec!["0101"], Some("Camp #2"))
    );
}

#[test]
fn perilous_shores_names_its_ridges_but_not_its_dungeons() {
    let export = json!({
        "name": "Far Isle", "layout": "even-r",
        "hexes": {
            "q1_r0": {"q": 1, "r": 0, "terrain": "mountain"},
            "q2_r0": {"q": 2, "r": 0, "terrain": "mountain", "danger": {"name": "Hidden Keep"}},
            "q1_r1": {"q": 1, "r": 1},
        },
        "roads": {"q1_r0-q1_r1": ["q1_r0", "q1_r1"]},
        "features": [{"name": "Grey Ridge", "hexes": ["q1_r0"]}, {"name": "Hidden Keep", "hexes": ["q2_r0"]}],
    });
    let range = read(export.to_string());
    assert_eq!((&*range.title, range.map.ways.len()), ("Far Isle", 1));
    assert_eq!(
        [label(&range, "0100"), label(&range, "0200")],
        [Some("Grey Ridge"), None]
    );
}

#[test]
fn a_map_that_is_not_read_is_named_with_its_mend() {
    for (file, words) in [
        (sample("blank-terrain.csv"), "2 of 3 hexes have no terrain"),
        (
            sample("azgaar-save.map"),
            "Azgaar's own .map save. In Azgaar's generator choose Export",
        ),
        (gzip(&sample("azgaar-save.map")), "Azgaar's own .map save"),
        (sample("tiled.tmx"), "a Tiled map. Export"),
    ] {
        let message = refusal(file);
        assert!(message.contains(words), "{message}");
    }
}
