//! What is at each stance that the plot has not taken.

use super::teller::Teller;
use crate::Result;
use crate::cliff::Stocking;
use crate::dice::Stream;
use crate::order::Order;
use crate::tables::PlaceKind;

/// Of a big sketch, only this many stances are keyed in full.
const MOST_IN_FULL: usize = 40;
/// A site has about this many stances, and at most this many strangers to the plot.
const STANCES_TO_A_SITE: usize = 12;
const MOST_STRANGERS: usize = 2;
/// A stranger is fitted in, however full the plot, if this many stances are free.
const ROOM_FOR_ONE: usize = 5;
/// How often the strangers are one story, and how often one is a trick or a trap.
const THREAD: f64 = 0.3;
const TRAP: f64 = 0.2;

impl Teller<'_> {
    /// How much a stance deserves something in it: room, shelter and traffic, with some chance.
    fn interest(&self, at: usize) -> i32 {
        const WHIM: usize = 8;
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
        merit + self.dice_for(at, "interest").below(WHIM) as i32
    }

    /// How many strangers there should be, for about half the stances to be quiet.
    fn strangers(&self) -> usize {
        let full = || self.cliff.stances.iter().filter(|stance| !stance.terse);
        let stocked = full().filter(|stance| stance.stocked).count();
        let has_errand = !self.cliff.origin.memory.lure.is_empty();
        let has_plot = has_errand
            || self
                .cliff
                .plot
                .as_ref()
                .is_some_and(|plot| plot.lair.is_some());
        match self.cliff.environs.stocking {
            // A cliff with a plot is one place, and a stranger on it reads as an afterthought.
            Stocking::Full if has_plot && full().count() <= STANCES_TO_A_SITE + 1 => 0,
            Stocking::Full => {
                let fewest = usize::from(self.free(PlaceKind::Stance).len() >= ROOM_FOR_ONE);
                let most = MOST_STRANGERS * (full().count() / STANCES_TO_A_SITE).max(1);
                (full().count() / 2)
                    .saturating_sub(stocked)
                    .clamp(fewest, most)
            }
            Stocking::Light => usize::from(stocked == 0),
            Stocking::Bare => 0,
        }
    }

    pub fn stock_stances(&mut self) -> Result<()> {
        let mut free = self.free(PlaceKind::Stance);
        free.order_by_key(|at| -self.interest(*at));
        let in_full = self
            .cliff
            .stances
            .iter()
            .filter(|stance| !stance.terse)
            .count();
        for at in free.split_off(
            free.len()
                .saturating_sub(in_full.saturating_sub(MOST_IN_FULL)),
        ) {
            self.cliff.stances[self.survey.subjects[at].index].terse = true;
        }
        let dice = &mut self.dice.fork("strangers");
        // A referee who has written set pieces wants to see them.
        let has_own = self.is_full()
            && (self.roller.has_own("set-piece")?
                || self.roller.has_own("trap")?
                || self.roller.has_own("thread")?);
        let mut wanted = self.strangers().max(has_own.into());
        let is_own = self.roller.has_own("thread")?;
        if self.is_full()
            && (wanted > MOST_STRANGERS || ((wanted > 1 || is_own) && dice.chance(THREAD)))
        {
            wanted = wanted.saturating_sub(self.tell_thread(wanted.max(MOST_STRANGERS), dice)?);
        }
        for at in free {
            let table = self.stranger_table(dice);
            if wanted > 0 && self.is_free[at] && self.stock_from(at, table)? {
                wanted -= 1;
            }
        }
        Ok(())
    }

    /// The table that the next stranger comes from.
    pub fn stranger_table(&self, dice: &mut Stream) -> &'static str {
        if self.is_full() && dice.chance(TRAP) {
            "trap"
        } else {
            "set-piece"
        }
    }

    /// Says whether any row fits.
    pub fn stock_from(&mut self, at: usize, table: &str) -> Result<bool> {
        let told = self.roll_at(table, at, &|_| true)?;
        Ok(told.map(|told| self.stock(at, &told)).is_some())
    }

    /// Names a stance, and gives it one detail if nothing else is said of it.
    pub fn tell_stance(&mut self, at: usize) -> Result<()> {
        if self.is_terse(at) {
            return Ok(());
        }
        if self.draft(at).text.is_empty() {
            if !self.is_free[at] || self.has_words_to_spare() || self.roller.has_own("stance")? {
                self.describe(at, "stance")?;
            }
            if self.is_free[at] {
                self.describe(at, "detail")?;
            }
        }
        self.name(at, "stance-name")
    }
}
