//! What crosses a chasm or leans over a mine: bridges, jammed boulders and a hoist. They are drawn in metres.

use super::mason::{FINE, HEAVY, Mason, PLAIN};
use super::outlines::{bent, bow, curve, disc, oblong, rod};
use super::{Form, Stuff, Works, crown_site};
use crate::cliff::{Climate, Feature, Hollow, HollowKind, Point, RockKind, along, pt};
use crate::dice::Stream;
use crate::order::Order;
use crate::topo::frame::Frame;
use crate::topo::sight::Sight;
use crate::topo::stroke::{between, shifted};

/// A deck is this far above the stances that it joins, whose circles hang below it.
const DECK: f64 = 0.9;
/// How far a span is let into the rock at each end.
const FOOTING: f64 = 2.5;
/// No tree or arch of rock reaches further than this.
const LONGEST_NATURAL_M: f64 = 30.0;
const LONGEST_ARCH_M: f64 = 55.0;

pub fn raise(works: &mut Works, sight: &Sight, frame: &Frame, dice: Stream) {
    let hollow = sight.rock.hollow.as_ref();
    let metre = frame.scale;
    let spans = sight.climbs.iter().filter(|(feature, _)| feature.is_span());
    for (n, (feature, line)) in (0..).zip(spans) {
        let ends = over_gap(hollow, line);
        let mut mason = Mason::new(works, frame.px(ends[0]), metre, dice.nth(n));
        let origin = ends[0] - pt(0.0, DECK);
        let ends = ends.map(|end| end - origin);
        for stance in [0.0, 1.0].map(|share| along(line, share).0 - origin + pt(0.0, DECK)) {
            mason.gangway(stance, ends);
        }
        match (feature, mason.dice.below(3)) {
            (Feature::Boulder, _) => mason.jam(ends),
            (_, 0) => mason.stone_bridge(ends),
            (_, 1) => mason.trestle(ends),
            _ => mason.rope_bridge(ends, 0.03),
        }
    }
    let Some(hollow) = hollow else { return };
    let [left, right] = hollow.mouth();
    if sight.environs.hollow == Some(HollowKind::Mine) {
        let mut dice = dice.fork("hoist");
        // It keeps clear of whatever else stands on the rim.
        let side = match crown_site(sight) {
            Some((crown, _)) => (left.x + right.x - 2.0 * crown.x).signum(),
            None => dice.side(),
        };
        let x = left.toward(right, 0.5 + side * dice.between(0.2, 0.34)).x;
        let foot = pt(x, sight.rock.height_at(x).max(left.y));
        Mason::new(works, frame.px(foot), frame.metre(), dice).hoist();
    } else if !hollow.is_shaft {
        let mut mason = Mason::new(works, frame.px(left), metre, dice.fork("rim"));
        mason.rim_crossing(sight, [pt(-FOOTING, 0.0), right - left + pt(FOOTING, 0.0)]);
    }
}

/// The stretch of a pitch that is over a chasm, from left to right, with a footing at each end.
fn over_gap(hollow: Option<&Hollow>, line: &[Point]) -> [Point; 2] {
    let mut ends = [0.0, 1.0].map(|share| along(line, share).0);
    ends.order_by(|a, b| a.x.total_cmp(&b.x));
    let Some(hollow) = hollow.filter(|hollow| hollow.parts(ends)) else {
        return ends;
    };
    let [a, b] = ends;
    let at = |x: f64| a.toward(b, ((x - a.x) / (b.x - a.x).max(1.0)).clamp(0.0, 1.0));
    let sides = hollow.sides_at(a.toward(b, 0.5).y);
    [0, 1].map(|side| {
        let edge = hollow.sides_at(at(sides[side]).y)[side];
        at(edge + [-FOOTING, FOOTING][side])
    })
}

