//! A little portrait of each cliff: its shape, its height, its rock and its snow.

use kurbo::{Circle, Ellipse, Point, Shape as _, Vec2};

use super::hollows::hollow;
use super::pen::{BLUE, MapPen, closed, flowing, open, tint};
use crate::Recipe;
use crate::cliff::{Climate, RockKind, Shape, Stocking};
use crate::dice::Stream;
use crate::recipe::Landform;
use crate::scene::Colour;
use crate::topo::palette::ACCENT;

/// The height that is supposed for a recipe that gives none, and for each pitch of one that gives those.
const USUAL_HEIGHT_M: f64 = 90.0;
const PITCH_M: f64 = 20.0;
/// Stature is 0 for the lowest cliff and 1 for one that is `STATURE_M` taller. Past the most, it would leave its
/// hex.
const LOWEST_M: f64 = 20.0;
const STATURE_M: f64 = 160.0;
const MOST_STATURE: f64 = 1.15;
/// The statures past which a cliff has one lesser peak behind it, and two.
const ONE_OUTLIER: f64 = 0.25;
const TWO_OUTLIERS: f64 = 0.55;
/// The highest that a pennant stands, as a share of a hex.
const HIGHEST_PENNANT: f64 = 0.47;
/// Only a rougher profile than this is ever mirrored, which is to say a peak.
const MIRRORED_FROM: f64 = 0.06;
/// Below this many pixels to a hex, a peak is only light and shade.
const FINE: f64 = 44.0;
const SHADOW: Colour = Colour::hex(0x2f3148);

/// A skyline from the left foot to the right, as x from -1 to 1 and height from 0 to 1.
struct Profile {
    skyline: &'static [(f64, f64)],
    /// The point from which light and shade part, and the x at which that line reaches the ground.
    crest: usize,
    parts_at: f64,
    /// How far the pen strays, and the height as a share of a peak's.
    rough: f64,
    tall: f64,
    /// How far hatching leans to the right, for each unit that it falls.
    lean: f64,
}

const PEAK: Profile = Profile {
    skyline: &[
        (-1.0, 0.0),
        (-0.68, 0.3),
        (-0.47, 0.57),
        (-0.33, 0.55),
        (0.0, 1.0),
        (0.3, 0.62),
        (0.44, 0.56),
        (0.66, 0.24),
        (1.0, 0.0),
    ],
    crest: 4,
    parts_at: 0.12,
    rough: 0.075,
    tall: 1.0,
    lean: 0.45,
};
const WALL: Profile = Profile {
    skyline: &[
        (-1.0, 0.0),
        (-0.72, 0.3),
        (-0.62, 0.88),
        (-0.25, 0.92),
        (-0.12, 1.0),
        (0.2, 0.98),
        (0.56, 0.88),
        (0.66, 0.3),
        (1.0, 0.0),
    ],
    crest: 5,
    parts_at: 0.3,
    rough: 0.05,
    tall: 0.8,
    lean: 0.05,
};
const TOWER: Profile = Profile {
    skyline: &[
        (-0.85, 0.0),
        (-0.42, 0.22),
        (-0.33, 0.62),
        (-0.22, 0.68),
        (-0.18, 0.97),
        (0.03, 1.0),
        (0.2, 0.92),
        (0.33, 0.26),
        (0.85, 0.0),
    ],
    crest: 5,
    parts_at: 0.05,
    rough: 0.04,
    tall: 1.08,
    lean: 0.08,
};
const DOME: Profile = Profile {
    skyline: &[
        (-1.0, 0.0),
        (-0.78, 0.2),
        (-0.66, 0.58),
        (-0.44, 0.87),
        (-0.15, 1.0),
        (0.16, 0.98),
        (0.44, 0.82),
        (0.64, 0.5),
        (0.74, 0.18),
        (1.0, 0.0),
    ],
    crest: 5,
    parts_at: 0.36,
    rough: 0.012,
    tall: 0.8,
    lean: 0.15,
};
const SEA_CLIFF: Profile = Profile {
    skyline: &[
        (-1.05, 0.0),
        (-0.75, 0.45),
        (-0.4, 0.78),
        (0.05, 0.94),
        (0.58, 1.0),
        (0.54, 0.6),
        (0.66, 0.35),
        (0.68, 0.0),
    ],
    crest: 3,
    parts_at: 0.0,
    rough: 0.03,
    tall: 0.8,
    lean: 0.0,
};
const VOLCANO: Profile = Profile {
    skyline: &[
        (-1.05, 0.0),
        (-0.62, 0.3),
        (-0.36, 0.66),
        (-0.2, 1.0),
        (0.04, 0.94),
        (0.2, 1.0),
        (0.36, 0.66),
        (0.62, 0.3),
        (1.05, 0.0),
    ],
    crest: 4,
    parts_at: 0.25,
    rough: 0.02,
    tall: 0.8,
    lean: 0.5,
};
#[rustfmt::skip]
const SADDLE: Profile = Profile {
    skyline: &[
        (-1.2, 0.0), (-0.92, 0.5), (-0.64, 0.92), (-0.36, 0.58), (-0.12, 0.36), (0.12, 0.36), (0.34, 0.62),
        (0.62, 1.0), (0.9, 0.5), (1.2, 0.0),
    ],
    crest: 7,
    parts_at: 0.6,
    rough: 0.035,
    tall: 0.9,
    lean: 0.45,
};
#[rustfmt::skip]
const CLEFT: Profile = Profile {
    skyline: &[
        (-1.05, 0.0), (-0.85, 0.35), (-0.76, 0.9), (-0.26, 0.96), (-0.18, 0.5), (-0.08, 0.1), (0.08, 0.1),
        (0.17, 0.55), (0.24, 1.0), (0.56, 0.96), (0.78, 0.86), (0.86, 0.3), (1.05, 0.0),
    ],
    crest: 9,
    parts_at: 0.55,
    rough: 0.025,
    tall: 0.85,
    lean: 0.05,
};
/// Half a great peak's width, and its height, as shares of a hex; and the share of it that is under snow.
const GREAT: Vec2 = Vec2::new(0.56, 0.69);
const GREAT_SNOW: f64 = 0.45;

