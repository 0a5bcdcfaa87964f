//! A map being gathered, one hex at a time, by any of the readers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::terrain::tidy_label;
use super::{HexMap, Lattice, Layout, MOST_CLIFFS, Offset, Reading, Spot, Terrain, Tile, Way};
use crate::range::tuning::WORDS;
use crate::text::{Fault, LineCounter, excerpt};
use crate::{Error, Field, Result};

/// About as many as fit in the largest map file, and a gigabyte of memory.
pub const MOST_HEXES: usize = 10_000_000;
const MOST_WARNINGS: usize = 200;
const MOST_LISTED: usize = 40;
/// Several rows for one hex add to its terrain, up to this many bytes.
const LONGEST_TERRAIN: usize = 400;

/// Of different terrains, and of their bytes in all. Each is searched for every terrain word.
pub const MOST_TERRAINS: usize = 200_000;
const MOST_TERRAIN_BYTES: usize = 16 << 20;
const LONGEST_CELL: usize = 32 << 10;
/// Of the hexes that rivers and roads pass through.
const MOST_REACHES: usize = 1_000_000;

pub struct Survey<'a> {
    pub map: HexMap,
    lines: LineCounter<'a>,
    offset: Option<Offset>,
    cliff_words: Vec<String>,
    terrains: BTreeMap<String, Arc<Terrain>>,
    terrain_bytes: usize,
    reaches: usize,
    cliffs: usize,
    unread: usize,
}

impl<'a> Survey<'a> {
    /// `text` is the file that is being read.
    pub fn new(text: &'a str, reading: &Reading) -> Self {
        let asked = reading
            .terrain
            .iter()
            .map(|word| word.trim().to_lowercase())
            .filter(|word| !word.is_empty());
        let asked: Vec<_> = asked.collect();
        let layout = Layout::Hexes(Lattice {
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
            terrain_bytes: 0,
            reaches: 0,
            cliffs: 0,
            unread: 0,
        }
    }

    /// Takes the file's own lattice, but for an offset that the referee has chosen.
    pub fn lay(&mut self, lattice: Lattice) {
        self.map.layout = Layout::Hexes(Lattice {
            offset: self.offset.unwrap_or(lattice.offset),
            ..lattice
        });
    }

    fn terrain(&mut self, text: &str) -> Result<Arc<Terrain>> {
        if let Some(known) = self.terrains.get(text) {
            return Ok(known.clone());
        }
        self.terrain_bytes += text.len();
        let excess = match () {
            () if text.len() > LONGEST_CELL => {
                format!("a terrain is at most {} kB long", LONGEST_CELL >> 10)
            }
            () if self.terrains.len() == MOST_TERRAINS
                || self.terrain_bytes > MOST_TERRAIN_BYTES =>
            {
                format!(
                    "a map has at most {MOST_TERRAINS} different terrains, of {} MB in all",
                    MOST_TERRAIN_BYTES >> 20
                )
            }
            () => {
                let terrain = Arc::new(Terrain::new(text, &self.cliff_words));
                return Ok(self
                    .terrains
                    .entry(text.to_owned())
                    .or_insert(terrain)
                    .clone());
            }
        };
        let text = excerpt(text);
        refuse!(
            Limit,
            "`{text}`: {excess}. In a spreadsheet, name the right column with ",
            Field::TerrainColumn
        )
    }

    /// Adds a hex, or adds to one. The order of additions does not matter.
    pub fn add(
        &mut self,
        spot: Spot,
        terrain: &str,
        label: &str,
        altitude_m: Option<f64>,
    ) -> Result<()> {
        let mut tile = Tile {
            terrain: self.terrain(terrain)?,
            label: tidy_label(label),
            altitude_m: altitude_m.map(|metres| metres.round() as u16),
        };
        if let Some(earlier) = self.map.tiles.remove(&spot) {
            self.cliffs -= usize::from(earlier.terrain.has_cliff);
            let (old, new) = (&earlier.terrain, &tile.terrain);
            let says_more = new.has_cliff && !old.has_cliff || old.text.len() < LONGEST_TERRAIN;
            tile.terrain = match (old.text.as_str(), new.text.as_str()) {
                ("", _) => new.clone(),
                (known, more) if more.is_empty() || more == known || !says_more => old.clone(),
                (known, more) => {
                    self.terrain(&format!("{} {}", known.min(more), known.max(more)))?
                }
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
        self.map.tiles.insert(spot, tile);
        check_hexes(self.map.tiles.len())
    }

    /// Adds a river or a road. The hexes between those that it names count towards the limit too.
    pub fn add_way(&mut self, is_river: bool, spots: Vec<Spot>) -> Result<()> {
        let layout = &self.map.layout;
        let steps = |leg: &[Spot]| {
            layout
                .centre(leg[0])
                .distance(layout.centre(leg[1]))
                .clamp(1.0, 40.0) as usize
        };
        self.reaches += 1 + spots.windows(2).map(steps).sum::<usize>();
        if self.reaches > MOST_REACHES {
            refuse!(
                Limit,
                "a map's rivers and roads pass through at most {MOST_REACHES} hexes. Use a smaller part of it"
            );
        }
        self.map.ways.push(Way { is_river, spots });
        Ok(())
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
        Error::new(format!("line {}: {fault}", self.lines.line(at)))
    }

    pub fn finish(mut self) -> Result<HexMap> {
        if self.unread > MOST_WARNINGS {
            self.map.warnings.push(format!(
                "{} more lines are left out",
                self.unread - MOST_WARNINGS
            ));
        }
        if self.cliffs > 0 {
            return Ok(self.map);
        }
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
            refuse!(
                Invalid,
                "no hex has a terrain. In a spreadsheet, name the right column with ",
                Field::TerrainColumn,
                unread
            );
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, count)| -count);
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
        refuse!(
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
