//! What lies each way. Only an exit that leads on says so: the party has seen the way that it came.

use super::draft::fill;
use super::survey::Subject;
use super::teller::{Teller, preferring, suits_crossing};
use crate::Result;
use crate::cliff::{Cliff, Exit, Formation, Passage, Pitch};
use crate::dice::Stream;
use crate::grammar::within_sentence;
use crate::order::Order;
use crate::tables::{Card, Facts, PlaceKind, Scope, if_any};

/// The share of the exits with nothing else to show that lie.
const LYING: f64 = 0.06;
/// How many pitches beyond its own an exit can see along a route.
const LOOK_AHEAD: usize = 2;
/// How many exits may show one thing from afar.
const MOST_GLIMPSES: usize = 2;

fn exits<'c>(cliff: &'c mut Cliff, subject: &Subject) -> &'c mut [Exit] {
    match subject.kind {
        PlaceKind::Foot => &mut cliff.foot.exits,
        PlaceKind::Summit => &mut cliff.summit.exits,
        PlaceKind::Stance => &mut cliff.stances[subject.index].exits,
        _ => &mut [],
    }
}

impl Teller<'_> {
    pub fn tell_exits(&mut self, pitches: &[String]) -> Result<()> {
        let mut untold = Vec::new();
        for (at, subject) in self.survey.subjects.iter().enumerate() {
            let exits = exits(self.cliff, subject)
                .iter()
                .enumerate()
                .filter(|(_, exit)| exit.text.is_empty() && pitches.contains(&exit.pitch));
            untold.extend(exits.map(|(nth, exit)| (at, nth, exit.clone())));
        }
        // The first choice is the one that most needs its signs.
        untold.order_by_key(|(at, ..)| self.survey.subjects[*at].id != self.cliff.way.start());
        let mut glimpsed = Vec::new();
        for (at, nth, exit) in untold {
            let Some(scope) = self
                .survey
                .exit(self.cliff, at, &exit)
                .filter(|_| !self.is_terse(at))
            else {
                continue;
            };
            let dice = &mut self.dice_for(at, &exit.pitch);
            if let Some(look) = self.look(at, &exit, scope, &mut glimpsed, dice)? {
                let exit = &mut exits(self.cliff, &self.survey.subjects[at])[nth];
                exit.text = look.text;
                fill(&mut exit.secret, look.secret);
            }
        }
        Ok(())
    }

    fn look(
        &mut self,
        at: usize,
        exit: &Exit,
        mut scope: Scope,
        glimpsed: &mut Vec<String>,
        dice: &mut Stream,
    ) -> Result<Option<Passage>> {
        let facts = scope.facts;
        let is = |fact| facts.meets(Facts::that(fact));
        let suits = suits_crossing(&scope);
        if is("hidden") {
            let told = preferring(&[&suits], |keep| {
                self.roll_in("exit-hidden", &scope, dice, keep)
            })?;
            return Ok(Some(told.passage()));
        }
        let Some(pitch) = self.cliff.pitch(&exit.pitch) else {
            return Ok(None);
        };
        let way = self.cliff.way;
        let here = &self.survey.subjects[at].id;
        let is_first = pitch.near_end(way) == here;
        let is_unsaid = pitch.text.is_empty();
        let is_rung = !is("on-formation") && here != way.goal() && exit.to != way.start();
        // With only one way on, there is nothing to choose between yet.
        let is_fork = self.cliff.exits(here).len() > 2 || here == way.start();
        let sign = self.sign(at, exit).filter(|(_, is_beyond)| match is_first {
            // A line's own words bring it to its next stance.
            true if !is_beyond => is_unsaid || (is_fork && !is("on-formation")),
            true => is_fork,
            // A level rung is a way on from either end.
            false => is_rung && (is("traverse") || *is_beyond),
        });
        let sign = sign.filter(|(sign, is_beyond)| {
            !is_beyond || glimpsed.iter().filter(|seen| *seen == sign).count() < MOST_GLIMPSES
        });
        // A stair does not lead to itself.
        let landmark = self
            .cliff
            .landmark
            .as_ref()
            .filter(|_| pitch.feature.is_laid());
        let sign =
            sign.filter(|(sign, _)| landmark.is_none_or(|it| within_sentence(&it.name) != *sign));
        if let Some((sign, is_beyond)) = sign {
            glimpsed.extend(is_beyond.then(|| sign.clone()));
            scope.slot("sign", sign);
            // The way back need not describe the pitch again.
            scope.facts = facts
                | Facts::of([
                    ("beyond", is_beyond),
                    ("on-formation", !is_first || !is_unsaid),
                ]);
            let shows = |card: &Card<'_>| card.row.gist().contains("[sign");
            return Ok(if_any(self.roll_in("exit-toward", &scope, dice, &shows))?
                .map(|told| told.passage()));
        }
        if let Some(formation) = self
            .formation_from(&exit.to)
            .filter(|_| is_rung && is_first)
        {
            scope.slot("formation", formation);
            if let Some(told) = if_any(self.roll_in("exit-across", &scope, dice, &suits))? {
                return Ok(Some(told.passage()));
            }
        }
        if !is_first || !is_unsaid {
            return Ok(None);
        }
        let is_free = self
            .survey
            .find(&exit.pitch)
            .is_some_and(|pitch| self.is_free[pitch]);
        let lie = (is_free && exit.secret.is_empty() && dice.chance(LYING)).then_some("exit-lie");
        let is_own = self.roller.has_own("exit")?;
        let toward = (is_fork && !is_own).then_some("exit-toward");
        // A formation has been described, and so has a pitch on a key with few words to spare, by its name.
        let plain =
            (is_own || (!is("on-formation") && self.has_words_to_spare())).then_some("exit");
        for table in [lie, toward, plain].into_iter().flatten() {
            if let Some(told) = if_any(self.roll_in(table, &scope, dice, &suits))? {
                return Ok(Some(told.passage()));
            }
        }
        Ok(None)
    }

    /// The pitches that go on from a place.
    fn onward<'c>(&'c self, place: &'c str) -> impl Iterator<Item = &'c Pitch> {
        let exits = self.cliff.exits(place).iter();
        let pitches = exits.filter_map(|exit| self.cliff.pitch(&exit.pitch));
        pitches.filter(move |pitch| pitch.near_end(self.cliff.way) == place && !pitch.hidden)
    }

    /// The name of the formation that goes on from a place, as it stands in a sentence.
    fn formation_from(&self, place: &str) -> Option<String> {
        let follows = |formation: &&Formation| {
            self.onward(place)
                .any(|pitch| formation.pitches.contains(&pitch.id))
        };
        let formation = self.cliff.formations.iter().find(follows)?;
        Some(within_sentence(&formation.name)).filter(|name| !name.is_empty())
    }

    /// What can be seen at the far end of an exit, or else further along its line, and which of those it is.
    fn sign(&self, at: usize, exit: &Exit) -> Option<(String, bool)> {
        let sign = |id: &str| self.signs.get(&self.survey.find(id)?).cloned();
        if let Some(sign) = sign(&exit.to) {
            return Some((sign, false));
        }
        let way = self.cliff.way;
        let mut from = &*self.survey.subjects[at].id;
        let mut place = &*exit.to;
        for _ in 0..LOOK_AHEAD {
            let is_on_route = |pitch: &&Pitch| {
                self.cliff
                    .routes
                    .iter()
                    .any(|route| route.pitches.contains(&pitch.id))
            };
            let next = self
                .onward(place)
                .filter(|next| next.far_end(way) != from)
                .find(is_on_route)?;
            if let Some(sign) = sign(&next.id).or(sign(next.far_end(way))) {
                return Some((sign, true));
            }
            from = place;
            place = next.far_end(way);
        }
        None
    }
}
