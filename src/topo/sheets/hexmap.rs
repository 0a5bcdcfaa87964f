//! The face under a grid. Each hex has one small badge, with its Grade and its feature, so that the rock and the
//! routes still show.

use std::collections::BTreeSet;

use kurbo::{BezPath, Rect, Shape, Size};

use super::keyed;
use super::labels::{Placer, around, centre};
use super::margins::Legend;
use super::marks::Marks;
use super::routes::Routes;
use crate::View;
use crate::cliff::{Hex, Point, Site, pt};
use crate::scene::{Colour, Face, Figure};
use crate::topo::emblems::glyph;
use crate::topo::frame::Frame;
use crate::topo::palette::Palette;
use crate::topo::pen::{Pen, extend};
use crate::topo::sight::Sight;
use crate::topo::stroke::oval;
use crate::topo::works::{cause_site, landmark_site};

/// From Grade 1 to 9. It darkens steadily from yellow to blue, so it needs no eye for red and green.
const RAMP: [u32; 9] = [
    0xfffbe0, 0xfbf1a9, 0xe6eb94, 0xb5dd9b, 0x82c9b4, 0x6db0cf, 0x3c6aa8, 0x433f86, 0x2b2148,
];
/// From this Grade up, the numeral is pale on dark, in the ink style too.
const REVERSED: u8 = 7;
/// A badge's height, as a share of its hex's.
const BADGE: f64 = 0.29;
/// A hex that is fewer letters across than this has no room for its number.
const NUMBERED: f64 = 3.65;

struct HexSheet<'a> {
    view: &'a View<'a>,
    frame: &'a Frame,
    palette: Palette,
    /// From flat to flat, in pixels.
    across: f64,
    /// The height of the smallest letters.
    letters: f64,
}

/// Draws the overlay, and gives where its labels are.
pub fn draw(pen: &mut Pen, view: &View, frame: &Frame) -> Placer {
    let cliff = view.cliff;
    let grid = &cliff.hex_grid;
    let across = grid.size_m * frame.scale;
    let map = HexSheet {
        view,
        frame,
        palette: Palette::of(&cliff.environs),
        across,
        // Hexes that were asked to be very small are read in tiles, or on a screen.
        letters: frame.sheet_letters().min(across / 2.6),
    };
    let hexes: Vec<_> = cliff
        .hexes
        .iter()
        .filter_map(|hex| Some((hex, grid.cell(&hex.id)?)))
        .collect();
    let sight = Sight::of(cliff);
    let site = landmark_site(&sight).or(cause_site(&sight));
    map.grid(pen, hexes.iter().map(|(_, cell)| *cell), site);

    let mut placer = Placer::new(frame);
    let mut over = pen.fresh("routes");
    let is_numbered = frame.letters >= map.letters;
    let marks = if is_numbered {
        keyed::marks(frame)
    } else {
        Marks(0.8 * map.letters / Marks::LETTERS)
    };
    let routes = Routes { view, frame, marks };
    // Black lines need more weight than red ones, to stand out from the grid.
    let bold = Marks(marks.0 * if pen.in_colour { 1.1 } else { 1.35 });
    Routes {
        marks: bold,
        ..routes
    }
    .lines(&mut over, &mut placer);
    if is_numbered {
        Routes {
            marks: Marks(map.letters / Marks::LETTERS),
            ..routes
        }
        .stances(&mut over, &mut placer);
    }
    if let Some(site) = site {
        for (reach, cost) in [
            (0.04, 1.2),
            (0.12, 0.9),
            (0.2, 0.6),
            (0.28, 0.4),
            (0.36, 0.2),
        ] {
            placer.spare(
                &oval(frame.px(site.at), [reach * site.size_m * frame.scale; 2]),
                cost,
            );
        }
    }
    for (hex, (column, row)) in &hexes {
        let has_number = across >= NUMBERED * map.letters || (row % 3 == 1 && column % 2 == 1);
        map.label(
            [pen, &mut over],
            &mut placer,
            hex,
            frame.px(grid.centre((*column, *row))),
            has_number,
        );
    }
    pen.lay(over);

    let mut legend = Legend::new();
    if is_numbered {
        keyed::explain(&mut legend, &routes, false)
    } else {
        keyed::explain_lines(&mut legend, &routes)
    }
    let size = format!(
        "{} hexes, each with its {} and feature:",
        view.length(grid.size_m),
        view.grade_noun()
    );
    legend.add(false, 0.0, &size, |_, _, _| {});
    for feature in cliff
        .hexes
        .iter()
        .map(|hex| hex.feature)
        .collect::<BTreeSet<_>>()
    {
        legend.add(false, 26.0, feature.word(), move |pen, at, size| {
            glyph(pen, &map.palette, feature, at, 34.0 * size)
        });
    }
    legend.draw(pen, frame);
    keyed::heading(pen, view, frame);
    placer
}

