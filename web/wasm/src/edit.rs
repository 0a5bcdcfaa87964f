//! Editing an entry in place. An edit is made to the cliff file, so it meets the same checks as one made by hand.

use cragsmith::cliff::{Feature, GROUND, SUMMIT};
use cragsmith::{Cliff, Error};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, read, write};

const TOLD: &[&str] = &["text", "secret"];
const NAMED: &[&str] = &["name", "text", "secret"];
const PLACE: &[&str] = &["name", "text", "secret", "exits"];
const JOURNEY: &[&str] = &["minutes", "text", "secret"];
const PITCH: &[&str] = &["name", "grade", "text", "secret"];
const CREATURE: &[&str] = &[
    "name",
    "skill",
    "stamina",
    "initiative",
    "armour",
    "weapon",
    "text",
    "secret",
];

/// An entry of the key, where the cliff file holds it, and the fields that can be changed.
pub struct Part {
    pub id: String,
    pointer: String,
    fields: &'static [&'static str],
}

pub fn parts(cliff: &Cliff) -> Vec<Part> {
    let single = [
        ("cliff", "", &["name"][..]),
        ("environs", "/environs", &["text"]),
        ("legend", "/legend", TOLD),
        ("lure", "/lure", TOLD),
        ("pressure", "/pressure", NAMED),
        ("approach", "/approach", JOURNEY),
        ("detour", "/detour", JOURNEY),
        ("descent", "/descent", JOURNEY),
        (GROUND, "/foot", PLACE),
        (SUMMIT, "/summit", PLACE),
        ("encounters", "/encounters", &["every_min", "rows"]),
    ];
    let mut parts = Vec::from(single.map(|(id, pointer, fields)| Part {
        id: id.into(),
        pointer: pointer.into(),
        fields,
    }));
    let numbered = |noun: &str, count: usize| {
        (1..=count)
            .map(|number| format!("{noun}-{number}"))
            .collect()
    };
    let lists: [(&str, Vec<String>, &[&str]); 6] = [
        (
            "stances",
            cliff
                .stances
                .iter()
                .map(|stance| stance.id.clone())
                .collect(),
            PLACE,
        ),
        (
            "pitches",
            cliff.pitches.iter().map(|pitch| pitch.id.clone()).collect(),
            PITCH,
        ),
        (
            "routes",
            cliff.routes.iter().map(|route| route.id.clone()).collect(),
            &["name", "text"],
        ),
        (
            "threads",
            numbered("thread", cliff.threads.len()),
            &["name", "secret"],
        ),
        (
            "creatures",
            numbered("creature", cliff.creatures.len()),
            CREATURE,
        ),
        (
            "hexes",
            cliff
                .hexes
                .iter()
                .map(|hex| format!("hex-{}", hex.id))
                .collect(),
            &["feature", "grade"],
        ),
    ];
    for (list, ids, fields) in lists {
        parts.extend(ids.into_iter().enumerate().map(|(at, id)| Part {
            id,
            pointer: format!("/{list}/{at}"),
            fields,
        }));
    }
    parts
}

/// One box of a form.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Box")]
pub struct Input {
    pointer: String,
    field: String,
    group: String,
    #[schemars(extend("type" = ["string", "number"]))]
    value: Value,
    words: Option<&'static [&'static str]>,
}

/// The boxes of a form for these fields of the object at `pointer`, under the heading `group`.
fn boxes(file: &Value, pointer: &str, fields: &[&str], group: &str) -> Vec<Input> {
    let boxes = fields.iter().flat_map(|field| {
        let pointer = format!("{pointer}/{field}");
        // The file leaves out an empty secret.
        let value = file.pointer(&pointer).cloned().unwrap_or(json!(""));
        let Some(rows) = value.as_array() else {
            let words = (*field == "feature").then_some(Feature::WORDS);
            return vec![Input {
                pointer,
                field: field.to_string(),
                group: group.into(),
                value,
                words,
            }];
        };
        let rows = rows.iter().enumerate().flat_map(|(at, row)| {
            let (fields, group) = match row["pitch"].as_str() {
                Some(pitch) => (TOLD, format!("Exit by {pitch}")),
                None if row["min"] == row["max"] => (NAMED, format!("On a {}", row["min"])),
                None => (NAMED, format!("On {} to {}", row["min"], row["max"])),
            };
            boxes(file, &format!("{pointer}/{at}"), fields, &group)
        });
        rows.collect()
    });
    boxes.collect()
}

/// Whoever edits in the page sees no file, and no lines.
fn without_the_file(error: Error) -> Error {
    Error::new(
        error
            .to_string()
            .trim_start_matches("line 1, ")
            .trim_end_matches(". Search the file for it"),
    )
}

#[wasm_bindgen]
impl Desk {
    pub fn form(&self, id: &str) -> Answer {
        let file = read(&self.cliff.to_json())?;
        let part = parts(&self.cliff).into_iter().find(|part| part.id == id);
        let boxes = part.map(|part| boxes(&file, &part.pointer, part.fields, ""));
        Ok(write(&boxes.unwrap_or_default()))
    }

    /// Takes pairs of a box's pointer and its new value.
    pub fn edit(&mut self, changes: &str) -> Answer {
        let mut file: Value = read(&self.cliff.to_json())?;
        for (pointer, value) in read::<Vec<(String, Value)>>(changes)? {
            let (parent, field) = pointer.rsplit_once('/').unwrap_or_default();
            let parent = file.pointer_mut(parent).and_then(Value::as_object_mut);
            parent
                .ok_or(Error::new("that entry is no longer on this cliff"))?
                .insert(field.into(), value);
        }
        let cliff = Cliff::from_json(&file.to_string()).map_err(without_the_file)?;
        Ok(self.put(cliff.into()))
    }
}
