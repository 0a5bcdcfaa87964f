//! Chasms and shafts.

use std::collections::BTreeSet;

use cragsmith::cliff::{
    Climate, Feature, Goal, HollowKind, PitchKind, Point, Prop, PropKind, RockKind, Shape,
    StanceKind, Way,
};
use cragsmith::front::topo::Atlas;
use cragsmith::press::{Press, Sheet};
use cragsmith::view::Style;
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate, share};

use crate::census::Census;
use crate::recipes;

const SHAPES: [Shape; 2] = [Shape::Chasm, Shape::Shaft];

fn roll(recipe: &Recipe) -> Cliff {
    generate(recipe, &Tables::built_in()).unwrap_or_else(|error| panic!("{error}: {recipe:?}"))
}

fn of_shape(shape: Shape, seed: u64) -> Recipe {
    Recipe {
        seed,
        shape: Some(shape),
        ..Recipe::default()
    }
}

#[test]
fn every_guarantee_holds_in_any_rock_and_size_and_either_way() {
    let limits = [(20, 20), (20, 160), (60, 20), (320, 40), (1000, 188)];
    for shape in SHAPES {
        let any = (0..60).map(|seed| Recipe {
            shape: Some(shape),
            way: Some(Way::ALL[seed as usize % 2]),
            ..recipes::any(seed, 300.0)
        });
        let limits = (0..).zip(limits).map(|(seed, (height, width))| Recipe {
            height_m: Some(height),
            width_m: Some(width),
            ..of_shape(shape, seed)
        });
        for recipe in any.chain(limits) {
            assert_eq!(roll(&recipe).broken_guarantees(), [""; 0], "{recipe:?}");
        }
    }
}

#[test]
fn they_lead_down_and_come_only_when_asked_for() {
    let mut kinds = BTreeSet::new();
    for seed in 0..40 {
        let plain = Recipe {
            seed,
            ..Recipe::default()
        };
        assert!(!roll(&plain).environs.shape.is_hollow());
        for shape in SHAPES {
            let cliff = roll(&of_shape(shape, seed));
            assert_eq!(cliff.way, Way::Down);
            kinds.extend(cliff.environs.hollow);
        }
    }
    assert_eq!(kinds.len(), HollowKind::ALL.len());
}

#[test]
fn a_chasm_has_stances_on_both_walls_and_ways_across_the_air_between() {
    let mut crossings = BTreeSet::new();
    for seed in 0..30 {
        let cliff = roll(&of_shape(Shape::Chasm, seed));
        let is_over_air = |(a, b): (Point, Point)| {
            let mut places = (1..20).map(|n| a.toward(b, f64::from(n) / 20.0));
            places.any(|at| !cliff.rock.holds(at))
        };
        let pitches = cliff.pitches.iter().filter(|pitch| {
            (pitch.feature.is_span() || pitch.kind == PitchKind::Tyrolean)
                && is_over_air(pitch.ends())
        });
        let features: Vec<_> = pitches.map(|pitch| pitch.feature).collect();
        assert!(!features.is_empty(), "seed {seed} has no way across");
        assert!(cliff.stances.iter().all(|it| cliff.rock.holds(it.at())));
        crossings.extend(features);
    }
    let all = [Feature::Air, Feature::Bridge, Feature::Boulder];
    assert_eq!(crossings, all.into());
}

#[test]
fn they_have_as_many_stances_and_junctions_as_other_cliffs() {
    for shape in SHAPES {
        let count = |seed| Census::of(&roll(&of_shape(shape, seed)));
        let census: Census = (0..40).map(count).sum();
        assert!(census.example_sized / census.cliffs >= 0.9, "{shape}");
        assert!(census.junctions / census.stances >= 0.5, "{shape}");
    }
}

#[test]
fn no_hex_hangs_over_a_chasm_unless_something_carries_it() {
    for seed in 0..10 {
        let cliff = roll(&of_shape(Shape::Chasm, seed));
        let grid = cliff.hex_grid;
        let crossed = |cell| {
            let legs = cliff.pitches.iter().flat_map(|pitch| pitch.line.windows(2));
            let mut places =
                legs.flat_map(|leg| (0..=40).map(|n| leg[0].toward(leg[1], f64::from(n) / 40.0)));
            places.any(|at| grid.cell_at(at) == cell)
        };
        let inland = 5.0..f64::from(cliff.environs.width_m) - 5.0;
        for hex in &cliff.hexes {
            let cell = grid.cell(&hex.id).unwrap();
            let at = grid.centre(cell);
            let is_inside = inland.contains(&at.x) && at.y < 0.8 * cliff.rock.top.y;
            assert!(
                !is_inside || cliff.rock.holds(at) || crossed(cell),
                "seed {seed}, {}",
                hex.id
            );
        }
    }
}

