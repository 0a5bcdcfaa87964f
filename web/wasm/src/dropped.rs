//! Telling what a dropped file is, since a drop comes with no command.

use cragsmith::front::text::{self, Format};
use cragsmith::range::MOST_MAP_BYTES;
use cragsmith::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

use crate::{Answer, write};

#[wasm_bindgen]
pub fn sort(bytes: &[u8]) -> String {
    write(&Format::of(bytes).sort())
}

/// A mountain has a page of its own.
#[wasm_bindgen]
pub fn is_mountain(bytes: &[u8]) -> bool {
    cragsmith::mountain::Mountain::is_file(bytes)
}

/// Refuses a file too big to be anything, before it is read.
#[wasm_bindgen]
pub fn check_size(bytes: f64) -> Answer<()> {
    if bytes > MOST_MAP_BYTES as f64 {
        let message = format!(
            "this file is too big: the most is {} MB",
            MOST_MAP_BYTES >> 20
        );
        return Err(Error::new(message).with_kind(ErrorKind::Limit).into());
    }
    Ok(())
}

/// The text of a file of tables.
#[wasm_bindgen]
pub fn table_text(bytes: &[u8]) -> Answer {
    let text = text::read(bytes)?;
    text::check_size(&text, text::MOST_TABLE_BYTES, "a file of tables")?;
    Ok(text.into())
}
