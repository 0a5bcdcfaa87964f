//! Falls, tests and wounds, by each system's own numbers.

use super::Today;
use crate::cliff::{Harm, Test};
use crate::engine::{self, DayOut, Wound};
use crate::mountain::numbers::NUMBERS;
use crate::system::{Classes, RopeHarm};
use crate::units::Units;

impl<'t> Today<'t> {
    fn name(&self, who: usize) -> &'t String {
        &self.game.party().climbers[who].name
    }

    /// Whether it passes, the roll, and how far that was from passing.
    pub(super) fn test(&mut self, who: usize, test: Test) -> (bool, i32, i32) {
        let team = &self.game.team;
        let check = team.numbers.test(test);
        let roll = self.roll(check.dice);
        let body = &mut self.trek.climbers[who];
        let merit = if check.spends_luck {
            body.luck
        } else {
            team.abilities[who].tests[test as usize]
        };
        body.luck = (body.luck - i32::from(check.spends_luck)).max(0);
        let needs = check.needs(merit);
        let passes = check.passes(roll, needs);
        if self.log.is_some() {
            let called = self.game.view.shown.rules.term("test", test);
            let kind = if passes { "test-passed" } else { "test-failed" };
            self.say(
                kind,
                &[("who", self.name(who)), ("test", &called), ("roll", &roll)],
            );
        }
        (passes, roll, check.miss(roll, needs))
    }

    /// After a failed roll. `partner` holds the rope, and may be the leader. Says whether it was a fall.
    pub(super) fn slip(
        &mut self,
        who: usize,
        partner: Option<(usize, bool)>,
        day: &DayOut,
        roll: i32,
    ) -> bool {
        let team = &self.game.team;
        let partner = partner.filter(|_| self.trek.ropes > 0);
        match &team.numbers.classes {
            Some(classes) if team.party.generous && roll < classes.fumble => return false,
            Some(classes) => self.fall_by_class(who, partner, day, classes, roll >= classes.fumble),
            None => self.fall_by_table(who, partner.is_some()),
        }
        true
    }

    fn fall_by_class(
        &mut self,
        who: usize,
        partner: Option<(usize, bool)>,
        day: &DayOut,
        classes: &Classes,
        fumble: bool,
    ) {
        let team = &self.game.team;
        let feet = self.roll(classes.fall_ft(day.class_met()));
        let free_ft = feet.min(team.party.spacing_ft);
        let Some((partner, leads)) = partner else {
            return self.drop_by(who, feet);
        };
        if fumble {
            self.lose_rope("fumble");
            return self.drop_by(who, feet);
        }
        self.say("holds", &[("who", self.name(partner))]);
        if !self.strive(partner, leads, day).0 {
            self.drop_by(partner, feet);
            self.drop_by(who, feet);
        } else if team.rope_parts(free_ft) {
            self.lose_rope("rope-parts");
            self.drop_by(who, feet);
        } else {
            self.drop_by(who, free_ft);
        }
    }

    fn fall_by_table(&mut self, who: usize, is_roped: bool) {
        let fall = &self.game.team.numbers.fall;
        let (passes, roll, missed_by) =
            fall.test.map_or((false, 0, 0), |test| self.test(who, test));
        if passes {
            return;
        }
        let row = fall.row(roll, missed_by).map(|(_, row)| row);
        if !is_roped || row.is_some_and(|row| row.ground) {
            return self.long_fall(who);
        }
        let Some(row) = row else { return };
        if row.rope == Some(RopeHarm::Broken) {
            self.lose_rope("rope-parts");
        }
        row.harm.into_iter().for_each(|harm| self.harm(who, harm));
        if row.drop_ft > 0 {
            self.drop_by(who, row.drop_ft.into());
        }
    }

    fn long_fall(&mut self, who: usize) {
        let feet = engine::feet(NUMBERS.long_fall_m);
        match self.game.team.numbers.fall.fatal_past_m {
            Some(_) => self.die(who, "falls-to-death"),
            None => self.drop_by(who, feet),
        }
    }

    fn drop_by(&mut self, who: usize, feet: i32) {
        if self.log.is_some() {
            let far = self
                .game
                .view
                .view()
                .rough_length(f64::from(feet) / Units::Feet.per_metre());
            self.say("falls", &[("who", self.name(who)), ("far", &far)]);
        }
        let damage = self.roll(self.game.team.numbers.fall.dice(feet));
        self.hurt(who, damage);
    }

    pub(super) fn lose_rope(&mut self, kind: &'static str) {
        self.trek.ropes = (self.trek.ropes - 1).max(0);
        let left = self.trek.ropes;
        self.say(kind, &[("left", &left)]);
    }

    pub(super) fn harm(&mut self, who: usize, harm: Harm) {
        let damage = self.game.team.numbers.harm(harm);
        let roll = self.roll(damage.dice.0);
        self.hurt(who, damage.of(roll));
    }

    /// A blow. Whoever it leaves at 0 and alive is carried.
    fn hurt(&mut self, who: usize, damage: i32) {
        if damage <= 0 || !self.trek.is_alive(who) {
            return;
        }
        let team = &self.game.team;
        let full = team.abilities[who].health;
        let body = &mut self.trek.climbers[who];
        let wound = body.suffer(damage, full, team.numbers);
        let left = body.health.max(0);
        self.say(
            "hurt",
            &[
                ("who", self.name(who)),
                ("damage", &damage),
                ("left", &left),
            ],
        );
        if wound == Wound::Fatal {
            self.die(who, "dies");
        } else if left == 0 {
            self.say("carried", &[("who", self.name(who))]);
        }
    }

    /// Cold, hunger or height takes a share of a climber's full health, and kills at 0.
    pub(super) fn wear(&mut self, who: usize, cause: &'static str) {
        if !self.trek.is_alive(who) {
            return;
        }
        let full = self.game.team.abilities[who].health;
        let loss = (full + NUMBERS.wear_share - 1) / NUMBERS.wear_share;
        let left = (self.trek.climbers[who].health - loss).max(0);
        self.trek.climbers[who].health = left;
        self.say(
            cause,
            &[("who", self.name(who)), ("damage", &loss), ("left", &left)],
        );
        if left == 0 {
            self.die(who, "dies");
        }
    }

    pub(super) fn die(&mut self, who: usize, kind: &'static str) {
        self.trek.climbers[who].die();
        self.say(kind, &[("who", self.name(who))]);
    }
}
