//! What stands in a table's dice column, and how likely it makes each row.

use std::collections::BTreeMap;

const DASHES: [char; 5] = ['–', '—', '−', '‑', '‒'];
/// Stands for the missing end of `6+` or `2 or less`.
const OPEN: i64 = 1_000_000_000;
const HIGHEST: i64 = 100_000_000;
/// The dice that are added up, in a table that does not name its own.
const USUAL_SIDES: [i64; 7] = [3, 4, 6, 8, 10, 12, 20];
/// In a sum of dice. No table is written for more.
const MOST_DICE: usize = 10;
const MOST_SIDES: i64 = 100;

/// The rolls on which a row comes up, as spans from lowest to highest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rolls(Vec<(i64, i64)>);

impl Rolls {
    pub fn span(min: i64, max: i64) -> Self {
        Self(vec![(min, max)])
    }

    /// Reads `4`, `1-3`, `96-00`, `4,5`, `6+`, `2 or less` and `-2 to -1`.
    pub fn read(typed: &str) -> Option<Self> {
        let is_likely = typed.len() < 40 && typed.contains(|c: char| c.is_ascii_digit());
        let mut text = is_likely.then(|| typed.to_lowercase().replace(DASHES, "-"))?;
        for (words, mark) in [
            (&["or more", "or higher", "or above", "and up"][..], "+"),
            (&["or less", "or lower", "or below", "or fewer"], "-"),
            (&["to", "..", "--"], "~"),
            (&["or", "/", "&"], ","),
            (&["<="], "≤"),
            (&[">="], "≥"),
        ] {
            words
                .iter()
                .for_each(|word| text = text.replace(word, mark));
        }
        let mut spans: Vec<(i64, i64)> = Vec::new();
        for part in text
            .trim_matches(['\'', '=', '"', '(', ')', '.', ':'])
            .split(',')
        {
            let (min, max) = span(part.trim())?;
            match spans.last_mut() {
                Some(last) if min <= last.1 => return None,
                Some(last) if min == last.1 + 1 => last.1 = max,
                _ => spans.push((min, max)),
            }
        }
        Some(Self(spans))
    }

    /// The numbers that are written, which leaves out open ends.
    fn ends(&self) -> impl Iterator<Item = i64> {
        let ends = self.0.iter().flat_map(|(min, max)| [*min, *max]);
        ends.filter(|end| end.abs() != OPEN)
    }

    pub fn min(&self) -> i64 {
        self.ends().min().unwrap_or_default()
    }

    pub fn max(&self) -> i64 {
        self.ends().max().unwrap_or_default()
    }

    pub fn is_single(&self) -> bool {
        matches!(self.0[..], [(min, max)] if min == max)
    }

    /// How many numbers it names. An open end names one.
    pub fn width(&self) -> u64 {
        let widths = self.0.iter().map(|(min, max)| max.abs_diff(*min) + 1);
        widths
            .map(|width| if width > 2 * HIGHEST as u64 { 1 } else { width })
            .sum()
    }

    /// Whether it starts where `earlier` ends. A d66 goes from 16 to 21, and a d666 from 166 to 211.
    pub fn follows(&self, earlier: &Self) -> bool {
        let last = earlier.max();
        let step = self.min() - last;
        step == 1 || step == 5 && last % 10 == 6 && last > 10 || step == 45 && last % 100 == 66
    }
}

fn span(typed: &str) -> Option<(i64, i64)> {
    let number = |digits: &str| {
        let number = digits.trim().trim_end_matches(".0").parse::<i64>().ok()?;
        (-HIGHEST..=HIGHEST).contains(&number).then_some(number)
    };
    if let Some(min) = typed.strip_suffix('+').or(typed.strip_prefix('≥')) {
        return Some((number(min)?, OPEN));
    }
    if let Some(max) = typed.strip_suffix('-').or(typed.strip_prefix('≤')) {
        return Some((-OPEN, number(max)?));
    }
    let dash = typed.match_indices(['-', '~']).find(|(at, _)| *at > 0);
    let (low, high) = dash.map_or((typed, typed), |(at, _)| (&typed[..at], &typed[at + 1..]));
    // Percentile dice show a hundred as 00, and a d10 shows ten as 0.
    let full = 10_i64.pow(high.trim().len().min(8) as u32);
    match (number(low)?, number(high)?) {
        (0, 0) if full > 10 && dash.is_none() && !high.contains('.') => Some((full, full)),
        (min @ 1.., 0) if min <= full => Some((min, full)),
        (min, max) => (min <= max).then_some((min, max)),
    }
}

