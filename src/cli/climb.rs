//! `cragsmith climb`: one ascent, with every question, roll and clock reading.

use std::ffi::OsString;

use cragsmith::front::reports::phrase;
use cragsmith::mountain::MountainView;
use cragsmith::rules::{Game, Line, Member, Status};
use cragsmith::view::duration;
use cragsmith::{Result, View, recipe};
use serde_json::json;

use super::mountain::trek::{self, Outfitting};
use super::options::fresh_seed;
use super::party::{Playing, heading};
use super::report::{count, hanging, print_json, route_and_dice};
use super::source::{self, CliffOrMountain};
use super::terminal;

pub const EXAMPLES: &str = "Examples:
  cragsmith climb output/my-cliff
  cragsmith climb output/my-cliff --route R2 --climbers 2 --no time --seed 7
  cragsmith climb output/my-cliff --rules d100 --roll-each pitch";

#[derive(clap::Args)]
pub struct Arguments {
    /// The cliff or mountain, as for `open`
    #[arg(value_name = "CODE|FILE")]
    source: OsString,
    /// safest, fastest, easiest, a route's id or name, or pitches such as P1,P4,P7. On a descent, P4:fix leaves a
    /// rope there, and `,pull` or `,bold` can follow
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
    #[command(flatten)]
    outfitting: Outfitting,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let party = arguments.playing.party()?;
    let seed = arguments.seed.as_deref().map(recipe::seed);
    let seed = seed.map_or_else(fresh_seed, Ok)?;
    let tables = arguments.playing.tables.load()?;
    let cliff = match source::open(&arguments.source, &tables)? {
        CliffOrMountain::Cliff(cliff) => cliff,
        CliffOrMountain::Mountain(peak) => {
            let view = MountainView::new(&peak, arguments.playing.wording.presentation());
            return trek::climb(
                &view,
                &party,
                &arguments.outfitting,
                &arguments.route,
                seed,
                &tables,
                arguments.json,
            );
        }
    };
    let view = View::new(&cliff, arguments.playing.wording.presentation());
    let game = Game::new(view, party)?;
    let itinerary = game.itinerary(&arguments.route)?;
    let (climb, log) = game.play(&itinerary, seed);
    let status = game.situation(&climb)?.status;
    let pitches = game.pitches(&itinerary);
    if arguments.json {
        return print_json(&json!({
            "name": cliff.name, "seed": seed.to_string(), "pitches": pitches, "ending": climb.ending(),
            "late": climb.late, "minutes": climb.minutes(), "falls": climb.falls, "alarm": climb.alarm,
            "status": status, "log": log,
        }));
    }
    let mut text =
        heading(view, game.party()) + &route_and_dice(&game.directions(&itinerary), seed);
    text += &(diary(&log) + "\n");
    text += &phrase(
        "climb.verdict",
        &[
            ("verdict", &game.verdict(&climb)),
            ("time", &duration(climb.minutes())),
            ("falls", &count(climb.falls as i32, "fall")),
        ],
    );
    terminal::print(text + "\n" + &roll_call(&status))
}

/// A paragraph for each pitch, with the clock in the margin wherever it has moved.
fn diary(log: &[Line]) -> String {
    let mut text = String::new();
    let mut last = None::<&Line>;
    for line in log {
        let opens = last.is_none_or(|last| last.kind != "swaps")
            && [
                "swaps",
                "sets-off",
                "walks",
                "abseils",
                "abseils-fixed",
                "bivouacs",
            ]
            .contains(&line.kind.as_str());
        if last.is_some_and(|last| last.day != line.day) {
            text += &format!("\n{}\n", phrase("climb.day", &[("day", &line.day)]));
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
    let line = |member: &Member| match member.state {
        "fit" => format!("  {}: {}\n", member.name, member.vitals),
        "dead" | "snatched" => format!("  {}: {}\n", member.name, member.state),
        state => format!("  {}: {state}, {}\n", member.name, member.vitals),
    };
    let gear = [
        (status.ropes, "rope"),
        (status.pitons, "piton"),
        (status.provisions, "meal"),
    ];
    let left = gear.map(|(number, noun)| count(number, noun)).join(", ");
    let left = phrase("climb.left", &[("gear", &left)]);
    status.climbers.iter().map(line).collect::<String>() + &format!("  {left}\n")
}
