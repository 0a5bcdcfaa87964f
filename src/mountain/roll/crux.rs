//! Each route's hardest leg has an ordinary cliff in it.

use std::collections::BTreeSet;

use crate::Recipe;
use crate::cliff::{Climate, Shape, Stocking};
use crate::dice::Stream;
use crate::mountain::numbers::NUMBERS;
use crate::mountain::{Ground, Mountain, MountainLeg};
use crate::recipe::{Locale, Saga, SagaKind};
use crate::share::Code;
use crate::tables::DEFAULT_THEME;

const HEIGHTS_M: [u16; 3] = [80, 90, 100];
const WIDTH_M: u16 = 80;

impl Mountain {
    /// The places, among the legs, of each route's hardest. Of equals it is the highest but for a summit crest.
    pub(super) fn cruxes(&self) -> BTreeSet<usize> {
        let ways_up = self.routes.iter().filter(|route| !self.is_way_down(route));
        let hardest = ways_up.filter_map(|route| {
            let steep = self
                .climbing(route)
                .filter(|leg| leg.class > NUMBERS.walking_class);
            steep.max_by_key(|leg| (leg.class, leg.ground != Ground::Crest))
        });
        let place = |id: &String| self.legs.iter().position(|leg| leg.id == *id);
        hardest.filter_map(|leg| place(&leg.id)).collect()
    }

    /// The cliff is lightly stocked, so that what happens on it is the mountain's plot and not one of its own.
    pub(super) fn crux_code(&self, index: usize) -> String {
        let leg = &self.legs[index];
        let mut dice = Stream::new(self.origin.recipe.seed)
            .fork("crux")
            .fork(&leg.id);
        let height_m = *dice.pick(&HEIGHTS_M);
        let [from, to] = [&leg.from, &leg.to].map(|end| self.altitude_of(end));
        let recipe = Recipe {
            seed: dice.below(1 << 30) as u64,
            rock: Some(self.rock),
            shape: Some(match leg.ground {
                Ground::Ridge | Ground::Crest => Shape::Tower,
                _ => Shape::Wall,
            }),
            climate: Some(match self.climate {
                Climate::Arctic => Climate::Arctic,
                _ if self.is_icy() => Climate::Alpine,
                Climate::Coastal => Climate::Temperate,
                climate => climate,
            }),
            saga: Some(Saga {
                of: SagaKind::Mountain,
                seed: self.plot.seed,
            }),
            theme: Some(self.theme.clone()).filter(|theme| theme != DEFAULT_THEME),
            height_m: Some(height_m),
            width_m: Some(WIDTH_M),
            grade: Some(crux_grade(leg)),
            stocking: Stocking::Light,
            locale: Locale {
                altitude_m: Some(from.midpoint(to)),
                facing: Some(self.facing),
                ..Locale::default()
            },
            name: Some(leg.name.clone()),
            ..Recipe::default()
        };
        let code = Code {
            recipe,
            packs: self.origin.packs.as_ref().map(|packs| packs.digest),
            ..Code::default()
        };
        code.to_string()
    }

    /// Gives each crux its leg's Class and name, after an edit. A cliff that the referee put there is left alone.
    pub(in crate::mountain) fn follow_legs(&mut self) {
        let is_own = |code: &Code| code.recipe.saga.is_some_and(|it| it.seed == self.plot.seed);
        for leg in &mut self.legs {
            let code = leg.cliff.as_ref().and_then(|code| code.parse().ok());
            if let Some(mut code) = code.filter(is_own) {
                code.recipe.grade = Some(crux_grade(leg));
                code.recipe.name = Some(leg.name.clone());
                // A leg may have no name, or a longer one than a code can hold.
                if code.recipe.check().is_err() {
                    code.recipe.name = None;
                }
                leg.cliff = Some(code.to_string());
            }
        }
    }
}

/// A cliff's pitches run up to two Grades above its base.
fn crux_grade(leg: &MountainLeg) -> u8 {
    let hardest = NUMBERS.grade(leg.class.into());
    hardest.saturating_sub(1).clamp(1, 6)
}
