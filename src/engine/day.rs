//! The clock, the sun, the weather and the deadline.

use super::flags::Flags;
use super::{About, Climb, Engine, Position, Task, Turn};
use crate::cliff::{Bearing, Outcome, Pressure, Question, Weather, When};
use crate::system::DAY;

/// Encounters end after a year on the wall, or their delays could run the clock on without limit.
const LAST_CHECK: u32 = 365 * DAY;

impl Engine<'_> {
    /// Sunrise and sunset, where there are both.
    pub(super) fn sun(&self) -> Option<(u32, u32)> {
        let environs = &self.cliff.environs;
        let (rise, set) = (environs.sunrise_min?.into(), environs.sunset_min?.into());
        (set < rise + DAY - 1).then_some((rise, set))
    }

    /// 0 at night.
    pub fn daylight_left(&self, clock: u32) -> Option<u32> {
        let (rise, set) = self.sun()?;
        let now = clock % DAY;
        let is_day = (rise..set).contains(&now);
        Some(if is_day { set - now } else { 0 })
    }

    pub fn is_twilight(&self, clock: u32) -> bool {
        let is_near = |time: u32| (clock % DAY).abs_diff(time) < self.numbers.day.twilight_min;
        self.sun()
            .is_some_and(|(rise, set)| is_near(rise) || is_near(set))
    }

    /// From the party's start until sunset.
    pub fn daylight_min(&self) -> Option<u32> {
        let (_, set) = self.sun()?;
        Some(set.saturating_sub(self.start_min))
    }

    /// When time runs out, in minutes after leaving the ground, and what happens then.
    pub fn deadline(&self) -> Option<(u32, Outcome)> {
        self.numbers.deadline_of(self.cliff.pressure.as_ref()?)
    }

    pub(super) fn is_past_deadline(&self, climb: &Climb, outcome: Outcome) -> bool {
        let deadline = self.deadline();
        deadline.is_some_and(|(end, then)| then == outcome && climb.minutes() >= end)
    }

    /// The cliff's pressure, once it has begun.
    pub(super) fn pressure(&self, climb: &Climb) -> Option<&Pressure> {
        let pressure = self.cliff.pressure.as_ref();
        pressure.filter(|pressure| climb.minutes() >= pressure.after_min.into())
    }

    /// The "no" answers and the pitch conditions that the sky and encounters bring, which will pass.
    pub(super) fn weather(&self, climb: &Climb) -> (Flags, Flags) {
        let (mut nos, mut whens) = self.skies.get(climb.sky).copied().unwrap_or_default();
        for setback in &climb.setbacks {
            if climb.clock < setback.until {
                nos.raise(setback.question, true);
                whens = whens.with(Flags::of(setback.brings.as_slice()));
            }
        }
        (nos, whens)
    }

    /// The same, with those of the hour and the cliff's pressure.
    pub(super) fn day(&self, climb: &Climb) -> (Flags, Flags) {
        let (mut nos, mut whens) = self.weather(climb);
        if let Some(pressure) = self.pressure(climb) {
            nos.raise(pressure.question, true);
            whens = whens.with(Flags::of(pressure.brings.as_slice()));
        }
        if let Some((rise, set)) = self.sun() {
            let day = &self.numbers.day;
            let now = climb.clock % DAY;
            nos.raise(Question::Light, !(rise..set).contains(&now));
            nos.raise(Question::Time, now.abs_diff(set) < day.spare_min);
            whens.raise(When::Twilight, self.is_twilight(climb.clock));
        }
        (nos, whens)
    }

    pub(super) fn check_after(&self, clock: u32) -> Option<u32> {
        let every_min = u32::from(self.cliff.encounters.every_min);
        (self.checks.is_some() && clock < LAST_CHECK).then_some(clock + every_min)
    }

    /// How long until the pressure next does something.
    fn until_pressure(&self, climb: &Climb) -> Option<u32> {
        climb.left_ground?;
        let now = climb.minutes();
        let onset = u32::from(self.cliff.pressure.as_ref()?.after_min);
        if now < onset {
            return Some(onset - now);
        }
        let every_min = self.numbers.deadline.every_min;
        match self.deadline()? {
            (end, _) if now < end => Some(end - now),
            (end, Outcome::Deadly) => Some(every_min - (now - end) % every_min),
            _ => None,
        }
    }
}

