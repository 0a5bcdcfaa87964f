//! Falls by a test and a table, falls to the ground, and the gear that they cost.

use super::{About, Climb, Engine, Gone, Leg, Position, Reckoning, Task, Turn};
use crate::cliff::Special;
use crate::dice::Dice;
use crate::system::RopeHarm;
use crate::units::Units;

pub(crate) fn feet(metres: f64) -> i32 {
    (metres * Units::Feet.per_metre()).round() as i32
}

impl Engine<'_> {
    /// Nothing is rolled for a fall that can only end on the ground.
    pub(super) fn fall_dice(&self, climb: &Climb, who: usize) -> Option<Dice> {
        let fall = &self.numbers.fall;
        let leg = climb.leg()?;
        let matters = if self.is_roped(climb, &leg, who) {
            !leg.ground_fall
        } else {
            fall.snatched_on.is_some()
        };
        Some(self.numbers.test(fall.test?).dice).filter(|_| matters)
    }
}

impl Turn<'_> {
    /// A climber comes off. The noise raises the alarm.
    pub(super) fn slip(&mut self, who: usize, odds: Reckoning, fumble: bool) {
        let Some(leg) = self.climb.leg() else { return };
        self.climb.falls += 1;
        self.say("falls", who, []);
        let fall = match self.engine.numbers.classes {
            Some(_) => Task::Plummet {
                who,
                class: odds.difficulty,
                fumble,
            },
            None => Task::Fall {
                who,
                untested: !self.engine.is_roped(self.climb, &leg, who),
            },
        };
        self.then(
            self.engine
                .notices_fall(self.climb, &leg)
                .then_some(Task::Alarm),
        );
        self.then([fall]);
    }

    pub(super) fn fall(&mut self, who: usize, untested: bool, roll: i32) {
        let fall = &self.engine.numbers.fall;
        let (Some(leg), Some(test)) = (self.climb.leg(), fall.test) else {
            return;
        };
        let is_roped = self.engine.is_roped(self.climb, &leg, who);
        if !is_roped && fall.snatched_on == Some(roll) {
            self.climb.climbers[who].gone = Some(Gone::Snatched);
            return self.say("snatched", who, []);
        }
        if !is_roped || leg.ground_fall {
            return self.hit_ground(who, leg);
        }
        let was_frayed = self.climb.frayed;
        let needs = self.engine.needs(self.climb, who, test);
        let missed_by = self.engine.numbers.test(test).miss(roll, needs);
        let passed = !untested && self.test(who, test, roll);
        if passed || fall.row(roll, missed_by).is_none() {
            self.hang(who);
            self.say("hangs", who, []);
        } else {
            self.fall_row(who, leg, roll, missed_by);
        }
        // A rope that this row has already broken is no longer frayed.
        if was_frayed && self.climb.frayed {
            self.lose_rope("rope-parts");
            self.lower();
        }
    }

    fn fall_row(&mut self, who: usize, leg: Leg, roll: i32, missed_by: i32) {
        let Some((number, row)) = self.engine.numbers.fall.row(roll, missed_by) else {
            return;
        };
        self.note("fall-row", who, [], About::FallRow(number));
        if row.ground {
            return self.hit_ground(who, leg);
        }
        match row.rope {
            Some(RopeHarm::Broken) => self.lose_rope("rope-gone"),
            Some(RopeHarm::Frayed) => self.climb.frayed = true,
            None => {}
        }
        if let Some(belayer) = self.climb.partner(who).filter(|_| row.burn > 0) {
            self.hurt("burned", belayer, row.burn.into(), 0);
        }
        self.climb.climbers[who].holding &= !row.drop;
        let shaken = std::iter::repeat_n(leg, row.harder.into());
        self.climb.shaken.extend(shaken);
        if row.lowered {
            self.lower();
        } else {
            self.hang(who);
        }
        let feet = feet(leg.height_m).min(row.drop_ft.into());
        self.then((feet > 0).then_some(Task::Impact { who, feet }));
        self.then(row.harm.map(|harm| Task::Damage { who, harm }));
        self.then(row.pitons.map(|_| Task::BreakPitons {
            row: roll,
            missed_by,
        }));
        self.then(row.item.then_some(Task::LoseItem { who }));
    }

    pub(super) fn hit_ground(&mut self, who: usize, leg: Leg) {
        let is_roped = self.engine.is_roped(self.climb, &leg, who);
        let belay = self.engine.network.stance(self.climb.at);
        let shared = belay.filter(|stance| stance.specials.contains(&Special::SharedFall));
        let belayer = self.climb.partner(who).filter(|_| is_roped);
        self.land("hits-ground", who, leg.height_m);
        if let Some((belayer, stance)) = belayer.zip(shared) {
            self.land("dragged", belayer, stance.y_m);
        }
        if !is_roped {
            return;
        }
        self.lose_rope("rope-gone");
        let survivor = self.climb.partner(who);
        if let Some(alone) = survivor.filter(|one| self.climb.partner(*one).is_none()) {
            self.climb.ropes = 0;
            self.say("left-to-solo", alone, []);
        }
    }

    pub(super) fn land(&mut self, kind: &'static str, who: usize, height_m: f64) {
        let feet = feet(height_m);
        self.say(kind, who, [feet]);
        // A follower's party has gone on up, though its place on the network has yet to change.
        let is_left = self.climb.at != Position::Ground || self.climb.tasks.contains(&Task::Settle);
        self.climb.climbers[who].gone = is_left.then_some(Gone::Fallen);
        if who == self.climb.leader {
            self.amend(|plan| {
                plan.hanging = false;
                plan.rigged = false;
            });
        }
        match self.engine.numbers.fall.fatal_past_m {
            Some(fatal) if height_m > fatal => self.die(who),
            Some(_) => self.go_down(who, false),
            None => self.then([Task::Impact { who, feet }]),
        }
    }

    pub(super) fn impact(&mut self, who: usize, feet: i32, roll: i32) {
        let dice = self.engine.numbers.fall.dice(feet);
        if dice.count > 0 || dice.plus > 0 {
            self.hurt("hurt", who, (roll + dice.plus as i32).max(0), roll);
        }
    }

    pub(super) fn lose_rope(&mut self, kind: &'static str) {
        // The rope that breaks under a falling climber may be the fixed one.
        let leg = self.climb.leg().filter(|_| self.climb.is_rigged());
        if let Some(leg) = leg.filter(|leg| self.climb.is_fixed(leg)) {
            leg.pitch.into_iter().for_each(|pitch| self.take_in(pitch));
        }
        self.climb.ropes = (self.climb.ropes - 1).max(0);
        self.climb.frayed = false;
        self.amend(|plan| plan.rigged = false);
        self.say(kind, self.climb.leader, [self.climb.ropes]);
    }

    pub(super) fn break_pitons(&mut self, count: i32) {
        let broken = count.min(self.climb.pitons).max(0);
        self.climb.pitons -= broken;
        let numbers = [broken, self.climb.pitons];
        self.say("pitons-gone", self.climb.leader, numbers);
    }

    /// `slot` is 0 when there is nothing to lose, or the rules have no slots.
    pub(super) fn lose_item(&mut self, who: usize, slot: i32) {
        if self.engine.numbers.load.is_none() {
            self.say("thing-gone", who, []);
        } else if slot > 0 {
            self.climb.climbers[who].items -= 1;
            self.say("item-gone", who, [slot]);
        }
    }
}
