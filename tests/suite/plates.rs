//! What the plate shows of the plot and the country, and how large its labels print.

use std::collections::BTreeSet;

use cragsmith::cliff::{Climate, Goal, Holder, Likeness, Point, RockKind, Shape, pt};
use cragsmith::front::scene::{Canvas, Colour, Figure, Scene};
use cragsmith::front::topo::Atlas;
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};
use kurbo::{Rect, Shape as _};

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap()
}

fn atlas(cliff: &Cliff) -> Atlas<'_> {
    Atlas::new(View::new(cliff, Presentation::default()))
}

fn fills(scene: &Scene) -> impl Iterator<Item = (Colour, Rect)> {
    scene.plate.iter().filter_map(|figure| match figure {
        Figure::Fill { path, colour } if !path.is_empty() => Some((*colour, path.bounding_box())),
        _ => None,
    })
}

fn drawing(cliff: &Cliff) -> String {
    format!("{:?}", atlas(cliff).players().plate)
}

/// The smallest letters whose middles are inside `part`.
fn smallest_letters(scene: &Scene, part: Rect) -> f64 {
    let sizes = scene.overlay.iter().filter_map(|figure| match figure {
        Figure::Text(text) if part.contains(text.bounds().center()) => Some(text.size),
        _ => None,
    });
    sizes.reduce(f64::min).unwrap()
}

#[test]
fn no_goal_is_cropped() {
    const INK: Colour = Colour::hex(0x2b2622);
    let usual = Goal::ALL.iter().map(|goal| (*goal, None));
    let asked = [
        (Goal::Lair, Likeness::Nest),
        (Goal::Shrine, Likeness::Dome),
        (Goal::Shrine, Likeness::Altar),
        (Goal::Wreck, Likeness::Airship),
        (Goal::Wreck, Likeness::Aeroplane),
        (Goal::Wreck, Likeness::Engine),
        (Goal::Tower, Likeness::Mast),
        (Goal::Tower, Likeness::Beacon),
        (Goal::Village, Likeness::Kites),
    ];
    let goals: Vec<_> = usual
        .chain(asked.map(|(goal, likeness)| (goal, Some(likeness))))
        .collect();
    for seed in 0..4 * goals.len() {
        let mut cliff = roll(&Recipe {
            seed: seed as u64,
            height_m: Some([30, 60, 110][seed % 3]),
            shape: Some([Shape::Peak, Shape::Wall, Shape::Tower, Shape::Dome][seed / goals.len()]),
            climate: Some(
                [
                    Climate::Temperate,
                    Climate::Desert,
                    Climate::Jungle,
                    Climate::Alpine,
                    Climate::Arctic,
                ][seed % 5],
            ),
            ..Recipe::default()
        });
        let plot = cliff.plot.as_mut().unwrap();
        let (goal, likeness) = goals[seed % goals.len()];
        plot.goal = goal;
        plot.drawn_as.goal = Vec::from_iter(likeness);
        plot.holder = Holder::Soldiers;
        let atlas = atlas(&cliff);
        let vtt = atlas.vtt();
        for (scene, frame) in [(&atlas.players(), atlas.frame()), (&vtt.scene, &vtt.frame)] {
            // The sky is washed and faintly lined, so what is in full ink is the cliff or the goal.
            let inked = fills(scene).filter(|(colour, _)| *colour == INK);
            let top = inked.map(|(_, bounds)| bounds.y0).fold(f64::MAX, f64::min);
            assert!(
                top > frame.picture.y0,
                "seed {seed}: {:?} is cropped",
                goals[seed % goals.len()]
            );
        }
    }
}

#[test]
fn nothing_is_green_at_seven_thousand_metres() {
    let mut cliff = roll(&Recipe {
        rock: Some(RockKind::Granite),
        shape: Some(Shape::Wall),
        climate: Some(Climate::Jungle),
        height_m: Some(40),
        ..Recipe::default()
    });
    // These are drawn as the key has them, whatever the altitude.
    cliff = Cliff {
        environs: cliff.environs,
        rock: cliff.rock,
        ..Cliff::default()
    };
    cliff.rock.cuts.clear();
    let mut greens = |altitude_m| {
        cliff.environs.altitude_m = altitude_m;
        let is_green =
            |Colour([r, g, b, cover]): Colour| cover == 255 && g.saturating_sub(r.max(b)) > 15;
        fills(&atlas(&cliff).players())
            .filter(|(colour, _)| is_green(*colour))
            .count()
    };
    assert!(greens(200) > 20);
    assert_eq!(greens(7000), 0);
}

#[test]
fn a_lair_shows_unless_only_hidden_ways_lead_to_it() {
    let mut cliff = roll(&Recipe {
        height_m: Some(60),
        ..Recipe::default()
    });
    let stance = cliff.stances[1].id.clone();
    let with_lair = |cliff: &Cliff, lair: Option<&String>| {
        let mut cliff = cliff.clone();
        let plot = cliff.plot.as_mut().unwrap();
        plot.holder = Holder::Monster;
        plot.lair = lair.cloned();
        drawing(&cliff)
    };
    assert!(with_lair(&cliff, Some(&stance)) != with_lair(&cliff, None));
    for pitch in &mut cliff.pitches {
        pitch.hidden |= pitch.from == stance || pitch.to == stance;
    }
    assert!(with_lair(&cliff, Some(&stance)) == with_lair(&cliff, None));
}

