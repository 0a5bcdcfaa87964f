//! Events in words.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cliff::{Effect, Prose, Question};
use crate::grammar::capitalised;
use crate::rules::Game;
use crate::rules::engine::{About, Event};
use crate::rules::wall::{Leg, Spot};
use crate::view::{DAY, clock, duration};

/// One line of a climb's log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Line {
    /// The first is 1.
    pub day: u32,
    pub clock: String,
    /// Its key in `tables/rules/log.toml`, such as `falls`.
    pub kind: &'static str,
    pub text: String,
    /// For the referee alone.
    pub secret: bool,
}

pub(super) fn day(clock: u32) -> u32 {
    clock / DAY + 1
}

impl Game<'_> {
    pub(in crate::rules) fn lines(&self, events: &[Event]) -> Vec<Line> {
        events
            .iter()
            .map(|event| self.line(event))
            .filter(|line| !line.text.is_empty())
            .collect()
    }

    fn line(&self, event: &Event) -> Line {
        let [first, second, third, fourth] = event
            .numbers
            .map(|number| number.to_string().replace('-', "−"));
        let time = duration(event.numbers[0].max(0) as u32);
        let text = self.view.shown.rules.phrase(
            &format!("log.{}", event.kind),
            &[
                ("who", &self.party.climbers[event.who].name),
                ("about", &self.about(event)),
                ("time", &time),
                ("1", &first),
                ("2", &second),
                ("3", &third),
                ("4", &fourth),
            ],
        );
        let text = self.view.plain(&text.into());
        Line {
            day: day(event.clock),
            clock: clock(event.clock),
            kind: event.kind.trim_start_matches("secret."),
            text: if matches!(event.about, About::Leg(_) | About::Creature(_)) {
                capitalised(&text)
            } else {
                text
            },
            secret: event.kind.starts_with("secret."),
        }
    }

    fn about(&self, event: &Event) -> String {
        let (view, cliff, rules) = (self.view, self.view.cliff, self.view.shown.rules);
        match event.about {
            About::Nothing => String::new(),
            About::Leg(leg) => self.rated(&leg),
            About::Heading(leg) => leg.direction.to_string(),
            About::Spot(spot) => self.spot_name(spot),
            About::Pitch(pitch) => cliff.pitches[pitch].feature.to_string(),
            About::Climber(who) => self.party.climbers[who].name.clone(),
            About::Answers(nos) => {
                let answer = |question: &Question| {
                    rules.words(if nos.has(*question) {
                        "log.bits.no"
                    } else {
                        "log.bits.yes"
                    })
                };
                let asked = Question::ALL
                    .iter()
                    .map(|question| format!("{} {}.", view.question(*question), answer(question)));
                asked.collect::<Vec<_>>().join(" ")
            }
            About::Test(test) => rules.term("test", test).into(),
            About::Effect(cause) => view.plain(&view.effect(self.effect(cause))),
            About::Creature(cause) => match self.effect(cause) {
                Effect::Meet { creature, .. } => view.creature_name(creature),
                _ => String::new(),
            },
            About::Encounter(row) => {
                let row = &cliff.encounters.rows[row];
                let name = if row.name.is_empty() {
                    row.kind.word()
                } else {
                    &row.name
                };
                format!("{name}. {}", view.plain(&row.secret))
                    .trim_end()
                    .into()
            }
            About::Sign(row) => view.plain(&cliff.encounters.rows[row].text),
            About::FallRow(number) => {
                let row = view
                    .fall_table()
                    .rows
                    .iter()
                    .find(|row| row[0].0 == number.to_string());
                row.map_or_else(String::new, |row| view.plain(&row[1]))
            }
            About::Sky(sky) => {
                let sky = &cliff.weather.flower[sky];
                format!("{}. {}", sky.name, view.plain(&view.sky(sky)))
                    .trim_end()
                    .into()
            }
            About::Pressure => cliff
                .pressure
                .iter()
                .map(|pressure| capitalised(&pressure.name))
                .collect(),
            About::Daylight => self.daylight(event.clock).unwrap_or_default(),
            About::Term(group, word) => rules.term(group, word).into(),
        }
    }

    /// "5 h of daylight left".
    pub(super) fn daylight(&self, clock: u32) -> Option<String> {
        let rules = self.view.shown.rules;
        self.daylight_left(clock).map(|left| match left {
            0 => rules.words("log.bits.dark").into(),
            _ => rules.phrase("log.bits.daylight", &[("time", &duration(left))]),
        })
    }

    /// "Tree Ledge (S4)" or "hex 0307 (slab)".
    pub(in crate::rules) fn spot_name(&self, spot: Spot) -> String {
        let id = self.wall.id(spot);
        let Spot::Hex(column, row) = spot else {
            return self.view.place(&id);
        };
        let feature = self
            .wall
            .hex((column, row))
            .map(|hex| hex.feature)
            .unwrap_or_default();
        self.view
            .shown
            .rules
            .phrase("log.bits.hex", &[("id", &id), ("feature", &feature)])
    }

    pub(in crate::rules) fn leg_name(&self, leg: &Leg) -> String {
        let rules = self.view.shown.rules;
        match self.wall.pitch(leg).map(|pitch| self.view.place(&pitch.id)) {
            Some(name) if leg.escape => rules.phrase("log.bits.escape", &[("name", &name)]),
            Some(name) => name,
            None => rules.words("log.bits.off-route").into(),
        }
    }

    /// "Windy Crack (P5), Grade 2".
    pub(in crate::rules) fn rated(&self, leg: &Leg) -> String {
        let grade = self.view.grade(leg.grade);
        self.view.shown.rules.phrase(
            "log.bits.leg",
            &[("name", &self.leg_name(leg)), ("grade", &grade)],
        )
    }

    pub(super) fn worded(&self, prose: Option<&Prose>) -> String {
        prose
            .map(|prose| self.view.plain(prose))
            .unwrap_or_default()
    }
}
