//! An `.ods` file says "this cell, 16,000 times", and calamine lays every repeat out in memory as it opens the file.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// Of all sheets together: the largest map, with 16 columns.
const MOST_CELLS: u64 = 4_000_000;
/// Of the filled cells' XML, once for each repeat.
const MOST_BYTES: u64 = 64 << 20;

/// Whether the sheets in a `content.xml` are small enough to lay out.
pub(super) fn fits(content: &str) -> quick_xml::Result<bool> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let mut sheet = OdsSheet::default();
    let mut cells = 0_u64;
    let mut bytes = 0_u64;
    loop {
        match xml.read_event()? {
            Event::Start(tag) if tag.name().0 == "table:table-row" => {
                let repeats = count(&tag, "table:number-rows-repeated");
                let row = OdsRow::read(&mut xml)?;
                cells = cells.saturating_add(row.last_cell + sheet.grow(&row, repeats));
                bytes = bytes.saturating_add(row.bytes.saturating_mul(repeats));
                if cells > MOST_CELLS || bytes > MOST_BYTES {
                    return Ok(false);
                }
            }
            Event::End(tag) if tag.name().0 == "table:table" => sheet = OdsSheet::default(),
            Event::Eof => return Ok(true),
            _ => {}
        }
    }
}

/// Empty cells after the last filled row and column cost nothing, and LibreOffice writes millions of them.
#[derive(Default)]
struct OdsSheet {
    rows: u64,
    width: u64,
    area: u64,
}

impl OdsSheet {
    /// How many cells the row adds to the rectangle round all that is filled.
    fn grow(&mut self, row: &OdsRow, repeats: u64) -> u64 {
        self.rows += repeats;
        if row.width == 0 {
            return 0;
        }
        let before = self.area;
        self.width = self.width.max(row.width);
        self.area = self.rows.saturating_mul(self.width).min(MOST_CELLS + 1);
        self.area - before
    }
}

#[derive(Default)]
struct OdsRow {
    /// Up to the end of its last filled cell.
    width: u64,
    /// Where its last run of cells starts. The cells before that are laid out even if they are empty.
    last_cell: u64,
    bytes: u64,
}

impl OdsRow {
    fn read(xml: &mut Reader<&[u8]>) -> quick_xml::Result<Self> {
        let mut row = Self::default();
        let mut column = 0;
        // Of the cell in hand, or 0 if it is empty.
        let mut copies = 0;
        loop {
            let from = xml.buffer_position();
            let mut spaces = 0;
            match xml.read_event()? {
                Event::Start(tag) if tag.name().0.ends_with("table-cell") => {
                    let repeats = count(&tag, "table:number-columns-repeated");
                    row.last_cell = column;
                    column += repeats;
                    copies = 0;
                    if is_filled(&tag) {
                        copies = repeats;
                        row.width = column;
                    }
                }
                Event::Start(tag) if tag.name().0 == "text:s" => spaces = count(&tag, "text:c"),
                Event::End(tag) if tag.name().0 == "table:table-row" => return Ok(row),
                Event::Eof => return Ok(row),
                _ => {}
            }
            let size = xml.buffer_position() - from + spaces;
            row.bytes = row.bytes.saturating_add(size * copies);
        }
    }
}

fn is_filled(cell: &BytesStart) -> bool {
    let mut names = cell.attributes().flatten().map(|it| it.key.0);
    names.any(|name| name.starts_with("office:") || name == "table:formula")
}

/// A count that cannot be read is taken as too many.
fn count(tag: &BytesStart, name: &str) -> u64 {
    let too_many = MOST_BYTES + 1;
    match tag.try_get_attribute(name) {
        Ok(None) => 1,
        Ok(Some(count)) => count.value.parse().unwrap_or(too_many).clamp(1, too_many),
        Err(_) => too_many,
    }
}

#[cfg(test)]
mod tests {
    use super::fits;

    fn cell(text: &str, repeats: u64) -> String {
        let kind = match text {
            "" => "",
            _ => "office:value-type='string'",
        };
        format!(
            "<table:table-cell table:number-columns-repeated='{repeats}' {kind}>{text}</table:table-cell>"
        )
    }

    fn row(cells: &str, repeats: u64) -> String {
        format!("<table:table-row table:number-rows-repeated='{repeats}'>{cells}</table:table-row>")
    }

    #[test]
    fn repeats_count_unless_they_are_empty_and_come_last() {
        let fit = |rows: &str, sheets| {
            fits(&format!("<table:table>{rows}</table:table>").repeat(sheets)).unwrap()
        };
        let padded = row(&(cell("x", 1) + &cell("", 16_383)), 1);
        assert!(fit(&(padded + &row(&cell("", 16_384), 1_048_575)), 3));

        let block = row(&cell("x", 100), 4_000);
        assert!(fit(&block, 1));
        assert!(!fit(&block, 300));

        let far_cell = row(&(cell("", 999) + &cell("x", 1)), 1);
        for rows in [
            row(&cell("", 1), 90_000) + &far_cell,
            row(&cell("x", u64::MAX), u64::MAX),
            row(&cell(&"x".repeat(1_000), 10), 40_000),
            row(&cell("<text:s text:c='30000'/>", 10), 1_000),
            row(&(cell("", 16_000) + &cell("", 1)), 1).repeat(300),
        ] {
            assert!(!fit(&rows, 1), "{rows:.200}");
        }
    }
}
