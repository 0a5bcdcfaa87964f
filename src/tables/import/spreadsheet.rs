//! CSV, with any separator, and the sheets of a workbook.

use super::grid::CellGrid;
use super::headings::{is_number, is_surely_heading};
use crate::text::Fault;
use crate::text::csv::{self, Record};
use crate::text::workbook::Worksheet;

const SEPARATORS: [u8; 3] = *b",;\t";
/// Enough rows to know the separator by.
const SAMPLE: usize = 50;

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let is_remark = |cell: &str| {
        ["sep=", "# ", "```"]
            .iter()
            .any(|mark| cell.starts_with(mark))
    };
    csv::records(text, 0, separator).filter(move |row| !row.filled().next().is_some_and(is_remark))
}

/// How well a separator parts the rows. A comma in a sentence has a space after it, and sets no number apart.
fn score(text: &str, separator: u8) -> usize {
    let sample = Vec::from_iter(rows(text, separator).take(SAMPLE));
    let is_split = |row: &&Record| {
        let is_tight = row.cells.iter().skip(1).any(|cell| !cell.starts_with(' '));
        row.width() > 1 && (is_tight || row.cells().any(is_number))
    };
    let split = sample.iter().filter(is_split).count();
    match has_header(&sample) {
        true => split + SAMPLE,
        false if 2 * split > sample.len() => split,
        false => 0,
    }
}

fn has_header(rows: &[Record]) -> bool {
    rows.iter()
        .take(5)
        .any(|row| row.width() > 1 && row.filled().any(is_surely_heading))
}

/// Whether a file that is not named as a spreadsheet plainly is one.
pub fn is_one(text: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        let sample = Vec::from_iter(rows(text, separator).take(SAMPLE));
        let width = sample.last().map_or(0, Record::width);
        let is_even =
            4 * sample.iter().filter(|row| row.width() == width).count() >= 3 * sample.len();
        let is_tabbed = separator == b'\t' && sample.iter().all(|row| row.filled().count() > 2);
        let is_counted = separator != b'\t'
            && sample.len() > 2
            && sample
                .iter()
                .skip(1)
                .all(|row| is_number(row.cell(0)) && !is_number(row.cell(1)));
        width > 1
            && is_even
            && (has_header(&sample) || is_tabbed || is_counted)
            && !sample
                .iter()
                .any(|row| row.cell(0).is_empty() || row.cell(0).starts_with(['|', '-', '*']))
    })
}

pub fn read(text: &str) -> Result<CellGrid, Fault> {
    let scores = SEPARATORS.map(|separator| (score(text, separator), separator));
    let best = scores
        .into_iter()
        .filter(|(score, _)| *score > 0)
        .max_by_key(|(score, _)| *score);
    // With no separator, each line is one cell.
    let rows = Vec::from_iter(rows(text, best.map_or(0, |(_, separator)| separator)));
    let is_open = |row: &&Record| {
        row.cells().any(|cell| cell.contains('\n')) && text[row.at..].matches('"').count() % 2 == 1
    };
    if let Some(row) = rows.last().filter(is_open) {
        return Err((
            row.at,
            "a quote is never closed, and hides the rows below it. Close it".into(),
        ));
    }
    let width = rows
        .iter()
        .map(Record::width)
        .find(|width| *width > 1)
        .unwrap_or(1);
    let is_torn = |row: &&Record| {
        row.width() > width
            && row
                .cells
                .iter()
                .any(|cell| cell.starts_with(' ') && cell.trim() != "")
    };
    if let Some(row) = rows.iter().find(is_torn) {
        let fault =
            "this row has more cells than the first. Put quotes round text that has a comma";
        return Err((row.at, fault.into()));
    }
    Ok(CellGrid {
        rows,
        ..CellGrid::default()
    })
}

pub fn sheet(sheet: &Worksheet<'_>) -> CellGrid {
    CellGrid {
        title: sheet.name.into(),
        rows: csv::records(sheet.csv, sheet.at, b',').collect(),
        ..CellGrid::default()
    }
}
