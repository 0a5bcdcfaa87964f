//! The routes over the picture: lines, numbered stances, and a tag for each pitch.

use kurbo::Rect;

use super::labels::{Placer, centre};
use super::marks::{Belay, LineKind, Marks};
use crate::View;
use crate::cliff::{Pitch, Point, SUMMIT, Special, along, pt};
use crate::topo::frame::Frame;
use crate::topo::palette::ACCENT;
use crate::topo::pen::Pen;

pub struct Routes<'a> {
    pub view: &'a View<'a>,
    pub frame: &'a Frame,
    pub marks: Marks,
}

impl Routes<'_> {
    /// Every line to draw, escapes included.
    pub fn ways(&self) -> Vec<(LineKind, Vec<Point>)> {
        let cliff = self.view.cliff;
        let mut ways = Vec::new();
        for pitch in &cliff.pitches {
            ways.push((LineKind::of(pitch), self.frame.trace(&pitch.line)));
            for special in &pitch.specials {
                if let Special::Escape { to, share, .. } = special {
                    let line = cliff
                        .stance(to)
                        .map(|stance| [along(&pitch.line, *share).0, stance.at()]);
                    ways.extend(line.map(|line| (LineKind::Escape, self.frame.trace(&line))));
                }
            }
        }
        ways
    }

    pub fn lines(&self, pen: &mut Pen, placer: &mut Placer) {
        let ways = self.ways();
        ways.iter().for_each(|(_, line)| self.marks.halo(pen, line));
        for (way, line) in &ways {
            self.marks.way(pen, *way, line);
            placer.spare(line, 1.0);
        }
        for pitch in self
            .view
            .cliff
            .pitches
            .iter()
            .filter(|pitch| pitch.to == SUMMIT)
        {
            self.marks
                .rim(pen, &self.frame.trace(&pitch.line), self.view.cliff.way);
        }
    }

    pub fn stances(&self, pen: &mut Pen, placer: &mut Placer) {
        for stance in &self.view.cliff.stances {
            let at = self.frame.px(stance.at());
            self.marks.belay(
                pen,
                Belay::of(stance),
                at,
                stance.id.trim_start_matches('S'),
            );
            placer.taken.push(self.marks.belay_room(at));
        }
    }

    /// Puts a tag at the best of the `wished` places, with a leader to `of` if it had to go further.
    pub fn tag(
        &self,
        pen: &mut Pen,
        placer: &mut Placer,
        [name, grade]: [&str; 2],
        of: Point,
        wished: &[(Point, f64)],
    ) -> Option<Rect> {
        let (room, strayed) = placer.place(self.marks.tag_size(name, grade), wished)?;
        if strayed {
            pen.rule(&[of, edge(room, of)], pen.ink, 1.3 * self.marks.0, None);
        }
        let ink = if name.is_empty() {
            pen.inked(ACCENT)
        } else {
            pen.ink
        };
        self.marks.tag(pen, room, name, grade, ink);
        Some(room)
    }

    pub fn pitch_tags(&self, pen: &mut Pen, placer: &mut Placer) {
        for pitch in &self.view.cliff.pitches {
            let changes = if is_starred(pitch) { "*" } else { "" };
            let line = self.frame.trace(&pitch.line);
            let grade = self.view.grade_numeral(pitch.grade) + changes;
            let size = self.marks.tag_size(&pitch.id, &grade);
            let mut wished = Vec::new();
            for share in [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74] {
                let (at, way) = along(&line, share);
                // The feature is drawn to the right of the line, or below it, so the other side is better.
                let out = way.left() * if way.x - way.y < 0.0 { 1.0 } else { -1.0 };
                let clear = out.x.abs() * size.width / 2.0
                    + out.y.abs() * size.height / 2.0
                    + 5.0 * self.marks.0;
                let cost = 4.0 * (share - 0.5).abs();
                wished.extend([
                    (at + out * clear, cost),
                    (at - out * clear, cost + 1.6),
                    (at, cost + 0.5),
                ]);
            }
            let room = self.tag(
                pen,
                placer,
                [&pitch.id, &grade],
                along(&line, 0.5).0,
                &wished,
            );
            placer.link(room, &pitch.id);
        }
    }

    /// Each named route's number, by the place where it leaves the ground or the rim.
    pub fn route_tags(&self, pen: &mut Pen, placer: &mut Placer) {
        let cliff = self.view.cliff;
        let starts = cliff
            .pitches
            .iter()
            .filter(|pitch| pitch.near_end(cliff.way) == cliff.way.start());
        for pitch in starts {
            let routes: Vec<_> = cliff
                .routes
                .iter()
                .filter(|route| route.pitches.first() == Some(&pitch.id))
                .map(|route| &*route.id)
                .collect();
            let (start, clear) = match cliff.is_descent() {
                true => (pitch.ends().1, -24.0),
                false => (pitch.ends().0, 17.0),
            };
            let start = self.frame.px(start);
            if !routes.is_empty() {
                let wished = [(start + pt(0.0, clear * self.marks.0), 0.0)];
                let room = self.tag(pen, placer, ["", &routes.join(" ")], start, &wished);
                for (n, id) in routes.iter().enumerate() {
                    let share = |room: Rect| {
                        let wide = room.width() / routes.len() as f64;
                        let x0 = room.x0 + wide * n as f64;
                        Rect {
                            x0,
                            x1: x0 + wide,
                            ..room
                        }
                    };
                    placer.link(room.map(share), id);
                }
            }
        }
    }
}

/// Whether the key says more of a pitch than its Grade does.
pub fn is_starred(pitch: &Pitch) -> bool {
    !(pitch.conditions.is_empty() && pitch.specials.is_empty() && pitch.secret.is_empty())
}

/// The place on a rectangle nearest to `at`.
pub fn edge(room: Rect, at: Point) -> Point {
    let middle = centre(room);
    pt(at.x.clamp(room.x0, room.x1), at.y.clamp(room.y0, room.y1)).toward(middle, 0.05)
}
