//! Which column of a table is its dice, its name, its text and its secret.

use super::grid::{Holds, Panel};
use super::headings::{self, is_number, is_short};
use crate::order::Order;
use crate::tables::facts::Terms;
use crate::tables::rolls::Rolls;

/// One way to read a panel, as one table.
#[derive(Debug, Clone)]
pub struct ColumnLayout {
    /// The columns that it uses or leaves out, and what each holds.
    pub columns: Vec<(usize, Holds)>,
    /// The column that sets it apart, if the panel holds several tables.
    pub own: Option<usize>,
}

impl ColumnLayout {
    pub fn all(&self, wanted: Holds) -> impl Iterator<Item = usize> {
        let columns = self
            .columns
            .iter()
            .filter(move |(_, holds)| *holds == wanted);
        columns.map(|(column, _)| *column)
    }

    pub fn first(&self, wanted: Holds) -> Option<usize> {
        self.all(wanted).next()
    }

    fn set(&mut self, column: usize, holds: Holds) {
        self.columns.retain(|(known, _)| *known != column);
        self.columns.push((column, holds));
        self.columns.order_by_key(|(column, _)| *column);
    }

    /// A table for each of these columns, which leaves out the others of them.
    fn for_each(&self, columns: &[usize], holds: Holds) -> Vec<Self> {
        let table = |&column: &usize| {
            let mut layout = self.clone();
            layout.columns.retain(|(known, _)| !columns.contains(known));
            layout.set(column, holds);
            layout.own = Some(column);
            layout
        };
        columns.iter().map(table).collect()
    }
}

/// The tables that a panel holds.
pub fn layouts(panel: &Panel) -> Vec<ColumnLayout> {
    let filled =
        Vec::from_iter((0..panel.width()).filter(|column| panel.column(*column).next().is_some()));
    let first_roll = filled
        .iter()
        .copied()
        .find(|column| is_roll(panel, *column, None));
    let is_dice =
        |column: &usize| Some(*column) == first_roll || is_roll(panel, *column, first_roll);
    // Tables side by side each start with a dice column, and have some other.
    let groups = Vec::from_iter(filled.chunk_by(|left, right| is_dice(left) || !is_dice(right)));
    let is_whole = |group: &&[usize]| is_dice(&group[0]) && !is_dice(&group[group.len() - 1]);
    let groups = if groups.iter().all(is_whole) {
        groups
    } else {
        vec![&filled[..]]
    };
    let mut layouts = Vec::new();
    for group in &groups {
        let (rolls, others): (Vec<_>, Vec<_>) = group.iter().partition(|column| is_dice(column));
        for mut layout in words_of(panel, &others, rolls.first().copied()) {
            if groups.len() > 1 {
                layout.own = layout.first(Holds::Text);
            }
            match rolls[..] {
                [] => {}
                [roll] => layout.set(roll, Holds::Roll),
                _ => {
                    layouts.extend(layout.for_each(&rolls, Holds::Roll));
                    continue;
                }
            }
            layouts.push(layout);
        }
    }
    layouts
}

/// Past the `first` dice column, numbers are more likely a page or a level, so they must be plainly dice.
fn is_roll(panel: &Panel, column: usize, first: Option<usize>) -> bool {
    let heading = panel.header.text(column);
    let rolls = Vec::from_iter(panel.column(column).filter_map(Rolls::read));
    let are_most = 2 * rolls.len() > panel.column(column).count();
    let has_span = rolls.iter().any(|rolls| !rolls.is_single());
    let counts_up = rolls.len() > 1 && rolls.windows(2).all(|pair| pair[1].follows(&pair[0]));
    match (headings::holds(heading), first) {
        (Some(Holds::Weight), _) => false,
        // Ranges that a spreadsheet has turned into dates are still the dice, and are refused as such.
        (Some(Holds::Roll), None) => !rolls.is_empty() || panel.is_mostly(column, is_date),
        (Some(Holds::Roll), Some(_)) => are_most,
        (_, None) => {
            let is_leading = (0..column).all(|before| panel.column(before).next().is_none());
            let is_placed = heading.is_empty() || is_leading;
            are_most && (counts_up && has_span || (counts_up || has_span) && is_placed)
        }
        (_, Some(first)) => {
            let is_twin = heading == panel.header.text(first);
            are_most && counts_up && (has_span || is_twin)
        }
    }
}

/// Like `03-Jan`, `1/3/2027` or `2027-01-03`.
fn is_date(cell: &str) -> bool {
    cell.len() <= 10
        && cell.contains(['-', '/', '.'])
        && cell.contains(|c: char| c.is_ascii_digit())
}

