//! A list's rows as a table's, written as TOML would have written them.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::batch::{Batch, ReadRow};
use super::facts::Terms;
use super::import::{List, ListItem};
use super::pack::{Unread, check_keys};
use super::purpose::{ENCOUNTERS, NAMES, TREASURE};
use super::row::Row;
use super::schema::{self, Kind};

const BLANK: &str = "Nothing.";

/// Whether a table's rows can have a field. Those that only fill slots keep theirs, and use none.
pub fn has_field(table: &str, field: &str) -> bool {
    !schema::rolled().any(|name| name == table)
        || Kind::of(table).fields().any(|known| known == field)
}

pub(crate) fn batch(file: usize, list: &List, table: &str) -> Result<Batch, Unread> {
    list.fault.clone().map_or(Ok(()), Err)?;
    let kept = ["name", "secret"].map(|field| has_field(table, field));
    let kind = Kind::of(table);
    let needs_more = kind.needs != "text";
    // On the encounter dice, a blank is a result.
    let blanks = if table == ENCOUNTERS {
        &list.blanks[..]
    } else {
        &[]
    };
    let row = |item: &ListItem| -> Result<ReadRow, Unread> {
        let mut suited = suited(item, table);
        // Without the blank rows, the ranges would have gaps.
        suited.range.take_if(|_| blanks.len() < list.blanks.len());
        let fields = fields(suited, kept);
        if needs_more {
            check_keys(
                kind,
                &Vec::from_iter(fields.keys().map(|key| (&**key, item.at))),
                item.at,
            )?;
        }
        let json = match fields.get("text") {
            Some(text) if fields.len() == 1 => text.clone(),
            _ => fields.into(),
        };
        let row = Row::deserialize(&json).map_err(|error| (item.at, error.to_string()))?;
        Ok(((file, item.at), json, row))
    };
    let heading = Batch {
        table: table.to_owned().into(),
        is_list: true,
        ..Batch::default()
    };
    let rows = list.items.iter().chain(blanks).map(row);
    Ok(heading.holding(Terms::default(), rows.collect::<Result<_, _>>()?)?)
}

/// A row as its table words them. A name needs no description, and treasure is a phrase within a secret.
fn suited(item: &ListItem, table: &str) -> ListItem {
    let mut item = item.clone();
    let is_names = table == NAMES || table.ends_with("-name");
    if is_names && !item.name.is_empty() {
        item.text = std::mem::take(&mut item.name);
    } else if item.text.is_empty() {
        item.text = BLANK.into();
    } else if table == TREASURE {
        let parts = [&mut item.name, &mut item.text, &mut item.secret].map(std::mem::take);
        let mut parts = parts
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| phrase(part));
        item.text = parts.next().unwrap_or_default();
        let rest = Vec::from_iter(parts).join("; ");
        if !rest.is_empty() {
            item.text += &format!(" ({rest})");
        }
    }
    item
}

/// "A tin cup." is "a tin cup".
fn phrase(sentence: &str) -> String {
    let bare = sentence.strip_suffix('.').unwrap_or(sentence);
    match bare.split_once(' ') {
        Some((first @ ("A" | "An" | "The" | "Some" | "It"), rest)) => {
            format!("{} {rest}", first.to_lowercase())
        }
        _ => bare.into(),
    }
}

fn fields(item: ListItem, [has_name, has_secret]: [bool; 2]) -> Map<String, Value> {
    let texts = [
        ("text", item.text, true),
        ("when", item.when, true),
        ("name", item.name, has_name),
        ("secret", item.secret, has_secret),
    ];
    let texts = texts
        .into_iter()
        .filter(|(_, text, is_kept)| *is_kept && !text.is_empty());
    let mut fields = Map::from_iter(texts.map(|(field, text, _)| (field.into(), text.into())));
    match (item.range, item.weight) {
        (Some((min, max)), _) => _ = fields.insert("roll".into(), format!("{min}-{max}").into()),
        (None, Some(weight)) => _ = fields.insert("weight".into(), weight.into()),
        (None, None) => {}
    }
    fields
}
