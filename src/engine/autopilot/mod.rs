//! How a party with no players decides what to do. `policy` in `tables/rules/words.toml` tells users the same.

mod descent;

use std::borrow::Cow;

use super::round_trip::Tactics;
use super::task::Stake;
use super::{About, Action, Climb, Engine, Event, Itinerary, Leg, Position, Reckoning, Task};
use crate::cliff::{Gear, Harm, Outcome, Question};
use crate::system::{Cost, DAY};

struct Autopilot<'e> {
    engine: &'e Engine<'e>,
    /// The way that it means to go, and how many of those legs are behind it.
    legs: Cow<'e, [usize]>,
    climbed: usize,
    tactics: &'e Tactics,
    /// It has given up the route, and only wants to be off the face.
    escaping: bool,
    diverted: bool,
    /// Legs that have beaten it.
    avoided: Vec<usize>,
    waited_min: u32,
    /// Why it has just changed its mind.
    decided: Option<&'static str>,
}

impl Engine<'_> {
    /// Plays one whole ascent from the seed, and says whether something shut made the party take another way.
    pub fn play(
        &self,
        itinerary: &Itinerary,
        seed: u64,
        log: Option<&mut Vec<Event>>,
    ) -> (Climb, bool) {
        self.play_on(itinerary, self.start(seed), log)
    }

    /// The same, for a party that stands at the start.
    pub fn play_on(
        &self,
        itinerary: &Itinerary,
        mut climb: Climb,
        mut log: Option<&mut Vec<Event>>,
    ) -> (Climb, bool) {
        let mut pilot = Autopilot {
            engine: self,
            legs: Cow::Borrowed(&itinerary.legs),
            tactics: &itinerary.tactics,
            climbed: 0,
            escaping: false,
            diverted: false,
            avoided: Vec::new(),
            waited_min: 0,
            decided: None,
        };
        loop {
            let action = match climb.tasks.last() {
                Some(task) => Some(pilot.answer(&climb, *task)),
                None => pilot.choose(&climb),
            };
            if let (Some(kind), Some(log)) = (pilot.decided.take(), &mut log) {
                log.push(Event {
                    kind,
                    clock: climb.clock,
                    who: 0,
                    numbers: [0; 4],
                    about: About::Nothing,
                });
            }
            let Some(action) = action else {
                return (climb, pilot.diverted);
            };
            debug_assert_eq!(self.allows(&climb, action), Ok(()), "{action:?}");
            self.step(&mut climb, action, log.as_deref_mut());
        }
    }
}

impl<'e> Autopilot<'e> {
    fn can(&self, climb: &Climb, action: Action) -> bool {
        self.engine.allows(climb, action).is_ok()
    }

    /// Luck is kept for what matters.
    fn answer(&self, climb: &Climb, task: Task) -> Action {
        let is_trifle = matches!(
            task,
            Task::Test {
                stake: Stake::Harm(Harm::Graze) | Stake::Lose(Gear::Piton | Gear::Provision),
                ..
            }
        );
        if is_trifle && self.can(climb, Action::Decline) {
            Action::Decline
        } else {
            Action::Roll { total: None }
        }
    }

    fn next_leg(&self) -> Option<(usize, &'e Leg)> {
        let number = *self.legs.get(self.climbed)?;
        Some((number, &self.engine.network.legs[number]))
    }

