//! Documents and scenes as a print booklet, with real text, embedded fonts, bookmarks and cross-references.

mod columns;
mod elements;
mod embed;
mod file;
mod flow;
mod galley;
mod grid;
mod lines;
mod maps;
mod packed;
mod page;
mod pen;
mod shaper;
mod spread;

use kurbo::{Insets, Point, Rect, Size};

use self::columns::{height_of, stack};
use self::file::File;
use self::flow::{Banner, PagePlan, Proof};
use self::galley::{BodyType, Galley, Inks};
use self::lines::Typography;
pub(crate) use self::packed::PackedScene;
use self::page::{Page, PageItem, landing};
use self::shaper::Shaper;
pub(crate) use self::spread::{CloseUp, Picture};
use super::wording::words;
use super::{Document, Text};
use crate::Presentation;
use crate::scene::Face;
use crate::view::Paper;

/// How a kind of page is set. Lengths are points.
struct Design {
    margins: Insets,
    columns: usize,
    gutter: f64,
    /// The title and the section headings, as multiples of the body type.
    title: f64,
    heading: f64,
    /// Whether sections are bookmarked.
    indexed: bool,
    /// The phrase that follows the title in its footer.
    note: Option<&'static str>,
}

/// For a long text.
const BOOK: Design = Design {
    margins: Insets {
        x0: 38.0,
        y0: 36.0,
        x1: 38.0,
        y1: 42.0,
    },
    columns: 2,
    gutter: 17.0,
    title: 3.0,
    heading: 1.6,
    indexed: true,
    note: None,
};

/// For a key. Its margins are the least that home printers reach.
const TIGHT: Design = Design {
    margins: Insets {
        x0: 22.0,
        y0: 18.0,
        x1: 22.0,
        y1: 27.0,
    },
    columns: 3,
    gutter: 11.0,
    title: 2.6,
    heading: 1.45,
    indexed: true,
    note: Some("cliff.italics"),
};

/// Its columns are wide enough for the weather flower.
const REFERENCE: Design = Design {
    columns: 2,
    gutter: 14.0,
    note: None,
    ..TIGHT
};

const LEAF: Design = Design {
    title: 2.0,
    heading: 1.3,
    indexed: false,
    note: None,
    ..TIGHT
};

impl Design {
    fn room(&self, paper: Size) -> Rect {
        paper.to_rect() - self.margins
    }

    /// The width of a column.
    fn measure(&self, paper: Size) -> f64 {
        (self.room(paper).width() + self.gutter) / self.columns as f64 - self.gutter
    }
}

