//! JSON cut into pieces, for the jobs that care how it is spelt.

use crate::text::keys::steps;

/// Strings with their quotes, punctuation, single spaces, and the runs between. Joined, they are the text again.
pub fn tokens(mut json: &str) -> impl Iterator<Item = &str> {
    let ends_run = |byte: u8| {
        matches!(
            byte,
            b'{' | b'}' | b'[' | b']' | b',' | b':' | b'"' | ..=b' '
        )
    };
    std::iter::from_fn(move || {
        let first = json.bytes().next()?;
        let mut escaped = false;
        let closes = |byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let length = match first {
            b'"' => json.bytes().skip(1).position(closes).map(|at| at + 2),
            _ if ends_run(first) => Some(1),
            _ => json.bytes().position(ends_run),
        };
        let token;
        (token, json) = json.split_at(length.unwrap_or(json.len()));
        Some(token)
    })
}

/// Whether a token is the key of a field of prose.
pub fn is_prose_key(token: &str) -> bool {
    matches!(token, r#""text""# | r#""secret""#)
}

/// A step into an object or a list.
enum Inward<'a> {
    Field(&'a str),
    Item(usize),
}

/// Follows sound JSON a token at a time, and knows the way in to the value in hand.
#[derive(Default)]
struct JsonPath<'a> {
    steps: Vec<Inward<'a>>,
    is_name_next: bool,
}

impl<'a> JsonPath<'a> {
    /// Whether the token starts a value. A list or an object is entered by [`Self::enter`].
    fn starts_value(&mut self, token: &'a str) -> bool {
        match (token, self.steps.last_mut()) {
            ("}" | "]", _) => {
                self.steps.pop();
                self.is_name_next = false;
            }
            (",", Some(Inward::Item(index))) => *index += 1,
            (",", _) => self.is_name_next = true,
            _ if token == ":" || token.trim().is_empty() => {}
            (_, Some(Inward::Field(name))) if self.is_name_next => {
                *name = token.trim_matches('"');
                self.is_name_next = false;
            }
            _ => return true,
        }
        false
    }

    fn enter(&mut self, token: &str) {
        match token {
            "{" => {
                self.steps.push(Inward::Field(""));
                self.is_name_next = true;
            }
            "[" => self.steps.push(Inward::Item(0)),
            _ => {}
        }
    }

    fn leads_to(&self, wanted: &[&str]) -> bool {
        let is_same = |(step, wanted): (&Inward<'_>, &&str)| match step {
            Inward::Field(name) => name == wanted,
            Inward::Item(index) => wanted.parse() == Ok(*index),
        };
        self.steps.len() <= wanted.len() && self.steps.iter().zip(wanted).all(is_same)
    }
}

/// The key, like `pitches[1].grade`, of the value that is the `nth` token.
pub fn key_of(json: &str, nth: usize) -> String {
    let mut path = JsonPath::default();
    for token in tokens(json).take(nth) {
        path.starts_value(token);
        path.enter(token);
    }
    let spell = |step: &Inward<'_>| match step {
        Inward::Field(name) => format!(".{name}"),
        Inward::Item(index) => format!("[{index}]"),
    };
    let key = String::from_iter(path.steps.iter().map(spell));
    key.trim_start_matches('.').into()
}

/// The byte where as much of a key as the file has is written.
pub fn byte_of(json: &str, key: &str) -> usize {
    let wanted = Vec::from_iter(steps(key));
    let mut path = JsonPath::default();
    let mut byte = 0;
    let mut deepest = 0;
    for token in tokens(json) {
        if path.starts_value(token) && path.leads_to(&wanted) {
            deepest = byte;
        }
        path.enter(token);
        byte += token.len();
    }
    deepest
}
