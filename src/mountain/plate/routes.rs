//! Camps and legs, laid on the picture.

use kurbo::{Rect, Shape, Size};

use super::panorama::Panorama;
use super::relief::Scale;
use super::sights::{self, PeakSight};
use crate::cliff::{Point, SUMMIT, along, pt};
use crate::document::words;
use crate::mountain::{Camp, Ground, Mountain, MountainLeg, MountainView, Shelter};
use crate::scene::{Face, Figure};
use crate::topo::palette::ACCENT;
use crate::topo::pen::Pen;
use crate::topo::sheets::labels::{Placer, around, centre};
use crate::topo::sheets::margins::{Legend, clipped};
use crate::topo::sheets::marks::{Belay, LineKind, Marks};
use crate::topo::stroke::ripple;
use crate::topo::{Frame, Tag};

const MARKS: Marks = Marks(1.25);
/// The furthest from the summit that a camp is put.
const OUTERMOST: f64 = 1.3;
/// In pixels, so that their marks do not touch.
const CAMPS_APART: f64 = 56.0;
const CAPTION_LETTERS: f64 = MARKS.0 * Marks::LETTERS * 0.92;
const LONGEST_CAPTION: f64 = 420.0;
/// Abseils fall at least this steeply, as a share of a straight line's fall.
const ABSEIL_FALL: f64 = 0.45;
const POINTS_A_LEG: u32 = 36;

/// Where each camp and each leg is on the sheet.
pub struct Lines {
    pub camps: Vec<Point>,
    legs: Vec<Vec<Point>>,
    pub sights: Vec<PeakSight>,
}

fn belay(shelter: Shelter) -> Belay {
    match shelter {
        Shelter::Hut => Belay::Bivouac,
        Shelter::Tents => Belay::Stance,
        Shelter::Bivouac => Belay::Hanging,
    }
}

fn way(leg: &MountainLeg) -> LineKind {
    match leg.ground {
        _ if leg.is_only_down() => LineKind::Tunnel,
        Ground::Trail => LineKind::Pendulum,
        _ => LineKind::Climb,
    }
}

impl Lines {
    pub fn new(mountain: &Mountain, panorama: &Panorama, frame: &Frame) -> Self {
        let relief = &panorama.relief;
        let scale = Scale::of(mountain);
        let room = frame.picture.inset(-60.0);
        let mut camps: Vec<Point> = Vec::new();
        // A camp is where the ground on its bearing first comes down to its altitude, and clear of the others.
        let mut distance = |camp: &Camp| {
            let place = |out: f64| relief.place(camp.bearing.into(), out);
            let is_clear = |at: Point| camps.iter().all(|other| other.distance(at) > CAMPS_APART);
            let outs = (0..).map(|n| f64::from(n) * 0.004).take_while(|out| {
                let at = panorama.px(place(*out));
                *out <= OUTERMOST && room.contains((at.x, at.y))
            });
            let outs = Vec::from_iter(outs);
            // A col is a little above its mark, where a rib crosses it.
            let is_low =
                |out: &f64| relief.height(place(*out)) <= scale.height(camp.altitude_m) + 0.025;
            let first = outs
                .iter()
                .position(is_low)
                .unwrap_or(outs.len().saturating_sub(1));
            let free = outs
                .iter()
                .skip(first)
                .find(|out| is_clear(panorama.px(place(**out))));
            let out = if camp.id == SUMMIT {
                0.0
            } else {
                *free.or(outs.get(first)).unwrap_or(&0.0)
            };
            camps.push(panorama.px(place(out)));
            out
        };
        let mut outs = Vec::from_iter(mountain.camps.iter().rev().map(&mut distance));
        outs.reverse();
        camps.reverse();
        let line = |leg: &MountainLeg| {
            let [from, to] = [&leg.from, &leg.to].map(|id| mountain.camp_index(id));
            let start = f64::from(mountain.camps[from].bearing);
            let end = if leg.to == SUMMIT {
                start
            } else {
                mountain.camps[to].bearing.into()
            };
            let point = |n: u32| {
                let share = f64::from(n) / f64::from(POINTS_A_LEG);
                let swell = 4.0 * share * (1.0 - share);
                let bend = if leg.to == SUMMIT {
                    (2.2 * share).min(1.0)
                } else {
                    swell
                };
                let winds = match leg.ground {
                    Ground::Ridge | Ground::Crest => 0.0,
                    _ => 3.0 * swell * ripple(share * 6.0, (from * 7 + to) as f64),
                };
                let bearing = start + (end - start) * share + f64::from(leg.bend) * bend + winds;
                let round = relief.place(bearing, outs[from] + (outs[to] - outs[from]) * share);
                let straight = relief
                    .place(start, outs[from])
                    .toward(relief.place(end, outs[to]), share);
                // A line up a face goes straight, and any other keeps to the lie of the mountain.
                let is_straight =
                    matches!(leg.ground, Ground::Face | Ground::Slope) && start != end;
                let at = panorama.px(if is_straight { straight } else { round });
                // Abseils down a face swing over to their camp, and do not follow the hollow below it.
                let is_down_face = leg.is_only_down() && f64::from(leg.bend) * start < 0.0;
                let lowest = camps[from].toward(camps[to], ABSEIL_FALL * share).y;
                let at = if is_down_face {
                    pt(at.x, at.y.min(lowest))
                } else {
                    at
                };
                // A traverse holds its height across the hollows.
                let levelled = if leg.ground == Ground::Traverse {
                    0.7
                } else {
                    0.0
                };
                at.toward(camps[from].toward(camps[to], share), levelled)
            };
            smoothed(Vec::from_iter((0..=POINTS_A_LEG).map(point)))
        };
        let legs = mountain.legs.iter().map(line).collect();
        Self {
            sights: sights::of(mountain, &camps),
            camps,
            legs,
        }
    }

