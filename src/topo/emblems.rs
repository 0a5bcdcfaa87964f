//! The hex map's glyphs, which are kept in `art/`, and where props stand.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kurbo::{Affine, BezPath};

use super::frame::Frame;
use super::palette::{Palette, SNOW, WATER};
use super::pen::Pen;
use super::rock::Standing;
use super::sight::{Perch, Sight};
use super::works;
use crate::cliff::{Feature, Point, PropKind, pt};
use crate::scene::{Colour, Figure};

/// Each drawing is a list of a paint and an SVG path. `art/README.md` gives the sizes and the paints.
pub type Drawing = Vec<(String, String)>;
pub type Folio = LazyLock<BTreeMap<String, Drawing>>;

pub fn folio(text: &str) -> BTreeMap<String, Drawing> {
    toml::from_str(text).expect("the built-in art is sound")
}

static GLYPHS: Folio = LazyLock::new(|| folio(include_str!("../../art/glyphs.toml")));

/// Every drawing is made in a box this many units high.
const BOX: f64 = 100.0;
/// How many metres high a prop's box is.
pub(super) const PROP_M: f64 = 4.2;

/// The paints and paths of a drawing `size` pixels high with its origin at `at`.
fn traced(
    drawing: Option<&Drawing>,
    at: Point,
    size: f64,
) -> impl Iterator<Item = (&String, BezPath)> {
    let place = Affine::translate((at.x, at.y)) * Affine::scale(size / BOX);
    let trace =
        move |path: &str| place * BezPath::from_svg(path).expect("the built-in art is sound");
    drawing
        .into_iter()
        .flatten()
        .map(move |(paint, path)| (paint, trace(path)))
}

fn draw(pen: &mut Pen, palette: &Palette, drawing: Option<&Drawing>, at: Point, size: f64) {
    let nib = (0.55 + size / 70.0).min(1.6 + size / 260.0);
    for (paint, path) in traced(drawing, at, size) {
        let stroke = |width: f64| Figure::Stroke {
            path: path.clone(),
            colour: pen.ink,
            width: width * nib,
            dash: None,
        };
        let fill = |colour: Colour| Figure::Fill {
            path: path.clone(),
            colour,
        };
        let weathered = || pen.pigment(colour(paint, palette).toward(palette.stone, 0.14));
        let figures = match paint.as_str() {
            "heavy" => vec![stroke(1.7)],
            "line" => vec![stroke(1.0)],
            "fine" => vec![stroke(0.5)],
            "ink" => vec![fill(pen.ink)],
            _ => vec![fill(weathered()), stroke(1.0)],
        };
        figures.into_iter().for_each(|figure| pen.put(figure));
    }
}

fn colour(pigment: &str, palette: &Palette) -> Colour {
    match pigment {
        "leaf" => palette.leaf,
        "water" => WATER,
        _ => SNOW,
    }
}

pub fn glyph(pen: &mut Pen, palette: &Palette, feature: Feature, centre: Point, size: f64) {
    draw(pen, palette, GLYPHS.get(feature.word()), centre, size);
}

/// Where a perch's props stand, and how high they are.
pub fn stands(frame: &Frame, perch: &Perch) -> impl Iterator<Item = (PropKind, Point, f64)> {
    let m = frame.metre();
    let scale = frame.scale;
    // Only a battle map is close enough to show them at their true size.
    let size = PROP_M * m * if frame.is_close { 0.75 } else { 1.0 };
    let floor = perch.floor(frame);
    let floor = if perch.at.y == 0.0 {
        floor + pt(0.0, (40.0 + PROP_M * m).min(130.0 * frame.lettering))
    } else {
        floor
    };
    perch
        .props
        .iter()
        .map(move |(prop, out)| (*prop, floor + pt(out.x * m, out.y * scale), size))
}

/// Where the first of the figures that give the scale stands, at the foot.
pub fn leader_feet(frame: &Frame, sight: &Sight) -> Point {
    let Sight { environs, rock, .. } = sight;
    let across = 0.2 + 0.02 * f64::from(environs.width_m % 11);
    let floor = match &rock.hollow {
        Some(hollow) => hollow.wall(rock.top, 0.0),
        None => [f64::MIN, f64::MAX],
    };
    let floor = [floor[0].max(0.0), floor[1].min(environs.width_m.into())];
    let x = floor[0] + across * (floor[1] - floor[0]);
    frame.px(pt(x, 0.0)) + pt(0.0, 70.0 * frame.lettering)
}

/// One prop, this high, that stands in the open.
pub fn prop(pen: &mut Pen, palette: &Palette, kind: PropKind, foot: Point, size: f64) {
    let sheet = kurbo::Size::new(foot.x + size, foot.y + size);
    let frame = Frame::bare(sheet, pt(0.0, 0.0), size / PROP_M, 1.0);
    let works = works::props::one(kind, foot, size, pen.dice.nth(foot.y as u64));
    Standing {
        frame: &frame,
        palette,
        country: None,
    }
    .draw(pen, &works);
}