/// What a column that is not dice holds, if its heading or its numbers say.
fn stated(panel: &Panel, column: usize, roll: Option<usize>) -> Option<Holds> {
    let heading = panel.header.text(column);
    let is_numbers = panel.is_mostly(column, is_number);
    let is_fact = |cell: &str| Terms::try_from(cell.to_owned()).is_ok();
    // Beside dice, a weight is what the thing weighs.
    let has_dice = roll.is_some_and(|roll| {
        panel
            .header
            .text(roll)
            .contains(|c: char| c.is_ascii_digit())
    });
    let is_weight = |cell: &str| is_number(cell) || headings::fraction(cell).is_some();
    match headings::holds(heading) {
        Some(Holds::Weight) if panel.column(column).any(is_weight) && !has_dice => {
            Some(Holds::Weight)
        }
        Some(Holds::When) if panel.column(column).any(is_fact) => Some(Holds::When),
        Some(holds @ (Holds::Text | Holds::Secret | Holds::Name)) => Some(holds),
        _ if is_numbers && heading.is_empty() && roll.is_none() => Some(Holds::Weight),
        _ if is_numbers || headings::is_filing(heading) => Some(Holds::Nothing),
        _ => None,
    }
}

/// Finds the text among the columns that are not dice. In doubt a column is a secret, since that is never read aloud.
fn words_of(panel: &Panel, columns: &[usize], roll: Option<usize>) -> Vec<ColumnLayout> {
    let heading = |column: usize| panel.header.text(column);
    let is_brief = |column: &usize| panel.is_mostly(*column, is_short);
    let is_told = |column| {
        matches!(
            headings::holds(heading(column)),
            Some(Holds::Text | Holds::Secret)
        )
    };
    // With no heading, what follows the text or a secret is a note in the margin.
    let is_margin = |column| heading(column).is_empty() && (columns[0]..column).any(is_told);
    let holds = |column| stated(panel, column, roll).or(is_margin(column).then_some(Holds::Secret));
    let stated = Vec::from_iter(columns.iter().map(|&column| (column, holds(column))));
    let those = |wanted| {
        Vec::from_iter(
            stated
                .iter()
                .filter(|(_, holds)| *holds == wanted)
                .map(|(column, _)| *column),
        )
    };
    let unknown = those(None);
    let texts = those(Some(Holds::Text));
    let names = those(Some(Holds::Name));
    let mut layout = ColumnLayout {
        columns: Vec::new(),
        own: None,
    };
    for (column, holds) in &stated {
        let kept = holds.filter(|holds| ![Holds::Text, Holds::Name].contains(holds));
        layout.set(*column, kept.unwrap_or(Holds::Secret));
    }
    let mut words = [&unknown[..], &texts, &names].concat();
    words.sort_unstable();

    let is_alike = words.iter().all(is_brief) || words.len() > 2 && !words.iter().any(is_brief);
    let is_repeated = words
        .iter()
        .all(|column| !heading(*column).is_empty() && heading(*column) == heading(words[0]));
    let is_spread = is_alike && texts.is_empty() && names.is_empty();
    if words.len() > 1 && (is_spread || is_repeated) {
        return layout.for_each(&words, Holds::Text);
    }

    let seen = texts
        .iter()
        .copied()
        .find(|column| headings::is_seen(heading(*column)));
    let (name, text) = match words[..] {
        _ if seen.is_some() => (names.first().copied(), seen),
        // A name and then a sentence, unless that is headed as something else, such as an effect.
        [first, second, ..]
            if names.is_empty()
                && is_brief(&first)
                && !is_brief(&second)
                && (texts.contains(&second) || heading(second).is_empty()) =>
        {
            (Some(first), Some(second))
        }
        _ => {
            let sentences = unknown.iter().find(|column| !is_brief(column));
            let text = match texts.first() {
                Some(text) => Some(sentences.filter(|first| *first < text).unwrap_or(text)),
                None if names.is_empty() => unknown.first(),
                None => sentences.filter(|column| heading(**column).is_empty()),
            };
            (names.first().copied(), text.copied())
        }
    };
    let notes = columns
        .iter()
        .copied()
        .find(|column| headings::is_notes(heading(*column)));
    // A list of names has nothing else to say.
    if let Some(text) = text.or(name).or(notes) {
        name.inspect(|name| layout.set(*name, Holds::Name));
        layout.set(text, Holds::Text);
    }
    vec![layout]
}
