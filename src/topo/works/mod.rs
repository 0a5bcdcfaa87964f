//! Goals and landmarks, grown from parts. They are only shapes here: the rock's own code lights and inks them.

mod causes;
mod goals;
mod joinery;
mod landmarks;
mod mason;
mod outlines;
mod parts;
pub(super) mod props;
mod spans;
mod stuff;
mod traces;
pub(super) mod trees;

pub(crate) use causes::cause_site;
pub(crate) use goals::{crown_site, headroom_m};
pub(crate) use landmarks::landmark_site;
pub(crate) use stuff::{Form, Stuff};

use kurbo::Rect;

use super::frame::Frame;
use super::sight::Sight;
use crate::cliff::Point;
use crate::dice::Stream;
use crate::scene::Colour;

/// One part, in pixels. It hides the parts before it.
pub struct Solid {
    pub outline: Vec<Point>,
    pub stuff: Stuff,
    pub form: Form,
    /// How far it stands out from the rock at `root`.
    pub proud: f64,
    pub root: Point,
    /// It stands back from the rim, which hides its foot.
    pub behind: bool,
    /// Somebody weeds it, so only snow lies on it.
    pub tended: bool,
    /// It follows the rock in and out, and is `proud` of whatever is behind it.
    pub clings: bool,
    /// It is part of the cause, which a black shadow sets off from the rock.
    pub bold: bool,
}

pub enum Touch {
    /// An ink line of about this width.
    Line(f64),
    /// The outline of a solid, which is heavier away from the light.
    Edge,
    /// A line that dies away, and stays on the rock.
    Crack(f64),
    /// An even line that stays on the rock.
    Score(f64),
    /// A small opening: black, or lit in this colour.
    Blot(Option<Colour>),
    /// A thin wash, which lies under the shadows.
    Tint(Colour),
}

/// A touch of pen or brush, which later solids hide.
pub struct Detail {
    pub line: Vec<Point>,
    pub touch: Touch,
    /// How many solids came before it.
    pub after: usize,
    pub behind: bool,
}

impl Solid {
    pub fn bounds(&self) -> Rect {
        bounds(&self.outline)
    }
}

fn bounds(line: &[Point]) -> Rect {
    let corners = line.iter().map(|at| Rect::new(at.x, at.y, at.x, at.y));
    corners.reduce(|a, b| a.union(b)).unwrap_or_default()
}

#[derive(Default)]
pub struct Works {
    pub solids: Vec<Solid>,
    pub details: Vec<Detail>,
    /// Where smoke rises.
    pub chimneys: Vec<Point>,
}

impl Works {
    /// Only what stands on the rim.
    pub fn on_rim(sight: &Sight, frame: &Frame) -> Self {
        let mut works = Self::default();
        goals::raise(
            &mut works,
            sight,
            frame,
            Stream::new(sight.rock.ink.into()).fork("goal"),
        );
        works
    }

    pub fn of(sight: &Sight, frame: &Frame) -> Self {
        let dice = Stream::new(sight.rock.ink.into());
        let mut works = Self::on_rim(sight, frame);
        landmarks::raise(&mut works, sight, frame, dice.fork("landmark"));
        spans::raise(&mut works, sight, frame, dice.fork("spans"));
        causes::raise(&mut works, sight, frame, dice.fork("cause"));
        traces::mark(&mut works, sight, frame);
        works
    }

    /// What stands clear of the rock: the trails, each prop, and the holder's lair.
    pub fn standing(sight: &Sight, frame: &Frame) -> Vec<Self> {
        let mut standing = traces::trails::lay(sight, frame);
        standing.extend(props::grow(&sight.perches, frame, sight.rock.ink));
        standing.push(traces::raise(sight, frame));
        standing
    }

    /// None if there is nothing to it.
    pub fn bounds(&self) -> Option<Rect> {
        let lines = self.details.iter().map(|detail| bounds(&detail.line));
        lines
            .chain(self.solids.iter().map(Solid::bounds))
            .reduce(|a, b| a.union(b))
    }
}
