//! Who is climbing, with what, and by which of the optional rules.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Result;
use crate::cliff::Question;
use crate::keywords::did_you_mean;
use crate::system::{Abilities, Numbers, Rules};
use crate::text::keys;

/// A start that needs no knowledge of when the sun sets.
pub(crate) const NIGHT: &str = "night";
const MOST_CLIMBERS: i32 = 100;
/// A party file takes either name for its list.
const ALIASES: [[&str; 2]; 1] = [["climbers", "climber"]];
/// Climbers who roll different dice are compared by their chances on a pitch of this Grade.
const MIDDLING_GRADE: i32 = 5;

static TYPICAL: LazyLock<Typical> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/rules/party.toml")).expect("a test reads it")
});

#[derive(Deserialize)]
struct Typical {
    names: Vec<String>,
    ropes: i32,
    rope_m: i32,
    pitons: i32,
    provisions_each: i32,
    spacing_ft: i32,
}

/// A character. A score that is left out is the typical one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Climber {
    pub name: String,
    /// Carries something in hand.
    pub holding: bool,
    /// Carries a heavy load.
    pub laden: bool,
    /// By the ids of [`Rules::sheet`]. One climber may have the scores of several systems.
    #[serde(flatten)]
    pub scores: BTreeMap<String, i32>,
    /// Which of the typical party lends the scores that are left out.
    #[serde(skip)]
    like: usize,
}

keywords! {
    /// How often climbers roll, in rules with Classes.
    #[derive(Default)]
    RollEach, "interval" { #[default] Day = "day", Pitch = "pitch" }
}

/// Whatever a party file leaves out is the typical party's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    #[serde(alias = "climber", deserialize_with = "named")]
    pub climbers: Vec<Climber>,
    pub ropes: i32,
    pub rope_m: i32,
    pub pitons: i32,
    /// In all. Six each, unless given.
    pub provisions: Option<i32>,
    /// Checklist answers that are "no" all the way.
    pub no: Vec<Question>,
    /// When it leaves the ground, as "07:30" or "night". An hour after sunrise, unless given.
    #[serde(deserialize_with = "as_text")]
    pub start: Option<String>,
    /// This and the rest are for rules with Classes.
    pub roll_each: RollEach,
    pub known_route: bool,
    pub oxygen: bool,
    /// Of free rope between climbers.
    pub spacing_ft: i32,
    /// Does not break in a long drop, as a 1930s rope does.
    pub modern_rope: bool,
    /// A failed roll means "turn back", and only a fumble is a fall.
    pub generous: bool,
}

/// Without quotes, `07:00` is one of TOML's own times.
fn as_text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let text = |value| match value {
        toml::Value::String(text) => text,
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    };
    Ok(Option::deserialize(from)?.map(text))
}

fn named<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Climber>, D::Error> {
    let mut climbers = Vec::<Climber>::deserialize(from)?;
    for (at, climber) in climbers.iter_mut().enumerate() {
        if climber.name.is_empty() {
            climber.name = Climber::typical(at).name;
        }
    }
    Ok(climbers)
}

impl Climber {
    /// The typical party's climber at this place on the rope.
    pub(super) fn typical(at: usize) -> Self {
        let name = TYPICAL.names.get(at).cloned();
        Self {
            name: name.unwrap_or_else(|| format!("Climber {}", at + 1)),
            like: at,
            ..Self::default()
        }
    }

    /// With every score of this system, and no other's.
    pub fn under(&self, rules: Rules) -> Result<Self> {
        let ids = |rules: Rules| rules.sheet().iter().map(|line| line.id.as_str());
        for id in self.scores.keys() {
            let mut systems = [rules].into_iter().chain(Rules::ALL.iter().copied());
            if !systems.any(|rules| ids(rules).any(|known| known == id)) {
                let hint = did_you_mean(id, ids(rules));
                let known = Vec::from_iter(ids(rules)).join(", ");
                refuse_at!(
                    id,
                    Unknown,
                    "there is no score called `{id}`.{hint} Choose from: {known}"
                );
            }
        }
        let mut scores = BTreeMap::new();
        for line in rules.sheet() {
            let given = self.scores.get(&line.id).copied();
            let score = given.unwrap_or(line.typical_at(self.like));
            within(&line.id, score, line.within[0], line.within[1])?;
            scores.insert(line.id.clone(), score);
        }
        Ok(Self {
            scores,
            like: 0,
            ..self.clone()
        })
    }
}

pub(super) fn within(what: &str, number: i32, least: i32, most: i32) -> Result<()> {
    if !(least..=most).contains(&number) {
        refuse_at!(
            what,
            Limit,
            "`{what}` cannot be {number}: give a number from {least} to {most}"
        );
    }
    Ok(())
}

