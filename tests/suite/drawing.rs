//! Drawing on a cliff, and on a blank wall.

use cragsmith::cliff::{Feature, GROUND, PitchKind, SUMMIT, Stance, StanceKind, pt};
use cragsmith::dice::Stream;
use cragsmith::front::draw::{End, Stroke, blank_wall, draw, is_blank_wall, odd_gaps};
use cragsmith::press::{Press, Sheet};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate, share};

fn stored() -> Cliff {
    Cliff::from_json(include_str!("../released/0.1.0/plain.json")).unwrap()
}

fn drawn(cliff: &Cliff, stroke: Stroke) -> Cliff {
    draw(cliff, &stroke, &Tables::built_in()).unwrap().cliff
}

fn print(cliff: &Cliff, sheets: &[Sheet]) {
    let press = Press::new(View::new(cliff, Presentation::default()));
    for sheet in sheets {
        assert!(!press.print(*sheet).unwrap().is_empty());
    }
}

fn any_stroke(cliff: &Cliff, dice: &mut Stream) -> Stroke {
    let width = f64::from(cliff.environs.width_m);
    let height = f64::from(cliff.environs.height_m);
    let at = pt(dice.between(0.0, width), dice.between(-5.0, height));
    let stance = dice.pick(&cliff.stances).id.clone();
    let pitch = dice.pick(&cliff.pitches).id.clone();
    match dice.below(8) {
        0 => Stroke::AddStance { at },
        1 => Stroke::MoveStance { id: stance, to: at },
        2 => Stroke::AddPitch {
            from: End::Stance(stance),
            to: End::At(at),
        },
        3 => Stroke::Remove { id: stance },
        4 => Stroke::Remove { id: pitch },
        5 => Stroke::StanceKind {
            id: stance,
            kind: *dice.pick(StanceKind::ALL),
        },
        6 => Stroke::PitchKind {
            id: pitch,
            kind: *dice.pick(PitchKind::ALL),
        },
        _ => Stroke::Feature {
            id: pitch,
            feature: *dice.pick(&[Feature::Chimney, Feature::Slab, Feature::Ice]),
        },
    }
}

#[test]
fn any_strokes_leave_a_whole_cliff_on_the_same_rock() {
    let tables = &Tables::built_in();
    let rolled = (0..3).map(|seed| {
        let recipe = Recipe {
            seed,
            ..Recipe::default()
        };
        generate(&recipe, tables).unwrap()
    });
    for (seed, first) in (0..).zip(rolled.chain([stored()])) {
        let dice = &mut Stream::new(seed);
        let mut cliff = first.clone();
        for _ in 0..14 {
            let stroke = any_stroke(&cliff, dice);
            match draw(&cliff, &stroke, tables) {
                Ok(drawn) => cliff = drawn.cliff,
                Err(why) => {
                    let fair = ["no face", "already", "two different"];
                    let why = why.to_string();
                    assert!(fair.iter().any(|it| why.contains(it)), "{stroke:?}: {why}");
                }
            }
            assert!(cliff.rock == first.rock);
            for stance in &cliff.stances {
                // A long key leaves a quiet stance or two with only a name.
                let was_blank = |old: &Stance| old.name == stance.name && old.text.is_empty();
                let is_keyed = !stance.text.is_empty() || first.stances.iter().any(was_blank);
                assert!(!stance.name.is_empty() && is_keyed, "{stroke:?}");
            }
            assert!(
                cliff.pitches.iter().all(|it| !it.name.is_empty()),
                "{stroke:?}"
            );
            assert!(
                cliff.routes.iter().all(|it| !it.name.is_empty()),
                "{stroke:?}"
            );
        }
        print(&cliff, &[Sheet::Key, Sheet::TopoSvg]);
        let reopened = share::open_code(&share::link(&cliff), tables).unwrap();
        assert!(reopened.cliff.to_json() == cliff.to_json());
    }
}

