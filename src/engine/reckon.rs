//! The checklist, answered from the state, and what the answers make of a pitch.

use serde::{Deserialize, Serialize};

use super::classes::{Going, RopeTeam, SPENT};
use super::fall::feet;
use super::flags::Flags;
use super::{Climb, Engine, Leg, pace};
use crate::cliff::{Question, When};
use crate::system::{Classes, UNCLIMBABLE};

/// The questions that are about one climber, and not about the day.
pub(super) const PERSONAL: [Question; 4] = [
    Question::FullStamina,
    Question::HalfStamina,
    Question::Slot,
    Question::Hands,
];

/// One climber against one leg, now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reckoning {
    pub nos: Flags,
    /// The raised Grade, or the Class.
    pub difficulty: i32,
    /// What is added to the dice, or what they must be at or under.
    pub score: i32,
    pub automatic: bool,
    pub possible: bool,
    /// After the first, on a long pitch.
    pub more_rolls: u8,
    /// For the whole leg, as its leader.
    pub minutes: u32,
}

/// The checklist for one climber.
struct Answers {
    nos: Flags,
    /// The Grades that the pitch's own conditions add for the weather, and for the light, where it has any that hold.
    felt: [Option<i32>; 2],
    /// The rock itself makes conditions bad.
    poor_footing: bool,
}

