//! Blocks set as one long column of slabs, each with the cost of starting a new column at it.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Circle, Point, Rect};

use super::lines::Setting;
use super::page::Mark;
use super::type_case::TypeCase;
use crate::document::{Block, Document, Entry, Section, Text};
use crate::scene::{Colour, Face, Scene};
use crate::view::Style;

/// What a break costs, as the blank points at the foot of a column that would be as bad.
pub mod cost {
    pub const BETWEEN_ROWS: f64 = 25.0;
    pub const IN_PARAGRAPH: f64 = 70.0;
    /// More than half a column: only a very long entry is ever split.
    pub const IN_ENTRY: f64 = 420.0;
    pub const AFTER_HEADING: f64 = 5000.0;
}

/// One line across a column.
#[derive(Clone, Default)]
pub struct Slab {
    pub marks: Vec<Mark>,
    pub height: f64,
    /// Space above, except at the top of a column.
    pub gap: f64,
    pub cost: f64,
    /// The head of its table, to repeat at the top of a column.
    pub head: Option<Rc<[Slab]>>,
}

#[derive(Clone, Copy)]
pub struct Inks {
    pub text: Colour,
    pub accent: Colour,
    pub soft: Colour,
    pub hairline: Colour,
    /// Behind words to read aloud, and table heads.
    pub tint: Option<Colour>,
}

impl Inks {
    pub fn of(style: Style) -> Self {
        let black = Colour::BLACK;
        let [text, accent, soft, hairline, tint] =
            [0x1f1a16, 0x8c2f1b, 0x54483d, 0xcdbfa6, 0xf5edda].map(Colour::hex);
        match style {
            Style::Colour => Self {
                text,
                accent,
                soft,
                hairline,
                tint: Some(tint),
            },
            Style::Ink => Self {
                text: black,
                accent: black,
                soft: black,
                hairline: black,
                tint: None,
            },
        }
    }
}

pub struct Galley<'a> {
    pub type_case: &'a TypeCase,
    pub inks: Inks,
    /// Of the body type. Every other length follows from it.
    pub size: f64,
    pub measure: f64,
    pub slabs: Vec<Slab>,
}

