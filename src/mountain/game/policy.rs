//! How a party with no players decides. `peak.policy` in `tables/key/mountain.toml` tells users the same.

use super::{Course, Loads, MountainGame, Order, Stride, Trek, TrekLine, Whereabouts};
use crate::mountain::numbers::NUMBERS;
use crate::mountain::view::filled;
use crate::mountain::{Hazard, Shelter, Sky};
use crate::system::UNCLIMBABLE;
use crate::{Result, Tables};

/// No expedition lasts longer.
const MOST_DAYS: u32 = 1500;

struct Leadership<'g> {
    game: &'g MountainGame<'g>,
    /// The strides that are behind the party, and those that it means to take.
    behind: Vec<Stride>,
    ahead: Vec<Stride>,
    has_turned: bool,
}

impl MountainGame<'_> {
    /// Plays one whole expedition from the seed, as a simulated party does, with a roll a day.
    pub fn play(&self, course: &Course, seed: u64) -> (Trek, Vec<TrekLine>) {
        let mut log = Vec::new();
        (self.play_by_days(course, seed, Some(&mut log)), log)
    }

    /// The same, but it climbs each crux pitch by pitch. The tables are those that the mountain was rolled with.
    pub fn play_with_cruxes(
        &self,
        course: &Course,
        seed: u64,
        tables: &Tables,
    ) -> Result<(Trek, Vec<TrekLine>)> {
        let mut log = Vec::new();
        Ok((
            self.play_out(course, seed, Some(tables), Some(&mut log))?,
            log,
        ))
    }

    pub(super) fn play_by_days(
        &self,
        course: &Course,
        seed: u64,
        log: Option<&mut Vec<TrekLine>>,
    ) -> Trek {
        self.play_out(course, seed, None, log)
            .expect("only a crux can be refused")
    }

    fn play_out(
        &self,
        course: &Course,
        seed: u64,
        crux_tables: Option<&Tables>,
        mut log: Option<&mut Vec<TrekLine>>,
    ) -> Result<Trek> {
        let mut trek = self.start(seed);
        let mut leadership = Leadership {
            game: self,
            behind: Vec::new(),
            ahead: course.strides.clone(),
            has_turned: false,
        };
        while !leadership.ahead.is_empty() && !trek.living().is_empty() && trek.day < MOST_DAYS {
            if let Some(kind) = leadership.why_turn(&trek) {
                leadership.turn_back();
                log.iter_mut().for_each(|log| {
                    log.push(TrekLine {
                        day: trek.day + 1,
                        kind,
                        text: filled(&format!("trek.{kind}"), &[]),
                    });
                });
                continue;
            }
            let mut order = leadership.order(&trek);
            let mut pitches = Vec::new();
            if let Some(tables) = crux_tables.filter(|_| self.crux_ahead(&trek, &order).is_some()) {
                let (climb, lines) = self.play_crux(&trek, &order, tables)?;
                order.crux = Some(climb);
                pitches = lines;
            }
            debug_assert_eq!(self.allows(&trek, &order), Ok(()), "{order:?}");
            let before = (trek.at, trek.summited.contains(&true));
            self.pass_day(&mut trek, &order, log.as_deref_mut());
            // The pitches come before the line that says how they ended.
            if let Some(log) = log.as_deref_mut().filter(|_| order.crux.is_some()) {
                let ending = log
                    .iter()
                    .rposition(|line| matches!(line.kind, "crux-climbed" | "crux-failed"));
                let at = ending.unwrap_or(log.len());
                log.splice(at..at, pitches);
            }
            if before != (trek.at, trek.summited.contains(&true)) {
                leadership
                    .behind
                    .extend(leadership.ahead.drain(..order.strides.len()));
            }
            // Those who cannot move are fetched from a hut, and else the mountain has them.
            let is_stranded = trek.climbers.iter().all(|body| !body.is_able());
            if is_stranded && self.altitude(trek.at) <= self.altitude(Whereabouts::Camp(self.base))
            {
                break;
            }
        }
        Ok(trek)
    }
}

