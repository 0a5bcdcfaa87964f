//! What the key of a descent adds: the rules of the rope, and each pitch's and route's way back.

use super::exits::goes_down;
use super::routes::time_or_never;
use super::{Key, id_links};
use crate::cliff::{Exit, Pitch, Route, Special};
use crate::document::wording::{find, phrase, words};
use crate::document::{Element, Section, Text};
use crate::rules;

impl Key<'_> {
    /// The words for a dotted key, or on a descent their counterpart, if they have one.
    pub(super) fn words_by_way(self, key: &str) -> &'static str {
        let down = find("down", key).filter(|_| self.cliff.is_descent());
        down.unwrap_or_else(|| words(key))
    }

    pub(super) fn rope_box(self) -> Section {
        if !self.cliff.is_descent() {
            return Section::default();
        }
        let fixed_min = rules::fixed_rope_time(self.shown.rules);
        let mut lines = vec![self.sentences(self.rope_rules(fixed_min))];
        let burden = self.cliff.plot.iter().flat_map(|plot| &plot.burden);
        lines.extend(burden.map(|burden| self.brief(&self.burden(burden))));
        let lines = lines.into_iter().map(Element::Paragraph);
        Section {
            boxed: true,
            ..Section::new("rope", words("heading.rope"), lines)
        }
    }

    /// Whether a descent takes this exit on a rope.
    pub(super) fn is_abseil(self, exit: &Exit, pitch: &Pitch) -> bool {
        self.cliff.is_descent() && pitch.is_drop() && goes_down(pitch, pitch.beyond(&exit.to))
    }

    /// "abseil, 25 min back", or "50 min, 25 min back". None where it takes as long either way.
    pub(super) fn both_ways(self, exit: &Exit, pitch: &Pitch) -> Option<Text> {
        if !self.cliff.is_descent() {
            return None;
        }
        let out = self.time(exit, pitch).map(|time| time.party_min);
        let back = rules::pitch_time_from(self.0, pitch, &exit.to).map(|time| time.party_min);
        let going = match rules::ropes_to_pull(pitch) {
            _ if !self.is_abseil(exit, pitch) => (out != back).then(|| time_or_never(out))?,
            Some(1) => words("descent.abseil").into(),
            Some(_) => words("descent.long-abseil").into(),
            None => words("descent.too-long").into(),
        };
        let back = match back {
            _ if pitch.specials.contains(&Special::FreeHanging) => Text::default(),
            Some(_) => phrase("descent.back", &[("time", time_or_never(back))]),
            None => words("descent.no-way-back").into(),
        };
        Some(Text::join(", ", [going, back]))
    }

    /// "40 min down, 2 h 30 min back, fixing P4".
    pub(super) fn round_trip(self, route: &Route) -> Text {
        let Some(trip) = rules::round_trip(self.0, route) else {
            return time_or_never(None);
        };
        let times = trip.time.map_or(time_or_never(None), |time| {
            let blanks = [
                ("down", time_or_never(Some(time.down_min))),
                ("back", time_or_never(Some(time.back_min))),
            ];
            phrase("descent.times", &blanks)
        });
        let means = [
            ("descent.climbing", &trip.climbed),
            ("descent.fixing", &trip.fixed),
        ];
        let means = means.into_iter().filter(|(_, ids)| !ids.is_empty());
        let means = means.map(|(key, ids)| phrase(key, &[("pitches", id_links(ids))]));
        Text::join(", ", [times].into_iter().chain(means))
    }
}