impl Mason<'_> {
    /// A ledge from a stance out to the nearer end of its span.
    fn gangway(&mut self, stance: Point, [a, b]: [Point; 2]) {
        let end = if stance.distance(a) < stance.distance(b) {
            a
        } else {
            b
        };
        if stance.distance(end) > FOOTING {
            let lip = self.broken(&[stance, end], 0.12);
            let under = self.broken(&shifted(&[stance, end], pt(0.0, -1.1)), 0.25);
            self.solid(&between(&lip, &under), Stuff::Rock, Form::LIT, 1.0);
        }
    }

    /// What joins a chasm's two rims, so that a party may start from either.
    fn rim_crossing(&mut self, sight: &Sight, ends: [Point; 2]) {
        let long = ends[0].distance(ends[1]);
        let environs = sight.environs;
        let is_short = long < LONGEST_NATURAL_M;
        let is_ice = environs.rock == RockKind::Ice;
        let has_trees = !is_ice && matches!(environs.climate, Climate::Temperate | Climate::Jungle);
        let odds = [
            1.5,
            f64::from(long < LONGEST_ARCH_M && !is_ice),
            0.6 * f64::from(long < LONGEST_ARCH_M),
            f64::from(is_short && has_trees) * 1.5,
            f64::from(is_short) * if is_ice { 4.0 } else { 1.0 },
        ];
        match self.dice.weighted((0..).zip(odds)) {
            Some(1) => self.stone_bridge(ends),
            Some(2) => self.trestle(ends),
            Some(3) => self.fallen_tree(ends),
            Some(4) => self.natural_arch(ends),
            _ => self.rope_bridge(ends, 0.1),
        }
    }

    /// Planks on two ropes, which hang by `sag` of their length.
    fn rope_bridge(&mut self, [a, b]: [Point; 2], sag: f64) {
        let long = a.distance(b);
        let size = (long / 60.0).clamp(1.0, 4.0);
        let planks = (long / (1.1 * size)).clamp(4.0, 90.0) as usize;
        let hung =
            |share: f64| a.toward(b, share) - pt(0.0, 4.0 * sag * long * share * (1.0 - share));
        let rail =
            |share: f64| hung(share) + pt(0.0, size * (1.7 + 5.0 * (share - 0.5) * (share - 0.5)));
        self.line(&curve(20, rail), HEAVY);
        self.line(&curve(20, hung), HEAVY);
        for n in 0..planks {
            let [from, to] = [0.08, 0.92].map(|by| (n as f64 + by) / planks as f64);
            self.line(&[hung(from), rail(from)], FINE);
            if self.dice.chance(0.08) {
                let loose = hung(from) + pt(self.dice.about(0.4), -1.6) * size;
                self.beam([hung(from), loose], 0.2 * size, Stuff::Wood, 1.0);
            } else {
                self.beam([hung(from), hung(to)], 0.33 * size, Stuff::Wood, 1.0);
            }
        }
        for (end, out) in [(a, -1.0), (b, 1.0)] {
            let head = end + pt(0.2 * out, 3.4) * size;
            self.line(
                &[head - pt(0.0, 0.4 * size), end + pt(3.0 * out, -0.3) * size],
                PLAIN,
            );
            self.beam(
                [end - pt(0.0, 1.2 * size), head],
                0.3 * size,
                Stuff::Wood,
                1.2,
            );
        }
    }

    /// One arch, with a parapet that has partly fallen.
    fn stone_bridge(&mut self, [a, b]: [Point; 2]) {
        let long = a.distance(b);
        let rise = (0.26 * long).min(9.0);
        let deck = bent(a, b, pt(0.0, 0.025 * long));
        let ring = |inset: f64, share: f64| {
            let way = Point::heading(165.0 - 150.0 * share);
            let middle = a.toward(b, 0.5 + 0.5 * way.x * (1.0 - 2.0 * inset / long));
            middle + pt(0.0, (rise - inset) * way.y - rise - 0.3)
        };
        let soffit = curve(16, |share| ring(1.3, share));
        let outline = [&[a - pt(0.0, rise)], &deck[..], &[b - pt(0.0, rise)]].concat();
        self.solid(
            &between(&outline, &soffit),
            Stuff::Masonry,
            Form::FRONT,
            1.5,
        );
        self.line(&curve(16, |share| ring(0.2, share)), FINE);
        let stones = long.min(40.0) as usize;
        for share in (1..stones).map(|n| n as f64 / stones as f64) {
            self.line(&[ring(1.3, share), ring(0.2, share)], FINE);
        }
        for leg in deck.windows(2) {
            if self.dice.chance(0.75) {
                let coping = shifted(leg, pt(0.0, self.dice.between(0.8, 1.15)));
                self.solid(&between(leg, &coping), Stuff::Masonry, Form::LIT, 1.7);
            }
        }
    }

    /// A timber deck, strutted from both walls.
    fn trestle(&mut self, [a, b]: [Point; 2]) {
        let long = a.distance(b);
        for (end, other) in [(a, b), (b, a)] {
            let foot = end - pt(0.0, (0.25 * long).min(8.0));
            for share in [0.2, 0.42] {
                self.beam([foot, end.toward(other, share)], 0.25, Stuff::Wood, 1.0);
            }
            self.beam([foot - pt(0.0, 0.8), end], 0.28, Stuff::Wood, 1.1);
        }
        let posts = (long / 2.6).clamp(3.0, 30.0) as usize;
        let tops = curve(posts, |share| a.toward(b, share) + pt(0.0, 1.7));
        for rail in tops.windows(2) {
            if self.dice.chance(0.8) {
                self.beam([rail[0], rail[1]], 0.12, Stuff::Wood, 1.3);
                self.line(&[rail[0], rail[1] - pt(0.0, 1.7)], FINE);
            }
        }
        for top in tops {
            self.beam(
                [top - pt(0.0, 1.7), top + pt(0.0, 0.2)],
                0.14,
                Stuff::Wood,
                1.3,
            );
        }
        self.beam([a, b], 0.4, Stuff::Wood, 1.5);
    }

    fn fallen_tree(&mut self, [a, b]: [Point; 2]) {
        let trunk = bent(a + pt(-1.5, 0.8), b + pt(2.5, 0.4), pt(0.0, 0.5));
        for at in &trunk[4..8] {
            let tip = *at
                + pt(
                    self.dice.between(0.8, 2.2),
                    self.dice.side() * self.dice.between(2.0, 4.0),
                );
            self.solid(&rod(&[*at, tip], [0.3, 0.08]), Stuff::Wood, Form::DIM, 1.0);
        }
        for degrees in [70.0, 100.0, 130.0, 165.0] {
            let tip = trunk[0] + Point::heading(degrees) * self.dice.between(2.5, 4.0);
            self.solid(
                &rod(&bent(trunk[0], tip, pt(0.4, 0.2)), [0.6, 0.08]),
                Stuff::Wood,
                Form::DIM,
                1.0,
            );
        }
        self.solid(&rod(&trunk, [1.15, 0.55]), Stuff::Wood, Form::Belly, 1.5);
        self.line(&trunk[1..5], FINE);
    }

    fn natural_arch(&mut self, [a, b]: [Point; 2]) {
        let long = a.distance(b);
        let haunch = pt(0.0, -0.3 * long - 1.5);
        let back = self.broken(&bent(a, b, pt(0.0, 0.05 * long)), 0.3);
        let soffit = self.broken(&bent(a + haunch, b + haunch, pt(0.0, 0.26 * long)), 0.4);
        self.patch(&between(&back, &soffit), Stuff::Rock, Form::DIM, 0.3);
        self.line(&back, HEAVY);
        self.line(&soffit, HEAVY);
        for share in [0.25, 0.5, 0.7] {
            self.crack(along(&soffit, share).0, along(&back, share + 0.05).0, PLAIN);
        }
    }

    /// A great block with its back to the line, and lesser ones that it has caught.
    fn jam(&mut self, [a, b]: [Point; 2]) {
        let long = a.distance(b);
        let thick = (0.5 * long).min(9.0);
        let mut corner = |along: f64, down: f64| {
            a.toward(b, along + self.dice.about(0.04))
                - pt(0.0, thick * (down + self.dice.about(0.06)))
        };
        let outline = [
            corner(0.02, 0.25),
            corner(0.16, -0.05),
            corner(0.5, -0.14),
            corner(0.84, -0.04),
            corner(0.98, 0.3),
            corner(0.82, 0.75),
            corner(0.5, 1.05),
            corner(0.17, 0.72),
        ];
        let knee = [corner(0.32, 0.42), corner(0.66, 0.3)];
        let worn = self.broken(&outline, 0.2);
        self.solid(&worn, Stuff::Rock, Form::Flat(0.05), 2.2);
        let lee = [&outline[3..], &knee[..]].concat();
        self.patch(&lee, Stuff::Rock, Form::DARK, 2.2);
        self.line(&[&outline[3..], &outline[..1]].concat(), HEAVY);
        self.line(&[outline[7], knee[0], knee[1], outline[3]], PLAIN);
        self.crack(outline[6], knee[1], PLAIN);
        self.crack(outline[2], knee[0], PLAIN);
        for share in [0.08, 0.93] {
            let size = self.dice.between(0.9, 1.6);
            self.boulder(a.toward(b, share) - pt(0.0, 0.6), [size, 1.3 * size], 2.6);
        }
    }

    /// A headframe, its wheel, and the winding house behind.
    fn hoist(&mut self) {
        let tall = self.dice.between(10.0, 13.0);
        let way = self.dice.side();
        self.behind = true;
        self.within(pt(0.0, 0.0), 0.0, [way, 1.0], |mason| {
            let head = pt(0.0, tall);
            mason.solid(
                &oblong(pt(9.5, -4.0), 3.2, 7.6),
                Stuff::Wood,
                Form::FRONT,
                0.5,
            );
            let roof = [pt(5.7, 3.4), pt(7.6, 6.0), pt(11.6, 6.0), pt(13.3, 3.4)];
            mason.solid(&roof, Stuff::Slate, Form::FRONT, 0.8);
            mason.blot(&oblong(pt(9.0, 1.2), 0.6, 1.4));
            mason.line(&[head + pt(0.8, 1.7), pt(7.5, 4.0)], PLAIN);
            let leg = |side: f64, up: f64| pt(side * (2.8 - 1.8 * up), -3.0 + up * (tall + 3.0));
            for storey in 0..4 {
                let [low, high] = [0.2, 0.4].map(|up| up + 0.2 * f64::from(storey));
                mason.beam([leg(-1.0, low), leg(1.0, high)], 0.13, Stuff::Wood, 0.6);
                mason.beam([leg(1.0, low), leg(-1.0, high)], 0.13, Stuff::Wood, 0.6);
                mason.beam([leg(-1.0, high), leg(1.0, high)], 0.17, Stuff::Wood, 0.7);
            }
            for side in [-1.0, 1.0] {
                mason.beam([leg(side, 0.0), leg(side, 1.0)], 0.28, Stuff::Wood, 0.9);
            }
            mason.beam([pt(7.0, -3.0), head], 0.25, Stuff::Wood, 0.8);
            for degrees in [0.0, 45.0, 90.0, 135.0] {
                let spoke = Point::heading(degrees) * 1.9;
                mason.line(&[head - spoke, head + spoke], PLAIN);
            }
            let wheel = bow(head, [2.0; 2], 0.0, 360.0);
            mason.solid(&rod(&wheel, [0.2; 2]), Stuff::Iron, Form::DIM, 1.2);
            mason.blot(&disc(head, 0.4));
        });
    }
}
