//! Dealing a table's rows over a map, so that no row comes twice nearby.
//!
//! A table of `n` rows colours the hexes with `n` colours, each as far from its like as a lattice allows. A hex needs
//! only its own place to know its row.

use crate::dice::Stream;
use crate::order::Order;
use crate::recipe::{Axial, SagaKind};
use crate::tables::{Facts, Roller, Row};
use crate::{Recipe, Result};

/// One of the first strides is always about as good as the best.
const MOST_STRIDES: i64 = 150;

#[derive(Debug, Clone)]
pub(crate) struct Deal {
    dice: Stream,
    at: Axial,
}

/// `count` colours. A step along the second axis moves on by `stride` of them, and along the first by one.
struct Colouring {
    count: i64,
    stride: i64,
}

impl Colouring {
    fn new(count: usize) -> Self {
        let count = count.max(1) as i64;
        let each = (0..count.min(MOST_STRIDES)).map(|stride| Self { count, stride });
        let best = each.max_by_key(|colouring| colouring.apart(0));
        best.unwrap_or(Self { count, stride: 0 })
    }

    /// One that is nearly as good, and repeats together with `other` as seldom as it can.
    fn beside(count: usize, other: &Self) -> Self {
        let best = Self::new(count);
        let count = best.count;
        let reach = (count * other.count).isqrt() + 1;
        let lines = (0..=reach).map(|r| (r, (-other.stride * r).rem_euclid(other.count)));
        let laps = reach / other.count + 1;
        let repeats =
            lines.flat_map(|(r, q)| (-2 * laps..=laps).map(move |lap| (q + lap * other.count, r)));
        let repeats = Vec::from_iter(repeats.filter(|step| *step != (0, 0)));
        let both_apart = |it: &Self| {
            let both = repeats
                .iter()
                .filter(|(q, r)| (q + it.stride * r) % count == 0);
            both.map(|(q, r)| q * q + q * r + r * r)
                .min()
                .unwrap_or(i64::MAX)
        };
        let least = best.apart(0) / 2;
        let each = (0..count.min(MOST_STRIDES)).map(|stride| Self { count, stride });
        let good = each.filter(|it| it.apart(0) > least);
        good.max_by_key(both_apart).unwrap_or(best)
    }

    /// The square of the distance from a hex to the nearest other whose colour is `further` on.
    fn apart(&self, further: i64) -> i64 {
        let Self { count, stride } = *self;
        let reach = count.isqrt() + 1;
        let nearest_in_line = |r: i64| {
            let q = (further - stride * r).rem_euclid(count);
            let squares = [q, q - count].map(|q| q * q + q * r + r * r);
            squares.into_iter().filter(|square| *square > 0)
        };
        let squares = (-reach..=reach).flat_map(nearest_in_line);
        squares.min().unwrap_or_default()
    }

    fn at(&self, Axial(q, r): Axial) -> i64 {
        (i64::from(q) + self.stride * i64::from(r)).rem_euclid(self.count)
    }
}

impl Deal {
    pub fn new(seed: u32, at: Axial) -> Self {
        let dice = Stream::new(seed.into()).fork("deal");
        Self { dice, at }
    }

