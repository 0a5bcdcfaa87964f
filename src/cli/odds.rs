//! `cragsmith odds`: a party's chances on one pitch, on a list of days, or on a cliff's routes.

use std::ffi::OsString;

use cragsmith::front::reports::{phrase, words};
use cragsmith::mountain::MountainView;
use cragsmith::rules::{Expedition, Game, Party, PitchOdds, RouteOdds, Stage, exactly, percent};
use cragsmith::view::{clock, duration};
use cragsmith::{Cliff, Error, ErrorKind, Result, View};
use serde_json::json;

use super::mountain::trek::{self, Outfitting};
use super::party::{Playing, heading};
use super::report::{day_numbers, hanging, labelled, print_json, table};
use super::source::{self, CliffOrMountain};
use super::terminal;

pub const EXAMPLES: &str = "Examples:
  cragsmith odds --grade 6 --skill 4 --ranks 2 --luck 9 --no light,time
  cragsmith odds output/my-cliff --party party.toml
  cragsmith odds output/my-cliff --route R1 --no conditions
  cragsmith odds output/my-cliff --rules 5e --athletics 7,4,1
  cragsmith odds --rules d100 --classes 4,4,5ax4,4,4 --climb 90,70 --oxygen";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["source", "grade", "classes"]))]
pub struct Arguments {
    /// The cliff or mountain, as for `open`
    #[arg(value_name = "CODE|FILE")]
    source: Option<OsString>,
    /// Only this route: safest, fastest, easiest, a route's id or name, or pitches such as P1,P4,P7. On a
    /// descent, P4:fix leaves a rope there, and `,pull` or `,bold` can follow
    #[arg(long, conflicts_with_all = ["grade", "classes"])]
    route: Option<String>,
    /// In place of a cliff: one pitch of this Grade
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    grade: Option<i32>,
    /// That pitch is climbed downwards
    #[arg(long, conflicts_with_all = ["source", "classes"])]
    down: bool,
    /// In place of a cliff, with --rules d100: each day's Class. 4w is in bad weather, 4a is above 26,000 ft,
    /// and 2x14 is a fortnight
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',')]
    classes: Vec<Stage>,
    /// Print the odds as JSON, in full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    outfitting: Outfitting,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let party = arguments.playing.party()?;
    let shown = arguments.playing.wording.presentation();
    let rules = shown.rules;
    let json = arguments.json;
    if let Some(source) = &arguments.source {
        let only = arguments.route.as_deref();
        return match source::open(source, &arguments.playing.tables.load()?)? {
            CliffOrMountain::Cliff(cliff) => routes(View::new(&cliff, shown), party, only, json),
            CliffOrMountain::Mountain(peak) => trek::odds(
                &MountainView::new(&peak, shown),
                &party,
                &arguments.outfitting,
                only,
                json,
            ),
        };
    }
    let no_cliff = Cliff::default();
    let view = View::new(&no_cliff, shown);
    match (arguments.grade, rules.has_classes()) {
        (Some(grade), false) => pitch(view, grade, arguments.down, &party, json),
        (Some(grade), true) => {
            let stage = Stage::pitch(rules, grade, arguments.down)?;
            expedition(view, &[stage], &party, json)
        }
        _ if arguments.classes.is_empty() => Err(Error::new(
            "name a cliff (a share code or a file), or give --grade for one pitch",
        )),
        (None, true) => expedition(view, &arguments.classes, &party, json),
        (None, false) => Err(Error::new("Classes belong to d100 rules: add --rules d100")
            .with_kind(ErrorKind::Conflict)),
    }
}

fn pitch(view: View, grade: i32, down: bool, party: &Party, json: bool) -> Result<()> {
    let odds = PitchOdds::new(view.shown.rules, grade, down, party)?;
    if json {
        return print_json(&odds);
    }
    let report = odds.report(view, grade);
    let mut text = format!("{}\n\n", report.title);
    let figures = [("odds.success", report.success), ("odds.time", report.time)];
    let fatigue = report.fatigue.map(|fatigue| ("odds.fatigue", fatigue));
    for (label, figure) in figures.into_iter().chain(fatigue) {
        text += &format!("  {:9}{figure}\n", words(label));
    }
    let [row, chance, fall] = ["odds.row", "odds.chance", "odds.fall"].map(words);
    let labels = report.falls.iter().map(|(label, ..)| label.chars().count());
    let width = labels.fold(row.chars().count(), usize::max);
    if !report.falls.is_empty() {
        let rule = "─".repeat(width);
        text += &format!("\n  {row:>width$}  {chance:>6}  {fall}\n  {rule}  ──────  ────\n");
    }
    for (label, chance, outcome) in report.falls {
        let margin = format!("  {label:>width$}  {:>6}  ", exactly(chance));
        text += &hanging(&margin, &outcome);
    }
    terminal::print(text)
}

