//! The stories that span places: the legend, the lure and the threads.

use super::casting::Casting;
use super::entry::{Entry, fill, print};
use super::{Teller, in_share, preferring, survey};
use crate::Result;
use crate::cliff::{Landmark, Passage, Stocking, Thread};
use crate::dice::Stream;
use crate::grammar;
use crate::grammar::capitalised;
use crate::tables::{Card, Ground, Miss, Rolled, Roller, Row, Scope, Told, if_any};

/// How often a legend gives the cliff its name. The rest have names from a far larger stock.
const NAMED_BY_LEGEND: f64 = 0.6;

/// A story, and what it says of each of its places.
pub struct Plot<'t> {
    pub told: Told<'t>,
    landmark: Option<Landmark>,
    pub parts: Vec<(usize, Told<'t>)>,
}

impl<'a> Teller<'a> {
    pub(super) fn tell_plots(&mut self) -> Result<()> {
        if self.cliff.environs.stocking != Stocking::Full {
            return Ok(());
        }
        if self.cliff.legend.text.is_empty() {
            self.tell_legend()?;
        }
        if self.cliff.lure.text.is_empty() {
            self.tell_lure(&self.open())?;
        }
        let stances = self
            .cliff
            .stances
            .iter()
            .filter(|stance| !stance.terse)
            .count();
        let wanted = if self.cliff.threads.is_empty() {
            (stances + 7) / 10
        } else {
            0
        };
        for nth in 0..wanted {
            // Threads leave room for three set pieces and a trap, but the first may crowd a small cliff.
            let room = self
                .room_to_stock()
                .saturating_sub(4)
                .max(if nth == 0 { 2 } else { 0 });
            let fits = |card: &Card<'_>| {
                card.row
                    .block()
                    .place
                    .iter()
                    .filter(|role| role.block().at == Ground::Stance)
                    .count()
                    <= room
            };
            let Some(plot) = if_any(self.plot(
                "thread",
                &self.open(),
                &mut self.dice.fork("thread").nth(nth as u64),
                &fits,
            ))?
            else {
                break;
            };
            let places = self
                .stage(&plot)
                .into_iter()
                .filter(|id| !id.starts_with('R'))
                .collect();
            let thread = Thread {
                name: capitalised(&plot.told.name),
                places,
                secret: plot.told.secret,
            };
            self.cliff.origin.memory.prints.push(print(&thread));
            self.cliff.threads.push(thread);
        }
        Ok(())
    }

    fn open(&self) -> Vec<usize> {
        Ground::ALL
            .iter()
            .flat_map(|ground| self.free(*ground))
            .collect()
    }

    fn tell_legend(&mut self) -> Result<()> {
        let (given, open) = (
            self.cliff.landmark.as_ref().map(|landmark| landmark.kind),
            self.open(),
        );
        let explains = |card: &Card<'_>| given.is_none() || card.row.block().landmark == given;
        let dice = &mut self.dice.fork("legend");
        let plot = preferring(in_share(self.cliff.origin.recipe.locale.share), |also| {
            self.plot("legend", &open, dice, &|card| explains(card) && also(card))
        });
        let plot = if_any(plot)?;
        self.cliff.landmark = self
            .cliff
            .landmark
            .take()
            .or(plot.as_ref().and_then(|plot| plot.landmark.clone()));
        // Places now know whether they are near the landmark.
        (self.roller.whole, self.survey) =
            (survey::whole(self.cliff), survey::Survey::of(self.cliff));
        let Some(plot) = plot else { return Ok(()) };
        self.cliff.origin.memory.legend = self.stage(&plot);
        if self.cliff.origin.recipe.locale.label.is_none() && dice.chance(NAMED_BY_LEGEND) {
            fill(&mut self.cliff.name, grammar::title(&plot.told.name));
        }
        pass(
            &mut self.cliff.legend,
            plot.told,
            &mut self.cliff.origin.memory.prints,
        );
        Ok(())
    }

    /// Says whether any lure fits the spots that are `open`.
    pub(super) fn tell_lure(&mut self, open: &[usize]) -> Result<bool> {
        let Some(plot) = if_any(self.plot("lure", open, &mut self.dice.fork("lure"), &|_| true))?
        else {
            return Ok(false);
        };
        self.cliff.origin.memory.lure = self.stage(&plot);
        pass(
            &mut self.cliff.lure,
            plot.told,
            &mut self.cliff.origin.memory.prints,
        );
        Ok(true)
    }

    /// Draws a story whose places can all be found.
    pub(super) fn plot(
        &mut self,
        table: &str,
        open: &[usize],
        dice: &mut Stream,
        keep: &dyn Fn(&Card<'_>) -> bool,
    ) -> Rolled<Plot<'a>> {
        let (cliff, survey, whole) = (&*self.cliff, &self.survey, self.roller.whole.clone());
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let block = row.block();
            let is_on_summit = block
                .landmark
                .or(cliff.landmark.as_ref().map(|landmark| landmark.kind))
                .is_some_and(|kind| kind.is_on_summit());
            let landmark = if is_on_summit {
                cliff.rock.top
            } else {
                cliff.rock.landmark_site.at
            };
            let unfit = || Miss::Unfit(format!("no {table} can find its places on this cliff"));
            let cast = Casting {
                survey,
                open,
                landmark,
            }
            .cast(&block.place, roller, dice)
            .ok_or_else(unfit)?;
            let mut scope = Scope::default();
            block
                .place
                .iter()
                .zip(&cast)
                .for_each(|(role, at)| scope.mark(&role.block().id, &survey.spots[*at].id));

            roller.whole = whole.clone();
            let names = roller.bind(row, &scope, &[], dice)?;
            let mut landmark = None;
            if let Some(kind) = block.landmark {
                roller.names.extend(names.iter().cloned());
                let name =
                    grammar::title(&roller.say(&block.landmark_name, &scope, &names, dice)?);
                survey::add_landmark(
                    &mut roller.whole,
                    landmark.insert(Landmark {
                        stances: Vec::new(),
                        kind,
                        name,
                    }),
                );
            }
            let told = roller.tell_bound(row, &scope, &names, dice)?;
            let mut part = |(role, at): (&'a Row, usize)| {
                let mut here = survey.spots[at].scope.clone();
                here.marks.extend(scope.marks.iter().cloned());
                Ok((at, roller.tell(role, &here, &names, dice)?))
            };
            Ok(Plot {
                told,
                landmark,
                parts: block
                    .place
                    .iter()
                    .zip(cast)
                    .map(&mut part)
                    .collect::<Rolled<_>>()?,
            })
        };
        self.roller
            .draw_unheard(table, Default::default(), dice, keep, tell)
    }

    /// Puts a story's parts in their places, and gives their ids.
    fn stage(&mut self, plot: &Plot<'_>) -> Vec<String> {
        for (at, told) in &plot.parts {
            self.is_free[*at] = false;
            let spot = &self.survey.spots[*at];
            match spot.ground {
                Ground::Stance => self.cliff.stances[spot.index].stocked = true,
                Ground::Pitch => self.asides.push(*at),
                _ => {}
            }
            let was_nameless = Entry::of(self.cliff, spot).name.is_empty();
            self.furnish(*at, told);
            let name = Entry::of(self.cliff, &self.survey.spots[*at]).name;
            let given = (was_nameless && !name.is_empty()).then(|| print(name));
            self.cliff.origin.memory.prints.extend(given);
            self.staged.push(*at);
        }
        plot.parts
            .iter()
            .map(|(at, _)| self.survey.spots[*at].id.clone())
            .collect()
    }

    /// Notes how the stories' places stand, so that a reroll can tell which have been edited since.
    pub(super) fn take_prints(&mut self) {
        for at in &self.staged {
            let print = print(&Entry::of(self.cliff, &self.survey.spots[*at]));
            self.cliff.origin.memory.prints.push(print);
        }
    }

    pub(super) fn name_the_cliff(&mut self) -> Result<()> {
        let dice = &mut self.dice.fork("name");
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
        for _ in 0..if self.cliff.name.is_empty() { 20 } else { 0 } {
            self.cliff.name = grammar::title(&self.roller.phrase(
                table,
                &Scope::default(),
                dice,
                |_| true,
            )?);
            if self.names.claim(&self.cliff.name) {
                break;
            }
        }
        self.names.claim(&self.cliff.name);
        Ok(())
    }
}

fn pass(passage: &mut Passage, told: Told<'_>, prints: &mut Vec<u32>) {
    passage.text = told.text;
    // With no print, a secret that the referee wrote counts as edited.
    if passage.secret.is_empty() {
        passage.secret = told.secret;
        prints.push(print(passage));
    }
}
