//! Fortresses, and what is left of them.

use super::fashion::Cap;
use super::masonry::Tower;
use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, pt};
use crate::topo::works::mason::{FINE, PLAIN};
use crate::topo::works::outlines::{bow, oblong, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// A keep and a hall behind a curtain wall, with towers along it and a gatehouse at the origin.
    pub(super) fn fortress(&mut self) {
        let most = self.ambition * self.roll(30.0, 44.0);
        let [left, right] = self.spread(most, 15.0);
        let inward = if -left > right { left } else { right };

        self.mason.behind = true;
        let keep_x = inward * self.roll(0.25, 0.45);
        let half = self.roll(4.4, 6.0).min(0.28 * (right - left));
        let keep = self.plan_tower(keep_x, half, 0.0);
        let floor = keep.floor.max(0.0);
        let keep = Tower {
            floor,
            top: floor + self.lofty(14.5, 17.0),
            proud: -0.5,
            ..keep
        };
        for share in [0.72, -0.35] {
            let x = (inward * share).clamp((left + 5.0).min(0.0), (right - 5.0).max(0.0));
            let half = self.roll(3.8, 5.0);
            let tall = 3.0 + self.lofty(5.0, 7.5);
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
                let tall = 4.0 + self.lofty(4.0, 7.5);
                let mut tower = self.plan_tower(x, half, tall);
                tower.top = tower.top.max(self.levels(x, 6.0)[1] + 7.0);
                if tower.cap != Cap::Flat && self.chance(0.35) {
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
        let covered = [
            Likeness::Doorless,
            Likeness::Postern,
            Likeness::Shields,
            Likeness::Baskets,
        ];
        if self.first_of(&covered).is_some() {
            self.bastion();
        } else {
            self.gatehouse();
        }
    }

    /// A blank length of wall, flush with the drop, with at most a small door.
    fn bastion(&mut self) {
        let half = 7.5;
        let x = self.seat(half);
        let top = self.roll(7.0, 8.5);
        let plan = Tower {
            x,
            half,
            floor: 0.0,
            top,
            round: true,
            cap: Cap::Battlements,
            proud: 2.2,
        };
        let head = match self.fashion.cap {
            Cap::Flat => vec![pt(x - half, top), pt(x + half, top)],
            _ => self.merlons([x - half, x + half], top),
        };
        self.body(&plan, &head);
        self.doorway(pt(x, 0.0), 0.55, 1.7, 2.2);
        self.rubble([x - half, x + half], 6, 2.9);
        self.chief = ChiefPart { x, half, top };
    }

    /// Low casemates, sunk in the rim, with slits and a cupola.
    pub(super) fn bunker(&mut self) {
        let [left, right] = self.spread(22.0, 9.0);
        for (x, half, tall) in [
            (0.65 * left, 5.0, 4.2),
            (0.65 * right, 4.5, 3.8),
            (self.seat(7.0), 7.5, 6.5),
        ] {
            self.mason.behind = half < 7.0;
            let roof = pt(x, self.ground(x) + tall);
            let cupola = bow(
                roof + pt(0.2 * half, 0.0),
                [0.35 * half, 0.28 * half],
                0.0,
                180.0,
            );
            self.mason.solid(&cupola, Stuff::Iron, Form::Ball, 1.0);
            let head = [
                pt(-half, -1.2),
                pt(1.0 - half, 0.0),
                pt(half - 1.0, 0.0),
                pt(half, -1.2),
            ];
            let plan = Tower {
                top: roof.y,
                round: false,
                ..self.plan_tower(x, half, 0.0)
            };
            self.body(&plan, &head.map(|at| roof + at));
            self.mason
                .hole(&oblong(roof - pt(0.3 * half, 2.4), 0.45 * half, 0.6));
            self.chief = ChiefPart {
                x,
                half,
                top: roof.y,
            };
        }
        self.mason
            .wheel(pt(self.chief.x - 2.0, 1.8), 1.1, Stuff::Iron, 2.0);
        self.flag(pt(self.chief.x - 4.0, self.chief.top));
    }

    /// Stakes along the rim, with a watch-house on legs at each end.
    pub(super) fn stockade(&mut self) {
        let [left, right] = self.spread(22.0, 8.0);
        self.mason.behind = true;
        self.house(self.on_rim(0.3 * (left + right)), 5.0, 7.0, -1.0);
        for end in [left + 2.0, right - 2.0] {
            let floor = self.on_rim(end) + pt(0.0, 9.0);
            for way in [-1.0, 1.0] {
                let foot = self.on_rim(end + 1.8 * way) - pt(0.0, 1.0);
                self.mason.beam(
                    [foot, floor + pt(1.2 * way, 0.0)],
                    0.2,
                    self.fashion.walls,
                    0.5,
                );
            }
            self.mason.at(floor, 1.2, |mason| mason.hut());
        }
        self.palisade([left, right], 5.0);
        self.chief = ChiefPart {
            x: 0.0,
            half: 0.4 * (right - left),
            top: 5.0,
        };
    }

    pub(super) fn palisade(&mut self, [left, right]: [f64; 2], tall: f64) {
        let stuff = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(Stuff::Wood);
        for n in 0..((right - left) / 2.6) as usize {
            let x = left + 2.6 * n as f64;
            let [low, high] = self.levels(x + 1.0, 1.3);
            self.mason.stakes(
                [x, x + 1.96].map(|x| pt(x, low - 1.0)),
                tall + 1.0 + high - low,
                stuff,
            );
        }
    }

    fn gatehouse(&mut self) {
        let x = self.seat(5.5).clamp(-2.0, 2.0);
        let plan = self.plan_tower(x, 3.2, 0.0);
        let tall = self.roll(7.0, 8.5);
        let middle = Tower {
            floor: 0.0,
            top: tall,
            round: false,
            cap: if plan.cap == Cap::Flat {
                Cap::Flat
            } else {
                Cap::Battlements
            },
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
        self.chief = ChiefPart {
            x,
            half: 5.5,
            top: tall,
        };
        let cap = if plan.cap != Cap::Flat && self.chance(0.5) {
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
    pub(super) fn mast(&mut self, tall: f64) {
        let foot = pt(0.0, self.levels(0.0, 1.5)[0] - 0.5);
        let head = pt(self.roll(-0.8, 0.8), self.ground(0.0) + tall);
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