struct Portrait {
    profile: &'static Profile,
    foot: Point,
    /// Half its width, and its height.
    size: Vec2,
    hex: f64,
    rock: RockKind,
    /// The share of its height that is under snow.
    snow: f64,
}

/// Draws the great peak that stands behind a recipe's cliff.
pub fn great_peak(pen: &mut MapPen, recipe: &Recipe, foot: Point, hex: f64) {
    let is_volcano = recipe.climate == Some(Climate::Volcanic);
    let is_hot = is_volcano || matches!(recipe.climate, Some(Climate::Desert | Climate::Jungle));
    let portrait = Portrait {
        profile: if is_volcano { &VOLCANO } else { &PEAK },
        foot: foot - Vec2::new(0.0, 0.04 * hex),
        size: GREAT * hex,
        hex,
        rock: recipe.rock.unwrap_or_default(),
        snow: if is_hot { 0.0 } else { GREAT_SNOW },
    };
    portrait.draw(pen, &mut Stream::new(recipe.seed).fork("great peak"));
}

/// Draws the cliff of a recipe standing on `foot`, for hexes `hex` pixels across.
pub fn peak(pen: &mut MapPen, recipe: &Recipe, foot: Point, hex: f64) {
    let mut dice = Stream::new(recipe.seed).fork("portrait");
    let height_m = recipe.height_m.map_or(
        recipe
            .pitches
            .map_or(USUAL_HEIGHT_M, |pitches| f64::from(pitches) * PITCH_M),
        f64::from,
    );
    let stature = ((height_m - LOWEST_M) / STATURE_M).clamp(0.0, MOST_STATURE);
    let is_volcano = recipe.climate == Some(Climate::Volcanic) && recipe.shape == Some(Shape::Peak);
    let rock = recipe.rock.unwrap_or_default();
    let form = recipe.landform();
    let shape = recipe.shape.unwrap_or_default();
    if shape.is_hollow() && !form.is_way_through() {
        let rim = hollow(pen, (shape, rock), foot, hex, &mut dice);
        if recipe.stocking == Stocking::Full {
            pennant(pen, rim[2], hex.max(30.0));
        }
        return;
    }
    let profile = match shape {
        _ if form == Landform::Pass => &SADDLE,
        _ if form == Landform::Gorge => &CLEFT,
        _ if form == Landform::Fall => &WALL,
        _ if is_volcano => &VOLCANO,
        Shape::Peak => &PEAK,
        Shape::Wall | Shape::Chasm | Shape::Shaft => &WALL,
        Shape::Tower => &TOWER,
        Shape::Dome => &DOME,
        Shape::SeaCliff => &SEA_CLIFF,
    };
    let snow = match recipe.climate {
        _ if rock == RockKind::Ice => 0.85,
        Some(Climate::Arctic) => 0.25 + 0.3 * stature,
        Some(Climate::Alpine) => 0.2 + 0.3 * stature,
        _ => 0.0,
    };
    let size = Vec2::new(0.25 + 0.19 * stature, (0.2 + 0.44 * stature) * profile.tall) * hex;
    let main = Portrait {
        profile,
        foot,
        size,
        hex,
        rock,
        snow,
    };
    let stands_alone = is_volcano || shape == Shape::SeaCliff || form.is_way_through();
    if hex >= FINE && stature > ONE_OUTLIER && !stands_alone {
        let side = dice.side();
        for (across, share) in [(side * 0.62, 0.62), (-side * 0.7, 0.46)]
            .into_iter()
            .take(1 + usize::from(stature > TWO_OUTLIERS))
        {
            let foot = foot + Vec2::new(across * size.x, -0.03 * hex);
            Portrait {
                profile: &PEAK,
                foot,
                size: size * share,
                snow: snow * 0.7,
                ..main
            }
            .draw(pen, &mut dice);
        }
    }
    let skyline = main.draw(pen, &mut dice);
    if hex >= FINE {
        main.way_through(pen, form);
        main.surroundings(pen, recipe, is_volcano);
    }
    if recipe.stocking == Stocking::Full {
        // On a tall cliff the pennant keeps to a shoulder, and clear of the number above.
        let shoulder = *skyline[..=profile.crest]
            .iter()
            .rfind(|at| foot.y - at.y < HIGHEST_PENNANT * hex)
            .unwrap_or(&foot);
        pennant(
            pen,
            if is_volcano { skyline[1] } else { shoulder },
            hex.max(30.0),
        );
    }
}

