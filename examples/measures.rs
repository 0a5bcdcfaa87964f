//! Measures fresh default cliffs of each theme: their size, the length of their keys, and their choice of routes.
//!
//!     cargo run --release --example measures -- [down] [CLIFFS] [FIRST_SEED] [CLIMBS_OF_EACH_WAY]
//!
//! With `down` they are descents, and each climb is down and back.

#[path = "../tests/suite/census.rs"]
mod census;
#[allow(dead_code)]
#[path = "../tests/suite/recipes.rs"]
mod recipes;

use census::{Census, MOST_WORDS};
use cragsmith::{Recipe, Tables, generate};
use rayon::prelude::*;

fn main() {
    let is_down = std::env::args().nth(1).is_some_and(|word| word == "down");
    let argument = |n: usize, default| {
        std::env::args()
            .nth(n + usize::from(is_down))
            .map_or(default, |typed| typed.parse().expect("a number"))
    };
    let count: u64 = argument(1, 200);
    let first = argument(2, 0);
    let runs = argument(3, 400) as usize;
    let tables = Tables::built_in();
    for (theme, first) in tables
        .themes()
        .into_iter()
        .zip((first..).step_by(count as usize))
    {
        let count_one = |seed| {
            let recipe = Recipe {
                seed,
                theme: Some(theme.clone()),
                ..if is_down {
                    recipes::descent(seed)
                } else {
                    Recipe::default()
                }
            };
            Census::climbing(&generate(&recipe, &tables).expect("a default cliff"), runs)
        };
        let census: Census = (first..first + count).into_par_iter().map(count_one).sum();
        let percent = |part: f64| 100.0 * part / census.cliffs;
        println!("{theme}, seeds {first} to {}", first + count - 1);
        let brief = format!("% of keys with at most {MOST_WORDS} words");
        for (figure, measure) in [
            (
                percent(census.dilemmas),
                "% where the quickest way has 0.3 more falls, and the surest takes a fifth longer",
            ),
            (
                percent(census.rolled),
                "% where the quickest way calls for a roll",
            ),
            (
                percent(census.safe),
                "% where the safest way kills in under 5% of climbs",
            ),
            (
                percent(census.example_sized),
                "% with 9 to 13 stances and 14 to 20 pitches",
            ),
            (census.stances / census.cliffs, "stances"),
            (census.pitches / census.cliffs, "pitches"),
            (
                100.0 * census.junctions / census.stances,
                "% of stances with three or more pitches",
            ),
            (
                census.ordinary_m / census.ordinary,
                "m from end to end of an ordinary pitch",
            ),
            (census.words / census.cliffs, "words in the key"),
            (percent(census.brief), &brief),
        ] {
            println!("{figure:8.1} {measure}");
        }
    }
}
