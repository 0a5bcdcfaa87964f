//! What a party or its referee can do, and when.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::Plan;
use super::{About, Climb, Game, Stake, Task, Turn};
use crate::cliff::{Question, Test};
use crate::dice::Stream;
use crate::rules::face::Cell;
use crate::rules::flags::Flags;
use crate::rules::numbers::NUMBERS;
use crate::rules::wall::{Leg, Spot};

const MOST_REST_MIN: u32 = crate::view::DAY;

/// Climbers (`who`) and pitches are counted from 0, in the order of the party and of the cliff.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    /// Choose an exit. Nothing happens until `Climb` or `Abseil`.
    Take {
        way: usize,
    },
    /// Choose a hex, or add it to those already chosen.
    Hex {
        column: u8,
        row: u8,
    },
    /// Overrule the checklist, for the chosen way.
    Answer {
        question: Question,
        yes: bool,
    },
    Climb,
    Abseil,
    /// Forget the chosen way. A hanging leader is lowered.
    BackOut,
    /// Give the dice's total, or leave it to the seed.
    Roll {
        total: Option<i32>,
    },
    /// From a hex to a place within it.
    Step {
        to: Spot,
    },
    Lead {
        who: usize,
    },
    Eat {
        who: usize,
    },
    Rest {
        minutes: u32,
    },
    Bivouac,
    /// Leave a rope on the pitch just climbed.
    Fix,
    Unfix {
        pitch: usize,
    },
    /// The party finds a hidden pitch.
    Find {
        pitch: usize,
    },
    /// In d100, try to learn the Classes of the pitches in sight.
    ReadFace,
    /// In Troika, settle the whole climb with one roll.
    Shortcut,
    /// The referee's correction, as after a fight. `who` is ignored for the party's gear and the sky.
    Set {
        score: Score,
        #[serde(default)]
        who: usize,
        to: i32,
    },
}

keywords! {
    /// What a referee can set. `holding` is 0 or 1, and `sky` is a hex of the weather flower.
    Score, "score" {
        Health = "health", Luck = "luck", Items = "items", Holding = "holding",
        Ropes = "ropes", Pitons = "pitons", Provisions = "provisions", Sky = "sky",
    }
}

