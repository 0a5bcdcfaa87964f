//! The tables of two text generators, Hex Describe and Perchance. Their slots are written much as ours are.

use super::grid::{CellGrid, Found, Header, Holds};
use super::lines::numbered;
use crate::text;
use crate::text::csv::Record;

/// Hex Describe's words before a table's name, which say where or how it is rolled.
const KEYWORDS: [&str; 12] = [
    "here",
    "same",
    "nearby",
    "closest",
    "other",
    "later",
    "with",
    "and",
    "save",
    "global",
    "capitalize",
    "titlecase",
];

fn table(title: &str) -> CellGrid {
    CellGrid {
        title: title.trim().into(),
        header: Header::Given(&[Holds::Weight, Holds::Text], String::new()),
        ..CellGrid::default()
    }
}

fn add(found: &mut Found, at: usize, weight: &str, text: String) {
    match found.grids.last_mut() {
        Some(grid) => grid.rows.push(Record {
            at,
            cells: vec![weight.into(), text],
        }),
        None => found.omitted.push(("prose", at)),
    }
}

fn weighted(line: &str) -> Option<(&str, &str)> {
    line.split_once(',')
        .filter(|(weight, _)| weight.parse::<u32>().is_ok())
}

/// A table is `;name`, and then rows like `5,text`.
pub fn is_hex_describe(text: &str) -> bool {
    let lines = || {
        text::lines(text)
            .map(|(_, line)| line)
            .filter(|line| !line.starts_with('#'))
    };
    let is_name = |line: &str| {
        line.strip_prefix(';')
            .is_some_and(|name| !name.contains(';'))
    };
    lines()
        .zip(lines().skip(1))
        .any(|(first, next)| is_name(first) && weighted(next).is_some())
}

pub fn hex_describe(text: &str, found: &mut Found) {
    for (at, line) in text::lines(text).filter(|(_, line)| !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix(';') {
            found
                .grids
                .push(table(name.split('#').next().unwrap_or(name)));
        } else if let Some((weight, row)) = weighted(line) {
            // A weight of 0 means "only once", as every row is here.
            add(
                found,
                at,
                if weight == "0" { "1" } else { weight },
                plain_slots(row),
            );
        } else {
            found.omitted.push(("prose", at));
        }
    }
}

/// `[here dragon as boss]` is `[dragon]`.
fn plain_slots(row: &str) -> String {
    let mut pieces = row.split('[');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (mut slot, after) = piece.split_at(piece.find(']').unwrap_or(piece.len()));
        while let Some((_, rest)) = slot
            .split_once(' ')
            .filter(|(word, _)| KEYWORDS.contains(word))
        {
            slot = rest;
        }
        let name = slot.split_once(" as ").filter(|_| !slot.contains('|'));
        text.extend(["[", name.map_or(slot, |(name, _)| name), after]);
    }
    text.replace('{', "\\{")
}

/// Each line that is not a comment, with whether it is indented.
fn outline(text: &str) -> impl Iterator<Item = (usize, bool, &str)> {
    let lines = text::lines(text).filter(|(_, line)| !line.starts_with("//"));
    lines.map(|(at, line)| (at, text[..at].ends_with([' ', '\t']), line))
}

/// A table is a bare word, and then its rows, indented and with no bullets or numbers.
pub fn is_perchance(text: &str) -> bool {
    let is_name = |line: &str| {
        line.chars()
            .all(|c| c.is_alphanumeric() || "_$".contains(c))
    };
    let is_sound = |(_, is_row, line): (usize, bool, &str)| match is_row {
        true => {
            !line.starts_with(['-', '*', '•', '|'])
                && !numbered(line).is_some_and(|line| line.is_marked)
        }
        false => is_name(line) || line.contains('='),
    };
    let rows = outline(text).filter(|(_, is_row, _)| *is_row).count();
    let starts_with_name = outline(text).next().is_some_and(|(_, is_row, _)| !is_row);
    starts_with_name && 2 * rows >= outline(text).count() && outline(text).all(is_sound)
}

pub fn perchance(text: &str, found: &mut Found) {
    for (at, is_row, line) in outline(text) {
        if is_row {
            let weighed = line
                .rsplit_once('^')
                .filter(|(_, weight)| weight.trim().parse::<f64>().is_ok());
            let (row, weight) = weighed.unwrap_or((line, "1"));
            add(found, at, weight, choices(row));
        } else if line.contains('=') {
            found.omitted.push(("a Perchance setting", at));
        } else {
            found.grids.push(table(line));
        }
    }
}

/// `{a|b}` is `[a|b]`, and `{a}` is the article. Other braces are only text.
fn choices(row: &str) -> String {
    let row = row.replace("{a}", "a").replace("{A}", "A");
    if row.contains('|') {
        row.replace('{', "[").replace('}', "]")
    } else {
        row.replace('{', "\\{")
    }
}
