//! The rules, the odds and the time track.

use super::{Key, id_link};
use crate::document::wording::words;
use crate::document::{Element, Entry, Section, Text, TextGrid, Voice};
use crate::grammar::capitalised;
use crate::{rules, view};

impl Key<'_> {
    /// What a fall does, in these rules.
    pub fn falls(self) -> Vec<Element> {
        self.rule(self.fall_table()).into_iter().collect()
    }

    pub(super) fn rules(self) -> Section {
        let checklist = self.checklist();
        let parts = [&checklist, self.fall_table()]
            .into_iter()
            .chain(self.reference());
        let parts = parts.zip(1..).map(|(rule, number)| {
            let entry = Entry::new(
                &format!("rule-{number}"),
                "",
                &capitalised(&rule.heading),
                self.rule(rule),
            );
            Element::Entry(Entry {
                run_in: true,
                ..entry
            })
        });
        let mut elements = vec![
            self.time_track(),
            Element::Stats(words("cliff.italics").into()),
        ];
        elements.extend(parts);
        elements.extend(self.odds());
        elements.push(Element::Stats(self.notice().unwrap_or_default().into()));
        Section::new("rules", words("heading.rules"), elements)
    }

    /// Its paragraphs, then its table. A table whose rows all say the same is only their first cells, in a line.
    fn rule(self, rule: &view::RulesSection) -> Vec<Element> {
        let paragraphs = rule
            .paragraphs
            .iter()
            .map(|prose| Element::Paragraph(self.text(prose)));
        let is_alike = rule.rows.len() > 1
            && rule
                .rows
                .windows(2)
                .all(|pair| pair[0][1..] == pair[1][1..]);
        let grid = if is_alike {
            let firsts = rule
                .rows
                .iter()
                .map(|row| self.text(&row[0]).voiced(Voice::Strong));
            Element::Paragraph(Text::join(" ", firsts))
        } else {
            let head = Vec::from_iter(rule.columns.iter().map(String::as_str));
            let rows = rule
                .rows
                .iter()
                .map(|row| row.iter().map(|cell| self.text(cell)));
            Element::Grid(TextGrid::new(&head, rows))
        };
        paragraphs.chain([grid]).collect()
    }

    fn odds(self) -> Option<Element> {
        let odds = rules::key_odds(self.0)?;
        let routes = odds
            .routes
            .iter()
            .map(|(id, odds)| id_link(id).voiced(Voice::Strong) + " " + self.text(odds));
        let others = std::iter::once(&odds.pressed).chain(&odds.night);
        let mut entry = Entry::run_in("odds", "", words("heading.odds"), self.text(&odds.note));
        entry.elements.push(Element::List(
            routes.chain(others.map(|odds| self.text(odds))).collect(),
        ));
        Some(entry.into())
    }
}
