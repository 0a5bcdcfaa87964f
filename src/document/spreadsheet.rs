//! Tables as CSV that opens in a spreadsheet.

use super::{Text, TextGrid};

/// Without it, Excel reads UTF-8 as the system's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl TextGrid {
    pub fn csv(&self) -> Vec<u8> {
        let mut sheet = csv::Writer::from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().map(Text::plain).collect());
        for cells in std::iter::once(self.head.clone()).chain(rows) {
            sheet
                .write_record(cells.into_iter().map(inert))
                .expect("every row is as wide as the head");
        }
        sheet.into_inner().expect("a vector takes any write")
    }
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula. A signed number is only a number.
fn inert(cell: String) -> String {
    let runs = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && cell.trim_end_matches('%').parse::<i64>().is_err() {
        format!("'{cell}")
    } else {
        cell
    }
}
