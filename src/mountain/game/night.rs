//! Supper, cold, thin air and sleep; and the next day's weather.

use super::day::{Named, Outing};
use super::{MountainGame, Today, Whereabouts};
use crate::cliff::Test;
use crate::engine::Body;
use crate::mountain::numbers::NUMBERS;
use crate::mountain::{Shelter, Sky};

impl MountainGame<'_> {
    /// The walk in is as safe as a hut, and a leg of more than a day has room for tents.
    pub(super) fn shelter(&self, at: Whereabouts) -> Shelter {
        match at {
            Whereabouts::Camp(camp) if camp == self.base => Shelter::Hut,
            Whereabouts::Camp(camp) => self.view.mountain.camps[camp].shelter,
            _ if self.is_in_valley(at) => Shelter::Hut,
            Whereabouts::Leg { leg, .. } if self.leg(leg).days > 1.0 => Shelter::Tents,
            Whereabouts::Leg { .. } => Shelter::Bivouac,
        }
    }
}

impl Today<'_> {
    pub(super) fn night(&mut self, outing: Outing) {
        let game = self.game;
        let air = &NUMBERS.air;
        let at = self.trek.at;
        let altitude = game.altitude(at);
        let shelter = game.shelter(at);
        let is_stormy = self.trek.skies[0] == Sky::Storm;
        let is_fed = game.is_in_valley(at) || self.eat();
        let is_too_high = self.trek.is_unused_to(altitude) && !outing.on_oxygen;
        if !game.is_in_valley(at) && !outing.rested {
            let food = self.trek.at_hand().food;
            self.say("camps", &[("place", &Named(game, at)), ("food", &food)]);
        }
        let is_helpless = !self.trek.climbers.iter().any(Body::is_able) && shelter != Shelter::Hut;
        for who in self.trek.living() {
            let before = self.trek.climbers[who].health;
            let is_cold = match shelter {
                Shelter::Hut => false,
                Shelter::Tents => is_stormy && !self.test(who, Test::Endurance).0,
                Shelter::Bivouac => is_stormy || !self.test(who, Test::Endurance).0,
            };
            let is_sick = is_too_high && !self.test(who, Test::Endurance).0;
            let is_wasting = altitude > air.wasting_m && !outing.on_oxygen;
            let causes = [
                (!is_fed, "hunger"),
                (is_cold || is_helpless, "cold"),
                (is_sick || is_wasting, "height"),
            ];
            for (_, cause) in causes.into_iter().filter(|(holds, _)| *holds) {
                self.wear(who, cause);
            }
            if self.trek.climbers[who].health == before {
                self.sleep(who, altitude <= air.no_healing_m, outing.rested);
            }
        }
        let trek = &mut *self.trek;
        trek.used_to_m = trek
            .used_to_m
            .max(altitude.min(trek.used_to_m.saturating_add(air.each_night_m)));
        trek.last_storm = is_stormy.then_some(trek.day).or(trek.last_storm);
        trek.skies.remove(0);
        trek.day = trek.day.saturating_add(1);
        game.roll_weather(trek);
        self.forecast();
    }

    /// From the camp's stock if it has any.
    fn eat(&mut self) -> bool {
        let trek = &mut *self.trek;
        let food = match trek.at {
            Whereabouts::Camp(camp) if trek.stocks[camp].food > 0 => &mut trek.stocks[camp].food,
            _ => &mut trek.carried.food,
        };
        food.checked_sub(1).map(|left| *food = left).is_some()
    }

    fn sleep(&mut self, who: usize, can_heal: bool, has_rested: bool) {
        let team = &self.game.team;
        let rest = &team.numbers.rest;
        let mending = rest.sleep.or(rest.full_day.filter(|_| has_rested));
        let mending = mending.filter(|_| can_heal && !self.trek.climbers[who].wounded);
        let health = mending.map_or(0, |dice| self.roll(dice.0));
        let luck = team
            .numbers
            .luck
            .as_ref()
            .map_or(0, |luck| self.roll(luck.sleep.0));
        let body = &mut self.trek.climbers[who];
        body.health = (body.health + health).min(team.abilities[who].health);
        body.luck = (body.luck + luck).min(team.abilities[who].luck);
    }

    /// The sharpest eye reads the sky each morning.
    fn forecast(&mut self) {
        let team = &self.game.team;
        let check = team.numbers.test(Test::Notice);
        let merits = self
            .trek
            .living()
            .into_iter()
            .map(|who| team.abilities[who].tests[Test::Notice as usize]);
        let best = merits.max();
        let roll = self.roll(check.dice);
        self.trek.has_forecast = best.is_some_and(|merit| check.passes(roll, check.needs(merit)));
    }
}
