//! The JSON export of Watabou's Perilous Shores, whose hexes are named like `q3_r7`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::builder::MapBuilder;
use super::{Coord, Lattice, Offset, tidy_label};
use crate::Result;
use crate::text::{self, MOST_TEXT_MAP_BYTES};

#[derive(Deserialize)]
struct ShoresExport {
    name: Option<String>,
    /// `even-r`, `odd-q` and so on: which rows are set right, or which columns down.
    layout: String,
    hexes: BTreeMap<String, ShoresHex>,
    #[serde(default)]
    features: Vec<ShoresLabel>,
    #[serde(default)]
    rivers: BTreeMap<String, Value>,
    #[serde(default)]
    roads: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct ShoresHex {
    q: i16,
    r: i16,
    /// Left out for open country.
    terrain: Option<String>,
    town: Option<ShoresLabel>,
    /// A dungeon, whose name is a secret.
    danger: Option<ShoresLabel>,
}

#[derive(Deserialize)]
struct ShoresLabel {
    #[serde(default)]
    name: String,
    #[serde(default)]
    hexes: Vec<String>,
}

impl ShoresHex {
    fn coord(&self) -> Coord {
        Coord::new(self.q.into(), self.r.into())
    }
}

pub fn read(text: &str, builder: &mut MapBuilder) -> Result<()> {
    text::check_size(text, MOST_TEXT_MAP_BYTES, "a Perilous Shores map")?;
    let export: ShoresExport = serde_json::from_str(text).map_err(|fault| {
        error!(
            Damaged,
            "this is not a whole Perilous Shores map: {fault}. Export it again as JSON"
        )
    })?;
    builder.map.name = export.name.as_deref().and_then(tidy_label).map(Into::into);
    builder.lay(Lattice {
        pointy: export.layout.ends_with('r'),
        offset: if export.layout.starts_with("even") {
            Offset::Odd
        } else {
            Offset::Even
        },
        ..Lattice::default()
    });
    for hex in export.hexes.values() {
        builder.add(
            hex.coord(),
            hex.terrain.as_deref().unwrap_or("plains"),
            "",
            None,
        )?;
        if let Some(town) = &hex.town {
            builder.add(hex.coord(), "town", &town.name, None)?;
        }
    }
    // Towns and dungeons are listed as features too. A ridge or a wood gives its name to one hex, in its middle.
    let is_wild = |hex: &&ShoresHex| hex.town.is_none() && hex.danger.is_none();
    for feature in &export.features {
        let hexes = feature.hexes.iter().filter_map(|id| export.hexes.get(id));
        let wild = Vec::from_iter(hexes.filter(is_wild));
        if let Some(hex) = wild.get(wild.len() / 2) {
            builder.add(hex.coord(), "", &feature.name, None)?;
        }
    }
    for (is_river, ways) in [(true, &export.rivers), (false, &export.roads)] {
        for way in ways.values() {
            let ids = way
                .get("channel")
                .unwrap_or(way)
                .as_array()
                .into_iter()
                .flatten();
            let coords = ids.filter_map(|id| Some(export.hexes.get(id.as_str()?)?.coord()));
            builder.add_way(is_river, coords.collect())?;
        }
    }
    Ok(())
}
