//! Editing an entry in place. An edit is made to the cliff file, so it meets the same checks as one made by hand.

mod form;
mod marks;
mod parts;

use std::ops::RangeInclusive;

use cragsmith::{Cliff, Error, Result, View};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read, write};
#[cfg(test)]
pub use form::Input;
pub use parts::parts;
use parts::{Part, TOLD};

/// Those that the form offers.
const GRADES: RangeInclusive<u8> = 1..=12;

/// A box's pointer, and what was typed there.
#[derive(Deserialize, JsonSchema)]
pub struct Change(String, String);

fn gone() -> Error {
    Error::new("that entry is no longer on this cliff")
}

/// What the cliff file should hold in place of `before`.
fn value(view: View, field: &str, typed: &str, before: &Value) -> Result<Value> {
    let typed = typed.trim();
    if before.is_number() {
        let number = typed.parse::<u32>().map(Value::from);
        number.map_err(|_| Error::new(format!("`{typed}` is not a whole number")))
    } else if TOLD.contains(&field) {
        Ok(marks::stored(view, typed, before.as_str().unwrap_or_default()).into())
    } else if typed.is_empty() {
        Err(Error::new(format!("the {field} cannot be blank")))
    } else {
        Ok(typed.into())
    }
}

impl Desk {
    fn part(&self, id: &str) -> Result<Part> {
        let mut parts = parts(&self.cliff).into_iter();
        parts.find(|part| part.id == id).ok_or_else(gone)
    }
}

#[cfg_attr(feature = "whole", wasm_bindgen)]
impl Desk {
    pub fn form(&self, id: &str) -> Answer {
        let file: Value = read(&self.cliff.to_json())?;
        let part = self.part(id)?;
        let owner = file.pointer(&part.pointer).ok_or_else(gone)?;
        Ok(write(&form::boxes(self.view(), owner, "", part.fields, "")))
    }

    /// Takes a list of [`Change`]s, and the presentation that the form was worded in.
    pub fn edit(&mut self, id: &str, changes: &str, shown: &str) -> Answer {
        let view = View::new(&self.cliff, read(shown)?);
        let mut file: Value = read(&self.cliff.to_json())?;
        let part = self.part(id)?;
        for Change(pointer, typed) in read::<Vec<Change>>(changes)? {
            let (owner, field) = pointer.rsplit_once('/').unwrap_or_default();
            let owner = file.pointer_mut(&format!("{}{owner}", part.pointer));
            let owner = owner.filter(|owner| owner.is_object()).ok_or_else(gone)?;
            owner[field] = value(view, field, &typed, &owner[field])?;
        }
        // Checked apart from the reading, which would name a line of a file that the referee never sees.
        let file = file.to_string();
        read::<Cliff>(&file)?.check()?;
        let cliff = Cliff::from_json(&file)?;
        Ok(self.put(cliff.into()))
    }
}
