//! Whether a saved climb belongs to this game.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::network::Network;
use super::{Climb, Engine, Leg, Task};
use crate::system::Rules;

/// A digest of what a climb's numbers point into. The story is left out, so that it can be rerolled in mid-climb.
pub(super) fn layout(network: &Network, rules: Rules, climbers: usize) -> u32 {
    let ends = |leg: &Leg| [leg.from.node(), leg.to.node(), leg.pitch];
    let numbers = network.legs.iter().flat_map(ends).flatten();
    let bytes = numbers.flat_map(|number| (number as u32).to_le_bytes());
    let bytes = Vec::from_iter(bytes.chain(rules.name().bytes()));
    xxh3_64_with_seed(&bytes, climbers as u64) as u32
}

impl Engine<'_> {
    /// A climb that 0.1.0 saved has no layout, and fits if all that it points to is here.
    pub fn fits(&self, climb: &Climb) -> bool {
        let climbers = self.party.climbers.len();
        let is_pitch = |pitch: &usize| *pitch < self.cliff.pitches.len();
        let is_leg = |leg: &Leg| {
            leg.pitch.iter().all(is_pitch) && self.network.has(leg.from) && self.network.has(leg.to)
        };
        let is_task = |task: &Task| task.climbers().iter().flatten().all(|who| *who < climbers);
        climb.layout.is_none_or(|layout| layout == self.layout)
            && climb.climbers.len() == climbers
            && climb.from_rim == self.cliff.is_descent()
            && climb.leader < climbers
            && climb.sky < self.skies.len().max(1)
            && self.network.has(climb.at)
            && climb.visited.iter().all(|at| self.network.has(*at))
            && climb.fixed.iter().all(is_pitch)
            && climb.leg().iter().chain(&climb.came_by).all(is_leg)
            && climb.tasks.iter().all(is_task)
    }
}
