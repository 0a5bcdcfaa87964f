//! Finding a mistake in the sketch as it was typed.

use crate::generate::routes::Outline;
use crate::text::keys;
use crate::{Cliff, Error, Field};

/// The cliff file's name for a field, and the sketch's. A sketch takes either.
const ALIASES: [[&str; 2]; 9] = [
    ["stances", "stance"],
    ["pitches", "pitch"],
    ["routes", "route"],
    ["creatures", "creature"],
    ["rows", "row"],
    ["height_m", "height"],
    ["width_m", "width"],
    ["altitude_m", "altitude"],
    ["base_grade", "grade"],
];

/// A cliff lists its stances and pitches by id, and a sketch in any order. This blames the sketch's.
pub(super) fn in_order(error: Error, cliff: &Cliff, outline: &Outline) -> Error {
    let Some((list, inner)) = error.key().and_then(|key| key.split_once('[')) else {
        return error;
    };
    let (index, rest) = inner.split_once(']').unwrap_or_default();
    let sketched = match (list, index.parse::<usize>()) {
        ("stances", Ok(index)) => {
            (outline.stances.iter()).position(|it| it.id == cliff.stances[index].id)
        }
        ("pitches", Ok(index)) => {
            (outline.pitches.iter()).position(|it| it.id == cliff.pitches[index].id)
        }
        _ => return error,
    };
    // One that was rolled is nowhere in the sketch.
    let key = sketched.map(|index| format!("{list}[{index}]{rest}"));
    error.with_key(key.unwrap_or_default())
}

/// Gives a refusal of the sketch's cliff the line, and the sketch's own spelling, of the field that it blames.
pub(super) fn located(toml: &str, error: Error) -> Error {
    let error = error.in_keys(|field| match field {
        Field::Height => Some("height"),
        Field::Width => Some("width"),
        Field::Grade => Some("grade"),
        Field::HexSize => Some("hex_size"),
        Field::Theme => Some("theme"),
        _ => None,
    });
    // What a cliff keeps in `environs` is at the top of a sketch.
    let error = match error.key().and_then(|key| key.strip_prefix("environs.")) {
        Some(key) => error.clone().with_key(key.into()),
        None => error,
    };
    keys::located(toml, error, &ALIASES)
}
