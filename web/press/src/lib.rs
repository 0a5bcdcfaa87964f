//! Printing sheets. It is a module apart, so that the first cliff need not wait for the PDF writer.

use cragsmith::press::Press;
use cragsmith::{Cliff, Error, View};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Printed {
    pub bytes: Vec<u8>,
    /// What the referee should be told about it.
    pub notes: Vec<String>,
}

/// One of the command line's files, from the text of a cliff file. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn print(file: &str, shown: &str, sheet: &str) -> Result<Printed, String> {
    let printed = || {
        let shown = serde_json::from_str(shown).map_err(|error| Error::new(error.to_string()))?;
        let (cliff, sheet) = (Cliff::from_json(file)?, sheet.parse()?);
        let press = Press::new(View::new(&cliff, shown));
        Ok(Printed {
            bytes: press.print(sheet)?,
            notes: press.beside(&[sheet]).notes(),
        })
    };
    printed().map_err(|error: Error| error.to_string())
}