    fn choose(&mut self, climb: &Climb) -> Option<Action> {
        let engine = self.engine;
        if climb.given_up || !climb.climbers[climb.leader].is_able() {
            return None;
        }
        if self.next_leg()?.1.to == climb.at {
            self.climbed += 1;
            self.waited_min = 0;
        }
        if climb.from_rim {
            self.mind_the_bottom(climb);
        }
        // A party that has fallen off its way does not start again.
        let (number, leg) = self.next_leg().filter(|(_, leg)| leg.from == climb.at)?;
        if climb.minutes() > engine.numbers.policy.most_days * DAY {
            return Some(self.give_up());
        }
        if climb.is_hanging() {
            let again = match climb.is_rigged() {
                true => Action::Abseil,
                false => Action::Climb,
            };
            let is_sound = !self.is_spent(climb, climb.leader)
                && engine.is_roped(climb, leg, climb.leader)
                && self.can(climb, again);
            return Some(if is_sound { again } else { Action::BackOut });
        }
        if climb.plan.as_ref().is_none_or(|plan| plan.leg != *leg) {
            if let Some(unfix) = self.salvage_rope(climb) {
                return Some(unfix);
            }
            let take = Action::Take { leg: number };
            let is_bedtime = self.is_bedtime(climb, leg);
            return Some(if is_bedtime { Action::Bivouac } else { take });
        }
        if let Some(bar) = engine.bar(climb, leg) {
            return Some(self.get_round(climb, bar == "shut"));
        }
        if engine.prefers_lying_low(climb) && !self.escaping && !self.is_fleeing(climb) {
            let minutes = engine.numbers.day.wait_min;
            return Some(Action::Rest { minutes });
        }
        if climb.from_rim {
            let first = self.recover(climb).or_else(|| self.use_rope(climb, leg));
            return first.or_else(|| self.lead(climb, leg));
        }
        if self.would_abseil(climb, leg) {
            return Some(Action::Abseil);
        }
        self.recover(climb).or_else(|| self.lead(climb, leg))
    }

    /// The last piton is kept to protect the down-climbing.
    fn would_abseil(&self, climb: &Climb, leg: &Leg) -> bool {
        let can_spare =
            climb.pitons > 1 || leg.free_hanging || (self.escaping && leg.to == Position::Ground);
        can_spare && self.engine.allows_abseil(climb, leg).is_ok()
    }

    /// Those who may have to lead recover when hurt at all. The rest, and any who must first stop for it, do so
    /// when badly hurt.
    fn recover(&self, climb: &Climb) -> Option<Action> {
        let engine = self.engine;
        let wait_min = if climb.rested {
            0
        } else {
            engine.recovery_wait()
        };
        let wants = |who: &usize| {
            let own = &engine.abilities[*who];
            let is_keen = own.climb >= engine.abilities[climb.leader].climb && wait_min == 0;
            let health = climb.climbers[*who].health * if is_keen { 1 } else { 2 };
            health < own.health + i32::from(wait_min > 0) && engine.can_recover(climb, *who).is_ok()
        };
        let who = climb.present().find(wants)?;
        if wait_min == 0 {
            return Some(Action::Eat { who });
        }
        let can_stop = engine.network.room(climb.at) > 0 && !self.is_fleeing(climb);
        can_stop.then_some(Action::Rest { minutes: wait_min })
    }

    fn lead(&mut self, climb: &Climb, leg: &Leg) -> Option<Action> {
        let engine = self.engine;
        let policy = &engine.numbers.policy;
        let (who, odds) = self.best_leader(climb, leg)?;
        let is_barred = climb.barred.iter().any(|barred| barred.same_rock(leg));
        let is_stormy = engine.weather(climb).0.has(Question::Conditions);
        let may_ease = (!odds.possible && is_stormy) || (is_barred && self.escaping);
        if let Some(wait) = may_ease.then(|| self.wait(climb)).flatten() {
            return Some(wait);
        }
        let is_spent = self.would_collapse(climb, leg, who, &odds)
            || (!odds.automatic && self.is_spent(climb, who));
        let has_bed = climb.at != engine.base() && engine.network.beds(climb.at) > 0;
        let would_sleep = policy.sleeps_to_recover && has_bed && self.dares_sleep(climb);
        if is_spent && would_sleep {
            return Some(Action::Bivouac);
        }
        let least = match self.escaping {
            true => f64::MIN_POSITIVE,
            false => policy.least_chance,
        };
        if is_barred || (!odds.automatic && engine.chance(who, &odds) < least) {
            self.avoided.extend(self.legs.get(self.climbed));
            return Some(self.escape(climb, "decides.hopeless"));
        }
        if let Some(reason) = self.reason_to_turn(climb, is_spent) {
            return Some(self.escape(climb, reason));
        }
        Some(if who != climb.leader {
            Action::Lead { who }
        } else if engine.prefers_slings(climb, leg) {
            Action::Answer {
                question: Question::Gear,
                yes: false,
            }
        } else {
            Action::Climb
        })
    }

