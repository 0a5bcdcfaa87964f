//! The face under a grid: each hex with its number, feature and Grade, and the routes over all.

use std::collections::BTreeSet;

use kurbo::{Circle, Rect, Shape, Size};

use super::keyed;
use super::labels::{Placer, around};
use super::margins::Legend;
use super::marks::Marks;
use super::routes::Routes;
use crate::View;
use crate::cliff::{Hex, Point, pt};
use crate::scene::{Colour, Face, Figure};
use crate::topo::emblems::glyph;
use crate::topo::frame::Frame;
use crate::topo::palette::Palette;
use crate::topo::pen::{Pen, extend};
use crate::topo::stroke::divide;

/// From Grade 1 to 9. It darkens steadily from yellow to blue, so it needs no eye for red and green.
const RAMP: [u32; 9] = [
    0xfffbd6, 0xf7f0a8, 0xdbe8a0, 0xb1d9a8, 0x86c7b4, 0x69b0c2, 0x6794c6, 0x7279b8, 0x765c9e,
];

fn tint(grade: u8) -> Colour {
    Colour::hex(RAMP[usize::from(grade.clamp(1, 9)) - 1])
}

/// Draws the overlay, and gives the room that each stance and label takes.
pub fn draw(pen: &mut Pen, view: &View, frame: &Frame) -> Placer {
    let (cliff, grid, palette) = (
        view.cliff,
        &view.cliff.hex_grid,
        Palette::of(&view.cliff.environs),
    );
    let across = grid.size_m * frame.scale;
    let hexes: Vec<_> = cliff
        .hexes
        .iter()
        .filter_map(|hex| Some((hex, grid.cell(&hex.id)?)))
        .collect();
    let (mut under, mut edges) = (pen.fresh("tints"), kurbo::BezPath::new());
    if pen.in_colour {
        under.put(Figure::Fill {
            path: frame.picture.to_path(0.1),
            colour: pen.paper.thinned(0.36),
        });
    }
    for (hex, cell) in &hexes {
        let corners = frame.trace(&grid.corners(*cell));
        under.fill(&corners, tint(hex.grade).thinned(0.6));
        extend(&mut edges, corners.iter(), true);
    }
    // Ink cannot be thinned, so the rock is wiped away and only its outlines are dotted in.
    for (n, mass) in cliff
        .rock
        .masses
        .iter()
        .enumerate()
        .filter(|_| !pen.in_colour)
    {
        let shows = |at: &Point| {
            !cliff.rock.masses[n + 1..]
                .iter()
                .any(|front| front.holds(*at))
        };
        for run in divide(&mass.skyline, cliff.rock.grain).split(|at| !shows(at)) {
            under.rule(&frame.trace(run), pen.ink, 1.6, Some([0.1, 5.0]));
        }
    }
    under.put(Figure::Stroke {
        path: edges,
        colour: pen.ink,
        width: (across / 80.0).clamp(0.8, 3.0),
        dash: None,
    });
    if frame
        .picture
        .contains_rect(under_bounds(&hexes, view, frame))
    {
        pen.lay(under);
    } else {
        pen.put(Figure::Clip {
            path: frame.picture.to_path(0.1),
            figures: under.figures,
        });
    }

    let routes = Routes {
        view,
        frame,
        marks: Marks(0.62 * keyed::marks(frame).0),
    };
    let mut placer = Placer::new(frame);
    let [mut lines, mut over] = ["lines", "stances"].map(|layer| pen.fresh(layer));
    routes.lines(&mut lines, &mut placer);
    routes.stances(&mut over, &mut placer);
    for (hex, cell) in &hexes {
        entry(
            [pen, &mut lines],
            &mut placer,
            view,
            &palette,
            hex,
            frame.px(grid.centre(*cell)),
            across,
        );
    }
    [lines, over].into_iter().for_each(|layer| pen.lay(layer));
    // Where a hex is longer than a pitch, tags would bury the numerals.
    let tagged = grid.size_m <= 15.0 && across > 70.0;
    if tagged {
        routes.pitch_tags(pen, &mut placer);
    }

    let mut legend = Legend::new();
    keyed::explain(&mut legend, &routes, tagged);
    for (n, feature) in cliff
        .hexes
        .iter()
        .map(|hex| hex.feature)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .enumerate()
    {
        legend.add(n == 0, 30.0, feature.word(), move |pen, at, size| {
            glyph(pen, &palette, feature, at, 34.0 * size)
        });
    }
    legend.add(
        false,
        0.0,
        &format!(
            "Each hex is {} across, and shows its {}.",
            view.length(grid.size_m),
            view.grade_noun()
        ),
        |_, _, _| {},
    );
    legend.draw(pen, frame);
    keyed::heading(pen, view, frame);
    placer
}

