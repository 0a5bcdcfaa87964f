//! One short sentence for each rule that a cliff holds as data. Each is prose, ready for [`View::say`].

use super::measures::hours;
use super::{View, duration};
use crate::cliff::{
    Condition, Effect, Encounter, EncounterKind, Pitch, Pressure, Prose, Question, Sky, Special,
    When,
};
use crate::grammar::{capitalised, signed};
use crate::system::Blanks;

impl View<'_> {
    /// "At full Stamina?"
    pub fn question(&self, question: Question) -> &'static str {
        self.shown.rules.term("question", question)
    }

    /// "+2 Grade when wet."
    pub fn condition(&self, condition: &Condition) -> Prose {
        let rules = self.shown.rules;
        let key = match condition.grade {
            0 => "condition-none",
            _ => "condition",
        };
        Prose(rules.phrase(
            key,
            &[
                ("modifier", &capitalised(&self.modifier(condition.grade))),
                (
                    "comparison",
                    &capitalised(&self.comparison(condition.grade)),
                ),
                ("when", &rules.term("when", condition.when)),
            ],
        ))
    }

    /// "Any fall here is a ground fall."
    pub fn special(&self, special: &Special) -> Prose {
        self.special_from("special", special)
    }

    /// "ground fall", where space is short.
    pub(crate) fn brief_special(&self, special: &Special) -> Prose {
        self.special_from("brief", special)
    }

    fn special_from(&self, group: &str, special: &Special) -> Prose {
        let rules = self.shown.rules;
        let phrase =
            |rule, blanks: &Blanks| Prose(rules.phrase(&format!("{group}.{rule}"), blanks));
        match special {
            Special::Rockfall { on } => {
                let mut rows = self.cliff.encounters.rows.iter();
                let row = rows.find(|row| row.kind == EncounterKind::Rockfall);
                match row {
                    Some(row) => phrase("rockfall-as", &[("row", &row.min), ("on", on)]),
                    None => phrase("rockfall", &[("on", on)]),
                }
            }
            Special::GroundFall => phrase("ground-fall", &[]),
            Special::Rope { length_m } => phrase("rope", &[("length", length_m)]),
            Special::Duration { minutes } => {
                phrase("duration", &[("time", &duration((*minutes).into()))])
            }
            Special::Escape { to, share, grade } => {
                let part = rules.term("part", ((share * 4.0).round() as u8).clamp(1, 3));
                phrase("escape", &[("part", &part), ("to", to), ("grade", grade)])
            }
            Special::SharedFall => phrase("shared-fall", &[]),
            Special::Doubtful => {
                let odds = rules.numbers().rope.anchor_fails_on;
                phrase("doubtful", &[("odds", &odds)])
            }
            Special::Swing => phrase("swing", &[]),
            Special::FreeHanging => phrase("free-hanging", &[]),
            Special::Watched { from } => phrase("watched", &[("from", from)]),
            Special::Shut { when } => phrase("shut", &[("when", &rules.term("when", when))]),
            Special::Closes { after_min } => {
                phrase("closes", &[("time", &duration((*after_min).into()))])
            }
            Special::Locked { key } => phrase("locked", &[("key", key)]),
            Special::OneWay => phrase("one-way", &[]),
            Special::Treacherous => phrase("treacherous", &[]),
        }
    }

    /// "The leader must pass a Luck test or take damage as a Large Beast."
    pub fn effect(&self, effect: &Effect) -> Prose {
        let rules = self.shown.rules;
        let time = |minutes: &u16| duration((*minutes).into());
        Prose(match effect {
            Effect::Harm {
                harm,
                unless,
                everyone,
            } => {
                let key = if *everyone {
                    "effect.harm-all"
                } else {
                    "effect.harm"
                };
                match unless {
                    Some(test) => {
                        rules.phrase(&format!("{key}-unless"), &[("harm", harm), ("test", test)])
                    }
                    None => rules.phrase(key, &[("harm", harm)]),
                }
            }
            Effect::Fall { unless } => rules.phrase("effect.fall", &[("test", unless)]),
            Effect::Delay { minutes } => rules.phrase("effect.delay", &[("time", &time(minutes))]),
            Effect::No {
                question,
                minutes,
                brings,
            } => {
                let no = self.trouble(&[*question], brings.as_slice(), None);
                rules.phrase("effect.no", &[("time", &time(minutes)), ("no", &no)])
            }
            Effect::Lose { gear, unless: None } => {
                rules.phrase("effect.lose", &[("gear", &rules.term("gear", gear))])
            }
            Effect::Lose {
                gear,
                unless: Some(test),
            } => rules.phrase(
                "effect.lose-unless",
                &[("gear", &rules.term("gear", gear)), ("test", test)],
            ),
            Effect::Alarm { unless: None } => rules.words("effect.alarm").into(),
            Effect::Alarm { unless: Some(test) } => {
                rules.phrase("effect.alarm-unless", &[("test", test)])
            }
            Effect::Weather => rules.words("effect.weather").into(),
            Effect::Meet { creature, number } => {
                let key = if number == "1" {
                    "effect.meet-one"
                } else {
                    "effect.meet"
                };
                rules.phrase(
                    key,
                    &[
                        ("creature", &self.creature_name(creature)),
                        ("number", number),
                    ],
                )
            }
        })
    }

    /// An effect of an encounter. A creature that heads the row is not named again, and one that is keyed to a place
    /// is looked up now, so that the reference is never stale.
    pub fn encounter_effect(&self, row: &Encounter, effect: &Effect) -> Vec<Prose> {
        let Effect::Meet { creature, number } = effect else {
            return vec![self.effect(effect)];
        };
        let rules = self.shown.rules;
        let met = match self.creature_name(creature) == capitalised(&row.name) {
            true => (number != "1").then(|| {
                rules
                    .phrase("effect.meet-many", &[("number", number)])
                    .into()
            }),
            false => Some(self.effect(effect)),
        };
        let places = self.cliff.residents().filter(|(id, _)| *id == creature);
        let places = rules.list(places.map(|(_, place)| format!("{{{place}}}")));
        let also = (!places.is_empty()).then(|| {
            rules
                .phrase("effect.also-at", &[("places", &places)])
                .into()
        });
        met.into_iter().chain(also).collect()
    }

    pub(crate) fn creature_name(&self, id: &str) -> String {
        capitalised(
            self.cliff
                .creatures
                .iter()
                .find(|known| known.id == id)
                .map_or(id, |known| &known.name),
        )
    }

    /// "From 3 h after leaving the ground: bad conditions (+1 Grade), with wet holds."
    pub fn pressure(&self, pressure: &Pressure) -> Prose {
        let rules = self.shown.rules;
        // Its own words count in hours.
        let time = hours(pressure.after_min.into());
        let no = self.lasting(pressure.question, pressure.brings.as_slice());
        let mut said = self.phrase_by_way("trouble.pressure", &[("time", &time), ("no", &no)]);
        if let Some((end, outcome)) = rules.numbers().deadline_of(pressure) {
            let deadly = &rules.numbers().deadline;
            let every = match deadly.every_min {
                60 => rules.phrase("trouble.hour", &[]),
                minutes => duration(minutes),
            };
            said += &self.phrase_by_way(
                &format!("deadline.{outcome}"),
                &[
                    ("time", &hours(end)),
                    ("every", &every),
                    ("harm", &deadly.harm),
                ],
            );
        }
        Prose(said)
    }

    /// A "no" that never lifts. In rules with Classes, bad conditions of that kind have a price of their own.
    pub(super) fn lasting(&self, question: Question, brings: &[When]) -> String {
        let rules = self.shown.rules;
        let classes = rules.numbers().classes.as_ref();
        let cost = classes
            .filter(|_| question == Question::Conditions)
            .map(|classes| rules.phrase("cost-lasting", &[("by", &signed(classes.lasting))]));
        self.trouble(&[question], brings, cost.as_deref())
    }

    /// "Poor visibility (+1 Grade), with wet holds." Weather that changes nothing on this cliff has no words.
    pub fn sky(&self, sky: &Sky) -> Prose {
        let trouble = self.trouble(&sky.no, &sky.brings, None);
        if trouble.is_empty() {
            Prose::default()
        } else {
            Prose(capitalised(&trouble) + ".")
        }
    }

    /// The states that are worth naming, since a pitch here has a rule for them. Poor visibility is not said twice.
    fn felt(&self, nos: &[Question], brings: &[When]) -> impl Iterator<Item = When> {
        let unsaid = |when: &When| *when != When::PoorLight || !nos.contains(&Question::Light);
        brings
            .iter()
            .copied()
            .filter(move |when| unsaid(when) && self.pitches_feeling(*when).next().is_some())
    }

    /// The pitches that have a condition of their own for this state of the day.
    pub(crate) fn pitches_feeling(&self, when: When) -> impl Iterator<Item = &Pitch> {
        self.cliff.pitches.iter().filter(move |pitch| {
            pitch
                .conditions
                .iter()
                .any(|condition| condition.when == when)
        })
    }

    /// Each "no" has the checklist's price, unless a `cost` is given.
    fn trouble(&self, nos: &[Question], brings: &[When], cost: Option<&str>) -> String {
        let rules = self.shown.rules;
        let priced = |no| {
            rules.phrase(
                "trouble.no",
                &[
                    ("no", &rules.term("no", no)),
                    ("cost", &cost.unwrap_or(rules.term("cost", no))),
                ],
            )
        };
        let no = rules.list(nos.iter().map(priced));
        let states = rules.list(self.felt(nos, brings).map(|when| rules.term("state", when)));
        match (no.is_empty(), states.is_empty()) {
            (_, true) => no,
            (true, _) => rules.phrase("trouble.only-brings", &[("states", &states)]),
            _ => rules.phrase("trouble.brings", &[("no", &no), ("states", &states)]),
        }
    }
}
