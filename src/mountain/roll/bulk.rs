//! The bulk of a peak: its country, its shape, its ridges, and its tree line and snow line.

use crate::cliff::{Climate, RockKind};
use crate::dice::Stream;
use crate::mountain::{Bulk, Mountain, MountainShape, Spur};

/// The bearing of the skyline that has the col, where the long ridge is on the right.
pub(super) const SKYLINE: i16 = 88;
/// A fjord or a firth reaches the foot of a peak whose base camp is no higher than this.
pub(super) const HIGHEST_SHORE_BASE_M: f64 = 1900.0;

const HIGHEST_BLUNT_M: u16 = 6900;

pub(super) fn tens(metres: f64) -> u16 {
    (metres / 10.0).round() as u16 * 10
}

/// The bearings of the ways up, where the long ridge is on the right.
#[derive(Clone, Copy)]
pub(in crate::mountain) struct Bearings {
    pub ridge: i16,
    pub couloir: i16,
    pub buttress: i16,
    pub glacier: i16,
}

impl Bearings {
    pub fn roll(dice: &mut Stream) -> Self {
        let ridge = dice.between(44.0, 78.0) as i16;
        let buttress = dice.between(-24.0, -10.0) as i16;
        Self {
            ridge,
            couloir: buttress + 24 + ridge / 12,
            buttress,
            glacier: buttress - dice.between(26.0, 34.0) as i16,
        }
    }
}

/// Each country is likelier where peaks of this height are common in it.
pub(super) fn climate(height_m: u16, rock: RockKind, dice: &mut Stream) -> Climate {
    let up_to = |most_m: u16, weight: f64| if height_m <= most_m { weight } else { 0.0 };
    let volcanic = if rock == RockKind::Basalt { 9.0 } else { 0.0 };
    let dry = if rock == RockKind::Sandstone {
        4.0
    } else {
        1.0
    };
    let countries = [
        (Climate::Alpine, if height_m < 2500 { 0.0 } else { 4.0 }),
        (Climate::Arctic, up_to(6200, 1.6)),
        (Climate::Temperate, up_to(3600, 2.0)),
        (Climate::Coastal, up_to(3000, 1.6)),
        (Climate::Desert, up_to(7000, 1.2 * dry)),
        (Climate::Jungle, up_to(6800, 1.2 * dry)),
        (Climate::Volcanic, up_to(6900, volcanic)),
    ];
    dice.weighted(countries).unwrap_or(Climate::Alpine)
}

/// The shapes that this rock weathers to.
pub(super) fn shape(
    height_m: u16,
    rock: RockKind,
    climate: Climate,
    dice: &mut Stream,
) -> MountainShape {
    // In the order of `MountainShape::ALL`: pyramid, horn, dome, wall, twins, towers, table, cone.
    let weights = match rock {
        _ if climate == Climate::Volcanic => [0, 0, 0, 0, 0, 0, 0, 1],
        // Ice has sharpened the giants.
        _ if height_m > HIGHEST_BLUNT_M => [4, 2, 1, 3, 2, 0, 0, 0],
        RockKind::Basalt => [0, 0, 1, 0, 1, 0, 2, 5],
        RockKind::Sandstone | RockKind::Conglomerate => [1, 0, 0, 1, 0, 3, 5, 0],
        RockKind::Limestone | RockKind::Chalk => [2, 1, 1, 3, 2, 2, 2, 0],
        RockKind::Granite => [2, 2, 3, 2, 2, 4, 0, 0],
        RockKind::Gneiss | RockKind::Ice => [3, 4, 2, 2, 2, 0, 0, 0],
    };
    let shapes = MountainShape::ALL.iter().copied();
    dice.weighted(shapes.zip(weights.map(f64::from)))
        .unwrap_or_default()
}

impl MountainShape {
    /// The share of the way from the base camp to the top at which its col lies.
    pub(in crate::mountain) fn col_share(self) -> f64 {
        match self {
            Self::Horn | Self::Towers | Self::Table => 0.48,
            Self::Pyramid | Self::Cone => 0.58,
            Self::Dome | Self::Twins => 0.68,
            Self::Wall => 0.78,
        }
    }

