//! What every rolled cliff promises, checked from the cliff file alone.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::{Cliff, Direction, GROUND, Pitch, PitchKind, Point, SUMMIT, Special, legs_cross, pt};
use crate::dice::Dice;

/// Every rule system can climb this Grade.
const HARDEST_NAMED: u8 = 7;

impl Cliff {
    /// A sentence for each guarantee that does not hold. A rolled cliff has none; a sketch or an edited file may.
    pub fn broken_guarantees(&self) -> Vec<String> {
        let mut faults = self.spacing_faults();
        faults.extend(self.graph_faults());
        faults.extend(self.line_faults());
        faults.extend(self.grade_faults());
        faults.extend(self.plot_faults());
        let rolls = self
            .encounters
            .dice
            .parse::<Dice>()
            .map(Dice::results)
            .unwrap_or_default();
        let rows = |roll: &i64| {
            self.encounters
                .rows
                .iter()
                .filter(|row| (row.min..=row.max).contains(roll))
                .count()
        };
        if rolls.is_empty() || rolls.iter().any(|roll| rows(roll) != 1) {
            faults.push("the encounter table does not cover each result of its dice once".into());
        }
        faults
    }

    /// Where stances and pitches are not 10 to 30 m apart.
    pub(crate) fn spacing_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (n, a) in self.stances.iter().enumerate() {
            for b in self.stances[n + 1..]
                .iter()
                .filter(|b| a.at().distance(b.at()) < 10.0)
            {
                faults.push(format!(
                    "{} and {} are {:.1} m apart, which is under 10 m",
                    a.id,
                    b.id,
                    a.at().distance(b.at())
                ));
            }
        }
        for pitch in &self.pitches {
            let id = &pitch.id;
            let apart = pitch.ends().0.distance(pitch.ends().1);
            if pitch.kind == PitchKind::Ordinary && !(10.0..=30.0).contains(&apart) {
                faults.push(format!(
                    "the ends of {id} are {apart:.1} m apart, and not 10 to 30 m"
                ));
            } else if pitch.length_m > 60.0 {
                faults.push(format!(
                    "{id} is {:.1} m long, which is over 60 m",
                    pitch.length_m
                ));
            }
        }
        if 5 * self
            .pitches
            .iter()
            .filter(|pitch| pitch.kind != PitchKind::Ordinary)
            .count()
            > self.pitches.len()
        {
            faults.push("more than one pitch in five is not ordinary".into());
        }
        faults
    }

    /// Which places the `open` pitches join to the ground.
    fn reached(&self, open: impl Fn(&Pitch) -> bool) -> impl Fn(&str) -> bool {
        let places = [GROUND, SUMMIT]
            .into_iter()
            .chain(self.stances.iter().map(|stance| &*stance.id));
        let places: BTreeMap<&str, usize> = places.zip(0..).collect();
        let mut joined = UnionFind::new(self.stances.len() + 2);
        for pitch in self.pitches.iter().filter(|pitch| open(pitch)) {
            if let (Some(from), Some(to)) = (places.get(&*pitch.from), places.get(&*pitch.to)) {
                joined.union(*from, *to);
            }
        }
        move |place| {
            places
                .get(place)
                .is_some_and(|place| joined.equiv(0, *place))
        }
    }

    /// The easiest crux of any route, if there is a route.
    pub fn easiest_crux(&self) -> Option<u8> {
        (1..=20).find(|crux| self.reached(|pitch| pitch.grade <= *crux)(SUMMIT))
    }

    fn graph_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let ordinary = |pitch: &Pitch| pitch.kind == PitchKind::Ordinary;
        let reached = self.reached(ordinary);
        for stance in &self.stances {
            let id = &stance.id;
            let touches = |pitch: &Pitch| pitch.from == *id || pitch.to == *id;
            let its: Vec<_> = self.pitches.iter().filter(|pitch| touches(pitch)).collect();
            if its.iter().filter(|pitch| ordinary(pitch)).count() < 2 || !reached(id) {
                faults.push(format!(
                    "{id} is a dead end, or is not reached by ordinary pitches"
                ));
            }
            if !self.reached(|pitch| ordinary(pitch) && !touches(pitch))(SUMMIT) {
                faults.push(format!("every ordinary route passes {id}"));
            }
            let listed = |pitch: &&Pitch| {
                let (here, there) = if pitch.from == *id {
                    pitch.ends()
                } else {
                    (pitch.ends().1, pitch.ends().0)
                };
                here == stance.at()
                    && stance.exits.iter().any(|exit| {
                        (&exit.pitch, &*exit.to, exit.direction)
                            == (&pitch.id, pitch.beyond(id), Direction::between(here, there))
                            && (exit.distance_m - here.distance(there)).abs() < 0.1
                    })
            };
            if stance.exits.len() != its.len() || !its.iter().all(listed) {
                faults.push(format!("the exits of {id} do not match its pitches"));
            }
        }
        let direct = self
            .pitches
            .iter()
            .find(|pitch| pitch.from == GROUND && pitch.to == SUMMIT);
        if !self.reached(|pitch| ordinary(pitch) && Some(pitch) != direct)(SUMMIT) {
            faults.push("there are not two routes to the summit".into());
        }
        faults
    }

    /// Where pitches leave the rock, or cross.
    pub(crate) fn line_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let on_face = |pitch: &&Pitch| !pitch.kind.may_cross();
        let pitches: Vec<_> = self.pitches.iter().filter(on_face).collect();
        let on_rock = |at: Point| {
            at.y >= 0.0
                && (self.rock.holds(at)
                    || [-0.5, 0.0, 0.5]
                        .iter()
                        .any(|x| self.rock.holds(at + pt(*x, -0.4))))
        };
        for (n, a) in pitches.iter().enumerate() {
            if !a.feature.is_span()
                && !a
                    .line
                    .windows(2)
                    .all(|leg| (0..=8).all(|n| on_rock(leg[0].toward(leg[1], f64::from(n) / 8.0))))
            {
                faults.push(format!("{} leaves the rock", a.id));
            }
            let crosses = |b: &&&Pitch| {
                a.ends().0.distance(b.ends().0) < a.length_m + b.length_m
                    && a.line.windows(2).any(|p| {
                        b.line
                            .windows(2)
                            .any(|q| legs_cross([p[0], p[1]], [q[0], q[1]]))
                    })
            };
            faults.extend(
                pitches[n + 1..]
                    .iter()
                    .filter(crosses)
                    .map(|b| format!("{} crosses {}", a.id, b.id)),
            );
        }
        faults
    }

    fn plot_faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let on_face = self
            .landmark
            .iter()
            .filter(|landmark| self.plot.is_some() && !landmark.kind.is_on_summit());
        for landmark in on_face {
            let mut stances = landmark.stances.iter().filter_map(|id| self.stance(id));
            if !stances.any(|stance| stance.name == landmark.name) {
                faults.push("the landmark has no stance under its name".into());
            }
        }
        for route in &self.routes {
            let mut passed = vec![self.way.start()];
            for pitch in route.pitches.iter().filter_map(|id| self.pitch(id)) {
                let here = passed[passed.len() - 1];
                let bars = |special: &Special| match special {
                    Special::Locked { key } => !passed.contains(&&**key),
                    // A descent is retraced.
                    Special::OneWay => here != pitch.from || self.is_descent(),
                    Special::FreeHanging => here != pitch.to || !pitch.is_drop(),
                    _ => false,
                };
                if pitch.grade > HARDEST_NAMED || pitch.hidden || pitch.specials.iter().any(bars) {
                    faults.push(format!("{} cannot be climbed at {}", route.id, pitch.id));
                }
                passed.push(pitch.beyond(here));
            }
        }
        faults
    }

    fn grade_faults(&self) -> Vec<String> {
        let base = self.environs.base_grade;
        let mean = |grades: Vec<u8>| {
            grades.iter().map(|grade| f64::from(*grade)).sum::<f64>() / grades.len() as f64
        };
        let hexes = mean(self.hexes.iter().map(|hex| hex.grade).collect());
        let pitches = mean(self.pitches.iter().map(|pitch| pitch.grade).collect());
        let checks = [
            (
                (hexes - f64::from(base)).abs() <= if base == 1 { 1.5 } else { 1.0 },
                "the hexes' mean Grade is far from the base",
            ),
            (
                pitches < hexes,
                "the pitches are no easier than the open face",
            ),
            (
                self.pitches
                    .iter()
                    .all(|pitch| (1..=base + 2).contains(&pitch.grade)),
                "a pitch is over two Grades above the base",
            ),
            (
                self.easiest_crux().is_some_and(|crux| crux <= 7),
                "no route stays at Grade 7 or under",
            ),
        ];
        checks
            .into_iter()
            .filter(|(holds, _)| !holds)
            .map(|(_, fault)| fault.to_owned())
            .collect()
    }
}
