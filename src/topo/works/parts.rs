//! The parts that are drawn by hand in `art/parts.toml`. `art/README.md` explains its words.

use std::sync::LazyLock;

use kurbo::{BezPath, PathEl};

use super::mason::{FINE, HEAVY, Mason, PLAIN};
use super::{Form, Stuff};
use crate::cliff::{Point, pt};
use crate::topo::emblems::{Folio, folio};

static PARTS: Folio = LazyLock::new(|| folio(include_str!("../../../art/parts.toml")));

const SOUND: &str = "the built-in art is sound";

impl Mason<'_> {
    /// Adds one of the parts whose names start with `name`. Whatever it calls `own` is made of `stuff`.
    pub fn part(&mut self, name: &str, stuff: Stuff) {
        let choices: Vec<_> = PARTS
            .iter()
            .filter(|(key, _)| key.starts_with(name))
            .collect();
        for (words, path) in self.dice.pick(&choices).1 {
            let words: Vec<_> = words.split(' ').collect();
            for line in lines(path) {
                let mirrored: Vec<_> = line.iter().map(|at| pt(-at.x, at.y)).collect();
                if words.contains(&"whole") {
                    let whole = line.into_iter().chain(mirrored.into_iter().rev());
                    self.paint(&words, &whole.collect::<Vec<_>>(), stuff);
                    continue;
                }
                if words.contains(&"both") {
                    self.paint(&words, &mirrored, stuff);
                }
                self.paint(&words, &line, stuff);
            }
        }
    }

    fn paint(&mut self, words: &[&str], line: &[Point], own: Stuff) {
        let stuff = match words[0] {
            "fine" => return self.line(line, FINE),
            "line" => return self.line(line, PLAIN),
            "heavy" => return self.line(line, HEAVY),
            "ink" => return self.blot(line),
            "own" => own,
            stuff => stuff.parse().expect(SOUND),
        };
        let outward = pt(line.iter().map(|at| at.x).sum(), 0.0);
        let form = match words[1] {
            "lit" => Form::LIT,
            "front" => Form::FRONT,
            "dim" => Form::DIM,
            "dark" => Form::DARK,
            "round" => Form::Round,
            "belly" => Form::Belly,
            "ball" => Form::Ball,
            "side" => self.facing(outward),
            other => unreachable!("{SOUND}, and has no form called {other}"),
        };
        let proud = words[2].parse().expect(SOUND);
        if words.contains(&"soft") {
            self.patch(line, stuff, form, proud);
        } else {
            self.solid(line, stuff, form, proud);
        }
    }
}

/// Each run of an SVG path, as straight legs.
fn lines(path: &str) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(BezPath::from_svg(path).expect(SOUND), 0.15, |step| {
        match (step, lines.last_mut()) {
            (PathEl::MoveTo(at), _) => lines.push(vec![pt(at.x, at.y)]),
            (PathEl::LineTo(at), Some(line)) => line.push(pt(at.x, at.y)),
            _ => {}
        }
    });
    lines
}
