//! Users' files as text, and their text as file names.

pub(crate) mod csv;
pub(crate) mod toml;

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::Result;

/// The most that a table, sketch or cliff file may hold.
pub const MOST_BYTES: u64 = 64 << 20;
/// The most that one row of a table or a map may hold.
pub(crate) const LONGEST_ROW: usize = 1 << 20;

/// A mistake, and the byte of its file where it is.
pub(crate) type Fault = (usize, String);

/// Reads UTF-8, or UTF-16 that starts with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
        refuse!(
            "this is not UTF-8 text, or is cut short. Save it again with the encoding set to UTF-8"
        );
    };
    Ok(text)
}

/// Each line that is not blank, trimmed, and the byte where it starts. Old Macs end lines with a bare return.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let from = rest.trim_ascii_start().trim_start();
        let line;
        (line, rest) = from.split_at(
            from.bytes()
                .position(|byte| matches!(byte, b'\n' | b'\r'))
                .unwrap_or(from.len()),
        );
        (!line.is_empty()).then(|| (text.len() - from.len(), line.trim_end()))
    })
}

/// Finds the lines that bytes are on, in one pass if they are asked for in order.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    byte: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            byte: 0,
            line: 1,
        }
    }

    pub fn line(&mut self, byte: usize) -> usize {
        if byte < self.byte {
            (self.byte, self.line) = (0, 1);
        }
        let ends_line = |(at, byte): &(usize, &u8)| {
            **byte == b'\n' || **byte == b'\r' && self.text.get(at + 1) != Some(&b'\n')
        };
        self.line += self
            .text
            .iter()
            .enumerate()
            .take(byte)
            .skip(self.byte)
            .filter(ends_line)
            .count();
        self.byte = byte;
        self.line
    }
}

/// Enough of a user's text to recognise, and safe to print on a terminal.
pub fn excerpt(typed: &str) -> String {
    typed
        .trim()
        .chars()
        .take(50)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

/// A name that is safe for a file or folder on any system: "The Widow's Stair" is `the-widows-stair`.
pub fn slug(name: &str) -> String {
    const MOST_LETTERS: usize = 50;
    let letters: String = name
        .nfc()
        .filter(|c| !"'’".contains(*c))
        .flat_map(char::to_lowercase)
        .collect();
    let words: Vec<_> = letters
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let slug: String = words.join("-").chars().take(MOST_LETTERS).collect();
    match slug.trim_end_matches('-') {
        "" => "cliff".into(),
        slug if is_windows_device(slug) => format!("{slug}-cliff"),
        slug => slug.into(),
    }
}

fn is_windows_device(name: &str) -> bool {
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&name.trim_end_matches(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_makes_a_safe_folder() {
        let slugs = [
            "The Widow’s Stair",
            "../x",
            "<script>",
            "Ærøskøbing",
            "?!",
            "COM1",
            "a\0b",
        ]
        .map(slug);
        assert_eq!(
            slugs,
            [
                "the-widows-stair",
                "x",
                "script",
                "ærøskøbing",
                "cliff",
                "com1-cliff",
                "a-b"
            ]
        );
        assert!(slug(&"𝒜".repeat(999)).len() < 240);
    }

    #[test]
    fn lines_end_in_any_of_three_ways() {
        let text = "a\r\n\r\n b \r\rc\n\u{a0}\nd";
        let mut counter = LineCounter::new(text);
        let numbered = Vec::from_iter(lines(text).map(|(at, line)| (counter.line(at), line)));
        assert_eq!(
            (numbered, counter.line(0)),
            (vec![(1, "a"), (3, "b"), (5, "c"), (7, "d")], 1)
        );
    }

    #[test]
    fn marked_text_is_read_and_other_encodings_are_refused() {
        let utf16: Vec<_> = "\u{feff}arête"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(decode(&utf16).unwrap(), "arête");
        assert_eq!(decode("\u{feff}arête".as_bytes()).unwrap(), "arête");
        assert!(
            decode(b"ar\xeate")
                .unwrap_err()
                .to_string()
                .contains("UTF-8")
        );
    }
}
