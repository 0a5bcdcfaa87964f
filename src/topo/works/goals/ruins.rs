//! Ruins that a table asks for by what they were.

use super::fashion::Cap;
use super::masonry::Tower;
use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, Point, pt};
use crate::topo::works::mason::{FINE, HEAVY};
use crate::topo::works::outlines::{Arch, bow, oblong};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    pub(super) fn ruin(&mut self) {
        let most = self.lofty(18.0, 27.0);
        let span = self.spread(most, 11.0);
        self.fashion.walls = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(Stuff::Masonry);
        self.mason.behind = true;
        use Likeness::*;
        match self.first_of(&[Hall, Arches, Arena, Shell, Stump, Statues, Dome, Wall]) {
            Some(Hall) => self.hall(span),
            Some(Arches) => self.cloister(span),
            Some(Arena) => self.pierced_wall(span, Arch::Round, [1.25, 3.3]),
            Some(Shell) => {
                self.pierced_wall(span.map(|x| x.clamp(-13.0, 13.0)), Arch::Lintel, [0.6, 1.7])
            }
            Some(Stump) => self.stump(),
            Some(Statues) => self.court(span),
            Some(Dome) => self.cracked_domes(span),
            Some(_) => self.great_blocks(span),
            None => self.abbey(span),
        }
        self.mason.behind = false;
        self.rubble(span, 9, 2.0);
    }

    /// A wall of several storeys of openings, which has fallen away to one side.
    fn pierced_wall(&mut self, [left, right]: [f64; 2], arch: Arch, [half, tall]: [f64; 2]) {
        let x = (left + right) / 2.0;
        let top = 3.0 + self.lofty(11.0, 13.0);
        let head = self.breach([left, right], top, 0.65 * top);
        let plan = Tower {
            x,
            half: (right - left) / 2.0,
            floor: 0.0,
            top,
            round: arch == Arch::Round,
            cap: Cap::Broken,
            proud: 1.0,
        };
        self.body(&plan, &head);
        let bays = ((right - left) / (2.0 * half + 1.3)).max(1.0) as usize;
        for bay in 0..bays {
            let x = left + (right - left) * (bay as f64 + 0.5) / bays as f64;
            let near = head.iter().filter(|at| (at.x - x).abs() < half + 1.0);
            let whole = near.map(|at| at.y).fold(top, f64::min);
            let sills = (0..5).map(|storey| 0.8 + f64::from(storey) * (tall + 1.3));
            for sill in sills.filter(|sill| sill + tall + 0.3 < whole) {
                self.mason.hole(&arch.over(pt(x, sill), half, tall));
            }
        }
        self.mason.crack(pt(x + 2.0, top), pt(x - 1.0, 0.0), HEAVY);
        self.chief = ChiefPart {
            x,
            half: plan.half,
            top: 0.6 * top,
        };
    }

    /// One gable still stands, over the stump of a side wall.
    fn hall(&mut self, span: [f64; 2]) {
        let x = self.seat(5.5);
        let eaves = 3.0 + self.lofty(6.0, 8.0);
        let far = if -span[0] > span[1] {
            [span[0], x - 4.0]
        } else {
            [x + 4.0, span[1]]
        };
        if far[1] - far[0] > 5.0 {
            self.pierced_wall(far, Arch::Pointed, [0.7, 4.2]);
        }
        self.mason.behind = false;
        let slopes = [
            pt(x - 5.5, eaves),
            pt(x, eaves + 7.5),
            pt(x + 2.6, eaves + 4.2),
            pt(x + 2.9, eaves),
            pt(x + 5.5, eaves - 2.5),
        ];
        let head = self.mason.broken(&slopes, 0.2);
        self.body(
            &Tower {
                x,
                half: 5.5,
                floor: 0.0,
                top: eaves,
                round: true,
                cap: Cap::Broken,
                proud: 2.0,
            },
            &head,
        );
        self.mason
            .hole(&Arch::Pointed.over(pt(x - 0.3, eaves - 2.8), 1.2, 6.0));
        self.doorway(pt(x - 0.3, 0.0), 1.1, 3.0, 2.0);
        self.chief = ChiefPart {
            x,
            half: 5.5,
            top: eaves,
        };
    }

    /// A broken tower, a gable with its window, and what is left of an arcade.
    fn abbey(&mut self, [left, right]: [f64; 2]) {
        let (long, short) = if -left > right {
            (left, right)
        } else {
            (right, left)
        };
        let half = self.roll(3.2, 4.4);
        let tall = 7.0 + self.lofty(9.0, 12.5);
        let stump = self.plan_tower(0.5 * short, half, tall);
        self.tower(&Tower {
            cap: Cap::Broken,
            top: stump.top.max(14.0),
            proud: 0.0,
            ..stump
        });
        let bays = (long.abs() / 4.6) as usize;
        let tall = self.roll(7.0, 9.0);
        for bay in 0..=bays {
            let x = long.signum() * 4.6 * bay as f64;
            let stands = bay < bays && (bay < 2 || self.chance(0.55));
            self.arcade_bay(x, long.signum() * 4.6, tall, stands);
        }
        self.curtain([left, right], 3.0, true);

        self.mason.behind = false;
        let x = self.seat(4.0);
        let plan = self.plan_tower(x, 4.0, 0.0);
        let top = self.roll(12.0, 14.5);
        let head = self.breach([x - 4.0, x + 4.0], top, 5.0);
        self.body(
            &Tower {
                floor: 0.0,
                top,
                round: false,
                ..plan
            },
            &head,
        );
        self.doorway(pt(x - 1.0, 0.0), 1.2, 3.6, 1.6);
        for out in [-2.2, 0.0] {
            self.window(pt(x + out, 5.2), 0.5, 2.4);
        }
        self.mason
            .crack(pt(x + 0.9, top - 4.5), pt(x + 1.6, 1.0), 3.0);
    }

    /// A pier at `x`, and the arch that springs from it to the next, or the stump of that arch.
    fn arcade_bay(&mut self, x: f64, span: f64, tall: f64, stands: bool) {
        let foot = self.levels(x, 0.7)[0] - 1.0;
        let spring = tall.min(self.ground(x) + 2.0 * tall);
        let top = if stands {
            spring
        } else {
            foot.max(spring - self.roll(0.0, 5.0))
        };
        self.mason.solid(
            &oblong(pt(x, foot), 0.7, top - foot),
            self.fashion.walls,
            Form::Round,
            0.5,
        );
        self.mason.solid(
            &oblong(pt(x, top - 0.4), 0.95, 0.5),
            self.fashion.walls,
            Form::FRONT,
            0.8,
        );
        if !stands {
            return;
        }
        let centre = pt(x + span / 2.0, spring);
        let radius = span.abs() / 2.0 - 0.7;
        let under = bow(centre, [radius; 2], 0.0, 180.0);
        let ends = [centre.x - radius - 1.2, centre.x + radius + 1.2];
        let head = self.breach(ends, spring + radius + 2.6, 1.7);
        let outline = [
            &head[..],
            &[pt(ends[1], spring)],
            &under,
            &[pt(ends[0], spring)],
        ]
        .concat();
        self.mason
            .solid(&outline, self.fashion.walls, Form::FRONT, 0.5);
        for inner in under {
            self.mason.line(&[inner, centre.toward(inner, 1.45)], FINE);
        }
    }

    fn cloister(&mut self, [left, right]: [f64; 2]) {
        let bays = ((right - left) / 4.6).max(1.0) as usize;
        let tall = 3.0 + self.lofty(4.5, 6.5);
        for bay in 0..=bays {
            let x = left + 4.6 * bay as f64;
            let stands = bay < bays && (x.abs() < 6.0 || self.chance(0.6));
            self.arcade_bay(x, 4.6, tall, stands);
        }
        self.curtain([left, right], 1.8, true);
    }

    fn stump(&mut self) {
        let half = self.lofty(8.5, 10.5);
        let x = self.seat(half);
        let top = 4.0 + self.lofty(10.0, 12.0);
        self.tower(&Tower {
            x,
            half,
            floor: 0.0,
            top,
            round: true,
            cap: Cap::Broken,
            proud: 1.5,
        });
        self.doorway(pt(x - 1.0, 0.0), 1.7, 5.0, 1.5);
        self.chief = ChiefPart { x, half, top };
    }

    /// Headless statues before a low wall.
    fn court(&mut self, [left, right]: [f64; 2]) {
        self.curtain([left, right], 4.0, true);
        let count = ((right - left) / 6.0).max(2.0) as usize;
        for n in 0..count {
            let x = left + (right - left) * (n as f64 + 0.5) / count as f64;
            let [low, high] = self.levels(x, 1.8);
            self.mason.block(
                pt(x, low - 1.0),
                [2.0, high - low + 2.6],
                Stuff::Masonry,
                1.8,
            );
            self.mason.at(pt(x, high + 5.4), 0.09, |mason| {
                mason.part("statue-robe", Stuff::Plaster);
                mason.part("statue-arms", Stuff::Plaster);
            });
        }
    }

    fn cracked_domes(&mut self, [left, right]: [f64; 2]) {
        let mut domes = Vec::new();
        for end in [left, right] {
            if self.mason.dice.chance(0.6) {
                domes.push((self.roll(0.45, 0.8) * end, self.roll(2.4, 4.4)));
            }
        }
        let greatest = self.roll(4.8, 7.5);
        domes.push((self.seat(greatest), greatest));
        for (x, half) in domes {
            let top = self.levels(x, half)[1] + self.roll(1.0, 1.9) * half;
            let spring = pt(x, top);
            let side = self.mason.dice.side();
            let breach = self.roll(0.6, 1.0);
            self.mason.solid(
                &bow(spring, [0.92 * half, 0.9 * half], 0.0, 180.0),
                self.fashion.roofs,
                Form::Ball,
                0.2 * half,
            );
            let gap = [pt(0.0, 0.88), pt(0.4, 0.8), pt(0.55, 0.45), pt(0.2, 0.15)];
            let gap = gap.map(|at| spring + pt(side * breach * at.x, at.y) * half);
            let gap = self.mason.broken(&gap, 0.2);
            self.mason.hole(&gap);
            self.mason.crack(
                spring + pt(0.2, 0.2) * half,
                spring + pt(-0.5, -0.6) * half,
                HEAVY,
            );
            let plan = Tower {
                top,
                proud: 0.3 * half,
                ..self.plan_tower(x, half, 0.0)
            };
            self.body(&plan, &[spring - pt(half, 0.0), spring + pt(half, 0.0)]);
            self.mason.hole(&Arch::Round.over(
                pt(x - 0.3 * side * half, top - half),
                0.25 * half,
                0.7 * half,
            ));
        }
    }

    fn great_blocks(&mut self, [left, right]: [f64; 2]) {
        const COURSE: f64 = 2.7;
        let peak = self.roll(0.4 * left, 0.4 * right);
        for course in -4..5 {
            let y = COURSE * f64::from(course);
            let mut x = left + self.roll(0.0, 2.0);
            while x < right - 2.0 {
                let half = self.roll(1.6, 2.9);
                let foot: Point = pt(x + half, y);
                let stands = y < 12.0 * self.ambition - 0.55 * (foot.x - peak).abs();
                if stands && y + COURSE > self.levels(foot.x, half)[0] {
                    let block = self.mason.broken(&oblong(foot, half, COURSE), 0.1);
                    let shade = self.roll(0.0, 0.4);
                    let proud = self.roll(0.6, 1.4);
                    self.mason
                        .solid(&block, self.fashion.walls, Form::Flat(shade), proud);
                }
                x += 2.0 * half;
            }
        }
    }
}
