//! Hex Kit's `.map`: JSON with layers of tiles, row by row. A tile's terrain is in the path of its picture.

use serde::Deserialize;

use super::builder::{MOST_HEXES, MapBuilder};
use super::json::Few;
use super::{Coord, Lattice, Offset};
use crate::Result;

const MOST_LAYERS: usize = 50;
/// The layer that hides hexes from players.
const FOG: &str = "FOW";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    width: std::num::NonZeroU16,
    layers: Few<Layer, MOST_LAYERS>,
    info_layer: Few<Option<Info>, MOST_HEXES>,
    flat_top: Option<bool>,
    #[serde(default)]
    top_staggered: bool,
}

#[derive(Deserialize)]
struct Layer {
    label: Option<String>,
    tiles: Few<Option<TileImage>, MOST_HEXES>,
}

#[derive(Deserialize)]
struct TileImage {
    source: Option<String>,
}

/// Its `data` is the referee's notes, and is not read.
#[derive(Deserialize)]
struct Info {
    label: Option<Label>,
}

#[derive(Deserialize)]
struct Label {
    text: Option<String>,
    #[serde(default)]
    visible: bool,
}

pub fn read(text: &str, builder: &mut MapBuilder) -> Result<()> {
    let saved: Saved = serde_json::from_str(text).map_err(|fault| {
        error!(
            Damaged,
            "this is not a whole Hex Kit map: {fault}. Save it again"
        )
    })?;
    builder.lay(Lattice {
        pointy: saved.flat_top == Some(false),
        offset: if saved.top_staggered {
            Offset::Even
        } else {
            Offset::Odd
        },
        ..Lattice::default()
    });
    let width = i32::from(saved.width.get());
    let coords = || (0..).map(|index| Coord::new(index % width + 1, index / width + 1));
    for layer in saved
        .layers
        .iter()
        .filter(|layer| layer.label.as_deref() != Some(FOG))
    {
        for (picture, coord) in layer.tiles.iter().zip(coords()) {
            if let Some(TileImage {
                source: Some(source),
            }) = picture
            {
                builder.add(coord, &terrain(source), "", None)?;
            }
        }
    }
    for (info, coord) in saved.info_layer.iter().zip(coords()) {
        let label = info.as_ref().and_then(|info| info.label.as_ref());
        if let Some(Label {
            text: Some(text),
            visible: true,
        }) = label
        {
            // A label may start with its hex's number.
            let number = builder.map.layout.id(coord);
            let name = text.strip_prefix(&number).unwrap_or(text);
            builder.add(coord, "", name.trim_start_matches([':', ' ']), None)?;
        }
    }
    Ok(())
}

/// `Set:/HK - Mountain/HK_mountain_031.png` is "mountain". The set's own name says nothing of one tile.
fn terrain(source: &str) -> String {
    let path = source.split_once(':').map_or(source, |(_, path)| path);
    let path = path
        .rsplit_once('.')
        .map_or(path, |(path, _)| path)
        .to_lowercase();
    let words = path.split(|c: char| !c.is_alphabetic());
    let mut words = Vec::from_iter(words.filter(|word| word.len() > 2));
    words.dedup();
    words.join(" ")
}
