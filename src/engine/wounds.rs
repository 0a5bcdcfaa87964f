//! Damage, healing, dying and death.

use super::{About, Body, Engine, Score, Task, Turn};
use crate::cliff::Harm;
use crate::system::{Dies, Numbers};

const DEAD: i32 = -1;
/// Where no number of passed saves ends the danger, this many do, so that the rounds cannot go on for ever.
const LONGEST_FIGHT: u8 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wound {
    Minor,
    Major,
    Fatal,
}

impl Body {
    /// Takes damage off a health that is at most `full`.
    pub(crate) fn suffer(&mut self, damage: i32, full: i32, numbers: &Numbers) -> Wound {
        let rule = &numbers.health;
        self.health -= damage;
        if rule.dies.kills(damage, self.health, full) {
            return Wound::Fatal;
        }
        self.health = self.health.max(0);
        if rule.major_wounds && damage * 2 >= full {
            self.wounded = true;
            return Wound::Major;
        }
        Wound::Minor
    }

    pub(crate) fn die(&mut self) {
        self.health = self.health.min(DEAD);
    }
}

impl Engine<'_> {
    /// Health as these rules count it. In most, the dead have 0.
    pub fn health_shown(&self, health: i32) -> i32 {
        match self.numbers.health.dies {
            Dies::BelowZero => health,
            _ => health.max(0),
        }
    }
}