impl Leadership<'_> {
    fn is_going_up(&self) -> bool {
        self.ahead.first().is_some_and(|stride| stride.up) && !self.has_turned
    }

    fn turn_back(&mut self) {
        let back = self.behind.drain(..).rev().map(|stride| Stride {
            up: !stride.up,
            ..stride
        });
        self.ahead = back.collect();
        self.has_turned = true;
    }

    /// The days that are still to be spent above the base camp, with how high each goes and where it ends.
    fn days_above(&self, trek: &Trek) -> Vec<(u16, Whereabouts)> {
        let game = self.game;
        let mut from = trek.at;
        let days = game
            .days_of(from, &self.ahead)
            .map(|(to, strides)| (game.highest(std::mem::replace(&mut from, to), strides), to));
        days.take_while(|(_, to)| *to != Whereabouts::Camp(game.base))
            .collect()
    }

    /// The food that the party has, or knows to lie ahead and behind, below the summit and above the base camp.
    fn food_on_the_way(&self, trek: &Trek) -> u16 {
        let legs = self
            .ahead
            .iter()
            .flat_map(|stride| self.game.ends[stride.leg]);
        let camps =
            std::collections::BTreeSet::from_iter(legs.filter(|camp| *camp > self.game.base));
        let elsewhere = camps
            .into_iter()
            .filter(|camp| Whereabouts::Camp(*camp) != trek.at);
        elsewhere.fold(trek.at_hand().food, |food, camp| {
            food.saturating_add(trek.stocks[camp].food)
        })
    }

    fn why_turn(&self, trek: &Trek) -> Option<&'static str> {
        let game = self.game;
        if !self.is_going_up() || game.is_in_valley(trek.at) {
            return None;
        }
        let mut climbers = trek.climbers.iter().zip(&game.team.abilities);
        let in_best_weather = Trek {
            skies: vec![Sky::Fair],
            ..trek.clone()
        };
        let reasons = [
            (trek.living().len() < trek.climbers.len(), "turns-for-death"),
            (
                climbers.any(|(body, own)| body.wounded || body.health * 2 <= own.health),
                "turns-for-hurt",
            ),
            (
                trek.ropes == 0 && game.team.party.ropes > 0,
                "turns-for-rope",
            ),
            (
                usize::from(self.food_on_the_way(trek)) < self.days_above(trek).len()
                    || trek.at_hand().food == 0,
                "turns-for-food",
            ),
            (
                trek.setbacks >= NUMBERS.policy.most_setbacks,
                "turns-for-falls",
            ),
            (
                game.day_out(&in_best_weather, &self.march(trek))
                    .class_met()
                    >= UNCLIMBABLE,
                "turns-for-air",
            ),
        ];
        reasons
            .into_iter()
            .find(|(holds, _)| *holds)
            .map(|(_, reason)| reason)
    }

    /// The day's strides, with what is taken along.
    fn march(&self, trek: &Trek) -> Order {
        let game = self.game;
        let strides = &self.ahead[..game.days_worth(trek.at, &self.ahead)];
        let above = self.days_above(trek);
        let at_hand = trek.at_hand();
        // Rest days can make up for any night but one that is a long way over the last.
        let mut last_night = game.altitude(trek.at);
        let needs_oxygen = |(highest, to): &&(u16, Whereabouts)| {
            let tonight = game.altitude(*to);
            let gain = tonight.saturating_sub(std::mem::replace(&mut last_night, tonight));
            *highest > NUMBERS.air.wasting_m || gain > NUMBERS.air.safe_gain_m
        };
        let high_days = above.iter().filter(needs_oxygen).count() as u16;
        let oxygen = at_hand.oxygen.min(high_days).min(NUMBERS.loads.free / 2);
        // Heavy loads go only where a slip is unlikely.
        let is_easy = game.ground(strides).class <= NUMBERS.loads.porters_class.into()
            && trek.skies[0] == Sky::Fair;
        let room = if is_easy {
            NUMBERS.loads.most
        } else {
            NUMBERS.loads.free
        };
        let wanted = above.len() as u16 + NUMBERS.policy.spare_food;
        let hazards = strides
            .iter()
            .filter_map(|stride| game.leg(stride.leg).hazard);
        let reach = if self.is_going_up() {
            game.porters_reach(trek)
        } else {
            Vec::new()
        };
        let on_the_way = self
            .ahead
            .iter()
            .take_while(|stride| stride.up)
            .map(|stride| game.ends[stride.leg][1]);
        let send_porters = on_the_way.filter(|camp| reach.contains(camp)).last();
        let food = at_hand.food.min(wanted).min(room - oxygen);
        Order {
            strides: strides.into(),
            early: hazards
                .into_iter()
                .any(|hazard: Hazard| hazard.wakes_at_noon() && hazard.in_six > 1),
            carry: matches!(trek.at, Whereabouts::Camp(_)).then_some(Loads { food, oxygen }),
            send_porters,
            ..Order::default()
        }
    }

    fn order(&mut self, trek: &Trek) -> Order {
        let game = self.game;
        // With no rope for the abseils, it goes back the way that it came, unless it has started down them.
        let abseils = |strides: &[Stride]| strides.iter().any(|it| game.leg(it.leg).is_only_down());
        if trek.ropes == 0 && abseils(&self.ahead) && !abseils(&self.behind) {
            self.turn_back();
        }
        let march = self.march(trek);
        let waits = game.allows(trek, &march).is_err()
            || self.is_going_up() && self.prefers_to_wait(trek, &march);
        if waits { Order::default() } else { march }
    }

    fn prefers_to_wait(&self, trek: &Trek, march: &Order) -> bool {
        let game = self.game;
        let above = self.days_above(trek);
        if game.is_in_valley(trek.at) || usize::from(self.food_on_the_way(trek)) <= above.len() + 1
        {
            return false;
        }
        let can_linger = game.altitude(trek.at) <= NUMBERS.air.wasting_m
            && game.shelter(trek.at) != Shelter::Bivouac;
        let is_at_base = trek.at == Whereabouts::Camp(game.base);
        let storm_is_due = trek.has_forecast && trek.skies.contains(&Sky::Storm);
        let mut hazards = march
            .strides
            .iter()
            .filter_map(|stride| game.leg(stride.leg).hazard);
        let is_loaded = hazards.any(|hazard| {
            hazard.chance(Sky::Fair, march.early, trek.has_new_snow())
                > hazard.chance(Sky::Fair, march.early, false)
        });
        let tonight = above.first().map_or(0, |(_, to)| game.altitude(*to));
        let will_sicken = trek.is_unused_to(tonight) && trek.used_to_m < game.altitude(trek.at);
        can_linger
            && (trek.skies[0] != Sky::Fair
                || is_loaded
                || is_at_base && storm_is_due
                || will_sicken && !game.outfit.hasty)
    }
}
