//! A climb's weather, between the eye and the rock.

use super::tint::Tint;
use crate::cliff::{Climate, Point, Question, Sky, When, pt};
use crate::scene::Colour;
use crate::topo::country::Country;
use crate::topo::frame::Frame;
use crate::topo::palette::SNOW;
use crate::topo::pen::Pen;
use crate::topo::stroke::{beside, divide, lens, oval, ripple};

/// What a desert's or a volcano's air is thick with.
const DUST: Colour = Colour::hex(0xdcc096);

/// A sky's rules say how it looks, so a referee's own weather is drawn too.
#[derive(Debug, Clone, Copy)]
pub struct Air {
    pub falling: bool,
    pub windy: bool,
    frozen: bool,
    thick: bool,
    grey: bool,
}

impl Air {
    pub fn of(sky: &Sky) -> Self {
        let brings = |when| sky.brings.contains(&when);
        let thick = sky.no.contains(&Question::Light) || brings(When::PoorLight);
        let is_foul = sky.no.contains(&Question::Conditions);
        Self {
            falling: is_foul && (brings(When::Wet) || (brings(When::Frost) && thick)),
            windy: brings(When::Wind),
            frozen: brings(When::Frost),
            thick,
            grey: thick || (is_foul && !brings(When::Heat)),
        }
    }

    pub fn is_overcast(self) -> bool {
        self.falling || self.grey
    }

    pub fn draw(self, sheet: &mut Pen, frame: &Frame, country: &Country, light: Tint) {
        let mut pen = sheet.fresh("air");
        let is_dusty = matches!(country.climate(), Climate::Desert | Climate::Volcanic);
        if self.thick {
            let haze = if is_dusty && !self.falling {
                DUST
            } else {
                SNOW
            };
            mist(&mut pen, frame, light.of(haze));
        }
        let pale = light.of(SNOW).toward(SNOW, 0.35);
        let slant = pt(if self.windy { 0.9 } else { 0.18 }, 1.0).unit();
        if self.falling && (self.frozen || country.is_snowfield()) {
            snow(&mut pen, frame, pale);
        } else if self.falling {
            rain(&mut pen, frame, pale, slant);
        }
        if self.windy {
            gusts(&mut pen, frame, pale);
        }
        sheet.lay(pen);
    }
}

/// About one place to each square of this side, in pixels on a sheet of the usual size.
fn scatter(pen: &mut Pen, frame: &Frame, side: f64) -> Vec<Point> {
    let picture = frame.picture;
    let side = side * frame.lettering;
    let place = |_| frame.anywhere(&mut pen.dice);
    (0..(picture.area() / (side * side)) as usize)
        .map(place)
        .collect()
}

/// A level line through a place, which wanders a little.
fn drift(at: Point, half: f64) -> Vec<Point> {
    let line = divide(&[at - pt(half, 0.0), at + pt(half, 0.0)], half / 12.0);
    beside(&line, |share| 0.06 * half * ripple(3.0 * share, at.y))
}

fn mist(pen: &mut Pen, frame: &Frame, colour: Colour) {
    for at in scatter(pen, frame, if pen.in_colour { 190.0 } else { 330.0 }) {
        let half = pen.dice.between(220.0, 620.0) * frame.lettering;
        let line = drift(at, half);
        if pen.in_colour {
            pen.wash(&lens(&line, -0.17 * half, 0.08 * half), colour, 0.16);
        } else {
            pen.fill(&lens(&line, -0.035 * half, 0.02 * half), colour);
        }
    }
}

fn rain(pen: &mut Pen, frame: &Frame, colour: Colour, slant: Point) {
    for at in scatter(pen, frame, 34.0) {
        let long = pen.dice.between(25.0, 80.0) * frame.lettering;
        let colour = pen.inked(colour.thinned(0.6));
        pen.brush(&[at, at + slant * long], colour, 1.9 * frame.lettering);
    }
}

fn snow(pen: &mut Pen, frame: &Frame, colour: Colour) {
    for at in scatter(pen, frame, 26.0) {
        let size = (1.5 + 4.0 * pen.dice.unit() * pen.dice.unit()) * frame.lettering;
        let flake = oval(at, [size; 2]);
        pen.fill(&flake, colour);
        if !pen.in_colour {
            pen.faint(&flake, 1.2);
        }
    }
}

fn gusts(pen: &mut Pen, frame: &Frame, colour: Colour) {
    for at in scatter(pen, frame, 200.0) {
        let line = drift(at, pen.dice.between(70.0, 200.0) * frame.lettering);
        pen.brush(&line, pen.inked(colour.thinned(0.7)), 2.6 * frame.lettering);
    }
}
