//! Sets goals and landmarks into the relief, so that they are lit, hatched and weathered with the rock.

use super::joints::{Seat, Sill};
use super::relief::{BEHIND, BUILT, Facet, Relief, SKY, Surface};
use crate::cliff::{Point, pt};
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::stroke::{divide, normal, ripple, shifted};
use crate::topo::works::{Detail, Form, Solid, Stuff, Touch, Works};

/// What stands behind the rim is this many grains further back than the rock.
const SET_BACK: f32 = 2.5;
/// The depth of what has no rock under it: well before the sky, which would otherwise shade it.
const OPEN_AIR: f32 = 6.0;

impl Relief<'_> {
    /// Evens out the rock within `radius` of a place, so that no rib's shadow swallows what is put there.
    pub fn dress(&mut self, centre: Point, radius: f64) {
        let grid = self.grid;
        let level = self.depth_near(centre);
        let square = [pt(-1.0, -1.0), pt(1.0, -1.0), pt(1.0, 1.0), pt(-1.0, 1.0)];
        grid.spans(
            &square.map(|corner| centre + corner * radius),
            |row, columns, _| {
                for column in columns {
                    let cell = row * grid.columns + column;
                    let even = (3.0 * (1.0 - grid.place(column, row).distance(centre) / radius))
                        .clamp(0.0, 0.85) as f32;
                    if self.mass[cell] != SKY {
                        self.depth[cell] += (level - self.depth[cell]) * even;
                        self.shade[cell] += (0.16 - self.shade[cell]) * 0.7 * even;
                    }
                }
            },
        );
    }

    /// The depth of the first rock at or under a place.
    fn depth_near(&self, at: Point) -> f32 {
        let mut under = (self.grid.index(at)..self.grid.cells()).step_by(self.grid.columns);
        under
            .find(|cell| self.mass[*cell] < BEHIND)
            .map_or(OPEN_AIR, |cell| self.depth[cell])
    }

    /// Gives each solid a facet, in order.
    pub fn build(&mut self, works: &Works, in_colour: bool) {
        let floors: Vec<_> = works
            .solids
            .iter()
            .map(|solid| self.depth_near(solid.root))
            .collect();
        let clings = works.solids.iter().any(|solid| solid.clings);
        let bare = if clings {
            self.depth.clone()
        } else {
            Vec::new()
        };
        for (solid, floor) in works.solids.iter().zip(floors) {
            let darkness = if in_colour {
                0.0
            } else {
                solid.stuff.darkness()
            };
            let under = |cell: usize| match bare.get(cell) {
                Some(depth) if solid.clings && *depth > 0.0 => *depth,
                _ => floor,
            };
            self.set(solid, under, darkness);
        }
    }

    /// Lets works that are drawn later throw their shadows on the rock.
    pub fn stand_before(&mut self, works: &Works) {
        let grid = self.grid;
        let mut raised = Vec::new();
        for solid in works.solids.iter().filter(|solid| solid.proud > 0.0) {
            let proud = (solid.proud / self.frame.grain) as f32;
            grid.spans(&solid.outline, |row, columns, _| {
                let cells = columns.map(|column| row * grid.columns + column);
                raised.extend(cells.map(|cell| (cell, self.depth[cell] + proud)));
            });
        }
        for (cell, depth) in raised {
            self.depth[cell] = self.depth[cell].max(depth);
        }
    }

    fn set(&mut self, solid: &Solid, floor: impl Fn(usize) -> f32, darkness: f32) {
        let grid = self.grid;
        let bounds = solid.bounds();
        self.facets.push(Facet {
            mass: BUILT,
            edges: Vec::new(),
            bounds,
            lie: pt(0.0, 1.0),
        });
        let id = self.facets.len() as u16;
        let proud =
            (solid.proud / self.frame.grain) as f32 - if solid.behind { SET_BACK } else { 0.0 };
        let surface = match solid.stuff {
            Stuff::Rock => Surface::Hewn,
            Stuff::Void => Surface::Void,
            _ => Surface::Made,
        };
        grid.spans(&solid.outline, |row, columns, [enters, leaves]| {
            let down = 2.0 * (grid.place(0, row).y - bounds.center().y) / bounds.height();
            for column in columns {
                let cell = row * grid.columns + column;
                let is_open = matches!(self.mass[cell], SKY | BEHIND);
                if (solid.behind && !is_open) || (solid.form == Form::Paint && is_open) {
                    continue;
                }
                if is_open {
                    self.mass[cell] = if solid.behind { BEHIND } else { BUILT };
                    self.level[cell] = self.metres(column, row).y as f32;
                }
                let across = (2.0 * column as f64 - enters - leaves) / (leaves - enters).max(1.0);
                let own = solid.form.shade(across as f32, down as f32);
                self.shade[cell] = own.unwrap_or(self.shade[cell]) + darkness;
                self.depth[cell] = floor(cell) + proud;
                self.facet[cell] = id;
                self.surface[cell] = surface;
            }
        });
    }
}

