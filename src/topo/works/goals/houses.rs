//! Houses, which stand on the rim and cling to the face below it.

use super::Builder;
use super::fashion::Cap;
use super::masonry::Tower;
use crate::cliff::{Likeness, Point, pt};
use crate::order::Order;
use crate::topo::stroke::shifted;
use crate::topo::works::mason::FINE;
use crate::topo::works::outlines::{corners, oblong};
use crate::topo::works::{Form, Stuff};

const STOREY: f64 = 2.7;

impl Builder<'_> {
    /// A house whose floor is at `at`. One behind the rim has walls down to the rock.
    pub(super) fn house(&mut self, at: Point, half: f64, tall: f64, proud: f64) {
        let cellar = if self.mason.behind {
            at.y - self.levels(at.x, half)[0] + 1.0
        } else {
            0.0
        };
        let usual =
            *self
                .mason
                .dice
                .pick(&[self.fashion.walls, self.fashion.walls, Stuff::Plaster]);
        let walls = Stuff::named(&self.sight.drawn_as.goal).unwrap_or(usual);
        let gable = half * self.roll(0.55, 0.72);
        let corner = 2.0 * gable - half;
        let rise = (self.fashion.pitch * gable * self.roll(0.9, 1.2)).min(3.4);
        let placed = |numbers: &[f64]| shifted(&corners(numbers), at);
        let apex = gable - half;

        let side = placed(&[corner, -cellar, corner, tall, half, tall, half, -cellar]);
        let front = placed(&[
            -half,
            -cellar,
            -half,
            tall,
            apex,
            tall + rise,
            corner,
            tall,
            corner,
            -cellar,
        ]);
        self.mason.solid(&side, walls, Form::Flat(0.56), proud);
        self.mason.solid(&front, walls, Form::Flat(0.08), proud);
        for storey in 0..(tall / STOREY).max(1.0) as usize {
            let sill = at.y + tall - 1.9 - STOREY * storey as f64;
            let across = (gable / 0.85).max(1.0) as usize;
            for n in 0..across {
                if self.chance(0.8) {
                    let x = at.x - half + 2.0 * gable * (n as f64 + 0.5) / across as f64;
                    self.window(pt(x, sill), 0.32, 1.1);
                }
            }
            self.mason
                .blot(&oblong(pt(at.x + (corner + half) / 2.0, sill), 0.2, 0.9));
        }
        if rise < 0.3 {
            self.mason.solid(
                &oblong(at + pt(0.0, tall), half + 0.25, 0.5),
                walls,
                Form::Round,
                proud + 0.4,
            );
            for n in 0..(half / 0.5) as usize {
                self.mason.blot(&oblong(
                    at + pt(n as f64 - half + 0.5, tall - 0.45),
                    0.12,
                    0.24,
                ));
            }
            return;
        }
        if self.chance(0.45) {
            let stack = at + pt(0.3 * half, tall + 0.6 * rise);
            self.mason.solid(
                &oblong(stack, 0.35, 0.4 * rise + 1.2),
                Stuff::Masonry,
                Form::Round,
                proud,
            );
            if self.is_lived_in() && self.chance(0.5) {
                self.mason.smoke(stack + pt(0.0, 0.4 * rise + 1.3));
            }
        }
        let ridge = tall + rise + 0.35;
        let eaves = tall - 0.35;
        let slope = placed(&[
            apex,
            ridge,
            half - 0.6 * gable,
            ridge,
            half + 0.55,
            eaves,
            corner + 0.3,
            eaves,
        ]);
        let roofs = self.fashion.roofs;
        self.mason
            .solid(&slope, roofs, Form::Flat(0.3), proud + 0.6);
        for share in [0.3, 0.55, 0.8] {
            self.mason.line(
                &[
                    slope[0].toward(slope[3], share),
                    slope[1].toward(slope[2], share),
                ],
                FINE,
            );
        }
        self.mason.beam(
            [
                at + pt(-half - 0.5, eaves + 0.15),
                at + pt(apex, ridge - 0.15),
            ],
            0.2,
            roofs,
            proud + 0.6,
        );
    }

    /// Houses on struts, wherever the face under the rim is free.
    pub(super) fn cling(&mut self, [left, right]: [f64; 2], count: usize) {
        let mut floors: Vec<Point> = Vec::new();
        for _ in 0..12 * count {
            let x = self.roll(left - 5.0, right + 5.0);
            let at = pt(x, self.levels(x, 2.5)[0] - self.roll(4.5, 14.0));
            let is_free = floors.iter().all(|other| other.distance(at) > 4.6);
            let is_near = at.y > -24.0 && at.y > 6.0 - self.origin.y;
            if floors.len() < count && is_free && is_near && self.is_clear(at + pt(0.0, 1.8), 4.6) {
                floors.push(at);
            }
        }
        floors.order_by(|a, b| b.y.total_cmp(&a.y));
        for at in floors {
            let half = self.roll(2.1, 3.1);
            let tall = self.roll(2.8, 4.2);
            let rail = half + 0.9;
            let foot = at + pt(0.3 - rail, 0.0);
            let head = foot + pt(0.0, (self.ground(at.x - rail) - at.y).clamp(1.0, 9.0));
            self.mason.ladder(foot, head);
            self.house(at, half, tall, 1.5);
            self.mason.staging(at, rail);
            self.mason
                .line(&shifted(&oblong(pt(0.0, 0.0), rail, 0.9), at), FINE);
        }
    }

    pub(super) fn village(&mut self) {
        let most = self.ambition * self.roll(24.0, 36.0);
        let [left, right] = self.spread(most, 14.0);
        self.mason.behind = true;
        if self.has(Likeness::Palisade) {
            self.palisade([left, right], 7.5);
        }
        use Likeness::{Beehives, Huts, Kites, Sheds, Stilts, Turf};
        if let Some(sort) = self.first_of(&[Huts, Turf, Stilts, Beehives, Sheds, Kites]) {
            return self.hamlet(sort, [left, right]);
        }
        let x = self.roll(0.4 * left, 0.4 * right);
        let tall = 6.0 + self.lofty(5.0, 7.0);
        let belfry = self.plan_tower(x, 1.9, tall);
        let peak = self.tower(&Tower {
            proud: -1.2,
            ..belfry
        });
        if belfry.cap == Cap::Battlements {
            self.flag(peak);
        }
        // The back row is taller, and keeps to the middle, so that the roofs pile up.
        for (share, tall, proud) in [(0.62, 7.5 * self.ambition, -0.8), (1.0, 3.9, 0.6)] {
            let mut x = share * left;
            while x < share * right - 2.0 {
                let half = self.roll(1.9, 4.0);
                let tall = tall * self.roll(0.7, 1.45);
                let [low, high] = self.levels(x + half, half);
                self.house(pt(x + half, 0.7 * high + 0.3 * low), half, tall, proud);
                x += half * self.roll(1.6, 2.4);
            }
        }
        self.mason.behind = false;
        let count = 2 + self.mason.dice.below(5);
        self.cling([left, right], count);
    }
}
