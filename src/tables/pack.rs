//! A referee's files as they are being read into batches, with the line of every mistake.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::batch::Batch;
pub(crate) use super::batch::FileByte;
use super::facts::words;
use super::schema::Kind;
use super::source::Source;
use crate::keywords::did_you_mean;
use crate::text::{Fault, LineCounter};

/// Past this many, more mistakes are no help: they are not listed, and soon not looked for.
const MOST_LISTED: usize = 60;
pub const MOST_FAULTS: usize = 200;
/// In characters, of one remark.
const LONGEST_REMARK: usize = 700;
/// In bytes. No row is longer.
const NEAR: usize = 8000;

#[derive(Default)]
pub struct Pack<'a> {
    /// Each file's name and text.
    pub sources: Vec<(&'a str, Cow<'a, str>)>,
    pub batches: Vec<Batch>,
    pub replaced: BTreeMap<(String, String), FileByte>,
    /// A theme and the one that it borrows from.
    pub lenders: Vec<((String, String), FileByte)>,
    pub faults: Vec<(FileByte, String)>,
    /// Whether any of the faults is a file that is past a limit.
    pub is_too_big: bool,
}

/// Why a file, or a part of one, was not read.
pub enum Unread {
    Mistaken(Fault),
    TooBig(Fault),
}

impl From<Fault> for Unread {
    fn from(fault: Fault) -> Self {
        Self::Mistaken(fault)
    }
}

/// However a file's lines end, its rows and so its digest are the same.
fn clean(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

impl<'a> Pack<'a> {
    pub fn new(sources: &'a [Source]) -> Self {
        let cleaned = |source: &'a Source| (&*source.name, clean(&source.text));
        Self {
            sources: sources.iter().map(cleaned).collect(),
            ..Self::default()
        }
    }

    pub fn note<T>(&mut self, file: usize, read: Result<T, impl Into<Unread>>) -> Option<T> {
        let unread = match read {
            Ok(value) => return Some(value),
            Err(unread) => unread.into(),
        };
        self.is_too_big |= matches!(unread, Unread::TooBig(_));
        let (Unread::Mistaken((at, fault)) | Unread::TooBig((at, fault))) = unread;
        self.faults.push(((file, at), fault));
        None
    }

    /// Where `words` first stand at or after a spot; or the spot, if they are not near.
    pub fn find(&self, (file, at): FileByte, words: &str) -> FileByte {
        let after = self.sources[file]
            .1
            .as_bytes()
            .get(at..)
            .unwrap_or_default();
        let found = after
            .windows(words.len().max(1))
            .take(NEAR)
            .position(|window| window == words.as_bytes());
        (file, at + found.unwrap_or(0))
    }

    /// Each remark as `file:line: remark`, in order.
    pub fn list(&self, mut remarks: Vec<(FileByte, String)>) -> Vec<String> {
        remarks.sort();
        remarks.dedup();
        let more = (remarks.len() > MOST_LISTED).then(|| "and more".into());
        let mut counters =
            Vec::from_iter(self.sources.iter().map(|(_, text)| LineCounter::new(text)));
        let listed = remarks
            .iter()
            .take(MOST_LISTED)
            .map(|&((file, at), ref remark)| {
                let remark: String = remark.chars().take(LONGEST_REMARK).collect();
                format!(
                    "{}:{}: {remark}",
                    self.sources[file].0,
                    counters[file].place(at)
                )
            });
        listed.chain(more).collect()
    }
}

/// Refuses a row with these fields, each at a byte, if one is unknown or missing.
pub fn check_keys(kind: Kind, keys: &[(&str, usize)], at: usize) -> Result<(), Fault> {
    let missing = Vec::from_iter(
        words(kind.needs).filter(|needed| !keys.iter().any(|(key, _)| key == needed)),
    );
    let stray = keys
        .iter()
        .find(|(key, _)| !kind.fields().any(|field| field == *key));
    match stray.filter(|(key, _)| *key != "text" || missing.is_empty()) {
        Some((key, at)) => {
            let mut fields = Vec::from_iter(kind.fields());
            fields.sort_unstable();
            fields.dedup();
            let hint = did_you_mean(key, kind.fields());
            let fields = fields.join(", ");
            let list = if hint.is_empty() {
                ". If it is a list of its own, move it above the first [[block]]"
            } else {
                ""
            };
            Err((
                *at,
                format!("this row has no field called `{key}`.{hint} It can have: {fields}{list}"),
            ))
        }
        None if !missing.is_empty() => {
            Err((at, format!("this row needs `{}`", missing.join("`, `"))))
        }
        None => Ok(()),
    }
}
