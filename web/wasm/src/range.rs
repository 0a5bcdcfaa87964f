//! A hex-crawl map, and the cliff in each of its mountain hexes.

use cragsmith::cliff::{RockKind, Stocking};
use cragsmith::front::scene::Scene;
use cragsmith::range::{CliffHex, MapSource, Overview, Range};
use cragsmith::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, pins, read, write};

/// Few enough hexes to tap on a phone.
const ROLLED: MapSource = MapSource::Grid {
    columns: 12,
    rows: 10,
};

pub struct Mapped {
    range: Range,
    pub scene: Scene,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Range")]
pub struct Listing {
    title: String,
    byline: String,
    edition: u8,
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
        let pins: pins::Pins = read(pins)?;
        let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let source = match &file {
            Some(bytes) => MapSource::File { name, bytes },
            None => ROLLED,
        };
        let range = Range::in_edition(
            pins.edition()?,
            source,
            &read(reading)?,
            &pins.plan()?,
            &self.tables,
        )?;
        let overview = Overview::new(&range);
        let scene = overview.scene(self.shown, &[]);
        let listed = |CliffHex { hex, recipe, .. }: &CliffHex| Listed {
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
            edition: range.edition,
            size: [scene.size.width, scene.size.height],
            warnings: range.map.warnings.clone(),
            spots: overview.spots(),
            mountains: Vec::from_iter(range.mountains.iter().map(listed)),
        };
        self.range = Some(Mapped { range, scene });
        Ok(write(&answer))
    }

    /// A mountain's number as the map spells it, and its cliff's seed.
    pub fn mountain(&self, hex: &str) -> Answer<Vec<String>> {
        let CliffHex { hex, recipe, .. } = self.range()?.mountain(hex)?;
        Ok(vec![hex.clone(), recipe.seed.to_string()])
    }

    pub fn open_hex(&mut self, hex: &str) -> Answer {
        let range = self.range()?;
        let cliff = range.cliff(range.mountain(hex)?, &self.tables)?;
        Ok(self.put(cliff.into()))
    }
}

impl Desk {
    fn range(&self) -> Result<&Range> {
        let open = self.range.as_ref().map(|mapped| &mapped.range);
        open.ok_or(Error::new("there is no range open"))
    }
}
