//! What a descent says differently, and the rules of its ropes.

use super::{View, duration};
use crate::cliff::{Prose, Special};
use crate::system::Blanks;

impl View<'_> {
    /// The key of a phrase, or on a descent that of its counterpart under `down`, if it has one.
    pub(crate) fn by_way(&self, key: &str) -> String {
        let down = self.cliff.is_descent().then(|| format!("down.{key}"));
        down.filter(|down| self.shown.rules.find(down).is_some())
            .unwrap_or_else(|| key.into())
    }

    /// A phrase for whichever way this cliff is climbed.
    pub(crate) fn phrase_by_way(&self, key: &str, blanks: &Blanks) -> String {
        self.shown.rules.phrase(&self.by_way(key), blanks)
    }

    /// What a referee needs of the ropes on this descent, and nothing that it has no use for.
    pub(crate) fn rope_rules(&self, fixed_min: u32) -> Vec<Prose> {
        let rules = self.shown.rules;
        let has = |rule: Special| {
            let mut pitches = self.cliff.pitches.iter();
            pitches.any(|pitch| pitch.specials.contains(&rule))
        };
        let plot = self.cliff.plot.as_ref();
        let has_alarm = plot.is_some_and(|plot| !plot.alarm.is_empty());
        let abseil = duration(rules.numbers().pace.abseil_min);
        let blanks: &Blanks = &[
            ("abseil", &abseil),
            ("fixed", &duration(fixed_min)),
            ("odds", &rules.numbers().rope.anchor_fails_on),
        ];
        let lines = [
            ("abseil", true),
            ("doubtful", has(Special::Doubtful)),
            ("swing", has(Special::Swing)),
            ("free-hanging", has(Special::FreeHanging)),
            ("cut", has_alarm),
        ];
        let used = lines.into_iter().filter(|(_, is_used)| *is_used);
        let said = |(key, _)| Prose(rules.phrase(&format!("down.rope.{key}"), blanks));
        used.map(said).collect()
    }
}
