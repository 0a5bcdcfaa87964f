//! What a party may do with a day, and how the day goes.

use super::{Loads, MountainGame, Order, Stride, Today, Trek, Whereabouts};
use crate::cliff::Test;
use crate::document::words;
use crate::engine::{Body, DayOut};
use crate::grammar::within_sentence;
use crate::mountain::Sky;
use crate::mountain::numbers::NUMBERS;
use crate::system::UNCLIMBABLE;

/// What the night needs to know of the day.
pub(super) struct Outing {
    pub rested: bool,
    pub on_oxygen: bool,
}

impl MountainGame<'_> {
    /// Some strides in the best conditions.
    pub(super) fn ground(&self, strides: &[Stride]) -> DayOut {
        DayOut {
            class: strides
                .iter()
                .map(|stride| self.leg(stride.leg).class)
                .max()
                .unwrap_or(1)
                .into(),
            down: strides.iter().all(|stride| !stride.up),
            ..DayOut::default()
        }
    }

    /// The walk to the base camp is fed from the valley, and the mountain's weather does not reach it.
    pub(super) fn is_in_valley(&self, at: Whereabouts) -> bool {
        self.altitude(at) < self.altitude(Whereabouts::Camp(self.base))
    }

    pub(super) fn is_walk_in(&self, from: Whereabouts, strides: &[Stride]) -> bool {
        self.highest(from, strides) <= self.altitude(Whereabouts::Camp(self.base))
            && self.ground(strides).class <= NUMBERS.walking_class.into()
    }

    pub(super) fn day_out(&self, trek: &Trek, order: &Order) -> DayOut {
        let carried = order.carry.unwrap_or(trek.carried);
        let has_casualty = trek
            .climbers
            .iter()
            .any(|body| body.is_present() && !body.is_able());
        DayOut {
            bad_weather: trek.skies[0] != Sky::Fair && !self.is_walk_in(trek.at, &order.strides),
            thin_air: self.highest(trek.at, &order.strides) > NUMBERS.air.thin_m
                && carried.oxygen == 0,
            dark: order.early,
            laden: carried.total() > NUMBERS.loads.free || has_casualty,
            roped: trek.ropes > 0,
            ..self.ground(&order.strides)
        }
    }

    pub(super) fn needs(&self, who: usize, leads: bool, body: &Body, day: &DayOut) -> Option<i32> {
        let is_rolled = day.class_met() > NUMBERS.walking_class.into();
        self.team
            .needs(who, leads, body, day, |class| NUMBERS.grade(class))
            .filter(|_| is_rolled)
    }

    /// The camps that porters can be sent to today. They go once, from the base camp.
    pub(super) fn porters_reach(&self, trek: &Trek) -> Vec<usize> {
        let is_at_base = trek.at == Whereabouts::Camp(self.base);
        if !is_at_base || trek.has_sent_porters || self.outfit.porters == 0 {
            return Vec::new();
        }
        let mut reached = vec![self.base];
        let top = self.view.mountain.camps.len() - 1;
        let is_easy = |leg: &usize| self.leg(*leg).class <= NUMBERS.loads.porters_class;
        while let Some([_, to]) = (0..self.ends.len())
            .filter(is_easy)
            .map(|leg| self.ends[leg])
            .find(|[from, to]| reached.contains(from) && !reached.contains(to) && *to != top)
        {
            reached.push(to);
        }
        reached.split_off(1)
    }

    /// Whether a saved trek could have come from this game.
    pub(super) fn fits(&self, trek: &Trek) -> bool {
        let climbers = self.team.abilities.len();
        let is_somewhere = match trek.at {
            Whereabouts::Camp(camp) => camp < trek.stocks.len(),
            Whereabouts::Leg { leg, half_days } => {
                leg < self.ends.len() && (1..self.leg(leg).half_days()).contains(&half_days)
            }
        };
        is_somewhere
            && trek.stocks.len() == self.view.mountain.camps.len()
            && [trek.climbers.len(), trek.summited.len()] == [climbers; 2]
            && trek.skies.len() > NUMBERS.weather.forecast_days
    }

    /// Refuses with the key of a phrase.
    pub(super) fn allows(&self, trek: &Trek, order: &Order) -> Result<(), &'static str> {
        let must = |holds: bool, refusal| if holds { Ok(()) } else { Err(refusal) };
        must(self.fits(trek), "another")?;
        must(!trek.living().is_empty(), "nobody")?;
        if let Some(carry) = order.carry {
            let at_hand = trek.at_hand();
            must(
                carry.food <= at_hand.food && carry.oxygen <= at_hand.oxygen,
                "no-loads",
            )?;
            must(carry.total() <= NUMBERS.loads.most, "too-heavy")?;
        }
        if let Some(camp) = order.send_porters {
            must(self.porters_reach(trek).contains(&camp), "porters")?;
        }
        if order.strides.is_empty() {
            return must(order.crux.is_none(), "no-crux");
        }
        let end = self.after_all(trek.at, &order.strides);
        must(order.strides.len() <= 2 && end.is_some(), "no-way")?;
        must(self.crux_fits(trek, order), "no-crux")?;
        must(
            order.crux.iter().all(|climb| climb.tasks.is_empty()),
            "roll-due",
        )?;
        must(trek.climbers.iter().any(Body::is_able), "nobody")?;
        must(
            trek.skies[0] != Sky::Storm || self.is_walk_in(trek.at, &order.strides),
            "storm",
        )?;
        must(
            self.day_out(trek, order).class_met() < UNCLIMBABLE,
            "too-hard",
        )?;
        let needs_ropes = order
            .strides
            .iter()
            .any(|stride| self.leg(stride.leg).is_only_down());
        must(!needs_ropes || trek.ropes > 0, "no-rope")
    }
}

