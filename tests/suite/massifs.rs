//! A range as one country: its powers, ways through, great peaks and errands, and how little it repeats.

use std::collections::BTreeSet;

use cragsmith::cliff::{Special, Stocking};
use cragsmith::front::scene::Figure;
use cragsmith::mountain::Mountain;
use cragsmith::range::{CliffHex, HexMap, Overview, Plan, REACH, Range, Reading};
use cragsmith::recipe::{Landform, Tenure};
use cragsmith::{Presentation, Recipe, Tables, View, share};

use crate::range_census::RangeCensus;

const THEMES: [&str; 4] = ["classic", "weird", "grim", "expedition"];

fn plan(seed: u64, theme: &str) -> Plan {
    let recipe = Recipe {
        seed,
        theme: Some(theme.into()),
        ..Recipe::default()
    };
    Plan {
        recipe,
        ..Plan::default()
    }
}

fn read(map: &str, plan: &Plan) -> Range {
    Range::new(
        HexMap::read(map.as_bytes(), &Reading::default()).unwrap(),
        "test",
        plan,
    )
}

/// A map of grass, with a block of mountains one hex in from its edges.
fn block(columns: u32, rows: u32) -> String {
    let hexes = (0..columns + 2).flat_map(|column| (0..rows + 2).map(move |row| (column, row)));
    let line = |(column, row)| {
        let is_inside = (1..=columns).contains(&column) && (1..=rows).contains(&row);
        format!(
            "{column:02}{row:02} {}\n",
            if is_inside { "mountain" } else { "grass" }
        )
    };
    hexes.map(line).collect()
}

#[test]
fn neighbours_do_not_repeat_and_are_seldom_quicker_to_go_round() {
    let tables = Tables::built_in();
    for (seed, theme) in (1..).zip(THEMES) {
        let map = block(9, 4) + "0500-0505 road\n";
        let census = RangeCensus::of(&read(&map, &plan(seed, theme)), &tables);
        let is_fresh = census.sharing_an_entry * 20 <= census.pairs
            && census.sharing_an_approach * 10 <= census.pairs
            && census.plots_again + census.claims_again + census.names_again + census.rhymes == 0
            && census.causes_again * 4 <= census.sites;
        let is_in_the_way = census.walked_round * 10 <= census.cliffs
            && census.passes >= 4
            && census.passes_walked_round == 0;
        let leads_on = census.on_errands * 10 >= census.cliffs * 8;
        assert!(is_fresh && is_in_the_way && leads_on, "{theme}: {census:?}");
    }
}

#[test]
fn every_theme_has_powers_for_seven_massifs_and_a_whole_first_page() {
    let tables = Tables::built_in();
    for theme in THEMES {
        let range = read(&block(40, 36), &plan(5, theme));
        let lore = range.lore(&tables).unwrap();
        let powers = lore.massifs.iter().flat_map(|massif| &massif.powers);
        assert!(
            BTreeSet::from_iter(powers.map(|it| &it.name)).len() >= 21,
            "{theme}"
        );
        let guide = range
            .guide(usize::MAX, &lore, &tables, Presentation::default())
            .unwrap();
        for massif in &lore.massifs {
            assert!(!massif.name.is_empty() && !massif.powers.is_empty());
        }
        assert_eq!(guide.matches("Met in a hex").count(), lore.massifs.len());
        assert!(
            guide.contains("<th>d12</th>") && !guide.contains(['[', '{']),
            "{theme}"
        );
    }
}

#[test]
fn an_errand_is_the_same_at_both_ends_and_each_code_opens_alone() {
    let tables = Tables::built_in();
    let range = read(
        &(block(4, 3) + "0000 village \"Ambry\"\n"),
        &plan(2, "classic"),
    );
    let lore = range.lore(&tables).unwrap();
    let made = |hex: &CliffHex| {
        let cliff = range.cliff(hex, &tables).unwrap();
        assert!(
            share::open_code(cliff.code.as_ref().unwrap(), &tables)
                .unwrap()
                .cliff
                == cliff
        );
        assert_eq!(cliff.origin.memory.names["near-town"], "Ambry");
        cliff
    };
    let errands = range
        .mountains
        .iter()
        .filter_map(|it| Some((it, it.part()?.errand_to.as_ref()?)));
    let errands = Vec::from_iter(errands.take(3));
    assert_eq!(errands.len(), 3);
    for (start, end) in errands {
        let end = range.mountain(&end.hex).unwrap();
        let (first, last) = (made(start), made(end));
        let called = |name: &str, hex: &CliffHex| {
            format!("{} ({}, ", name.trim_start_matches("The "), hex.hex)
        };
        assert!(first.lure.secret.0.contains(&called(&last.name, end)));
        let told = last
            .threads
            .iter()
            .find(|it| it.secret.0.contains(&called(&first.name, start)));
        assert!(strsim::sorensen_dice(&told.unwrap().secret.0, &first.lure.secret.0) > 0.7);
        let power = &lore.power_of(start).unwrap().name;
        assert!(first.plot.unwrap().secret.0.contains(&power[1..]));
    }
}

