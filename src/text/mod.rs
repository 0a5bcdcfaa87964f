//! Users' files as text, and their text as file names.

pub(crate) mod blanks;
pub(crate) mod csv;
pub(crate) mod format;
pub(crate) mod keys;
pub(crate) mod markup;
#[cfg(feature = "workbooks")]
mod ods;
pub(crate) mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;

use crate::{Location, Result};
pub use format::{Foreign, Format, Sort};
#[cfg(feature = "workbooks")]
pub use workbook::workbook_text;

/// The most that a cliff file, or a page that carries one, may hold.
pub const MOST_BYTES: u64 = 64 << 20;
/// The most that a file of tables, or a sketch, may hold as text.
pub const MOST_TABLE_BYTES: usize = 2 << 20;
/// The most that Text Mapper text, a hex key or a workbook may hold as text.
pub const MOST_TEXT_MAP_BYTES: usize = 8 << 20;

/// A mistake, and the byte of its file where it is.
pub(crate) type Fault = (usize, String);

/// The text of a file of tables or a map, which may be a workbook.
pub fn read(file: &[u8]) -> Result<Cow<'_, str>> {
    match Format::of_signature(file) {
        None => decode(file),
        // A web page calls `workbook_text` from a module of its own, which few visits need.
        #[cfg(all(feature = "workbooks", not(target_family = "wasm")))]
        Some(Format::Workbook) => workbook_text(file).map(Into::into),
        Some(Format::Foreign(foreign)) => Err(foreign.refusal()),
        Some(Format::Png) => refuse!("this is a picture. Give the file that it was made from"),
        Some(_) => refuse!("this is a packed file or a workbook. Unpack it, or save it as CSV"),
    }
}

/// Reads text in whichever encoding it was saved.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    /// Guessing is slow, and this much is plenty to go on.
    const SAMPLE: usize = 64 << 10;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let unsure = &bytes[str::from_utf8(bytes).map_or(0, str::len)..];
    let start = encoding_rs::Encoding::ascii_valid_up_to(unsure).saturating_sub(SAMPLE / 2);
    detector.feed(&unsure[start..unsure.len().min(start + SAMPLE)], false);
    let (text, _, is_broken) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_broken || text.contains('\0') {
        refuse!(
            Damaged,
            "this is not text, or is cut short. Save it again with the encoding set to UTF-8"
        );
    }
    Ok(text)
}

/// Refuses a text past its limit. `noun` is like "a sketch".
pub fn check_size(text: &str, most: usize, noun: &str) -> Result<()> {
    if text.len() > most {
        let most = most >> 20;
        refuse!(
            Limit,
            "this file is too big: {noun} can be {most} MB. Use a smaller part of it"
        );
    }
    Ok(())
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
    /// Where the sheet in hand starts.
    sheet: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: text.as_bytes(),
            byte: 0,
            line: 1,
            sheet: 0,
        }
    }

    /// The line, and in a workbook the sheet too: "3", or "3 (Finds)".
    pub fn place(&mut self, byte: usize) -> String {
        self.location(byte).line_and_sheet().unwrap_or_default()
    }

    pub fn location(&mut self, byte: usize) -> Location {
        /// In bytes, with the mark before it.
        const LONGEST_SHEET_NAME: usize = 80;
        let line = self.line(byte);
        let end = self.text.len().min(self.sheet + LONGEST_SHEET_NAME);
        let heading = String::from_utf8_lossy(&self.text[self.sheet..end]);
        let sheet = heading.strip_prefix(workbook::MARK);
        Location {
            file: None,
            sheet: sheet.and_then(|sheet| sheet.lines().next()).map(Into::into),
            line: Some(line),
        }
    }

    pub fn line(&mut self, byte: usize) -> usize {
        if byte < self.byte {
            self.byte = 0;
            self.line = 1;
        }
        for at in self.byte..byte.min(self.text.len()) {
            match &self.text[at..] {
                [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => self.line += 1,
                // Each sheet of a workbook counts its own rows.
                rest if rest.starts_with(workbook::MARK.as_bytes()) => {
                    self.line = 0;
                    self.sheet = at;
                }
                _ => {}
            }
        }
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
    fn text_is_read_in_the_encodings_that_programs_save() {
        let utf16: Vec<_> = "\u{feff}arête"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let marked = "\u{feff}arête".as_bytes();
        for saved in [&utf16, marked, &marked[3..], b"ar\xeate"] {
            assert_eq!(decode(saved).unwrap(), "arête");
        }
        assert!(
            decode(&utf16[2..])
                .unwrap_err()
                .to_string()
                .contains("UTF-8")
        );
    }
}
