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

/// One piece of type in a line. Lengths are thousandths of an em.
#[derive(Debug, Clone, Copy)]
pub struct Sort {
    /// Its place in [`Case::cut`].
    pub code: u16,
    pub advance: f32,
    /// How much less that is than the glyph's own width.
    pub kern: f32,
}

pub struct Word {
    pub face: Face,
    pub sorts: Vec<Sort>,
}

/// A glyph with the letters that it stands for, so that ligatures and missing characters can be searched for.
pub struct Cut {
    pub glyph: u16,
    pub letters: String,
    pub width: f32,
}

/// One face.
pub struct Case {
    pub font: FontRef<'static>,
    pub metrics: Metrics,
    pub cut: Vec<Cut>,
    widths: GlyphMetrics<'static>,
    codes: HashMap<u16, Vec<u16>>,
    words: HashMap<String, Rc<Word>>,
    shaper: Option<(Font, ShapePlan)>,
}

pub struct TypeCase {
    pub cases: [RefCell<Case>; 5],
    buffer: RefCell<Buffer>,
}

/// In points, at `size`.
pub fn width(sorts: &[Sort], size: f64) -> f64 {
    f64::from(sorts.iter().map(|sort| sort.advance).sum::<f32>()) * size / 1000.0
}

impl TypeCase {
    pub fn new() -> Self {
        Self {
            cases: Face::ALL.map(|face| RefCell::new(Case::new(face))),
            buffer: RefCell::new(Buffer::new()),
        }
    }

    /// A word that `face` cannot spell is set in the text face.
    pub fn word(&self, face: Face, letters: &str) -> Rc<Word> {
        let case = &self.cases[face as usize];
        if let Some(word) = case.borrow().words.get(letters) {
            return word.clone();
        }
        let sorts = case
            .borrow_mut()
            .shape(face, letters, &mut self.buffer.borrow_mut());
        let lacking = face != Face::Text
            && sorts
                .iter()
                .any(|sort| case.borrow().cut[sort.code as usize].glyph == 0);
        let word = if lacking {
            self.word(Face::Text, letters)
        } else {
            Rc::new(Word { face, sorts })
        };
        case.borrow_mut().words.insert(letters.into(), word.clone());
        word
    }

    /// One glyph at its own width, as scenes letter them.
    pub fn sort(&self, face: Face, glyph: u32, letter: char) -> Sort {
        self.cases[face as usize]
            .borrow_mut()
            .sort(glyph as u16, letter.encode_utf8(&mut [0; 4]))
    }
}

impl Case {
    fn new(face: Face) -> Self {
        let font = FontRef::new(face.bytes()).expect("the embedded fonts are sound");
        Self {
            metrics: font.metrics(Size::new(1000.0), LocationRef::default()),
            widths: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            font,
            // Readers take code 0 for a missing character.
            cut: vec![Cut {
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

    fn sort(&mut self, glyph: u16, letters: &str) -> Sort {
        let mut known = self.codes.get(&glyph).into_iter().flatten().copied();
        let code = known
            .find(|&code| self.cut[code as usize].letters == letters)
            .unwrap_or_else(|| {
                let Ok(code) = u16::try_from(self.cut.len()) else {
                    return 0;
                };
                let width = self.thousandths(
                    self.widths
                        .advance_width(GlyphId::from(glyph))
                        .unwrap_or(0.0),
                );
                self.cut.push(Cut {
                    glyph,
                    letters: letters.into(),
                    width,
                });
                self.codes.entry(glyph).or_default().push(code);
                code
            });
        Sort {
            code,
            advance: self.cut[code as usize].width,
            kern: 0.0,
        }
    }

    fn shape(&mut self, face: Face, letters: &str, buffer: &mut Buffer) -> Vec<Sort> {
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
                let own = self.sort(glyph.glyph_id as u16, &letters[glyph.cluster as usize..end]);
                let advance = self.thousandths(position.x_advance as f32);
                Sort {
                    advance,
                    kern: own.advance - advance,
                    ..own
                }
            },
        );
        set.collect()
    }
}
