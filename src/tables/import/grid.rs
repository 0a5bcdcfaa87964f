//! What every format is first turned into: rows of cells, whose meaning is not yet known.

use crate::text::csv::Record;
use crate::text::markup::{self, Plain};

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Roll,
    Weight,
    Name,
    Text,
    Secret,
    When,
    Nothing,
}

#[derive(Debug, Clone, Default)]
pub struct CellGrid {
    /// The heading above it, or its sheet's name.
    pub title: String,
    /// Its block id in an Obsidian note.
    pub anchor: String,
    pub header: Header,
    /// As they are typed, with any markup.
    pub rows: Vec<Record>,
}

#[derive(Debug, Clone, Default)]
pub enum Header {
    /// There may be one, perhaps under a title.
    #[default]
    Unknown,
    /// The first row is set as one.
    Marked,
    /// The format says what each column holds, and perhaps what the dice are.
    Given(&'static [Holds], String),
}

/// All that a file holds.
#[derive(Debug, Default)]
pub struct Found {
    pub grids: Vec<CellGrid>,
    /// Its brackets are another generator's, and may hold things that ours cannot.
    pub has_other_slots: bool,
    /// What is not a row, such as "prose", and the byte where it starts.
    pub omitted: Vec<(&'static str, usize)>,
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    pub typed: String,
    pub plain: Plain,
}

/// A row of a grid, with its markup read.
#[derive(Debug, Clone, Default)]
pub struct Cells {
    pub at: usize,
    pub cells: Vec<Cell>,
}

impl From<&str> for Cell {
    fn from(typed: &str) -> Self {
        Self {
            typed: typed.into(),
            plain: markup::plain(typed),
        }
    }
}

impl From<&Record> for Cells {
    fn from(record: &Record) -> Self {
        let mut row = Self::new(record.at, record.cells().map(Cell::from));
        while row.cells.pop_if(|cell| cell.typed.is_empty()).is_some() {}
        row
    }
}

impl Cells {
    pub fn new(at: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { at, cells }
    }

    /// Empty past the row's end, and where there is only a dash.
    pub fn text(&self, column: usize) -> &str {
        let text = self.cells.get(column).map_or("", |cell| &cell.plain.text);
        if text.chars().all(|c| "-–—".contains(c)) {
            ""
        } else {
            text
        }
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        let texts = (0..self.cells.len()).map(|column| self.text(column));
        texts.filter(|text| !text.is_empty())
    }
}

/// One table of a grid.
#[derive(Debug, Clone, Default)]
pub struct Panel {
    pub title: String,
    /// Empty if it has none.
    pub header: Cells,
    pub rows: Vec<Cells>,
}

impl Panel {
    pub fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    /// The cells of a column that hold something.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        let texts = self.rows.iter().map(move |row| row.text(column));
        texts.filter(|text| !text.is_empty())
    }

    /// Whether over half of a column's filled cells pass a test.
    pub fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.column(column).filter(|text| test(text)).count() > self.column(column).count()
    }
}
