//! Workbooks, which are turned into text: each sheet is a line with its name, and then CSV.

/// Starts the line that names a sheet.
pub(super) const MARK: &str = "\u{c}Sheet: ";

/// One sheet of a workbook's text.
pub(crate) struct Worksheet<'a> {
    pub name: &'a str,
    /// The byte where its CSV starts.
    pub at: usize,
    pub csv: &'a str,
}

/// The sheets, if this is a workbook's text.
pub(crate) fn worksheets(text: &str) -> Option<Vec<Worksheet<'_>>> {
    let mut end = 0;
    let sheets = text.strip_prefix(MARK)?.split(MARK).map(|sheet| {
        let (name, csv) = sheet.split_once('\n').unwrap_or((sheet, ""));
        end += MARK.len() + sheet.len();
        let at = end - csv.len();
        Worksheet { name, at, csv }
    });
    Some(sheets.collect())
}

#[cfg(feature = "workbooks")]
pub use reader::workbook_text;

#[cfg(feature = "workbooks")]
mod reader {
    use std::collections::BTreeMap;
    use std::io::{self, Cursor, Read};

    use calamine::{Data, Reader, Sheets};

    use super::MARK;
    use crate::text::{MOST_TEXT_MAP_BYTES, ods};
    use crate::{Error, Result};

    /// Of its XML, which is about ten times the size of the same cells as CSV.
    const MOST_UNPACKED: u64 = 64 << 20;

    /// The filled cells, by row and then column.
    type SparseRows = BTreeMap<u32, BTreeMap<u32, String>>;

    /// The text of an `.xlsx`, `.xls` or `.ods` file, which the readers of tables and maps take.
    pub fn workbook_text(file: &[u8]) -> Result<String> {
        check_size(file)?;
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(file)).map_err(damaged)?;
        let mut text = String::new();
        for sheet in book.sheets_metadata().to_vec() {
            if sheet.typ == calamine::SheetType::WorkSheet {
                text.extend([MARK, &one_line(&sheet.name), "\n"]);
                write(&cells(&mut book, &sheet.name)?, &mut text)?;
            }
        }
        Ok(text)
    }

    fn damaged(fault: impl std::fmt::Display) -> Error {
        error!(
            Damaged,
            "this workbook is damaged, or has a password ({fault}). Save it again, or as CSV"
        )
    }

    fn too_big() -> Error {
        error!(
            Limit,
            "this workbook is too big. Save only the sheet that you need, with no far-off cells"
        )
    }

    /// Unpacks every part, since the sizes that a zip declares may be false.
    fn check_size(file: &[u8]) -> Result<()> {
        let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(file)) else {
            return Ok(());
        };
        let mut room = MOST_UNPACKED;
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(size).ok_or_else(too_big)?;
        }
        if let Ok(part) = zip.by_name("content.xml") {
            let content = io::read_to_string(part).map_err(damaged)?;
            if !ods::fits(&content).map_err(damaged)? {
                return Err(too_big());
            }
        }
        Ok(())
    }

    fn cells(book: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<SparseRows> {
        let mut cells = SparseRows::new();
        let mut bytes = 0;
        let mut add = |row: u32, column: u32, value: &Data| {
            let shown = shown(value);
            bytes += shown.len();
            if !shown.is_empty() {
                cells.entry(row).or_default().insert(column, shown);
            }
            (bytes <= MOST_TEXT_MAP_BYTES)
                .then_some(())
                .ok_or_else(too_big)
        };
        if let Sheets::Xlsx(book) = book {
            // One cell at a time, so that a stray one far from the rest costs nothing.
            let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                add(row, column, &cell.get_value().clone().into())?;
            }
        } else {
            let range = book.worksheet_range(sheet).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                add(top + row as u32, left + column as u32, value)?;
            }
        }
        Ok(cells)
    }

    fn shown(value: &Data) -> String {
        match value {
            // Most likely a range such as 1-3. Its reader says so, if it looks like a date.
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            value => one_line(&value.to_string()),
        }
    }

    fn one_line(text: &str) -> String {
        text.trim().replace(char::is_control, " ")
    }

    /// Keeps the empty rows, so that a line's number is its row's.
    fn write(cells: &SparseRows, text: &mut String) -> Result<()> {
        let pad = |text: &mut String, mark: &str, count: u32| {
            if text.len() + count as usize > MOST_TEXT_MAP_BYTES {
                return Err(too_big());
            }
            *text += &mark.repeat(count as usize);
            Ok(())
        };
        let mut last_row = 0;
        for (&row, cells) in cells {
            pad(text, "\n", row - last_row)?;
            last_row = row;
            let mut last_column = 0;
            for (&column, cell) in cells {
                pad(text, ",", column - last_column)?;
                last_column = column;
                text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
            }
        }
        pad(text, "\n", 1)
    }
}
