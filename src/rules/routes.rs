//! Routes as they are typed, and as they are named.

use super::descent::RopeOrders;
use super::{Game, Itinerary, Position};
use crate::Result;
use crate::engine::{Best, Leg};
use crate::keywords::did_you_mean;

impl Game<'_> {
    /// A route as typed: `safest`, `fastest` or `easiest`, a route's id or name, or pitches such as `P1,P4,P7`.
    ///
    /// On a descent, pitches that stop at the bottom are retraced. `P4:fix` leaves a rope there and nowhere else,
    /// a last `,pull` leaves none, and `,bold` does whatever is quickest.
    pub fn itinerary(&self, typed: &str) -> Result<Itinerary> {
        if !self.view.cliff.is_descent() {
            return self.way_called(typed);
        }
        // A route's own name may have a comma in it.
        let mut routes = self.view.cliff.routes.iter();
        let (typed, orders) = match routes.any(|it| it.name.eq_ignore_ascii_case(typed.trim())) {
            true => (typed.into(), RopeOrders::default()),
            false => RopeOrders::read(typed),
        };
        self.ordered(self.way_called(&typed)?, orders)
    }

    fn way_called(&self, typed: &str) -> Result<Itinerary> {
        let typed = typed.trim();
        if let Ok(best) = typed.parse() {
            return self.best(best);
        }
        let routes = &self.view.cliff.routes;
        let is = |name: &str| name.to_lowercase() == typed.to_lowercase();
        if let Some(route) = routes.iter().find(|route| is(&route.id) || is(&route.name)) {
            // Joining its pitches as they stand says what is wrong with it.
            let joined = || self.join(route.pitches.iter().map(String::as_str));
            let followed = self.engine.follow(route).map_or_else(joined, Ok);
            return followed.map_err(|error| error.within(&route.id));
        }
        let numbered = typed.strip_prefix(['P', 'p']);
        if numbered.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            let ids = typed.split([',', ' ', ';', '-']);
            return self.join(ids.filter(|id| !id.is_empty()));
        }
        let ids = routes.iter().map(|route| route.id.as_str());
        let known = Vec::from_iter(Best::WORDS.iter().copied().chain(ids)).join(", ");
        let hint = did_you_mean(typed, Best::WORDS.iter().copied());
        refuse!(
            Unknown,
            "there is no route called `{typed}`.{hint} Choose from {known}, or list pitches: P1,P4,P7"
        )
    }

    /// An itinerary's pitches, as [`Self::itinerary`] reads them.
    pub fn pitches(&self, itinerary: &Itinerary) -> Vec<String> {
        let legs = self.engine.legs(itinerary);
        legs.map(|leg| self.engine.network.leg_id(leg)).collect()
    }

    /// Pitches in the order climbed. `P3>S4` leaves P3 by its escape to S4.
    fn join<'p>(&self, pitches: impl IntoIterator<Item = &'p str>) -> Result<Itinerary> {
        let mut at = self.engine.base();
        let mut visited = vec![at];
        let mut legs = Vec::new();
        for id in pitches {
            let Some((number, leg)) = self.engine.exit_called(at, id) else {
                let pitch = id.split('>').next().unwrap_or(id).to_uppercase();
                let fault = match self.view.cliff.pitch(&pitch) {
                    Some(_) => "does not join",
                    None => "is no pitch of this cliff",
                };
                let here = self.position_name(at);
                let open = self.exit_ids(at).join(", ");
                refuse!("`{id}` {fault}: the party is at {here}, where the ways are {open}");
            };
            let mut keys = self.engine.network.keys(leg).iter();
            if let Some(key) = keys.find(|key| !visited.contains(key)) {
                let key = self.position_name(*key);
                refuse!(
                    Forbidden,
                    "`{id}` is shut until the party has been to {key}"
                );
            }
            at = leg.to;
            visited.push(at);
            legs.push(number);
        }
        let end = match visited.contains(&self.engine.goal()) {
            true => Position::Summit,
            false => self.engine.goal(),
        };
        let itinerary = match at {
            _ if !self.view.cliff.is_descent() => (at == end).then(|| Itinerary::up(legs)),
            Position::Ground => self.engine.and_back(&legs, false),
            _ => (at == end).then(|| self.engine.with_ropes(legs, false).0),
        };
        itinerary.ok_or_else(|| {
            let end = self.engine.network.id(end);
            let here = self.position_name(at);
            let open = self.exit_ids(at).join(" or ");
            error!("the route stops short of the {end}, at {here}. Go on by {open}")
        })
    }

    fn exit_ids(&self, at: Position) -> Vec<String> {
        let network = &self.engine.network;
        Vec::from_iter(network.exits(at).map(|(_, leg)| network.leg_id(leg)))
    }

    /// "Tree Ledge (S4)" or "hex 0307 (slab)".
    pub(super) fn position_name(&self, position: Position) -> String {
        let network = &self.engine.network;
        let id = network.id(position);
        let Position::Hex(column, row) = position else {
            return self.view.place(&id);
        };
        let hex = network.hex((column, row));
        let feature = hex.map(|hex| hex.feature).unwrap_or_default();
        self.rules()
            .phrase("log.bits.hex", &[("id", &id), ("feature", &feature)])
    }

    pub(super) fn leg_name(&self, leg: &Leg) -> String {
        let rules = self.rules();
        let pitch = self.engine.network.pitch(leg);
        match pitch.map(|pitch| self.view.place(&pitch.id)) {
            Some(name) if leg.escape => {
                let to = self.position_name(leg.to);
                rules.phrase("log.bits.escape", &[("name", &name), ("to", &to)])
            }
            Some(name) => name,
            None => rules.words("log.bits.off-route").into(),
        }
    }

    /// "Windy Crack (P5), Grade 2".
    pub(super) fn rated(&self, leg: &Leg) -> String {
        let name = self.leg_name(leg);
        let grade = self.view.grade(leg.grade);
        self.rules()
            .phrase("log.bits.leg", &[("name", &name), ("grade", &grade)])
    }
}
