//! How each of a referee's files was understood, for them to check.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::assign::OwnList;
use super::batch::Batch;
use super::import::{Holds, ListItem};
use super::list_rows::has_field;
use super::purpose::{ENCOUNTERS, NAMES, PURPOSES, TREASURE};
use super::schema;
use crate::text::LineCounter;

/// Of a table's rows, and of the lines where one sort of thing was left out.
const MOST_ROWS: usize = 100;
const MOST_LINES: usize = 12;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct FileAccount {
    pub file: String,
    /// TOML says itself what its tables are for.
    pub is_toml: bool,
    pub tables: Vec<TableAccount>,
    /// What is not a row, such as "prose: lines 1, 8".
    pub left_out: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct TableAccount {
    /// What slots and commands call it.
    pub name: String,
    pub title: String,
    /// Its rows, dice and use: "3 rows on 1d6, used for: Treasure".
    pub summary: String,
    /// The table that its rows are added to.
    pub table: Option<String>,
    /// Whether that rests only on a word in a title.
    pub is_guess: bool,
    /// No cliff uses it, and the referee has not said that none should.
    pub is_undecided: bool,
    /// Such as "Notes: secret".
    pub columns: Vec<String>,
    /// The first of its `count` rows. A TOML file's are not repeated.
    pub rows: Vec<RowAccount>,
    pub count: usize,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RowAccount {
    /// Such as "5 in 6".
    pub chance: String,
    pub name: String,
    pub text: String,
    pub secret: String,
}

fn rows(count: usize) -> String {
    format!("{count} row{}", if count == 1 { "" } else { "s" })
}

impl FileAccount {
    pub(super) fn of_toml(file: &str, batches: &[Batch]) -> Self {
        let table = |batch: &Batch| TableAccount {
            name: batch.table.to_string(),
            summary: rows(batch.spots.len()),
            table: Some(batch.table.to_string()),
            count: batch.spots.len(),
            ..TableAccount::default()
        };
        Self {
            file: file.into(),
            is_toml: true,
            tables: batches.iter().map(table).collect(),
            left_out: Vec::new(),
        }
    }

    /// `omitted` is what is not a row, and the byte of `text` where each starts.
    pub(super) fn of_lists(file: &str, text: &str, omitted: &[(&str, usize)]) -> Self {
        let mut bytes = BTreeMap::<&str, Vec<usize>>::new();
        omitted
            .iter()
            .for_each(|(what, at)| bytes.entry(what).or_default().push(*at));
        let mut counter = LineCounter::new(text);
        let worded = |(what, mut bytes): (&str, Vec<usize>)| {
            bytes.sort_unstable();
            bytes.dedup();
            let lines = Vec::from_iter(bytes.iter().take(MOST_LINES).map(|at| counter.place(*at)))
                .join(", ");
            match bytes.len() {
                1 => format!("{what}: line {lines}"),
                ..=MOST_LINES => format!("{what}: lines {lines}"),
                count => format!("{what}: lines {lines} and {} more", count - MOST_LINES),
            }
        };
        Self {
            file: file.into(),
            left_out: bytes.into_iter().map(worded).collect(),
            ..Self::default()
        }
    }
}

impl TableAccount {
    /// `is_wanted` says whether anything rolls on the table that it is added to.
    pub(super) fn of_list(own: &OwnList, is_wanted: bool) -> Self {
        let list = &own.list;
        let weight = |item: &ListItem| item.weight.unwrap_or(1.0);
        let total: f64 = list.items.iter().map(weight).sum();
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        let row = |item: &ListItem| RowAccount {
            chance: format!("{} in {}", rounded(weight(item)), rounded(total)),
            name: item.name.clone(),
            text: item.text.clone(),
            secret: item.secret.clone(),
        };
        let dice = list
            .die
            .as_ref()
            .map(|die| format!(" on {}", die.name))
            .unwrap_or_default();
        let column = |(heading, holds): &(String, Holds)| format!("{heading}: {}", holding(*holds));
        let is_stranded = own.table.is_some() && !is_wanted;
        Self {
            name: own.name.clone(),
            title: list.title.clone(),
            summary: format!(
                "{}{dice}, {}",
                rows(list.items.len()),
                used(own, is_stranded)
            ),
            table: own.table.clone(),
            is_guess: own.is_guess,
            is_undecided: own.is_undecided() || is_stranded,
            columns: list.columns.iter().map(column).collect(),
            rows: list.items.iter().take(MOST_ROWS).map(row).collect(),
            count: list.items.len(),
            notes: list
                .notes
                .iter()
                .cloned()
                .chain(unused_fields(own))
                .collect(),
        }
    }
}

fn holding(holds: Holds) -> &'static str {
    match holds {
        Holds::Roll => "dice",
        Holds::Weight => "weight",
        Holds::Name => "name",
        Holds::Text => "read aloud",
        Holds::Secret => "secret",
        Holds::When => "condition",
        Holds::Nothing => "left out",
    }
}

fn used(own: &OwnList, is_stranded: bool) -> String {
    let purpose = PURPOSES
        .iter()
        .find(|purpose| Some(purpose.table) == own.table.as_deref());
    match (purpose, &own.table) {
        (Some(purpose), _) if purpose.table == ENCOUNTERS => {
            "used as the whole encounter table".into()
        }
        (Some(purpose), _) => format!("used for {}", purpose.label.to_lowercase()),
        _ if is_stranded => "not used".into(),
        (_, Some(table)) if !own.is_slotted => format!("added to the table `{table}`"),
        _ if own.is_slotted => format!("used by the slot [{}]", own.name),
        _ => "not used".into(),
    }
}

/// Says so if the table that a list is used for has no place for its names or secrets.
fn unused_fields(own: &OwnList) -> Option<String> {
    let items = &own.list.items;
    let has_names = items.iter().any(|item| !item.name.is_empty());
    let has_secrets = items.iter().any(|item| !item.secret.is_empty());
    let table = own
        .table
        .as_deref()
        .or(own.is_slotted.then_some(&own.name))?;
    let is_kept = |field| schema::rolled().any(|name| name == table) && has_field(table, field);
    let note = match table {
        TREASURE => return None,
        _ if (table == NAMES || table.ends_with("-name")) && (has_names || has_secrets) => {
            "Only its names are used"
        }
        _ if has_secrets && !is_kept("secret") => {
            "Its secrets have no place there, and are not used"
        }
        _ if has_names && !is_kept("name") => "Its names have no place there, and are not used",
        _ => return None,
    };
    Some(note.into())
}
