//! Words shaped with kerning and ligatures, and the glyphs that they have used.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use harfrust::{
    Buffer, Direction, Feature, Font, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::{GlyphMetrics, Metrics};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::scene::Face;

/// One glyph in a line. Lengths are thousandths of an em.
#[derive(Debug, Clone, Copy)]
pub struct SetGlyph {
    /// Its place in [`UsedFace::used`].
    pub code: u16,
    pub advance: f32,
    /// How much less that is than the glyph's own width.
    pub kern: f32,
}

pub struct ShapedWord {
    pub face: Face,
    pub glyphs: Vec<SetGlyph>,
}

/// A glyph with the letters that it stands for, so that ligatures and missing characters can be searched for.
pub struct UsedGlyph {
    pub glyph: u16,
    pub letters: String,
    pub width: f32,
}

/// One face, with the glyphs that have been set in it.
pub struct UsedFace {
    pub font: FontRef<'static>,
    pub metrics: Metrics,
    pub used: Vec<UsedGlyph>,
    widths: GlyphMetrics<'static>,
    codes: HashMap<u16, Vec<u16>>,
    words: HashMap<String, Rc<ShapedWord>>,
    shaper: Option<(Font, ShapePlan)>,
}

pub struct Shaper {
    pub faces: [RefCell<UsedFace>; 5],
    buffer: RefCell<Buffer>,
}

/// In points, at `size`.
pub fn width(glyphs: &[SetGlyph], size: f64) -> f64 {
    f64::from(glyphs.iter().map(|glyph| glyph.advance).sum::<f32>()) * size / 1000.0
}

impl Shaper {
    pub fn new() -> Self {
        Self {
            faces: Face::ALL.map(|face| RefCell::new(UsedFace::new(face))),
            buffer: RefCell::new(Buffer::new()),
        }
    }

    /// A word that `face` cannot spell is set in the text face.
    pub fn word(&self, face: Face, letters: &str) -> Rc<ShapedWord> {
        let in_use = &self.faces[face as usize];
        if let Some(word) = in_use.borrow().words.get(letters) {
            return word.clone();
        }
        let glyphs = in_use
            .borrow_mut()
            .shape(face, letters, &mut self.buffer.borrow_mut());
        let lacking = face != Face::Text
            && glyphs
                .iter()
                .any(|glyph| in_use.borrow().used[glyph.code as usize].glyph == 0);
        let word = if lacking {
            self.word(Face::Text, letters)
        } else {
            Rc::new(ShapedWord { face, glyphs })
        };
        in_use
            .borrow_mut()
            .words
            .insert(letters.into(), word.clone());
        word
    }

    /// One glyph at its own width, as scenes letter them.
    pub fn glyph(&self, face: Face, glyph: u32, letter: char) -> SetGlyph {
        self.faces[face as usize]
            .borrow_mut()
            .glyph(glyph as u16, letter.encode_utf8(&mut [0; 4]))
    }
}

impl UsedFace {
    fn new(face: Face) -> Self {
        let font = FontRef::new(face.bytes()).expect("the embedded fonts are sound");
        Self {
            metrics: font.metrics(Size::new(1000.0), LocationRef::default()),
            widths: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            font,
            // Readers take code 0 for a missing character.
            used: vec![UsedGlyph {
                glyph: 0,
                letters: String::new(),
                width: 0.0,
            }],
            codes: HashMap::new(),
            words: HashMap::new(),
            shaper: None,
        }
    }

    fn thousandths(&self, units: f32) -> f32 {
        (units * 1000.0 / f32::from(self.metrics.units_per_em)).round()
    }

    fn glyph(&mut self, glyph: u16, letters: &str) -> SetGlyph {
        let mut known = self.codes.get(&glyph).into_iter().flatten().copied();
        let code = known
            .find(|&code| self.used[code as usize].letters == letters)
            .unwrap_or_else(|| {
                let Ok(code) = u16::try_from(self.used.len()) else {
                    return 0;
                };
                let width = self.thousandths(
                    self.widths
                        .advance_width(GlyphId::from(glyph))
                        .unwrap_or(0.0),
                );
                self.used.push(UsedGlyph {
                    glyph,
                    letters: letters.into(),
                    width,
                });
                self.codes.entry(glyph).or_default().push(code);
                code
            });
        SetGlyph {
            code,
            advance: self.used[code as usize].width,
            kern: 0.0,
        }
    }

    fn shape(&mut self, face: Face, letters: &str, buffer: &mut Buffer) -> Vec<SetGlyph> {
        // Old-style figures would make S1 read as SI.
        let features = [Feature::new(Tag::new(b"lnum"), 1, ..)];
        let (font, plan) = self.shaper.get_or_insert_with(|| {
            let font = Font::new(face.bytes(), 0).expect("the embedded fonts are sound");
            let plan = ShapePlan::new(
                &font,
                Direction::LeftToRight,
                Some(Script::LATIN),
                None,
                &features,
            );
            (font, plan)
        });
        buffer.clear();
        buffer.push_str(letters);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(Some(Script::LATIN));
        harfrust::shape(
            &ShaperFont::new(font),
            buffer,
            ShapeOptions::new().plan(Some(plan)).features(&features),
        )
        .expect("the buffer matches its plan");
        let glyphs = buffer.glyph_infos();
        let set = glyphs.iter().zip(buffer.glyph_positions()).enumerate().map(
            |(n, (glyph, position))| {
                let end = glyphs
                    .get(n + 1)
                    .map_or(letters.len(), |next| next.cluster as usize);
                let own = self.glyph(glyph.glyph_id as u16, &letters[glyph.cluster as usize..end]);
                let advance = self.thousandths(position.x_advance as f32);
                SetGlyph {
                    advance,
                    kern: own.advance - advance,
                    ..own
                }
            },
        );
        set.collect()
    }
}
