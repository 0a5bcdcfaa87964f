//! A pitch from the first question to the last follower.

use std::cmp::Ordering;

use super::task::Trigger;
use super::{About, Body, Gone, Leg, Position, Reckoning, Task, Turn, pace};
use crate::system::Cost;

impl Turn<'_> {
    /// Call it after queueing the climbing itself, since a watcher's look comes first.
    pub(super) fn commit(&mut self, kind: &'static str, leg: Leg) {
        self.climb.left_ground.get_or_insert(self.climb.clock);
        self.climb.rested = false;
        if let Some(pitch) = leg.pitch {
            self.find(pitch);
        }
        self.note(kind, self.climb.leader, [], About::Heading(leg));
        let tried = self.climb.tried.replace(leg);
        if tried.is_none_or(|tried| !tried.same_rock(&leg)) && !self.climb.is_hanging() {
            self.shake_out();
            self.sneak_past_watcher(&leg);
            self.hammer(&leg);
        }
    }

    pub(super) fn set_off(&mut self) {
        let Some(leg) = self.climb.leg() else { return };
        let kind = match leg {
            _ if self.climb.is_hanging() => "tries-again",
            Leg { walk: true, .. } => "walks",
            _ => "sets-off",
        };
        let who = self.climb.leader;
        let trusts_anchor = leg.doubtful && self.climb.is_fixed(&leg);
        self.amend(|plan| plan.rigged = false);
        self.then([match trusts_anchor {
            true => Task::Anchor { who },
            false => Task::Attempt { who },
        }]);
        self.commit(kind, leg);
    }

    pub(super) fn attempt(&mut self, who: usize) {
        let Some(leg) = self.climb.leg() else { return };
        let leads = who == self.climb.leader;
        let odds = self.engine.reckon_as(self.climb, &leg, who, leads);
        let by_class = self.engine.numbers.classes.is_some();
        self.climb.leads += u32::from(leads);
        self.amend(|plan| plan.harder = 0);
        if leg.walk || self.climb.is_fixed(&leg) {
            return self.succeed(who, odds);
        }
        if leads || !by_class {
            self.note("checklist", who, [], About::Answers(odds.nos));
            self.note("graded", who, [], About::Attempt(leg, odds));
        }
        match self.climb.climbers[who].day_roll {
            _ if odds.automatic => {
                self.say("automatic", who, []);
                self.succeed(who, odds);
            }
            Some(roll) => self.judge_by_class(who, odds, roll),
            None => {
                self.climb.rolled_leads += u32::from(leads);
                self.then([Task::Strive { who, odds }]);
            }
        }
    }

    pub(super) fn strive(&mut self, who: usize, odds: Reckoning, own: i32) {
        if self.engine.numbers.classes.is_some() {
            return self.roll_for_class(who, odds, own);
        }
        let check = &self.engine.abilities[who].method.roll;
        if check.is_under() {
            self.say("rolls", who, [own]);
        } else {
            self.say("strives", who, [own, own + odds.score]);
        }
        if check.against.is_some() {
            self.then([Task::Resist { who, odds, own }]);
        } else if self.judge(who, odds, own) {
            self.gain_stretch(who, odds);
        } else {
            self.fail(who, odds, false);
        }
    }

    pub(super) fn oppose(&mut self, who: usize, odds: Reckoning, own: i32, against: i32) {
        let method = self.engine.abilities[who].method;
        let theirs = against + method.needs(0, odds.difficulty);
        self.say("opposed", who, [against, theirs]);
        match (own + odds.score).cmp(&theirs) {
            Ordering::Greater => self.gain_stretch(who, odds),
            Ordering::Less => self.fail(who, odds, false),
            Ordering::Equal => {
                self.say("ties", who, []);
                self.then([Task::Strive { who, odds }]);
            }
        }
    }

    /// Whether an unopposed roll is enough.
    pub(super) fn judge(&mut self, who: usize, odds: Reckoning, roll: i32) -> bool {
        let method = self.engine.abilities[who].method;
        let needs = method.needs(odds.score, odds.difficulty);
        let passed = method.roll.passes(roll, needs);
        self.say(if passed { "within" } else { "beyond" }, who, [roll, needs]);
        passed
    }

    fn gain_stretch(&mut self, who: usize, mut odds: Reckoning) {
        if odds.more_rolls == 0 {
            return self.succeed(who, odds);
        }
        odds.more_rolls -= 1;
        self.say("climbs-on", who, []);
        self.then([Task::Strive { who, odds }]);
    }

    /// What is left of a pitch's minutes, for a leader who may be halfway up it.
    fn still_to_climb(&self, minutes: u32) -> u32 {
        if self.climb.is_hanging() {
            pace::half(minutes)
        } else {
            minutes
        }
    }

    /// A follower's time is counted with the rest, in [`Self::bring_up`].
    pub(super) fn succeed(&mut self, who: usize, odds: Reckoning) {
        if who == self.climb.leader {
            let minutes = self.still_to_climb(odds.minutes);
            let top = Task::Top {
                minutes: odds.minutes,
            };
            self.then([Task::Pass { minutes }, Task::Tire { who, minutes }, top]);
        }
    }

    /// The fall comes first, so that the players see it before the time that the attempt took.
    pub(super) fn fail(&mut self, who: usize, odds: Reckoning, fumble: bool) {
        if who == self.climb.leader {
            let minutes = pace::half(odds.minutes);
            self.then([Task::Tire { who, minutes }, Task::Pass { minutes }]);
        }
        self.slip(who, odds, fumble);
    }

    /// The pitch that was under way will not be finished.
    pub(super) fn break_off(&mut self) {
        let tasks = &mut self.climb.tasks;
        let is_end = |task: &Task| matches!(task, Task::Top { .. } | Task::Settle);
        let Some(end) = tasks.iter().position(is_end) else {
            return;
        };
        let mut later = tasks.split_off(end);
        later.retain(|task| {
            let is_climbing = matches!(
                task,
                Task::Attempt { .. } | Task::Pass { .. } | Task::Tire { .. }
            );
            !is_climbing && !is_end(task)
        });
        tasks.extend(later);
    }

    pub(super) fn tire(&mut self, who: usize, minutes: u32) {
        let fatigue = self.engine.numbers.fatigue.as_ref();
        let is_walk = self.climb.leg().is_some_and(|leg| leg.walk);
        let body = &mut self.climb.climbers[who];
        let Some(fatigue) = fatigue.filter(|_| !is_walk && body.is_able()) else {
            return;
        };
        let before = fatigue.after(body.strain);
        body.strain += minutes;
        let strain = body.strain;
        match (fatigue.after(strain) - before, fatigue.costs) {
            (0, _) => {}
            (damage, Cost::Health) => self.hurt("tires", who, damage, strain as i32),
            (levels, Cost::Exhaustion) => self.exhaust(who, levels.try_into().unwrap_or(u8::MAX)),
        }
    }

    pub(super) fn top(&mut self, lead_min: u32) {
        let Some(leg) = self.climb.leg() else { return };
        self.then([Task::Settle]);
        if !leg.walk {
            let took = self.still_to_climb(lead_min);
            self.say("leads", self.climb.leader, [took as i32]);
            self.amend(|plan| plan.hanging = false);
            self.haul(&leg);
            self.bring_up(leg, lead_min);
        }
    }

    fn bring_up(&mut self, leg: Leg, lead_min: u32) {
        let leader = self.climb.leader;
        let is_fixed = self.climb.is_fixed(&leg);
        let is_hauled = is_fixed || self.engine.has_rope_for(self.climb, &leg);
        if !is_hauled && self.climb.at == Position::Ground {
            let helpless = self.climb.climbers.iter_mut();
            for body in helpless.filter(|body| body.is_present() && !body.is_able()) {
                body.gone = Some(Gone::Fallen);
            }
        }
        let followers = self.climb.present().filter(|who| *who != leader).count() as u32;
        if followers == 0 {
            return;
        }
        let (kind, minutes) = if is_hauled {
            ("follow", pace::half(lead_min))
        } else {
            ("follow-unroped", lead_min)
        };
        self.say(kind, leader, [minutes as i32]);
        let numbers = self.engine.numbers;
        let is_off_route = leg.to.is_hex() || leg.from.is_hex();
        let fatigue = numbers.fatigue.as_ref();
        if fatigue.is_some_and(|fatigue| is_off_route || fatigue.after(minutes) > 0) {
            self.then_each(|who, _| (who != leader).then_some(Task::Tire { who, minutes }));
        }
        let minutes = minutes * followers;
        self.then([Task::Pass { minutes }]);
        if !is_fixed && (!is_hauled || numbers.classes.is_some()) {
            self.then_each(|who, _| (who != leader).then_some(Task::Attempt { who }));
        }
    }

    /// Only those who are still with the party arrive.
    pub(super) fn settle(&mut self) {
        let has_anyone = self.climb.present().next().is_some();
        if let Some(leg) = self.climb.leg().filter(|_| has_anyone) {
            self.coil(&leg);
            self.arrive(leg.to, Some(leg));
        }
    }

    pub(super) fn arrive(&mut self, position: Position, by: Option<Leg>) {
        let climb = &mut *self.climb;
        climb.at = position;
        climb.came_by = by;
        climb.plan = None;
        climb.tried = None;
        climb.met.clear();
        if position == Position::Ground {
            for body in &mut climb.climbers {
                body.gone.take_if(|gone| *gone == Gone::Fallen);
            }
        }
        if position != self.engine.base() {
            climb.left_ground.get_or_insert(climb.clock);
        }
        self.shake_out();
        self.skip_to_fresh_dice();
        self.announce(position);
        self.look_for_patrols();
        if !self.climb.visited.contains(&position) {
            self.climb.visited.push(position);
            self.pick_up(position);
            if let Position::Stance(stance) = position {
                let effects = 0..self.engine.cliff.stances[stance].effects.len();
                self.then(effects.map(|nth| Task::Befall(Trigger::Stance(stance, nth))));
            }
        }
        match position {
            Position::Summit => self.lose_the_dying(),
            _ => self.then_each(|who, climb| {
                climb.climbers[who].is_dying().then_some(Task::Tend { who })
            }),
        }
    }

    fn announce(&mut self, position: Position) {
        if self.log.is_none() {
            return;
        }
        let leader = self.climb.leader;
        let is_whole = self.climb.climbers.iter().all(Body::is_present);
        let kind = if is_whole { "arrives" } else { "some-arrive" };
        self.note(kind, leader, [], About::Position(position));
        for who in 0..self.climb.climbers.len() {
            if self.climb.climbers[who].is_left_below() {
                self.say("left-below", who, []);
            }
        }
        let room = self.engine.network.room(position);
        let hanging = self.climb.present().count().saturating_sub(room);
        if hanging > 0 {
            self.say("no-room", leader, [hanging as i32]);
        }
        self.note("daylight", leader, [], About::Daylight);
    }

    /// The leader is left on the rope, halfway up.
    pub(super) fn hang(&mut self, who: usize) {
        if who == self.climb.leader {
            self.amend(|plan| plan.hanging = true);
        }
    }

    /// The leader is back at the start of the pitch. Fatigue runs on.
    pub(super) fn lower(&mut self) {
        let leader = self.climb.leader;
        if self.climb.is_hanging() && self.climb.climbers[leader].is_present() {
            self.say("lowered", leader, []);
        }
        self.amend(|plan| {
            plan.hanging = false;
            plan.rigged = false;
        });
    }
}
