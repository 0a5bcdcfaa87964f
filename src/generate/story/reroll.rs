//! Rolling one part again, and mending whatever mentioned it.

use super::draft::{Draft, append, print};
use super::encounters::mentioned;
use super::survey::CAUSE;
use super::teller::Teller;
use crate::cliff::Stocking;
use crate::dice::Stream;
use crate::keywords::did_you_mean;
use crate::tables::PlaceKind;
use crate::{Cliff, Result, Tables};

/// How many times a part is rolled, if it keeps coming out as it was.
const TRIES: u64 = 8;

/// Rolls `S4`, `P7`, `name` or `encounters` again, and adds it to the recipe's rerolls. On an error nothing changes.
pub fn reroll(cliff: &mut Cliff, part: &str, tables: &Tables) -> Result<()> {
    let part = part.trim();
    let part = if part.ends_with(|c: char| c.is_ascii_digit()) {
        part.to_uppercase()
    } else {
        part.to_lowercase()
    };
    if !["name", "encounters"].contains(&&*part)
        && cliff.stance(&part).is_none()
        && cliff.pitch(&part).is_none()
    {
        let hint = did_you_mean(&part, ["name", "encounters"]);
        let stances = cliff.stances.len();
        let pitches = cliff.pitches.len();
        refuse!(
            Unknown,
            "`{part}` cannot be rerolled.{hint} Name one of the {stances} stances (S1), one of the {pitches} pitches (P1), `name` or `encounters`"
        );
    }
    let recipe = &cliff.origin.recipe;
    let dice = Stream::new(recipe.seed)
        .fork("reroll")
        .nth(recipe.rerolls.len() as u64);
    let gist = |cliff: &Cliff| match &*part {
        "name" => print(&cliff.name),
        "encounters" => print(&cliff.encounters),
        id => print(&(
            cliff.stance(id).map(|stance| &stance.text),
            cliff.pitch(id).map(|pitch| &pitch.text),
        )),
    };
    let mut fresh = cliff.clone();
    for attempt in 1..=TRIES {
        Teller::new(&mut fresh, tables, dice.nth(attempt))?.reroll(&part)?;
        if gist(&fresh) != gist(cliff) {
            break;
        }
    }
    fresh.origin.recipe.rerolls.push(part);
    *cliff = fresh;
    Ok(())
}

