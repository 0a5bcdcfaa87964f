//! How hard a pitch looks to those who have not climbed it.

use super::View;
use crate::cliff::{Pitch, Steepness};

impl View<'_> {
    /// All that players are told of a pitch's difficulty: a word, or a Class where the rules have them.
    pub fn look(&self, pitch: &Pitch) -> String {
        let grade = self.apparent_grade(pitch);
        if self.shown.rules.has_classes() {
            return self.grade(grade);
        }
        let by_grade = self.shown.rules.words("looks").split(", ");
        let word = by_grade.take(grade.max(1).into()).last();
        word.unwrap_or_default().into()
    }

    /// Explains [`Self::look`] in a legend.
    pub(crate) fn looks_legend(&self) -> String {
        let rules = self.shown.rules;
        match rules.has_classes() {
            true => rules.words("looks-legend").into(),
            false => format!("{}: {}", rules.words("looks-legend"), rules.words("looks")),
        }
    }

    /// A pitch whose exit lies looks like any other of its steepness on this cliff, whatever its Grade.
    fn apparent_grade(&self, pitch: &Pitch) -> u8 {
        let ends = [&pitch.from, &pitch.to];
        let mut exits = ends.into_iter().flat_map(|end| self.cliff.exits(end));
        let lies = exits.any(|exit| exit.pitch == pitch.id && !exit.secret.is_empty());
        let base = self.cliff.environs.base_grade;
        match pitch.steepness {
            _ if !lies => pitch.grade,
            Steepness::Slabby => base.saturating_sub(1).max(1),
            Steepness::Steep => base,
            Steepness::Overhanging => base + 1,
        }
    }
}
