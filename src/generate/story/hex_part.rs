//! A hex's part in its range, on its cliff: the outpost, the old cause's mark, the errands and the way round.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::draft::append;
use super::survey::{CAUSE, CAUSE_NAME, FOOT, TOP, name_cause};
use super::teller::Teller;
use crate::cliff::{Prose, Stocking, Thread};
use crate::generate::plot::Premise;
use crate::generate::saga::{Deal, Errand, HexStory};
use crate::recipe::{Landform, Sides, Tenure};
use crate::tables::{Facts, PlaceKind, Row, Scope, Told, if_any};
use crate::{Result, grammar};

/// The tables that are rolled about once on a cliff, so that a repeat next door would show.
const DEALT: [&str; 8] = [
    "set-piece",
    "trap",
    "approach",
    "descent",
    "pressure",
    "foot",
    "summit",
    "pitch-piece",
];
/// This many of a hex's dealt rows are tried, before the dice decide.
const HAND: usize = 6;
/// Most scenes of a range have a few people in them, and a visitor must fit too.
const LEAST_ROOM: u8 = 4;
/// Going round takes at least this many times as long as going through a pass.
const PASS_SAVES: u32 = 2;
/// Going round a site misses its deadline by at least this.
const TOO_LATE_MIN: u32 = 4 * 60;

