//! A range in any edition. An old one reads the map again in its own way, to give each hex the recipe that it had.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::{CliffHex, HexMap, Plan, Range, Reading, roll_title};
use crate::editions::{Frozen, Job};
use crate::order::Order;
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

impl OldRange {
    /// Nothing, unless the map has every one of its hexes.
    fn mountains_on(&self, map: &HexMap) -> Option<Vec<CliffHex>> {
        let coords = map.tiles.keys().map(|&coord| (map.layout.id(coord), coord));
        let coords = BTreeMap::from_iter(coords);
        let mountain = |(hex, recipe): &(String, Recipe)| {
            Some(CliffHex::new(
                hex.clone(),
                recipe.clone(),
                *coords.get(hex)?,
            ))
        };
        let mut mountains: Vec<_> = self.recipes.iter().map(mountain).collect::<Option<_>>()?;
        mountains.order_by(CliffHex::order);
        Some(mountains)
    }

    /// Its mountains alone, for a file that today's readers refuse or read another way.
    fn bare_map(&self) -> Result<HexMap> {
        let mut sheet = String::from("Hex,Terrain\n");
        for (hex, _) in &self.recipes {
            sheet += &format!("{hex},mountain\n");
        }
        HexMap::read(sheet.as_bytes(), &Reading::default())
    }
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
            MapSource::File { bytes, .. } => HexMap::read(bytes, reading),
            MapSource::Grid { columns, rows } => {
                HexMap::roll(columns, rows, plan.recipe.seed, reading)
            }
        };
        if let Some(frozen) = Frozen::of(edition)? {
            let old = ask(frozen, source, reading, plan, tables)?;
            return Self::from_old(edition, old, map.ok(), plan.recipe.seed);
        }
        tables.check_read()?;
        let title = match source {
            MapSource::File { name, .. } => name.into(),
            MapSource::Grid { .. } => roll_title(&plan.recipe, tables)?,
        };
        let mut range = Self::new(map?, &title, plan);
        range.identity =
            json!([edition, title, reading.map, plan, tables.extra_digest()]).to_string();
        Ok(range)
    }

    /// The cliff in one of its hexes.
    pub fn cliff(&self, mountain: &CliffHex, tables: &Tables) -> Result<Cliff> {
        if let Some(edited) = mountain.edited() {
            return Ok(edited.clone());
        }
        share::generate_in(self.edition, &mountain.recipe, tables)
            .map_err(|error| error.within(format!("hex {}", mountain.hex)))
    }

    /// `map` is today's reading of the map, which is only drawn.
    fn from_old(edition: u8, old: OldRange, map: Option<HexMap>, seed: u64) -> Result<Self> {
        let place = |map: HexMap| Some((old.mountains_on(&map)?, map));
        let placed = (map.and_then(place)).or_else(|| old.bare_map().ok().and_then(place));
        let Some((mountains, map)) = placed else {
            refuse!(
                Version,
                "edition {edition} numbered this map's hexes in a way that is no longer read"
            );
        };
        Ok(Self {
            title: old.title,
            edition,
            identity: old.identity,
            map,
            seed,
            mountains,
            massifs: Vec::new(),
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
    let reading = json!({
        "terrain": reading.terrain,
        "hex_column": reading.hex_column,
        "terrain_column": reading.terrain_column,
        "offset": reading.offset,
    });
    let job = json!({ "name": name, "grid": grid, "reading": reading, "plan": plan });
    frozen.ask(Job::Range(job), bytes, tables)
}