    /// None once its patience has run out.
    fn wait(&mut self, climb: &Climb) -> Option<Action> {
        let numbers = self.engine.numbers;
        let patience = match self.escaping {
            true => DAY,
            false => numbers.policy.patience_min,
        };
        let minutes = numbers.day.wait_min;
        let is_patient = self.waited_min < patience && !self.is_fleeing(climb);
        self.waited_min += minutes;
        is_patient.then_some(Action::Rest { minutes })
    }

    /// At a shut leg: another way to the same end, or a wait if it may open, or else a way off.
    fn get_round(&mut self, climb: &Climb, may_open: bool) -> Action {
        let is_outward = climb.from_rim && self.will_reach(Position::Ground);
        let last = self.legs.last().filter(|_| !is_outward);
        let end = last.map_or(Position::Ground, |leg| self.engine.network.legs[*leg].to);
        if self.head_for(climb, end) {
            self.diverted |= !self.escaping;
            self.decided = Some("decides.diverts");
            return Action::BackOut;
        }
        let wait = may_open.then(|| self.wait(climb)).flatten();
        wait.unwrap_or_else(|| self.escape(climb, "decides.shut"))
    }

    fn way_to(&self, climb: &Climb, goal: Position) -> Option<Vec<usize>> {
        self.engine.way_off(climb, goal, |number, leg| {
            !self.avoided.contains(&number) && self.engine.closure(climb, leg).is_none()
        })
    }

    /// Whether there is an open way, which it now follows.
    fn head_for(&mut self, climb: &Climb, goal: Position) -> bool {
        let Some(legs) = self.way_to(climb, goal) else {
            return false;
        };
        self.legs = legs.into();
        self.climbed = 0;
        self.waited_min = 0;
        true
    }

    /// Back to the start if it can, and else on.
    fn escape(&mut self, climb: &Climb, reason: &'static str) -> Action {
        let reason = if self.escaping {
            "decides.diverts"
        } else {
            reason
        };
        self.escaping = true;
        if self.head_for(climb, self.engine.base()) {
            self.decided = Some(reason);
        } else if !climb.from_rim && self.head_for(climb, Position::Summit) {
            self.decided = Some("decides.no-way-down");
        } else {
            return self.give_up();
        }
        Action::BackOut
    }

    fn give_up(&mut self) -> Action {
        self.decided = Some("decides.stranded");
        Action::GiveUp
    }

