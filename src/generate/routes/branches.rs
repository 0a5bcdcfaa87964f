//! What makes route-finding a choice: variations, traverses between the corridors, and a few odd ways.
//! Each starts and ends on what is already there, so no stance is ever a dead end.

use petgraph::unionfind::UnionFind;

use super::scout::{Goal, Scout};
use super::web::{End, Role, Web};
use crate::cliff::{PitchKind, Point, Site, StanceKind, pt};
use crate::dice::Stream;

/// The blankest stretch of the face, up to the size that a landmark wants. `lines` are the pitches so far.
pub fn clearing(web: &Web, lines: &[Vec<Point>], width: f64) -> Site {
    let (rock, height) = (web.rock, web.rock.top.y);
    let wanted = 0.24 * height.min(1.3 * width) / rock.grain.max(1.0).sqrt().sqrt();
    let places = (1..24).flat_map(|x| {
        (4..21).map(move |y| pt(f64::from(x) * width / 24.0, f64::from(y) * height / 24.0))
    });
    let site = |at: Point| {
        let fits = |size: &f64| {
            [(-0.45, 0.5), (0.0, 0.6), (0.45, 0.5)]
                .iter()
                .all(|(x, y)| rock.holds(at + pt(*x, *y) * *size))
        };
        let on_rock = (0..7)
            .map(|n| wanted * (1.0 - 0.12 * f64::from(n)))
            .find(fits)
            .unwrap_or(0.0);
        let near = |line: &&Vec<Point>| (line[0].y - at.y).abs() < wanted + 60.0;
        let clear = lines
            .iter()
            .filter(near)
            .map(|line| 2.0 * at.distance_to_line(line))
            .fold(on_rock, f64::min);
        Site {
            at: at.rounded(),
            size_m: (clear.min(1.6 * at.y) * 10.0).floor() / 10.0,
        }
    };
    let worth = |site: &Site| {
        site.size_m * (1.0 - 0.4 * pt(site.at.x / width, site.at.y / height).distance(pt(0.5, 0.6)))
    };
    places
        .map(site)
        .max_by(|a, b| worth(a).total_cmp(&worth(b)))
        .unwrap_or_default()
}

/// Joins corridors that are too far apart for one pitch.
pub fn traverses(web: &mut Web, scout: &Scout, corridors: &[Vec<usize>], dice: &mut Stream) {
    let stances = |corridor: &Vec<usize>| -> Vec<usize> {
        corridor[1..]
            .iter()
            .map(|link| web.links[*link].ends[0])
            .collect()
    };
    let mut lanes: Vec<_> = corridors
        .iter()
        .map(stances)
        .filter(|lane| !lane.is_empty())
        .collect();
    lanes.sort_by(|a, b| web.knots[a[0]].at.x.total_cmp(&web.knots[b[0]].at.x));
    for pair in lanes.windows(2) {
        for stretch in pair[0].chunks(pair[0].len().div_ceil(1 + pair[0].len() / 22)) {
            for _ in 0..4 {
                let (from, slant) = (*dice.pick(stretch), dice.about(0.7));
                let a = web.knots[from].at;
                let off = |knot: &&usize| {
                    let way = web.knots[**knot].at - a;
                    (way.y - slant * way.x.abs()).abs()
                };
                let Some(&to) = pair[1].iter().min_by(|a, b| off(a).total_cmp(&off(b))) else {
                    break;
                };
                let b = web.knots[to].at;
                if a.distance(b) < 30.0 || detour(web, scout, from, to, dice.about(0.12), dice) {
                    break;
                }
            }
        }
    }
}

fn detour(
    web: &mut Web,
    scout: &Scout,
    from: usize,
    to: usize,
    bulge: f64,
    dice: &mut Stream,
) -> bool {
    let (a, b) = (web.knots[from].at, web.knots[to].at);
    let out = (b - a).left() * bulge;
    scout.walk(
        web,
        End::Old(from),
        &[a, a.toward(b, 0.3) + out, a.toward(b, 0.7) + out, b],
        Goal::Stance(to),
        1.0,
        dice,
    )
}

/// Side lines that leave a stance and come back to another, or top out, until there are about `wanted` stances.
pub fn variations(web: &mut Web, scout: &Scout, wanted: usize, dice: &mut Stream) {
    for _ in 0..40 + 2 * wanted {
        let stances: Vec<_> = web.stances().collect();
        if stances.is_empty() || stances.len() >= wanted {
            return;
        }
        let from = *dice.pick(&stances);
        let a = web.knots[from].at;
        // Side lines that sprang from each other would knot together.
        if stances.len() > 24
            && stances
                .iter()
                .filter(|knot| web.knots[**knot].at.distance(a) < 42.0)
                .count()
                > 5
        {
            continue;
        }
        let within = |knot: &usize| {
            web.knots[*knot].at.y > a.y + 8.0 && web.knots[*knot].at.distance(a) < 56.0
        };
        let above: Vec<_> = stances.iter().copied().filter(within).collect();
        let side = dice.side();
        if a.y < 32.0 && dice.chance(0.4) {
            let guide = [
                a,
                a + pt(side * 17.0, -0.3 * a.y),
                pt(a.x + side * 22.0, 0.0),
            ];
            scout.walk(web, End::Old(from), &guide, Goal::Ground, 1.0, dice);
        } else if above.is_empty() {
            let top = pt(
                a.x + side * 20.0,
                web.rock.height_at(a.x + side * 20.0).max(a.y),
            );
            scout.walk(
                web,
                End::Old(from),
                &[a, a + pt(side * 17.0, 4.0), top],
                Goal::Top,
                1.0,
                dice,
            );
        } else {
            let to = *dice.pick(&above);
            detour(
                web,
                scout,
                from,
                to,
                side * 15.0 / a.distance(web.knots[to].at),
                dice,
            );
        }
    }
}