impl Turn<'_> {
    pub(super) fn damage(&mut self, who: usize, harm: Harm, roll: i32) {
        let damage = self.engine.numbers.harm(harm).of(roll);
        self.hurt("hurt", who, damage, roll);
    }

    /// `detail` is the roll or the minutes that did it.
    pub(super) fn hurt(&mut self, kind: &'static str, who: usize, damage: i32, detail: i32) {
        let full = self.engine.abilities[who].health;
        let before = self.climb.climbers[who].health;
        let left = before - damage;
        let numbers = [detail, damage, self.engine.health_shown(left)];
        self.note(kind, who, numbers, About::Score(Score::Health));
        match self.climb.climbers[who].suffer(damage, full, self.engine.numbers) {
            Wound::Fatal => return self.die(who),
            Wound::Major => self.say("major-wound", who, []),
            Wound::Minor => {}
        }
        if left <= 0 && damage > 0 {
            self.go_down(who, before == 0);
        }
    }

    /// A climber is at 0. One who was already there has failed a save.
    pub(super) fn go_down(&mut self, who: usize, was_down: bool) {
        let numbers = self.engine.numbers;
        if numbers.health.dies == Dies::AtZero {
            return self.die(who);
        }
        let body = &mut self.climb.climbers[who];
        body.health = 0;
        body.stable = numbers.health.major_wounds && !body.wounded;
        body.saves_passed = 0;
        body.saves_failed = was_down.into();
        let kind = if body.stable { "out-cold" } else { "dying" };
        self.say(kind, who, []);
        self.then([Task::Tend { who }]);
        self.collapse(who);
    }

    pub(super) fn die(&mut self, who: usize) {
        self.climb.climbers[who].die();
        self.say("dies", who, []);
        self.collapse(who);
    }

    /// A leader who goes down does not finish the pitch, and with no rope falls from it.
    fn collapse(&mut self, who: usize) {
        let Some(leg) = self.climb.leg().filter(|_| who == self.climb.leader) else {
            return;
        };
        if self.climb.is_leading() {
            self.break_off();
            let is_safe = leg.walk || self.engine.is_roped(self.climb, &leg, who);
            if !is_safe && self.climb.climbers[who].is_present() {
                self.hit_ground(who, leg);
            }
        }
        self.lower();
    }

    /// One round for a dying climber. With no save to make and no friend at hand, they wait for the party.
    pub(super) fn tend(&mut self, who: usize) {
        let dying = &self.engine.numbers.dying;
        let bodies = &self.climb.climbers;
        let is_at_hand =
            |friend: &usize| bodies[*friend].health > 0 && bodies[*friend].gone == bodies[who].gone;
        let friends = (0..bodies.len()).rev().filter(is_at_hand);
        let friend = friends.max_by_key(|friend| self.engine.abilities[*friend].aid);
        let can_feed = dying.fed && self.engine.can_recover(self.climb, who).is_ok();
        match friend {
            Some(_) if can_feed => self.feed(who),
            Some(friend) if dying.aid.is_some() => self.then([Task::Aid {
                who: friend,
                patient: who,
            }]),
            _ if dying.save.is_some() && dying.passes.is_some() => self.then([Task::Cling { who }]),
            // With no rule for dying, 0 is only out cold.
            _ if !dying.fed && dying.aid.is_none() && dying.save.is_none() => self.steady(who),
            _ if dying.save.is_none() && bodies[who].is_left_below() => {}
            _ => self.abandon(who),
        }
    }

    pub(super) fn aid(&mut self, who: usize, patient: usize, roll: i32) {
        let numbers = self.engine.numbers;
        let merit = self.engine.abilities[who].aid + self.climb.climbers[who].handicap(numbers);
        let aid = numbers.dying.aid.as_ref();
        if aid.is_some_and(|aid| aid.passes(roll, aid.needs(merit))) {
            self.climb.climbers[patient].stable = true;
            return self.note("aids", who, [roll], About::Climber(patient));
        }
        self.note("cannot-aid", who, [roll], About::Climber(patient));
        match numbers.dying.save {
            Some(_) => self.then([Task::Cling { who: patient }]),
            None => self.die(patient),
        }
    }

    pub(super) fn cling(&mut self, who: usize, roll: i32) {
        let numbers = self.engine.numbers;
        let dying = &numbers.dying;
        let body = &mut self.climb.climbers[who];
        let merit = self.engine.abilities[who].save + body.handicap(numbers);
        let save = dying.save.as_ref();
        let passed = save.is_some_and(|save| save.passes(roll, save.needs(merit)));
        if passed {
            body.saves_passed = body.saves_passed.saturating_add(1);
        } else {
            let fails = 1 + u8::from(dying.fails_twice_on == Some(roll));
            body.saves_failed = body.saves_failed.saturating_add(fails);
        }
        let is_dead = !passed && body.saves_failed >= dying.fails;
        let is_safe = body.saves_passed >= dying.passes.unwrap_or(LONGEST_FIGHT);
        self.say(if passed { "clings" } else { "fades" }, who, [roll]);
        if dying.revives_on == Some(roll) {
            self.climb.climbers[who].health = 1;
            self.say("comes-round", who, []);
        } else if is_dead {
            self.die(who);
        } else if is_safe {
            self.steady(who);
        } else {
            self.then([Task::Tend { who }]);
        }
    }

    fn steady(&mut self, who: usize) {
        self.climb.climbers[who].stable = true;
        self.say("stable", who, []);
    }

    fn abandon(&mut self, who: usize) {
        self.say("unaided", who, []);
        self.die(who);
    }

    /// Nobody is coming for them.
    pub(super) fn lose_the_dying(&mut self) {
        for who in 0..self.climb.climbers.len() {
            if self.climb.climbers[who].is_dying() {
                self.abandon(who);
            }
        }
    }

    pub(super) fn exhaust(&mut self, who: usize, levels: u8) {
        let rule = self.engine.numbers.exhaustion.as_ref();
        let Some(rule) = rule.filter(|_| levels > 0) else {
            return;
        };
        let body = &mut self.climb.climbers[who];
        let level = body.exhaustion.saturating_add(levels).min(rule.fatal);
        body.exhaustion = level;
        self.say("exhausted", who, [level.into()]);
        if level == rule.fatal {
            self.die(who);
        }
    }

    pub(super) fn heal(&mut self, kind: &'static str, who: usize, amount: i32) {
        let before = self.climb.climbers[who].health;
        let lost = self.engine.abilities[who].health - before;
        let gain = amount.min(lost).max(0);
        self.climb.climbers[who].health += gain;
        self.note(
            kind,
            who,
            [gain, before + gain],
            About::Score(Score::Health),
        );
        if before == 0 && gain > 0 {
            self.say("comes-round", who, []);
        }
    }

    /// The referee has already settled whether a climber at 0 lives.
    pub(super) fn set_health(&mut self, who: usize, to: i32) {
        let is_fatal = to == 0 && self.engine.numbers.health.dies == Dies::AtZero;
        let body = &mut self.climb.climbers[who];
        body.health = if is_fatal { DEAD } else { to };
        body.stable = true;
        body.wounded &= to < self.engine.abilities[who].health;
    }

    pub(super) fn revive(&mut self, who: usize) {
        let exhaustion = self.engine.numbers.exhaustion.as_ref();
        let most = exhaustion.map_or(0, |rule| rule.fatal.saturating_sub(1));
        let body = &mut self.climb.climbers[who];
        body.health = body.health.max(1);
        body.exhaustion = body.exhaustion.min(most);
        body.gone = None;
        self.say("revives", who, []);
    }
}
