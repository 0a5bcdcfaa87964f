//! The rows that one file gives to one table.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde_json::Value;

use super::facts::Terms;
use super::ranges::{self, DiceRange, Ranged};
use super::row::{Phrasings, Row};
use super::themes;
use crate::text::Fault;
use crate::{Error, Result};

/// Each built-in table of each file, in order: its name, theme, condition and rows.
pub static BATCHES: &[(&str, &str, &str, Extent)] =
    include!(concat!(env!("OUT_DIR"), "/batches.rs"));

/// One of the themes' texts, and some bytes of it.
type Extent = (usize, Range<usize>);

/// One of a referee's files, and a byte of it.
pub(crate) type FileByte = (usize, usize);

#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub table: Cow<'static, str>,
    /// Empty if they are for every theme.
    pub theme: Cow<'static, str>,
    /// The condition on all of them.
    pub when: Cow<'static, str>,
    /// Where the rows of a built-in batch are.
    pub(super) span: Extent,
    /// The rows of an extra one.
    pub(super) own_json: String,
    pub is_extra: bool,
    /// It comes from a list, a note or a spreadsheet, and not from TOML.
    pub(super) is_list: bool,
    /// It can be shown and rolled on by name, but no cliff draws on it.
    pub(super) is_spare: bool,
    pub(super) read: OnceLock<Result<(Terms, Vec<Row>)>>,
    /// Where each row of an extra batch is written.
    pub(super) spots: Vec<FileByte>,
}

impl Batch {
    pub(super) fn built_in(
        &(table, theme, when, ref span): &'static (&str, &str, &str, Extent),
    ) -> Self {
        Self {
            table: table.into(),
            theme: theme.into(),
            when: when.into(),
            span: span.clone(),
            ..Self::default()
        }
    }

    /// Its rows as written, or a refusal if their theme has yet to be fetched.
    pub(super) fn fetched(&self) -> Result<&str> {
        let (index, bytes) = self.span.clone();
        match self.is_extra {
            true => Ok(&self.own_json),
            false => Ok(&themes::text(index, &self.theme)?[bytes]),
        }
    }

    /// Its rows as written, without their file's layout and comments.
    pub fn json(&self) -> &str {
        self.fetched()
            .expect("every theme is fetched before tables are laid over them")
    }

    /// Batches are kept in this order, so that the names and order of files never change a cliff.
    pub(super) fn identity(&self) -> [&str; 4] {
        [&self.table, &self.theme, &self.when, self.json()]
    }

    /// Its rows as they are written, one at a time.
    pub fn written(&self) -> impl Iterator<Item = toml::Value> {
        let mut rest = self.json();
        std::iter::from_fn(move || {
            // Each row follows the list's bracket or a comma.
            let mut rows = serde_json::Deserializer::from_str(&rest[1..]).into_iter();
            let row = rows.next()?.ok()?;
            rest = &rest[1 + rows.byte_offset()..];
            Some(row)
        })
    }

    /// The condition on its file, and its rows, which are read when they are first wanted.
    pub fn rows(&self) -> Result<(&Terms, &[Row])> {
        let json = self.fetched()?;
        let read = self.read.get_or_init(|| {
            let rows = serde_json::from_str::<Phrasings>(json)
                .map_err(|error| Error::new(error.to_string()));
            Ok((self.when.to_string().try_into()?, rows?.0))
        });
        let within = |error: &Error| error.clone().within(format!("the table `{}`", self.table));
        read.as_ref()
            .map(|(terms, rows)| (terms, &rows[..]))
            .map_err(within)
    }
}

/// A row of a referee's file: where it is, how it is written, and what that means.
pub type ReadRow = (FileByte, Value, Row);

impl Batch {
    /// The same heading with these rows, whose ranges become weights.
    pub(super) fn holding(self, terms: Terms, written: Vec<ReadRow>) -> Result<Self, Fault> {
        let (spots, json, mut rows): (Vec<_>, Vec<_>, Vec<_>) = written.into_iter().collect();
        ranges::set_weights(&mut rows).map_err(|(row, fault)| (spots[row].1, fault))?;
        Ok(Self {
            own_json: Value::from(json).to_string(),
            is_extra: true,
            read: Ok((terms, rows)).into(),
            spots,
            ..self
        })
    }
}

impl Ranged for Row {
    fn range(&self) -> Option<DiceRange> {
        self.range
    }

    fn is_rival_of(&self, other: &Self) -> bool {
        self.when == other.when
    }

    fn weight(&mut self) -> &mut Option<f64> {
        &mut self.weight
    }
}
