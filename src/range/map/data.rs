//! What every reader of maps is told, and what it gives back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::layout::{Coord, MapLayout, Offset};
use super::terrain::Terrain;

/// The options that say how to read a map.
#[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The terrain words that earn a cliff, in place of the usual ones.
    pub terrain: Vec<String>,
    /// A spreadsheet's column, by its heading, its letter or its number from 1.
    pub hex_column: Option<String>,
    pub terrain_column: Option<String>,
    /// In place of the map's own.
    pub offset: Option<Offset>,
    /// Which map of a note or a workbook, by its heading or its number from 1.
    pub map: Option<String>,
}

/// One hex of the map.
#[derive(Debug, Clone)]
pub struct Tile {
    pub terrain: Arc<Terrain>,
    pub label: Option<Box<str>>,
    pub altitude_m: Option<u16>,
}

/// A river or a road, from hex to hex.
#[derive(Debug, Clone)]
pub struct MapCourse {
    pub is_river: bool,
    pub coords: Vec<Coord>,
}

#[derive(Debug, Clone)]
pub struct HexMap {
    /// What the map calls itself.
    pub name: Option<String>,
    pub layout: MapLayout,
    pub tiles: BTreeMap<Coord, Tile>,
    pub ways: Vec<MapCourse>,
    /// Lines that looked like hexes and could not be read. Show these to the referee.
    pub warnings: Vec<String>,
}

impl HexMap {
    pub(crate) fn has_cliff(&self, coord: Coord) -> bool {
        let tile = self.tiles.get(&coord);
        tile.is_some_and(|tile| tile.terrain.has_cliff)
    }
}
