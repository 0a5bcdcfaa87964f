//! Reads many keys of each theme for repeats, slips, misfits, rows that never come up, and likeness.
//!
//!     cargo run --release --example proofread -- [CLIFFS] [THEME] [FILE_OF_TABLES]...

#[path = "../tests/support/misfits.rs"]
mod misfits;
#[path = "../tests/support/reading.rs"]
mod reading;

use std::collections::{BTreeMap, BTreeSet};

use cragsmith::cliff::{
    Climate, Feature, PitchKind, RockKind, Shape, StanceKind, Steepness, Stocking,
};
use cragsmith::dice::Stream;
use cragsmith::tables::Source;
use cragsmith::{Recipe, Result, Tables, generate, share};

/// Tables that are weighed, not drawn from.
const WEIGHED: &str = "climate rock shape base-grade altitude daylight feature weather-edges fork";
/// Tables that only a range rolls on. The tests reach every row of these.
const OF_A_RANGE: &str = "rumour rumour-teller rumour-board rumour-source range-name range-word";
/// How the names of a massif's tables start.
const OF_A_MASSIF: &str = "massif- hex- peak- town- landform- power";
/// The tables whose rows stock a stance.
const STOCKING: [&str; 7] = [
    "legend",
    "lure",
    "lair",
    "post",
    "set-piece",
    "trap",
    "thread",
];
const MOST_SHOWN: usize = 25;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let count = arguments
        .next()
        .map_or(1000, |count| count.parse().expect("a number of cliffs"));
    let only = arguments.next().filter(|theme| theme != "all");
    let read = |name: String| Source {
        text: std::fs::read_to_string(&name).expect("a file of tables"),
        name,
    };
    let tables = &Tables::with(&Vec::from_iter(arguments.map(read)))?;
    let themes = tables
        .themes()
        .into_iter()
        .filter(|theme| only.as_ref().is_none_or(|only| only == theme));
    let readings: Result<Vec<_>> = std::thread::scope(|scope| {
        let readers = Vec::from_iter(
            themes.map(|theme| scope.spawn(move || read_theme(&theme, count, tables))),
        );
        readers
            .into_iter()
            .map(|reader| reader.join().expect("a theme is read without a panic"))
            .collect()
    });
    let mut drawn = BTreeSet::new();
    for (page, rows) in readings? {
        print!("{page}");
        drawn.extend(rows);
    }
    let mut unseen = BTreeMap::new();
    let is_skipped = |table: &str| {
        WEIGHED
            .split(' ')
            .chain(OF_A_RANGE.split(' '))
            .any(|name| name == table)
    };
    for batch in tables.all().filter(|batch| !is_skipped(&batch.table)) {
        if OF_A_MASSIF
            .split(' ')
            .any(|start| batch.table.starts_with(start))
            || batch.when.contains("#massif")
        {
            continue;
        }
        let is_read = only.as_ref().is_none_or(|only| *only == batch.theme);
        for row in batch
            .rows()?
            .1
            .iter()
            .filter(|row| is_read && !drawn.contains(&row.key()))
        {
            unseen.insert(
                format!("{} {}: {:.70}", batch.theme, batch.table, row.gist()),
                1,
            );
        }
    }
    println!("\nnot checked, since they are weighed: {WEIGHED}");
    println!("not checked, since only a range rolls on them: {OF_A_RANGE}, and a massif's");
    print!("{}", report("rows that never came up", unseen, usize::MAX));
    Ok(())
}

/// The report on one theme, and the rows that its default, unusual and sketched cliffs drew.
fn read_theme(theme: &str, count: u64, tables: &Tables) -> Result<(String, BTreeSet<u32>)> {
    let mut drawn = BTreeSet::new();
    let mut refusals = BTreeMap::new();
    let page = proofread(theme, count, tables, &mut drawn)?;
    for seed in 0..count {
        drawn.extend(
            generate(&unusual(theme, seed), tables)?
                .origin
                .memory
                .rows(),
        );
        match share::open_file(sketched(theme, seed).as_bytes(), tables) {
            Ok(opened) => drawn.extend(opened.cliff.origin.memory.rows()),
            Err(error) => *refusals.entry(format!("seed {seed}: {error}")).or_default() += 1,
        }
    }
    Ok((
        page + &report("sketches that were refused", refusals, MOST_SHOWN),
        drawn,
    ))
}

