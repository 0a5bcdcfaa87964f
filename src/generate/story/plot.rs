//! The plot in words: the cause, the goal, the holder and the errand.

use std::collections::BTreeMap;

use super::draft::fill;
use super::survey::CAUSE;
use super::tales::{Tale, pass};
use super::teller::{Teller, preferring};
use crate::cliff::{AlarmStep, Burden, Effect, Holder, Landmark, Patrol, Plot, Test};
use crate::generate::plot::Premise;
use crate::generate::routes::{Owner, Staging};
use crate::tables::{Card, Row, Scope, if_any};
use crate::{Result, grammar};

/// How often a legend gives the cliff its name. The rest have names from a far larger stock.
const NAMED_BY_LEGEND: f64 = 0.35;
/// A patrol goes no further than this many stances.
const LONGEST_BEAT: usize = 4;

/// What `{cause}`, `{lair}` and `{post}` stand for. Where a crag has no stance to spare, each is at the goal.
pub fn marks(premise: &Premise, staging: &Staging) -> BTreeMap<String, String> {
    let mut marks = staging.marks.clone();
    let goal = premise.way.goal();
    marks.entry(CAUSE.into()).or_insert(goal.into());
    if premise.holder != Holder::Nobody {
        let lair = marks.entry("lair".into()).or_insert(goal.into()).clone();
        marks.entry("post".into()).or_insert(lair);
    }
    marks
}

fn is(row: Option<&Row>) -> impl Fn(&Card<'_>) -> bool {
    move |card| row.is_some_and(|row| std::ptr::eq(row, card.row))
}

impl<'a> Teller<'a> {
    pub fn plot(&mut self) -> &mut Plot {
        self.cliff.plot.get_or_insert_default()
    }

    pub fn tell_plot(&mut self, premise: &Premise<'a>, staging: &Staging<'a>) -> Result<()> {
        let of_forks = staging
            .ways
            .iter()
            .filter(|(way, ..)| !way.fields().tale.place.is_empty());
        let of_holder = ["lair", "post"].map(|mark| staging.marks.get(mark));
        let of_forks = of_forks.map(|(.., stance)| stance.as_ref());
        let owned = staging.lines.iter().flat_map(|line| &line.rows);
        let priced = owned
            .map(|(id, _)| id)
            .chain(staging.ways.iter().map(|(_, id, _)| id));
        for id in of_forks.chain(of_holder).flatten().chain(priced) {
            self.survey.find(id).inspect(|at| self.is_free[*at] = false);
        }
        self.errand_at = staging
            .line(Owner::Errand)
            .and_then(|line| self.survey.find(&line.seat));
        // Each part may speak of the others, so what they set is true from the start.
        premise.holder_row.inspect(|row| self.roller.set_tags(row));
        self.tell_cause(premise, staging)?;
        self.tell_goal(premise)?;
        self.tell_holder(premise, staging)?;
        self.tell_errand(premise, staging)?;
        let names = self.roller.names.clone();
        for (owner, row) in [
            (Owner::Cause, premise.cause_row),
            (Owner::Holder, premise.holder_row),
        ] {
            if let Some((line, row)) = staging.line(owner).zip(row) {
                self.tell_line(line, row, &names)?;
            }
        }
        self.name_formations()?;
        self.tell_forks(staging)
    }

