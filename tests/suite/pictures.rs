use cragsmith::cliff::{Climate, Feature, LandmarkKind, Prop, PropKind, Prose, RockKind, Shape};
use cragsmith::front::scene::Figure;
use cragsmith::front::topo::Atlas;
use cragsmith::press::{Press, Sheet};
use cragsmith::view::{Rules, Style, Units};
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};

use crate::recipes;

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap()
}

fn seeded(seed: u64) -> Cliff {
    roll(&Recipe {
        seed,
        ..Recipe::default()
    })
}

fn print(cliff: &Cliff, sheet: Sheet) -> Vec<u8> {
    Press::new(View::new(cliff, Presentation::default()))
        .print(sheet)
        .unwrap()
}

#[test]
fn no_label_touches_another_or_a_stance_or_leaves_the_sheet() {
    for seed in 0..500 {
        let cliff = if seed % 2 == 0 {
            seeded(seed)
        } else {
            roll(&recipes::any(seed, 600.0))
        };
        let shown = Presentation {
            rules: Rules::ALL[seed as usize / 2 % 4],
            units: Units::ALL[seed as usize / 8 % 2],
            ..Presentation::default()
        };
        let atlas = Atlas::new(View::new(&cliff, shown));
        let [topo, hexmap] = atlas.labels();
        assert!(
            topo.len() > cliff.stances.len() + cliff.pitches.len(),
            "seed {seed} lost a label"
        );
        // A default cliff's hexes are big enough for a badge and a number.
        let hex_labels = if seed % 2 == 0 {
            cliff.stances.len() + 2 * cliff.hexes.len()
        } else {
            0
        };
        assert!(hexmap.len() >= hex_labels, "seed {seed} hid part of a hex");
        for labels in [topo, hexmap] {
            for (n, label) in labels.iter().enumerate() {
                assert!(
                    atlas.frame().picture.contains_rect(*label),
                    "seed {seed}: {label:?} is off the picture"
                );
                assert!(
                    labels[..n].iter().all(|other| !other.overlaps(*label)),
                    "seed {seed}: {label:?} is overlapped"
                );
            }
        }
    }
}

#[test]
fn secrets_never_reach_the_players_files() {
    for seed in 0..3 {
        let cliff = seeded(seed);
        let mut changed = cliff.clone();
        let secret = Prose::from("The referee's alone.");
        for stance in &mut changed.stances {
            (stance.secret, stance.stocked) = (secret.clone(), !stance.stocked);
            stance.creatures.clear();
            stance.props.retain(|prop| !prop.secret);
            stance.props.insert(
                0,
                Prop {
                    kind: PropKind::Chest,
                    secret: true,
                },
            );
        }
        for pitch in &mut changed.pitches {
            pitch.secret = secret.clone();
            pitch.conditions.clear();
        }
        // Reading the face earns the Grades, and nothing more.
        assert!(
            print(&cliff, Sheet::Scouted) == print(&changed, Sheet::Scouted),
            "scouted.png of seed {seed}"
        );
        changed
            .pitches
            .iter_mut()
            .for_each(|pitch| pitch.grade += 1);
        changed.pitches.retain(|pitch| !pitch.hidden);
        changed.hexes.iter_mut().for_each(|hex| hex.grade = 9);
        (
            changed.legend.secret,
            changed.code,
            changed.environs.base_grade,
        ) = (secret, None, 1);
        changed.origin = Default::default();
        changed.creatures.clear();
        changed.threads.clear();
        changed.encounters.rows.clear();
        for sheet in [Sheet::Players, Sheet::PlayersSvg, Sheet::Vtt] {
            assert!(
                print(&cliff, sheet) == print(&changed, sheet),
                "{sheet} of seed {seed}"
            );
        }
        assert!(print(&cliff, Sheet::TopoSvg) != print(&changed, Sheet::TopoSvg));
    }
}

