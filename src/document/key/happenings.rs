//! Encounters, weather and creatures.

use super::{DOT, Key, entry, id_link, span};
use crate::cliff::{Bearing, Creature, Effect, Encounter, Sky, When};
use crate::document::{Block, Section, Table, Text, Voice};
use crate::grammar::capitalised;
use crate::view::{Rules, duration};

/// Each span of 2d6, and the way that it moves the weather.
fn moves() -> Vec<(String, Bearing)> {
    let rolls = Vec::from_iter(2..=12);
    let ways = rolls.chunk_by(|a, b| Bearing::rolled(*a) == Bearing::rolled(*b));
    ways.map(|rolls| {
        (
            span(rolls[0].into(), rolls[rolls.len() - 1].into()),
            Bearing::rolled(rolls[0]),
        )
    })
    .collect()
}

impl Key<'_> {
    /// "Roll 1d6 every 30 min."
    pub fn frequency(self) -> Text {
        let table = &self.cliff.encounters;
        let every = if table.every_min == 60 {
            "hour".into()
        } else {
            duration(table.every_min.into())
        };
        Text::from("Roll ") + Text::strong(format!("{} every {every}", table.dice)) + "."
    }

    /// Its name, the sign that players get if that is wanted, and then the referee's part.
    pub fn encounter(self, row: &Encounter, with_sign: bool) -> Text {
        // What happens follows on from the secret, and who is met comes last.
        let mut effects = Vec::from_iter(&row.effects);
        effects.sort_by_key(|effect| matches!(effect, Effect::Meet { .. }));
        let effects = self.sentences(
            effects
                .into_iter()
                .flat_map(|effect| self.encounter_effect(row, effect)),
        );
        let (sign, secret) = (
            self.text(&row.text).voiced(Voice::Aloud),
            self.text(&row.secret),
        );
        let secret = Text::join(" ", [secret, effects]);
        let told = if with_sign || secret.is_empty() {
            Text::join(" ", [sign, secret.aside()])
        } else {
            secret
        };
        let name = if row.name.is_empty() {
            String::new()
        } else {
            capitalised(&row.name) + "."
        };
        Text::join(" ", [Text::strong(name), told])
    }

    pub(super) fn encounter_blocks(self, with_signs: bool) -> Vec<Block> {
        let table = &self.cliff.encounters;
        if table.rows.is_empty() {
            return Vec::new();
        }
        let rows = table.rows.iter().map(|row| {
            [
                Text::strong(span(row.min, row.max)),
                self.encounter(row, with_signs),
            ]
        });
        vec![
            Block::Paragraph(self.frequency()),
            Block::Table(Table::new(&[&table.dice, "Encounter"], rows)),
        ]
    }

    pub(super) fn encounters(self) -> Section {
        Section::new("encounters", "Encounters", self.encounter_blocks(true))
    }

    /// Each kind of weather once, with the numbers of its hexes.
    fn skies(&self) -> Vec<(&Sky, Vec<String>)> {
        let mut skies: Vec<(&Sky, Vec<String>)> = Vec::new();
        for (n, sky) in self.cliff.weather.flower.iter().enumerate() {
            let alike = |known: &Sky| {
                *known
                    == Sky {
                        blocked: known.blocked.clone(),
                        ..sky.clone()
                    }
            };
            match skies.iter_mut().find(|(known, _)| alike(known)) {
                Some((_, hexes)) => hexes.push((n + 1).to_string()),
                None => skies.push((sky, vec![(n + 1).to_string()])),
            }
        }
        skies
    }

    /// The flower as a table: where each roll leads from each hex.
    fn weather_moves(self) -> Table {
        let (weather, hexes) = (&self.cliff.weather, 0..self.cliff.weather.flower.len());
        let rows = moves().into_iter().map(|(rolls, bearing)| {
            let next = hexes
                .clone()
                .map(|hex| (weather.next(hex, bearing) + 1).to_string().into());
            std::iter::once(Text::strong(rolls)).chain(next).into()
        });
        let head = std::iter::once("2d6, from hex".into())
            .chain(hexes.clone().map(|hex| (hex + 1).to_string()));
        Table {
            head: head.collect(),
            rows: rows.collect(),
        }
    }

    /// The whole flower in one paragraph, for the terse key.
    pub(super) fn brief_weather(self) -> Section {
        let (weather, moves) = (&self.cliff.weather, moves());
        if weather.flower.is_empty() {
            return Section::default();
        }
        let hexes = weather.flower.iter().enumerate().map(|(hex, sky)| {
            let next = moves
                .iter()
                .map(|(_, bearing)| (weather.next(hex, *bearing) + 1).to_string());
            let (name, trouble) = (
                format!("{}\u{a0}{}", hex + 1, capitalised(&sky.name)),
                self.brief_sky(sky),
            );
            let trouble = if trouble.is_empty() {
                trouble
            } else {
                format!("({trouble})")
            };
            Text::join(
                " ",
                [Text::strong(name), trouble.into(), Text::join("/", next)],
            )
        });
        let rolls = Vec::from_iter(moves.iter().map(|(rolls, _)| &rolls[..])).join("/");
        let how =
            format!("Start in hex 1. The six numbers give the next hex, on a 2d6 roll of {rolls}.");
        Section::new(
            "",
            "Weather",
            [
                Block::Stats(how.into()),
                Block::Paragraph(Text::join(DOT, hexes)),
            ],
        )
    }

    /// "Pitches that change: P8, P10 in frost · P3 in wind".
    fn weathered_pitches(self) -> Text {
        let states = When::ALL.iter().map(|when| {
            let pitches = Text::join(
                ", ",
                self.pitches_feeling(*when).map(|pitch| id_link(&pitch.id)),
            );
            if pitches.is_empty() {
                pitches
            } else {
                pitches + " " + self.shown.rules.term("when", when)
            }
        });
        Text::join(DOT, states).labelled("Pitches that change:")
    }

    pub(super) fn weather(self) -> Section {
        let Some(first) = self.cliff.weather.flower.first() else {
            return Section::default();
        };
        let rows = self.skies().into_iter().map(|(sky, hexes)| {
            let name = Text::strong(capitalised(&sky.name) + ".");
            let told = [
                name,
                self.text(&sky.text).voiced(Voice::Aloud),
                self.text(&self.sky(sky)),
            ];
            [hexes.join(", ").into(), Text::join(" ", told)]
        });
        let start = Text::from("The day starts in hex 1, ") + Text::strong(&first.name);
        let blocks = [
            Block::Paragraph(
                start
                    + ". When the weather changes, roll 2d6 and move one hex. Weather with no rule changes nothing.",
            ),
            Block::Diagram {
                scene: crate::topo::flower(self.0).into(),
                caption: "The weather flower".into(),
                instead: Some(self.weather_moves()),
            },
            Block::Table(Table::new(&["Hex", "Weather"], rows)),
            Block::Paragraph(self.weathered_pitches()),
        ];
        Section::new("weather", "Weather", blocks)
    }

    /// A creature's own id may hold anything, so its anchor is its number.
    pub(super) fn stat_block(self, number: usize) -> Block {
        let creature = &self.cliff.creatures[number];
        let name = Text::anchor(
            capitalised(&creature.name),
            &format!("creature-{}", number + 1),
        );
        Block::Stats(name.voiced(Voice::Strong) + ": " + self.stat_line(creature) + ".")
    }

    /// The stat lines of the creatures with these ids.
    pub(super) fn present(self, ids: &[String]) -> Vec<Block> {
        let numbers = self
            .cliff
            .creatures
            .iter()
            .enumerate()
            .filter(|(_, creature)| ids.contains(&creature.id));
        numbers.map(|(number, _)| self.stat_block(number)).collect()
    }

    pub(super) fn wanderers(self) -> Vec<Block> {
        let effects = self
            .cliff
            .encounters
            .rows
            .iter()
            .flat_map(|row| &row.effects);
        let met = effects.filter_map(|effect| match effect {
            Effect::Meet { creature, .. } => Some(creature.clone()),
            _ => None,
        });
        self.present(&met.collect::<Vec<_>>())
    }

    fn creature(self, number: usize, creature: &Creature) -> Block {
        let moods = creature
            .mien
            .iter()
            .enumerate()
            .map(|(n, mood)| format!("{}\u{a0}{mood}", n + 1));
        let noun = if self.shown.rules == Rules::Troika {
            "Mien"
        } else {
            "Mood"
        };
        let moods =
            Text::join(", ", moods).labelled(&format!("{noun} (1d{}):", creature.mien.len()));
        let blocks = [
            Block::Stats(self.stat_line(creature).into()),
            Block::Stats(moods),
        ];
        let blocks = blocks
            .into_iter()
            .chain(self.told(&creature.text, &creature.secret));
        entry(&format!("creature-{}", number + 1), &creature.name, blocks)
    }

    pub(super) fn creatures(self) -> Section {
        let entries = self
            .cliff
            .creatures
            .iter()
            .enumerate()
            .map(|(number, creature)| self.creature(number, creature));
        Section::new("creatures", "Creatures", entries)
    }
}
