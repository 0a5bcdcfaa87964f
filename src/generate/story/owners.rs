//! The line that each part of the plot owns, in words: its names, its pitches, and the traces at its quiet stances.

use super::draft::fill;
use super::survey::feature_scope;
use super::teller::Teller;
use crate::Result;
use crate::cliff::{Direction, Formation, Route};
use crate::generate::plot::Premise;
use crate::generate::routes::{OwnedLine, Owner, Staging};
use crate::grammar;
use crate::tables::{Card, Facts, Names, Row, Scope, if_any};

/// A place of the plot can be made out from this far, and a rope thrown to it from that far.
const VIEW_M: f64 = 45.0;
const THROW_M: f64 = 28.0;
/// Views are worth this many of a site's quiet stances.
const MOST_VIEWS: usize = 2;
/// The share of cliffs on which each place can be seen from afar. On every cliff, a view would soon be a habit.
const IN_VIEW: f64 = 0.5;

impl<'a> Teller<'a> {
    /// `names` are those that the owner's row has bound.
    pub fn tell_line(&mut self, line: &OwnedLine<'a>, owner: &'a Row, names: &Names) -> Result<()> {
        let dice = &mut self.dice.fork("line").fork(&line.seat);
        self.name_line(line, owner, names)?;
        for (id, row) in &line.rows {
            let Some(at) = self.survey.find(id) else {
                continue;
            };
            let scope = &self.survey.subjects[at].scope;
            if let Some(told) = if_any(self.roller.tell(row, scope, names, dice))? {
                // The routes stage has given the pitch its rules.
                self.stock(at, &told.without_rules());
                self.cliff.origin.memory.legend.push(id.clone());
            }
        }
        // A stranger on its plain pitches would muddle it.
        if !self.roller.has_own("pitch-piece")? && !self.roller.has_own("pitch-condition")? {
            for at in Vec::from_iter(line.pitches.iter().filter_map(|id| self.survey.find(id))) {
                self.is_free[at] = false;
            }
        }
        // A short trail keeps its end, which is what hints at the errand's stance.
        let mut trail = Vec::from_iter(&owner.fields().lane.trail);
        let end = line.before.last().zip(trail.pop());
        let earlier = line.before.iter().take(line.before.len().saturating_sub(1));
        for (id, row) in earlier.zip(trail).chain(end) {
            let Some(at) = self.quiet(id) else { continue };
            let scope = &self.survey.subjects[at].scope;
            if let Some(told) = if_any(self.roller.tell(row, scope, names, dice))? {
                self.furnish(at, &told);
                self.is_free[at] = false;
            }
        }
        Ok(())
    }

    /// A line and its route are named for its formation. The errand's is named for whoever went that way.
    fn name_line(&mut self, line: &OwnedLine<'a>, owner: &'a Row, names: &Names) -> Result<()> {
        let dice = &mut self.dice.fork("namesake").fork(&line.seat);
        let is_on_line = |id: &String| line.pitches.contains(id);
        // A route may leave a line before its end, and is still that line's if it takes most of it.
        let shared = |route: &Route| route.pitches.iter().filter(|id| is_on_line(id)).count();
        let routes = self.cliff.routes.iter().map(shared).enumerate().rev();
        let route = routes
            .max_by_key(|(_, shared)| *shared)
            .filter(|(_, shared)| 2 * shared > line.pitches.len())
            .map(|(route, _)| route);
        let mut formations = self.cliff.formations.iter();
        // The cause has already named any formation that it made.
        let is_owned = |formation: &Formation| {
            let is_strangers = line.owner == Owner::Cause && formation.name.is_empty();
            !is_strangers && formation.pitches.iter().any(is_on_line)
        };
        let Some(n) = formations.position(is_owned) else {
            // A stair or a chain can leave it no run of pitches.
            if let Some(route) = route.filter(|_| line.owner == Owner::Cause) {
                let name = self.new_name("cause-route", &Scope::default(), dice)?;
                fill(&mut self.cliff.routes[route].name, name);
            }
            return Ok(());
        };
        let fields = owner.fields();
        let mut scope = feature_scope(self.cliff, &self.cliff.formations[n]);
        let mut say = |words| self.roller.say(words, &scope, names, dice);
        let namesake = say(&fields.lane.namesake)?;
        if line.owner == Owner::Holder {
            let formation = &mut self.cliff.formations[n];
            formation.name = grammar::title(&say(&fields.tale.formation_name)?);
            formation.text = grammar::sentence(&say(&fields.tale.formation)?).into();
            self.names.claim(&formation.name);
        }
        if !namesake.is_empty() {
            scope.slot("namesake", &namesake);
            self.cliff.formations[n].name = self.new_name("namesake-formation", &scope, dice)?;
            let last =
                route.and_then(|route| self.survey.find(self.cliff.routes[route].pitches.last()?));
            if let Some(escape) = last {
                let name = self.new_name("namesake-escape", &scope, dice)?;
                fill(self.draft(escape).name, name);
            }
        }
        if let Some(route) = route {
            fill(
                &mut self.cliff.routes[route].name,
                self.cliff.formations[n].name.clone(),
            );
        }
        Ok(())
    }

