//! Finding the tables in a grid, each with its title and header, and laying each out as plain columns.

use super::grid::{Cell, CellGrid, Cells, Header, Holds, Panel};
use super::headings::{self, is_number, is_sentence_end, is_surely_heading};
use super::lines::numbered;
use crate::tables::rolls::Rolls;

/// A header is somewhere in this many rows.
const PREAMBLE: usize = 10;

pub fn panels(grid: &CellGrid, omitted: &mut Vec<(&'static str, usize)>) -> Vec<Panel> {
    let mut rows = Vec::from_iter(grid.rows.iter().map(Cells::from));
    let is_set = matches!(grid.header, Header::Marked)
        && rows
            .first()
            .is_some_and(|row| row.filled().next().is_some());
    rows.retain(|row| !row.cells.is_empty());
    // Under a blank header, the real one is in bold.
    let is_marked =
        is_set || matches!(&rows[..], [first, next, ..] if is_bold(first) && !is_bold(next));
    let (titles, has_header) = top(&rows, is_marked);
    if has_header && let [.., above, header] = &mut rows[..=titles] {
        keep_secrets(above, header);
    }
    let mut rows = rows.into_iter();
    let mut first = Panel {
        title: grid.title.clone(),
        ..Panel::default()
    };
    for (nth, row) in rows.by_ref().take(titles).enumerate() {
        match row.filled().next().filter(|_| nth == 0) {
            Some(title) => first.title = format!("{title} {}", grid.title).trim().into(),
            None => omitted.push(("a note above the header", row.at)),
        }
    }
    if has_header {
        first.header = rows.next().unwrap_or_default();
    }
    let mut panels = stacked(first, rows);
    panels.retain(|panel| !panel.rows.is_empty());
    // A matrix whose cells are all blank has no rows left.
    let panels = panels.into_iter().map(straightened);
    panels.filter(|panel| !panel.rows.is_empty()).collect()
}

/// A column with "GM only" above its heading is a secret. The first cell of that row is a title.
fn keep_secrets(above: &Cells, header: &mut Cells) {
    for (over, heading) in above.cells.iter().zip(&mut header.cells).skip(1) {
        if headings::holds(&over.plain.text) == Some(Holds::Secret) {
            *heading = over.clone();
        }
    }
}

fn is_bold(row: &Cells) -> bool {
    row.cells.iter().all(|cell| {
        cell.typed.is_empty() || cell.typed.starts_with("**") && cell.typed.ends_with("**")
    })
}

fn has_numbers(row: &Cells) -> bool {
    row.filled().any(is_number)
}

/// Whether a row under a header is more of it. "Goats, 2d6, 1d4" and "Door, Secret" are rows.
fn is_lower_header(row: &Cells) -> bool {
    let sure = Vec::from_iter(row.filled().filter(|cell| is_surely_heading(cell)));
    let has_word = sure
        .iter()
        .any(|cell| headings::holds(cell) != Some(Holds::Roll));
    has_word && 2 * sure.len() > row.filled().count()
}

/// How many rows stand above the header or the first row, and whether there is a header.
fn top(rows: &[Cells], is_marked: bool) -> (usize, bool) {
    let has_columns = rows.iter().any(|row| row.filled().count() > 1);
    let is_wide = |row: &Cells| !has_columns || row.filled().count() > 1;
    let is_sure =
        |row: &Cells| is_wide(row) && !has_numbers(row) && row.filled().any(is_surely_heading);
    let is_preamble = |row: &&Cells| !row.filled().next().is_some_and(is_number);
    if let Some(at) = rows
        .iter()
        .take(PREAMBLE)
        .take_while(is_preamble)
        .position(is_sure)
    {
        // A table may have "2d6" in a row, so one that is set under a header is not looked through.
        if at == 0 || !is_marked || !is_wide(&rows[0]) {
            let lower = rows
                .get(at + 1)
                .filter(|row| is_sure(row) && is_lower_header(row));
            return (at + usize::from(lower.is_some()), true);
        }
    }
    let titles = if is_marked {
        0
    } else {
        rows.iter().take_while(|row| !is_wide(row)).count()
    };
    let Some((first, below)) = rows[titles..].split_first() else {
        return (0, false);
    };
    let is_header = if has_numbers(first) {
        is_matrix(first, below)
    } else {
        let is_word = |cell: &str| headings::is_short(cell) && headings::holds(cell).is_some();
        let heads_sentences = |column: usize| {
            first.text(column).starts_with(char::is_uppercase)
                && below.iter().all(|row| is_sentence_end(row.text(column)))
        };
        let is_bare = first.filled().all(headings::is_short) && below.len() > 1;
        is_marked
            && !first
                .filled()
                .any(|cell| numbered(cell).is_some_and(|cell| cell.is_marked))
            || has_columns && (first.filled().any(is_word) || below.iter().any(has_numbers))
            || is_bare && (0..first.cells.len()).any(heads_sentences)
    };
    let is_titled = is_header || has_numbers(first);
    (if is_titled { titles } else { 0 }, is_header)
}

/// Parts tables that stand one below another, each under a header that names its dice.
fn stacked(first: Panel, rows: impl Iterator<Item = Cells>) -> Vec<Panel> {
    let mut panels = Vec::new();
    let mut panel = first;
    for row in rows {
        let dice_column = (0..row.cells.len()).find(|column| !row.text(*column).is_empty());
        let heads_rolls = dice_column.is_some_and(|column| {
            headings::holds(row.text(column)) == Some(Holds::Roll)
                && is_surely_heading(row.text(column))
                && panel.column(column).next().is_some_and(is_number)
        });
        if heads_rolls && !has_numbers(&row) {
            let title = panel
                .rows
                .pop_if(|last| last.filled().count() == 1 && !has_numbers(last));
            let next = Panel {
                title: title.iter().flat_map(Cells::filled).collect(),
                header: row,
                rows: Vec::new(),
            };
            panels.push(std::mem::replace(&mut panel, next));
        } else if panel.header.cells.is_empty() || !row.filled().eq(panel.header.filled()) {
            panel.rows.push(row);
        }
    }
    panels.push(panel);
    panels
}

/// Whether one die runs across the top and another down the side.
fn is_matrix(header: &Cells, rows: &[Cells]) -> bool {
    let across = 1..header.cells.len();
    across.len() > 1
        && !is_number(header.text(0))
        && across
            .clone()
            .all(|column| Rolls::read(header.text(column)).is_some())
        && rows
            .iter()
            .all(|row| is_number(row.text(0)) && !is_number(row.text(1)))
}

fn width(cell: &str) -> u64 {
    Rolls::read(cell).map_or(1, |rolls| rolls.width())
}

fn number_cell(number: u64) -> Cell {
    Cell::from(&*number.to_string())
}

/// Gives each row one cell for its odds, however the table is laid out.
fn straightened(mut panel: Panel) -> Panel {
    let header = |first: &str| Cells::new(0, [first, "Text"].map(Cell::from));
    let filled = || panel.rows.iter().flat_map(Cells::filled);
    let is_numbered =
        |text: &&str| numbered(text).is_some_and(|cell| cell.is_marked && !cell.text.is_empty());
    if is_matrix(&panel.header, &panel.rows) {
        let rows = each_cell(&panel, 1, |row, column| {
            let weight = width(row.text(0)) * width(panel.header.text(column));
            Some([number_cell(weight), row.cells[column].clone()])
        });
        return Panel {
            header: header("Weight"),
            rows,
            ..panel
        };
    }
    if 4 * filled().filter(is_numbered).count() > 3 * filled().count() {
        let rows = each_cell(&panel, 0, |row, column| {
            let cell = numbered(&row.cells[column].typed)?;
            Some([Cell::from(cell.roll), Cell::from(&*cell.text)])
        });
        // Columns that each count from 1 are tables side by side.
        if rows
            .iter()
            .filter(|row| row.text(0) == rows[0].text(0))
            .count()
            == 1
        {
            return Panel {
                header: header("Roll"),
                rows,
                ..panel
            };
        }
    }
    if let Some((heading, cells)) = min_and_max(&panel).or_else(|| two_dice(&panel)) {
        let rows = panel.rows.iter_mut().zip(cells);
        for (row, cell) in rows.chain([(&mut panel.header, heading.into())]) {
            row.cells.splice(..row.cells.len().min(2), [cell]);
        }
    }
    panel
}

/// A row for each filled cell, from a column on.
fn each_cell(
    panel: &Panel,
    from: usize,
    read: impl Fn(&Cells, usize) -> Option<[Cell; 2]>,
) -> Vec<Cells> {
    let mut rows = Vec::new();
    for row in &panel.rows {
        let filled = (from..row.cells.len()).filter(|column| !row.text(*column).is_empty());
        rows.extend(filled.filter_map(|column| Some(Cells::new(row.at, read(row, column)?))));
    }
    rows
}

/// The first two columns as one, if they are the ends of each range.
fn min_and_max(panel: &Panel) -> Option<(&'static str, Vec<Cell>)> {
    let mut cells = Vec::new();
    let mut last = None;
    for row in &panel.rows {
        let typed = format!("{}-{}", row.text(0), row.text(1));
        let rolls =
            Rolls::read(&typed).filter(|_| is_number(row.text(0)) && is_number(row.text(1)))?;
        last.is_none_or(|last| rolls.follows(&last)).then_some(())?;
        last = Some(rolls);
        cells.push(Cell::from(&*typed));
    }
    (cells.len() > 1).then_some(("Roll", cells))
}

/// The first two columns as a weight, if one die picks a group of rows and the other a row of it.
fn two_dice(panel: &Panel) -> Option<(&'static str, Vec<Cell>)> {
    let is_dice = |column| headings::holds(panel.header.text(column)) == Some(Holds::Roll);
    let mut second = panel.column(1);
    let start = second.next().filter(|_| is_dice(0) && is_dice(1))?;
    (panel.is_mostly(1, is_number) && second.any(|cell| cell == start)).then_some(())?;
    let mut group = 1;
    let cells = panel.rows.iter().map(|row| {
        if !row.text(0).is_empty() {
            group = width(row.text(0));
        }
        number_cell(group * width(row.text(1)))
    });
    Some(("Weight", cells.collect()))
}
