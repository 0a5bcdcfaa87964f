//! A cliff's booklet: the topo and the key, a page of reference, the hex map and the players' handout.

use std::sync::Arc;

use kurbo::{Insets, Rect, Size};

use super::key::wall_section_id;
use super::pdf::{Booklet, CloseUp, Picture};
use super::spots::STANCE_REACH;
use super::wording::{phrase, words};
use super::{Document, Spots};
use crate::View;
use crate::cliff::{Stance, WallSection, pt};
use crate::order::Order;
use crate::scene::{Figure, Scene};
use crate::topo::{Atlas, Frame, Tag};

/// The least size of a label on a printed map, in points.
const LEAST_LABEL: f64 = 7.0;
/// A section's picture shows this much of its neighbours.
const OVERLAP_M: f64 = 14.0;
/// Of the rules round a picture, in pixels.
const BORDER: f64 = 10.0;
/// These sections make the reference page. The hex map is its own key.
const REFERENCE: [&str; 2] = ["weather", "rules"];
const HEXES: &str = "hexes";

/// The parts of `cliff.pdf`.
pub struct CliffBooklet<'a> {
    pub view: View<'a>,
    pub key: &'a Document,
    pub atlas: &'a Atlas<'a>,
    pub topo: &'a Arc<Scene>,
    pub hexmap: &'a Arc<Scene>,
    pub players: &'a Arc<Scene>,
}

/// The least points to a pixel at which every label inside `window` can be read.
fn legible(scene: &Scene, window: Rect) -> f64 {
    let sizes = scene.overlay.iter().filter_map(|figure| match figure {
        Figure::Text(label) if window.contains(label.at) => Some(label.size),
        _ => None,
    });
    LEAST_LABEL / sizes.fold(f64::INFINITY, f64::min)
}

/// A scene without the lettering outside `window`, which a search would find though nobody could see it.
fn cropped(scene: &Scene, window: Rect) -> Arc<Scene> {
    let mut scene = scene.clone();
    scene
        .overlay
        .retain(|figure| !matches!(figure, Figure::Text(label) if !window.contains(label.at)));
    Arc::new(scene)
}

/// The picture and its scale of heights, without the title and the legend.
fn plate(frame: &Frame) -> Rect {
    let border = (frame.size.width - frame.picture.x1) / 3.0;
    frame.picture + Insets::new(frame.picture.x0, border, border, border)
}

