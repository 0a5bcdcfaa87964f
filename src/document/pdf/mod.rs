//! Documents and scenes as a print booklet, with real text, embedded fonts, bookmarks and cross-references.

mod columns;
mod embed;
mod file;
mod galley;
mod lines;
mod maps;
mod page;
mod pen;
mod table;
mod type_case;

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Insets, Point, Rect, Size};

use self::columns::{balance, columns, height_of, stack};
use self::file::File;
use self::galley::{Galley, Inks, Slab};
use self::lines::Setting;
use self::page::{Mark, Page};
use self::type_case::TypeCase;
use super::{Document, Text};
use crate::Presentation;
use crate::scene::{Face, Scene};
use crate::view::Paper;

/// How a kind of page is set. Lengths are points.
struct Design {
    margins: Insets,
    gutter: f64,
    /// The body type is the largest of these at which the text fits its pages.
    sizes: Range<f64>,
    /// The title and the section headings, as multiples of the body type.
    title: f64,
    heading: f64,
    /// Whether sections are bookmarked.
    indexed: bool,
}

const BOOK: Design = Design {
    margins: Insets {
        x0: 38.0,
        y0: 36.0,
        x1: 38.0,
        y1: 42.0,
    },
    gutter: 17.0,
    sizes: 7.5..10.0,
    title: 3.0,
    heading: 1.6,
    indexed: true,
};

/// Its margins are the least that home printers reach.
const CARD: Design = Design {
    margins: Insets {
        x0: 22.0,
        y0: 18.0,
        x1: 22.0,
        y1: 30.0,
    },
    gutter: 11.0,
    sizes: 6.8..9.5,
    title: 2.0,
    heading: 1.3,
    indexed: false,
};

/// A PDF being made, page by page.
pub struct Booklet {
    title: String,
    code: Option<String>,
    paper: Size,
    inks: Inks,
    type_case: TypeCase,
    file: File,
}

/// A document set in type, and cut into columns.
struct Proof {
    masthead: Vec<Slab>,
    slabs: Vec<Slab>,
    columns: Vec<Range<usize>>,
}

