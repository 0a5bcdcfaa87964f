//! `odds` and `climb` on a mountain.

use cragsmith::front::reports::{phrase, words};
use cragsmith::mountain::{
    Course, DayPlan, MountainGame, MountainView, Outfit, Trek, TrekLine, TrekOdds,
};
use cragsmith::rules::{Party, percent};
use cragsmith::{Result, Tables};
use serde_json::json;

use crate::cli::party::roster;
use crate::cli::report::{
    count, day_numbers, hanging, labelled, print_json, route_and_dice, table,
};
use crate::cli::terminal;

#[derive(clap::Args)]
#[command(
    next_help_heading = "On a mountain (--oxygen works with any rules, and --route R2,R1 goes up one and down another)"
)]
pub struct Outfitting {
    /// How many porters stock a camp [typical: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(0..=50))]
    porters: Option<u8>,
    /// Days of food and fuel at the base camp [typical: 40]
    #[arg(long, value_name = "DAYS", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(0..=365))]
    food: Option<u16>,
    /// The party takes no rest days to get used to the height
    #[arg(long)]
    hasty: bool,
    /// In `climb`, a crux takes one roll like any other day, and is not played pitch by pitch
    #[arg(long)]
    roll_crux: bool,
}

impl Outfitting {
    fn outfit(&self) -> Outfit {
        let typical = Outfit::default();
        Outfit {
            porters: self.porters.unwrap_or(typical.porters),
            stores: self.food.unwrap_or(typical.stores),
            hasty: self.hasty,
        }
    }
}

/// The words that pick a route by its odds.
const BY_ODDS: [&str; 3] = ["safest", "fastest", "easiest"];

fn course(game: &MountainGame, typed: &str) -> Result<Course> {
    let word = typed.trim().to_lowercase();
    if !BY_ODDS.contains(&&*word) {
        return game.course(typed);
    }
    let cost = |course: &Course| match &*word {
        "safest" => game.odds(course).death,
        "fastest" => game.plan(course).len() as f64,
        _ => -game.odds(course).summit,
    };
    let priced = game
        .courses()
        .into_iter()
        .map(|course| (cost(&course), course));
    let (_, best) = priced
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("a mountain has a way up");
    Ok(best)
}

fn heading(view: &MountainView, game: &MountainGame, outfit: Outfit) -> String {
    let mountain = view.mountain;
    let party = game.party();
    let title = phrase(
        "trek.mountain",
        &[
            ("name", &mountain.name),
            ("height", &view.altitude(mountain.height_m)),
            ("rock", &mountain.rock),
        ],
    );
    let oxygen = words(if party.oxygen {
        "trek.oxygen"
    } else {
        "trek.no-oxygen"
    });
    let carried = phrase(
        "trek.carried",
        &[
            ("ropes", &count(party.ropes, "rope")),
            ("porters", &count(outfit.porters.into(), "porter")),
            ("days", &view.days(outfit.stores.into())),
            ("oxygen", &oxygen),
        ],
    );
    title + "\n\n" + &roster(view.shown.rules, party) + &labelled(words("heading.gear"), &carried)
}

pub fn odds(
    view: &MountainView,
    party: &Party,
    outfitting: &Outfitting,
    only: Option<&str>,
    json: bool,
) -> Result<()> {
    let game = MountainGame::new(view, party, outfitting.outfit())?;
    let courses = match only {
        Some(typed) => vec![course(&game, typed)?],
        None => game.courses(),
    };
    let routes = Vec::from_iter(courses.iter().map(|course| game.odds(course)));
    if json {
        return print_json(
            &json!({ "name": view.mountain.name, "treks": MountainGame::TREKS, "routes": routes }),
        );
    }
    let row = |odds: &TrekOdds| {
        let chances = [odds.summit, odds.retreat, odds.death, odds.anyone_dies].map(percent);
        let days = [odds.plan.len().to_string(), format!("{:.0}", odds.days)];
        Vec::from_iter(
            [format!("{} {}", odds.id, odds.name)]
                .into_iter()
                .chain(chances)
                .chain(days),
        )
    };
    let head = [
        "climb.route",
        "odds.summit",
        "odds.retreat",
        "odds.death",
        "trek.anyone-dies",
        "trek.days-planned",
        "trek.days-taken",
    ];
    let rows = Vec::from_iter(
        [head.map(words).map(String::from).into()]
            .into_iter()
            .chain(routes.iter().map(row)),
    );
    let mut text = format!(
        "{}\n{}\n",
        heading(view, &game, outfitting.outfit()),
        table("<>>>>>>", &rows)
    );
    if let [only] = &routes[..] {
        text += &plan(game.party(), &only.plan);
    }
    terminal::print(text + &hanging("  ", &game.policy()))
}

