//! Text with typed marks in braces, which a view words in the chosen units and rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GROUND, Harm, SUMMIT, Test};
use crate::dice::Dice;

/// Plain text with marks such as `{S4}`, `{12 m}` and `{test luck}`. Braces round anything else are only text.
/// Words between a pair of `**` are bold.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Prose(pub String);

/// Every mark is worded as a noun phrase, and takes a capital at the start of a sentence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark<'a> {
    /// `{S4}`, `{P7}`, `{R1}`, `{ground}`, `{summit}` or `{cliff}`: its name today, as "Tree Ledge (S4)".
    Place(&'a str),
    /// `{12 m}`: "12 m" or "40 ft".
    Length(f64),
    /// `{test luck}`: "a Luck test", "a DC 13 Dexterity save".
    Test(Test),
    /// `{harm large}`: "damage as a Large Beast", "3d6 damage".
    Harm(Harm),
    /// `{grade 4}`: "Grade 4", "DC 16".
    Grade(u8),
    /// `{grade +1}`: "+1 Grade", "+2 DC".
    Harder(i8),
    /// `{health 1d6}`: "1d6 Stamina", "1d6 hit points".
    Health(Dice),
    /// `{coin 40}`: "40 silver pence", "40 gp".
    Coin(u32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Mark(Mark<'a>),
    /// Bold starts (true) or ends (false).
    Bold(bool),
}

const STARS: &str = "**";

impl<'a> Mark<'a> {
    /// Reads what stands between the braces.
    pub fn read(inside: &'a str) -> Option<Self> {
        let numbered = |id: &str| {
            id.strip_prefix(['S', 'P', 'R'])
                .is_some_and(|n| n.parse::<u16>().is_ok())
        };
        Some(match inside.split_once(' ') {
            None if [GROUND, SUMMIT, "cliff"].contains(&inside) || numbered(inside) => {
                Self::Place(inside)
            }
            Some(("test", test)) => Self::Test(test.parse().ok()?),
            Some(("harm", harm)) => Self::Harm(harm.parse().ok()?),
            Some(("grade", by)) if by.starts_with(['+', '-']) => Self::Harder(by.parse().ok()?),
            Some(("grade", grade)) => Self::Grade(grade.parse().ok()?),
            Some(("health", dice)) => Self::Health(dice.parse().ok()?),
            Some(("coin", worth)) => Self::Coin(worth.parse().ok()?),
            Some((metres, "m")) => {
                Self::Length(metres.parse().ok().filter(|m| (0.0..1e7).contains(m))?)
            }
            _ => return None,
        })
    }
}

impl Prose {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text, its marks and the ends of its bold runs, in order.
    pub(crate) fn pieces(&self) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        let mut rest = &self.0[..];
        while let Some((before, bold, after)) = split_at_bold(rest) {
            push_marked(before, &mut pieces);
            pieces.push(Piece::Bold(true));
            push_marked(bold, &mut pieces);
            pieces.push(Piece::Bold(false));
            rest = after;
        }
        push_marked(rest, &mut pieces);
        pieces.retain(|piece| *piece != Piece::Text(""));
        pieces
    }
}

/// What is before, inside and after the first pair of stars. As in Markdown, a pair touches its words and shares
/// their line.
fn split_at_bold(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices(STARS).find_map(|(open, _)| {
        let (bold, after) = text[open + STARS.len()..].split_once(STARS)?;
        let is_pair = !bold.is_empty() && bold.trim() == bold && !bold.contains('\n');
        is_pair.then_some((&text[..open], bold, after))
    })
}

fn push_marked<'a>(text: &'a str, pieces: &mut Vec<Piece<'a>>) {
    let mut done = 0;
    for (open, _) in text.match_indices('{') {
        let after = &text[open + 1..];
        let close = after
            .find(['{', '}'])
            .filter(|close| after[*close..].starts_with('}'));
        if let Some((close, mark)) =
            close.and_then(|close| Some((close, Mark::read(&after[..close])?)))
        {
            pieces.extend([Piece::Text(&text[done..open]), Piece::Mark(mark)]);
            done = open + close + 2;
        }
    }
    pieces.push(Piece::Text(&text[done..]));
}

impl<T: Into<String>> From<T> for Prose {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_read_and_other_braces_stay_text() {
        let prose = Prose::from("{a {S4} is {12 m} off {test nonsense}");
        let expected = [
            Piece::Text("{a "),
            Piece::Mark(Mark::Place("S4")),
            Piece::Text(" is "),
            Piece::Mark(Mark::Length(12.0)),
            Piece::Text(" off {test nonsense}"),
        ];
        assert_eq!(prose.pieces(), expected);
    }

    #[test]
    fn paired_stars_are_bold_and_others_stay_text() {
        let prose = Prose::from("2 ** 3. **Ring {S4}** twice**");
        let expected = [
            Piece::Text("2 ** 3. "),
            Piece::Bold(true),
            Piece::Text("Ring "),
            Piece::Mark(Mark::Place("S4")),
            Piece::Bold(false),
            Piece::Text(" twice**"),
        ];
        assert_eq!(prose.pieces(), expected);
        for text in ["****", "**a\n\nb**", "** a **", "**"] {
            assert_eq!(Prose::from(text).pieces(), [Piece::Text(text)]);
        }
    }
}
