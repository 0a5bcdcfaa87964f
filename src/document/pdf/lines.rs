//! Text broken into lines, ragged on the right.

use std::rc::Rc;

use kurbo::{Point, Rect};

use super::page::Mark;
use super::type_case::{Sort, TypeCase, Word, width};
use crate::document::{Link, Run, Text, Voice};
use crate::scene::{Colour, Face};

/// How a text's plain voice is set.
#[derive(Clone, Copy)]
pub struct Setting {
    pub face: Face,
    pub size: f64,
    pub colour: Colour,
    /// Of links, and of the word that opens a secret.
    pub accent: Colour,
}

/// Sorts that one run has in one face.
struct Stretch<'a> {
    run: &'a Run,
    face: Face,
    sorts: Vec<Sort>,
}

#[derive(Default)]
pub struct Line<'a> {
    stretches: Vec<Stretch<'a>>,
    pub width: f64,
}

const LONGEST_WORD: usize = 24;

/// Words with no space between them, such as a link and its comma, and the space before.
struct Clump<'a> {
    space: Option<(&'a Run, Rc<Word>)>,
    words: Vec<(&'a Run, Rc<Word>)>,
}

impl Setting {
    fn face(self, voice: Voice) -> Face {
        match voice {
            Voice::Plain => self.face,
            Voice::Strong | Voice::Aside => Face::Bold,
            Voice::Aloud => Face::Italic,
        }
    }

    /// Calls `each` with every clump in turn.
    fn clumps<'a>(self, text: &'a Text, type_case: &TypeCase, mut each: impl FnMut(&Clump<'a>)) {
        let mut clump = Clump {
            space: None,
            words: Vec::new(),
        };
        for run in &text.0 {
            let face = self.face(run.voice);
            let space = type_case.word(face, " ");
            let mut after_number = false;
            for (n, word) in run.words.split(' ').enumerate() {
                let unit = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
                // No line starts with a unit or a parting dot.
                if n > 0 && (word == "·" || after_number && ["m", "ft", "min", "h"].contains(&unit))
                {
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
                    clump.words.push((run, type_case.word(face, part)));
                }
                after_number = word.ends_with(|c: char| c.is_ascii_digit());
            }
        }
        if !clump.words.is_empty() {
            each(&clump);
        }
    }

    fn width(self, words: &[(&Run, Rc<Word>)]) -> f64 {
        words
            .iter()
            .map(|(_, word)| width(&word.sorts, self.size))
            .sum()
    }

    /// The width of the longest word, and of the whole on one line.
    pub fn widths(self, text: &Text, type_case: &TypeCase) -> (f64, f64) {
        let (mut longest, mut whole) = (0.0_f64, 0.0);
        self.clumps(text, type_case, |clump| {
            longest = longest.max(self.width(&clump.words));
            whole += self.width(clump.space.as_slice()) + self.width(&clump.words);
        });
        (longest, whole)
    }

    pub fn lines<'a>(self, text: &'a Text, measure: f64, type_case: &TypeCase) -> Vec<Line<'a>> {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        let measure = measure + 0.01;
        self.clumps(text, type_case, |clump| {
            let (space, wide) = (self.width(clump.space.as_slice()), self.width(&clump.words));
            if line.width > 0.0 && line.width + space + wide > measure {
                lines.push(std::mem::take(&mut line));
            }
            let space = clump.space.as_ref().filter(|_| line.width > 0.0);
            for (run, word) in space.into_iter().chain(&clump.words) {
                // A word too long for any line is cut between its letters.
                for sorts in word
                    .sorts
                    .chunks(if wide > measure { 1 } else { usize::MAX })
                {
                    let more = width(sorts, self.size);
                    if wide > measure && line.width + more > measure {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(run, word.face, sorts, more);
                }
            }
        });
        lines.extend((line.width > 0.0).then_some(line));
        lines
    }
}

impl<'a> Line<'a> {
    fn push(&mut self, run: &'a Run, face: Face, sorts: &[Sort], width: f64) {
        self.width += width;
        match self.stretches.last_mut() {
            Some(last) if std::ptr::eq(last.run, run) && last.face == face => {
                last.sorts.extend(sorts)
            }
            _ => self.stretches.push(Stretch {
                run,
                face,
                sorts: sorts.to_vec(),
            }),
        }
    }

    /// `at` is the left end of the baseline.
    pub fn marks(self, setting: Setting, mut at: Point) -> Vec<Mark> {
        let (size, mut marks) = (setting.size, Vec::new());
        for Stretch { run, face, sorts } in self.stretches {
            let end = at.x + width(&sorts, size);
            let mut colour = if run.voice == Voice::Aside {
                setting.accent
            } else {
                setting.colour
            };
            if let Some(Link::Anchor(id)) = &run.link {
                colour = setting.accent;
                marks.push(Mark::Link {
                    over: Rect::new(at.x, at.y - size * 0.85, end, at.y + size * 0.25),
                    id: id.clone(),
                });
            }
            marks.push(Mark::Words {
                sorts,
                face,
                size,
                at,
                colour,
            });
            at.x = end;
        }
        marks
    }
}
