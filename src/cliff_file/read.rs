//! Reading a cliff file, with a message that names the line of any mistake.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::tokens::{byte_of, tokens};
use crate::cliff::FORMAT;
use crate::text::keys::in_plain_words;
use crate::text::{LineCounter, excerpt};
use crate::{Cliff, Error, Result, edit};

/// Several times what the biggest wall has.
const MOST_VALUES: usize = 2_000_000;
/// How many bytes before a slip in the JSON are quoted with it.
const QUOTED_BEFORE: usize = 30;

/// What every format of the file has.
#[derive(Deserialize)]
struct FileHeader {
    format: Option<u64>,
}

impl Cliff {
    /// Reads and checks a cliff file. If it has been edited, the cliff has no code.
    pub fn from_json(json: &str) -> Result<Self> {
        if super::is_of_a_mountain(json) {
            refuse!(Conflict, "this is a mountain's file, and not a cliff's");
        }
        let mut cliff: Self = read_stored(json, "cliff", FORMAT)?;
        cliff.check().map_err(|error| located(json, error))?;
        let graded = std::mem::take(&mut cliff.origin.graded);
        edit::follow_grades(&mut cliff, &graded);
        cliff.renumber(FORMAT);
        Ok(cliff)
    }
}

/// Gives a refusal the line of the field that it blames.
pub(crate) fn located(json: &str, error: Error) -> Error {
    match error.key().map(|key| byte_of(json, key)) {
        Some(at) => error.on_line(LineCounter::new(json).line(at)),
        None => error,
    }
}

/// Reads the file of a `thing`, a cliff or a mountain, in any format up to the `newest`.
pub(crate) fn read_stored<T: DeserializeOwned>(json: &str, thing: &str, newest: u32) -> Result<T> {
    check_size(json)?;
    let json: String = tokens(json).map(respelt).collect();
    let FileHeader { format } =
        serde_json::from_str(&json).map_err(|error| explain(&error, "format", &json))?;
    match format {
        Some(format @ 1..) if format <= u64::from(newest) => {}
        Some(format @ 1..) => refuse!(
            Version,
            "this {thing} file has format {format}, which is newer than this release reads ({newest}). Upgrade cragsmith"
        ),
        _ => refuse!(
            "this is not a {thing} file, which starts with `\"format\": {newest}`. Open a {thing}.json"
        ),
    }
    typed(&json)
}

/// Reads JSON with no checks. Any other way in would compile a cliff's reader a second time.
pub(crate) fn typed<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|error| explain(error.inner(), &error.path().to_string(), json))
}

/// Refuses JSON with so many parts that reading it would take gigabytes.
pub(crate) fn check_size(json: &str) -> Result<()> {
    if json.len() > MOST_VALUES
        && tokens(json)
            .filter(|token| matches!(*token, "," | "[" | "{"))
            .count()
            > MOST_VALUES
    {
        refuse!(
            Limit,
            "a cliff file holds at most {MOST_VALUES} values, and this has more. Open a cliff.json"
        );
    }
    Ok(())
}

/// JSON has one kind of number, so `3.0` and `3e0` must do wherever `3` does.
fn respelt(token: &str) -> Cow<'_, str> {
    let is_fraction = token.starts_with(|c: char| c == '-' || c.is_ascii_digit())
        && token.contains(['.', 'e', 'E']);
    match is_fraction.then(|| token.parse::<f64>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).to_string().into()
        }
        _ => token.into(),
    }
}

fn explain(error: &serde_json::Error, field: &str, json: &str) -> Error {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
    // A file that stops inside a number is reported as a bad number.
    let stops_early = error.is_syntax()
        && json.ends_with(['-', '.', 'e', 'E', '+'])
        && line == json.lines().count();
    let category = if stops_early {
        Category::Eof
    } else {
        error.classify()
    };
    let explained = match category {
        Category::Eof => error!(
            Damaged,
            "the file is cut short: it ends with a bracket or quote still open"
        ),
        Category::Data if field == "." => Error::new(in_plain_words(cause)),
        Category::Data => error!("in `{field}`: {}", in_plain_words(cause)).at_key(field),
        Category::Syntax | Category::Io => {
            let text = json.lines().nth(line.saturating_sub(1)).unwrap_or_default();
            let start = text.floor_char_boundary(column.saturating_sub(QUOTED_BEFORE));
            let near = excerpt(&text[start..]);
            error!(
                "near `{}`: {cause}. Look there, and at the end of the line before, for a missing or \
                 extra comma, quote or bracket. Inside text, write a quote as \\\" and a new line as \\n",
                near.trim()
            )
        }
    };
    explained.on_line(line)
}
