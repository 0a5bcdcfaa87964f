//! Measures ranges in each theme: repeats within two hexes, plots and names that come twice, and going round.
//!
//!     cargo run --release --example ranges -- [SEEDS] [FIRST_SEED] [MAP...]
//!
//! With no map, it rolls one of 24 by 18 hexes for each seed. The themes take turns.

#[path = "../tests/suite/range_census.rs"]
mod range_census;

use cragsmith::range::{HexMap, Plan, Range, Reading};
use cragsmith::{Recipe, Result, Tables};
use range_census::RangeCensus;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let mut number = |default| {
        arguments
            .next()
            .map_or(default, |it| it.parse().expect("a number"))
    };
    let (count, first): (u64, u64) = (number(4), number(0));
    let mut maps = Vec::from_iter(arguments.map(Some));
    if maps.is_empty() {
        maps.push(None);
    }
    let tables = Tables::built_in();
    let themes = tables.themes();
    let reading = &Reading::default();
    for path in &maps {
        for (seed, theme) in (first..first + count).zip(themes.iter().cycle()) {
            let map = match path {
                Some(path) => HexMap::read(&std::fs::read(path).expect("a map"), reading)?,
                None => HexMap::roll(24, 18, seed, reading)?,
            };
            let recipe = Recipe {
                seed,
                theme: Some(theme.clone()),
                ..Recipe::default()
            };
            let range = Range::new(
                map,
                "",
                &Plan {
                    recipe,
                    ..Plan::default()
                },
            );
            let map = path.as_deref().unwrap_or("a rolled map");
            println!(
                "{map}, seed {seed}, {theme}: {} massifs",
                range.massifs.len()
            );
            print(&RangeCensus::of(&range, &tables));
        }
    }
    Ok(())
}

fn print(census: &RangeCensus) {
    for (part, whole, measure) in [
        (
            census.sharing_an_entry,
            census.pairs,
            "pairs within two hexes share a stocked entry",
        ),
        (
            census.sharing_an_approach,
            census.pairs,
            "pairs within two hexes share an approach",
        ),
        (
            census.walked_round,
            census.cliffs,
            "cliffs are quicker to go round",
        ),
        (
            census.passes_walked_round,
            census.passes,
            "passes are quicker to go round",
        ),
        (
            census.plots_again,
            census.sites,
            "sites have an earlier one's plot",
        ),
        (
            census.claims_again,
            census.sites,
            "sites have an earlier one's cause and holder",
        ),
        (
            census.causes_again,
            census.sites,
            "sites have an earlier one's cause",
        ),
        (
            census.names_again,
            census.cliffs,
            "cliffs have an earlier one's name",
        ),
        (
            census.rhymes,
            census.cliffs,
            "names end as the one before does",
        ),
        (
            census.on_errands,
            census.cliffs,
            "cliffs start or end an errand",
        ),
    ] {
        println!("  {part:4} of {whole:4} {measure}");
    }
}
