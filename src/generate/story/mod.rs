//! The last stage: names, prose, people and weather for a cliff whose rock is settled. It never moves the rock.

mod casting;
mod encounters;
mod entry;
mod exits;
mod pitches;
mod plots;
mod reroll;
mod sample;
mod setting;
mod stances;
mod survey;

use std::collections::HashSet;

use crate::cliff::{Memory, Stocking};
use crate::dice::Stream;
use crate::grammar;
use crate::tables::{Card, Facts, Ground, Miss, Rolled, Roller, Scope, Told, if_any};
use crate::{Cliff, Result, Tables};
use entry::Entry;
pub use reroll::reroll;
pub use sample::{Sample, sample};
use survey::Survey;

/// Fills in every name, text and list that is still empty.
pub fn tell(cliff: &mut Cliff, tables: &Tables) -> Result<()> {
    let dice = Stream::new(cliff.origin.recipe.seed).fork("story");
    let mut teller = Teller::new(cliff, tables, dice)?;
    teller.pick_out_the_best();
    teller.tell_plots()?;
    teller.name_the_cliff()?;
    teller.stock_stances()?;
    teller.tell_pitches()?;
    teller.tell_setting()?;
    teller.tell_exits()?;
    teller.tell_encounters()?;
    teller.finish()
}

/// Every name on the cliff, so that none comes twice.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    /// Says whether the name is new. "The Gallery" is no different from "Gallery".
    fn claim(&mut self, name: &str) -> bool {
        self.0.insert(name.trim_start_matches("The ").into())
    }
}

struct Teller<'a> {
    cliff: &'a mut Cliff,
    roller: Roller<'a>,
    survey: Survey,
    dice: Stream,

    names: Names,
    /// For each spot: the referee has not written it, and no story has taken it.
    is_free: Vec<bool>,
    /// The pitches whose text is so far only a remark, and the spots that this telling has given to a story.
    asides: Vec<usize>,
    staged: Vec<usize>,
}

impl<'a> Teller<'a> {
    fn new(cliff: &'a mut Cliff, tables: &'a Tables, dice: Stream) -> Result<Self> {
        tables.check_theme(&cliff.environs.theme)?;
        let roller = roller(cliff, tables);
        let survey = Survey::of(cliff);
        let mut names = Names::default();
        names.claim(&cliff.name);
        let mut is_free = Vec::new();
        for spot in &survey.spots {
            let entry = Entry::of(cliff, spot);
            is_free.push(entry.is_blank());
            names.claim(entry.name);
        }
        Ok(Self {
            cliff,
            roller,
            survey,
            dice,
            names,
            is_free,
            asides: Vec::new(),
            staged: Vec::new(),
        })
    }

    /// The stream for one decision about one spot.
    fn dice_for(&self, at: usize, decision: &str) -> Stream {
        self.dice.fork(&self.survey.spots[at].id).fork(decision)
    }

    /// A bare cliff has only rock and weather, which are the rows with no theme.
    fn allowed(&self) -> impl Fn(&Card<'_>) -> bool + use<> {
        let is_bare = self.cliff.environs.stocking == Stocking::Bare;
        move |card| !(is_bare && card.is_themed)
    }

