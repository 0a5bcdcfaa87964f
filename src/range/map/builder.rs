//! A map being gathered, one hex at a time, by any of the readers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::terrain::WORDS;
use super::terrain::{Ground, tidy_label};
use super::{Coord, HexMap, Lattice, MapCourse, MapLayout, Offset, Reading, Terrain, Tile};
use crate::order::Order;
use crate::text::{Fault, LineCounter, excerpt};
use crate::{Error, Field, Result};

/// The most cliffs in one range.
pub const MOST_CLIFFS: usize = 20_000;
/// A grid of 500 by 500. Azgaar's generator stops at 100,000 cells.
pub const MOST_HEXES: usize = 250_000;
const MOST_WARNINGS: usize = 200;
const MOST_LISTED: usize = 40;
/// Several rows for one hex add to its terrain, up to this many characters.
const LONGEST_TERRAIN: usize = 400;

pub struct MapBuilder<'a> {
    pub map: HexMap,
    lines: LineCounter<'a>,
    offset: Option<Offset>,
    cliff_words: Vec<String>,
    terrains: BTreeMap<String, Arc<Terrain>>,
    reaches: usize,
    cliffs: usize,
    unread: usize,
}

impl<'a> MapBuilder<'a> {
    /// `text` is the file that is being read.
    pub fn new(text: &'a str, reading: &Reading) -> Self {
        let asked = reading
            .terrain
            .iter()
            .map(|word| word.trim().to_lowercase())
            .filter(|word| !word.is_empty());
        let asked: Vec<_> = asked.collect();
        let layout = MapLayout::Hexes(Lattice {
            offset: reading.offset.unwrap_or_default(),
            ..Lattice::default()
        });
        Self {
            map: HexMap {
                name: None,
                layout,
                tiles: BTreeMap::new(),
                ways: Vec::new(),
                warnings: Vec::new(),
            },
            offset: reading.offset,
            cliff_words: if asked.is_empty() {
                WORDS.cliffs.clone()
            } else {
                asked
            },
            terrains: BTreeMap::new(),
            lines: LineCounter::new(text),
            reaches: 0,
            cliffs: 0,
            unread: 0,
        }
    }

    /// Takes the file's own lattice, but for an offset that the referee has chosen.
    pub fn lay(&mut self, lattice: Lattice) {
        self.map.layout = MapLayout::Hexes(Lattice {
            offset: self.offset.unwrap_or(lattice.offset),
            ..lattice
        });
    }

    fn terrain(&mut self, text: &str) -> Arc<Terrain> {
        let text = String::from_iter(text.chars().take(2 * LONGEST_TERRAIN + 1));
        let new = |text: &String| Arc::new(Terrain::new(text, &self.cliff_words));
        self.terrains.entry(text).or_insert_with_key(new).clone()
    }

    /// Adds a hex, or adds to one. The order of additions does not matter.
    pub fn add(
        &mut self,
        coord: Coord,
        terrain: &str,
        label: &str,
        altitude_m: Option<f64>,
    ) -> Result<()> {
        let mut tile = Tile {
            terrain: self.terrain(terrain),
            label: tidy_label(label),
            altitude_m: altitude_m.map(|metres| metres.round() as u16),
        };
        if let Some(earlier) = self.map.tiles.remove(&coord) {
            self.cliffs -= usize::from(earlier.terrain.has_cliff);
            let (old, new) = (&earlier.terrain, &tile.terrain);
            let says_more = new.has_cliff && !old.has_cliff || old.text.len() < LONGEST_TERRAIN;
            tile.terrain = match (old.text.as_str(), new.text.as_str()) {
                ("", _) => new.clone(),
                (known, more) if more.is_empty() || more == known || !says_more => old.clone(),
                (known, more) => self.terrain(&format!("{} {}", known.min(more), known.max(more))),
            };
            tile.label = earlier.label.into_iter().chain(tile.label).min();
            tile.altitude_m = tile.altitude_m.max(earlier.altitude_m);
        }
        self.cliffs += usize::from(tile.terrain.has_cliff);
        if self.cliffs > MOST_CLIFFS {
            refuse!(
                Limit,
                "a range holds at most {MOST_CLIFFS} cliffs, and this map has more. \
                 Use a smaller part of it, or fewer words in ",
                Field::Terrain
            );
        }
        self.map.tiles.insert(coord, tile);
        check_hexes(self.map.tiles.len())
    }

    /// Adds a river or a road.
    pub fn add_way(&mut self, is_river: bool, coords: Vec<Coord>) -> Result<()> {
        self.follow(&coords)?;
        self.map.ways.push(MapCourse { is_river, coords });
        Ok(())
    }

