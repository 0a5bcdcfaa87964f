//! A creature's numbers in a system, worked out from those that the cliff gives it.

use std::collections::BTreeMap;

use super::Rules;
use super::formula::Formula;
use crate::Result;
use crate::cliff::Creature;

/// What a formula can start from. `damage` is the mean of one blow, and `flies` is 0 or 1.
pub const GIVEN: [&str; 6] = [
    "skill",
    "stamina",
    "initiative",
    "armour",
    "damage",
    "flies",
];
const MOST_STATS: usize = 100;

/// Each comes after those that it uses.
#[derive(Debug)]
pub struct Stats(Vec<(String, Formula)>);

/// One of a creature's numbers.
pub struct Stat {
    pub name: &'static str,
    pub number: f64,
    /// What is printed, where that is not the number.
    pub text: Option<&'static str>,
}

impl Stats {
    pub fn new(mut waiting: BTreeMap<String, Formula>) -> Result<Self> {
        if waiting.len() > MOST_STATS {
            refuse_at!("stats", Limit, "[stats] holds at most {MOST_STATS} numbers");
        }
        let mut stats = Self(Vec::new());
        while let Some((first, formula)) = waiting.first_key_value() {
            let is_unknown = |name: &&String| stats.names().all(|known| known != *name);
            let ready = waiting
                .iter()
                .find(|(_, formula)| !formula.names().any(|name| is_unknown(&name)));
            let Some((name, _)) = ready else {
                let name = formula.names().find(is_unknown).unwrap_or(first);
                let given = GIVEN.join(", ");
                refuse_at!(
                    format!("stats.{first}"),
                    Unknown,
                    "stats.{first}: `{name}` cannot be worked out. A stat is made from other stats, and from: {given}"
                );
            };
            let name = name.clone();
            stats.0.extend(waiting.remove_entry(&name));
        }
        Ok(stats)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.0.iter().map(|(name, _)| name.as_str());
        GIVEN.into_iter().chain(own)
    }
}

impl Rules {
    /// Those given come first, so a stat that shares a name with one is the later.
    pub(crate) fn stats(self, creature: &Creature) -> Vec<Stat> {
        let given = [
            creature.skill.into(),
            creature.stamina.into(),
            creature.initiative.into(),
            creature.armour.into(),
            self.numbers().harm(creature.damage).mean(),
            u8::from(creature.flies).into(),
        ];
        let given = GIVEN.into_iter().zip(given).map(|(name, number)| Stat {
            name,
            number,
            text: None,
        });
        let mut stats = Vec::from_iter(given);
        for (name, formula) in &self.system().stats.0 {
            let (number, text) = formula.work_out(|used| {
                let known = stats.iter().find(|stat| stat.name == used);
                known.map_or(0.0, |stat| stat.number)
            });
            let number = number.into();
            stats.push(Stat { name, number, text });
        }
        stats
    }
}
