//! What the players can see of each way's price, and the formations that the ways follow.

use super::draft::{append, fill};
use super::survey::{CAUSE, NO_CAUSE, feature_scope};
use super::teller::Teller;
use crate::Result;
use crate::order::Order;

use crate::generate::routes::Staging;
use crate::grammar::within_sentence;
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

    /// One sentence by which players could sketch the face: its lines from left to right, and what each leads to.
    pub fn tell_lie_of_the_land(&mut self) -> Result<()> {
        let cliff = &*self.cliff;
        let mut slots = self.roller.whole.slots.iter();
        let cause = slots.rfind(|(slot, _)| slot == CAUSE).map(|(_, name)| name);
        let cause = cause.filter(|name| *name != NO_CAUSE);
        let mut lines = Vec::new();
        for formation in &cliff.formations {
            let mut pitches = formation.pitches.iter().filter_map(|id| cliff.pitch(id));
            let Some(first) = pitches
                .next()
                .filter(|first| first.near_end(cliff.way) == cliff.way.start())
            else {
                continue;
            };
            let ends = Vec::from_iter(
                [first]
                    .into_iter()
                    .chain(pitches)
                    .map(|pitch| pitch.far_end(cliff.way)),
            );
            let leads_to = |id: &&String| ends.contains(&id.as_str());
            let on_landmark = cliff.landmark.iter().flat_map(|landmark| &landmark.stances);
            let is_caused = on_landmark
                .chain(cliff.origin.memory.marks.get(CAUSE))
                .any(|id| leads_to(&id));
            let shows = |id: &&String| {
                cliff
                    .stance(id)
                    .is_some_and(|it| !cliff.is_in_the_depths(it.at()))
            };
            let lair = cliff
                .origin
                .memory
                .marks
                .get("lair")
                .filter(leads_to)
                .filter(shows);
            let lair = lair.and_then(|id| self.signs.get(&self.survey.find(id)?));
            lines.push((
                first.ends().0.x,
                within_sentence(&formation.name),
                cause.filter(|_| is_caused).or(lair).cloned(),
            ));
        }
        // A route that starts by a stair or a chain is on no formation there.
        for route in cliff.routes.iter().filter(|route| !route.name.is_empty()) {
            let is_listed =
                |id: &&String| cliff.formations.iter().any(|it| it.pitches.contains(id));
            let first = route.pitches.first().filter(|id| !is_listed(id));
            if let Some(first) = first.and_then(|id| cliff.pitch(id)) {
                lines.push((first.ends().0.x, within_sentence(&route.name), None));
            }
        }
        lines.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut scope = Scope::default();
        let dice = &mut self.dice.fork("lie of the land");
        let mut phrases = Vec::new();
        for (_, name, sign) in lines {
            scope.slot("formation", &name);
            sign.as_ref().inspect(|sign| scope.slot("sign", sign));
            let led =
                sign.map(|_| if_any(self.roller.phrase("look-cause", &scope, dice, |_| true)));
            phrases.push(led.transpose()?.flatten().unwrap_or(name));
        }
        scope.slot("lines", phrases.join("; "));
        if let Some(told) = if_any(
            self.roller
                .roll("look-lines", &scope, dice, |_| phrases.len() > 1),
        )? {
            append(&mut self.cliff.environs.text, &told.text);
        }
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
                let places = way.fields().tale.place.iter().zip(stance);
                places.for_each(|(place, id)| marks.mark(&place.fields().id, id));
            }
            for (way, pitch, stance) in ways {
                let places = way.fields().tale.place.iter().zip(stance);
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