/// The first of those who climb best.
pub(super) fn leader(party: &[Abilities]) -> usize {
    let merit = |who: &usize| {
        let Abilities { method, climb, .. } = party[*who];
        let needs = method.needs(method.score(climb, MIDDLING_GRADE), MIDDLING_GRADE);
        // The bits of numbers from 0 to 1 sort as the numbers do.
        (method.roll.chance(needs).to_bits(), climb)
    };
    (0..party.len()).rev().max_by_key(merit).unwrap_or(0)
}

impl Default for Party {
    fn default() -> Self {
        Self {
            climbers: (0..TYPICAL.names.len()).map(Climber::typical).collect(),
            ropes: TYPICAL.ropes,
            rope_m: TYPICAL.rope_m,
            pitons: TYPICAL.pitons,
            provisions: None,
            no: Vec::new(),
            start: None,
            roll_each: RollEach::Day,
            known_route: false,
            oxygen: false,
            spacing_ft: TYPICAL.spacing_ft,
            modern_rope: false,
            generous: false,
        }
    }
}

impl Party {
    /// Reads a party file. Its scores are checked by [`Self::under`], once the rules are known.
    pub fn from_toml(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            refuse!("this file is empty. Describe each climber under a line that says [[climber]]");
        }
        let party: Self = keys::read_toml(text, "the party")?;
        let checked = party.check().map(|()| party);
        checked.map_err(|error| keys::located(text, error, &ALIASES))
    }

    /// Reads a party file and puts it [under](Self::under) some rules, so that a bad score has its line too.
    pub fn from_toml_under(text: &str, rules: Rules) -> Result<Self> {
        let party = Self::from_toml(text)?.under(rules);
        party.map_err(|error| keys::located(text, error, &ALIASES))
    }

    /// Drops the last climbers, or adds typical ones.
    pub fn resize(&mut self, size: i32) -> Result<()> {
        within("climbers", size, 1, MOST_CLIMBERS)?;
        self.climbers.truncate(size as usize);
        self.climbers
            .extend((self.climbers.len()..size as usize).map(Climber::typical));
        Ok(())
    }

    /// The party as these rules see it: each climber has every score of this system, and no other's.
    pub fn under(&self, rules: Rules) -> Result<Self> {
        self.check()?;
        let climbers = self.climbers.iter().enumerate().map(|(at, climber)| {
            let filled = climber.under(rules);
            filled.map_err(|error| {
                error
                    .within(&climber.name)
                    .at_key(format!("climbers[{at}]"))
            })
        });
        Ok(Self {
            climbers: climbers.collect::<Result<_>>()?,
            ..self.clone()
        })
    }

    pub fn provisions(&self) -> i32 {
        let usual = TYPICAL.provisions_each * self.climbers.len() as i32;
        self.provisions.unwrap_or(usual)
    }

    pub(super) fn abilities(&self, numbers: &'static Numbers) -> Vec<Abilities> {
        let climbers = self.climbers.iter();
        Vec::from_iter(climbers.map(|climber| numbers.abilities(&climber.scores)))
    }

    pub(super) fn starts_at_night(&self) -> bool {
        let start = self.start.as_ref();
        start.is_some_and(|typed| typed.trim().eq_ignore_ascii_case(NIGHT))
    }

    /// Minutes after midnight, where the start is by the clock.
    pub(super) fn start_min(&self) -> Result<Option<u32>> {
        let read = |typed: &String| {
            let time = typed.trim();
            let (hours, minutes) = time.split_once([':', '.']).unwrap_or((time, "00"));
            match (hours.parse::<u32>(), minutes.parse::<u32>()) {
                (Ok(hour @ ..24), Ok(minute @ ..60)) if minutes.len() == 2 => {
                    Ok(hour * 60 + minute)
                }
                _ => refuse_at!(
                    "start",
                    "`start` cannot be `{typed}`: give a time by the 24-hour clock, such as 07:30, or `{NIGHT}`"
                ),
            }
        };
        let by_clock = self.start.as_ref().filter(|_| !self.starts_at_night());
        by_clock.map(read).transpose()
    }

    fn check(&self) -> Result<()> {
        let size = self.climbers.len().try_into().unwrap_or(i32::MAX);
        within("climbers", size, 1, MOST_CLIMBERS)?;
        within("ropes", self.ropes, 0, 999)?;
        within("rope_m", self.rope_m, 5, 999)?;
        within("pitons", self.pitons, 0, 999)?;
        within("provisions", self.provisions(), 0, 999)?;
        within("spacing_ft", self.spacing_ft, 1, 200)?;
        self.start_min().map(drop)
    }
}