/// Works that have been set into a relief.
pub struct Built<'a> {
    pub works: &'a Works,
    pub relief: &'a Relief<'a>,
    pub palette: &'a Palette,
}

impl Built<'_> {
    /// The colours of all that is behind the rim, or of all that is before it. The rock's washes go over them.
    pub fn pigments(&self, pen: &mut Pen, behind: bool) {
        let mut details = self
            .works
            .details
            .iter()
            .filter(|detail| detail.behind == behind)
            .peekable();
        for n in 0..=self.works.solids.len() {
            while let Some(detail) = details.next_if(|detail| detail.after <= n) {
                if let Touch::Tint(colour) = detail.touch {
                    // A stain stops at the skyline. What stands clear of the rock has none.
                    let mut outline = detail.line.clone();
                    outline
                        .retain(|at| self.relief.skylines.is_empty() || self.relief.is_rock(*at));
                    pen.wash(&outline, colour, 1.0);
                }
            }
            if !behind {
                self.set_off(pen, n);
            }
            match self
                .works
                .solids
                .get(n)
                .filter(|solid| solid.behind == behind)
            {
                Some(solid) if solid.stuff == Stuff::Void => pen.solid(&solid.outline),
                Some(solid) => pen.fill(&solid.outline, solid.stuff.colour(self.palette)),
                None => {}
            }
        }
    }

    /// If a run of bold solids starts at the `first`, lays one black shadow under them all. Ink needs a longer one.
    fn set_off(&self, pen: &mut Pen, first: usize) {
        let is_bold = |solid: &&Solid| solid.bold && solid.stuff != Stuff::Rock;
        let (before, after) = self.works.solids.split_at(first);
        if before.last().as_ref().is_some_and(is_bold) {
            return;
        }
        let long = self.relief.frame.metre().min(16.0) * if pen.in_colour { 0.24 } else { 0.5 };
        for solid in after
            .iter()
            .take_while(is_bold)
            .filter(|it| it.stuff != Stuff::Void)
        {
            // What is sunk has its shadow under the lip that is nearest the light.
            let shadow = pt(0.8, 1.0) * (long * solid.proud.signum());
            pen.solid(&shifted(&solid.outline, shadow));
            if !pen.in_colour {
                pen.solid(&shifted(&solid.outline, shadow * -0.35));
            }
        }
    }

    /// Whether something that came `after` so many solids shows at a place.
    fn shows(&self, at: Point, after: usize, behind: bool) -> bool {
        let relief = self.relief;
        let cell = relief.grid.index(at);
        let own = relief.facets.len() - self.works.solids.len() + after;
        let is_open = matches!(relief.mass[cell], SKY | BEHIND);
        let is_covered = usize::from(relief.facet[cell]) > own;
        if behind {
            is_open && !is_covered
        } else {
            is_open || !is_covered
        }
    }

    /// The stretches of a detail that nothing hides.
    fn stretches(&self, detail: &Detail) -> Vec<Vec<Point>> {
        let needs_rock = matches!(detail.touch, Touch::Crack(_) | Touch::Score(_));
        let shows = |at: &Point| {
            self.shows(*at, detail.after, detail.behind)
                && (!needs_rock || self.relief.is_rock(*at))
        };
        let fine = divide(&detail.line, self.relief.grid.cell);
        if fine.iter().all(shows) {
            return vec![detail.line.clone()];
        }
        let runs = fine.split(|at| !shows(at)).filter(|run| run.len() > 1);
        runs.map(|run| crate::topo::stroke::simplify(run, 0.2))
            .collect()
    }

    /// Inks every line and opening that shows, and gives the edges that face up.
    pub fn ink(&self, pen: &mut Pen) -> Vec<Sill> {
        let weight = (self.relief.frame.scale / 13.0).sqrt().clamp(0.6, 1.5);
        let mut sills = Vec::new();
        for detail in &self.works.details {
            match detail.touch {
                Touch::Tint(_) => {}
                Touch::Blot(glow) => self.blot(pen, detail, glow, weight),
                Touch::Line(width) | Touch::Score(width) => {
                    for line in self.stretches(detail) {
                        pen.ribbon(&line, pen.ink, |n| weight * width * waver(line[n]));
                    }
                }
                Touch::Crack(width) => {
                    let (root, tip) = (detail.line[0], detail.line[detail.line.len() - 1]);
                    for line in self.stretches(detail) {
                        let left = |n: usize| line[n].distance(tip) / root.distance(tip).max(1.0);
                        pen.ribbon(&line, pen.ink, |n| {
                            weight * width * waver(line[n]) * left(n).min(1.0)
                        });
                    }
                }
                Touch::Edge => sills.extend(self.edge(pen, detail, weight)),
            }
        }
        sills
    }

    fn blot(
        &self,
        pen: &mut Pen,
        detail: &Detail,
        glow: Option<crate::scene::Colour>,
        weight: f64,
    ) {
        if !detail
            .line
            .iter()
            .all(|at| self.shows(*at, detail.after, detail.behind))
        {
            return;
        }
        match glow {
            Some(glow) => {
                pen.shape(&detail.line, glow, 1.2 * weight);
                pen.shine(&detail.line, glow);
            }
            None => pen.solid(&detail.line),
        }
    }

    fn edge(&self, pen: &mut Pen, detail: &Detail, weight: f64) -> Vec<Sill> {
        let solid = &self.works.solids[detail.after - 1];
        let area: f64 = solid
            .outline
            .windows(2)
            .map(|leg| leg[0].cross(leg[1]))
            .sum::<f64>()
            / 2.0;
        // A small part takes a fine nib, or it would be all ink.
        let girth = area.abs() / crate::cliff::length(&solid.outline).max(1.0);
        let nib = weight * (0.8 + 0.2 * girth).min(2.1);
        let mut sills = Vec::new();
        for line in self.stretches(detail) {
            let out = |n: usize| normal(&line, n) * -area.signum();
            let width = |n: usize| {
                let is_skyline = !self
                    .relief
                    .is_rock(line[n] + out(n) * (1.5 * self.relief.grid.cell));
                nib * waver(line[n])
                    * (1.0 + 0.35 * out(n).dot(pt(0.6, 0.8)) + if is_skyline { 0.3 } else { 0.0 })
            };
            pen.corners(&line, width);
            if solid.stuff != Stuff::Void && girth > 2.0 {
                let seat = if solid.tended { Seat::Roof } else { Seat::Work };
                let depth = |n: usize, out_by: f64| {
                    self.relief.depth[self
                        .relief
                        .grid
                        .index(line[n] + out(n) * (out_by * self.relief.grid.cell))]
                };
                let is_ledge = |n: usize| out(n).y < -0.7 && depth(n, -1.5) - depth(n, 1.5) > 0.45;
                sills.extend(Sill::along(&line, seat, is_ledge));
            }
        }
        sills
    }
}

/// A pen is never pressed quite evenly.
fn waver(at: Point) -> f64 {
    1.0 + 0.3 * ripple(at.x / 19.0, at.y / 19.0)
}
