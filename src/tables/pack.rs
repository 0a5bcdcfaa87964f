//! A referee's files as they are being read into batches, with the line of every mistake.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::batch::Batch;
pub(crate) use super::batch::FileByte;
use super::facts::words;
use super::schema::Kind;
use super::source::Source;
use crate::keywords::did_you_mean;
use crate::order::Order;
use crate::text::keys::TomlKeys;
use crate::text::{Fault, LineCounter};
use crate::{Error, ErrorKind, Result};

/// Past this many, more mistakes are no help: they are not listed, and soon not looked for.
const MOST_LISTED: usize = 60;
pub const MOST_FAULTS: usize = 200;
const MORE: &str = "and more";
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
    pub faults: Vec<(FileByte, Error)>,
}

/// Why a file, or a part of one, was not read, and the byte where the trouble is.
pub struct Unread(pub usize, pub Error);

impl Unread {
    pub fn too_big(at: usize, fault: String) -> Self {
        Self(at, Error::new(fault).with_kind(ErrorKind::Limit))
    }
}

impl From<Fault> for Unread {
    fn from((at, fault): Fault) -> Self {
        Self(at, Error::new(fault))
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
        let Unread(at, fault) = match read {
            Ok(value) => return Some(value),
            Err(unread) => unread.into(),
        };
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

    /// Each warning as `file:line: warning`, in order.
    pub fn warn(&self, warnings: Vec<(FileByte, String)>) -> Vec<String> {
        let remarks = warnings
            .into_iter()
            .map(|(spot, text)| (spot, Error::new(text)));
        let (listed, has_more) = self.list(remarks.collect());
        let listed = listed.iter().map(|(_, remark)| remark.to_string());
        listed.chain(has_more.then(|| MORE.into())).collect()
    }

    /// Refuses the files if there are any faults, in their reading or among those `found` since.
    pub fn refuse(&self, found: Vec<(FileByte, Error)>) -> Result<()> {
        let (listed, has_more) = self.list([&self.faults[..], &found].concat());
        let mut mistakes = Vec::new();
        for of_file in listed.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let ((file, _), _) = of_file[0];
            let keys = TomlKeys::new(&self.sources[file].1);
            for ((_, at), fault) in of_file {
                mistakes.push(fault.clone().with_key(keys.key_at(*at)));
            }
        }
        match Error::listing(mistakes) {
            Some(all) if has_more => Err(all.and(format!("\n{MORE}"))),
            Some(all) => Err(all),
            None => Ok(()),
        }
    }

    /// The first remarks in order, each with its file and line, and whether there are more.
    fn list(&self, mut remarks: Vec<(FileByte, Error)>) -> (Vec<(FileByte, Error)>, bool) {
        remarks.order_by_key(|(spot, remark)| (*spot, remark.to_string()));
        remarks.dedup();
        let has_more = remarks.len() > MOST_LISTED;
        let mut counters =
            Vec::from_iter(self.sources.iter().map(|(_, text)| LineCounter::new(text)));
        let locate = |((file, at), remark): (FileByte, Error)| {
            let remark = remark
                .shortened(LONGEST_REMARK)
                .at(counters[file].location(at));
            ((file, at), remark.in_file(self.sources[file].0))
        };
        let listed = remarks.into_iter().take(MOST_LISTED).map(locate);
        (listed.collect(), has_more)
    }
}

/// Refuses a row with these fields, each at a byte, if one is unknown or missing.
pub fn check_keys(kind: Kind, keys: &[(&str, usize)], at: usize) -> Result<(), Unread> {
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
            let fault = error!(
                Unknown,
                "this row has no field called `{key}`.{hint} It can have: {fields}{list}"
            );
            Err(Unread(*at, fault))
        }
        None if !missing.is_empty() => Err(Unread(
            at,
            error!("this row needs `{}`", missing.join("`, `")),
        )),
        None => Ok(()),
    }
}
