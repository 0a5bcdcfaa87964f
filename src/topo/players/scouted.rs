//! The lines that can be read from the ground. Nothing is numbered, since a gap would give away a hidden way.

use std::collections::BTreeSet;

use crate::View;
use crate::cliff::{Pitch, Point, SUMMIT, Stance, Way, along, pt};
use crate::topo::depths::Outlook;
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::topo::sheets::keyed;
use crate::topo::sheets::labels::Placer;
use crate::topo::sheets::margins::Legend;
use crate::topo::sheets::marks::{Belay, LineKind, Marks};

/// How far along a line its tag may sit, best first.
const TAG_SHARES: [f64; 5] = [0.5, 0.4, 0.6, 0.3, 0.7];

pub struct Scouted<'a> {
    lines: Vec<ScoutedLine<'a>>,
    /// Where the lines meet.
    stances: Vec<Point>,
    looks_legend: String,
    way: Way,
}

struct ScoutedLine<'a> {
    points: &'a [Point],
    kind: LineKind,
    tops_out: bool,
    /// How hard it looks, which may not be how hard it is.
    look: String,
}

impl<'a> Scouted<'a> {
    /// With an `outlook`, only what shows from the rim.
    pub fn of(view: View<'a>, outlook: Option<&Outlook>) -> Self {
        let cliff = view.cliff;
        let shows = |at: Point| outlook.is_none_or(|outlook| outlook.shows(at));
        let is_seen = |pitch: &&Pitch| {
            !pitch.hidden && shows(pitch.ends().1) && shows(along(&pitch.line, 0.5).0)
        };
        let seen = || cliff.pitches.iter().filter(is_seen);
        let ends: BTreeSet<_> = seen().flat_map(|pitch| [&pitch.from, &pitch.to]).collect();
        let stances = cliff
            .stances
            .iter()
            .filter(|it| ends.contains(&it.id) && shows(it.at()));
        let lines = seen().map(|pitch| ScoutedLine {
            points: &pitch.line,
            kind: LineKind::of(pitch),
            tops_out: pitch.to == SUMMIT,
            look: view.look(pitch),
        });
        Self {
            lines: lines.collect(),
            stances: stances.map(Stance::at).collect(),
            looks_legend: view.looks_legend(),
            way: cliff.way,
        }
    }

    pub fn draw(&self, pen: &mut Pen, frame: &Frame) {
        let marks = keyed::marks(frame);
        let mut placer = Placer::new(frame);
        let traces = Vec::from_iter(self.lines.iter().map(|line| frame.trace(line.points)));
        traces.iter().for_each(|trace| marks.halo(pen, trace));
        for (line, trace) in self.lines.iter().zip(&traces) {
            marks.way(pen, line.kind, trace);
            placer.spare(trace, 1.0);
            if line.tops_out {
                marks.rim(pen, trace, self.way);
            }
        }
        for at in self.stances.iter().map(|at| frame.px(*at)) {
            marks.belay(pen, Belay::Stance, at, "");
            placer.taken.push(marks.belay_room(at));
        }
        for (line, trace) in self.lines.iter().zip(&traces) {
            let wished = TAG_SHARES.map(|share| (along(trace, share).0, (share - 0.5).abs()));
            if let Some((room, _)) = placer.place(marks.tag_size(&line.look, ""), &wished) {
                marks.tag(pen, room, &line.look, "", pen.ink);
            }
        }
        self.legend().draw(pen, frame);
    }

    fn legend(&self) -> Legend<'_> {
        let mut legend = Legend::new();
        legend.add(false, 38.0, Belay::Stance.name(), |pen, at, size| {
            Marks(0.9 * size).belay(pen, Belay::Stance, at, "")
        });
        for kind in BTreeSet::from_iter(self.lines.iter().map(|line| line.kind)) {
            legend.add(false, 54.0, kind.name(), move |pen, at, size| {
                let half = pt(25.0 * size, 0.0);
                Marks(size).way(pen, kind, &[at - half, at + half]);
            });
        }
        if let Some(line) = self.lines.first() {
            keyed::add_tag(&mut legend, false, [&line.look, ""], &self.looks_legend);
        }
        legend
    }
}
