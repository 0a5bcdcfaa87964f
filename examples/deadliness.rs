//! Prints the table in `docs/rules.md`: how each system's typical party fares on default cliffs.
//!
//! `cargo run --release --example deadliness [CLIFFS] [BASE GRADE]`

use std::error::Error;
use std::time::Instant;

use cragsmith::rules::{RouteOdds, typical_odds};
use cragsmith::view::Rules;
use cragsmith::{Presentation, Recipe, Tables, View, generate};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let count: u64 = arguments.next().map_or(Ok(40), |typed| typed.parse())?;
    let grade = arguments.next().map(|typed| typed.parse()).transpose()?;
    let tables = Tables::built_in();
    let roll = |seed| {
        let recipe = Recipe {
            seed,
            grade,
            ..Recipe::default()
        };
        generate(&recipe, &tables)
    };
    let cliffs = (0..count).map(roll).collect::<Result<Vec<_>, _>>()?;
    println!(
        "| rules | party | rolls | falls | summit | too late | turned back | death | median hours |"
    );
    println!("{}|", "|---".repeat(9));
    let mut times = Vec::new();
    for &rules in Rules::ALL {
        let shown = Presentation {
            rules,
            ..Presentation::default()
        };
        let mut odds = Vec::new();
        for cliff in &cliffs {
            let start = Instant::now();
            odds.push(typical_odds(View::new(cliff, shown))?);
            times.push(start.elapsed());
        }
        for (at, party) in ["fresh", "pressed"].into_iter().enumerate() {
            let own = Vec::from_iter(odds.iter().map(|both| &both[at]));
            println!("| {} | {party} | {} |", rules.name(), cells(&own));
        }
    }
    times.sort_unstable();
    let [median, slow] = [50, 95].map(|centile| times[times.len() * centile / 100]);
    println!("\nA key's odds take {median:.1?} (median), and {slow:.1?} at the 95th centile.");
    Ok(())
}

fn cells(all: &[&RouteOdds]) -> String {
    let mean =
        |of: fn(&RouteOdds) -> f64| all.iter().map(|odds| of(odds)).sum::<f64>() / all.len() as f64;
    let share = |of| format!("{:.1}%", 100.0 * mean(of));
    let mut minutes = Vec::from_iter(all.iter().filter_map(|odds| odds.minutes));
    minutes.sort_unstable();
    let median = minutes.get(minutes.len() / 2);
    [
        format!("{:.1}", mean(|odds| odds.rolls)),
        format!("{:.2}", mean(|odds| odds.falls)),
        share(|odds| odds.summit),
        share(|odds| odds.late),
        share(|odds| odds.retreat - odds.late),
        share(|odds| odds.death),
        median.map_or("–".into(), |minutes| {
            format!("{:.1}", f64::from(*minutes) / 60.0)
        }),
    ]
    .join(" | ")
}
