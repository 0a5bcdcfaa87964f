//! The library's errors in the page's terms.

use std::cell::Cell;

use cragsmith::view::Units;
use cragsmith::{Error, ErrorPart, Field, Location};
use wasm_bindgen::JsValue;

/// Reaches JavaScript as a thrown string, which tells it from a crash.
pub struct Refusal(String);

pub type Answer<T = String> = Result<T, Refusal>;

thread_local! {
    /// The referee's. They are kept here so that `?` can word an error.
    pub static UNITS: Cell<Units> = Cell::default();
}

/// The label on the field's control.
fn control(field: Field) -> String {
    match field {
        Field::Name => "Name",
        Field::Theme => "\"Theme\"",
        Field::Height => "\"Height\"",
        Field::Grade => "\"Difficulty\"",
        Field::Tables => "the Files panel",
        Field::Terrain => "\"Terrain words\" under Files",
        Field::Map => "\"Which map\" under Files",
        Field::HexColumn => "\"Hex column\" under Files",
        Field::TerrainColumn => "\"Terrain column\" under Files",
        // These have no control, and come in a code or a sketch.
        Field::Width | Field::Pitches | Field::Days | Field::HexSize | Field::Px | Field::Hex => {
            return field.to_string();
        }
    }
    .into()
}

/// "finds.toml, line 3: ", where a terminal would have "finds.toml:3: ".
fn place(location: &Location) -> String {
    match (&location.file, location.line_and_sheet()) {
        (Some(file), Some(line)) => format!("{file}, line {line}: "),
        _ => location.to_string(),
    }
}

pub fn worded(error: &Error) -> String {
    error.worded(|part| match part {
        ErrorPart::Text(text) => text.clone(),
        ErrorPart::Field(field) => control(*field),
        ErrorPart::Metres(metres) => UNITS.get().length(*metres),
        ErrorPart::Location(location) => place(location),
    })
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(worded(&error))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.into()
    }
}
