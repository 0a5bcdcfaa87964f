//! Whole mountains: what every one has, its code and file, the article's two examples, and the game.

use std::collections::BTreeSet;

use cragsmith::cliff::{Climate, Prose};
use cragsmith::mountain::{
    Loads, Mountain, MountainGame, MountainPress, MountainRecipe, MountainSheet, MountainView,
    Order, Outfit, Sky, Stride, TrekOdds, Whereabouts,
};
use cragsmith::rules::{Game, Party, Position};
use cragsmith::view::Rules;
use cragsmith::{Presentation, Tables, View, share};
use serde_json::{Value, json};

use crate::desk::Desk;

const THEMES: [&str; 4] = ["weird", "classic", "expedition", "grim"];
const K2: &str = include_str!("../../examples/k2.toml");
const MATTERHORN: &str = include_str!("../../examples/matterhorn.toml");
const STORED: &str = include_str!("../mountains/format-1.json");

fn roll(seed: u64, height_m: Option<u16>, days: Option<u8>) -> Mountain {
    let recipe = MountainRecipe {
        seed,
        height_m,
        days,
        theme: Some(THEMES[seed as usize % 4].into()),
        ..MountainRecipe::default()
    };
    Mountain::roll(&recipe, &Tables::built_in()).unwrap()
}

fn open(text: &str) -> cragsmith::Result<Mountain> {
    Mountain::open_file(text.as_bytes(), &Tables::built_in()).unwrap()
}

fn view(mountain: &Mountain, rules: Rules) -> MountainView<'_> {
    let shown = Presentation {
        rules,
        ..Presentation::default()
    };
    MountainView::new(mountain, shown)
}

fn k2_team() -> Party {
    let follower = "[[climber]]\nclimb = 70\n".repeat(3);
    Party::from_toml(&format!(
        "oxygen = true\nspacing_ft = 20\n[[climber]]\nclimb = 90\n{follower}"
    ))
    .unwrap()
}

fn usual_odds(mountain: &Mountain, party: &Party, outfit: Outfit) -> TrekOdds {
    let view = view(mountain, Rules::D100);
    let game = MountainGame::new(&view, party, outfit).unwrap();
    game.odds(&game.courses()[0])
}

#[test]
fn every_mountain_has_its_camps_routes_and_plot_and_takes_the_days_asked_for() {
    let mut plots = BTreeSet::new();
    for seed in 0..140 {
        let days = 3 + (seed / 4 % 28) as u8;
        let mountain = roll(seed, Some(1000 + (seed * 1999 % 8001) as u16), Some(days));
        assert_eq!(mountain.broken_guarantees(), [""; 0], "{seed}");
        let down = mountain.routes.last().unwrap();
        plots.insert(mountain.plot.id.clone());

        let view = view(&mountain, Rules::ALL[seed as usize / 4 % 4]);
        let key = MountainPress::new(&view).key().markdown();
        assert!(!key.contains(['{', '}']), "{seed}: {key}");
        let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
        let walk = 2 * mountain.legs[0].days as usize;
        assert_eq!(
            game.plan(&game.courses()[0]).len() - walk,
            usize::from(days),
            "{seed}"
        );
        let by_abseil = game.course(&format!("R2,{}", down.id)).unwrap();
        for course in game.courses().iter().chain([&by_abseil]) {
            let (trek, log) = game.play(course, seed);
            assert!(trek.day < 200 && !log.is_empty(), "{seed}");
        }
    }
    assert!(plots.len() > 80, "{}", plots.len());
}

#[test]
fn a_code_gives_its_mountain_and_is_never_taken_for_a_cliffs() {
    let tables = Tables::built_in();
    let parts = ["c3", "L2", "plot", "name", "encounters"].map(String::from);
    let first = roll(u64::MAX, Some(6200), Some(9));
    let again = first.rerolled(&parts, &tables).unwrap();
    assert!(
        first.camps[2] != again.camps[2]
            && first.plot.id != again.plot.id
            && first.name != again.name
    );
    assert_eq!(
        (&first.camps[3], &first.legs[2]),
        (&again.camps[3], &again.legs[2])
    );
    for mountain in [first, again] {
        let code = mountain.code.clone().unwrap();
        assert_eq!(
            Mountain::open_code(&format!("https://example.org/#{code}"), &tables),
            Some(Ok(mountain.clone()))
        );
        assert_eq!(open(&mountain.to_json()), Ok(mountain));
        assert!(
            share::open_code(&code, &tables)
                .unwrap_err()
                .to_string()
                .contains("mountain's code")
        );
    }
}

