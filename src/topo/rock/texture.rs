//! The small marks by which each rock is known.

use super::relief::Relief;
use crate::cliff::{Point, RockKind, pt};
use crate::topo::palette::{Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{arc, beside, between, every, lump, ripple, rough, shifted, swell};

pub struct Texture<'a> {
    pub relief: &'a Relief<'a>,
    pub palette: &'a Palette,
    /// Stretches of the partings between beds.
    pub partings: &'a [(Vec<Point>, f64)],
}

impl Texture<'_> {
    pub fn draw(&self, pen: &mut Pen, rock: RockKind) {
        let grain = self.relief.frame.fine();
        let weight = self.relief.frame.weight();
        match rock {
            RockKind::Granite => {
                self.ticks(pen, 9.0, pt(0.0, 1.0), 1.6);
                for at in self.scatter(pen, 420.0, -1.0) {
                    let size = pen.dice.between(1.6, 4.2) * grain;
                    let overlap = arc(
                        at,
                        [size, size * pen.dice.between(0.7, 1.3)],
                        pen.dice.between(10.0, 60.0),
                        pen.dice.between(130.0, 185.0),
                    );
                    if self.on_one_facet(&overlap) {
                        let under = beside(&overlap, |share| -0.55 * grain * swell(share) * share);
                        pen.wash(&between(&overlap, &under), self.palette.shade, 0.35);
                        pen.line(&overlap, 1.9 * weight);
                    }
                }
            }
            RockKind::Limestone => {
                self.ticks(pen, 14.0, pt(0.0, 1.0), 2.6);
                for at in self.scatter(pen, 7.0, 0.42) {
                    let size =
                        pen.dice.between(0.1, 0.6) * pen.dice.between(0.4, 1.0) * grain + 1.0;
                    pocket(pen, at, size);
                }
            }
            RockKind::Sandstone => {
                self.ticks(pen, 9.0, pt(1.0, 0.0), 2.8);
                for at in self.scatter(pen, 3.5, 0.68) {
                    let size = pen.dice.between(0.15, 0.42) * grain;
                    pocket(pen, at, size);
                }
            }
            RockKind::Basalt => self.column_joints(pen),
            RockKind::Gneiss => {
                for (parting, hardness) in self.partings {
                    if *hardness > 0.75 {
                        pen.brush(
                            &shifted(parting, pt(0.0, 0.3 * grain)),
                            pen.pigment(SNOW.thinned(0.85)),
                            0.42 * grain,
                        );
                    }
                    for leaf in parting.chunks(9).filter(|leaf| leaf.len() > 3) {
                        let leaf = shifted(leaf, pt(0.0, pen.dice.between(0.4, 1.4) * grain));
                        if leaf.iter().all(|at| self.relief.is_bare(*at)) {
                            pen.faint(&leaf, 1.1 * weight);
                        }
                    }
                }
            }
            RockKind::Chalk => {
                self.ticks(pen, 16.0, pt(0.0, 1.0), 5.0);
                for (parting, _) in self.partings {
                    for at in every(parting, 0.95 * self.relief.frame.grain, &mut pen.dice) {
                        if ripple(at.x / (7.0 * grain), at.y / grain) > -0.45 {
                            let size = pen.dice.between(0.12, 0.3) * grain;
                            flint(pen, at, size);
                        }
                    }
                }
            }
            RockKind::Conglomerate => {
                let along_beds: Vec<_> = self
                    .partings
                    .iter()
                    .flat_map(|(parting, _)| {
                        every(parting, 1.3 * self.relief.frame.grain, &mut pen.dice)
                    })
                    .collect();
                let places = [self.scatter(pen, 6.0, -0.1), along_beds].concat();
                cobbles(pen, self.palette, &places, 0.5 * grain, weight);
            }
            RockKind::Ice => {
                self.ticks(pen, 30.0, pt(0.0, 1.0), 5.0);
                for (parting, _) in self.partings {
                    icicles(
                        pen,
                        self.palette,
                        parting,
                        5.5 * grain,
                        0.75 * grain,
                        weight,
                    );
                }
            }
        }
    }

    /// Bare places, about one to each `area` square grains, in those drifts of the face that are over `drift`.
    fn scatter(&self, pen: &mut Pen, area: f64, drift: f64) -> Vec<Point> {
        let picture = self.relief.frame.picture;
        let grain = self.relief.frame.grain;
        let mut place = |_| self.relief.frame.anywhere(&mut pen.dice);
        let drifted =
            |at: &Point| ripple(at.x / (9.0 * grain) + area, at.y / (7.0 * grain)) > drift;
        let clear = |at: &Point| {
            [-0.7, 0.7]
                .iter()
                .all(|by| self.relief.is_bare(*at + pt(*by, -0.7) * grain))
        };
        (0..(picture.area() / (area * grain * grain)).min(60_000.0) as usize)
            .map(&mut place)
            .filter(drifted)
            .filter(clear)
            .collect()
    }

    fn on_one_facet(&self, line: &[Point]) -> bool {
        let facet = |at: &Point| self.relief.facet[self.relief.grid.index(*at)];
        line.iter()
            .all(|at| self.relief.is_bare(*at) && facet(at) == facet(&line[0]))
    }

    /// Short faint strokes, up to `longest` grains.
    fn ticks(&self, pen: &mut Pen, area: f64, way: Point, longest: f64) {
        let frame = self.relief.frame;
        for at in self.scatter(pen, area, -0.15) {
            let reach =
                pen.dice.between(0.3, 1.0) * pen.dice.between(0.4, 1.0) * longest * frame.grain;
            let tick = [at, at + (way + way.left() * pen.dice.about(0.1)) * reach];
            if self.on_one_facet(&tick) {
                pen.faint(&tick, 1.3 * frame.weight());
            }
        }
    }

    /// Basalt columns are jointed across, like stacked drums.
    fn column_joints(&self, pen: &mut Pen) {
        let relief = self.relief;
        let grain = self.relief.frame.grain;
        for at in self.scatter(pen, 20.0, -0.6) {
            let facet = |x: f64| relief.facet[relief.grid.index(pt(x, at.y))];
            let reach = |way: f64| {
                (1..12)
                    .map(|n| at.x + way * f64::from(n) * 0.3 * grain)
                    .find(|x| facet(*x) != facet(at.x))
            };
            if let (Some(left), Some(right)) = (reach(-1.0), reach(1.0)) {
                let knee = pt(
                    left + (right - left) * pen.dice.between(0.3, 0.7),
                    at.y - 0.22 * grain,
                );
                let joint = rough(
                    &[pt(left, at.y), knee, pt(right, at.y)],
                    2.0 * grain,
                    0.08 * grain,
                    &mut pen.dice,
                );
                pen.line(&joint, 1.5 * relief.frame.weight());
            }
        }
    }
}