fn pennant(pen: &mut MapPen, foot: Point, hex: f64) {
    let at = |x: f64, y: f64| foot + Vec2::new(x, -y) * hex;
    pen.fill(
        closed([at(0.0, 0.17), at(-0.15, 0.135), at(0.0, 0.08)]),
        pen.inked(ACCENT),
    );
    pen.line(open([foot, at(0.0, 0.17)]), pen.ink, hex * 0.01);
}

impl Portrait {
    fn at(&self, x: f64, height: f64) -> Point {
        self.foot + Vec2::new(x * self.size.x, -height * self.size.y)
    }

    /// Returns its skyline.
    fn draw(&self, pen: &mut MapPen, dice: &mut Stream) -> Vec<Point> {
        let Profile {
            skyline,
            crest,
            parts_at,
            rough,
            ..
        } = *self.profile;
        let flip = rough > MIRRORED_FROM && dice.chance(0.5);
        let skew = dice.about(rough * 2.5);
        let mut shape: Vec<_> = skyline
            .iter()
            .map(|&(x, y)| (if flip { -x } else { x } + skew * y, y))
            .collect();
        if flip {
            shape.reverse();
        }
        let stray = |&(x, y): &(f64, f64)| {
            self.at(x + dice.about(rough), y + dice.about(rough) * y.min(0.6))
        };
        let skyline: Vec<_> = shape.iter().map(stray).collect();
        let (top, bottom) = (skyline[crest], self.at(parts_at, -0.06));
        let bend = |step: i32| {
            let zigzag = f64::from(step % 2 * 2 - 1)
                * rough
                * dice.between(0.5, 2.0)
                * f64::from(step.min(1));
            top.lerp(bottom, f64::from(step) / 5.0) - Vec2::new(zigzag * self.size.x, 0.0)
        };
        let arete: Vec<_> = (0..=5).map(bend).collect();
        let body = closed(skyline.iter().copied().chain([bottom]));
        let shade = closed(skyline[crest..].iter().chain(arete.iter().rev()).copied());
        let shadow = tint(self.rock).toward(SHADOW, 0.55);

        if self.hex < FINE {
            pen.cover(
                body,
                if self.snow > 0.0 {
                    Colour::WHITE
                } else {
                    tint(self.rock)
                },
                0.6,
            );
            pen.fill(shade, pen.inked(shadow));
            pen.line(
                open(skyline.iter().copied()),
                pen.ink,
                (self.hex * 0.02).max(0.5),
            );
            return skyline;
        }
        pen.cover(body.clone(), tint(self.rock), 0.4);
        let snow_line = self.snow_line(dice);
        if self.snow > 0.0 {
            pen.inside(body, |pen| {
                let sky = [self.at(1.2, 1.2), self.at(-1.2, 1.2)];
                pen.fill(closed(snow_line.iter().copied().chain(sky)), Colour::WHITE);
                pen.line(
                    open(snow_line.iter().copied()),
                    pen.ink.thinned(0.6),
                    self.hex * 0.005,
                );
            });
        }
        pen.wash(shade.clone(), shadow.thinned(0.5));
        pen.inside(shade, |pen| self.hatch(pen, dice));
        self.crease(pen, &skyline[1..crest], dice);
        pen.stroke(&arete[..5], self.hex * 0.012, 1.0);
        pen.stroke(&skyline, self.hex * 0.02, 1.0);
        skyline
    }

    fn snow_line(&self, dice: &mut Stream) -> Vec<Point> {
        let tongue = |step: i32| {
            1.0 - self.snow + f64::from(step.rem_euclid(2) * 2 - 1) * dice.between(0.02, 0.1)
        };
        (-9..=9)
            .map(f64::from)
            .zip((-9..=9).map(tongue))
            .map(|(x, height)| self.at(x / 8.0, height))
            .collect()
    }