fn unless(allowed: bool, refusal: &'static str) -> Result<(), &'static str> {
    if allowed { Ok(()) } else { Err(refusal) }
}

impl Game<'_> {
    /// Why an action cannot be taken now, if it cannot.
    pub(in crate::rules) fn allows(
        &self,
        climb: &Climb,
        action: Action,
    ) -> Result<(), &'static str> {
        let body = |who: usize| climb.climbers.get(who).ok_or("there is no such climber");
        let plan = || climb.plan.as_ref().ok_or("choose an exit or a hex first");
        match action {
            Action::Roll { .. } => return unless(!climb.tasks.is_empty(), "no roll is due"),
            _ if !climb.tasks.is_empty() => return Err("a roll is due first"),
            Action::Set { score, who, to } => {
                let range = match score {
                    Score::Health => -99..=999,
                    Score::Holding => 0..=1,
                    Score::Sky => 0..=self.skies.len() as i32 - 1,
                    _ => 0..=999,
                };
                return body(who)
                    .and_then(|_| unless(range.contains(&to), "that score cannot be that number"));
            }
            _ if !climb.climbers[climb.leader].is_able() => return Err("nobody is fit to go on"),
            Action::Answer { .. } | Action::BackOut | Action::Climb => {}
            _ => unless(
                !climb.is_hanging(),
                "the leader is hanging on the rope: climb on, or back out",
            )?,
        }
        match action {
            Action::Take { way } => unless(
                self.wall.leg(way).is_some_and(|leg| leg.from == climb.at),
                "that way does not start here",
            ),
            Action::Hex { column, row } => unless(
                self.next_hexes(climb).contains(&(column, row)),
                "that hex is not within reach",
            ),
            Action::Climb => {
                let leg = &plan()?.leg;
                unless(
                    !climb.barred.iter().any(|barred| barred.same_rock(leg)),
                    "the party was turned back here today",
                )?;
                unless(
                    self.reckon(climb, leg, climb.leader).possible,
                    "Class 6 cannot be climbed",
                )
            }
            Action::Abseil => {
                let leg = &plan()?.leg;
                unless(
                    leg.sheer,
                    "only a way straight down can be abseiled: this must be climbed",
                )?;
                unless(
                    self.is_troika() || !self.is_class_six(leg),
                    "Class 6 is descended on ropes with a roll",
                )?;
                let geared =
                    climb.pitons > 0 && climb.ropes * self.party.rope_m >= leg.rope_m.max(1);
                unless(
                    geared || climb.is_fixed(leg),
                    "an abseil needs a piton and enough rope",
                )
            }
            Action::Step { to } => unless(
                self.wall.landings(climb.at).contains(&to),
                "that place is not in this hex",
            ),
            Action::Lead { who } => unless(body(who)?.is_able(), "that climber is not fit to lead"),
            Action::Eat { who } => {
                unless(self.is_troika(), "food heals only in Troika")?;
                unless(
                    body(who)?.is_present() && body(who)?.health < self.full_health(who),
                    "food would not help",
                )?;
                unless(
                    body(who)?.meals < NUMBERS.troika.meals_a_day,
                    "no more meals help today",
                )?;
                unless(climb.provisions > 0, "there are no provisions left")
            }
            Action::Rest { minutes } => unless(
                (1..=MOST_REST_MIN).contains(&minutes),
                "rest from a minute to a day",
            ),
            Action::Fix => {
                let leg = climb
                    .came_by
                    .filter(|leg| leg.pitch.is_some() && !leg.walk && !leg.escape);
                unless(
                    !climb.is_fixed(&leg.ok_or("climb a pitch first")?),
                    "that pitch has a fixed rope",
                )?;
                unless(climb.ropes > 0, "there is no rope to fix")
            }
            Action::Unfix { pitch } => unless(
                climb.fixed.contains(&pitch) && self.starts_here(climb, pitch),
                "no rope is fixed there",
            ),
            Action::Find { pitch } => {
                let unknown = self.starts_here(climb, pitch) && !climb.found.contains(&pitch);
                unless(
                    unknown && self.view.cliff.pitches[pitch].hidden,
                    "no such pitch is hidden here",
                )
            }
            Action::ReadFace => {
                let first = !self.is_troika() && climb.read_face.is_none();
                unless(
                    first && climb.at == Spot::Ground,
                    "the face is read once, from the ground, in d100",
                )
            }
            Action::Shortcut => {
                let first = self.is_troika() && !climb.shortcut_failed;
                unless(
                    first && climb.at == Spot::Ground,
                    "the one roll is made once, from the ground, in Troika",
                )
            }
            Action::Answer { .. } | Action::BackOut => plan().map(drop),
            Action::Bivouac | Action::Roll { .. } | Action::Set { .. } => Ok(()),
        }
    }

    fn starts_here(&self, climb: &Climb, pitch: usize) -> bool {
        self.wall
            .ways(climb.at)
            .iter()
            .any(|(_, leg)| leg.pitch == Some(pitch))
    }

    /// The hexes that can be chosen now.
    pub(in crate::rules) fn next_hexes(&self, climb: &Climb) -> Vec<Cell> {
        match climb.plan.as_ref().filter(|plan| !plan.cells.is_empty()) {
            Some(plan) if plan.cells.len() >= NUMBERS.pace.hexes_a_pitch => Vec::new(),
            Some(plan) => self
                .wall
                .hexes_beside(plan.leg.to)
                .into_iter()
                .filter(|cell| !plan.cells.contains(cell))
                .collect(),
            None => self.wall.hexes_beside(climb.at),
        }
    }
}

