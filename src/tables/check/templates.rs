//! The slots and marks in a row's text.

use super::Checker;
use crate::cliff::Mark;
use crate::keywords::did_you_mean;
use crate::tables::batch::Batch;
use crate::tables::fill::MOST_DEPTH;
use crate::tables::pack::MOST_FAULTS;
use crate::tables::schema::{self, Kind};
use crate::tables::template::{self, Part, Slot};

impl<'a> Checker<'a> {
    pub(super) fn check_slots(
        &mut self,
        template: &'a str,
        kind: Kind,
        names: &[&str],
        depth: usize,
    ) {
        if depth > MOST_DEPTH {
            return self.fault(
                "[[",
                error!(Limit, "these choices nest more than {MOST_DEPTH} deep"),
            );
        }
        for part in template::parts(template) {
            match part {
                _ if self.is_weary() => return,
                Err(error) => self.fault(template, error),
                Ok(Part::Slot(Slot::Choice(choices), _)) => {
                    choices
                        .into_iter()
                        .for_each(|choice| self.check_slots(choice, kind, names, depth + 1));
                }
                Ok(Part::Slot(Slot::Named(name), _))
                    if names.contains(&name) || kind.knows(name) => {}
                Ok(Part::Slot(Slot::Named(name), _)) if schema::is_fact_slot(name) => {
                    self.fault(
                        &format!("[{name}"),
                        error!(Unknown, "[{name}] stands for nothing in this table"),
                    );
                }
                Ok(Part::Slot(Slot::Bound(name), _)) if self.bound.contains(name) => {
                    _ = self.used.insert(name)
                }
                Ok(Part::Slot(Slot::Named(name) | Slot::Bound(name), _)) => {
                    self.check_table(name, names)
                }
                Ok(_) => {}
            }
        }
    }

    fn check_table(&mut self, name: &'a str, names: &[&str]) {
        self.used.insert(name);
        let has_rows = |batch: &&Batch| batch.json() != "[]";
        if self
            .audience()
            .any(|theme| self.tables.batches(name, theme).iter().any(has_rows))
        {
            return;
        }
        let fault = match name
            .split_once(':')
            .map(|(_, form)| form.parse::<crate::grammar::Form>())
        {
            Some(Err(error)) => error,
            _ => {
                let known = self
                    .tables
                    .all()
                    .map(|batch| &*batch.table)
                    .chain(names.iter().copied());
                let hint = did_you_mean(name, known.filter(|other| *other != name));
                let theme = if self.tables.check_table(name).is_ok() {
                    " with rows for this theme"
                } else {
                    ""
                };
                error!(
                    Unknown,
                    "there is no table called `{name}`{theme}.{hint} Add it, or write \\[ and \\] for plain brackets"
                )
            }
        };
        self.fault(&format!("{name}]"), fault);
    }

    pub(super) fn check_marks(&mut self, template: &str, kind: Kind, roles: &[&str]) {
        for (_, mark) in template::marks(template).take(MOST_FAULTS) {
            let braced = format!("{{{mark}}}");
            // Not every cliff has an S12, so a row cannot name one.
            let is_sound = Mark::read(mark).is_some() && !mark.starts_with(['S', 'P', 'R']);
            // What a slot will put in a mark is not known yet.
            if mark.contains('[') || roles.contains(&mark) || kind.knows(&braced) || is_sound {
                continue;
            }
            let fault = match mark.split_once(' ') {
                Some(("test", test)) => test.parse::<crate::cliff::Test>().err(),
                Some(("harm", harm)) => harm.parse::<crate::cliff::Harm>().err(),
                _ => None,
            };
            let hint = did_you_mean(
                mark,
                roles.iter().copied().chain(["cliff", "ground", "summit"]),
            );
            let mend =
                "Marks look like {12 m}, {test luck} or a place's id; write \\{ for a plain brace";
            self.fault(
                &braced,
                fault.unwrap_or(error!(
                    Unknown,
                    "`{braced}` means nothing in this table.{hint} {mend}"
                )),
            );
        }
    }
}