    /// Gives the marks that lead to entries of the key. Only the referee is told which legs have a hazard.
    pub fn draw(
        &self,
        pen: &mut Pen,
        view: &MountainView,
        frame: &Frame,
        is_referees: bool,
    ) -> Vec<Tag> {
        let mountain = view.mountain;
        let mut placer = Placer::new(frame);
        for line in &self.legs {
            MARKS.halo(pen, line);
            placer.spare(line, 6.0);
        }
        for (leg, line) in mountain.legs.iter().zip(&self.legs) {
            MARKS.way(pen, way(leg), line);
        }
        for (camp, at) in mountain.camps.iter().zip(&self.camps) {
            let room = if camp.id == SUMMIT {
                MARKS.dot(pen, *at + pt(0.0, 10.0))
            } else {
                MARKS.belay(pen, belay(camp.shelter), *at, &camp.id[1..]);
                MARKS.belay_room(*at)
            };
            placer.taken.push(room);
            placer.link(Some(room), &camp.id);
        }
        placer.taken.extend(self.sights.iter().map(|sight| {
            around(
                sight.foot - pt(0.0, 0.4 * sight.size),
                Size::new(0.7 * sight.size, 0.8 * sight.size),
            )
        }));
        if is_referees {
            self.name_finds(pen, &mut placer, mountain);
        }
        for (leg, line) in mountain.legs.iter().zip(&self.legs) {
            let star = if is_referees && leg.hazard.is_some() {
                "*"
            } else {
                ""
            };
            let class = format!("{}{star}", leg.class);
            let on_line = [0.5, 0.42, 0.58, 0.33, 0.67]
                .map(|share| (along(line, share).0, 20.0 * (share - 0.5_f64).abs()));
            if let Some(room) = label(pen, &mut placer, MARKS.tag_size(&leg.id, &class), &on_line) {
                MARKS.tag(pen, room, &leg.id, &class, pen.ink);
                placer.link(Some(room), &leg.id);
            }
        }
        self.name_routes(pen, &mut placer, mountain);
        for (camp, at) in mountain.camps.iter().zip(&self.camps) {
            caption(
                pen,
                &mut placer,
                &view.altitude(camp.altitude_m),
                Face::Italic,
                *at,
            );
        }
        legend(view, is_referees).draw(pen, frame);
        placer.tags
    }

    /// The plot's places that are at camps.
    fn name_finds(&self, pen: &mut Pen, placer: &mut Placer, mountain: &Mountain) {
        for (camp, at) in mountain.camps.iter().zip(&self.camps) {
            let finds = mountain.plot.finds.iter();
            for find in
                finds.filter(|find| find.at.contains(&camp.id) && !find.scene.name.is_empty())
            {
                let name = clipped(
                    &find.scene.name,
                    Face::Bold,
                    CAPTION_LETTERS,
                    LONGEST_CAPTION,
                );
                let size = caption_size(&name, Face::Bold);
                let aside = size.width / 2.0 + 76.0;
                let wished = [
                    pt(0.0, -78.0),
                    pt(aside, 0.0),
                    pt(-aside, 0.0),
                    pt(0.0, 48.0),
                ];
                let wished = wished.map(|by| (*at + by, 0.0));
                if let Some((room, _)) = placer.place(size, &wished) {
                    let edge = pt(at.x.clamp(room.x0, room.x1), at.y.clamp(room.y0, room.y1));
                    let start = *at + (edge - *at).unit() * 24.0;
                    if camp.id != SUMMIT {
                        pen.rule(&[start, edge], pen.ink, 1.4, None);
                    }
                    write_caption(pen, &name, Face::Bold, room);
                    placer.link(Some(room), &camp.id);
                }
            }
        }
    }

