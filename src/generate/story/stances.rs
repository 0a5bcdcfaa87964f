//! What is at each stance.

use super::Teller;
use super::entry::Entry;
use crate::Result;
use crate::cliff::Stocking;
use crate::tables::Ground;

/// On a big wall only this many stances are keyed in full.
const MOST_IN_FULL: usize = 40;
/// However many stances its stories take, an adventure site has this many set pieces, if as many can stay quiet.
const FEWEST_PIECES: usize = 2;
/// One stocked stance in this many is a trick or a trap.
const STOCKED_TO_A_TRAP: usize = 6;

impl Teller<'_> {
    /// How much a stance deserves something in it: room, shelter and traffic, with some chance.
    fn interest(&self, at: usize, decision: &str) -> i32 {
        let merits = [
            ("floor", 3),
            ("roomy", 2),
            ("at-cave", 5),
            ("at-terrace", 2),
            ("at-tree", 1),
            ("junction", 1),
        ];
        let merit: i32 = merits
            .iter()
            .filter(|(fact, _)| self.survey.is(at, fact))
            .map(|(_, worth)| worth)
            .sum();
        merit * 10 + self.dice_for(at, decision).below(80) as i32
    }

    pub(super) fn pick_out_the_best(&mut self) {
        let mut stances = self.survey.all(Ground::Stance);
        let mut is_on_route = vec![false; self.survey.spots.len()];
        self.survey
            .all(Ground::Route)
            .iter()
            .flat_map(|route| &self.survey.spots[*route].touches)
            .for_each(|at| is_on_route[*at] = true);
        stances.sort_by_cached_key(|at| {
            (
                self.is_free[*at],
                -self.interest(*at, "full") - 60 * i32::from(is_on_route[*at]),
            )
        });
        for at in stances.into_iter().skip(MOST_IN_FULL) {
            self.cliff.stances[self.survey.spots[at].index].terse = self.is_free[at];
        }
    }

    /// How many more stances should hold something, for about half to.
    pub(super) fn room_to_stock(&self) -> usize {
        let full = || self.cliff.stances.iter().filter(|stance| !stance.terse);
        let wanted = match self.cliff.environs.stocking {
            Stocking::Full => full().count().div_ceil(2),
            Stocking::Light => 1,
            Stocking::Bare => 0,
        };
        wanted.saturating_sub(full().filter(|stance| stance.stocked).count())
    }

    pub(super) fn stock_stances(&mut self) -> Result<()> {
        let mut free = self.free(Ground::Stance);
        free.sort_by_cached_key(|at| -self.interest(*at, "stock"));
        let is_full = self.cliff.environs.stocking == Stocking::Full;
        let wanted = self.room_to_stock().max(if is_full {
            FEWEST_PIECES.min(free.len().div_ceil(2))
        } else {
            0
        });
        let mut dice = self.dice.fork("traps");
        let traps = if is_full {
            (self.cliff.stances.len().min(MOST_IN_FULL) / 2 + dice.below(STOCKED_TO_A_TRAP))
                / STOCKED_TO_A_TRAP
        } else {
            0
        };
        let mut stocked = 0;
        for at in free {
            // The best places get the set pieces; a trap can be anywhere.
            let table = if stocked
                + traps
                    .min(wanted / 2)
                    .min(wanted.saturating_sub(FEWEST_PIECES))
                < wanted
            {
                "set-piece"
            } else {
                "trap"
            };
            if stocked < wanted && self.stock(at, table)? {
                stocked += 1;
            }
        }
        self.survey
            .all(Ground::Stance)
            .into_iter()
            .try_for_each(|at| self.tell_stance(at))
    }

    /// Says whether any row fits.
    pub(super) fn stock(&mut self, at: usize, table: &str) -> Result<bool> {
        let Some(told) = self.roll_at(table, at)? else {
            return Ok(false);
        };
        self.furnish(at, &told);
        (
            self.is_free[at],
            self.cliff.stances[self.survey.spots[at].index].stocked,
        ) = (false, true);
        Ok(true)
    }

    /// Names a stance, and gives it its footing and one detail if nothing else is said of it.
    pub(super) fn tell_stance(&mut self, at: usize) -> Result<()> {
        if Entry::of(self.cliff, &self.survey.spots[at])
            .text
            .is_empty()
        {
            self.describe(at, "stance")?;
            if self.is_free[at] && !self.is_terse(at) {
                self.describe(at, "detail")?;
            }
        }
        self.name(at, "stance-name")
    }
}