impl<'a> Picture<'a> {
    /// A whole picture without its margins. `scene` is what [`Self::trimmed`] gave.
    pub fn of(scene: &'a Arc<Scene>, frame: &Frame, links: &'a [(Rect, &'a str)]) -> Self {
        let window = frame.picture.inset(BORDER);
        Self {
            scene,
            window,
            links,
            legible: legible(scene, window),
        }
    }

    pub fn trimmed(scene: &Scene, frame: &Frame) -> Arc<Scene> {
        cropped(scene, frame.picture.inset(BORDER))
    }
}

impl CliffBooklet<'_> {
    pub fn pdf(&self) -> Vec<u8> {
        let cliff = self.view.cliff;
        let frame = self.atlas.frame();
        let mut booklet = Booklet::new(&cliff.name, cliff.code.as_deref(), self.view.shown);
        let links = self.links(self.atlas.tags(), &cliff.stances);
        let window = plate(frame);
        let bare = cropped(self.topo, window);
        let topo = Picture {
            scene: &bare,
            window,
            links: &links,
            legible: legible(self.topo, window),
        };
        let room = booklet.picture_room();
        let is_whole = window.width() * topo.legible <= room.width
            && window.height() * topo.legible <= room.height;
        let sections = if is_whole {
            Vec::new()
        } else {
            cliff.sections()
        };
        let close_ups = Vec::from_iter(
            sections
                .iter()
                .flat_map(|section| self.close_ups(section, &topo, room)),
        );

        let mut adventure = self.key.clone();
        adventure.sections.retain(|section| section.id != HEXES);
        let reference = Document {
            sections: adventure
                .sections
                .extract_if(.., |section| REFERENCE.contains(&&section.id[..]))
                .collect(),
            ..Document::default()
        };
        if is_whole {
            booklet.key(&adventure, &topo, &[]);
        } else {
            let (overview, tags) = self.atlas.overview();
            let overview = cropped(&overview, window);
            let first = Picture {
                scene: &overview,
                window,
                links: &self.links(&tags, &[]),
                legible: legible(&overview, window),
            };
            booklet.key(&adventure, &first, &close_ups);
        }
        if !is_whole && close_ups.is_empty() {
            booklet.read_maps_at(topo.legible);
            booklet.map(words("booklet.topo"), self.topo, &links);
            booklet.tiles(words("booklet.topo"), self.topo, &links);
        }
        booklet.reference(&reference);
        booklet.read_maps_at(legible(self.hexmap, window));
        booklet.map(words("booklet.hexmap"), self.hexmap, &[]);
        booklet.tiles(words("booklet.hexmap"), self.hexmap, &[]);
        booklet.handout(words("booklet.handout"), self.players);
        booklet.finish()
    }

    /// A picture's labels and stances, and the ids that they lead to.
    fn links<'a>(&'a self, tags: &'a [Tag], stances: &'a [Stance]) -> Vec<(Rect, &'a str)> {
        let frame = self.atlas.frame();
        let spots = Spots {
            view: self.view,
            frame,
        };
        let tags = tags.iter().map(|tag| (tag.room, spots.destination(tag)));
        let stances = stances.iter().map(|stance| {
            let disc = Rect::from_center_size(
                frame.place(stance.at()),
                (STANCE_REACH * 1.6, STANCE_REACH * 1.6),
            );
            (disc, &stance.id[..])
        });
        tags.chain(stances).collect()
    }

    /// As few windows on the topo as show all the climbing in one section, from left to right.
    fn close_ups<'a>(
        &self,
        section: &WallSection,
        topo: &Picture<'a>,
        room: Size,
    ) -> Vec<CloseUp<'a>> {
        let frame = self.atlas.frame();
        let level = |metres| frame.place(pt(0.0, metres)).y;
        let band = Rect::new(
            topo.window.x0,
            level(section.to_m + OVERLAP_M),
            topo.window.x1,
            level(section.from_m - OVERLAP_M),
        );
        let lines = self.view.cliff.pitches.iter().flat_map(|pitch| &pitch.line);
        let within = lines.filter(|at| (section.from_m..=section.to_m).contains(&at.y));
        let mut across = Vec::from_iter(within.map(|at| frame.place(*at).x));
        across.order_by(f64::total_cmp);
        let wide = (room.width / topo.legible).min(band.width());
        let span = (wide - 2.0 * OVERLAP_M * frame.scale).max(wide / 2.0);

        let mut windows = Vec::new();
        let mut rest = &across[..];
        while let Some(&left) = rest.first() {
            let (shown, after) = rest.split_at(rest.partition_point(|x| *x <= left + span));
            let middle = left.midpoint(shown[shown.len() - 1]);
            let x0 = (middle - wide / 2.0).min(band.x1 - wide).max(band.x0);
            windows.push(Rect {
                x0,
                x1: x0 + wide,
                ..band
            });
            rest = after;
        }
        let count = windows.len();
        let close_ups = windows
            .into_iter()
            .zip(1..)
            .map(|(window, number): (_, usize)| {
                let blanks = [
                    ("letter", section.letter.to_string().into()),
                    ("number", number.to_string().into()),
                    ("count", count.to_string().into()),
                ];
                let key = if count == 1 {
                    "booklet.window"
                } else {
                    "booklet.windows"
                };
                CloseUp {
                    section: wall_section_id(section),
                    caption: phrase(key, &blanks).plain(),
                    picture: Picture {
                        window,
                        ..topo.clone()
                    },
                }
            });
        close_ups.collect()
    }
}
