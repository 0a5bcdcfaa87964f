//! Pages that hold a scene: whole, or in tiles where its lettering would be too small.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::lines::Setting;
use super::page::{Mark, Page, fit, scale_into};
use super::{Booklet, CARD, landing};
use crate::document::{Document, Text};
use crate::scene::{Colour, Face, Scene};

/// Points to a pixel. The smallest lettering, 22 px, comes out at 5.5 pt.
const LEGIBLE: f64 = 0.25;
/// Once there must be tiles, they are more comfortable than that.
const TILED: f64 = 0.28;
/// In pixels, so that whatever is cut on one tile is whole on the next.
const OVERLAP: f64 = 120.0;

impl Booklet {
    /// A whole scene on one page, turned if it is wide. `links` are places in it, and the ids that they lead to.
    /// If it is too big to read so, the page is an overview that shows where [`Self::tiles`] will fall.
    pub fn map(&mut self, title: &str, scene: &Arc<Scene>, links: &[(Rect, &str)]) {
        let (whole, paper) = (scene.size.to_rect(), self.paper_for(scene.size));
        let (room, tiles) = (self.room(paper, &CARD), self.tiling(scene.size).1);
        let mut marks = landing(title, title, false);
        marks.extend(self.window(
            scene,
            whole,
            room,
            if tiles.is_empty() { links } else { &[] },
        ));
        let setting = Setting {
            face: Face::Bold,
            size: 13.0,
            colour: self.inks.accent,
            accent: self.inks.accent,
        };
        for (name, tile) in &tiles {
            let over =
                fit(whole, room).transform_rect_bbox(tile.inflate(-OVERLAP / 2.0, -OVERLAP / 2.0));
            let name_at = Point::new(over.x1 - 22.0, over.y1 - 5.0);
            marks.push(Mark::fill(
                Rect::new(name_at.x - 4.0, name_at.y - 13.0, over.x1, over.y1),
                Colour::WHITE,
            ));
            marks.push(Mark::stroke(over, self.inks.accent, 0.7));
            let label = Text::from(name);
            let lines = setting.lines(&label, over.width(), &self.type_case);
            marks.extend(
                lines
                    .into_iter()
                    .flat_map(|line| line.marks(setting, name_at)),
            );
            marks.push(Mark::Link {
                over,
                id: format!("{title} {name}"),
            });
        }
        self.turn(paper, &CARD, title, marks);
    }

    /// A [`Self::map`], with a short document in the room that it leaves, if that is enough. Says whether it was.
    pub fn map_above(
        &mut self,
        title: &str,
        scene: &Arc<Scene>,
        links: &[(Rect, &str)],
        document: &Document,
    ) -> bool {
        let (whole, scale) = (
            self.room(self.paper, &CARD),
            self.scale_on(self.paper, scene.size),
        );
        let above = Rect {
            y1: whole.y0 + scene.size.height * scale,
            ..whole
        };
        let below = Rect {
            y0: above.y1 + CARD.gutter,
            ..whole
        };
        let spare = self.paper_for(scene.size) == self.paper
            && scale >= LEGIBLE
            && below.height() > CARD.gutter;
        let Some(proof) = spare.then(|| self.fit(document, &CARD, below, 1)).flatten() else {
            self.map(title, scene, links);
            return false;
        };
        let marks = [
            landing(title, title, false),
            self.window(scene, scene.size.to_rect(), above, links),
        ]
        .concat();
        self.print(proof, &CARD, below, marks);
        true
    }

    /// The scene of [`Self::map`] over as many pages as it needs to be read. One that is legible whole needs none.
    pub fn tiles(&mut self, title: &str, scene: &Arc<Scene>, links: &[(Rect, &str)]) {
        let (paper, tiles) = self.tiling(scene.size);
        for (n, (name, tile)) in tiles.into_iter().enumerate() {
            let name = format!("{title} {name}");
            let mut marks = landing(&name, &name, true);
            if n == 0 {
                marks.insert(
                    0,
                    Mark::Bookmark {
                        at: Point::ZERO,
                        title: format!("{title} in tiles"),
                        nested: false,
                    },
                );
            }
            marks.extend(self.window(scene, tile, self.room(paper, &CARD), links));
            self.turn(paper, &CARD, &name, marks);
        }
    }

    /// A scene alone on the last page: no footer, no share code and no link. Printed on both sides, its sheet holds no
    /// secret. The page before is `public`, which has no share code either, or else is left blank if need be.
    pub fn handout(&mut self, title: &str, scene: &Arc<Scene>, public: Option<&Document>) {
        if let Some(public) = public {
            self.code = None;
            self.flow(public, 1);
        } else if self.file.pages() % 2 == 1 {
            self.turn(
                self.paper,
                &CARD,
                "Left blank, so that the handout has a sheet of its own",
                Vec::new(),
            );
        }
        let size = self.paper_for(scene.size);
        let mut marks = landing(title, title, false);
        marks.push(Mark::drawing(
            scene,
            scene.size.to_rect(),
            size.to_rect().inset(-CARD.margins.x0),
        ));
        self.file.add(Page { size, marks }, &self.type_case);
    }

    fn window(
        &self,
        scene: &Arc<Scene>,
        window: Rect,
        room: Rect,
        links: &[(Rect, &str)],
    ) -> Vec<Mark> {
        let seen = links
            .iter()
            .filter(|(over, _)| window.contains(over.center()));
        let place = fit(window, room);
        let links = seen.map(|(over, id)| Mark::Link {
            over: place.transform_rect_bbox(*over),
            id: (*id).into(),
        });
        links.chain([Mark::drawing(scene, window, room)]).collect()
    }

    fn both_ways(&self) -> [Size; 2] {
        [self.paper, Size::new(self.paper.height, self.paper.width)]
    }

    fn scale_on(&self, paper: Size, scene: Size) -> f64 {
        scale_into(scene, self.room(paper, &CARD).size())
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
        if self.scale_on(self.paper_for(scene), scene) >= LEGIBLE {
            return (self.paper, Vec::new());
        }
        let count = |length: f64, room: f64| {
            ((length - OVERLAP) / (room / TILED - OVERLAP))
                .ceil()
                .max(1.0) as u32
        };
        let grids = self.both_ways().map(|paper| {
            let room = self.room(paper, &CARD);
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
