//! Pen and brush. In the ink style every pigment is left as white paper and every wash is left out.

use kurbo::BezPath;

use super::light::Lamp;
use super::palette::{INK, PAPER};
use super::stroke::{normal, swell};
use crate::cliff::Point;
use crate::dice::Stream;
use crate::scene::{Colour, Face, Figure, Lettering};
use crate::view::Style;

pub struct Pen {
    pub figures: Vec<Figure>,
    /// Those of its figures that give light in the dark.
    pub lamps: Vec<Lamp>,
    pub dice: Stream,
    pub in_colour: bool,
    pub ink: Colour,
    pub paper: Colour,
    /// An outline may stray this far, in pixels, to do with fewer points.
    pub slack: f64,
    /// Whether the last figure is a batch that more outlines of its colour may join.
    batching: bool,
}

/// A path through points, open or closed.
pub fn path(points: &[Point], closed: bool) -> BezPath {
    let mut path = BezPath::with_capacity(points.len() + 1);
    extend(&mut path, points.iter(), closed);
    path
}

pub fn extend<'a>(path: &mut BezPath, mut points: impl Iterator<Item = &'a Point>, closed: bool) {
    let Some(first) = points.next() else { return };
    path.move_to((first.x, first.y));
    points.for_each(|at| path.line_to((at.x, at.y)));
    if closed {
        path.close_path();
    }
}

/// Passes over each point that is within `slack` of the line between its neighbours.
fn thinned<'a>(
    points: impl Iterator<Item = &'a Point>,
    slack: f64,
) -> impl Iterator<Item = &'a Point> {
    let mut points = points.peekable();
    let mut last: Option<Point> = None;
    std::iter::from_fn(move || {
        let mut at = points.next()?;
        // Never two running, or the errors would add up and a slow curve would go straight.
        if let (Some(last), Some(next)) = (last, points.peek()) {
            let (to_here, to_next) = (*at - last, **next - last);
            let stray = to_here.cross(to_next);
            let is_between = to_here.dot(**next - *at) > 0.0;
            if is_between && stray * stray < slack * slack * to_next.dot(to_next) {
                at = points.next()?;
            }
        }
        last = Some(*at);
        Some(at)
    })
}

impl Pen {
    pub fn new(style: Style, dice: Stream) -> Self {
        let in_colour = style == Style::Colour;
        let (ink, paper) = if in_colour {
            (INK, PAPER)
        } else {
            (Colour::BLACK, Colour::WHITE)
        };
        Self {
            figures: Vec::new(),
            lamps: Vec::new(),
            dice,
            in_colour,
            ink,
            paper,
            slack: 0.0,
            batching: false,
        }
    }

    /// A clean pen with its own accidents.
    pub fn fresh(&self, name: &str) -> Self {
        Self {
            figures: Vec::new(),
            lamps: Vec::new(),
            dice: self.dice.fork(name),
            batching: false,
            ..*self
        }
    }

    pub fn put(&mut self, figure: Figure) {
        self.figures.push(figure);
        self.batching = false;
    }

    /// Lays another pen's work over this one's.
    pub fn lay(&mut self, other: Self) {
        self.figures.extend(other.figures);
        self.lamps.extend(other.lamps);
        self.batching = false;
    }

    pub fn pigment(&self, colour: Colour) -> Colour {
        if self.in_colour {
            colour
        } else {
            Colour::WHITE
        }
    }

    /// A colour that is drawn with, and so is black in the ink style.
    pub fn inked(&self, colour: Colour) -> Colour {
        if self.in_colour {
            colour
        } else {
            Colour::BLACK
        }
    }

    /// Fills an outline with exactly this colour. Runs of one colour share a path, which keeps files small.
    pub fn flood(&mut self, outline: &[Point], colour: Colour) {
        let open = matches!(self.figures.last(), Some(Figure::Fill { path, colour: last }) if *last == colour && path.elements().len() < 400);
        if !(open && self.batching) {
            self.figures.push(Figure::Fill {
                path: BezPath::with_capacity(outline.len() + 1),
                colour,
            });
            self.batching = true;
        }
        if let Some(Figure::Fill { path, .. }) = self.figures.last_mut() {
            // Outlines that wound opposite ways would cancel where they overlap.
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            if edges.map(|(a, b)| a.cross(*b)).sum::<f64>() < 0.0 {
                extend(path, thinned(outline.iter().rev(), self.slack), true);
            } else {
                extend(path, thinned(outline.iter(), self.slack), true);
            }
        }
    }

    /// Covers what is behind.
    pub fn fill(&mut self, outline: &[Point], colour: Colour) {
        self.flood(outline, self.pigment(colour));
    }

