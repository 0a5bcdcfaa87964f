//! `cragsmith odds`: a party's chances on one pitch, on a list of days, or on a cliff's routes.

use std::ffi::OsString;

use cragsmith::rules::{Expedition, Game, Party, PitchOdds, RouteOdds, Stage, percent};
use cragsmith::view::{Rules, clock, duration};
use cragsmith::{Cliff, Error, ErrorKind, Result, View};
use serde_json::json;

use super::party::Playing;
use super::report::{hanging, heading, print_json, table};
use super::{source, terminal};

pub const EXAMPLES: &str = "Examples:
  cragsmith odds --grade 6 --skill 4 --ranks 2 --luck 9 --no light,time
  cragsmith odds output/my-cliff --party party.toml
  cragsmith odds output/my-cliff --route R1 --no conditions
  cragsmith odds --rules d100 --classes 4,4,5ax4,4,4 --climb 90,70 --oxygen";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["source", "grade", "classes"]))]
pub struct Arguments {
    /// The cliff, as for `open`
    #[arg(value_name = "CODE|FILE")]
    source: Option<OsString>,
    /// Only this route: safest, fastest, easiest, a route's id or name, or pitches such as P1,P4,P7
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
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (party, shown, json) = (
        arguments.playing.party.load()?,
        arguments.playing.wording.presentation(),
        arguments.json,
    );
    shown.rules.check_playable()?;
    match (&arguments.source, arguments.grade, shown.rules) {
        (Some(source), ..) => {
            let cliff = source::cliff(source, &arguments.playing.tables.load_for_any_edition()?)?;
            routes(
                View::new(&cliff, shown),
                party,
                arguments.route.as_deref(),
                json,
            )
        }
        (_, Some(grade), Rules::Troika) => {
            let odds = PitchOdds::new(grade, arguments.down, &party)?;
            if json {
                print_json(&odds)
            } else {
                pitch(View::new(&Cliff::default(), shown), grade, &party, &odds)
            }
        }
        (_, Some(grade), _) => expedition(&[Stage::pitch(grade, arguments.down)?], &party, json),
        _ if arguments.classes.is_empty() => Err(Error::new(
            "name a cliff (a share code or a file), or give --grade for one pitch",
        )),
        (.., Rules::D100) => expedition(&arguments.classes, &party, json),
        _ => Err(Error::new("Classes belong to d100 rules: add --rules d100")
            .with_kind(ErrorKind::Conflict)),
    }
}

fn exactly(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}

fn pitch(view: View, grade: i32, party: &Party, odds: &PitchOdds) -> Result<()> {
    let leader = party.leader();
    let mut text = format!("Grade {grade}");
    if !odds.no.is_empty() {
        let nos: Vec<_> = odds.no.iter().map(|no| no.word()).collect();
        text += &format!(
            ", raised to {} (no to {})",
            odds.raised_grade,
            nos.join(", ")
        );
    }
    text += &format!(
        ", against Skill Total {} and Luck {}\n\n",
        leader.skill_total(),
        leader.luck
    );
    let success = if odds.automatic {
        "automatic".into()
    } else {
        exactly(odds.success) + " at each attempt"
    };
    let (lead, second) = (duration(odds.leader_min), duration(odds.second_min));
    text +=
        &format!("  Success  {success}\n  Time     {lead} to lead, {second} for each follower\n");
    text += &format!("  Fatigue  {} damage to the leader\n", odds.fatigue);
    let mut falls = vec![(
        "",
        odds.hangs,
        "Luck holds: hangs unhurt, halfway up.".to_owned(),
    )];
    for row in &view.fall_table().rows {
        let chance = row[0]
            .0
            .parse()
            .ok()
            .and_then(|number| odds.fall_rows.get(&number));
        falls.extend(chance.map(|chance| (row[0].0.as_str(), *chance, view.plain(&row[1]))));
    }
    falls.push((
        "",
        odds.snatched,
        "Carried off by a giant flying predator.".into(),
    ));
    falls.retain(|(_, chance, _)| *chance > 0.0);
    if !falls.is_empty() {
        text += "\n  Row  Chance  Fall\n  ───  ──────  ────\n";
    }
    for (row, chance, outcome) in falls {
        text += &hanging(&format!("  {row:>3}  {:>6}  ", exactly(chance)), &outcome);
    }
    terminal::print(text)
}

