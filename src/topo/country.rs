//! What the altitude makes of a climate, and the hour and weather in which a cliff was drawn.

use crate::cliff::{Climate, Environs, RockKind};
use crate::dice::Stream;
use crate::scene::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hour {
    Dawn,
    Day,
    Evening,
    /// Under a grey sky.
    Gloom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clouds {
    Clear,
    Fair,
    Towering,
    Streaks,
    Mackerel,
    Rain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Species {
    Broadleaf,
    Windswept,
    Poplar,
    Conifer,
    Palm,
    Fungus,
    /// A dead tree.
    Snag,
}

#[derive(Debug, Clone)]
pub struct Country {
    /// With the climate that it has at this altitude: a jungle's highest mountains look arctic.
    pub environs: Environs,
    /// How far above the foot snow lies, and trees stop. Either may be below it.
    pub snowline_m: f64,
    pub treeline_m: f64,
    pub hour: Hour,
    pub clouds: Clouds,
    /// From 0 to 1: which trees are commonest, and how far their leaves have turned.
    pub species: f64,
    pub season: f64,
}

impl Country {
    pub fn of(environs: &Environs, dice: &mut Stream) -> Self {
        let [treeline, snowline] = belts_m(environs.climate);
        let altitude = f64::from(environs.altitude_m);
        let climate = match environs.climate {
            climate if environs.rises_from_water() => climate,
            _ if altitude > snowline + SNOWFIELD_M => Climate::Arctic,
            Climate::Temperate | Climate::Jungle if altitude > treeline - CONIFERS_M => {
                Climate::Alpine
            }
            climate => climate,
        };
        let hours = [
            (Hour::Day, 5.0),
            (Hour::Dawn, 1.5),
            (Hour::Evening, 2.0),
            (
                Hour::Gloom,
                if climate == Climate::Desert { 0.0 } else { 1.4 },
            ),
        ];
        let hour = dice
            .weighted(hours)
            .filter(|_| climate != Climate::Underground)
            .unwrap_or(Hour::Day);
        let clouds = match hour {
            Hour::Gloom => &[Clouds::Rain, Clouds::Rain, Clouds::Towering][..],
            _ if climate == Climate::Desert => &[Clouds::Clear, Clouds::Streaks, Clouds::Mackerel],
            Hour::Day => &[
                Clouds::Fair,
                Clouds::Fair,
                Clouds::Towering,
                Clouds::Mackerel,
                Clouds::Streaks,
            ],
            Hour::Dawn | Hour::Evening => &[
                Clouds::Streaks,
                Clouds::Mackerel,
                Clouds::Towering,
                Clouds::Fair,
            ],
        };
        Self {
            environs: Environs {
                climate,
                ..environs.clone()
            },
            snowline_m: if environs.rock == RockKind::Ice {
                f64::MIN
            } else {
                snowline - altitude
            },
            treeline_m: treeline - altitude,
            hour,
            clouds: *dice.pick(clouds),
            species: dice.unit(),
            season: dice.unit(),
        }
    }

    pub fn climate(&self) -> Climate {
        self.environs.climate
    }

    /// A tree of this country. Most are of its commonest kind.
    pub fn species(&self, dice: &mut Stream) -> Species {
        use Climate::*;
        let kind = if dice.chance(0.7) {
            self.species
        } else {
            dice.unit()
        };
        match self.climate() {
            Underground => Species::Fungus,
            Jungle | Desert if kind < 0.5 => Species::Palm,
            Temperate if kind < 0.22 => Species::Conifer,
            Temperate if kind < 0.45 => Species::Poplar,
            Jungle | Temperate => Species::Broadleaf,
            Volcanic | Desert | Alpine if kind > 0.82 => Species::Snag,
            Alpine | Arctic => Species::Conifer,
            Coastal | Desert | Volcanic => Species::Windswept,
        }
    }

    /// The colour of what grows on the rock, where leaves are this green. Far above the trees there is only lichen.
    pub fn growth(&self, leaf: Colour) -> Colour {
        const HIGHEST_MOSS_M: f64 = 900.0;
        match self.treeline_m < -HIGHEST_MOSS_M {
            true => Colour::hex(0xb0975e),
            false => leaf,
        }
    }

    /// Whether snow covers the ground at the foot.
    pub fn is_snowfield(&self) -> bool {
        self.climate() == Climate::Arctic || self.environs.rock == RockKind::Ice
    }
}

/// Snow lies on ledges this far below where it covers the ground.
const SNOWFIELD_M: f64 = 900.0;
/// Conifers and pasture take over this far below the treeline.
const CONIFERS_M: f64 = 500.0;

/// The altitudes above which there are no trees, and snow lies on ledges.
fn belts_m(climate: Climate) -> [f64; 2] {
    match climate {
        Climate::Arctic => [400.0, -100.0],
        Climate::Alpine => [2400.0, 2650.0],
        Climate::Temperate | Climate::Coastal => [2200.0, 2700.0],
        Climate::Volcanic => [2600.0, 3300.0],
        Climate::Desert => [3000.0, 4400.0],
        Climate::Jungle => [3700.0, 4400.0],
        Climate::Underground => [f64::MAX; 2],
    }
}
