//! `cragsmith climb`: one ascent, with every question, roll and clock reading.

use std::ffi::OsString;

use cragsmith::rules::{Ending, Game, Line, Member, Status};
use cragsmith::view::duration;
use cragsmith::{Result, View, recipe};
use serde_json::json;

use super::options::fresh_seed;
use super::party::Playing;
use super::report::{count, hanging, heading, print_json};
use super::{source, terminal};

pub const EXAMPLES: &str = "Examples:
  cragsmith climb output/my-cliff
  cragsmith climb output/my-cliff --route R2 --climbers 2 --no time --seed 7
  cragsmith climb output/my-cliff --rules d100 --roll-each pitch";

#[derive(clap::Args)]
pub struct Arguments {
    /// The cliff, as for `open`
    #[arg(value_name = "CODE|FILE")]
    source: OsString,
    /// safest, fastest, easiest, a route's id or name, or pitches such as P1,P4,P7
    #[arg(long, default_value = "safest")]
    route: String,
    /// A number or any words, for the dice. The same seed gives the same climb
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Print the climb as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    playing: Playing,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (party, cliff) = (
        arguments.playing.party.load()?,
        source::cliff(
            &arguments.source,
            &arguments.playing.tables.load_for_any_edition()?,
        )?,
    );
    let view = View::new(&cliff, arguments.playing.wording.presentation());
    let game = Game::new(view, party)?;
    let (way, seed) = (
        game.way(&arguments.route)?,
        arguments
            .seed
            .as_deref()
            .map(recipe::seed)
            .map_or_else(fresh_seed, Ok)?,
    );
    let (climb, log) = game.play(&way, seed);
    let (status, pitches, ending) = (
        game.situation(&climb)?.status,
        game.pitches(&way),
        climb.ending(),
    );
    if arguments.json {
        let (name, seed, minutes, falls) =
            (&cliff.name, seed.to_string(), climb.minutes(), climb.falls);
        return print_json(&json!({
            "name": name, "seed": seed, "pitches": pitches, "ending": ending, "minutes": minutes, "falls": falls,
            "status": status, "log": log,
        }));
    }
    let verdict = match ending {
        Ending::Summit => "The summit",
        Ending::Retreat => "No summit",
        Ending::Death => "Not everyone comes home",
    };
    let mut text = heading(view, game.party()) + &hanging("  Route    ", &pitches.join(", "));
    text += &format!("  Dice     --seed {seed}\n{}\n", diary(&log));
    text += &format!(
        "{verdict}, after {} and {}.\n",
        duration(climb.minutes()),
        count(climb.falls as i32, "fall")
    );
    terminal::print(text + &roll_call(&status))
}

/// A paragraph for each pitch, with the clock in the margin wherever it has moved.
fn diary(log: &[Line]) -> String {
    let (mut text, mut last) = (String::new(), None::<&Line>);
    for line in log {
        let opens = last.is_none_or(|last| last.kind != "swaps")
            && ["swaps", "sets-off", "walks", "abseils", "bivouacs"].contains(&line.kind);
        if last.is_some_and(|last| last.day != line.day) {
            text += &format!("\nDay {}\n", line.day);
        } else if opens || last.is_none() {
            text += "\n";
        }
        let moved =
            opens || last.is_none_or(|last| (last.day, &last.clock) != (line.day, &line.clock));
        text += &hanging(
            &format!("  {:7}", if moved { &line.clock } else { "" }),
            &line.text,
        );
        last = Some(line);
    }
    text
}

fn roll_call(status: &Status) -> String {
    let line = |Member {
                    name,
                    health,
                    full_health,
                    luck,
                    state,
                    ..
                }: &Member| match (*state, luck) {
        ("fit", Some(luck)) => format!(
            "  {name}: {health} of {full_health} {}, Luck {luck}\n",
            status.health_noun
        ),
        ("fit", None) => format!(
            "  {name}: {health} of {full_health} {}\n",
            status.health_noun
        ),
        _ => format!("  {name}: {state}\n"),
    };
    let gear = [
        (status.ropes, "rope"),
        (status.pitons, "piton"),
        (status.provisions, "provision"),
    ];
    let left = gear.map(|(number, noun)| count(number, noun)).join(", ");
    status.climbers.iter().map(line).collect::<String>() + &format!("  Left: {left}\n")
}
