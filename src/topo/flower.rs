//! The weather flower.

use kurbo::Size;

use super::palette::{ACCENT, WATER};
use super::pen::{Pen, path};
use super::sheets::margins::write_fitted;
use crate::View;
use crate::cliff::{Bearing, Point, Weather, pt};
use crate::dice::Stream;
use crate::scene::{Colour, Face, Figure, Scene};

/// From a hex's centre to its corners.
const REACH: f64 = 76.0;

fn corners(centre: Point, reach: f64) -> [Point; 6] {
    // Clockwise from the top left, so that each bearing's edge starts at its own corner.
    [240.0, 300.0, 0.0, 60.0, 120.0, 180.0].map(|turn| centre + Point::heading(turn) * reach)
}

/// The flower with its hexes numbered from 1, and the rose that says where 2D6 moves it. It has no paper of its own.
pub fn flower(view: View) -> Scene {
    let mut pen = Pen::new(view.shown.style, Stream::new(0));
    let size = Size::new(860.0, 680.0);
    let half = REACH * 0.75_f64.sqrt();
    let centre = |(column, up): (i32, i32)| {
        pt(
            316.0 + f64::from(column) * 1.5 * REACH,
            340.0 - f64::from(up) * half,
        )
    };
    let hexes = || {
        view.cliff
            .weather
            .flower
            .iter()
            .zip(Weather::PLACES.map(centre))
    };
    for (n, (sky, at)) in hexes().enumerate() {
        let storm = WATER.toward(Colour::hex(0x6f7c9c), 0.5);
        pen.fill(
            &corners(at, REACH),
            Colour::hex(0xfdf6d8).toward(
                storm,
                (0.36 * sky.no.len() as f64 + 0.1 * sky.brings.len() as f64).min(0.85),
            ),
        );
        pen.put(Figure::Stroke {
            path: path(&corners(at, REACH), true),
            colour: pen.ink,
            width: 1.6,
            dash: None,
        });
        pen.write_centred(
            &if n == 0 {
                "1: start".into()
            } else {
                (n + 1).to_string()
            },
            Face::Bold,
            23.0,
            at - pt(0.0, 38.0),
            pen.ink,
        );
        let lines = sky
            .name
            .split_once(' ')
            .map_or(vec![&*sky.name], |(first, rest)| vec![first, rest]);
        for (row, line) in lines.iter().enumerate() {
            write_fitted(
                &mut pen,
                line,
                Face::Hand,
                27.0,
                at + pt(0.0, 26.0 * (row as f64 - lines.len() as f64 / 2.0) + 25.0),
                1.55 * REACH,
            );
        }
    }
    for (sky, at) in hexes() {
        for bearing in &sky.blocked {
            let corners = corners(at, REACH);
            pen.rule(
                &[
                    corners[*bearing as usize],
                    corners[(*bearing as usize + 1) % 6],
                ],
                pen.inked(ACCENT),
                8.0,
                None,
            );
        }
    }
    let rose = pt(745.0, 140.0);
    pen.shape(&corners(rose, 40.0), pen.paper, 2.0);
    pen.write_centred("2d6", Face::Bold, 25.0, rose + pt(0.0, 8.0), pen.ink);
    for (bearing, turn) in Bearing::ALL
        .iter()
        .zip([270.0, 330.0, 30.0, 90.0, 150.0, 210.0])
    {
        let rolls: Vec<_> = (2..=12)
            .filter(|roll| Bearing::rolled(*roll) == *bearing)
            .map(|roll| roll.to_string())
            .collect();
        let way = Point::heading(turn);
        pen.solid(&[
            rose + way * 54.0,
            rose + way * 38.0 + way.left() * 8.0,
            rose + way * 38.0 - way.left() * 8.0,
        ]);
        pen.write_centred(
            &rolls.join("–"),
            Face::Hand,
            26.0,
            rose + pt(way.x * 92.0, way.y * 74.0 + 8.0),
            pen.ink,
        );
    }
    pen.rule(
        &[pt(715.0, 560.0), pt(775.0, 560.0)],
        pen.inked(ACCENT),
        8.0,
        None,
    );
    pen.write_centred("blocked: stay", Face::Hand, 26.0, pt(745.0, 596.0), pen.ink);
    Scene {
        size,
        plate: [].into(),
        overlay: pen.figures,
    }
}
