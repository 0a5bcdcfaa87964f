//! A descent's round trips: as they are typed, and as they are told.

use super::{Climb, Game, Itinerary, Party};
use crate::cliff::{Route, Special};
use crate::engine::{Leg, TripTime};
use crate::grammar::capitalised;
use crate::view::duration;
use crate::{Result, View};

/// Typed after a route: the party does whatever is quickest, or fixes no rope.
const BOLD: &str = "bold";
const PULL: &str = "pull";
/// Typed after a pitch, to leave a rope on it.
const FIX: &str = ":fix";

/// What was typed about the ropes, along with a route.
#[derive(Default)]
pub(super) struct RopeOrders {
    bold: bool,
    /// The ids of the only pitches to fix, if the party is not to choose.
    fixed: Option<Vec<String>>,
}

/// A named route of a descent, as the typical party takes it.
pub(crate) struct RoundTrip {
    /// The ids of the pitches that it leaves a rope on.
    pub fixed: Vec<String>,
    /// The ids of the abseils that it climbs down instead.
    pub climbed: Vec<String>,
    /// None where these rules give no way along it.
    pub time: Option<TripTime>,
}

impl RopeOrders {
    /// Splits `R1,bold` or `P1:fix,P4,P7` into the route and the orders.
    pub fn read(typed: &str) -> (String, Self) {
        let mut orders = Self::default();
        let mut route = Vec::new();
        for word in typed.split(',').map(str::trim) {
            match word.to_lowercase().as_str() {
                BOLD => orders.bold = true,
                PULL => _ = orders.fixed.get_or_insert_default(),
                lower => match lower.strip_suffix(FIX) {
                    Some(id) => {
                        orders.fixed.get_or_insert_default().push(id.to_uppercase());
                        route.push(id.to_owned());
                    }
                    None => route.push(word.to_owned()),
                },
            }
        }
        (route.join(","), orders)
    }
}

pub(crate) fn round_trip(view: View, route: &Route) -> Option<RoundTrip> {
    let game = Game::new(view, Party::default()).ok()?;
    let trip = game.engine.follow(route)?;
    Some(RoundTrip {
        fixed: game.fixed(&trip),
        climbed: game.engine.shunned_abseils(&trip),
        time: game.engine.trip_time(&trip),
    })
}

impl Game<'_> {
    pub(super) fn ordered(&self, trip: Itinerary, orders: RopeOrders) -> Result<Itinerary> {
        let mut trip = match orders.bold && !trip.tactics.bold {
            true => self.engine.with_ropes(trip.legs, true).0,
            false => trip,
        };
        if let Some(ids) = orders.fixed {
            let network = &self.engine.network;
            let drop = |id: &String| {
                let mut legs = self.engine.legs(&trip);
                let leg = legs.find(|leg| leg.sheer && network.leg_id(leg) == *id);
                leg.and_then(|leg| leg.pitch).ok_or_else(|| {
                    error!("`{id}` is not abseiled on this route, so no rope can be fixed there")
                })
            };
            trip.tactics.fixed = ids.iter().map(drop).collect::<Result<_>>()?;
        }
        Ok(trip)
    }

    /// What the referee should know of the ropes on the planned leg of a descent, besides the pitch's own rules.
    pub(super) fn rope_note(&self, climb: &Climb, leg: &Leg) -> Option<String> {
        let view = self.view;
        if climb.hauls(leg) {
            let time = duration(self.engine.numbers.rope.haul_min);
            return Some(self.rules().phrase("down.rope.hauling", &[("time", &time)]));
        }
        if !climb.from_rim || !leg.sheer {
            return None;
        }
        match self.engine.allows_abseil(climb, leg) {
            Err(why) => Some(capitalised(self.refusal(why)) + "."),
            Ok(()) => (leg.pitch.is_none()).then(|| view.plain(&view.special(&Special::Doubtful))),
        }
    }

    /// The ids of the pitches on which a party means to leave a rope.
    pub(super) fn fixed(&self, itinerary: &Itinerary) -> Vec<String> {
        let pitches = itinerary.tactics.fixed.iter();
        Vec::from_iter(pitches.map(|pitch| self.view.cliff.pitches[*pitch].id.clone()))
    }

    /// "P1, P4, P7". On a descent it goes on to the way back, and what the party does with its ropes.
    pub fn directions(&self, itinerary: &Itinerary) -> String {
        let pitches = self.pitches(itinerary);
        if !self.view.cliff.is_descent() {
            return pitches.join(", ");
        }
        let rules = self.rules();
        let (down, back) = pitches.split_at(self.engine.turning_point(itinerary));
        let back = match down.iter().eq(back.iter().rev()) {
            true => rules.words("down.trip.retraced").into(),
            false => rules.phrase("down.trip.back", &[("pitches", &back.join(", "))]),
        };
        let fixed = self.fixed(itinerary);
        let ropes = match fixed.is_empty() {
            true => rules.words("down.trip.pulled").into(),
            false => rules.phrase("down.trip.fixed", &[("pitches", &rules.list(&fixed))]),
        };
        let temper = match itinerary.tactics.bold {
            true => rules.words("down.trip.bold"),
            false => rules.words("down.trip.wary"),
        };
        rules.phrase(
            "down.trip.all",
            &[
                ("down", &down.join(", ")),
                ("back", &back),
                ("ropes", &ropes),
                ("temper", &temper),
            ],
        )
    }
}
