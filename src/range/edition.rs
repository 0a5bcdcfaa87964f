//! A range in any edition. An old one reads the map again in its own way, to give each hex the recipe that it had.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::{HexMap, Mountain, Plan, Range, Reading, roll_title};
use crate::editions::{Frozen, Job};
use crate::{Cliff, Recipe, Result, Tables, share};

/// Where a range's map comes from.
#[derive(Debug, Clone, Copy)]
pub enum MapSource<'a> {
    /// A map's bytes, and its file's name without the ending.
    File { name: &'a str, bytes: &'a [u8] },
    /// A map to be rolled.
    Grid { columns: u16, rows: u16 },
}

/// What an old edition makes of a map.
#[derive(Deserialize)]
struct OldRange {
    title: String,
    identity: String,
    recipes: Vec<(String, Recipe)>,
}

impl Range {
    /// Reads or rolls a map, and gives its mountains the recipes that an edition gives them.
    pub fn in_edition(
        edition: u8,
        source: MapSource,
        reading: &Reading,
        plan: &Plan,
        tables: &Tables,
    ) -> Result<Self> {
        let map = match source {
            MapSource::File { bytes, .. } => HexMap::read(bytes, reading)?,
            MapSource::Grid { columns, rows } => {
                HexMap::roll(columns, rows, plan.recipe.seed, reading)?
            }
        };
        if let Some(frozen) = Frozen::of(edition)? {
            let old = ask(frozen, source, reading, plan, tables)?;
            return Self::from_old(edition, old, map, plan.recipe.seed);
        }
        tables.check_read()?;
        let title = match source {
            MapSource::File { name, .. } => name.into(),
            MapSource::Grid { .. } => roll_title(&plan.recipe, tables)?,
        };
        let mut range = Self::new(map, &title, plan);
        range.identity =
            json!([edition, title, reading.map, plan, tables.extra_digest()]).to_string();
        Ok(range)
    }

    /// The cliff in one of its hexes.
    pub fn cliff(&self, mountain: &Mountain, tables: &Tables) -> Result<Cliff> {
        if let Some(edited) = mountain.edited() {
            return Ok(edited.clone());
        }
        share::generate_in(self.edition, &mountain.recipe, tables)
            .map_err(|error| error.within(format!("hex {}", mountain.hex)))
    }

    fn from_old(edition: u8, old: OldRange, mut map: HexMap, seed: u64) -> Result<Self> {
        let mut recipes = BTreeMap::from_iter(old.recipes);
        let mountains = Vec::from_iter(map.tiles.keys().filter_map(|&coord| {
            let (hex, recipe) = recipes.remove_entry(&map.layout.id(coord))?;
            Some(Mountain::new(hex, recipe, coord))
        }));
        if mountains.is_empty() {
            refuse!(
                Version,
                "edition {edition} read other hexes in this map than are read today"
            );
        }
        map.warnings.extend(recipes.keys().map(|hex| {
            format!("edition {edition} had a cliff in hex {hex}, which is not on the map as it is now read")
        }));
        Ok(Self {
            title: old.title,
            edition,
            identity: old.identity,
            map,
            seed,
            mountains,
        })
    }
}

fn ask(
    frozen: Frozen,
    source: MapSource,
    reading: &Reading,
    plan: &Plan,
    tables: &Tables,
) -> Result<OldRange> {
    let (name, bytes, grid) = match source {
        MapSource::File { name, bytes } => (name, bytes, None),
        MapSource::Grid { columns, rows } => ("", &[][..], Some((columns, rows))),
    };
    if reading.map.is_some() {
        refuse!(
            Version,
            "that edition reads a file as one map, so it cannot choose among several"
        );
    }
    let reading = json!({
        "terrain": reading.terrain,
        "hex_column": reading.hex_column,
        "terrain_column": reading.terrain_column,
        "offset": reading.offset,
    });
    let job = json!({ "name": name, "grid": grid, "reading": reading, "plan": plan });
    frozen.ask(Job::Range(job), bytes, tables)
}