#[test]
fn every_rock_and_climate_is_drawn_and_comes_back_from_its_file() {
    for (seed, (rock, climate)) in (0..).zip(RockKind::ALL.iter().zip(Climate::ALL)) {
        for shape in SHAPES {
            let cliff = roll(&Recipe {
                rock: Some(*rock),
                climate: Some(*climate),
                ..of_shape(shape, seed)
            });
            let shown = Presentation {
                style: Style::ALL[seed as usize % 2],
                ..Presentation::default()
            };
            let svg = print(&cliff, shown, Sheet::HexmapSvg);
            assert!(
                !svg.contains("NaN") && !svg.contains("inf,"),
                "{rock} {shape}"
            );
            let key = print(&cliff, shown, Sheet::Key);
            let (kind, depth) = (cliff.environs.hollow.unwrap(), cliff.environs.height_m);
            assert!(key.contains(&format!("{shape} · a {kind} · {depth} m deep")));
            assert!(Cliff::from_json(&cliff.to_json()).unwrap() == cliff);
        }
    }
}

fn print(cliff: &Cliff, shown: Presentation, sheet: Sheet) -> String {
    String::from_utf8(Press::new(View::new(cliff, shown)).print(sheet).unwrap()).unwrap()
}

#[test]
fn from_the_rim_players_see_what_is_high_and_nothing_that_is_deep() {
    for shape in [Shape::Chasm, Shape::Shaft, Shape::Wall] {
        let cliff = roll(&Recipe {
            way: Some(Way::Down),
            goal: Some(Goal::Tower),
            ..of_shape(shape, 1)
        });
        let changed = |heights: std::ops::Range<f64>| {
            let mut other = cliff.clone();
            for stance in &mut other.stances {
                if heights.contains(&(stance.y_m / cliff.rock.top.y)) {
                    stance.kind = StanceKind::Cave;
                    stance.props = vec![Prop {
                        kind: PropKind::Bell,
                        secret: false,
                    }];
                }
            }
            other
        };
        let mut deep = changed(0.0..0.45);
        deep.plot.as_mut().unwrap().goal = Goal::Village;
        let draw = |cliff: &Cliff, sheet| print(cliff, Presentation::default(), sheet);
        let players = draw(&cliff, Sheet::PlayersSvg);
        assert!(draw(&deep, Sheet::PlayersSvg) == players, "{shape}");
        assert!(
            draw(&changed(0.5..1.0), Sheet::PlayersSvg) != players,
            "{shape}"
        );
        assert!(draw(&deep, Sheet::TopoSvg) != draw(&cliff, Sheet::TopoSvg));
        let [before, after] = [&cliff, &deep].map(|cliff| {
            format!(
                "{:?}",
                Atlas::new(View::new(cliff, Presentation::default()))
                    .scouted()
                    .overlay
            )
        });
        assert!(before == after, "{shape}");
    }
}

#[test]
fn a_sketch_keeps_its_stances_on_the_rock_wherever_it_puts_them() {
    for (shape, seed) in SHAPES
        .into_iter()
        .flat_map(|shape| (0..4).map(move |seed| (shape, seed)))
    {
        let mut toml = format!("shape = \"{shape}\"\nseed = {seed}\nheight = 80\nwidth = 100\n");
        for (n, (x, y)) in (1..).zip([(8, 15), (50, 30), (58, 55), (92, 60)]) {
            toml += &format!("[[stance]]\nid = \"S{n}\"\nat = [{x}, {y}]\n");
        }
        let cliff = share::open_file(toml.as_bytes(), &Tables::built_in())
            .unwrap()
            .cliff;
        assert_eq!(cliff.environs.shape, shape);
        assert!(
            cliff.stances.iter().all(|it| cliff.rock.holds(it.at())),
            "{toml}"
        );
        assert!(cliff.easiest_crux().is_some());
    }
}
