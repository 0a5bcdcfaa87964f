//! Events in words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::cliff::{Effect, Prose, Question};
use crate::engine::{About, Event};
use crate::grammar::capitalised;
use crate::system::DAY;
use crate::units::Units;
use crate::view::{clock, duration};

/// One line of a climb's log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Line {
    /// The first is 1.
    pub day: u32,
    pub clock: String,
    /// Its key in `tables/rules/log.toml`, such as `falls`.
    pub kind: String,
    pub text: String,
    /// For the referee alone.
    pub secret: bool,
}

pub(super) fn day(clock: u32) -> u32 {
    clock / DAY + 1
}

impl Game<'_> {
    /// The phrase for a kind of line, if the players may hear it.
    pub(super) fn told(&self, kind: &str) -> Option<String> {
        Some(format!("log.{kind}.all")).filter(|key| self.rules().find(key).is_some())
    }

    pub(super) fn lines(&self, events: &[Event]) -> Vec<Line> {
        let lines = events.iter().map(|event| self.line(event));
        lines.filter(|line| !line.text.is_empty()).collect()
    }

    fn line(&self, event: &Event) -> Line {
        let told = self.told(event.kind);
        let secret = told.is_none();
        let key = told.unwrap_or_else(|| format!("log.{}.referee", event.kind));
        let key = self.view.by_way(&key);
        let [first, second, third, fourth] = event
            .numbers
            .map(|number| number.to_string().replace('-', "−"));
        let amount = event.numbers[0].max(0);
        let drop_m = f64::from(amount) / Units::Feet.per_metre();
        let text = self.rules().phrase(
            &key,
            &[
                ("who", &self.party().climbers[event.who].name),
                ("about", &self.about(event).unwrap_or_default()),
                ("time", &duration(amount as u32)),
                ("drop", &self.view.length(drop_m)),
                ("1", &first),
                ("2", &second),
                ("3", &third),
                ("4", &fourth),
            ],
        );
        let starts_with_name = self.rules().words(&key).starts_with("<who>");
        Line {
            day: day(event.clock),
            clock: clock(event.clock),
            kind: event.kind.into(),
            text: match starts_with_name {
                true => text,
                false => capitalised(text.trim()),
            },
            secret,
        }
    }

    fn about(&self, event: &Event) -> Option<String> {
        let view = self.view;
        let rules = self.rules();
        let engine = &self.engine;
        let cliff = view.cliff;
        let titled = |name: &str, prose: &Prose| {
            let text = format!("{name}. {}", view.plain(prose));
            text.trim_end().to_owned()
        };
        Some(match event.about {
            About::Nothing => return None,
            About::Attempt(leg, odds) => rules.phrase(
                "log.bits.graded",
                &[
                    ("leg", &self.rated(&leg)),
                    ("raised", &view.raised(odds.difficulty)),
                    ("against", &view.against(odds.score)),
                ],
            ),
            About::Heading(leg) => leg.direction.to_string(),
            About::Position(position) => self.position_name(position),
            About::Feature(pitch) => cliff.pitches[pitch].feature.to_string(),
            About::Pitch(pitch) => view.place(&cliff.pitches[pitch].id),
            About::Climber(who) => self.party().climbers[who].name.clone(),
            About::Answers(nos) => {
                let asked = |question: &Question| {
                    let answer = if nos.has(*question) { "no" } else { "yes" };
                    let answer = rules.term("log.bits", answer);
                    format!("{} {answer}.", view.question(*question))
                };
                Vec::from_iter(Question::ALL.iter().map(asked)).join(" ")
            }
            About::Test(test) => rules.term("test", test).into(),
            About::Effect(cause) => view.plain(&view.effect(engine.effect(cause)?)),
            About::Creature(cause) => match engine.effect(cause)? {
                Effect::Meet { creature, .. } => view.creature_name(creature),
                _ => return None,
            },
            About::Encounter(row) => {
                let row = &cliff.encounters.rows[row];
                let name = Some(&row.name[..]).filter(|name| !name.is_empty());
                titled(name.unwrap_or(row.kind.word()), &row.secret)
            }
            About::Sign(row) => view.plain(&cliff.encounters.rows[row].text),
            About::FallRow(row) => {
                let row = &rules.numbers().fall.rows[row];
                let label = row.label();
                let key = match label.parse::<i32>() {
                    Ok(_) => "log.bits.row",
                    Err(_) => "log.bits.named-row",
                };
                let text = view.plain(&row.text.as_str().into());
                rules.phrase(key, &[("label", &label.to_lowercase()), ("text", &text)])
            }
            About::Sky(sky) => {
                let sky = &cliff.weather.flower[sky];
                titled(&sky.name, &view.sky(sky))
            }
            About::SkySeen(sky) => {
                let sky = &cliff.weather.flower[sky];
                titled(&sky.name, &sky.text)
            }
            About::Pressure => cliff.pressure.as_ref()?.name.clone(),
            About::Warning => view.plain(&cliff.pressure.as_ref()?.text),
            About::Alarm(step) => view.plain(&engine.alarm_steps()[step].secret),
            About::AlarmSeen(step) => view.plain(&engine.alarm_steps()[step].text),
            About::Patrol(patrol) => view.creature_name(&engine.patrols().get(patrol)?.creature),
            About::Burden => engine.burden()?.name.clone(),
            About::Daylight => self.daylight(event.clock)? + ".",
            About::Score(score) => rules.term("score", score).into(),
        })
    }

    /// "5 h of daylight left".
    pub(super) fn daylight(&self, clock: u32) -> Option<String> {
        let rules = self.rules();
        Some(match self.engine.daylight_left(clock)? {
            0 => rules.words("log.bits.dark").into(),
            left => rules.phrase("log.bits.daylight", &[("time", &duration(left))]),
        })
    }

    pub(super) fn worded(&self, prose: Option<&Prose>) -> String {
        let worded = prose.map(|prose| self.view.plain(prose));
        worded.unwrap_or_default()
    }
}
