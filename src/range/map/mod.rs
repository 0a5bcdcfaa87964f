//! A hex-crawl map, from any of the tools that referees keep them in.

mod azgaar;
mod grid;
mod json;
mod layout;
mod sheet;
mod spelling;
mod survey;
mod terrain;
mod text_mapper;
mod worldographer;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
pub use layout::{Lattice, Layout, Offset, Spot};
use survey::Survey;
pub use terrain::{Ground, Terrain, tidy_label};

use crate::Result;

/// The most cliffs in one range.
pub const MOST_CLIFFS: usize = 20_000;
/// The largest map, once unpacked.
pub const MOST_MAP_BYTES: u64 = 256 << 20;

/// Two for each hex of the largest map.
const MOST_LINES: usize = 2 * survey::MOST_HEXES;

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
pub struct Way {
    pub is_river: bool,
    pub spots: Vec<Spot>,
}

#[derive(Debug, Clone)]
pub struct HexMap {
    /// What the map calls itself.
    pub name: Option<String>,
    pub layout: Layout,
    pub tiles: BTreeMap<Spot, Tile>,
    pub ways: Vec<Way>,
    /// Lines that looked like hexes and could not be read. Show these to the referee.
    pub warnings: Vec<String>,
}

impl HexMap {
    /// Reads Text Mapper text, a spreadsheet's CSV, a Worldographer file or Azgaar's JSON, whatever the file's name.
    pub fn read(file: &[u8], reading: &Reading) -> Result<Self> {
        let text = if file.starts_with(&[0x1f, 0x8b]) {
            decode(&unpack(file)?)?.into_owned().into()
        } else {
            decode(file)?
        };
        let mut survey = Survey::new(&text, reading);
        let start = text.trim_ascii_start().trim_start();
        if start.starts_with('{') {
            azgaar::read(start, &mut survey)?;
        } else if start.starts_with("<?xml") || start.starts_with("<map") {
            worldographer::read(&text, &mut survey)?;
        } else if crate::text::lines(&text).nth(MOST_LINES).is_some() {
            refuse!(
                Limit,
                "a map has at most {MOST_LINES} lines that are not blank. Use a smaller part of it"
            );
        } else {
            let names_columns = reading.hex_column.is_some() || reading.terrain_column.is_some();
            let likeness = text_mapper::likeness(&text);
            if !names_columns && (likeness > 0.5 || likeness > 0.0 && !sheet::has_header(&text)) {
                text_mapper::read(&text, &mut survey)?;
            } else {
                sheet::read(&text, reading, &mut survey)?;
            }
        }
        survey.finish()
    }

    /// Rolls a map. A larger grid from the same seed holds the smaller one.
    pub fn roll(columns: u16, rows: u16, seed: u64, reading: &Reading) -> Result<Self> {
        survey::check_hexes(usize::from(columns) * usize::from(rows))?;
        let mut survey = Survey::new("", reading);
        grid::roll(columns.into(), rows.into(), seed, &mut survey)?;
        survey.finish()
    }
}

fn weigh(bytes: u64) -> Result<()> {
    if bytes > MOST_MAP_BYTES {
        refuse!(
            Limit,
            format!(
                "the map is over the limit of {} MB once unpacked. Save a smaller part of it",
                MOST_MAP_BYTES >> 20
            )
        );
    }
    Ok(())
}

/// Measures before it keeps anything, so that a file that unpacks to gigabytes costs no memory.
fn unpack(file: &[u8]) -> Result<Vec<u8>> {
    let broken = |fault: io::Error| {
        error!(
            Damaged,
            "the file is damaged or cut short ({fault}). Save the map again"
        )
    };
    let size = io::copy(
        &mut MultiGzDecoder::new(file).take(MOST_MAP_BYTES + 1),
        &mut io::sink(),
    )
    .map_err(broken)?;
    weigh(size)?;
    let mut unpacked = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(file)
        .read_to_end(&mut unpacked)
        .map_err(broken)?;
    Ok(unpacked)
}

fn decode(file: &[u8]) -> Result<Cow<'_, str>> {
    weigh(file.len() as u64)?;
    if file.starts_with(b"PK\x03\x04") {
        refuse!("this is a workbook or a zip file. Save the hex key's sheet as \"CSV UTF-8\"");
    }
    let text = crate::text::decode(file)?;
    if text.contains('\0') {
        refuse!(
            "this is not text, or is UTF-16 with no mark. Save it again with the encoding set to UTF-8"
        );
    }
    Ok(text)
}
