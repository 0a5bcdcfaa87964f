//! What everyone at the table knows of a climb.

use schemars::JsonSchema;
use serde::Serialize;

use super::log::day;
use super::{Body, Climb, Ending, Game, Gone, Position, Score};
use crate::cliff::{Point, Prose};
use crate::order::Order;
use crate::view::clock;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Status {
    pub place: Seen,
    /// Where the leader hangs, after a fall.
    pub hanging_at: Option<Point>,
    pub day: u32,
    pub clock: String,
    pub daylight: Option<String>,
    /// The hex of the weather flower, and its name.
    pub sky: usize,
    pub weather: String,
    /// "Stamina" or "hit points".
    pub health_noun: &'static str,
    pub climbers: Vec<Member>,
    pub ropes: i32,
    pub frayed: bool,
    pub pitons: i32,
    pub provisions: i32,
    /// The ids of the pitches with a fixed rope.
    pub fixed: Vec<String>,
    /// The errand's burden, while the party has it.
    pub carrying: Option<String>,
    /// How the climb has ended, once it has.
    pub verdict: Option<&'static str>,
}

/// A place that the party has reached.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Seen {
    pub id: String,
    pub name: String,
    pub at: Point,
    pub text: String,
}

/// A score that these rules do not have is left out.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Member {
    pub name: String,
    pub health: i32,
    pub full_health: i32,
    pub luck: Option<i32>,
    pub items: Option<i32>,
    pub exhaustion: Option<u8>,
    pub holding: bool,
    pub laden: bool,
    pub leads: bool,
    /// Has no room to stand, so cannot rest or fight.
    pub hangs: bool,
    /// `fit`, `wounded`, `unconscious`, `dying`, `fallen`, `snatched` or `dead`.
    pub state: &'static str,
    /// "Stamina 12 of 19, Luck 8".
    pub vitals: String,
}

fn state(body: &Body) -> &'static str {
    match body.health {
        ..0 => "dead",
        _ if body.is_dying() => "dying",
        _ if body.gone.is_some() => body.gone.map_or("", Gone::word),
        0 => "unconscious",
        _ if body.wounded => "wounded",
        _ => "fit",
    }
}

impl Game<'_> {
    /// How the climb would be summed up if it stopped now.
    pub fn verdict(&self, climb: &Climb) -> &'static str {
        let is_on_top = climb.has_topped_out();
        let key = match climb.ending() {
            Ending::Summit => "summit",
            Ending::Death if is_on_top => "costly",
            Ending::Death => "death",
            Ending::Retreat if climb.is_accomplished() => "late",
            Ending::Retreat if is_on_top && climb.empty_handed => "empty-handed",
            Ending::Retreat if is_on_top => "split",
            Ending::Retreat if climb.at != self.engine.base() => "stranded",
            Ending::Retreat if climb.visited.len() > 1 => "retreat",
            Ending::Retreat => "abandoned",
        };
        self.rules()
            .words(&self.view.by_way(&format!("ending.{key}")))
    }

    /// A place's text and its secret.
    pub(super) fn passage(&self, position: Position) -> Option<(&Prose, &Prose)> {
        let cliff = self.view.cliff;
        let stance = self.engine.network.stance(position);
        match position {
            Position::Ground => Some((&cliff.foot.text, &cliff.foot.secret)),
            Position::Summit => Some((&cliff.summit.text, &cliff.summit.secret)),
            _ => stance.map(|stance| (&stance.text, &stance.secret)),
        }
    }

    pub(super) fn seen(&self, climb: &Climb, position: Position) -> Seen {
        let network = &self.engine.network;
        // The ground and the summit are wide, and the party is at the end of the pitch that it came by.
        let came_by = climb.came_by.filter(|leg| leg.to == position);
        let at = match (position, came_by.and_then(|leg| network.pitch(&leg))) {
            (Position::Ground, Some(pitch)) => pitch.ends().0,
            (Position::Summit, Some(pitch)) => pitch.ends().1,
            _ => network.point(position),
        };
        Seen {
            id: network.id(position),
            name: self.position_name(position),
            at,
            text: self.worded(self.passage(position).map(|(text, _)| text)),
        }
    }

    pub(super) fn status(&self, climb: &Climb) -> Status {
        let cliff = self.view.cliff;
        let network = &self.engine.network;
        let sky = cliff.weather.flower.get(climb.sky);
        let hanging = climb.plan.as_ref().filter(|plan| plan.hanging);
        let fixed = climb.fixed.iter().map(|pitch| &cliff.pitches[*pitch].id);
        let burden = self.engine.burden().filter(|_| climb.carrying);
        Status {
            place: self.seen(climb, climb.at),
            hanging_at: hanging.map(|plan| network.middle(&plan.leg)),
            day: day(climb.clock),
            clock: clock(climb.clock),
            daylight: self.daylight(climb.clock),
            sky: climb.sky,
            weather: sky.map(|sky| sky.name.clone()).unwrap_or_default(),
            health_noun: self.rules().term("score", Score::Health),
            climbers: self.members(climb),
            ropes: climb.ropes,
            frayed: climb.frayed,
            pitons: climb.pitons,
            provisions: climb.provisions,
            fixed: fixed.cloned().collect(),
            carrying: burden.map(|burden| burden.name.clone()),
            verdict: climb.is_over().then(|| self.verdict(climb)),
        }
    }

    fn members(&self, climb: &Climb) -> Vec<Member> {
        let engine = &self.engine;
        let numbers = engine.numbers;
        // The leader gets there first, and has first claim on the room.
        let mut queue = Vec::from_iter(climb.present());
        queue.order_by_key(|who| *who != climb.leader);
        let hanging = &queue[engine.network.room(climb.at).min(queue.len())..];
        let member = |(who, body): (usize, &Body)| {
            let mut member = Member {
                name: engine.party.climbers[who].name.clone(),
                health: engine.health_shown(body.health),
                full_health: engine.abilities[who].health,
                luck: numbers.luck.as_ref().map(|_| body.luck),
                items: numbers.load.as_ref().map(|_| body.items),
                exhaustion: numbers.exhaustion.as_ref().map(|_| body.exhaustion),
                holding: body.holding,
                laden: body.laden,
                leads: who == climb.leader,
                hangs: hanging.contains(&who),
                state: state(body),
                vitals: String::new(),
            };
            member.vitals = self.vitals(&member);
            member
        };
        climb.climbers.iter().enumerate().map(member).collect()
    }

    fn vitals(&self, member: &Member) -> String {
        let rules = self.rules();
        let health = rules.phrase(
            "log.bits.health",
            &[
                ("noun", &rules.term("score", Score::Health)),
                ("health", &member.health),
                ("full", &member.full_health),
            ],
        );
        let exhaustion = member.exhaustion.filter(|level| *level > 0);
        let others = [
            (Score::Luck, member.luck),
            (Score::Exhaustion, exhaustion.map(i32::from)),
        ];
        let said = |(score, number): (Score, Option<i32>)| {
            Some(format!("{} {}", rules.term("score", score), number?))
        };
        let all = [health]
            .into_iter()
            .chain(others.into_iter().filter_map(said));
        Vec::from_iter(all).join(", ")
    }
}
