//! An expedition as the referee sees it in the morning: how the party stands, and what it can do with the day.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Loads, MountainGame, Order, Stride, Trek, Whereabouts};
use crate::Result;
use crate::document::words;
use crate::mountain::numbers::NUMBERS;
use crate::mountain::view::filled;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Morning {
    /// The day, the place, the weather and what the party has.
    pub facts: Vec<String>,
    /// The id of the camp or leg.
    pub place: String,
    /// Each climber's name and full health.
    pub climbers: Vec<(String, i32)>,
    pub at_hand: Loads,
    /// Loads can be taken up or left here.
    pub can_repack: bool,
    /// The camps that porters can be sent to today, and their names.
    pub porters: Vec<(usize, String)>,
    pub choices: Vec<DayChoice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct DayChoice {
    pub label: String,
    /// Its Class and hazards, or why it cannot be taken.
    pub note: String,
    pub is_allowed: bool,
    /// The share code of a crux that it meets.
    pub cliff: Option<String>,
    pub order: Order,
    /// How many days running the order is given. Only the walk in takes more than one.
    pub days: u8,
}

impl MountainGame<'_> {
    /// Each choice is the `draft`, with the strides filled in.
    pub fn morning(&self, trek: &Trek, draft: &Order) -> Result<Morning> {
        if !self.fits(trek) {
            refuse!(Conflict, filled("trek-refusal.another", &[]));
        }
        let view = self.view;
        let at_hand = trek.at_hand();
        let sky = |day: usize| words(&format!("sky.{}", trek.skies[day]));
        let coming = Vec::from_iter((1..trek.skies.len()).map(sky)).join(", ");
        let weather = if trek.has_forecast {
            "morning.foretold"
        } else {
            "morning.unforetold"
        };
        let facts = vec![
            filled(
                "morning.day",
                &[
                    ("day", &(trek.day.saturating_add(1))),
                    ("place", &self.place(trek.at)),
                    ("height", &view.altitude(self.altitude(trek.at))),
                ],
            ),
            filled(weather, &[("sky", &sky(0)), ("coming", &coming)]),
            filled(
                "morning.stores",
                &[
                    ("food", &at_hand.food),
                    ("oxygen", &at_hand.oxygen),
                    ("used-to", &view.altitude(trek.used_to_m)),
                ],
            ),
        ];
        let reach = self.porters_reach(trek).into_iter();
        let climbers = self.party().climbers.iter().zip(&self.team.abilities);
        Ok(Morning {
            facts,
            place: self.id_of(trek.at).into(),
            climbers: climbers
                .map(|(climber, own)| (climber.name.clone(), own.health))
                .collect(),
            at_hand,
            can_repack: matches!(trek.at, Whereabouts::Camp(_)) && !self.is_in_valley(trek.at),
            porters: reach
                .map(|camp| (camp, self.place(Whereabouts::Camp(camp))))
                .collect(),
            choices: self
                .days_from(trek.at)
                .into_iter()
                .map(|strides| self.choice(trek, draft, strides))
                .collect(),
        })
    }

    fn strides_from(&self, at: Whereabouts) -> impl Iterator<Item = (Stride, Whereabouts)> {
        let all = [true, false]
            .into_iter()
            .flat_map(|up| (0..self.ends.len()).map(move |leg| Stride { leg, up }));
        let possible = all.filter(|stride| !(stride.up && self.leg(stride.leg).is_only_down()));
        possible.filter_map(move |stride| Some((stride, self.after(at, stride)?)))
    }

    /// Every way to spend a day that does not double back, but from the summit. The last is to stay.
    fn days_from(&self, at: Whereabouts) -> Vec<Vec<Stride>> {
        let top = Whereabouts::Camp(self.view.mountain.camps.len() - 1);
        let mut days = Vec::new();
        for (first, noon) in self.strides_from(at) {
            days.extend(matches!(noon, Whereabouts::Camp(_)).then(|| vec![first]));
            let onward = self
                .strides_from(noon)
                .filter(|(second, _)| noon == top || second.up == first.up);
            let onward = onward.filter(|_| noon != Whereabouts::Camp(self.base));
            days.extend(onward.map(|(second, _)| vec![first, second]));
        }
        days.push(Vec::new());
        days
    }

    fn choice(&self, trek: &Trek, draft: &Order, strides: Vec<Stride>) -> DayChoice {
        let order = Order {
            strides,
            ..draft.clone()
        };
        let day = |at| self.after_all(at, &order.strides);
        let is_walk = !order.strides.is_empty() && self.is_walk_in(trek.at, &order.strides);
        let nights = std::iter::successors(day(trek.at), |at| {
            day(*at).filter(|_| is_walk && matches!(at, Whereabouts::Leg { .. }))
        });
        let nights = Vec::from_iter(nights);
        let mut legs = Vec::from_iter(order.strides.iter().map(|stride| self.leg(stride.leg)));
        legs.dedup_by_key(|leg| &leg.id);
        let ids = Vec::from_iter(legs.iter().map(|leg| &leg.id[..])).join(", ");
        let ends_on_leg = matches!(nights.last(), Some(Whereabouts::Leg { .. }));
        let key = match order.strides[..] {
            [] => "morning.stay",
            [Stride { up: true, .. }, Stride { up: false, .. }] => "morning.up-and-down",
            [Stride { up: true, .. }, ..] if ends_on_leg => "morning.part-way-up",
            [Stride { up: true, .. }, ..] => "morning.up",
            _ if ends_on_leg => "morning.part-way-down",
            _ => "morning.down",
        };
        let hazards = legs
            .iter()
            .filter_map(|leg| leg.hazard)
            .filter_map(|hazard| {
                let chance = hazard.chance(trek.skies[0], order.early, trek.has_new_snow());
                (chance > 0).then(|| {
                    filled(
                        "morning.hazard",
                        &[("kind", &hazard.kind), ("chance", &chance)],
                    )
                })
            });
        let out = self.day_out(trek, &order);
        let pace = [
            self.view.class(out.class_met()),
            self.view.days(nights.len() as f64),
        ];
        let burden = (out.laden && out.class_met() > NUMBERS.walking_class.into())
            .then(|| words("morning.laden").to_owned());
        let allowed = self.allows(trek, &order);
        let note = match allowed {
            Err(refusal) => filled(&format!("trek-refusal.{refusal}"), &[]),
            Ok(()) if legs.is_empty() => String::new(),
            Ok(()) => Vec::from_iter(pace.into_iter().chain(burden).chain(hazards)).join(", "),
        };
        DayChoice {
            label: filled(
                key,
                &[
                    ("legs", &ids),
                    ("place", &self.place(*nights.last().unwrap_or(&trek.at))),
                ],
            ),
            note,
            is_allowed: allowed.is_ok(),
            cliff: self
                .crux_ahead(trek, &order)
                .and_then(|leg| self.leg(leg).cliff.clone()),
            days: nights.len() as u8,
            order,
        }
    }
}
