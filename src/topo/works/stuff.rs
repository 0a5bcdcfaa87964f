//! What parts are made of, and how they take the light.

use crate::cliff::{Holder, Likeness};
use crate::scene::Colour;
use crate::topo::palette::{INK, Palette, SNOW, WATER};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Stuff {
    /// The cliff's own, with its beds and joints.
    Rock,
    Masonry,
    Plaster,
    Wood,
    Thatch,
    Tile,
    Slate,
    Iron,
    Rust,
    Verdigris,
    Gold,
    Bone,
    Canvas,
    Red,
    Violet,
    Leaf,
    Bark,
    Concrete,
    /// Anything black.
    Tar,
    Water,
    /// The cliff's own, freshly broken, in a colour that stands out from the weathered face.
    Raw,
    /// A hole, which takes no light.
    Void,
}

impl Stuff {
    /// The material that a table asks for, if it asks for one.
    pub fn named(drawn_as: &[Likeness]) -> Option<Self> {
        drawn_as.iter().find_map(|likeness| match likeness {
            Likeness::Black => Some(Self::Tar),
            Likeness::White => Some(Self::Plaster),
            Likeness::Red => Some(Self::Tile),
            Likeness::Brass => Some(Self::Gold),
            Likeness::Iron => Some(Self::Iron),
            Likeness::Concrete => Some(Self::Concrete),
            Likeness::Timber => Some(Self::Wood),
            Likeness::Sand => Some(Self::Thatch),
            _ => None,
        })
    }

    /// The cloth of a holder's banners.
    pub fn flown_by(holder: Holder) -> Option<Self> {
        match holder {
            Holder::Soldiers => Some(Self::Red),
            Holder::Bandits => Some(Self::Void),
            Holder::Cult => Some(Self::Violet),
            Holder::Folk => Some(Self::Gold),
            Holder::Undead => Some(Self::Slate),
            Holder::Beasts | Holder::Monster | Holder::Nobody => None,
        }
    }

    pub fn colour(self, palette: &Palette) -> Colour {
        let fresh = match self {
            Self::Rock => return palette.stone,
            Self::Void => return INK,
            Self::Leaf => return palette.leaf.toward(palette.ground, 0.3),
            Self::Masonry => return palette.stone.toward(Colour::hex(0xe4d6b8), 0.6),
            Self::Raw => match palette.stone.0 {
                [red, _, blue, _] if red.saturating_sub(blue) > 60 => return Colour::hex(0xfdf0d2),
                [red, _, blue, _] if blue > red => return Colour::hex(0x4f9cc8),
                _ => Colour::hex(0xd6a56e),
            },
            Self::Bark => Colour::hex(0x765a41),
            Self::Concrete => Colour::hex(0xb9bab4),
            Self::Tar => Colour::hex(0x3d3a44),
            Self::Water => WATER,
            Self::Plaster => SNOW,
            Self::Wood => Colour::hex(0xa98156),
            Self::Thatch => Colour::hex(0xd2b072),
            Self::Tile => Colour::hex(0xc4714a),
            Self::Slate => Colour::hex(0x75849a),
            Self::Iron => Colour::hex(0x7d838c),
            Self::Rust => Colour::hex(0xa5643c),
            Self::Verdigris => Colour::hex(0x6fae9a),
            Self::Gold => Colour::hex(0xe2b13c),
            Self::Bone => Colour::hex(0xfffae8),
            Self::Canvas => Colour::hex(0xf1e4c0),
            Self::Red => Colour::hex(0x9c4430),
            Self::Violet => Colour::hex(0x8f73b3),
        };
        // The same dust and light lie on everything.
        fresh.toward(palette.stone, 0.16)
    }

    /// The shade that stands for its colour, where there is only ink.
    pub fn darkness(self) -> f32 {
        match self {
            Self::Tar => 0.55,
            Self::Raw => -0.1,
            Self::Slate | Self::Iron | Self::Bark | Self::Red | Self::Violet => 0.32,
            Self::Wood | Self::Tile | Self::Rust | Self::Verdigris | Self::Leaf => 0.16,
            Self::Plaster | Self::Bone | Self::Canvas => -0.08,
            _ => 0.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// A plane in this much shade, from 0 to 1.
    Flat(f64),
    /// An upright drum.
    Round,
    /// A drum on its side, such as a hull.
    Belly,
    Ball,
    /// The inside of a drum, such as a niche.
    Cup,
    /// Whatever the rock under it is.
    Paint,
}

impl Form {
    pub const LIT: Self = Self::Flat(0.02);
    pub const FRONT: Self = Self::Flat(0.15);
    pub const DIM: Self = Self::Flat(0.36);
    pub const DARK: Self = Self::Flat(0.64);

    /// The shade at a place on it. Each measure runs from -1, at its left or top, to 1.
    pub fn shade(self, across: f32, down: f32) -> Option<f32> {
        let turning = |out: f32| 0.16 + 0.3 * out + 0.3 * out.max(0.0) * out;
        Some(match self {
            Self::Paint => return None,
            Self::Flat(shade) => shade as f32,
            Self::Round => turning(across),
            Self::Belly => turning(down) + 0.04,
            Self::Ball => turning(0.72 * across + 0.55 * down),
            Self::Cup => turning(-across) + 0.24,
        })
    }
}
