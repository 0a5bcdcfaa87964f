//! The first stage: what sort of cliff it is, where it stands and how big.

mod size;

use std::ops::RangeInclusive;

use crate::cliff::{Climate, Compass, Environs, Feature, HollowKind, RockKind, Shape};
use crate::dice::Stream;
use crate::tables::{DEFAULT_THEME, Facts, Roller, Scope};
use crate::{Error, Recipe, Result, Tables};

/// Above this altitude the air is thin, and nothing is green.
const THIN_AIR_M: u16 = 3000;
/// What the tables of these names may give. The foot is no higher than Everest, and day and night each last an hour.
const BASE_GRADES: RangeInclusive<u16> = 1..=6;
const ALTITUDES_M: RangeInclusive<u16> = 0..=9000;
const DAYLIGHT_MIN: RangeInclusive<u16> = 60..=23 * 60;
const NOON_MIN: u16 = 12 * 60;
/// The least weights of a word that was chosen and of one that is rolled. Neither is 0, so that some setting always
/// wins; and the second is less than three of the first multiplied, so that a rolled word is the last to be a misfit.
const CHOSEN_MISFIT: f64 = 1e-9;
const ROLLED_MISFIT: f64 = 1e-30;

/// Rolls whatever the recipe leaves open, to suit what it chooses. The look is left to the story.
pub fn roll(recipe: &Recipe, tables: &Tables) -> Result<Environs> {
    recipe.check()?;
    let theme = recipe.theme.as_deref().unwrap_or(DEFAULT_THEME);
    tables.check_theme(theme)?;
    let dice = Stream::new(recipe.seed).fork("environs");
    let locale = &recipe.locale;
    let mut roller = Roller::new(tables, theme, Scope::default(), dice.clone());
    let (climate, rock, shape) = setting(recipe, &mut roller, &mut dice.fork("setting"))?;
    let (height_m, width_m) = size::roll(recipe, shape, &mut dice.fork("size"));
    let mut environs = Environs {
        rock,
        shape,
        climate,
        theme: theme.into(),
        stocking: recipe.stocking,
        height_m,
        width_m,
        facing: locale
            .facing
            .unwrap_or_else(|| *dice.fork("facing").pick(Compass::ALL)),
        altitude_m: locale.altitude_m.unwrap_or(0),
        wooded: locale.wooded,
        ..Environs::default()
    };
    roller.whole = scope(&environs);
    if shape.is_hollow() {
        environs.hollow = Some(hollow(shape, &mut roller, &mut dice.fork("hollow"))?);
    }
    let mut number = |table: &str, range| number(&mut roller, table, range, &mut dice.fork(table));
    environs.base_grade = recipe.grade.map_or_else(
        || number("base-grade", BASE_GRADES).map(|grade| grade as u8),
        Ok,
    )?;
    environs.altitude_m = locale
        .altitude_m
        .map_or_else(|| number("altitude", ALTITUDES_M), Ok)?;
    if climate != Climate::Underground {
        let half = number("daylight", DAYLIGHT_MIN)? / 2;
        environs.sunrise_min = Some(NOON_MIN - half);
        environs.sunset_min = Some(NOON_MIN + half);
    }
    Ok(environs)
}

/// What sort of chasm or shaft it is.
fn hollow(shape: Shape, roller: &mut Roller<'_>, dice: &mut Stream) -> Result<HollowKind> {
    let mut kinds = Vec::new();
    for (row, weight) in roller.odds("hollow", Facts::default())? {
        kinds.push((row.gist().parse::<HollowKind>()?, weight));
    }
    kinds.retain(|(kind, _)| kind.is_shaft() == (shape == Shape::Shaft));
    dice.weighted(kinds)
        .ok_or_else(|| error!(Conflict, "no row of the table `hollow` fits this {shape}"))
}

/// The D66 feature table's weights for this rock and climate, in the order of [`Feature::ALL`].
pub fn features(environs: &Environs, tables: &Tables) -> Result<Vec<(Feature, f64)>> {
    let mut roller = Roller::new(tables, &environs.theme, scope(environs), Stream::new(0));
    let mut weights = Vec::from_iter(Feature::ALL.iter().map(|feature| (*feature, 0.0)));
    for (row, weight) in roller.odds("feature", Facts::default())? {
        weights[row.gist().parse::<Feature>()? as usize].1 += weight;
    }
    weights.retain(|(feature, weight)| {
        *weight > 0.0 && *feature != Feature::Air && !feature.is_laid()
    });
    if weights.is_empty() {
        refuse!(
            "no row of the table `feature` fits {} {}. Add one with no condition",
            environs.climate,
            environs.rock
        );
    }
    Ok(weights)
}

