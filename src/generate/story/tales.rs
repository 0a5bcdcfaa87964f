//! Stories that span places: the legend, the errand and the threads.

use super::casting::Casting;
use super::draft::print;
use super::survey::{self, CAUSE_NAME, Survey};
use super::teller::{Keep, Teller};
use crate::Result;
use crate::cliff::{Passage, Thread};
use crate::dice::Stream;
use crate::grammar::{self, capitalised};
use crate::tables::{Card, Miss, PlaceKind, Rolled, Roller, Row, Scope, Told, if_any};

/// A story, and what it says of each of its places.
pub struct Tale<'t> {
    pub told: Told<'t>,
    /// A legend's name for its landmark, and its name and words for the formation that leads there.
    pub landmark_name: String,
    pub formation: (String, String),
    pub parts: Vec<(usize, Told<'t>)>,
    pub row: &'t Row,
    /// What its `let` has bound.
    pub names: Vec<(String, String)>,
}

impl<'a> Teller<'a> {
    /// Every subject that no story has taken.
    pub fn open(&self) -> Vec<usize> {
        PlaceKind::ALL
            .iter()
            .flat_map(|kind| self.free(*kind))
            .collect()
    }

    /// Draws a story whose places can all be found. A legend may speak of the `holder`, whose names come after its own.
    pub fn tale(
        &mut self,
        table: &str,
        open: &[usize],
        holder: Option<&'a Row>,
        dice: &mut Stream,
        keep: Keep,
    ) -> Rolled<Tale<'a>> {
        let cliff = &*self.cliff;
        let survey = &self.survey;
        let whole = self.roller.whole.clone();
        let casting = Casting {
            survey,
            open,
            marks: &cliff.origin.memory.marks,
            must_cast: table == "lure",
            start: Survey::ends(cliff.way)[0],
            kept: self.errand_at.filter(|_| table == "lure"),
        };
        let tell = |roller: &mut Roller<'a>, row: &'a Row, dice: &mut Stream| {
            let fields = &row.fields().tale;
            let unfit = || Miss::Unfit(format!("no {table} can find its places on this cliff"));
            let cast = casting.cast(fields, roller, dice).ok_or_else(unfit)?;
            let mut scope = Scope::default();
            for (role, at) in fields.place.iter().zip(&cast) {
                scope.mark(&role.fields().id, &survey.subjects[*at].id);
            }
            roller.whole = whole.clone();
            let names = roller.bind(row, &scope, &[], dice)?;
            let mut landmark_name = String::new();
            if table == "legend" {
                roller.names.extend(names.iter().cloned());
                landmark_name = match cliff
                    .landmark
                    .as_ref()
                    .filter(|given| !given.name.is_empty())
                {
                    Some(given) => given.name.clone(),
                    None => {
                        grammar::title(&roller.say(&fields.landmark_name, &scope, &names, dice)?)
                    }
                };
                roller
                    .names
                    .push((CAUSE_NAME.into(), landmark_name.clone()));
                survey::name_cause(&mut roller.whole, &landmark_name, fields.landmark);
                holder.map_or(Ok(()), |holder| roller.bind_for_good(holder, dice))?;
            }
            let formation_name = roller.say(&fields.formation_name, &scope, &names, dice)?;
            let formation = (
                formation_name,
                roller.say(&fields.formation, &scope, &names, dice)?,
            );
            let told = roller.tell_bound(row, &scope, &names, dice)?;
            let mut part = |(role, at): (&'a Row, usize)| {
                let mut here = survey.subjects[at].scope.clone();
                here.marks.extend(scope.marks.iter().cloned());
                Ok((at, roller.tell(role, &here, &names, dice)?))
            };
            let parts = fields
                .place
                .iter()
                .zip(cast)
                .map(&mut part)
                .collect::<Rolled<_>>()?;
            Ok(Tale {
                told,
                landmark_name,
                formation,
                parts,
                row,
                names,
            })
        };
        self.roller
            .draw(table, Default::default(), dice, keep, tell)
    }

    /// Puts a story's parts in their places, and gives their ids.
    pub fn stage(&mut self, tale: &Tale<'_>) -> Vec<String> {
        for (at, told) in &tale.parts {
            let was_nameless = self.draft(*at).name.is_empty();
            self.stock(*at, told);
            let name = self.draft(*at).name;
            let given = (was_nameless && !name.is_empty()).then(|| print(name));
            self.cliff.origin.memory.prints.extend(given);
            self.staged.push(*at);
        }
        tale.parts
            .iter()
            .map(|(at, _)| self.survey.subjects[*at].id.clone())
            .collect()
    }

    /// Gives how many stances the thread took, of the `room` that it has.
    pub fn tell_thread(&mut self, room: usize, dice: &mut Stream) -> Result<usize> {
        let stances = |roles: &[Row]| {
            roles
                .iter()
                .filter(|role| role.fields().role.at == PlaceKind::Stance)
                .count()
        };
        // The built-in threads are met from the foot up.
        let is_upward = !self.cliff.is_descent();
        let is_upward_or_own = |card: &Card<'_>| is_upward || card.is_own;
        let open = self.open();
        let tale = self.tale("thread", &open, None, dice, &|card| {
            is_upward_or_own(card) && stances(&card.row.fields().tale.place) <= room
        });
        let Some(tale) = if_any(tale)? else {
            return Ok(0);
        };
        let places = self
            .stage(&tale)
            .into_iter()
            .filter(|id| !id.starts_with('R'))
            .collect();
        let thread = Thread {
            name: capitalised(&tale.told.name),
            places,
            secret: tale.told.secret,
        };
        self.cliff.origin.memory.prints.push(print(&thread));
        self.cliff.threads.push(thread);
        Ok(stances(&tale.told.fields.tale.place))
    }
}

/// What a referee has written stays.
pub fn pass(passage: &mut Passage, told: &Told<'_>) {
    passage.text = told.text.clone();
    super::draft::fill(&mut passage.secret, told.secret.clone());
}
