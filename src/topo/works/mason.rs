//! Adds parts to the works, in a drawing's own units, with y running up.

use super::outlines::{corners, rod};
use super::{Detail, Form, Solid, Stuff, Touch, Works};
use crate::cliff::{Point, length, pt};
use crate::dice::Stream;
use crate::scene::Colour;
use crate::topo::palette::LAMP;
use crate::topo::stroke::{divide, ripple, rough};

/// The widths of lines.
pub const FINE: f64 = 1.0;
pub const PLAIN: f64 = 1.6;
pub const HEAVY: f64 = 2.8;

/// A hand-drawn line has a bend about this often, in pixels.
const BEND_PX: f64 = 13.0;

/// Where a drawing's origin and its two units fall on the sheet.
#[derive(Debug, Clone, Copy)]
pub struct Axes {
    origin: Point,
    across: Point,
    up: Point,
}

pub struct Mason<'a> {
    works: &'a mut Works,
    pub dice: Stream,
    axes: Axes,
    root: Point,
    /// How far the whole drawing is bent out of true, and over what distance, in pixels.
    warp: [f64; 2],
    pub behind: bool,
    pub tended: bool,
    pub clings: bool,
    pub bold: bool,
}

impl<'a> Mason<'a> {
    /// `unit` is in pixels.
    pub fn new(works: &'a mut Works, origin: Point, unit: f64, dice: Stream) -> Self {
        Self {
            works,
            dice,
            axes: Axes {
                origin,
                across: pt(unit, 0.0),
                up: pt(0.0, -unit),
            },
            root: origin,
            warp: [0.0, 1.0],
            behind: false,
            tended: false,
            clings: false,
            bold: false,
        }
    }

    /// Bends all that follows by up to `by`, in waves that are `over` long.
    pub fn warp(&mut self, by: f64, over: f64) {
        self.warp = [by * self.unit(), over * self.unit()];
    }

    /// In pixels.
    pub fn unit(&self) -> f64 {
        self.axes.up.size()
    }

    /// Draws with the origin moved to `at`, turned anticlockwise, and stretched. A negative stretch mirrors.
    pub fn within(
        &mut self,
        at: Point,
        degrees: f64,
        stretch: [f64; 2],
        draw: impl FnOnce(&mut Self),
    ) {
        let outer = self.enter(at, degrees, stretch);
        draw(self);
        self.leave(outer);
    }

    /// The first half of [`Self::within`]. Gives what the second needs.
    pub fn enter(&mut self, at: Point, degrees: f64, stretch: [f64; 2]) -> Axes {
        let way = Point::heading(degrees);
        let inner = Axes {
            origin: self.axes.origin + self.towards(at),
            across: self.towards(way) * stretch[0],
            up: self.towards(way.left()) * stretch[1],
        };
        std::mem::replace(&mut self.axes, inner)
    }

    pub fn leave(&mut self, outer: Axes) {
        self.axes = outer;
    }

    /// 1 if x runs to the right of the sheet, and -1 in a mirror.
    pub fn rightward(&self) -> f64 {
        self.axes.across.x.signum()
    }

    /// A direction in the drawing, as it runs on the sheet.
    fn towards(&self, way: Point) -> Point {
        self.axes.across * way.x + self.axes.up * way.y
    }

    fn px(&self, at: Point) -> Point {
        let at = self.axes.origin + self.towards(at);
        let [by, over] = self.warp;
        let (x, y) = (at.x / over, at.y / over);
        at + pt(ripple(x, y), 0.6 * ripple(x + 31.0, y)) * by
    }

    fn traced(&self, line: &[Point]) -> Vec<Point> {
        let line: Vec<_> = line.iter().map(|at| self.px(*at)).collect();
        let shake = |at: Point| {
            let (x, y) = (at.x / BEND_PX, at.y / BEND_PX);
            at + pt(ripple(x, y), ripple(x + 57.0, y)) * 0.8
        };
        divide(&line, BEND_PX).into_iter().map(shake).collect()
    }

    /// A plane that is turned this way.
    pub fn facing(&self, way: Point) -> Form {
        const FROM_THE_LIGHT: Point = pt(0.75, 0.66);
        Form::Flat(0.3 + 0.42 * self.towards(way).unit().dot(FROM_THE_LIGHT))
    }

    /// A part with no line round it.
    pub fn patch(&mut self, outline: &[Point], stuff: Stuff, form: Form, proud: f64) {
        self.works.solids.push(Solid {
            outline: self.traced(&closed(outline)),
            stuff,
            form,
            proud: proud * self.unit(),
            root: self.root,
            behind: self.behind,
            tended: self.tended,
            clings: self.clings,
            bold: self.bold,
        });
    }

    pub fn solid(&mut self, outline: &[Point], stuff: Stuff, form: Form, proud: f64) {
        self.patch(outline, stuff, form, proud);
        self.touch(&closed(outline), Touch::Edge);
    }

    /// A part that grows out of what is behind it, and so has no line from its last corner back to its first.
    pub fn rooted(&mut self, outline: &[Point], stuff: Stuff, form: Form, proud: f64) {
        self.patch(outline, stuff, form, proud);
        self.touch(outline, Touch::Edge);
    }

    /// A colour on the rock, which keeps its own light.
    pub fn paintwork(&mut self, outline: &[Point], stuff: Stuff) {
        self.patch(outline, stuff, Form::Paint, 0.0);
        self.line(&closed(outline), FINE);
    }