    fn tell_cause(&mut self, premise: &Premise<'a>, staging: &Staging<'a>) -> Result<()> {
        let dice = &mut self.dice.fork("legend");
        let open = self.open();
        let mut tale = None;
        if let Some(row) = premise.cause_row {
            self.roller.insist(row);
            let is_alike = |card: &Card<'_>| card.row.fields().tale.landmark == premise.landmark;
            tale = if_any(preferring(&[&is(Some(row))], |also| {
                self.tale("legend", &open, premise.unnamed_holder(), dice, &|card| {
                    is_alike(card) && also(card)
                })
            }))?;
        }
        if let (None, Some(holder)) = (&tale, premise.unnamed_holder()) {
            self.roller.bind_for_good(holder, dice)?;
        }
        let at = staging.marks.get(CAUSE).and_then(|id| self.survey.find(id));
        let given = self
            .cliff
            .landmark
            .as_ref()
            .map(|landmark| landmark.name.clone());
        let names = [
            at.map(|at| self.draft(at).name.clone()),
            given,
            tale.as_ref().map(|tale| tale.landmark_name.clone()),
        ];
        let name = names.into_iter().flatten().find(|name| !name.is_empty());
        let name = name
            .or(premise
                .landmark
                .map(|kind| grammar::title(&format!("the {kind}"))))
            .unwrap_or_default();
        self.names.claim(&name);
        // A landmark on the face that nobody could stand on would only be scenery.
        let kind = premise
            .landmark
            .filter(|kind| kind.is_on_summit() || at.is_some() || self.cliff.landmark.is_some());
        let stances = |on_summit: bool| {
            if on_summit {
                Vec::new()
            } else {
                staging.landmark_stances.clone()
            }
        };
        self.cliff.landmark = kind.map(|kind| Landmark {
            kind,
            name: name.clone(),
            stances: stances(kind.is_on_summit()),
        });
        if let Some(at) = at.filter(|_| !kind.is_some_and(|kind| kind.is_on_summit())) {
            *self.draft(at).name = name.clone();
            self.signs.insert(at, grammar::within_sentence(&name));
        }
        self.survey.note_landmark(self.cliff);

        let Some(mut tale) = tale else { return Ok(()) };
        if let Some(claim) = premise.claim_row {
            self.press_claim(claim, &mut tale, at)?;
        }
        self.cliff.origin.memory.legend = self.stage(&tale);
        // Everyone has heard of the cause, so exits call it by its name.
        self.signs.extend(
            at.map(|at| (at, grammar::within_sentence(&name)))
                .filter(|_| premise.claim_row.is_some()),
        );
        if self.cliff.origin.recipe.locale.label.is_none() && dice.chance(NAMED_BY_LEGEND) {
            fill(&mut self.cliff.name, grammar::title(&tale.told.name));
        }
        pass(&mut self.cliff.legend, &tale.told);
        let caused = staging
            .caused
            .map(|caused| &mut self.cliff.formations[caused]);
        if let Some(formation) =
            caused.filter(|formation| Some(formation.feature) == tale.told.fields.tale.feature)
        {
            formation.name = grammar::title(&tale.formation.0);
            formation.text = grammar::sentence(&tale.formation.1).into();
            self.names.claim(&formation.name);
        }
        Ok(())
    }

    /// A claim says what the cause means now that this holder has it, in place of what is true for any holder.
    fn press_claim(
        &mut self,
        claim: &'a Row,
        tale: &mut Tale<'a>,
        at: Option<usize>,
    ) -> Result<()> {
        let dice = &mut self.dice.fork("claim");
        let fields = claim.fields();
        self.roller.spent.insert(claim.key());
        let names = self.roller.names.clone();
        let scope = &self.survey.subjects[at.unwrap_or(self.goal())].scope;
        let mut say = |words| self.roller.say(words, scope, &names, dice);
        let lever = grammar::sentence(&if_any(say(&fields.lane.lever))?.unwrap_or_default());
        let gain = say(&fields.gain)?;
        tale.told.secret.0.clear();
        let mut parts = tale.parts.iter_mut();
        if let Some((_, told)) = parts.find(|(place, _)| Some(*place) == at && !lever.is_empty()) {
            told.secret = lever.into();
            told.gain = gain;
        }
        Ok(())
    }

    fn tell_goal(&mut self, premise: &Premise<'a>) -> Result<()> {
        if let Some(row) = premise.goal_row {
            let dice = &mut self.dice.fork("goal");
            let goal = self.goal();
            let told = self
                .roller
                .tell_chosen(row, &self.survey.subjects[goal].scope, dice)?;
            self.stock(goal, &told);
        }
        Ok(())
    }

    fn tell_holder(&mut self, premise: &Premise<'a>, staging: &Staging<'a>) -> Result<()> {
        let Some(row) = premise.holder_row else {
            return Ok(());
        };
        let fields = row.fields();
        let scope = &Scope::default();
        let dice = &mut self.dice.fork("holder");
        // Its names were bound with the legend's.
        let names = &self.roller.names.clone();
        self.roller.spent.insert(row.key());
        let want = &premise.claim_row.unwrap_or(row).fields().secret;
        let mut secret = grammar::sentence(&self.roller.say(want, scope, names, dice)?);
        // The rest of the key calls them by this name, so it must be given here.
        let called = names
            .iter()
            .rfind(|(name, _)| name == "holders")
            .map(|(_, called)| called);
        let is_unsaid = |called: &&String| {
            !secret
                .to_lowercase()
                .contains(called.to_lowercase().trim_start_matches("the "))
        };
        if let Some(called) = called
            .filter(is_unsaid)
            .filter(|_| premise.holder != Holder::Nobody)
        {
            secret = format!("{} {secret}", grammar::sentence(called));
        }
        self.plot().secret = secret.into();
        for step in fields
            .holding
            .alarm
            .iter()
            .filter(|_| premise.holder != Holder::Nobody)
        {
            let told = self.roller.tell(step, scope, names, dice)?;
            let effects = told.fields.contents.effects.clone();
            self.plot().alarm.push(AlarmStep {
                text: told.text,
                secret: told.secret,
                effects,
            });
        }
        for (mark, sign) in [
            ("lair", &fields.holding.lair_sign),
            ("post", &fields.holding.post_sign),
        ] {
            let Some(at) = staging.marks.get(mark).and_then(|id| self.survey.find(id)) else {
                continue;
            };
            self.tell_outpost(at, mark)?;
            let sign = self.roller.say(sign, scope, names, dice)?;
            self.signs.extend((!sign.is_empty()).then_some((at, sign)));
        }
        self.plot().lair = staging.marks.get("lair").cloned();

        let beat = self.beat(staging);
        if let (Some(creature), Some(minutes), [_, _, ..]) = (
            fields.contents.creatures.first(),
            fields.timing.minutes,
            &beat[..],
        ) {
            let every_min = minutes.0.roll(|sides| dice.die(sides)).clamp(10, 24 * 60) as u16;
            let number = fields.stats.number.0.to_string();
            self.plot().patrols.push(Patrol {
                creature: creature.clone(),
                number,
                beat,
                every_min,
            });
        }
        Ok(())
    }

