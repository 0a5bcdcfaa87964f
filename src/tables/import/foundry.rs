//! A RollTable as Foundry VTT exports it, or a list or compendium of them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::grid::{Grid, Header, Holds};
use crate::text::Fault;
use crate::text::csv::Record;

#[derive(Deserialize)]
struct RollTable<'a> {
    name: Option<String>,
    formula: Option<String>,
    /// Unread, so that each keeps its place in the file.
    #[serde(borrow)]
    results: Vec<&'a RawValue>,
}

/// Up to version 12 it has `text`. Later it has a `name` and a `description`.
#[derive(Deserialize)]
struct TableResult {
    text: Option<String>,
    name: Option<String>,
    description: Option<String>,
    range: Option<Vec<Option<i64>>>,
    weight: Option<f64>,
}

pub fn read(json: &str) -> Result<Vec<Grid>, Fault> {
    let tables: serde_json::Result<Vec<RollTable<'_>>> = if json.trim_start().starts_with('[') {
        serde_json::from_str(json)
    } else {
        serde_json::Deserializer::from_str(json).into_iter().collect()
    };
    let tables = tables.map_err(|error| broken(0, &error))?;
    tables.into_iter().map(|table| grid(json, table)).collect()
}

fn broken(at: usize, error: &serde_json::Error) -> Fault {
    let mend = "In Foundry, right-click the table and choose Export Data";
    (at, format!("this is not a whole Foundry RollTable: {error}. {mend}"))
}

fn grid(json: &str, table: RollTable<'_>) -> Result<Grid, Fault> {
    let mut results = Vec::new();
    for raw in table.results {
        let at = raw.get().as_ptr().addr() - json.as_ptr().addr();
        let result: TableResult = serde_json::from_str(raw.get()).map_err(|error| broken(at, &error))?;
        results.push((at, result));
    }
    let range = |result: &TableResult| match result.range.as_deref()? {
        &[Some(min), Some(max)] => Some(format!("{min} to {max}")),
        _ => None,
    };
    let has_ranges = results.iter().all(|(_, result)| range(result).is_some());
    let row = |(at, result): (usize, TableResult)| {
        let odds = range(&result).filter(|_| has_ranges);
        let odds = odds.unwrap_or(result.weight.unwrap_or(1.0).to_string());
        let text = result.description.filter(|text| !text.is_empty()).or(result.text);
        let [name, text] = [result.name, text].map(|text| unenriched(&text.unwrap_or_default()));
        Record { at, cells: vec![odds, name, text] }
    };
    let columns: &[Holds] = match has_ranges {
        true => &[Holds::Roll, Holds::Name, Holds::Text],
        false => &[Holds::Weight, Holds::Name, Holds::Text],
    };
    Ok(Grid {
        title: table.name.unwrap_or_default(),
        anchor: String::new(),
        header: Header::Given(columns, table.formula.unwrap_or_default()),
        rows: results.into_iter().map(row).collect(),
    })
}

/// `@UUID[…]{Goat}` is "Goat", and `[[/r 2d4]]` is "2d4". Other brackets and braces are only text.
fn unenriched(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(letter) = rest.chars().next() {
        if let Some((shown, after)) = enricher(rest) {
            let label = after.strip_prefix('{').and_then(|after| after.split_once('}'));
            let (shown, after) = label.unwrap_or((shown, after));
            text += shown;
            rest = after;
        } else {
            if "[]{".contains(letter) {
                text.push('\\');
            }
            text.push(letter);
            rest = &rest[letter.len_utf8()..];
        }
    }
    text
}

/// What the link or roll that starts a text shows without a label, and what follows it.
fn enricher(text: &str) -> Option<(&str, &str)> {
    /// In bytes. It keeps a text full of open brackets from being searched over and over.
    const LONGEST: usize = 400;
    let near = &text[..text.floor_char_boundary(LONGEST)];
    if let Some(roll) = near.strip_prefix("[[") {
        let (inside, _) = roll.split_once("]]")?;
        let dice = inside.strip_prefix('/').and_then(|command| command.split_once(' '));
        let dice = dice.map_or(inside, |(_, dice)| dice);
        return Some((dice.split(['#', '[']).next()?, &text[inside.len() + "[[]]".len()..]));
    }
    let (kind, target) = near.strip_prefix('@')?.split_once('[')?;
    let (target, _) = target.split_once(']').filter(|_| kind.chars().all(char::is_alphabetic))?;
    Some(("", &text[kind.len() + target.len() + "@[]".len()..]))
}
