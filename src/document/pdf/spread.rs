//! A key's pages: its topo at the head of the first, and as few after that as the least type allows.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::columns::{height_of, stack};
use super::flow::{Banner, Float, PagePlan, Proof};
use super::galley::{BodyType, Strip};
use super::page::{PageItem, landing, scale_into};
use super::{Booklet, TIGHT};
use crate::document::wording::words;
use crate::document::{Document, Text};
use crate::order::Order;
use crate::scene::{Face, Scene};

/// Each size of type, from the best, and the share of the way from its least scale to its greatest that the topo
/// must then have. Neither grows at the other's cost.
const TRIES: [(BodyType, f64); 7] = [
    (BodyType::of(10.0), 1.0),
    (BodyType::of(9.5), 0.8),
    (BodyType::of(9.0), 0.5),
    (BodyType::of(8.6), 0.0),
    (BodyType::of(8.3), 0.0),
    (BodyType::of(8.0), 0.0),
    (BodyType::CLOSE, 0.0),
];
/// The size that the title and captions go by, whatever the type is.
const DISPLAY: f64 = 9.0;
/// How many scales are tried between the two.
const SCALES: u32 = 8;
/// The least width of a column beside the topo, in points: about 35 letters.
const NARROWEST: f64 = 118.0;
/// Only the first few sections could ever stand beside it.
const SECTIONS_BESIDE: usize = 3;
/// Between a picture and the columns under it, in points.
const BELOW_PICTURE: f64 = 9.0;

/// A part of a scene, and the places on it that lead to entries.
#[derive(Clone)]
pub struct Picture<'a> {
    pub scene: &'a Arc<Scene>,
    pub window: Rect,
    pub links: &'a [(Rect, &'a str)],
    /// The least points to a pixel at which it can be read.
    pub legible: f64,
}

/// A picture that goes with one section of the document.
pub struct CloseUp<'a> {
    pub section: String,
    pub caption: String,
    pub picture: Picture<'a>,
}

/// One way to set the key.
struct Arrangement {
    proof: Proof,
    /// The first strip that is not beside the topo.
    start: usize,
    head: Banner,
    floats: Vec<Float>,
    pages: Vec<PagePlan>,
}

impl Booklet {
    /// The room that a picture has at the head of a page, below a title.
    pub fn picture_room(&self) -> Size {
        /// A title of one line, and a little air.
        const TITLE: f64 = 64.0;
        TIGHT.room(self.paper).size() - Size::new(0.0, TITLE)
    }

    /// Sets a key under its topo. It takes whole sheets, so that a page that would be left blank gives it larger type.
    pub fn key(&mut self, document: &Document, topo: &Picture, close_ups: &[CloseUp]) {
        let mut pages = 2;
        let mut layout = loop {
            match self.within(pages, document, topo, close_ups) {
                Ok(layout) => break layout,
                Err(needed) => pages = needed.next_multiple_of(2),
            }
        };
        self.keep_entries_whole(&mut layout);
        self.print(
            layout.proof.strips,
            layout.pages,
            &TIGHT,
            layout.head,
            layout.floats,
        );
    }

    /// Spends whatever room is left over on breaking columns between entries, and not within them.
    fn keep_entries_whole(&self, layout: &mut Arrangement) {
        /// How much dearer a break within an entry is made at each try, and how many tries there are.
        const DEARER: f64 = 1.5;
        const TIMES: usize = 3;
        let strips = &mut layout.proof.strips;
        for _ in 0..TIMES {
            strips.iter_mut().for_each(|strip| strip.cost *= DEARER);
            let pages = self.plan(
                strips,
                layout.start,
                &TIGHT,
                layout.head.height,
                &layout.floats,
            );
            if pages.len() <= layout.pages.len() {
                layout.pages = pages;
            }
        }
    }

    /// The best layout that keeps within `most` pages, or else the fewest pages that any takes.
    fn within(
        &self,
        most: usize,
        document: &Document,
        topo: &Picture,
        close_ups: &[CloseUp],
    ) -> Result<Arrangement, usize> {
        let greatest = scale_into(topo.window.size(), self.picture_room());
        let least = topo.legible.min(greatest);
        let mut best = Err(usize::MAX);
        // From the least type up, so that a key that cannot fit is set only once.
        for (body, share) in TRIES.into_iter().rev() {
            let floor = least + (greatest - least) * share;
            match self.at_size(body, [floor, greatest], most, document, topo, close_ups) {
                Ok(layout) => best = Ok(layout),
                Err(needed) => return best.map_err(|_| needed),
            }
        }
        best
    }

