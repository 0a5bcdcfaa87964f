//! The players' picture with the routes that can be read from the ground.

use super::keyed;
use super::labels::Placer;
use super::margins::{self, Legend};
use super::routes::Routes;
use crate::cliff::{Pitch, Prose, Stance};
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::{Cliff, View};

pub fn draw(pen: &mut Pen, view: &View, frame: &Frame) {
    let (cliff, units) = (view.cliff, view.shown.units);
    let plain = |pitch: &Pitch| Pitch {
        conditions: Vec::new(),
        specials: Vec::new(),
        secret: Prose::default(),
        ..pitch.clone()
    };
    let seen = Cliff {
        stances: cliff
            .stances
            .iter()
            .map(|stance| Stance {
                bivouac: false,
                ..stance.clone()
            })
            .collect(),
        pitches: cliff
            .pitches
            .iter()
            .filter(|pitch| !pitch.hidden)
            .map(plain)
            .collect(),
        ..Cliff::default()
    };
    let routes = Routes {
        view: &View::new(&seen, view.shown),
        frame,
        marks: keyed::marks(frame),
    };
    let mut placer = Placer::new(frame);
    routes.lines(pen, &mut placer);
    routes.stances(pen, &mut placer);
    routes.pitch_tags(pen, &mut placer);

    let mut legend = Legend::new();
    keyed::explain(&mut legend, &routes, true);
    legend.draw(pen, frame);
    margins::title(
        pen,
        frame,
        &cliff.name,
        &margins::description(&cliff.environs, units),
    );
    margins::scale(pen, frame, &cliff.environs, units);
}
