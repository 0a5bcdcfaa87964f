//! Reading a referee's files into batches, with the line of every mistake.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Batch;
use super::facts::{Terms, words};
use super::lists::{self, Listed};
use super::row::{Ground, Row};
use super::rows::{Rows, Tally};
use super::schema::{self, Kind};
use crate::keywords::did_you_mean;
use crate::text::{self, Fault, LineCounter, MOST_BYTES, slug};

/// Past this many, more mistakes are no help: they are not listed, and soon not looked for.
const MOST_LISTED: usize = 60;
pub const MOST_FAULTS: usize = 200;
const MOST_TABLES: usize = 10_000;
/// Every table of a file holds a copy of its headings.
const LONGEST_HEADING: usize = 2000;
const HEADINGS: [&str; 4] = ["theme", "when", "replace", "borrows"];

/// A file of tables. Its name ends in `.toml`, `.csv` or `.tsv`; anything else is a plain list.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name)
    }
}

/// A file, and a byte of it.
pub type Spot = (usize, usize);

#[derive(Default)]
pub struct Pack<'a> {
    /// Each file's name and text.
    sources: Vec<(&'a str, Cow<'a, str>)>,
    pub batches: Vec<Batch>,
    pub replaced: BTreeMap<(String, String), Spot>,
    /// A theme and the one that it borrows from.
    pub lenders: Vec<((String, String), Spot)>,
    pub faults: Vec<(Spot, String)>,
}

type Written<'a> = Spanned<DeValue<'a>>;

fn read<T: for<'de> Deserialize<'de>>(value: &Written<'_>) -> Result<T, Fault> {
    let fault = |error: toml::de::Error| {
        (
            error.span().unwrap_or(value.span()).start,
            error.message().into(),
        )
    };
    T::deserialize(ValueDeserializer::from(value.clone())).map_err(fault)
}