    /// Gives a cliff to each hex of dry land that a line passes through.
    pub fn add_escarpment(&mut self, coords: &[Coord]) -> Result<()> {
        for coord in self.follow(coords)? {
            let tile = self.map.tiles.get(&coord);
            if tile.is_some_and(|tile| !tile.terrain.is(Ground::Water) && !tile.terrain.has_cliff) {
                self.add(coord, "cliff", "", None)?;
            }
        }
        Ok(())
    }

    /// The hexes that a path names, and those between them.
    fn follow(&mut self, coords: &[Coord]) -> Result<Vec<Coord>> {
        let passed = self.map.layout.course(coords);
        self.reaches += passed.len().max(coords.len()).max(1);
        if self.reaches > MOST_HEXES {
            refuse!(
                Limit,
                "a map's rivers and roads pass through at most {MOST_HEXES} hexes. Use a smaller part of it"
            );
        }
        Ok(passed)
    }

    /// Notes a line that looks like a hex and is left out. It is `at` a byte of the file, and `typed` is its parts.
    pub fn skip(&mut self, at: usize, typed: &[&str], mend: &str) {
        self.unread += 1;
        if self.unread <= MOST_WARNINGS {
            let warning = self.blame((
                at,
                format!("`{}` is left out: {mend}", excerpt(&typed.join(" "))),
            ));
            self.map.warnings.push(warning.to_string());
        }
    }

    /// Names the line of a mistake.
    pub fn blame(&mut self, (at, fault): Fault) -> Error {
        Error::new(format!("line {}: {fault}", self.lines.place(at)))
    }

    pub fn finish(mut self) -> Result<HexMap> {
        if self.unread > MOST_WARNINGS {
            self.map.warnings.push(format!(
                "{} more lines are left out",
                self.unread - MOST_WARNINGS
            ));
        }
        if self.cliffs == 0 {
            return Err(self.no_cliffs());
        }
        for tile in self.map.tiles.values_mut() {
            tile.label
                .take_if(|label| tile.terrain.is_repeated_by(label));
        }
        Ok(self.map)
    }

    /// Says what the map holds in place of mountains.
    fn no_cliffs(&self) -> Error {
        let unread: String = self
            .map
            .warnings
            .iter()
            .take(5)
            .map(|warning| format!("\n{warning}"))
            .collect();
        let mut counts = BTreeMap::new();
        for tile in self
            .map
            .tiles
            .values()
            .filter(|tile| !tile.terrain.text.is_empty())
        {
            *counts.entry(&tile.terrain.text).or_insert(0) += 1;
        }
        if counts.is_empty() {
            return error!(
                Invalid,
                "no hex has a terrain. In a spreadsheet, name the right column with ",
                Field::TerrainColumn,
                unread
            );
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.order_by_key(|(_, count)| -count);
        let listed = counts
            .iter()
            .take(MOST_LISTED)
            .map(|(text, count)| format!("{} ({count})", excerpt(text)));
        let listed = listed.collect::<Vec<_>>().join(", ");
        let more = if counts.len() > MOST_LISTED {
            " and more"
        } else {
            ""
        };
        let words = self.cliff_words.join(", ");
        error!(
            Unknown,
            "there are no mountains: no hex's terrain holds {words}. ",
            "The terrains here are: {listed}{more}. Choose among them with ",
            Field::Terrain,
            unread
        )
    }
}

pub fn check_hexes(count: usize) -> Result<()> {
    if count > MOST_HEXES {
        refuse!(
            Limit,
            "a map has at most {MOST_HEXES} hexes, and {MOST_CLIFFS} cliffs. Use a smaller one"
        );
    }
    Ok(())
}

/// The one map of a note or workbook that is wanted. Each has its heading, which may be empty.
pub fn choose<T>(mut maps: Vec<(String, T)>, reading: &Reading) -> Result<Option<T>> {
    if maps.len() < 2 {
        return Ok(maps.pop().map(|(_, map)| map));
    }
    let asked = reading.map.as_deref().unwrap_or_default().trim();
    let is_named = |(name, _): &(String, T)| name.to_lowercase() == asked.to_lowercase();
    let named = maps.iter().position(is_named).filter(|_| !asked.is_empty());
    let numbered = asked
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    if let Some(at) = named.or(numbered).filter(|at| *at < maps.len()) {
        return Ok(Some(maps.swap_remove(at).1));
    }
    let listed = maps.iter().zip(1..).take(MOST_LISTED);
    let listed =
        listed.map(|((name, _), number)| format!("{number} {}", excerpt(name)).trim().to_owned());
    let listed = Vec::from_iter(listed).join(", ");
    let count = if maps.len() == 2 {
        "two".into()
    } else {
        maps.len().to_string()
    };
    refuse!(
        Conflict,
        "this file holds {count} maps: {listed}. Choose one with ",
        Field::Map,
        ", by its heading or its number"
    )
}
