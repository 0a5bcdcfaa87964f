//! The facts of 25 cliffs, in `tests/catalogue.snap`. If one changes, share codes would give different cliffs:
//! raise the edition, then accept the new facts with `INSTA_UPDATE=always cargo test catalogue`.

use std::fmt::Write;

use cragsmith::{Recipe, Tables, generate};

use crate::recipes;

#[test]
fn the_catalogue_of_seeds_is_unchanged() {
    let tables = Tables::built_in();
    let mut facts = format!("built-in tables: {:016x}\n", tables.digest());
    let defaults = (1..=13).map(|seed| Recipe {
        seed,
        ..Recipe::default()
    });
    for recipe in defaults.chain((14..=25).map(|seed| recipes::any(seed, 400.0))) {
        let cliff = generate(&recipe, &tables).unwrap();
        let place = &cliff.environs;
        let stances: Vec<_> = cliff
            .stances
            .iter()
            .take(6)
            .map(|s| format!("{} {} at {},{}", s.id, s.name, s.x_m, s.y_m))
            .collect();
        writeln!(facts, "\n{}  {}", cliff.code.as_ref().unwrap(), cliff.name).unwrap();
        writeln!(
            facts,
            "  {} {} {} {}, {} x {} m, base Grade {}",
            place.theme,
            place.climate,
            place.rock,
            place.shape,
            place.height_m,
            place.width_m,
            place.base_grade
        )
        .unwrap();
        writeln!(
            facts,
            "  {} stances, {} pitches, {} hexes",
            cliff.stances.len(),
            cliff.pitches.len(),
            cliff.hexes.len()
        )
        .unwrap();
        writeln!(facts, "  {}", stances.join("; ")).unwrap();
        for route in &cliff.routes {
            let grades: String = route
                .pitches
                .iter()
                .map(|id| cliff.pitch(id).unwrap().grade.to_string())
                .collect();
            writeln!(facts, "  {} {}: Grades {grades}", route.id, route.name).unwrap();
        }
        writeln!(
            facts,
            "  all of cliff.json: {:016x}",
            xxhash_rust::xxh3::xxh3_64(cliff.to_json().as_bytes())
        )
        .unwrap();
    }
    insta::with_settings!({snapshot_path => "..", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("catalogue", facts);
    });
}