#[test]
fn a_light_cliff_has_only_what_fits_it_and_points_only_to_what_is_there() {
    let tables = Tables::built_in();
    let plan = Plan {
        stocked: Some(0.0),
        ..plan(3, "expedition")
    };
    let range = read(&block(6, 5), &plan);
    for hex in &range.mountains {
        let cliff = range.cliff(hex, &tables).unwrap();
        assert!(!cliff.environs.text.0.contains(", to the cliff"));
        for pitch in &cliff.pitches {
            assert!(cliff.is_descent() || !pitch.specials.contains(&Special::Doubtful));
            assert!(!pitch.text.0.contains("**tide**"), "{}", hex.hex);
        }
        let badge = &cliff.origin.memory.names["our-badge"];
        let mut exits = cliff.stances.iter().flat_map(|stance| &stance.exits);
        assert!(!exits.any(|exit| exit.text.0.contains(badge)), "{badge}");
        let has_errand = hex.part().is_some_and(|part| part.errand_to.is_some());
        assert!(!has_errand || !cliff.lure.secret.is_empty());
    }
}

#[test]
fn the_gazetteer_leads_a_site_with_its_story_and_names_cliffs_within_sentences() {
    let tables = Tables::built_in();
    let range = read(&block(3, 2), &plan(1, "weird"));
    let (lore, shown) = (range.lore(&tables).unwrap(), Presentation::default());
    let (mut listed, mut stories) = (Vec::new(), Vec::new());
    for hex in &range.mountains {
        let mut cliff = range.cliff(hex, &tables).unwrap();
        cliff.name = "The Sulk".into();
        let view = View::new(&cliff, shown);
        if cliff.environs.stocking == Stocking::Full {
            stories.push(view.plain(&cliff.legend.text));
        }
        listed.push(range.list(hex, &lore, view));
    }
    let gazetteer = range.gazetteer(&listed, &listed, &lore, &tables, shown);
    let text = gazetteer.unwrap().markdown();
    assert!(!stories.is_empty());
    for story in stories {
        assert!(text.contains(&format!("site:** {story}")), "{story}");
    }
    assert!(text.contains("[the Sulk (") && !text.contains("[The Sulk ("));
}

#[test]
fn roads_and_rivers_make_ways_through_and_the_highest_hex_is_a_mountain() {
    let tables = Tables::built_in();
    let map = block(5, 3) + "0100-0104 trail\n0401-0404 river\n";
    let range = read(
        &map,
        &Plan {
            stocked: Some(0.0),
            ..plan(1, "grim")
        },
    );
    let forms = ["0102", "0401", "0402"].map(|hex| range.mountain(hex).unwrap().landform());
    assert_eq!(forms, [Landform::Pass, Landform::Fall, Landform::Gorge]);
    let tenure = range.mountain("0102").unwrap().claim().unwrap().tenure;
    assert!(matches!(tenure, Tenure::Toll | Tenure::Seat));

    let sheet =
        "Hex,Terrain,Altitude\n0101,mountain,2000\n0102,mountain,5200\n0201,mountain,3100\n";
    let lore = read(sheet, &plan(1, "grim")).lore(&tables).unwrap();
    let peak = lore.massifs.iter().find_map(|it| it.peak.as_ref()).unwrap();
    let mountain = Mountain::roll(&peak.recipe, &tables).unwrap();
    assert_eq!((&*peak.hex, mountain.height_m), ("0102", 5200));
    assert_eq!(
        (&mountain.name, mountain.code.as_ref()),
        (&peak.name, Some(&peak.code))
    );
}

#[test]
fn an_edit_changes_no_cliff_beyond_its_reach() {
    for seed in 0..6 {
        let map = block(44, 8);
        let whole = read(&map, &plan(seed, "weird"));
        let edited = read(
            &map.replace("0404 mountain", "0404 town"),
            &plan(seed, "weird"),
        );
        let place = whole.mountain("0404").unwrap().part().unwrap().at;
        let pairs = edited
            .mountains
            .iter()
            .map(|it| (it, whole.mountain(&it.hex).unwrap()));
        let changed = pairs.filter(|(now, before)| now.recipe != before.recipe);
        let furthest = changed
            .map(|(now, _)| now.part().unwrap().at.steps(place))
            .max();
        assert!(furthest.is_some_and(|steps| steps <= REACH), "{furthest:?}");
    }
}

#[test]
fn the_players_map_is_the_same_whoever_holds_the_range() {
    let tables = Tables::built_in();
    let draw = |label: &str, plan: &Plan| {
        let map = block(5, 4) + &format!("0000 village \"Ambry\"\n0605 forest \"{label}\"\n");
        let range = read(&map, plan);
        let lore = range.lore(&tables).unwrap();
        let overview = Overview::new(&range);
        let shown = Presentation::default();
        [overview.scene(shown, &lore), overview.players(shown, &lore)]
    };
    let [referees, players] = draw("Lich's Tomb", &plan(3, "classic"));
    let bare = Plan {
        stocking: Some(Stocking::Bare),
        ..plan(3, "classic")
    };
    let [unheld, same] = draw("Hidden Gold", &bare);
    assert!(players.svg(None) == same.svg(None) && referees.svg(None) != unheld.svg(None));
    let is_town = |it: &Figure| matches!(it, Figure::Text(words) if words.text == "Ambry");
    assert!(players.plate.iter().any(is_town));
}
