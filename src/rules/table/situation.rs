//! A climb as the referee's screen shows it.

use schemars::JsonSchema;
use serde::Serialize;

use super::Choice;
use super::log::day;
use crate::Result;
use crate::cliff::{Point, Prose, Question};
use crate::dice::Dice;
use crate::rules::engine::Task;
use crate::rules::wall::Spot;
use crate::rules::{Climb, Ending, Game, Gone};
use crate::view::clock;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Situation {
    pub status: Status,
    /// What the referee alone knows of this place.
    pub secret: String,
    /// The clock reading at the next encounter check.
    pub next_check: Option<String>,
    /// Once a way is chosen.
    pub checklist: Option<Checklist>,
    /// While it waits for dice, the only choice is to roll.
    pub roll: Option<Ask>,
    pub choices: Vec<Choice>,
    /// On the summit, or with nobody fit to go on.
    pub ending: Option<Ending>,
}

/// What everyone at the table knows.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Status {
    pub place: Seen,
    /// Where the leader hangs, after a fall.
    pub hanging_at: Option<Point>,
    pub day: u32,
    pub clock: String,
    pub daylight: Option<String>,
    /// The hex of the weather flower, its name and what it does.
    pub sky: usize,
    pub weather: String,
    pub weather_text: String,
    /// "Stamina" or "hit points".
    pub health_noun: &'static str,
    pub climbers: Vec<Member>,
    pub ropes: i32,
    pub frayed: bool,
    pub pitons: i32,
    pub provisions: i32,
    /// The ids of the pitches with a fixed rope.
    pub fixed: Vec<String>,
}

