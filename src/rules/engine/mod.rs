//! The one engine. An action puts tasks on a stack, and they run until one of them needs dice.

mod action;
mod day;
mod encounter;
mod fall;
mod lead;
mod percentile;
mod reckon;
mod state;
mod task;

pub use action::{Action, Score};
pub(super) use reckon::Reckoning;
pub use state::{Body, Climb, Ending, Gone};
pub(super) use task::{About, Event, Stake, Task};

use super::flags::Flags;
use super::numbers::NUMBERS;
use super::wall::{Spot, Wall};
use super::{Climber, Party};
use crate::cliff::Harm;
use crate::dice::Dice;
use crate::view::Rules;
use crate::{Result, View};

/// A party before a cliff: all that stays the same through a climb.
#[derive(Debug)]
pub struct Game<'a> {
    pub(super) view: View<'a>,
    pub(super) party: Party,
    pub(super) wall: Wall<'a>,
    start_min: u32,
    standing: Flags,
    /// Each sky's "no" answers and conditions.
    skies: Vec<(Flags, Flags)>,
    checks: Option<Dice>,
    /// By [`Harm`]: the dice for damage.
    harms: Vec<Dice>,
    /// Tells this game's climbs from those of another cliff or party.
    fingerprint: u32,
}

/// One action and all that follows from it.
struct Turn<'t> {
    game: &'t Game<'t>,
    climb: &'t mut Climb,
    log: Option<&'t mut Vec<Event>>,
}

impl Rules {
    /// Refuses a system that has wording and no engine.
    pub fn check_playable(self) -> Result<()> {
        if !matches!(self, Self::Troika | Self::D100) {
            refuse!(
                Conflict,
                "{self} is a conversion for keys and maps. Odds and climbs follow troika or d100 rules"
            );
        }
        Ok(())
    }
}

impl<'a> Game<'a> {
    pub fn new(view: View<'a>, party: Party) -> Result<Self> {
        let (cliff, rules) = (view.cliff, view.shown.rules);
        rules.check_playable()?;
        party.check()?;
        let dawn = cliff
            .environs
            .sunrise_min
            .map(|sunrise| u32::from(sunrise) + NUMBERS.day.start_after_sunrise_min);
        let harm = |harm: &Harm| match (rules, harm) {
            (
                Rules::Troika,
                Harm::Small | Harm::Modest | Harm::Large | Harm::Gigantic | Harm::Maul,
            ) => Ok(Dice::new(1, 6)),
            _ => rules.term("dice", harm).parse(),
        };
        let wall = Wall::new(cliff);
        let effects = cliff.stances.iter().map(|stance| &stance.effects);
        let effects = effects.chain(cliff.encounters.rows.iter().map(|row| &row.effects));
        let sizes = [
            party.climbers.len(),
            rules as usize,
            cliff.weather.flower.len(),
            cliff.stances.len(),
        ];
        let joins = wall
            .graph
            .raw_edges()
            .iter()
            .flat_map(|edge| [edge.target().index(), edge.weight.pitch.unwrap_or(0)]);
        let shape = sizes.into_iter().chain(joins).chain(effects.map(Vec::len));
        let shape: Vec<u8> = shape
            .flat_map(|number| (number as u32).to_le_bytes())
            .collect();
        Ok(Self {
            view,
            start_min: party
                .start_min()?
                .or(dawn)
                .unwrap_or(NUMBERS.day.sunless_start_min),
            standing: Flags::of(&party.no),
            skies: cliff
                .weather
                .flower
                .iter()
                .map(|sky| (Flags::of(&sky.no), Flags::of(&sky.brings)))
                .collect(),
            checks: cliff
                .encounters
                .dice
                .parse()
                .ok()
                .filter(|_| cliff.encounters.every_min > 0),
            harms: Harm::ALL.iter().map(harm).collect::<Result<_>>()?,
            fingerprint: xxhash_rust::xxh3::xxh3_64(&shape) as u32,
            party,
            wall,
        })
    }

    pub fn party(&self) -> &Party {
        &self.party
    }

    pub(super) fn is_troika(&self) -> bool {
        self.view.shown.rules == Rules::Troika
    }

    /// Stamina or hit points, unhurt.
    pub(super) fn full_health(&self, who: usize) -> i32 {
        let climber = &self.party.climbers[who];
        if self.is_troika() {
            climber.stamina
        } else {
            climber.hp
        }
    }

    /// Skill Total or Climb.
    pub(super) fn talent(&self, climber: &Climber) -> i32 {
        if self.is_troika() {
            climber.skill_total()
        } else {
            climber.climb
        }
    }

    /// The party at the foot of the cliff. The seed rolls whatever dice the caller does not supply.
    pub fn start(&self, seed: u64) -> Climb {
        let body = |(who, climber): (usize, &Climber)| Body {
            health: self.full_health(who),
            luck: climber.luck,
            items: climber.items,
            holding: climber.holding,
            ..Body::default()
        };
        Climb {
            fingerprint: self.fingerprint,
            seed: [seed as u32, (seed >> 32) as u32],
            clock: self.start_min,
            woke: self.start_min,
            next_check: self.check_after(self.start_min),
            leader: self.party.best(|climber| self.talent(climber)),
            climbers: self.party.climbers.iter().enumerate().map(body).collect(),
            ropes: self.party.ropes,
            pitons: self.party.pitons,
            provisions: self.party.provisions(),
            visited: vec![Spot::Ground],
            ..Climb::default()
        }
    }

    /// Refuses a saved climb that belongs to another cliff or party.
    pub(super) fn owns(&self, climb: &Climb) -> Result<()> {
        if climb.fingerprint != self.fingerprint {
            refuse!(
                Conflict,
                "this climb was begun with another cliff, party or rule system. Start a new one"
            );
        }
        Ok(())
    }

    /// Takes an action that is known to be allowed.
    pub(super) fn step(&self, climb: &mut Climb, action: Action, log: Option<&mut Vec<Event>>) {
        let mut turn = Turn {
            game: self,
            climb,
            log,
        };
        turn.take(action);
        turn.run();
    }
}
