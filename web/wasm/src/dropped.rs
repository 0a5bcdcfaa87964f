//! Telling what a dropped file is, since a drop comes with no command.

use cragsmith::range::MOST_MAP_BYTES;
use cragsmith::share::Code;
use cragsmith::{Error, text};
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk};

/// No file of tables sets any of these to a single value.
const SKETCH_SETTINGS: [&str; 8] = [
    "name", "seed", "rock", "shape", "climate", "height", "width", "grade",
];
const SKETCH_LISTS: [&str; 4] = ["[[stance]]", "[[stances]]", "[[pitch]]", "[[pitches]]"];

/// Goes by lines, so that a sketch with a slip in it is still known for one.
fn is_sketch(toml: &str) -> bool {
    let lines = || toml.lines().map(str::trim);
    let mut settings = lines()
        .take_while(|line| !line.starts_with('['))
        .filter_map(|line| line.split_once('='));
    settings
        .any(|(key, value)| SKETCH_SETTINGS.contains(&key.trim()) && !value.trim().starts_with('['))
        || lines().any(|line| SKETCH_LISTS.iter().any(|list| line.starts_with(list)))
}

#[wasm_bindgen]
impl Desk {
    /// `cliff`, `tables` or `map`.
    pub fn sort(&self, name: &str, bytes: &[u8]) -> String {
        let name = name.to_lowercase();
        let (stem, kind) = (
            name.split('.').next().unwrap_or_default(),
            name.rsplit('.').next().unwrap_or_default(),
        );
        let text = || text::decode(bytes).unwrap_or_default();
        let sort = match kind {
            "wxx" | "gz" => "map",
            "json" if text().contains("\"cells\":") => "map",
            "toml" if !is_sketch(&text()) => "tables",
            "txt" | "md" | "csv" | "tsv" if self.tables.check_table(&text::slug(stem)).is_ok() => {
                "tables"
            }
            "txt" if text().parse::<Code>().is_ok() => "cliff",
            "txt" | "csv" | "tsv" => "map",
            _ => "cliff",
        };
        sort.into()
    }
}

/// Refuses a file too big to be anything, before it is read.
#[wasm_bindgen]
pub fn weigh(bytes: f64) -> Answer<()> {
    if bytes > MOST_MAP_BYTES as f64 {
        let (map, other) = (MOST_MAP_BYTES >> 20, text::MOST_BYTES >> 20);
        return Err(Error::new(format!(
            "this file is too big. A map can be {map} MB, and anything else {other} MB"
        ))
        .into());
    }
    Ok(())
}

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Answer {
    Ok(text::decode(bytes)?.into())
}
