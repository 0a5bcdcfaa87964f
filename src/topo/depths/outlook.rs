//! What can be seen from the rim. The deeps and all that is under an overhang are lost in shade.

use super::gloom::rule_darkness;
use super::{coat, murk};
use crate::View;
use crate::cliff::{Feature, Point, along, pt};
use crate::order::Order;
use crate::scene::Colour;
use crate::topo::frame::Frame;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::{between, divide, ripple, swell, to_level};

/// The shade thickens from this share of the depth above the last that shows, to as far below it.
const TWILIGHT: f64 = 0.15;
/// How far an overhang hides the rock below it, and how far the roof on a pitch runs each way.
const HIDDEN_DROP_M: f64 = 14.0;
const ROOF_HALF_M: f64 = 5.0;

#[derive(Debug, Clone)]
pub struct Outlook {
    top_m: f64,
    reach_m: f64,
    /// The middle of a shaft's mouth, and half its width. Less is seen under its lips.
    mouth: Option<(f64, f64)>,
    /// The lip of each overhang, from left to right.
    eaves: Vec<Vec<Point>>,
}

impl Outlook {
    /// None on the way up, or once the party is low enough to see the bottom.
    pub fn of(view: View, sight: &Sight) -> Option<Self> {
        let rock = sight.rock;
        let depth_m = f64::from(view.shown.moment.map_or(0, |moment| moment.depth_m));
        let reach_m = depth_m + view.cliff.sight_down_m();
        let is_ahead = |eave: &Vec<Point>| eave[0].y < rock.top.y - depth_m;
        let cuts = rock.cuts.iter().map(|cut| (cut.feature, &cut.line[..]));
        let roofs = cuts.chain(sight.climbs.iter().copied());
        let roofs = roofs.filter(|(feature, line)| *feature == Feature::Roof && line.len() > 1);
        let shaft = rock.hollow.as_ref().filter(|hollow| hollow.is_shaft);
        (sight.is_descent && reach_m < rock.top.y).then(|| Self {
            top_m: rock.top.y,
            reach_m,
            mouth: shaft.map(|shaft| {
                let [left, right] = shaft.mouth();
                (
                    (left.x + right.x) / 2.0,
                    ((right.x - left.x) / 2.0).max(1.0),
                )
            }),
            eaves: roofs.map(|(_, line)| eave(line)).filter(is_ahead).collect(),
        })
    }

    /// The height of the last rock that shows.
    fn limit_m(&self, x: f64) -> f64 {
        let out = self.mouth.map_or(0.0, |(middle, half)| (x - middle) / half);
        self.top_m - self.reach_m * (1.0 - 0.2 * (out * out).min(2.0))
    }

    pub fn shows(&self, at: Point) -> bool {
        let hides = |eave: &Vec<Point>| {
            eave.windows(2).any(|leg| {
                (leg[0].x..=leg[1].x).contains(&at.x)
                    && (0.0..HIDDEN_DROP_M).contains(&(leg[0].y - at.y))
            })
        };
        at.y >= self.limit_m(at.x) && !self.eaves.iter().any(hides)
    }

    /// Whether any of a line is above the dark.
    pub fn reaches(&self, line: &[Point]) -> bool {
        line.iter().any(|at| at.y >= self.limit_m(at.x))
    }

    /// The sight with nothing in it that the rim cannot see.
    pub fn narrow<'a>(self, mut sight: Sight<'a>) -> Sight<'a> {
        let site = sight.rock.landmark_site;
        let head = site.at + pt(0.0, 0.5 * site.size_m);
        sight.landmark = sight
            .landmark
            .filter(|kind| kind.is_on_summit() || self.reaches(&[head]));
        sight.goal = None;
        sight.cause = sight.cause.filter(|cause| self.reaches(&[cause.at]));
        sight.lair = sight.lair.filter(|lair| self.shows(*lair));
        sight.trails.retain(|trail| self.reaches(trail.line));
        sight.climbs.retain(|(_, line)| self.reaches(line));
        let formations = sight.formations.iter_mut().map(|(_, line)| line);
        for line in formations.chain(&mut sight.scars) {
            line.retain(|at| at.y >= self.limit_m(at.x) - TWILIGHT * self.top_m);
        }
        sight.formations.retain(|(_, line)| line.len() > 1);
        sight.perches.retain(|perch| self.shows(perch.at));
        sight.outlook = Some(self);
        sight
    }

    pub fn shade(&self, pen: &mut Pen, frame: &Frame, palette: &Palette) {
        const COATS: u8 = 16;
        for eave in self.eaves.iter().filter(|eave| self.reaches(eave)) {
            under_eave(pen, frame, eave, murk(palette));
        }
        let level = |x: f64, down: f64| {
            let limit = self.limit_m((x - frame.foot.x) / frame.scale);
            let waver = 0.012 * ripple(x / (9.0 * frame.grain), 12.0 * down);
            frame
                .px(pt(
                    0.0,
                    limit + self.top_m * (TWILIGHT * (1.0 - 2.0 * down) + waver),
                ))
                .y
        };
        for layer in (0..COATS).filter(|_| pen.in_colour).collect::<Vec<_>>() {
            let down = f64::from(layer) / f64::from(COATS - 1);
            let edge = frame.across(1.5 * frame.grain, |x| level(x, down));
            let cover = 0.03 + 0.14 * down;
            coat(
                pen,
                &to_level(&edge, frame.picture.y1),
                murk(palette),
                cover,
            );
        }
        if !pen.in_colour {
            rule_darkness(pen, frame, 0.55, level);
        }
    }
}

/// The lip of the roof that a line runs along or through.
fn eave(line: &[Point]) -> Vec<Point> {
    let run = line[line.len() - 1] - line[0];
    if run.x.abs() > 2.0 * run.y.abs() {
        let mut lip = line.to_vec();
        lip.order_by(|a, b| a.x.total_cmp(&b.x));
        return lip;
    }
    let (middle, _) = along(line, 0.55);
    vec![middle - pt(ROOF_HALF_M, 0.0), middle + pt(ROOF_HALF_M, 0.0)]
}

fn under_eave(pen: &mut Pen, frame: &Frame, eave: &[Point], murk: Colour) {
    let lip = divide(&frame.trace(eave), 0.35 * frame.grain);
    let hem = |share: f64| -> Vec<Point> {
        let hang = |(n, at): (usize, &Point)| {
            let swell = swell(n as f64 / (lip.len() - 1).max(1) as f64).sqrt();
            let ragged = 1.0 + 0.15 * ripple(at.x / frame.grain, 9.0 * share);
            *at + pt(0.0, share * HIDDEN_DROP_M * frame.scale * swell * ragged)
        };
        lip.iter().enumerate().map(hang).collect()
    };
    for share in [1.1, 0.9, 0.7, 0.5, 0.3] {
        coat(pen, &between(&lip, &hem(share)), murk, 0.2);
    }
    for (head, foot) in lip
        .iter()
        .zip(hem(1.0))
        .filter(|_| !pen.in_colour)
        .collect::<Vec<_>>()
    {
        pen.ribbon(&[*head, foot], pen.ink, |n| [0.25 * frame.grain, 0.3][n]);
    }
}
