//! A climb as the referee's screen shows it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Action, Choice, Climb, Ending, Game, Position, Status};
use crate::Result;
use crate::cliff::{Pitch, Question};
use crate::dice::Dice;
use crate::engine::Task;
use crate::view::clock;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Situation {
    pub status: Status,
    /// What the referee alone knows of this place.
    pub secret: String,
    /// What the weather does.
    pub weather_text: String,
    /// The clock reading at the next encounter check.
    pub next_check: Option<String>,
    /// On a cliff with a plot.
    pub holders: Option<Holders>,
    /// Once a way is chosen.
    pub checklist: Option<Checklist>,
    /// While it waits for dice, the only choices are to roll, and perhaps to decline.
    pub roll: Option<Ask>,
    pub choices: Vec<Choice>,
    /// Topped out, back at the start, or with nobody able or willing to go on.
    pub ending: Option<Ending>,
}

/// What those who hold the cliff are doing, and what the errand asks.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Holders {
    /// How many of the alarm's steps have been taken, and what each one is.
    pub alarm: usize,
    pub steps: Vec<String>,
    /// Where each patrol is now.
    pub patrols: Vec<String>,
    pub burden: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Checklist {
    /// The pitch and its plain difficulty.
    pub title: String,
    /// The ids of the pitch, or of the hexes.
    pub ids: Vec<String>,
    pub text: String,
    pub secret: String,
    /// The pitch's conditions and special rules.
    pub rules: Vec<String>,
    pub answers: Vec<Answer>,
    /// "Grade 5" or "Class 4", after the answers.
    pub difficulty: String,
    /// What the referee has added to this attempt, such as "+1 Grade".
    pub regraded: Option<String>,
    /// No dice will be asked for. In rules with Classes, the day's roll may have settled it either way.
    pub automatic: bool,
    pub chance: f64,
    pub leader_min: u32,
    /// A rope would stop a fall.
    pub roped: bool,
    /// Why it cannot be climbed, if it cannot.
    pub refusal: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Answer {
    pub question: Question,
    pub text: &'static str,
    pub yes: bool,
    pub overruled: bool,
}

/// The roll that the climb is waiting for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Ask {
    /// "2d6".
    pub dice: String,
    pub why: String,
    pub least: i64,
    pub most: i64,
}

pub(super) fn span(dice: Dice) -> (i64, i64) {
    (dice.roll(|_| 1), dice.roll(|sides| sides))
}

