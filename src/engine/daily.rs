//! A party that climbs by whole days, as it does on a mountain: what each climber must roll, in any system.

use super::classes::{Going, RopeTeam, breaks_rope};
use super::flags::Flags;
use super::party::leader;
use super::{Body, Party};
use crate::Result;
use crate::cliff::Question;
use crate::system::{Abilities, Numbers, Rules};

/// One day's climbing.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DayOut {
    /// The worst that is met.
    pub class: i32,
    pub bad_weather: bool,
    pub thin_air: bool,
    pub down: bool,
    pub dark: bool,
    pub laden: bool,
    pub roped: bool,
}

impl DayOut {
    fn going(&self) -> Going {
        Going {
            class: self.class,
            bad_weather: self.bad_weather,
            thin_air: self.thin_air,
            roped_descent: self.down,
        }
    }

    /// After weather and thin air.
    pub fn class_met(&self) -> i32 {
        self.going().class().0
    }
}

#[derive(Debug)]
pub(crate) struct DayParty {
    pub numbers: &'static Numbers,
    pub party: Party,
    pub abilities: Vec<Abilities>,
    /// The climbers, with the best leader first.
    pub pecking_order: Vec<usize>,
}

impl DayParty {
    pub fn new(rules: Rules, party: &Party) -> Result<Self> {
        let party = party.under(rules)?;
        let abilities = party.abilities(rules.numbers());
        let mut left = abilities.clone();
        let mut climbers = Vec::from_iter(0..left.len());
        let pecking_order = (0..left.len()).map(|_| {
            let best = leader(&left);
            left.remove(best);
            climbers.remove(best)
        });
        Ok(Self {
            numbers: rules.numbers(),
            pecking_order: pecking_order.collect(),
            party,
            abilities,
        })
    }

    pub fn fresh_bodies(&self) -> Vec<Body> {
        let climbers = self.party.climbers.iter().zip(&self.abilities);
        climbers.map(Body::fresh).collect()
    }

    /// What a climber's dice need, unless they need no roll. `grade` gives the Grade that stands for a Class.
    pub fn needs(
        &self,
        who: usize,
        leads: bool,
        body: &Body,
        day: &DayOut,
        grade: impl Fn(i32) -> u8,
    ) -> Option<i32> {
        let own = &self.abilities[who];
        let mut nos = Flags::of(&self.party.no).with(body.encumbrances(self.numbers));
        nos.raise(Question::Gear, !day.roped);
        nos.raise(Question::Slot, day.laden);
        nos.raise(Question::Light, day.dark);
        nos = nos.with(body.hurts(own.health));
        if let Some(classes) = &self.numbers.classes {
            let team = RopeTeam {
                classes,
                party: &self.party,
                abilities: &self.abilities,
            };
            return Some(team.target(who, leads, &day.going(), nos));
        }
        let (class, left_over) = day.going().class();
        let grade =
            i32::from(grade(class - i32::from(day.roped && !leads))) + left_over + nos.count();
        let score = own
            .method
            .score(own.climb + body.handicap(self.numbers), grade);
        let is_calm = nos.count() == 0 && !day.bad_weather && !day.thin_air;
        (!(is_calm && own.method.is_automatic(score, grade)))
            .then(|| own.method.needs(score, grade))
    }

    /// Whether the rope parts when it holds a drop of this length.
    pub fn rope_parts(&self, drop_ft: i32) -> bool {
        let classes = self.numbers.classes.as_ref();
        classes.is_some_and(|classes| breaks_rope(classes, &self.party, drop_ft))
    }
}
