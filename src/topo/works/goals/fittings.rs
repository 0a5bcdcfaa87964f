//! What a table adds to any goal, because its text names it.

use super::{Builder, ChiefPart};
use crate::cliff::{Goal, Likeness, Point, pt};
use crate::topo::works::mason::{FINE, HEAVY, PLAIN};
use crate::topo::works::outlines::{bow, disc, oblong, rod, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    pub(super) fn fittings(&mut self) {
        let ChiefPart { x, half, top } = self.chief;
        let head = pt(x, top);
        let out = self.outward();
        let beside = self.on_rim(x - out * (half + 2.0));
        self.mason.behind = false;
        for likeness in &self.sight.drawn_as.goal {
            match likeness {
                Likeness::Hoist | Likeness::Cage => self.jib(*likeness == Likeness::Cage),
                Likeness::Beacon => self.fire_basket(head),
                Likeness::Aerial => self.aerial(head),
                Likeness::Cable => self.stays(),
                Likeness::Ladder => {
                    let foot = pt(
                        x + 0.4 * half,
                        if self.has(Likeness::Doorless) {
                            0.35 * top
                        } else {
                            0.0
                        },
                    );
                    self.mason.ladder(foot, pt(foot.x, top));
                }
                // A wrecked wheel is the goal itself.
                Likeness::Wheel if matches!(self.sight.goal, Some((Goal::Wreck, _))) => {}
                Likeness::Wheel => self.treadwheel(x + out * (half + 2.5), 3.6),
                Likeness::Scaffold => self.scaffold(),
                Likeness::Shields | Likeness::Baskets | Likeness::Skulls => self.hang(*likeness),
                Likeness::Chute => self.chute(pt(x + 0.3 * half, 0.3 * top)),
                Likeness::Lamps => {
                    for way in [-1.0, 1.0] {
                        let foot = self.on_rim(x + way * (half + 1.0));
                        self.mason
                            .within(foot, 0.0, [-1.7 * way, 2.1], |mason| mason.lantern());
                    }
                }
                Likeness::Sails => self.sails(pt(x, 0.85 * top)),
                Likeness::Bones => self.boneyard(),
                Likeness::Heap => {
                    let stuffs = [Stuff::Rust, Stuff::Iron, Stuff::Thatch, Stuff::Wood];
                    self.mason
                        .pile(self.on_rim(x + 0.6 * half) - pt(0.0, 0.5), 1.15, 5, &stuffs);
                }
                Likeness::Cairn => {
                    self.mason
                        .pile(beside - pt(0.0, 0.5), 1.0, 4, &[Stuff::Masonry])
                }
                Likeness::Smoke => self.mason.smoke(head),
                Likeness::Boulder => {
                    self.mason
                        .boulder(head - pt(0.0, 1.0), [half.min(3.0) + 1.0, 5.0], 3.0)
                }
                _ => {}
            }
        }
    }

    /// Toward the side where the rim falls away sooner.
    pub(super) fn outward(&self) -> f64 {
        let ChiefPart { x, half, .. } = self.chief;
        let [left, right] = [-1.0, 1.0].map(|way| self.ground(x + way * (half + 7.0)));
        if left < right { -1.0 } else { 1.0 }
    }

    fn jib(&mut self, has_cage: bool) {
        let ChiefPart { x, half, top } = self.chief;
        let out = self.outward();
        let root = pt(x + out * (half - 1.0), 0.8 * top);
        let tip = root + pt(out * 6.5, 1.5);
        self.mason.beam(
            [root - pt(0.0, 4.0), root.toward(tip, 0.65)],
            0.2,
            Stuff::Wood,
            2.6,
        );
        self.mason.beam([root, tip], 0.3, Stuff::Wood, 2.8);
        let hook = tip - pt(0.0, self.roll(2.5, 5.0));
        self.mason.line(&[tip, hook], PLAIN);
        if has_cage {
            self.mason.cage(hook, 3.2);
        } else {
            self.mason
                .block(hook - pt(0.0, 1.7), [1.2, 1.7], Stuff::Masonry, 2.4);
        }
    }

    /// Stacked, and not yet lit.
    fn fire_basket(&mut self, foot: Point) {
        let floor = foot + pt(0.0, 1.6);
        self.mason.beam([foot, floor], 0.4, Stuff::Iron, 1.5);
        for log in -3..=3 {
            let tip = floor + pt(0.6 * f64::from(log), self.roll(2.8, 3.8));
            self.mason.beam(
                [floor + pt(0.25 * f64::from(log), 0.2), tip],
                0.22,
                Stuff::Wood,
                1.5,
            );
        }
        let basket = tapered(floor, [1.1, 2.1], 2.2);
        for bar in 0..=4 {
            let share = f64::from(bar) / 4.0;
            self.mason.line(
                &[
                    basket[0].toward(basket[3], share),
                    basket[1].toward(basket[2], share),
                ],
                HEAVY,
            );
        }
        self.mason
            .beam([basket[1], basket[2]], 0.15, Stuff::Tar, 1.8);
    }

    fn aerial(&mut self, foot: Point) {
        let head = foot + pt(0.0, 8.5);
        self.mason.beam([foot, head], 0.12, Stuff::Iron, 1.0);
        for (down, half) in [(0.4, 1.2), (1.6, 1.8), (2.8, 2.4)] {
            self.mason
                .line(&[head + pt(-half, -down), head + pt(half, -down)], PLAIN);
        }
        for way in [-1.0, 1.0] {
            self.mason.line(
                &[
                    head - pt(0.0, 3.5),
                    foot + pt(way * 0.8 * self.chief.half, 0.0),
                ],
                FINE,
            );
        }
    }

    /// One cable holds back what leans. What does not is guyed on both sides.
    fn stays(&mut self) {
        let ChiefPart { x, top, .. } = self.chief;
        let [left, right] = self.spread(20.0, 12.0);
        let inland = if self.outward() < 0.0 { right } else { left };
        let ends = if self.has(Likeness::Leaning) {
            vec![inland]
        } else {
            vec![left, right]
        };
        for end in ends {
            let anchor = self.on_rim(end);
            let cable = [
                pt(x + 0.5 * self.chief.half * (end - x).signum(), 0.85 * top),
                anchor,
            ];
            self.mason
                .solid(&rod(&cable, [0.16; 2]), Stuff::Thatch, Form::LIT, 2.6);
            self.mason.post(anchor - pt(0.0, 0.8), 2.2, 0.3);
        }
    }

    pub(super) fn treadwheel(&mut self, x: f64, radius: f64) {
        // Where the rim falls away, its legs are stepped back on to it.
        let [left, right] = self.spread(x.abs() + radius + 1.0, 2.0 * radius);
        let x = x.clamp(left, right);
        let hub = pt(x, self.ground(x).max(-3.0) + radius + 0.4);
        for way in [-1.0, 1.0] {
            let foot = self.on_rim((x + 0.6 * way * radius).clamp(left - 1.0, right + 1.0));
            self.mason
                .beam([foot - pt(0.0, 1.0), hub], 0.3, Stuff::Wood, 2.4);
        }
        self.mason.wheel(hub, radius, Stuff::Wood, 2.8);
        let leaves = hub + pt(self.outward() * radius, 0.0);
        self.mason.line(&[leaves, leaves - pt(0.0, 11.0)], PLAIN);
    }

    fn scaffold(&mut self) {
        let ChiefPart { x, half, top } = self.chief;
        let poles = [-1.0, -0.35, 0.35, 1.0].map(|out| x + out * (half + 1.0));
        for pole in poles {
            let foot = self.on_rim(pole) - pt(0.0, 1.0);
            let head = pt(pole + self.roll(-0.3, 0.3), top + self.roll(1.5, 3.0));
            self.mason.beam([foot, head], 0.13, Stuff::Wood, 3.0);
        }
        for lift in 1..=(top / 2.6) as usize {
            let y = 2.6 * lift as f64;
            self.mason.beam(
                [pt(poles[0] - 0.8, y), pt(poles[3] + 0.8, y)],
                0.17,
                Stuff::Wood,
                3.2,
            );
            self.mason.line(
                &[pt(poles[lift % 3], y), pt(poles[lift % 3 + 1], y - 2.6)],
                PLAIN,
            );
        }
    }

    /// Rows of something, all over the front.
    fn hang(&mut self, what: Likeness) {
        let ChiefPart { x, half, top } = self.chief;
        let step = if what == Likeness::Baskets { 3.2 } else { 1.35 };
        let across = (2.0 * half / step) as usize;
        for row in 0..((top - 1.2) / step) as usize {
            for n in 0..across - (row % 2).min(across) {
                let out = (n as f64 + 0.5 + 0.5 * (row % 2) as f64) * step - half;
                let at = pt(x + out, 1.0 + step * row as f64);
                if out.abs() < 1.5 && at.y < 3.4 {
                    continue;
                }
                match what {
                    Likeness::Skulls => self.mason.skull(at, 0.5),
                    Likeness::Baskets => {
                        self.mason.line(&[pt(at.x, top), at], FINE);
                        let basket = bow(at + pt(0.0, 0.6), [0.7, 1.2], 0.0, 340.0);
                        self.mason.solid(&basket, Stuff::Thatch, Form::Ball, 3.0);
                    }
                    _ => {
                        let paints = [
                            Stuff::Red,
                            Stuff::Gold,
                            Stuff::Slate,
                            Stuff::Wood,
                            Stuff::Plaster,
                        ];
                        let paint = *self.mason.dice.pick(&paints);
                        self.mason.solid(&disc(at, 0.75), paint, Form::Ball, 2.9);
                        self.mason.blot(&disc(at, 0.14));
                    }
                }
            }
        }
    }

    fn chute(&mut self, mouth: Point) {
        let lip = [mouth - pt(0.8, 0.0), mouth + pt(0.8, 0.0)];
        self.mason
            .runs(lip, 20.0, crate::scene::Colour::hex(0x5a4326), 9);
        self.mason.solid(
            &tapered(mouth, [1.2, 0.9], 2.4),
            self.fashion.walls,
            Form::Round,
            3.2,
        );
        self.mason.hole(&oblong(mouth, 0.7, 1.0));
    }

    fn sails(&mut self, hub: Point) {
        let turn = self.roll(20.0, 70.0);
        for sail in 0..4 {
            self.mason
                .within(hub, turn + 90.0 * f64::from(sail), [1.0; 2], |mason| {
                    mason.solid(
                        &oblong(pt(0.9, 1.8), 0.9, 5.6),
                        Stuff::Canvas,
                        Form::LIT,
                        3.2,
                    );
                    mason.planks([1.8, 7.4].map(|y| [pt(0.0, y), pt(1.8, y)]), 6);
                    mason.beam([pt(0.0, 0.0), pt(0.0, 7.8)], 0.14, Stuff::Wood, 3.3);
                });
        }
    }

    fn boneyard(&mut self) {
        let ChiefPart { x, half, .. } = self.chief;
        self.mason.ribs(pt(x - 0.8 * half, 0.0), 3.2);
        for _ in 0..12 {
            let at = pt(x + self.roll(-half, half), self.roll(0.0, 1.3));
            self.mason.bone(at, 1.0);
        }
        self.mason.at(pt(x + 0.7 * half, 1.5), 0.11, |mason| {
            mason.part("skull", Stuff::Bone)
        });
    }
}
