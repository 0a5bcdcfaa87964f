//! Printing sheets, and opening workbooks. It is a module apart, so that the first cliff need not wait for either.

#[cfg(target_family = "wasm")]
#[path = "../../wasm/src/fetched.rs"]
mod fetched;
mod mountain;
#[path = "../../wasm/src/stored_tables.rs"]
mod stored_tables;

use std::io::{Cursor, Write};

use cragsmith::press::{Press, Sheet};
use cragsmith::{Cliff, Error, Result, View};
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Every sheet, in one file.
const ALL: &str = "all.zip";

#[wasm_bindgen(getter_with_clone)]
pub struct Printed {
    pub bytes: Vec<u8>,
    /// What the referee should be told about it.
    pub notes: Vec<String>,
}

fn zipped(press: &Press) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for sheet in Sheet::ALL {
        zip.start_file(sheet, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&press.print(*sheet)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn printed(file: &str, shown: &str, sheet: &str, around: Option<&str>) -> Result<Printed> {
    let shown = serde_json::from_str(shown).map_err(|error| Error::new(error.to_string()))?;
    let cliff = Cliff::from_json(file)?;
    let job = match sheet {
        ALL => Sheet::ALL.to_vec(),
        one => vec![one.parse()?],
    };
    // A key that comes alone names no pictures.
    let mut press = Press::new(View::new(&cliff, shown)).beside(&job);
    if let Some(place) = around {
        press = press.around(place)?;
    }
    let bytes = match job[..] {
        [one] => press.print(one)?,
        _ => zipped(&press).map_err(|error| Error::new(error.to_string()))?,
    };
    let notes = press.notes();
    Ok(Printed { bytes, notes })
}

/// One of the command line's files, from the text of a cliff file. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn print(
    file: &str,
    shown: &str,
    sheet: &str,
    around: Option<String>,
) -> Result<Printed, String> {
    printed(file, shown, sheet, around.as_deref()).map_err(|error| error.to_string())
}

/// The text of a workbook, which the page then takes as it would any other file.
#[wasm_bindgen]
pub fn workbook_text(file: &[u8]) -> Result<String, String> {
    cragsmith::front::text::workbook_text(file).map_err(|error| error.to_string())
}