impl Today<'_> {
    pub(super) fn spend(&mut self, order: &Order) -> Outing {
        let game = self.game;
        let day = game.day_out(self.trek, order);
        let from = self.trek.at;
        self.pack(order);
        let to = game.after_all(from, &order.strides).unwrap_or(from);
        let is_high = game.highest(from, &order.strides) > NUMBERS.air.wasting_m;
        let on_oxygen =
            (is_high || self.trek.is_unused_to(game.altitude(to))) && self.trek.carried.oxygen > 0;
        self.trek.carried.oxygen -= u16::from(on_oxygen);
        let sky = if self.log.is_some() {
            words(&format!("sky.{}", self.trek.skies[0]))
        } else {
            ""
        };
        if order.strides.is_empty() {
            let kind = if self.trek.skies[0] == Sky::Storm {
                "pinned"
            } else {
                "waits"
            };
            self.say(kind, &[("sky", &sky), ("place", &Named(game, from))]);
        } else {
            if self.log.is_some() {
                self.tell_of_start(order, &day, sky, on_oxygen);
            }
            let crux = game.crux_ahead(self.trek, order);
            let is_on_paper = order.crux_climbed && crux.is_some();
            let gets_on = match &order.crux {
                Some(climb) => self.leave_crux(climb),
                None => is_on_paper || self.climb(&day),
            };
            if gets_on {
                let is_played = is_on_paper || order.crux.is_some();
                self.trek.cruxes_climbed.extend(crux.filter(|_| is_played));
                self.brave_hazards(order);
                self.arrive(order, to);
                self.meet();
            }
        }
        Outing {
            rested: order.strides.is_empty(),
            on_oxygen,
        }
    }

    fn tell_of_start(&mut self, order: &Order, day: &DayOut, sky: &str, on_oxygen: bool) {
        let view = self.game.view;
        let mut legs = Vec::from_iter(
            order
                .strides
                .iter()
                .map(|stride| within_sentence(&view.place(&self.game.leg(stride.leg).id))),
        );
        legs.dedup();
        let troubles = [
            (day.dark, "dark"),
            (day.laden, "laden"),
            (day.thin_air, "thin-air"),
            (on_oxygen, "oxygen"),
        ];
        let troubles = troubles
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, key)| words(&format!("trek-how.{key}")));
        let kind = match order.strides[..] {
            _ if self.game.is_walk_in(self.trek.at, &order.strides) => "walks",
            [Stride { up: true, .. }, Stride { up: false, .. }] => "goes-and-returns",
            _ if day.down => "goes-down",
            _ => "goes-up",
        };
        let legs = view.shown.rules.list(legs);
        let class = view.class(day.class_met());
        self.say(
            kind,
            &[
                ("sky", &sky),
                ("legs", &legs),
                ("class", &class),
                ("how", &String::from_iter(troubles)),
            ],
        );
    }

    fn pack(&mut self, order: &Order) {
        let game = self.game;
        let at_hand = self.trek.at_hand();
        self.trek.carried = order.carry.unwrap_or(self.trek.carried);
        if let Whereabouts::Camp(camp) = self.trek.at {
            self.trek.stocks[camp] = Loads {
                food: at_hand.food - self.trek.carried.food,
                oxygen: at_hand.oxygen - self.trek.carried.oxygen,
            };
        }
        if let Some(camp) = order.send_porters {
            let stores = &mut self.trek.stocks[game.base].food;
            let loads = (u16::from(game.outfit.porters) * NUMBERS.loads.each_porter).min(*stores);
            *stores -= loads;
            self.trek.stocks[camp].food = self.trek.stocks[camp].food.saturating_add(loads);
            self.trek.has_sent_porters = true;
            self.say(
                "porters",
                &[
                    ("loads", &loads),
                    ("place", &Named(game, Whereabouts::Camp(camp))),
                ],
            );
        }
    }

    /// Everyone's roll. Says whether the party gets on.
    fn climb(&mut self, day: &DayOut) -> bool {
        let team = &self.game.team;
        let able = Vec::from_iter(
            team.pecking_order
                .iter()
                .copied()
                .filter(|who| self.trek.climbers[*who].is_able()),
        );
        let mut gets_on = true;
        for (place, who) in able.iter().copied().enumerate() {
            if !self.trek.climbers[who].is_able() {
                continue;
            }
            let (passes, roll) = self.strive(who, place == 0, day);
            if !passes {
                let partner = able
                    .iter()
                    .copied()
                    .find(|other| *other != who && self.trek.climbers[*other].is_able());
                let has_fallen = self.slip(
                    who,
                    partner.map(|partner| (partner, partner == able[0])),
                    day,
                    roll,
                );
                gets_on &= day.down || (place > 0 && has_fallen);
            }
        }
        if !gets_on {
            self.lose_day();
        }
        gets_on
    }

    pub(super) fn lose_day(&mut self) {
        self.trek.setbacks = self.trek.setbacks.saturating_add(1);
        self.say("day-lost", &[]);
    }

    /// Whether a climbing roll passes, and the roll.
    pub(super) fn strive(&mut self, who: usize, leads: bool, day: &DayOut) -> (bool, i32) {
        let game = self.game;
        let Some(needs) = game.needs(who, leads, &self.trek.climbers[who], day) else {
            return (true, 0);
        };
        let check = &game.team.abilities[who].method.roll;
        let name = &game.party().climbers[who].name;
        loop {
            let roll = self.roll(check.dice);
            let against = check.against.map(|dice| self.roll(dice) + needs);
            // A tie is rolled again, and an opposed roll must be beaten.
            if against != Some(roll) {
                let needs = against.map_or(needs, |against| against + 1);
                let passes = check.passes(roll, needs);
                let kind = if passes { "passes" } else { "fails" };
                self.say(kind, &[("who", name), ("roll", &roll), ("needs", &needs)]);
                return (passes, roll);
            }
        }
    }

    fn brave_hazards(&mut self, order: &Order) {
        let mut legs = Vec::from_iter(order.strides.iter().map(|stride| stride.leg));
        legs.dedup();
        for hazard in legs.into_iter().filter_map(|leg| self.game.leg(leg).hazard) {
            let chance = hazard.chance(self.trek.skies[0], order.early, self.trek.has_new_snow());
            let roll = self.dice.die(6);
            if roll > chance.into() {
                continue;
            }
            self.say(
                "hazard",
                &[("kind", &hazard.kind), ("roll", &roll), ("chance", &chance)],
            );
            for who in self.trek.living() {
                if !self.test(who, Test::Luck).0 {
                    self.harm(who, hazard.harm);
                }
            }
        }
    }

    /// The day's encounter, which is only told: the referee says what comes of it. None comes twice.
    fn meet(&mut self) {
        let view = self.game.view;
        let altitude_m = self.game.altitude(self.trek.at);
        let mut bands = view.mountain.bands.iter().enumerate();
        let band = bands.find(|(_, band)| altitude_m <= band.up_to_m);
        let Some((index, band)) = band.filter(|_| self.log.is_some()) else {
            return;
        };
        let row = self.dice.fork("encounter").below(6);
        let is_new = !self.trek.met.contains(&[index, row]) && !self.trek.living().is_empty();
        if let Some(scene) = band.encounters.get(row).filter(|_| is_new) {
            self.trek.met.push([index, row]);
            let [text, secret] = [&scene.text, &scene.secret].map(|prose| view.plain(prose));
            self.say("encounter", &[("text", &text), ("secret", &secret)]);
        }
    }

    fn arrive(&mut self, order: &Order, to: Whereabouts) {
        let game = self.game;
        if !self.trek.climbers.iter().any(Body::is_able) {
            return;
        }
        if game.highest(self.trek.at, &order.strides) == game.view.mountain.height_m
            && order.strides[0].up
        {
            self.trek
                .living()
                .into_iter()
                .for_each(|who| self.trek.summited[who] = true);
            self.say("summit", &[]);
        }
        let leaves_rope = |stride: &Stride| game.leg(stride.leg).is_only_down();
        let is_part_way =
            matches!(to, Whereabouts::Leg { leg, .. } if game.leg(leg).is_only_down());
        if order.strides.iter().any(leaves_rope) && !is_part_way {
            self.lose_rope("rope-left");
        }
        self.trek.at = to;
    }
}

/// A place, which is worded only if there is a log.
pub(super) struct Named<'a>(pub &'a MountainGame<'a>, pub Whereabouts);

impl std::fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&within_sentence(&self.0.place(self.1)))
    }
}