/// What tables can ask of the whole cliff.
pub(crate) fn scope(environs: &Environs) -> Scope {
    use Compass::{North, NorthEast, NorthWest, South, SouthEast, SouthWest};
    let sky = environs.climate != Climate::Underground;
    let facts = Facts::of([
        (environs.stocking.word(), true),
        (
            &environs.theme,
            ["weird", "classic", "expedition", "grim"].contains(&&*environs.theme),
        ),
        ("wooded", environs.wooded),
        (
            "sunny",
            sky && matches!(environs.facing, South | SouthEast | SouthWest),
        ),
        (
            "shady",
            sky && matches!(environs.facing, North | NorthEast | NorthWest),
        ),
        ("thin-air", environs.altitude_m > THIN_AIR_M),
    ]);
    let size = size::facts(Some(environs.height_m), Some(environs.width_m));
    let hollow = Facts::of(environs.hollow.map(|kind| (kind.word(), true)));
    let mut scope = Scope {
        facts: facts | size | hollow | setting_facts(environs),
        ..Scope::default()
    };
    scope.slot("rock", environs.rock);
    scope.slot("climate", environs.climate);
    scope.slot("facing", environs.facing);
    scope.slot("height", format!("{{{} m}}", environs.height_m));
    scope.slot("altitude", format!("{{{} m}}", environs.altitude_m));
    scope
}

fn setting_facts(environs: &Environs) -> Facts {
    use Climate::{Alpine, Arctic, Coastal, Jungle, Temperate, Underground};
    let climate = environs.climate;
    let is_ice = environs.rock == RockKind::Ice;
    let water = environs.rises_from_water();
    Facts::of([
        (climate.word(), true),
        (environs.rock.word(), true),
        (environs.shape.word(), true),
        ("water", water),
        ("tidal", water && climate != Underground),
        ("sunless", climate == Underground),
        ("cold", is_ice || matches!(climate, Alpine | Arctic)),
        (
            "green",
            !is_ice
                && environs.altitude_m <= THIN_AIR_M
                && matches!(climate, Temperate | Jungle | Coastal),
        ),
    ])
}

/// Rolls climate, rock and shape together, so that each table's conditions can name the other two.
fn setting(
    recipe: &Recipe,
    roller: &mut Roller<'_>,
    dice: &mut Stream,
) -> Result<(Climate, RockKind, Shape)> {
    fn among<T: Copy>(chosen: Option<T>, all: &[T]) -> Vec<T> {
        chosen.map_or_else(|| all.to_vec(), |chosen| vec![chosen])
    }
    let locale = Facts::of([
        ("wooded", recipe.locale.wooded),
        ("thin-air", recipe.locale.altitude_m > Some(THIN_AIR_M)),
    ]);
    let given = locale | size::facts(size::asked_height(recipe), recipe.width_m);
    let is_chosen = [
        recipe.climate.is_some(),
        recipe.rock.is_some(),
        recipe.shape.is_some(),
    ];
    let mut tables = Vec::new();
    for (table, words) in [
        ("climate", Climate::WORDS),
        ("rock", RockKind::WORDS),
        ("shape", Shape::WORDS),
    ] {
        let rows = roller
            .odds(table, given)?
            .into_iter()
            .map(|(row, _)| crate::keywords::find(row.gist(), table, words));
        tables.push((table, rows.collect::<Result<Vec<_>>>()?));
    }
    // A chasm or a shaft comes only when it is asked for, or when a referee's own table has a row for it.
    let mut shapes = among(recipe.shape, Shape::ALL);
    let is_listed = |shape: Shape| tables[2].1.contains(&(shape as usize));
    shapes.retain(|shape| recipe.shape.is_some() || !shape.is_hollow() || is_listed(*shape));
    let mut settings = Vec::new();
    for climate in among(recipe.climate, Climate::ALL) {
        for rock in among(recipe.rock, RockKind::ALL) {
            for &shape in &shapes {
                let facts = given
                    | setting_facts(&Environs {
                        climate,
                        rock,
                        shape,
                        ..Environs::default()
                    });
                let mut odds = 1.0;
                for (((table, rows), wanted), is_chosen) in tables
                    .iter()
                    .zip([climate as usize, rock as usize, shape as usize])
                    .zip(is_chosen)
                {
                    let weights = roller.odds(table, facts)?.into_iter().zip(rows);
                    let weight: f64 = weights
                        .filter(|(_, word)| **word == wanted)
                        .map(|((_, weight), _)| weight)
                        .sum();
                    // A choice that makes no sense still wins, and the rest make what sense they can.
                    odds *= if is_chosen {
                        weight.max(CHOSEN_MISFIT)
                    } else {
                        weight.max(ROLLED_MISFIT)
                    };
                }
                settings.push(((climate, rock, shape), odds));
            }
        }
    }
    dice.weighted(settings).ok_or_else(|| {
        error!(
            Conflict,
            "the tables `climate`, `rock` and `shape` allow no cliff"
        )
    })
}

/// Rolls on a table whose rows are numbers.
pub(crate) fn number(
    roller: &mut Roller<'_>,
    table: &str,
    range: RangeInclusive<u16>,
    dice: &mut Stream,
) -> Result<u16> {
    let text = roller.phrase(table, &Scope::default(), dice, |_| true)?;
    let (least, most) = (range.start(), range.end());
    let wrong = || {
        Error::new(format!(
            "the table `{table}` gave `{text}`. Its rows must be numbers from {least} to {most}"
        ))
    };
    text.parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(wrong)
}
