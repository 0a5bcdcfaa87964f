//! The day-by-day log, for the referee to fill in.

use std::ops::Range;

use crate::document::{Element, Section, TextGrid, words};
use crate::mountain::Mountain;

const DAYS: usize = 30;

fn columns() -> Vec<&'static str> {
    words("peak.log-columns").split(", ").collect()
}

/// Nothing is spent on the walk in, so the log starts after it.
fn days(mountain: &Mountain) -> Range<usize> {
    let legs = mountain.legs_of(&mountain.routes[0]);
    let walk = legs.take_while(|leg| leg.from != mountain.base);
    let first = walk.map(|leg| leg.days).sum::<f64>().ceil() as usize + 1;
    first..first + DAYS
}

pub fn section(mountain: &Mountain) -> Section {
    let columns = columns();
    let row = |day: usize| {
        let blanks = std::iter::repeat_n(String::new(), columns.len() - 1);
        Vec::from_iter([day.to_string()].into_iter().chain(blanks))
    };
    let grid = TextGrid::new(&columns, days(mountain).map(row));
    Section::new("log", words("peak.log"), [Element::Grid(grid)])
}

/// The same as a ruled page, with a box for the loads at each camp.
#[cfg(feature = "pdf")]
pub fn form(view: &crate::mountain::MountainView) -> crate::scene::Scene {
    use crate::cliff::pt;
    use crate::dice::Stream;
    use crate::scene::{Face, Scene};
    use crate::topo::pen::Pen;
    use crate::topo::sheets::margins::{clipped, write_fitted};
    use crate::view::Style;

    const SIZE: kurbo::Size = kurbo::Size::new(1100.0, 1560.0);
    /// Where each column starts, and where the last ends.
    const EDGES: [f64; 9] = [2.0, 56.0, 166.0, 380.0, 450.0, 536.0, 640.0, 720.0, 1098.0];
    const TOP: f64 = 110.0;
    const ROW: f64 = 39.0;
    const LETTERS: f64 = 19.0;
    const CAMPS_ACROSS: usize = 4;
    const MOST_CAMPS: usize = 16;
    let mut pen = Pen::new(Style::Ink, Stream::new(0));
    let ink = pen.ink;
    let middle = SIZE.width / 2.0;
    write_fitted(
        &mut pen,
        words("peak.log"),
        Face::Title,
        44.0,
        pt(middle, 44.0),
        SIZE.width,
    );
    write_fitted(
        &mut pen,
        words("peak.log-note"),
        Face::Italic,
        21.0,
        pt(middle, 82.0),
        SIZE.width,
    );
    let level = |row: usize| TOP + ROW * row as f64;
    for row in 0..=DAYS + 1 {
        let width = if row % 5 == 1 { 1.6 } else { 0.6 };
        pen.rule(
            &[pt(EDGES[0], level(row)), pt(EDGES[8], level(row))],
            ink,
            width,
            None,
        );
    }
    for x in EDGES {
        pen.rule(&[pt(x, TOP), pt(x, level(DAYS + 1))], ink, 0.6, None);
    }
    for (title, x) in columns().into_iter().zip(EDGES) {
        pen.write(
            title,
            Face::Bold,
            LETTERS,
            pt(x + 8.0, level(1) - 12.0),
            ink,
        );
    }
    for (day, row) in days(view.mountain).zip(2..) {
        pen.write(
            &day.to_string(),
            Face::Text,
            LETTERS,
            pt(14.0, level(row) - 12.0),
            ink,
        );
    }
    let stores = level(DAYS + 2);
    pen.write(
        words("peak.log-stores"),
        Face::Bold,
        LETTERS,
        pt(2.0, stores),
        ink,
    );
    let wide = SIZE.width / CAMPS_ACROSS as f64;
    let camps = &view.mountain.camps;
    for (n, camp) in camps[1..camps.len() - 1]
        .iter()
        .take(MOST_CAMPS)
        .enumerate()
    {
        let at = pt(
            2.0 + wide * (n % CAMPS_ACROSS) as f64,
            stores + 46.0 * (1 + n / CAMPS_ACROSS) as f64,
        );
        let label = clipped(
            &format!("{} {}", camp.id, camp.name),
            Face::Text,
            LETTERS,
            0.66 * wide,
        );
        let used = pen.write(&label, Face::Text, LETTERS, at, ink);
        pen.rule(
            &[at + pt(used + 6.0, 2.0), at + pt(wide - 14.0, 2.0)],
            ink,
            0.6,
            None,
        );
    }
    Scene {
        size: SIZE,
        plate: [].into(),
        overlay: pen.figures,
    }
}
