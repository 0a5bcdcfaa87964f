//! A system's rules, as a key prints them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::cliff::Prose;
use crate::units::Units;

/// Part of a rules reference: a heading, paragraphs, and perhaps a table after them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RulesSection {
    pub heading: String,
    pub paragraphs: Vec<Prose>,
    /// What to roll, where each row's first cell is a result of dice.
    pub dice: Option<String>,
    /// Empty where there is no table.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Prose>>,
}

#[derive(Debug)]
pub struct Reference {
    pub checklist: RulesSection,
    pub falls: RulesSection,
    /// The descent's is the first, and the alarm's is the last.
    pub sections: Vec<RulesSection>,
    /// The whole fall table, in each of [`Units::ALL`].
    fall_tables: [OnceLock<RulesSection>; 2],
}

impl Reference {
    pub fn new(
        checklist: RulesSection,
        falls: RulesSection,
        sections: BTreeMap<String, RulesSection>,
        [descent, alarm]: [RulesSection; 2],
    ) -> Self {
        // A system drops a section that it inherits by emptying its heading.
        let kept = sections
            .into_values()
            .filter(|section| !section.heading.is_empty());
        Self {
            checklist,
            falls,
            sections: [descent].into_iter().chain(kept).chain([alarm]).collect(),
            fall_tables: Default::default(),
        }
    }
}

impl Rules {
    /// Without its rows.
    pub(crate) fn checklist(self) -> &'static RulesSection {
        &self.system().reference.checklist
    }

    pub(crate) fn fall_table(self, units: Units) -> &'static RulesSection {
        let reference = &self.system().reference;
        reference.fall_tables[units as usize].get_or_init(|| {
            let mut table = reference.falls.clone();
            for cell in table.rows.iter_mut().flatten() {
                cell.0 = cell.0.replace("<feet>", self.term("feet", units));
            }
            let rows = self.numbers().fall.rows.iter();
            let rows = rows.map(|row| vec![row.label().into(), row.text.as_str().into()]);
            table.rows.extend(rows);
            if table.rows.is_empty() {
                table.columns.clear();
            }
            table
        })
    }

    pub(crate) fn reference(self, with_descent: bool, with_alarm: bool) -> &'static [RulesSection] {
        let sections = &self.system().reference.sections;
        &sections[usize::from(!with_descent)..sections.len() - usize::from(!with_alarm)]
    }
}