fn expedition(stages: &[Stage], party: &Party, json: bool) -> Result<()> {
    let odds = Expedition::new(stages, party)?;
    if json {
        return print_json(&odds);
    }
    let row = |first: [&str; 3], rest: Vec<String>| {
        first.map(String::from).into_iter().chain(rest).collect()
    };
    let names = odds
        .climbers
        .iter()
        .map(|climber| climber.name.clone() + if climber.leads { " (leads)" } else { "" });
    let (mut rows, mut done): (Vec<Vec<String>>, _) =
        (vec![row(["Day", "Class", "Fall"], names.collect())], 0);
    for alike in odds.days.chunk_by(PartialEq::eq) {
        let (day, first, last) = (&alike[0], done + 1, done + alike.len());
        let days = if first == last {
            first.to_string()
        } else {
            format!("{first}–{last}")
        };
        let needs = day.needs.iter().map(|needs| format!("{needs}%")).collect();
        rows.push(row(
            [
                &days,
                &day.class.to_string(),
                &format!("{} ft", day.fall_ft),
            ],
            needs,
        ));
        done = last;
    }
    rows.push(row(
        ["Ever fails", "", ""],
        odds.climbers
            .iter()
            .map(|climber| exactly(climber.fails))
            .collect(),
    ));
    rows.push(row(
        ["Ever fumbles", "", ""],
        odds.climbers
            .iter()
            .map(|climber| exactly(climber.fumbles))
            .collect(),
    ));
    let held = if odds.rope_breaks {
        "breaks a 1930s rope".into()
    } else {
        format!("does {}", odds.roped_fall_damage)
    };
    let note = format!(
        "Someone fails at least once: {}. A roped fall of {} ft {held}, if the partner holds it. These odds are \
         exact, for climbers who stay unhurt; 96 or more always fails.",
        exactly(odds.anyone_fails),
        odds.roped_fall_ft,
    );
    let table = table(&format!("<>>{}", ">".repeat(odds.climbers.len())), &rows);
    terminal::print(format!(
        "What each climber must roll\n\n{table}\n{}",
        hanging("", &note)
    ))
}

fn routes(view: View, party: Party, only: Option<&str>, json: bool) -> Result<()> {
    let game = Game::new(view, party)?;
    let (best, named) = match only {
        Some(typed) => (
            vec![("route", game.odds(&game.way(typed)?, None))],
            Vec::new(),
        ),
        None => {
            let survey = game.survey()?;
            (
                vec![
                    ("safest", survey.safest),
                    ("fastest", survey.fastest),
                    ("easiest", survey.easiest),
                ],
                survey.routes,
            )
        }
    };
    if json {
        let (name, daylight_min) = (&view.cliff.name, game.daylight_min());
        let mut all = json!({"name": name, "party": game.party(), "daylight_min": daylight_min, "policy": game.policy(), "routes": named});
        best.iter().for_each(|(key, odds)| all[*key] = json!(odds));
        return print_json(&all);
    }
    let daylight = game
        .daylight_min()
        .map(|light| format!("with {} of daylight left", duration(light)));
    let mut text = heading(view, game.party());
    text += &format!(
        "  Start    {}, {}\n\n",
        clock(game.start(0).clock),
        daylight.as_deref().unwrap_or("with no dusk to race")
    );

    let others = named
        .iter()
        .filter(|odds| best.iter().all(|(_, best)| best != *odds));
    let others = others.map(|odds| (odds.id.as_deref().unwrap_or_default(), odds));
    let all: Vec<_> = best
        .iter()
        .map(|(label, odds)| (*label, odds))
        .chain(others)
        .collect();
    let mut rows = vec![
        [
            "", "Summit", "Retreat", "Death", "Falls", "Time", "By dusk", "Crux",
        ]
        .map(String::from)
        .into(),
    ];
    rows.extend(all.iter().map(|(label, odds)| row(view, label, odds)));
    text += &(table("<>>>>>><", &rows) + "\n");
    for (label, odds) in &all {
        let name = odds
            .id
            .as_ref()
            .map(|id| view.place(id) + ": ")
            .unwrap_or_default();
        text += &hanging(&format!("  {label:9}"), &(name + &odds.pitches.join(", ")));
    }
    let margin = all
        .iter()
        .map(|(_, odds)| odds.margin * 100.0)
        .fold(0.0, f64::max);
    let note = format!(
        "From {} simulated climbs of each route; chances are within {:.1} points, 19 times in 20. Time is the median \
         of the climbs that top out, nights included. {}",
        all[0].1.runs,
        (margin * 10.0).ceil() / 10.0,
        game.policy(),
    );
    terminal::print(format!("{text}\n{}", hanging("", &note)))
}

fn row(view: View, label: &str, odds: &RouteOdds) -> Vec<String> {
    let mut row = vec![label.to_owned()];
    row.extend([odds.summit, odds.retreat, odds.death].map(percent));
    row.push(format!("{:.1}", odds.falls));
    row.extend(
        [odds.minutes.map(duration), odds.by_daylight.map(percent)]
            .map(|cell| cell.unwrap_or("–".into())),
    );
    row.push(format!("{}, {}", odds.crux, view.grade(odds.crux_grade)));
    row
}
