//! A cliff for each mountain hex of a hex-crawl map.
//!
//! A [`HexMap`] is read or rolled, and a [`Range`] gives each of its mountains a [`Recipe`]. That is quick, and
//! enough to draw the overview: no cliff is generated until it is asked for.

#[cfg(feature = "pdf")]
mod booklet;
mod edition;
mod gazetteer;
mod geology;
mod listing;
mod map;
mod overview;
pub mod pages;
mod relief;
mod rumours;
mod setting;

#[cfg(feature = "pdf")]
pub use booklet::MOST_IN_BOOKLET;
pub use edition::MapSource;
use geology::Geology;
pub use listing::{Listing, spreadsheet};
use map::{Coord, MapLayout};
pub use map::{HexMap, MOST_CLIFFS, MOST_MAP_BYTES, Offset, Reading};
pub use overview::Overview;
pub use rumours::roll_title;
use setting::Setting;

use crate::cliff::Stocking;
use crate::editions::EDITION;
use crate::{Cliff, Field, Recipe, Result};

/// What the referee asks of a whole range.
#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The range's seed, and the options that hold for every cliff. Its stocking and locale are not read.
    pub recipe: Recipe,
    /// One stocking for every cliff.
    pub stocking: Option<Stocking>,
    /// The share of cliffs that are fully stocked, from 0 to 1, in place of one in five.
    pub stocked: Option<f64>,
}

/// A hex that has a cliff.
#[derive(Debug, Clone)]
pub struct CliffHex {
    /// Its number, as the map writes it.
    pub hex: String,
    pub recipe: Recipe,
    coord: Coord,
    edited: Option<Box<Cliff>>,
}

impl CliffHex {
    fn new(hex: String, recipe: Recipe, coord: Coord) -> Self {
        Self {
            hex,
            recipe,
            coord,
            edited: None,
        }
    }

    /// The cliff that [`Range::replace`] put here.
    pub fn edited(&self) -> Option<&Cliff> {
        self.edited.as_deref()
    }

    /// Which comes first in the range.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.coord.cmp(&other.coord)
    }
}

#[derive(Debug, Clone)]
pub struct Range {
    pub title: String,
    /// Of the generator that its recipes are for. [`Range::cliff`] heeds it.
    pub edition: u8,
    /// Tells it from other ranges. A map that is edited, or a grid that grows, is still the same range.
    pub identity: String,
    pub map: HexMap,
    pub seed: u64,
    /// In the order of their numbers.
    pub mountains: Vec<CliffHex>,
}

impl Range {
    /// `title` is used unless the map names itself.
    pub fn new(map: HexMap, title: &str, plan: &Plan) -> Self {
        let geology = Geology::new(plan.recipe.seed);
        let coords = map
            .tiles
            .iter()
            .filter(|(_, tile)| tile.terrain.has_cliff)
            .map(|(coord, _)| *coord);
        let mountain = |coord| {
            let recipe = Setting::new(&map, &geology, coord).recipe(plan);
            CliffHex::new(map.layout.id(coord), recipe, coord)
        };
        let title = map
            .name
            .clone()
            .or_else(|| Some(map::tidy_label(&title.replace(['-', '_'], " "))?.into()));
        let title = title.unwrap_or_else(|| "The Range".into());
        Self {
            identity: title.clone(),
            title,
            edition: EDITION,
            mountains: coords.map(mountain).collect(),
            seed: plan.recipe.seed,
            map,
        }
    }

    /// Makes an edited cliff the one in its hex. The hex's recipe takes on its looks, for the overview.
    pub fn replace(&mut self, hex: &str, cliff: Cliff) -> Result<()> {
        let at = self.mountain_at(self.mountain(hex)?.coord);
        let mountain = &mut self.mountains[at.expect("the mountain is this range's")];
        let recipe = &mut mountain.recipe;
        recipe.rock = Some(cliff.environs.rock);
        recipe.shape = Some(cliff.environs.shape);
        recipe.climate = Some(cliff.environs.climate);
        recipe.height_m = Some(cliff.environs.height_m);
        recipe.stocking = cliff.environs.stocking;
        mountain.edited = Some(cliff.into());
        Ok(())
    }

    /// "130 cliffs, with 26 adventure sites. Seed 42."
    pub fn byline(&self) -> String {
        let count = |number, noun: &str| {
            format!(
                "{} {noun}{}",
                crate::grammar::grouped(number as u64),
                if number == 1 { "" } else { "s" }
            )
        };
        let sites = self
            .mountains
            .iter()
            .filter(|mountain| mountain.recipe.stocking == Stocking::Full)
            .count();
        format!(
            "{}, with {}. Seed {}.",
            count(self.mountains.len(), "cliff"),
            count(sites, "adventure site"),
            self.seed
        )
    }

    /// Some of the mountains, each once and in the range's order.
    pub fn in_order(mut some: Vec<&CliffHex>) -> Vec<&CliffHex> {
        some.sort_by_key(|mountain| mountain.coord);
        some.dedup_by_key(|mountain| mountain.coord);
        some
    }

    /// Where the mountain on a hex stands among the mountains.
    fn mountain_at(&self, coord: Coord) -> Option<usize> {
        self.mountains
            .binary_search_by_key(&coord, |mountain| mountain.coord)
            .ok()
    }

    /// The mountain in a hex, whose number may be typed as `0107`, `107` or `01.07`.
    pub fn mountain(&self, typed: &str) -> Result<&CliffHex> {
        let typed = typed.trim();
        let respelt =
            Coord::read(typed).map(|coord| MapLayout::Hexes(Default::default()).id(coord));
        let find = |hex: &str| {
            self.mountains
                .iter()
                .find(|mountain| mountain.hex.eq_ignore_ascii_case(hex))
        };
        find(typed)
            .or_else(|| find(respelt.as_ref()?))
            .ok_or_else(|| {
                let mut near: Vec<_> = self
                    .mountains
                    .iter()
                    .map(|mountain| mountain.hex.as_str())
                    .collect();
                near.sort_by_key(|hex| {
                    hex.parse::<i64>()
                        .ok()
                        .zip(typed.parse().ok())
                        .map(|(a, b)| a.abs_diff(b))
                });
                near.truncate(6);
                let near = near.join(", ");
                error!(
                    Unknown,
                    Field::Hex,
                    " {typed} has no cliff on this map. Some that do: {near}"
                )
            })
    }
}
