//! Going down a rope: pulling it or leaving it fixed, doubtful anchors, swings, and hauling the prize back up.

use super::allows::{Allowed, require};
use super::task::Stake;
use super::{About, Climb, Engine, Leg, Position, Task, Turn};
use crate::cliff::Test;
use crate::system::UNCLIMBABLE;

/// One to lead on, and one for the load.
const ROPES_TO_HAUL: i32 = 2;

impl Leg {
    /// How many ropes of this length reach its end, knotted.
    pub(super) fn ropes_to_fix(&self, rope_m: i32) -> i32 {
        (self.rope_m.max(1) + rope_m - 1) / rope_m
    }

    /// The same, doubled through the anchor so that they can be pulled down.
    pub(super) fn ropes_to_pull(&self, rope_m: i32) -> i32 {
        (2 * self.rope_m.max(1) + rope_m - 1) / rope_m
    }
}

impl Climb {
    /// The leader is on an abseil rope.
    pub(super) fn is_rigged(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.rigged)
    }

    pub(super) fn is_ripped(&self, leg: &Leg) -> bool {
        self.ripped.iter().any(|ripped| ripped.same_rock(leg))
    }

    /// Whether the burden goes up this leg on a rope of its own, and not on the leader.
    pub(crate) fn hauls(&self, leg: &Leg) -> bool {
        let has_spare = self.ropes >= ROPES_TO_HAUL;
        self.hauling && self.carrying && has_spare && !leg.walk && !self.is_fixed(leg)
    }
}

impl Engine<'_> {
    fn can_abseil(&self, leg: &Leg) -> Allowed {
        require(leg.sheer, "not-sheer")?;
        let classes = self.numbers.classes.as_ref();
        let is_too_steep = classes.is_some_and(|classes| classes.of(leg.grade) >= UNCLIMBABLE);
        require(!is_too_steep, "roll-to-descend")
    }

    /// Whether the party has an anchor, and rope enough to reach. No piton would help a doubtful anchor.
    fn can_rig(&self, climb: &Climb, leg: &Leg) -> Allowed {
        require(!climb.is_ripped(leg), "anchor-gone")?;
        let has_anchor = climb.pitons > 0 || leg.doubtful;
        let is_geared = has_anchor && self.has_rope_for(climb, leg);
        require(is_geared, "no-abseil-gear")
    }

    /// Whether it can abseil on a rope that is already there, or on one that it then pulls down.
    pub(super) fn can_pull(&self, climb: &Climb, leg: &Leg) -> Allowed {
        self.can_abseil(leg)?;
        if climb.is_fixed(leg) || climb.is_rigged() {
            return Ok(());
        }
        self.can_rig(climb, leg)?;
        // A retreat from a climb is not counted so finely.
        let reaches = !climb.from_rim || climb.ropes >= leg.ropes_to_pull(self.party.rope_m);
        require(reaches, "too-short")
    }

    /// Whether it can abseil, and leave the rope for the way back.
    pub(super) fn can_fix(&self, climb: &Climb, leg: &Leg) -> Allowed {
        self.can_abseil(leg)?;
        require(climb.from_rim && leg.pitch.is_some(), "no-fixing")?;
        require(!climb.is_fixed(leg), "fixed")?;
        self.can_rig(climb, leg)
    }

    pub(super) fn can_haul(&self, climb: &Climb, leg: &Leg) -> Allowed {
        require(climb.from_rim && climb.carrying, "no-burden")?;
        require(!leg.walk && !climb.is_fixed(leg), "no-need")?;
        require(climb.ropes >= ROPES_TO_HAUL, "no-spare-rope")
    }

    /// Whether it hangs clear of the rock, and the party has no rope there and can put none there.
    pub(super) fn is_out_of_reach(&self, climb: &Climb, leg: &Leg) -> bool {
        leg.free_hanging
            && !climb.is_fixed(leg)
            && self.can_pull(climb, leg).is_err()
            && self.can_fix(climb, leg).is_err()
    }

    /// How many ropes are in a pitch's fixed line.
    pub(super) fn ropes_on(&self, pitch: usize) -> i32 {
        let mut legs = self.network.legs.iter();
        let whole = legs.find(|leg| leg.pitch == Some(pitch) && !leg.escape);
        whole.map_or(1, |leg| leg.ropes_to_fix(self.party.rope_m))
    }

    /// The fixed rope nearest the rim, unless the party has hold of it.
    fn highest_rope(&self, climb: &Climb) -> Option<usize> {
        let held = climb.leg().and_then(|leg| leg.pitch);
        let height = |pitch: &usize| self.cliff.pitches[*pitch].ends().1.y;
        let unheld = climb.fixed.iter().copied();
        let unheld = unheld.filter(|pitch| Some(*pitch) != held);
        unheld.max_by(|a, b| height(a).total_cmp(&height(b)))
    }
}

