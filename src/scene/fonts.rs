//! The embedded typefaces, and single lines of text set in them.

use std::sync::OnceLock;

use kurbo::{Affine, BezPath, Point, Rect};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Text,
    Italic,
    Bold,
    /// Hand lettering, for labels.
    Hand,
    Title,
}

static FILES: [&[u8]; 5] = [
    include_bytes!("../../fonts/Alegreya_400Regular.ttf"),
    include_bytes!("../../fonts/Alegreya_400Regular_Italic.ttf"),
    include_bytes!("../../fonts/Alegreya_700Bold.ttf"),
    include_bytes!("../../fonts/PatrickHand_400Regular.ttf"),
    include_bytes!("../../fonts/IMFellEnglishSC_400Regular.ttf"),
];

struct Font {
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    em: f64,
}

impl Face {
    pub const ALL: [Self; 5] = [
        Self::Text,
        Self::Italic,
        Self::Bold,
        Self::Hand,
        Self::Title,
    ];

    /// The TrueType file.
    pub fn bytes(self) -> &'static [u8] {
        FILES[self as usize]
    }

    fn font(self) -> &'static Font {
        static FONTS: [OnceLock<Font>; 5] = [const { OnceLock::new() }; 5];
        FONTS[self as usize].get_or_init(|| {
            let font = FontRef::new(self.bytes()).expect("the embedded fonts are sound");
            Font {
                characters: font.charmap(),
                metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
                outlines: font.outline_glyphs(),
                em: font
                    .metrics(Size::unscaled(), LocationRef::default())
                    .units_per_em
                    .into(),
            }
        })
    }

    /// Whether `character` can be set, in this face or in the text face that backs it.
    pub(crate) fn can_set(self, character: char) -> bool {
        self.glyph(character).id != 0
    }

    /// A character that no face has is shown as the text face's empty box.
    fn glyph(self, character: char) -> Glyph {
        let character = if character.is_whitespace() {
            ' '
        } else {
            character
        };
        let found = [self, Self::Text]
            .into_iter()
            .find_map(|face| Some((face, face.font().characters.map(character)?)));
        let (face, id) = found.unwrap_or((Self::Text, GlyphId::NOTDEF));
        let advance =
            f64::from(face.font().metrics.advance_width(id).unwrap_or(0.0)) / face.font().em;
        Glyph {
            face,
            id: id.to_u32(),
            advance,
        }
    }

    /// How wide `text` is at `size`.
    pub fn measure(self, text: &str, size: f64) -> f64 {
        text.chars()
            .map(|character| self.glyph(character).advance)
            .sum::<f64>()
            * size
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Glyph {
    pub face: Face,
    pub id: u32,
    /// In ems.
    pub advance: f64,
}

/// One line of text.
#[derive(Debug, Clone)]
pub struct Lettering {
    pub text: String,
    pub face: Face,
    pub size: f64,
    /// The left end of the baseline.
    pub at: Point,
    pub colour: Colour,
}

impl Lettering {
    /// Text whose baseline is centred on `at`.
    pub(crate) fn centred(
        text: impl Into<String>,
        face: Face,
        size: f64,
        at: Point,
        colour: Colour,
    ) -> Self {
        let text = text.into();
        let at = Point::new(at.x - face.measure(&text, size) / 2.0, at.y);
        Self {
            text,
            face,
            size,
            at,
            colour,
        }
    }

    /// One glyph for each character.
    pub(crate) fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        self.text
            .chars()
            .map(|character| self.face.glyph(character))
    }

    /// The room that it takes, from ascenders to descenders.
    pub fn bounds(&self) -> Rect {
        let width = self.face.measure(&self.text, self.size);
        Rect::new(
            self.at.x,
            self.at.y - self.size * 0.75,
            self.at.x + width,
            self.at.y + self.size * 0.25,
        )
    }

    /// The letters as shapes, so that no reader needs the font.
    pub fn outline(&self) -> BezPath {
        let mut pen = GlyphPen {
            path: BezPath::new(),
            place: Affine::IDENTITY,
        };
        let mut x = self.at.x;
        for glyph in self.glyphs() {
            let font = glyph.face.font();
            let scale = self.size / font.em;
            pen.place = Affine::new([scale, 0.0, 0.0, -scale, x, self.at.y]);
            if let Some(outline) = font.outlines.get(GlyphId::new(glyph.id)) {
                outline
                    .draw(Size::unscaled(), &mut pen)
                    .expect("the embedded fonts are sound");
            }
            x += glyph.advance * self.size;
        }
        pen.path
    }
}

struct GlyphPen {
    path: BezPath,
    place: Affine,
}

impl GlyphPen {
    fn at(&self, x: f32, y: f32) -> Point {
        self.place * Point::new(x.into(), y.into())
    }
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path
            .curve_to(self.at(ax, ay), self.at(bx, by), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
