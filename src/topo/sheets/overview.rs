//! A big wall on one page: its lines, its sections and its chief places.

use super::labels::Placer;
use super::margins::{self, Legend};
use super::marks::Marks;
use super::routes::Routes;
use super::{keyed, names};
use crate::View;
use crate::cliff::{Point, pt};
use crate::order::Order;
use crate::scene::Face;
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;

const MOST_PLACES: usize = 12;

/// Draws the overlay, and gives where its labels are.
pub fn draw(pen: &mut Pen, view: &View, frame: &Frame) -> Placer {
    let cliff = view.cliff;
    let marks = Marks(frame.page_letters() / Marks::LETTERS);
    let routes = Routes { view, frame, marks };
    let mut placer = Placer::new(frame);
    Routes {
        marks: Marks(0.75 * marks.0),
        ..routes
    }
    .lines(pen, &mut placer);
    sections(pen, &mut placer, view, frame);

    let lair = cliff.plot.as_ref().and_then(|plot| plot.lair.as_ref());
    let mut chief: Vec<_> = cliff
        .stances
        .iter()
        .filter(|stance| !stance.terse)
        .collect();
    chief.order_by_key(|stance| (Some(&stance.id) != lair, !stance.stocked, !stance.bivouac));
    let mut dotted: Vec<(Point, _)> = Vec::new();
    for stance in chief {
        let at = frame.px(stance.at());
        if dotted.len() < MOST_PLACES
            && dotted
                .iter()
                .all(|(other, _)| other.distance(at) > 2.5 * frame.page_letters())
        {
            placer.taken.push(marks.dot(pen, at));
            dotted.push((at, stance));
        }
    }
    routes.route_tags(pen, &mut placer);
    names::draw(pen, &mut placer, &routes, &Sight::of(cliff));
    for (at, stance) in dotted {
        let name = margins::clipped(&stance.name, Face::Hand, Marks::LETTERS, 220.0);
        let name = format!("{} {name}", stance.id);
        let size = marks.tag_size(&name, "");
        let aside = size.width / 2.0 + 0.5 * size.height;
        let places = [0.0, -0.8, 0.8]
            .into_iter()
            .flat_map(|y: f64| [aside, -aside].map(|x| (at + pt(x, y * size.height), y.abs())));
        let room = routes.tag(
            pen,
            &mut placer,
            [&name, ""],
            at,
            &places.collect::<Vec<_>>(),
        );
        placer.link(room, &stance.id);
    }

    let mut legend = Legend::new();
    keyed::explain_lines(&mut legend, &routes);
    keyed::list_routes(&mut legend, view);
    legend.draw(pen, frame);
    let title = keyed::heading(pen, view, frame);
    placer.link(Some(title), "cliff");
    placer
}

/// Rules off each section of a big wall, and letters it at the left of the picture.
pub(crate) fn sections(pen: &mut Pen, placer: &mut Placer, view: &View, frame: &Frame) {
    let marks = Marks(1.3 * frame.page_letters() / Marks::LETTERS);
    let routes = Routes { view, frame, marks };
    for section in view.cliff.sections() {
        let [foot, head] = [section.from_m, section.to_m].map(|y| frame.px(pt(0.0, y)).y);
        if section.from_m > 0.0 {
            let across = [frame.picture.x0, frame.picture.x1].map(|x| pt(x, foot));
            pen.rule(&across, pen.ink, 0.5 * marks.0, Some([5.0 * marks.0; 2]));
        }
        let letter = section.letter.to_string();
        let size = marks.tag_size("Section", &letter);
        let at = pt(frame.picture.x0 + 0.6 * size.width, (foot + head) / 2.0);
        routes.tag(pen, placer, ["Section", &letter], at, &[(at, 0.0)]);
    }
}
