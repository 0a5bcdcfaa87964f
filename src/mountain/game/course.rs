//! A way up and a way down, and the days that they take.

use serde::Serialize;

use super::{MountainGame, Stride, Whereabouts};
use crate::Result;
use crate::engine::DayOut;
use crate::keywords::did_you_mean;
use crate::mountain::MountainRoute;
use crate::mountain::numbers::NUMBERS;

/// From the road to the top and back, half a day at a time.
#[derive(Debug, Clone, PartialEq)]
pub struct Course {
    /// "R1", or "R2,R1" for up one and down another.
    pub id: String,
    pub name: String,
    pub(super) strides: Vec<Stride>,
}

/// One day of a course, in fair weather and with nobody hurt.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DayPlan {
    /// Where it ends.
    pub to: String,
    pub class: i32,
    /// What each climber's dice need, or null where they need no roll.
    pub needs: Vec<Option<i32>>,
}

impl MountainGame<'_> {
    /// Up and down each route that can be climbed.
    pub fn courses(&self) -> Vec<Course> {
        let mountain = self.view.mountain;
        let ways_up = mountain
            .routes
            .iter()
            .filter(|route| !mountain.is_way_down(route));
        ways_up
            .map(|route| self.there_and_back(route, route))
            .collect()
    }

    /// A route's id or name; or two ids, such as `R2,R1`, for up the first and down the second.
    pub fn course(&self, typed: &str) -> Result<Course> {
        let mountain = self.view.mountain;
        let find = |typed: &str| {
            let is_meant = |word: &String| word.to_lowercase() == typed.trim().to_lowercase();
            mountain
                .routes
                .iter()
                .find(|route| is_meant(&route.id) || is_meant(&route.name))
        };
        let pair = typed
            .split_once(',')
            .and_then(|(up, down)| find(up).zip(find(down)));
        let Some((up, down)) = find(typed).map(|route| (route, route)).or(pair) else {
            let hint = did_you_mean(typed, mountain.routes.iter().map(|route| &route.name[..]));
            let ids = Vec::from_iter(mountain.routes.iter().map(|route| &route.id[..])).join(", ");
            refuse!(
                Unknown,
                "this mountain has no route `{typed}`.{hint} Choose from: {ids}; or two, for up and down"
            );
        };
        if mountain.is_way_down(up) {
            refuse!(
                Forbidden,
                format!(
                    "{0} is only a way down. Name a way up before it, as in R1,{0}",
                    up.id
                )
            );
        }
        Ok(self.there_and_back(up, down))
    }

    fn there_and_back(&self, up: &MountainRoute, down: &MountainRoute) -> Course {
        let legs = &self.view.mountain.legs;
        let strides = |route: &MountainRoute, up: bool| {
            let indices = route
                .legs
                .iter()
                .filter_map(|id| legs.iter().position(|leg| leg.id == *id));
            let halves =
                |leg: usize| std::iter::repeat_n(Stride { leg, up }, legs[leg].half_days().into());
            Vec::from_iter(indices.flat_map(halves))
        };
        let both = |of: fn(&MountainRoute) -> &String, between: &str| match up == down {
            true => of(up).clone(),
            false => format!("{}{between}{}", of(up), of(down)),
        };
        let mut all = strides(up, true);
        all.extend(strides(down, false).into_iter().rev());
        Course {
            id: both(|route| &route.id, ","),
            name: both(|route| &route.name, ", "),
            strides: all,
        }
    }

    /// How many of the strides `ahead` make a day. On the way up a party does not start a leg in the afternoon if
    /// night would find it in the open or on the top, and it does not leave the base camp the day that it arrives.
    pub(super) fn days_worth(&self, at: Whereabouts, ahead: &[Stride]) -> usize {
        let [first, second, ..] = *ahead else {
            return ahead.len();
        };
        let Some(noon @ Whereabouts::Camp(camp)) = self.after(at, first) else {
            return 2;
        };
        let top = Whereabouts::Camp(self.view.mountain.camps.len() - 1);
        let is_benighted = self.leg(second.leg).half_days() == 2 && noon != top;
        let stops = is_benighted || camp == self.base || self.after(noon, second) == Some(top);
        if stops { 1 } else { 2 }
    }

    /// Where each day of these strides ends, and its strides.
    pub(super) fn days_of<'s>(
        &self,
        mut at: Whereabouts,
        mut ahead: &'s [Stride],
    ) -> impl Iterator<Item = (Whereabouts, &'s [Stride])> {
        std::iter::from_fn(move || {
            let (today, rest) = ahead.split_at(self.days_worth(at, ahead));
            ahead = rest;
            at = self.after_all(at, today)?;
            (!today.is_empty()).then_some((at, today))
        })
    }

    /// The highest that some strides go.
    pub(super) fn highest(&self, from: Whereabouts, strides: &[Stride]) -> u16 {
        let places = strides.iter().scan(from, |at, stride| {
            *at = self.after(*at, *stride)?;
            Some(*at)
        });
        places
            .chain([from])
            .map(|at| self.altitude(at))
            .max()
            .unwrap_or(0)
    }

    /// The course day by day, as the party means to climb it.
    pub fn plan(&self, course: &Course) -> Vec<DayPlan> {
        let bodies = self.team.fresh_bodies();
        let mut from = Whereabouts::Camp(0);
        let days = self.days_of(from, &course.strides).map(|(to, strides)| {
            let day = DayOut {
                thin_air: self.highest(from, strides) > NUMBERS.air.thin_m
                    && !self.team.party.oxygen,
                roped: self.team.party.ropes > 0,
                ..self.ground(strides)
            };
            from = to;
            let needs =
                |who: usize| self.needs(who, who == self.team.pecking_order[0], &bodies[who], &day);
            DayPlan {
                to: self.place(to),
                class: day.class_met(),
                needs: (0..bodies.len()).map(needs).collect(),
            }
        });
        days.collect()
    }
}
