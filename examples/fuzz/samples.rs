//! Sound inputs, to be spoilt.

use std::sync::LazyLock;

use cragsmith::cliff::{Climate, RockKind, Shape};
use cragsmith::{Cliff, Recipe, Tables, generate};
use serde_json::{Value, json};

/// One that is quick to roll, and one that has every field.
pub const SKETCHES: [&str; 2] = [
    "name = 'Gallows'\nseed = 3\nrock = 'chalk'\nheight = 30\nwidth = '100ft'\nhex_size = 10\nstocking = 'bare'\n\
    [[stance]]\nat = [12, 14]\nkind = 'cave'\nroom = 2\ntext = 'Swept, {3 m} deep.'\nexits.P1 = 'A crack.'\n\
    [[pitch]]\nfrom = 'ground'\nto = 'S1'\nvia = [[10, 6]]\ngrade = 5\nconditions = [{ when = 'wet', grade = 2 }]\n\
    [[pitch]]\nfrom = 'S1'\nto = 'summit'\nkind = 'long'\n[[route]]\npitches = ['P1', 'P2']\n\
    [[encounters.row]]\nroll = '1-6'\ntext = 'Wind.'\n",
    include_str!("../the-bellwether.toml"),
];
pub const PACK: [(&str, &str); 3] = [
    (
        "salt-mine.toml",
        include_str!("../salt-mine/salt-mine.toml"),
    ),
    ("detail.txt", include_str!("../salt-mine/detail.txt")),
    ("salt-find.csv", include_str!("../salt-mine/salt-find.csv")),
];
pub const KEPT_TABLES: [&str; 13] = [
    include_str!("../../tests/samples/saved/tables/block-id.md"),
    include_str!("../../tests/samples/saved/tables/comments.md"),
    include_str!("../../tests/samples/saved/tables/describe.txt"),
    include_str!("../../tests/samples/saved/tables/foundry.json"),
    include_str!("../../tests/samples/saved/tables/inline-dice.md"),
    include_str!("../../tests/samples/saved/tables/links.md"),
    include_str!("../../tests/samples/saved/tables/negative.md"),
    include_str!("../../tests/samples/saved/tables/perchance.txt"),
    include_str!("../../tests/samples/saved/tables/range-columns.md"),
    include_str!("../../tests/samples/saved/tables/side-by-side.md"),
    include_str!("../../tests/samples/saved/tables/two-tables.md"),
    include_str!("../../tests/samples/saved/tables/wrapped.txt"),
    include_str!("../../tests/samples/saved/tables/seen-column.csv"),
];
pub const OTHER_MAPS: [&str; 4] = [
    include_str!("../../tests/samples/saved/maps/hexkit.map"),
    include_str!("../../tests/samples/saved/maps/link-label.md"),
    include_str!("../../tests/samples/saved/maps/two-maps.md"),
    include_str!("../../tests/samples/saved/maps/km.csv"),
];
pub const DICE: [&str; 6] = ["2d6+1", "d66", "d%", "3d6x10-2", "4wax14", "1,200 ft"];
pub const MARKS: &str = "{S1} is {12 m} off. {test luck} or {harm large}, {grade 4}, {grade +1}, {health 1d6}, {coin 40}.";

pub const PARTY: &str = "ropes = 2\nrope_m = 50\npitons = 10\nprovisions = 24\nno = ['time']\nstart = '07:00'\n\
    roll_each = 'pitch'\nknown_route = false\noxygen = false\nspacing_ft = 15\nmodern_rope = false\ngenerous = false\n\
    [[climber]]\nname = 'Ada'\nskill = 5\nranks = 2\nstamina = 19\nluck = 9\nitems = 9\nholding = false\nclimb = 70\n\
    hp = 12\n[[climber]]\nskill = 3\nstamina = 6\nluck = 4\nclimb = 40\nhp = 5\n";

pub const TEXT_MAPPER: &str = "# a map\n0101 white mountain cliff0 \"Grey Tooth\" 20\n-01.02 water\n0102 fir-forest\n\
    0101-0203-0304 river\n0102-0201 road\n010203 peak name=“x”\n02.01 volcano cave\n03.02.01 swamp\n\
    mountain attributes fill=\"grey\"\ninclude default.txt\n";

