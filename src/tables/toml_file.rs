//! Reading a file of tables in our own TOML.

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::batch::Batch;
use super::facts::Terms;
use super::import::MOST_TABLES;
use super::pack::{MOST_FAULTS, Pack, Unread, check_keys};
use super::row::fields::PlaceKind;
use super::schema::Kind;
use crate::keywords::did_you_mean;
use crate::text::Fault;
use crate::text::keys::typography_hint;

/// Every table of a file holds a copy of its headings.
const LONGEST_HEADING: usize = 2000;
const HEADINGS: [&str; 4] = ["theme", "when", "replace", "borrows"];

type TomlValue<'a> = Spanned<DeValue<'a>>;

fn read<T: for<'de> Deserialize<'de>>(value: &TomlValue<'_>) -> Result<T, Fault> {
    let fault = |error: toml::de::Error| {
        (
            error.span().unwrap_or(value.span()).start,
            error.message().into(),
        )
    };
    T::deserialize(ValueDeserializer::from(value.clone())).map_err(fault)
}

/// A list's items, or anything else as a list of one.
fn items<'a, 'b>(value: &'b TomlValue<'a>) -> &'b [TomlValue<'a>] {
    value
        .get_ref()
        .as_array()
        .map_or(std::slice::from_ref(value), |list| list)
}

impl Pack<'_> {
    pub fn read_toml(&mut self, file: usize, text: &str) -> Result<(), Unread> {
        let document = DeTable::parse(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let mend =
                typography_hint(text, at).unwrap_or("Look for a missing quote, comma or bracket");
            (at, format!("{}. {mend}", error.message()))
        })?;
        let (heading, terms) = self.read_headings(file, document.get_ref())?;
        let tables = document
            .into_inner()
            .into_iter()
            .filter(|(key, _)| !HEADINGS.contains(&&**key.get_ref()));
        for (count, (key, value)) in tables.enumerate() {
            let table = key.get_ref().to_string();
            let at = key.span().start;
            if count == MOST_TABLES {
                let fault =
                    format!("a file holds at most {MOST_TABLES} tables. Make this one smaller");
                return Err(Unread::too_big(at, fault));
            }
            let DeValue::Array(written) = value.into_inner() else {
                let hint = did_you_mean(&table, HEADINGS);
                let mend = format!("Write {table} = [\"a row\"], or [[{table}]] above each row");
                return Err((at, format!("`{table}` is not a table.{hint} {mend}")).into());
            };
            let kind = Kind::of(&table);
            let mut rows = Vec::new();
            for row in written {
                let spot = (file, row.span().start);
                let row = check_fields(kind, &row)
                    .and_then(|()| Ok((spot, read::<Value>(&row)?, read(&row)?)));
                rows.extend(self.note(file, row));
                if self.faults.len() > MOST_FAULTS {
                    return Ok(());
                }
            }
            let heading = Batch {
                table: table.into(),
                ..heading.clone()
            };
            let batch = self.note(file, heading.holding(terms.clone(), rows));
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
        let short = |value: &TomlValue<'_>| match read::<String>(value)? {
            text if text.len() > LONGEST_HEADING => {
                Err((value.span().start, "this heading is over 2 kB long".into()))
            }
            text => Ok(text),
        };
        let word = |key| document.get(key).map_or(Ok(String::new()), short);
        let theme = crate::recipe::theme(&word("theme")?);
        let when = word("when")?;
        let terms = document.get("when").map_or(Ok(Terms::default()), read)?;
        for value in document.get("replace").map_or(&[][..], items) {
            let table = Some(short(value)?)
                .filter(|table| table != "everything")
                .unwrap_or_default();
            self.replaced
                .insert((table, theme.clone()), (file, value.span().start));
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
}

/// Refuses a misspelt or missing field of a row, or of the rows within it.
fn check_fields(kind: Kind, row: &TomlValue<'_>) -> Result<(), Unread> {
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
                "place" => Kind::of_place(
                    inner
                        .get_ref()
                        .get("at")
                        .map_or(Ok(PlaceKind::Stance), read)?,
                ),
                key => match Kind::within(key) {
                    Some(kind) => kind,
                    None => break,
                },
            };
            check_fields(kind, inner)?;
        }
    }
    Ok(())
}
