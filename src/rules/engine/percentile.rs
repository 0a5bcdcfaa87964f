//! A d100 Climb roll, and the fall that may follow it.

use super::{About, Reckoning, Task, Turn};
use crate::rules::numbers::NUMBERS;
use crate::rules::{RollEach, d100, pace};
use crate::view::Units;

/// A day's roll that has already failed, and cannot fail again.
const SPENT: i32 = 0;

impl Turn<'_> {
    pub(super) fn percentile(&mut self, who: usize, odds: Reckoning, roll: i32) {
        let daily = self.game.party.roll_each == RollEach::Day;
        self.climb.climbers[who].day_roll = daily.then_some(roll);
        self.say(if daily { "rolls-for-day" } else { "rolls" }, who, [roll]);
        self.judge(who, odds, roll);
    }

    /// One roll stands against each pitch of the day, which is the same as one roll against the worst of them.
    pub(super) fn judge(&mut self, who: usize, odds: Reckoning, roll: i32) {
        if roll == SPENT {
            return self.succeed(who, odds);
        }
        if d100::passes(roll, odds.score) {
            self.say("secret.within", who, [roll, odds.score]);
            return self.succeed(who, odds);
        }
        self.say("secret.beyond", who, [roll, odds.score]);
        let (fumble, day_roll) = (
            roll == NUMBERS.d100.fumble,
            &mut self.climb.climbers[who].day_roll,
        );
        *day_roll = day_roll.map(|_| SPENT);
        if fumble || !self.game.party.generous {
            return self.fail(
                who,
                odds,
                Task::Plummet {
                    who,
                    class: odds.difficulty,
                    fumble,
                },
            );
        }
        self.say("turns-back", who, []);
        self.break_off();
        self.lower();
        self.climb
            .barred
            .extend(self.climb.plan.take().map(|plan| plan.leg));
        self.then([Task::Pass {
            minutes: pace::half(odds.minutes),
        }]);
    }

    pub(super) fn plummet(&mut self, who: usize, fumble: bool, roll: i32) {
        let Some(leg) = self.leg() else { return };
        let feet = roll.min((leg.height_m * Units::Feet.per_metre()).round() as i32);
        let roped = self.game.is_roped(self.climb, &leg, who) && !leg.ground_fall;
        self.say("may-drop", who, [roll, feet]);
        match self.climb.partner(who) {
            Some(partner) if roped && !fumble => {
                return self.then([Task::Hold {
                    who: partner,
                    faller: who,
                    feet,
                }]);
            }
            _ if roped => self.lose_rope("fumbles"),
            _ => {}
        }
        self.drop_free(who, feet);
    }

    fn drop_free(&mut self, who: usize, feet: i32) {
        if who == self.climb.leader {
            self.lower();
        }
        self.then([Task::Impact { who, feet }]);
    }

    pub(super) fn hold(&mut self, who: usize, faller: usize, feet: i32, roll: i32) {
        let Some(leg) = self.leg() else { return };
        let target = self
            .game
            .reckon_as(self.climb, &leg, who, who == self.climb.leader)
            .score;
        let (held, drop_ft) = (
            d100::passes(roll, target),
            feet.min(self.game.party.spacing_ft),
        );
        self.say(
            if held {
                "secret.within"
            } else {
                "secret.beyond"
            },
            who,
            [roll, target],
        );
        self.note(
            if held { "holds" } else { "pulled-off" },
            who,
            [],
            About::Climber(faller),
        );
        if !held {
            self.climb.falls += 1;
            self.then([Task::Impact { who, feet }]);
            self.drop_free(faller, feet);
        } else if d100::breaks_rope(&self.game.party, drop_ft) {
            self.lose_rope("rope-parts");
            self.drop_free(faller, feet);
        } else {
            self.hang(faller);
            self.then([Task::Impact {
                who: faller,
                feet: drop_ft,
            }]);
        }
    }

    pub(super) fn impact(&mut self, who: usize, feet: i32, roll: i32) {
        self.say("drops", who, [feet]);
        let dice = d100::damage(feet);
        if dice.count > 0 {
            self.hurt("hurt", who, (roll + dice.plus as i32).max(0), roll);
        }
    }
}