pub const SPREADSHEETS: [&str; 3] = [
    "My key,,\nHex,Terrain,Name,Elevation (ft)\n0107,Mountains / Moor,Grey Tooth,\"10,000\"\n108,Sea,,\n1.1,Volcano,,900 m\n",
    "x;y;terrain;settlement\n2;3;mountain;\n3;3;forest;Oakham\n4;5;crag;\n",
    "Hex\tTerrain\nb12\tmountain\nAA3\tmountain\nB11\tdesert\n",
];

pub const WORLDOGRAPHER: &str = "<?xml version='1.1'?>\n<map hexOrientation=\"ROWS\">\n\
    <gridandnumbering numberFirstCol=\"1\" numberFirstRow=\"0\" numberOrder=\"ROW_COL\"/>\n\
    <terrainmap>Mountains\t7\tWater Sea\t0</terrainmap>\n<tiles viewLevel=\"WORLD\">\n\
    <tilerow>\n0\t1\t0\tZ\n7\t9000\t1\tZ\n</tilerow>\n<tilerow>\n7\t1\t0\tZ\n0\t1\t0\tZ\n</tilerow>\n</tiles>\n\
    <feature type=\"Cave\"><location viewLevel=\"WORLD\" x=\"450\" y=\"150\"/>\
    <label><location viewLevel=\"WORLD\" x=\"450\" y=\"150\"/>Salt &amp; Smoke</label></feature></map>";

pub fn azgaar() -> Value {
    let cell = |(i, h): (usize, u8)| {
        let c: Vec<_> = [i.wrapping_sub(1), i + 1]
            .into_iter()
            .filter(|other| *other < 4)
            .collect();
        json!({"i": i, "h": h, "f": 0, "biome": 1, "p": [i * 10 + 5, 5], "c": c, "v": [2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1]})
    };
    json!({
        "info": {"mapName": "Orrin"}, "settings": {"heightExponent": 1.8}, "grid": {"spacing": 10},
        "biomesData": {"name": ["Marine", "Taiga"]}, "notes": [{"id": "marker4", "name": "Mount Ash"}],
        "pack": {
            "cells": Vec::from_iter([10, 69, 70, 90].into_iter().enumerate().map(cell)),
            "vertices": Vec::from_iter((0..10).map(|v| json!({"p": [v / 2 * 10, v % 2 * 10]}))),
            "burgs": [{"cell": 1, "name": "Oakham"}], "rivers": [{"cells": [2, 1, 0]}], "features": [{"type": "lake"}],
            "markers": [{"i": 4, "type": "volcanoes", "cell": 3}],
        },
    })
}

/// Every field of a recipe, for a small cliff.
pub fn recipe() -> Value {
    json!({
        "seed": "7", "rock": "chalk", "shape": "tower", "climate": "arctic", "theme": "classic", "height_m": 40,
        "width_m": 40, "grade": 3, "stocking": "full", "hex_size_m": 10, "rerolls": ["S1", "P1", "name", "encounters"],
        "locale": {"altitude_m": 900, "facing": "east", "label": "Grey Tooth", "wooded": true, "cave": true, "share": 1},
    })
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::built_in);

/// The first few rows of each table, in each built-in file.
pub static BUILT_IN: LazyLock<Vec<toml::Table>> = LazyLock::new(|| {
    let shortened = |text: &str| {
        let mut tables: toml::Table = text.parse().expect("TOML");
        tables.retain(|_, rows| rows.as_array_mut().map(|rows| rows.truncate(3)).is_some());
        tables
    };
    Tables::export()
        .iter()
        .map(|file| shortened(&file.text))
        .collect()
});

/// Small, so that cases are quick, and of every rock.
pub static CLIFFS: LazyLock<Vec<Cliff>> = LazyLock::new(|| {
    let cliff = |(at, rock): (usize, &RockKind)| {
        let recipe = Recipe {
            seed: at as u64,
            rock: Some(*rock),
            shape: Some(Shape::ALL[at % Shape::ALL.len()]),
            climate: Some(Climate::ALL[(at + 2) % Climate::ALL.len()]),
            theme: Some(["weird", "classic", "expedition", "grim"][at % 4].into()),
            height_m: Some(30 + 7 * at as u16),
            ..Recipe::default()
        };
        generate(&recipe, &TABLES).expect("a cliff")
    };
    RockKind::ALL.iter().enumerate().map(cliff).collect()
});
