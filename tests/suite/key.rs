//! How the key is ordered and worded, on a stored cliff that each test fills in by hand.

use cragsmith::cliff::{
    AlarmStep, Burden, Direction, Formation, GROUND, Landmark, LandmarkKind, Patrol, Plot, Prose,
    Question, SUMMIT, Special,
};
use cragsmith::document::{Spots, key_words};
use cragsmith::press::{Press, Sheet};
use cragsmith::{Cliff, Presentation, View};

fn stored() -> Cliff {
    Cliff::from_json(include_str!("../samples/format-1-rolled.json")).unwrap()
}

fn view(cliff: &Cliff) -> View<'_> {
    View::new(cliff, Presentation::default())
}

fn markdown(cliff: &Cliff) -> String {
    Press::new(view(cliff)).key().markdown()
}

/// The Markdown as it is read: no stars, anchors or addresses.
fn read(cliff: &Cliff) -> String {
    let mut key = markdown(cliff);
    for (open, close) in [("](#", ")"), ("<a id=", "</a>")] {
        let mut parts = key.split(open);
        let first = parts.next().unwrap().to_owned();
        key = parts.fold(first, |words, part| {
            words + part.split_once(close).unwrap().1
        });
    }
    key.replace(['[', '*', '\\'], "")
}

/// What stands under a place's heading.
fn under<'a>(key: &'a str, place: &str) -> &'a str {
    let (_, rest) = key.split_once(&format!("### {}\n", label(place))).unwrap();
    rest.split("\n#").next().unwrap()
}

fn label(place: &str) -> &str {
    match place {
        GROUND => "Foot",
        SUMMIT => "Top",
        id => id,
    }
}

fn places(cliff: &Cliff) -> Vec<&str> {
    let stances = cliff.stances.iter().map(|stance| &stance.id[..]);
    [GROUND]
        .into_iter()
        .chain(stances)
        .chain([SUMMIT])
        .collect()
}

fn is_in_order(key: &str, parts: &[&str]) -> bool {
    parts
        .iter()
        .map(|part| key.find(part).expect(part))
        .is_sorted()
}

#[test]
fn a_pitch_that_tops_out_below_the_goal_is_joined_to_it_by_a_free_walk() {
    let mut cliff = stored();
    let top_out = cliff.pitches.iter().find(|it| it.to == SUMMIT).unwrap();
    let (id, end) = (top_out.id.clone(), *top_out.line.last().unwrap());
    // The highest point is no matter.
    cliff.rock.top.y = end.y + 30.0;
    for (above_m, is_walk) in [(15.0, true), (2.0, false)] {
        let mut goal_at = end;
        goal_at.y += above_m;
        cliff.plot = Some(Plot {
            goal_at,
            ..Plot::default()
        });
        let key = read(&cliff);
        let walk = under(&key, SUMMIT).split_once(", an easy walk behind the rim adds no time.");
        let from = walk.and_then(|(before, _)| before.rsplit("From ").next());
        assert_eq!(from.is_some_and(|ids| ids.contains(&id)), is_walk, "{key}");
    }
}

#[test]
fn the_key_opens_with_the_plot_and_runs_from_the_foot_to_the_goal() {
    let mut cliff = stored();
    cliff.legend.secret = "The wizard is dead.".into();
    cliff.lure.text = "Fetch the bell.".into();
    cliff.plot = Some(Plot {
        secret: "Deserters want a pardon.".into(),
        text: "A gatehouse bars the rim.".into(),
        alarm: vec![AlarmStep {
            text: "A horn sounds.".into(),
            ..AlarmStep::default()
        }],
        patrols: vec![Patrol {
            creature: cliff.creatures[0].id.clone(),
            number: "2".into(),
            beat: vec!["S1".into(), "S2".into()],
            every_min: 30,
        }],
        burden: Some(Burden {
            name: "the anvil".into(),
            from: "S1".into(),
            question: Question::Hands,
        }),
        ..Plot::default()
    });
    let headings = Vec::from_iter(
        places(&cliff)
            .iter()
            .map(|id| format!("### {}\n", label(id))),
    );
    let mut parts = vec![
        "The wizard is dead.",
        "Deserters want a pardon.",
        "Fetch the bell.",
        "A gatehouse bars the rim.",
        "1. A horn sounds.",
        "Patrol.",
        "the anvil",
    ];
    parts.extend(headings.iter().map(String::as_str));
    parts.extend(["## Encounters", "## Creatures", "## Weather", "## Rules"]);
    assert!(is_in_order(&read(&cliff), &parts));
}

