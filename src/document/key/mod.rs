//! The referee's key to a cliff, in the order that it is played. Whatever the cliff leaves empty is simply absent.

mod descent;
mod encounters;
mod exits;
mod fights;
mod hexes;
mod homes;
mod opening;
mod places;
mod reference;
mod routes;
mod runs;
mod text_flower;
mod track;
mod weather;

pub(super) use homes::Homes;
pub(super) use places::wall_section_id;

use super::wording::words;
use super::{Document, Element, Entry, Link, Section, Text, Voice};
use crate::View;
use crate::cliff::{GROUND, Mark, Prose, SUMMIT};
use crate::view::Span;

/// Parts the facts of a stat line.
const DOT: &str = " · ";

/// Writes the parts of one cliff's key.
#[derive(Debug, Clone, Copy)]
pub struct Key<'a>(pub View<'a>);

impl<'a> std::ops::Deref for Key<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.0
    }
}

/// The words in a cliff's key, less its rules, weather and hexes. A word is whatever stands between spaces and has a
/// letter or a digit, so headings, ids and numbers count.
pub fn key_words(view: View) -> usize {
    let wording = Key(view).titled(Key(view).adventure()).wording();
    let words = wording.iter().flat_map(|text| text.split_whitespace());
    words
        .filter(|word| word.contains(char::is_alphanumeric))
        .count()
}

impl Key<'_> {
    /// Its sections' ids are `environs`, `alarm`, `rope` (on a descent), `routes`, `stances` (or on a big wall `section-a` and so on),
    /// `descent`, `encounters`, `creatures`, `weather`, `rules` and `hexes`. Entries have the cliff's own ids.
    pub fn document(self) -> Document {
        let reference = [self.weather(), self.rules(), self.hexes()];
        self.titled(self.adventure().into_iter().chain(reference))
    }

    fn adventure(self) -> Vec<Section> {
        let mut sections = vec![
            self.opening(),
            self.alarm_box(),
            self.rope_box(),
            self.routes(),
        ];
        sections.extend(self.climb());
        sections.extend([self.descent(), self.encounters(true), self.creatures()]);
        sections
    }

    /// The encounter table alone, with the stat lines that it calls for.
    pub fn encounter_sheet(self) -> Document {
        let mut sheet = self.titled([self.encounters(true), self.wanderers()]);
        sheet.subtitle.clear();
        sheet
    }

    /// What is going on, the routes and the encounters, in a third of a page.
    pub fn synopsis(self) -> Document {
        let mut elements = self.brief_opening();
        elements.extend(self.brief_routes());
        let code = self.cliff.code.iter();
        elements.extend(
            code.map(|code| Element::Stats(Text::from(code).labelled(words("cliff.code")))),
        );
        self.titled([Section::new("", "", elements), self.encounters(false)])
    }

    /// An entry for each place, pitch and hex, to be read with no other in sight.
    pub fn lone_entries(self) -> Vec<Entry> {
        let homes = Homes::of(self.cliff);
        let places = self.place_ids().map(|id| self.lone_place(id, &homes));
        let pitches = self
            .cliff
            .pitches
            .iter()
            .map(|pitch| self.lone_pitch(pitch, &homes));
        places.chain(pitches).chain(self.hex_entries()).collect()
    }

    fn titled(self, sections: impl IntoIterator<Item = Section>) -> Document {
        Document {
            title: self.cliff.name.clone(),
            subtitle: self.one_line(),
            code: self.cliff.code.clone(),
            sections: sections
                .into_iter()
                .filter(|section| !section.elements.is_empty())
                .collect(),
        }
    }

    /// Prose in the view's rules and units, with its cross-references.
    pub fn text(self, prose: &Prose) -> Text {
        let worded = self.say(prose).into_iter().map(|span| match span {
            Span::Text(words) => Text::prose(&words),
            Span::Bold(words) => Text::strong(words),
            Span::Link {
                id,
                text,
                bold: true,
            } => Text::anchor(text, &id).voiced(Voice::Strong),
            Span::Link { id, text, .. } => Text::anchor(text, &id),
        });
        worded.fold(Text::default(), |text, more| text + more)
    }

    /// A rule's prose, in which each place goes by its id alone.
    fn brief(self, prose: &Prose) -> Text {
        let mut text = self.text(prose);
        for run in &mut text.0 {
            if let Some(Link::Anchor(id)) = &run.link {
                run.words = short_name(id).into();
            }
        }
        text
    }

    pub(super) fn sentences(self, sentences: impl IntoIterator<Item = Prose>) -> Text {
        Text::join(
            " ",
            sentences.into_iter().map(|sentence| self.text(&sentence)),
        )
    }

    /// What may be read aloud, and then what may not, in one paragraph.
    fn told(self, text: &Prose, secret: &Prose) -> Text {
        Text::join(" ", [self.text(text).aloud(), self.text(secret)])
    }

    /// "Tree Ledge (S4)".
    pub(super) fn place(self, id: &str) -> Text {
        Text::anchor(self.mark(Mark::Place(id)), id)
    }
}

/// "S4", or "Top".
fn short_name(id: &str) -> &str {
    match id {
        GROUND => words("stance.ground"),
        SUMMIT => words("stance.summit"),
        _ => id,
    }
}

fn id_link(id: &str) -> Text {
    Text::anchor(short_name(id), id)
}

/// "S4, S7".
fn id_links<'a>(ids: impl IntoIterator<Item = &'a String>) -> Text {
    Text::join(", ", ids.into_iter().map(|id| id_link(id)))
}

/// "3", or "3–5".
fn span(low: i64, high: i64) -> String {
    if low == high {
        low.to_string()
    } else {
        format!("{low}–{high}")
    }
}
