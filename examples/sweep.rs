//! Rolls many cliffs across every option and size, and checks each guarantee.
//!
//! `cargo run --release --example sweep -- 20000 [DRAWN] [FIRST_SEED]`: DRAWN of them are also printed on every default sheet.
//! With `down` before the numbers, all are descents.
//! With `mountains` before the numbers, it rolls mountains, opens their cruxes and plays an expedition on each.

#[path = "../tests/suite/recipes.rs"]
mod recipes;

use std::process::ExitCode;
use std::sync::Mutex;

use cragsmith::cliff::Way;
use cragsmith::mountain::{
    Mountain, MountainGame, MountainPress, MountainSheet, MountainView, Outfit,
};
use cragsmith::press::{Press, Sheet};
use cragsmith::rules::Party;
use cragsmith::view::{Rules, Style};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};
use rayon::prelude::*;

fn main() -> ExitCode {
    let [is_mountains, is_down] = ["mountains", "down"]
        .map(|word| std::env::args().nth(1).is_some_and(|typed| typed == word));
    let argument = |n: usize, default| {
        std::env::args()
            .nth(n + usize::from(is_mountains || is_down))
            .map_or(default, |typed| typed.parse().expect("a number"))
    };
    let count: u64 = argument(1, 20_000);
    let drawn = argument(2, 0);
    let first = argument(3, 0);
    let tables = Tables::built_in();
    let heaviest = Mutex::new(0);
    let faults = |seed: u64| -> cragsmith::Result<Vec<String>> {
        if is_mountains {
            return mountain_faults(seed, seed - first < drawn, &tables);
        }
        let is_default = seed.is_multiple_of(3);
        let recipe = match (is_default, is_down) {
            (true, true) => recipes::descent(seed / 3),
            (true, false) => Recipe {
                seed,
                ..Recipe::default()
            },
            (false, _) => Recipe {
                way: is_down.then_some(Way::Down),
                ..recipes::any(seed, 1500.0)
            },
        };
        let cliff = generate(&recipe, &tables)?;
        cliff.check()?;

        if seed - first < drawn {
            let biggest = print(&cliff, seed)?;
            let mut heaviest = heaviest.lock().unwrap();
            *heaviest = biggest
                .min(if is_default { usize::MAX } else { 0 })
                .max(*heaviest);
        }
        let mut faults = cliff.broken_guarantees();
        let asked = cliff.origin.recipe.landmark.and_then(|choice| choice.0);
        if asked.is_some() && asked != cliff.landmark.as_ref().map(|landmark| landmark.kind) {
            faults.push("the landmark that was asked for is missing".into());
        }
        Ok(faults)
    };
    let fails = |seed: &u64| {
        let found = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            faults(*seed).unwrap_or_else(|error| vec![error.to_string()])
        }));
        let found = found.unwrap_or_else(|_| vec!["panicked".into()]);
        found
            .iter()
            .for_each(|fault| println!("seed {seed}: {fault}"));
        !found.is_empty()
    };
    let failures = (first..first + count).into_par_iter().filter(fails).count();

    let things = if is_mountains { "mountains" } else { "cliffs" };
    println!("{count} {things}, {drawn} drawn, {failures} failed.");
    if drawn > 0 && !is_mountains {
        println!(
            "The heaviest PNG of a default cliff is {:.2} MB.",
            heaviest.into_inner().unwrap() as f64 / 1e6
        );
    }
    ExitCode::from(u8::from(failures > 0))
}

/// Prints every default sheet, and gives the size of the heaviest picture.
fn print(cliff: &Cliff, seed: u64) -> cragsmith::Result<usize> {
    let rules = Rules::ALL[seed as usize % 4];
    let style = Style::ALL[usize::from(seed.is_multiple_of(5))];
    let press = Press::new(View::new(
        cliff,
        Presentation {
            rules,
            style,
            ..Presentation::default()
        },
    ));
    Sheet::ALL
        .iter()
        .filter(|sheet| sheet.is_default())
        .try_fold(0, |heaviest, sheet| {
            let bytes = press.print(*sheet)?.len();
            Ok(if sheet.word().ends_with(".png") {
                bytes.max(heaviest)
            } else {
                heaviest
            })
        })
}

fn mountain_faults(seed: u64, is_drawn: bool, tables: &Tables) -> cragsmith::Result<Vec<String>> {
    const MOST_PAGES: usize = 8;
    let mountain = Mountain::roll(&recipes::any_mountain(seed), tables)?;
    let mut faults = mountain.broken_guarantees();
    if Mountain::from_json(&mountain.to_json())? != mountain {
        faults.push("its file gives another mountain".into());
    }
    for code in mountain.legs.iter().flat_map(|leg| &leg.cliff) {
        let cliff = cragsmith::share::open_code(code, tables)?.cliff;
        cliff.check()?;
        let broken = cliff.broken_guarantees().into_iter();
        faults.extend(broken.map(|fault| format!("the crux {code}: {fault}")));
    }
    let shown = Presentation {
        rules: Rules::ALL[seed as usize % 4],
        style: Style::ALL[usize::from(seed.is_multiple_of(5))],
        ..Presentation::default()
    };
    let view = MountainView::new(&mountain, shown);
    let game = MountainGame::new(&view, &Party::default(), Outfit::default())?;
    let courses = game.courses();
    game.play_with_cruxes(&courses[seed as usize / 4 % courses.len()], seed, tables)?;
    let press = MountainPress::new(&view);
    if press.key().markdown().contains(['{', '}']) {
        faults.push("its key has a mark that was not worded".into());
    }
    for sheet in MountainSheet::ALL
        .iter()
        .filter(|it| is_drawn && it.is_default())
    {
        let pages = String::from_utf8_lossy(&press.print(*sheet)?)
            .matches("/MediaBox")
            .count();
        faults.extend((pages > MOST_PAGES).then(|| format!("its booklet has {pages} pages")));
    }
    Ok(faults)
}
