//! Towers that stand alone.

use super::fashion::Cap;
use super::masonry::Tower;
use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, Point, pt};
use crate::topo::stroke::{between, shifted};
use crate::topo::works::mason::{FINE, PLAIN};
use crate::topo::works::outlines::{bent, curve, disc, oblong, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// One great tower, often in stages and with a turret, and a yard where there is room for one.
    pub(super) fn lone_tower(&mut self) {
        let half = self.lofty(4.0, 5.4).max(3.0);
        let x = self.seat(half);
        let shoulder = self.lofty(13.0, 16.5);
        let top = shoulder + self.roll(5.0, 6.5);
        self.chief = ChiefPart { x, half, top };
        let patterns = [Likeness::Striped, Likeness::Pierced, Likeness::Threaded];
        let is_patterned = patterns.iter().any(|pattern| self.has(*pattern));
        let is_plain =
            is_patterned || self.fashion.cap == Cap::Flat || self.has(Likeness::Doorless);
        if !is_patterned && !self.has(Likeness::Leaning) && self.chance(0.7) {
            self.yard();
        }

        let lean = if self.has(Likeness::Leaning) {
            -11.0 * self.outward()
        } else {
            0.0
        };
        let plan = Tower {
            floor: 0.0,
            top,
            proud: 2.2,
            ..self.plan_tower(x, half, 0.0)
        };
        let outer = self.mason.enter(pt(0.0, -0.1 * lean.abs()), lean, [1.0; 2]);
        let peak = if !is_plain && self.chance(0.6) {
            let upper = Tower {
                x: x + self.roll(-0.2, 0.2) * half,
                half: half * self.roll(0.55, 0.72),
                floor: shoulder - 1.0,
                proud: 1.4,
                ..plan
            };
            let peak = self.tower(&upper);
            self.tower(&Tower {
                top: shoulder,
                cap: Cap::Battlements,
                ..plan
            });
            peak
        } else {
            self.tower(&plan)
        };
        if !is_plain && self.chance(0.7) {
            let at = pt(
                x + self.mason.dice.side() * (half + 0.3),
                shoulder - self.roll(2.0, 5.0),
            );
            self.turret(at, 3.2);
        }
        self.pattern();
        if !self.has(Likeness::Beacon) && !self.has(Likeness::Aerial) {
            self.flag(peak);
        }
        let sill = if self.has(Likeness::HighDoor) {
            4.5
        } else {
            0.0
        };
        self.doorway(
            pt(0.0_f64.clamp(x - 0.5 * half, x + 0.1 * half), sill),
            0.9,
            2.8,
            2.2,
        );
        self.mason.leave(outer);
        self.rubble([x - half - 1.0, x + half + 1.0], 5, 2.6);
        self.chief.x -= lean.to_radians() * 0.8 * top;
        self.chief.top += 0.9;
    }

    fn yard(&mut self) {
        let [left, right] = self.spread(19.0, 7.0);
        let annexe = if -left > right {
            left + 3.6
        } else {
            right - 3.6
        };
        self.mason.behind = true;
        if self.fashion.cap != Cap::Flat {
            self.curtain([left, right], 2.6, false);
        }
        if (annexe - self.chief.x).abs() > self.chief.half + 1.0 {
            let tall = self.roll(3.2, 7.0);
            self.house(self.on_rim(annexe), 3.4, tall, 0.8);
        }
        self.mason.behind = false;
    }

    /// Stripes, a screw's thread or nest holes, all the way up.
    fn pattern(&mut self) {
        let ChiefPart { x, half, top } = self.chief;
        let ring = |y: f64, rise: f64, out: f64| {
            bent(
                pt(x - half - out, y),
                pt(x + half + out, y + rise),
                pt(0.0, 0.3),
            )
        };
        for level in (1..(top / 1.7) as usize).map(|n| 1.7 * n as f64) {
            if self.has(Likeness::Threaded) && level + 3.0 < top {
                let thread = ring(level, 1.3, 0.9);
                self.mason.solid(
                    &between(&thread, &shifted(&thread, pt(0.0, 0.6))),
                    self.fashion.walls,
                    Form::Round,
                    2.9,
                );
            }
            if self.has(Likeness::Striped)
                && (level / 1.7).round() % 3.0 == 2.0
                && level + 4.0 < top
            {
                let stripe = ring(level, 0.0, 0.15);
                self.mason.solid(
                    &between(&stripe, &shifted(&stripe, pt(0.0, 2.4))),
                    Stuff::Tar,
                    Form::Round,
                    2.2,
                );
            }
            if self.has(Likeness::Pierced) && level > 3.0 && level + 2.0 < top {
                for hole in &ring(level, 0.0, 0.0)[1..8] {
                    self.mason.blot(&oblong(*hole, 0.2, 0.55));
                }
            }
        }
    }

    /// A small round tower that hangs from a wall at `at`.
    fn turret(&mut self, at: Point, proud: f64) {
        let half = 1.35;
        let tall = self.roll(3.6, 5.2);
        let walls = self.fashion.walls;
        self.mason.solid(
            &tapered(at - pt(0.0, 2.2), [0.2, half], 2.2),
            walls,
            Form::Round,
            proud,
        );
        self.mason
            .solid(&oblong(at, half, tall), walls, Form::Round, proud);
        self.window(at + pt(-0.2, tall - 2.8), 0.32, 1.3);
        let plan = self.plan_tower(at.x, half, 0.0);
        self.cap(&Tower {
            top: at.y + tall,
            proud,
            ..plan
        });
    }

    /// Glass, with a narrow waist, in a pivot.
    pub(super) fn hourglass(&mut self) {
        let x = self.seat(6.0);
        let tall = 5.0 + self.lofty(15.0, 18.0);
        let waist = pt(x, 1.5 + 0.5 * tall);
        let side = |way: f64| {
            curve(16, |up| {
                let out = (2.0 * up - 1.0).abs();
                pt(
                    x + way * (0.7 + 3.7 * out * out * (3.0 - 2.0 * out)),
                    1.5 + tall * up,
                )
            })
        };
        self.mason.solid(
            &between(&side(-1.0), &side(1.0)),
            Stuff::Water,
            Form::Round,
            1.6,
        );
        for pane in [-0.55, 0.0, 0.55] {
            self.mason.line(&side(pane), FINE);
        }
        self.mason
            .pile(pt(x, 2.0), 1.2, 4, &[Stuff::Wood, Stuff::Red]);
        for y in [1.0, 1.0 + tall] {
            self.mason
                .solid(&oblong(pt(x, y), 4.9, 1.0), Stuff::Gold, Form::Round, 2.0);
        }
        self.mason.beam(
            [waist - pt(6.5, 0.0), waist + pt(6.5, 0.0)],
            0.3,
            Stuff::Iron,
            2.2,
        );
        for way in [-1.0, 1.0] {
            let bearing = waist + pt(6.0 * way, 0.0);
            let foot = pt(bearing.x, self.levels(bearing.x, 1.0)[0].max(-12.0) - 1.0);
            self.mason.solid(
                &tapered(foot, [1.1, 0.5], bearing.y - foot.y),
                Stuff::Masonry,
                Form::Round,
                2.4,
            );
            self.mason
                .solid(&disc(bearing, 0.9), Stuff::Gold, Form::Ball, 2.6);
        }
        self.chief = ChiefPart {
            x,
            half: 6.0,
            top: tall,
        };
    }

    /// An iron lattice, with a gangway at its head.
    pub(super) fn mooring_mast(&mut self) {
        let tall = 6.0 + self.lofty(17.0, 20.0);
        self.mast(tall);
        self.chief = ChiefPart {
            x: 0.0,
            half: 1.0,
            top: tall,
        };
        let head = self.on_rim(0.0) + pt(0.0, tall - 2.0);
        let end = head + pt(7.0 * self.outward(), 0.0);
        self.mason.beam([head, end], 0.25, Stuff::Iron, 1.0);
        self.mason.line(
            &[
                head - pt(0.0, 3.5),
                end,
                end + pt(0.0, 1.1),
                head + pt(0.0, 1.1),
            ],
            PLAIN,
        );
    }
}
