//! A table as it has been understood: rows with their odds, names, texts and secrets.

use std::ops::Range;

use super::columns::ColumnLayout;
use super::grid::{Cells, Holds, Panel};
use super::headings;
use crate::tables::rolls::{Die, Rolls};
use crate::text::{Fault, excerpt, markup};

const DATE: &str =
    "If the spreadsheet turned a range into a date, format that column as text and type it again";
/// The numbers that a spreadsheet keeps for the days from 2000 to 2049.
const DATE_SERIALS: Range<i64> = 36_526..54_789;

#[derive(Debug, Clone, Default)]
pub struct ListItem {
    pub at: usize,
    pub rolls: Option<Rolls>,
    /// Its rolls, if the dice of its table can be told from such ranges alone.
    pub range: Option<(i64, i64)>,
    pub weight: Option<f64>,
    pub when: String,
    pub name: String,
    pub text: String,
    pub secret: String,
}

#[derive(Debug, Clone, Default)]
pub struct List {
    /// The heading above it, or else its column's. It may be empty.
    pub title: String,
    pub anchor: String,
    /// The heading above it.
    pub section: String,
    /// The heading of its text.
    pub heading: String,
    /// Whether it is one column of a wider table.
    pub is_column: bool,
    /// The heading or number of each column, and what it holds. Empty for a plain list.
    pub columns: Vec<(String, Holds)>,
    pub die: Option<Die>,
    pub items: Vec<ListItem>,
    /// The rolls on which there is nothing to read aloud.
    pub blanks: Vec<ListItem>,
    pub notes: Vec<String>,
    /// Why it cannot be rolled on.
    pub fault: Option<Fault>,
}

