//! What can be done now.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cliff::{Exit, HexGrid};
use crate::grammar::capitalised;
use crate::rules::numbers::NUMBERS;
use crate::rules::wall::{Leg, Spot};
use crate::rules::{Action, Climb, Game};
use crate::view::duration;

keywords! {
    /// How to group choices: `commit` settles the chosen way, and `other` is everything done at a stance.
    ChoiceKind, "kind of choice" { Roll = "roll", Commit = "commit", Exit = "exit", Hex = "hex", Other = "other" }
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

impl Game<'_> {
    pub(super) fn exit(&self, leg: &Leg) -> Option<&Exit> {
        let pitch = self.wall.pitch(leg).filter(|_| !leg.escape)?;
        self.view
            .cliff
            .exits(&self.wall.id(leg.from))
            .iter()
            .find(|exit| exit.pitch == pitch.id)
    }

    pub(super) fn is_known(&self, climb: &Climb, leg: &Leg) -> bool {
        !self.wall.is_hidden(leg) || leg.pitch.is_some_and(|pitch| climb.found.contains(&pitch))
    }

    pub(super) fn choices(&self, climb: &Climb) -> Vec<Choice> {
        let (ways, everyone) = (self.wall.ways(climb.at), 0..climb.climbers.len());
        let mut actions = vec![
            Action::Roll { total: None },
            Action::Climb,
            Action::Abseil,
            Action::BackOut,
        ];
        actions.extend(
            self.wall
                .landings(climb.at)
                .into_iter()
                .map(|to| Action::Step { to }),
        );
        actions.extend(ways.iter().map(|&(way, _)| Action::Take { way }));
        actions.extend(
            self.next_hexes(climb)
                .into_iter()
                .map(|(column, row)| Action::Hex { column, row }),
        );
        actions.extend(
            everyone
                .clone()
                .filter(|who| *who != climb.leader)
                .map(|who| Action::Lead { who }),
        );
        actions.extend(everyone.map(|who| Action::Eat { who }));
        actions.extend([
            Action::Rest {
                minutes: NUMBERS.day.rest_min,
            },
            Action::Bivouac,
            Action::Fix,
        ]);
        for pitch in ways
            .iter()
            .filter(|(_, leg)| !leg.escape)
            .filter_map(|(_, leg)| leg.pitch)
        {
            actions.extend([Action::Unfix { pitch }, Action::Find { pitch }]);
        }
        actions.extend([Action::ReadFace, Action::Shortcut]);
        actions.retain(|action| self.allows(climb, *action).is_ok());
        actions
            .into_iter()
            .filter_map(|action| self.choice(climb, action))
            .collect()
    }

    fn choice(&self, climb: &Climb, action: Action) -> Option<Choice> {
        let rules = self.view.shown.rules;
        let plain = |kind, key: &str, name: &str| {
            let label = rules.phrase(&format!("choice.{key}"), &[("name", &name)]);
            Choice {
                action,
                kind,
                label,
                id: None,
                look: String::new(),
                secret: String::new(),
                hidden: false,
            }
        };
        let heading = |kind, leg: &Leg, name: String| {
            let label = rules.phrase(
                "choice.way",
                &[
                    ("direction", &capitalised(leg.direction.word())),
                    ("name", &name),
                ],
            );
            Choice {
                label,
                secret: self.view.grade(leg.grade) + ".",
                ..plain(kind, "climb", "")
            }
        };
        let pitch_name = |pitch: usize| self.view.place(&self.view.cliff.pitches[pitch].id);
        let other = |key, name: &str| plain(ChoiceKind::Other, key, name);
        Some(match action {
            Action::Take { way } => {
                let leg = self.wall.leg(way)?;
                let (exit, choice) = (
                    self.exit(leg),
                    heading(ChoiceKind::Exit, leg, self.leg_name(leg)),
                );
                Choice {
                    id: self.wall.pitch(leg).map(|pitch| pitch.id.clone()),
                    look: self.worded(exit.map(|exit| &exit.text)),
                    secret: format!(
                        "{} {}",
                        choice.secret,
                        self.worded(exit.map(|exit| &exit.secret))
                    )
                    .trim_end()
                    .into(),
                    hidden: !self.is_known(climb, leg),
                    ..choice
                }
            }
            Action::Hex { column, row } => {
                let from = climb
                    .plan
                    .as_ref()
                    .filter(|plan| !plan.cells.is_empty())
                    .map_or(climb.at, |plan| plan.leg.to);
                let leg = self.wall.across(from, &[(column, row)])?;
                let choice = heading(
                    ChoiceKind::Hex,
                    &leg,
                    self.spot_name(Spot::Hex(column, row)),
                );
                let look = capitalised(self.wall.hex((column, row))?.feature.word()) + ".";
                Choice {
                    id: Some(HexGrid::id(column, row)),
                    look,
                    ..choice
                }
            }
            Action::Roll { .. } => plain(ChoiceKind::Roll, "roll", ""),
            Action::Climb => plain(ChoiceKind::Commit, "climb", ""),
            Action::Abseil => plain(ChoiceKind::Commit, "abseil", ""),
            Action::BackOut => plain(
                ChoiceKind::Commit,
                if climb.is_hanging() {
                    "lower"
                } else {
                    "back-out"
                },
                "",
            ),
            Action::Step { to } => Choice {
                id: Some(self.wall.id(to)),
                ..plain(ChoiceKind::Exit, "step", &self.spot_name(to))
            },
            Action::Lead { who } => other("lead", &self.party.climbers[who].name),
            Action::Eat { who } => other("eat", &self.party.climbers[who].name),
            Action::Rest { minutes } => other("rest", &duration(minutes)),
            Action::Bivouac => other("bivouac", ""),
            Action::Fix => other("fix", ""),
            Action::Unfix { pitch } => other("unfix", &pitch_name(pitch)),
            Action::Find { pitch } => Choice {
                hidden: true,
                ..other("find", &pitch_name(pitch))
            },
            Action::ReadFace => other("read-face", ""),
            Action::Shortcut => other("shortcut", ""),
            Action::Answer { .. } | Action::Set { .. } => return None,
        })
    }
}
