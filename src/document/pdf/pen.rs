//! Figures and type as the operators of a PDF content stream. As in a scene, y runs down.

use std::collections::BTreeSet;

use kurbo::{BezPath, PathEl, Point, QuadBez};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use super::shaper::{SetGlyph, Shaper};
use crate::scene::{Colour, Face, Figure, Lettering};

/// Coordinates are whole tenths of a pixel or a point, which are quick to write and to compress.
pub const GRAIN: f64 = 10.0;

/// What the reader has been told, so that nothing is said twice.
#[derive(Clone, Copy, Default)]
struct PdfState {
    fill: Option<[u8; 3]>,
    stroke: Option<[u8; 3]>,
    opacity: Option<u8>,
    nib: Option<(f64, Option<[f64; 2]>)>,
}

pub struct PdfPen<'a> {
    pub content: Content,
    held: PdfState,
    /// Without one, letters are drawn as shapes.
    shaper: Option<&'a Shaper>,
    /// Each needs a graphics state, named by [`opacity_name`].
    opacities: &'a mut BTreeSet<u8>,
}

pub fn opacity_name(opacity: u8) -> String {
    format!("a{opacity}")
}

pub fn font_name(face: Face) -> [u8; 2] {
    [b'f', b'0' + face as u8]
}

fn grains(point: Point) -> (f32, f32) {
    (
        (point.x * GRAIN + 0.5) as i32 as f32,
        (point.y * GRAIN + 0.5) as i32 as f32,
    )
}

/// Three decimals tell all 256 levels apart.
fn shares(rgb: [u8; 3]) -> [f32; 3] {
    rgb.map(|level| (f32::from(level) / 0.255).round() / 1000.0)
}

impl<'a> PdfPen<'a> {
    pub fn new(shaper: Option<&'a Shaper>, opacities: &'a mut BTreeSet<u8>) -> Self {
        let mut content = Content::new();
        content
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        Self {
            content,
            held: PdfState::default(),
            shaper,
            opacities,
        }
    }

    pub fn figure(&mut self, figure: &Figure) {
        match figure {
            Figure::Fill { path, .. } | Figure::Stroke { path, .. }
                if path.elements().is_empty() => {}
            Figure::Fill { path, colour } => {
                self.fill_with(*colour);
                self.trace(path).fill_nonzero();
            }
            Figure::Stroke {
                path,
                colour,
                width,
                dash,
            } => {
                self.stroke_with(*colour, *width, *dash);
                self.trace(path).stroke();
            }
            Figure::Text(lettering) => self.lettering(lettering),
            Figure::Clip { path, figures } => {
                self.clipped(path, |pen| figures.iter().for_each(|f| pen.figure(f)))
            }
        }
    }

    pub fn clipped(&mut self, path: &BezPath, draw: impl FnOnce(&mut Self)) {
        if !path.elements().is_empty() {
            let held = self.held;
            self.content.save_state();
            self.trace(path).clip_nonzero().end_path();
            draw(self);
            self.content.restore_state();
            self.held = held;
        }
    }

    /// `at` is the left end of the baseline.
    pub fn words(&mut self, glyphs: &[SetGlyph], face: Face, size: f64, at: Point, colour: Colour) {
        self.fill_with(colour);
        let (x, y) = grains(at);
        self.content
            .begin_text()
            .set_font(Name(&font_name(face)), (size * GRAIN) as f32);
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        {
            let mut line = self.content.show_positioned();
            let mut codes = Vec::new();
            let mut items = line.items();
            for unkerned in glyphs.split_inclusive(|glyph| glyph.kern != 0.0) {
                codes.clear();
                codes.extend(unkerned.iter().flat_map(|glyph| glyph.code.to_be_bytes()));
                items.show(Str(&codes));
                if let Some(last) = unkerned.last().filter(|last| last.kern != 0.0) {
                    items.adjust(last.kern);
                }
            }
        }
        self.content.end_text();
    }

    fn lettering(&mut self, lettering: &Lettering) {
        let Some(shaper) = self.shaper else {
            let (path, colour) = (lettering.outline(), lettering.colour);
            return self.figure(&Figure::Fill { path, colour });
        };
        let letters: Vec<_> = lettering.glyphs().zip(lettering.text.chars()).collect();
        let mut at = lettering.at;
        for run in letters.chunk_by(|a, b| a.0.face == b.0.face) {
            let glyphs: Vec<_> = run
                .iter()
                .map(|(glyph, c)| shaper.glyph(glyph.face, glyph.id, *c))
                .collect();
            self.words(&glyphs, run[0].0.face, lettering.size, at, lettering.colour);
            at.x += super::shaper::width(&glyphs, lettering.size);
        }
    }

    fn fill_with(&mut self, Colour([r, g, b, opacity]): Colour) {
        if self.held.fill.replace([r, g, b]) != Some([r, g, b]) {
            let [r, g, b] = shares([r, g, b]);
            self.content.set_fill_rgb(r, g, b);
        }
        self.thin_to(opacity);
    }

    fn stroke_with(
        &mut self,
        Colour([r, g, b, opacity]): Colour,
        width: f64,
        dash: Option<[f64; 2]>,
    ) {
        if self.held.stroke.replace([r, g, b]) != Some([r, g, b]) {
            let [r, g, b] = shares([r, g, b]);
            self.content.set_stroke_rgb(r, g, b);
        }
        if self.held.nib.replace((width, dash)) != Some((width, dash)) {
            self.content
                .set_line_width((width * GRAIN).round().max(1.0) as f32);
            self.content.set_dash_pattern(
                dash.iter().flatten().map(|length| (length * GRAIN) as f32),
                0.0,
            );
        }
        self.thin_to(opacity);
    }

    fn thin_to(&mut self, opacity: u8) {
        if self.held.opacity.replace(opacity) != Some(opacity) {
            self.opacities.insert(opacity);
            self.content
                .set_parameters(Name(opacity_name(opacity).as_bytes()));
        }
    }

    fn trace(&mut self, path: &BezPath) -> &mut Content {
        let content = &mut self.content;
        let mut pen = Point::ZERO;
        for element in path.elements() {
            let mut curve = |[a, b, to]: [Point; 3]| {
                let (a, b, to) = (grains(a), grains(b), grains(to));
                content.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
            };
            match *element {
                PathEl::CurveTo(a, b, to) => curve([a, b, to]),
                PathEl::QuadTo(a, to) => {
                    let cubic = QuadBez::new(pen, a, to).raise();
                    curve([cubic.p1, cubic.p2, to]);
                }
                PathEl::MoveTo(to) => _ = content.move_to(grains(to).0, grains(to).1),
                PathEl::LineTo(to) => _ = content.line_to(grains(to).0, grains(to).1),
                PathEl::ClosePath => _ = content.close_path(),
            }
            pen = element.end_point().unwrap_or(pen);
        }
        content
    }
}