/// Gives a last pitch to each stance that is just under the rim, where players would ask for one.
pub fn top_outs(web: &mut Web, scout: &Scout, dice: &mut Stream) {
    for knot in Vec::from_iter(web.stances()) {
        let at = web.knots[knot].at;
        let is_top = |end: &usize| web.knots[*end].role == Role::Top;
        let has_one = web
            .links
            .iter()
            .any(|link| link.ends.contains(&knot) && link.ends.iter().any(is_top));
        if let Some(depth) = web.under_rim(at).filter(|depth| *depth < 13.0 && !has_one) {
            scout.walk(
                web,
                End::Old(knot),
                &[at, at + pt(0.0, depth)],
                Goal::Top,
                1.0,
                dice,
            );
        }
    }
}

/// Every pair of stances this far apart, shuffled.
fn pairs(web: &Web, apart: std::ops::Range<f64>, dice: &mut Stream) -> Vec<[usize; 2]> {
    let stances: Vec<_> = web.stances().collect();
    let all = stances
        .iter()
        .enumerate()
        .flat_map(|(n, a)| stances[..n].iter().map(move |b| [*b, *a]));
    let mut pairs: Vec<_> = all
        .filter(|[a, b]| apart.contains(&web.knots[*a].at.distance(web.knots[*b].at)))
        .collect();
    dice.shuffle(&mut pairs);
    pairs
}

/// Single pitches between neighbours, given first to stances that offer no choice.
pub fn rungs(web: &mut Web, dice: &mut Stream) {
    let stances = web.stances().count();
    let (forks_wanted, most_links) = (
        stances as f64
            * if stances > 30 {
                0.42
            } else {
                dice.between(0.58, 0.8)
            },
        (stances as f64 * 1.88).max(7.0),
    );
    let pairs = pairs(web, 10.0..30.0, dice);
    // Lines that never meet leave nothing to decide once the party is off the ground.
    let mut systems = UnionFind::new(web.knots.len());
    for link in web
        .links
        .iter()
        .filter(|link| link.kind == PitchKind::Ordinary)
    {
        systems.union(link.ends[0], link.ends[1]);
    }
    for &[a, b] in &pairs {
        if !systems.equiv(a, b)
            && web
                .tie(End::Old(a), End::Old(b), PitchKind::Ordinary)
                .is_some()
        {
            systems.union(a, b);
        }
    }
    let mut forks = web.stances().filter(|knot| web.degree(*knot) > 2).count();
    for plain_ends in [2, 1] {
        for &[a, b] in &pairs {
            if forks as f64 >= forks_wanted || web.links.len() as f64 + 1.0 > most_links {
                return;
            }
            let degrees = [web.degree(a), web.degree(b)];
            let plain = degrees.iter().filter(|degree| **degree <= 2).count();
            if plain >= plain_ends
                && degrees[0].max(degrees[1]) < 5
                && web
                    .tie(End::Old(a), End::Old(b), PitchKind::Ordinary)
                    .is_some()
            {
                forks += plain;
            }
        }
    }
}

/// Long pitches, tunnels, tyroleans and pendulums: never more than one pitch in five.
pub fn oddities(web: &mut Web, has_caves: bool, dice: &mut Stream) {
    let ordinary = web.links.len();
    let wanted = (dice.below(3) + ordinary / 70).min(ordinary / 4);
    let pairs = pairs(web, 14.0..52.0, dice);
    let kinds = [
        (PitchKind::Long, 3.0),
        (PitchKind::Tyrolean, 2.0),
        (PitchKind::Pendulum, 2.0),
        (PitchKind::Tunnel, 3.0),
    ];
    let mut next = pairs.iter().cycle();
    for _ in 0..wanted {
        let kinds = kinds
            .into_iter()
            .filter(|(kind, _)| has_caves || *kind != PitchKind::Tunnel);
        let Some(kind) = dice.weighted(kinds) else {
            return;
        };
        let ways = web.graph();
        for &[a, b] in next.by_ref().take(pairs.len().min(200)) {
            let (from, to) = (web.knots[a], web.knots[b]);
            let (way, apart) = ((to.at - from.at).unit(), from.at.distance(to.at));
            let suits = match kind {
                PitchKind::Long => apart > 34.0 && way.y.abs() > 0.75,
                PitchKind::Tyrolean => {
                    apart > 24.0
                        && way.y.abs() < 0.3
                        && web.rock.mass_at(from.at) != web.rock.mass_at(to.at)
                }
                PitchKind::Pendulum => apart < 28.0 && way.y.abs() < 0.35,
                _ => (20.0..42.0).contains(&apart) && from.kind.is_none() && to.kind.is_none(),
            };
            // A short cut is worth having only between places that are far apart by the routes.
            let far = || {
                ways.cheapest(web.node(a), web.node(b), |_| Some(1))
                    .is_none_or(|way| way.len() > 1 + usize::from(kind != PitchKind::Long))
            };
            if suits && far() && web.tie(End::Old(a), End::Old(b), kind).is_some() {
                if kind == PitchKind::Tunnel {
                    (web.knots[a].kind, web.knots[b].kind) =
                        (Some(StanceKind::Cave), Some(StanceKind::Cave));
                }
                break;
            }
        }
    }
}