/// A place that the party has reached.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Seen {
    pub id: String,
    pub name: String,
    pub at: Point,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Member {
    pub name: String,
    pub health: i32,
    pub full_health: i32,
    /// Only Troika spends it.
    pub luck: Option<i32>,
    pub items: i32,
    pub holding: bool,
    pub leads: bool,
    /// Has no room to stand, so cannot rest or fight.
    pub hangs: bool,
    /// `fit`, `dying`, `fallen`, `snatched` or `dead`.
    pub state: &'static str,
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
        let over = climb.at == Spot::Summit || !climb.climbers[climb.leader].is_able();
        Ok(Situation {
            status: self.status(climb),
            secret: self.worded(self.passage(climb.at).map(|(_, secret)| secret)),
            next_check: climb.next_check.map(clock),
            checklist: self.checklist(climb),
            roll: self.ask(climb),
            choices: self.choices(climb),
            ending: (over && climb.tasks.is_empty()).then(|| climb.ending()),
        })
    }

    fn passage(&self, spot: Spot) -> Option<(&Prose, &Prose)> {
        let cliff = self.view.cliff;
        match spot {
            Spot::Ground => Some((&cliff.foot.text, &cliff.foot.secret)),
            Spot::Summit => Some((&cliff.summit.text, &cliff.summit.secret)),
            _ => self
                .wall
                .stance(spot)
                .map(|stance| (&stance.text, &stance.secret)),
        }
    }

    pub(super) fn seen(&self, climb: &Climb, spot: Spot) -> Seen {
        // The ground and the summit are wide, and the party is at the end of the pitch that it came by.
        let pitch = climb
            .came_by
            .filter(|leg| leg.to == spot)
            .and_then(|leg| self.wall.pitch(&leg));
        let at = match (spot, pitch) {
            (Spot::Ground, Some(pitch)) => pitch.ends().0,
            (Spot::Summit, Some(pitch)) => pitch.ends().1,
            _ => self.wall.point(spot),
        };
        let text = self.worded(self.passage(spot).map(|(text, _)| text));
        Seen {
            id: self.wall.id(spot),
            name: self.spot_name(spot),
            at,
            text,
        }
    }

    pub(super) fn status(&self, climb: &Climb) -> Status {
        let (view, sky) = (self.view, self.view.cliff.weather.flower.get(climb.sky));
        // The leader gets there first, and has first claim on the room.
        let followers = climb.present().filter(|who| *who != climb.leader);
        let hanging: Vec<_> = std::iter::once(climb.leader)
            .chain(followers)
            .skip(self.wall.room(climb.at))
            .collect();
        let member = |who: usize| {
            let body = &climb.climbers[who];
            Member {
                name: self.party.climbers[who].name.clone(),
                health: body.health,
                full_health: self.full_health(who),
                luck: self.is_troika().then_some(body.luck),
                items: body.items,
                holding: body.holding,
                leads: who == climb.leader,
                hangs: hanging.contains(&who),
                state: match body.health {
                    ..0 => "dead",
                    health => body
                        .gone
                        .map_or(if health == 0 { "dying" } else { "fit" }, Gone::word),
                },
            }
        };
        Status {
            place: self.seen(climb, climb.at),
            hanging_at: climb
                .plan
                .as_ref()
                .filter(|plan| plan.hanging)
                .map(|plan| self.wall.middle(&plan.leg)),
            day: day(climb.clock),
            clock: clock(climb.clock),
            daylight: self.daylight(climb.clock),
            sky: climb.sky,
            weather: sky.map(|sky| sky.name.clone()).unwrap_or_default(),
            weather_text: self.worded(sky.map(|sky| view.sky(sky)).as_ref()),
            health_noun: view.shown.rules.words("score.health"),
            climbers: (0..climb.climbers.len()).map(member).collect(),
            ropes: climb.ropes,
            frayed: climb.frayed,
            pitons: climb.pitons,
            provisions: climb.provisions,
            fixed: climb
                .fixed
                .iter()
                .map(|pitch| view.cliff.pitches[*pitch].id.clone())
                .collect(),
        }
    }

    fn checklist(&self, climb: &Climb) -> Option<Checklist> {
        let (plan, view) = (climb.plan.as_ref()?, self.view);
        let (odds, pitch) = (
            self.reckon(climb, &plan.leg, climb.leader),
            self.wall.pitch(&plan.leg),
        );
        let conditions = pitch
            .iter()
            .flat_map(|pitch| &pitch.conditions)
            .map(|condition| view.condition(condition));
        let specials = pitch
            .iter()
            .flat_map(|pitch| &pitch.specials)
            .map(|special| view.special(special));
        let hexes = plan
            .cells
            .iter()
            .map(|&(column, row)| self.wall.id(Spot::Hex(column, row)));
        let answer = |&question: &Question| Answer {
            question,
            text: view.question(question),
            yes: !odds.nos.has(question),
            overruled: plan.yes.with(plan.no).has(question),
        };
        Some(Checklist {
            title: self.rated(&plan.leg),
            ids: pitch
                .map(|pitch| pitch.id.clone())
                .into_iter()
                .chain(hexes)
                .collect(),
            text: self.worded(pitch.map(|pitch| &pitch.text)),
            secret: self.worded(pitch.map(|pitch| &pitch.secret)),
            rules: conditions
                .chain(specials)
                .map(|rule| view.plain(&rule))
                .collect(),
            answers: Question::ALL.iter().map(answer).collect(),
            difficulty: format!("{} {}", view.grade_noun(), odds.difficulty),
            automatic: odds.automatic,
            chance: self.chance(&odds),
            leader_min: odds.minutes,
            roped: self.is_roped(climb, &plan.leg, climb.leader) && !plan.leg.ground_fall,
            refusal: self
                .allows(climb, crate::rules::Action::Climb)
                .err()
                .filter(|_| climb.tasks.is_empty()),
        })
    }

    fn ask(&self, climb: &Climb) -> Option<Ask> {
        let ((task, dice), rules) = (self.awaited(climb)?, self.view.shown.rules);
        let key = match task {
            Task::Strive { .. } => "strive",
            Task::Resist { .. } => "resist",
            Task::Percentile { .. } => "percentile",
            Task::Fall { .. } => "fall",
            Task::Damage { .. } | Task::Impact { .. } => "damage",
            Task::BreakPitons { .. } => "pitons",
            Task::LoseItem { .. } => "item",
            Task::Plummet { .. } => "plummet",
            Task::Hold { .. } => "hold",
            Task::Check => "check",
            Task::Befall(_) => "meet",
            Task::Test { .. } => "test",
            Task::Weather => "weather",
            Task::Eat { .. } | Task::Mend { .. } => "health",
            Task::Hearten { .. } => "luck",
            Task::Attempt { .. } | Task::Tire { .. } | Task::Top { .. } => return None,
            Task::Settle | Task::Pass { .. } | Task::Wake { .. } => return None,
        };
        let test = if let Task::Test { test, .. } = task {
            rules.term("test", test)
        } else {
            ""
        };
        let who = &self.party.climbers[task.who().unwrap_or(climb.leader)].name;
        let (why, (least, most)) = (
            rules.phrase(&format!("why.{key}"), &[("who", who), ("test", &test)]),
            span(dice),
        );
        Some(Ask {
            dice: dice.to_string(),
            why,
            least,
            most,
        })
    }
}
