//! A cause that has no landmark is its formation, drawn huge, with a head at its stance. It is drawn in about metres,
//! from that stance, and follows the rock in and out.

mod bands;
mod cuts;

use super::mason::Mason;
use super::outlines::curve;
use super::{Stuff, Works};
use crate::cliff::{Feature, Likeness, Point, Site, along, length, pt};
use crate::dice::Stream;
use crate::topo::frame::Frame;
use crate::topo::sight::{BareCause, Sight};
use crate::topo::stroke::{between, normal};

/// The middle of a cause's head, which stands over the stance's floor.
const HEAD: Point = pt(0.0, 5.0);
/// The length of each leg of a course.
const LEG: f64 = 2.2;

/// The line of a cause, from the bottom up.
struct CauseLine<'a> {
    line: Vec<Point>,
    is_rock: &'a dyn Fn(Point) -> bool,
    drawn_as: &'a [Likeness],
}

impl CauseLine<'_> {
    fn is(&self, likeness: Likeness) -> bool {
        self.drawn_as.contains(&likeness)
    }

    fn made_of(&self, usual: Stuff) -> Stuff {
        Stuff::named(self.drawn_as).unwrap_or(usual)
    }

    /// The line that is `out` to its right at each share of the way up, or as near as the rock allows.
    fn side(&self, out: impl Fn(f64) -> f64) -> Vec<Point> {
        let last = (self.line.len() - 1) as f64;
        let beside = |(n, at): (usize, &Point)| {
            let out = normal(&self.line, n) * -out(n as f64 / last);
            let mut places = [1.0, 0.8, 0.6, 0.4, 0.2]
                .map(|share| *at + out * share)
                .into_iter();
            places.find(|at| (self.is_rock)(*at)).unwrap_or(*at)
        };
        self.line.iter().enumerate().map(beside).collect()
    }

    /// The same, closing to a point at each end.
    fn edge(&self, out: f64) -> Vec<Point> {
        self.side(|up| out * (9.0 * up.min(1.0 - up)).min(1.0).sqrt())
    }

    fn band(&self, half: f64) -> Vec<Point> {
        between(&self.edge(-half), &self.edge(half))
    }

    /// Places along it about `step` apart, each with the unit vector to its right.
    fn stations(&self, step: f64) -> Vec<(Point, Point)> {
        let count = (length(&self.line) / step).max(2.0) as usize;
        let station = |n: usize| along(&self.line, (n as f64 + 0.5) / count as f64);
        (0..count)
            .map(station)
            .map(|(at, way)| (at, way.left() * -1.0))
            .collect()
    }
}

/// How many metres its unit is.
fn bulk(sight: &Sight) -> f64 {
    libm::pow(f64::from(sight.environs.height_m) / 105.0, 0.45).clamp(0.5, 1.6)
}

/// Where its head is.
pub(crate) fn cause_site(sight: &Sight) -> Option<Site> {
    Some(Site {
        at: sight.cause.as_ref()?.at + HEAD * bulk(sight),
        size_m: 16.0 * bulk(sight),
    })
}

/// What a cause is taken for if its table does not say.
fn usual(feature: Feature) -> Likeness {
    use Feature::*;
    match feature {
        Gully | Ramp | Grooves | Choss => Likeness::Slide,
        Vein => Likeness::Dyke,
        Corner => Likeness::Shaft,
        Pockets => Likeness::Holes,
        Pillar | Arete | Ice => Likeness::Rib,
        Waterfall | Seep => Likeness::Falls,
        Vines | Trees => Likeness::Root,
        Flake => Likeness::Peel,
        _ => Likeness::Rift,
    }
}

/// The formation's line, run on a little at each end and eased at its corners.
fn line_of(cause: &BareCause, bulk: f64, is_rock: &dyn Fn(Point) -> bool) -> Vec<Point> {
    const RUN_ON: u8 = 10;
    let mut line = Vec::from_iter(cause.line.iter().map(|at| (*at - cause.at) * (1.0 / bulk)));
    if line[0].y > line[line.len() - 1].y {
        line.reverse();
    }
    let run_on = |end: Point, way: f64| {
        let places = (1..=RUN_ON).map(|n| end + pt(0.0, way * f64::from(n)));
        places.take_while(|at| is_rock(*at)).last().unwrap_or(end)
    };
    line.insert(0, run_on(line[0], -1.0));
    line.push(run_on(line[line.len() - 1], 1.0));
    let legs = (length(&line) / LEG).clamp(6.0, 200.0) as usize;
    let line = curve(legs, |share| along(&line, share).0);
    let eased = |n: usize| {
        let near = &line[n.saturating_sub(2)..(n + 3).min(line.len())];
        near.iter().fold(pt(0.0, 0.0), |sum, at| sum + *at) * (1.0 / near.len() as f64)
    };
    (0..line.len()).map(eased).collect()
}

pub fn raise(works: &mut Works, sight: &Sight, frame: &Frame, dice: Stream) {
    let Some(cause) = &sight.cause else { return };
    let bulk = bulk(sight);
    let is_rock = |at: Point| {
        let at = cause.at + at * bulk;
        at.y > -bulk && sight.rock.holds(at + pt(0.0, bulk))
    };
    let course = &CauseLine {
        line: line_of(cause, bulk, &is_rock),
        is_rock: &is_rock,
        drawn_as: &sight.drawn_as.cause,
    };
    let mut mason = Mason::new(works, frame.px(cause.at), bulk * frame.scale, dice);
    mason.clings = true;
    mason.bold = true;
    // Nothing has had time to grow on it.
    mason.tended = true;
    for likeness in course.drawn_as.iter().chain([&usual(cause.feature)]) {
        match likeness {
            Likeness::Dyke => mason.dyke(course),
            Likeness::Rib => mason.rib(course),
            Likeness::Root => mason.root(course),
            Likeness::Pipe => mason.pipe(course),
            Likeness::Falls => mason.falls(course),
            Likeness::Peel => mason.peel(course),
            Likeness::Slide => mason.slide(course),
            Likeness::Furrow => mason.furrow(course),
            Likeness::Mine => mason.mine(course),
            Likeness::Shaft => mason.shaft(course),
            Likeness::Burrow => mason.burrow(course),
            Likeness::Rift => mason.rift(course),
            Likeness::Stitches => mason.stitches(course),
            Likeness::Holes => mason.holes(course),
            _ => continue,
        }
        break;
    }
    mason.at_head(course);
}

impl Mason<'_> {
    /// What a table puts at the stance itself.
    fn at_head(&mut self, course: &CauseLine) {
        let floor = pt(0.0, 1.0);
        let tilt = self.dice.side() * self.dice.between(14.0, 28.0);
        for likeness in course.drawn_as {
            match likeness {
                Likeness::Adit => self.adit(floor),
                Likeness::Wheel => self.wheel(HEAD, 3.8, Stuff::Rust, 3.0),
                Likeness::Hoist => self.at(floor, 2.6, Self::winch),
                Likeness::House => self.within(floor, tilt, [2.7; 2], Self::hut),
                Likeness::Porch => {
                    self.within(floor, tilt, [0.13; 2], |mason| mason.portico(32.0, 52.0, 2))
                }
                Likeness::Boulder => self.boulder(floor + pt(0.0, 1.5), [5.0, 8.0], 4.0),
                Likeness::Ribbon => self.ribbon(course),
                _ => {}
            }
        }
    }
}
