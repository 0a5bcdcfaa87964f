//! Rolling one part again, and mending whatever mentioned it.

use super::Teller;
use super::encounters::mentioned;
use super::entry::{Entry, print};
use super::pitches::{CHANGEABLE, FURNISHED};
use crate::cliff::{Passage, Prose, Stocking};
use crate::dice::Stream;
use crate::grammar;
use crate::keywords::did_you_mean;
use crate::tables::Ground;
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
        let (hint, stances, pitches) = (
            did_you_mean(&part, ["name", "encounters"]),
            cliff.stances.len(),
            cliff.pitches.len(),
        );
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

fn is_about(sentence: &str, ids: &[String]) -> bool {
    ids.iter().any(|id| sentence.contains(&format!("{{{id}}}")))
}

/// Ends a text before its first sentence about any of these places, since the rest may lean on that one.
fn cut(prose: &mut Prose, ids: &[String]) {
    let kept: String = grammar::sentences(&prose.0)
        .into_iter()
        .take_while(|sentence| !is_about(sentence, ids))
        .collect();
    *prose = kept.trim_end().into();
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
        let (mut fallen, mut next) = (vec![at], 0);
        while let Some(id) = fallen.get(next).map(|at| self.survey.spots[*at].id.clone()) {
            for other in story.iter().filter_map(|other| self.survey.find(other)) {
                let entry = Entry::of(self.cliff, &self.survey.spots[other]);
                let (mentions, print) = (entry.mentions(&id), print(&entry));
                if mentions && !fallen.contains(&other) && self.is_unedited(print) {
                    fallen.push(other);
                }
            }
            next += 1;
        }
        fallen
    }

    fn reroll_place(&mut self, at: usize) -> Result<()> {
        let (id, memory) = (self.survey.spots[at].id.clone(), &self.cliff.origin.memory);
        let stories = self
            .cliff
            .threads
            .iter()
            .map(|thread| &thread.places)
            .chain([&memory.legend, &memory.lure]);
        let story: Vec<_> = stories
            .filter(|places| places.contains(&id))
            .flatten()
            .cloned()
            .collect();
        let fallen = self.fallen(at, &story);
        let ids: Vec<_> = fallen
            .iter()
            .map(|at| self.survey.spots[*at].id.clone())
            .collect();
        let routes = if story.is_empty() {
            Vec::new()
        } else {
            self.survey.all(Ground::Route)
        };
        for route in routes {
            let entry = Entry::of(self.cliff, &self.survey.spots[route]);
            let (mentions, print) = (ids.iter().any(|id| entry.mentions(id)), print(&entry));
            if mentions && self.is_unedited(print) {
                Entry::of(self.cliff, &self.survey.spots[route]).clear();
                self.tell_route(route)?;
            }
        }
        for &place in &fallen {
            // A name that the story gave goes with it.
            let name = print(Entry::of(self.cliff, &self.survey.spots[place]).name);
            let loses_name = place == at || self.is_unedited(name);
            let mut entry = Entry::of(self.cliff, &self.survey.spots[place]);
            entry.clear();
            if loses_name {
                entry.name.clear();
            }
            self.is_free[place] = true;
        }
        self.mend_stories(&fallen, &ids)?;
        fallen.into_iter().try_for_each(|at| self.retell(at))
    }

    /// A thread that has lost a place is over. A lure finds a new prize, and a legend says no more of the place.
    /// Any that the referee has edited stays whole.
    fn mend_stories(&mut self, fallen: &[usize], ids: &[String]) -> Result<()> {
        let Cliff {
            threads,
            legend,
            lure,
            origin,
            ..
        } = &mut *self.cliff;
        let memory = &mut origin.memory;
        threads.retain(|thread| {
            !(thread.places.contains(&ids[0]) && memory.prints.contains(&print(thread)))
        });
        let mut leave = |places: &mut Vec<String>, passage: &mut Passage| {
            let is_touched = places.contains(&ids[0]) && memory.prints.contains(&print(passage));
            places.retain(|id| !ids.contains(id));
            if is_touched {
                cut(&mut passage.secret, ids);
                memory.prints.push(print(passage));
            }
            is_touched
        };
        leave(&mut memory.legend, legend);
        if leave(&mut memory.lure, lure) {
            let old = std::mem::take(lure);
            if !self.tell_lure(fallen)? {
                self.cliff.lure = old;
            }
        }
        Ok(())
    }

    fn retell(&mut self, at: usize) -> Result<()> {
        let (dice, stocking) = (
            &mut self.dice_for(at, "retell"),
            self.cliff.environs.stocking,
        );
        let is_rich = stocking == Stocking::Full && !self.is_terse(at);
        match self.survey.spots[at].ground {
            Ground::Stance => {
                let stocked = &mut self.cliff.stances[self.survey.spots[at].index].stocked;
                if self.is_free[at]
                    && (std::mem::take(stocked) || (is_rich && dice.chance(0.5)))
                    && stocking != Stocking::Bare
                {
                    self.stock(
                        at,
                        if is_rich && dice.chance(0.15) {
                            "trap"
                        } else {
                            "set-piece"
                        },
                    )?;
                }
                self.tell_stance(at)
            }
            Ground::Pitch => {
                let roll = dice.unit();
                if roll < CHANGEABLE || (is_rich && roll > 1.0 - FURNISHED) {
                    self.add_aside(
                        at,
                        if roll < CHANGEABLE {
                            "pitch-condition"
                        } else {
                            "pitch-piece"
                        },
                    )?;
                }
                self.tell_pitch(at)
            }
            Ground::Route => self.tell_route(at),
            Ground::Foot | Ground::Summit => self.tell_end(at),
        }
    }
}
