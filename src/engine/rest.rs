//! Waits, meals and nights.

use super::{About, Engine, Score, Task, Turn};
use crate::order::Order;
use crate::system::DAY;

impl Engine<'_> {
    /// The rest that recovering by day needs first.
    pub(super) fn recovery_wait(&self) -> u32 {
        let recover = self.numbers.rest.recover.as_ref();
        recover.map_or(0, |recover| recover.after_min.into())
    }
}

impl Turn<'_> {
    pub(super) fn wait(&mut self, minutes: u32) {
        self.say("rests", self.climb.leader, [minutes as i32]);
        self.then([Task::Pass { minutes }, Task::Rested { minutes }]);
    }

    pub(super) fn end_wait(&mut self, minutes: u32) {
        let engine = self.engine;
        if engine.network.room(self.climb.at) == 0 {
            return;
        }
        if minutes >= engine.numbers.day.wait_min {
            self.shake_out();
        }
        self.lie_low(minutes);
        self.climb.rested |= minutes >= engine.recovery_wait();
        let days = engine.numbers.rest.full_day.map_or(0, |_| minutes / DAY);
        for _ in 0..days {
            self.then_each(|who, climb| {
                let is_hurt = climb.climbers[who].health < engine.abilities[who].health;
                is_hurt.then_some(Task::Convalesce { who })
            });
        }
    }

    /// Fatigue starts again, except on the open face.
    pub(super) fn shake_out(&mut self) {
        if !self.climb.at.is_hex() {
            for body in &mut self.climb.climbers {
                body.strain = 0;
            }
        }
    }

    pub(super) fn feed(&mut self, who: usize) {
        let recover = self.engine.numbers.rest.recover.as_ref();
        self.climb.provisions -= i32::from(recover.is_some_and(|recover| recover.provision));
        let meals = &mut self.climb.climbers[who].meals;
        *meals = meals.saturating_add(1);
        self.then([Task::Eat { who }]);
    }

    pub(super) fn eat(&mut self, who: usize, roll: i32) {
        let bonus = self.engine.abilities[who].recovery_bonus;
        self.heal("eats", who, (roll + bonus).max(1));
    }

    pub(super) fn bivouac(&mut self) {
        let day = &self.engine.numbers.day;
        let now = self.climb.clock % DAY;
        let until_dawn = self.engine.sun().map_or(0, |(rise, _)| {
            (rise + day.start_after_sunrise_min + DAY - now) % DAY
        });
        self.climb.plan = None;
        self.say("bivouacs", 0, []);
        self.lose_the_dying();
        self.then([Task::Sleep {
            minutes: until_dawn.max(day.sleep_min),
        }]);
        self.then(self.engine.checks.map(|_| Task::Check));
    }

    /// A night has had its one encounter check, but the pressure and the patrols keep their hours.
    pub(super) fn sleep(&mut self, minutes: u32) {
        self.climb.next_check = None;
        self.then([Task::Pass { minutes }, Task::Rise { minutes }]);
    }

    pub(super) fn rise(&mut self, minutes: u32) {
        let engine = self.engine;
        self.climb.woke = self.climb.clock;
        self.climb.next_check = engine.check_after(self.climb.clock);
        self.say("wakes", 0, [minutes as i32]);
        self.lie_low(minutes);
        self.shake_out();
        self.then((!engine.skies.is_empty()).then_some(Task::Weather));
        // The beds go to those who need them most.
        let mut sleepers = Vec::from_iter(self.climb.present());
        sleepers.order_by_key(|&who| {
            let body = &self.climb.climbers[who];
            let full = &engine.abilities[who];
            (body.health - full.health) + (body.luck - full.luck)
        });
        let beds = engine.network.beds(self.climb.at).min(sleepers.len());
        for who in sleepers.split_off(beds) {
            self.say("sleepless", who, []);
            let exhaustion = engine.numbers.exhaustion.as_ref();
            self.exhaust(who, exhaustion.map_or(0, |rule| rule.sleepless));
        }
        for who in sleepers.into_iter().rev() {
            self.refresh(who);
        }
    }

    fn refresh(&mut self, who: usize) {
        let numbers = self.engine.numbers;
        let full = &self.engine.abilities[who];
        let body = &mut self.climb.climbers[who];
        body.exhaustion = body.exhaustion.saturating_sub(1);
        let is_unlucky = numbers.luck.is_some() && body.luck < full.luck;
        let mends = numbers.rest.sleep.is_some() && body.health < full.health && !body.wounded;
        self.then(is_unlucky.then_some(Task::Hearten { who }));
        self.then(mends.then_some(Task::Mend { who }));
    }

    pub(super) fn hearten(&mut self, who: usize, roll: i32) {
        let luck = &mut self.climb.climbers[who].luck;
        let gain = roll.min(self.engine.abilities[who].luck - *luck).max(0);
        *luck += gain;
        let numbers = [gain, *luck];
        self.note("heartened", who, numbers, About::Score(Score::Luck));
    }
}
