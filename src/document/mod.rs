//! Text as headings, paragraphs, tables and cross-references. One document feeds Markdown, HTML, PDF and Foundry.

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

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use foundry::Module;
pub(crate) use html::{escape_html, html_page_in, html_style};
pub(crate) use key::Key;
pub(crate) use page::Page;
#[cfg(feature = "pdf")]
pub(crate) use pdf::Booklet;
pub use spots::Spots;
#[cfg(feature = "pdf")]
pub(crate) use spots::labels;
pub(crate) use spots::{spot, through};
pub(crate) use text::{Link, Run, Text, Voice};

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
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Paragraph(Text),
    /// May be read to the players.
    ReadAloud(Text),
    /// The referee's alone.
    Secret(Text),
    /// A line of numbers and rules.
    Stats(Text),
    List(Vec<Text>),
    Table(Table),
    /// A picture in a file beside the document. Only Markdown shows it: the other writers are handed scenes.
    Picture {
        file: String,
        caption: String,
    },
    /// A small drawing, for the writers that can hold one. The others give the table `instead`.
    Diagram {
        scene: Arc<Scene>,
        caption: String,
        instead: Option<Table>,
    },
    Entry(Entry),
}

/// One keyed thing: a stance, a pitch, a route, a creature.
#[derive(Debug, Clone, Default)]
pub(crate) struct Entry {
    /// What a [`Link::Anchor`] names: letters, digits and hyphens.
    pub id: String,
    /// Its number on the map, if it has one.
    pub label: String,
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// Set where the row stands in for an entry, so that links reach it.
    pub id: Option<String>,
    pub cells: Vec<Text>,
}

impl Document {
    /// The id and title of each section.
    pub fn contents(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sections
            .iter()
            .map(|section| (&section.id[..], &section.title[..]))
    }

    pub(crate) fn section(&self, id: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.id == id)
    }

    /// The characters in it that the fonts lack.
    pub(crate) fn unprintable(&self) -> BTreeSet<char> {
        let titles = self.blocks().filter_map(|block| {
            if let Block::Entry(entry) = block {
                Some(&entry.title)
            } else {
                None
            }
        });
        let runs = self
            .blocks()
            .flat_map(Block::texts)
            .flat_map(|text| &text.0)
            .map(|run| &run.words);
        let characters = titles
            .chain(runs)
            .chain([&self.title, &self.subtitle])
            .flat_map(|words| words.chars());
        characters
            .filter(|c| !c.is_ascii() && !Face::Text.can_set(*c))
            .collect()
    }

    /// Every block, with those inside entries.
    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections
            .iter()
            .flat_map(|section| &section.blocks)
            .flat_map(|block| {
                let inner = if let Block::Entry(entry) = block {
                    &entry.blocks[..]
                } else {
                    &[]
                };
                std::iter::once(block).chain(inner)
            })
    }
}

impl Section {
    /// Blocks with nothing in them are left out.
    pub fn new(id: &str, title: &str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            blocks: filled(blocks),
        }
    }
}

impl Entry {
    /// Blocks with nothing in them are left out.
    pub fn new(
        id: &str,
        label: &str,
        title: &str,
        blocks: impl IntoIterator<Item = Block>,
    ) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            title: title.into(),
            blocks: filled(blocks),
        }
    }

    fn is_only_a_drawing(&self) -> bool {
        matches!(self.blocks[..], [Block::Diagram { instead: None, .. }])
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

impl Table {
    pub fn new<R: Into<Row>>(head: &[&str], rows: impl IntoIterator<Item = R>) -> Self {
        Self {
            head: head.iter().map(|&title| title.into()).collect(),
            rows: rows.into_iter().map(R::into).collect(),
        }
    }
}

impl<T: Into<Text>, C: IntoIterator<Item = T>> From<C> for Row {
    fn from(cells: C) -> Self {
        Self {
            id: None,
            cells: cells.into_iter().map(T::into).collect(),
        }
    }
}

impl Block {
    /// The ids that links can reach in it.
    fn ids(&self) -> Vec<&str> {
        match self {
            Self::Entry(entry) => vec![&entry.id],
            Self::Table(table) => table
                .rows
                .iter()
                .filter_map(|row| row.id.as_deref())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// An entry, or each keyed row of a table as an entry of its own.
    fn entries(&self) -> Vec<Entry> {
        let alone = |table: &Table, row: &Row| {
            let facts = table.head.iter().zip(&row.cells).skip(1);
            let facts = facts
                .map(|(title, cell)| Block::Paragraph(cell.clone().labelled(&format!("{title}:"))));
            row.id.as_ref().map(|id| Entry::new(id, id, "", facts))
        };
        match self {
            Self::Entry(entry) => vec![entry.clone()],
            Self::Table(table) => table
                .rows
                .iter()
                .filter_map(|row| alone(table, row))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Its own lines and cells. An entry's are in its blocks.
    fn texts(&self) -> Vec<&Text> {
        match self {
            Self::Paragraph(text)
            | Self::ReadAloud(text)
            | Self::Secret(text)
            | Self::Stats(text) => vec![text],
            Self::List(items) => items.iter().collect(),
            Self::Table(table) => table.rows.iter().flat_map(|row| &row.cells).collect(),
            Self::Picture { .. } | Self::Diagram { .. } | Self::Entry(_) => Vec::new(),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Paragraph(text)
            | Self::ReadAloud(text)
            | Self::Secret(text)
            | Self::Stats(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Entry(entry) => entry.blocks.is_empty(),
            Self::Picture { .. } | Self::Diagram { .. } => false,
        }
    }
}

fn filled(blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    blocks
        .into_iter()
        .filter(|block| !block.is_empty())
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
