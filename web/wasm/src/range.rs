//! A hex-crawl map, and the cliff in each of its mountain hexes.

use cragsmith::cliff::{RockKind, Stocking};
use cragsmith::front::scene::Scene;
use cragsmith::range::{CliffHex, MapSource, Overview, Range, pages};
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

/// The list holds this many of a range's mountains.
const MOST_LISTED: usize = 500;

pub struct Mapped {
    range: Range,
    pub scene: Scene,
    pub players: Scene,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Range")]
pub struct Listing {
    title: String,
    byline: String,
    edition: u8,
    size: [f64; 2],
    players_size: [f64; 2],
    warnings: Vec<String>,
    /// SVG that the library escaped.
    spots: String,
    /// The gazetteer up to its hexes, as HTML that the library escaped.
    guide: String,
    /// How many mountains there are, of which the list may have only the first.
    count: usize,
    mountains: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    hex: String,
    /// What the guide's links to it name.
    anchor: String,
    name: Option<String>,
    /// Whose it is, and its errands.
    part: Vec<String>,
    /// The name and the code of the great peak that stands over it.
    peak: Option<[String; 2]>,
    rock: Option<RockKind>,
    height: Option<String>,
    stocking: Stocking,
}

#[cfg_attr(feature = "whole", wasm_bindgen)]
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
        let (tables, shown) = (&self.tables, self.shown);
        let lore = &range.lore(tables)?;
        let scene = overview.scene(shown, lore);
        let players = overview.players(shown, lore);
        let listed = |(at, mountain): (usize, &CliffHex)| -> Result<Listed> {
            let CliffHex { hex, recipe, .. } = mountain;
            let name = lore.cliff(at).or(recipe.locale.label.as_deref());
            let peak = lore.peak_over(mountain);
            Ok(Listed {
                hex: hex.clone(),
                anchor: pages::anchor(hex),
                name: name.map(Into::into),
                part: range.part_in_words(at, lore, tables, shown)?,
                peak: peak.map(|peak| [peak.name.clone(), peak.code.clone()]),
                rock: recipe.rock,
                height: (recipe.height_m).map(|height| self.view().length(height.into())),
                stocking: recipe.stocking,
            })
        };
        let mountains = range.mountains.iter().enumerate().take(MOST_LISTED);
        let answer = Listing {
            title: range.title.clone(),
            byline: range.byline(),
            edition: range.edition,
            size: [scene.size.width, scene.size.height],
            players_size: [players.size.width, players.size.height],
            warnings: range.map.warnings.clone(),
            spots: overview.spots(),
            guide: range.guide(MOST_LISTED, lore, tables, shown)?,
            count: range.mountains.len(),
            mountains: mountains.map(listed).collect::<Result<_>>()?,
        };
        self.range = Some(Mapped {
            range,
            scene,
            players,
        });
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