    /// Each route is marked on the last leg that no other route uses.
    fn name_routes(&self, pen: &mut Pen, placer: &mut Placer, mountain: &Mountain) {
        for route in &mountain.routes {
            let users = |id: &String| {
                mountain
                    .routes
                    .iter()
                    .filter(|other| other.legs.contains(id))
                    .count()
            };
            let own = mountain
                .legs
                .iter()
                .zip(&self.legs)
                .filter(|(leg, _)| route.legs.contains(&leg.id));
            let is_last = |leg: &MountainLeg| leg.to == SUMMIT;
            let Some((_, line)) = own
                .rev()
                .min_by_key(|(leg, _)| (users(&leg.id), is_last(leg)))
            else {
                continue;
            };
            let on_line = [0.22, 0.28, 0.75, 0.15].map(|share| (along(line, share).0, 0.0));
            if let Some(room) = label(pen, placer, MARKS.tag_size("", &route.id), &on_line) {
                MARKS.tag(pen, room, "", &route.id, pen.inked(ACCENT));
                placer.link(Some(room), &route.id);
            }
        }
    }
}

fn smoothed(mut line: Vec<Point>) -> Vec<Point> {
    for _ in 0..2 {
        for n in 1..line.len() - 1 {
            line[n] = line[n].toward(line[n - 1].toward(line[n + 1], 0.5), 0.6);
        }
    }
    line
}

/// Finds a label its room, with a leader if that is far from where it was wished.
fn label(pen: &mut Pen, placer: &mut Placer, size: Size, wished: &[(Point, f64)]) -> Option<Rect> {
    let (room, needs_leader) = placer.place(size, wished)?;
    if needs_leader {
        pen.rule(&[wished[0].0, centre(room)], pen.ink, 1.4, None);
    }
    Some(room)
}

fn caption_size(text: &str, face: Face) -> Size {
    Size::new(face.measure(text, CAPTION_LETTERS) + 10.0, CAPTION_LETTERS)
}

fn write_caption(pen: &mut Pen, text: &str, face: Face, room: Rect) {
    pen.put(Figure::Fill {
        path: room.to_rounded_rect(8.0).to_path(0.3),
        colour: pen.pigment(pen.paper.thinned(0.82)),
    });
    let at = centre(room) + pt(0.0, 0.27 * CAPTION_LETTERS);
    pen.write_centred(text, face, CAPTION_LETTERS, at, pen.ink);
}

/// It is left out if there is no room for it beside its camp.
fn caption(pen: &mut Pen, placer: &mut Placer, text: &str, face: Face, camp: Point) {
    let size = caption_size(text, face);
    let reach = pt(size.width / 2.0 + 23.0, size.height / 2.0 + 23.0);
    let ways = [
        (1.0, 0.0),
        (-1.0, 0.0),
        (1.0, -0.6),
        (-1.0, -0.6),
        (1.0, 0.6),
        (-1.0, 0.6),
        (0.0, 1.0),
        (0.0, -1.0),
    ];
    let places = ways
        .into_iter()
        .zip(0..)
        .map(|((x, y), rank)| (camp + pt(x * reach.x, y * reach.y), 0.3 * f64::from(rank)));
    if let Some(room) = placer.settle(size, places) {
        write_caption(pen, text, face, room);
    }
}

fn legend<'a>(view: &'a MountainView, is_referees: bool) -> Legend<'a> {
    let mut legend = Legend::new();
    for shelter in Shelter::ALL.iter().copied() {
        let mark = move |pen: &mut Pen, at, size| Marks(size).belay(pen, belay(shelter), at, "C");
        legend.add(false, 34.0, words(&format!("shelter.{shelter}")), mark);
    }
    for (way, key) in [
        (LineKind::Pendulum, "peak.legend-walk"),
        (LineKind::Tunnel, "peak.legend-down"),
    ] {
        let mark = move |pen: &mut Pen, at: Point, size: f64| {
            Marks(size).way(
                pen,
                way,
                &[at - pt(26.0 * size, 0.0), at + pt(26.0 * size, 0.0)],
            );
        };
        legend.add(false, 54.0, words(key), mark);
    }
    let mut tag = |starts_row, text: &str, name: &'a str, grade: &'a str| {
        let mark = move |pen: &mut Pen, at, size| {
            let ink = if name.is_empty() {
                pen.inked(ACCENT)
            } else {
                pen.ink
            };
            Marks(size).tag(
                pen,
                around(at, Marks(size).tag_size(name, grade)),
                name,
                grade,
                ink,
            );
        };
        legend.add(
            starts_row,
            Marks(1.0).tag_size(name, grade).width,
            text,
            mark,
        );
    };
    tag(
        false,
        words(if is_referees {
            "peak.legend-hazard"
        } else {
            "peak.legend-class"
        }),
        "L1",
        "2",
    );
    for (n, route) in view.mountain.routes.iter().enumerate() {
        tag(n == 0, &route.name, "", &route.id);
    }
    legend
}