impl Turn<'_> {
    pub(super) fn abseil(&mut self) {
        let Some(leg) = self.climb.leg() else { return };
        let is_new = !self.climb.is_fixed(&leg) && !self.climb.is_rigged();
        self.go_over_the_edge(leg, "abseils", is_new);
    }

    pub(super) fn fix_and_abseil(&mut self) {
        let Some(leg) = self.climb.leg() else { return };
        self.go_over_the_edge(leg, "abseils-fixed", true);
        self.climb.fixed.extend(leg.pitch);
        self.climb.ropes -= leg.ropes_to_fix(self.engine.party.rope_m);
        self.say("leaves-rope", self.climb.leader, [self.climb.ropes]);
    }

    fn go_over_the_edge(&mut self, leg: Leg, kind: &'static str, is_new_anchor: bool) {
        let who = self.climb.leader;
        let is_retry = self.climb.is_hanging();
        self.amend(|plan| plan.rigged = true);
        if leg.doubtful && !is_retry {
            self.then([Task::Anchor { who }]);
        } else {
            self.slide(who, leg);
        }
        self.commit(if is_retry { "swings-again" } else { kind }, leg);
        self.climb.pitons -= i32::from(is_new_anchor && !leg.doubtful);
    }

    /// With the anchor holding.
    fn slide(&mut self, who: usize, leg: Leg) {
        if leg.swing {
            self.then([Task::Test {
                who,
                test: Test::Climb,
                stake: Stake::Swing,
            }]);
            return;
        }
        self.touch_down();
    }

    fn touch_down(&mut self) {
        let minutes = self.engine.numbers.pace.abseil_min;
        self.amend(|plan| plan.hanging = false);
        self.then([Task::Pass { minutes }, Task::Settle]);
    }

    pub(super) fn swing(&mut self, who: usize, lands: bool) {
        if lands {
            self.say("swings-in", who, []);
            return self.touch_down();
        }
        self.come_off(who);
    }

    /// The leader's weight comes on a doubtful anchor, going down or coming back.
    pub(super) fn try_anchor(&mut self, who: usize, roll: i32) {
        let Some(leg) = self.climb.leg() else { return };
        if roll > self.engine.numbers.rope.anchor_fails_on as i32 {
            self.say("anchor-holds", who, [roll]);
            return match self.climb.is_rigged() {
                true => self.slide(who, leg),
                false => self.then([Task::Attempt { who }]),
            };
        }
        self.say("anchor-fails", who, [roll]);
        self.climb.ripped.push(leg);
        self.amend(|plan| plan.rigged = false);
        // A fixed rope comes down with it.
        if let Some(pitch) = leg.pitch.filter(|_| self.climb.is_fixed(&leg)) {
            self.take_in(pitch);
        }
        self.come_off(who);
    }

    /// The rope's own mishaps are falls like any other, and cost the time of an abseil.
    fn come_off(&mut self, who: usize) {
        let Some(leg) = self.climb.leg() else { return };
        let minutes = self.engine.numbers.pace.abseil_min;
        let odds = self.engine.reckon(self.climb, &leg, who);
        self.then([Task::Pass { minutes }]);
        self.slip(who, odds, false);
    }

    pub(super) fn take_in(&mut self, pitch: usize) {
        self.climb.fixed.retain(|fixed| *fixed != pitch);
        self.climb.ropes += self.engine.ropes_on(pitch);
    }

    pub(super) fn fix(&mut self) {
        if let Some(pitch) = self.climb.came_by.and_then(|leg| leg.pitch) {
            self.climb.fixed.push(pitch);
            self.climb.ropes -= 1;
            self.say("fixes", self.climb.leader, [self.climb.ropes]);
        }
    }

    pub(super) fn unfix(&mut self, pitch: usize) {
        self.take_in(pitch);
        self.say("unfixes", self.climb.leader, [self.climb.ropes]);
    }

    /// On the way back from a descent, a rope is taken in once everyone is up it.
    pub(super) fn coil(&mut self, leg: &Leg) {
        let is_spent = self.climb.from_rim && self.climb.is_fixed(leg) && !leg.descends();
        if let Some(pitch) = leg.pitch.filter(|_| is_spent) {
            self.unfix(pitch);
        }
    }

    pub(super) fn haul(&mut self, leg: &Leg) {
        if self.climb.hauls(leg) {
            let minutes = self.engine.numbers.rope.haul_min;
            self.note("hauls", 0, [minutes as i32], About::Burden);
            self.then([Task::Pass { minutes }]);
        }
    }

    pub(super) fn drop_burden(&mut self) {
        self.note("drops-burden", 0, [], About::Burden);
        self.set_burden(false);
    }

    pub(super) fn set_burden(&mut self, is_carried: bool) {
        let climb = &mut *self.climb;
        let has_found_it = climb.carrying || climb.visited.contains(&Position::Ground);
        climb.empty_handed = climb.from_rim && has_found_it && !is_carried;
        climb.carrying = is_carried;
    }

    /// At the alarm's last step, the holder goes for the party's way back.
    pub(super) fn threaten_rope(&mut self) {
        if self.climb.from_rim && self.engine.highest_rope(self.climb).is_some() {
            self.say("rope-found", 0, []);
            self.test_leader(Test::Luck, Stake::Cut);
        }
    }

    pub(super) fn cut_rope(&mut self) {
        if let Some(pitch) = self.engine.highest_rope(self.climb) {
            self.climb.fixed.retain(|fixed| *fixed != pitch);
            self.note("rope-cut", 0, [], About::Pitch(pitch));
        }
    }
}