/// The greatest value from `low` to `high` that `holds`, to within a thousandth of the span.
fn greatest(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..10 {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

impl Booklet {
    /// The title and the share code stand at the foot of every page but a handout.
    pub fn new(title: &str, code: Option<&str>, shown: Presentation) -> Self {
        let paper = match shown.paper {
            Paper::A4 => Size::new(595.28, 841.89),
            Paper::Letter => Size::new(612.0, 792.0),
        };
        let (title, code) = (title.into(), code.map(String::from));
        Self {
            title,
            code,
            paper,
            inks: Inks::of(shown.style),
            type_case: TypeCase::new(),
            file: File::new(),
        }
    }

    /// Sets a document in two columns, under its title if it has one. The type shrinks a little to keep within
    /// `pages`; text that will not go even so takes the pages it needs.
    pub fn flow(&mut self, document: &Document, pages: usize) {
        if !self.flow_within(document, pages) {
            let (room, size) = (
                self.room(self.paper, &BOOK),
                BOOK.sizes.start.midpoint(BOOK.sizes.end),
            );
            self.print_without_a_stub(self.proof(document, &BOOK, room, size), document);
        }
    }

    /// A [`Self::flow`], only if it keeps within `pages`. Says whether it did.
    pub fn flow_within(&mut self, document: &Document, pages: usize) -> bool {
        let fitted = self.fit(document, &BOOK, self.room(self.paper, &BOOK), pages);
        fitted
            .map(|proof| self.print_without_a_stub(proof, document))
            .is_some()
    }

    /// The type shrinks sooner than spend a page on a few lines.
    fn print_without_a_stub(&mut self, proof: Proof, document: &Document) {
        let (room, before) = (
            self.room(self.paper, &BOOK),
            proof.columns.len().saturating_sub(1) / 2,
        );
        let is_stub = before > 0
            && height_of(&proof.slabs[proof.columns[before * 2].start..]) < room.height() * 0.7;
        let proof = is_stub
            .then(|| self.fit(document, &BOOK, room, before))
            .flatten()
            .unwrap_or(proof);
        self.print(proof, &BOOK, room, Vec::new());
    }

    /// Sets the first of `drafts` that goes on one close-set page. The last takes more pages if it must.
    pub fn card(&mut self, bookmark: &str, drafts: impl IntoIterator<Item = Document>) {
        let (room, mut last) = (self.room(self.paper, &CARD), Document::default());
        let fitted = drafts.into_iter().find_map(|draft| {
            last = draft;
            self.fit(&last, &CARD, room, 1)
        });
        let proof = fitted.unwrap_or_else(|| self.proof(&last, &CARD, room, CARD.sizes.start));
        self.print(proof, &CARD, room, landing(bookmark, bookmark, false));
    }

    /// One page, with a picture above a short document. It is bookmarked by the document's title under the last
    /// section, and links to `id` reach it. Text that needs more than half the page runs on to the next.
    pub fn leaf(&mut self, id: &str, scene: Scene, document: &Document) {
        let whole = self.room(self.paper, &CARD);
        let mut room = Rect {
            y0: whole.center().y,
            ..whole
        };
        let fitted = self.fit(document, &CARD, room, 1);
        let proof = fitted.unwrap_or_else(|| self.proof(document, &CARD, room, CARD.sizes.start));
        if proof.columns.len() <= 2 {
            let (height, slabs) = (room.height() - height_of(&proof.masthead), &proof.slabs);
            let (left, right) = slabs.split_at(balance(slabs, height));
            room.y0 +=
                (height - height_of(left).max(height_of(right)) - 2.0 * CARD.sizes.end).max(0.0);
        }
        let mut marks = landing(id, &document.title, true);
        let (window, above) = (
            scene.size.to_rect(),
            Rect {
                y1: room.y0 - 6.0,
                ..whole
            },
        );
        marks.push(Mark::drawing(&Arc::new(scene), window, above));
        self.print(proof, &CARD, room, marks);
    }

    pub fn finish(self) -> Vec<u8> {
        self.file.finish(&self.title, &self.type_case)
    }

    fn room(&self, paper: Size, design: &Design) -> Rect {
        paper.to_rect() - design.margins
    }

    fn galley(&self, size: f64, measure: f64) -> Galley<'_> {
        Galley {
            type_case: &self.type_case,
            inks: self.inks,
            size,
            measure,
            slabs: Vec::new(),
        }
    }

    /// `room` is what the first page has.
    fn proof(&self, document: &Document, design: &Design, room: Rect, size: f64) -> Proof {
        let mut top = self.galley(size, room.width());
        if !document.title.is_empty() {
            top.masthead(document, design.title);
        }
        let mut body = self.galley(size, (room.width() - design.gutter) / 2.0);
        document
            .sections
            .iter()
            .for_each(|section| body.section(section, design.heading, design.indexed));
        let heights = [
            room.height() - height_of(&top.slabs),
            self.room(self.paper, design).height(),
        ];
        let columns = columns(&body.slabs, |column| heights[usize::from(column >= 2)]);
        Proof {
            masthead: top.slabs,
            slabs: body.slabs,
            columns,
        }
    }

    /// Each try guesses the next size from how far the last one ran over.
    fn fit(&self, document: &Document, design: &Design, room: Rect, pages: usize) -> Option<Proof> {
        let mut size = design.sizes.end;
        loop {
            let proof = self.proof(document, design, room, size);
            if proof.columns.len().div_ceil(2) <= pages {
                return Some(proof);
            }
            let over =
                height_of(&proof.slabs[proof.columns[pages * 2].start..]) / height_of(&proof.slabs);
            let guess = size * (1.0 - over * 0.55);
            if size <= design.sizes.start || guess < design.sizes.start * 0.9 {
                return None;
            }
            size = guess.min(size - 0.1).max(design.sizes.start);
        }
    }

    /// `marks` go on the first page, which has only `room`.
    fn print(&mut self, mut proof: Proof, design: &Design, mut room: Rect, mut marks: Vec<Mark>) {
        let masthead = height_of(&proof.masthead);
        marks.extend(stack(&mut proof.masthead, room.origin(), masthead));
        room.y0 += masthead;
        proof.columns.resize(proof.columns.len().max(1), 0..0);
        for pair in proof.columns.chunks(2) {
            let (start, end) = (pair[0].start, pair[pair.len() - 1].end);
            let last = end == proof.slabs.len();
            let slabs = &mut proof.slabs[start..end];
            let (left, right) = slabs.split_at_mut(if last {
                balance(slabs, room.height())
            } else {
                pair[0].len()
            });
            let height = if last {
                height_of(left).max(height_of(right))
            } else {
                room.height()
            };
            marks.extend(stack(left, room.origin(), height));
            marks.extend(stack(
                right,
                Point::new(room.center().x + design.gutter / 2.0, room.y0),
                height,
            ));
            self.turn(self.paper, design, "", std::mem::take(&mut marks));
            room = self.room(self.paper, design);
        }
    }

    /// Ends a referee's page with its footer.
    fn turn(&mut self, size: Size, design: &Design, caption: &str, mut marks: Vec<Mark>) {
        let room = self.room(size, design);
        let setting = Setting {
            face: Face::Text,
            size: 7.5,
            colour: self.inks.soft,
            accent: self.inks.soft,
        };
        let code = self
            .code
            .as_ref()
            .map(|code| format!("Share code {code}"))
            .unwrap_or_default();
        let number = Text::strong((self.file.pages() + 1).to_string());
        let (left, right) = (
            Text::join(" · ", [caption, &self.title]),
            Text::join(" · ", [code.into(), number]),
        );
        // A long code is set smaller, and a long title is cut short.
        let squeeze = (room.width() * 0.7 / setting.widths(&right, &self.type_case).1).min(1.0);
        let (small, y) = (
            Setting {
                size: setting.size * squeeze,
                ..setting
            },
            room.y1.midpoint(size.height) - 3.0,
        );
        let mut free = room.width();
        for line in small.lines(&right, free, &self.type_case) {
            free -= line.width;
            marks.extend(line.marks(small, Point::new(room.x0 + free, y)));
        }
        let title = setting
            .lines(&left, free - 12.0, &self.type_case)
            .into_iter()
            .take(1);
        marks.extend(title.flat_map(|line| line.marks(setting, Point::new(room.x0, y))));
        self.file.add(Page { size, marks }, &self.type_case);
    }
}

/// The top of a page, as a bookmark and as the anchor `id`.
fn landing(id: &str, title: &str, nested: bool) -> Vec<Mark> {
    let at = Point::ZERO;
    vec![
        Mark::Anchor { at, id: id.into() },
        Mark::Bookmark {
            at,
            title: title.into(),
            nested,
        },
    ]
}
