//! Encounter checks, what encounters and stances do, and the tests that ward them off.

use super::state::Spell;
use super::task::Cause;
use super::{About, Stake, Task, Turn};
use crate::cliff::{Effect, EncounterKind, Gear, Special, Test};
use crate::rules::numbers::NUMBERS;
use crate::rules::wall::Spot;
use crate::rules::{d100, troika};

impl Turn<'_> {
    pub(super) fn check(&mut self, roll: i32) {
        let (rows, wall) = (&self.game.view.cliff.encounters.rows, &self.game.wall);
        let underway = self.climb.is_hanging()
            || self.is_leading()
            || self.climb.tasks.contains(&Task::Settle);
        let specials = match self.leg().filter(|_| underway) {
            Some(leg) => wall.pitch(&leg).map(|pitch| &pitch.specials),
            None => wall.stance(self.climb.at).map(|stance| &stance.specials),
        };
        let loose = specials
            .is_some_and(|specials| specials.contains(&Special::Rockfall { on: roll.into() }));
        let rockfall = rows
            .iter()
            .position(|row| loose && row.kind == EncounterKind::Rockfall);
        let rolled = || {
            rows.iter()
                .position(|row| (row.min..=row.max).contains(&roll.into()))
        };
        if let Some(row) = rockfall.or_else(rolled) {
            self.note("secret.check", 0, [roll], About::Encounter(row));
            self.note("sign", 0, [], About::Sign(row));
            self.then((0..rows[row].effects.len()).map(|nth| Task::Befall(Cause::Row(row, nth))));
        }
    }

    pub(super) fn befall(&mut self, cause: Cause, roll: i32) {
        let (effect, leader) = (self.game.effect(cause), self.climb.leader);
        match effect {
            Effect::Fall { .. } if !self.is_leading() || self.leg().is_some_and(|leg| leg.walk) => {
                return;
            }
            Effect::Meet { .. } | Effect::Weather => {}
            _ => self.note("effect", leader, [], About::Effect(cause)),
        }
        match *effect {
            Effect::Harm {
                harm,
                unless,
                everyone,
            } => self.then_each(|who, _| {
                let test = unless.map(|test| Task::Test {
                    who,
                    test,
                    stake: Stake::Harm(harm),
                });
                (everyone || who == leader).then(|| test.unwrap_or(Task::Damage { who, harm }))
            }),
            Effect::Fall { unless } => self.then([Task::Test {
                who: leader,
                test: unless,
                stake: Stake::Fall,
            }]),
            // A delay brings no checks of its own, or one delay could lead to another for ever.
            Effect::Delay { minutes } => {
                self.climb.next_check = self
                    .climb
                    .next_check
                    .map(|check| check + u32::from(minutes));
                self.pass(minutes.into());
            }
            Effect::No {
                question,
                minutes,
                brings,
            } => {
                let until = self.climb.clock + u32::from(minutes);
                match self
                    .climb
                    .spells
                    .iter_mut()
                    .find(|spell| (spell.question, spell.brings) == (question, brings))
                {
                    Some(spell) => spell.until = spell.until.max(until),
                    None => self.climb.spells.push(Spell {
                        question,
                        brings,
                        until,
                    }),
                }
            }
            Effect::Lose { gear, unless: None } => self.lose(leader, gear),
            Effect::Lose {
                gear,
                unless: Some(test),
            } => {
                self.then([Task::Test {
                    who: leader,
                    test,
                    stake: Stake::Lose(gear),
                }]);
            }
            Effect::Alarm { .. } => {}
            Effect::Weather => self.then([Task::Weather]),
            Effect::Meet { .. } => {
                self.note("secret.meets", leader, [roll], About::Creature(cause))
            }
        }
    }

    fn lose(&mut self, who: usize, gear: Gear) {
        match gear {
            Gear::Rope => self.lose_rope("rope-gone"),
            Gear::Piton => self.break_pitons(1),
            Gear::Item => self.then([Task::LoseItem { who }]),
            Gear::Provision => {
                self.climb.provisions = (self.climb.provisions - 1).max(0);
                self.say("provision-gone", who, [self.climb.provisions]);
            }
        }
    }

    /// Whether the roll passes. Testing Luck spends a point of it either way.
    pub(super) fn test(&mut self, who: usize, test: Test, roll: i32) -> bool {
        let (climber, troika) = (&self.game.party.climbers[who], self.game.is_troika());
        let luck = &mut self.climb.climbers[who].luck;
        let score = match test {
            Test::Climb => self.game.talent(climber),
            _ if !troika => NUMBERS.d100.other_rolls,
            Test::Luck | Test::Nerve => std::mem::replace(luck, (*luck - 1).max(0)),
            _ => climber.skill,
        };
        let passed = if troika {
            troika::passes(roll, score)
        } else {
            d100::passes(roll, score)
        };
        self.note(
            if passed { "passes" } else { "fails" },
            who,
            [roll, score],
            About::Test(test),
        );
        passed
    }

    pub(super) fn stake(&mut self, who: usize, test: Test, stake: Stake, roll: i32) {
        match (stake, self.test(who, test, roll)) {
            (Stake::ReadFace, read) => {
                self.climb.read_face = Some(read);
                self.say(if read { "reads-face" } else { "misreads-face" }, who, []);
            }
            (Stake::Shortcut, true) => self.arrive(Spot::Summit, None),
            (Stake::Shortcut, false) => {
                self.climb.shortcut_failed = true;
                self.say("needs-another-way", who, []);
            }
            (_, true) => {}
            (Stake::Harm(harm), false) => self.then([Task::Damage { who, harm }]),
            (Stake::Lose(gear), false) => self.lose(who, gear),
            (Stake::Fall, false) => {
                let Some(leg) = self.leg().filter(|leg| !self.climb.is_fixed(leg)) else {
                    return;
                };
                let class = self.game.reckon(self.climb, &leg, who).difficulty;
                let plummet = Task::Plummet {
                    who,
                    class,
                    fumble: false,
                };
                self.break_off();
                self.slip(
                    who,
                    if self.game.is_troika() {
                        Task::Fall { who }
                    } else {
                        plummet
                    },
                );
            }
        }
    }
}
