//! The places on a picture that lead to entries of the key.

use kurbo::{Insets, Point, Rect};

use super::escape_html;
use crate::View;
use crate::cliff::{self, Cliff, GROUND, Mark, SUMMIT};
use crate::scene::{Figure, Lettering, Scene};
use crate::topo::Frame;

/// How far from a stance's centre a tap still counts, in pixels of the scene.
const STANCE_REACH: f64 = 30.0;

/// SVG links, to lay over a cliff's pictures. Each leads to `#id`, for an id of [`crate::press::Press::entries`].
pub struct Spots<'a> {
    pub view: View<'a>,
    pub frame: &'a Frame,
}

fn letterings(scene: &Scene) -> impl Iterator<Item = &Lettering> {
    scene.overlay.iter().filter_map(|figure| {
        if let Figure::Text(lettering) = figure {
            Some(lettering)
        } else {
            None
        }
    })
}

/// Where a picture letters the ids of pitches, with a margin for fingers that takes in the Grade.
pub(crate) fn labels<'a>(scene: &Scene, cliff: &'a Cliff) -> Vec<(Rect, &'a str)> {
    let labels = letterings(scene).filter_map(|lettering| {
        let id = &cliff.pitch(lettering.text.split(' ').next()?)?.id;
        Some((
            lettering.bounds() + Insets::new(8.0, 8.0, 30.0, 8.0),
            &id[..],
        ))
    });
    labels.collect()
}

/// An SVG link round a `shape` that is already markup.
pub(crate) fn spot(href: &str, name: &str, focusable: bool, shape: &str) -> String {
    let (href, name, order) = (
        escape_html(href),
        escape_html(name),
        if focusable { "" } else { " tabindex=\"-1\"" },
    );
    format!("<a href=\"{href}\"{order}><title>{name}</title>{shape}</a>\n")
}

/// An SVG `polygon` or `polyline`.
pub(crate) fn through(element: &str, points: impl IntoIterator<Item = Point>) -> String {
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

impl Spots<'_> {
    fn placed(&self, element: &str, line: &[cliff::Point]) -> String {
        through(element, line.iter().map(|at| self.frame.place(*at)))
    }

    /// The pitches of a topo, and then the stances, so that they lie over the ends of their pitches.
    pub fn ways(&self, topo: &Scene) -> String {
        let cliff = self.view.cliff;
        let labels = labels(topo, cliff);
        let lettered = |id: &str, shape: String| {
            let labels: String = labels
                .iter()
                .filter(|label| label.1 == id)
                .map(|(over, _)| rect(*over))
                .collect();
            spot(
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

    /// A topo's route tags, its landmark's label, which leads to the legend, and its title, which leads to `#cliff`.
    pub fn captions(&self, topo: &Scene) -> String {
        let cliff = self.view.cliff;
        let spots = letterings(topo).filter_map(|lettering| {
            let (text, landmark) = (&lettering.text, cliff.landmark.as_ref());
            let id = match cliff
                .routes
                .iter()
                .find(|route| text.split(' ').next() == Some(&route.id))
            {
                Some(route) => &route.id,
                None if *text == cliff.name => "cliff",
                None if landmark.is_some_and(|landmark| landmark.name == *text) => "legend",
                None => return None,
            };
            let shape = rect(lettering.bounds().inflate(10.0, 10.0));
            Some(spot(
                &format!("#{id}"),
                cliff.name_of(id).unwrap_or(text),
                false,
                &shape,
            ))
        });
        spots.collect()
    }

    /// The hexes of a hex map. The keyboard stops at one only: its entry leads to its neighbours.
    pub fn hexes(&self) -> String {
        let (cliff, grid) = (self.view.cliff, &self.view.cliff.hex_grid);
        let spots = cliff.hexes.iter().enumerate().filter_map(|(n, hex)| {
            let shape = self.placed("polygon", &grid.corners(grid.cell(&hex.id)?));
            Some(spot(
                &format!("#hex-{}", hex.id),
                &format!("Hex {}", hex.id),
                n == 0,
                &shape,
            ))
        });
        spots.collect()
    }
}