    /// The layout with the largest topo that keeps within `most` pages, or else the fewest pages that any takes.
    fn at_size(
        &self,
        body: BodyType,
        [least, greatest]: [f64; 2],
        most: usize,
        document: &Document,
        topo: &Picture,
        close_ups: &[CloseUp],
    ) -> Result<Arrangement, usize> {
        let proof = self.proof(document, &TIGHT, body);
        let floats = self.floats(document, &proof, close_ups);
        let width = TIGHT.room(self.paper).width();
        let leaves_a_column = (width - NARROWEST - TIGHT.gutter) / topo.window.width();
        let steps =
            (0..=SCALES).map(|n| least + (greatest - least) * f64::from(n) / f64::from(SCALES));
        let mut scales = Vec::from_iter(steps);
        scales.extend(
            (least..greatest)
                .contains(&leaves_a_column)
                .then_some(leaves_a_column),
        );
        scales.order_by(|a, b| b.total_cmp(a));
        scales.dedup();
        let mut fewest = usize::MAX;
        for scale in scales {
            let (head, beside) = self.first_head(document, body, topo, scale);
            let mut openings = proof
                .strips
                .iter()
                .enumerate()
                .filter(|(_, strip)| strip.opens);
            let start = openings
                .nth(beside)
                .map_or(proof.strips.len(), |(index, _)| index);
            let pages = self.plan(&proof.strips, start, &TIGHT, head.height, &floats);
            if pages.len() <= most {
                return Ok(Arrangement {
                    proof,
                    start,
                    head,
                    floats,
                    pages,
                });
            }
            fewest = fewest.min(pages.len());
        }
        Err(fewest)
    }

    /// The title, the topo, and whatever text goes beside it. Also gives how many elements that is.
    fn first_head(
        &self,
        document: &Document,
        body: BodyType,
        topo: &Picture,
        scale: f64,
    ) -> (Banner, usize) {
        let width = TIGHT.room(self.paper).width();
        let drawn = topo.window.size() * scale;
        let mut head = self.masthead(document, &TIGHT, DISPLAY);
        let mut items = landing("cliff", words("booklet.topo"), false);
        let measure = width - drawn.width - TIGHT.gutter;
        let mut beside = Vec::new();
        if measure >= NARROWEST - 0.01 {
            beside = self.beside(document, body, Size::new(measure, drawn.height));
        }
        let left = if beside.is_empty() {
            (width - drawn.width) / 2.0
        } else {
            width - drawn.width
        };
        let room = Rect::from_origin_size((left, 0.0), drawn);
        items.extend(Self::window(topo.scene, topo.window, room, topo.links));
        items.extend(stack(&mut beside, Point::ZERO, drawn.height));
        head.add(items, drawn.height + BELOW_PICTURE);
        (head, beside.iter().filter(|strip| strip.opens).count())
    }

    /// As many whole elements from the start of the document as go in `room`.
    fn beside(&self, document: &Document, body: BodyType, room: Size) -> Vec<Strip> {
        let mut galley = self.galley(body, room.width);
        for section in document.sections.iter().take(SECTIONS_BESIDE) {
            if height_of(&galley.strips) < room.height {
                galley.section(section, TIGHT.heading, TIGHT.indexed);
            }
        }
        let mut strips = galley.strips;
        while height_of(&strips) > room.height {
            let last = strips.iter().rposition(|strip| strip.opens);
            strips.truncate(last.unwrap_or(0));
        }
        strips
    }

    fn floats(&self, document: &Document, proof: &Proof, close_ups: &[CloseUp]) -> Vec<Float> {
        let room = self.picture_room();
        let floats = close_ups.iter().filter_map(
            |CloseUp {
                 section,
                 caption,
                 picture,
             }| {
                let index = document
                    .sections
                    .iter()
                    .position(|known| known.id == *section)?;
                let drawn = picture.window.size()
                    * picture.legible.min(scale_into(picture.window.size(), room));
                let place = Rect::from_origin_size(((room.width - drawn.width) / 2.0, 0.0), drawn);
                let mut head = Banner::default();
                head.items
                    .push(PageItem::stroke(place, self.inks.text, 0.6));
                head.add(
                    Self::window(picture.scene, picture.window, place, picture.links),
                    drawn.height + 2.0,
                );
                head.add(self.caption(caption, room.width), DISPLAY + BELOW_PICTURE);
                Some(Float {
                    strip: proof.sections[index],
                    head,
                })
            },
        );
        floats.collect()
    }

    fn caption(&self, caption: &str, width: f64) -> Vec<PageItem> {
        let galley = self.galley(BodyType::of(DISPLAY), width);
        let mut lines = galley.centred(&Text::from(caption), galley.setting(Face::Italic, 1.0));
        stack(&mut lines, Point::ZERO, 0.0)
    }
}
