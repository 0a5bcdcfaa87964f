//! Soldiers in a fortress or a tower keep a closer watch than any other holder: what they hear, and what they miss.

use super::{Cliff, Goal, Holder, Patrol, Special, Stance};

impl Patrol {
    /// How far along its beat it is, this long after the party sets out. It goes along the beat and back.
    pub(crate) fn step_after(&self, minutes: u32) -> Option<usize> {
        let moves = minutes.checked_div(self.every_min.into()).unwrap_or(0) as usize;
        let round = 2 * self.beat.len().checked_sub(1)?;
        let step = moves.checked_rem(round).unwrap_or(0);
        Some(step.min(round - step))
    }
}

impl Cliff {
    pub(crate) fn is_garrisoned(&self) -> bool {
        self.plot.as_ref().is_some_and(|plot| {
            let has_walls = matches!(plot.goal, Goal::Fortress | Goal::Tower);
            has_walls && plot.holder == Holder::Soldiers && !plot.alarm.is_empty()
        })
    }

    /// The places from which some pitch is watched, in the order of the key.
    pub(crate) fn lookouts(&self) -> Vec<&str> {
        let watches = |id: &&str| {
            let mut specials = self.pitches.iter().flat_map(|pitch| &pitch.specials);
            specials.any(|special| matches!(special, Special::Watched { from } if from == id))
        };
        self.place_ids().filter(watches).collect()
    }

    /// The places that hear a piton hammered on a pitch that leads to them.
    pub(crate) fn listeners(&self) -> Vec<&str> {
        let Some(plot) = self.plot.as_ref().filter(|_| self.is_garrisoned()) else {
            return Vec::new();
        };
        let lookouts = self.lookouts();
        let is_manned = |id: &&str| {
            *id == self.way.goal() || plot.lair.as_deref() == Some(id) || lookouts.contains(id)
        };
        self.place_ids().filter(is_manned).collect()
    }

    /// The stances where a party can wait: nobody lives there, and no patrol comes.
    pub(crate) fn blind_spots(&self) -> impl Iterator<Item = &Stance> {
        let listeners = self.listeners();
        self.stances.iter().filter(move |stance| {
            let mut patrols = self.plot.iter().flat_map(|plot| &plot.patrols);
            let is_visited = patrols.any(|patrol| patrol.beat.contains(&stance.id));
            let is_manned = !stance.creatures.is_empty() || listeners.contains(&&*stance.id);
            stance.room > 0 && !stance.terse && !is_visited && !is_manned
        })
    }
}
