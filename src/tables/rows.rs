//! The rows that one file gives to one table, gathered one at a time within what a file may hold.

use serde_json::Value;

use super::facts::Terms;
use super::pack::Spot;
use super::row::Row;
use super::{Batch, ranges};
use crate::text::{Fault, LONGEST_ROW};

/// In one file. Each word of a condition, and each row within a row, counts as one more.
pub const MOST_ROWS: usize = 4_000_000;
/// Rows with more than text, a condition and a weight take ten times the memory.
const MOST_BLOCKS: usize = 1_000_000;

pub fn too_many(at: usize) -> Fault {
    let most = format!(
        "{MOST_ROWS} rows and words of conditions, and {MOST_BLOCKS} rows with a name or a secret"
    );
    (
        at,
        format!("a file holds at most {most}. Make this one smaller"),
    )
}

/// How much a file has held so far.
#[derive(Default)]
pub struct Tally {
    rows: usize,
    blocks: usize,
}

impl Tally {
    fn count(&mut self, row: &Row) {
        let block = row.block();
        self.rows += 1 + row.when.words() + block.more.words() + block.less.words();
        self.blocks += usize::from(row.has_block());
        block.inner_rows().for_each(|row| self.count(row));
    }

    pub fn is_full(&self) -> bool {
        self.rows > MOST_ROWS || self.blocks > MOST_BLOCKS
    }
}

pub struct Rows {
    rows: Vec<Row>,
    spots: Vec<Spot>,
    json: String,
}

impl Rows {
    pub fn with_room(rows: usize) -> Self {
        Self {
            rows: Vec::with_capacity(rows),
            spots: Vec::with_capacity(rows),
            json: "[".into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Adds the row that is `written` at a spot, which `read` reads if it is not too long.
    pub fn add(
        &mut self,
        spot: Spot,
        written: &Value,
        tally: &mut Tally,
        read: impl FnOnce() -> Result<Row, Fault>,
    ) -> Result<(), Fault> {
        let json = written.to_string();
        if json.len() > LONGEST_ROW {
            return Err((
                spot.1,
                "this row is over 1 MB long. Split it into several".into(),
            ));
        }
        let is_plain =
            |field: &String| ["text", "when", "weight", "roll"].contains(&field.as_str());
        let is_plain = written
            .as_object()
            .is_some_and(|fields| fields.keys().all(is_plain));
        let row = if is_plain {
            read()?.into_line()
        } else {
            read()?
        };
        tally.count(&row);
        if tally.is_full() {
            return Err(too_many(spot.1));
        }
        self.json
            .extend([if self.is_empty() { "" } else { "," }, &json]);
        self.rows.push(row);
        self.spots.push(spot);
        Ok(())
    }

    /// `heading` with these rows, whose ranges become weights.
    pub fn into_batch(self, heading: Batch, terms: Terms) -> Result<Batch, Fault> {
        let Self {
            mut rows,
            spots,
            json,
        } = self;
        ranges::weigh(&mut rows).map_err(|(row, fault)| (spots[row].1, fault))?;

        Ok(Batch {
            json: (json + "]").into(),
            is_extra: true,
            read: Ok((terms, rows)).into(),
            spots,
            ..heading
        })
    }
}