#[test]
fn labels_print_at_seven_points() {
    let points = |letters: f64, part: Rect, [wide, tall]: [f64; 2]| {
        letters * (wide / part.width()).min(tall / part.height())
    };
    for seed in 0..12 {
        let is_big = seed == 0;
        let cliff = roll(&Recipe {
            seed,
            height_m: is_big.then_some(1000),
            ..Recipe::default()
        });
        let atlas = atlas(&cliff);
        let picture = atlas.frame().picture;
        let topo = if is_big {
            atlas.overview().0
        } else {
            atlas.topo()
        };
        let on_half_a_page = points(smallest_letters(&topo, picture), picture, [504.0, 434.0]);
        assert!(
            on_half_a_page > 6.99,
            "seed {seed}: the topo has {on_half_a_page} pt"
        );

        let hexmap = atlas.hexmap();
        let sheet = hexmap.size.to_rect();
        let on_a_page = [[550.0, 730.0], [730.0, 550.0]]
            .map(|page| points(smallest_letters(&hexmap, sheet), sheet, page));
        assert!(
            on_a_page[0].max(on_a_page[1]) > 6.99,
            "seed {seed}: the hex map has {on_a_page:?} pt"
        );
    }
}

/// A cliff on which the holder and the errand each have a line.
fn with_both_lines() -> Cliff {
    let has_both = |cliff: &Cliff| {
        let plot = cliff.plot.as_ref().unwrap();
        !plot.holder_line.is_empty() && !plot.errand_line.is_empty()
    };
    let cliffs = (0..20).map(|seed| {
        roll(&Recipe {
            seed,
            theme: Some("classic".into()),
            holder: Some(Holder::Soldiers),
            ..Recipe::default()
        })
    });
    cliffs.into_iter().find(has_both).unwrap()
}

#[test]
fn each_word_for_a_way_up_is_drawn_differently() {
    use Likeness::*;
    let mut cliff = with_both_lines();
    let words = [
        Ladders, Ropes, Steps, Planks, Spikes, Track, Silk, Scuffs, Rags, Cairns, Daubs, Unseen,
    ];
    let drawings = words.map(|word| {
        cliff.plot.as_mut().unwrap().drawn_as.errand = vec![word];
        drawing(&cliff)
    });
    assert_eq!(BTreeSet::from_iter(&drawings).len(), words.len());
    cliff.plot.as_mut().unwrap().errand_line.clear();
    assert!(
        drawing(&cliff) == drawings[words.len() - 1],
        "an unseen trail shows"
    );
}

#[test]
fn the_holders_ladders_show_unless_their_pitches_are_hidden() {
    let mut cliff = with_both_lines();
    let bare = |cliff: &Cliff| {
        let mut cliff = cliff.clone();
        cliff.plot.as_mut().unwrap().holder_line.clear();
        drawing(&cliff)
    };
    assert!(drawing(&cliff) != bare(&cliff));
    let line = cliff.plot.as_ref().unwrap().holder_line.clone();
    for pitch in &mut cliff.pitches {
        pitch.hidden |= line.contains(&pitch.id);
    }
    assert!(drawing(&cliff) == bare(&cliff));
}

#[test]
fn a_stored_landmark_is_drawn_where_it_was() {
    for file in [
        include_str!("../released/0.1.0/hex.json"),
        include_str!("../released/0.1.0/rerolled.json"),
    ] {
        let cliff = Cliff::from_json(file).unwrap();
        let bare = Cliff {
            landmark: None,
            ..cliff.clone()
        };
        let frame = *atlas(&cliff).frame();
        let site = cliff.rock.landmark_site;
        let side = 0.5 * site.size_m * frame.scale;
        let scenes = [&cliff, &bare].map(|cliff| atlas(cliff).players());
        // How much the landmark changes a patch of the picture, so many sites away from its own.
        let change = |by: Point| {
            let patch =
                Rect::from_center_size(frame.place(site.at + by * site.size_m), (side, side));
            let [with, without] = scenes
                .each_ref()
                .map(|scene| Canvas::over(patch, 16, 16).paint(&scene.plate).rgba());
            with.iter()
                .zip(without)
                .map(|(a, b)| u32::from(a.abs_diff(b)))
                .sum::<u32>()
        };
        let there = change(pt(0.0, 0.0));
        for by in [pt(1.0, 0.0), pt(0.0, 1.0), pt(-1.0, 0.0), pt(0.0, -1.0)] {
            let beside = change(by);
            assert!(there > 2 * beside, "{}: {there} and {beside}", cliff.name);
        }
    }
}

#[test]
fn every_likeness_is_documented() {
    let page = include_str!("../../docs/pictures.md");
    for word in Likeness::WORDS {
        assert!(page.contains(&format!("`{word}`")), "{word}");
    }
}
