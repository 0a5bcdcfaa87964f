//! The referee's topo.

use std::collections::BTreeSet;

use kurbo::Rect;

use super::labels::{Placer, around};
use super::margins::{self, Legend};
use super::marks::{Belay, Marks};
use super::overview;
use super::routes::{Routes, is_starred};
use crate::View;
use crate::cliff::{Point, SUMMIT, pt};
use crate::scene::Face;
use crate::topo::emblems;
use crate::topo::frame::Frame;
use crate::topo::palette::{ACCENT, Palette};
use crate::topo::pen::Pen;
use crate::topo::sight::{self, Sight};
use crate::topo::stroke::oval;
use crate::topo::works;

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
    emblems::props(pen, &Palette::of(&cliff.environs), frame, &secrets);
    for (_, at, size) in sight
        .perches
        .iter()
        .chain(&secrets)
        .flat_map(|perch| emblems::stands(frame, perch))
    {
        placer.spare(&oval(at - pt(0.0, 0.45 * size), [0.22 * size; 2]), 1.0);
    }
    routes.lines(pen, &mut placer);
    routes.stances(pen, &mut placer);
    routes.route_tags(pen, &mut placer);
    overview::sections(pen, &mut placer, view, frame);
    // The great names of a big wall are larger than its pitches' tags.
    let marks = Marks(frame.page_letters().min(2.0 * frame.letters) / Marks::LETTERS);
    name_works(pen, &mut placer, &Routes { marks, ..routes }, &sight);
    routes.pitch_tags(pen, &mut placer);

    let mut legend = Legend::new();
    explain(&mut legend, &routes, true);
    list_routes(&mut legend, view);
    legend.draw(pen, frame);
    let title = heading(pen, view, frame);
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

/// Labels the landmark and the goal, and keeps other labels off them.
pub fn name_works(pen: &mut Pen, placer: &mut Placer, routes: &Routes, sight: &Sight) {
    let cliff = routes.view.cliff;
    let frame = routes.frame;
    let on_rim = works::crown_site(sight).map(|(at, tall)| (at + pt(0.0, 0.4 * tall), 0.8 * tall));
    let on_face = works::landmark_site(sight).map(|site| (site.at, site.size_m));
    let landmark = cliff.landmark.as_ref().zip(on_face.or(on_rim));
    let landmark = landmark.map(|(landmark, place)| ("legend", &landmark.name, place));
    // A landmark of the summit stands in place of the goal.
    let is_crowned = sight.landmark.is_some() && on_face.is_none();
    let goal = on_rim
        .filter(|_| !is_crowned)
        .map(|place| (SUMMIT, &cliff.summit.name, place));
    for (id, name, (middle, size_m)) in landmark.into_iter().chain(goal) {
        let middle = frame.px(middle);
        let size = size_m * frame.scale;
        for reach in [0.12, 0.26, 0.4] {
            placer.spare(&oval(middle, [reach * size; 2]), 1.2);
        }
        let name = margins::clipped(name, Face::Hand, Marks::LETTERS, 320.0);
        let room = routes.marks.tag_size(&name, "");
        // A goal spreads along the rim, and a landmark keeps to its site.
        let aside = if id == SUMMIT { 0.7 } else { 0.36 } * size + room.width / 2.0;
        let above = if id == SUMMIT { 0.7 } else { 0.55 } * size + room.height / 2.0;
        let mut wished = vec![
            (middle - pt(0.0, above), 0.0),
            (middle + pt(0.0, above), 2.0),
        ];
        for y in [-0.5 * size, 0.0, 0.4 * size] {
            let cost = if id == SUMMIT && y < 0.0 { -1.0 } else { 3.0 };
            wished.extend([-aside, aside].map(|x| (middle + pt(x, y), cost)));
        }
        if !name.is_empty() {
            let room = routes.tag(pen, placer, [&name, ""], middle, &wished);
            placer.link(room, id);
        }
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
    margins::scale(pen, frame, &cliff.environs, units);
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
    legend.add(false, 18.0, "top-out", |pen, at, size| {
        Marks(size).top_out(pen, at + pt(0.0, 3.0 * size), pt(0.0, -1.0))
    });
}
