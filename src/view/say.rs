//! Prose with its marks worded.

use serde::Serialize;

use super::View;
use crate::cliff::{GROUND, Mark, Piece, Prose, SUMMIT};
use crate::grammar;
use crate::grammar::capitalised;
use crate::grammar::grouped;

/// A run of worded prose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum Span {
    Text(String),
    /// A thing to act on.
    Bold(String),
    /// `id` is a stance's, a pitch's or a route's, or `ground` or `summit`.
    Link {
        id: String,
        text: String,
        bold: bool,
    },
}

impl Span {
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Bold(text) | Self::Link { text, .. }) = self;
        text
    }
}

/// Whether what follows `before` starts a sentence.
fn ends_sentence(before: &str) -> bool {
    let opened = before.trim_end_matches(['"', '\'', '“', '‘', '(']);
    let closed = opened
        .trim_end()
        .trim_end_matches(['"', '\'', '”', '’', ')']);
    opened.trim().is_empty()
        || (opened.ends_with(char::is_whitespace) && closed.ends_with(['.', '!', '?']))
}

impl View<'_> {
    /// Prose in these rules and units, with a link for each place that it names.
    pub fn say(&self, prose: &Prose) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut said = String::new();
        let mut bold = false;
        for piece in prose.pieces() {
            let text = match piece {
                Piece::Bold(starts) => {
                    bold = starts;
                    continue;
                }
                Piece::Text(text) => text.to_owned(),
                Piece::Mark(Mark::Harder(grades)) if self.compares_after(&said) => {
                    self.comparison(grades)
                }
                Piece::Mark(mark) if ends_sentence(&said) => capitalised(&self.mark(mark)),
                Piece::Mark(mark) => self.mark(mark),
            };
            // The two ends have no number to show what they are.
            let is_named = |id| self.cliff.name_of(id).is_some_and(|name| !name.is_empty());
            let text = match piece {
                Piece::Mark(Mark::Place(id @ (GROUND | SUMMIT))) if is_named(id) => {
                    format!("{text} ({})", self.phrase_by_way(&format!("end.{id}"), &[]))
                }
                _ => text,
            };
            // Only now is it known whether "a {8 m} drop" reads "an 8 m drop" or "a 25 ft drop".
            if let (Piece::Mark(_), Some(Span::Text(before) | Span::Bold(before))) =
                (piece, spans.last_mut())
            {
                grammar::agree(before, &text);
            }
            said += &text;
            match (piece, spans.last_mut()) {
                (Piece::Mark(Mark::Place(id)), _)
                    if id != "cliff" && self.cliff.name_of(id).is_some() =>
                {
                    spans.push(Span::Link {
                        id: id.into(),
                        text,
                        bold,
                    });
                }
                (_, Some(Span::Text(before))) if !bold => before.push_str(&text),
                (_, Some(Span::Bold(before))) if bold => before.push_str(&text),
                _ if bold => spans.push(Span::Bold(text)),
                _ => spans.push(Span::Text(text)),
            }
        }
        spans
    }

    /// Whether a change of Grade reads best as "makes it one Grade easier", and not as "is worth −1 Grade".
    fn compares_after(&self, before: &str) -> bool {
        let word = before
            .strip_suffix(' ')
            .and_then(|before| before.rsplit([' ', '(']).next())
            .unwrap_or_default();
        let mut governing = self.shown.rules.words("before-a-modifier").split(' ');
        word.ends_with(|last: char| last.is_alphanumeric() || last == ')')
            && !governing.any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Prose in these rules and units.
    pub fn plain(&self, prose: &Prose) -> String {
        self.say(prose).iter().map(Span::text).collect()
    }

    /// "Tree Ledge (S4)".
    pub fn place(&self, id: &str) -> String {
        match self.cliff.name_of(id).filter(|name| !name.is_empty()) {
            Some(name) if [GROUND, SUMMIT, "cliff"].contains(&id) => name.into(),
            Some(name) => format!("{name} ({id})"),
            None if id.starts_with(char::is_lowercase) => format!("the {id}"),
            None => id.into(),
        }
    }

    /// One mark, as a noun phrase.
    pub fn mark(&self, mark: Mark) -> String {
        let rules = self.shown.rules;
        match mark {
            Mark::Place(id) => self.place(id),
            Mark::Length(metres) => self.rough_length(metres),
            Mark::Test(test) => rules.term("test", test).into(),
            Mark::Harm(harm) => match &rules.numbers().harm(harm).called {
                Some(table) => rules.phrase("harm-by-table", &[("dice", table)]),
                None => rules.phrase("harm", &[("dice", &rules.numbers().harm(harm).dice.0)]),
            },
            Mark::Grade(grade) => self.grade(grade),
            Mark::Harder(grades) => self.modifier(grades),
            Mark::Health(dice) if (dice.count, dice.plus) == (0, 1) => {
                rules.words("health-one").into()
            }
            Mark::Health(dice) => rules.phrase("health", &[("dice", &dice)]),
            Mark::Coin(worth) => {
                let themed = format!("coin-of.{}", self.cliff.environs.theme);
                let key = rules
                    .find(&themed)
                    .map_or(if worth == 1 { "coin-one" } else { "coin" }, |_| &themed);
                rules.phrase(key, &[("worth", &grouped(worth.into()))])
            }
        }
    }
}
