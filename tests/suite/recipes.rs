//! Seeded recipes that range over every option and size. The long sweeps in `examples/` use them too.

use cragsmith::Recipe;
use cragsmith::cliff::{Climate, Goal, Holder, RockKind, Shape, Stocking};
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