#[test]
fn a_moved_stance_keeps_its_words_and_takes_its_pitches_along() {
    let before = stored();
    let stance = &before.stances[1];
    let to = (before.stances[0].at() + pt(0.0, 4.0)).rounded();
    let id = stance.id.clone();
    let after = drawn(&before, Stroke::MoveStance { id, to });
    let moved = &after.stances[1];
    assert_eq!((moved.at(), &moved.text), (to, &stance.text));
    for exit in &moved.exits {
        let (start, end) = after.pitch(&exit.pitch).unwrap().ends();
        assert!(start == to || end == to);
        assert!((exit.distance_m - start.distance(end)).abs() < 0.1);
    }
    assert!(odd_gaps(&before).iter().all(|gap| gap.metres() > 10.0));
    assert!(odd_gaps(&after).iter().any(|gap| gap.metres() < 5.0));
    assert_ne!(after.hexes, before.hexes);
}

#[test]
fn a_new_stance_rewrites_nothing_else() {
    let tables = &Tables::built_in();
    for cliff in [stored(), generate(&Recipe::default(), tables).unwrap()] {
        let at = cliff.stances[0].at() - pt(0.0, 3.0);
        let drawn = draw(&cliff, &Stroke::AddStance { at }, tables).unwrap();
        assert_eq!(drawn.rewritten, None);
        assert_eq!(drawn.cliff.stances.len(), cliff.stances.len() + 1);
    }
}

#[test]
fn a_new_pitch_is_described_and_grades_its_hexes() {
    let cliff = generate(&Recipe::default(), &Tables::built_in()).unwrap();
    let stance = &cliff.stances[0];
    let from = End::At(pt(stance.x_m, -3.0));
    let to = End::Stance(stance.id.clone());
    let after = drawn(&cliff, Stroke::AddPitch { from, to });
    let pitch = after.pitches.last().unwrap();
    assert!(pitch.from == GROUND && !pitch.text.is_empty());
    let mut laid = after.clone();
    cragsmith::front::edit::lay_on_hexes(&mut laid, &pitch.id);
    assert_eq!(laid.hexes, after.hexes);
}

#[test]
fn a_broken_route_is_led_round_its_gap() {
    let before = stored();
    let id = before.routes[0].pitches[1].clone();
    let after = drawn(&before, Stroke::Remove { id: id.clone() });
    assert!(!after.routes.is_empty());
    assert!(!after.to_json().contains(&format!("\"{id}\"")));
}

#[test]
fn a_blank_wall_is_drawn_on_and_then_stocked_round_the_referees_words() {
    let tables = &Tables::built_in();
    for seed in 0..2 {
        let recipe = Recipe {
            seed,
            height_m: Some(70),
            ..Recipe::default()
        };
        let blank = blank_wall(&recipe, tables).unwrap();
        assert!(blank.stances.is_empty() && blank.pitches.is_empty());
        if seed == 0 {
            print(&blank, &[Sheet::Key, Sheet::TopoSvg, Sheet::Booklet]);
        }
        let up = |share: f64| End::At(pt(blank.rock.top.x, blank.rock.top.y * share));
        let stance = |id: &str| End::Stance(id.into());
        let ends = [
            (up(-0.1), up(0.33)),
            (stance("S1"), up(0.66)),
            (up(1.2), stance("S2")),
        ];
        let mut cliff = blank.clone();
        for (from, to) in ends {
            cliff = drawn(&cliff, Stroke::AddPitch { from, to });
        }
        assert_eq!(
            (&*cliff.pitches[0].from, &*cliff.pitches[2].to),
            (GROUND, SUMMIT)
        );
        assert_eq!(cliff.routes[0].pitches, ["P1", "P2", "P3"]);
        print(&cliff, &[Sheet::Key, Sheet::TopoSvg]);
        cliff.name = "Our Crag".into();
        cliff.stances[0].text = "A goat.".into();

        let stocked = drawn(&cliff, Stroke::Stock);
        assert!(is_blank_wall(&cliff) && !is_blank_wall(&stocked));
        assert!(stocked.rock.masses == blank.rock.masses);
        assert_eq!(
            (&*stocked.name, &*stocked.stances[0].text.0),
            ("Our Crag", "A goat.")
        );
        assert_eq!(stocked.stances[1].at(), cliff.stances[1].at());
        assert!(stocked.plot.is_some() && !stocked.stances[1].text.is_empty());
    }
}
