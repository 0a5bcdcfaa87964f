//! The referee's topo.

use std::collections::BTreeSet;

use kurbo::Rect;

use super::labels::{Placer, around};
use super::margins::{self, Legend};
use super::marks::{Belay, Marks};
use super::routes::{Routes, is_starred};
use super::{names, overview};
use crate::View;
use crate::cliff::{Point, pt};
use crate::scene::Face;
use crate::topo::emblems;
use crate::topo::frame::Frame;
use crate::topo::palette::{ACCENT, Palette};
use crate::topo::pen::Pen;
use crate::topo::rock::Standing;
use crate::topo::sight::{self, Sight};
use crate::topo::stroke::oval;
use crate::topo::works::props;

/// Draws the overlay, and gives where its labels are.
pub fn draw(pen: &mut Pen, view: &View, frame: &Frame) -> Placer {
    let cliff = view.cliff;
    let sight = Sight::of(view.cliff);
    let routes = Routes {
        view,
        frame,
        marks: marks(frame),
    };
    let mut placer = Placer::new(frame);
    let secrets = sight::perches(cliff, true);
    let hand = Standing {
        frame,
        palette: &Palette::of(&cliff.environs),
        country: None,
    };
    for prop in props::grow(&secrets, frame, cliff.rock.ink) {
        hand.draw(pen, &prop);
    }
    for (_, at, size) in sight
        .perches
        .iter()
        .chain(&secrets)
        .flat_map(|perch| emblems::stands(frame, perch))
    {
        placer.spare(&oval(at - pt(0.0, 0.45 * size), [0.22 * size; 2]), 1.0);
    }
    // First, so that its figures of the party cannot hide a tag.
    let title = heading(pen, view, frame);
    routes.lines(pen, &mut placer);
    routes.stances(pen, &mut placer);
    routes.route_tags(pen, &mut placer);
    overview::sections(pen, &mut placer, view, frame);
    // The great names of a big wall are larger than its pitches' tags.
    let marks = Marks(frame.page_letters().min(2.0 * frame.letters) / Marks::LETTERS);
    names::draw(pen, &mut placer, &Routes { marks, ..routes }, &sight);
    routes.pitch_tags(pen, &mut placer);

    let mut legend = Legend::new();
    explain(&mut legend, &routes, true);
    list_routes(&mut legend, view);
    legend.draw(pen, frame);
    placer.link(Some(title), "cliff");
    placer
}

pub fn list_routes(legend: &mut Legend, view: &View) {
    let cliff = view.cliff;
    for (n, route) in cliff.routes.iter().enumerate().take(12) {
        let crux = cliff.crux(route).map_or(String::new(), |crux| {
            format!(", crux {}", view.grade(crux.grade))
        });
        let count = route.pitches.len();
        let text = format!(
            "{}: {count} pitch{}{crux}",
            margins::clipped(&route.name, Face::Text, 24.0, 480.0),
            if count == 1 { "" } else { "es" }
        );
        add_tag(legend, n == 0, ["", &route.id], &text);
    }
}

/// Marks whose letters match a legend of this size.
fn in_legend(size: f64) -> Marks {
    Marks(size * Legend::LETTERS / Marks::LETTERS)
}

pub fn marks(frame: &Frame) -> Marks {
    Marks(frame.letters / Marks::LETTERS)
}

/// The margins of every referee's sheet. Gives the room that the title takes.
pub fn heading(pen: &mut Pen, view: &View, frame: &Frame) -> Rect {
    let cliff = view.cliff;
    let units = view.shown.units;
    let subtitle = format!(
        "{}  ·  base {}",
        margins::description(&cliff.environs, units),
        view.grade(cliff.environs.base_grade)
    );
    margins::title(pen, frame, &cliff.name, &subtitle);
    margins::scale(pen, frame, &Sight::of(cliff), units);
    margins::share_code(pen, frame, cliff.code.as_deref());
    margins::title_room(frame, &cliff.name)
}

/// Adds each mark that these routes use to a legend.
pub fn explain(legend: &mut Legend, routes: &Routes, tagged: bool) {
    let view = routes.view;
    let cliff = routes.view.cliff;
    for belay in cliff.stances.iter().map(Belay::of).collect::<BTreeSet<_>>() {
        legend.add(false, 38.0, belay.name(), move |pen, at, size| {
            in_legend(size).belay(pen, belay, at, "S")
        });
    }
    explain_lines(legend, routes);
    if let Some(pitch) = cliff.pitches.first().filter(|_| tagged) {
        let starred = cliff.pitches.iter().any(is_starred);
        let text = format!(
            "its {}{}",
            view.grade_noun(),
            if starred { " (* see the key)" } else { "" }
        );
        add_tag(
            legend,
            false,
            [&pitch.id, &view.grade_numeral(pitch.grade)],
            &text,
        );
    }
}

pub fn add_tag(legend: &mut Legend, starts_row: bool, parts: [&str; 2], text: &str) {
    let [name, grade] = parts.map(String::from);
    legend.add(
        starts_row,
        in_legend(1.0).tag_size(&name, &grade).width,
        text,
        move |pen, at, size| {
            let ink = if name.is_empty() {
                pen.inked(ACCENT)
            } else {
                pen.ink
            };
            in_legend(size).tag(
                pen,
                around(at, in_legend(size).tag_size(&name, &grade)),
                &name,
                &grade,
                ink,
            );
        },
    );
}

/// Adds each kind of line that these routes use.
pub fn explain_lines(legend: &mut Legend, routes: &Routes) {
    for way in routes
        .ways()
        .into_iter()
        .map(|(way, _)| way)
        .collect::<BTreeSet<_>>()
    {
        let line = |at: Point, size: f64| [at - pt(25.0 * size, 0.0), at + pt(25.0 * size, 0.0)];
        legend.add(false, 54.0, way.name(), move |pen, at, size| {
            Marks(size).way(pen, way, &line(at, size))
        });
    }
    let (name, up) = match routes.view.cliff.is_descent() {
        true => ("start", -1.0),
        false => ("top-out", 1.0),
    };
    legend.add(false, 18.0, name, move |pen, at, size| {
        Marks(size).top_out(pen, at + pt(0.0, 3.0 * up * size), pt(0.0, -up))
    });
}
