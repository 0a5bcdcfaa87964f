//! The names of the cause and the goal, each close to what it names.

use kurbo::Size;

use super::labels::{Placer, around};
use super::margins;
use super::marks::Marks;
use super::routes::{Routes, edge};
use crate::cliff::{GROUND, Point, SUMMIT, pt};
use crate::scene::Face;
use crate::topo::depths;
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::oval;
use crate::topo::works::{self, Works};

const WIDEST_NAME: f64 = 320.0;

/// Labels both, and keeps other labels off the landmark and the lair.
pub fn draw(pen: &mut Pen, placer: &mut Placer, routes: &Routes, sight: &Sight) {
    let cliff = routes.view.cliff;
    let frame = routes.frame;
    let label = |pen: &mut Pen,
                 placer: &mut Placer,
                 id,
                 name: &str,
                 of,
                 places: &dyn Fn(Size) -> Vec<(Point, f64)>| {
        let name = margins::clipped(name, Face::Hand, Marks::LETTERS, WIDEST_NAME);
        let name = Some(name).filter(|name| !name.is_empty())?;
        let wished = places(routes.marks.tag_size(&name, ""));
        let room = routes.tag(pen, placer, [&name, ""], of, &wished);
        placer.link(room, id);
        room
    };
    if let Some(lair) = sight.lair {
        let middle = frame.px(lair) - pt(0.0, 3.0 * frame.metre());
        for reach in [1.5, 4.0, 6.5] {
            placer.spare(&oval(middle, [reach * frame.metre(); 2]), 0.6);
        }
    }
    let landmark = cliff
        .landmark
        .as_ref()
        .map(|landmark| ("legend", &landmark.name));
    let cause = cliff
        .plot
        .as_ref()
        .and_then(|plot| cliff.stance(plot.cause.as_ref()?));
    let cause = cause
        .map(|stance| (&*stance.id, &stance.name))
        .zip(works::cause_site(sight));
    if let Some(((id, name), site)) = landmark.zip(works::landmark_site(sight)).or(cause) {
        let middle = frame.px(site.at);
        let size = site.size_m * frame.scale;
        for reach in [0.12, 0.26, 0.4] {
            placer.spare(&oval(middle, [reach * size; 2]), 1.2);
        }
        let room = label(pen, placer, id, name, middle, &|room| {
            round_site(middle, size, room)
        });
        // On a crowded face, it could be taken for the name of whatever it is beside.
        if let Some(near) = room.map(|room| edge(room, middle)) {
            let short = 0.25 * size / near.distance(middle).max(0.25 * size);
            let ends = [near, middle.toward(near, short)];
            if short < 0.9 {
                pen.rule(&ends, pen.ink, 1.6 * routes.marks.0, None);
            }
        }
    }
    if let Some((foot, tall_m)) = depths::goal_site(sight) {
        let tall = tall_m * frame.scale;
        let middle = frame.px(foot) - pt(0.0, 0.4 * tall);
        label(pen, placer, GROUND, &cliff.foot.name, middle, &|room| {
            at_its_feet(frame.px(foot), tall, room)
        });
    }
    if let Some((foot, tall_m)) = works::crown_site(sight) {
        let (id, name) = match &cliff.landmark {
            Some(landmark) if landmark.kind.is_on_summit() => ("legend", &landmark.name),
            _ => (SUMMIT, &cliff.summit.name),
        };
        let tall = tall_m * frame.scale;
        let middle = frame.px(foot) - pt(0.0, 0.5 * tall);
        let crown = Works::on_rim(sight, frame);
        label(pen, placer, id, name, middle, &|room| {
            in_the_sky(&crown, middle, tall, room)
        });
    }
}

fn round_site(middle: Point, size: f64, room: Size) -> Vec<(Point, f64)> {
    let aside = 0.36 * size + room.width / 2.0;
    let above = 0.55 * size + room.height / 2.0;
    let mut places = vec![
        (middle - pt(0.0, above), 0.0),
        (middle + pt(0.0, above), 2.0),
    ];
    for y in [-0.4 * size, 0.0, 0.4 * size] {
        places.extend([-aside, aside].map(|x| (middle + pt(x, y), 3.0)));
    }
    places
}

/// Places under a goal that is at the bottom, and then further and further to either side.
fn at_its_feet(foot: Point, tall: f64, room: Size) -> Vec<(Point, f64)> {
    let under = foot + pt(0.0, 0.3 * tall + 0.5 * room.height);
    let places = (-6..=6).flat_map(|x| [0.0, -1.0].map(|y| pt(0.25 * f64::from(x), y)));
    let place = |by: Point| under + pt(by.x * room.width, by.y * room.height);
    places.map(|by| (place(by), by.size())).collect()
}

/// Places round what stands on the rim. Those that hide none of it are the cheapest, and then the nearest.
fn in_the_sky(crown: &Works, middle: Point, tall: f64, room: Size) -> Vec<(Point, f64)> {
    const HIDING: f64 = 20.0;
    let parts: Vec<_> = crown
        .solids
        .iter()
        .map(|solid| solid.bounds().inset(0.3 * room.height))
        .collect();
    let step = pt((tall + room.width) / 12.0, (tall + room.height) / 12.0);
    let places = (-8..=1).flat_map(|y| {
        (-12..=12).map(move |x| middle + pt(step.x * f64::from(x), step.y * f64::from(y)))
    });
    let cost = |at: Point| {
        let hides = parts.iter().any(|part| part.overlaps(around(at, room)));
        at.distance(middle) / room.height + HIDING * f64::from(hides)
    };
    places.map(|at| (at, cost(at))).collect()
}
