//! The pitches that a party has seen, and the stances that it has reached.

use super::keyed;
use super::labels::Placer;
use super::routes::Routes;
use crate::cliff::{Pitch, Stance, along};
use crate::rules::{PlayersWindow, Seen, SeenPitch};
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::{Cliff, View};

pub fn draw(pen: &mut Pen, view: &View, frame: &Frame, seen: &PlayersWindow) {
    let line = |seen: &SeenPitch| Pitch {
        line: seen.line.clone(),
        kind: seen.kind,
        ..Pitch::default()
    };
    let stance = |place: &Seen| {
        let mut stances = view.cliff.stances.iter();
        Some(Stance {
            id: place.id.clone(),
            ..stances.find(|stance| stance.at() == place.at)?.clone()
        })
    };
    let known = Cliff {
        stances: seen.places.iter().filter_map(stance).collect(),
        pitches: seen.pitches.iter().map(line).collect(),
        ..Cliff::default()
    };
    let routes = Routes {
        view: &View::new(&known, view.shown),
        frame,
        marks: keyed::marks(frame),
    };
    let mut placer = Placer::new(frame);
    routes.lines(pen, &mut placer);
    routes.stances(pen, &mut placer);
    for pitch in &seen.pitches {
        let line = frame.trace(&pitch.line);
        let wished =
            [0.5, 0.35, 0.65].map(|share| (along(&line, share).0, (share - 0.5_f64).abs()));
        routes.tag(
            pen,
            &mut placer,
            [&pitch.id, pitch.class.as_deref().unwrap_or_default()],
            wished[0].0,
            &wished,
        );
    }
}