#[test]
fn each_pitch_is_set_out_once_with_the_partys_time_and_each_end_has_its_exit() {
    let cliff = stored();
    let key = read(&cliff);
    for pitch in &cliff.pitches {
        let opening = format!("\n- {} ", pitch.id);
        assert_eq!(key.matches(&opening).count(), 1, "{}", pitch.id);
    }
    for place in places(&cliff) {
        let lines = Vec::from_iter(
            under(&key, place)
                .lines()
                .filter(|line| line.starts_with("- ")),
        );
        assert_eq!(lines.len(), cliff.exits(place).len());
        for exit in cliff.exits(place) {
            let distance = view(&cliff).length(exit.distance_m);
            let way = format!(
                "{} {distance} to {}",
                exit.direction.word().replace(" and ", "-"),
                label(&exit.to)
            )
            .to_lowercase();
            let line = lines
                .iter()
                .find(|line| line.to_lowercase().contains(&way) && line.contains(&exit.pitch));
            let line = line.expect(&way);
            if line.starts_with("- P") {
                let pitch = cliff.pitch(&exit.pitch).unwrap();
                let time = cragsmith::rules::pitch_time_from(view(&cliff), pitch, place).unwrap();
                let time = match time.party_min {
                    minutes @ ..120 => format!("{minutes} min."),
                    minutes => cragsmith::view::duration(minutes),
                };
                let facts = format!("Grade {}, {time}", pitch.grade);
                let line = line.replace("always ", "");
                assert!(line.contains(&facts), "{line}");
            }
        }
    }
}

#[test]
fn a_pitch_that_a_route_goes_down_is_set_out_at_its_top_and_says_so() {
    let mut cliff = stored();
    let is_steep = |pitch: &&cragsmith::cliff::Pitch| {
        pitch.from == GROUND && pitch.kind.is_climbing() && pitch.direction() == Direction::Up
    };
    let down = cliff.pitches.iter().find(is_steep).unwrap().clone();
    // A second way up to the same stance, so that a route can come back down the first.
    let mut up = down.clone();
    up.id = "P99".into();
    cliff.pitches.push(up);
    cliff.routes.truncate(1);
    cliff.routes[0].pitches = vec!["P99".into(), down.id.clone()];
    let key = read(&cliff);
    let opening = format!("- {} Down ", down.id);
    let line = under(&key, &down.to)
        .lines()
        .find(|line| line.starts_with(&opening));
    assert!(line.unwrap().contains("down-climb"));
    assert!(key.contains(&format!("P99, {} down:", down.id)));
}