#[test]
fn a_crux_is_a_cliff_of_the_mountains_rock_height_and_story() {
    let tables = Tables::built_in();
    for mountain in [
        roll(1, Some(1000), None),
        roll(2, Some(9000), None),
        roll(3, None, None)
            .rerolled(&["plot".into()], &tables)
            .unwrap(),
        open(K2).unwrap(),
    ] {
        for leg in mountain.legs.iter().filter(|leg| leg.cliff.is_some()) {
            let code = leg.cliff.as_ref().unwrap();
            assert!(Mountain::open_code(code, &tables).is_none());
            let cliff = share::open_code(code, &tables).unwrap().cliff;
            let [from, to] = [&leg.from, &leg.to].map(|end| mountain.camp(end).unwrap().altitude_m);
            assert!((from..=to).contains(&cliff.environs.altitude_m));
            assert_eq!(
                (&cliff.name, cliff.environs.rock, &cliff.environs.theme),
                (&leg.name, mountain.rock, &mountain.theme)
            );
            // Only the marks for the mountain and its camps are worded otherwise.
            let has_words_of = |told: &Prose, whole: &Prose| {
                let mut pieces = whole.0.split(['{', '}']).step_by(2);
                pieces.all(|piece| told.0.contains(piece.trim()))
            };
            let plot = &mountain.plot;
            let steep = plot.finds.iter().find(|find| {
                find.at.contains(&leg.id) && find.scene.name != plot.finds[1].scene.name
            });
            let steep = &steep.unwrap().scene;
            assert!(has_words_of(&cliff.lure.text, &plot.text), "{code}");
            assert!(
                has_words_of(&cliff.legend.secret, &plot.rivals.secret),
                "{code}"
            );
            assert!(
                cliff
                    .stances
                    .iter()
                    .any(|stance| has_words_of(&stance.secret, &steep.secret)),
                "{code}"
            );
            cliff.check().unwrap();
        }
    }
}