impl Engine<'_> {
    pub fn reckon(&self, climb: &Climb, leg: &Leg, who: usize) -> Reckoning {
        self.reckon_as(climb, leg, who, true)
    }

    pub(super) fn reckon_as(&self, climb: &Climb, leg: &Leg, who: usize, leads: bool) -> Reckoning {
        let answers = self.answers(climb, leg, who);
        let ruled = climb.plan.as_ref().map_or(0, |plan| plan.harder.into());
        let mut odds = match &self.numbers.classes {
            Some(classes) => self.by_class(classes, climb, leg, (who, leads), &answers, ruled),
            None => self.by_grade(climb, leg, who, &answers, ruled),
        };
        let pace = &self.numbers.pace;
        let abilities = &self.abilities[who];
        let is_fixed = climb.is_fixed(leg);
        if is_fixed {
            odds.minutes = pace.least_min;
        } else if leg.walk {
            odds.minutes = pace::leader_min(pace, leg, leg.grade.into(), abilities);
        }
        odds.automatic |= is_fixed || leg.walk;
        odds.possible |= is_fixed || leg.walk;
        odds
    }

    fn by_grade(
        &self,
        climb: &Climb,
        leg: &Leg,
        who: usize,
        answers: &Answers,
        ruled: i32,
    ) -> Reckoning {
        let abilities = &self.abilities[who];
        let method = abilities.method;
        let shaken = climb.shaken.iter().filter(|shaken| shaken.same_rock(leg));
        let mut nos = answers.nos;
        let mut grade = i32::from(leg.grade) + nos.count() + shaken.count() as i32 + ruled;
        // A pitch's own condition is a "no" at its own price, though never under the price of poor footing.
        let [weather, light] = answers.felt;
        let weather = weather.map(|by| if answers.poor_footing { by.max(1) } else { by });
        for (question, by) in [(Question::Conditions, weather), (Question::Light, light)] {
            if let Some(by) = by {
                grade += by - i32::from(nos.has(question));
                nos.raise(question, by > 0);
            }
        }
        let merit = abilities.climb + climb.climbers[who].handicap(self.numbers);
        let score = method.score(merit, grade);
        let left_ft = feet(leg.length_m) / if climb.is_hanging() { 2 } else { 1 };
        let more_rolls = method.each_ft.map(|each| (left_ft - 1) / i32::from(each));
        Reckoning {
            nos,
            difficulty: grade,
            score,
            automatic: nos.count() == 0 && method.is_automatic(score, grade),
            possible: method.hardest.is_none_or(|hardest| grade <= hardest),
            more_rolls: more_rolls.unwrap_or(0).clamp(0, u8::MAX.into()) as u8,
            minutes: pace::leader_min(&self.numbers.pace, leg, grade, abilities),
        }
    }

    fn by_class(
        &self,
        classes: &Classes,
        climb: &Climb,
        leg: &Leg,
        (who, leads): (usize, bool),
        answers: &Answers,
        ruled: i32,
    ) -> Reckoning {
        let nos = answers.nos;
        let is_bad = nos.has(Question::Conditions);
        let said = climb.plan.as_ref().map(|plan| plan.no).unwrap_or_default();
        let passing = self.weather(climb).0.with(self.standing).with(said);
        let pressed = self.pressure(climb).map(|pressure| pressure.question);
        let is_lasting = answers.poor_footing || pressed == Some(Question::Conditions);
        let altitude_m = f64::from(self.cliff.environs.altitude_m) + leg.height_m;
        let going = Going {
            class: match leg.walk {
                true => classes.scramble.into(),
                false => classes.of(leg.grade),
            },
            bad_weather: is_bad && passing.has(Question::Conditions),
            thin_air: f64::from(feet(altitude_m)) > classes.thin_air_ft && !self.party.oxygen,
            roped_descent: leg.descends() && self.has_rope_for(climb, leg),
        };
        let team = RopeTeam {
            classes,
            party: &self.party,
            abilities: &self.abilities,
        };
        let abilities = &self.abilities[who];
        let grades = answers.felt.iter().flatten().sum::<i32>() + ruled;
        let score = team.target(who, leads, &going, nos)
            + abilities.method.per_grade * grades
            + classes.lasting * i32::from(is_bad && is_lasting)
            + climb.climbers[who].handicap(self.numbers);
        let (class, _) = going.class();
        let grade = i32::from(leg.grade) + grades + nos.count();
        Reckoning {
            nos,
            difficulty: class,
            score,
            possible: class < UNCLIMBABLE,
            minutes: pace::leader_min(&self.numbers.pace, leg, grade, abilities),
            ..Reckoning::default()
        }
    }

    fn answers(&self, climb: &Climb, leg: &Leg, who: usize) -> Answers {
        let body = &climb.climbers[who];
        let full_health = self.abilities[who].health;
        let pitch = self.network.pitch(leg);
        let (day, mut whens) = self.day(climb);
        let is_streaming = whens.has(When::Wet) && pitch.is_some_and(|pitch| pitch.damp);
        let poor_footing = leg.poor_footing || is_streaming;
        let is_short = self.party.rope_m < leg.rope_m;
        let mut nos = day
            .with(self.standing)
            .with(body.encumbrances(self.numbers));
        nos.raise(
            Question::Gear,
            climb.ropes.min(climb.pitons) == 0 || is_short,
        );
        nos = nos.with(body.hurts(full_health));
        nos.raise(Question::Conditions, poor_footing);
        if let Some(burden) = self.burden() {
            nos.raise(burden.question, climb.carrying && !climb.hauls(leg));
        }
        let (yes, no) = overruled(climb, who);
        nos = nos.with(no).without(yes);
        whens.raise(When::PoorLight, nos.has(Question::Light));
        let mut felt = [None, None];
        for condition in pitch.iter().flat_map(|pitch| &pitch.conditions) {
            let question = condition.when.question();
            if whens.has(condition.when) && !yes.has(question) {
                let worst = &mut felt[usize::from(question == Question::Light)];
                *worst = (*worst).max(Some(condition.grade.into()));
            }
        }
        Answers {
            nos,
            felt,
            poor_footing,
        }
    }

    /// Of success at one attempt, before any dice are rolled.
    pub(super) fn chance(&self, who: usize, odds: &Reckoning) -> f64 {
        if odds.automatic || !odds.possible {
            return u8::from(odds.automatic).into();
        }
        let method = self.abilities[who].method;
        let each = method
            .roll
            .chance(method.needs(odds.score, odds.difficulty));
        (0..=odds.more_rolls).map(|_| each).product()
    }

    /// Whether dice will be asked for, and the chance as things stand. A roll that stands for the day has decided it.
    pub fn prospect(&self, climb: &Climb, odds: &Reckoning) -> (bool, f64) {
        let who = climb.leader;
        let standing = climb.climbers[who].day_roll;
        match standing.filter(|_| odds.possible && !odds.automatic) {
            Some(roll) => {
                let check = &self.abilities[who].method.roll;
                let passes = roll == SPENT || check.passes(roll, odds.score);
                (false, u8::from(passes).into())
            }
            None => (!odds.automatic, self.chance(who, odds)),
        }
    }

    /// Knotted, if need be.
    pub(super) fn has_rope_for(&self, climb: &Climb, leg: &Leg) -> bool {
        climb.ropes * self.party.rope_m >= leg.rope_m.max(1)
    }

    /// Whether a rope would stop a fall: it takes a piton, a partner, and enough rope.
    pub fn is_roped(&self, climb: &Climb, leg: &Leg, who: usize) -> bool {
        let is_geared = climb.pitons > 0 && self.has_rope_for(climb, leg);
        climb.is_fixed(leg) || climb.is_rigged() || (is_geared && climb.partner(who).is_some())
    }
}

/// The referee's own "yes" and "no" answers, as far as they are about this climber.
fn overruled(climb: &Climb, who: usize) -> (Flags, Flags) {
    let Some(plan) = &climb.plan else {
        return Default::default();
    };
    let others = if who == climb.leader {
        Flags::default()
    } else {
        Flags::of(&PERSONAL)
    };
    (plan.yes.without(others), plan.no.without(others))
}
