//! Grades come from the rock, and are then tuned so that the quick way is a gamble and the sure way is slow.

use std::collections::BTreeMap;

use super::lanes::Lanes;
use super::layout::Graph;
use super::owners::{Holdings, Owner};
use super::pace;
use crate::cliff::{Feature, Pitch, PitchKind, Special, Way};
use crate::dice::Stream;
use crate::order::Order;
use crate::tables::Row;

/// Harder than this, a pitch cannot be climbed at all in some rules.
const HARDEST: u8 = 7;
/// Harder than this, a pitch tires even a good leader.
const HARDEST_RESTFUL: u8 = 5;
/// Up to this Grade, all pitches take the same time.
const QUICKEST_GRADE: u8 = 3;
/// The falls that a climb of the direct line should cost, and the fewest that any way as quick may.
const GAMBLE: f64 = 0.7;
const LEAST_GAMBLE: f64 = 0.55;
/// How much longer the sure way should take.
const PATIENCE: f64 = 1.45;
/// What a pitch that wanders takes its leader: the most that does not tire.
const WANDERING_MIN: u16 = 30;

/// The holder's own line is no harder than this.
const HOMELY: f64 = 2.0;

/// More such pitches on one way would be dull to play.
const MOST_WANDERING: usize = 3;
/// What a pitch on which nobody lingers takes its leader.
const RUSHED_MIN: u16 = 10;

pub struct Grader<'a> {
    pub graph: &'a Graph,
    pub lanes: &'a Lanes,
    pub ways: &'a BTreeMap<usize, &'a Row>,
    pub holdings: &'a Holdings<'a>,
    /// The link of the final obstacle.
    pub crux: Option<usize>,
    pub base: u8,
    /// Links before this were drawn by a referee, and are not tuned.
    pub given: usize,
}

