//! What can be done now.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Action, Climb, Game, Position};
use crate::cliff::{Exit, HexGrid};
use crate::engine::Leg;
use crate::grammar::capitalised;
use crate::order::Order;
use crate::view::duration;

keywords! {
    /// How to group choices.
    ChoiceKind, "kind of choice" {
        Roll = "roll",
        /// Settles the chosen way.
        Commit = "commit",
        Exit = "exit", Hex = "hex",
        /// Everything else that a party does at a stance.
        Other = "other",
        /// The referee's: a change to the next attempt, a place to put the party, and the rest.
        Regrade = "regrade", Move = "move", Referee = "referee",
    }
}

/// An action that is allowed now, for the referee's screen.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub action: Action,
    pub kind: ChoiceKind,
    pub label: String,
    /// The pitch or hex, so that a tap on the picture can choose it.
    pub id: Option<String>,
    /// What the party sees.
    pub look: String,
    /// Its difficulty, and how its look lies.
    pub secret: String,
    /// The party does not know of it.
    pub hidden: bool,
}

impl Choice {
    fn new(action: Action, kind: ChoiceKind, label: String) -> Self {
        Self {
            action,
            kind,
            label,
            id: None,
            look: String::new(),
            secret: String::new(),
            hidden: false,
        }
    }
}

