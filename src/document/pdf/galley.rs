//! Elements set as one long column of strips, each with the cost of starting a new column at it.

use std::rc::Rc;

use kurbo::{Line, Point, Vec2};

use super::lines::Typography;
use super::page::{PageItem, landing};
use super::shaper::Shaper;
use crate::document::{Document, Element, Section, Text};
use crate::scene::{Colour, Face};
use crate::view::Style;

/// From the top of a line to its baseline, in ems.
const ASCENT: f64 = 0.88;

/// What a break costs, as the blank points at the foot of a column that would be as bad.
pub mod cost {
    pub const BETWEEN_ROWS: f64 = 10.0;
    pub const IN_PARAGRAPH: f64 = 22.0;
    pub const IN_ENTRY: f64 = 70.0;
    pub const IN_ROW: f64 = 120.0;
    pub const IN_BOX: f64 = 120.0;
    pub const AFTER_HEADING: f64 = 5000.0;
}

/// One line across a column.
#[derive(Clone, Default)]
pub struct Strip {
    pub items: Vec<PageItem>,
    pub height: f64,
    /// Space above, except at the top of a column.
    pub gap: f64,
    pub cost: f64,
    /// What stands above it at the top of a column: its table's head, or whose entry it continues.
    pub head: Option<Rc<[Strip]>>,
    /// Starts an element, a heading with its first element, or a box. Galleys of any measure agree on how many do.
    pub opens: bool,
}

#[derive(Clone, Copy)]
pub struct Inks {
    pub text: Colour,
    pub accent: Colour,
    pub soft: Colour,
    /// Of the arrows of ways back.
    pub faint: Colour,
    pub hairline: Colour,
    /// Behind words to read aloud, and table heads.
    pub tint: Option<Colour>,
}

impl Inks {
    pub fn of(style: Style) -> Self {
        let black = Colour::BLACK;
        let [text, accent, soft, faint, hairline, tint] =
            [0x1f1a16, 0x8c2f1b, 0x54483d, 0xa3957f, 0xcdbfa6, 0xf5edda].map(Colour::hex);
        match style {
            Style::Colour => Self {
                text,
                accent,
                soft,
                faint,
                hairline,
                tint: Some(tint),
            },
            Style::Ink => Self {
                text: black,
                accent: black,
                soft: black,
                faint: black,
                hairline: black,
                tint: None,
            },
        }
    }
}

/// The body type: its size in points, and the ems from one baseline to the next.
#[derive(Clone, Copy)]
pub struct BodyType {
    pub size: f64,
    pub leading: f64,
}

impl BodyType {
    /// The least type, set as close as it can be read. It is the last resort before another page.
    pub const CLOSE: Self = Self {
        size: 8.0,
        leading: 1.08,
    };

    pub const fn of(size: f64) -> Self {
        Self {
            size,
            leading: 1.18,
        }
    }
}

pub struct Galley<'a> {
    pub shaper: &'a Shaper,
    pub inks: Inks,
    /// Of the body type. Every other length follows from it.
    pub size: f64,
    pub leading: f64,
    pub measure: f64,
    pub strips: Vec<Strip>,
}

