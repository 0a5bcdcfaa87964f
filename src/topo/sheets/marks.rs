//! The marks of a topo, drawn the same on the face and in the legend.

use kurbo::{Circle, Rect, Shape, Size};

use super::labels::{around, centre};
use crate::cliff::{Pitch, PitchKind, Point, Stance, StanceKind, Way, along, pt};
use crate::scene::{Colour, Face, Figure};
use crate::topo::palette::ACCENT;
use crate::topo::pen::{Pen, path};
use crate::topo::stroke::{divide, shifted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    Climb,
    Tyrolean,
    Pendulum,
    Tunnel,
    Hidden,
    Walk,
    Escape,
}

impl LineKind {
    pub fn of(pitch: &Pitch) -> Self {
        match pitch.kind {
            _ if pitch.hidden => Self::Hidden,
            PitchKind::Ordinary | PitchKind::Long => Self::Climb,
            PitchKind::Tyrolean => Self::Tyrolean,
            PitchKind::Pendulum => Self::Pendulum,
            PitchKind::Tunnel => Self::Tunnel,
            PitchKind::Walk => Self::Walk,
        }
    }

    pub fn name(self) -> &'static str {
        [
            "pitch",
            "tyrolean",
            "pendulum",
            "tunnel",
            "hidden way",
            "walk",
            "escape",
        ][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Belay {
    Stance,
    Bivouac,
    Hanging,
}

impl Belay {
    pub fn of(stance: &Stance) -> Self {
        match stance.kind {
            StanceKind::Hanging => Self::Hanging,
            _ if stance.bivouac => Self::Bivouac,
            _ => Self::Stance,
        }
    }

    pub fn name(self) -> &'static str {
        ["stance", "room to sleep", "hanging belay"][self as usize]
    }
}

/// Words need room above and below the line, as ids do not.
fn has_tails(name: &str) -> bool {
    name.chars().any(char::is_lowercase)
}

/// Marks at one size: 1 on a default topo.
#[derive(Debug, Clone, Copy)]
pub struct Marks(pub f64);

impl Marks {
    /// The height of the letters in marks of size 1.
    pub const LETTERS: f64 = 22.0;

    /// The paper behind a line. All of these go down before any line does.
    pub fn halo(self, pen: &mut Pen, line: &[Point]) {
        pen.rule(
            line,
            pen.pigment(pen.paper.thinned(0.8)),
            self.0 * if pen.in_colour { 5.8 } else { 9.0 },
            None,
        );
    }

    pub fn way(self, pen: &mut Pen, way: LineKind, line: &[Point]) {
        let (width, dash) = match way {
            // In black, a plain line would be taken for a crack.
            LineKind::Climb if !pen.in_colour => (3.8, Some([7.0, 6.0])),
            LineKind::Climb => (3.1, None),
            LineKind::Tyrolean => (2.0, None),
            LineKind::Pendulum => (3.2, Some([22.0, 9.0])),
            LineKind::Tunnel => (3.4, Some([3.0, 9.0])),
            LineKind::Hidden => (5.0, Some([0.1, 10.0])),
            LineKind::Walk => (1.8, Some([3.0, 5.0])),
            LineKind::Escape => (2.2, Some([10.0, 6.0])),
        };
        pen.rule(
            line,
            pen.inked(ACCENT),
            width * self.0,
            dash.map(|dash| dash.map(|length| length * self.0)),
        );
        if way == LineKind::Tyrolean {
            for at in divide(line, 26.0 * self.0) {
                pen.flood(
                    &shifted(
                        &[pt(-4.0, 0.0), pt(4.0, 0.0), pt(0.0, 8.0)].map(|corner| corner * self.0),
                        at,
                    ),
                    pen.inked(ACCENT),
                );
            }
        }
    }

    /// An arrowhead where a pitch reaches the top.
    pub fn top_out(self, pen: &mut Pen, at: Point, way: Point) {
        let head = [
            way * 13.0,
            way.left() * 8.5 - way * 6.0,
            way * -2.0,
            way.left() * -8.5 - way * 6.0,
        ];
        pen.flood(&head.map(|corner| at + corner * self.0), pen.inked(ACCENT));
    }