impl Turn<'_> {
    /// Time passes as far as the next thing that happens by the clock, and the rest of it waits.
    pub(super) fn pass(&mut self, minutes: u32) {
        let engine = self.engine;
        let clock = self.climb.clock;
        let check = self.climb.next_check.map(|at| at.saturating_sub(clock));
        let pressure = engine.until_pressure(self.climb);
        let patrol = engine.until_patrol_moves(self.climb);
        let due = [check, pressure, patrol].into_iter().flatten();
        let step = due.fold(minutes, u32::min);
        self.climb.clock += step;
        if self.climb.clock / DAY > clock / DAY {
            self.new_day();
        }
        let minutes = minutes - step;
        self.then((minutes > 0).then_some(Task::Pass { minutes }));
        if check == Some(step) {
            self.climb.next_check = engine.check_after(self.climb.clock);
            self.then([Task::Check]);
        }
        if patrol == Some(step) {
            self.look_for_patrols();
        }
        if pressure == Some(step) {
            self.press();
        }
    }

    /// Time that brings no encounter checks. If a delay did, one could lead to another for ever.
    pub(super) fn delay(&mut self, minutes: u32) {
        self.climb.next_check = self.climb.next_check.map(|check| check + minutes);
        self.then([Task::Pass { minutes }]);
    }

    pub(super) fn move_clock(&mut self, by: i32) {
        let minutes = by.unsigned_abs();
        if by > 0 {
            self.say("clock-on", 0, [by]);
            return self.delay(minutes);
        }
        let climb = &mut *self.climb;
        climb.clock -= minutes;
        climb.next_check = climb.next_check.map(|at| at.saturating_sub(minutes));
        climb.left_ground = climb.left_ground.map(|left| left.min(climb.clock));
        climb.woke = climb.woke.min(climb.clock);
        climb.late &= self.engine.is_past_deadline(climb, Outcome::TooLate);
        self.say("clock-back", 0, [-by]);
    }

    fn press(&mut self) {
        let now = self.climb.minutes();
        let pressure = self.engine.cliff.pressure.as_ref();
        if pressure.is_some_and(|pressure| now == u32::from(pressure.after_min)) {
            self.note("pressure", 0, [], About::Pressure);
            self.note("warning", 0, [], About::Warning);
        }
        let Some((end, outcome)) = self.engine.deadline().filter(|(end, _)| now >= *end) else {
            return;
        };
        if now == end {
            self.note("deadline", 0, [], About::Pressure);
            self.say(outcome.word(), 0, []);
            self.climb.late = outcome == Outcome::TooLate && !self.climb.has_topped_out();
        }
        let is_in_the_depths = self.climb.from_rim && self.climb.at == Position::Ground;
        let is_on_face = self.climb.at.is_on_face() || self.climb.is_underway() || is_in_the_depths;
        if outcome == Outcome::Deadly && is_on_face && self.climb.present().next().is_some() {
            let harm = self.engine.numbers.deadline.harm;
            self.say("ravaged", 0, []);
            self.then_each(|who, _| Some(Task::Damage { who, harm }));
        }
    }

    fn new_day(&mut self) {
        let now = self.climb.clock;
        self.climb.shaken.clear();
        self.climb.barred.clear();
        self.climb.setbacks.retain(|setback| setback.until > now);
        for body in &mut self.climb.climbers {
            body.meals = 0;
            body.day_roll = None;
        }
    }

    pub(super) fn move_weather(&mut self, roll: i32) {
        let weather = &self.engine.cliff.weather;
        if weather.flower.len() == Weather::PLACES.len() {
            let sky = weather.next(self.climb.sky, Bearing::rolled(roll as u32));
            self.set_sky("weather", sky, roll);
        }
    }

    pub(super) fn set_sky(&mut self, kind: &'static str, sky: usize, roll: i32) {
        self.note(kind, 0, [roll], About::Sky(sky));
        if sky != self.climb.sky {
            self.note("sky-seen", 0, [], About::SkySeen(sky));
        }
        self.climb.sky = sky;
    }
}
