//! Text as headings, paragraphs, tables and cross-references. One document feeds Markdown, HTML, PDF and Foundry.

#[cfg(feature = "pdf")]
mod booklet;
mod foundry;
mod html;
mod key;
mod markdown;
mod page;
#[cfg(feature = "pdf")]
mod pdf;
mod spots;
mod spreadsheet;
mod text;
mod wording;

use std::collections::BTreeSet;
use std::sync::Arc;

#[cfg(feature = "pdf")]
pub(crate) use booklet::CliffBooklet;
pub(crate) use foundry::{Fight, Module};
pub(crate) use html::{escape_html, html_page_in, html_style};
pub(crate) use key::Key;
pub use key::key_words;
pub(crate) use page::{MapPage, OfflinePage};
#[cfg(feature = "pdf")]
pub(crate) use pdf::{Booklet, PackedScene, Picture};
pub use spots::Spots;
pub(crate) use spots::{svg_link, svg_shape, tag_spots};
pub(crate) use text::{Link, Run, Text, Voice};
pub(crate) use wording::{phrase, words};

use crate::cliff::Direction;
use crate::scene::{Face, Scene};

/// A cliff's key, or a range's gazetteer.
#[derive(Debug, Clone, Default)]
pub struct Document {
    pub title: String,
    /// One line under the title.
    pub subtitle: String,
    /// The share code, which every referee's sheet carries.
    pub(crate) code: Option<String>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Section {
    /// What a [`Link::Anchor`] names: letters, digits and hyphens.
    pub id: String,
    /// A section with no title runs on from the one before.
    pub title: String,
    /// Is ruled off from its neighbours, to be found at a glance.
    pub boxed: bool,
    pub elements: Vec<Element>,
}

#[derive(Debug, Clone)]
pub(crate) enum Element {
    Paragraph(Text),
    /// May be read to the players.
    ReadAloud(Text),
    /// A line of numbers and rules.
    Stats(Text),
    List(Vec<Text>),
    Exits(Vec<ExitLine>),
    Grid(TextGrid),
    /// A picture in a file beside the document. Only Markdown shows it: the other writers are handed scenes.
    Picture {
        file: String,
        caption: String,
    },
    /// A small drawing, for the writers that can hold one. The others give the characters `instead`.
    Diagram {
        scene: Arc<Scene>,
        caption: String,
        instead: Option<String>,
    },
    /// A drawing in characters of one width.
    Preformatted(String),
    Entry(Entry),
}

/// A way off a place, which is shown with an arrow.
#[derive(Debug, Clone)]
pub(crate) struct ExitLine {
    pub direction: Direction,
    /// Its pitch is set out at the other end, so this line is quieter.
    pub is_back: bool,
    pub text: Text,
}

/// One keyed thing: a stance, a pitch, a route, a creature.
#[derive(Debug, Clone, Default)]
pub(crate) struct Entry {
    /// What a [`Link::Anchor`] names: letters, digits and hyphens.
    pub id: String,
    /// Its number on the map, if it has one.
    pub label: String,
    pub title: String,
    /// Its heading opens its first paragraph.
    pub run_in: bool,
    pub elements: Vec<Element>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct TextGrid {
    pub head: Vec<String>,
    pub rows: Vec<Vec<Text>>,
}

impl Document {
    /// The id and title of each section.
    pub fn contents(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sections
            .iter()
            .map(|section| (&section.id[..], &section.title[..]))
    }

    /// Everything that it says, a heading, a paragraph or a cell at a time.
    fn wording(&self) -> Vec<String> {
        let mut wording = vec![self.title.clone(), self.subtitle.clone()];
        wording.extend(self.sections.iter().map(|section| section.title.clone()));
        for element in self.elements() {
            match element {
                Element::Entry(entry) => wording.push(entry.heading()),
                Element::Grid(grid) => wording.extend(grid.head.clone()),
                _ => {}
            }
            wording.extend(element.texts().into_iter().map(Text::plain));
        }
        wording
    }

    /// The characters in it that the fonts lack.
    pub(crate) fn unprintable(&self) -> BTreeSet<char> {
        let wording = self.wording();
        let characters = wording.iter().flat_map(|words| words.chars());
        characters
            .filter(|c| !c.is_ascii() && !Face::Text.can_set(*c))
            .collect()
    }

