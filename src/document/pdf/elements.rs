//! Each kind of element, set in a galley.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Point, Rect};

use super::galley::{Galley, Strip, cost};
use super::lines::Typography;
use super::page::{PageItem, landing};
use crate::cliff::Direction;
use crate::document::wording::phrase;
use crate::document::{Element, Entry, Text};
use crate::scene::{Colour, Face, Scene};

/// The space above a keyed place and above a run-in heading, in ems.
const ABOVE_ENTRY: f64 = 0.85;
const ABOVE_RUN_IN: f64 = 0.42;
/// The space between the elements of an entry, and between the items of a list, in ems.
const WITHIN_ENTRY: f64 = 0.2;
const BETWEEN_ITEMS: f64 = 0.12;

impl Galley<'_> {
    /// `gap` is the space above it, in ems.
    pub fn element(&mut self, element: &Element, gap: f64) {
        let body = self.setting(Face::Text, 1.0);
        match element {
            Element::Paragraph(text) => self.push(gap, self.set(text, body, 0.0, self.measure)),
            Element::Stats(text) => {
                self.push(gap * 0.5, self.set(text, self.soft(), 0.0, self.measure))
            }
            Element::ReadAloud(text) => self.push(gap, self.tinted(text)),
            Element::List(items) => {
                let bullet = Circle::new((self.size * 0.25, self.size * 0.62), self.size * 0.14);
                for (n, item) in items.iter().enumerate() {
                    let lines = self.hanging(item, body, PageItem::fill(bullet, self.inks.accent));
                    self.push(if n == 0 { gap } else { BETWEEN_ITEMS }, lines);
                }
            }
            Element::Exits(exits) => {
                for (n, exit) in exits.iter().enumerate() {
                    let (setting, ink) = match exit.is_back {
                        true => (self.soft(), self.inks.faint),
                        false => (body, self.inks.accent),
                    };
                    let lines = self.hanging(&exit.text, setting, self.arrow(exit.direction, ink));
                    self.push(if n == 0 { gap } else { BETWEEN_ITEMS }, lines);
                }
            }
            Element::Grid(grid) => self.push(gap, self.grid(grid)),
            Element::Diagram {
                scene,
                caption,
                instead,
            } => {
                self.push(gap, vec![self.diagram(scene)]);
                // One that can also be drawn in characters needs no caption: the words before it say what it is.
                if instead.is_none() {
                    let start = self.strips.len();
                    self.element(&Element::Stats(caption.into()), gap);
                    self.bind(start..usize::MAX, cost::AFTER_HEADING);
                }
            }
            Element::Picture { .. } | Element::Preformatted(_) => {}
            Element::Entry(entry) if entry.run_in => self.run_in(entry),
            Element::Entry(entry) => self.entry(entry),
        }
    }

    fn soft(&self) -> Typography {
        Typography {
            colour: self.inks.soft,
            ..self.setting(Face::Text, 1.0)
        }
    }

    /// Indented lines, with a sign in the margin of the first.
    fn hanging(&self, text: &Text, setting: Typography, sign: PageItem) -> Vec<Strip> {
        let mut lines = self.set(text, setting, self.size * 1.1, self.measure);
        if let Some(first) = lines.first_mut() {
            first.items.push(sign);
        }
        lines
    }

    fn arrow(&self, direction: Direction, ink: Colour) -> PageItem {
        /// Pointing up, in ems from its middle.
        const OUTLINE: [(f64, f64); 7] = [
            (0.0, -0.42),
            (0.3, -0.02),
            (0.075, -0.02),
            (0.075, 0.4),
            (-0.075, 0.4),
            (-0.075, -0.02),
            (-0.3, -0.02),
        ];
        let mut path = BezPath::new();
        path.move_to(OUTLINE[0]);
        OUTLINE[1..].iter().for_each(|corner| path.line_to(*corner));
        path.close_path();
        let turn = f64::from(direction as u8) * std::f64::consts::FRAC_PI_4;
        let placed = Affine::rotate(turn)
            .then_translate((0.42, 0.6).into())
            .then_scale(self.size);
        PageItem::fill(placed * path, ink)
    }

    /// Words to read aloud.
    fn tinted(&self, text: &Text) -> Vec<Strip> {
        let pad = self.size * 0.14;
        let italic = self.setting(Face::Italic, 1.0);
        let mut lines = self.set(text, italic, self.size * 0.55, self.measure - pad);
        let count = lines.len();
        for (n, line) in lines.iter_mut().enumerate() {
            if n == 0 {
                line.lower(pad);
            }
            line.height += if n + 1 == count { pad } else { 0.0 };
            // Each line's tint laps the next, so that no seam shows.
            let foot = line.height + if n + 1 == count { 0.0 } else { 0.5 };
            let band = |right, colour| PageItem::fill(Rect::new(0.0, 0.0, right, foot), colour);
            line.items
                .extend(self.inks.tint.map(|tint| band(self.measure, tint)));
            line.items.push(band(1.2, self.inks.accent));
        }
        lines
    }

    fn diagram(&self, scene: &Arc<Scene>) -> Strip {
        let height = self.measure * scene.size.height / scene.size.width;
        let room = Rect::new(0.0, 0.0, self.measure, height);
        Strip {
            items: vec![PageItem::drawing(scene, scene.size.to_rect(), room)],
            height,
            cost: cost::IN_BOX,
            ..Strip::default()
        }
    }

    fn run_in(&mut self, entry: &Entry) {
        let (opening, rest) = entry.opening();
        let mut lines = self.set(&opening, self.setting(Face::Text, 1.0), 0.0, self.measure);
        if let Some(first) = lines.first_mut() {
            first.items.push(PageItem::Anchor {
                at: Point::ZERO,
                id: entry.id.clone(),
            });
        }
        self.push(ABOVE_RUN_IN, lines);
        let body = self.strips.len();
        rest.iter()
            .for_each(|element| self.element(element, WITHIN_ENTRY));
        self.bind(body..usize::MAX, cost::IN_ENTRY);
    }

    /// A label as the topo shows it, and how far it pushes the title in.
    fn badge(&self, label: &str) -> (Vec<PageItem>, f64) {
        let em = self.size;
        let colour = if self.inks.tint.is_some() {
            Colour::WHITE
        } else {
            self.inks.text
        };
        let setting = Typography {
            colour,
            ..self.setting(Face::Bold, 1.0)
        };
        let label = Text::from(label);
        let Some(line) = setting
            .lines(&label, self.measure / 2.0, self.shaper)
            .into_iter()
            .next()
        else {
            return (Vec::new(), 0.0);
        };
        let shape =
            Rect::new(0.0, em * 0.08, line.width + em * 0.8, em * 1.28).to_rounded_rect(em * 0.6);
        let mut items = vec![match self.inks.tint {
            Some(_) => PageItem::fill(shape, self.inks.accent),
            None => PageItem::stroke(shape, colour, 0.7),
        }];
        items.extend(line.items(setting, Point::new(em * 0.4, em)));
        (items, shape.width() + em * 0.4)
    }

    fn entry(&mut self, entry: &Entry) {
        let start = self.strips.len();
        let (badge, indent) = self.badge(&entry.label);
        let title = Text::from(&entry.title);
        let bold = self.setting(Face::Bold, 1.14);
        let mut heading = self.set(&title, bold, indent, self.measure);
        heading.resize(
            heading.len().max(1),
            Strip {
                height: self.size * 1.35,
                ..Strip::default()
            },
        );
        heading[0].items.splice(
            ..0,
            [badge, landing(&entry.id, &entry.heading(), true)].concat(),
        );
        let mut elements = &entry.elements[..];
        // Its line of facts shares the heading's, where there is room.
        if let [Element::Stats(facts), rest @ ..] = elements {
            let spare =
                self.measure - indent - bold.widths(&title, self.shaper).1 - self.size * 0.6;
            let wide = self.soft().widths(facts, self.shaper).1;
            if wide <= spare {
                let at = Point::new(self.measure - wide, self.size);
                let lines = self.soft().lines(facts, spare, self.shaper).into_iter();
                heading[0]
                    .items
                    .extend(lines.flat_map(|line| line.items(self.soft(), at)));
                elements = rest;
            }
        }
        self.push(ABOVE_ENTRY, heading);
        let body = self.strips.len();
        elements
            .iter()
            .for_each(|element| self.element(element, WITHIN_ENTRY));
        self.bind(start + 1..usize::MAX, cost::IN_ENTRY);
        if !entry.label.is_empty() {
            let note = phrase("booklet.continued", &[("label", Text::label(&entry.label))]);
            let head: Rc<[Strip]> = self.set(&note, self.soft(), 0.0, self.measure).into();
            for strip in &mut self.strips[body..] {
                strip.head = Some(head.clone());
            }
        }
        let opening = if matches!(elements.first(), Some(Element::Stats(_))) {
            2
        } else {
            1
        };
        self.bind(start + 1..body + opening, cost::AFTER_HEADING);
    }
}