impl Teller<'_> {
    fn reroll(mut self, part: &str) -> Result<()> {
        let before = mentioned(self.cliff);
        match self.survey.find(part) {
            Some(at) => self.reroll_place(at)?,
            None if part == "name" => {
                self.cliff.name.clear();
                self.name_the_cliff()?;
            }
            None => {
                self.cliff.encounters.rows.clear();
                self.tell_encounters()?;
            }
        }
        let after = mentioned(self.cliff);
        let Cliff {
            creatures, origin, ..
        } = &mut *self.cliff;
        let has_left = |id| before.contains(&id) && !after.contains(&id);
        creatures.retain(|creature| {
            !(has_left(creature.id.clone()) && origin.memory.prints.contains(&print(creature)))
        });
        self.finish()
    }

    fn is_unedited(&self, print: u32) -> bool {
        self.cliff.origin.memory.prints.contains(&print)
    }

    /// The place `at`, and those of its story that mention it or one another, unless the referee has edited them.
    fn fallen(&mut self, at: usize, story: &[String]) -> Vec<usize> {
        let mut fallen = vec![at];
        let mut next = 0;
        while let Some(id) = fallen
            .get(next)
            .map(|at| self.survey.subjects[*at].id.clone())
        {
            for other in story.iter().filter_map(|other| self.survey.find(other)) {
                let draft = Draft::of(self.cliff, &self.survey.subjects[other]);
                let mentions = draft.mentions(&id);
                let print = print(&draft);
                if mentions && !fallen.contains(&other) && self.is_unedited(print) {
                    fallen.push(other);
                }
            }
            next += 1;
        }
        fallen
    }

    fn reroll_place(&mut self, at: usize) -> Result<()> {
        let id = self.survey.subjects[at].id.clone();
        let memory = &self.cliff.origin.memory;
        let mark = memory
            .marks
            .iter()
            .find(|(_, place)| **place == id)
            .map(|(mark, _)| mark.clone());
        if memory.legend.contains(&id)
            || memory.lure.contains(&id)
            || mark.as_deref() == Some(CAUSE)
        {
            return self.embellish(at, id);
        }
        let threads = self
            .cliff
            .threads
            .iter()
            .filter(|thread| thread.places.contains(&id));
        let story: Vec<_> = threads.flat_map(|thread| thread.places.clone()).collect();
        let fallen = self.fallen(at, &story);
        for &place in &fallen {
            // A name that a story gave goes with it, but a formation's does not.
            let name = print(self.draft(place).name);
            let is_formation = self.survey.subjects[place].kind == PlaceKind::Pitch
                && self.survey.is(place, "on-formation");
            let loses_name = (place == at || self.is_unedited(name)) && !is_formation;
            let mut draft = self.draft(place);
            draft.clear();
            if loses_name {
                draft.name.clear();
            }
            self.is_free[place] = true;
        }
        // A thread that has lost a place is over, unless the referee has edited it.
        let Cliff {
            threads, origin, ..
        } = &mut *self.cliff;
        threads.retain(|thread| {
            !(thread.places.contains(&id) && origin.memory.prints.contains(&print(thread)))
        });
        if let Some(outpost) = mark {
            self.tell_outpost(at, &outpost)?;
        }
        fallen.iter().try_for_each(|at| self.retell(*at))?;
        self.mend_routes(&fallen)
    }

    /// A place that the plot needs keeps its part, and gains another detail in place of the last.
    fn embellish(&mut self, at: usize, id: String) -> Result<()> {
        let words = self.draft(at).words();
        let part = self
            .cliff
            .origin
            .memory
            .parts
            .entry(id)
            .or_insert_with(|| words.clone());
        if !words.text.0.starts_with(&part.text.0) || !words.secret.0.starts_with(&part.secret.0) {
            *part = words;
        }
        let mut words = part.clone();
        let table = if self.survey.subjects[at].kind == PlaceKind::Pitch {
            "pitch-effort"
        } else {
            "detail"
        };
        if let Some(told) = self.roll_at(table, at, &|_| true)? {
            append(&mut words.text, &told.text);
            append(&mut words.secret, &told.secret);
        }
        self.draft(at).set_words(words);
        Ok(())
    }

    /// Says again what each route costs, unless the referee has.
    fn mend_routes(&mut self, fallen: &[usize]) -> Result<()> {
        let is_pitch = fallen
            .iter()
            .any(|at| self.survey.subjects[*at].kind == PlaceKind::Pitch);
        let ids: Vec<_> = fallen
            .iter()
            .map(|at| self.survey.subjects[*at].id.clone())
            .collect();
        for route in self.survey.all(PlaceKind::Route) {
            let draft = self.draft(route);
            let is_stale = is_pitch || ids.iter().any(|id| draft.mentions(id));
            let print = print(&draft);
            if is_stale && self.is_unedited(print) {
                self.draft(route).clear();
                self.tell_route(route)?;
            }
        }
        Ok(())
    }

    fn retell(&mut self, at: usize) -> Result<()> {
        const STOCKED: f64 = 0.5;
        let dice = &mut self.dice_for(at, "retell");
        let stocking = self.cliff.environs.stocking;
        let index = self.survey.subjects[at].index;
        match self.survey.subjects[at].kind {
            PlaceKind::Stance => {
                self.cliff.stances[index].terse = false;
                if self.is_free[at] {
                    let was_stocked = std::mem::take(&mut self.cliff.stances[index].stocked);
                    let is_stocked = was_stocked || (self.is_full() && dice.chance(STOCKED));
                    let table = self.stranger_table(dice);
                    if is_stocked && stocking != Stocking::Bare {
                        self.stock_from(at, table)?;
                    }
                }
                self.tell_stance(at)
            }
            PlaceKind::Pitch => {
                // A referee who rerolls a pitch wants something on it.
                self.describe(at, "pitch")?;
                let table = dice.weighted([
                    (Some("pitch-condition"), 2.0),
                    (self.is_full().then_some("pitch-piece"), 1.0),
                    (None, 3.0),
                ]);
                match table.flatten() {
                    Some(table) => _ = self.add_aside(at, table)?,
                    None => self.describe(at, "pitch-effort")?,
                }
                super::pitches::ask_for_rope(&mut self.cliff.pitches[index]);
                self.tell_pitch(at)
            }
            PlaceKind::Route => self.tell_route(at),
            PlaceKind::Foot | PlaceKind::Summit => self.tell_end(at),
        }
    }
}
