//! The map formats, as people really save them.

mod saved;

use std::io::Write;

use cragsmith::range::{HexMap, MOST_CLIFFS, MOST_MAP_BYTES, Plan, Range, Reading};
use cragsmith::{Recipe, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

const KEY: &str = "Hex,Terrain,Name,Notes\n0107,Mountains / Moor,Grey Tooth,\n0108,Tundra,,mountain goats\n\
                   0110,Volcano,,\n1012,Crags,,\n";

fn read_as(file: impl AsRef<[u8]>, reading: &Reading) -> Result<Range> {
    Ok(Range::new(
        HexMap::read(file.as_ref(), reading)?,
        "test",
        &Plan::default(),
    ))
}

fn read(file: impl AsRef<[u8]>) -> Range {
    read_as(file, &Reading::default()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read_as(file, &Reading::default()).unwrap_err().to_string()
}

fn hexes(range: &Range) -> Vec<&str> {
    range
        .mountains
        .iter()
        .map(|mountain| mountain.hex.as_str())
        .collect()
}

fn recipes(range: &Range) -> Vec<(String, Recipe)> {
    range
        .mountains
        .iter()
        .map(|mountain| (mountain.hex.clone(), mountain.recipe.clone()))
        .collect()
}

fn label<'a>(range: &'a Range, hex: &str) -> Option<&'a str> {
    range.mountain(hex).unwrap().recipe.locale.label.as_deref()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn text_mapper_hexes_are_told_from_paths_labels_and_definitions() {
    let range = read(
        "# hex, terrain\n0000 mountain\n0101 forest \"Mountain View\"\n010203 CRAG\n-01-02 volcano “Old Smoky” 20\n\
         100.01 peak note=\"x\" name=\"Far Horn\"\n01.05.02 mountain\n0004-0800 cliff\n-01-02--02-02 river\n\
         cliff path attributes stroke=\"black\"\nmountain attributes fill=\"grey\"\ninclude mountains.txt\n",
    );
    assert_eq!(
        hexes(&range),
        ["-01-02", "0000", "100.01", "010502", "010203"]
    );
    assert_eq!(
        [label(&range, "-01-02"), label(&range, "100.01")],
        [Some("Old Smoky"), Some("Far Horn")]
    );
    assert_eq!(range.map.warnings, [""; 0]);
}

#[test]
fn a_line_that_looks_like_a_hex_is_reported_by_number() {
    let warnings =
        read("0101 mountain\n0102 hill\n0103 hill\n\n01O4 mountain\n0105 mountain \"open\n")
            .map
            .warnings;
    assert!(
        warnings[0].starts_with("line 5: `01O4 mountain`") && warnings[1].starts_with("line 6:"),
        "{warnings:?}"
    );
    let warnings = read(format!("{KEY}\n\r\n1O13,Mountains,,\n,,Total,4\n"))
        .map
        .warnings;
    assert!(
        warnings.len() == 1 && warnings[0].starts_with("line 8: `1O13 Mountains`"),
        "{warnings:?}"
    );
    assert!(refusal(KEY.replace("Grey", "\"Grey")).starts_with("line 2: a quote is never closed"));
}

#[test]
fn a_spreadsheet_gives_the_same_range_however_it_is_saved() {
    let clean = read(KEY);
    assert_eq!(
        (hexes(&clean), label(&clean, "107")),
        (vec!["0107", "0110", "1012"], Some("Grey Tooth"))
    );
    let renumbered = |[a, b, c, d]: [&str; 4]| {
        KEY.replace("1012", d)
            .replace("0107", a)
            .replace("0108", b)
            .replace("0110", c)
    };
    let saved = [
        format!("\u{feff}{}", KEY.replace('\n', "\r\n")),
        KEY.replace('\n', "\r"),
        KEY.replace(',', ";"),
        KEY.replace(',', "\t"),
        KEY.replace(',', " , "),
        KEY.to_uppercase(),
        KEY.replace("Hex", "HEX #").replace('\n', "\n,,,\n\n"),
        format!("My campaign, by hex\nDo not sort,,,\n{KEY}"),
        format!("{KEY}0107,,,a second row\n0110,volcano,,\n"),
        renumbered(["107", "108", "110", "1012"]),
        renumbered(["107.0", "108.0", "110.0", "1012.0"]),
        renumbered(["107", "108", "110", "\"1,012\""]),
        renumbered(["1.07", "1.08", "1.1", "10.12"]),
        renumbered(["Hex 0107", "#0108", "'0110", "10-12"]),
    ];
    for file in saved
        .iter()
        .map(|text| text.as_bytes().to_vec())
        .chain([utf16(KEY)])
    {
        assert_eq!(
            recipes(&read(&file)),
            recipes(&clean),
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn the_hex_column_wins_over_x_and_y_and_keeps_its_own_numbering() {
    assert_eq!(
        hexes(&read(
            "x,y,hex_key,terrain\n2,23,0123,mountain\n4,5,,mountain\n"
        )),
        ["0123", "0405"]
    );
    assert_eq!(
        hexes(&read("Hex,Terrain\nb12,mountain\nAA3,mountain\n")),
        ["B12", "AA3"]
    );
    assert_eq!(hexes(&read("Hex,Terrain\n001102,mountain\n")), ["001102"]);
    let range =
        read("Hex,Terrain,Elevation (ft)\n0101,mountain,\"10,000\"\n0909,mountain,1200 m\n");
    let altitudes: Vec<_> = range
        .mountains
        .iter()
        .map(|mountain| mountain.recipe.locale.altitude_m)
        .collect();
    assert_eq!(altitudes, [Some(3048), Some(1200)]);
}

#[test]
fn a_sheet_with_no_header_names_the_options_that_settle_it() {
    for separator in [",", "\t"] {
        let headless = KEY.split_once('\n').unwrap().1.replace(',', separator);
        let message = refusal(&headless);
        assert!(
            message.contains("with the hex column and the terrain column"),
            "{message}"
        );
        let reading = Reading {
            hex_column: Some("1".into()),
            terrain_column: Some("B".into()),
            ..Reading::default()
        };
        assert_eq!(
            hexes(&read_as(&headless, &reading).unwrap()),
            ["0107", "0110", "1012"]
        );
        assert_eq!(
            recipes(&read_as(KEY, &reading).unwrap()),
            recipes(&read(KEY))
        );
    }
    let reading = Reading {
        terrain_column: Some("lie of land".into()),
        ..Reading::default()
    };
    assert_eq!(
        hexes(&read_as(KEY.replace("Terrain", "Lie of Land"), &reading).unwrap()).len(),
        3
    );
}

#[test]
fn a_map_with_no_mountains_lists_its_terrains() {
    let lowland = "0101 Fen\n0102 fen\n0103 hill\n";
    assert!(refusal(lowland).contains("fen (2), hill (1)"));
    let reading = Reading {
        terrain: vec!["HILL".into()],
        ..Reading::default()
    };
    assert_eq!(hexes(&read_as(lowland, &reading).unwrap()), ["0103"]);
}

#[test]
fn files_that_are_not_text_are_refused_with_the_mend() {
    assert!(refusal(&utf16("0101 mountain")[2..]).contains("UTF-8"));
    assert!(refusal(b"PK\x03\x04").contains("Unpack it"));
}

fn worldographer(orientation: &str, first: u8, (x, y): (u16, u16)) -> Vec<u8> {
    let tile = |terrain: u8| format!("{terrain}\t1\t0\t0\t0\tZ\n");
    gzip(&utf16(&format!(
        "<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation=\"{orientation}\">\n\
         <gridandnumbering numberFirstCol=\"{first}\" numberFirstRow=\"{first}\" numberOrder=\"COL_ROW\"/>\n\
         <terrainmap>Classic/Mountain Snowcapped\t7\tBlank\t0</terrainmap>\n<tiles viewLevel=\"WORLD\">\n\
         <tilerow>\n{0}{0}{1}</tilerow>\n<tilerow>\n{0}{1}{0}</tilerow>\n</tiles>\n<features>\n\
         <feature type=\"Classic/Cave\"><location viewLevel=\"WORLD\" x=\"{x}\" y=\"{y}\"/>\
         <label><location viewLevel=\"WORLD\" x=\"{x}\" y=\"{y}\"/>Salt &amp; Smoke</label></feature>\n</features></map>",
        tile(0),
        tile(7),
    )))
}

#[test]
fn worldographer_maps_are_read_in_either_orientation() {
    for (file, expected) in [
        (worldographer("COLUMNS", 0, (375, 600)), ["0002", "0101"]),
        (worldographer("ROWS", 0, (600, 375)), ["0002", "0101"]),
        (worldographer("COLUMNS", 1, (375, 600)), ["0103", "0202"]),
    ] {
        let range = read(&file);
        assert_eq!(hexes(&range), expected);
        assert_eq!(label(&range, expected[1]), Some("Salt & Smoke"));
        assert!(range.mountains[1].recipe.locale.cave && !range.mountains[0].recipe.locale.cave);
        assert!(refusal(&file[..file.len() - 20]).contains("cut short"));
    }
}

pub fn azgaar() -> serde_json::Value {
    let cell = |i: usize, h: u8| {
        let c: Vec<_> = [i.wrapping_sub(1), i + 1]
            .into_iter()
            .filter(|other| *other < 4)
            .collect();
        json!({"i": i, "h": h, "biome": 1, "p": [i * 10 + 5, 5], "c": c, "v": [2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1]})
    };
    let vertices: Vec<_> = (0..10)
        .map(|v| json!({"p": [v / 2 * 10, v % 2 * 10]}))
        .collect();
    json!({
        "info": {"mapName": "Orrin"}, "settings": {"heightExponent": "1.8"},
        "pack": {
            "cells": [cell(0, 10), cell(1, 69), cell(2, 70), cell(3, 90)], "vertices": vertices, "burgs": [0],
            "markers": [{"i": 4, "type": "volcanoes", "cell": 3}],
        },
        "biomesData": {"name": ["Marine", "Taiga"]}, "notes": [{"id": "marker4", "name": "Mount Ash"}],
    })
}

#[test]
fn azgaar_cells_are_mountains_from_a_height_of_70() {
    let range = read(azgaar().to_string());
    assert_eq!(
        (range.title.as_str(), hexes(&range), label(&range, "3")),
        ("Orrin", vec!["2", "3"], Some("Mount Ash"))
    );
    assert_eq!(range.mountains[0].recipe.locale.altitude_m, Some(1227));
    assert_eq!(
        range.mountains[1].recipe.climate,
        Some(cragsmith::cliff::Climate::Volcanic)
    );
    let mut latest = azgaar();
    latest["pack"]["biomes"] = json!([{"name": "Marine"}, {"name": "Hot desert"}]);
    latest.as_object_mut().unwrap().remove("biomesData");
    assert!(
        read(latest.to_string())
            .map
            .tiles
            .values()
            .any(|tile| tile.terrain.text == "hot desert mountain")
    );
    let mut broken = azgaar();
    broken["pack"]["cells"][1]["c"] = json!([99]);
    assert!(
        refusal(broken.to_string()).contains("Full") && refusal("{\"info\": {}}").contains("Full")
    );
}

#[test]
fn the_limits_hold_from_both_sides() {
    let lines = |count: usize| {
        (0..count)
            .map(|n| format!("{}.{} peak\n", 100 + n / 200, 100 + n % 200))
            .collect::<String>()
    };
    assert_eq!(
        HexMap::read(lines(MOST_CLIFFS).as_bytes(), &Reading::default())
            .unwrap()
            .tiles
            .len(),
        MOST_CLIFFS
    );
    assert!(refusal(lines(MOST_CLIFFS + 1)).contains("at most 20000 cliffs"));
    let four_gigabytes = gzip(&vec![b' '; 1 << 20]).repeat(16 * (MOST_MAP_BYTES >> 20) as usize);
    assert!(refusal(four_gigabytes).contains("128 MB"));
}

#[test]
fn mangled_maps_are_read_or_refused_without_a_panic() {
    let mut xml = Vec::new();
    std::io::copy(
        &mut flate2::read::GzDecoder::new(&worldographer("ROWS", 1, (600, 375))[..]),
        &mut xml,
    )
    .unwrap();
    let text_mapper =
        "0101 mountain cliff0 \"é\"\n-01.02 water\n0101-0203 river\n010203 peak name=“x”\n";
    let samples = [
        KEY.into(),
        text_mapper.into(),
        azgaar().to_string(),
        cragsmith::front::text::decode(&xml).unwrap().into(),
    ];
    let pieces = [
        "", "-", ".", "\"", "\n", "\r", "\t", ",", "é", "“", "0", "99999", "1e308", "<", ">", "&",
        "[", " ",
    ];
    let (mut dice, mut sound) = (cragsmith::dice::Stream::new(7), 0);
    for _ in 0..2000 {
        let mut letters: Vec<_> = dice.pick(&samples).chars().map(String::from).collect();
        for _ in 0..dice.die(4) {
            let at = dice.below(letters.len());
            letters[at] = dice.pick(&pieces).to_string();
        }
        if let Ok(range) = read_as(letters.concat(), &Reading::default()) {
            assert!(
                cragsmith::range::Overview::new(&range)
                    .scene(Default::default(), &Default::default())
                    .size
                    .is_finite()
            );
            sound += 1;
        }
    }
    assert!(sound > 500, "{sound}");
}

#[test]
fn a_long_name_that_grows_in_lower_case_still_gives_its_cliffs() {
    let key = format!(
        "x,y,terrain,settlement\n2,3,mountain,\n3,3,forest,{}\n",
        "İ".repeat(200)
    );
    let map = HexMap::read(key.as_bytes(), &Reading::default()).unwrap();
    let range = Range::new(map, "key", &Plan::default());
    assert!(range.mountains[0].recipe.check().is_ok());
}
