//! The weather flower, and what each of its hexes does.

use super::text_flower::text_flower;
use super::{DOT, Key, id_links};
use crate::cliff::{Sky, When};
use crate::document::wording::{phrase, words};
use crate::document::{Element, Section, Text, TextGrid, Voice};

impl Key<'_> {
    pub(super) fn weather(self) -> Section {
        let Some(first) = self.cliff.weather.flower.first() else {
            return Section::default();
        };
        let rows = self.skies().into_iter().map(|(sky, hexes)| {
            let told = [
                Text::from(&sky.name).sentence().voiced(Voice::Strong),
                self.text(&sky.text).aloud(),
                self.text(&self.sky(sky)),
            ];
            [hexes.join(", ").into(), Text::join(" ", told)]
        });
        let elements = [
            Element::Paragraph(phrase(
                "weather.how",
                &[("name", Text::strong(&first.name))],
            )),
            Element::Diagram {
                scene: crate::topo::flower(self.0).into(),
                caption: words("weather.flower").into(),
                instead: Some(text_flower(&self.cliff.weather)),
            },
            Element::Grid(TextGrid::new(
                &[words("weather.hex"), words("heading.weather")],
                rows,
            )),
            Element::Paragraph(self.weathered_pitches()),
        ];
        Section::new("weather", words("heading.weather"), elements)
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

    /// "Pitches that change: P8, P10 in frost · P3 in wind".
    fn weathered_pitches(self) -> Text {
        let states = When::ALL.iter().map(|when| {
            let pitches = id_links(self.pitches_feeling(*when).map(|pitch| &pitch.id));
            if pitches.is_empty() {
                pitches
            } else {
                pitches + " " + self.shown.rules.term("when", when)
            }
        });
        Text::join(DOT, states).labelled(words("weather.pitches"))
    }
}
