//! Bends each straight link along the path of least resistance.

use super::layout::{Layout, on_rock};
use crate::cliff::{Feature, PitchKind, Point, Rock, legs_cross, length};
use crate::generate::rock::RockMaps;

const STATIONS: usize = 7;
const LANES: usize = 9;

/// Bends `lines[link]`, but never so far that it would leave the rock or come near another.
pub fn bend(
    layout: &Layout,
    maps: &RockMaps,
    lines: &mut [Vec<Point>],
    link: usize,
    feature: Feature,
) {
    let a = lines[link][0];
    let b = lines[link][1];
    let kind = layout.links[link].kind;
    if kind == PitchKind::Tyrolean || feature == Feature::Chain || feature.is_span() {
        return;
    }
    let across = (b - a).left().unit();
    let upward = if across.y < 0.0 { -1.0 } else { 1.0 };
    let bow = match (kind, feature) {
        (PitchKind::Pendulum, _) => -0.2 * upward,
        (_, Feature::Arch) => 0.17 * upward,
        _ => 0.0,
    };
    let offsets = if bow == 0.0 {
        use Feature::*;
        let wander = match feature {
            Waterfall | Columns | Pillar | Tufas | Grooves | Break => 0.035,
            Chimney | Corner | Arete | Gully | Ramp | OffWidth | Seep => 0.06,
            Seam | FingerCrack | HandCrack | FistCrack | Flake => 0.1,
            _ => 0.17,
        };
        easiest(layout.rock, maps, a, b, (a.distance(b) * wander).min(4.0))
    } else {
        std::array::from_fn(|n| 4.0 * share(n) * (1.0 - share(n)) * bow * a.distance(b))
    };
    let near = |(other, line): &(usize, &Vec<Point>)| {
        *other != link && (line[0].y - a.y).abs() < 110.0 && (line[0].x - a.x).abs() < 110.0
    };
    let others = lines
        .iter()
        .enumerate()
        .filter(near)
        .filter(|(other, _)| !kind.may_cross() && !layout.links[*other].kind.may_cross());
    let others: Vec<_> = others.map(|(_, line)| line).collect();
    let sound = |line: &Vec<Point>| {
        let apart = |other: &&Vec<Point>| {
            line[1..=STATIONS].iter().all(|at| {
                at.distance_to_line(other) > (0.3 * at.distance(a).min(at.distance(b))).min(2.0)
            }) && !line.windows(2).any(|leg| {
                other
                    .windows(2)
                    .any(|its| legs_cross([leg[0], leg[1]], [its[0], its[1]]))
            })
        };
        length(line) < 59.5
            && line[1..=STATIONS]
                .iter()
                .all(|at| at.y > 0.0 && layout.rock.holds(*at))
            && line
                .windows(2)
                .all(|leg| on_rock(layout.rock, leg[0], leg[1]))
            && others.iter().all(apart)
    };
    let line = |boldness: f64| {
        let stations = (0..STATIONS)
            .map(|n| (a.toward(b, share(n)) + across * (offsets[n] * boldness)).rounded());
        [a].into_iter().chain(stations).chain([b]).collect()
    };
    if let Some(line) = [1.0, 0.6, 0.3].into_iter().map(line).find(sound) {
        lines[link] = line;
    }
}

fn share(station: usize) -> f64 {
    (station + 1) as f64 / (STATIONS + 1) as f64
}

/// How far to the left of the straight line the easiest rock is at each station. Joints are easier than blank faces.
fn easiest(rock: &Rock, maps: &RockMaps, a: Point, b: Point, reach: f64) -> [f64; STATIONS] {
    let middle = a.toward(b, 0.5);
    let across = (b - a).left().unit();
    let blocks = rock
        .mass_at(middle)
        .into_iter()
        .flat_map(|mass| &rock.masses[mass].blocks);
    let beside = |(c, d): &(Point, Point)| {
        (*d - *c).unit().dot(across).abs() < 0.6 && middle.distance(middle.onto(*c, *d)) < 12.0
    };
    let joints: Vec<_> = blocks
        .flat_map(|block| block.edges())
        .filter(beside)
        .collect();
    let offset = |lane: usize| (lane as f64 / (LANES / 2) as f64 - 1.0) * reach;
    let swerve = |from: usize, to: usize| 0.012 * (from.abs_diff(to) * from.abs_diff(to)) as f64;
    let mut best = vec![(0.0, vec![LANES / 2])];
    for station in 0..STATIONS {
        let arrive = |lane: usize| {
            let at = a.toward(b, share(station)) + across * offset(lane);
            let blank = joints
                .iter()
                .map(|(c, d)| at.distance(at.onto(*c, *d)))
                .fold(2.0, f64::min);
            let (cost, lanes) = cheapest(&best, |last| swerve(last, lane));
            (
                cost + 1.5 * maps.resistance(at) + 0.07 * blank,
                [lanes, &[lane]].concat(),
            )
        };
        best = (0..LANES).map(arrive).collect();
    }
    let (_, lanes) = cheapest(&best, |last| swerve(last, LANES / 2));
    std::array::from_fn(|station| offset(lanes[station + 1]))
}

fn cheapest(ways: &[(f64, Vec<usize>)], onward: impl Fn(usize) -> f64) -> (f64, &[usize]) {
    let priced = ways
        .iter()
        .map(|(cost, lanes)| (cost + onward(lanes[lanes.len() - 1]), &lanes[..]));
    priced
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((0.0, &[]))
}
