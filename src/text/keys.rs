//! Keys like `pitches[1].grade`, and the bytes of a TOML file where they are written.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{LineCounter, excerpt};
use crate::{Error, Result};

/// Not `’`, which is more often an apostrophe.
const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '‘'];
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Reads a referee's TOML. A refusal quotes the line at fault, and calls the file `what`.
pub(crate) fn read_toml<T: DeserializeOwned>(toml: &str, what: &str) -> Result<T> {
    toml::from_str(toml).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let typed = excerpt(line_at(toml, at));
        let fault = in_plain_words(error.message());
        // In sound TOML such characters are within quotes, and do no harm.
        let hint = typography_hint(toml, at).filter(|_| DeTable::parse(toml).is_err());
        let hint = hint.map(|hint| format!(". {hint}")).unwrap_or_default();
        error!("in {what}, `{typed}`: {fault}{hint}")
            .with_key(TomlKeys::new(toml).key_at(at))
            .on_line(LineCounter::new(toml).line(at))
    })
}

fn line_at(toml: &str, at: usize) -> &str {
    let start = toml[..toml.floor_char_boundary(at)]
        .rfind(['\n', '\r'])
        .map_or(0, |before| before + 1);
    toml[start..].split(['\n', '\r']).next().unwrap_or_default()
}

/// Names what a word processor has put in the line where a file stops being TOML.
pub(crate) fn typography_hint(toml: &str, at: usize) -> Option<&'static str> {
    let line = line_at(toml, at);
    if line.contains(CURLY_QUOTES) {
        Some("This line has curly quotes. Use straight quotes")
    } else if line.contains(NO_BREAK_SPACES) {
        Some("This line has a no-break space. Type its spaces again")
    } else {
        None
    }
}

/// Gives a refusal the line, and the file's own spelling, of the field that it blames. Each pair of `aliases` names
/// one field.
pub(crate) fn located(toml: &str, error: Error, aliases: &[[&str; 2]]) -> Error {
    let keys = TomlKeys::new(toml);
    match error.key().and_then(|key| keys.byte_of(key, aliases)) {
        Some(at) => error
            .with_key(keys.key_at(at))
            .on_line(LineCounter::new(toml).line(at)),
        None => error,
    }
}

/// Serde's message, without Rust's names for numbers.
pub(crate) fn in_plain_words(message: &str) -> String {
    let kinds = [
        ("u8", "a whole number from 0 to 255"),
        ("i8", "a small whole number"),
        ("u16", "a whole number from 0 to 65535"),
        ("u32", "a whole number, 0 or more"),
        ("u64", "a whole number, 0 or more"),
        ("i32", "a whole number"),
        ("i64", "a whole number"),
        ("f64", "a number"),
        ("a string", "text in quotes"),
        ("a sequence", "a list in square brackets"),
    ];
    let plain = |(kind, words)| {
        Some(format!(
            "{}expected {words}",
            message.strip_suffix(&format!("expected {kind}"))?
        ))
    };
    kinds
        .into_iter()
        .find_map(plain)
        .unwrap_or_else(|| message.into())
}

/// `pitches`, `1` and `grade`.
pub(crate) fn steps(key: &str) -> impl Iterator<Item = &str> {
    key.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

pub(crate) struct TomlKeys<'a>(DeValue<'a>);

impl<'a> TomlKeys<'a> {
    /// Text that is not TOML has no keys.
    pub fn new(text: &'a str) -> Self {
        let fields = DeTable::parse(text).map(Spanned::into_inner);
        Self(DeValue::Table(fields.unwrap_or_default()))
    }

    /// The innermost field that is written at a byte. It is empty if none is.
    pub fn key_at(&self, byte: usize) -> String {
        let path = path_to(&self.0, byte).unwrap_or_default();
        path.trim_start_matches('.').into()
    }

    /// Where as much of a key as the file has is written.
    pub fn byte_of(&self, key: &str, aliases: &[[&str; 2]]) -> Option<usize> {
        let mut value = &self.0;
        let mut byte = None;
        for step in steps(key) {
            let alias = aliases.iter().find(|pair| pair.contains(&step));
            let names = alias.copied().unwrap_or([step; 2]);
            let inner = match step.parse::<usize>() {
                Ok(index) => value.get(index),
                Err(_) => names.into_iter().find_map(|name| value.get(name)),
            };
            let Some(inner) = inner else { break };
            byte = Some(inner.span().start);
            value = inner.get_ref();
        }
        byte
    }
}

/// The span of a `[[row]]` is only its heading, so every value is looked into.
fn path_to(value: &DeValue<'_>, byte: usize) -> Option<String> {
    let within = |inner: &Spanned<DeValue<'_>>| {
        path_to(inner.get_ref(), byte).or_else(|| inner.span().contains(&byte).then(String::new))
    };
    match value {
        DeValue::Array(items) => {
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| within(item).map(|rest| format!("[{index}]{rest}")))
        }
        DeValue::Table(fields) => fields.iter().find_map(|(name, inner)| {
            let rest = within(inner).or_else(|| name.span().contains(&byte).then(String::new))?;
            Some(format!(".{}{rest}", name.get_ref()))
        }),
        _ => None,
    }
}
