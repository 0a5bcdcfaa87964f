//! A spreadsheet's rows, one at a time.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Fault, LONGEST_ROW};

/// More columns than any spreadsheet program has.
const MOST_CELLS: usize = 20_000;

#[derive(Debug, Clone, Default)]
pub struct Record {
    /// The byte of the file where it starts.
    pub at: usize,
    text: String,
    ends: Vec<usize>,
}

impl Record {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Without the space round it, and empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let start = || column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends
            .get(column)
            .map_or("", |end| self.text[start()..*end].trim())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }
}

/// The rows that hold more than separators, up to the first that is too big.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = Result<Record, Fault>> {
    let (mut reader, mut rest) = (
        ReaderBuilder::new().delimiter(separator).build(),
        text.as_bytes(),
    );
    let (mut cells, mut ends) = (
        vec![0; LONGEST_ROW.min(text.len()) + 1],
        vec![0; MOST_CELLS.min(text.len() + 1)],
    );
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    std::iter::from_fn(move || {
        let first = rest
            .iter()
            .position(|byte| *byte != separator && !is_break(byte))?;
        rest = &rest[rest[..first]
            .iter()
            .rposition(is_break)
            .map_or(0, |before| before + 1)..];
        let (at, mut length, mut width) = (text.len() - rest.len(), 0, 0);
        let fault = loop {
            let (result, read, written, ended) =
                reader.read_record(rest, &mut cells[length..], &mut ends[width..]);
            (rest, length, width) = (&rest[read..], length + written, width + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::End => return None,
                ReadRecordResult::Record => {
                    let text = String::from_utf8(cells[..length].into())
                        .expect("text is cut only at ASCII");
                    return Some(Ok(Record {
                        at,
                        text,
                        ends: ends[..width].into(),
                    }));
                }
                ReadRecordResult::OutputFull => {
                    break "this row is over 1 MB long. Look for a quote that is never closed";
                }
                ReadRecordResult::OutputEndsFull => {
                    break "this row has over 20000 cells. Remove the extra columns";
                }
            }
        };
        rest = &[];
        Some(Err((at, fault.into())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_places_and_empty_ones_are_passed_over() {
        let rows = records(",,\r\n\r\n, a \r\n,\n\"b,\nc\",", b',').flatten();
        let rows = Vec::from_iter(rows.map(|row| (row.at, Vec::from_iter(row.cells()).join("|"))));
        assert_eq!(rows, [(6, "|a".into()), (14, "b,\nc|".into())]);
    }

    #[test]
    fn a_row_is_refused_past_its_length_and_its_width() {
        let is_read = |row: String| {
            records(&row, b',')
                .map(|row| row.is_ok())
                .collect::<Vec<_>>()
        };
        for (piece, most) in [("x", LONGEST_ROW - 1), (",", MOST_CELLS - 1)] {
            assert_eq!(is_read(format!("x{}\ny", piece.repeat(most))), [true, true]);
            assert_eq!(is_read(format!("x{}\ny", piece.repeat(most + 1))), [false]);
        }
    }
}
