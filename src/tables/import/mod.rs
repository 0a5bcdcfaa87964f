//! Reading the tables that a referee already keeps, in any format but our own TOML.
//!
//! Each format's reader gives [grids](grid::CellGrid) of cells. `panels` finds the tables in a grid, `columns` says which
//! column is which, and `list` gives the rows.

mod columns;
mod foundry;
mod generators;
mod grid;
mod headings;
mod lines;
mod list;
mod markdown;
mod panels;
mod spreadsheet;

use columns::ColumnLayout;
pub use grid::Holds;
use grid::{CellGrid, Cells, Found, Header, Panel};
pub use list::{List, ListItem};

use super::pack::Unread;
use super::rolls::Die;
use crate::text::{self, Fault, Format, workbook};

/// In one file, counting every line. The longest real table that is known has under 3,000.
const MOST_ROWS: usize = 50_000;
pub const MOST_TABLES: usize = 10_000;
const MOST_COLUMNS: usize = 100;
/// A table may be read once for each of its columns, so this bounds the work and the rows that come of it.
const MOST_CELLS: usize = 500_000;

#[derive(Debug, Default)]
pub struct Imported {
    pub lists: Vec<List>,
    pub has_other_slots: bool,
    /// What is not a row, such as "prose", and the byte where it starts.
    pub omitted: Vec<(&'static str, usize)>,
}

/// `ending` is the file's, in lower case. It only settles what the contents leave in doubt.
pub fn read(text: &str, format: Format, ending: &str) -> Result<Imported, Unread> {
    // JSON spends many lines on a row.
    if let Some((at, _)) = text::lines(text)
        .nth(MOST_ROWS)
        .filter(|_| format != Format::FoundryTable)
    {
        let fault = format!("a file holds at most {MOST_ROWS} rows. Make this one smaller");
        return Err(Unread::too_big(at, fault));
    }
    let Found {
        grids,
        has_other_slots,
        mut omitted,
    } = grids(text, format, ending)?;
    let mut lists: Vec<List> = Vec::new();
    let mut cells = 0;
    for grid in &grids {
        cells += size(grid)?;
        if cells > MOST_CELLS {
            let fault = format!("a file holds at most {MOST_CELLS} cells. Make this one smaller");
            return Err(Unread::too_big(grid.rows[0].at, fault));
        }
        for list in lists_in(grid, &mut omitted) {
            match lists.last_mut().filter(|last| last.goes_on_in(&list)) {
                Some(last) => last.append(list),
                None => lists.push(list),
            }
        }
    }
    // One line of a grid can hold a row of many tables.
    let rows: usize = lists.iter().map(|list| list.items.len()).sum();
    if rows > MOST_ROWS || lists.len() > MOST_TABLES {
        let fault = format!(
            "a file holds at most {MOST_ROWS} rows and {MOST_TABLES} tables. Make this one smaller"
        );
        return Err(Unread::too_big(0, fault));
    }
    // Under one heading with a dice table, bullets are its instructions.
    let titles = Vec::from_iter(
        lists
            .iter()
            .filter(|list| list.is_rolled())
            .map(|list| &list.title),
    );
    let titles = std::collections::BTreeSet::from_iter(titles.into_iter().cloned());
    let is_prose = |list: &mut List| {
        !list.is_rolled() && list.columns.is_empty() && titles.contains(&list.title)
    };
    for list in lists.extract_if(.., is_prose) {
        omitted.extend(list.items.iter().map(|item| ("prose", item.at)));
    }
    lists.iter_mut().for_each(List::settle_odds);
    lists.retain(|list| !list.items.is_empty() || list.fault.is_some());
    Ok(Imported {
        lists,
        has_other_slots,
        omitted,
    })
}

fn grids(text: &str, format: Format, ending: &str) -> Result<Found, Fault> {
    let mut found = Found::default();
    let has_rule =
        || text::lines(text).any(|(_, line)| line.contains('|') && text::csv::is_rule(line));
    let is_csv = ["csv", "tsv"].contains(&ending);
    if let Some(sheets) = workbook::worksheets(text) {
        found.grids.extend(sheets.iter().map(spreadsheet::sheet));
    } else if format == Format::FoundryTable {
        found.grids = foundry::read(text)?;
    } else if !is_csv && generators::is_hex_describe(text) {
        found.has_other_slots = true;
        generators::hex_describe(text, &mut found);
    } else if !is_csv && generators::is_perchance(text) {
        found.has_other_slots = true;
        generators::perchance(text, &mut found);
    } else if !has_rule() && (is_csv || spreadsheet::is_one(text)) {
        found.grids.push(spreadsheet::read(text)?);
    } else {
        markdown::read(text, ending == "md", &mut found);
    }
    found.grids.retain(|grid| !grid.rows.is_empty());
    Ok(found)
}

/// A grid's rows times its columns.
fn size(grid: &CellGrid) -> Result<usize, Unread> {
    let mut width = 0;
    for row in &grid.rows {
        width = width.max(
            row.cells
                .iter()
                .rposition(|cell| !cell.trim().is_empty())
                .unwrap_or(0)
                + 1,
        );
        if width > MOST_COLUMNS {
            let fault =
                format!("a table has at most {MOST_COLUMNS} columns. Remove the extra ones");
            return Err(Unread::too_big(row.at, fault));
        }
    }
    Ok(width * grid.rows.len())
}

fn lists_in(grid: &CellGrid, omitted: &mut Vec<(&'static str, usize)>) -> Vec<List> {
    let mut lists = Vec::new();
    if let Header::Given(columns, dice) = &grid.header {
        let panel = Panel {
            title: grid.title.clone(),
            header: Cells::default(),
            rows: grid.rows.iter().map(Cells::from).collect(),
        };
        let layout = ColumnLayout {
            columns: columns.iter().copied().enumerate().collect(),
            own: None,
        };
        let mut list = List::new(&panel, &layout, omitted);
        list.columns.clear();
        list.die = Die::named_in(dice).or(list.die);
        lists.push(list);
    } else {
        for panel in panels::panels(grid, omitted) {
            let before = lists.len();
            lists.extend(
                columns::layouts(&panel)
                    .iter()
                    .map(|layout| List::new(&panel, layout, omitted)),
            );
            if lists.len() == before {
                omitted.push(("a table with no text", panel.rows[0].at));
            }
        }
    }
    lists.retain(|list| !list.items.is_empty() || list.fault.is_some());
    lists
        .iter_mut()
        .for_each(|list| list.anchor = grid.anchor.clone());
    lists
}