/// The days if all goes well, with those that are alike on one line.
fn plan(party: &Party, days: &[DayPlan]) -> String {
    let names = party
        .climbers
        .iter()
        .map(|climber| phrase("trek.needs", &[("who", &climber.name)]));
    let mut rows = vec![Vec::from_iter(
        ["odds.day", "odds.class"]
            .map(words)
            .map(String::from)
            .into_iter()
            .chain(names)
            .chain([words("trek.to").into()]),
    )];
    let mut done = 0;
    let is_walk = |day: &DayPlan| day.needs.iter().all(Option::is_none);
    for alike in days.chunk_by(|a, b| a.class == b.class && is_walk(a) && is_walk(b)) {
        let last = &alike[alike.len() - 1];
        let numbers = day_numbers(done, alike.len());
        let needs = last
            .needs
            .iter()
            .map(|needs| needs.map_or("–".into(), |needs| needs.to_string()));
        rows.push(
            [numbers, last.class.to_string()]
                .into_iter()
                .chain(needs)
                .chain([last.to.clone()])
                .collect(),
        );
        done += alike.len();
    }
    table(&(">".repeat(2 + party.climbers.len()) + "<"), &rows) + "\n"
}

fn fate(trek: &Trek, who: usize) -> &'static str {
    match (trek.is_alive(who), trek.summited[who]) {
        (false, _) => "death",
        (true, true) => "summit",
        (true, false) => "retreat",
    }
}

pub fn climb(
    view: &MountainView,
    party: &Party,
    outfitting: &Outfitting,
    route: &str,
    seed: u64,
    tables: &Tables,
    json: bool,
) -> Result<()> {
    let game = MountainGame::new(view, party, outfitting.outfit())?;
    let course = course(&game, route)?;
    let (trek, log) = match outfitting.roll_crux {
        true => game.play(&course, seed),
        false => game.play_with_cruxes(&course, seed, tables)?,
    };
    let climbers = game.party().climbers.iter().enumerate();
    let fates = Vec::from_iter(climbers.map(|(who, climber)| {
        (
            &climber.name,
            fate(&trek, who),
            trek.climbers[who].health.max(0),
        )
    }));
    if json {
        let ending = ["summit", "retreat"]
            .into_iter()
            .find(|ending| fates.iter().any(|(_, fate, _)| fate == ending));
        let climbers =
            Vec::from_iter(fates.iter().map(
                |(name, fate, health)| json!({ "name": name, "fate": fate, "health": health }),
            ));
        return print_json(&json!({
            "name": view.mountain.name, "seed": seed.to_string(), "route": course.id, "ending": ending.unwrap_or("death"),
            "days": trek.day, "climbers": climbers, "log": log,
        }));
    }
    let mut text = heading(view, &game, outfitting.outfit());
    text += &route_and_dice(&format!("{} {}", course.id, course.name), seed);
    let after = phrase("trek.after", &[("days", &view.days(trek.day.into()))]);
    text += &format!("\n{}\n{after}\n", diary(&log));
    for (name, fate, _) in fates {
        text += &hanging("  ", &phrase(&format!("trek.{fate}"), &[("who", name)]));
    }
    terminal::print(text)
}

/// A paragraph for a day's climb, each hazard, its encounter and its night, and a line for each event on a crux. Days
/// that are alike are told once.
fn diary(log: &[TrekLine]) -> String {
    let is_pitch = |line: &TrekLine| line.kind == "pitch";
    let opens = |line: &TrekLine| matches!(line.kind, "pitch" | "hazard" | "encounter" | "camps");
    let paragraphs = log.chunk_by(|a, b| a.day == b.day && !is_pitch(a) && !opens(b));
    let paragraphs = Vec::from_iter(paragraphs.map(|lines| {
        let text = Vec::from_iter(lines.iter().map(|line| &line.text[..])).join(" ");
        (lines[0].day, text)
    }));
    let mut told_to = 0;
    let paragraph = |alike: &[(u32, String)]| {
        let first = alike[0].0;
        let last = alike[alike.len() - 1].0;
        let label = match std::mem::replace(&mut told_to, last) {
            before if before == last => String::new(),
            _ if first == last => phrase("climb.day", &[("day", &first)]),
            _ => phrase("climb.days", &[("first", &first), ("last", &last)]),
        };
        hanging(&format!("  {label:12}"), &alike[0].1)
    };
    let runs = paragraphs.chunk_by(|a, b| a.0 != b.0 && a.1 == b.1);
    runs.map(paragraph).collect()
}