    pub fn solid(&mut self, outline: &[Point]) {
        self.flood(outline, self.ink);
    }

    /// Tints what is behind, covering from 0 to 1 of it.
    pub fn wash(&mut self, outline: &[Point], colour: Colour, cover: f64) {
        if self.in_colour {
            self.flood(outline, colour.thinned(cover));
        }
    }

    /// A filled outline with an ink line round it.
    pub fn shape(&mut self, outline: &[Point], colour: Colour, width: f64) {
        self.fill(outline, colour);
        self.outline(outline, width);
    }

    /// Notes that an outline which has been drawn is a lit window, or a small flame.
    pub fn shine(&mut self, outline: &[Point], colour: Colour) {
        self.lamps.push(Lamp {
            outline: outline.into(),
            colour,
            reach: None,
        });
    }

    pub fn outline(&mut self, outline: &[Point], width: f64) {
        let mut round = outline.to_vec();
        round.extend(outline.first());
        let ink = self.ink;
        self.ribbon(&round, ink, |n| width * if n % 3 == 1 { 1.2 } else { 0.9 });
    }

    /// A line whose width at each point is given. It breaks where the width is nothing.
    pub fn ribbon(&mut self, line: &[Point], colour: Colour, width: impl Fn(usize) -> f64) {
        let mut near = Vec::with_capacity(2 * line.len());
        let mut far = Vec::with_capacity(line.len());
        for n in 0..line.len() {
            let half = width(n) / 2.0;
            if half > 0.0 {
                let out = normal(line, n) * half;
                near.push(line[n] + out);
                far.push(line[n] - out);
            } else {
                near.push(line[n]);
            }
            if half <= 0.0 || n + 1 == line.len() {
                if !far.is_empty() {
                    near.extend(far.drain(..).rev());
                    self.flood(&near, colour);
                }
                near.clear();
                near.push(line[n]);
            }
        }
    }

    /// An ink line that keeps its width round sharp corners, where a ribbon would pinch.
    pub fn corners(&mut self, line: &[Point], width: impl Fn(usize) -> f64) {
        let mut start = 0;
        for end in 1..line.len() {
            let way = |from: usize| (line[from + 1] - line[from]).unit();
            if end + 1 < line.len() && way(end - 1).dot(way(end)) > 0.75 {
                continue;
            }
            // Each run overshoots a little, as a pen does, which fills the corner.
            let mut run = line[start..=end].to_vec();
            run[0] = run[0] - way(start) * (0.35 * width(start));
            run[end - start] = run[end - start] + way(end - 1) * (0.35 * width(end));
            self.ribbon(&run, self.ink, |n| width(start + n));
            start = end;
        }
    }

    /// A stroke that swells in the middle, in any colour.
    pub fn brush(&mut self, line: &[Point], colour: Colour, width: f64) {
        if let [a, b] = *line {
            let middle = a.toward(b, 0.4);
            let out = (b - a).unit().left() * (width / 2.0);
            self.flood(&[a, middle + out, b, middle - out], colour);
        } else {
            self.ribbon(line, colour, |n| {
                width * swell(n as f64 / (line.len() - 1).max(1) as f64)
            });
        }
    }

    /// A stroke of ink that swells in the middle.
    pub fn line(&mut self, line: &[Point], width: f64) {
        self.brush(line, self.ink, width);
    }

    /// A faint stroke, which the ink style draws finer in place of fainter.
    pub fn faint(&mut self, line: &[Point], width: f64) {
        if self.in_colour {
            self.brush(line, INK.thinned(0.55), width)
        } else {
            self.line(line, width * 0.75)
        }
    }

    /// A line of even width, as a ruling pen makes.
    pub fn rule(&mut self, line: &[Point], colour: Colour, width: f64, dash: Option<[f64; 2]>) {
        self.put(Figure::Stroke {
            path: path(line, false),
            colour,
            width,
            dash,
        });
    }

    /// Text from the left end of its baseline. Gives its width.
    pub fn write(&mut self, text: &str, face: Face, size: f64, at: Point, colour: Colour) -> f64 {
        self.put(Figure::Text(Lettering {
            text: text.into(),
            face,
            size,
            at: (at.x, at.y).into(),
            colour,
        }));
        face.measure(text, size)
    }

    pub fn write_centred(&mut self, text: &str, face: Face, size: f64, at: Point, colour: Colour) {
        self.put(Figure::Text(Lettering::centred(
            text,
            face,
            size,
            (at.x, at.y).into(),
            colour,
        )));
    }
}
