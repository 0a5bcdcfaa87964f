//! What the players can see of each way's price, and the formations that the ways follow.

use super::draft::fill;
use super::survey::feature_scope;
use super::teller::Teller;
use crate::Result;
use crate::generate::routes::Staging;
use crate::tables::{PlaceKind, Scope, if_any};

impl<'a> Teller<'a> {
    pub fn name_formations(&mut self) -> Result<()> {
        for n in 0..self.cliff.formations.len() {
            let dice = &mut self.dice.fork("formation").nth(n as u64);
            let pitches = self.cliff.formations[n].pitches.iter();
            let pitches: Vec<_> = pitches.filter_map(|id| self.survey.find(id)).collect();
            let scope = feature_scope(self.cliff, &self.cliff.formations[n]);
            if self.cliff.formations[n].name.is_empty() {
                self.cliff.formations[n].name = self.new_name("formation-name", &scope, dice)?;
            }
            if self.cliff.formations[n].text.is_empty() {
                let told = if_any(self.roll_in("formation-look", &scope, dice, &|_| true))?;
                self.cliff.formations[n].text = told.map(|told| told.text).unwrap_or_default();
            }
            let name = self.cliff.formations[n].name.clone();
            for at in pitches {
                if !self.is_terse(at) {
                    fill(self.draft(at).name, name.clone());
                }
            }
        }
        self.survey.note_formations(self.cliff);
        Ok(())
    }

    pub fn tell_forks(&mut self, staging: &Staging<'a>) -> Result<()> {
        let dice = &mut self.dice.fork("forks");
        if let Some(row) = staging.obstacle {
            self.plot().text = self.roller.tell_chosen(row, &Scope::default(), dice)?.text;
        }
        // The two ways of a fork come together, and each may speak of the other's place.
        for ways in staging.ways.chunks(2) {
            let mut marks = Scope::default();
            for (way, _, stance) in ways {
                let places = way.block().tale.place.iter().zip(stance);
                places.for_each(|(place, id)| marks.mark(&place.block().id, id));
            }
            for (way, pitch, stance) in ways {
                let places = way.block().tale.place.iter().zip(stance);
                for (row, id) in [(*way, pitch)].into_iter().chain(places) {
                    let Some(at) = self.survey.find(id) else {
                        continue;
                    };
                    let mut scope = self.survey.subjects[at].scope.clone();
                    scope.marks.extend(marks.marks.iter().cloned());
                    let told = self.roller.tell(row, &scope, &[], dice)?;
                    // The routes stage has given the pitch its rules, with their places filled in.
                    match self.survey.subjects[at].kind {
                        PlaceKind::Pitch => self.stock(at, &told.without_rules()),
                        _ => self.stock(at, &told),
                    }
                    self.cliff.origin.memory.legend.push(id.clone());
                }
            }
        }
        Ok(())
    }
}
