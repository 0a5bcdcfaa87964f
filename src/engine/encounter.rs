//! Encounter checks, what encounters and stances do, and the tests that ward them off.

use super::state::Setback;
use super::task::{Stake, Trigger};
use super::{About, Climb, Engine, Position, Task, Turn};
use crate::cliff::{Effect, EncounterKind, Gear, Special, Test};

impl<'a> Engine<'a> {
    /// None if the story has been rerolled since the cause arose.
    pub fn effect(&self, cause: Trigger) -> Option<&'a Effect> {
        match cause {
            Trigger::Row(row, nth) => self.cliff.encounters.rows.get(row)?.effects.get(nth),
            Trigger::Stance(stance, nth) => self.cliff.stances.get(stance)?.effects.get(nth),
            Trigger::Alarm(step, nth) => self.alarm_steps().get(step)?.effects.get(nth),
        }
    }

    /// The number that this climber's dice need.
    pub(super) fn needs(&self, climb: &Climb, who: usize, test: Test) -> i32 {
        let check = self.numbers.test(test);
        let body = &climb.climbers[who];
        let merit = if check.spends_luck {
            body.luck
        } else {
            self.abilities[who].tests[test as usize]
        };
        check.needs(merit + body.handicap(self.numbers))
    }
}

impl Turn<'_> {
    pub(super) fn check(&mut self, roll: i32) {
        let rows = &self.engine.cliff.encounters.rows;
        let network = &self.engine.network;
        let specials = match self.climb.leg().filter(|_| self.climb.is_underway()) {
            Some(leg) => network.pitch(&leg).map(|pitch| &pitch.specials),
            None => network.stance(self.climb.at).map(|stance| &stance.specials),
        };
        let more_rockfall = Special::Rockfall { on: roll.into() };
        let is_loose = specials.is_some_and(|specials| specials.contains(&more_rockfall));
        let rockfall = rows
            .iter()
            .position(|row| is_loose && row.kind == EncounterKind::Rockfall);
        let rolled = || {
            rows.iter()
                .position(|row| (row.min..=row.max).contains(&roll.into()))
        };
        if let Some(row) = rockfall.or_else(rolled) {
            self.note("check", 0, [roll], About::Encounter(row));
            self.note("sign", 0, [], About::Sign(row));
            self.then((0..rows[row].effects.len()).map(|nth| Task::Befall(Trigger::Row(row, nth))));
        }
    }

    pub(super) fn befall(&mut self, cause: Trigger, roll: i32) {
        let Some(effect) = self.engine.effect(cause) else {
            return;
        };
        let leader = self.climb.leader;
        let is_on_rock = self.climb.is_leading() && self.climb.leg().is_some_and(|leg| !leg.walk);
        match effect {
            Effect::Fall { .. } if !is_on_rock => return,
            Effect::Alarm { .. } if !self.engine.can_alarm_rise(self.climb) => return,
            Effect::Meet { .. } | Effect::Weather => {}
            _ => self.note("effect", leader, [], About::Effect(cause)),
        }
        match *effect {
            Effect::Harm {
                harm,
                unless,
                everyone,
            } => self.then_each(|who, climb| {
                let stake = Stake::Harm(harm);
                let test = unless.filter(|_| climb.climbers[who].is_able());
                let test = test.map(|test| Task::Test { who, test, stake });
                (everyone || who == leader).then(|| test.unwrap_or(Task::Damage { who, harm }))
            }),
            Effect::Fall { unless } => self.test_leader(unless, Stake::Fall),
            Effect::Lose { gear, unless } => self.threaten(unless, Stake::Lose(gear)),
            Effect::Alarm { unless } => self.threaten(unless, Stake::Alarm),
            Effect::Delay { minutes } => {
                self.say("delayed", leader, [minutes.into()]);
                self.delay(minutes.into());
            }
            Effect::No {
                question,
                minutes,
                brings,
            } => self.set_back(Setback {
                question,
                brings,
                until: self.climb.clock + u32::from(minutes),
            }),
            Effect::Weather => self.then([Task::Weather]),
            Effect::Meet { .. } => self.note("meets", leader, [roll], About::Creature(cause)),
        }
    }

    fn set_back(&mut self, new: Setback) {
        let setbacks = &mut self.climb.setbacks;
        let is_same = |old: &&mut Setback| old.question == new.question && old.brings == new.brings;
        match setbacks.iter_mut().find(is_same) {
            Some(old) => old.until = old.until.max(new.until),
            None => setbacks.push(new),
        }
    }

    fn threaten(&mut self, unless: Option<Test>, stake: Stake) {
        match unless {
            Some(test) => self.test_leader(test, stake),
            None => self.settle_stake(self.climb.leader, stake, false),
        }
    }

    pub(super) fn test_leader(&mut self, test: Test, stake: Stake) {
        let who = self.climb.leader;
        self.then([Task::Test { who, test, stake }]);
    }

    /// Whether the roll passes. A test that spends luck does so either way.
    pub(super) fn test(&mut self, who: usize, test: Test, roll: i32) -> bool {
        let check = self.engine.numbers.test(test);
        let needs = self.engine.needs(self.climb, who, test);
        let passed = check.passes(roll, needs);
        let luck = &mut self.climb.climbers[who].luck;
        *luck = (*luck - i32::from(check.spends_luck)).max(0);
        let kind = match (passed, matches!(test, Test::Notice | Test::Sneak)) {
            (true, false) => "passes",
            (false, false) => "fails",
            (true, true) => "passes-unseen",
            (false, true) => "fails-unseen",
        };
        self.note(kind, who, [roll, needs], About::Test(test));
        passed
    }

    pub(super) fn decline(&mut self) {
        match (self.climb.tasks.pop(), self.engine.numbers.fall.test) {
            (Some(Task::Test { who, test, stake }), _) => {
                self.note("declines", who, [], About::Test(test));
                self.settle_stake(who, stake, false);
            }
            (Some(Task::Fall { who, .. }), Some(test)) => {
                self.note("declines", who, [], About::Test(test));
                let untested = true;
                self.then([Task::Fall { who, untested }]);
            }
            _ => {}
        }
    }

    pub(super) fn settle_stake(&mut self, who: usize, stake: Stake, passed: bool) {
        match (stake, passed) {
            (Stake::ReadFace, read) => {
                self.climb.read_face = Some(read);
                self.say(if read { "reads-face" } else { "misreads-face" }, who, []);
            }
            (Stake::Shortcut, true) if self.climb.at == Position::Summit => {
                self.arrive(Position::Ground, None);
            }
            (Stake::Shortcut, true) => self.arrive(Position::Summit, None),
            (Stake::Swing, lands) => self.swing(who, lands),
            (Stake::Shortcut, false) => {
                self.climb.shortcut_failed = true;
                self.say("needs-another-way", who, []);
            }
            (_, true) => {}
            (Stake::Harm(harm), false) => self.then([Task::Damage { who, harm }]),
            (Stake::Lose(gear), false) => self.lose(who, gear),
            (Stake::Alarm, false) => self.raise_alarm(),
            (Stake::Cut, false) => self.cut_rope(),
            (Stake::Fall, false) => self.knock_off(who),
        }
    }

    fn knock_off(&mut self, who: usize) {
        let leg = self.climb.leg().filter(|leg| !self.climb.is_fixed(leg));
        if let Some(leg) = leg.filter(|_| self.climb.is_leading()) {
            let odds = self.engine.reckon(self.climb, &leg, who);
            self.break_off();
            self.slip(who, odds, false);
        }
    }

    fn lose(&mut self, who: usize, gear: Gear) {
        match gear {
            Gear::Rope => self.lose_rope("rope-gone"),
            Gear::Piton => self.break_pitons(1),
            Gear::Item => self.then([Task::LoseItem { who }]),
            Gear::Provision => {
                self.climb.provisions = (self.climb.provisions - 1).max(0);
                self.say("provision-gone", who, [self.climb.provisions]);
            }
        }
    }
}
