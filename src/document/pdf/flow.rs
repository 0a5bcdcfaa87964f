//! A galley poured into pages, under whatever stands at the head of each.

use kurbo::{Point, Vec2};

use super::columns::{Columns, stack};
use super::galley::{BodyType, Strip};
use super::page::PageItem;
use super::{Booklet, Design};
use crate::document::Document;
use crate::document::wording::words;

/// What stands across the top of a page. Its items are placed from the corner of the margins.
#[derive(Clone, Default)]
pub struct Banner {
    pub items: Vec<PageItem>,
    pub height: f64,
}

/// A picture that heads the page where `strip` falls, or else the first after that has no other.
pub struct Float {
    pub strip: usize,
    pub head: Banner,
}

/// A document set in one size of type.
pub struct Proof {
    pub strips: Vec<Strip>,
    /// The first strip of each section.
    pub sections: Vec<usize>,
}

/// One page: which float heads it, and its columns.
pub struct PagePlan {
    float: Option<usize>,
    pub columns: Columns,
}

impl Booklet {
    pub(super) fn proof(&self, document: &Document, design: &Design, body: BodyType) -> Proof {
        let mut galley = self.galley(body, design.measure(self.paper));
        let mut sections = Vec::new();
        for section in &document.sections {
            sections.push(galley.strips.len());
            galley.section(section, design.heading, design.indexed);
        }
        Proof {
            strips: galley.strips,
            sections,
        }
    }

    /// The pages that `strips` take from `start` on, when the first has a head this tall.
    pub(super) fn plan(
        &self,
        strips: &[Strip],
        mut start: usize,
        design: &Design,
        head: f64,
        floats: &[Float],
    ) -> Vec<PagePlan> {
        let height = design.room(self.paper).height();
        let under = |start, head: f64| {
            Columns::fill(strips, start, design.columns, height - head, head == 0.0)
        };
        let mut pages = vec![PagePlan {
            float: None,
            columns: under(start, head),
        }];
        start = pages[0].columns.end;
        let mut next = 0;
        while start < strips.len() || next < floats.len() {
            let headed = floats
                .get(next)
                .map(|float| (float, under(start, float.head.height)));
            let page = match headed {
                Some((float, columns)) if float.strip < columns.end || start == strips.len() => {
                    next += 1;
                    PagePlan {
                        float: Some(next - 1),
                        columns,
                    }
                }
                _ => PagePlan {
                    float: None,
                    columns: under(start, 0.0),
                },
            };
            start = page.columns.end;
            pages.push(page);
        }
        pages
    }

    pub(super) fn print(
        &mut self,
        mut strips: Vec<Strip>,
        pages: Vec<PagePlan>,
        design: &Design,
        mut first: Banner,
        mut floats: Vec<Float>,
    ) {
        let room = design.room(self.paper);
        let stride = design.measure(self.paper) + design.gutter;
        for page in pages {
            let head = std::mem::take(
                page.float
                    .map_or(&mut first, |index| &mut floats[index].head),
            );
            let corner = room.origin().to_vec2();
            let mut items = Vec::from_iter(head.items.into_iter().map(|item| item.moved(corner)));
            let mut columns = page.columns;
            if columns.end == strips.len() {
                columns = columns.levelled(&strips, design.columns);
            }
            for (n, range) in columns.ranges.into_iter().enumerate() {
                let at = Point::new(stride * n as f64, head.height) + corner;
                items.extend(stack(&mut strips[range], at, columns.height));
            }
            self.turn(self.paper, design, design.note.map_or("", words), items);
        }
    }
}

impl Banner {
    /// Adds `items`, which are `height` tall, below what it has.
    pub fn add(&mut self, items: Vec<PageItem>, height: f64) {
        let down = Vec2::new(0.0, self.height);
        self.items
            .extend(items.into_iter().map(|item| item.moved(down)));
        self.height += height;
    }
}
