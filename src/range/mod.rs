//! A cliff for each mountain hex of a hex-crawl map.
//!
//! A [`HexMap`] is read or rolled, and a [`Range`] gives each of its mountains a [`Recipe`]. That is quick, and
//! enough to draw the overview: no cliff is generated until it is asked for. The mountains are gathered into
//! [`Massif`]s, and each recipe carries its hex's part in one.

#[cfg(feature = "pdf")]
mod booklet;
mod districts;
mod edition;
mod gazetteer;
mod geology;
mod grid;
mod landform;
mod listing;
mod lore;
mod map;
mod massif;
mod overview;
pub mod pages;
mod relief;
mod setting;
mod towns;
mod way_round;
mod words;

#[cfg(feature = "pdf")]
pub use booklet::{CliffPage, MOST_IN_BOOKLET};
use districts::Districts;
pub use districts::REACH;
pub use edition::MapSource;
pub use gazetteer::roll_title;
use geology::Geology;
use landform::Crossings;
pub use listing::{Listing, spreadsheet};
pub use lore::{Lore, MassifLore, PeakLore, PowerLore};
use map::{Coord, MapLayout};
pub use map::{HexMap, MOST_CLIFFS, MOST_MAP_BYTES, Offset, Reading};
pub use massif::{GreatPeak, Massif};
pub use overview::Overview;
use setting::Setting;
use towns::Towns;
use words::{counted, phrase, words};

use std::collections::BTreeMap;

use crate::cliff::Stocking;
use crate::editions::EDITION;
use crate::order::Order;
use crate::recipe::{Claim, HexPart, Landform};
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

impl Plan {
    /// With so many adventure sites, plots must come twice. They are then kept apart, and not dealt in turn.
    fn is_crowded(&self) -> bool {
        const CROWDED: f64 = 0.5;
        self.stocking == Some(Stocking::Full) || self.stocked.is_some_and(|share| share > CROWDED)
    }
}

/// A hex that has a cliff.
#[derive(Debug, Clone)]
pub struct CliffHex {
    /// Its number, as the map writes it.
    pub hex: String,
    pub recipe: Recipe,
    /// Where its massif stands among the range's.
    pub massif: Option<usize>,
    coord: Coord,
    /// The town that its key speaks of.
    town: Option<Coord>,
    edited: Option<Box<Cliff>>,
}

impl CliffHex {
    fn new(hex: String, recipe: Recipe, coord: Coord) -> Self {
        Self {
            hex,
            recipe,
            massif: None,
            coord,
            town: None,
            edited: None,
        }
    }

    /// Its part in its massif. A range of edition 1 has no massifs.
    pub fn part(&self) -> Option<&HexPart> {
        self.recipe.locale.hex.as_deref()
    }

    pub fn claim(&self) -> Option<&Claim> {
        self.part()?.claim.as_ref()
    }

    pub fn landform(&self) -> Landform {
        self.recipe.landform()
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
    pub massifs: Vec<Massif>,
}

impl Range {
    /// `title` is used unless the map names itself.
    pub fn new(map: HexMap, title: &str, plan: &Plan) -> Self {
        let mut mountains = Self::place_cliffs(&map, plan);
        let massifs = Self::gather(&map, plan, &mut mountains);
        let title = map
            .name
            .clone()
            .or_else(|| Some(map::tidy_label(&title.replace(['-', '_'], " "))?.into()));
        let title = title.unwrap_or_else(|| words("untitled").into());
        Self {
            identity: title.clone(),
            title,
            edition: EDITION,
            mountains,
            massifs,
            seed: plan.recipe.seed,
            map,
        }
    }

    /// Each cliff as its own hex and the country round it decide.
    fn place_cliffs(map: &HexMap, plan: &Plan) -> Vec<CliffHex> {
        let geology = Geology::new(plan.recipe.seed);
        let crossings = Crossings::of(map);
        let towns = Towns::of(map);
        let districts = Districts::new(plan.recipe.seed);
        let coords = Vec::from_iter(map.tiles.keys().copied().filter(|it| map.has_cliff(*it)));
        let places = districts::places(&map.layout, &coords);
        let cliff = |(coord, at)| {
            let mut recipe = Setting::new(map, &geology, coord).recipe(plan, &crossings);
            let town = towns.nearest(coord);
            let part = recipe.locale.hex.get_or_insert_default();
            part.at = at;
            part.massif = districts.joined_by(map, coord);
            part.town = town.map(|town| towns.seen(town, coord));
            CliffHex {
                town,
                ..CliffHex::new(map.layout.id(coord), recipe, coord)
            }
        };
        coords.into_iter().zip(places).map(cliff).collect()
    }

    fn gather(map: &HexMap, plan: &Plan, mountains: &mut [CliffHex]) -> Vec<Massif> {
        let mut gathered = BTreeMap::<_, Vec<usize>>::new();
        for (at, cliff) in mountains.iter().enumerate() {
            let district = cliff.part().map(|part| part.massif).unwrap_or_default();
            gathered
                .entry((cliff.coord.level, district))
                .or_default()
                .push(at);
        }
        let mut massifs = Vec::new();
        for ((_, district), cliffs) in gathered {
            (cliffs.iter()).for_each(|at| mountains[*at].massif = Some(massifs.len()));
            massifs.push(Massif::settle(district, cliffs, plan, map, mountains));
        }
        massifs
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
        let sites = self.mountains.iter().filter(|it| it.is_site()).count();
        phrase(
            "byline",
            &[
                ("cliffs", &counted("cliff", self.mountains.len())),
                ("sites", &counted("site", sites)),
                ("seed", &self.seed),
            ],
        )
    }

    /// Some of the mountains, each once and in the range's order.
    pub fn in_order(mut some: Vec<&CliffHex>) -> Vec<&CliffHex> {
        some.order_by_key(|mountain| mountain.coord);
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
                near.order_by_key(|hex| {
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
