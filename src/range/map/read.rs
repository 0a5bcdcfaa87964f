//! Giving a file to the reader of its format.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::builder::MapBuilder;
use super::{HexMap, Reading, azgaar, hex_kit, perilous_shores};
use super::{sheet, text_mapper, worldographer};
use crate::Result;
use crate::text::{self, Format, MOST_TEXT_MAP_BYTES};

/// The largest map, once unpacked. Azgaar's JSON is the one that needs so much.
pub const MOST_MAP_BYTES: u64 = 128 << 20;

impl HexMap {
    /// Reads a map in any of the formats that `docs/range.md` lists, whatever the file's name.
    pub fn read(file: &[u8], reading: &Reading) -> Result<Self> {
        let unpacked = unpack(file)?;
        let file = unpacked.as_deref().unwrap_or(file);
        if file.len() as u64 > MOST_MAP_BYTES {
            let most = MOST_MAP_BYTES >> 20;
            refuse!(
                Limit,
                "the map is over the limit of {most} MB once unpacked. Save a smaller part of it"
            );
        }
        let text = text::read(file)?;
        let mut builder = MapBuilder::new(&text, reading);
        match Format::of_text(&text) {
            Format::Azgaar => azgaar::read(&text, &mut builder)?,
            Format::HexKit => hex_kit::read(&text, &mut builder)?,
            Format::PerilousShores => perilous_shores::read(&text, &mut builder)?,
            Format::Worldographer => worldographer::read(&text, &mut builder)?,
            Format::Foreign(foreign) => return Err(foreign.refusal()),
            Format::CliffFile | Format::FoundryTable | Format::Page => {
                return Err(sheet::not_a_map());
            }
            format => read_lines(&text, format, reading, &mut builder)?,
        }
        builder.finish()
    }
}

/// The referee has said that this is a map, so even a doubtful one is tried.
fn read_lines(
    text: &str,
    format: Format,
    reading: &Reading,
    builder: &mut MapBuilder,
) -> Result<()> {
    text::check_size(text, MOST_TEXT_MAP_BYTES, "a map in text")?;
    let names_columns = reading.hex_column.is_some() || reading.terrain_column.is_some();
    let is_text_mapper = match format {
        _ if names_columns => false,
        Format::TextMapper => true,
        _ => !sheet::has_header(text) && text_mapper::has_hexes(text),
    };
    if is_text_mapper {
        text_mapper::read(text, reading, builder)
    } else {
        sheet::read(text, reading, builder)
    }
}

/// What is in a gzip file, up to just past the limit.
fn unpack(file: &[u8]) -> Result<Option<Vec<u8>>> {
    if Format::of_signature(file) != Some(Format::Packed) {
        return Ok(None);
    }
    let mut unpacked = Vec::new();
    let mut reader = MultiGzDecoder::new(file).take(MOST_MAP_BYTES + 1);
    reader.read_to_end(&mut unpacked).map_err(|fault| {
        error!(
            Damaged,
            "the file is damaged or cut short ({fault}). Save the map again"
        )
    })?;
    Ok(Some(unpacked))
}