#[test]
fn a_stored_file_opens_whole_and_an_edit_is_kept_or_explained() {
    let stored = open(STORED).unwrap();
    assert!(stored.code.is_some() && stored.to_json() == STORED.replace("\r\n", "\n"));
    let edited = |path: &str, to: Value| {
        let mut json: Value = serde_json::from_str(STORED).unwrap();
        *json.pointer_mut(path).unwrap() = to;
        open(&json.to_string())
    };
    let renamed = edited("/camps/2/name", "Ours".into()).unwrap();
    assert_eq!((&renamed.code, &renamed.camps[2].name[..]), (&None, "Ours"));
    let rerolled = renamed
        .rerolled(&["plot".into()], &Tables::built_in())
        .unwrap();
    assert_eq!((rerolled.code, &rerolled.camps[2].name[..]), (None, "Ours"));
    for (path, to, words) in [
        ("/format", Value::from(2), "newer"),
        ("/legs/1/class", 9.into(), "leg L2: class is 9"),
        ("/legs/1/days", 1.2.into(), "whole or half days"),
        ("/legs/1/to", "C99".into(), "no camp `C99`"),
        ("/routes/0/legs/0", "L3".into(), "route R1"),
        ("/camps/1/shelter", "igloo".into(), "hut, tents, bivouac"),
    ] {
        let message = edited(path, to).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_crux_follows_its_edited_leg_unless_it_is_the_referees_own() {
    let tables = &Tables::built_in();
    let mut mountain = roll(3, None, None);
    let at = mountain.legs.iter().position(|it| it.cliff.is_some());
    let at = at.unwrap();
    let crux = |mountain: &Mountain| {
        let reopened = Mountain::from_json(&mountain.to_json()).unwrap();
        let code = reopened.legs[at].cliff.as_ref().unwrap();
        share::open_code(code, tables).unwrap().cliff
    };
    mountain.legs[at].name = "Our Wall".into();
    let [easy, hard] = [3, 5].map(|class| {
        mountain.legs[at].class = class;
        crux(&mountain)
    });
    assert_eq!(hard.name, "Our Wall");
    assert!(easy.environs.base_grade < hard.environs.base_grade);

    mountain.legs[at].cliff = Some("1R3B-RDMW-W5YV".into());
    assert_eq!(crux(&mountain).code, mountain.legs[at].cliff);
}

#[test]
fn the_articles_two_mountains_give_its_days_and_its_numbers() {
    let days = |sketch: &str, party: &Party| {
        let plan = usual_odds(&open(sketch).unwrap(), party, Outfit::default()).plan;
        Vec::from_iter(plan.iter().map(|day| (day.class, day.needs[1])))
    };
    let guided = Party::from_toml("[[climber]]\nclimb = 90\n[[climber]]\nclimb = 60").unwrap();
    assert_eq!(
        days(MATTERHORN, &guided),
        [(2, None), (4, Some(100)), (2, None)]
    );
    let k2 = days(K2, &k2_team());
    let climbing = [
        (4, 105),
        (4, 105),
        (5, 95),
        (5, 95),
        (5, 95),
        (5, 95),
        (4, 105),
        (4, 105),
    ];
    assert_eq!(
        k2[14..22],
        climbing.map(|(class, needs)| (class, Some(needs)))
    );
    assert_eq!(k2.len(), 36);
}

#[test]
fn a_giant_kills_about_one_in_four_and_an_alp_seldom_anyone() {
    let odds = |mountain: Mountain| usual_odds(&mountain, &k2_team(), Outfit::default());
    for giant in [open(K2).unwrap(), roll(3, Some(8611), None)].map(odds) {
        assert!(
            (0.18..0.32).contains(&giant.death)
                && giant.retreat > giant.death
                && giant.summit > 0.1,
            "{giant:?}"
        );
    }
    for alp in [open(MATTERHORN).unwrap(), roll(3, Some(4478), None)].map(odds) {
        assert!(alp.death < 0.02 && alp.summit > 0.6, "{alp:?}");
    }
}

#[test]
fn oxygen_matters_on_a_giant() {
    let k2 = open(K2).unwrap();
    let without = Party {
        oxygen: false,
        ..k2_team()
    };
    assert_eq!(usual_odds(&k2, &without, Outfit::default()).summit, 0.0);
}

#[test]
fn a_storm_pins_the_party_which_eats_and_then_starves() {
    let k2 = open(K2).unwrap();
    let view = view(&k2, Rules::Fifth);
    let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
    let mut trek = game.start(1);
    trek.at = Whereabouts::Camp(2);
    trek.used_to_m = 7000;
    trek.carried = Loads { food: 1, oxygen: 0 };
    trek.skies = vec![Sky::Storm, Sky::Fair, Sky::Fair];
    let onward = Order {
        strides: vec![Stride { leg: 2, up: true }; 2],
        ..Order::default()
    };
    let before = trek.clone();
    assert_eq!(
        game.act(&mut trek, &onward).unwrap_err().to_string(),
        "nobody climbs in a storm"
    );
    assert_eq!(trek, before);
    let choices = game.morning(&trek, &Order::default()).unwrap().choices;
    assert_eq!(
        Vec::from_iter(choices.iter().map(|choice| choice.is_allowed)),
        [false, false, true]
    );
    let hungry = |lines: Vec<cragsmith::mountain::TrekLine>| {
        lines.iter().filter(|line| line.kind == "hunger").count()
    };
    assert_eq!(hungry(game.act(&mut trek, &Order::default()).unwrap()), 0);
    assert_eq!(hungry(game.act(&mut trek, &Order::default()).unwrap()), 4);
}

#[test]
fn a_party_carries_its_hurts_and_gear_into_a_crux_and_out_again() {
    let k2 = open(K2).unwrap();
    let view = view(&k2, Rules::Troika);
    let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
    let leg = k2.legs.iter().rposition(|leg| leg.cliff.is_some()).unwrap();
    let mut trek = game.start(1);
    trek.at = Whereabouts::Camp(leg);
    trek.skies = vec![Sky::Fair; 3];
    trek.carried = Loads { food: 5, oxygen: 3 };
    trek.climbers[0].health = -1;
    trek.climbers[2].health = 11;
    trek.ropes = 5;
    trek.pitons = 3;
    let mut order = Order {
        strides: vec![Stride { leg, up: true }; 2],
        ..Order::default()
    };
    let start = game.start_crux(&trek, &order, &Tables::built_in()).unwrap();
    let mut climb = start.climb;
    let healths = Vec::from_iter(climb.climbers.iter().map(|body| body.health));
    assert_eq!(
        healths,
        [trek.climbers[1].health, 11, trek.climbers[3].health]
    );
    assert_eq!([climb.ropes, climb.pitons], [5, 3]);
    let on_cliff = Game::new(View::new(&start.cliff, view.shown), start.party).unwrap();
    on_cliff.situation(&climb).unwrap();

    climb.climbers[2].health = -1;
    climb.ropes = 4;
    climb.pitons = 0;
    for (at, camp) in [(Position::Ground, leg), (Position::Summit, leg + 1)] {
        climb.at = at;
        order.crux = Some(climb.clone());
        let mut after = trek.clone();
        game.act(&mut after, &order).unwrap();
        assert_eq!([after.ropes, after.pitons], [4, 0]);
        assert!(!after.is_alive(0) && !after.is_alive(3));
        assert_eq!(after.at, Whereabouts::Camp(camp));
        // That climb was of three, and two are left.
        assert!(game.act(&mut after, &order).is_err());
    }
}

#[test]
fn a_simulated_party_climbs_its_crux_pitch_by_pitch_in_every_system() {
    for (seed, rules) in (0..).zip(Rules::ALL) {
        let mountain = roll(seed, Some(3000), None);
        let view = view(&mountain, *rules);
        let game = MountainGame::new(&view, &Party::default(), Outfit::default()).unwrap();
        let (_, log) = game
            .play_with_cruxes(&game.courses()[0], 1, &Tables::built_in())
            .unwrap();
        let count = |kind| log.iter().filter(|line| line.kind == kind).count();
        assert!(count("pitch") > 0 && count("crux-climbed") <= 1, "{log:?}");
        assert!(count("crux-climbed") + count("crux-failed") > 0);
    }
}

#[test]
fn fresh_mountains_avoid_recent_plots() {
    let tables = Tables::built_in();
    let mut recent: Vec<String> = Vec::new();
    for seed in 0..9 {
        let recipe = MountainRecipe {
            seed,
            ..MountainRecipe::default()
        };
        let mountain = Mountain::roll(&recipe.avoiding(&recent, &tables).unwrap(), &tables);
        recent.insert(0, mountain.unwrap().plot.id);
    }
    let quests = BTreeSet::from_iter(recent.iter().map(|id| id.split('-').next()));
    assert!(quests.len() >= 8, "{recent:?}");
}

#[test]
fn a_peak_with_no_ice_speaks_of_none() {
    let tables = Tables::built_in();
    for seed in 0..60 {
        let recipe = MountainRecipe {
            seed,
            height_m: Some(2400),
            climate: Some(
                [Climate::Desert, Climate::Jungle, Climate::Temperate][seed as usize % 3],
            ),
            theme: Some(THEMES[seed as usize % 4].into()),
            ..MountainRecipe::default()
        };
        let mountain = Mountain::roll(&recipe, &tables).unwrap();
        assert_eq!(mountain.code, Some(recipe.code(&tables)));
        let text = json!([
            mountain.plot,
            mountain.camps,
            mountain.legs,
            mountain.routes,
            mountain.bands
        ]);
        let text = text.to_string().to_lowercase();
        let icy = [
            "ice",
            "snow",
            "glacier",
            "crevasse",
            "crevasses",
            "avalanche",
            "frozen",
        ];
        let word = text
            .split(|c: char| !c.is_alphabetic())
            .find(|word| icy.contains(word));
        assert_eq!(word, None, "{seed}: {text}");
    }
}

#[test]
fn the_published_schema_of_a_mountain_is_true() {
    crate::cliff_file::refresh("docs/mountain.schema.json", Mountain::schema);
    let published = std::fs::read_to_string(crate::cliff_file::path("docs/mountain.schema.json"));
    assert!(
        published.unwrap().lines().eq(Mountain::schema().lines()),
        "run: REFRESH=1 cargo test --test suite schema"
    );
}

/// If this changes after a release, codes would give different mountains: freeze that edition, and raise it.
#[test]
fn the_catalogue_of_mountains_is_unchanged() {
    let tables = Tables::built_in();
    let line = |seed: u64| {
        let recipe = crate::recipes::any_mountain(seed);
        catalogued(&Mountain::roll(&recipe, &tables).unwrap())
    };
    let facts = String::from_iter((1..=16).map(line));
    insta::with_settings!({snapshot_path => "..", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("mountain-catalogue", facts);
    });
}

/// Its code, a digest of its file, and its name.
fn catalogued(mountain: &Mountain) -> String {
    let digest = xxhash_rust::xxh3::xxh3_64(mountain.to_json().as_bytes());
    let code = mountain.code.as_ref().unwrap();
    format!(
        "{code} {digest:016x} {}, {} m\n",
        mountain.name, mountain.height_m
    )
}

#[test]
fn the_codes_in_each_catalogue_give_its_mountains() {
    let releases = std::fs::read_dir(crate::cliff_file::path("tests/released")).unwrap();
    let folders = releases.map(|release| release.unwrap().path());
    let catalogues = folders
        .filter_map(|folder| std::fs::read_to_string(folder.join("mountain-catalogue.snap")).ok());
    let living = catalogued(&roll(1, None, None));
    for catalogue in catalogues.chain([living]) {
        for line in catalogue.lines().filter(|line| line.starts_with('M')) {
            let code = line.split(' ').next().unwrap();
            let mountain = Mountain::open_code(code, &Tables::built_in())
                .unwrap()
                .unwrap();
            assert_eq!(catalogued(&mountain).trim_end(), line);
        }
    }
}

#[test]
fn the_players_picture_owes_nothing_to_a_class_a_secret_or_the_code() {
    let svgs = |mountain: &Mountain| {
        let view = view(mountain, Rules::D100);
        let press = MountainPress::new(&view);
        [MountainSheet::PictureSvg, MountainSheet::PlayersSvg]
            .map(|sheet| press.print(sheet).unwrap())
    };
    let mut mountain = open(STORED).unwrap();
    let [keyed, players] = svgs(&mountain);
    mountain.code = None;
    mountain.plot.secret = "Another truth.".into();
    mountain.legs.iter_mut().for_each(|leg| leg.class = 1);
    let [keyed_after, players_after] = svgs(&mountain);
    assert!(keyed != keyed_after && players == players_after);
}

#[test]
fn the_commands_take_a_mountain_and_keep_a_referees_edits() {
    let desk = Desk::new();
    desk.run("mountain --seed 5 --height 8611 --days 20 --rules d100 --px 400 --out peak");
    let pdf = String::from_utf8_lossy(&std::fs::read(desk.path("peak/mountain.pdf")).unwrap())
        .into_owned();
    assert!((1..=8).contains(&pdf.matches("/MediaBox").count()));
    let file = desk.read("peak/mountain.json");
    for sheet in ["peak", "peak/mountain.png", "peak/mountain.html"] {
        assert_eq!(
            desk.run(&format!("open {sheet} --json")).trim(),
            file.trim()
        );
    }
    desk.refuses("open peak/players.png", "carries no");
    let odds: Value = serde_json::from_str(&desk.run("odds peak --route R1 --json")).unwrap();
    let chances =
        ["summit", "retreat", "death"].map(|fate| odds["routes"][0][fate].as_f64().unwrap());
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(
        desk.run("climb peak --route R2 --seed 3"),
        desk.run("climb peak --route R2 --seed 3")
    );
    desk.write("peak/key.md", "Mine");
    desk.refuses("open peak --out peak", "key.md has been changed");
    desk.refuses(
        "mountain --height 12000",
        "--height can be 1,000 m to 9,000 m",
    );
    desk.refuses("mountain --days 0", "--days can be 3 to 30");
    desk.refuses("mountain --only topo.png", "mountain.png");
    desk.refuses("reroll peak S4", "no part `S4`");
    desk.refuses("climb peak --route R9", "no route `R9`");
}

#[test]
fn oxygen_buys_a_quick_route_on_a_giant() {
    let mountain = roll(3, Some(8611), None);
    let view = view(&mountain, Rules::D100);
    let game = MountainGame::new(&view, &k2_team(), Outfit::default()).unwrap();
    let mut courses = game.courses();
    courses.sort_by_key(|course| game.plan(course).len());
    let [quick, slow] = [&courses[0], &courses[courses.len() - 1]].map(|course| game.odds(course));
    assert!(quick.plan.len() < slow.plan.len());
    assert!(quick.summit > slow.summit / 2.0, "{quick:?} {slow:?}");
}

#[test]
fn the_abseils_cost_a_rope_however_long_they_take() {
    let desk = Desk::new();
    for days in [14, 16] {
        desk.run(&format!(
            "mountain --seed 3 --height 4000 --days {days} --only mountain.json --out {days}"
        ));
        let climb =
            format!("climb {days} --route R1,R4 --roll-crux --rules d100 --climb 95 --hp 40");
        let mut logs = (0..10).map(|seed| desk.run(&format!("{climb} --seed {seed}")));
        assert!(logs.any(|log| log.contains("A rope stays")), "{days} days");
    }
}
