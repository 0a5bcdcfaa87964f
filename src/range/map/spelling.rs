//! Hex numbers and other numbers, as people and spreadsheets write them.

use super::Coord;
use super::layout::Numbering;

pub fn starts_with_a_number(typed: &str) -> bool {
    bare(typed)
        .trim_start_matches('-')
        .starts_with(|c: char| c.is_ascii_digit())
}

/// A hex number without what people and spreadsheets put round it: `Hex 0107`, `#0107`, `="0107"`.
fn bare(typed: &str) -> &str {
    let typed = typed
        .split_at_checked(3)
        .filter(|(word, _)| word.eq_ignore_ascii_case("hex"))
        .map_or(typed, |t| t.1);
    typed.trim_matches(|c: char| c.is_whitespace() || "#'\"=()[]".contains(c))
}

/// How the hex column is written, which only the whole column can tell.
#[derive(Default)]
pub struct HexSpelling {
    /// Some number has no mark in it, so `1,012` is 1012.
    plain: bool,
    /// Some number is like `1.07`, so `1.1` has lost a nought.
    decimal: bool,
    /// Some number has a row after its mark, so `1.0` is not just 1.
    paired: bool,
    lettered: bool,
    digits: usize,
}

impl HexSpelling {
    pub fn of(cells: impl Iterator<Item = String>) -> Self {
        let mut spelling = Self::default();
        let mut letters = 0;
        let mut numbers = 0;
        for typed in cells {
            let typed = bare(&typed);
            letters += usize::from(lettered(typed).is_some());
            numbers += usize::from(starts_with_a_number(typed));
            match typed.split_once(|c: char| !c.is_ascii_digit()) {
                None if !typed.is_empty() => {
                    spelling.plain = true;
                    spelling.digits = spelling.digits.max(typed.len());
                }
                Some((_, row)) if starts_with_a_number(typed) => {
                    spelling.decimal |=
                        typed.contains(['.', ',']) && row.len() == 2 && row.starts_with('0');
                    spelling.paired |= row.bytes().any(|digit| (b'1'..=b'9').contains(&digit));
                }
                _ => {}
            }
        }
        Self {
            lettered: letters > numbers,
            ..spelling
        }
    }

    pub fn numbering(&self) -> Numbering {
        match self {
            Self { lettered: true, .. } => Numbering::Lettered,
            Self { digits: 6, .. } => Numbering::Triples,
            _ => Numbering::Pairs,
        }
    }

    pub fn read(&self, typed: &str) -> Option<Coord> {
        let typed = bare(typed);
        if !starts_with_a_number(typed) {
            return lettered(typed).filter(|_| self.lettered || !self.plain);
        }
        if typed.starts_with('-') {
            return Coord::read(typed);
        }
        let parts = typed
            .split(|c: char| c.is_whitespace() || ".,-/:_'".contains(c))
            .filter(|part| !part.is_empty());
        let whole = |number: &str| {
            let digits = if self.numbering() == Numbering::Triples {
                3
            } else {
                2
            };
            let padded = format!("{number:0>width$}", width = 2 * digits);
            let (column, row) = padded
                .split_at_checked(digits)
                .filter(|(_, row)| row.len() == digits)?;
            Coord::from_parts(&[column, row])
        };
        // Among plain numbers, `107` is a whole hex that has lost its nought.
        let shortest_hex = if self.plain { "107" } else { "0107" }.len();
        match parts.collect::<Vec<_>>()[..] {
            [number] => whole(number),
            [thousands, rest] if self.plain && thousands.len() == 1 && rest.len() == 3 => {
                whole(&format!("{thousands}{rest}"))
            }
            [number, noughts] if !self.paired && noughts.bytes().all(|digit| digit == b'0') => {
                whole(number)
            }
            [column, tens] if self.decimal && tens.len() == 1 => {
                Coord::from_parts(&[column, &format!("{tens}0")])
            }
            // `0101-0104` and `0201, 0202` are several hexes. A wide map has `100.101`.
            [first, ..] if first.len() >= shortest_hex && !typed.contains('.') => None,
            ref parts => Coord::from_parts(parts),
        }
    }
}

/// Reads `B12`.
fn lettered(typed: &str) -> Option<Coord> {
    let (letters, row) = typed.split_at(
        typed
            .find(|c: char| !c.is_ascii_alphabetic())
            .filter(|n| (1..=2).contains(n))?,
    );
    let column = letters.bytes().fold(0, |sum, letter| {
        sum * 26 + i32::from(letter.to_ascii_uppercase() - b'A') + 1
    });
    Coord::from_parts(&[&column.to_string(), row.trim_start_matches([' ', '-'])])
}

/// Reads `1200`, `1,200`, `1200,5` or `1.2E+03`.
pub fn number(typed: &str) -> Option<f64> {
    let groups: Vec<_> = typed.trim().split([',', '.', ' ', '\'', '’']).collect();
    let thousands = groups
        .iter()
        .skip(1)
        .take_while(|group| group.len() == 3)
        .count();
    let (whole, fraction) = groups.split_at(1 + thousands);
    let spelt = std::iter::once(whole.concat()).chain(fraction.iter().map(|part| part.to_string()));
    spelt
        .collect::<Vec<_>>()
        .join(".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