/// A list's items, or anything else as a list of one.
fn items<'a, 'b>(value: &'b Written<'a>) -> &'b [Written<'a>] {
    value
        .get_ref()
        .as_array()
        .map_or(std::slice::from_ref(value), |list| list)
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
    pub fn read(sources: &'a [Source]) -> Self {
        let mut pack = Self::default();
        for (file, source) in sources.iter().enumerate() {
            let (name, text) = (source.file_name().to_lowercase(), clean(&source.text));
            let (table, kind) = (
                slug(name.split('.').next().unwrap_or("")),
                name.rsplit('.').next().unwrap_or(""),
            );
            let read = match kind {
                _ if text.len() as u64 > MOST_BYTES => {
                    Err((0, "this file is too big: the most is 64 MB".into()))
                }
                "toml" => text::toml::lean(&text).and_then(|lean| pack.read_toml(file, &lean)),
                "csv" | "tsv" => {
                    lists::spreadsheet(&text).and_then(|rows| pack.add_list(file, table, rows))
                }
                _ => lists::plain(&text).and_then(|rows| pack.add_list(file, table, rows)),
            };
            pack.note(file, read);
            pack.sources.push((&source.name, text));
        }
        pack
    }

    fn note<T>(&mut self, file: usize, read: Result<T, Fault>) -> Option<T> {
        read.map_err(|(at, fault)| self.faults.push(((file, at), fault)))
            .ok()
    }

    fn add_list(
        &mut self,
        file: usize,
        table: String,
        written: impl Iterator<Item = Listed>,
    ) -> Result<(), Fault> {
        let (kind, mut rows, mut tally) = (
            Kind::of(&table),
            Rows::with_room(written.size_hint().0),
            Tally::default(),
        );
        for listed in written {
            let (at, value) = listed?;
            let keys = value.as_object().map_or(vec![("text", at)], |row| {
                row.keys().map(|key| (&**key, at)).collect()
            });
            check_keys(kind, &keys, at)?;
            rows.add((file, at), &value, &mut tally, || {
                Row::deserialize(&value).map_err(|error| (at, error.to_string()))
            })?;
        }
        if rows.is_empty() {
            return Err((0, "there are no rows here. Write one entry a line".into()));
        }
        self.batches.push(rows.into_batch(
            Batch {
                table: table.into(),
                ..Batch::default()
            },
            Terms::default(),
        )?);
        Ok(())
    }

    fn read_toml(&mut self, file: usize, text: &str) -> Result<(), Fault> {
        let document = DeTable::parse(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let is_curly = text
                .get(at..)
                .is_some_and(|rest| rest.lines().next().unwrap_or("").contains(['“', '”']));
            let mend = if is_curly {
                "Use straight quotes"
            } else {
                "Look for a missing quote, comma or bracket"
            };
            (at, format!("{}. {mend}", error.message()))
        })?;
        let (heading, terms) = self.read_headings(file, document.get_ref())?;
        let tables = document
            .into_inner()
            .into_iter()
            .filter(|(key, _)| !HEADINGS.contains(&&**key.get_ref()));
        let mut tally = Tally::default();
        for (count, (key, value)) in tables.enumerate() {
            let (table, at) = (key.get_ref().to_string(), key.span().start);
            if count == MOST_TABLES {
                return Err((
                    at,
                    format!("a file holds at most {MOST_TABLES} tables. Make this one smaller"),
                ));
            }
            let DeValue::Array(written) = value.into_inner() else {
                let hint = did_you_mean(&table, HEADINGS);
                let mend = format!("Write {table} = [\"a row\"], or [[{table}]] above each row");
                return Err((at, format!("`{table}` is not a table.{hint} {mend}")));
            };
            let (kind, mut rows) = (Kind::of(&table), Rows::with_room(written.len()));
            for row in written {
                let json = check_fields(kind, &row).and_then(|()| read::<Value>(&row));
                self.note(
                    file,
                    json.and_then(|json| {
                        rows.add((file, row.span().start), &json, &mut tally, || read(&row))
                    }),
                );
                if self.faults.len() > MOST_FAULTS || tally.is_full() {
                    return Ok(());
                }
            }
            let batch = self.note(
                file,
                rows.into_batch(
                    Batch {
                        table: table.into(),
                        ..heading.clone()
                    },
                    terms.clone(),
                ),
            );
            self.batches.extend(batch);
        }
        Ok(())
    }

    /// Notes what a file replaces and borrows, and gives what all its batches share.
    fn read_headings(
        &mut self,
        file: usize,
        document: &DeTable<'_>,
    ) -> Result<(Batch, Terms), Fault> {
        let short = |value: &Written<'_>| match read::<String>(value)? {
            text if text.len() > LONGEST_HEADING => {
                Err((value.span().start, "this heading is over 2 kB long".into()))
            }
            text => Ok(text),
        };
        let word = |key| document.get(key).map_or(Ok(String::new()), short);
        let (theme, when) = (crate::recipe::theme(&word("theme")?), word("when")?);
        let terms = document.get("when").map_or(Ok(Terms::default()), read)?;
        for value in document.get("replace").map_or(&[][..], items) {
            let table = Some(short(value)?)
                .filter(|table| table != "everything")
                .unwrap_or_default();
            self.replaced
                .insert((table, theme.clone()), (file, value.span().start));
            if self.replaced.len() > MOST_TABLES {
                return Err((
                    value.span().start,
                    format!("at most {MOST_TABLES} tables can be replaced"),
                ));
            }
        }
        if let Some(lender) = document.get("borrows") {
            self.lenders.push((
                (theme.clone(), crate::recipe::theme(&short(lender)?)),
                (file, lender.span().start),
            ));
        }
        Ok((
            Batch {
                theme: theme.into(),
                when: when.into(),
                ..Batch::default()
            },
            terms,
        ))
    }

    /// Where `words` first stand at or after a spot; or the spot, if they are not near.
    pub fn find(&self, (file, at): Spot, words: &str) -> Spot {
        let after = self.sources[file]
            .1
            .as_bytes()
            .get(at..)
            .unwrap_or_default();
        let found = after
            .windows(words.len().max(1))
            .take(8000)
            .position(|window| window == words.as_bytes());
        (file, at + found.unwrap_or(0))
    }

    /// Each remark as `file:line: remark`, in order.
    pub fn list(&self, mut remarks: Vec<(Spot, String)>) -> Vec<String> {
        remarks.sort();
        remarks.dedup();
        let more = (remarks.len() > MOST_LISTED).then(|| "and more".into());
        let mut counters =
            Vec::from_iter(self.sources.iter().map(|(_, text)| LineCounter::new(text)));
        let listed = remarks
            .iter()
            .take(MOST_LISTED)
            .map(|&((file, at), ref remark)| {
                let remark: String = remark.chars().take(700).collect();
                format!(
                    "{}:{}: {remark}",
                    self.sources[file].0,
                    counters[file].line(at)
                )
            });
        listed.chain(more).collect()
    }
}

/// Refuses a misspelt or missing field of a row, or of the rows within it.
fn check_fields(kind: Kind, row: &Written<'_>) -> Result<(), Fault> {
    let at = row.span().start;
    let Some(fields) = row.get_ref().as_table() else {
        return check_keys(kind, &[("text", at)], at);
    };
    check_keys(
        kind,
        &Vec::from_iter(
            fields
                .keys()
                .map(|key| (&**key.get_ref(), key.span().start)),
        ),
        at,
    )?;
    for (key, value) in fields {
        for inner in items(value) {
            let kind = match &**key.get_ref() {
                "place" => {
                    Kind::of_place(inner.get_ref().get("at").map_or(Ok(Ground::Stance), read)?)
                }
                "encounter" => schema::MEETING,
                "flower" => schema::SKY,
                "text" | "secret" | "name" | "plural" => Kind::of(""),
                _ => break,
            };
            check_fields(kind, inner)?;
        }
    }
    Ok(())
}

fn check_keys(kind: Kind, keys: &[(&str, usize)], at: usize) -> Result<(), Fault> {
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
            let (hint, fields) = (did_you_mean(key, kind.fields()), fields.join(", "));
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