impl Game<'_> {
    pub fn situation(&self, climb: &Climb) -> Result<Situation> {
        self.owns(climb)?;
        let sky = self.view.cliff.weather.flower.get(climb.sky);
        Ok(Situation {
            status: self.status(climb),
            secret: self.worded(self.passage(climb.at).map(|(_, secret)| secret)),
            weather_text: self.worded(sky.map(|sky| self.view.sky(sky)).as_ref()),
            next_check: climb.next_check.map(clock),
            holders: self.holders(climb),
            checklist: self.checklist(climb),
            roll: self.ask(climb),
            choices: self.choices(climb),
            ending: climb.is_over().then(|| climb.ending()),
        })
    }

    fn holders(&self, climb: &Climb) -> Option<Holders> {
        let plot = self.view.cliff.plot.as_ref()?;
        let patrol = |number: usize| {
            let place = self.position_name(self.engine.patrol_at(climb, number)?);
            let creature = self.view.creature_name(&plot.patrols[number].creature);
            let blanks = [("creature", &creature as _), ("place", &place as _)];
            Some(self.rules().phrase("log.bits.patrol", &blanks))
        };
        let steps = plot.alarm.iter().map(|step| self.view.plain(&step.text));
        Some(Holders {
            alarm: climb.alarm.min(plot.alarm.len()),
            steps: steps.collect(),
            patrols: (0..plot.patrols.len()).filter_map(patrol).collect(),
            burden: plot.burden.as_ref().map(|burden| burden.name.clone()),
        })
    }

    fn rules_of(&self, pitch: &Pitch) -> Vec<String> {
        let view = self.view;
        let conditions = pitch.conditions.iter().map(|rule| view.condition(rule));
        let specials = pitch.specials.iter().map(|rule| view.special(rule));
        let all = view
            .footing(pitch)
            .into_iter()
            .chain(conditions)
            .chain(specials);
        all.map(|rule| view.plain(&rule)).collect()
    }

    fn checklist(&self, climb: &Climb) -> Option<Checklist> {
        let view = self.view;
        let engine = &self.engine;
        let plan = climb.plan.as_ref()?;
        let odds = engine.reckon(climb, &plan.leg, climb.leader);
        let (is_rolled, chance) = engine.prospect(climb, &odds);
        let pitch = engine.network.pitch(&plan.leg);
        let hexes = plan.cells.iter();
        let hexes = hexes.map(|&(column, row)| engine.network.id(Position::Hex(column, row)));
        let ids = pitch.map(|pitch| pitch.id.clone()).into_iter().chain(hexes);
        let answer = |&question: &Question| Answer {
            question,
            text: view.question(question),
            yes: !odds.nos.has(question),
            overruled: plan.yes.with(plan.no).has(question),
        };
        let mut rules = pitch.map(|pitch| self.rules_of(pitch)).unwrap_or_default();
        rules.extend(
            engine
                .listener(climb, &plan.leg)
                .map(|listener| view.plain(&view.hammering(vec![&engine.network.id(listener)]))),
        );
        rules.extend(self.rope_note(climb, &plan.leg));
        let refusal = engine.allows(climb, Action::Climb).err();
        let refusal = refusal.filter(|_| climb.tasks.is_empty());
        Some(Checklist {
            title: self.rated(&plan.leg),
            ids: ids.collect(),
            text: self.worded(pitch.map(|pitch| &pitch.text)),
            secret: self.worded(pitch.map(|pitch| &pitch.secret)),
            rules,
            answers: Question::ALL.iter().map(answer).collect(),
            difficulty: view.raised(odds.difficulty),
            regraded: (plan.harder != 0).then(|| view.comparison(plan.harder)),
            automatic: !is_rolled,
            chance,
            leader_min: odds.minutes,
            roped: engine.is_roped(climb, &plan.leg, climb.leader) && !plan.leg.ground_fall,
            refusal: refusal.map(|refusal| self.refusal(refusal)),
        })
    }

    fn ask(&self, climb: &Climb) -> Option<Ask> {
        let rules = self.rules();
        let (task, dice) = self.engine.awaited(climb)?;
        let key = match task {
            Task::Strive { .. } => "strive",
            Task::Resist { .. } => "resist",
            Task::Fall { untested: true, .. } => "tumble",
            Task::Fall { .. } => "fall",
            Task::Damage { .. } | Task::Impact { .. } => "damage",
            Task::BreakPitons { .. } => "pitons",
            Task::LoseItem { .. } => "item",
            Task::Plummet { .. } => "plummet",
            Task::Hold { .. } => "hold",
            Task::Aid { .. } => "aid",
            Task::Cling { .. } => "cling",
            Task::Anchor { .. } => "anchor",
            Task::Check => "check",
            Task::Befall(_) | Task::Meet { .. } => "meet",
            Task::Test { .. } => "test",
            Task::Weather => "weather",
            Task::Eat { .. } | Task::Mend { .. } | Task::Convalesce { .. } => "health",
            Task::Hearten { .. } => "luck",
            _ => return None,
        };
        let test = match task {
            Task::Test { test, .. } => Some(test),
            _ => self.engine.numbers.fall.test,
        };
        let [who, _] = task.climbers();
        let why = rules.phrase(
            &format!("why.{key}"),
            &[
                (
                    "who",
                    &self.party().climbers[who.unwrap_or(climb.leader)].name,
                ),
                ("test", &test.map_or("", |test| rules.term("test", test))),
                ("foot", &rules.term("foot", self.view.shown.units)),
            ],
        );
        let (least, most) = span(dice);
        Some(Ask {
            dice: dice.to_string(),
            why,
            least,
            most,
        })
    }
}
