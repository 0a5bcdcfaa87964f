//! Dusk, night, and the weather of a climb.

use cragsmith::cliff::{Climate, Goal, Holder, Question, Special, When};
use cragsmith::front::scene::{Canvas, Colour, Figure, Scene};
use cragsmith::front::topo::Atlas;
use cragsmith::press::Press;
use cragsmith::rules::{Action, Game, Party};
use cragsmith::view::{Light, Moment, Style};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};
use kurbo::{Point, Rect};

fn garrisoned(seed: u32) -> Cliff {
    let recipe = Recipe {
        seed: seed.into(),
        goal: Some(Goal::Fortress),
        holder: Some(Holder::Soldiers),
        climate: Some(Climate::Temperate),
        ..Recipe::default()
    };
    generate(&recipe, &Tables::built_in()).unwrap()
}

fn by(light: Light) -> Presentation {
    Presentation {
        light,
        ..Presentation::default()
    }
}

fn picture(cliff: &Cliff, shown: Presentation) -> Scene {
    Atlas::new(View::new(cliff, shown)).players()
}

/// The mean red, green and blue of a part of a picture.
fn colour(scene: &Scene, part: Rect) -> [u32; 3] {
    let pixels = Canvas::over(part, 32, 32).paint(&scene.plate).rgba();
    [0, 1, 2].map(|n| {
        pixels
            .chunks(4)
            .map(|pixel| u32::from(pixel[n]))
            .sum::<u32>()
            / 1024
    })
}

fn is_lamplit(cliff: &Cliff, shown: Presentation, stance: &str) -> bool {
    let atlas = Atlas::new(View::new(cliff, shown));
    let at: Point = atlas.frame().place(cliff.stance(stance).unwrap().at());
    let [red, _, blue] = colour(&atlas.players(), Rect::from_center_size(at, (60.0, 60.0)));
    red > blue
}

#[test]
fn each_light_is_darker_than_the_last_and_changes_no_word() {
    let cliff = garrisoned(1);
    let press = |light| Press::new(View::new(&cliff, by(light)));
    let [day, dusk, night] = [Light::Day, Light::Dusk, Light::Night].map(|light| {
        let press = press(light);
        colour(press.players(), press.atlas().frame().picture)
            .iter()
            .sum::<u32>()
    });
    assert!(day > dusk && dusk > night, "{day} {dusk} {night}");
    assert_eq!(press(Light::Day).entries(), press(Light::Night).entries());
}

#[test]
fn ink_is_black_and_white_by_any_light_and_in_any_weather() {
    fn is_pure(figure: &Figure) -> bool {
        match figure {
            Figure::Fill { colour, .. } | Figure::Stroke { colour, .. } => {
                [Colour::BLACK, Colour::WHITE].contains(colour)
            }
            Figure::Clip { figures, .. } => figures.iter().all(is_pure),
            Figure::Text(_) => true,
        }
    }
    let mut cliff = garrisoned(2);
    cliff.weather.flower[1].no = vec![Question::Conditions, Question::Light];
    cliff.weather.flower[1].brings = vec![When::Wet, When::Wind];
    for (light, sky) in [
        (Light::Dusk, 0),
        (Light::Night, 0),
        (Light::Night, 1),
        (Light::Day, 1),
    ] {
        let shown = Presentation {
            style: Style::Ink,
            moment: Some(Moment {
                sky,
                ..Moment::default()
            }),
            ..by(light)
        };
        assert!(
            picture(&cliff, shown).plate.iter().all(is_pure),
            "{light} {sky}"
        );
    }
}

#[test]
fn a_patrols_lamp_follows_its_beat_and_betrays_no_hidden_place() {
    let mut cliff = garrisoned(3);
    let plot = cliff.plot.as_mut().unwrap();
    plot.lair = None;
    plot.patrols.truncate(1);
    plot.patrols[0].beat = vec!["S1".into(), "S2".into()];
    plot.patrols[0].every_min = 30;
    cliff
        .stances
        .iter_mut()
        .for_each(|stance| stance.props.clear());
    cliff
        .pitches
        .iter_mut()
        .for_each(|pitch| pitch.hidden = false);
    let after = |minutes| Presentation {
        moment: Some(Moment {
            minutes,
            ..Moment::default()
        }),
        ..by(Light::Night)
    };
    assert!(is_lamplit(&cliff, after(0), "S1") && !is_lamplit(&cliff, after(30), "S1"));
    for pitch in &mut cliff.pitches {
        pitch.hidden = pitch.from == "S1" || pitch.to == "S1";
    }
    assert!(!is_lamplit(&cliff, after(0), "S1"));
}

#[test]
fn the_players_window_follows_the_clock_and_the_weather() {
    let mut cliff = garrisoned(4);
    cliff.environs.sunrise_min = Some(6 * 60);
    cliff.environs.sunset_min = Some(18 * 60);
    cliff.weather.flower[1].no = vec![Question::Light];
    let game = Game::new(View::new(&cliff, by(Light::Day)), Party::default()).unwrap();
    let mut climb = game.start(1);
    let mut lights = Vec::new();
    for minutes in [60, 570, 150] {
        game.act(&mut climb, Action::Clock { minutes }).unwrap();
        lights.push(game.players(&climb).unwrap().light);
    }
    assert_eq!(lights, [Light::Day, Light::Dusk, Light::Night]);
    let drawing = |sky| {
        climb.sky = sky;
        let shown = Presentation {
            moment: Some(game.players(&climb).unwrap().moment),
            ..by(Light::Day)
        };
        format!("{:?}", picture(&cliff, shown).plate)
    };
    let [clear, misty] = [0, 1].map(drawing);
    assert!(clear != misty);
}

#[test]
fn every_garrison_has_a_beat_a_watch_and_the_rules_to_creep_past_them() {
    for cliff in (1..=6).map(garrisoned) {
        assert!(
            !cliff.plot.as_ref().unwrap().patrols.is_empty(),
            "{}",
            cliff.name
        );
        let mut specials = cliff.pitches.iter().flat_map(|pitch| &pitch.specials);
        assert!(specials.any(|special| matches!(special, Special::Watched { .. })));
        let alarm = &Press::new(View::new(&cliff, by(Light::Day))).entries()["alarm"];
        for rule in ["Patrol", "Blind spots", "Pitons", "Dark"] {
            assert!(alarm.contains(rule), "{rule}: {alarm}");
        }
    }
}
