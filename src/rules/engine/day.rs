//! The clock, the sun, the weather and the night.

use super::{About, Climb, Game, Task, Turn};
use crate::cliff::{Bearing, Question, Weather, When};
use crate::rules::deadline_min;
use crate::rules::flags::Flags;
use crate::rules::numbers::NUMBERS;
use crate::view::DAY;

/// Encounters end after a year on the wall, or their delays could run the clock on without limit.
const LAST_CHECK: u32 = 365 * DAY;

impl Game<'_> {
    /// Sunrise and sunset, where there are both.
    pub(in crate::rules) fn sun(&self) -> Option<(u32, u32)> {
        let environs = &self.view.cliff.environs;
        let (rise, set) = (environs.sunrise_min?.into(), environs.sunset_min?.into());
        (set < rise + DAY - 1).then_some((rise, set))
    }

    /// 0 at night.
    pub(in crate::rules) fn daylight_left(&self, clock: u32) -> Option<u32> {
        self.sun().map(|(rise, set)| {
            if (rise..set).contains(&(clock % DAY)) {
                set - clock % DAY
            } else {
                0
            }
        })
    }

    /// The "no" answers and the pitch conditions that the hour, the sky and the cliff's pressure bring.
    pub(super) fn day(&self, climb: &Climb) -> (Flags, Flags) {
        let (mut nos, mut whens) = self.skies.get(climb.sky).copied().unwrap_or_default();
        let pressure = self
            .view
            .cliff
            .pressure
            .iter()
            .filter(|pressure| climb.minutes() >= pressure.after_min.into());
        let spells = climb
            .spells
            .iter()
            .filter(|spell| climb.clock < spell.until);
        let pressure = pressure.map(|pressure| (pressure.question, pressure.brings));
        for (question, brings) in pressure.chain(spells.map(|spell| (spell.question, spell.brings)))
        {
            nos.raise(question, true);
            whens = whens.with(Flags::of(brings.as_slice()));
        }
        if let Some((rise, set)) = self.sun() {
            let (now, day) = (climb.clock % DAY, &NUMBERS.day);
            nos.raise(Question::Light, !(rise..set).contains(&now));
            nos.raise(Question::Time, now.abs_diff(set) < day.spare_min);
            whens.raise(
                When::Twilight,
                now.abs_diff(rise).min(now.abs_diff(set)) < day.twilight_min,
            );
        }
        (nos, whens)
    }

    /// Whether bad conditions come from something that will pass, and not only from the cliff's pressure.
    pub(super) fn is_stormy(&self, climb: &Climb) -> bool {
        let (sky, _) = self.skies.get(climb.sky).copied().unwrap_or_default();
        let said = climb.plan.as_ref().map(|plan| plan.no).unwrap_or_default();
        sky.with(self.standing).with(said).has(Question::Conditions)
            || climb
                .spells
                .iter()
                .any(|spell| spell.question == Question::Conditions && climb.clock < spell.until)
    }

    pub(super) fn check_after(&self, clock: u32) -> Option<u32> {
        self.checks
            .filter(|_| clock < LAST_CHECK)
            .map(|_| clock + u32::from(self.view.cliff.encounters.every_min))
    }
}

impl Turn<'_> {
    /// Time passes as far as the next encounter check.
    pub(super) fn pass(&mut self, minutes: u32) {
        let due = self
            .climb
            .next_check
            .map(|check| check - self.climb.clock)
            .filter(|due| *due <= minutes);
        self.advance(due.unwrap_or(minutes));
        if let Some(due) = due {
            self.climb.next_check = self.game.check_after(self.climb.clock);
            self.then((due < minutes).then_some(Task::Pass {
                minutes: minutes - due,
            }));
            self.then([Task::Check]);
        }
    }

    fn advance(&mut self, minutes: u32) {
        let (yesterday, before) = (self.climb.clock / DAY, self.climb.minutes());
        self.climb.clock += minutes;
        if self.climb.clock / DAY > yesterday {
            self.new_day();
        }
        if let Some(pressure) = &self.game.view.cliff.pressure {
            let (passed, onset) = (
                before + 1..=self.climb.minutes(),
                u32::from(pressure.after_min),
            );
            if passed.contains(&onset) {
                self.note("pressure", 0, [], About::Pressure);
            }
            if deadline_min(pressure).is_some_and(|end| passed.contains(&end)) {
                self.note("deadline", 0, [], About::Pressure);
            }
        }
    }

    fn new_day(&mut self) {
        let now = self.climb.clock;
        self.climb.shaken.clear();
        self.climb.barred.clear();
        self.climb.spells.retain(|spell| spell.until > now);
        for body in &mut self.climb.climbers {
            (body.meals, body.day_roll) = (0, None);
        }
    }

    pub(super) fn move_weather(&mut self, roll: i32) {
        let weather = &self.game.view.cliff.weather;
        if weather.flower.len() == Weather::PLACES.len() {
            self.climb.sky = weather.next(self.climb.sky, Bearing::rolled(roll as u32));
            self.note("weather", 0, [roll], About::Sky(self.climb.sky));
        }
    }

    pub(super) fn bivouac(&mut self) {
        let (now, day) = (self.climb.clock % DAY, &NUMBERS.day);
        let until_dawn = self.game.sun().map_or(0, |(rise, _)| {
            (rise + day.start_after_sunrise_min + DAY - now) % DAY
        });
        self.climb.plan = None;
        self.say("bivouacs", 0, []);
        self.then([Task::Wake {
            minutes: until_dawn.max(day.sleep_min),
        }]);
        self.then(self.game.checks.map(|_| Task::Check));
    }

    pub(super) fn wake(&mut self, minutes: u32) {
        self.advance(minutes);
        (self.climb.woke, self.climb.next_check) =
            (self.climb.clock, self.game.check_after(self.climb.clock));
        self.say("wakes", 0, [minutes as i32]);
        self.then((!self.game.skies.is_empty()).then_some(Task::Weather));
        // The beds go to those who need them most.
        let lacks = |who: usize| self.game.full_health(who) - self.climb.climbers[who].health;
        let unlucky =
            |who: usize| self.game.party.climbers[who].luck - self.climb.climbers[who].luck;
        let mut needs: Vec<_> = self
            .climb
            .present()
            .map(|who| (who, lacks(who), unlucky(who)))
            .collect();
        needs.sort_by_key(|(_, health, luck)| -(health + luck));
        let sleepless = needs.split_off(self.game.wall.beds(self.climb.at).min(needs.len()));
        for (who, ..) in sleepless {
            self.say("sleepless", who, []);
        }
        for (who, health, luck) in needs.into_iter().rev().filter(|_| self.game.is_troika()) {
            self.then((luck > 0).then_some(Task::Hearten { who }));
            self.then((health > 0).then_some(Task::Mend { who }));
        }
    }

    pub(super) fn heal(&mut self, kind: &'static str, who: usize, roll: i32) {
        let health = (self.climb.climbers[who].health + roll).min(self.game.full_health(who));
        self.climb.climbers[who].health = health;
        self.say(kind, who, [roll, health]);
    }

    pub(super) fn hearten(&mut self, who: usize, roll: i32) {
        let luck = (self.climb.climbers[who].luck + roll).min(self.game.party.climbers[who].luck);
        self.climb.climbers[who].luck = luck;
        self.say("heartened", who, [roll, luck]);
    }
}
