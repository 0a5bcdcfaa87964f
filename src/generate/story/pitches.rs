//! What each pitch and route is like.

use super::Teller;
use super::entry::{Entry, append};
use crate::Result;
use crate::cliff::{PitchKind, Special, Stocking};
use crate::tables::Ground;

/// The share of pitches that change with conditions, and that have something on them.
pub const CHANGEABLE: f64 = 1.0 / 3.0;
pub const FURNISHED: f64 = 0.1;
/// A longer pitch needs a long rope.
const ROPE_M: f64 = 45.0;
const LONG_ROPE_M: u16 = 60;

impl Teller<'_> {
    pub(super) fn tell_pitches(&mut self) -> Result<()> {
        let mut pitches = self.survey.all(Ground::Pitch);
        self.dice.fork("pitches").shuffle(&mut pitches);
        let share = |of: f64, count: usize| (of * count as f64).round() as usize;
        let is_full = self.cliff.environs.stocking == Stocking::Full;
        let mut pieces = if is_full {
            share(FURNISHED, self.free(Ground::Pitch).len().min(60))
        } else {
            0
        };
        let mut conditions = share(CHANGEABLE, pitches.len());
        for at in pitches {
            if pieces > 0 && !self.is_terse(at) && self.add_aside(at, "pitch-piece")? {
                pieces -= 1;
            } else if conditions > 0 {
                self.add_aside(at, "pitch-condition")?;
            }
            self.tell_pitch(at)?;
            let pitch = &self.cliff.pitches[self.survey.spots[at].index];
            conditions = conditions.saturating_sub(usize::from(
                !pitch.conditions.is_empty() || !pitch.specials.is_empty(),
            ));
        }
        for at in self.survey.all(Ground::Route) {
            self.tell_route(at)?;
        }
        Ok(())
    }

    /// Gives a free pitch its third sentence, and says whether any row fitted.
    pub(super) fn add_aside(&mut self, at: usize, table: &str) -> Result<bool> {
        let told = if self.is_free[at] {
            self.roll_at(table, at)?
        } else {
            None
        };
        if let Some(told) = &told {
            self.furnish(at, told);
            self.is_free[at] = false;
            self.asides.push(at);
        }
        Ok(told.is_some())
    }

    /// Names a pitch, and puts the rock and the effort before whatever else has been said of it.
    pub(super) fn tell_pitch(&mut self, at: usize) -> Result<()> {
        let index = self.survey.spots[at].index;
        if self.cliff.pitches[index].text.is_empty() || self.asides.contains(&at) {
            let aside = std::mem::take(&mut self.cliff.pitches[index].text);
            self.describe(at, "pitch")?;
            if !self.is_terse(at) {
                self.describe(at, "pitch-effort")?;
            }
            let pitch = &mut self.cliff.pitches[index];
            append(&mut pitch.text, &aside);
            let has_rope = pitch
                .specials
                .iter()
                .any(|special| matches!(special, Special::Rope { .. }));
            if matches!(pitch.kind, PitchKind::Long | PitchKind::Tyrolean)
                && pitch.length_m > ROPE_M
                && !has_rope
            {
                pitch.specials.push(Special::Rope {
                    length_m: LONG_ROPE_M.max((pitch.length_m / 10.0).ceil() as u16 * 10),
                });
            }
        }
        self.name(at, "pitch-name")
    }

    pub(super) fn tell_route(&mut self, at: usize) -> Result<()> {
        if Entry::of(self.cliff, &self.survey.spots[at])
            .text
            .is_empty()
        {
            self.describe(at, "route")?;
        }
        self.name(at, "route-name")
    }
}
