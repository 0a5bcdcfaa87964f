//! The foot, the stances and the top, each with its exits.

use super::runs::Runs;
use super::{Homes, Key, id_links, short_name};
use crate::cliff::{GROUND, Pitch, SUMMIT, Stance, StanceKind, WallSection};
use crate::document::wording::{find, phrase, words};
use crate::document::{Element, Entry, Section, Text};
use crate::grammar::capitalised;
use crate::grammar::within_sentence;

/// A top-out this far below the goal does not look like one.
const SHOULDER_M: f64 = 5.0;

pub(in crate::document) fn wall_section_id(section: &WallSection) -> String {
    format!("section-{}", section.letter.to_ascii_lowercase())
}

impl<'a> Key<'a> {
    /// From the start to the goal.
    pub(in crate::document) fn place_ids(self) -> impl Iterator<Item = &'a str> {
        self.0.cliff.place_ids()
    }

    /// One section, or one for each band of a big wall.
    pub(super) fn climb(self) -> Vec<Section> {
        let homes = Homes::of(self.cliff);
        let entry = |id| Element::Entry(self.place_entry(id, &homes, self.present(id)));
        let bands = self.cliff.sections();
        if bands.is_empty() {
            return vec![Section::new(
                "stances",
                self.words_by_way("heading.climb"),
                self.place_ids().map(entry),
            )];
        }
        let last = bands.len() - 1;
        let band_of = |height: f64| {
            let mut bands = bands.iter();
            let highest = if self.cliff.is_descent() { 0 } else { last };
            bands
                .position(|band| (band.from_m..band.to_m).contains(&height))
                .unwrap_or(highest)
        };
        let sections = bands.iter().enumerate().map(|(index, band)| {
            let stances = self.0.cliff.stances.iter();
            let stances = Vec::from_iter(stances.filter(|stance| band_of(stance.y_m) == index));
            let mut runs = Runs::among(self, &homes, &stances);
            let formations = self.formations(|height| band_of(height) == index);
            let mut elements = Vec::from_iter(formations.into_iter().map(Element::Entry));
            elements.extend((index == 0).then(|| entry(self.cliff.way.start())));
            for stance in stances {
                if stance.terse {
                    elements.extend(runs.leaving(stance));
                } else {
                    elements.push(entry(&stance.id));
                }
            }
            elements.extend((index == last).then(|| entry(self.cliff.way.goal())));
            Section::new(&wall_section_id(band), &self.band_title(band), elements)
        });
        sections.collect()
    }

    fn band_title(self, band: &WallSection) -> String {
        let top_m = f64::from(self.cliff.environs.height_m);
        let (key, [from_m, to_m]) = match self.cliff.is_descent() {
            true => (
                "descent.wall-section",
                [top_m - band.to_m, top_m - band.from_m],
            ),
            false => ("heading.wall-section", [band.from_m, band.to_m]),
        };
        let blanks = [
            ("letter", band.letter.to_string().into()),
            ("from", self.length(from_m).into()),
            ("to", self.length(to_m).into()),
        ];
        phrase(key, &blanks).plain()
    }

    /// A place's entry, with the stat lines of those who are there.
    pub(in crate::document) fn lone_place(self, id: &str, homes: &Homes) -> Entry {
        let mut company = self.stat_lines(self.residents(id));
        company.push(Element::Stats(self.fight(id)));
        self.place_entry(id, homes, company)
    }

    fn residents(self, id: &str) -> Vec<&'a String> {
        let residents = self.0.cliff.residents().filter(|(_, place)| *place == id);
        residents.map(|(creature, _)| creature).collect()
    }

    /// "Here: Troll.", and the ground for a fight.
    fn present(self, id: &str) -> Vec<Element> {
        vec![Element::Stats(self.company(id))]
    }

    pub(super) fn company(self, id: &str) -> Text {
        let names = self.creature_links(self.residents(id));
        let here = if names.is_empty() {
            names
        } else {
            Text::from(words("stance.here")) + " " + names + "."
        };
        Text::join(" ", [here, self.fight(id)])
    }

    fn place_entry(self, id: &str, homes: &Homes, creatures: Vec<Element>) -> Entry {
        let mut entry = match self.cliff.stance(id) {
            Some(stance) => {
                let facts = [self.stance_facts(stance), self.height(stance.y_m)];
                let elements = [
                    Element::Stats(Text::join(", ", facts).capitalised()),
                    Element::ReadAloud(self.text(&stance.text)),
                    Element::Paragraph(self.stance_secret(stance)),
                ];
                Entry::new(id, id, &self.stance_title(stance), elements)
            }
            None => self.end(id),
        };
        let more = creatures.into_iter().chain([self.exits(id, homes)]);
        entry
            .elements
            .extend(more.filter(|element| !element.is_empty()));
        entry
    }

    /// The foot or the top.
    fn end(self, id: &str) -> Entry {
        let (place, shoulders) = match id {
            GROUND => (&self.cliff.foot, Text::default()),
            _ => (&self.cliff.summit, self.shoulders()),
        };
        let elements = [
            Element::ReadAloud(self.text(&place.text)),
            Element::Paragraph(Text::join(" ", [self.text(&place.secret), shoulders])),
        ];
        Entry::new(id, short_name(id), &capitalised(&place.name), elements)
    }

    /// A stance on the landmark goes by the name that the topo gives it.
    pub(super) fn stance_title(self, stance: &Stance) -> String {
        let landmark = self.cliff.landmark.as_ref();
        let Some(landmark) = landmark.filter(|landmark| landmark.stances.contains(&stance.id))
        else {
            return stance.name.clone();
        };
        if stance
            .name
            .to_lowercase()
            .contains(&landmark.name.to_lowercase())
        {
            stance.name.clone()
        } else if stance.name.is_empty() {
            landmark.name.clone()
        } else {
            let blanks = [
                ("landmark", within_sentence(&landmark.name).into()),
                ("name", (&stance.name).into()),
            ];
            let starts_it = landmark.stances.len() > 1 && landmark.stances[0] == stance.id;
            let key = if starts_it {
                "stance.landmark-start"
            } else {
                "stance.landmark"
            };
            phrase(key, &blanks).plain()
        }
    }

    /// The pitches that meet the skyline well short of the goal, or else of the highest point.
    fn shoulders(self) -> Text {
        let top_out_m = |pitch: &&Pitch| pitch.ends().1.y;
        let is_short = |pitch: &&Pitch| {
            pitch.to == SUMMIT && top_out_m(pitch) < self.cliff.top_at().y - SHOULDER_M
        };
        let short = Vec::from_iter(self.cliff.pitches.iter().filter(is_short));
        if short.is_empty() {
            return Text::default();
        }
        let pitches = ("pitches", id_links(short.iter().map(|pitch| &pitch.id)));
        match self.cliff.plot {
            None => phrase("stance.shoulder", &[pitches]),
            Some(_) if self.cliff.is_descent() => phrase("descent.dip", &[pitches]),
            // The routes are tuned to end at the rim, so the rest must be free.
            Some(_) => phrase("stance.dip", &[pitches]),
        }
    }

    /// "40 m up", or on a descent "60 m down".
    pub(super) fn height(self, metres: f64) -> Text {
        if self.cliff.is_descent() {
            let depth_m = (f64::from(self.cliff.environs.height_m) - metres).max(0.0);
            return phrase("descent.depth", &[("length", self.length(depth_m).into())]);
        }
        phrase("stance.height", &[("length", self.length(metres).into())])
    }

    /// "ledge for 4, bivouac".
    pub(super) fn stance_facts(self, stance: &Stance) -> Text {
        let kind = Text::from(find("kind", stance.kind.word()).unwrap_or(stance.kind.word()));
        let mut facts = vec![match (stance.room, stance.kind) {
            (0, StanceKind::Hanging) => kind,
            (0, _) => phrase("stance.no-room", &[("kind", kind)]),
            (room, _) => phrase(
                "stance.room",
                &[("kind", kind), ("room", room.to_string().into())],
            ),
        }];
        facts.extend(stance.bivouac.then(|| words("stance.bivouac").into()));
        let lair = self.cliff.plot.as_ref().and_then(|plot| plot.lair.as_ref());
        facts.extend((lair == Some(&stance.id)).then(|| words("stance.lair").into()));
        Text::join(", ", facts)
    }

    /// The referee's part, and then its rules.
    pub(super) fn stance_secret(self, stance: &Stance) -> Text {
        let arrival = self.sentences(stance.effects.iter().map(|effect| self.effect(effect)));
        let specials = self.sentences(stance.specials.iter().map(|special| self.special(special)));
        let arrival = arrival.labelled(words("stance.arrival"));
        Text::join(" ", [self.text(&stance.secret), arrival, specials])
    }
}