    /// Rolls on a table for the whole cliff.
    fn roll(&mut self, table: &str, dice: &mut Stream) -> Rolled<Told<'a>> {
        preferring(self.allowed(), |keep| {
            self.roller.roll(table, &Scope::default(), dice, keep)
        })
    }

    /// Rolls for a spot on a table that it can do without.
    fn roll_at(&mut self, table: &str, at: usize) -> Result<Option<Told<'a>>> {
        let share = self
            .cliff
            .origin
            .recipe
            .locale
            .share
            .filter(|_| table == "set-piece");
        let (dice, scope) = (&mut self.dice_for(at, table), &self.survey.spots[at].scope);
        let (suits, allowed) = (suits_crossing(scope), self.allowed());
        let keep = |card: &Card<'_>| suits(card) && allowed(card);
        if_any(preferring(in_share(share), |also| {
            self.roller
                .roll(table, scope, dice, |card| keep(card) && also(card))
        }))
    }

    /// Rolls for a spot on a table that it cannot do without. What the referee has written there gains only words.
    fn describe(&mut self, at: usize, table: &str) -> Result<()> {
        let told = match self.roll_at(table, at)? {
            Some(told) => told,
            None => self.roller.roll(
                table,
                &self.survey.spots[at].scope,
                &mut self.dice_for(at, table),
                |_| true,
            )?,
        };
        if self.is_free[at] || self.asides.contains(&at) {
            self.furnish(at, &told);
        } else {
            entry::append(
                Entry::of(self.cliff, &self.survey.spots[at]).text,
                &told.text,
            );
        }
        Ok(())
    }

    /// Adds what a row says to a spot.
    fn furnish(&mut self, at: usize, told: &Told<'_>) {
        let mut entry = Entry::of(self.cliff, &self.survey.spots[at]);
        let name = grammar::title(&told.name);
        if entry.name.is_empty() && !name.is_empty() && self.names.claim(&name) {
            *entry.name = name;
        }
        entry.add(told);
    }

    /// Gives a spot a name that no other has, if it has none.
    fn name(&mut self, at: usize, table: &str) -> Result<()> {
        const TRIES: usize = 6;
        let (dice, spot) = (&mut self.dice_for(at, table), &self.survey.spots[at]);
        let name = Entry::of(self.cliff, spot).name;
        let mut tries = 0;
        while name.is_empty() {
            let rolled = preferring(suits_crossing(&spot.scope), |keep| {
                self.roller.phrase(table, &spot.scope, dice, keep)
            });
            let mut rolled = grammar::title(&rolled?);
            tries += 1;
            if tries > TRIES || rolled.is_empty() {
                rolled = format!("{rolled} {}", tries.max(TRIES + 1) - TRIES + 1);
            }
            if self.names.claim(&rolled) {
                *name = rolled;
            }
        }
        Ok(())
    }

    fn is_terse(&self, at: usize) -> bool {
        let spot = &self.survey.spots[at];
        match spot.ground {
            Ground::Stance => self.cliff.stances[spot.index].terse,
            Ground::Pitch => spot.touches.iter().all(|end| self.is_terse(*end)),
            _ => false,
        }
    }

    /// The free spots of one sort that are keyed in full.
    fn free(&self, ground: Ground) -> Vec<usize> {
        self.survey
            .all(ground)
            .into_iter()
            .filter(|at| self.is_free[*at] && !self.is_terse(*at))
            .collect()
    }

    /// Brings in everyone who is mentioned, and keeps what a reroll will need.
    fn finish(mut self) -> Result<()> {
        self.enlist_creatures()?;
        self.aim_rockfalls();
        self.take_prints();
        let memory = &mut self.cliff.origin.memory;
        memory.drawn = self
            .roller
            .drawn()
            .iter()
            .map(|key| format!("{key:08x}"))
            .collect();
        memory.names = self.roller.names.into_iter().collect();
        memory.tags = self.roller.tags;
        Ok(())
    }
}

/// A roller that goes on from wherever the last telling of this cliff stopped.
fn roller<'t>(cliff: &Cliff, tables: &'t Tables) -> Roller<'t> {
    let naming = Stream::new(cliff.origin.recipe.seed).fork("names");
    let mut roller = Roller::new(tables, &cliff.environs.theme, survey::whole(cliff), naming);
    let Memory { names, tags, .. } = cliff.origin.memory.clone();
    (roller.names, roller.tags, roller.spent) = (
        names.into_iter().collect(),
        tags,
        cliff.origin.memory.rows(),
    );
    roller
}

/// A tyrolean, tunnel, pendulum or walk takes only the rows that ask for its kind.
fn suits_crossing(scope: &Scope) -> impl Fn(&Card<'_>) -> bool + use<> {
    let kind = ["tyrolean", "tunnel", "pendulum", "walk"]
        .map(Facts::that)
        .into_iter()
        .find(|kind| kind.meets(scope.facts));
    move |card| kind.is_none_or(|kind| card.names(kind))
}

/// One third of a table, so that neighbouring hexes of a map share none of it.
fn in_share(share: Option<u8>) -> impl Fn(&Card<'_>) -> bool {
    move |card| share.is_none_or(|share| card.index % 3 == usize::from(share))
}

/// Draws on the rows that `keep` allows, or on any if none of those fits: a referee's table may be short.
fn preferring<T>(
    keep: impl Fn(&Card<'_>) -> bool,
    mut draw: impl FnMut(&dyn Fn(&Card<'_>) -> bool) -> Rolled<T>,
) -> Rolled<T> {
    match draw(&keep) {
        Err(Miss::Unfit(_)) => draw(&|_| true),
        drawn => drawn,
    }
}
