//! The places on a picture that lead to entries of the key.

use kurbo::{Point, Rect};

use super::escape_html;
use super::wording::phrase;
use crate::View;
use crate::cliff::{self, GROUND, Mark, SUMMIT};
use crate::topo::{Frame, Tag};

/// How far from a stance's centre a tap still counts, in pixels of the scene.
pub(super) const STANCE_REACH: f64 = 30.0;

/// SVG links, to lay over a cliff's pictures. Each leads to `#id`, for the id of a section or an entry of the key.
pub struct Spots<'a> {
    pub view: View<'a>,
    pub frame: &'a Frame,
}

/// A link over each tag, to the entry with its id.
pub(crate) fn tag_spots(tags: &[Tag]) -> String {
    let link = |tag: &Tag| svg_link(&format!("#{}", tag.id), &tag.id, true, &rect(tag.room));
    tags.iter().map(link).collect()
}

/// An SVG link round a `shape` that is already markup.
pub(crate) fn svg_link(href: &str, name: &str, focusable: bool, shape: &str) -> String {
    let href = escape_html(href);
    let name = escape_html(name);
    let order = if focusable { "" } else { " tabindex=\"-1\"" };
    format!("<a href=\"{href}\"{order}><title>{name}</title>{shape}</a>\n")
}

/// An SVG `polygon` or `polyline`.
pub(crate) fn svg_shape(element: &str, points: impl IntoIterator<Item = Point>) -> String {
    let points: String = points
        .into_iter()
        .map(|Point { x, y }| format!("{x:.0},{y:.0} "))
        .collect();
    format!("<{element} points=\"{}\"/>", points.trim_end())
}

fn rect(over: Rect) -> String {
    let (x, y, width, height) = (over.x0, over.y0, over.width(), over.height());
    format!("<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"{height:.0}\"/>")
}

impl<'a> Spots<'a> {
    fn placed(&self, element: &str, line: &[cliff::Point]) -> String {
        svg_shape(element, line.iter().map(|at| self.frame.place(*at)))
    }

    /// Every link of the topo, whose `tags` are those of [`crate::topo::Atlas::tags`].
    pub fn topo(&self, tags: &'a [Tag]) -> String {
        self.ways(tags) + &self.captions(tags)
    }

    /// The pitches of a topo, and then the stances, so that they lie over the ends of their pitches.
    fn ways(&self, tags: &[Tag]) -> String {
        let cliff = self.view.cliff;
        let lettered = |id: &str, shape: String| {
            let labels = String::from_iter(
                tags.iter()
                    .filter(|tag| tag.id == id)
                    .map(|tag| rect(tag.room)),
            );
            svg_link(
                &format!("#{id}"),
                &self.view.mark(Mark::Place(id)),
                true,
                &(labels + &shape),
            )
        };
        let circle = |at| {
            let Point { x, y } = self.frame.place(at);
            format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{STANCE_REACH}\"/>")
        };
        let pitches = cliff
            .pitches
            .iter()
            .map(|pitch| lettered(&pitch.id, self.placed("polyline", &pitch.line)));
        let stances = cliff
            .stances
            .iter()
            .map(|stance| lettered(&stance.id, circle(stance.at())));
        let ends = [GROUND, SUMMIT].map(|id| {
            let starts = cliff
                .pitches
                .iter()
                .filter(|pitch| pitch.from == id)
                .map(|pitch| pitch.ends().0);
            let finishes = cliff
                .pitches
                .iter()
                .filter(|pitch| pitch.to == id)
                .map(|pitch| pitch.ends().1);
            lettered(id, starts.chain(finishes).map(circle).collect::<String>())
        });
        pitches.chain(ends).chain(stances).collect()
    }

    /// The id that a tag leads to. The landmark's leads to the stance on it, if it has one.
    pub(super) fn destination(&self, tag: &'a Tag) -> &'a str {
        let landmark = self
            .view
            .cliff
            .landmark
            .as_ref()
            .filter(|_| tag.id == "legend");
        landmark
            .and_then(|landmark| landmark.stances.first())
            .unwrap_or(&tag.id)
    }

    /// The rest of a topo's tags: each route's, the landmark's, and the title, which leads to `#cliff`.
    fn captions(&self, tags: &'a [Tag]) -> String {
        let cliff = self.view.cliff;
        let is_way = |id: &str| [GROUND, SUMMIT].contains(&id) || cliff.pitch(id).is_some();
        let spots = tags.iter().filter(|tag| !is_way(&tag.id)).map(|tag| {
            let landmark = cliff.landmark.as_ref().map(|landmark| &landmark.name[..]);
            let name = cliff.name_of(&tag.id).or(landmark).unwrap_or_default();
            svg_link(
                &format!("#{}", self.destination(tag)),
                name,
                false,
                &rect(tag.room),
            )
        });
        spots.collect()
    }

    /// The hexes of a hex map. The keyboard stops at one only: its entry leads to its neighbours.
    pub fn hexes(&self) -> String {
        let cliff = self.view.cliff;
        let grid = &cliff.hex_grid;
        let spots = cliff.hexes.iter().enumerate().filter_map(|(n, hex)| {
            let shape = self.placed("polygon", &grid.corners(grid.cell(&hex.id)?));
            Some(svg_link(
                &format!("#hex-{}", hex.id),
                &phrase("hex.name", &[("id", (&hex.id).into())]).plain(),
                n == 0,
                &shape,
            ))
        });
        spots.collect()
    }
}