    /// As shares of the height above the base camp: how far the top beyond the col rises over it, and how far below
    /// the summit the other skyline has its own col.
    fn skylines(self) -> [[f64; 2]; 2] {
        match self {
            Self::Horn => [[-0.03, 0.06], [0.6, 0.78]],
            Self::Towers | Self::Table => [[-0.05, 0.04], [0.55, 0.7]],
            Self::Cone => [[-0.08, -0.06], [0.5, 0.6]],
            Self::Pyramid => [[-0.04, 0.14], [0.35, 0.7]],
            Self::Dome => [[-0.04, 0.05], [0.3, 0.5]],
            Self::Twins => [[0.22, 0.27], [0.45, 0.7]],
            Self::Wall => [[0.07, 0.15], [0.1, 0.22]],
        }
    }
}

/// The long ridge has a shoulder at `shoulder_m`, and the far skyline a col at `col_m`.
pub(in crate::mountain) fn bulk(
    mountain: &Mountain,
    bearings: Bearings,
    [shoulder_m, col_m]: [u16; 2],
    dice: &mut Stream,
) -> Bulk {
    let height_m = f64::from(mountain.height_m);
    let relief = height_m - f64::from(mountain.altitude_of(&mountain.base));
    let [rise, far_drop] = mountain.shape.skylines();
    let mut below_top =
        |[least, most]: [f64; 2]| tens(height_m - relief * dice.between(least, most));
    let mut ridges = vec![
        (bearings.ridge, shoulder_m, [-0.05, 0.0]),
        (bearings.buttress, below_top([0.42, 0.62]), [-0.06, 0.0]),
        (-SKYLINE, col_m, rise),
    ];
    // A long ridge that stands well round to the side is itself the skyline.
    if bearings.ridge < 66 || mountain.shape == MountainShape::Wall {
        ridges.push((SKYLINE + 8, below_top(far_drop), [-0.05, rise[1].min(0.1)]));
    }
    let spurs = ridges
        .into_iter()
        .map(|(bearing, col_m, [least, most])| Spur {
            bearing,
            col_m,
            top_m: tens(f64::from(col_m) + relief * dice.between(least, most)),
        });
    let spurs = spurs.collect();
    Bulk {
        ink: dice.die(1 << 30),
        spurs,
    }
}

impl Climate {
    /// The altitudes at which trees stop, and above which a peak has glaciers.
    fn mountain_lines_m(self) -> [f64; 2] {
        match self {
            Self::Arctic | Self::Underground => [0.0, 0.0],
            Self::Alpine => [3300.0, 0.0],
            Self::Temperate => [2000.0, 3100.0],
            Self::Coastal => [900.0, 2700.0],
            Self::Volcanic => [2400.0, 3900.0],
            Self::Desert => [0.0, 5700.0],
            Self::Jungle => [3700.0, 5000.0],
        }
    }
}

impl Mountain {
    /// Whether it has glaciers.
    pub fn is_icy(&self) -> bool {
        f64::from(self.height_m) > self.climate.mountain_lines_m()[1]
    }

    pub(in crate::mountain) fn draw_lines(&mut self, dice: &mut Stream) {
        let road = f64::from(self.camps[0].altitude_m);
        let base = f64::from(self.altitude_of(&self.base));
        let relief = f64::from(self.height_m) - base;
        let [trees_m, ice_m] = self.climate.mountain_lines_m();
        let highest_trees = match self.climate {
            _ if self.is_icy() => road + (base - road) * dice.between(0.5, 0.9),
            Climate::Jungle => base + relief * dice.between(0.3, 0.5),
            _ => base + relief * dice.between(0.0, 0.2),
        };
        self.tree_line_m = tens(highest_trees.min(trees_m));
        self.snow_line_m = tens(match self.climate {
            _ if !self.is_icy() => ice_m,
            Climate::Arctic => road.midpoint(base),
            Climate::Alpine => base + relief * dice.between(0.05, 0.25),
            _ => base + relief * dice.between(0.3, 0.45),
        });
    }
}
