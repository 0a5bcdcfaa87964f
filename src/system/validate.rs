//! What a referee's own system must satisfy, so that it can be played and printed.

use std::ops::RangeInclusive;

use super::formula::is_name;
use super::phrasebook::{blanks, common, common_keys};
use super::{Cost, DAY, Numbers, System};
use crate::Result;
use crate::cliff::Test;
use crate::keywords::did_you_mean;

const MOST_TRAITS: usize = 30;
const LONGEST_NAME: usize = 60;
/// A climber has these besides the sheet's scores.
const RESERVED: [&str; 3] = ["name", "holding", "laden"];
/// What the engine fills in a phrase, besides the blanks that the common phrase uses.
const SPARE_BLANKS: [(&str, &[&str]); 4] = [
    ("grade", &["name"]),
    ("against", &["+score"]),
    ("condition", &["comparison"]),
    ("stats", &["dice"]),
];

impl System {
    pub(super) fn validate(&self) -> Result<()> {
        self.numbers.check_sheet()?;
        self.numbers.check_rolls()?;
        self.numbers.check_harm()?;
        self.numbers.check_times()?;
        self.check_words()?;
        self.check_reference()
    }

    fn check_words(&self) -> Result<()> {
        for (key, phrase) in &self.words.0 {
            let is_themed_coin = key.starts_with("coin-of.");
            let Some(usual) = common(if is_themed_coin { "coin" } else { key }) else {
                let hint = did_you_mean(key, common_keys());
                refuse_at!(
                    format!("words.{key}"),
                    Unknown,
                    "words: there is no phrase called `{key}`.{hint}"
                );
            };
            let mut known = Vec::from_iter(blanks(usual));
            let spare = SPARE_BLANKS.iter().filter(|(of, _)| of == key);
            known.extend(spare.flat_map(|(_, spare)| *spare));
            let is_stats = key == "stats";
            known.extend(self.stats.names().filter(|_| is_stats));
            let is_known = |blank: &&str| {
                let unsigned = blank.strip_prefix('+').filter(|_| is_stats);
                known.contains(&unsigned.unwrap_or(blank))
            };
            if let Some(blank) = blanks(phrase).find(|blank| !is_known(blank)) {
                let known = known.join(", ");
                refuse_at!(
                    format!("words.{key}"),
                    Unknown,
                    "words.{key}: nothing fills <{blank}>. Its blanks are: {known}"
                );
            }
        }
        Ok(())
    }

    fn check_reference(&self) -> Result<()> {
        let reference = &self.reference;
        if !self.numbers.fall.rows.is_empty() && reference.falls.columns.len() != 2 {
            refuse_at!(
                "falls.columns",
                "falls.columns: a fall table has two columns"
            );
        }
        let sections = reference
            .sections
            .iter()
            .map(|section| ("reference", section));
        for (key, section) in sections.chain([("falls", &reference.falls)]) {
            let width = section.columns.len();
            let heading = &section.heading;
            if width == 0 && !section.rows.is_empty() {
                refuse_at!(key, "the rows under “{heading}” need `columns`");
            }
            if section.rows.iter().any(|row| row.len() != width) {
                refuse_at!(
                    key,
                    "each row under “{heading}” needs a cell for each of its {width} columns"
                );
            }
        }
        Ok(())
    }
}

impl Numbers {
    fn check_sheet(&self) -> Result<()> {
        if !(1..=LONGEST_NAME).contains(&self.name.trim().chars().count()) {
            refuse_at!("name", Limit, "`name` has from 1 to {LONGEST_NAME} letters");
        }
        if self.sheet.len() > MOST_TRAITS {
            refuse_at!("sheet", Limit, "a sheet has at most {MOST_TRAITS} scores");
        }
        let ids = || self.sheet.iter().map(|line| line.id.as_str());
        for (at, line) in self.sheet.iter().enumerate() {
            let key = |field| format!("sheet[{at}].{field}");
            let id = line.id.as_str();
            if !is_name(id) || RESERVED.contains(&id) {
                refuse_at!(
                    key("id"),
                    "sheet: `{id}` cannot be an id. Use small letters, digits and _"
                );
            }
            if ids().take(at).any(|other| other == id) {
                refuse_at!(key("id"), Conflict, "sheet: two scores are called `{id}`");
            }
            let [least, most] = line.within;
            let fits = |score| (least..=most).contains(score);
            if line.typical.is_empty() || !line.typical.iter().all(fits) {
                refuse_at!(
                    key("typical"),
                    "sheet: `{id}` needs `typical` scores from {least} to {most}"
                );
            }
        }
        for (key, formula) in self.formulas() {
            if let Some(name) = formula.names().find(|name| ids().all(|id| id != *name)) {
                let hint = did_you_mean(name, ids());
                refuse_at!(
                    key,
                    Unknown,
                    "the sheet has no score called `{name}`.{hint}"
                );
            }
        }
        Ok(())
    }

