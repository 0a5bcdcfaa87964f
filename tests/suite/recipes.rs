//! Seeded recipes that range over every option and size. The long sweeps in `examples/` use them too.

use cragsmith::Recipe;
use cragsmith::cliff::{Climate, Goal, Holder, RockKind, Shape, Stocking, Way};
use cragsmith::dice::Stream;
use cragsmith::recipe::LandmarkChoice;

/// A recipe up to `tallest` metres high. Small cliffs and the very limits of size come up often.
pub fn any(seed: u64, tallest: f64) -> Recipe {
    let dice = &mut Stream::new(seed);
    let height = (20.0
        * libm::pow(
            tallest / 20.0,
            (dice.unit() * dice.unit() * 1.15 - 0.02).clamp(0.0, 1.0),
        ))
    .round();
    let narrowest = (height / 8.0)
        .ceil()
        .max(if height > 60.0 { 40.0 } else { 20.0 });
    let width =
        (height * libm::pow(8.0, dice.about(1.2))).clamp(narrowest, (8.0 * height).min(1500.0));
    Recipe {
        seed,
        rock: dice.chance(0.7).then(|| *dice.pick(RockKind::ALL)),
        shape: dice.chance(0.7).then(|| *dice.pick(Shape::ALL)),
        climate: dice.chance(0.7).then(|| *dice.pick(Climate::ALL)),
        theme: Some((*dice.pick(&["weird", "classic", "expedition", "grim"])).into()),
        height_m: Some(height as u16),
        width_m: dice.chance(0.6).then_some(width as u16),
        grade: dice.chance(0.7).then(|| dice.die(6) as u8),
        stocking: *dice.pick(Stocking::ALL),
        hex_size_m: dice.chance(0.1).then(|| *dice.pick(&[18, 25, 60, 200])),
        goal: dice.chance(0.2).then(|| *dice.pick(Goal::ALL)),
        holder: dice.chance(0.2).then(|| *dice.pick(Holder::ALL)),
        landmark: dice.chance(0.2).then(|| *dice.pick(&LandmarkChoice::all())),
        ..Recipe::default()
    }
}

/// A default cliff that is gone down: an open face, a chasm and a shaft in turn.
pub fn descent(seed: u64) -> Recipe {
    Recipe {
        seed,
        way: Some(Way::Down),
        shape: [None, Some(Shape::Chasm), Some(Shape::Shaft)][seed as usize % 3],
        ..Recipe::default()
    }
}

/// A mountain with any mix of options. One in three has none.
pub fn any_mountain(seed: u64) -> cragsmith::mountain::MountainRecipe {
    use cragsmith::mountain::{MountainRecipe, MountainShape};

    let dice = &mut cragsmith::dice::Stream::new(seed).fork("any mountain");
    let share = if seed.is_multiple_of(3) { 0.0 } else { 0.6 };
    let themes = ["weird", "classic", "expedition", "grim"];
    MountainRecipe {
        seed,
        height_m: dice.chance(share).then(|| 1000 + dice.below(8001) as u16),
        days: dice.chance(share).then(|| 3 + dice.below(28) as u8),
        rock: dice
            .chance(share)
            .then(|| *dice.pick(cragsmith::cliff::RockKind::ALL)),
        climate: dice
            .chance(share)
            .then(|| *dice.pick(&MountainRecipe::climates())),
        shape: dice.chance(share).then(|| *dice.pick(MountainShape::ALL)),
        theme: dice
            .chance(1.5 * share)
            .then(|| dice.pick(&themes).to_string()),
        ..MountainRecipe::default()
    }
}
