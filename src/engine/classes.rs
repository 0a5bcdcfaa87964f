//! Climbing by Classes: what a climber must roll, the day's one roll, and the partner who holds a fall.

use super::fall::feet;
use super::flags::Flags;
use super::{About, Party, Reckoning, RollEach, Task, Turn, pace};
use crate::cliff::Question;
use crate::system::{Abilities, Classes, UNCLIMBABLE};
use crate::units::Units;

/// A day's roll that has already failed, and cannot fail again.
pub(super) const SPENT: i32 = 0;

/// A stretch of ground, and the day that it is met on.
pub(super) struct Going {
    pub class: i32,
    pub bad_weather: bool,
    pub thin_air: bool,
    /// On the way down, with a rope.
    pub roped_descent: bool,
}

impl Going {
    /// The Class that is met; and, on ropes where it stops at the last climbable one, how many steps of weather and
    /// thin air are left over. So a storm never makes a descent easier, nor shuts it.
    pub fn class(&self) -> (i32, i32) {
        let added = i32::from(self.bad_weather) + i32::from(self.thin_air);
        if !self.roped_descent {
            return ((self.class + added).min(UNCLIMBABLE), 0);
        }
        let hardest = UNCLIMBABLE - 1;
        let class = self.class.min(hardest) + added;
        (class.min(hardest), (class - hardest).max(0))
    }
}

/// A party, as the Classes see it.
pub(super) struct RopeTeam<'t> {
    pub classes: &'t Classes,
    pub party: &'t Party,
    pub abilities: &'t [Abilities],
}

impl RopeTeam<'_> {
    /// What a climber must roll at or under.
    pub fn target(&self, who: usize, leads: bool, going: &Going, nos: Flags) -> i32 {
        let classes = self.classes;
        let (class, left_over) = going.class();
        let is_equipped = !nos.has(Question::Gear);
        let seen = (class - i32::from(is_equipped && !leads)).clamp(1, UNCLIMBABLE - 1);
        let weakest = self.abilities.iter().map(|one| one.climb).min();
        let weakest = weakest.filter(|_| self.abilities.len() > 1);
        let mut teams = classes.teams.iter();
        let team = teams.find(|team| weakest >= Some(team.climb));
        let troubles = classes.no.iter().filter(|(asked, _)| nos.has(**asked));
        let own = &self.abilities[who];
        own.climb
            + classes.modifiers[seen as usize - 1]
            + own.method.per_grade * left_over
            + team.map_or(0, |team| team.bonus)
            + classes.equipment * i32::from(is_equipped)
            + classes.known_route * i32::from(self.party.known_route)
            + troubles.map(|(_, cost)| cost).sum::<i32>()
    }
}

pub(super) fn breaks_rope(classes: &Classes, party: &Party, drop_ft: i32) -> bool {
    drop_ft > classes.rope_breaks_past_ft && !party.modern_rope
}

impl Turn<'_> {
    pub(super) fn roll_for_class(&mut self, who: usize, odds: Reckoning, roll: i32) {
        let is_daily = self.engine.party.roll_each == RollEach::Day;
        self.climb.climbers[who].day_roll = is_daily.then_some(roll);
        let kind = if is_daily { "rolls-for-day" } else { "rolls" };
        self.say(kind, who, [roll]);
        self.judge_by_class(who, odds, roll);
    }

    /// One roll stands against each pitch of the day, which is the same as one roll against the worst of them.
    pub(super) fn judge_by_class(&mut self, who: usize, odds: Reckoning, roll: i32) {
        if roll == SPENT || self.judge(who, odds, roll) {
            return self.succeed(who, odds);
        }
        let day_roll = &mut self.climb.climbers[who].day_roll;
        *day_roll = day_roll.map(|_| SPENT);
        let classes = self.engine.numbers.classes.as_ref();
        let fumble = classes.is_some_and(|classes| roll >= classes.fumble);
        if fumble || !self.engine.party.generous {
            return self.fail(who, odds, fumble);
        }
        self.say("turns-back", who, []);
        self.break_off();
        self.lower();
        let leg = self.climb.plan.take().map(|plan| plan.leg);
        self.climb.barred.extend(leg);
        let minutes = pace::half(odds.minutes);
        self.then([Task::Pass { minutes }]);
    }

    pub(super) fn plummet(&mut self, who: usize, fumble: bool, roll: i32) {
        let Some(leg) = self.climb.leg() else { return };
        let feet = roll.min(feet(leg.height_m));
        let is_roped = self.engine.is_roped(self.climb, &leg, who) && !leg.ground_fall;
        match self.climb.partner(who) {
            Some(partner) if is_roped && !fumble => {
                self.say("may-drop", who, [feet]);
                return self.then([Task::Hold {
                    who: partner,
                    faller: who,
                    feet,
                }]);
            }
            _ if is_roped => self.lose_rope("fumbles"),
            _ => {}
        }
        self.drop_free(who, feet);
    }

    /// With nothing to stop them, a climber ends on the ground, or else where the pitch starts. Unless the fall takes
    /// a follower clean out of the party, the pitch is to do again.
    fn drop_free(&mut self, who: usize, drop_ft: i32) {
        let Some(leg) = self.climb.leg() else { return };
        let grounds = drop_ft >= feet(leg.height_m);
        if who == self.climb.leader || !grounds {
            self.break_off();
        }
        if grounds {
            let height_m = f64::from(drop_ft) / Units::Feet.per_metre();
            return self.land("hits-ground", who, height_m);
        }
        self.drop_by(who, drop_ft);
        self.lower();
    }

    fn drop_by(&mut self, who: usize, feet: i32) {
        self.say("drops", who, [feet]);
        self.then([Task::Impact { who, feet }]);
    }

    pub(super) fn hold(&mut self, who: usize, faller: usize, feet: i32, roll: i32) {
        let engine = self.engine;
        let (Some(leg), Some(classes)) = (self.climb.leg(), &engine.numbers.classes) else {
            return;
        };
        let odds = engine.reckon_as(self.climb, &leg, who, who == self.climb.leader);
        let held = self.judge(who, odds, roll);
        let kind = if held { "holds" } else { "pulled-off" };
        self.note(kind, who, [], About::Climber(faller));
        let free_ft = feet.min(engine.party.spacing_ft);
        if !held {
            self.climb.falls += 1;
            // The leader is one of the two, so the party gets no higher.
            self.break_off();
            self.drop_free(who, feet);
            self.drop_free(faller, feet);
        } else if breaks_rope(classes, &engine.party, free_ft) {
            self.lose_rope("rope-parts");
            self.drop_free(faller, feet);
        } else {
            self.hang(faller);
            self.drop_by(faller, free_ft);
        }
    }
}
