//! The paint box.

use super::country::{Country, Hour};
use crate::cliff::{Climate, Environs, RockKind};
use crate::scene::Colour;
use crate::view::Light;

const fn hex(rgb: u32) -> Colour {
    Colour::hex(rgb)
}

pub const PAPER: Colour = hex(0xf6f0e0);
pub const INK: Colour = hex(0x2b2622);
/// Routes, and nothing else.
pub const ACCENT: Colour = hex(0xb8262b);
pub const SNOW: Colour = hex(0xfdfdfb);
pub const SNOW_SHADE: Colour = hex(0xbfd0e2);
pub const WATER: Colour = hex(0x8fbfd0);
pub const WOOD: Colour = hex(0x8a6845);
pub const LAMP: Colour = hex(0xffcf5c);
pub const FLAME: Colour = hex(0xf58a28);
/// It is as bright by night as by day.
pub const LAVA: Colour = hex(0xf08a2c);

#[derive(Debug, Clone, Copy)]
pub struct Palette {
    /// The rock in full light.
    pub stone: Colour,
    /// Laid over it in several washes.
    pub shade: Colour,
    /// Its patches, or its softer beds.
    pub stain: Colour,
    /// Where water or varnish has run.
    pub streak: Colour,
    pub sky: Colour,
    pub horizon: Colour,
    pub cloud: Colour,
    pub cloud_shade: Colour,
    /// Far hills.
    pub distance: Colour,
    pub ground: Colour,
    pub leaf: Colour,
    pub sea: Colour,
}

impl Palette {
    pub fn of(environs: &Environs) -> Self {
        let [stone, shade, stain, streak] = match environs.rock {
            RockKind::Granite => [0xf3ecdc, 0x514f62, 0xdcb88f, 0x5c5a5c],
            RockKind::Limestone => [0xe6e6df, 0x45536a, 0xe2ac5e, 0x2f3946],
            RockKind::Sandstone => [0xf2c596, 0x6a3038, 0xcf6c3c, 0x4a241f],
            RockKind::Basalt => [0xbab4ab, 0x23222e, 0xa9713f, 0x2b2a2c],
            RockKind::Gneiss => [0xe9dad2, 0x443f55, 0x6f6d78, 0x54494a],
            RockKind::Chalk => [0xfffef8, 0x74849c, 0xe6d7a8, 0x9a9468],
            RockKind::Conglomerate => [0xe9d6ba, 0x4a3844, 0xb98a6c, 0x3e3a3c],
            RockKind::Ice => [0xf4fbfc, 0x27699e, 0x8fd6d6, 0x4b9cc4],
        }
        .map(hex);
        let [sky, distance, ground, leaf, sea] = match environs.climate {
            Climate::Temperate => [0xc9dde0, 0x86a59c, 0xcdd0a0, 0x66894c, 0x6f9fab],
            Climate::Alpine => [0xaecbe0, 0x8598b8, 0xd9d6c0, 0x486c50, 0x5f9bb0],
            Climate::Arctic => [0xc3c9de, 0x8f9fc0, 0xf8fafa, 0x5c7264, 0x4f7690],
            Climate::Desert => [0xf3dcae, 0xd09a7c, 0xebcd98, 0x8a9659, 0x5faeb0],
            Climate::Jungle => [0xd5e3cd, 0x6fa08c, 0x9db873, 0x437f45, 0x62a598],
            Climate::Coastal => [0xc2d9e2, 0x8aa6b0, 0xd9cfa8, 0x779652, 0x5b93a6],
            Climate::Volcanic => [0xe0bfa4, 0x7d6668, 0x8a807b, 0x73794a, 0x587c84],
            Climate::Underground => [0x33323f, 0x54546a, 0x8b8792, 0x62b5a4, 0x2c3f4c],
        }
        .map(hex);
        // A wash never quite hides the paper.
        let sky = if environs.climate == Climate::Underground {
            sky
        } else {
            sky.toward(PAPER, 0.2)
        };
        Self {
            stone,
            shade,
            stain,
            streak,
            sky,
            horizon: if environs.climate == Climate::Underground {
                distance
            } else {
                PAPER
            },
            cloud: SNOW.toward(PAPER, 0.3).toward(
                distance,
                if environs.climate == Climate::Volcanic {
                    0.25
                } else {
                    0.0
                },
            ),
            cloud_shade: sky.toward(distance, 0.35),
            distance,
            ground,
            leaf,
            sea,
        }
    }

    /// The colours of a country at its altitude, in its season, and by the light of its hour.
    pub fn in_light_of(country: &Country) -> Self {
        let mut day = Self::of(&country.environs);
        if country.treeline_m < 0.0 && country.climate() == Climate::Alpine {
            day.ground = day.ground.toward(day.shaded(0.2), 0.6);
        }
        if country.climate() == Climate::Temperate && country.season > 0.7 {
            day.leaf = day.leaf.toward(hex(0xd08a2e), 0.75);
            day.ground = day.ground.toward(hex(0xdcc68c), 0.6);
        }
        let [sky, horizon, cloud, cloud_shade, light] = match country.hour {
            Hour::Day => return day,
            Hour::Dawn => [0xb4bfdf, 0xfbd9c0, 0xfff0e6, 0xd9b2c0, 0xffd9cc],
            Hour::Evening => [0xe9b48f, 0xfbe7a8, 0xffefcf, 0xc48f92, 0xffcf8a],
            Hour::Gloom => [0x9aa5b1, 0xe4e4d8, 0xd2d6d8, 0x788392, 0xd5dadc],
        }
        .map(hex);
        Self {
            stone: day.stone.toward(light, 0.16),
            sky: sky.toward(day.sky, 0.15),
            horizon,
            cloud,
            cloud_shade,
            distance: day.distance.toward(cloud_shade, 0.45),
            ground: day.ground.toward(light, 0.2),
            sea: day.sea.toward(cloud_shade, 0.25),
            ..day
        }
    }

    /// The sky, clouds and far hills after sunset.
    pub fn of_sky(day: &Self, light: Light, is_overcast: bool) -> Self {
        let [sky, horizon, cloud, cloud_shade, distance] = match (light, is_overcast) {
            (Light::Night, false) => [0x0b1230, 0x405a92, 0x35426f, 0x1b244a, 0x141c3a],
            (Light::Night, true) => [0x151a2c, 0x343e5c, 0x3c4664, 0x1c2238, 0x121726],
            (_, false) => [0x3b3d78, 0xffb07a, 0xf2a48e, 0x7c5486, 0x3e3462],
            (_, true) => [0x4a4a68, 0xa88c90, 0x8e829a, 0x504a68, 0x3a3852],
        }
        .map(hex);
        Self {
            sky,
            horizon,
            cloud,
            cloud_shade,
            distance,
            sea: sky.toward(day.sea, 0.15),
            ..*day
        }
    }

    /// The rock in shade this deep, from 0 to 1.
    pub fn shaded(&self, depth: f64) -> Colour {
        self.stone.toward(self.shade, depth)
    }
}