    pub fn hole(&mut self, outline: &[Point]) {
        self.solid(outline, Stuff::Void, Form::DARK, 0.0);
    }

    /// A straight timber or bar.
    pub fn beam(&mut self, ends: [Point; 2], half: f64, stuff: Stuff, proud: f64) {
        self.solid(&rod(&ends, [half; 2]), stuff, Form::FRONT, proud);
    }

    fn touch(&mut self, line: &[Point], touch: Touch) {
        self.works.details.push(Detail {
            line: self.traced(line),
            touch,
            after: self.works.solids.len(),
            behind: self.behind,
        });
    }

    pub fn line(&mut self, line: &[Point], width: f64) {
        self.touch(line, Touch::Line(width));
    }

    pub fn score(&mut self, line: &[Point], width: f64) {
        self.touch(line, Touch::Score(width));
    }

    pub fn blot(&mut self, outline: &[Point]) {
        self.touch(outline, Touch::Blot(None));
    }

    pub fn lamp(&mut self, outline: &[Point]) {
        self.touch(outline, Touch::Blot(Some(LAMP)));
    }

    pub fn tint(&mut self, outline: &[Point], colour: Colour, cover: f64) {
        self.touch(outline, Touch::Tint(colour.thinned(cover)));
    }

    pub fn smoke(&mut self, at: Point) {
        self.works.chimneys.push(self.px(at));
    }

    /// A crack that runs from `from`, forks, and dies away at `to`.
    pub fn crack(&mut self, from: Point, to: Point, width: f64) {
        let reach = from.distance(to);
        let line = rough(&[from, to], reach / 5.0, reach / 16.0, &mut self.dice);
        let fork = line[1 + self.dice.below(3)];
        let aside = (to - from) * 0.25 + (to - from).left() * (0.2 * self.dice.side());
        self.touch(&line, Touch::Crack(width));
        self.touch(
            &[fork, fork + aside * 0.6 + (to - from) * 0.06, fork + aside],
            Touch::Crack(0.5 * width),
        );
    }

    /// A line as rock breaks along it: each leg gains corners that stray by up to `by`.
    pub fn broken(&mut self, line: &[Point], by: f64) -> Vec<Point> {
        rough(
            line,
            (5.0 * by).max(length(line) / 60.0),
            by,
            &mut self.dice,
        )
    }

    /// A block of the rock that stands on `foot`, with a lit side and a dark one.
    pub fn boulder(&mut self, foot: Point, [half, tall]: [f64; 2], proud: f64) {
        let form = corners(&[
            -1.0, 0.0, -0.85, 0.6, -0.3, 1.0, 0.3, 0.95, 0.85, 0.6, 1.0, 0.0,
        ]);
        let mut place = |corner: &Point| {
            let corner = *corner + pt(self.dice.about(0.16), self.dice.about(0.2));
            foot + pt(corner.x * half, corner.y * tall)
        };
        let outline: Vec<_> = form.iter().map(&mut place).collect();
        let knee = [place(&pt(0.4, -0.1)), place(&pt(0.2, 0.5))];
        self.patch(&outline, Stuff::Rock, self.facing(pt(-1.0, 0.0)), proud);
        self.patch(
            &[&outline[3..], &knee].concat(),
            Stuff::Rock,
            self.facing(pt(1.0, 0.0)),
            proud,
        );
        self.touch(&outline, Touch::Edge);
        self.touch(&[outline[3], knee[1], knee[0]], Touch::Crack(PLAIN));
    }

    /// A ledge of the rock whose floor is at `at`. Its block dies away into the face below.
    pub fn shelf(&mut self, at: Point, half: f64, proud: f64) {
        let thick = 0.1 * half;
        let mut lip = |x: f64, y: f64| at + pt(x * half, y * thick + self.dice.about(0.4 * thick));
        let [left, bend, nose, right] = [
            lip(-1.0, 0.2),
            lip(-0.55, -0.6),
            lip(0.55, -0.9),
            lip(1.0, 0.4),
        ];
        let mut foot = |head: Point, inward: f64| {
            head + pt(inward + self.dice.about(0.1), -self.dice.between(0.45, 1.0)) * half
        };
        let feet = [foot(left, 0.16), foot(nose, -0.05), foot(right, -0.1)];
        self.patch(
            &[left, bend, nose, feet[1], feet[0]],
            Stuff::Rock,
            Form::Flat(0.2),
            0.6 * proud,
        );
        self.patch(
            &[nose, right, feet[2], feet[1]],
            Stuff::Rock,
            Form::DARK,
            0.6 * proud,
        );
        for (head, foot, width) in [
            (left, feet[0], HEAVY),
            (nose, feet[1], PLAIN),
            (right, feet[2], 1.5 * HEAVY),
        ] {
            let edge = self.broken(&[head, foot], 0.035 * half);
            self.touch(&edge, Touch::Crack(width));
        }
        let back = [
            right + pt(-0.25 * half, 0.7 * thick),
            left + pt(0.3 * half, 0.8 * thick),
        ];
        let floor = self.broken(&[left, bend, nose, right, back[0], back[1]], 0.02 * half);
        self.solid(&floor, Stuff::Rock, Form::Flat(-0.2), proud);
        self.crack(left, left + pt(-0.7, 0.1) * half, PLAIN);
    }
}

fn closed(outline: &[Point]) -> Vec<Point> {
    outline.iter().chain(outline.first()).copied().collect()
}
