//! The state of one telling, and the ways in which it draws rows and writes them down.

use std::collections::{BTreeMap, HashSet};

use super::draft::{Draft, append, print};
use super::survey::{self, Survey};
use crate::cliff::{Memory, Stocking};
use crate::dice::Stream;
use crate::tables::{
    Card, Facts, Miss, OWN_ROWS_FIRST, PlaceKind, Rolled, Roller, Row, Scope, Told, if_any,
};
use crate::{Cliff, Result, Tables, grammar};

/// Every name on the cliff, so that none comes twice.
#[derive(Default)]
pub struct TakenNames(HashSet<String>);

impl TakenNames {
    /// Says whether the name is new. "The Gallery" is no different from "Gallery".
    pub fn claim(&mut self, name: &str) -> bool {
        self.0.insert(name.trim_start_matches("The ").into())
    }
}

pub struct Teller<'a> {
    pub cliff: &'a mut Cliff,
    pub roller: Roller<'a>,
    pub survey: Survey,
    pub dice: Stream,
    pub names: TakenNames,
    /// For each subject: the referee has not written it, and no story has taken it.
    pub is_free: Vec<bool>,
    /// The subjects whose words are noted when the telling ends, so that a reroll can tell if they have been edited.
    pub staged: Vec<usize>,
    /// What a subject looks like from the far end of a pitch.
    pub signs: BTreeMap<usize, String>,
    /// The stance that has been kept for the errand.
    pub errand_at: Option<usize>,
}