impl Galley<'_> {
    pub fn setting(&self, face: Face, scale: f64) -> Typography {
        Typography {
            face,
            size: self.size * scale,
            colour: self.inks.text,
            accent: self.inks.accent,
        }
    }

    /// Lines between `left` and `right`.
    pub fn set(&self, text: &Text, setting: Typography, left: f64, right: f64) -> Vec<Strip> {
        if !text.0.iter().any(|run| run.words.contains('\n')) {
            return self.set_paragraph(text, setting, left, right);
        }
        let mut strips = Vec::new();
        for paragraph in text.paragraphs() {
            let mut lines = self.set_paragraph(&paragraph, setting, left, right);
            if let Some(first) = lines.first_mut().filter(|_| !strips.is_empty()) {
                first.lower(setting.size * 0.35);
            }
            strips.extend(lines);
        }
        strips
    }

    fn set_paragraph(&self, text: &Text, setting: Typography, left: f64, right: f64) -> Vec<Strip> {
        let lines = setting.lines(text, right - left, self.shaper);
        let count = lines.len();
        let strips = lines.into_iter().enumerate().map(|(n, line)| Strip {
            items: line.items(setting, Point::new(left, setting.size * ASCENT)),
            height: setting.size * self.leading,
            cost: match n {
                0 => 0.0,
                // It would leave one line alone.
                _ if n == 1 || n + 1 == count => cost::IN_PARAGRAPH * 3.0,
                _ => cost::IN_PARAGRAPH,
            },
            ..Strip::default()
        });
        strips.collect()
    }

    pub fn centred(&self, text: &Text, setting: Typography) -> Vec<Strip> {
        let lines = setting.lines(text, self.measure, self.shaper);
        let strips = lines.into_iter().map(|line| {
            let at = Point::new((self.measure - line.width) / 2.0, setting.size * ASCENT);
            Strip {
                items: line.items(setting, at),
                height: setting.size * 1.1,
                ..Strip::default()
            }
        });
        strips.collect()
    }

    /// Adds strips, `gap` ems below the last.
    pub fn push(&mut self, gap: f64, mut strips: Vec<Strip>) {
        if let Some(first) = strips.first_mut() {
            first.gap = gap * self.size;
        }
        self.strips.extend(strips);
    }

    /// Makes a break before any strip in `range` cost `more`.
    pub fn bind(&mut self, range: std::ops::Range<usize>, more: f64) {
        let bound = self.strips.iter_mut().take(range.end).skip(range.start);
        bound.for_each(|strip| strip.cost += more);
    }

    /// The title and its line, `scale` times the body's size.
    pub fn masthead(&mut self, document: &Document, scale: f64) {
        let accent = self.inks.accent;
        let title = Typography {
            colour: accent,
            ..self.setting(Face::Title, scale)
        };
        self.push(0.0, self.centred(&(&document.title).into(), title));
        let subtitle = self.setting(Face::Italic, 1.1);
        self.push(0.0, self.centred(&(&document.subtitle).into(), subtitle));
        let rules = Strip {
            items: vec![
                PageItem::rule(3.5, self.measure, accent, 1.1),
                PageItem::rule(5.7, self.measure, accent, 0.3),
            ],
            height: 12.0,
            ..Strip::default()
        };
        self.push(0.0, vec![rules]);
    }

    /// Its heading is `scale` times the body's size.
    pub fn section(&mut self, section: &Section, scale: f64, bookmarked: bool) {
        let start = self.strips.len();
        let padding = if section.boxed { self.size * 0.6 } else { 0.0 };
        self.measure -= 2.0 * padding;
        self.heading(section, scale, bookmarked);
        let body = self.strips.len();
        for (n, element) in section.elements.iter().enumerate() {
            let before = self.strips.len();
            self.element(element, if section.boxed { 0.2 } else { 0.45 });
            if n > 0 && !section.boxed {
                self.open_at(before);
            }
            // A heading and its one line stay with the table that they introduce.
            if before == body + 1 && matches!(element, Element::Grid(_)) {
                self.bind(before..before + 1, cost::AFTER_HEADING);
            }
        }
        self.measure += 2.0 * padding;
        self.open_at(start);
        if let Some(first) = self.strips.get_mut(body).filter(|_| body > start) {
            first.gap = first.gap.min(self.size * 0.35);
        }
        self.bind(start + 1..body + 1, cost::AFTER_HEADING);
        if section.boxed {
            self.frame(start, padding);
        }
    }

    fn open_at(&mut self, index: usize) {
        if let Some(strip) = self.strips.get_mut(index) {
            strip.opens = true;
        }
    }

    fn heading(&mut self, section: &Section, scale: f64, bookmarked: bool) {
        let accent = self.inks.accent;
        let setting = Typography {
            colour: accent,
            ..self.setting(Face::Title, scale)
        };
        let mut heading = self.set(&(&section.title).into(), setting, 0.0, self.measure);
        if let Some(last) = heading.last_mut().filter(|_| !section.boxed) {
            let y = last.height - setting.size * 0.1;
            last.items
                .push(PageItem::rule(y, self.measure, accent, 0.6));
        }
        if let Some(first) = heading.first_mut().filter(|_| bookmarked) {
            first
                .items
                .extend(landing(&section.id, &section.title, false));
        }
        self.push(scale * 0.7, heading);
    }

    /// Rules a box round the strips from `start` on. Each draws its own piece, so that a column may end among them.
    fn frame(&mut self, start: usize, padding: f64) {
        const WEIGHT: f64 = 0.7;
        let measure = self.measure;
        let accent = self.inks.accent;
        let count = self.strips.len() - start;
        for (n, strip) in self.strips[start..].iter_mut().enumerate() {
            let above = if n == 0 {
                padding * 0.6
            } else {
                std::mem::take(&mut strip.gap)
            };
            strip.shift(Vec2::new(padding, above));
            if n == 0 {
                strip
                    .items
                    .push(PageItem::rule(0.0, measure, accent, WEIGHT));
            }
            if n + 1 == count {
                strip.height += padding * 0.8;
                strip
                    .items
                    .push(PageItem::rule(strip.height, measure, accent, WEIGHT));
            }
            let sides = [0.0, measure].map(|x| Line::new((x, 0.0), (x, strip.height)));
            strip
                .items
                .extend(sides.map(|side| PageItem::stroke(side, accent, WEIGHT)));
        }
        self.bind(start + 1..usize::MAX, cost::IN_BOX);
    }
}

impl Strip {
    /// Makes room above its items.
    pub fn lower(&mut self, by: f64) {
        self.shift(Vec2::new(0.0, by));
    }

    fn shift(&mut self, by: Vec2) {
        self.items = self.items.drain(..).map(|item| item.moved(by)).collect();
        self.height += by.y;
    }
}