    /// The `lair` or the `post`.
    pub fn tell_outpost(&mut self, at: usize, table: &str) -> Result<()> {
        let Some(told) = self.roll_at(table, at, &|_| true)? else {
            return Ok(());
        };
        self.stock(at, &told);
        let has_alarm = !self.plot().alarm.is_empty();
        let index = self.survey.subjects[at].index;
        if table == "post" && self.plot().holder == Holder::Monster {
            // If there is only one, it is at home until it is called.
            let lair = self.cliff.origin.memory.marks.get("lair");
            let lair = lair.and_then(|id| self.cliff.stance(id));
            let mut monster = lair.and_then(|lair| lair.creatures.first().cloned());
            let row = monster
                .as_ref()
                .map(|id| self.roller.creature(id))
                .transpose()?;
            let is_brood = |(row, _): (&Row, _)| row.fields().stats.number.0.results() != [1];
            monster.take_if(|_| row.flatten().is_some_and(is_brood));
            let creatures = &mut self.cliff.stances[index].creatures;
            creatures.retain(|creature| Some(creature) != monster.as_ref());
        }
        let effects = &mut self.cliff.stances[index].effects;
        // Going through the lair is a price that the odds must see.
        if table == "lair" && has_alarm && effects.is_empty() {
            effects.push(Effect::Alarm {
                unless: Some(Test::Sneak),
            });
        }
        Ok(())
    }

    /// The shortest way from the lair to the post, by stances.
    fn beat(&self, staging: &Staging) -> Vec<String> {
        let (Some(lair), Some(post)) = (staging.marks.get("lair"), staging.marks.get("post"))
        else {
            return Vec::new();
        };
        let mut beats = vec![vec![lair.clone()]];
        for _ in 1..LONGEST_BEAT {
            let onward = |beat: &Vec<String>| {
                let exits = self.cliff.exits(&beat[beat.len() - 1]).iter();
                let next = exits.filter(|exit| {
                    self.cliff.stance(&exit.to).is_some() && !beat.contains(&exit.to)
                });
                let next = next.filter(|exit| {
                    self.cliff
                        .pitch(&exit.pitch)
                        .is_some_and(|pitch| !pitch.hidden)
                });
                Vec::from_iter(
                    next.map(|exit| [&beat[..], std::slice::from_ref(&exit.to)].concat()),
                )
            };
            beats = beats.iter().flat_map(onward).collect();
            if let Some(beat) = beats.iter().find(|beat| beat.last() == Some(post)) {
                return beat.clone();
            }
        }
        Vec::new()
    }

    fn tell_errand(&mut self, premise: &Premise<'a>, staging: &Staging<'a>) -> Result<()> {
        let Some(row) = premise.errand_row else {
            return Ok(());
        };
        let mut open = self.open();
        let goal = self.goal();
        open.extend((!open.contains(&goal)).then_some(goal));
        let dice = &mut self.dice.fork("lure");
        let tale = preferring(&[&is(Some(row))], |keep| {
            self.tale("lure", &open, None, dice, keep)
        });
        let Some(tale) = if_any(tale)? else {
            return Ok(());
        };
        // What the errand finds at the goal is a paragraph of its own.
        let is_found = tale
            .parts
            .iter()
            .any(|(at, told)| *at == goal && !told.secret.is_empty());
        let mut words = self.draft(goal).words();
        if is_found && !words.secret.is_empty() {
            words.secret.0 += "\n\n";
            self.draft(goal).set_words(words);
        }
        let places = self.stage(&tale);
        let fields = &tale.told.fields.tale;
        self.plot().burden = fields.burden.clone().map(|burden| {
            let mut roles = fields.place.iter().zip(&places);
            let from = roles
                .find(|(role, _)| role.fields().id == burden.from)
                .map(|(_, id)| id.clone());
            Burden {
                from: from.unwrap_or(crate::cliff::GROUND.into()),
                ..burden
            }
        });
        self.cliff.origin.memory.lure = places;
        pass(&mut self.cliff.lure, &tale.told);
        match staging
            .line(Owner::Errand)
            .filter(|_| std::ptr::eq(tale.row, row))
        {
            Some(line) => self.tell_line(line, row, &tale.names),
            None => Ok(()),
        }
    }
}
