//! The plain climbing of a big wall: a line for each run of pitches between terse stances.

use std::collections::{BTreeMap, BTreeSet};

use super::exits::bearing;
use super::routes::time_or_never;
use super::{Homes, Key, id_link};
use crate::cliff::{Exit, Pitch, Stance};
use crate::document::wording::{phrase, words};
use crate::document::{Element, Entry, Text};

/// Tells the terse stances of one section, each once.
pub(super) struct Runs<'a, 'b> {
    key: Key<'a>,
    homes: &'b Homes<'a>,
    untold: BTreeMap<&'a str, &'a Stance>,
    /// The ids of the pitches that are in a run already.
    taken: BTreeSet<&'a str>,
}

impl<'a, 'b> Runs<'a, 'b> {
    pub fn among(key: Key<'a>, homes: &'b Homes<'a>, stances: &[&'a Stance]) -> Self {
        let terse = stances.iter().filter(|stance| stance.terse);
        Self {
            key,
            homes,
            untold: terse.map(|stance| (&stance.id[..], *stance)).collect(),
            taken: BTreeSet::new(),
        }
    }

    /// A line for each way on from a terse stance that no earlier run has taken.
    pub fn leaving(&mut self, start: &'a Stance) -> Vec<Element> {
        let mut lines = Vec::new();
        while self.untold.contains_key(&start.id[..]) || self.way_on(&start.id).is_some() {
            lines.push(self.run(&start.id).into());
        }
        lines
    }

    fn way_on(&self, place: &str) -> Option<(&'a Exit, &'a Pitch)> {
        self.key.ways_off(place).find(|(_, pitch)| {
            self.homes.home(pitch) == place && !self.taken.contains(&pitch.id[..])
        })
    }

    /// It ends at a stance that is told elsewhere.
    fn run(&mut self, start: &'a str) -> Entry {
        let key = self.key;
        let mut steps = Vec::from_iter(self.stance(start));
        let mut times = Vec::new();
        let mut at = start;
        let mut before = None;
        while let Some((exit, pitch)) = self.way_on(at) {
            self.taken.insert(&pitch.id);
            steps.push(self.pitch(exit, pitch, before.replace(pitch)));
            times.push(match key.is_abseil(exit, pitch) {
                true => Some(key.shown.rules.numbers().pace.abseil_min),
                false => key.time(exit, pitch).map(|time| time.party_min),
            });
            at = &exit.to;
            let Some(stance) = self.stance(at) else { break };
            steps.push(stance);
        }
        let count = times.len();
        let time = time_or_never(times.into_iter().sum());
        let facts = phrase(
            "run.facts",
            &[("count", count.to_string().into()), ("time", time)],
        );
        let label = match count {
            0 => id_link(start),
            _ => phrase(
                "run.label",
                &[("from", id_link(start)), ("to", id_link(at))],
            ),
        };
        let line = Text::join(" ", steps);
        let id = format!("run-{}", line.targets().next().unwrap_or(start));
        let facts = Element::Stats(if count > 1 { facts } else { Text::default() });
        Entry::new(
            &id,
            &label.plain(),
            words("run.title"),
            [facts, Element::Paragraph(line)],
        )
    }

    fn pitch(&self, exit: &Exit, pitch: &Pitch, before: Option<&Pitch>) -> Text {
        let key = self.key;
        let blanks = [
            ("direction", bearing(exit.direction)),
            ("distance", key.length(exit.distance_m).into()),
        ];
        let facts = phrase("run.step", &blanks) + ", " + key.pitch_facts(exit, pitch, before) + ".";
        Text::join(
            " ",
            [Text::target(&pitch.id), facts, key.pitch_notes(exit, pitch)],
        )
    }

    /// None unless it is terse, in this section, and not yet told.
    fn stance(&mut self, id: &str) -> Option<Text> {
        let stance = self.untold.remove(id)?;
        let key = self.key;
        let facts = Text::join(
            ", ",
            [key.stance_title(stance).into(), key.stance_facts(stance)],
        );
        let told = [
            Text::target(&stance.id),
            facts + ".",
            key.text(&stance.text).aloud(),
            key.stance_secret(stance),
            key.company(id),
        ];
        // The run itself is the way back, unless there is something to be said of that.
        let back = key.ways_off(id).filter(|(exit, pitch)| {
            self.homes.home(pitch) != id && !(exit.text.is_empty() && exit.secret.is_empty())
        });
        let back = back.map(|(exit, pitch)| key.way_back(exit, pitch));
        Some(Text::join(" ", told.into_iter().chain(back)))
    }
}