/// A hole, dark under its brow.
pub fn pocket(pen: &mut Pen, at: Point, size: f64) {
    let tall = size * pen.dice.between(0.7, 1.3);
    let hole = lump(
        at,
        [size, tall],
        if size < 4.0 { 5 } else { 8 },
        0.14,
        &mut pen.dice,
    );
    pen.solid(&hole);
    if size > 4.0 {
        pen.faint(
            &arc(
                at + pt(0.2, 0.3) * size,
                [1.2 * size, 1.15 * tall],
                215.0,
                380.0,
            ),
            1.3,
        );
    }
}

pub fn flint(pen: &mut Pen, at: Point, size: f64) {
    let flint = lump(
        at + pt(0.0, pen.dice.about(0.5 * size)),
        [1.4 * size, 0.7 * size],
        5,
        0.3,
        &mut pen.dice,
    );
    pen.solid(&flint);
}

/// Round stones of several colours that stand out of the face, up to `size` in radius.
pub fn cobbles(pen: &mut Pen, palette: &Palette, places: &[Point], size: f64, weight: f64) {
    let mut sized = |at: &Point| (*at, size * (0.3 + 0.9 * pen.dice.unit() * pen.dice.unit()));
    let stones: Vec<_> = places.iter().map(&mut sized).collect();
    let colours = [
        palette.stone.toward(SNOW, 0.3),
        palette.stain,
        palette.shaded(0.35),
    ];
    for (n, colour) in colours.into_iter().enumerate() {
        for (at, size) in stones.iter().skip(n).step_by(colours.len()) {
            let stone = lump(*at, [1.2 * size, *size], 7, 0.08, &mut pen.dice);
            pen.fill(&stone, colour);
        }
    }
    for (at, size) in stones {
        pen.line(
            &arc(at, [1.2 * size, size], 170.0, 430.0),
            (0.9 + 0.1 * size) * weight,
        );
    }
}

/// A fringe that hangs from a line, up to `longest`, with teeth about `tooth` apart.
pub fn icicles(
    pen: &mut Pen,
    palette: &Palette,
    from: &[Point],
    longest: f64,
    tooth: f64,
    weight: f64,
) {
    let roots = every(from, tooth, &mut pen.dice);
    let mut fringe = vec![from[0]];
    for (n, root) in roots.iter().enumerate() {
        let bunch = 0.55 + 0.45 * ripple(root.x / (5.0 * tooth), root.y / 50.0);
        let drop = longest
            * bunch
            * pen.dice.between(0.2, 1.0)
            * swell((n as f64 + 0.5) / roots.len() as f64);
        fringe.extend([*root + pt(-0.4 * tooth, 0.12 * drop), *root + pt(0.0, drop)]);
    }
    fringe.push(from[from.len() - 1]);
    let curtain = between(&fringe, from);
    pen.wash(
        &shifted(&curtain, pt(0.35 * tooth, 0.6 * tooth)),
        palette.shade,
        0.4,
    );
    pen.fill(&curtain, SNOW);
    for tooth in fringe[1..].windows(2).skip(1).step_by(2) {
        pen.line(tooth, 1.4 * weight);
    }
    pen.faint(from, 1.4 * weight);
}
