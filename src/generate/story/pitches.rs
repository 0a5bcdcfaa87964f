//! What is said of each pitch besides its formation and its price. Most need nothing.

use super::survey::Survey;
use super::teller::Teller;
use crate::Result;
use crate::cliff::{Pitch, PitchKind, Special};
use crate::order::Order;
use crate::tables::{Card, PlaceKind};

/// The share of the plain pitches that change with conditions, and that have something on them.
const CHANGEABLE: f64 = 0.17;
const FURNISHED: f64 = 0.03;
const SLOW_MIN: u16 = 30;
/// A longer pitch needs a long rope.
const ROPE_M: f64 = 45.0;
const LONG_ROPE_M: u16 = 60;

/// Gives a long pitch or a tyrolean the rope that its length needs, unless it has one.
pub fn ask_for_rope(pitch: &mut Pitch) {
    let is_rope = |special: &Special| matches!(special, Special::Rope { .. });
    if matches!(pitch.kind, PitchKind::Long | PitchKind::Tyrolean)
        && pitch.length_m > ROPE_M
        && !pitch.specials.iter().any(is_rope)
    {
        let length_m = LONG_ROPE_M.max((pitch.length_m / 10.0).ceil() as u16 * 10);
        pitch.specials.push(Special::Rope { length_m });
    }
}

impl Teller<'_> {
    pub fn furnish_pitches(&mut self) -> Result<()> {
        for at in self.survey.all(PlaceKind::Pitch) {
            let pitch = &self.cliff.pitches[self.survey.subjects[at].index];
            let is_slow = |special: &Special| matches!(special, Special::Duration { minutes } if *minutes >= SLOW_MIN);
            // A pitch that is easy and slow needs a reason.
            if pitch.text.is_empty()
                && !self.has_words_to_spare()
                && pitch.specials.iter().any(is_slow)
            {
                self.describe(at, "pitch-delay")?;
                let id = self.survey.subjects[at].id.clone();
                self.cliff.origin.memory.legend.push(id);
            }
        }
        let dice = &mut self.dice.fork("pitches");
        let mut pitches = self.free(PlaceKind::Pitch);
        // What is said of holds is not true of a bridge.
        pitches.retain(|at| {
            !self.cliff.pitches[self.survey.subjects[*at].index]
                .feature
                .is_span()
        });
        dice.shuffle(&mut pitches);
        // Each way from the start should have a price.
        let [start, _] = Survey::ends(self.cliff.way);
        pitches.order_by_key(|at| !self.survey.subjects[*at].touches.contains(&start));
        let mut count = |share: f64| (share * pitches.len() as f64 + dice.unit()) as usize;
        let mut conditions = count(CHANGEABLE).max(1);
        let mut pieces = count(if self.roller.has_own("pitch-piece")? {
            4.0 * FURNISHED
        } else {
            FURNISHED
        });
        for at in pitches {
            if conditions > 0 {
                conditions -= usize::from(self.add_aside(at, "pitch-condition")?);
            } else if pieces > 0 && self.is_full() {
                pieces -= usize::from(self.add_aside(at, "pitch-piece")?);
            }
        }
        Ok(())
    }

    /// Gives a free pitch a sentence and its rules, and says whether any row fitted.
    pub fn add_aside(&mut self, at: usize, table: &str) -> Result<bool> {
        // These would undo the tuning of the routes' times.
        let is_costly =
            |special: &Special| matches!(special, Special::Rope { .. } | Special::Duration { .. });
        let is_tuned = self.survey.is(at, "on-formation");
        let keep = |card: &Card<'_>| {
            card.is_own || !is_tuned || !card.row.fields().contents.specials.iter().any(is_costly)
        };
        let told = self.roll_at(table, at, &keep)?;
        Ok(told.map(|told| self.stock(at, &told)).is_some())
    }

    /// Names a pitch, and describes it if neither a formation nor its exit will.
    pub fn tell_pitch(&mut self, at: usize) -> Result<()> {
        if self.is_terse(at) {
            return Ok(());
        }
        let index = self.survey.subjects[at].index;
        let pitch = &self.cliff.pitches[index];
        let is_odd = pitch.kind != PitchKind::Ordinary || pitch.feature.is_laid();
        let is_unsaid = pitch.text.is_empty();
        let is_wordy = self.has_words_to_spare();
        let is_plain = !self.survey.is(at, "on-formation");
        if is_unsaid && (is_odd || (is_plain && (is_wordy || self.roller.has_own("pitch")?))) {
            self.describe(at, "pitch")?;
        }
        if is_unsaid
            && self.survey.is(at, "crux")
            && (is_wordy || self.roller.has_own("pitch-effort")?)
        {
            self.describe(at, "pitch-effort")?;
        }
        if is_unsaid {
            ask_for_rope(&mut self.cliff.pitches[index]);
        }
        let is_own = self.roller.has_own("pitch-name")?;
        self.name(
            at,
            if is_odd || is_own {
                "pitch-name"
            } else {
                "formation-name"
            },
        )
    }
}
