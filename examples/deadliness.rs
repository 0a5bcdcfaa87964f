//! Prints the table in `docs/rules.md`: how the typical party fares on many cliffs of each base Grade.
//!
//! `cargo run --release --example deadliness [CLIFFS] [troika|d100]`

use std::error::Error;
use std::time::{Duration, Instant};

use cragsmith::rules::{RouteOdds, typical_odds};
use cragsmith::{Presentation, Recipe, Tables, View, generate};

fn main() -> Result<(), Box<dyn Error>> {
    let cliffs: u32 = std::env::args()
        .nth(1)
        .map_or(Ok(40), |typed| typed.parse())?;
    let shown = Presentation {
        rules: std::env::args()
            .nth(2)
            .as_deref()
            .unwrap_or("troika")
            .parse()?,
        ..Presentation::default()
    };
    let (tables, mut times) = (Tables::built_in(), Vec::<Duration>::new());
    println!(
        "| base Grade | party | leads rolled | falls | summit | retreat | death | median hours |\n{}|",
        "|---".repeat(8)
    );
    for grade in 1..=6 {
        let mut odds = Vec::new();
        for seed in 0..cliffs.into() {
            let cliff = generate(
                &Recipe {
                    seed,
                    grade: Some(grade),
                    ..Recipe::default()
                },
                &tables,
            )?;
            let start = Instant::now();
            odds.push(typical_odds(View::new(&cliff, shown))?);
            times.push(start.elapsed());
        }
        for (at, party) in ["fresh", "pressed"].into_iter().enumerate() {
            let mean = |of: fn(&RouteOdds) -> f64| {
                odds.iter().map(|both| of(&both[at])).sum::<f64>() / f64::from(cliffs)
            };
            let [rolled, summit, retreat, death] = [
                mean(|o| o.rolled),
                mean(|o| o.summit),
                mean(|o| o.retreat),
                mean(|o| o.death),
            ]
            .map(|share| share * 100.0);
            let mut minutes: Vec<_> = odds.iter().filter_map(|both| both[at].minutes).collect();
            minutes.sort_unstable();
            let (falls, hours) = (
                mean(|o| o.falls),
                minutes
                    .get(minutes.len() / 2)
                    .map_or(f64::NAN, |m| f64::from(*m) / 60.0),
            );
            println!(
                "| {grade} | {party} | {rolled:.0}% | {falls:.2} | {summit:.1}% | {retreat:.1}% | {death:.1}% | {hours:.1} |"
            );
        }
    }
    times.sort_unstable();
    let [median, slow] = [50, 95].map(|centile| times[times.len() * centile / 100]);
    println!("\nA key's odds take {median:.1?} (median), and {slow:.1?} at the 95th centile.");
    Ok(())
}
