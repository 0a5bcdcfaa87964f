//! A hex-crawl map, and the cliff in each of its mountain hexes.

use cragsmith::cliff::{RockKind, Stocking};
use cragsmith::range::{self, HexMap, Mountain, Overview, Range, Reading};
use cragsmith::scene::Scene;
use cragsmith::{Error, generate};
use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, pins, read, write};

/// The columns and rows of a rolled range, few enough to tap on a phone.
const GRID: (u16, u16) = (12, 10);

pub struct Mapped {
    range: Range,
    pub scene: Scene,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Range")]
pub struct Listing {
    title: String,
    byline: String,
    size: [f64; 2],
    warnings: Vec<String>,
    /// SVG that the library escaped.
    spots: String,
    mountains: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    hex: String,
    label: Option<String>,
    rock: Option<RockKind>,
    height: Option<String>,
    stocking: Stocking,
}

#[wasm_bindgen]
impl Desk {
    /// Reads a map, or rolls one if there is no file. The pins hold for every cliff.
    pub fn open_range(
        &mut self,
        name: &str,
        file: Option<Vec<u8>>,
        reading: &str,
        pins: &str,
    ) -> Answer {
        let (plan, reading) = (pins::plan(pins)?, read::<Reading>(reading)?);
        let recipe = &plan.recipe;
        let (map, title) = match file {
            Some(file) => (
                HexMap::read(&file, &reading)?,
                name.rsplit_once('.').map_or(name, |(stem, _)| stem).into(),
            ),
            None => (
                HexMap::roll(GRID.0, GRID.1, recipe.seed, &reading)?,
                range::roll_title(recipe, &self.tables)?,
            ),
        };
        let range = Range::new(map, &title, &plan);
        let overview = Overview::new(&range);
        let scene = overview.scene(self.shown, &[]);
        let listed = |Mountain { hex, recipe, .. }: &Mountain| Listed {
            hex: hex.clone(),
            label: recipe.locale.label.clone(),
            rock: recipe.rock,
            height: recipe
                .height_m
                .map(|height| self.view().length(height.into())),
            stocking: recipe.stocking,
        };
        let answer = Listing {
            title: range.title.clone(),
            byline: range.byline(),
            size: [scene.size.width, scene.size.height],
            warnings: range.map.warnings.clone(),
            spots: overview.spots(),
            mountains: Vec::from_iter(range.mountains.iter().map(listed)),
        };
        self.range = Some(Mapped { range, scene });
        Ok(write(&answer))
    }

    pub fn open_hex(&mut self, hex: &str) -> Answer {
        let Mapped { range, .. } = self
            .range
            .as_ref()
            .ok_or(Error::new("there is no range open"))?;
        let cliff = generate(&range.mountain(hex)?.recipe, &self.tables)?;
        Ok(self.put(cliff.into()))
    }
}
