//! Temples, each on its terrace.

use super::fashion::Cap;
use super::masonry::Tower;
use super::{Builder, ChiefPart};
use crate::cliff::{Likeness, Point, along, pt};
use crate::topo::works::mason::FINE;
use crate::topo::works::outlines::{bent, disc, oblong, tapered};
use crate::topo::works::{Form, Stuff};

const TERRACE_HEIGHT: f64 = 1.6;

impl Builder<'_> {
    /// A temple, with the cells of those who keep it.
    pub(super) fn shrine(&mut self) {
        let [left, right] = self.spread(20.0, 10.0);
        use Likeness::{Canopy, Cell, Chapel, Dome, Porch, Throne};
        let form = self.first_of(&[Cell, Chapel, Dome, Porch, Canopy, Throne]);
        // What a table has described stands alone.
        let is_monastery = form.is_none();
        self.mason.behind = true;
        for end in [left, right]
            .into_iter()
            .filter(|end| is_monastery && end.abs() > 12.0)
        {
            let wing = 8.5 * end.signum();
            let tall = self.roll(4.0, 7.0);
            self.house(pt(wing, self.levels(wing, 3.0)[1]), 3.2, tall, 0.0);
        }
        self.mason.behind = false;
        self.cling([left, right], 3 * usize::from(is_monastery));

        let (floor, half) = self.terrace();
        let is_domed = self.chance(0.35);
        let top = match (form, self.fashion.cap) {
            (Some(Cell), _) => self.cell(floor, half - 1.2),
            (Some(Porch | Canopy | Throne), _) => self.porch(floor, half - 1.0),
            (Some(Chapel), _) => self.chapel(floor, half - 1.5),
            (Some(Dome), _) | (_, Cap::Dome | Cap::Onion) => self.rotunda(floor, half - 1.2),
            (_, Cap::Eaves) => self.pagoda(floor, half - 1.5),
            _ if is_domed => self.rotunda(floor, half - 1.2),
            _ => self.chapel(floor, half - 1.5),
        };
        self.chief = ChiefPart {
            x: floor.x,
            half: half - 2.0,
            top: top.y.min(9.0),
        };
        if is_monastery && (self.is_lived_in() || self.fashion.cap == Cap::Eaves) {
            for end in [left, right]
                .into_iter()
                .filter(|end| (end - floor.x).abs() > half + 2.0)
            {
                self.bunting(top - pt(0.0, 1.0), self.on_rim(end));
            }
        }
    }

    /// A level floor with steps up to it. Gives its middle and its half width.
    pub(super) fn terrace(&mut self) -> (Point, f64) {
        let [left, right] = self.spread(20.0, 10.0);
        let half = self.roll(5.5, 7.0).min(0.5 * (right - left) + 1.0).max(4.5);
        let floor = pt(self.seat(half), TERRACE_HEIGHT);
        let terrace = Tower {
            x: floor.x,
            half,
            floor: 0.0,
            top: floor.y,
            round: false,
            cap: Cap::Broken,
            proud: 2.6,
        };
        self.body(&terrace, &[floor - pt(half, 0.0), floor + pt(half, 0.0)]);
        for step in (0..4).map(f64::from) {
            let tread = oblong(floor - pt(0.0, 0.5 * step + 0.5), 1.3 + 0.3 * step, 0.5);
            self.mason.solid(&tread, Stuff::Masonry, Form::LIT, 2.8);
        }
        (floor, half)
    }

    /// One low room, under a dome or a plain roof.
    fn cell(&mut self, floor: Point, half: f64) -> Point {
        let eaves = floor + pt(0.0, 5.2);
        let plan = Tower {
            x: floor.x,
            half,
            floor: floor.y,
            top: eaves.y,
            round: false,
            cap: Cap::Dome,
            proud: 1.6,
        };
        self.mason
            .block(floor, [half, 5.2], self.fashion.walls, 1.6);
        self.doorway(floor, 0.9, 2.8, 1.6);
        self.mason.flame(floor + pt(0.0, 0.6), 1.0);
        if self.has(Likeness::Dome) {
            self.cap(&plan);
        } else {
            self.roof(eaves, [half + 1.2, 0.0], 3.6, 0.12, &plan);
        }
        eaves
    }

    /// A roof on columns, over a door, a slab or a throne.
    fn porch(&mut self, floor: Point, half: f64) -> Point {
        const UNIT: f64 = 0.13;
        let tall = if self.has(Likeness::Canopy) { 4.2 } else { 8.0 };
        if self.has(Likeness::Throne) {
            let throne = [
                -1.9, 0.0, -1.9, 2.6, -1.2, 2.6, -1.2, 5.0, 0.0, 6.2, 1.2, 5.0, 1.2, 2.6, 1.9, 2.6,
                1.9, 0.0,
            ];
            self.mason
                .shape(floor, &throne, Stuff::Canvas, Form::Round, 0.8);
        } else if self.has(Likeness::Canopy) {
            self.mason.block(floor, [2.2, 1.5], Stuff::Slate, 0.8);
        } else {
            self.mason.solid(
                &oblong(floor, half - 0.5, tall),
                self.fashion.walls,
                Form::DARK,
                0.2,
            );
            self.mason.hole(&self.fashion.arch.over(floor, 1.0, 4.2));
        }
        let columns = if self.has(Likeness::Porch) { 4 } else { 2 };
        self.mason.at(floor, UNIT, |mason| {
            mason.portico((half - 0.6) / UNIT, tall / UNIT, columns)
        });
        floor + pt(0.0, tall)
    }

    /// Gives its highest point, as the other temples do.
    fn pagoda(&mut self, floor: Point, half: f64) -> Point {
        let storeys = 3 + usize::from(self.ambition > 0.9 && self.chance(0.5));
        let plan = Tower {
            proud: 1.6,
            ..self.plan_tower(floor.x, half, 0.0)
        };
        let mut at = floor;
        for storey in 0..storeys {
            let half = half * (1.0 - 0.19 * storey as f64);
            let tall = if storey == 0 { 4.0 } else { 2.5 };
            self.mason
                .solid(&oblong(at, half, tall), Stuff::Plaster, Form::Round, 1.6);
            for post in [-0.9, -0.35, 0.35, 0.9] {
                self.mason.solid(
                    &oblong(at + pt(post * half, 0.0), 0.2, tall),
                    Stuff::Red,
                    Form::FRONT,
                    1.7,
                );
            }
            self.window(at, 0.2 * half, 0.65 * tall);
            let (ridge, rise) = if storey + 1 == storeys {
                (0.0, 3.4)
            } else {
                (0.72 * half, 1.5)
            };
            at = self.roof(at + pt(0.0, tall), [half + 2.0, ridge], rise, 0.3, &plan);
        }
        at
    }

    fn rotunda(&mut self, floor: Point, half: f64) -> Point {
        let cap = if self.fashion.cap == Cap::Onion {
            Cap::Onion
        } else {
            Cap::Dome
        };
        let tall = self.roll(5.5, 7.0);
        let plan = Tower {
            x: floor.x,
            half: 0.72 * half,
            floor: floor.y + tall,
            top: floor.y + tall + 5.0,
            round: true,
            cap,
            proud: 1.2,
        };
        let side = self.mason.dice.side();
        let minaret = Tower {
            x: floor.x + side * (half - 0.2),
            half: 1.0,
            top: 10.0 + self.lofty(6.0, 9.0),
            floor: floor.y,
            proud: 0.5,
            ..plan
        };
        self.mason.behind = true;
        if !self.has(Likeness::Dome) {
            self.tower(&minaret);
        }
        self.mason.behind = false;
        self.mason.solid(
            &oblong(floor + pt(0.0, tall), plan.half, 5.0),
            self.fashion.walls,
            Form::Round,
            1.2,
        );
        for out in [-0.6, -0.1, 0.45] {
            self.window(floor + pt(out * plan.half, tall + 1.7), 0.35, 1.6);
        }
        let top = self.cap(&plan);
        self.mason.solid(
            &oblong(floor, half - 0.3, tall),
            self.fashion.walls,
            Form::DARK,
            0.8,
        );
        self.mason.hole(&self.fashion.arch.over(floor, 0.9, 3.6));
        for out in [-0.92, -0.62, -0.24, 0.24, 0.62, 0.92] {
            let foot = floor + pt(out * half, 0.0);
            self.mason.solid(
                &tapered(foot, [0.4, 0.32], tall),
                Stuff::Plaster,
                Form::FRONT,
                1.6,
            );
        }
        self.mason.solid(
            &oblong(floor + pt(0.0, tall), half + 0.3, 1.0),
            Stuff::Plaster,
            Form::Round,
            2.2,
        );
        top
    }

    fn chapel(&mut self, floor: Point, half: f64) -> Point {
        let side = self.mason.dice.side();
        let plan = self.plan_tower(floor.x + side * (half - 0.6), 2.0, 0.0);
        let steeple = Tower {
            floor: floor.y,
            top: 6.0 + self.lofty(8.5, 11.5),
            cap: Cap::Spire,
            proud: 1.0,
            ..plan
        };
        self.mason.behind = true;
        let top = self.tower(&steeple);
        self.mason.behind = false;
        let tall = self.roll(5.5, 7.0);
        let nave = floor - pt(side * 0.8, 0.0);
        let half = half - 0.6;
        let apex = nave + pt(0.0, tall + 1.25 * half);
        let gable = [
            nave - pt(half, 0.0),
            nave + pt(-half, tall),
            apex,
            nave + pt(half, tall),
            nave + pt(half, 0.0),
        ];
        self.mason
            .solid(&gable, self.fashion.walls, Form::Flat(0.08), 1.7);
        for way in [-1.0, 1.0] {
            let buttress = tapered(nave + pt(way * half, 0.0), [0.75, 0.35], 0.8 * tall);
            self.mason
                .solid(&buttress, Stuff::Masonry, Form::Round, 2.2);
            self.mason.beam(
                [nave + pt(way * (half + 0.7), tall - 0.7), apex],
                0.35,
                self.fashion.roofs,
                2.4,
            );
        }
        let rose = nave + pt(0.0, tall + 0.2);
        self.mason
            .solid(&disc(rose, 1.5), Stuff::Masonry, Form::LIT, 1.8);
        for petal in 0..6 {
            self.mason.blot(&disc(
                rose + Point::heading(60.0 * f64::from(petal)) * 0.8,
                0.34,
            ));
        }
        self.doorway(nave, 1.0, 3.3, 1.7);
        top
    }

    /// A line of small flags.
    pub(super) fn bunting(&mut self, from: Point, to: Point) {
        const CLOTHS: [Stuff; 5] = [
            Stuff::Slate,
            Stuff::Plaster,
            Stuff::Red,
            Stuff::Verdigris,
            Stuff::Gold,
        ];
        let cord = bent(from, to, pt(0.0, -0.09 * from.distance(to)));
        self.mason.line(&cord, FINE);
        let count = (from.distance(to) / 1.25) as usize;
        for n in 1..count {
            let (at, way) = along(&cord, n as f64 / count as f64);
            let hem = pt(self.roll(0.0, 0.3), -0.9);
            let ends = [at - way * 0.36, at + way * 0.36];
            self.mason.solid(
                &[ends[0], ends[1], ends[1] + hem, ends[0] + hem],
                CLOTHS[n % 5],
                Form::LIT,
                0.0,
            );
        }
    }
}