    /// Strokes that fall down the shaded side, and stop short of the foot.
    fn hatch(&self, pen: &mut MapPen, dice: &mut Stream) {
        let lean = Vec2::new(-self.profile.lean * self.size.y, self.size.y);
        let gap = (self.hex * if pen.in_colour { 0.026 } else { 0.02 }).max(2.2);
        let mut from = self.at(-0.3, 1.0);
        while from.x + lean.x < self.at(1.0, 0.0).x {
            let (start, end) = (
                self.snow * dice.between(0.5, 1.0) - 0.1,
                dice.between(0.82, 1.04),
            );
            pen.stroke(
                &[start, (start + end) / 2.0, end].map(|share| from + lean * share),
                gap * 0.36,
                0.85,
            );
            from.x += gap * dice.between(0.8, 1.25);
        }
    }

    /// A few gullies on the lit side.
    fn crease(&self, pen: &mut MapPen, shoulders: &[Point], dice: &mut Stream) {
        for shoulder in shoulders {
            let fall = (self.foot.y - shoulder.y) * dice.between(0.4, 0.7);
            let from = *shoulder + Vec2::new(0.03 * self.size.x, 0.12 * fall);
            let bend = from + Vec2::new(self.size.x * dice.between(0.0, 0.08), fall / 2.0);
            let to = from + Vec2::new(-self.profile.lean * fall * 0.3, fall);
            pen.stroke(&[from, bend, to], self.hex * 0.008, 1.0);
        }
    }

    /// The path over a pass, or the water in a gorge or a fall.
    fn way_through(&self, pen: &mut MapPen, form: Landform) {
        let line = |points: &[(f64, f64)]| {
            flowing(&Vec::from_iter(
                points.iter().map(|(x, height)| self.at(*x, *height)),
            ))
        };
        let water = match form {
            Landform::Pass => {
                let path = line(&[(0.0, 0.36), (-0.3, 0.24), (0.3, 0.1), (-0.2, -0.08)]);
                return pen.dashed(path, pen.ink, self.hex * 0.014, [self.hex * 0.025; 2]);
            }
            Landform::Gorge => line(&[(0.0, 0.1), (-0.12, 0.0), (0.25, -0.08)]),
            Landform::Fall => line(&[(-0.12, 0.96), (-0.16, 0.5), (-0.16, 0.0), (-0.4, -0.06)]),
            _ => return,
        };
        pen.line(water.clone(), BLUE, self.hex * 0.05);
        pen.band(
            water,
            Colour::WHITE,
            self.hex * if pen.in_colour { 0.012 } else { 0.03 },
        );
    }

    fn surroundings(&self, pen: &mut MapPen, recipe: &Recipe, is_volcano: bool) {
        let near = |at: Point, x: f64, y: f64| at + Vec2::new(x, -y) * self.hex;
        if is_volcano {
            let vent = self.at(0.0, 0.98);
            pen.fill(
                Ellipse::new(vent, (self.size.x * 0.19, self.hex * 0.014), 0.0).to_path(0.1),
                pen.inked(ACCENT),
            );
            for (x, y, radius) in [
                (0.17, 0.17, 0.055),
                (0.09, 0.145, 0.05),
                (0.035, 0.1, 0.036),
                (0.005, 0.05, 0.022),
            ] {
                let puff = Circle::new(near(vent, x, y), radius * self.hex).to_path(0.1);
                pen.cover(puff.clone(), pen.ink, 0.14);
                pen.line(puff, pen.ink.thinned(0.7), self.hex * 0.006);
            }
        }
        if recipe.shape == Some(Shape::SeaCliff) {
            for (x, y) in [(0.3, -0.01), (0.85, 0.1)] {
                let swell = (0..7).map(|n| {
                    near(
                        self.at(x, y),
                        f64::from(n) * 0.028,
                        f64::from(n % 2) * 0.03 - 0.025,
                    )
                });
                pen.line(flowing(&swell.collect::<Vec<_>>()), BLUE, self.hex * 0.012);
            }
        }
        if recipe.locale.cave {
            let mouth = [(-0.045, 0.0), (-0.035, 0.085), (0.03, 0.095), (0.045, 0.0)];
            pen.fill(
                flowing(&mouth.map(|(x, y)| near(self.at(-0.28, 0.0), x, y))),
                pen.ink,
            );
        }
        if recipe.locale.wooded {
            for (x, y) in [(-1.08, 0.02), (-0.85, -0.015), (0.98, -0.01)] {
                let is_fir = recipe.climate != Some(Climate::Jungle);
                super::cover::tree(pen, near(self.at(x, 0.0), 0.0, y), self.hex * 0.8, is_fir);
            }
        }
    }
}
