//! Finding a mistake in the sketch as it was typed.

use crate::cliff_file::in_plain_words;
use crate::generate::routes::Outline;
use crate::text::keys::TomlKeys;
use crate::text::{self, LineCounter};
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

/// A sketch, of a cliff or a mountain, that is not TOML or has a field of the wrong name or sort.
pub(crate) fn unreadable(toml: &str, error: &toml::de::Error) -> Error {
    let at = error.span().map_or(0, |span| span.start);
    let start = toml[..toml.floor_char_boundary(at)]
        .rfind(['\n', '\r'])
        .map_or(0, |before| before + 1);
    let typed = text::excerpt(toml[start..].split(['\n', '\r']).next().unwrap_or_default());
    let fault = in_plain_words(error.message());
    error!("in the sketch, `{typed}`: {fault}")
        .with_key(TomlKeys::new(toml).key_at(at))
        .on_line(LineCounter::new(toml).line(at))
}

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
    let keys = TomlKeys::new(toml);
    // What a cliff keeps in `environs` is at the top of a sketch.
    let key = error.key().map(|key| key.trim_start_matches("environs."));
    match key.and_then(|key| keys.byte_of(key, &ALIASES)) {
        Some(at) => error
            .with_key(keys.key_at(at))
            .on_line(LineCounter::new(toml).line(at)),
        None => error,
    }
}