pub type Keep<'k> = &'k dyn Fn(&Card<'_>) -> bool;

impl<'a> Teller<'a> {
    pub fn new(cliff: &'a mut Cliff, tables: &'a Tables, dice: Stream) -> Result<Self> {
        tables.check_theme(&cliff.environs.theme)?;
        let roller = roller(cliff, tables);
        let survey = Survey::of(cliff);
        let mut names = TakenNames::default();
        names.claim(&cliff.name);
        let mut is_free = Vec::new();
        for subject in &survey.subjects {
            let draft = Draft::of(cliff, subject);
            is_free.push(draft.is_blank());
            names.claim(draft.name);
        }
        Ok(Self {
            cliff,
            roller,
            survey,
            dice,
            names,
            is_free,
            staged: Vec::new(),
            signs: BTreeMap::new(),
            errand_at: None,
        })
    }

    pub fn draft(&mut self, at: usize) -> Draft<'_> {
        Draft::of(self.cliff, &self.survey.subjects[at])
    }

    /// The stream for one decision about one subject.
    pub fn dice_for(&self, at: usize, decision: &str) -> Stream {
        self.dice.fork(&self.survey.subjects[at].id).fork(decision)
    }

    /// The subject where the goal is.
    pub fn goal(&self) -> usize {
        Survey::ends(self.cliff.way)[1]
    }

    pub fn is_full(&self) -> bool {
        self.cliff.environs.stocking == Stocking::Full
    }

    /// Whether the plot leaves the key room for more words about the rock.
    pub fn has_words_to_spare(&self) -> bool {
        !self.is_full() || self.cliff.formations.is_empty()
    }

    /// Draws a row that `keep` allows. Now and then the referee's own come first, and then always those that belong to
    /// the plot. A bare cliff has only rock and weather, which are the rows with no theme.
    pub fn draw<T>(
        &mut self,
        table: &str,
        facts: Facts,
        dice: &mut Stream,
        keep: Keep,
        mut tell: impl FnMut(&mut Roller<'a>, &'a Row, &mut Stream) -> Rolled<T>,
    ) -> Rolled<T> {
        let is_bare = self.cliff.environs.stocking == Stocking::Bare;
        let is_own_first = dice
            .fork(table)
            .nth(self.roller.draws(table)?)
            .chance(OWN_ROWS_FIRST);
        let own = |card: &Card<'_>| is_own_first && card.is_own && card.is_fresh();
        let belongs = |card: &Card<'_>| card.row.when.belongs() && card.is_fresh();
        let allowed = |card: &Card<'_>| !(is_bare && card.is_themed);
        let hand = self.hand(table, facts)?.into_iter();
        let hand = Vec::from_iter(hand.map(|row| {
            move |card: &Card<'_>| std::ptr::eq(card.row, row) && card.is_fresh() && allowed(card)
        }));
        let mut sets: Vec<Keep> = vec![&own, &belongs];
        sets.extend(hand.iter().map(|is_dealt| is_dealt as Keep));
        sets.push(&allowed);
        preferring(&sets, |also| {
            self.roller.draw_unheard(
                table,
                facts,
                dice,
                |card| keep(card) && also(card),
                &mut tell,
            )
        })
    }

    pub fn roll_in(
        &mut self,
        table: &str,
        scope: &Scope,
        dice: &mut Stream,
        keep: Keep,
    ) -> Rolled<Told<'a>> {
        self.draw(table, scope.facts, dice, keep, |roller, row, dice| {
            roller.tell(row, scope, &[], dice)
        })
    }

    /// Rolls on a table for the whole cliff.
    pub fn roll(&mut self, table: &str, dice: &mut Stream) -> Rolled<Told<'a>> {
        self.roll_in(table, &Scope::default(), dice, &|_| true)
    }

    /// Rolls for a subject on a table that it can do without.
    pub fn roll_at(&mut self, table: &str, at: usize, keep: Keep) -> Result<Option<Told<'a>>> {
        let dice = &mut self.dice_for(at, table);
        let scope = self.survey.subjects[at].scope.clone();
        let suits = suits_crossing(&scope);
        if_any(self.roll_in(table, &scope, dice, &|card| suits(card) && keep(card)))
    }

    /// Rolls for a subject on a table that it cannot do without. What the referee has written there gains only words.
    pub fn describe(&mut self, at: usize, table: &str) -> Result<()> {
        let told = match self.roll_at(table, at, &|_| true)? {
            Some(told) => told,
            None => {
                let dice = &mut self.dice_for(at, table);
                self.roller
                    .roll(table, &self.survey.subjects[at].scope, dice, |_| true)?
            }
        };
        if self.is_free[at] {
            self.furnish(at, &told);
        } else {
            append(self.draft(at).text, &told.text);
        }
        Ok(())
    }

    /// Adds what a row says to a subject.
    pub fn furnish(&mut self, at: usize, told: &Told<'_>) {
        let mut draft = Draft::of(self.cliff, &self.survey.subjects[at]);
        let name = grammar::title(&told.name);
        if draft.name.is_empty() && !name.is_empty() && self.names.claim(&name) {
            *draft.name = name;
        }
        draft.add(told);
        if !told.sign.is_empty() {
            self.signs.insert(at, told.sign.clone());
        }
        let Memory { prices, gains, .. } = &mut self.cliff.origin.memory;
        for (notes, words) in [(prices, &told.price), (gains, &told.gain)] {
            let id = self.survey.subjects[at].id.clone();
            notes.extend((!words.is_empty()).then(|| (id, words.clone())));
        }
    }

    /// Gives a subject to a story or a set piece.
    pub fn stock(&mut self, at: usize, told: &Told<'_>) {
        self.furnish(at, told);
        self.is_free[at] = false;
        let subject = &self.survey.subjects[at];
        if subject.kind == PlaceKind::Stance {
            self.cliff.stances[subject.index].stocked = true;
        }
    }

    /// A name that nothing else on the cliff has. One that says which formation it is on teaches the layout.
    pub fn new_name(&mut self, table: &str, scope: &Scope, dice: &mut Stream) -> Result<String> {
        const TRIES: usize = 12;
        let is_own_first = dice.chance(OWN_ROWS_FIRST);
        let suits = suits_crossing(scope);
        let own = |card: &Card<'_>| is_own_first && card.is_own && card.is_fresh();
        for tries in 1.. {
            let teaches = |card: &Card<'_>| tries <= 2 && card.names(Facts::that("on-formation"));
            let rolled = preferring(&[&own, &teaches, &suits], |keep| {
                self.roller.phrase(table, scope, dice, keep)
            })?;
            let mut name = grammar::title(&rolled);
            // Only a referee's very short table comes to this.
            if tries > TRIES {
                name = format!("{name} {}", tries - TRIES + 1);
            }
            if !name.is_empty() && self.names.claim(&name) {
                return Ok(name);
            }
        }
        unreachable!("some number is free")
    }

    /// Names a subject, if it has no name.
    pub fn name(&mut self, at: usize, table: &str) -> Result<()> {
        if self.draft(at).name.is_empty() {
            let scope = self.survey.subjects[at].scope.clone();
            *self.draft(at).name = self.new_name(table, &scope, &mut self.dice_for(at, table))?;
        }
        Ok(())
    }

    pub fn name_the_cliff(&mut self) -> Result<()> {
        let label = self
            .cliff
            .origin
            .recipe
            .locale
            .label
            .as_ref()
            .filter(|label| !label.trim().is_empty());
        let table = if label.is_some() {
            "label-name"
        } else {
            "cliff-name"
        };
        if self.cliff.name.is_empty() {
            self.cliff.name =
                self.new_name(table, &Scope::default(), &mut self.dice.fork("name"))?;
        }
        self.names.claim(&self.cliff.name);
        Ok(())
    }

    pub fn is_terse(&self, at: usize) -> bool {
        let subject = &self.survey.subjects[at];
        match subject.kind {
            PlaceKind::Stance => self.cliff.stances[subject.index].terse,
            PlaceKind::Pitch => subject.touches.iter().all(|end| self.is_terse(*end)),
            _ => false,
        }
    }

    /// The free subjects of one kind that are keyed in full.
    pub fn free(&self, kind: PlaceKind) -> Vec<usize> {
        self.survey
            .all(kind)
            .into_iter()
            .filter(|at| self.is_free[*at] && !self.is_terse(*at))
            .collect()
    }

    /// Every stance, pitch, route and exit that still lacks its name or its words.
    pub fn tell_ways(&mut self, is_first_telling: bool) -> Result<()> {
        // An old stance's words, or an old pitch's exits, may have been left blank on purpose.
        let new = self
            .cliff
            .pitches
            .iter()
            .filter(|pitch| is_first_telling || pitch.name.is_empty());
        let new: Vec<_> = new.map(|pitch| pitch.id.clone()).collect();
        for at in self.survey.all(PlaceKind::Stance) {
            if is_first_telling || self.draft(at).name.is_empty() {
                self.tell_stance(at)?;
            }
        }
        self.survey
            .all(PlaceKind::Pitch)
            .into_iter()
            .try_for_each(|at| self.tell_pitch(at))?;
        self.survey
            .all(PlaceKind::Route)
            .into_iter()
            .try_for_each(|at| self.tell_route(at))?;
        self.tell_exits(&new)
    }

    /// Brings in everyone who is mentioned, and keeps what a reroll will need.
    pub fn finish(mut self) -> Result<()> {
        self.enlist_creatures()?;
        self.aim_rockfalls();
        for at in std::mem::take(&mut self.staged) {
            let print = print(&self.draft(at));
            self.cliff.origin.memory.prints.push(print);
        }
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
    roller.names = names.into_iter().collect();
    roller.tags = tags;
    roller.spent = cliff.origin.memory.rows();
    roller
}

/// A tyrolean, tunnel, pendulum or walk takes only the rows that ask for its kind.
pub fn suits_crossing(scope: &Scope) -> impl Fn(&Card<'_>) -> bool + use<> {
    let kinds = ["tyrolean", "tunnel", "pendulum", "walk", "stair", "chain"].map(Facts::that);
    let kind = kinds.into_iter().find(|kind| kind.meets(scope.facts));
    move |card| kind.is_none_or(|kind| card.names(kind))
}

/// Draws on the first of these sets of rows that has one that fits, or else on any: a referee's table may be short.
pub fn preferring<T>(sets: &[Keep], mut draw: impl FnMut(Keep) -> Rolled<T>) -> Rolled<T> {
    for keep in sets {
        match draw(keep) {
            Err(Miss::Unfit(_)) => {}
            drawn => return drawn,
        }
    }
    draw(&|_| true)
}
