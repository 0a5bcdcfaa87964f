//! Drawing on the cliff, and what the page needs to show the drawing.

use cragsmith::cliff::{Feature, PitchKind, Point, StanceKind, pt};
use cragsmith::front::draw::{self, SPACING_M, Stroke};
use cragsmith::front::topo::Frame;
use cragsmith::share::Opened;
use schemars::JsonSchema;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Answer, Desk, Shown, pins, read, write};

/// Features that come with a kind of pitch or a landmark, and are not chosen.
const NOT_CHOSEN: [Feature; 5] = [
    Feature::Air,
    Feature::Stair,
    Feature::Chain,
    Feature::Bridge,
    Feature::Boulder,
];

/// Every place is in the picture's own pixels.
#[derive(Serialize, JsonSchema)]
pub struct Drawing<'a> {
    /// The left end of the foot.
    origin: [f64; 2],
    pixels_per_metre: f64,
    /// How the chosen units say each whole number of metres, up to the longest pitch worth measuring.
    lengths: Vec<String>,
    spacing_m: [f64; 2],
    is_blank_wall: bool,
    has_route: bool,
    stances: Vec<DrawnStance<'a>>,
    pitches: Vec<DrawnPitch<'a>>,
    odd_gaps: Vec<OddGap<'a>>,
    stance_kinds: &'static [StanceKind],
    pitch_kinds: &'static [PitchKind],
    features: Vec<Feature>,
}

#[derive(Serialize, JsonSchema)]
struct DrawnStance<'a> {
    id: &'a str,
    name: &'a str,
    kind: StanceKind,
    at: [f64; 2],
}

#[derive(Serialize, JsonSchema)]
struct DrawnPitch<'a> {
    id: &'a str,
    name: &'a str,
    kind: PitchKind,
    feature: Feature,
    places: [&'a str; 2],
    ends: [[f64; 2]; 2],
}

#[derive(Serialize, JsonSchema)]
struct OddGap<'a> {
    places: [&'a str; 2],
    ends: [[f64; 2]; 2],
}

#[derive(Serialize, JsonSchema)]
pub struct Stroked {
    cliff: Shown,
    /// The id of what was added or changed.
    subject: Option<String>,
}

#[wasm_bindgen]
impl Desk {
    pub fn drawing(&self) -> String {
        let cliff = &self.cliff;
        let frame = Frame::of(cliff);
        let place = |at: Point| {
            let at = frame.place(at);
            [at.x, at.y]
        };
        let stances = cliff.stances.iter().map(|stance| DrawnStance {
            id: &stance.id,
            name: &stance.name,
            kind: stance.kind,
            at: place(stance.at()),
        });
        let pitches = cliff.pitches.iter().map(|pitch| DrawnPitch {
            id: &pitch.id,
            name: &pitch.name,
            kind: pitch.kind,
            feature: pitch.feature,
            places: [&pitch.from, &pitch.to],
            ends: <[Point; 2]>::from(pitch.ends()).map(place),
        });
        let gaps = draw::odd_gaps(cliff).into_iter().map(|gap| OddGap {
            places: gap.places,
            ends: gap.ends.map(place),
        });
        let longest = cliff.environs.height_m + cliff.environs.width_m;
        let features = Feature::ALL.iter().copied();
        write(&Drawing {
            origin: place(pt(0.0, 0.0)),
            pixels_per_metre: frame.scale,
            lengths: Vec::from_iter((0..=longest).map(|metres| self.view().length(metres.into()))),
            spacing_m: [*SPACING_M.start(), *SPACING_M.end()],
            is_blank_wall: draw::is_blank_wall(cliff),
            has_route: cliff.easiest_crux().is_some(),
            stances: stances.collect(),
            pitches: pitches.collect(),
            odd_gaps: gaps.collect(),
            stance_kinds: StanceKind::ALL,
            pitch_kinds: PitchKind::ALL,
            features: features.filter(|it| !NOT_CHOSEN.contains(it)).collect(),
        })
    }

    pub fn draw(&mut self, stroke: &str) -> Answer {
        let drawn = draw::draw(&self.cliff, &read::<Stroke>(stroke)?, &self.tables)?;
        let cliff = self.lay(Opened {
            cliff: drawn.cliff,
            notes: Vec::from_iter(drawn.rewritten.map(|also| also.to_string())),
        });
        let subject = drawn.subject;
        Ok(write(&Stroked { cliff, subject }))
    }

    pub fn blank_wall(&mut self, pins: &str) -> Answer {
        let recipe = read::<pins::Pins>(pins)?.plan()?.recipe;
        Ok(self.put(draw::blank_wall(&recipe, &self.tables)?.into()))
    }
}