/// The dice that a table is rolled with.
#[derive(Debug, Clone, PartialEq)]
pub struct Die {
    /// Like `2d6`.
    pub name: String,
    lowest: i64,
    highest: i64,
    /// In how many ways each total comes up, unless they are all alike.
    ways: Option<BTreeMap<i64, u64>>,
}

impl Die {
    fn flat(lowest: i64, highest: i64) -> Self {
        Self {
            name: format!("1d{}", highest - lowest + 1),
            lowest,
            highest,
            ways: None,
        }
    }

    /// The total of dice with these faces.
    fn sum(name: String, dice: &[Vec<i64>]) -> Self {
        let mut ways = BTreeMap::from([(0, 1_u64)]);
        for faces in dice {
            let mut next = BTreeMap::new();
            for (total, count) in ways {
                for face in faces {
                    let known: &mut u64 = next.entry(total + face).or_default();
                    *known = known.saturating_add(count);
                }
            }
            ways = next;
        }
        Self {
            name,
            lowest: ways.keys().copied().min().unwrap_or_default(),
            highest: ways.keys().copied().max().unwrap_or_default(),
            ways: Some(ways),
        }
    }

    /// The first dice in a heading: `d20`, `2d6`, `d8+d12`, `d66`, `d666`, `d%` or `4dF`.
    pub fn named_in(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase().replace(" + ", "+");
        let mut words = heading.split(|c: char| !c.is_alphanumeric() && !"+%".contains(c));
        words.find_map(Self::read)
    }

    fn read(word: &str) -> Option<Self> {
        let faces = |step: i64, sides: i64| Vec::from_iter((1..=sides).map(|face| face * step));
        let mut dice = Vec::new();
        let terms = Vec::from_iter(word.split('+').filter(|term| term.contains('d')));
        for term in &terms {
            let (count, sides) = term.split_once('d')?;
            let count = if count.is_empty() {
                1
            } else {
                count.parse().ok()?
            };
            let one = match sides {
                "66" => vec![faces(10, 6), faces(1, 6)],
                "666" => vec![faces(100, 6), faces(10, 6), faces(1, 6)],
                "f" => vec![vec![-1, 0, 1]],
                _ => match sides.replace('%', "100").parse().ok()? {
                    sides @ 1..=HIGHEST if count == 1 && terms.len() == 1 => {
                        return Some(Self::flat(1, sides));
                    }
                    sides @ 1..=MOST_SIDES => vec![faces(1, sides)],
                    _ => return None,
                },
            };
            dice.extend(
                std::iter::repeat_n(one, count)
                    .flatten()
                    .take(MOST_DICE + 1),
            );
        }
        (1..=MOST_DICE)
            .contains(&dice.len())
            .then(|| Self::sum(terms.join("+").replace('f', "F"), &dice))
    }

    /// The dice that rows are written for, by their lowest and highest numbers.
    pub fn behind(rows: &[Rolls]) -> Self {
        let ends = || rows.iter().flat_map(Rolls::ends);
        let lowest = ends().min().unwrap_or(1);
        let highest = ends().max().unwrap_or(1);
        let is_sixes = || ends().all(|end| !end.to_string().contains(['0', '7', '8', '9']));
        let name = match (lowest, highest) {
            (11, ..=66) if is_sixes() => "d66".into(),
            (111, ..=666) if is_sixes() => "d666".into(),
            (count @ 2..=6, _) if USUAL_SIDES.iter().any(|sides| sides * count == highest) => {
                format!("{count}d{}", highest / count)
            }
            _ => String::new(),
        };
        Self::read(&name).unwrap_or_else(|| Self::flat(lowest.min(1), highest))
    }