    /// Every element, with those inside entries.
    fn elements(&self) -> impl Iterator<Item = &Element> {
        let elements = self.sections.iter().flat_map(|section| &section.elements);
        elements.flat_map(Element::with_inner)
    }
}

impl Section {
    /// Elements with nothing in them are left out.
    pub fn new(id: &str, title: &str, elements: impl IntoIterator<Item = Element>) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            boxed: false,
            elements: filled(elements),
        }
    }
}

impl Entry {
    /// Elements with nothing in them are left out.
    pub fn new(
        id: &str,
        label: &str,
        title: &str,
        elements: impl IntoIterator<Item = Element>,
    ) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            title: title.into(),
            run_in: false,
            elements: filled(elements),
        }
    }

    /// One whose heading opens `text`.
    pub fn run_in(id: &str, label: &str, title: &str, text: Text) -> Self {
        Self {
            run_in: true,
            ..Self::new(id, label, title, [Element::Paragraph(text)])
        }
    }

    /// Its first paragraph with a run-in heading before it, and the rest of its elements.
    fn opening(&self) -> (Text, &[Element]) {
        let heading = Text::join(" ", [&self.label, &self.title]).sentence();
        let heading = heading.voiced(Voice::Label);
        match &self.elements[..] {
            [Element::Paragraph(text), rest @ ..] => (heading + " " + text.clone(), rest),
            rest => (heading, rest),
        }
    }

    fn is_only_a_drawing(&self) -> bool {
        matches!(self.elements[..], [Element::Diagram { instead: None, .. }])
    }

    /// "S4. Tree Ledge".
    pub fn heading(&self) -> String {
        let parts = [&self.label[..], &self.title[..]];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(". ")
    }
}

impl TextGrid {
    pub fn new<R>(head: &[&str], rows: impl IntoIterator<Item = R>) -> Self
    where
        R: IntoIterator<Item: Into<Text>>,
    {
        let cells = |row: R| row.into_iter().map(Into::into).collect();
        Self {
            head: head.iter().map(|&title| title.into()).collect(),
            rows: rows.into_iter().map(cells).collect(),
        }
    }
}

impl Element {
    /// Itself, and then the elements of its entry.
    fn with_inner(&self) -> impl Iterator<Item = &Self> {
        let inner = self.entry().into_iter().flat_map(|entry| &entry.elements);
        std::iter::once(self).chain(inner)
    }

    fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Entry(entry) => Some(entry),
            _ => None,
        }
    }

    /// The ids that links can reach in it.
    fn ids(&self) -> impl Iterator<Item = &str> {
        let own = self.entry().map(|entry| &entry.id[..]);
        let texts = self.with_inner().flat_map(Self::texts);
        own.into_iter().chain(texts.flat_map(Text::targets))
    }

    /// Its own lines and cells. An entry's are in its elements.
    fn texts(&self) -> Vec<&Text> {
        match self {
            Self::Paragraph(text) | Self::ReadAloud(text) | Self::Stats(text) => vec![text],
            Self::List(items) => items.iter().collect(),
            Self::Exits(exits) => exits.iter().map(|exit| &exit.text).collect(),
            Self::Grid(grid) => grid.rows.iter().flatten().collect(),
            Self::Picture { .. }
            | Self::Diagram { .. }
            | Self::Preformatted(_)
            | Self::Entry(_) => Vec::new(),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Entry(entry) => entry.elements.is_empty(),
            Self::Picture { .. } | Self::Diagram { .. } | Self::Preformatted(_) => false,
            _ => self.texts().into_iter().all(Text::is_empty),
        }
    }
}

impl From<Entry> for Element {
    fn from(entry: Entry) -> Self {
        Self::Entry(entry)
    }
}

fn filled(elements: impl IntoIterator<Item = Element>) -> Vec<Element> {
    elements
        .into_iter()
        .filter(|element| !element.is_empty())
        .collect()
}

/// A relative path as a link spells it.
fn url_path(path: &str) -> String {
    let kept = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    path.bytes()
        .map(|byte| {
            if kept(byte) {
                char::from(byte).into()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect()
}
