//! What a key says of the typical party: its times, and its odds.

use super::{Game, Itinerary, Party, PitchTime, RouteOdds, percent, round_trip};
use crate::cliff::{Pitch, Prose, Question, Route};
use crate::engine::{self, Best, Effort, safest};
use crate::order::Order;
use crate::view::duration;
use crate::{Cliff, Result, View};

/// Every key pays for this, so it is a few milliseconds' work.
const EFFORT: Effort = Effort {
    work: 12_000,
    least_runs: 50,
};
/// A time is given only where this share of parties top out. The few that get up a desperate route are the lucky
/// and the quick.
const LEAST_TIMED: f64 = 0.1;
const FEW_FALLS: f64 = 0.1;
/// What never happened in n climbs may still happen this many times in n, at 95%.
const RULE_OF_THREE: usize = 3;

/// None where these rules give no way up the pitch.
pub fn pitch_time(view: View, pitch: &Pitch) -> Option<PitchTime> {
    pitch_time_from(view, pitch, &pitch.from)
}

/// The same, starting from the end with this id.
pub fn pitch_time_from(view: View, pitch: &Pitch, from: &str) -> Option<PitchTime> {
    engine::pitch_time(view.shown.rules, pitch, from)
}

/// The whole party's minutes on a route, and on a descent back again, if nothing goes wrong. None where these rules give no way up it.
pub fn route_time(view: View, route: &Route) -> Option<u32> {
    if view.cliff.is_descent() {
        let time = round_trip(view, route)?.time?;
        return Some(time.down_min + time.back_min);
    }
    engine::route_time(view.shown.rules, view.cliff, route)
}

/// The same by the default rules, in which any route can be tried.
pub fn route_minutes(cliff: &Cliff, route: &Route) -> u32 {
    route_time(View::new(cliff, Default::default()), route).unwrap_or_default()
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
    /// The same route's by night, where there is a garrison to creep up on.
    pub night: Option<Prose>,
}

/// A fresh party on each named route, and a pressed one on the safest.
struct Trial {
    fresh: Vec<RouteOdds>,
    safest: usize,
    pressed: RouteOdds,
    night: Option<RouteOdds>,
}

impl Trial {
    fn new(view: View) -> Result<Self> {
        let game = Game::new(view, Party::default())?;
        let named = game.engine.named();
        let climbable = named.filter(|(route, _)| route_time(view, route).is_some());
        let mut ways: Vec<Itinerary> = climbable.map(|(_, way)| way).collect();
        if ways.is_empty() {
            ways.push(game.likeliest(Best::Safest)?);
        }
        ways.order_by_key(|way| !game.is_in_sight(way));
        let in_sight = ways.partition_point(|way| game.is_in_sight(way));
        let runs = Some(game.engine.runs(EFFORT, ways.iter().chain(ways.first())));
        let fresh = Vec::from_iter(ways.iter().map(|way| game.odds(way, runs)));
        let safest = safest(&Vec::from_iter(&fresh[..in_sight])).unwrap_or_default();
        let pressed = Party {
            no: vec![spare_question(view.cliff)],
            ..Party::default()
        };
        let by_night = Party {
            start: Some(engine::NIGHT.into()),
            ..Party::default()
        };
        let has_night = view.cliff.is_garrisoned() && view.cliff.environs.sunset_min.is_some();
        let by_night = has_night.then(|| Game::new(view, by_night)).transpose()?;
        Ok(Self {
            night: by_night.map(|game| game.odds(&ways[safest], runs)),
            pressed: Game::new(view, pressed)?.odds(&ways[safest], runs),
            fresh,
            safest,
        })
    }
}

/// An answer that the cliff will turn to "no" anyway would press the party only at first.
fn spare_question(cliff: &Cliff) -> Question {
    let pressure = cliff.pressure.iter().map(|pressure| pressure.question);
    let burden = cliff.plot.iter().flat_map(|plot| &plot.burden);
    let taken = Vec::from_iter(pressure.chain(burden.map(|burden| burden.question)));
    let mut spare = [Question::Hands, Question::Slot].into_iter();
    let spare = spare.find(|question| !taken.contains(question));
    spare.unwrap_or(Question::Time)
}

/// The typical party's odds on the safest named route: fresh, and then with one standing "no".
pub fn typical_odds(view: View) -> Result<[RouteOdds; 2]> {
    let mut trial = Trial::new(view)?;
    Ok([trial.fresh.swap_remove(trial.safest), trial.pressed])
}

/// None if no route reaches the summit.
pub fn key_odds(view: View) -> Option<KeyOdds> {
    let rules = view.shown.rules;
    let trial = Trial::new(view).ok()?;
    let all = trial.fresh.iter().chain([&trial.pressed]);
    let margin = (100.0 * all.map(|odds| odds.margin).fold(0.0, f64::max)).ceil();
    let mut note = view.phrase_by_way("odds.note", &[("margin", &margin)]);
    let route = match &trial.pressed.id {
        Some(id) => format!("{{{id}}}"),
        None => trial.pressed.pitches.join(", "),
    };
    if trial.fresh.len() > 1 {
        note += &rules.phrase("odds.safest", &[("route", &route)]);
    }
    let named = |odds: &RouteOdds| Some((odds.id.clone()?, said(odds, view).into()));
    let odds = said(&trial.pressed, view);
    let pressed = rules.phrase("odds.pressed", &[("route", &route), ("odds", &odds)]);
    let night = trial.night.as_ref().map(|night| {
        let steps = |odds: &RouteOdds| format!("{:.1}", odds.alarm);
        let blanks = [
            ("route", &route as _),
            ("odds", &said(night, view) as _),
            ("night", &steps(night) as _),
            ("day", &steps(&trial.fresh[trial.safest]) as _),
        ];
        rules.phrase("odds.night", &blanks).into()
    });
    Some(KeyOdds {
        night,
        note: note.into(),
        routes: trial.fresh.iter().filter_map(named).collect(),
        pressed: pressed.into(),
    })
}

fn said(odds: &RouteOdds, view: View) -> String {
    let rules = view.shown.rules;
    let bound = (100 * RULE_OF_THREE).div_ceil(odds.runs);
    let share = |share: f64| match share * 100.0 {
        low if low < bound as f64 => rules.phrase("odds.none", &[("bound", &bound)]),
        high if high > (100 - bound) as f64 => {
            rules.phrase("odds.all", &[("bound", &(100 - bound))])
        }
        _ => percent(share),
    };
    let is_timed = odds.summit + odds.late >= LEAST_TIMED;
    let time = odds.minutes.filter(|_| is_timed).map(|minutes| {
        let (key, step_min) = match odds.slept {
            true => ("odds.time-slept", 60),
            false => ("odds.time", 5),
        };
        let time = duration(minutes.next_multiple_of(step_min));
        rules.phrase(key, &[("time", &time)])
    });
    let falls = match odds.falls < FEW_FALLS {
        true => rules.words("odds.few-falls").into(),
        false => view.phrase_by_way("odds.falls", &[("falls", &format!("{:.1}", odds.falls))]),
    };
    let is_racing = odds.late * 100.0 >= bound as f64;
    let key = if is_racing { "odds.race" } else { "odds.route" };
    view.phrase_by_way(
        key,
        &[
            ("summit", &share(odds.summit)),
            ("late", &share(odds.late)),
            ("time", &time.unwrap_or_default()),
            ("falls", &falls),
            ("death", &share(odds.death)),
        ],
    )
}
