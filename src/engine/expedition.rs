//! The exact odds of an expedition, in rules with Classes.

use serde::Serialize;

use super::classes::{Going, RopeTeam, breaks_rope};
use super::flags::Flags;
use super::party::{leader, within};
use super::pitch_odds::MOST_GRADE;
use super::{Body, Party};
use crate::cliff::Question;
use crate::system::{Classes, Rules, UNCLIMBABLE};
use crate::{Error, Result};

const MOST_DAYS: usize = 1000;

/// Days of an expedition as typed: `4`, `4w` in bad weather, `4a` in thin air, `2x14` for a fortnight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    class: i32,
    bad_weather: bool,
    thin_air: bool,
    down: bool,
    days: usize,
}

fn classes(rules: Rules) -> Result<&'static Classes> {
    let classes = rules.numbers().classes.as_ref();
    classes.ok_or_else(|| error!(Conflict, "{rules} has no Classes"))
}

impl Stage {
    /// One roll, on a pitch of this Grade.
    pub fn pitch(rules: Rules, grade: i32, down: bool) -> Result<Self> {
        within("grade", grade, 0, MOST_GRADE)?;
        let class = classes(rules)?.of(grade as u8);
        if class >= UNCLIMBABLE && !down {
            refuse!(
                Forbidden,
                "Grade {grade} is Class {class}, which can be descended on ropes but not climbed"
            );
        }
        Ok(Self {
            class,
            bad_weather: false,
            thin_air: false,
            down,
            days: 1,
        })
    }
}

impl std::str::FromStr for Stage {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.trim().to_lowercase();
        let (day, days) = text.split_once(['x', '×']).unwrap_or((&text, "1"));
        match (day.trim_end_matches(['w', 'a']).parse(), days.parse()) {
            (Ok(class @ 1..=UNCLIMBABLE), Ok(days @ 1..=MOST_DAYS)) => Ok(Self {
                class,
                bad_weather: day.contains('w'),
                thin_air: day.contains('a'),
                down: false,
                days,
            }),
            _ => refuse!(
                "`{typed}` is not a day's Class. Give 1 to 6, then `w` for bad weather, `a` for altitude \
                 or `x3` for three such days: 2x14,4,4w,5a"
            ),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Expedition {
    pub days: Vec<ExpeditionDay>,
    pub climbers: Vec<ExpeditionClimber>,
    /// The chance that anyone fails a roll on any day.
    pub anyone_fails: f64,
    /// A fall that the partner holds.
    pub roped_fall_ft: i32,
    pub roped_fall_damage: String,
    pub rope_breaks: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExpeditionDay {
    /// After weather and altitude.
    pub class: i32,
    /// For each climber.
    pub needs: Vec<i32>,
    /// With no rope to stop it.
    pub fall_ft: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExpeditionClimber {
    pub name: String,
    pub leads: bool,
    /// At least once.
    pub fails: f64,
    pub fumbles: f64,
}

impl Expedition {
    /// The exact odds, with one roll a day.
    pub fn new(rules: Rules, stages: &[Stage], party: &Party) -> Result<Self> {
        if !(1..=MOST_DAYS).contains(&stages.iter().map(|stage| stage.days).sum()) {
            refuse!(Limit, "an expedition lasts from 1 to {MOST_DAYS} days");
        }
        let party = &party.under(rules)?;
        let abilities = &party.abilities(rules.numbers());
        let team = RopeTeam {
            classes: classes(rules)?,
            party,
            abilities,
        };
        let mut days = Vec::new();
        for stage in stages {
            let Some(day) = ExpeditionDay::new(rules, &team, stage) else {
                let day = days.len() + 1;
                refuse!(
                    Forbidden,
                    "day {day} comes to Class {UNCLIMBABLE}, which cannot be climbed. Wait out the weather, take \
                     oxygen or find an easier way"
                );
            };
            days.extend(std::iter::repeat_n(day, stage.days));
        }
        let ever =
            |safe: &dyn Fn(&ExpeditionDay) -> f64| 1.0 - days.iter().map(safe).product::<f64>();
        let climber = |who: usize| {
            let check = &abilities[who].method.roll;
            let steady = check
                .rolls()
                .filter(|(roll, _)| *roll < team.classes.fumble);
            let no_fumble = steady.map(|(_, chance)| chance).sum();
            ExpeditionClimber {
                name: party.climbers[who].name.clone(),
                leads: who == leader(abilities),
                fails: ever(&|day| check.chance(day.needs[who])),
                fumbles: ever(&|_| no_fumble),
            }
        };
        let climbers = Vec::from_iter((0..abilities.len()).map(climber));
        let all_safe: f64 = climbers.iter().map(|one| 1.0 - one.fails).product();
        Ok(Self {
            anyone_fails: 1.0 - all_safe,
            days,
            climbers,
            roped_fall_ft: party.spacing_ft,
            roped_fall_damage: rules.numbers().fall.dice(party.spacing_ft).to_string(),
            rope_breaks: breaks_rope(team.classes, party, party.spacing_ft),
        })
    }
}

impl ExpeditionDay {
    /// None if it cannot be climbed.
    fn new(rules: Rules, team: &RopeTeam, stage: &Stage) -> Option<Self> {
        let party = team.party;
        let going = Going {
            class: stage.class,
            bad_weather: stage.bad_weather || party.no.contains(&Question::Conditions),
            thin_air: stage.thin_air && !party.oxygen,
            roped_descent: stage.down && party.ropes > 0,
        };
        let leader = leader(team.abilities);
        let needs = |(who, climber)| {
            let body = Body::fresh(climber);
            let mut nos = Flags::of(&party.no).with(body.encumbrances(rules.numbers()));
            nos.raise(Question::Gear, party.ropes == 0 || party.pitons == 0);
            team.target(who, who == leader, &going, nos)
        };
        let climbers = party.climbers.iter().zip(team.abilities);
        let (class, _) = going.class();
        (class < UNCLIMBABLE).then(|| Self {
            class,
            needs: climbers.enumerate().map(needs).collect(),
            fall_ft: team.classes.fall_ft(class).to_string(),
        })
    }
}