    fn check_rolls(&self) -> Result<()> {
        if self.climb.last().is_none_or(|last| last.only.is_some()) {
            refuse_at!(
                "climb",
                "the last [[climb]] must be for everyone, with no `only`"
            );
        }
        for (at, method) in self.climb.iter().enumerate() {
            let key = |field| format!("climb[{at}].{field}");
            if method.roll.is_under() != (method.per_grade < 0) {
                refuse_at!(
                    key("per_grade"),
                    "climb: a higher Grade must be harder, so `per_grade` is negative for a roll `under`, \
                     and otherwise positive"
                );
            }
            if method.each_ft.is_some_and(|feet| feet < 10) {
                refuse_at!(key("each_ft"), Limit, "climb: `each_ft` is at least 10");
            }
            if self.classes.is_some() && !method.roll.is_under() {
                refuse_at!(
                    key("roll"),
                    Conflict,
                    "climb: with [classes], the roll is `under`"
                );
            }
        }
        if let Some(test) = Test::ALL.iter().find(|test| !self.test.contains_key(test)) {
            refuse_at!(
                "test",
                "[test] has no `{test}`. Give it, or give `any` for all the rest"
            );
        }
        for (key, check) in self.checks() {
            if check.against.is_some() {
                refuse_at!(key, "only a [[climb]] is rolled `against` the pitch");
            }
            if self.luck.is_none() && check.spends_luck {
                refuse_at!(
                    key,
                    "a test `spends_luck`, so [luck] must say which score that is"
                );
            }
        }
        Ok(())
    }

    fn check_harm(&self) -> Result<()> {
        for (harm, damage) in &self.harm {
            let rolls = damage.dice.0.results().len();
            if ![0, rolls].contains(&damage.table.len()) {
                refuse_at!(
                    format!("harm.{harm}.table"),
                    "harm.{harm}: its table needs {rolls} numbers, one for each roll"
                );
            }
        }
        let fall = &self.fall;
        if fall.damage.is_none() && fall.fatal_past_m.is_none() {
            refuse_at!(
                "fall",
                "[fall] needs `damage` or `fatal_past_m`, for a fall to the ground"
            );
        }
        let needs_damage = self.classes.is_some() || fall.rows.iter().any(|row| row.drop_ft > 0);
        if needs_damage && fall.damage.is_none() {
            refuse_at!("fall", "[fall] needs `damage`, to say what a drop does");
        }
        if fall.test.is_none() && self.classes.is_none() {
            refuse_at!(
                "fall",
                "[fall] needs `test`, the roll that a roped climber makes"
            );
        }
        if self.dying.fed && self.rest.recover.is_none() {
            refuse_at!(
                "dying.fed",
                "the dying are `fed`, so [rest] must say how they `recover`"
            );
        }
        let costs = self.fatigue.as_ref().map(|fatigue| fatigue.costs);
        if costs == Some(Cost::Exhaustion) && self.exhaustion.is_none() {
            refuse_at!(
                "fatigue.costs",
                "fatigue costs exhaustion, so [exhaustion] must say what that does"
            );
        }
        Ok(())
    }

    /// A step of no time would never end, and a huge one would overflow the clock.
    fn check_times(&self) -> Result<()> {
        let within = |field: &str, number: u32, range: RangeInclusive<u32>| {
            let (least, most) = (range.start(), range.end());
            if !range.contains(&number) {
                refuse_at!(
                    field,
                    Limit,
                    "`{field}` cannot be {number}: give a number from {least} to {most}"
                );
            }
            Ok(())
        };
        let day = &self.day;
        let pace = &self.pace;
        let policy = &self.policy;
        within("day.spare_min", day.spare_min, 0..=DAY)?;
        within("day.twilight_min", day.twilight_min, 0..=DAY)?;
        let start = day.start_after_sunrise_min;
        within("day.start_after_sunrise_min", start, 0..=DAY)?;
        within("day.sunless_start_min", day.sunless_start_min, 0..=DAY)?;
        within("day.sleep_min", day.sleep_min, 60..=DAY)?;
        within("day.wait_min", day.wait_min, 10..=DAY)?;
        within("pace.per_grade_min", pace.per_grade_min, 0..=120)?;
        within("pace.least_min", pace.least_min, 1..=120)?;
        within("pace.down_times", pace.down_times, 1..=10)?;
        within("pace.abseil_min", pace.abseil_min, 1..=120)?;
        within("pace.hexes_a_pitch", pace.hexes_a_pitch, 1..=10)?;
        within("rope.anchor_fails_on", self.rope.anchor_fails_on, 1..=5)?;
        within("rope.haul_min", self.rope.haul_min, 0..=240)?;
        within("deadline.every_min", self.deadline.every_min, 10..=DAY)?;
        within("policy.most_days", policy.most_days, 1..=100)?;
        if !(0.01..=1.0).contains(&policy.least_chance) {
            refuse_at!(
                "policy.least_chance",
                Limit,
                "`policy.least_chance` runs from 0.01 to 1"
            );
        }
        if let Some(fatigue) = &self.fatigue {
            within("fatigue.each_min", fatigue.each_min, 1..=DAY)?;
        }
        if let Some(recover) = &self.rest.recover {
            within("rest.recover.after_min", recover.after_min.into(), 0..=DAY)?;
        }
        if let Some(damage) = &self.fall.damage {
            within("fall.damage.each_ft", damage.each_ft.into(), 1..=1000)?;
        }
        Ok(())
    }
}
