//! The sentences that go with each kind of odds.

use super::{Expedition, ExpeditionDay, Game, PitchOdds, RouteOdds};
use crate::View;
use crate::units::Units;
use crate::view::duration;

/// "12.5%".
pub fn exactly(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

/// One pitch's odds, in words.
#[derive(Debug, Clone, PartialEq)]
pub struct PitchReport {
    pub title: String,
    pub success: String,
    pub time: String,
    /// Where the rules have any.
    pub fatigue: Option<String>,
    /// Each way that a fall can end: its row of the fall table, its chance, and what happens.
    pub falls: Vec<(String, f64, String)>,
}

impl PitchOdds {
    /// `grade` is the pitch's own.
    pub fn report(&self, view: View, grade: i32) -> PitchReport {
        let rules = view.shown.rules;
        let questions = rules.list(&self.no);
        let raised = view.raised(self.raised_grade);
        let raised = match self.no.is_empty() {
            true => String::new(),
            false => rules.phrase(
                "report.raised",
                &[("grade", &raised), ("questions", &questions)],
            ),
        };
        let title = rules.phrase(
            "report.pitch",
            &[
                ("grade", &view.raised(grade)),
                ("raised", &raised),
                ("name", &self.leader),
                ("against", &view.against(self.score)),
            ],
        );
        let success = match self.automatic {
            true => rules.words("report.automatic").into(),
            false => rules.phrase("report.success", &[("chance", &exactly(self.success))]),
        };
        let [leader, follower] = [self.leader_min, self.second_min].map(duration);
        let fatigue = rules.numbers().fatigue.as_ref().map(|fatigue| {
            let key = match self.fatigue {
                0 => "report.fatigue.none".into(),
                _ => format!("report.fatigue.{}", fatigue.costs),
            };
            rules.phrase(&key, &[("amount", &self.fatigue)])
        });
        PitchReport {
            title,
            success,
            time: rules.phrase(
                "report.time",
                &[("leader", &leader), ("follower", &follower)],
            ),
            fatigue,
            falls: self.falls(view),
        }
    }

    fn falls(&self, view: View) -> Vec<(String, f64, String)> {
        let rules = view.shown.rules;
        let other = |key, chance| (String::new(), chance, rules.term("report", key).into());
        let mut falls = vec![other("hangs", self.hangs)];
        for row in &rules.numbers().fall.rows {
            let chance = self.fall_rows.get(&row.label()).copied().unwrap_or(0.0);
            falls.push((row.label(), chance, view.plain(&row.text.as_str().into())));
        }
        falls.push(other("ground", self.ground));
        falls.push(other("snatched", self.snatched));
        falls.retain(|(_, chance, _)| *chance > 0.0);
        falls
    }
}

impl Expedition {
    /// What the figures come to, and what they take for granted.
    pub fn note(&self, view: View) -> String {
        let rules = view.shown.rules;
        let held = match self.rope_breaks {
            true => rules.words("report.breaks").into(),
            false => rules.phrase("report.does", &[("dice", &self.roped_fall_damage)]),
        };
        let drop_m = f64::from(self.roped_fall_ft) / Units::Feet.per_metre();
        rules.phrase(
            "report.days",
            &[
                ("chance", &exactly(self.anyone_fails)),
                ("drop", &view.length(drop_m)),
                ("held", &held),
            ],
        )
    }
}

impl ExpeditionDay {
    /// "4d20 ft".
    pub fn fall(&self, view: View) -> String {
        self.fall_ft.clone() + view.shown.rules.term("feet", view.shown.units)
    }
}

impl Game<'_> {
    /// How these odds were reached, and how far to trust them.
    pub fn note(&self, ways: &[&RouteOdds]) -> String {
        let rules = self.rules();
        let margin = ways.iter().map(|odds| odds.margin).fold(0.0, f64::max);
        let margin = format!("{:.1}", (margin * 1000.0).ceil() / 10.0);
        let aside = |key, applies: fn(&&RouteOdds) -> bool| match ways.iter().any(applies) {
            true => rules.words(&self.view.by_way(&format!("report.{key}"))),
            false => "",
        };
        self.view.phrase_by_way(
            "report.simulated",
            &[
                ("runs", &ways.first().map_or(0, |odds| odds.runs)),
                ("margin", &margin),
                ("late", &aside("late", |odds| odds.late > 0.0)),
                ("diverted", &aside("diverted", |odds| odds.diverted > 0.0)),
                ("policy", &self.policy()),
            ],
        )
    }
}
