//! Troika's fall table, and the hurts and losses that every system shares.

use super::{About, Gone, Task, Turn};
use crate::cliff::{Harm, Special, Test};
use crate::rules::numbers::{NUMBERS, RopeHarm};
use crate::rules::troika::BOXCARS;
use crate::rules::wall::{Leg, Spot};

impl Turn<'_> {
    pub(super) fn fall(&mut self, who: usize, roll: i32) {
        let Some(leg) = self.leg() else { return };
        let lucky = self.test(who, Test::Luck, roll);
        if !self.game.is_roped(self.climb, &leg, who) {
            if roll != BOXCARS {
                return self.hit_ground(who, leg);
            }
            self.climb.climbers[who].gone = Some(Gone::Snatched);
            return self.say("snatched", who, []);
        }
        if leg.ground_fall {
            return self.hit_ground(who, leg);
        }
        let frayed = self.climb.frayed;
        if lucky {
            self.hang(who);
            self.say("hangs", who, []);
        } else {
            self.fall_row(who, leg, roll as u8);
        }
        // A rope that this row has already broken is no longer frayed.
        if frayed && self.climb.frayed {
            self.lose_rope("rope-parts");
            self.lower();
        }
    }

    fn fall_row(&mut self, who: usize, leg: Leg, number: u8) {
        let row = &NUMBERS.troika.falls[&number];
        self.note("fall-row", who, [number.into()], About::FallRow(number));
        if row.ground {
            return self.hit_ground(who, leg);
        }
        match row.rope {
            Some(RopeHarm::Broken) => self.lose_rope("rope-gone"),
            Some(RopeHarm::Frayed) => self.climb.frayed = true,
            None => {}
        }
        if let Some(belayer) = self.climb.partner(who).filter(|_| row.burn > 0) {
            self.hurt("burned", belayer, row.burn, 0);
        }
        self.climb.climbers[who].holding &= !row.drop;
        self.climb
            .shaken
            .extend(std::iter::repeat_n(leg, row.harder.into()));
        if row.lowered {
            self.lower();
        } else {
            self.hang(who);
        }
        self.then(row.harm.map(|harm| Task::Damage { who, harm }));
        self.then(row.pitons.map(|_| Task::BreakPitons { row: number }));
        self.then(row.item.then_some(Task::LoseItem { who }));
    }

    pub(super) fn hit_ground(&mut self, who: usize, leg: Leg) {
        let roped = self.game.is_roped(self.climb, &leg, who);
        let belay = self
            .game
            .wall
            .stance(self.climb.at)
            .filter(|stance| stance.specials.contains(&Special::SharedFall));
        let dragged = belay
            .filter(|_| roped)
            .and_then(|stance| Some((self.climb.partner(who)?, stance.y_m)));
        self.land("hits-ground", who, leg.height_m);
        if let Some((belayer, height_m)) = dragged {
            self.land("dragged", belayer, height_m);
        }
        if roped {
            self.lose_rope("rope-gone");
            if let Some(partner) = self
                .climb
                .partner(who)
                .filter(|partner| self.climb.partner(*partner).is_none())
            {
                self.climb.ropes = 0;
                self.say("left-to-solo", partner, []);
            }
        }
    }

    fn land(&mut self, kind: &'static str, who: usize, height_m: f64) {
        self.say(kind, who, [height_m.round() as i32]);
        let body = &mut self.climb.climbers[who];
        body.health = if height_m > NUMBERS.troika.very_high_m {
            -1
        } else {
            0
        };
        body.gone = (self.climb.at != Spot::Ground).then_some(Gone::Fallen);
        self.mourn(who);
    }

    pub(super) fn lose_rope(&mut self, kind: &'static str) {
        (self.climb.ropes, self.climb.frayed) = ((self.climb.ropes - 1).max(0), false);
        self.say(kind, self.climb.leader, [self.climb.ropes]);
    }

    pub(super) fn damage(&mut self, who: usize, harm: Harm, roll: i32) {
        let damage = if self.game.is_troika() {
            NUMBERS.troika.damage[&harm][roll as usize - 1]
        } else {
            roll
        };
        self.hurt("hurt", who, damage, roll);
    }

    /// `detail` is the roll or the minutes that did it.
    pub(super) fn hurt(&mut self, kind: &'static str, who: usize, damage: i32, detail: i32) {
        let body = &mut self.climb.climbers[who];
        body.health -= damage;
        let left = body.health;
        self.note(
            kind,
            who,
            [detail, damage, left],
            About::Term("score", "health"),
        );
        self.mourn(who);
    }

    fn mourn(&mut self, who: usize) {
        match self.climb.climbers[who].health {
            ..0 => self.say("dies", who, []),
            0 => self.say("out-cold", who, []),
            _ => {}
        }
    }

    pub(super) fn break_pitons(&mut self, count: i32) {
        let broken = count.min(self.climb.pitons);
        self.climb.pitons -= broken;
        self.say(
            "pitons-gone",
            self.climb.leader,
            [broken, self.climb.pitons],
        );
    }

    /// `slot` is 0 when there is nothing to lose.
    pub(super) fn lose_item(&mut self, who: usize, slot: i32) {
        if slot > 0 {
            self.climb.climbers[who].items -= 1;
            self.say("item-gone", who, [slot]);
        }
    }
}