/// Default cliffs of one theme.
fn proofread(
    theme: &str,
    count: u64,
    tables: &Tables,
    drawn: &mut BTreeSet<u32>,
) -> Result<String> {
    let mut repeats = BTreeMap::new();
    let mut slips = BTreeMap::new();
    let mut skies = BTreeMap::new();
    let mut names = BTreeSet::new();
    let mut runs = Vec::new();
    let mut sums = [0; 5];
    for seed in 0..count {
        let cliff = generate(
            &Recipe {
                seed,
                theme: Some(theme.into()),
                ..Recipe::default()
            },
            tables,
        )?;
        cliff.check()?;
        reading::repeats(&cliff)
            .into_iter()
            .for_each(|repeat| *repeats.entry(repeat).or_default() += 1);
        [reading::slips(&cliff), misfits::misfits(&cliff)]
            .concat()
            .into_iter()
            .for_each(|slip| *slips.entry(slip).or_default() += 1);
        skies
            .entry(cliff.environs.climate)
            .or_insert_with(|| reading::fair_and_storm(&cliff.weather));
        runs.push(reading::runs(&cliff));
        drawn.extend(cliff.origin.memory.rows());
        let stocked = cliff.stances.iter().filter(|stance| stance.stocked).count();
        let ruled = cliff
            .pitches
            .iter()
            .filter(|pitch| !pitch.conditions.is_empty() || !pitch.specials.is_empty())
            .count();
        let counts = [
            cliff.stances.len(),
            stocked,
            cliff.pitches.len(),
            ruled,
            cliff.threads.len(),
        ];
        sums = std::array::from_fn(|at| sums[at] + counts[at]);
        names.insert(cliff.name);
    }
    let [stances, stocked, pitches, ruled, threads] = sums.map(|sum| sum as f64 / count as f64);
    let sky = |(climate, (fair, storm)): (Climate, (f64, f64))| {
        format!("{climate} {:.0}/{:.0}", fair * 100.0, storm * 100.0)
    };
    let page = [
        format!("\n{theme}, {count} default cliffs\n"),
        format!(
            "  {:.1}% of names differ\n",
            100.0 * names.len() as f64 / count as f64
        ),
        format!(
            "  two cliffs share {:.2}% of their five-word runs\n",
            100.0 * reading::overlap(&runs)
        ),
        format!(
            "  {stocked:.1} of {stances:.1} stances stocked, {ruled:.1} of {pitches:.1} pitches with a rule"
        ),
        format!(", {threads:.1} threads\n"),
        format!(
            "  % fair/storm: {}\n",
            Vec::from_iter(skies.into_iter().map(sky)).join(", ")
        ),
        format!(
            "  of a tenth cliff's stocked entries, {:.1}% were on the nine before",
            100.0 * staleness(theme, count, tables, false)?
        ),
        format!(
            ", and {:.1}% if it is rolled with no seed\n",
            100.0 * staleness(theme, count, tables, true)?
        ),
        report("sentences that came twice on a cliff", repeats, MOST_SHOWN),
        report("slips and misfits", slips, MOST_SHOWN),
    ];
    Ok(page.concat())
}

