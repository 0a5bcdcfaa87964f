//! The checklist, answered from the state, and what the answers make of a pitch.

use serde::{Deserialize, Serialize};

use super::{Climb, Game};
use crate::cliff::{Question, When};
use crate::rules::d100::{self, UNCLIMBABLE};
use crate::rules::flags::Flags;
use crate::rules::numbers::NUMBERS;
use crate::rules::party::burdens;
use crate::rules::troika;
use crate::rules::wall::Leg;
use crate::view::Units;

/// The questions that are about one climber, and not about the day.
const PERSONAL: [Question; 4] = [
    Question::FullStamina,
    Question::HalfStamina,
    Question::Slot,
    Question::Hands,
];

/// One climber against one leg, now.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(in crate::rules) struct Reckoning {
    pub nos: Flags,
    /// The raised Grade, or the Class.
    pub difficulty: i32,
    /// Skill Total, or what must be rolled on a d100.
    pub score: i32,
    pub automatic: bool,
    pub possible: bool,
    /// For the whole leg, as its leader.
    pub minutes: u32,
}

impl Game<'_> {
    pub(in crate::rules) fn reckon(&self, climb: &Climb, leg: &Leg, who: usize) -> Reckoning {
        self.reckon_as(climb, leg, who, true)
    }

    pub(super) fn reckon_as(&self, climb: &Climb, leg: &Leg, who: usize, leads: bool) -> Reckoning {
        let (climber, fixed) = (&self.party.climbers[who], climb.is_fixed(leg));
        let (mut nos, felt) = self.answers(climb, leg, who);
        let own: i32 = felt.iter().flatten().sum();
        let mut grade = i32::from(leg.grade) + own + nos.count();
        let (difficulty, score, automatic) = if self.is_troika() {
            // A pitch's own condition is a "no", at its own price.
            for (question, by) in [Question::Conditions, Question::Light]
                .into_iter()
                .zip(felt)
            {
                grade -= i32::from(by.is_some() && nos.has(question));
                nos.raise(question, by > Some(0));
            }
            grade += climb
                .shaken
                .iter()
                .filter(|shaken| shaken.same_rock(leg))
                .count() as i32;
            (
                grade,
                climber.skill_total(),
                troika::is_automatic(climber.skill_total(), grade, nos),
            )
        } else {
            let (bad, stormy) = (nos.has(Question::Conditions), self.is_stormy(climb));
            let class = self.class(climb, leg, bad && stormy);
            let harder =
                own * NUMBERS.d100.per_grade + i32::from(bad && !stormy) * NUMBERS.d100.pressure;
            (
                class,
                d100::target(&self.party, who, leads, class, nos) + harder,
                false,
            )
        };
        let easy = fixed || leg.walk;
        let minutes = match () {
            () if fixed => NUMBERS.pace.least_min,
            () if leg.walk => leg.leader_min(leg.grade.into(), climber.ranks),
            () => leg.leader_min(grade, climber.ranks),
        };
        let possible = easy || self.is_troika() || difficulty < UNCLIMBABLE;
        Reckoning {
            nos,
            difficulty,
            score,
            automatic: automatic || easy,
            possible,
            minutes,
        }
    }

    /// The "no" answers, and what the pitch's own conditions add for weather and for light.
    fn answers(&self, climb: &Climb, leg: &Leg, who: usize) -> (Flags, [Option<i32>; 2]) {
        let body = &climb.climbers[who];
        let (day, mut whens) = self.day(climb);
        let mut nos = day
            .with(self.standing)
            .with(burdens(body.items, body.holding));
        nos.raise(
            Question::Gear,
            climb.ropes == 0 || climb.pitons == 0 || self.party.rope_m < leg.rope_m,
        );
        nos.raise(Question::FullStamina, body.health < self.full_health(who));
        nos.raise(
            Question::HalfStamina,
            body.health * 2 <= self.full_health(who),
        );
        let (mut yes, mut no) = climb
            .plan
            .as_ref()
            .map(|plan| (plan.yes, plan.no))
            .unwrap_or_default();
        if who != climb.leader {
            (yes, no) = (
                yes.without(Flags::of(&PERSONAL)),
                no.without(Flags::of(&PERSONAL)),
            );
        }
        nos = nos.with(no).without(yes);
        whens.raise(When::PoorLight, nos.has(Question::Light));
        let mut felt = [None, None];
        for condition in self
            .wall
            .pitch(leg)
            .map_or(&[][..], |pitch| &pitch.conditions)
        {
            let question = condition.when.question();
            if whens.has(condition.when) && !yes.has(question) {
                let worst = &mut felt[usize::from(question == Question::Light)];
                *worst = (*worst).max(Some(condition.grade.into()));
            }
        }
        (nos, felt)
    }

    fn class(&self, climb: &Climb, leg: &Leg, bad_weather: bool) -> i32 {
        let d100 = &NUMBERS.d100;
        let altitude_ft = (f64::from(self.view.cliff.environs.altitude_m) + leg.height_m)
            * Units::Feet.per_metre();
        let gasping = altitude_ft > d100.thin_air_ft && !self.party.oxygen;
        let base = if leg.walk {
            d100.scramble_class
        } else {
            d100.class(leg.grade)
        };
        let class = i32::from(base) + i32::from(bad_weather) + i32::from(gasping);
        match class {
            UNCLIMBABLE.. if leg.descends() && climb.ropes > 0 => d100.descent_class.into(),
            _ => class.min(UNCLIMBABLE),
        }
    }

    pub(super) fn is_class_six(&self, leg: &Leg) -> bool {
        i32::from(NUMBERS.d100.class(leg.grade)) >= UNCLIMBABLE
    }

    /// Of success, at one attempt.
    pub(in crate::rules) fn chance(&self, odds: &Reckoning) -> f64 {
        match odds {
            Reckoning {
                automatic: true, ..
            } => 1.0,
            Reckoning {
                possible: false, ..
            } => 0.0,
            _ if self.is_troika() => troika::success(odds.score, odds.difficulty),
            _ => d100::success(odds.score),
        }
    }

    /// Whether a rope would stop a fall: it takes a piton, a partner, and enough rope, knotted if need be.
    pub(in crate::rules) fn is_roped(&self, climb: &Climb, leg: &Leg, who: usize) -> bool {
        let geared = climb.pitons > 0 && climb.ropes * self.party.rope_m >= leg.rope_m.max(1);
        climb.is_fixed(leg) || (geared && climb.partner(who).is_some())
    }
}