impl List {
    pub fn new(
        panel: &Panel,
        layout: &ColumnLayout,
        omitted: &mut Vec<(&'static str, usize)>,
    ) -> Self {
        let heading = |column: Option<usize>| column.map_or("", |column| panel.header.text(column));
        let label = |&(column, holds): &(usize, Holds)| match panel.header.text(column) {
            "" => (format!("column {}", column + 1), holds),
            heading => (excerpt(heading), holds),
        };
        let own = heading(layout.own);
        let mut list = Self {
            title: if own.is_empty() {
                panel.title.clone()
            } else {
                own.into()
            },
            heading: heading(layout.first(Holds::Text)).into(),
            section: panel.title.clone(),
            is_column: layout.own.is_some(),
            columns: layout.columns.iter().map(label).collect(),
            die: Die::named_in(heading(layout.first(Holds::Roll)))
                .or_else(|| Die::named_in(&panel.title)),
            ..Self::default()
        };
        let mut sum = 0.0;
        for row in &panel.rows {
            match item(panel, layout, row) {
                Ok(item) if is_total(&item, sum) => omitted.push(("a total", row.at)),
                Ok(item) => {
                    sum += item.weight.unwrap_or_default();
                    list.add(item, layout, omitted);
                }
                // A heading within the table, or a remark under it.
                Err(_) if row.filled().count() == 1 => omitted.push(("a row with no roll", row.at)),
                Err(fault) => _ = list.fault.get_or_insert((row.at, fault)),
            }
        }
        if layout.first(Holds::Text).is_none() && layout.first(Holds::Secret).is_some() {
            let fault = "this table has only secrets. Add a column for what the party sees";
            list.fault = Some((panel.rows[0].at, fault.into()));
        }
        let weights = || {
            layout
                .all(Holds::Weight)
                .flat_map(|column| panel.column(column))
        };
        // 50% weighs 50, and 1/2 weighs a half.
        if weights().any(|cell| cell.ends_with('%'))
            && weights().any(|cell| headings::fraction(cell).is_some())
        {
            let fault = "these weights mix percentages and fractions. Write them all one way";
            list.fault.get_or_insert((panel.rows[0].at, fault.into()));
        }
        list
    }

    fn add(
        &mut self,
        item: ListItem,
        layout: &ColumnLayout,
        omitted: &mut Vec<(&'static str, usize)>,
    ) {
        let is_unrolled = item.rolls.is_none() && layout.first(Holds::Roll).is_some();
        match () {
            () if !item.text.is_empty() && !is_unrolled => self.items.push(item),
            // It keeps its share of the dice until the odds are settled.
            () if item.rolls.is_some() => {
                omitted.extend(
                    (!self.is_column).then_some(("a row with nothing to read aloud", item.at)),
                );
                self.items.push(item);
            }
            // Columns are of different lengths, and a dice column need not reach every row.
            () if self.is_column && item.secret.is_empty() => {}
            () if item.text.is_empty() => {
                omitted.push(("a row with nothing to read aloud", item.at))
            }
            () => omitted.push(("a row with no roll", item.at)),
        }
    }

    pub fn at(&self) -> usize {
        let first = self.items.first().map(|item| item.at);
        first
            .or(self.fault.as_ref().map(|(at, _)| *at))
            .unwrap_or_default()
    }

    pub fn is_rolled(&self) -> bool {
        self.items.first().is_some_and(|item| item.rolls.is_some())
    }

    /// Whether `next` is the rest of this table, printed beside it or further down.
    pub fn goes_on_in(&self, next: &Self) -> bool {
        fn rolls(list: &List) -> impl DoubleEndedIterator<Item = &Rolls> {
            list.items.iter().filter_map(|item| item.rolls.as_ref())
        }
        match (
            rolls(self).next(),
            rolls(self).next_back(),
            rolls(next).next(),
        ) {
            (Some(first), Some(last), Some(start)) => {
                let is_beside = self.at() == next.at() && start.min() > first.max();
                start.follows(last) || is_beside && self.heading == next.heading
            }
            (None, _, None) => self.title == next.title && self.heading == next.heading,
            _ => false,
        }
    }

    pub fn append(&mut self, mut next: Self) {
        // Two halves side by side are one table after all.
        if self.is_column
            && self.is_rolled()
            && self.title == next.title
            && !self.section.is_empty()
        {
            self.title = self.section.clone();
        }
        self.is_column = false;
        self.items.append(&mut next.items);
        self.fault = self.fault.take().or(next.fault);
    }

    pub fn settle_odds(&mut self) {
        self.weigh_rolls();
        self.blanks = self
            .items
            .extract_if(.., |item| item.text.is_empty())
            .collect();
    }

    /// Turns rolls into weights, on the dice that the heading names or else on those that the numbers suggest.
    fn weigh_rolls(&mut self) {
        let rolls: Option<Vec<_>> = self.items.iter().map(|item| item.rolls.clone()).collect();
        let Some(rolls) = rolls.filter(|rolls| !rolls.is_empty()) else {
            self.die = None;
            return;
        };
        let die = self
            .die
            .take()
            .filter(|die| die.spans(&rolls))
            .unwrap_or_else(|| Die::behind(&rolls));
        if let Err((row, fault)) =
            die.check(&rolls, |a, b| self.items[a].when == self.items[b].when)
        {
            let highest = rolls
                .iter()
                .map(Rolls::max)
                .zip(&self.items)
                .max_by_key(|(max, _)| *max);
            if let Some((serial, item)) = highest.filter(|(max, _)| DATE_SERIALS.contains(max)) {
                let fault = format!("`{serial}` looks like the number of a date. {DATE}");
                self.fault.get_or_insert((item.at, fault));
            } else if rolls.iter().all(Rolls::is_single) {
                self.notes
                    .push("Its numbers skip or repeat, so they are not used".into());
            } else {
                self.fault.get_or_insert((self.items[row].at, fault));
            }
            return;
        }
        let ranges: Option<Vec<_>> = rolls.iter().map(|rolls| die.clamp(rolls)).collect();
        let ranges = ranges.filter(|ranges| {
            let clamped = Vec::from_iter(ranges.iter().map(|(min, max)| Rolls::span(*min, *max)));
            ranges.iter().all(|(min, _)| *min >= 0) && Die::behind(&clamped).falls_like(&die)
        });
        for (at, item) in self.items.iter_mut().enumerate() {
            item.range = ranges
                .as_ref()
                .map(|ranges| ranges[at])
                .filter(|_| item.weight.is_none());
            item.weight.get_or_insert(die.weight(&rolls[at]) as f64);
        }
        self.die = Some(die);
    }
}

fn item(panel: &Panel, layout: &ColumnLayout, row: &Cells) -> Result<ListItem, String> {
    let text = |holds| layout.first(holds).map_or("", |column| row.text(column));
    let filled = |holds| Some(text(holds)).filter(|text| !text.is_empty());
    let rolls = filled(Holds::Roll).map(|cell| {
        let mend = "Write it like 4, 1-3, 96-00 or 6+, lowest first";
        Rolls::read(cell)
            .ok_or_else(|| format!("`{}` is not a dice range. {mend}. {DATE}", excerpt(cell)))
    });
    let when = layout
        .first(Holds::When)
        .and_then(|column| row.cells.get(column));
    let mut item = ListItem {
        at: row.at,
        rolls: rolls.transpose()?,
        range: None,
        weight: filled(Holds::Weight).map(weight).transpose()?,
        when: when.map(|cell| cell.typed.clone()).unwrap_or_default(),
        name: text(Holds::Name).into(),
        text: text(Holds::Text).into(),
        secret: secret(panel, layout, row),
    };
    if item.text.is_empty() {
        item.text = std::mem::take(&mut item.name);
    }
    Ok(item)
}

fn weight(cell: &str) -> Result<f64, String> {
    let typed = excerpt(cell);
    let is_thousands = |(whole, group): (&str, &str)| {
        whole != "0" && group.len() == "000".len() && group.parse::<u16>().is_ok()
    };
    if cell.rsplit_once(',').is_some_and(is_thousands) {
        let mend = "Write it like 1000 or 1.5";
        return Err(format!(
            "the comma in `{typed}` may mark thousands or decimals. {mend}"
        ));
    }
    let mend = "Write it like 3, 25%, 1/2 or 1 in 6";
    let weight = headings::decimal(cell).or_else(|| headings::fraction(cell));
    weight.ok_or_else(|| format!("`{typed}` is not a weight. {mend}. {DATE}"))
}

/// The row's comments, and its secret columns. A bare "1d6" or "Hostile" keeps its heading.
fn secret(panel: &Panel, layout: &ColumnLayout, row: &Cells) -> String {
    let mut parts = Vec::new();
    for &(column, holds) in &layout.columns {
        let heading = panel.header.text(column);
        let is_labelled = !heading.is_empty() && headings::holds(heading) != Some(Holds::Secret);
        match row.text(column) {
            text if holds != Holds::Secret || text.is_empty() => {}
            text if is_labelled && headings::is_short(text) => {
                parts.push(format!("{heading}: {text}"))
            }
            text => parts.push(text.into()),
        }
        parts.extend(row.cells.get(column).map(|cell| cell.plain.secret.clone()));
    }
    markup::joined(parts)
}

/// Whether a row only adds up the weights above it.
fn is_total(item: &ListItem, sum: f64) -> bool {
    let name = item.text.trim_end_matches(':').to_lowercase();
    item.weight
        .is_some_and(|weight| weight > 0.0 && (weight - sum).abs() < 1e-6)
        && ["", "total", "totals", "sum"].contains(&&*name)
}