/// A PDF being made, page by page.
pub struct Booklet {
    title: String,
    code: Option<String>,
    paper: Size,
    inks: Inks,
    /// The least points to a pixel at which a map is printed whole.
    legible: f64,
    shaper: Shaper,
    file: File,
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
        Self {
            title: title.into(),
            code: code.map(String::from),
            legible: maps::LEGIBLE,
            paper,
            inks: Inks::of(shown.style),
            shaper: Shaper::new(),
            file: File::new(),
        }
    }

    /// Sets a document in two columns, under its title if it has one, on as many pages as it needs.
    pub fn flow(&mut self, document: &Document) {
        const SIZE: f64 = 10.0;
        let head = self.masthead(document, &BOOK, SIZE);
        let (proof, pages) = self.fit(document, &BOOK, &[BodyType::of(SIZE)], head.height);
        self.print(proof.strips, pages, &BOOK, head, Vec::new());
    }

    /// Sets a document on one page, in the largest type that allows. At the least it takes more if it must.
    pub fn reference(&mut self, document: &Document) {
        const SIZES: [BodyType; 5] = [
            BodyType::of(9.0),
            BodyType::of(8.6),
            BodyType::of(8.3),
            BodyType::of(8.0),
            BodyType::CLOSE,
        ];
        let (proof, pages) = self.fit(document, &REFERENCE, &SIZES, 0.0);
        self.print(
            proof.strips,
            pages,
            &REFERENCE,
            Banner::default(),
            Vec::new(),
        );
    }

    /// One page, with a picture above a short document. It is bookmarked by the document's title under the last
    /// section, and links to `id` reach it. Text that needs more than half the page runs on to the next.
    pub(crate) fn leaf(&mut self, id: &str, scene: PackedScene, document: &Document) {
        const SIZES: [f64; 4] = [9.0, 8.3, 7.6, 7.0];
        const AIR: f64 = 6.0;
        let room = LEAF.room(self.paper).size();
        let masthead = self.masthead(document, &LEAF, SIZES[0]);
        let mut tall = room.height / 2.0;
        let (proof, mut pages) = self.fit(
            document,
            &LEAF,
            &SIZES.map(BodyType::of),
            tall + masthead.height,
        );
        if let [only] = &mut pages[..] {
            let levelled = only.columns.clone().levelled(&proof.strips, LEAF.columns);
            tall += only.columns.height - levelled.height;
            only.columns = levelled;
        }
        let mut items = landing(id, &document.title, true);
        let scene = self.file.unpack(scene, &self.shaper);
        let window = scene.size.to_rect();
        let above = Rect::new(0.0, 0.0, room.width, tall - AIR);
        items.push(PageItem::drawing(&scene, window, above));
        let mut head = Banner {
            items,
            height: tall,
        };
        head.add(masthead.items, masthead.height);
        self.print(proof.strips, pages, &LEAF, head, Vec::new());
    }

    pub fn finish(self) -> Vec<u8> {
        self.file.finish(&self.title, &self.shaper)
    }

    fn galley(&self, body: BodyType, measure: f64) -> Galley<'_> {
        Galley {
            shaper: &self.shaper,
            inks: self.inks,
            size: body.size,
            leading: body.leading,
            measure,
            strips: Vec::new(),
        }
    }

    fn masthead(&self, document: &Document, design: &Design, size: f64) -> Banner {
        let mut galley = self.galley(BodyType::of(size), design.room(self.paper).width());
        if !document.title.is_empty() {
            galley.masthead(document, design.title);
        }
        let height = height_of(&galley.strips);
        Banner {
            items: stack(&mut galley.strips, Point::ZERO, height),
            height,
        }
    }

    /// The document in the first of `sizes` that keeps it to one page under a head this tall, or else in the last.
    fn fit(
        &self,
        document: &Document,
        design: &Design,
        sizes: &[BodyType],
        head: f64,
    ) -> (Proof, Vec<PagePlan>) {
        let proof = self.proof(document, design, sizes[0]);
        let pages = self.plan(&proof.strips, 0, design, head, &[]);
        if pages.len() == 1 || sizes.len() == 1 {
            (proof, pages)
        } else {
            self.fit(document, design, &sizes[1..], head)
        }
    }

    /// Ends a referee's page with its footer.
    fn turn(&mut self, size: Size, design: &Design, caption: &str, mut items: Vec<PageItem>) {
        let room = design.room(size);
        let setting = Typography {
            face: Face::Text,
            size: 8.0,
            colour: self.inks.soft,
            accent: self.inks.soft,
        };
        let code = self
            .code
            .as_ref()
            .map(|code| format!("{} {code}", words("cliff.code")))
            .unwrap_or_default();
        let number = Text::strong((self.file.pages() + 1).to_string());
        let left = Text::join(" · ", [&self.title, caption]);
        let right = Text::join(" · ", [code.into(), number]);
        // A long code is set smaller, and a long title is cut short.
        let squeeze = (room.width() * 0.7 / setting.widths(&right, &self.shaper).1).min(1.0);
        let small = Typography {
            size: setting.size * squeeze,
            ..setting
        };
        let y = room.y1.midpoint(size.height) - 2.0;
        let mut free = room.width();
        for line in small.lines(&right, free, &self.shaper) {
            free -= line.width;
            items.extend(line.items(small, Point::new(room.x0 + free, y)));
        }
        let title = setting
            .lines(&left, free - 12.0, &self.shaper)
            .into_iter()
            .take(1);
        items.extend(title.flat_map(|line| line.items(setting, Point::new(room.x0, y))));
        self.file.add(Page { size, items }, &self.shaper);
    }
}