#[test]
fn every_feature_prop_and_landmark_leaves_its_own_mark() {
    let plain = roll(&Recipe {
        height_m: Some(30),
        rock: Some(RockKind::Granite),
        shape: Some(Shape::Wall),
        ..Recipe::default()
    });
    let drawn = |change: &dyn Fn(&mut Cliff)| {
        let mut cliff = plain.clone();
        // A formation would draw its own feature along the pitch that is changed.
        cliff.formations.clear();
        change(&mut cliff);
        xxhash_rust::xxh3::xxh3_64(&print(&cliff, Sheet::PlayersSvg))
    };
    let landmark = |kind| {
        Some(cragsmith::cliff::Landmark {
            stances: Vec::new(),
            kind,
            name: String::new(),
        })
    };
    // A tunnel and blank rock both leave the face as it is.
    let features = Feature::ALL
        .iter()
        .filter(|feature| **feature != Feature::Cave);
    let mut pictures: Vec<_> = features
        .map(|feature| drawn(&|cliff| cliff.pitches[0].feature = *feature))
        .collect();
    pictures.extend(PropKind::ALL.iter().map(|&kind| {
        drawn(&|cliff| {
            cliff.stances[0].props.insert(
                0,
                Prop {
                    kind,
                    secret: false,
                },
            )
        })
    }));
    let others = LandmarkKind::ALL
        .iter()
        .filter(|kind| Some(**kind) != plain.landmark.as_ref().map(|landmark| landmark.kind));
    pictures.extend(others.map(|kind| drawn(&|cliff| cliff.landmark = landmark(*kind))));
    assert_eq!(
        pictures
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        pictures.len()
    );
}

#[test]
fn the_ink_style_is_only_black_and_white() {
    fn is_pure(figure: &Figure) -> bool {
        match figure {
            Figure::Fill { colour, .. } | Figure::Stroke { colour, .. } => {
                [[0, 0, 0, 255], [255; 4]].contains(&colour.0)
            }
            Figure::Text(lettering) => [[0, 0, 0, 255], [255; 4]].contains(&lettering.colour.0),
            Figure::Clip { figures, .. } => figures.iter().all(is_pure),
        }
    }
    for (seed, (rock, climate)) in (0..).zip(RockKind::ALL.iter().zip(Climate::ALL)) {
        let cliff = roll(&Recipe {
            seed,
            rock: Some(*rock),
            climate: Some(*climate),
            ..Recipe::default()
        });
        let atlas = Atlas::new(View::new(
            &cliff,
            Presentation {
                style: Style::Ink,
                ..Presentation::default()
            },
        ));
        for scene in [atlas.topo(), atlas.hexmap()] {
            assert!(
                scene.plate.iter().chain(&scene.overlay).all(is_pure),
                "{rock} {climate}"
            );
        }
    }
}

#[test]
fn the_busiest_default_pictures_can_be_posted_in_a_chat() {
    for (seed, rock) in (0..).zip([RockKind::Gneiss, RockKind::Limestone, RockKind::Ice]) {
        let cliff = roll(&Recipe {
            seed,
            rock: Some(rock),
            shape: Some(Shape::Wall),
            climate: Some(Climate::Jungle),
            ..Recipe::default()
        });
        for sheet in [Sheet::Topo, Sheet::Players, Sheet::Hexmap] {
            assert!(print(&cliff, sheet).len() <= 3_000_000, "{rock} {sheet}");
        }
    }
}

#[test]
fn the_same_recipe_gives_the_same_bytes() {
    for sheet in Sheet::ALL {
        assert!(
            print(&seeded(5), *sheet) == print(&seeded(5), *sheet),
            "{sheet}"
        );
    }
}

#[test]
fn a_small_picture_looks_like_the_large_one_and_spoils_no_vector_sheet() {
    const PX: u32 = 600;
    for seed in 0..3 {
        let cliff = seeded(seed);
        let small = Presentation {
            px: Some(PX),
            ..Presentation::default()
        };
        let press = Press::new(View::new(&cliff, small));
        let coarse = press.print(Sheet::Players).unwrap();
        let fine = press.players().png(Some(PX)).unwrap();
        let [coarse, fine] = [coarse, fine].map(|png| {
            let picture = image::load_from_memory(&png).unwrap();
            picture.thumbnail(PX / 6, u32::MAX).into_rgb8().into_raw()
        });
        let apart = coarse.iter().zip(&fine).map(|(a, b)| a.abs_diff(*b));
        let mean = apart.map(f64::from).sum::<f64>() / fine.len() as f64;
        assert!(mean > 0.0 && mean < 4.0, "seed {seed}: {mean} levels apart");

        let usual = Press::new(View::new(&cliff, Presentation::default()));
        assert!(press.print(Sheet::Booklet) == usual.print(Sheet::Booklet));
    }
}
