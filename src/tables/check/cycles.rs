//! Tables that lead back to themselves.

use std::collections::{BTreeMap, BTreeSet};

use super::Checker;
use crate::Result;
use crate::tables::fill::MOST_DEPTH;
use crate::tables::pack::FileByte;
use crate::tables::row::Row;
use crate::tables::schema::Kind;
use crate::tables::template::{self, Part, Slot};

/// How many cycles are told, and how many tables of each.
const MOST_CYCLES: usize = 20;
const LONGEST_PATH: usize = 8;

impl<'a> Checker<'a> {
    /// Finds the tables that can never finish a roll, because every row leads back round or too deep.
    pub(super) fn check_cycles(&mut self) -> Result<()> {
        let mut endless = BTreeMap::<&str, (FileByte, Vec<&Row>, &str)>::new();
        for batch in self.tables.extra().filter(|batch| !batch.spots.is_empty()) {
            if self
                .tables
                .batches(&batch.table, &batch.theme)
                .iter()
                .all(|batch| batch.is_extra)
            {
                endless
                    .entry(&batch.table)
                    .or_insert((batch.spots[0], Vec::new(), ""))
                    .1
                    .extend(batch.rows()?.1);
            }
        }
        for _ in 0..MOST_DEPTH {
            let waiting = BTreeSet::from_iter(endless.keys().copied());
            endless.retain(|_, (_, rows, next)| {
                let blocks = |row: &&'a Row| {
                    blocker(
                        row.gist(),
                        &|name| waiting.contains(name) && !row.fields().lets.contains_key(name),
                        0,
                    )
                };
                rows.iter()
                    .all(|row| blocks(row).inspect(|name| *next = name).is_some())
            });
        }
        for (table, (spot, ..)) in endless.iter().take(MOST_CYCLES) {
            let mut path = vec![*table];
            while let Some((.., next)) = endless
                .get(path[path.len() - 1])
                .filter(|_| path.len() < LONGEST_PATH && !path[1..].contains(table))
            {
                path.push(next);
            }
            let fault = "goes round in a cycle, or nests more than 32 deep. Give one of them a row without that slot";
            self.faults
                .push((*spot, error!("`{}` {fault}", path.join("` → `"))));
        }
        Ok(())
    }
}

/// A table that `template` cannot be filled without, if `is_endless` holds of one.
fn blocker<'a>(
    template: &'a str,
    is_endless: &dyn Fn(&str) -> bool,
    depth: usize,
) -> Option<&'a str> {
    template::parts(template)
        .flatten()
        .find_map(|part| match part {
            Part::Slot(Slot::Named(name) | Slot::Bound(name), _) => {
                (is_endless(name) && !Kind::of("").knows(name)).then_some(name)
            }
            Part::Slot(Slot::Choice(choices), _) if depth < MOST_DEPTH => choices
                .iter()
                .map(|choice| blocker(choice, is_endless, depth + 1))
                .collect::<Option<Vec<_>>>()?
                .pop(),
            _ => None,
        })
}
