//! The paint box.

use crate::cliff::{Climate, Environs, RockKind};
use crate::scene::Colour;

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
            distance,
            ground,
            leaf,
            sea,
        }
    }

    /// The rock in shade this deep, from 0 to 1.
    pub fn shaded(&self, depth: f64) -> Colour {
        self.stone.toward(self.shade, depth)
    }
}
