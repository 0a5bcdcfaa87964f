//! The tables that only a range rolls on.

use cragsmith::cliff::{Climate, Stocking};
use cragsmith::range::{HexMap, Plan, Range, Reading, roll_title};
use cragsmith::tables::Source;
use cragsmith::{Presentation, Recipe, Tables, View, generate};

#[test]
fn every_rumour_and_range_name_can_come_up() {
    // A range keeps no record of its rows, so each is given a tag that shows in the text.
    let mut file: toml::Table = include_str!("../../tables/rumours.toml").parse().unwrap();
    let mut tags = Vec::new();
    for row in file
        .iter_mut()
        .flat_map(|(_, rows)| rows.as_array_mut().unwrap())
    {
        let tag = format!("row{}x", tags.len());
        tags.push((tag.clone(), row.to_string()));
        *row = format!("{} {tag}", row.as_str().unwrap()).into();
    }
    file.insert(
        "replace".into(),
        Vec::from_iter(file.keys().cloned()).into(),
    );
    let tables = Tables::with(&[Source {
        name: "tagged.toml".into(),
        text: file.to_string(),
    }])
    .unwrap();

    let mut said = String::new();
    for seed in 0..60 {
        let climate = [Climate::Coastal, Climate::Desert, Climate::Arctic][seed as usize % 3];
        let recipe = Recipe {
            seed,
            climate: Some(climate),
            height_m: Some(45),
            ..Recipe::default()
        };
        said += &roll_title(&recipe, &tables).unwrap();
        let map = HexMap::read(
            b"0101 mountain\n0102 mountain\n0201 mountain\n0202 mountain\n",
            &Reading::default(),
        );
        let range = Range::new(
            map.unwrap(),
            "test",
            &Plan {
                recipe,
                stocking: Some(Stocking::Full),
                stocked: None,
            },
        );
        let lore = &range.lore(&tables).unwrap();
        let listings = Vec::from_iter(range.mountains.iter().map(|mountain| {
            range.list(
                mountain,
                lore,
                View::new(
                    &generate(&mountain.recipe, &tables).unwrap(),
                    Presentation::default(),
                ),
            )
        }));
        said += &range
            .gazetteer(&listings, &listings, lore, &tables, Presentation::default())
            .unwrap()
            .markdown();
    }
    let said = said.to_lowercase();
    tags.retain(|(tag, _)| !said.contains(tag));
    assert!(tags.is_empty(), "{tags:#?}");
}