    /// A stance that nothing has been said of.
    fn quiet(&self, id: &str) -> Option<usize> {
        let at = self.survey.find(id)?;
        (self.is_free[at] && !self.is_terse(at) && self.cliff.stance(id)?.text.is_empty())
            .then_some(at)
    }

    /// Each owner's traces lie along its own line, and those of the cause and the holder together where their lines meet.
    pub fn leave_traces(&mut self, premise: &Premise<'a>, staging: &Staging<'a>) -> Result<()> {
        if self.roller.has_own("detail")? {
            return Ok(());
        }
        let is_of =
            |row: Option<&Row>, card: &Card<'_>| row.is_some_and(|row| card.row.belongs_to(row));
        let is_caused = |card: &Card<'_>| is_of(premise.cause_row, card);
        let is_held = |card: &Card<'_>| is_of(premise.holder_row, card);
        if let Some(junction) = staging
            .line(Owner::Cause)
            .and_then(|line| line.after.last())
        {
            self.leave_trace(junction, &|card| is_caused(card) && is_held(card))?;
        }
        for line in &staging.lines {
            for id in line.before.iter().chain(&line.after) {
                match line.owner {
                    Owner::Cause => self.leave_trace(id, &is_caused)?,
                    Owner::Holder => self.leave_trace(id, &is_held)?,
                    Owner::Errand => {}
                }
            }
        }
        let mut seen = Vec::new();
        for id in Vec::from_iter(self.cliff.stances.iter().map(|stance| stance.id.clone())) {
            if let Some(at) = self.quiet(&id).filter(|_| seen.len() < MOST_VIEWS) {
                self.tell_view(at, staging, &mut seen)?;
            }
        }
        Ok(())
    }

    fn leave_trace(&mut self, id: &str, belongs: &dyn Fn(&Card<'_>) -> bool) -> Result<()> {
        if let Some(at) = self.quiet(id) {
            let told = self.roll_at("detail", at, &|card| card.is_fresh() && belongs(card))?;
            told.inspect(|told| self.furnish(at, told));
        }
        Ok(())
    }

    /// What a quiet stance sees of the nearest place of the plot that no pitch joins it to, and can do about it.
    fn tell_view(&mut self, at: usize, staging: &Staging, seen: &mut Vec<usize>) -> Result<()> {
        let here = &self.survey.subjects[at];
        let distance = |there: usize| here.at.distance(self.survey.subjects[there].at);
        let is_in_view = |mark: &str| self.dice.fork("in view").fork(mark).chance(IN_VIEW);
        let places = staging.marks.iter().filter(|(mark, _)| is_in_view(mark));
        let places = places.filter_map(|(mark, id)| Some((mark, self.survey.find(id)?)));
        let nearest = places
            .filter(|(_, there)| !here.touches.contains(there) && !seen.contains(there))
            .filter(|(_, there)| distance(*there) <= VIEW_M && self.signs.contains_key(there))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let Some((mark, there)) = nearest else {
            return Ok(());
        };
        let place = &self.survey.subjects[there];
        let direction = Direction::between(here.at, place.at);
        let mut scope = here.scope.clone();
        scope.facts = scope.facts
            | Facts::of([
                ("up", place.at.y > here.at.y),
                ("down", direction.is_down()),
                (
                    "traverse",
                    matches!(direction, Direction::Left | Direction::Right),
                ),
                ("short", distance(there) <= THROW_M),
            ]);
        scope.slot("sign", &self.signs[&there]);
        scope.slot("direction", direction);
        scope.slot("distance", format!("{{{} m}}", distance(there).round()));
        scope.mark("there", &place.id);
        let dice = &mut self.dice_for(at, "view");
        let is_of_it = |card: &Card<'_>| card.row.fields().holding.kind == *mark;
        if let Some(told) = if_any(self.roll_in("view", &scope, dice, &is_of_it))? {
            self.furnish(at, &told);
            seen.push(there);
        }
        Ok(())
    }
}
