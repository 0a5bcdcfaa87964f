//! The holder's rules, the errand's, and the rock's own, each in a sentence.

use super::{View, duration};
use crate::cliff::{Burden, Patrol, Pitch, PitchKind, Prose, Question};
use crate::system::Footing;

impl View<'_> {
    /// What raises the alarm.
    pub fn alarm(&self) -> Prose {
        self.shown.rules.words("plot.alarm").into()
    }

    /// "Guards (1d4), along S2, S4 and back, one stance each 30 min. On meeting them…"
    pub fn patrol(&self, patrol: &Patrol) -> Prose {
        let beat = Vec::from_iter(patrol.beat.iter().map(|id| format!("{{{id}}}")));
        let key = match beat.len() {
            ..=1 => "plot.post",
            _ => "plot.patrol",
        };
        Prose(self.shown.rules.phrase(
            key,
            &[
                ("creature", &self.creature_name(&patrol.creature)),
                ("number", &patrol.number),
                ("beat", &beat.join(", ")),
                ("time", &duration(patrol.every_min.into())),
            ],
        ))
    }

    /// "From Tree Ledge (S4) on, carrying the bell: no free hands (+1 Grade)."
    pub fn burden(&self, burden: &Burden) -> Prose {
        let no = self.lasting(burden.question, &[]);
        let haul = duration(self.shown.rules.numbers().rope.haul_min);
        Prose(self.phrase_by_way(
            "plot.burden",
            &[
                ("from", &burden.from),
                ("name", &burden.name),
                ("no", &no),
                ("haul", &haul),
            ],
        ))
    }

    /// "Loose rock: bad conditions (+1 Grade).", for a pitch where conditions are never good.
    pub(crate) fn footing(&self, pitch: &Pitch) -> Option<Prose> {
        let no = self.lasting(Question::Conditions, &[]);
        let key = format!("footing.{}", footing(pitch)?);
        Some(Prose(self.shown.rules.phrase(&key, &[("no", &no)])))
    }

    /// "loose", where space is short.
    pub(crate) fn brief_footing(&self, pitch: &Pitch) -> Option<&'static str> {
        let word = format!("{}-brief", footing(pitch)?);
        Some(self.shown.rules.term("footing", word))
    }
}

fn footing(pitch: &Pitch) -> Option<Footing> {
    Footing::of(pitch).filter(|_| pitch.kind != PitchKind::Walk)
}