impl Grader<'_> {
    /// `resistance` is that of the rock under the pitch.
    pub fn roll(&self, link: usize, pitch: &Pitch, resistance: f64, dice: &mut Stream) -> u8 {
        let base = f64::from(self.base);
        let by_rock = 7.0 * (resistance - 0.48) + dice.about(0.8);
        let is_lane = link >= self.given && self.lanes.all().any(|lane| lane.links.contains(&link));
        let grade = match (pitch.kind, pitch.feature) {
            (PitchKind::Walk, _) | (_, Feature::Stair) => 1.0,
            (PitchKind::Tyrolean | PitchKind::Tunnel, _)
            | (_, Feature::Chain | Feature::Bridge | Feature::Boulder) => {
                dice.die(self.base.min(3).into()).into()
            }
            _ => match self.ways.get(&link).and_then(|way| way.fields().fork.grade) {
                Some(harder) if pace::is_rolled(pitch) => {
                    (base + f64::from(harder)).min(HARDEST_RESTFUL.into())
                }
                Some(harder) => base + f64::from(harder),
                None if self.holdings.owner(link) == Some(Owner::Holder) => {
                    (HOMELY - 0.4 + by_rock).min(HOMELY)
                }
                // The lanes are the lines of least resistance.
                None if is_lane => (base - 1.2 + by_rock)
                    .min(base)
                    .min(self.hardest_restful().into()),
                None if link < self.given => base - 0.4 + by_rock,
                // A rung that took all day would be no way across.
                None => (base - 1.2 + by_rock).min(base),
            },
        };
        (grade.round() as u8).clamp(1, self.hardest())
    }

    /// Climbing down takes twice as long, and tires a leader sooner.
    fn hardest_restful(&self) -> u8 {
        HARDEST_RESTFUL - u8::from(self.lanes.way == Way::Down)
    }

    fn hardest(&self) -> u8 {
        (self.base + 2).min(HARDEST)
    }

    /// Gives the minutes that the sure way takes, or the errand's if that is longer.
    pub fn tune(&self, pitches: &mut [Pitch]) -> f64 {
        let sum = |links: &[usize], pitches: &[Pitch], of: fn(&Pitch) -> f64| -> f64 {
            links.iter().map(|link| of(&pitches[*link])).sum()
        };
        let direct = &self.lanes.direct.links;
        let caused = self.holdings.of(Owner::Cause).map(|holding| &holding.links);
        for link in caused.into_iter().flatten() {
            // A gamble at Grade 1 would frighten nobody.
            let pitch = &mut pitches[*link];
            if pace::is_rolled(pitch) && !pitch.feature.is_laid() {
                pitch.grade = pitch.grade.max(self.base.min(QUICKEST_GRADE));
            }
        }
        let gamble = GAMBLE * self.lanes.sites.len() as f64;
        while self.given == 0 && sum(direct, pitches, pace::falls) < gamble {
            let can_rise = |link: &&usize| {
                pace::is_rolled(&pitches[**link])
                    && pitches[**link].grade < self.hardest().min(HARDEST_RESTFUL - 1)
            };
            let Some(&easiest) = direct
                .iter()
                .filter(can_rise)
                .min_by_key(|link| pitches[**link].grade)
            else {
                break;
            };
            pitches[easiest].grade += 1;
        }
        // The cause's line is the quick one, whatever else it is.
        for link in caused
            .into_iter()
            .flat_map(|links| links.iter().chain(&self.crux))
        {
            if can_rush(&pitches[*link]) {
                rush(&mut pitches[*link]);
            }
        }
        loop {
            let (quick, sure) = (self.best(pitches, 0.0), self.best(pitches, 1e4));
            let sure_min = sum(&sure, pitches, pace::minutes);
            let is_free_lunch = sum(&quick, pitches, pace::falls)
                < LEAST_GAMBLE.min(sum(direct, pitches, pace::falls));
            // Down and back, the sure way is slow enough as it is.
            let is_tuned = self.given == 0
                && self.lanes.way == Way::Up
                && self.lanes.sites.len() == 1
                && direct.iter().any(|link| pace::is_rolled(&pitches[*link]))
                && ((is_free_lunch
                    && (self.hasten(pitches) || self.slow(&quick, pitches) || self.rush(pitches)))
                    || (sure_min < PATIENCE * sum(&quick, pitches, pace::minutes)
                        && (self.hasten(pitches)
                            || self.slow(&sure, pitches)
                            || self.rush(pitches))));
            if !is_tuned {
                self.level(pitches);
                let errand = self
                    .holdings
                    .of(Owner::Errand)
                    .map(|_| &self.lanes.long.links);
                let trip_min = |links: &[usize]| {
                    let back_min = sum(links, pitches, pace::return_minutes);
                    sum(links, pitches, pace::minutes)
                        + if self.lanes.way == Way::Down {
                            back_min
                        } else {
                            0.0
                        }
                };
                return trip_min(&sure).max(errand.map_or(0.0, |links| trip_min(links)));
            }
        }
    }

    /// The way up that costs least, if a fall is worth this many minutes.
    fn best(&self, pitches: &[Pitch], fall_min: f64) -> Vec<usize> {
        let cost = |pitch: &Pitch| {
            (!pitch.hidden).then(|| (pace::minutes(pitch) + fall_min * pace::falls(pitch)) as u32)
        };
        self.graph
            .ascent(|link| cost(&pitches[link]))
            .unwrap_or_default()
    }

    fn is_plain(&self, link: usize, pitch: &Pitch) -> bool {
        pitch.kind.is_climbing()
            && !pitch.feature.is_laid()
            && pace::fixed_minutes(pitch).is_none()
            && self
                .ways
                .get(&link)
                .is_none_or(|way| way.fields().fork.grade.is_none())
    }

    /// Eases a pitch of the direct line that is not its gamble. Says whether any could be.
    fn hasten(&self, pitches: &mut [Pitch]) -> bool {
        let least = QUICKEST_GRADE.max(self.base.saturating_sub(2));
        let can_ease = |link: &&usize| {
            let pitch = &pitches[**link];
            self.is_plain(**link, pitch) && !pace::is_rolled(pitch) && pitch.grade > least
        };
        let hardest = self
            .lanes
            .direct
            .links
            .iter()
            .filter(can_ease)
            .max_by_key(|link| pitches[**link].grade);
        hardest
            .copied()
            .map(|link| pitches[link].grade -= 1)
            .is_some()
    }

    /// Lets a gamble of the direct line be over quickly, one way or the other. Says whether any could be.
    fn rush(&self, pitches: &mut [Pitch]) -> bool {
        let links = self.lanes.direct.links.iter().copied();
        let slow = links.filter(|link| can_rush(&pitches[*link]));
        let slowest = slow.max_by_key(|link| pitches[*link].grade);
        slowest.map(|link| rush(&mut pitches[link])).is_some()
    }

    /// Makes one pitch of a way take longer, off the direct line and the holder's: harder, up to the base Grade, or
    /// else wandering. The hardest goes first, so that the way keeps its easy pitches. Says whether any could be.
    fn slow(&self, way: &[usize], pitches: &mut [Pitch]) -> bool {
        let is_open = |link: &usize| {
            !self.lanes.direct.links.contains(link)
                && self.holdings.owner(*link) != Some(Owner::Holder)
                && self.is_plain(*link, &pitches[*link])
        };
        let mut open = Vec::from_iter(way.iter().copied().filter(is_open));
        open.order_by_key(|link| pitches[*link].grade);
        let harder = |pitch: &Pitch| pitch.grade.max(QUICKEST_GRADE) + 1;
        let can_rise = |link: &&usize| harder(&pitches[**link]) <= self.base.min(HARDEST_RESTFUL);
        let is_wandering =
            |link: &&usize| pace::fixed_minutes(&pitches[**link]) == Some(WANDERING_MIN);
        let can_wander = way.iter().filter(is_wandering).count() < MOST_WANDERING;
        let easiest = open
            .first()
            .filter(|link| can_wander && pitches[**link].grade < HARDEST_RESTFUL);
        match (open.iter().rfind(can_rise), easiest) {
            (Some(link), _) => pitches[*link].grade = harder(&pitches[*link]),
            (None, Some(link)) => pitches[*link].specials.push(Special::Duration {
                minutes: WANDERING_MIN,
            }),
            (None, None) => return false,
        }
        true
    }

    /// The face as a whole may be only a Grade over the base, and the pitches must be easier than the face.
    fn level(&self, pitches: &mut [Pitch]) {
        let most = usize::from(self.base) * pitches.len() + pitches.len() / 2;
        while pitches
            .iter()
            .map(|pitch| usize::from(pitch.grade))
            .sum::<usize>()
            > most
        {
            let spare = |link: &usize| {
                (
                    !self.ways.contains_key(link) && pitches[*link].grade > self.base,
                    pitches[*link].grade,
                )
            };
            let Some(hardest) = (self.given..pitches.len())
                .max_by_key(spare)
                .filter(|link| pitches[*link].grade > 1)
            else {
                return;
            };
            pitches[hardest].grade -= 1;
        }
    }
}

fn can_rush(pitch: &Pitch) -> bool {
    pace::is_rolled(pitch) && pace::fixed_minutes(pitch).is_none() && pitch.grade >= QUICKEST_GRADE
}

fn rush(pitch: &mut Pitch) {
    pitch.specials.push(Special::Duration {
        minutes: RUSHED_MIN,
    });
}