fn under_bounds(hexes: &[(&Hex, (u8, u8))], view: &View, frame: &Frame) -> Rect {
    let corners = hexes
        .iter()
        .flat_map(|(_, cell)| view.cliff.hex_grid.corners(*cell));
    corners.fold(
        Rect::from_center_size(frame.picture.center(), Size::ZERO),
        |bounds, corner| bounds.union_pt(frame.place(corner)),
    )
}

/// A hex's Grade, glyph and number, each as near to its usual place as the stances allow.
fn entry(
    [under, pen]: [&mut Pen; 2],
    placer: &mut Placer,
    view: &View,
    palette: &Palette,
    hex: &Hex,
    middle: Point,
    across: f64,
) {
    let size = across.min(230.0 * (across / 400.0).max(1.0));
    let numeral = view.grade_numeral(hex.grade);
    let letters = (0.42 * size).min(0.44 * size / Face::Hand.measure(&numeral, 1.0));
    let text =
        |text: &str, letters: f64| Size::new(Face::Hand.measure(text, letters), 0.72 * letters);
    let small = (0.17 * size).max(20.0).min(0.27 * size);
    let usual = [
        (pt(0.2, 0.05), text(&numeral, letters)),
        (pt(0.0, -0.36), text(&hex.id, small)),
        (pt(-0.18, 0.05), Size::new(0.3, 0.3) * size),
    ];
    let [
        (grade_at, grade_share),
        (id_at, id_share),
        (glyph_at, glyph_share),
    ] = arrange(
        placer,
        usual.map(|(out, room)| (middle + out * size, room)),
        middle,
        across,
    );

    let backing = pen.pigment(tint(hex.grade).toward(pen.paper, 0.6).thinned(0.88));
    let disc = Circle::new((glyph_at.x, glyph_at.y), 0.185 * size * glyph_share);
    // Under the routes, which would otherwise be lost between one glyph and the next.
    under.put(Figure::Fill {
        path: disc.to_path(0.5),
        colour: backing,
    });
    glyph(
        pen,
        palette,
        hex.feature,
        glyph_at,
        0.36 * size * glyph_share,
    );
    for (words, letters, at) in [
        (&numeral, letters * grade_share, grade_at),
        (&hex.id, small * id_share, id_at),
    ] {
        let plaque = around(at, text(words, letters))
            .inset(0.1 * letters)
            .to_rounded_rect(0.2 * letters);
        pen.put(Figure::Fill {
            path: plaque.to_path(0.5),
            colour: backing,
        });
        pen.write_centred(
            words,
            Face::Hand,
            letters,
            at + pt(0.0, 0.33 * letters),
            pen.ink,
        );
    }
}

/// Gives each of a hex's labels a place in it, and the share of its size that fits there. All shrink together until
/// none is hidden.
fn arrange(
    placer: &mut Placer,
    usual: [(Point, Size); 3],
    middle: Point,
    across: f64,
) -> [(Point, f64); 3] {
    let in_hex = |at: Point, room: Size| {
        let (out, up) = (
            (at.x - middle.x).abs() + room.width / 2.0,
            (at.y - middle.y).abs() + room.height / 2.0,
        );
        up.max(0.866 * out + 0.5 * up) <= 0.52 * across
    };
    let lattice = || {
        (-7..=7)
            .flat_map(|x| (-7..=7).map(move |y| middle + pt(x.into(), y.into()) * (across / 16.0)))
    };
    let mut near = placer.near(around(middle, Size::new(2.0, 2.0) * across));
    let before = near.taken.len();
    for share in [1.0, 0.9, 0.8, 0.7, 0.6, 0.5] {
        let places = usual.map(|(wish, room)| {
            let room = room * share;
            let (wish, is_free) = (near.inside(wish, room), |at: &Point| {
                near.is_free(around(*at, room), 0.0)
            });
            let others = lattice().filter(|at| in_hex(*at, room)).filter(is_free);
            let at = Some(wish)
                .filter(is_free)
                .or_else(|| others.min_by(|a, b| a.distance(wish).total_cmp(&b.distance(wish))))?;
            near.taken.push(around(at, room));
            Some((at, share))
        });
        if let [Some(grade), Some(id), Some(glyph)] = places {
            placer.taken.extend(&near.taken[before..]);
            return [grade, id, glyph];
        }
        near.taken.truncate(before);
    }
    // A hex no bigger than a stance's circle: the hex key has it.
    usual.map(|(wish, _)| (wish, 1.0))
}
