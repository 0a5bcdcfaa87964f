//! The rules as a key prints them.

use super::{RulesSection, View};
use crate::cliff::{Prose, Question};

impl View<'_> {
    /// The whole procedure, in two or three sentences.
    pub fn how_to_roll(&self) -> Prose {
        self.shown.rules.words("how-to-roll").into()
    }

    /// The eight questions. Each row is a question and what a "no" costs.
    pub fn checklist(&self) -> RulesSection {
        let rules = self.shown.rules;
        let row = |&question: &Question| {
            vec![
                self.question(question).into(),
                rules.term("cost", question).into(),
            ]
        };
        RulesSection {
            columns: vec![rules.words("ask").into(), rules.words("if-no").into()],
            rows: Question::ALL.iter().map(row).collect(),
            ..rules.checklist().clone()
        }
    }

    pub fn fall_table(&self) -> &'static RulesSection {
        self.shown.rules.fall_table(self.shown.units)
    }

    /// The rest of the rules, after the checklist and the fall table.
    pub fn reference(&self) -> &'static [RulesSection] {
        let plot = self.cliff.plot.as_ref();
        let has_alarm = plot.is_some_and(|plot| !plot.alarm.is_empty());
        self.shown
            .rules
            .reference(self.cliff.is_descent(), has_alarm)
    }

    /// How long before dusk, or a deadline, the party has no time to spare.
    pub(crate) fn spare_min(&self) -> u32 {
        self.shown.rules.numbers().day.spare_min
    }

    /// "Mien" or "Mood".
    pub(crate) fn mood_noun(&self) -> &'static str {
        self.shown.rules.words("mood-noun")
    }

    /// What the rules' licence asks a key to say.
    pub fn notice(&self) -> Option<&'static str> {
        Some(self.shown.rules.words("notice")).filter(|notice| !notice.is_empty())
    }
}
