//! What is written round the picture: title, height scale, share code and legend.

use kurbo::Rect;

use crate::cliff::{Environs, Point, pt};
use crate::scene::Face;
use crate::topo::emblems::leader_feet;
use crate::topo::frame::Frame;
use crate::topo::pen::Pen;
use crate::topo::sight::Sight;
use crate::topo::stroke::{oval, shifted};
use crate::view::Units;

/// `text`, cut short if it is still too wide at `size`.
pub fn clipped(text: &str, face: Face, size: f64, width: f64) -> String {
    if face.measure(text, size) <= width + 0.5 {
        return text.into();
    }
    let mut used = face.measure("…", size);
    let fits = |letter: &char| {
        used += face.measure(letter.encode_utf8(&mut [0; 4]), size);
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Writes centred text, smaller if it must be to fit.
pub fn write_fitted(pen: &mut Pen, text: &str, face: Face, size: f64, at: Point, width: f64) {
    let size = (size * width / face.measure(text, size).max(1.0)).clamp(0.5 * size, size);
    pen.write_centred(&clipped(text, face, size, width), face, size, at, pen.ink);
}

/// "Granite peak · north face · 120 m", with no word that is the referee's alone.
pub fn description(environs: &Environs, units: Units) -> String {
    let rock = environs.rock.word();
    let height = units.length(environs.height_m.into());
    let shape = environs.shape.called(environs.climate);
    let rock = rock[..1].to_uppercase() + &rock[1..];
    match environs.hollow {
        Some(kind) => format!("{rock} {shape}  ·  a {kind}  ·  {height} deep"),
        None => format!("{rock} {shape}  ·  {} face  ·  {height}", environs.facing),
    }
}

const TITLE_LETTERS: f64 = 76.0;
const TITLE_BASELINE: f64 = 92.0;

pub fn title_room(frame: &Frame, name: &str) -> Rect {
    let letters = TITLE_LETTERS * frame.lettering;
    let wide = Face::Title
        .measure(name, letters)
        .min(frame.picture.width());
    let middle = TITLE_BASELINE * frame.lettering - 0.25 * letters;
    Rect::from_center_size((frame.picture.center().x, middle), (wide, letters))
}

pub fn title(pen: &mut Pen, frame: &Frame, name: &str, subtitle: &str) {
    let size = frame.lettering;
    let middle = frame.picture.center().x;
    let width = frame.picture.width();
    write_fitted(
        pen,
        name,
        Face::Title,
        TITLE_LETTERS * size,
        pt(middle, TITLE_BASELINE * size),
        width,
    );
    write_fitted(
        pen,
        subtitle,
        Face::Italic,
        frame.sheet_letters().max(29.0 * size),
        pt(middle, 137.0 * size),
        width,
    );
}

/// Heights up the left margin, or on a descent depths down it, and a party of true size where it starts.
pub fn scale(pen: &mut Pen, frame: &Frame, sight: &Sight, units: Units) {
    let environs = sight.environs;
    let size = frame.lettering;
    let per_unit = frame.scale / units.per_metre();
    let step = [5, 10, 20, 25, 50, 100, 200, 250, 500]
        .into_iter()
        .find(|step| f64::from(*step) * per_unit >= 110.0 * size)
        .unwrap_or(1000);
    let edge = frame.picture.x0 - 7.0 * size;
    for half in
        0..=(2.0 * f64::from(environs.height_m) * units.per_metre() / f64::from(step)) as i32
    {
        let along = f64::from(half * step) / 2.0 * per_unit;
        let y = match sight.is_descent {
            true => frame.px(pt(0.0, environs.height_m.into())).y + along,
            false => frame.foot.y - along,
        };
        pen.rule(
            &[
                pt(edge, y),
                pt(edge - size * if half % 2 == 0 { 12.0 } else { 7.0 }, y),
            ],
            pen.ink,
            1.6 * size,
            None,
        );
        if half % 2 == 0 {
            let label = if half == 0 {
                format!("0 {units}")
            } else {
                (half / 2 * step).to_string()
            };
            let letters = frame.page_letters();
            let left = edge - 15.0 * size - Face::Hand.measure(&label, letters);
            let at = pt(left.max(2.0), y + 0.3 * letters);
            pen.write(&label, Face::Hand, letters, at, pen.ink);
        }
    }
    party(pen, frame, sight);
}

fn party(pen: &mut Pen, frame: &Frame, sight: &Sight) {
    let environs = sight.environs;
    let rock = sight.rock;
    let is_afloat = environs.rises_from_water() && !sight.is_descent;
    let count = if is_afloat {
        1
    } else {
        2 + environs.height_m % 3
    };
    for n in (0..count).map(f64::from) {
        let behind = 1.5 * n + 0.2 * n * n;
        let feet = if sight.is_descent {
            let x = rock.top.x - 4.0 - behind;
            frame.px(pt(x, rock.height_at(x)))
        } else {
            leader_feet(frame, sight) + pt(-behind, 0.25 * n) * frame.scale
        };
        // A narrow top has no room for them all.
        if feet.y.is_finite() {
            person(pen, frame, is_afloat, feet);
        }
    }
}

fn person(pen: &mut Pen, frame: &Frame, is_afloat: bool, feet: Point) {
    #[rustfmt::skip]
    let body = [
        (-0.2, 0.0), (-0.14, 0.85), (-0.3, 0.9), (-0.34, 1.38), (-0.1, 1.5), (0.14, 1.47), (0.5, 1.1),
        (0.42, 1.02), (0.18, 1.2), (0.15, 0.85), (0.28, 0.0), (0.12, 0.0), (0.0, 0.65), (-0.05, 0.0),
    ];
    let metres = |corners: &[(f64, f64)]| {
        shifted(
            &corners
                .iter()
                .map(|(x, y)| pt(*x, -y) * frame.scale)
                .collect::<Vec<_>>(),
            feet,
        )
    };
    if is_afloat {
        pen.shape(
            &metres(&[(-2.0, 0.45), (2.3, 0.6), (1.6, -0.2), (-1.6, -0.2)]),
            crate::topo::palette::WOOD,
            1.4,
        );
    }
    pen.solid(&metres(&body));
    pen.solid(&oval(
        feet + pt(0.03, -1.66) * frame.scale,
        [0.15 * frame.scale; 2],
    ));
    pen.line(&metres(&[(0.46, 1.5), (0.62, -0.05)]), 0.09 * frame.scale);
}

pub fn share_code(pen: &mut Pen, frame: &Frame, code: Option<&str>) {
    let line = code.map_or("cragsmith".into(), |code| format!("cragsmith open {code}"));
    let at = pt(
        frame.picture.center().x,
        frame.size.height - 20.0 * frame.lettering,
    );
    write_fitted(
        pen,
        &line,
        Face::Hand,
        frame.sheet_letters().max(22.0 * frame.lettering),
        at,
        frame.picture.width(),
    );
}

/// The legend's explanations run in rows under the picture, each row centred.
pub struct Legend<'a> {
    explanations: Vec<Explanation<'a>>,
}

/// Draws a mark round a centre, at a size.
type LegendMark<'a> = Box<dyn Fn(&mut Pen, Point, f64) + 'a>;

struct Explanation<'a> {
    /// How wide its mark is, at size 1.
    wide: f64,
    mark: LegendMark<'a>,
    text: String,
    starts_row: bool,
}

