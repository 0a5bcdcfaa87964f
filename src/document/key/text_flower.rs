//! The weather flower drawn in characters, for the formats that hold no picture.

use super::span;
use crate::cliff::{Bearing, Weather};
use crate::document::wording::words;

/// The characters along a hex's top edge.
const EDGE: usize = 8;
/// From one column of hexes to the next: an edge and a slope.
const STRIDE: usize = EDGE + 2;
/// The lines from one half-hex to the next.
const HALF: usize = 2;
/// The flower is five hexes each way.
const ACROSS: usize = 5;

/// Lines of characters that grow as they are written on.
#[derive(Default)]
struct Characters(Vec<Vec<char>>);

impl Characters {
    fn write(&mut self, line: usize, column: usize, text: &str) {
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        let line = &mut self.0[line];
        for (at, letter) in (column..).zip(text.chars()) {
            line.resize(line.len().max(at + 1), ' ');
            line[at] = if letter.is_control() { ' ' } else { letter };
        }
    }

    /// One edge of the hex whose top left corner is at `top` and `left`. A blocked one is all hashes.
    fn edge(&mut self, top: usize, left: usize, bearing: Bearing, is_blocked: bool) {
        let right = left + EDGE + 3;
        let (stroke, starts) = match bearing {
            Bearing::N => ("_".repeat(EDGE), vec![(0, left + 2)]),
            Bearing::S => ("_".repeat(EDGE), vec![(4, left + 2)]),
            Bearing::Ne => ("\\".into(), vec![(1, right - 1), (2, right)]),
            Bearing::Se => ("/".into(), vec![(3, right), (4, right - 1)]),
            Bearing::Sw => ("\\".into(), vec![(3, left), (4, left + 1)]),
            Bearing::Nw => ("/".into(), vec![(1, left + 1), (2, left)]),
        };
        let stroke = if is_blocked {
            "#".repeat(stroke.len())
        } else {
            stroke
        };
        for (down, column) in starts {
            self.write(top + down, column, &stroke);
        }
    }

    /// Up to three lines inside a hex, cut short if they are too wide.
    fn fill(&mut self, top: usize, left: usize, lines: [&str; 3]) {
        for (down, line) in (1..).zip(lines) {
            let line = String::from_iter(line.chars().take(STRIDE));
            let indent = 1 + (STRIDE - line.chars().count()) / 2;
            self.write(top + down, left + indent, &line);
        }
    }

    /// The hex that says which way each roll of 2d6 moves the weather.
    fn rose(&mut self, top: usize, left: usize) {
        self.fill(top, left, ["", "2d6", ""]);
        for &bearing in Bearing::ALL {
            self.edge(top, left, bearing, false);
            let rolls = Vec::from_iter((2..=12).filter(|roll| Bearing::rolled(*roll) == bearing));
            let rolls = span(rolls[0].into(), rolls[rolls.len() - 1].into());
            let wide = rolls.chars().count();
            let (across, up) = bearing.step();
            let column = match across {
                -1 => left - wide,
                0 => left + 1 + (STRIDE - wide) / 2,
                _ => left + STRIDE + 2,
            };
            let line = match up {
                2 => top - 1,
                1 => top + 1,
                -1 => top + 4,
                _ => top + 5,
            };
            self.write(line, column, &rolls);
        }
    }
}

pub(super) fn text_flower(weather: &Weather) -> String {
    let mut grid = Characters::default();
    let corner =
        |(column, up): (i32, i32)| ((4 - up) as usize * HALF, (column + 2) as usize * STRIDE);
    let hexes = || weather.flower.iter().zip(Weather::PLACES.map(corner));
    for (number, (sky, (top, left))) in (1..).zip(hexes()) {
        let (first, rest) = two_lines(&sky.name);
        grid.fill(top, left, [&format!("{number}"), first, rest]);
        for &bearing in Bearing::ALL {
            grid.edge(top, left, bearing, false);
        }
    }
    for (sky, (top, left)) in hexes() {
        for &bearing in &sky.blocked {
            grid.edge(top, left, bearing, true);
        }
    }
    let margin = ACROSS * STRIDE + 4;
    grid.rose(2, margin + 5);
    grid.write(ACROSS * 2 * HALF - 1, margin, words("weather.blocked"));
    Vec::from_iter(grid.0.iter().map(String::from_iter)).join("\n")
}

/// A name parted at the last space or hyphen that leaves its first line short enough.
fn two_lines(name: &str) -> (&str, &str) {
    let Some((limit, _)) = name.char_indices().nth(STRIDE) else {
        return (name, "");
    };
    let end = name[..limit].rfind([' ', '-']).map_or(limit, |at| at + 1);
    let end = if name[limit..].starts_with(' ') {
        limit
    } else {
        end
    };
    (name[..end].trim_end(), name[end..].trim_start())
}
