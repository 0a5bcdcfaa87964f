//! The expedition game's numbers. `tables/rules/mountain.toml` explains each.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Hazard, HazardKind, Sky, Spells};

pub(super) static NUMBERS: LazyLock<ExpeditionNumbers> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/rules/mountain.toml"))
        .expect("every mountain reads it")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExpeditionNumbers {
    pub walking_class: u8,
    pub grades: [u8; 6],
    pub wear_share: i32,
    pub long_fall_m: f64,
    pub loads: LoadNumbers,
    pub air: AirNumbers,
    pub weather: WeatherNumbers,
    pub policy: PolicyNumbers,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LoadNumbers {
    pub free: u16,
    pub most: u16,
    pub stores: u16,
    pub each_porter: u16,
    pub porters: u8,
    pub porters_class: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AirNumbers {
    pub used_to_m: u16,
    pub each_night_m: u16,
    pub safe_gain_m: u16,
    pub no_healing_m: u16,
    pub wasting_m: u16,
    pub thin_m: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WeatherNumbers {
    pub forecast_days: usize,
    pub new_snow_days: u32,
    pub new_snow: u8,
    pub before_noon: u8,
    pub settled: Spells,
    pub savage: Spells,
    pub savage_from_m: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PolicyNumbers {
    pub spare_food: u16,
    pub most_setbacks: u8,
}

impl ExpeditionNumbers {
    /// The Grade that stands for a Class, in rules that have none.
    pub fn grade(&self, class: i32) -> u8 {
        self.grades[class.clamp(1, 6) as usize - 1]
    }

    pub fn spells(&self, height_m: u16) -> Spells {
        match height_m >= self.weather.savage_from_m {
            true => self.weather.savage,
            false => self.weather.settled,
        }
    }
}

impl Hazard {
    /// The sun loosens it, so that a start in the dark is safer.
    pub(super) fn wakes_at_noon(self) -> bool {
        matches!(self.kind, HazardKind::Avalanche | HazardKind::Stonefall)
    }

    /// Its chance in six on one day.
    pub(super) fn chance(self, sky: Sky, is_early: bool, has_new_snow: bool) -> u8 {
        let weather = &NUMBERS.weather;
        if matches!(self.kind, HazardKind::Wind | HazardKind::Flood) && sky == Sky::Fair {
            return 0;
        }
        let loaded =
            u8::from(has_new_snow && self.kind == HazardKind::Avalanche) * weather.new_snow;
        let frozen = u8::from(is_early && self.wakes_at_noon()) * weather.before_noon;
        (self.in_six + loaded).saturating_sub(frozen).clamp(1, 6)
    }
}