impl<'a> Legend<'a> {
    /// The height of the letters in a legend of size 1.
    pub const LETTERS: f64 = 24.0;

    pub fn new() -> Self {
        Self {
            explanations: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        starts_row: bool,
        wide: f64,
        text: &str,
        mark: impl Fn(&mut Pen, Point, f64) + 'a,
    ) {
        self.explanations.push(Explanation {
            wide,
            mark: Box::new(mark),
            text: clipped(text, Face::Text, Self::LETTERS, 800.0),
            starts_row,
        });
    }

    /// Draws it as large as will fit.
    pub fn draw(&self, pen: &mut Pen, frame: &Frame) {
        const ROW: f64 = 33.0;
        let span = |explanation: &Explanation| {
            explanation.wide
                + if explanation.text.is_empty() {
                    2.0
                } else {
                    30.0 + Face::Text.measure(&explanation.text, Self::LETTERS)
                }
        };
        let rows = |size: f64| {
            let mut rows: Vec<(f64, Vec<&Explanation>)> = Vec::new();
            for explanation in &self.explanations {
                match rows.last_mut() {
                    Some((used, row))
                        if !explanation.starts_row
                            && (*used + span(explanation)) * size <= frame.picture.width() =>
                    {
                        *used += span(explanation);
                        row.push(explanation);
                    }
                    _ => rows.push((span(explanation), vec![explanation])),
                }
            }
            rows
        };
        let top = frame.picture.y1 + 16.0 * frame.lettering;
        let room = 154.0 * frame.lettering;
        // It shrinks below what can be read in print only if it would otherwise lose a row.
        let largest = frame.lettering.max(frame.sheet_letters() / Self::LETTERS);
        let mut sizes = (0..32).map(|n| largest * (1.0 - 0.02 * f64::from(n)));
        let size = sizes
            .find(|size| rows(*size).len() as f64 * ROW * size <= room)
            .unwrap_or(0.36 * largest);
        let rows = rows(size);
        for (n, (used, row)) in rows.iter().enumerate().take((room / (ROW * size)) as usize) {
            let mut at = pt(
                frame.picture.center().x - (used - 22.0) * size / 2.0,
                top + room * (n as f64 + 0.5) / rows.len().max(3) as f64,
            );
            for explanation in row {
                (explanation.mark)(pen, at + pt(explanation.wide * size / 2.0, 0.0), size);
                pen.write(
                    &explanation.text,
                    Face::Text,
                    Self::LETTERS * size,
                    at + pt(explanation.wide + 8.0, 7.0) * size,
                    pen.ink,
                );
                at.x += span(explanation) * size;
            }
        }
    }
}

/// Words under the picture, in centred lines.
pub fn caption(pen: &mut Pen, frame: &Frame, text: &str) {
    let size = 28.0 * frame.lettering;
    let width = (frame.picture.width() * 0.9).min(1500.0 * frame.lettering);
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().take(200) {
        match lines.last_mut() {
            Some(line) if Face::Italic.measure(&format!("{line} {word}"), size) <= width => {
                *line = format!("{line} {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    if lines.len() > 4 {
        let rest = lines.split_off(3).join(" ");
        lines.push(rest);
    }
    for (n, line) in lines.iter().enumerate() {
        let at = pt(
            frame.picture.center().x,
            frame.picture.y1 + size * (3.9 + 1.35 * (n as f64 - lines.len() as f64 / 2.0 + 0.5)),
        );
        pen.write_centred(
            &clipped(line, Face::Italic, size, width),
            Face::Italic,
            size,
            at,
            pen.ink,
        );
    }
}