    /// Nothing, unless the recipe is for a hex of a range.
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let range = recipe.saga.filter(|saga| saga.of == SagaKind::Range)?;
        Some(Self::new(range.seed, recipe.locale.hex.as_ref()?.at))
    }

    /// For what is rolled here, and must come out the same when another hex rolls it.
    pub fn dice(&self, decision: &str) -> Stream {
        let Axial(q, r) = self.at;
        self.dice.fork(decision).nth(q as u64).nth(r as u64)
    }

    /// The same deal in a mirror, whose rows come round again in other directions.
    pub fn mirrored(&self) -> Self {
        Self {
            dice: self.dice.clone(),
            at: Axial(self.at.1, self.at.0),
        }
    }

    /// The deal of the seven places that this is one of, among other such sevens.
    pub fn wider(&self) -> Self {
        Self {
            dice: self.dice.clone(),
            at: self.at.within(1),
        }
    }

    /// Which of `count` colours this place has.
    pub fn colour(&self, count: usize) -> usize {
        Colouring::new(count).at(self.at) as usize
    }

    /// Rows in the range's own order.
    pub fn shuffled<T>(&self, table: &str, mut rows: Vec<T>) -> Vec<T> {
        self.dice.fork(table).shuffle(&mut rows);
        rows
    }

    /// This place's row, and then the rest: first those whose own places are furthest off.
    pub fn order<T: Copy>(&self, table: &str, rows: Vec<T>) -> Vec<T> {
        let rows = self.shuffled(table, rows);
        let colouring = Colouring::new(rows.len());
        let own = colouring.at(self.at) as usize;
        let mut steps = Vec::from_iter(0..rows.len());
        steps.order_by_key(|step| (*step > 0, -colouring.apart(*step as i64)));
        let row = |step: usize| rows[(own + step) % rows.len()];
        steps.into_iter().map(row).collect()
    }

    /// The row for a `turn` of the whole range, and then the others, from far round the pack.
    pub fn in_turn<T>(&self, table: &str, rows: Vec<T>, turn: usize) -> Vec<T> {
        let mut rows = self.shuffled(table, rows);
        let count = rows.len();
        if count > 0 {
            rows.rotate_left(turn % count);
            rows[1..].rotate_left((count - 1) / 2);
        }
        rows
    }

    /// The rows that fit where `facts` hold, in [`Self::order`]. Those that belong to a plot are not dealt.
    pub fn rows<'t>(
        &self,
        roller: &mut Roller<'t>,
        table: &str,
        facts: Facts,
    ) -> Result<Vec<&'t Row>> {
        let mut rows = roller.odds(table, facts)?;
        rows.retain(|(row, _)| !row.when.belongs());
        let fitting = self.order(table, rows).into_iter();
        let fitting = fitting.filter(|(_, odds)| *odds > 0.0);
        Ok(fitting.map(|(row, _)| row).collect())
    }

    /// This place's row of each of two tables. The pair comes again as far off as it can.
    pub fn pair<'t>(
        &self,
        roller: &mut Roller<'t>,
        tables: [&str; 2],
    ) -> Result<[Option<&'t Row>; 2]> {
        let firsts = self.shuffled(tables[0], fitting(roller, tables[0])?);
        let seconds = self.shuffled(tables[1], fitting(roller, tables[1])?);
        let first = Colouring::new(firsts.len());
        let second = Colouring::beside(seconds.len(), &first);
        let dealt =
            |(rows, by): (Vec<&'t Row>, Colouring)| rows.get(by.at(self.at) as usize).copied();
        Ok([(firsts, first), (seconds, second)].map(dealt))
    }

    /// This place's row, of those that fit everywhere and that `keep` allows.
    pub fn row<'t>(
        &self,
        roller: &mut Roller<'t>,
        table: &str,
        keep: impl Fn(&Row) -> bool,
    ) -> Result<Option<&'t Row>> {
        let mut rows = fitting(roller, table)?;
        rows.retain(|row| keep(row));
        let own = self.colour(rows.len());
        Ok(self.shuffled(table, rows).get(own).copied())
    }
}

/// The rows of a table whose conditions hold.
pub fn fitting<'t>(roller: &mut Roller<'t>, table: &str) -> Result<Vec<&'t Row>> {
    let rows = roller.odds(table, Facts::default())?.into_iter();
    let fitting = rows.filter(|(_, odds)| *odds > 0.0);
    Ok(fitting.map(|(row, _)| row).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_comes_no_nearer_to_itself_than_its_table_allows() {
        for (count, clear) in [(3, 1), (7, 2), (13, 3), (19, 4), (37, 6), (83, 7)] {
            let first = |q, r| Deal::new(1, Axial(q, r)).order("table", (0..count).collect())[0];
            for (q, r) in (-clear..=clear).flat_map(|q| (-clear..=clear).map(move |r| (q, r))) {
                let is_near = (q, r) != (0, 0) && i32::abs(q + r) <= clear;
                assert!(!is_near || first(q - 5, r) != first(-5, 0), "{count}");
            }
        }
    }
}
