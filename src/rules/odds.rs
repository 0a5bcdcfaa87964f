//! A party's chances on whole routes, from many simulated climbs.

use serde::Serialize;

use super::guide::Guide;
use super::ways::{Best, Way, WayDown};
use super::{Ending, Game, Party, deadline_min};
use crate::cliff::{Prose, Question};
use crate::dice::Stream;
use crate::view::{Rules, duration};
use crate::{Presentation, Result, View};

/// How much to simulate, in pitches climbed by one climber: for `odds`, and for each half of a key's line.
const SURVEY_EFFORT: usize = 600_000;
const KEY_EFFORT: usize = 7_200;
const MOST_RUNS: usize = 10_000;
const LEAST_RUNS: usize = 100;
/// A key gives a time only where this share of parties top out.
const LEAST_TIMED: f64 = 0.1;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RouteOdds {
    /// Of the cliff's route with just these pitches, if there is one.
    pub id: Option<String>,
    pub name: Option<String>,
    pub pitches: Vec<String>,
    /// The hardest pitch.
    pub crux: String,
    pub crux_grade: u8,
    pub runs: usize,
    /// Everyone alive, on top.
    pub summit: f64,
    /// Everyone alive, and not on top.
    pub retreat: f64,
    /// Someone dead or carried off.
    pub death: f64,
    /// The widest of those three's 95% margins.
    pub margin: f64,
    /// The median of the climbs that reached the summit, nights included.
    pub minutes: Option<u32>,
    /// Whether that median climb stopped to sleep.
    pub slept: bool,
    /// The share of those that topped out before the first sunset.
    pub by_daylight: Option<f64>,
    /// In the mean climb.
    pub falls: f64,
    /// The share of leads that needed dice.
    pub rolled: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Survey {
    pub safest: RouteOdds,
    pub fastest: RouteOdds,
    pub easiest: RouteOdds,
    /// The cliff's own routes.
    pub routes: Vec<RouteOdds>,
}

/// Half the width of Agresti and Coull's 95% interval, which stays honest near 0 and 1.
fn margin(hits: usize, runs: usize) -> f64 {
    let (share, runs) = ((hits as f64 + 2.0) / (runs as f64 + 4.0), runs as f64 + 4.0);
    1.96 * (share * (1.0 - share) / runs).sqrt()
}

/// "12%", "<1%" or ">99%".
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

impl Game<'_> {
    /// How many climbs of these ways fit the effort. Frequent encounter checks cost as much as pitches do.
    fn runs(&self, effort: usize, ways: &[Way]) -> usize {
        let every_min = usize::from(self.view.cliff.encounters.every_min);
        let checks = 60usize.checked_div(every_min).unwrap_or(0).max(1);
        let pitches: usize = ways.iter().map(|way| way.0.len()).sum();
        let work = pitches * self.party.climbers.len().max(4) * (1 + checks) / 2;
        (effort / work.max(1)).clamp(LEAST_RUNS, MOST_RUNS) / 50 * 50
    }

    fn simulate(&self, way: &Way, ways_down: &[Option<WayDown>], runs: usize) -> RouteOdds {
        let (mut endings, mut times) = ([0; 3], Vec::with_capacity(runs));
        let (mut falls, mut leads, mut rolled, start) = (0, 0, 0, self.start(0).clock);
        for run in 0..runs {
            let climb = Guide::play(
                self,
                way,
                ways_down,
                Stream::new(0).nth(run as u64).key(),
                None,
            );
            endings[climb.ending() as usize] += 1;
            times.extend(
                (climb.ending() == Ending::Summit).then(|| (climb.minutes(), climb.woke > start)),
            );
            (falls, leads, rolled) = (
                falls + climb.falls,
                leads + climb.leads,
                rolled + climb.rolled_leads,
            );
        }
        times.sort_unstable();
        let [summit, retreat, death] = endings.map(|count| count as f64 / runs as f64);
        let (route, crux) = (
            self.named().find(|(_, named)| named == way),
            self.legs(way).rev().max_by_key(|leg| leg.grade),
        );
        let median = times.get(times.len() / 2);
        let daylight = self.daylight_min().filter(|_| !times.is_empty());
        RouteOdds {
            id: route.as_ref().map(|(route, _)| route.id.clone()),
            name: route.map(|(route, _)| route.name.clone()),
            pitches: self.pitches(way),
            crux: crux.map(|leg| self.leg_name(leg)).unwrap_or_default(),
            crux_grade: crux.map_or(0, |leg| leg.grade),
            runs,
            summit,
            retreat,
            death,
            margin: endings
                .map(|hits| margin(hits, runs))
                .into_iter()
                .fold(0.0, f64::max),
            minutes: median.map(|(minutes, _)| *minutes),
            slept: median.is_some_and(|(_, slept)| *slept),
            by_daylight: daylight.map(|light| {
                times.partition_point(|(time, _)| *time <= light) as f64 / times.len() as f64
            }),
            falls: f64::from(falls) / runs as f64,
            rolled: f64::from(rolled) / f64::from(leads.max(1)),
        }
    }

    /// From the party's start until sunset.
    pub fn daylight_min(&self) -> Option<u32> {
        self.sun()
            .map(|(_, set)| set.saturating_sub(self.start(0).clock))
    }

    /// The odds on one way, from this many climbs, or as many as are quick.
    pub fn odds(&self, way: &Way, runs: Option<usize>) -> RouteOdds {
        let runs = runs.unwrap_or_else(|| self.runs(SURVEY_EFFORT, std::slice::from_ref(way)));
        self.simulate(way, &self.ways_down(), runs.max(1))
    }

    /// Simulates the likeliest ways and the cliff's own routes, and says which is the safest, fastest and easiest.
    fn compare(&self) -> Result<(Vec<Way>, Vec<RouteOdds>, [usize; 3])> {
        let mut ways = vec![self.likeliest(Best::Easiest)?];
        let likely = [
            self.likeliest(Best::Safest)?,
            self.likeliest(Best::Fastest)?,
        ];
        for way in likely.into_iter().chain(self.named().map(|(_, way)| way)) {
            ways.extend(Some(way).filter(|way| !ways.contains(way)));
        }
        let (runs, ways_down) = (self.runs(SURVEY_EFFORT, &ways), self.ways_down());
        let odds: Vec<_> = ways
            .iter()
            .map(|way| self.simulate(way, &ways_down, runs))
            .collect();
        // A way that the party hardly ever finishes is neither safe nor fast, and one that it cannot see is no choice.
        let open = || {
            (0..ways.len()).filter(|at| self.legs(&ways[*at]).all(|leg| !self.wall.is_hidden(leg)))
        };
        let most = open().map(|at| odds[at].summit).fold(0.0, f64::max);
        let finished = || open().filter(|at| odds[*at].summit * 2.0 >= most);
        let danger = |at: &usize| (odds[*at].death, odds[*at].retreat, odds[*at].falls);
        let safest = finished().min_by(|a, b| {
            danger(a)
                .partial_cmp(&danger(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let fastest = finished().min_by_key(|at| odds[*at].minutes.unwrap_or(u32::MAX));
        let best = [safest.unwrap_or(0), fastest.unwrap_or(0), 0];
        Ok((ways, odds, best))
    }

    pub(super) fn best(&self, best: Best) -> Result<Way> {
        self.compare()
            .map(|(mut ways, _, chosen)| ways.swap_remove(chosen[best as usize]))
    }

    pub fn survey(&self) -> Result<Survey> {
        let (_, odds, best) = self.compare()?;
        let [safest, fastest, easiest] = best.map(|at| odds[at].clone());
        let named = |route: &crate::cliff::Route| {
            odds.iter()
                .find(|odds| odds.id.as_ref() == Some(&route.id))
                .cloned()
        };
        Ok(Survey {
            safest,
            fastest,
            easiest,
            routes: self.view.cliff.routes.iter().filter_map(named).collect(),
        })
    }

    /// How simulated parties decide, and what the figures leave out.
    pub fn policy(&self) -> &'static str {
        self.view.shown.rules.words("policy")
    }
}

/// The typical party's odds on the cliff's likeliest route: fresh, and then with one standing "no".
pub fn typical_odds(view: View) -> Result<[RouteOdds; 2]> {
    let rules = if view.shown.rules == Rules::D100 {
        Rules::D100
    } else {
        Rules::Troika
    };
    let view = View::new(
        view.cliff,
        Presentation {
            rules,
            ..view.shown
        },
    );
    let fresh = Game::new(view, Party::default())?;
    // An answer that dusk or the pressure will turn anyway would press the party only at first, and merely slow it.
    let is_taken = view
        .cliff
        .pressure
        .iter()
        .any(|pressure| pressure.question == Question::Hands);
    let no = vec![if is_taken {
        Question::Time
    } else {
        Question::Hands
    }];
    let pressed = Game::new(
        view,
        Party {
            no,
            ..Party::default()
        },
    )?;
    let costs = fresh.costs(Best::Safest);
    let named = fresh
        .named()
        .map(|(_, way)| way)
        .min_by_key(|way| way.0.iter().map(|way| costs[*way]).sum::<u64>());
    let way = named.map_or_else(|| fresh.likeliest(Best::Safest), Ok)?;
    let (runs, ways_down) = (
        fresh.runs(KEY_EFFORT, std::slice::from_ref(&way)),
        fresh.ways_down(),
    );
    Ok([fresh, pressed].map(|game| game.simulate(&way, &ways_down, runs)))
}

impl RouteOdds {
    /// A share of these climbs. What never happened in n of them may still happen 3 times in n.
    fn share(&self, share: f64, rules: Rules) -> String {
        let bound = 300usize.div_ceil(self.runs);
        match share * 100.0 {
            low if low < bound as f64 => rules.phrase("outlook.none", &[("bound", &bound)]),
            high if high > (100 - bound) as f64 => {
                rules.phrase("outlook.all", &[("bound", &(100 - bound))])
            }
            _ => percent(share),
        }
    }

    fn said(&self, view: View) -> String {
        let (rules, deadline) = (
            view.shown.rules,
            view.cliff.pressure.as_ref().and_then(deadline_min),
        );
        // The few that get up a desperate route are the lucky and the quick, so their time is no guide.
        let time = self
            .minutes
            .filter(|_| self.summit >= LEAST_TIMED)
            .map(|minutes| {
                let key = if self.slept {
                    "outlook.time-slept"
                } else {
                    "outlook.time"
                };
                let late = if deadline.is_some_and(|end| minutes > end) {
                    rules.words("outlook.too-late")
                } else {
                    ""
                };
                rules.phrase(
                    key,
                    &[(
                        "time",
                        &duration(minutes.next_multiple_of(if self.slept { 60 } else { 5 })),
                    )],
                ) + late
            });
        let key = if self.falls < 0.1 {
            "outlook.few-falls"
        } else {
            "outlook.falls"
        };
        let falls = rules.phrase(key, &[("falls", &format!("{:.1}", self.falls))]);
        let [summit, death] = [self.summit, self.death].map(|share| self.share(share, rules));
        let time = time.unwrap_or_default();
        rules.phrase(
            "outlook.odds",
            &[
                ("time", &time),
                ("summit", &summit),
                ("death", &death),
                ("falls", &falls),
            ],
        )
    }
}

/// Two shares that chance alone has put in the wrong order are one figure, best told by their mean.
fn pool(lesser: &mut f64, greater: &mut f64, margin: f64) {
    if (0.0..=margin).contains(&(*lesser - *greater)) {
        *lesser = lesser.midpoint(*greater);
        *greater = *lesser;
    }
}

/// The key's hours and risk: whose they are, then a fresh party's, and a pressed one's. There are none if no route
/// reaches the summit.
pub fn outlook(view: View) -> Option<[Prose; 3]> {
    let (rules, [mut fresh, mut pressed]) = (view.shown.rules, typical_odds(view).ok()?);
    let margin = fresh.margin.max(pressed.margin);
    pool(&mut pressed.summit, &mut fresh.summit, margin);
    pool(&mut fresh.death, &mut pressed.death, margin);
    let route = fresh
        .id
        .as_ref()
        .map_or_else(|| fresh.pitches.join(", "), |id| format!("{{{id}}}"));
    let (margin, by) = ((margin * 100.0).ceil(), rules.words("outlook.by"));
    let lines = [
        rules.phrase(
            "outlook.line",
            &[("route", &route), ("margin", &margin), ("by", &by)],
        ),
        rules.phrase("outlook.fresh", &[("odds", &fresh.said(view))]),
        rules.phrase("outlook.pressed", &[("odds", &pressed.said(view))]),
    ];
    Some(lines.map(Prose))
}

/// The typical party's odds, as a key prints them.
#[derive(Debug, Clone, PartialEq)]
pub struct KeyOdds {
    /// Whose odds they are, and which route is the safest.
    pub note: Prose,
    /// The id of each named route that can be climbed, and a sentence of its odds.
    pub routes: Vec<(String, Prose)>,
    /// The safest route's odds when things go against the party.
    pub pressed: Prose,
}

/// None if no route reaches the summit.
pub fn key_odds(view: View) -> Option<KeyOdds> {
    let [note, fresh, pressed] = outlook(view)?;
    let named = view.cliff.routes.iter();
    let routes = named.filter(|route| note.0.contains(&format!("{{{}}}", route.id)));
    Some(KeyOdds {
        routes: routes
            .map(|route| (route.id.clone(), fresh.clone()))
            .collect(),
        note,
        pressed,
    })
}