impl HexSheet<'_> {
    /// The rock is faded under the grid, but not in the hexes that hold the cause's `site`.
    fn grid(&self, pen: &mut Pen, cells: impl Iterator<Item = (u8, u8)>, site: Option<Site>) {
        let picture = self.frame.picture;
        let mut edges = BezPath::new();
        let mut faded = BezPath::new();
        let grid = &self.view.cliff.hex_grid;
        for cell in cells {
            let corners = self.frame.trace(&grid.corners(cell));
            extend(&mut edges, corners.iter(), true);
            let is_on = |site: Site| {
                grid.centre(cell).distance(site.at) < 0.36 * (site.size_m + grid.size_m)
            };
            if !site.is_some_and(is_on) {
                extend(&mut faded, corners.iter(), true);
            }
        }
        let is_inside = picture.contains_rect(edges.bounding_box());
        let width = (self.across / 75.0).clamp(0.8, 3.4);
        let stroke = |colour, width| Figure::Stroke {
            path: edges.clone(),
            colour,
            width,
            dash: None,
        };
        // A pale edge keeps the grid from being taken for the rock's own lines.
        let figures = if pen.in_colour {
            let veil = Figure::Fill {
                path: faded,
                colour: pen.paper.thinned(0.3),
            };
            vec![
                veil,
                stroke(pen.paper.thinned(0.75), 3.0 * width),
                stroke(pen.ink.thinned(0.8), 0.85 * width),
            ]
        } else {
            vec![
                self.screen(pen, &faded),
                stroke(pen.paper, 5.0 * width),
                stroke(pen.ink, 0.9 * width),
            ]
        };
        if is_inside {
            figures.into_iter().for_each(|figure| pen.put(figure));
        } else {
            pen.put(Figure::Clip {
                path: picture.to_path(0.1),
                figures,
            });
        }
    }

    /// Ink cannot be thinned, so fine white lines are ruled across the rock, as an engraver would fade it.
    fn screen(&self, pen: &Pen, hexes: &BezPath) -> Figure {
        let bounds = hexes.bounding_box();
        let pitch = 0.2 * self.letters;
        let mut lines = BezPath::new();
        for n in 0..(bounds.height() / pitch) as usize {
            let y0 = bounds.y0 + pitch * n as f64;
            lines.extend(
                Rect {
                    y0,
                    y1: y0 + 0.5 * pitch,
                    ..bounds
                }
                .path_elements(0.1),
            );
        }
        let figures = vec![Figure::Fill {
            path: lines,
            colour: pen.paper,
        }];
        Figure::Clip {
            path: hexes.clone(),
            figures,
        }
    }

    /// A hex's badge and number, each where it hides least.
    fn label(
        &self,
        [pen, over]: [&mut Pen; 2],
        placer: &mut Placer,
        hex: &Hex,
        middle: Point,
        has_number: bool,
    ) {
        let numeral = self.view.grade_numeral(hex.grade);
        let tall = (BADGE * self.across).clamp(self.letters, 2.4 * self.letters);
        let letters = 1.05 * tall;
        let letters = letters
            .min(0.4 * self.across / Face::Hand.measure(&numeral, 1.0))
            .max(self.letters);
        let graded = (Face::Hand.measure(&numeral, letters) + 0.25 * tall).max(0.9 * tall);
        let badge = Size::new(graded + 0.9 * tall, tall);
        let number = Size::new(
            Face::Hand.measure(&hex.id, self.letters) + 4.0,
            0.76 * self.letters,
        );

        let mut near = placer.near(around(middle, Size::new(1.6, 1.6) * self.across));
        let known = near.taken.len();
        // A crowded hex gives up its glyph, and one no bigger than a stance's circle is left to the hex key.
        let sizes = [badge, Size::new(graded, tall)];
        if let Some(room) = sizes
            .into_iter()
            .find_map(|size| self.settle(&mut near, middle, size, 0.2))
        {
            self.badge([pen, over], hex, room, (&numeral, letters, graded));
        }
        if has_number && let Some(room) = self.settle(&mut near, middle, number, -0.4) {
            pen.put(Figure::Fill {
                path: room.to_rounded_rect(4.0).to_path(0.5),
                colour: pen.pigment(pen.paper.thinned(0.6)),
            });
            let baseline = centre(room) + pt(0.0, 0.32 * self.letters);
            pen.write_centred(
                &hex.id,
                Face::Hand,
                self.letters,
                baseline,
                pen.inked(pen.ink.thinned(0.8)),
            );
        }
        placer.taken.extend(&near.taken[known..]);
    }

    /// Finds a label its place in a hex. It is best `down` from the middle, as a share of the hex.
    fn settle(&self, near: &mut Placer, middle: Point, label: Size, down: f64) -> Option<Rect> {
        const COST_PER_HEX: f64 = 7.0;
        let across = self.across;
        // If a stance is in the way, it looks more closely, and then lets the label lap over the hex's edge.
        [(4, 0.52), (10, 0.53), (10, 0.62), (10, 0.75)]
            .into_iter()
            .find_map(|(steps, reach): (i32, f64)| {
                let fits = |out: &Point| {
                    let x = out.x.abs() + 0.45 * label.width / across;
                    let y = out.y.abs() + 0.5 * label.height / across;
                    y.max(0.866 * x + 0.5 * y) <= reach
                };
                let lattice = (-steps..=steps).flat_map(|x| {
                    (-steps..=steps)
                        .map(move |y| pt(x.into(), y.into()) * ((reach - 0.12) / f64::from(steps)))
                });
                near.settle(
                    label,
                    lattice.filter(fits).map(|out| {
                        (
                            middle + out * across,
                            COST_PER_HEX * out.distance(pt(0.0, down)),
                        )
                    }),
                )
            })
    }

    /// Only the Grade goes over the routes. The numeral comes with the height of its letters, and the width of its part of the badge.
    fn badge(
        &self,
        [under, pen]: [&mut Pen; 2],
        hex: &Hex,
        room: Rect,
        (numeral, letters, wide): (&str, f64, f64),
    ) {
        let tall = room.height();
        let rounded = |rect: Rect| rect.to_rounded_rect(0.3 * rect.height()).to_path(0.5);
        let is_reversed = hex.grade >= REVERSED;
        let tint = Colour::hex(RAMP[usize::from(hex.grade.clamp(1, 9)) - 1]);
        let graded = Rect {
            x1: room.x0 + wide,
            ..room
        };
        let plate = if pen.in_colour {
            pen.paper.thinned(0.82)
        } else {
            pen.paper
        };
        under.put(Figure::Fill {
            path: rounded(room),
            colour: plate,
        });
        pen.put(Figure::Fill {
            path: rounded(graded),
            colour: pen.ink,
        });
        pen.put(Figure::Fill {
            path: rounded(graded.inset(-0.035 * tall)),
            colour: if is_reversed {
                pen.inked(tint)
            } else {
                pen.pigment(tint)
            },
        });
        let colour = if is_reversed { pen.paper } else { pen.ink };
        pen.write_centred(
            numeral,
            Face::Hand,
            letters,
            centre(graded) + pt(0.0, 0.32 * letters),
            colour,
        );
        if room.width() > wide + 1.0 {
            glyph(
                under,
                &self.palette,
                hex.feature,
                centre(Rect {
                    x0: graded.x1,
                    ..room
                }),
                0.9 * tall,
            );
        }
    }
}