/// Over one long run of cliffs, the share of each one's stocked entries that were on the nine before it.
fn staleness(theme: &str, count: u64, tables: &Tables, is_avoiding: bool) -> Result<f64> {
    let mut stocked = BTreeSet::new();
    for batch in STOCKING
        .into_iter()
        .flat_map(|table| tables.batches(table, theme))
    {
        stocked.extend(batch.rows()?.1.iter().map(|row| row.key()));
    }
    let mut plots = Vec::new();
    let mut earlier = Vec::<BTreeSet<u32>>::new();
    let mut stale = 0;
    let mut all = 0;
    for seed in 0..count {
        let mut recipe = Recipe {
            seed,
            theme: Some(theme.into()),
            ..Recipe::default()
        };
        if is_avoiding {
            recipe = recipe.avoiding(&plots, tables)?;
        }
        let cliff = generate(&recipe, tables)?;
        let entries = &cliff.origin.memory.rows() & &stocked;
        if let Some(nine) = earlier.last_chunk::<9>() {
            stale += entries
                .iter()
                .filter(|entry| nine.iter().any(|old| old.contains(entry)))
                .count();
            all += entries.len();
        }
        plots.splice(..0, cliff.plot.map(|plot| plot.id));
        earlier.push(entries);
    }
    Ok(stale as f64 / all.max(1) as f64)
}

/// The cliffs that only options give, where the rarer rows belong.
fn unusual(theme: &str, seed: u64) -> Recipe {
    let nth = |step: u64, of: usize| (seed / step) as usize % of;
    let mut recipe = Recipe {
        seed: seed + (1 << 32),
        theme: Some(theme.into()),
        ..Recipe::default()
    };
    recipe.rock = Some(RockKind::ALL[nth(1, 8)]);
    recipe.climate = Some(Climate::ALL[nth(8, 8)]);
    recipe.shape = Some(Shape::ALL[nth(1, 5)]);
    recipe.height_m = Some([40, 110, 160, 240, 130, 120, 100][nth(1, 7)]);
    recipe.grade = Some(nth(3, 6) as u8 + 1);
    recipe.stocking = Stocking::ALL[nth(1, 11).saturating_sub(8)];
    recipe.locale.wooded = nth(1, 13) == 0;
    recipe.locale.label = (nth(1, 17) == 0).then(|| "Wolf Pass".into());
    recipe
}

/// A small sketch, with the stances, pitches and unnamed ends that rolled cliffs seldom or never have.
fn sketched(theme: &str, seed: u64) -> String {
    fn any<T: Copy>(dice: &mut Stream, all: &[T]) -> T {
        all[dice.below(all.len())]
    }
    let dice = &mut Stream::new(seed).fork(theme);
    let rock = any(dice, RockKind::ALL);
    let climate = any(dice, Climate::ALL);
    let shape = any(dice, Shape::ALL);
    let mut toml = format!(
        "seed = {seed}\ntheme = '{theme}'\nrock = '{rock}'\nclimate = '{climate}'\nshape = '{shape}'\n"
    );
    if dice.chance(0.2) {
        toml += "foot.text = 'It starts here.'\nsummit.text = 'It ends here.'\n";
    }
    // Level, upright and slanting pitches, to both sides.
    let places = [[14, 10], [34, 10], [34, 24], [14, 24], [28, 38], [16, 50]];
    for at in places {
        toml += &format!(
            "[[stance]]\nat = {at:?}\nkind = '{}'\n",
            any(dice, StanceKind::ALL)
        );
    }
    let ids = ["ground", "S1", "S2", "S3", "S4", "S5", "S6", "summit"];
    for ends in ids.windows(2) {
        let grade = dice.below(8) + 1;
        let hidden = dice.chance(0.1);
        toml += &format!(
            "[[pitch]]\nfrom = '{}'\nto = '{}'\ngrade = {grade}\nhidden = {hidden}\n",
            ends[0], ends[1]
        );
        toml += &if dice.chance(0.3) {
            format!("kind = '{}'\n", any(dice, PitchKind::ALL))
        } else {
            format!(
                "feature = '{}'\nsteepness = '{}'\n",
                any(dice, Feature::ALL),
                any(dice, Steepness::ALL)
            )
        };
    }
    toml
}

fn report(heading: &str, counts: BTreeMap<String, usize>, most: usize) -> String {
    let heading = format!("  {} {heading}\n", counts.len());
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| usize::MAX - count);
    counts
        .iter()
        .take(most)
        .fold(heading, |page, (text, count)| {
            page + &format!("    {count} x {text}\n")
        })
}