fn expedition(view: View, stages: &[Stage], party: &Party, json: bool) -> Result<()> {
    let odds = Expedition::new(view.shown.rules, stages, party)?;
    if json {
        return print_json(&odds);
    }
    let row = |first: [&str; 3], rest: Vec<String>| {
        Vec::from_iter(first.map(String::from).into_iter().chain(rest))
    };
    let climbers = || odds.climbers.iter();
    let names =
        climbers().map(|one| one.name.clone() + if one.leads { words("odds.leads") } else { "" });
    let mut rows = vec![row(
        ["odds.day", "odds.class", "odds.fall"].map(words),
        names.collect(),
    )];
    let mut done = 0;
    for alike in odds.days.chunk_by(PartialEq::eq) {
        let days = day_numbers(done, alike.len());
        let day = &alike[0];
        let needs = day.needs.iter().map(|needs| format!("{needs}%")).collect();
        rows.push(row([&days, &day.class.to_string(), &day.fall(view)], needs));
        done += alike.len();
    }
    let fails = climbers().map(|climber| exactly(climber.fails));
    let fumbles = climbers().map(|climber| exactly(climber.fumbles));
    rows.push(row([words("odds.ever-fails"), "", ""], fails.collect()));
    rows.push(row([words("odds.ever-fumbles"), "", ""], fumbles.collect()));
    let table = table(&format!("<>>{}", ">".repeat(odds.climbers.len())), &rows);
    let note = hanging("", &odds.note(view));
    terminal::print(format!("{}\n\n{table}\n{note}", words("odds.needs")))
}

fn routes(view: View, party: Party, only: Option<&str>, json: bool) -> Result<()> {
    let game = Game::new(view, party)?;
    let mut best = Vec::new();
    let mut named = Vec::new();
    if let Some(typed) = only {
        best.push(("route", game.odds(&game.itinerary(typed)?, None)));
    } else {
        let survey = game.survey()?;
        best.push(("safest", survey.safest));
        best.push(("fastest", survey.fastest));
        best.push(("easiest", survey.easiest));
        named = survey.routes;
    }
    if json {
        let mut all = json!({
            "name": view.cliff.name, "party": game.party(), "daylight_min": game.daylight_min(),
            "policy": game.policy(), "routes": named,
        });
        best.iter().for_each(|(key, odds)| all[*key] = json!(odds));
        return print_json(&all);
    }
    let mut all = Vec::from_iter(best.iter().map(|(label, odds)| (*label, odds)));
    for odds in &named {
        if best.iter().all(|(_, best)| best != odds) {
            all.push((odds.id.as_deref().unwrap_or_default(), odds));
        }
    }
    terminal::print(listing(view, &game, &all))
}

fn listing(view: View, game: &Game, all: &[(&str, &RouteOdds)]) -> String {
    let daylight = match game.daylight_min() {
        Some(0) => words("odds.dark").into(),
        Some(light) => phrase("odds.daylight", &[("time", &duration(light))]),
        None => words("odds.no-dusk").into(),
    };
    let mut text = heading(view, game.party());
    text += &format!(
        "  {:9}{}, {daylight}\n\n",
        words("odds.start"),
        clock(game.start(0).clock)
    );
    let ways = Vec::from_iter(all.iter().map(|(_, odds)| *odds));
    text += &(comparison(view, all) + "\n");
    for (label, odds) in all {
        let name = odds.id.as_ref().map(|id| view.place(id) + ": ");
        let line = name.unwrap_or_default() + &odds.directions;
        text += &labelled(label, &line);
    }
    format!("{text}\n{}", hanging("", &game.note(&ways)))
}

/// A column that says nothing on this cliff is left out.
fn comparison(view: View, all: &[(&str, &RouteOdds)]) -> String {
    type OddsCell = fn(&RouteOdds) -> Option<String>;
    fn mean(number: f64) -> Option<String> {
        Some(format!("{number:.1}"))
    }
    let columns: [(&str, OddsCell); 10] = [
        ("odds.summit", |odds| Some(percent(odds.summit))),
        ("odds.retreat", |odds| Some(percent(odds.retreat))),
        ("odds.death", |odds| Some(percent(odds.death))),
        ("odds.late", |odds| {
            (odds.late > 0.0).then(|| percent(odds.late))
        }),
        ("odds.diverted", |odds| {
            (odds.diverted > 0.0).then(|| percent(odds.diverted))
        }),
        ("odds.rolls", |odds| mean(odds.rolls)),
        ("odds.falls", |odds| mean(odds.falls)),
        ("odds.alarm", |odds| {
            mean(odds.alarm).filter(|_| odds.alarm > 0.0)
        }),
        ("odds.time", |odds| odds.minutes.map(duration)),
        ("odds.by-dusk", |odds| odds.by_daylight.map(percent)),
    ];
    let is_used = |(_, cell): &(&str, OddsCell)| all.iter().any(|(_, odds)| cell(odds).is_some());
    let columns = Vec::from_iter(columns.into_iter().filter(is_used));
    let titles = columns.iter().map(|(title, _)| match *title {
        "odds.summit" if view.cliff.is_descent() => words("odds.down-and-back"),
        key => words(key),
    });
    let titles = [""].into_iter().chain(titles).chain([words("odds.crux")]);
    let mut rows = vec![Vec::from_iter(titles.map(String::from))];
    for (label, odds) in all {
        let mut row = vec![label.to_string()];
        row.extend(
            columns
                .iter()
                .map(|(_, cell)| cell(odds).unwrap_or("–".into())),
        );
        row.push(format!("{}, {}", odds.crux, view.grade(odds.crux_grade)));
        rows.push(row);
    }
    table(&format!("<{}<", ">".repeat(columns.len())), &rows)
}
