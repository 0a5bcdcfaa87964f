//! Drawings that are the same on every cliff: props, and the hex map's glyphs. They are kept in `art/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kurbo::{Affine, BezPath};

use super::frame::Frame;
use super::palette::{INK, Palette, SNOW, WATER, WOOD};
use super::pen::Pen;
use super::sight::Perch;
use super::stroke::divide;
use crate::cliff::{Feature, Point, PropKind, pt};
use crate::scene::{Colour, Figure};

/// Each drawing is a list of a paint and an SVG path. `art/README.md` gives the sizes and the paints.
pub type Drawing = Vec<(String, String)>;
pub type Folio = LazyLock<BTreeMap<String, Drawing>>;

pub fn folio(text: &str) -> BTreeMap<String, Drawing> {
    toml::from_str(text).expect("the built-in art is sound")
}

static PROPS: Folio = LazyLock::new(|| folio(include_str!("../../art/props.toml")));
static GLYPHS: Folio = LazyLock::new(|| folio(include_str!("../../art/glyphs.toml")));

/// Every drawing is made in a box this many units high.
const BOX: f64 = 100.0;
/// How many metres high a prop's box is.
const PROP_M: f64 = 4.2;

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
        let (pigment, bare) = paint
            .strip_suffix('~')
            .map_or((paint.as_str(), false), |pigment| (pigment, true));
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
        let weathered = || pen.pigment(colour(pigment, palette).toward(palette.stone, 0.14));
        let figures = match pigment {
            "heavy" => vec![stroke(1.7)],
            "line" => vec![stroke(1.0)],
            "fine" => vec![stroke(0.5)],
            "ink" => vec![fill(pen.ink)],
            "shadow" => Vec::from_iter(pen.in_colour.then(|| fill(palette.shade.thinned(0.38)))),
            _ if bare => vec![fill(weathered())],
            _ => vec![fill(weathered()), stroke(1.0)],
        };
        figures.into_iter().for_each(|figure| pen.put(figure));
    }
}

fn colour(pigment: &str, palette: &Palette) -> Colour {
    match pigment {
        "stone" => palette.stone,
        "stone-shade" => palette.shaded(0.35),
        "stone-dark" => palette.shaded(0.65),
        "leaf" => palette.leaf,
        "wood" => WOOD,
        "straw" => Colour::hex(0xd2b072),
        "iron" => INK.toward(WATER, 0.4),
        "gold" => Colour::hex(0xe2b13c),
        "red" => Colour::hex(0xa8492f),
        "flame" => Colour::hex(0xf29a38),
        "water" => WATER,
        "violet" => Colour::hex(0x9b7fbd),
        "bone" => Colour::hex(0xf7f1dc),
        _ => SNOW,
    }
}

pub fn glyph(pen: &mut Pen, palette: &Palette, feature: Feature, centre: Point, size: f64) {
    draw(pen, palette, GLYPHS.get(feature.word()), centre, size);
}

/// One prop, this high, that stands in the open.
pub fn prop(pen: &mut Pen, palette: &Palette, kind: PropKind, foot: Point, size: f64) {
    draw(pen, palette, PROPS.get(kind.word()), foot, size);
}

/// Where a perch's props stand, and how high they are.
pub fn stands(frame: &Frame, perch: &Perch) -> impl Iterator<Item = (PropKind, Point, f64)> {
    let m = frame.metre();
    let scale = frame.scale;
    let floor = perch.floor(frame);
    let floor = if perch.at.y == 0.0 {
        floor + pt(0.0, (40.0 + PROP_M * m).min(130.0 * frame.lettering))
    } else {
        floor
    };
    perch
        .props
        .iter()
        .map(move |(prop, out)| (*prop, floor + pt(out.x * m, out.y * scale), PROP_M * m))
}

pub fn props(pen: &mut Pen, palette: &Palette, frame: &Frame, perches: &[Perch]) {
    for (prop, at, size) in perches.iter().flat_map(|perch| stands(frame, perch)) {
        let drawing = PROPS.get(prop.word());
        // It throws a shadow on the rock behind it, as everything does.
        let mut body = BezPath::new();
        for (_, path) in traced(drawing, at, size).filter(|(paint, _)| is_pigment(paint)) {
            body.extend(path);
        }
        if pen.in_colour {
            let path = Affine::translate((0.09 * size, 0.04 * size)) * &body;
            pen.put(Figure::Fill {
                path,
                colour: palette.shade.thinned(0.45),
            });
        }
        // Thin things need a glint of light, or a cave's mouth would swallow them.
        for (_, path) in traced(drawing, at - pt(0.8, 0.8), size) {
            let width = size * if pen.in_colour { 0.045 } else { 0.08 };
            pen.put(Figure::Stroke {
                path,
                colour: pen.pigment(palette.stone),
                width,
                dash: None,
            });
        }
        draw(pen, palette, drawing, at, size);
        let mut shading = pen.fresh("shading");
        let lee = [pt(0.06, -1.0), pt(0.5, -1.0), pt(0.5, 0.0), pt(0.1, 0.0)]
            .map(|corner| at + corner * size);
        shading.wash(&lee, palette.shade, 0.3);
        for foot in divide(&lee[2..], 4.0) {
            shading.faint(&[foot + pt(0.0, 0.3 * size), foot - pt(0.0, size)], 1.1);
        }
        pen.put(Figure::Clip {
            path: body,
            figures: shading.figures,
        });
    }
}

fn is_pigment(paint: &str) -> bool {
    !matches!(paint, "heavy" | "line" | "fine" | "shadow" | "flame")
}
