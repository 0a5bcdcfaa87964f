//! A spreadsheet's rows.

/// A row of cells.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    /// The byte of the file where it starts.
    pub at: usize,
    pub cells: Vec<String>,
}

impl Record {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Without the space round it, and empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim())
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

/// The rows that hold more than separators. `text` starts at the byte `start` of its file.
pub fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let record = move |row: csv::StringRecord| {
        // The reader's position is before any blank lines.
        let before = row.position().map_or(0, |at| at.byte() as usize);
        let rest = text[before..].trim_start_matches(['\r', '\n']);
        Record {
            at: start + text.len() - rest.len(),
            cells: row.iter().map(Into::into).collect(),
        }
    };
    let rows = reader.into_records().flatten().map(record);
    rows.filter(|row| row.filled().next().is_some())
}

/// Whether a line is the `|---|:-:|` under a Markdown table's header.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-:+= \t".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_places_and_empty_ones_are_passed_over() {
        let rows = records(",,\r\n\r\n, a \r\n,\n\"b,\nc\",", 0, b',');
        let rows = Vec::from_iter(rows.map(|row| (row.at, Vec::from_iter(row.cells()).join("|"))));
        assert_eq!(rows, [(6, "|a".into()), (14, "b,\nc|".into())]);
    }
}