impl Game<'_> {
    /// What the party sees of a way: the exit's words, or else the kind of rock.
    pub(super) fn look_along(&self, leg: &Leg) -> String {
        let look = self.worded(self.exit(leg).map(|exit| &exit.text));
        match self.engine.network.pitch(leg) {
            Some(pitch) if look.is_empty() => capitalised(pitch.feature.word()) + ".",
            _ => look,
        }
    }

    fn exit(&self, leg: &Leg) -> Option<&Exit> {
        let network = &self.engine.network;
        let pitch = network.pitch(leg).filter(|_| !leg.escape)?;
        let exits = self.view.cliff.exits(&network.id(leg.from));
        exits.iter().find(|exit| exit.pitch == pitch.id)
    }

    pub(super) fn is_known(&self, climb: &Climb, leg: &Leg) -> bool {
        let is_found = leg.pitch.is_some_and(|pitch| climb.found.contains(&pitch));
        is_found || !self.engine.network.is_hidden(leg)
    }

    pub(super) fn choices(&self, climb: &Climb) -> Vec<Choice> {
        let all = self.moves(climb).into_iter().chain(self.rulings(climb));
        all.filter(|action| self.engine.allows(climb, *action).is_ok())
            .filter_map(|action| self.choice(climb, action))
            .collect()
    }

    /// What the party might do.
    fn moves(&self, climb: &Climb) -> Vec<Action> {
        let network = &self.engine.network;
        let everyone = 0..climb.climbers.len();
        let mut actions = vec![
            Action::Roll { total: None },
            Action::Decline,
            Action::Climb,
            Action::Abseil,
            Action::FixAndAbseil,
            Action::Haul { on: !climb.hauling },
            Action::Open,
            Action::BackOut,
        ];
        // The first way to commit is the usual one.
        if climb.from_rim {
            actions.order_by_key(|action| !matches!(action, Action::Abseil | Action::FixAndAbseil));
        }
        let landings = network.landings(climb.at).into_iter();
        actions.extend(landings.map(|to| Action::Step { to }));
        actions.extend(network.exits(climb.at).map(|(leg, _)| Action::Take { leg }));
        let hexes = self.engine.next_hexes(climb).into_iter();
        actions.extend(hexes.map(|(column, row)| Action::Hex { column, row }));
        let followers = everyone.clone().filter(|who| *who != climb.leader);
        actions.extend(followers.map(|who| Action::Lead { who }));
        actions.extend(everyone.map(|who| Action::Eat { who }));
        let minutes = self.engine.numbers.day.wait_min;
        actions.extend([Action::Rest { minutes }, Action::Bivouac, Action::Fix]);
        let whole = network.exits(climb.at).filter(|(_, leg)| !leg.escape);
        for pitch in whole.filter_map(|(_, leg)| leg.pitch) {
            actions.extend([Action::Unfix { pitch }, Action::Find { pitch }]);
        }
        actions.extend([
            Action::ReadFace,
            Action::Shortcut,
            Action::Drop,
            Action::GiveUp,
        ]);
        actions
    }

    /// What the referee might do, besides giving numbers.
    fn rulings(&self, climb: &Climb) -> Vec<Action> {
        let mut actions = vec![Action::Check];
        actions.extend((0..climb.climbers.len()).map(|who| Action::Revive { who }));
        if let Some(plan) = &climb.plan {
            let steps = [-1, 1].map(|step| plan.harder.saturating_add(step));
            actions.extend(steps.map(|by| Action::Regrade { by }));
        }
        let stances = (0..self.view.cliff.stances.len()).map(Position::Stance);
        let places = [Position::Ground].into_iter().chain(stances);
        let places = places.chain([Position::Summit]);
        let elsewhere = places.filter(|to| *to != climb.at || climb.is_hanging());
        actions.extend(elsewhere.map(|to| Action::Move { to }));
        actions
    }

    fn choice(&self, climb: &Climb, action: Action) -> Option<Choice> {
        use ChoiceKind::{Commit, Other, Referee, Roll};
        let climber = |who: usize| self.party().climbers[who].name.clone();
        let pitch_name = |pitch: usize| self.view.place(&self.view.cliff.pitches[pitch].id);
        let burden = || self.engine.burden().map(|burden| burden.name.clone());
        let is_fixed = climb.leg().is_some_and(|leg| climb.is_fixed(&leg));
        let (kind, key, name) = match action {
            Action::Take { leg } => return Some(self.exit_choice(climb, action, leg)),
            Action::Hex { column, row } => return self.hex_choice(climb, action, (column, row)),
            Action::Answer { .. } | Action::Set { .. } | Action::Clock { .. } => return None,
            Action::Roll { .. } => (Roll, "roll", None),
            Action::Decline => (Other, "decline", None),
            Action::Climb => (Commit, "climb", None),
            Action::Abseil if climb.is_hanging() => (Commit, "swing-again", None),
            Action::Abseil if is_fixed => (Commit, "abseil-fixed", None),
            Action::Abseil => (Commit, "abseil", None),
            Action::FixAndAbseil => (Commit, "fix-and-abseil", None),
            Action::Haul { on: true } => (Commit, "haul", burden()),
            Action::Haul { on: false } => (Commit, "carry", burden()),
            Action::Drop => (Other, "drop", burden()),
            Action::Open => (Commit, "open", None),
            Action::BackOut if climb.is_hanging() => (Commit, "lower", None),
            Action::BackOut => (Commit, "back-out", None),
            Action::Step { to } => (ChoiceKind::Exit, "step", Some(self.position_name(to))),
            Action::Lead { who } => (Other, "lead", Some(climber(who))),
            Action::Eat { who } => (Other, "eat", Some(climber(who))),
            Action::Rest { minutes } => (Other, "rest", Some(duration(minutes))),
            Action::Bivouac => (Other, "bivouac", None),
            Action::Fix => (Other, "fix", None),
            Action::Unfix { pitch } => (Other, "unfix", Some(pitch_name(pitch))),
            Action::Find { pitch } => (Other, "find", Some(pitch_name(pitch))),
            Action::ReadFace => (Other, "read-face", None),
            Action::Shortcut => (Other, "shortcut", None),
            Action::GiveUp => (Other, "give-up", None),
            Action::Check => (Referee, "check", None),
            Action::Revive { who } => (Referee, "revive", Some(climber(who))),
            Action::Move { to } => (ChoiceKind::Move, "move", Some(self.position_name(to))),
            Action::Regrade { by } => {
                let step = by - climb.plan.as_ref()?.harder;
                let comparison = self.view.comparison(step);
                (
                    ChoiceKind::Regrade,
                    "regrade",
                    Some(capitalised(&comparison)),
                )
            }
        };
        let name = name.unwrap_or_default();
        let label = self
            .view
            .phrase_by_way(&format!("choice.{key}"), &[("name", &name)]);
        Some(Choice {
            id: match action {
                Action::Step { to } => Some(self.engine.network.id(to)),
                _ => None,
            },
            hidden: matches!(action, Action::Find { .. }),
            ..Choice::new(action, kind, label)
        })
    }

    fn heading(&self, action: Action, kind: ChoiceKind, leg: &Leg, name: &str) -> Choice {
        let direction = capitalised(leg.direction.word());
        let label = self
            .rules()
            .phrase("choice.way", &[("direction", &direction), ("name", &name)]);
        Choice {
            secret: self.view.grade(leg.grade) + ".",
            ..Choice::new(action, kind, label)
        }
    }

    fn exit_choice(&self, climb: &Climb, action: Action, leg: usize) -> Choice {
        let leg = &self.engine.network.legs[leg];
        let pitch = self.engine.network.pitch(leg);
        let exit = self.exit(leg);
        let choice = self.heading(action, ChoiceKind::Exit, leg, &self.leg_name(leg));
        let rules = pitch.iter().flat_map(|pitch| &pitch.specials);
        let rules = rules.map(|rule| capitalised(&self.view.plain(&self.view.brief_special(rule))));
        let mut secrets = vec![choice.secret.clone()];
        secrets.extend(rules.map(|rule| rule + "."));
        secrets.push(self.worded(exit.map(|exit| &exit.secret)));
        Choice {
            id: pitch.map(|pitch| pitch.id.clone()),
            look: self.look_along(leg),
            secret: secrets.join(" ").trim_end().into(),
            hidden: !self.is_known(climb, leg),
            ..choice
        }
    }

    fn hex_choice(&self, climb: &Climb, action: Action, (column, row): (u8, u8)) -> Option<Choice> {
        let network = &self.engine.network;
        let chosen = climb.plan.as_ref().filter(|plan| !plan.cells.is_empty());
        let from = chosen.map_or(climb.at, |plan| plan.leg.to);
        let leg = network.across(from, &[(column, row)])?;
        let name = self.position_name(Position::Hex(column, row));
        Some(Choice {
            id: Some(HexGrid::id(column, row)),
            look: capitalised(network.hex((column, row))?.feature.word()) + ".",
            ..self.heading(action, ChoiceKind::Hex, &leg, &name)
        })
    }
}
