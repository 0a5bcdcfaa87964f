//! A RollTable as Foundry VTT exports it, or a list or compendium of them.

use serde::Deserialize;

use super::grid::{CellGrid, Header, Holds};
use crate::text::Fault;
use crate::text::csv::Record;

#[derive(Deserialize)]
struct RollTable {
    name: Option<String>,
    formula: Option<String>,
    results: Vec<TableResult>,
}

/// Up to version 12 it has `text`. Later it has a `name` and a `description`.
#[derive(Deserialize)]
struct TableResult {
    text: Option<String>,
    name: Option<String>,
    description: Option<String>,
    range: Option<Vec<serde_json::Value>>,
    weight: Option<f64>,
}

pub fn read(json: &str) -> Result<Vec<CellGrid>, Fault> {
    // Tables that people have put together by script often have raw tabs and line ends in their texts.
    let json = &json.replace(|c: char| c.is_ascii_control(), " ");
    let tables: serde_json::Result<Vec<RollTable>> = if json.trim_start().starts_with('[') {
        serde_json::from_str(json)
    } else {
        serde_json::Deserializer::from_str(json)
            .into_iter()
            .collect()
    };
    let mend = "In Foundry, right-click the table and choose Export Data";
    let broken = |error| {
        (
            0,
            format!("this is not a whole Foundry RollTable: {error}. {mend}"),
        )
    };
    // Each result has one, so these are near enough to where the rows are.
    let mut places = json.match_indices("\"range\"").map(|(at, _)| at);
    let grids = tables
        .map_err(broken)?
        .into_iter()
        .map(|table| grid(table, &mut places));
    Ok(grids.collect())
}

fn grid(table: RollTable, places: &mut impl Iterator<Item = usize>) -> CellGrid {
    let range = |result: &TableResult| match result.range.as_deref()? {
        [min, max] if !min.is_null() && !max.is_null() => {
            Some(format!("{min} to {max}").replace('"', ""))
        }
        _ => None,
    };
    let has_ranges = table.results.iter().all(|result| range(result).is_some());
    let row = |result: TableResult| {
        let at = places.next().unwrap_or_default();
        let odds = range(&result).filter(|_| has_ranges);
        let odds = odds.unwrap_or(result.weight.unwrap_or(1.0).to_string());
        let text = result
            .description
            .filter(|text| !text.is_empty())
            .or(result.text);
        let [name, text] = [result.name, text].map(|text| unenriched(&text.unwrap_or_default()));
        Record {
            at,
            cells: vec![odds, name, text],
        }
    };
    let columns: &[Holds] = match has_ranges {
        true => &[Holds::Roll, Holds::Name, Holds::Text],
        false => &[Holds::Weight, Holds::Name, Holds::Text],
    };
    CellGrid {
        title: table.name.unwrap_or_default(),
        anchor: String::new(),
        header: Header::Given(columns, table.formula.unwrap_or_default()),
        rows: table.results.into_iter().map(row).collect(),
    }
}

/// `@UUID[…]{Goat}` is "Goat", and `[[/r 2d4]]` is "2d4". Other brackets and braces are only text.
fn unenriched(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(letter) = rest.chars().next() {
        if let Some((shown, after)) = enricher(rest) {
            let label = after
                .strip_prefix('{')
                .and_then(|after| after.split_once('}'));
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
        let dice = inside
            .strip_prefix('/')
            .and_then(|command| command.split_once(' '));
        let dice = dice.map_or(inside, |(_, dice)| dice);
        return Some((
            dice.split(['#', '[']).next()?,
            &text[inside.len() + "[[]]".len()..],
        ));
    }
    let (kind, target) = near.strip_prefix('@')?.split_once('[')?;
    let (target, _) = target
        .split_once(']')
        .filter(|_| kind.chars().all(char::is_alphabetic))?;
    Some(("", &text[kind.len() + target.len() + "@[]".len()..]))
}