impl Galley<'_> {
    pub fn setting(&self, face: Face, scale: f64) -> Setting {
        Setting {
            face,
            size: self.size * scale,
            colour: self.inks.text,
            accent: self.inks.accent,
        }
    }

    /// Lines between `left` and `right`.
    pub fn set(&self, text: &Text, setting: Setting, left: f64, right: f64) -> Vec<Slab> {
        let lines = setting.lines(text, right - left, self.type_case);
        let count = lines.len();
        let slabs = lines.into_iter().enumerate().map(|(n, line)| Slab {
            marks: line.marks(setting, Point::new(left, setting.size * 0.88)),
            height: setting.size * 1.2,
            // A break leaves at least two lines on each side.
            cost: cost::IN_PARAGRAPH
                * if n == 0 {
                    0.0
                } else if n == 1 || n + 1 == count {
                    4.0
                } else {
                    1.0
                },
            ..Slab::default()
        });
        slabs.collect()
    }

    pub fn centred(&self, text: &Text, setting: Setting) -> Vec<Slab> {
        let lines = setting
            .lines(text, self.measure, self.type_case)
            .into_iter()
            .map(|line| {
                let at = Point::new((self.measure - line.width) / 2.0, setting.size * 0.88);
                Slab {
                    marks: line.marks(setting, at),
                    height: setting.size * 1.2,
                    ..Slab::default()
                }
            });
        lines.collect()
    }

    /// Adds slabs, `gap` ems below the last.
    pub fn push(&mut self, gap: f64, mut slabs: Vec<Slab>) {
        if let Some(first) = slabs.first_mut() {
            first.gap = gap * self.size;
        }
        self.slabs.extend(slabs);
    }

    /// Makes a break before any slab in `range` cost at least `more`.
    fn bind(&mut self, range: std::ops::Range<usize>, more: f64) {
        self.slabs
            .iter_mut()
            .take(range.end)
            .skip(range.start)
            .for_each(|slab| slab.cost += more);
    }

    /// The title and its line, `scale` times the body's size.
    pub fn masthead(&mut self, document: &Document, scale: f64) {
        let title = Setting {
            colour: self.inks.accent,
            ..self.setting(Face::Title, scale)
        };
        self.push(0.0, self.centred(&(&document.title).into(), title));
        self.push(
            0.0,
            self.centred(
                &(&document.subtitle).into(),
                self.setting(Face::Italic, 1.1),
            ),
        );
        let (y, accent) = (scale * 2.0, self.inks.accent);
        let marks = vec![
            Mark::rule(y, self.measure, accent, 1.1),
            Mark::rule(y + 2.2, self.measure, accent, 0.3),
        ];
        self.push(
            0.0,
            vec![Slab {
                marks,
                height: y * 2.0 + 4.0,
                ..Slab::default()
            }],
        );
    }

    /// Its heading is `scale` times the body's size.
    pub fn section(&mut self, section: &Section, scale: f64, bookmarked: bool) {
        let start = self.slabs.len();
        let setting = Setting {
            colour: self.inks.accent,
            ..self.setting(Face::Title, scale)
        };
        let mut heading = self.set(&(&section.title).into(), setting, 0.0, self.measure);
        if let Some(last) = heading.last_mut() {
            last.marks.push(Mark::rule(
                last.height - setting.size * 0.1,
                self.measure,
                self.inks.accent,
                0.6,
            ));
        }
        if let Some(first) = heading.first_mut().filter(|_| bookmarked) {
            first.marks.push(Mark::Bookmark {
                at: Point::ZERO,
                title: section.title.clone(),
                nested: false,
            });
            first.marks.push(Mark::Anchor {
                at: Point::ZERO,
                id: section.id.clone(),
            });
        }
        self.push(scale * scale * 0.45, heading);
        let body = self.slabs.len();
        for block in &section.blocks {
            let before = self.slabs.len();
            self.block(block, 0.45);
            // A heading and its one line stay with the table that they introduce.
            if before == body + 1 && matches!(block, Block::Table(_)) {
                self.bind(before..before + 1, cost::AFTER_HEADING);
            }
        }
        if let Some(first) = self.slabs.get_mut(body) {
            first.gap = first.gap.min(self.size * 0.3 * scale);
        }
        self.bind(start + 1..body + 1, cost::AFTER_HEADING);
    }

    fn block(&mut self, block: &Block, gap: f64) {
        let (body, measure) = (self.setting(Face::Text, 1.0), self.measure);
        match block {
            Block::Paragraph(text) => self.push(gap, self.set(text, body, 0.0, measure)),
            Block::Secret(text) => {
                self.push(gap, self.set(&text.clone().aside(), body, 0.0, measure))
            }
            Block::Stats(text) => {
                let setting = Setting {
                    colour: self.inks.soft,
                    ..self.setting(Face::Text, 0.94)
                };
                self.push(gap * 0.5, self.set(text, setting, 0.0, measure));
            }
            Block::ReadAloud(text) => self.push(gap, self.boxed(text)),
            Block::List(items) => {
                for (n, item) in items.iter().enumerate() {
                    let mut lines = self.set(item, body, self.size * 0.8, measure);
                    let bullet =
                        Circle::new((self.size * 0.25, self.size * 0.62), self.size * 0.14);
                    lines
                        .iter_mut()
                        .take(1)
                        .for_each(|line| line.marks.push(Mark::fill(bullet, self.inks.accent)));
                    self.push(if n == 0 { gap } else { 0.08 }, lines);
                }
            }
            Block::Table(table) => self.push(gap, self.table(table)),
            Block::Diagram { scene, caption, .. } => {
                self.push(gap, vec![self.diagram(scene)]);
                let start = self.slabs.len();
                self.block(&Block::Stats(caption.into()), gap);
                self.bind(start..usize::MAX, cost::AFTER_HEADING);
            }
            Block::Picture { .. } => {}
            Block::Entry(entry) => self.entry(entry),
        }
    }

    fn boxed(&self, text: &Text) -> Vec<Slab> {
        let pad = self.size * 0.2;
        let mut lines = self.set(
            text,
            self.setting(Face::Italic, 1.0),
            pad * 3.5,
            self.measure - pad * 2.0,
        );
        let count = lines.len();
        for (n, line) in lines.iter_mut().enumerate() {
            if n == 0 {
                line.lower(pad);
            }
            line.height += if n + 1 == count { pad } else { 0.0 };
            // Each line's tint laps the next, so that no seam shows.
            let foot = line.height + if n + 1 == count { 0.0 } else { 0.5 };
            line.marks.extend(
                self.inks
                    .tint
                    .map(|tint| Mark::fill(Rect::new(0.0, 0.0, self.measure, foot), tint)),
            );
            line.marks
                .push(Mark::fill(Rect::new(0.0, 0.0, 1.4, foot), self.inks.accent));
        }
        lines
    }

    fn diagram(&self, scene: &Arc<Scene>) -> Slab {
        let height = (self.measure * scene.size.height / scene.size.width).min(self.size * 25.0);
        let drawing = Mark::drawing(
            scene,
            scene.size.to_rect(),
            Rect::new(0.0, 0.0, self.measure, height),
        );
        Slab {
            marks: vec![drawing],
            height,
            cost: cost::IN_ENTRY,
            ..Slab::default()
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let (start, em) = (self.slabs.len(), self.size);
        let (label, mut badge, mut indent) = (Text::from(&entry.label), Vec::new(), 0.0);
        let colour = if self.inks.tint.is_some() {
            Colour::WHITE
        } else {
            self.inks.text
        };
        let lettered = Setting {
            colour,
            ..self.setting(Face::Bold, 0.98)
        };
        if let Some(line) = lettered
            .lines(&label, self.measure / 2.0, self.type_case)
            .into_iter()
            .next()
        {
            let shape = Rect::new(0.0, em * 0.08, line.width + em * 0.8, em * 1.28)
                .to_rounded_rect(em * 0.3);
            badge.push(match self.inks.tint {
                Some(_) => Mark::fill(shape, self.inks.accent),
                None => Mark::stroke(shape, colour, 0.7),
            });
            badge.extend(line.marks(lettered, Point::new(em * 0.4, em)));
            indent = shape.width() + em * 0.45;
        }
        let mut heading = self.set(
            &(&entry.title).into(),
            self.setting(Face::Bold, 1.14),
            indent,
            self.measure,
        );
        heading.resize(
            heading.len().max(1),
            Slab {
                height: em * 1.4,
                ..Slab::default()
            },
        );
        badge.push(Mark::Anchor {
            at: Point::ZERO,
            id: entry.id.clone(),
        });
        badge.push(Mark::Bookmark {
            at: Point::ZERO,
            title: entry.heading(),
            nested: true,
        });
        heading[0].marks.splice(..0, badge);
        self.push(0.85, heading);
        let body = self.slabs.len();
        entry
            .blocks
            .iter()
            .for_each(|block| self.block(block, 0.22));
        self.bind(start + 1..usize::MAX, cost::IN_ENTRY);
        self.bind(start + 1..body + 1, cost::AFTER_HEADING);
    }
}

impl Slab {
    /// Makes room above its marks.
    pub fn lower(&mut self, by: f64) {
        self.marks = self
            .marks
            .drain(..)
            .map(|mark| mark.moved((0.0, by).into()))
            .collect();
        self.height += by;
    }
}
