//! Pages that hold a scene: whole, or in tiles where its lettering would be too small.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::lines::Typography;
use super::page::{Page, PageItem, fit, landing, scale_into};
use super::{Booklet, TIGHT};
use crate::document::Text;
use crate::document::wording::{phrase, words};
use crate::scene::{Colour, Face, Scene};

/// Points to a pixel, at which lettering of 22 px comes out at 5.5 pt.
pub(super) const LEGIBLE: f64 = 0.25;
/// Once there must be tiles, they are this much more comfortable than the least that can be read.
const COMFORT: f64 = 1.12;
/// In pixels, so that whatever is cut on one tile is whole on the next.
const OVERLAP: f64 = 120.0;

impl Booklet {
    /// Sets the least scale, in points to a pixel, at which the maps that follow can be read.
    pub fn read_maps_at(&mut self, scale: f64) {
        self.legible = scale.min(1.0);
    }

    /// A whole scene on one page, turned if it is wide. `links` are places in it, and the ids that they lead to.
    /// If it is too big to read so, the page is an overview that shows where [`Self::tiles`] will fall.
    pub fn map(&mut self, title: &str, scene: &Arc<Scene>, links: &[(Rect, &str)]) {
        let whole = scene.size.to_rect();
        let paper = self.paper_for(scene.size);
        let room = TIGHT.room(paper);
        let (_, tiles) = self.tiling(scene.size);
        let mut items = landing(title, title, false);
        items.extend(Self::window(
            scene,
            whole,
            room,
            if tiles.is_empty() { links } else { &[] },
        ));
        let setting = Typography {
            face: Face::Bold,
            size: 13.0,
            colour: self.inks.accent,
            accent: self.inks.accent,
        };
        for (name, tile) in &tiles {
            let over =
                fit(whole, room).transform_rect_bbox(tile.inflate(-OVERLAP / 2.0, -OVERLAP / 2.0));
            let name_at = Point::new(over.x1 - 22.0, over.y1 - 5.0);
            items.push(PageItem::fill(
                Rect::new(name_at.x - 4.0, name_at.y - 13.0, over.x1, over.y1),
                Colour::WHITE,
            ));
            items.push(PageItem::stroke(over, self.inks.accent, 0.7));
            let label = Text::from(name);
            let lines = setting.lines(&label, over.width(), &self.shaper);
            items.extend(
                lines
                    .into_iter()
                    .flat_map(|line| line.items(setting, name_at)),
            );
            items.push(PageItem::Link {
                over,
                id: format!("{title} {name}"),
            });
        }
        self.turn(paper, &TIGHT, title, items);
    }

    /// The scene of [`Self::map`] over as many pages as it needs to be read. One that is legible whole needs none.
    pub fn tiles(&mut self, title: &str, scene: &Arc<Scene>, links: &[(Rect, &str)]) {
        let (paper, tiles) = self.tiling(scene.size);
        for (n, (name, tile)) in tiles.into_iter().enumerate() {
            let name = format!("{title} {name}");
            let mut items = landing(&name, &name, true);
            if n == 0 {
                items.insert(
                    0,
                    PageItem::Bookmark {
                        at: Point::ZERO,
                        title: phrase("booklet.tiles", &[("title", title.into())]).plain(),
                        nested: false,
                    },
                );
            }
            items.extend(Self::window(scene, tile, TIGHT.room(paper), links));
            self.turn(paper, &TIGHT, &name, items);
        }
    }

    /// A scene alone on the last page: no footer, no share code and no link. Printed on both sides, its sheet holds no
    /// secret, since the page before is left blank if need be.
    pub fn handout(&mut self, title: &str, scene: &Arc<Scene>) {
        if self.file.pages() % 2 == 1 {
            self.turn(self.paper, &TIGHT, words("booklet.blank"), Vec::new());
        }
        let size = self.paper_for(scene.size);
        let mut items = landing(title, title, false);
        items.push(PageItem::drawing(
            scene,
            scene.size.to_rect(),
            size.to_rect().inset(-TIGHT.margins.x0),
        ));
        self.file.add(Page { size, items }, &self.shaper);
    }

    /// The part of a scene inside `window`, as large as will go in `room`, with the links that lie on it.
    pub(super) fn window(
        scene: &Arc<Scene>,
        window: Rect,
        room: Rect,
        links: &[(Rect, &str)],
    ) -> Vec<PageItem> {
        let seen = links
            .iter()
            .filter(|(over, _)| window.contains(over.center()));
        let place = fit(window, room);
        let links = seen.map(|(over, id)| PageItem::Link {
            over: place.transform_rect_bbox(*over),
            id: (*id).into(),
        });
        links
            .chain([PageItem::drawing(scene, window, room)])
            .collect()
    }

    fn both_ways(&self) -> [Size; 2] {
        [self.paper, Size::new(self.paper.height, self.paper.width)]
    }

    fn scale_on(&self, paper: Size, scene: Size) -> f64 {
        scale_into(scene, TIGHT.room(paper).size())
    }

    /// Upright, unless turning it gains a twentieth.
    fn paper_for(&self, scene: Size) -> Size {
        let [upright, turned] = self.both_ways();
        if self.scale_on(turned, scene) > self.scale_on(upright, scene) * 1.05 {
            turned
        } else {
            upright
        }
    }

    /// The paper that takes fewest tiles, and each tile's name (A1 is the top left) and part of the scene.
    fn tiling(&self, scene: Size) -> (Size, Vec<(String, Rect)>) {
        if self.scale_on(self.paper_for(scene), scene) >= self.legible {
            return (self.paper, Vec::new());
        }
        let count = |length: f64, room: f64| {
            ((length - OVERLAP) / (room / (self.legible * COMFORT) - OVERLAP))
                .ceil()
                .max(1.0) as u32
        };
        let grids = self.both_ways().map(|paper| {
            let room = TIGHT.room(paper);
            (
                paper,
                count(scene.width, room.width()),
                count(scene.height, room.height()),
            )
        });
        let (paper, across, down) =
            grids[usize::from(grids[1].1 * grids[1].2 < grids[0].1 * grids[0].2)];
        let step = Size::new(
            (scene.width - OVERLAP) / f64::from(across),
            (scene.height - OVERLAP) / f64::from(down),
        );
        let tiles = (0..down).flat_map(|row| {
            ('A'..='Z').zip(0..across).map(move |(letter, column)| {
                let corner =
                    Point::new(step.width * f64::from(column), step.height * f64::from(row));
                (
                    format!("{letter}{}", row + 1),
                    Rect::from_origin_size(corner, step + Size::new(OVERLAP, OVERLAP)),
                )
            })
        });
        (paper, tiles.collect())
    }
}