impl Turn<'_> {
    pub(super) fn take(&mut self, action: Action) {
        let (wall, leader) = (&self.game.wall, self.climb.leader);
        match action {
            Action::Take { way } => self.plan(wall.leg(way).copied(), Vec::new()),
            Action::Hex { column, row } => {
                let mut cells = self
                    .climb
                    .plan
                    .take()
                    .map(|plan| plan.cells)
                    .unwrap_or_default();
                cells.push((column, row));
                self.plan(wall.across(self.climb.at, &cells), cells);
            }
            Action::Answer { question, yes } => {
                if let Some(plan) = &mut self.climb.plan {
                    plan.yes.set(question, yes);
                    plan.no.set(question, !yes);
                }
            }
            Action::Climb => self.set_off(),
            Action::Abseil => self.abseil(),
            Action::BackOut => {
                self.lower();
                self.climb.plan = None;
            }
            Action::Roll { total } => {
                let total = total.unwrap_or_else(|| self.roll());
                self.perform(total);
            }
            Action::Step { to } => self.arrive(to, None),
            Action::Lead { who } => self.swap(who),
            Action::Eat { who } => {
                self.climb.provisions -= 1;
                self.climb.climbers[who].meals += 1;
                self.then([Task::Eat { who }]);
            }
            Action::Rest { minutes } => {
                self.say("rests", leader, [minutes as i32]);
                self.then([Task::Pass { minutes }]);
            }
            Action::Bivouac => self.bivouac(),
            Action::Fix => {
                if let Some(pitch) = self.climb.came_by.and_then(|leg| leg.pitch) {
                    self.climb.fixed.push(pitch);
                    self.climb.ropes -= 1;
                    self.say("fixes", leader, [self.climb.ropes]);
                }
            }
            Action::Unfix { pitch } => {
                self.climb.fixed.retain(|fixed| *fixed != pitch);
                self.climb.ropes += 1;
                self.say("unfixes", leader, [self.climb.ropes]);
            }
            Action::Find { pitch } => self.find(pitch),
            Action::ReadFace => self.then([Task::Test {
                who: leader,
                test: Test::Notice,
                stake: Stake::ReadFace,
            }]),
            Action::Shortcut => self.then([Task::Test {
                who: leader,
                test: Test::Climb,
                stake: Stake::Shortcut,
            }]),
            Action::Set { score, who, to } => self.set(score, who, to),
        }
    }

    fn plan(&mut self, leg: Option<Leg>, cells: Vec<Cell>) {
        self.climb.plan = leg.map(|leg| Plan {
            leg,
            cells,
            yes: Flags::default(),
            no: Flags::default(),
            hanging: false,
        });
    }

    /// The seed's next roll. Undoing a roll and rolling again gives the same dice.
    fn roll(&mut self) -> i32 {
        let [low, high] = self.climb.seed.map(u64::from);
        let mut stream = Stream::new(low | high << 32).nth(self.climb.rolls.into());
        self.climb.rolls += 1;
        let total = self
            .game
            .awaited(self.climb)
            .map_or(0, |(_, dice)| dice.roll(|sides| stream.die(sides)));
        total.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    pub(super) fn swap(&mut self, who: usize) {
        self.climb.leader = who;
        self.say("swaps", who, []);
    }

    pub(super) fn find(&mut self, pitch: usize) {
        if self.game.view.cliff.pitches[pitch].hidden && !self.climb.found.contains(&pitch) {
            self.climb.found.push(pitch);
            self.note("finds", self.climb.leader, [], About::Pitch(pitch));
        }
    }

    fn set(&mut self, score: Score, who: usize, to: i32) {
        let body = &mut self.climb.climbers[who];
        match score {
            Score::Health => body.health = to,
            Score::Luck => body.luck = to,
            Score::Items => body.items = to,
            Score::Holding => body.holding = to == 1,
            Score::Ropes => self.climb.ropes = to,
            Score::Pitons => self.climb.pitons = to,
            Score::Provisions => self.climb.provisions = to,
            Score::Sky => {
                self.climb.sky = to as usize;
                return self.note("sky", who, [], About::Sky(to as usize));
            }
        }
        let kind = if score < Score::Ropes {
            "sets"
        } else {
            "sets-gear"
        };
        self.note(kind, who, [to], About::Term("score", score.word()));
    }
}