    fn reason_to_turn(&self, climb: &Climb, is_spent: bool) -> Option<&'static str> {
        if self.escaping {
            return None;
        }
        let engine = self.engine;
        let party = &engine.party;
        let legs_left = self.legs.len() - self.climbed;
        let is_left_below = climb.climbers.iter().any(|body| body.is_left_below());
        // From the bottom, and for anyone who lies there, the only way back is on.
        if climb.from_rim && (climb.has_touched_bottom() || is_left_below) {
            return None;
        }
        // A rope that is fixed for the way back is not lost.
        let ropes = climb.ropes + i32::from(climb.from_rim && !climb.fixed.is_empty());
        let reason = if is_left_below {
            "decides.fallen"
        } else if climb.climbers.iter().any(|body| !body.is_able()) {
            "decides.hurt"
        } else if party.ropes.min(party.pitons) > 0 && ropes.min(climb.pitons) == 0 {
            "decides.gear"
        } else if legs_left > 1 && engine.is_past_deadline(climb, Outcome::Deadly) {
            "decides.deadline"
        } else {
            is_spent.then_some("decides.spent")?
        };
        if climb.from_rim {
            return Some(reason);
        }
        // High on a big wall, with too few pitons to abseil, the top is the nearer way off.
        let abseils = if climb.ropes > 0 { climb.pitons } else { 0 };
        let legs_down = self.way_to(climb, Position::Ground)?.len();
        let is_committed = legs_down.saturating_sub(abseils as usize) >= legs_left;
        (is_left_below || !is_committed).then_some(reason)
    }

    fn is_spent(&self, climb: &Climb, who: usize) -> bool {
        let body = &climb.climbers[who];
        let full = &self.engine.abilities[who];
        let numbers = self.engine.numbers;
        let is_unlucky = body.luck <= numbers.policy.least_luck && body.luck < full.luck;
        let fatal = numbers.exhaustion.as_ref().map(|rule| rule.fatal);
        let is_exhausted = fatal.is_some_and(|fatal| body.exhaustion >= fatal.div_ceil(2));
        is_unlucky || is_exhausted || body.health * 2 <= full.health
    }

    /// Whether the lead is so long that its fatigue alone would put this climber down.
    fn would_collapse(&self, climb: &Climb, leg: &Leg, who: usize, odds: &Reckoning) -> bool {
        let fatigue = self.engine.numbers.fatigue.as_ref();
        let fatigue = fatigue.filter(|fatigue| fatigue.costs == Cost::Health && !leg.walk);
        fatigue.is_some_and(|fatigue| fatigue.after(odds.minutes) >= climb.climbers[who].health)
    }

    fn best_leader(&self, climb: &Climb, leg: &Leg) -> Option<(usize, Reckoning)> {
        let engine = self.engine;
        let leader = climb.leader;
        let own = engine.reckon(climb, leg, leader);
        let ranks = |who: usize| engine.abilities[who].ranks;
        let is_sure = own.automatic && !self.would_collapse(climb, leg, leader, &own);
        if is_sure && climb.present().all(|who| ranks(who) <= ranks(leader)) {
            return Some((leader, own));
        }
        let reckoned = |who| match who == leader {
            true => (who, own),
            false => (who, engine.reckon(climb, leg, who)),
        };
        let merit = |&(who, odds): &(usize, Reckoning)| {
            let body = &climb.climbers[who];
            let spare = if odds.automatic {
                ranks(who)
            } else {
                body.luck
            };
            (
                odds.possible,
                !self.would_collapse(climb, leg, who, &odds),
                odds.automatic,
                !self.is_spent(climb, who),
                // The bits of numbers from 0 to 1 sort as the numbers do.
                engine.chance(who, &odds).to_bits(),
                spare,
                who == leader,
            )
        };
        let able = climb.present().filter(|who| climb.climbers[*who].is_able());
        able.rev().map(reckoned).max_by_key(merit)
    }

    /// A deadly deadline is near, or a friend lies dying below.
    fn is_fleeing(&self, climb: &Climb) -> bool {
        let is_threatened = self.is_face_deadly() && self.engine.pressure(climb).is_some();
        is_threatened || climb.climbers.iter().any(|body| body.is_dying())
    }

    fn is_face_deadly(&self) -> bool {
        matches!(self.engine.deadline(), Some((_, Outcome::Deadly)))
    }

    fn dares_sleep(&self, climb: &Climb) -> bool {
        climb.clock > climb.woke && !self.is_face_deadly() && !self.is_fleeing(climb)
    }

    /// Near dusk the party stops at the first bed, and after dark wherever it is; but one last pitch is worth it.
    fn is_bedtime(&self, climb: &Climb, leg: &Leg) -> bool {
        let engine = self.engine;
        if climb.at == engine.base() || !leg.to.is_on_face() || !self.dares_sleep(climb) {
            return false;
        }
        let spare_min = engine.numbers.day.spare_min;
        let has_bed = engine.network.beds(climb.at) > 0;
        let has_day = engine
            .sun()
            .is_some_and(|(rise, set)| set > rise + 2 * spare_min);
        let woke_by_day = engine.daylight_left(climb.woke) != Some(0);
        match engine.daylight_left(climb.clock) {
            Some(left) if has_day && woke_by_day => left == 0 || (has_bed && left < spare_min),
            _ => has_bed && climb.clock - climb.woke >= engine.numbers.policy.long_day_min,
        }
    }
}
