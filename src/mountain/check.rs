//! What must be true of a mountain before it is drawn, keyed or played.

use super::{Camp, Mountain, MountainLeg, MountainRecipe, MountainRoute};
use crate::Result;
use crate::cliff::SUMMIT;
use crate::cliff_file::{
    bounded, check_creatures, counted, distinct, each, keyed, named, numbered, within,
};

const MOST_CAMPS: usize = 40;
const MOST_LEGS: usize = 80;
const MOST_ROUTES: usize = 12;
const MOST_SPURS: usize = 12;
const MOST_BANDS: usize = 6;
const MOST_DAYS: f64 = 30.0;
/// Beyond this a camp would be behind the mountain.
const WIDEST_BEARING: i16 = 100;
/// Of the whole file, which is set as a few pages.
const MOST_BYTES: usize = 400_000;

impl Mountain {
    /// Refuses a mountain that could not be drawn, keyed or played. Call it after any change in memory.
    pub fn check(&self) -> Result<()> {
        named(&self.name)?;
        bounded("height_m", self.height_m, MountainRecipe::HEIGHTS_M)?;
        counted("camps", &self.camps, 2..=MOST_CAMPS)?;
        counted("legs", &self.legs, 1..=MOST_LEGS)?;
        counted("routes", &self.routes, 1..=MOST_ROUTES)?;
        counted("bands", &self.bands, 0..=MOST_BANDS)?;
        within("the number of spurs", self.bulk.spurs.len(), 1..=MOST_SPURS)?;
        within("the size of its text", self.compact().len(), 0..=MOST_BYTES)?;
        self.origin.recipe.check()?;
        super::code::check_climate(self.climate)?;
        distinct("camps", "camp", self.camps.iter().map(|camp| &camp.id))?;
        distinct("legs", "leg", self.legs.iter().map(|leg| &leg.id))?;
        distinct("routes", "route", self.routes.iter().map(|route| &route.id))?;
        let top = &self.camps[self.camps.len() - 1];
        if top.id != SUMMIT || top.altitude_m != self.height_m {
            refuse_at!(
                format!("camps[{}]", self.camps.len() - 1),
                "the last camp must have the id `summit`, and the mountain's `height_m` as its `altitude_m`"
            );
        }
        if self.base == SUMMIT || self.camp(&self.base).is_none() {
            refuse_at!(
                "base",
                Unknown,
                format!(
                    "`base` is `{}`, which is no camp below the summit",
                    self.base
                )
            );
        }
        each(
            "camps",
            &self.camps,
            |camp| format!("camp {}", camp.id),
            |camp| self.check_camp(camp),
        )?;
        each(
            "legs",
            &self.legs,
            |leg| format!("leg {}", leg.id),
            |leg| self.check_leg(leg),
        )?;
        each(
            "routes",
            &self.routes,
            |route| format!("route {}", route.id),
            |route| self.check_route(route),
        )?;
        if self.routes.iter().all(|route| self.is_way_down(route)) {
            refuse_at!(
                "routes",
                "every route has a leg of Class 6, which cannot be climbed. Make one easier"
            );
        }
        for band in &self.bands {
            within(
                "the number of a band's encounters",
                band.encounters.len(),
                0..=6,
            )?;
        }
        within("the number of finds", self.plot.finds.len(), 0..=MOST_LEGS)?;
        check_creatures(&self.creatures)?;
        self.check_finds()
    }

    fn check_camp(&self, camp: &Camp) -> Result<()> {
        named(&camp.name)?;
        bounded("bearing", camp.bearing, -WIDEST_BEARING..=WIDEST_BEARING)?;
        if camp.id == SUMMIT {
            return Ok(());
        }
        numbered(&camp.id, 'C')?;
        bounded("altitude_m", camp.altitude_m, 0..=self.height_m - 1)
    }

    fn check_leg(&self, leg: &MountainLeg) -> Result<()> {
        numbered(&leg.id, 'L')?;
        named(&leg.name)?;
        bounded("class", leg.class, 1..=6)?;
        bounded("days", leg.days, 0.5..=MOST_DAYS)?;
        bounded("bend", leg.bend, -WIDEST_BEARING..=WIDEST_BEARING)?;
        if (leg.days * 2.0).fract() != 0.0 {
            refuse_at!(
                "days",
                "`days` is {}, but must be whole or half days, such as 0.5 or 2",
                leg.days
            );
        }
        if let Some(hazard) = leg.hazard {
            keyed("hazard", bounded("in_six", hazard.in_six, 1..=6))?;
        }
        for (key, end) in [("from", &leg.from), ("to", &leg.to)] {
            if self.camp(end).is_none() {
                refuse_at!(key, Unknown, "there is no camp `{end}`");
            }
        }
        if leg.from == leg.to || leg.from == SUMMIT {
            refuse!("it must lead `from` one camp `to` another, and never from the summit");
        }
        Ok(())
    }

    fn check_route(&self, route: &MountainRoute) -> Result<()> {
        numbered(&route.id, 'R')?;
        named(&route.name)?;
        let mut passed = vec![&self.camps[0].id];
        for id in &route.legs {
            let at = passed[passed.len() - 1];
            match self.leg(id) {
                None => refuse_at!("legs", Unknown, "there is no leg `{id}`"),
                Some(leg) if leg.from != *at => {
                    refuse_at!(
                        "legs",
                        "it has come to {at}, but {id} starts at {}",
                        leg.from
                    )
                }
                Some(leg) if passed.contains(&&leg.to) => {
                    refuse_at!("legs", "it comes to {} twice", leg.to)
                }
                Some(leg) => passed.push(&leg.to),
            }
        }
        if passed[passed.len() - 1] != SUMMIT || !passed.contains(&&self.base) {
            refuse_at!(
                "legs",
                "its legs must lead from {} through {} to the summit",
                passed[0],
                self.base
            );
        }
        Ok(())
    }

    fn check_finds(&self) -> Result<()> {
        let mut places = self.plot.finds.iter().flat_map(|find| &find.at);
        match places.find(|id| self.camp(id).is_none() && self.leg(id).is_none()) {
            Some(id) => refuse_at!(
                "plot.finds",
                Unknown,
                "one of the plot's finds is at `{id}`, which is no camp or leg"
            ),
            None => Ok(()),
        }
    }
}
