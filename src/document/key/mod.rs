//! The referee's key to a cliff, as a document. Whatever the cliff leaves empty is simply absent.

mod card;
mod happenings;
mod hexes;
mod setting;
mod track;
mod ways;

use super::{Block, Document, Section, Table, Text, Voice};
use crate::View;
use crate::cliff::Prose;
use crate::grammar::capitalised;
use crate::view::{self, Span};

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

impl Key<'_> {
    /// Its sections' ids are `environs`, `approach`, `routes`, `encounters`, `weather`, `pitches`, `stances`,
    /// `descent`, `creatures`, `hexes` and `rules`. Entries have the cliff's own ids.
    pub fn document(self) -> Document {
        self.titled([
            self.environs(),
            self.approach(),
            self.routes(),
            self.encounters(),
            self.weather(),
            self.pitches(),
            self.stances(),
            self.descent(),
            self.creatures(),
            self.hexes(),
            self.rules(),
        ])
    }

    /// The encounter table alone, with the stat lines that it calls for.
    pub fn encounter_sheet(self) -> Document {
        let mut sheet = self.titled([
            self.encounters(),
            Section::new("creatures", "Creatures", self.wanderers()),
        ]);
        sheet.subtitle.clear();
        sheet
    }

    fn titled(self, sections: impl IntoIterator<Item = Section>) -> Document {
        Document {
            title: self.cliff.name.clone(),
            subtitle: self.one_line(),
            code: self.cliff.code.clone(),
            sections: sections
                .into_iter()
                .filter(|section| !section.blocks.is_empty())
                .collect(),
        }
    }

    /// Prose in the view's rules and units, with its cross-references.
    pub fn text(self, prose: &Prose) -> Text {
        self.say(prose)
            .into_iter()
            .fold(Text::default(), |text, span| match span {
                Span::Text(words) => text + words,
                Span::Bold(words) => text + Text::strong(words),
                Span::Link {
                    id,
                    text: words,
                    bold,
                } => {
                    let voice = if bold { Voice::Strong } else { Voice::Plain };
                    text + Text::anchor(words, &id).voiced(voice)
                }
            })
    }

    pub(super) fn sentences(self, sentences: impl IntoIterator<Item = Prose>) -> Text {
        Text::join(
            " ",
            sentences.into_iter().map(|sentence| self.text(&sentence)),
        )
    }

    /// What may be read aloud, and then what may not.
    fn told(self, text: &Prose, secret: &Prose) -> [Block; 2] {
        [
            Block::ReadAloud(self.text(text)),
            Block::Secret(self.text(secret)),
        ]
    }

    /// "Tree Ledge (S4)".
    pub(super) fn place(self, id: &str) -> Text {
        Text::anchor(self.mark(crate::cliff::Mark::Place(id)), id)
    }

    /// A part of the rules: its paragraphs, then its table.
    pub fn rule_blocks(self, rule: &view::Section) -> Vec<Block> {
        let paragraphs = rule
            .paragraphs
            .iter()
            .map(|prose| Block::Paragraph(self.text(prose)));
        paragraphs
            .chain([Block::Table(self.rule_table(rule))])
            .collect()
    }

    fn rule_table(self, rule: &view::Section) -> Table {
        let rows = rule
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| self.text(cell)).into());
        Table {
            head: rule.columns.clone(),
            rows: rows.collect(),
        }
    }

    fn rules(self) -> Section {
        let checklist = self.checklist();
        let parts = [&checklist, self.fall_table()]
            .into_iter()
            .chain(self.reference())
            .enumerate();
        let notice = Block::Stats(self.notice().unwrap_or_default().into());
        let entries = parts.map(|(n, rule)| {
            entry(
                &format!("rule-{}", n + 1),
                &rule.heading,
                self.rule_blocks(rule),
            )
        });
        Section::new(
            "rules",
            "Rules",
            std::iter::once(self.time_track())
                .chain(entries)
                .chain([notice]),
        )
    }
}

/// An entry with no number on the map.
fn entry(id: &str, title: &str, blocks: impl IntoIterator<Item = Block>) -> Block {
    Block::Entry(super::Entry::new(id, "", &capitalised(title), blocks))
}

/// "S4", as a link.
fn id_link(id: &str) -> Text {
    Text::anchor(id, id)
}

/// "3", or "3–5".
fn span(low: i64, high: i64) -> String {
    if low == high {
        low.to_string()
    } else {
        format!("{low}–{high}")
    }
}

/// "1 pitch", "7 pitches".
fn pitches(count: usize) -> String {
    format!("{count} {}", if count == 1 { "pitch" } else { "pitches" })
}
