//! What must hold of a cliff's plot and formations: whatever they mention exists.

use super::check::{bounded, counted, each, named, within};
use crate::cliff::{Burden, GROUND, Plot, SUMMIT};
use crate::dice::Dice;
use crate::{Cliff, Result};

const MOST_STEPS: usize = 20;
const LONGEST_BEAT: usize = 100;

impl Cliff {
    pub(super) fn check_stance_id(&self, id: &str) -> Result<()> {
        match self.stance(id) {
            Some(_) => Ok(()),
            None => refuse!(Unknown, "there is no stance `{id}`"),
        }
    }

    fn check_pitch_ids(&self, ids: &[String]) -> Result<()> {
        match ids.iter().find(|id| self.pitch(id).is_none()) {
            Some(id) => refuse!(Unknown, "there is no pitch `{id}`"),
            None => Ok(()),
        }
    }

    pub(super) fn check_story(&self) -> Result<()> {
        let on_landmark = self.landmark.iter().flat_map(|landmark| &landmark.stances);
        for id in on_landmark {
            self.check_stance_id(id)
                .map_err(|error| error.under("landmark"))?;
        }
        each(
            "formations",
            &self.formations,
            |_| "formations",
            |formation| {
                named(&formation.name)?;
                self.check_pitch_ids(&formation.pitches)
            },
        )?;
        let checked = self.plot.iter().try_for_each(|plot| self.check_plot(plot));
        checked.map_err(|error| error.under("plot"))
    }

    fn check_plot(&self, plot: &Plot) -> Result<()> {
        self.check_point(plot.goal_at)
            .map_err(|error| error.under("goal_at"))?;
        for (field, stance) in [("cause", &plot.cause), ("lair", &plot.lair)] {
            let checked = stance.iter().try_for_each(|id| self.check_stance_id(id));
            checked.map_err(|error| error.under(field))?;
        }
        for (field, line) in [
            ("holder_line", &plot.holder_line),
            ("errand_line", &plot.errand_line),
        ] {
            self.check_pitch_ids(line)
                .map_err(|error| error.under(field))?;
        }
        let is_on_face = |burden: &&Burden| ![GROUND, SUMMIT].contains(&&*burden.from);
        if let Some(burden) = plot.burden.as_ref().filter(is_on_face) {
            self.check_stance_id(&burden.from)
                .map_err(|error| error.at_key("from").under("burden"))?;
        }
        within(
            "the number of steps in the alarm",
            plot.alarm.len(),
            0..=MOST_STEPS,
        )?;
        each(
            "alarm",
            &plot.alarm,
            |_| "alarm",
            |step| self.check_effects(&step.effects),
        )?;
        counted("patrols", &plot.patrols, 0..=MOST_STEPS)?;
        each(
            "patrols",
            &plot.patrols,
            |_| "patrols",
            |patrol| {
                bounded("every_min", patrol.every_min, 1..=u16::MAX)?;
                within(
                    "the number of stances in its beat",
                    patrol.beat.len(),
                    1..=LONGEST_BEAT,
                )?;
                patrol
                    .beat
                    .iter()
                    .try_for_each(|id| self.check_stance_id(id))?;
                patrol.number.parse::<Dice>()?;
                self.check_creature(&patrol.creature)
            },
        )
    }
}
