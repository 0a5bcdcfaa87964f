//! What every rolled mountain has.

use std::collections::BTreeSet;

use super::Mountain;

impl Mountain {
    /// Each guarantee that it does not keep. A sketched or edited mountain need not keep them.
    pub fn broken_guarantees(&self) -> Vec<String> {
        let routes = self.routes.iter();
        let (down, up): (Vec<_>, Vec<_>) = routes.partition(|route| self.is_way_down(route));
        let names = self.camps.iter().map(|camp| &camp.name);
        let names = BTreeSet::from_iter(names.chain(self.legs.iter().map(|leg| &leg.name)));
        let is_on_a_route = |id: &String| {
            let mut legs = self.routes.iter().flat_map(|route| self.legs_of(route));
            legs.any(|leg| leg.from == *id || leg.to == *id)
        };
        let guarantees = [
            (
                (7..=17).contains(&self.camps.len()),
                "it has 6 to 16 camps below the summit",
            ),
            ((2..=4).contains(&up.len()), "it has 2 to 4 routes"),
            (down.len() == 1, "it has one way down"),
            (
                up.iter()
                    .all(|route| self.legs_of(route).any(|leg| leg.cliff.is_some())),
                "each route has a crux",
            ),
            (
                self.camps.iter().all(|camp| is_on_a_route(&camp.id)),
                "each camp is on a route",
            ),
            (
                self.legs
                    .iter()
                    .all(|leg| self.altitude_of(&leg.from) <= self.altitude_of(&leg.to)),
                "each leg leads up",
            ),
            (
                names.len() == self.camps.len() + self.legs.len(),
                "no name comes twice",
            ),
            (self.plot.finds.len() == 5, "the plot has its five places"),
            (!self.plot.rivals.text.is_empty(), "somebody else is on it"),
            (
                self.bands.iter().all(|band| band.encounters.len() == 4),
                "each band has four encounters",
            ),
        ];
        let broken = guarantees.into_iter().filter(|(holds, _)| !holds);
        broken
            .map(|(_, guarantee)| format!("it is not true that {guarantee}"))
            .collect()
    }
}
