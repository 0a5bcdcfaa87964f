//! Towers, fortresses, and what is left of them.

use super::Builder;
use super::fashion::Cap;
use super::masonry::Tower;
use crate::cliff::{Point, pt};
use crate::topo::works::mason::{FINE, PLAIN};
use crate::topo::works::outlines::{bow, oblong, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// One great tower in stages, with a turret, and a yard where there is room for one.
    pub(super) fn lone_tower(&mut self) {
        let half = self.roll(4.2, 5.6);
        let x = self.seat(half);
        let side = self.mason.dice.side();
        let [left, right] = self.spread(19.0, 7.0);

        self.mason.behind = true;
        self.curtain([left, right], 2.6, false);
        let annexe = if -left > right {
            left + 3.6
        } else {
            right - 3.6
        };
        if (annexe - x).abs() > half + 1.0 {
            let tall = self.roll(5.5, 7.5);
            self.house(self.on_rim(annexe), 3.4, tall, 0.8);
        }
        let lean = self.plan_tower(x + side * (half + 0.7), 1.9, 0.0);
        let top = self.roll(9.0, 14.0);
        self.tower(&Tower {
            top,
            floor: 0.0,
            proud: 0.6,
            ..lean
        });

        self.mason.behind = false;
        let plan = self.plan_tower(x, half, 0.0);
        let shoulder = self.roll(13.0, 16.5);
        let lower = Tower {
            floor: 0.0,
            top: shoulder,
            cap: Cap::Battlements,
            proud: 2.2,
            ..plan
        };
        let upper = Tower {
            x: x + self.roll(-0.2, 0.2) * half,
            half: half * self.roll(0.55, 0.72),
            floor: shoulder - 1.0,
            top: shoulder + self.roll(5.0, 6.5),
            proud: 1.4,
            ..plan
        };
        let peak = if self.chance(0.7) {
            let peak = self.tower(&upper);
            self.tower(&lower);
            peak
        } else {
            self.tower(&Tower {
                top: upper.top,
                cap: plan.cap,
                ..lower
            })
        };
        let level = shoulder - self.roll(2.0, 5.0);
        self.turret(pt(x - side * (half + 0.3), level), 3.2);
        self.flag(peak);
        self.doorway(
            pt((0.0_f64).clamp(x - 0.5 * half, x + 0.1 * half), 0.0),
            1.0,
            3.0,
            2.2,
        );
        self.rubble([x - half - 1.0, x + half + 1.0], 5, 2.6);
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
        self.mason.line(
            &[at + pt(-0.6 * half, -1.0), at + pt(0.6 * half, -1.0)],
            FINE,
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

    /// A keep and a hall behind a curtain wall, with towers along it and a gatehouse at the origin.
    pub(super) fn fortress(&mut self) {
        let most = self.roll(30.0, 44.0);
        let [left, right] = self.spread(most, 15.0);
        let inward = if -left > right { left } else { right };

        self.mason.behind = true;
        let keep_x = inward * self.roll(0.25, 0.45);
        let half = self.roll(4.4, 6.0).min(0.28 * (right - left));
        let keep = self.plan_tower(keep_x, half, 0.0);
        let floor = keep.floor.max(0.0);
        let keep = Tower {
            floor,
            top: floor + self.roll(14.5, 17.0),
            proud: -0.5,
            ..keep
        };
        for share in [0.72, -0.35] {
            let x = (inward * share).clamp((left + 5.0).min(0.0), (right - 5.0).max(0.0));
            let half = self.roll(3.8, 5.0);
            let tall = self.roll(8.0, 10.5);
            self.house(self.on_rim(x), half, tall, -1.0);
        }
        let stair = Tower {
            x: keep_x - inward.signum() * half,
            half: 1.6,
            top: keep.top + 2.0,
            round: true,
            ..keep
        };
        self.tower(&stair);
        let peak = self.tower(&keep);
        self.flag(peak);
        self.curtain([left, right], 5.0, false);

        for end in [left, right] {
            let count = (end.abs() / 15.0).round().max(1.0);
            for n in (1..=count as usize).filter(|_| end.abs() > 9.0) {
                let x = (end - 1.8 * end.signum()) * n as f64 / count;
                let half = self.roll(2.2, 3.1);
                let tall = self.roll(8.0, 11.5);
                let mut tower = self.plan_tower(x, half, tall);
                tower.top = tower.top.max(self.levels(x, 6.0)[1] + 7.0);
                if self.chance(0.35) {
                    tower.cap = Cap::Battlements;
                }
                let overhangs = self.levels(x, half + 1.0)[0] < tower.floor - 4.0;
                self.mason.behind = overhangs || !self.is_clear(self.on_rim(x), half);
                let peak = self.tower(&tower);
                if self.chance(0.3) {
                    self.flag(peak);
                }
            }
        }
        self.mason.behind = false;
        self.gatehouse();
    }

    fn gatehouse(&mut self) {
        let x = self.seat(5.5).clamp(-2.0, 2.0);
        let plan = self.plan_tower(x, 3.2, 0.0);
        let tall = self.roll(7.0, 8.5);
        let middle = Tower {
            floor: 0.0,
            top: tall,
            round: false,
            cap: Cap::Battlements,
            proud: 1.8,
            ..plan
        };
        self.body(&middle, &[pt(x - 3.2, tall), pt(x + 3.2, tall)]);
        self.cap(&middle);
        self.doorway(pt(x, 0.0), 1.6, 4.6, 1.8);
        for bar in [-0.9, -0.3, 0.3, 0.9] {
            self.mason.patch(
                &oblong(pt(x + bar, 2.2), 0.08, 1.7),
                Stuff::Iron,
                Form::LIT,
                1.0,
            );
        }
        self.mason
            .patch(&oblong(pt(x, 2.8), 1.4, 0.16), Stuff::Iron, Form::LIT, 1.0);
        let cap = if self.chance(0.5) {
            Cap::Battlements
        } else {
            plan.cap
        };
        for way in [-1.0, 1.0] {
            self.tower(&Tower {
                x: x + way * 4.2,
                half: 1.75,
                floor: 0.0,
                top: tall + 2.0,
                cap,
                proud: 2.5,
                ..plan
            });
        }
        self.rubble([x - 7.0, x + 7.0], 6, 2.9);
    }

    /// A broken tower, a gable with its window, and what is left of an arcade.
    pub(super) fn ruin(&mut self) {
        let most = self.roll(20.0, 30.0);
        let [left, right] = self.spread(most, 11.0);
        let (long, short) = if -left > right {
            (left, right)
        } else {
            (right, left)
        };
        self.fashion.walls = Stuff::Masonry;

        self.mason.behind = true;
        let half = self.roll(3.2, 4.4);
        let tall = self.roll(16.0, 20.5);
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
        self.rubble([left, right], 9, 2.0);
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
            Stuff::Masonry,
            Form::Round,
            0.5,
        );
        self.mason.solid(
            &oblong(pt(x, top - 0.4), 0.95, 0.5),
            Stuff::Masonry,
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
        self.mason.solid(&outline, Stuff::Masonry, Form::FRONT, 0.5);
        for inner in under {
            self.mason.line(&[inner, centre.toward(inner, 1.45)], FINE);
        }
    }

    pub(super) fn watchtower(&mut self) {
        let half = self.roll(3.0, 3.8);
        let top = self.roll(16.0, 20.0);
        let x = self.seat(half);
        let plan = self.plan_tower(x, half, 0.0);
        self.tower(&Tower {
            floor: 0.0,
            top,
            cap: Cap::Broken,
            ..plan
        });
        self.doorway(pt(x - 0.6, 0.0), 0.8, 2.5, 1.6);
        self.rubble([x - half - 2.0, x + half + 2.0], 5, 2.0);
    }

    /// An iron lattice, with stays and a lamp.
    pub(super) fn mast(&mut self, x: f64, tall: f64) {
        let foot = pt(x, self.levels(x, 1.5)[0] - 0.5);
        let head = pt(x + self.roll(-0.8, 0.8), self.ground(x) + tall);
        let leg = |way: f64, up: f64| foot.toward(head, up) + pt(way * (1.6 - 1.35 * up), 0.0);
        for (anchor, up) in self
            .spread(13.0, 10.0)
            .into_iter()
            .flat_map(|x| [(x, 0.9), (0.7 * x, 0.55)])
        {
            self.mason
                .line(&[self.on_rim(anchor), foot.toward(head, up)], FINE);
        }
        let panels = 6 + self.mason.dice.below(4);
        for n in 0..panels {
            let [low, high] = [n, n + 1].map(|n| n as f64 / panels as f64);
            self.mason.line(
                &[
                    leg(-1.0, low),
                    leg(1.0, high),
                    leg(-1.0, high),
                    leg(1.0, low),
                ],
                PLAIN,
            );
        }
        for way in [-1.0, 1.0] {
            self.mason
                .beam([leg(way, 0.0), leg(way, 1.0)], 0.13, Stuff::Iron, 0.5);
        }
        self.mason.lamp(&tapered(head, [0.45, 0.7], 1.3));
        self.mason.solid(
            &tapered(head + pt(0.0, 1.3), [1.0, 0.1], 0.7),
            Stuff::Iron,
            Form::Round,
            0.5,
        );
        self.mason.boulder(foot - pt(0.0, 0.5), [2.4, 1.6], 1.0);
    }
}