    pub fn falls_like(&self, other: &Self) -> bool {
        (self.lowest, self.highest, &self.ways) == (other.lowest, other.highest, &other.ways)
    }

    /// The first total that can come up, from this one on.
    fn next(&self, from: i64) -> Option<i64> {
        match &self.ways {
            Some(ways) => ways.range(from..).next().map(|(total, _)| *total),
            None => Some(from.max(self.lowest)).filter(|next| *next <= self.highest),
        }
    }

    /// The part of a row's rolls that can come up, if that is one span.
    pub fn clamp(&self, rolls: &Rolls) -> Option<(i64, i64)> {
        let [(min, max)] = rolls.0[..] else {
            return None;
        };
        Some((min.max(self.lowest), max.min(self.highest))).filter(|(min, max)| min <= max)
    }

    /// A row that only a modified roll can reach counts as wide as it is written.
    pub fn weight(&self, rolls: &Rolls) -> u64 {
        let ways = |&(min, max): &(i64, i64)| match &self.ways {
            Some(ways) => ways
                .range(min..=max)
                .fold(0, |sum, (_, count)| count.saturating_add(sum)),
            None => (max.min(self.highest) - min.max(self.lowest) + 1).max(0) as u64,
        };
        match rolls.0.iter().map(ways).fold(0, u64::saturating_add) {
            0 => rolls.width(),
            ways => ways,
        }
    }

    /// Whether the rows reach from its lowest total to its highest.
    pub fn spans(&self, rows: &[Rolls]) -> bool {
        let spans = || rows.iter().flat_map(|rolls| &rolls.0);
        spans().any(|(min, _)| *min <= self.lowest) && spans().any(|(_, max)| *max >= self.highest)
    }

    /// Refuses a gap or an overlap, with the row at fault. Only rows that `are_rivals` cannot share a number.
    pub fn check(
        &self,
        rows: &[Rolls],
        are_rivals: impl Fn(usize, usize) -> bool,
    ) -> Result<(), (usize, String)> {
        let spans = rows
            .iter()
            .zip(0..)
            .flat_map(|(rolls, row)| rolls.0.iter().map(move |span| (*span, row)));
        let mut spans = Vec::from_iter(spans);
        spans.sort_unstable();
        let mut reached = -OPEN - 1;
        let mut last = None;
        for ((min, max), row) in spans {
            let next = self.next(reached + 1);
            if let Some(next) = next.filter(|next| *next < min) {
                let mend = format!("Start this range at {next}, or add a row");
                return Err((row, format!("no row comes up on {next}. {mend}")));
            }
            if min <= reached && last.is_some_and(|last| are_rivals(last, row)) {
                let next = next.unwrap_or(reached + 1);
                return Err((
                    row,
                    format!("two rows come up on {min}. Start this range at {next}"),
                ));
            }
            if max > reached {
                reached = max;
                last = Some(row);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_weigh_as_the_dice_in_their_heading_fall() {
        for (heading, rows, weights) in [
            ("Roll 2d6", "2 or less|3 to 11|12+", &[1, 34, 1][..]),
            ("1d4 + 1d6", "2|3,5|4|6–10", &[1, 6, 3, 14]),
            ("2dF", "-2|−1|0|+1 to +2", &[1, 2, 3, 3]),
            ("d666", "111-166|211-666", &[36, 180]),
            ("d10", "1-8|9-0", &[8, 2]),
            ("d%", "01-99|00", &[99, 1]),
        ] {
            let die = Die::named_in(heading).unwrap();
            let rows = Vec::from_iter(rows.split('|').map(|row| Rolls::read(row).unwrap()));
            assert!(
                die.spans(&rows) && die.check(&rows, |_, _| true).is_ok(),
                "{heading}"
            );
            assert_eq!(
                Vec::from_iter(rows.iter().map(|row| die.weight(row))),
                weights
            );
        }
    }
}
