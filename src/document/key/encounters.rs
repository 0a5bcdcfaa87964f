//! The encounter table, and the creatures.

use super::{Key, span};
use crate::cliff::{Creature, Effect, Encounter};
use crate::document::wording::{phrase, words};
use crate::document::{Element, Entry, Section, Text, TextGrid, Voice};
use crate::grammar::capitalised;
use crate::order::Order;
use crate::view::duration;

impl<'a> Key<'a> {
    /// "Roll 1d6 every 30 min."
    pub fn frequency(self) -> Text {
        let table = &self.cliff.encounters;
        let every = match table.every_min {
            60 => words("encounter.hour").into(),
            minutes => duration(minutes.into()),
        };
        phrase(
            "encounter.every",
            &[
                ("dice", Text::strong(&table.dice)),
                ("time", Text::strong(every)),
            ],
        )
    }

    /// Its name, the sign that players get if that is wanted, and then the referee's part.
    pub fn encounter(self, row: &Encounter, with_sign: bool) -> Text {
        // What happens follows on from the secret, and who is met comes last.
        let mut effects = Vec::from_iter(&row.effects);
        effects.order_by_key(|effect| matches!(effect, Effect::Meet { .. }));
        let effects = effects
            .into_iter()
            .flat_map(|effect| self.encounter_effect(row, effect));
        let effects = Text::join(" ", effects.map(|effect| self.brief(&effect)));
        let secret = Text::join(" ", [self.text(&row.secret), effects]);
        let sign = (with_sign || secret.is_empty()).then(|| self.text(&row.text).aloud());
        let name = Text::from(&row.name).sentence().voiced(Voice::Label);
        Text::join(" ", [name, sign.unwrap_or_default(), secret])
    }

    pub(super) fn encounters(self, with_signs: bool) -> Section {
        let table = &self.cliff.encounters;
        if table.rows.is_empty() {
            return Section::default();
        }
        let rows = table.rows.iter().map(|row| {
            [
                Text::strong(span(row.min, row.max)),
                self.encounter(row, with_signs),
            ]
        });
        let elements = [
            Element::Paragraph(self.frequency()),
            Element::Grid(TextGrid::new(
                &[&table.dice, words("encounter.column")],
                rows,
            )),
        ];
        Section::new("encounters", words("heading.encounters"), elements)
    }

    /// Each creature with the id of its entry. Its own id may hold anything, so that is its number.
    fn numbered(self) -> impl Iterator<Item = (String, &'a Creature)> {
        (1..)
            .map(|number| format!("creature-{number}"))
            .zip(&self.0.cliff.creatures)
    }

    fn named(self, ids: Vec<&String>) -> impl Iterator<Item = (Text, &'a Creature)> {
        let wanted = self
            .numbered()
            .filter(move |(_, creature)| ids.contains(&&creature.id));
        wanted.map(|(id, creature)| (Text::anchor(capitalised(&creature.name), &id), creature))
    }

    pub(super) fn creature_links(self, ids: Vec<&String>) -> Text {
        Text::join(", ", self.named(ids).map(|(name, _)| name))
    }

    /// The stat lines of the creatures with these ids.
    pub(super) fn stat_lines(self, ids: Vec<&String>) -> Vec<Element> {
        let lines = self.named(ids).map(|(name, creature)| {
            Element::Stats(name.voiced(Voice::Strong) + ": " + self.stat_line(creature) + ".")
        });
        lines.collect()
    }

    /// The stat lines of those whom the encounter table brings.
    pub(super) fn wanderers(self) -> Section {
        let effects = self
            .cliff
            .encounters
            .rows
            .iter()
            .flat_map(|row| &row.effects);
        let met = effects.filter_map(|effect| match effect {
            Effect::Meet { creature, .. } => Some(creature),
            _ => None,
        });
        Section::new(
            "creatures",
            words("heading.creatures"),
            self.stat_lines(met.collect()),
        )
    }

    pub(super) fn creatures(self) -> Section {
        let entries = self.numbered().map(|(id, creature)| {
            let stats = [
                Text::from(self.stat_line(creature)).sentence(),
                self.moods(creature),
            ];
            let elements = [
                Element::Paragraph(self.told(&creature.text, &creature.secret)),
                Element::Stats(Text::join(" ", stats)),
            ];
            let entry = Entry::new(&id, "", &capitalised(&creature.name), elements);
            Element::Entry(Entry {
                run_in: true,
                ..entry
            })
        });
        Section::new("creatures", words("heading.creatures"), entries)
    }

    fn moods(self, creature: &Creature) -> Text {
        if creature.mien.is_empty() {
            return Text::default();
        }
        let blanks = [
            ("noun", self.mood_noun().into()),
            ("sides", creature.mien.len().to_string().into()),
        ];
        phrase("encounter.moods", &blanks) + " " + Text::join(", ", &creature.mien) + "."
    }
}
