//! Text broken into lines, ragged on the right.

use std::rc::Rc;

use kurbo::{Point, Rect};

use super::page::PageItem;
use super::shaper::{SetGlyph, ShapedWord, Shaper, width};
use crate::document::{Link, Run, Text, Voice};
use crate::scene::{Colour, Face};

/// How a text's plain voice is set.
#[derive(Clone, Copy)]
pub struct Typography {
    pub face: Face,
    pub size: f64,
    pub colour: Colour,
    /// Of links and labels.
    pub accent: Colour,
}

/// Glyphs that one run has in one face.
struct Stretch<'a> {
    run: &'a Run,
    face: Face,
    glyphs: Vec<SetGlyph>,
}

#[derive(Default)]
pub struct SetLine<'a> {
    stretches: Vec<Stretch<'a>>,
    pub width: f64,
}

const LONGEST_WORD: usize = 24;

/// Words with no space between them, such as a link and its comma, and the space before.
struct Clump<'a> {
    space: Option<(&'a Run, Rc<ShapedWord>)>,
    words: Vec<(&'a Run, Rc<ShapedWord>)>,
}

impl Typography {
    fn face(self, run: &Run) -> Face {
        match run.voice {
            Voice::Strong | Voice::Label => Face::Bold,
            Voice::Plain if run.aloud => Face::Italic,
            Voice::Plain => self.face,
        }
    }

    /// Calls `each` with every clump in turn.
    fn clumps<'a>(self, text: &'a Text, shaper: &Shaper, mut each: impl FnMut(&Clump<'a>)) {
        let mut clump = Clump {
            space: None,
            words: Vec::new(),
        };
        let mut before = "";
        for run in &text.0 {
            let face = self.face(run);
            let space = shaper.word(face, " ");
            for (n, word) in run.words.split(' ').enumerate() {
                let unit = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
                let is_measure = before.ends_with(|c: char| c.is_ascii_digit())
                    && ["m", "ft", "min", "h"].contains(&unit);
                let is_count = word.starts_with(|c: char| c.is_ascii_digit())
                    && (before == "h" || run.voice == Voice::Strong);
                let is_modified =
                    before.trim_start_matches('(').starts_with(['+', '−']) && before.len() > 1;
                // No line starts with a parting dot, or parts a number from what it counts.
                if n > 0 && (word == "·" || is_measure || is_count || is_modified) {
                    clump.words.push((run, space.clone()));
                } else if n > 0 {
                    if !clump.words.is_empty() {
                        each(&clump);
                        clump.words.clear();
                    }
                    clump.space = Some((run, space.clone()));
                }
                // A long share code may break after any of its hyphens.
                for (n, part) in word
                    .split_inclusive(|c| c == '-' && word.len() > LONGEST_WORD)
                    .enumerate()
                {
                    if n > 0 {
                        each(&clump);
                        clump = Clump {
                            space: None,
                            words: Vec::new(),
                        };
                    }
                    clump.words.push((run, shaper.word(face, part)));
                }
                before = word;
            }
        }
        if !clump.words.is_empty() {
            each(&clump);
        }
    }

    fn width(self, words: &[(&Run, Rc<ShapedWord>)]) -> f64 {
        words
            .iter()
            .map(|(_, word)| width(&word.glyphs, self.size))
            .sum()
    }

    /// The width of the longest word, and of the whole on one line.
    pub fn widths(self, text: &Text, shaper: &Shaper) -> (f64, f64) {
        let mut longest = 0.0_f64;
        let mut whole = 0.0;
        self.clumps(text, shaper, |clump| {
            longest = longest.max(self.width(&clump.words));
            whole += self.width(clump.space.as_slice()) + self.width(&clump.words);
        });
        (longest, whole)
    }

    pub fn lines<'a>(self, text: &'a Text, measure: f64, shaper: &Shaper) -> Vec<SetLine<'a>> {
        let mut lines = Vec::new();
        let mut line = SetLine::default();
        let measure = measure + 0.01;
        self.clumps(text, shaper, |clump| {
            let space = self.width(clump.space.as_slice());
            let wide = self.width(&clump.words);
            if line.width > 0.0 && line.width + space + wide > measure {
                lines.push(std::mem::take(&mut line));
            }
            let space = clump.space.as_ref().filter(|_| line.width > 0.0);
            for (run, word) in space.into_iter().chain(&clump.words) {
                // A word too long for any line is cut between its letters.
                for glyphs in word
                    .glyphs
                    .chunks(if wide > measure { 1 } else { usize::MAX })
                {
                    let more = width(glyphs, self.size);
                    if wide > measure && line.width + more > measure {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(run, word.face, glyphs, more);
                }
            }
        });
        lines.extend((line.width > 0.0).then_some(line));
        lines
    }
}

impl<'a> SetLine<'a> {
    fn push(&mut self, run: &'a Run, face: Face, glyphs: &[SetGlyph], width: f64) {
        self.width += width;
        match self.stretches.last_mut() {
            Some(last) if std::ptr::eq(last.run, run) && last.face == face => {
                last.glyphs.extend(glyphs)
            }
            _ => self.stretches.push(Stretch {
                run,
                face,
                glyphs: glyphs.to_vec(),
            }),
        }
    }

    /// `at` is the left end of the baseline.
    pub fn items(self, setting: Typography, mut at: Point) -> Vec<PageItem> {
        let size = setting.size;
        let mut items = Vec::new();
        for Stretch { run, face, glyphs } in self.stretches {
            let end = at.x + width(&glyphs, size);
            let mut colour = if run.voice == Voice::Label {
                setting.accent
            } else {
                setting.colour
            };
            if let Some(Link::Anchor(id)) = &run.link {
                colour = setting.accent;
                items.push(PageItem::Link {
                    over: Rect::new(at.x, at.y - size * 0.85, end, at.y + size * 0.25),
                    id: id.clone(),
                });
            }
            if let Some(Link::Target(id)) = &run.link {
                items.push(PageItem::Anchor {
                    at: Point::new(at.x, at.y - size),
                    id: id.clone(),
                });
            }
            items.push(PageItem::Words {
                glyphs,
                face,
                size,
                at,
                colour,
            });
            at.x = end;
        }
        items
    }
}