    /// The arrowhead at the top of a line that is traced upward. On a descent it points down.
    pub fn rim(self, pen: &mut Pen, trace: &[Point], way: Way) {
        let (at, heading) = along(trace, 1.0);
        self.top_out(pen, at, heading * way.progress(1.0));
    }

    /// A stance with no number. Gives the room that it takes.
    pub fn dot(self, pen: &mut Pen, at: Point) -> Rect {
        for (radius, colour) in [(6.5, pen.paper), (5.0, pen.inked(ACCENT))] {
            let path = Circle::new((at.x, at.y), radius * self.0).to_path(0.1);
            pen.put(Figure::Fill { path, colour });
        }
        around(at, Size::new(11.0, 11.0) * self.0)
    }

    /// The room that a stance's mark takes.
    pub fn belay_room(self, at: Point) -> Rect {
        around(at, Size::new(33.0, 33.0) * self.0)
    }

    pub fn belay(self, pen: &mut Pen, belay: Belay, at: Point, number: &str) {
        let accent = pen.inked(ACCENT);
        let paper = pen.paper;
        let size = self.0;
        let disc = |radius: f64| Circle::new((at.x, at.y), radius * size).to_path(0.1);
        let diamond = |reach: f64| {
            path(
                &[0.0, 90.0, 180.0, 270.0].map(|turn| at + Point::heading(turn) * (reach * size)),
                true,
            )
        };
        let layers = match belay {
            Belay::Stance => vec![
                (disc(15.6), paper),
                (disc(14.4), accent),
                (disc(12.3), paper),
            ],
            Belay::Bivouac => vec![(disc(15.8), paper), (disc(14.4), accent)],
            Belay::Hanging => vec![
                (diamond(20.0), paper),
                (diamond(18.4), accent),
                (diamond(15.6), paper),
            ],
        };
        layers
            .into_iter()
            .for_each(|(path, colour)| pen.put(Figure::Fill { path, colour }));
        let colour = if belay == Belay::Bivouac {
            paper
        } else {
            pen.ink
        };
        pen.write_centred(
            number,
            Face::Hand,
            self.letters(),
            at + pt(0.0, 0.32 * self.letters()),
            colour,
        );
    }

    fn letters(self) -> f64 {
        Self::LETTERS * self.0
    }

    /// The size of a tag with these two parts. Either may be empty.
    pub fn tag_size(self, name: &str, grade: &str) -> Size {
        let tall = if has_tails(name) { 1.25 } else { 0.98 };
        Size::new(self.part(name) + self.part(grade), tall * self.letters())
    }

    fn part(self, text: &str) -> f64 {
        if text.is_empty() {
            0.0
        } else {
            Face::Hand.measure(text, self.letters()) + 7.0 * self.0
        }
    }

    /// A name on paper, and a Grade reversed out of ink.
    pub fn tag(self, pen: &mut Pen, room: Rect, name: &str, grade: &str, ink: Colour) {
        let rounded = |rect: Rect| rect.to_rounded_rect(5.0 * self.0).to_path(0.3);
        let split = room.x0 + self.part(name);
        let baseline = centre(room).y + self.letters() * if has_tails(name) { 0.25 } else { 0.33 };
        pen.put(Figure::Fill {
            path: rounded(room),
            colour: ink,
        });
        if !name.is_empty() {
            pen.put(Figure::Fill {
                path: rounded(Rect { x1: split, ..room }.inset(-1.2 * self.0)),
                colour: pen.paper,
            });
            pen.write_centred(
                name,
                Face::Hand,
                self.letters(),
                pt((room.x0 + split) / 2.0, baseline),
                pen.ink,
            );
        }
        if !grade.is_empty() {
            pen.write_centred(
                grade,
                Face::Hand,
                self.letters(),
                pt((split + room.x1) / 2.0, baseline),
                pen.paper,
            );
        }
    }
}
