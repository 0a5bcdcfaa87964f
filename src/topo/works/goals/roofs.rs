//! How towers end: battlements, spires, domes and flags.

use super::Builder;
use super::fashion::Cap;
use super::masonry::Tower;
use crate::cliff::{Point, pt};
use crate::topo::stroke::between;
use crate::topo::works::mason::{FINE, PLAIN};
use crate::topo::works::outlines::{bent, corners, curve, disc, oblong, tapered};
use crate::topo::works::{Form, Stuff};

impl Builder<'_> {
    /// Gives the highest point.
    pub(super) fn cap(&mut self, tower: &Tower) -> Point {
        let Tower {
            x,
            half,
            top,
            proud,
            ..
        } = *tower;
        let at = pt(x, top);
        let roofs = self.fashion.roofs;
        match tower.cap {
            Cap::Broken => at,
            Cap::Flat => self.gallery(tower, false),
            Cap::Battlements => self.gallery(tower, true),
            Cap::Spire => {
                let at = if half > 2.2 && self.chance(0.5) {
                    self.gallery(tower, false)
                } else {
                    at
                };
                let tall = (half * self.roll(1.7, 2.5)).min(8.0);
                self.roof(at, [half + 0.9, 0.0], tall, 0.14, tower)
            }
            Cap::Eaves => {
                self.mason.solid(
                    &oblong(at - pt(0.0, 1.5), half + 0.1, 1.5),
                    Stuff::Red,
                    Form::Round,
                    proud,
                );
                let upper = self.roof(at, [half + 1.6, 0.55 * half], 1.5, 0.3, tower);
                self.mason.solid(
                    &oblong(upper, 0.55 * half, 1.7),
                    self.fashion.walls,
                    Form::Round,
                    proud,
                );
                self.window(upper + pt(-0.1 * half, 0.2), 0.32, 0.9);
                self.roof(
                    upper + pt(0.0, 1.6),
                    [0.55 * half + 1.3, 0.0],
                    2.4,
                    0.3,
                    tower,
                )
            }
            Cap::Dome | Cap::Onion => {
                let radius = (0.92 * half).min(3.6);
                let at = self.gallery(tower, false);
                let (swell, tall) = if tower.cap == Cap::Onion {
                    (0.5, 2.0 * radius)
                } else {
                    (0.0, 1.1 * radius)
                };
                let side = |way: f64| {
                    curve(10, |up| {
                        let ball = Point::heading(-70.0 * swell + (90.0 + 70.0 * swell) * up);
                        let point = 1.2 * swell * up * up * up * up * up;
                        let rise = (ball.y + 1.15 * swell + point) / (1.0 + 2.35 * swell);
                        at + pt(
                            way * radius * (1.0 + 0.4 * swell) * ball.x * (1.0 - point),
                            tall * rise,
                        )
                    })
                };
                self.mason
                    .solid(&between(&side(-1.0), &side(1.0)), roofs, Form::Round, proud);
                for rib in [-0.55, 0.0, 0.55] {
                    self.mason.line(&side(rib), FINE);
                }
                self.finial(at + pt(0.0, tall))
            }
        }
    }

    /// A parapet that stands out on corbels. Gives the middle of its top.
    fn gallery(&mut self, tower: &Tower, crenellated: bool) -> Point {
        let Tower { x, top, proud, .. } = *tower;
        let half = tower.half + 0.55;
        let span = [x - half, x + half];
        let head = if crenellated {
            self.merlons(span, top + 0.9)
        } else {
            span.map(|x| pt(x, top + 0.9)).into()
        };
        let foot = corners(&[
            x + half,
            top - 0.4,
            x + tower.half,
            top - 1.3,
            x - tower.half,
            top - 1.3,
            x - half,
            top - 0.4,
        ]);
        self.mason.solid(
            &[head, foot].concat(),
            self.fashion.walls,
            Form::Round,
            proud + 0.6,
        );
        let corbels = (2.0 * tower.half / 0.85).round().max(2.0);
        for n in 0..corbels as usize {
            let across = tower.half * (2.0 * (n as f64 + 0.5) / corbels - 1.0);
            self.mason
                .blot(&tapered(pt(x + across, top - 1.2), [0.2, 0.16], 0.7));
        }
        pt(x, top + 0.9)
    }

    /// A roof whose sides sag, from one half width at its eaves to another at its top. Gives its highest point.
    pub(super) fn roof(
        &mut self,
        at: Point,
        [eaves, ridge]: [f64; 2],
        tall: f64,
        sag: f64,
        under: &Tower,
    ) -> Point {
        let flick = if sag > 0.2 { 0.55 } else { 0.0 };
        let slope = |way: f64| {
            let from = at + pt(way * eaves, flick * way.abs() - 0.2);
            bent(
                from,
                at + pt(way * ridge, tall),
                pt(-way * sag * (eaves - ridge) * 0.5, -sag * tall * 0.5),
            )
        };
        let verge = [at + pt(0.75 * eaves, -0.25), at + pt(-0.75 * eaves, -0.25)];
        let outline = [&between(&slope(-1.0), &slope(1.0))[..], &verge].concat();
        self.mason
            .solid(&outline, self.fashion.roofs, Form::Round, under.proud + 0.9);
        for way in [-0.62, -0.2, 0.35, 0.7] {
            let rafter = slope(way);
            let long = 4 + self.mason.dice.below(4);
            self.mason.line(&rafter[..long], FINE);
        }
        let top = at + pt(0.0, tall);
        if ridge > 0.0 { top } else { self.finial(top) }
    }

    fn finial(&mut self, at: Point) -> Point {
        self.mason
            .line(&[at - pt(0.0, 0.2), at + pt(0.0, 1.1)], PLAIN);
        self.mason
            .solid(&disc(at + pt(0.0, 0.25), 0.28), Stuff::Gold, Form::LIT, 1.0);
        at
    }

    /// The holder's flag, if there is one, on a staff that stands at `at`.
    pub(super) fn flag(&mut self, at: Point) {
        let Some(cloth) = self.fashion.banner else {
            return;
        };
        let head = at + pt(0.0, 3.3);
        let fly = self.roll(3.0, 4.4);
        self.mason
            .line(&[at - pt(0.0, 0.6), head + pt(0.0, 0.2)], PLAIN);
        self.mason.pennon(head, [fly, 1.5], cloth);
    }
}