#[test]
fn a_stored_cliff_loses_no_word_even_when_it_is_keyed_as_a_big_wall() {
    let mut cliff = stored();
    for is_wall in [false, true] {
        cliff
            .stances
            .iter_mut()
            .skip(2)
            .for_each(|stance| stance.terse = is_wall);
        let key = read(&cliff);
        let stances = cliff
            .stances
            .iter()
            .flat_map(|stance| [&stance.text, &stance.secret]);
        let pitches = cliff
            .pitches
            .iter()
            .flat_map(|pitch| [&pitch.text, &pitch.secret]);
        let exits = places(&cliff).into_iter().flat_map(|id| cliff.exits(id));
        for prose in stances
            .chain(pitches)
            .chain(exits.flat_map(|exit| [&exit.text, &exit.secret]))
        {
            assert!(key.contains(&view(&cliff).plain(prose)), "{prose:?}");
        }
        assert_eq!(key.contains("## Section A: 0 m to"), is_wall);
        let page = String::from_utf8(Press::new(view(&cliff)).print(Sheet::Page).unwrap()).unwrap();
        for id in places(&cliff)
            .into_iter()
            .chain(cliff.pitches.iter().map(|pitch| &pitch.id[..]))
        {
            assert_eq!(page.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
        }
    }
}

#[test]
fn a_formation_is_described_once_and_empty_names_leave_no_gaps() {
    let mut cliff = stored();
    for pitch in &mut cliff.pitches {
        (pitch.name, pitch.text) = Default::default();
    }
    for stance in &mut cliff.stances {
        (stance.name, stance.text) = Default::default();
        stance
            .exits
            .iter_mut()
            .for_each(|exit| exit.text = Prose::default());
    }
    cliff.formations = vec![Formation {
        name: "The Rent".into(),
        pitches: cliff.routes[0].pitches[..2].into(),
        text: "One black crack.".into(),
        ..Formation::default()
    }];
    let key = read(&cliff);
    let (adventure, _) = key.split_once("## Weather").unwrap();
    assert_eq!(adventure.matches("One black crack.").count(), 1);
    assert_eq!(adventure.matches(": The Rent, ").count(), 2);
    for gap in [
        ": ,", ", ,", " .", "..", "  ", "()", "> \n", "\n · ", "On it:\n",
    ] {
        assert!(
            !adventure.replace("...", "").contains(gap),
            "{gap:?} in {adventure}"
        );
    }
}

#[test]
fn the_landmarks_stance_has_its_name_and_its_label_leads_there() {
    let mut cliff = stored();
    cliff.stances[1].name = "The Deck".into();
    cliff.landmark = Some(Landmark {
        kind: LandmarkKind::Ship,
        name: "The Petrel".into(),
        stances: vec!["S2".into()],
    });
    assert!(under(&read(&cliff), "S2").contains("The Deck, on the Petrel"));
    let press = Press::new(view(&cliff));
    let spots = Spots {
        view: view(&cliff),
        frame: press.atlas().frame(),
    };
    let links = spots.topo(press.atlas().tags());
    assert!(links.contains("href=\"#S2\" tabindex=\"-1\"><title>The Petrel<"));
    for route in &cliff.routes {
        assert!(
            links.contains(&format!("href=\"#{}\"", route.id)),
            "{}",
            route.id
        );
    }
}

#[test]
fn an_escape_has_its_way_back_and_the_opening_places_the_lair_and_the_lookout() {
    let mut cliff = stored();
    let escape = Special::Escape {
        to: "S4".into(),
        share: 0.5,
        grade: 2,
    };
    cliff.pitches[0].specials = vec![escape, Special::Watched { from: "S3".into() }];
    cliff.plot = Some(Plot {
        lair: Some("S2".into()),
        ..Plot::default()
    });
    let key = read(&cliff);
    assert!(under(&key, "S4").contains(" on to P1, Grade 2."));
    assert!(key.contains("Who. Lair S2; lookout S3."));
}

#[test]
fn a_referees_paragraphs_are_kept() {
    let mut cliff = stored();
    let two = |word: &str| Prose(format!("{word} one.\r\n\r\n- {word} **two**."));
    cliff.stances[0].text = two("Seen");
    cliff.stances[0].secret = two("Hid");
    cliff.foot.exits[0].text = two("Exit");
    cliff.encounters.rows[0].secret = two("Met");
    let key = markdown(&cliff);
    for kept in [
        "> Seen one.\n>\n> \\- Seen **two**.",
        "Hid one.\n\n\\- Hid **two**.",
        "Exit one.*\n\n  *- Exit **two**.*",
        "Met one.<br><br>- Met **two**.",
    ] {
        assert!(key.contains(kept), "{kept} in {key}");
    }
    let entries = Press::new(view(&cliff)).entries();
    assert!(entries["S1"].contains("<p>Hid one.</p>\n<p>- Hid <b>two</b>."));
    assert!(entries["encounters"].contains("Met one.<br><br>- Met"));
}

#[test]
fn the_flower_in_markdown_is_drawn_with_every_hex_and_each_blocked_edge() {
    let mut cliff = stored();
    for (number, sky) in (1..).zip(&mut cliff.weather.flower) {
        sky.name = format!("Sky{number}x");
        sky.blocked.clear();
    }
    cliff.weather.flower[0].blocked = vec![cragsmith::cliff::Bearing::S];
    let key = markdown(&cliff);
    let flower = key.split("```").nth(1).unwrap();
    // From the top down, each row from the left.
    let rows = [
        19, 17, 18, 14, 15, 16, 12, 13, 9, 10, 11, 7, 8, 4, 5, 6, 2, 3, 1,
    ]
    .map(|n| format!("Sky{n}x"));
    assert!(is_in_order(flower, &rows.each_ref().map(String::as_str)));
    assert_eq!(flower.matches("########").count(), 1);
    assert!(flower.trim_end().ends_with("\\########/") && flower.contains("10–11"));
}

#[test]
fn the_count_of_words_is_that_of_the_markdown() {
    let cliff = Cliff {
        code: None,
        ..stored()
    };
    let key = read(&cliff);
    let (adventure, _) = key.split_once("## Weather").unwrap();
    let words = adventure
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric));
    assert_eq!(key_words(view(&cliff)), words.count());
}