impl<'a> Teller<'a> {
    /// The rows of a table that are this hex's to try first. A cliff that stands alone has none.
    pub fn hand(&mut self, table: &str, facts: Facts) -> Result<Vec<&'a Row>> {
        let deal = Deal::of(&self.cliff.origin.recipe).filter(|_| DEALT.contains(&table));
        let Some(deal) = deal else {
            return Ok(Vec::new());
        };
        let mut rows = deal.rows(&mut self.roller, table, facts)?;
        rows.truncate(HAND);
        Ok(rows)
    }

    /// Gives the cliff the range's names and facts, before anything is told. What is left is its own plot.
    pub fn join_range<'p>(&mut self, premise: &'p Premise<'a>) -> Cow<'p, Premise<'a>> {
        let Some(story) = &premise.hex else {
            return Cow::Borrowed(premise);
        };
        self.roller.names.extend(story.names.iter().cloned());
        self.roller.tags.extend_from_slice(story.massif.tags());
        if let Some(name) = story.name.as_ref().filter(|_| self.cliff.name.is_empty()) {
            self.cliff.name = name.clone();
            self.names.claim(name);
        }
        Cow::Owned(Premise {
            cause_row: premise.cause_row.filter(|_| story.mark.is_none()),
            ..premise.clone()
        })
    }

    /// Call it once the cliff's own plot has its places.
    pub fn tell_hex_part(&mut self, premise: &Premise<'a>) -> Result<()> {
        let is_bare = self.cliff.environs.stocking == Stocking::Bare;
        let Some(story) = premise.hex.as_ref().filter(|_| !is_bare) else {
            return Ok(());
        };
        self.tell_mark(story)?;
        self.tell_tenure(story)?;
        for errand in &story.errands {
            self.tell_hex_errand(story, errand)?;
        }
        let massif = &story.massif;
        let hearsay = match story.tenure() {
            Some(_) => &massif.quarrel.words.text,
            None if self.cliff.legend.text == massif.cause.words.text => return Ok(()),
            None => &massif.cause.words.text,
        };
        self.add_thread(&massif.name, hearsay.clone());
        Ok(())
    }

    fn add_thread(&mut self, name: &str, secret: Prose) {
        let thread = Thread {
            name: grammar::capitalised(name),
            places: Vec::new(),
            secret,
        };
        let is_said = !thread.secret.is_empty();
        self.cliff.threads.extend(is_said.then_some(thread));
    }

    /// The free stance where people would most want to be. The smallest crags fall back on their ends.
    fn best_place(&self) -> usize {
        let merit = |at: &usize| {
            let merit = ["floor", "roomy", "junction"].map(|fact| self.survey.is(*at, fact));
            (merit, Reverse(self.dice_for(*at, "interest").key()))
        };
        let stance = self.free(PlaceKind::Stance).into_iter().max_by_key(merit);
        stance.unwrap_or(if self.is_free[TOP] { TOP } else { FOOT })
    }

    /// Tells a row at a place, as a part of the story that a reroll keeps. Those whom it shows get a stat line.
    fn set_piece(
        &mut self,
        story: &HexStory<'a>,
        sides: Option<Sides>,
        at: usize,
        row: &'a Row,
    ) -> Result<Option<Told<'a>>> {
        let dice = &mut self.dice_for(at, "hex part");
        let scope = &self.survey.subjects[at].scope;
        let names = self.roller.names.clone();
        // An errand's `let` is among the cliff's names just now, and its places slot those as their own.
        let Some(told) = if_any(self.roller.tell(row, scope, &names, dice))? else {
            return Ok(None);
        };
        self.roller.spent.insert(row.key());
        self.stock(at, &told);
        let subject = &self.survey.subjects[at];
        self.cliff.origin.memory.lure.push(subject.id.clone());
        let creatures = match subject.kind {
            PlaceKind::Stance => {
                let stance = &mut self.cliff.stances[subject.index];
                if stance.room > 0 {
                    stance.room = stance.room.max(LEAST_ROOM);
                }
                &mut stance.creatures
            }
            PlaceKind::Summit => &mut self.cliff.summit.creatures,
            _ => &mut self.cliff.foot.creatures,
        };
        let shown = sides
            .into_iter()
            .flat_map(|sides| [("[@our-m", sides.power), ("[@their-m", sides.rival)])
            .filter(|(slot, _)| row.gist().contains(slot));
        for (_, place) in shown {
            let id = story.massif.powers[usize::from(place)].creature();
            creatures.extend(id.filter(|id| !creatures.contains(id)).cloned());
        }
        Ok(Some(told))
    }

    fn tell_mark(&mut self, story: &HexStory<'a>) -> Result<()> {
        let Some(row) = story.mark else { return Ok(()) };
        let caused = self.cliff.origin.memory.marks.get(CAUSE);
        let caused = caused.and_then(|id| self.survey.find(id));
        let caused = caused.filter(|at| self.survey.subjects[*at].kind == PlaceKind::Stance);
        let at = caused.unwrap_or_else(|| self.best_place());
        self.draft(at).name.clear();
        self.signs.remove(&at);
        let Some(told) = self.set_piece(story, None, at, row)? else {
            return Ok(());
        };
        if let Some(landmark) = &mut self.cliff.landmark {
            landmark.name = grammar::title(&told.name);
            (self.signs).insert(at, grammar::within_sentence(&landmark.name));
            self.survey.note_landmark(self.cliff);
        } else {
            (self.roller.names).push((CAUSE_NAME.into(), grammar::title(&told.name)));
        }
        name_cause(&mut self.roller.whole, &grammar::title(&told.name), None);
        if story.part.landform != Landform::Fall {
            self.cliff.legend = story.massif.cause.words.clone();
        }
        Ok(())
    }

    fn tell_tenure(&mut self, story: &HexStory<'a>) -> Result<()> {
        let (Some(claim), Some(power)) = (&story.part.claim, story.power()) else {
            return Ok(());
        };
        append(&mut self.plot().secret, &story.claim);
        if matches!(claim.tenure, Tenure::Seat | Tenure::Wild) || self.is_full() {
            return Ok(());
        }
        self.plot().holder = power.kind();
        let at = self.best_place();
        let table = format!("hex-{}", claim.tenure);
        let facts = self.survey.subjects[at].scope.facts;
        for row in story.deal.rows(&mut self.roller, &table, facts)? {
            if let Some(told) = self.set_piece(story, Some(claim.sides), at, row)? {
                // Not every post shows its power's badge, so exits call it by its name.
                let name = grammar::within_sentence(&grammar::title(&told.name));
                if !name.is_empty() {
                    self.signs.entry(at).or_insert(name);
                }
                break;
            }
        }
        Ok(())
    }

    fn tell_hex_errand(&mut self, story: &HexStory<'a>, errand: &Errand<'a>) -> Result<()> {
        let id = if errand.starts_here { "start" } else { "end" };
        let mut places = errand.row.fields().tale.place.iter();
        let at = self.best_place();
        let names = errand.names(&format!("{{{}}}", self.survey.subjects[at].id));
        let before = self.roller.names.len();
        self.roller.names.extend(names.iter().cloned());
        if let Some(row) = places.find(|place| place.fields().id == id) {
            self.set_piece(story, Some(errand.sides), at, row)?;
        }
        let dice = &mut self.dice.fork("hex errand").fork(id);
        let told = (self.roller).tell_bound(errand.row, &Scope::default(), &names, dice);
        self.roller.names.drain(before..before + names.len());
        let Some(told) = if_any(told)? else {
            return Ok(());
        };
        if errand.starts_here && self.cliff.lure == Default::default() {
            self.cliff.lure = told.passage();
        } else {
            self.add_thread(&told.name, told.secret);
        }
        Ok(())
    }

    /// Puts the map's way round in place of the rolled one. `sure_min` is the time of the slow way up.
    pub fn reckon_detour(&mut self, premise: &Premise<'a>, sure_min: u32) -> Result<()> {
        let Some(story) = &premise.hex else {
            return Ok(());
        };
        let round = story.part.round;
        let is_its_going = |row: &Row| row.fields().holding.kind == round.going.word();
        let row = (story.deal).row(&mut self.roller, "hex-detour", is_its_going)?;
        let dice = &mut self.dice.fork("hex detour");
        let told = row.map(|row| self.roller.tell(row, &Scope::default(), &[], dice));
        let told = told.map(if_any).transpose()?.flatten();

        let is_site = self.is_full();
        let cliff = &mut *self.cliff;
        let through_min = cliff.approach.minutes + sure_min + cliff.descent.minutes;
        let deadline = cliff.pressure.as_ref().filter(|_| is_site);
        let least = [
            u32::from(round.hours) * 60,
            deadline.map_or(0, |it| u32::from(it.after_min) + TOO_LATE_MIN),
            u32::from(story.part.landform == Landform::Pass) * PASS_SAVES * through_min,
        ];
        cliff.detour.minutes = least.into_iter().fold(0, u32::max).next_multiple_of(60);
        if let Some(told) = told {
            cliff.detour.scramble = told.fields.timing.scramble;
            cliff.detour.text = told.text;
            cliff.detour.secret = told.secret;
        }
        Ok(())
    }
}
