//! Landmarks on the face. Each is drawn round the centre of its site, which is 100 units high.

mod aircraft;
mod bodies;
mod carvings;
mod gates;
mod scars;
mod ships;
mod ways;

use super::mason::{HEAVY, Mason};
use super::{Form, Stuff, Works};
use crate::cliff::{Feature, LandmarkKind, Likeness, Point, Site, pt};
use crate::dice::Stream;
use crate::scene::Colour;
use crate::topo::frame::Frame;
use crate::topo::sight::Sight;
use crate::topo::stroke::lens;

const SITE: f64 = 100.0;
/// Cliffs of format 1 kept a seventh of a big wall for their landmark.
const LARGEST_M: f64 = 48.0;
const SMALLEST_M: f64 = 24.0;
/// A floor is a little above its stance, whose numbered circle hangs below it.
const ABOVE_STANCE: f64 = 3.0;

/// Where a landmark on the face is drawn. One whose site is cramped grows from its footing, so that it still looks huge.
pub(crate) fn landmark_site(sight: &Sight) -> Option<Site> {
    let kind = sight.landmark.filter(|kind| !kind.is_on_summit())?;
    let site = sight.rock.landmark_site;
    let smallest = SMALLEST_M.min(0.26 * f64::from(sight.environs.height_m));
    let size_m = site.size_m.clamp(smallest, LARGEST_M);
    let has_stance = sight.perches.iter().any(|perch| perch.on_landmark);
    let lift = if has_stance {
        kind.footing() * (size_m - site.size_m)
    } else {
        0.0
    };
    Some(Site {
        at: site.at + pt(0.0, lift),
        size_m,
    })
}

pub fn raise(works: &mut Works, sight: &Sight, frame: &Frame, dice: Stream) {
    let cuts = sight
        .rock
        .cuts
        .iter()
        .map(|cut| (cut.feature, &cut.line[..]));
    let mut lines: Vec<_> = sight.climbs.iter().copied().chain(cuts).collect();
    let site = landmark_site(sight).unwrap_or_default();
    let size_m = site.size_m;
    let slant = pt(dice.fork("slant").about(0.3), 0.45) * size_m;
    let unclimbed = [site.at - slant, site.at + slant];
    let way = match sight.landmark {
        Some(LandmarkKind::Stair) => Some(Feature::Stair),
        Some(LandmarkKind::Chain) => Some(Feature::Chain),
        _ => None,
    };
    if let Some(way) = way.filter(|way| lines.iter().all(|(feature, _)| feature != way)) {
        lines.push((way, &unclimbed));
    }
    for (n, (feature, line)) in (0..).zip(lines) {
        ways::lay(works, sight.rock, frame, feature, line, dice.nth(n));
    }

    if let Some(kind) = sight
        .landmark
        .filter(|kind| way.is_none() && !kind.is_on_summit())
    {
        let mut mason = Mason::new(works, frame.px(site.at), size_m * frame.scale / SITE, dice);
        mason.warp(1.8, 34.0);
        mason.bold = true;
        let floor = pt(0.0, ABOVE_STANCE - SITE * kind.footing());
        mason.landmark(kind, floor, &sight.drawn_as.cause);
    }
}

impl Mason<'_> {
    /// `floor` is where a party stands.
    fn landmark(&mut self, kind: LandmarkKind, floor: Point, drawn_as: &[Likeness]) {
        use LandmarkKind::*;
        let is = |likeness| drawn_as.contains(&likeness);
        match kind {
            Spiral if is(Likeness::Coil) => self.winding(floor, false),
            Spiral if is(Likeness::Maze) => self.winding(floor, true),
            Scorch if is(Likeness::Flame) => self.burn(floor),
            Face => self.face(),
            Hand => self.hand(floor),
            Eye => self.eye(floor),
            Skeleton => self.skeleton(floor),
            Spiral => self.spiral(floor),
            Colossus => self.colossus(floor),
            Gate => self.gate(floor),
            Bell => self.bell(floor),
            Windows => self.windows(floor),
            Inscription => self.inscription(floor),
            Coffins => self.coffins(floor),
            Sword => self.sword(floor),
            Ship => self.wedged_ship(),
            Aeroplane => self.aeroplane(floor),
            Stain => self.stain(floor),
            Claws => self.claws(floor),
            Scorch => self.scorch(floor),
            Crater => self.crater(floor),
            Stair | Chain | Tower | Tree | Stones | Mast => {}
        }
    }

    /// A ragged bay in the rock, for something to lie in.
    pub(super) fn hollow(&mut self, centre: Point, [across, up]: [f64; 2], form: Form) {
        let corner = |n: i32| {
            let way = Point::heading(305.0 + 36.0 * f64::from(n) + self.dice.about(9.0));
            // Rock breaks squarely, and not in ovals.
            let squared = 0.4 + 0.6 / way.x.abs().max(way.y.abs());
            centre + pt(way.x * across, way.y * up) * (squared * self.dice.between(0.78, 1.1))
        };
        let corners: Vec<_> = (0..9).map(corner).collect();
        let outline = self.broken(&corners, 1.3);
        self.rooted(&outline, Stuff::Rock, form, -3.0);
        let brow = &outline[outline.len() * 2 / 5..outline.len() * 3 / 4];
        self.patch(&lens(brow, 0.0, 0.07 * up), Stuff::Void, Form::DARK, 0.0);
        for corner in corners.into_iter().skip(1).step_by(2) {
            self.crack(corner, centre.toward(corner, 1.4), HEAVY);
        }
    }

    /// Cracks that run out from round `centre`, between two distances from it.
    pub(super) fn star(&mut self, centre: Point, [near, far]: [f64; 2], count: u8) {
        for n in 0..count {
            let way =
                Point::heading(360.0 * (f64::from(n) + self.dice.about(0.35)) / f64::from(count));
            let reach = near + (far - near) * self.dice.between(0.45, 1.0);
            let width = HEAVY * self.dice.between(0.9, 1.9);
            self.crack(centre + way * near, centre + way * reach, width);
        }
    }

    /// What the rain has washed down from between two places.
    pub(super) fn runs(&mut self, [from, to]: [Point; 2], longest: f64, colour: Colour, count: u8) {
        for _ in 0..count {
            let head = from.toward(to, self.dice.unit());
            let long = longest * self.dice.between(0.3, 1.0);
            let half = longest * self.dice.between(0.015, 0.05);
            let run = [
                head,
                head - pt(0.0, 0.12 * long),
                head - pt(0.0, 0.5 * long),
                head - pt(0.0, long),
            ];
            self.tint(&lens(&run, -half, half), colour, 0.45);
        }
    }

    /// A leaf of the rock that laps over one side of a landmark, `out` from its middle.
    fn overlap(&mut self, out: f64, proud: f64) {
        let side = self.dice.side();
        let y = self.dice.between(-25.0, 15.0);
        let tall = self.dice.between(14.0, 22.0);
        let edge = [
            pt(side * (out + 13.0), y + 1.5 * tall),
            pt(side * (out - 1.0), y + 0.6 * tall),
            pt(side * (out - 5.0), y - 0.3 * tall),
            pt(side * (out + 1.0), y - tall),
            pt(side * (out + 14.0), y - 1.4 * tall),
        ];
        let edge = self.broken(&edge, 1.2);
        self.rooted(&edge, Stuff::Rock, Form::Flat(0.18), proud);
    }
}

pub(super) const RUST: Colour = Colour::hex(0x9a5226);
pub(super) const SOOT: Colour = Colour::hex(0x2b2622);
