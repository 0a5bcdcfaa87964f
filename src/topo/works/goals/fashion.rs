//! How the people of one cliff build.

use crate::cliff::{Climate, Likeness};
use crate::dice::Stream;
use crate::topo::sight::Sight;
use crate::topo::works::Stuff;
use crate::topo::works::outlines::Arch;

/// How a tower ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cap {
    Battlements,
    Spire,
    Dome,
    Onion,
    /// Wide roofs that turn up at the corners.
    Eaves,
    /// A plain parapet.
    Flat,
    Broken,
}

#[derive(Debug, Clone, Copy)]
pub struct Fashion {
    pub walls: Stuff,
    pub roofs: Stuff,
    pub cap: Cap,
    pub arch: Arch,
    /// The chance that a tower is round.
    pub round: f64,
    /// The rise of a house's roof, as a share of its half width.
    pub pitch: f64,
    /// How far walls lean in, for each metre of height.
    pub batter: f64,
    /// How far out of true everything is, in metres.
    pub crookedness: f64,
    /// What the holder flies.
    pub banner: Option<Stuff>,
}

impl Fashion {
    pub fn of(sight: &Sight, dice: &mut Stream) -> Self {
        use Likeness::*;
        let drawn_as = &sight.drawn_as.goal;
        let mut fashion = Self::usual(sight, dice);
        fashion.walls = Stuff::named(drawn_as).unwrap_or(fashion.walls);
        for likeness in drawn_as {
            match likeness {
                Square => fashion.round = 0.0,
                Round | Striped | Pierced | Threaded => fashion.round = 1.0,
                Battlements | Beacon | Sand => fashion.cap = Cap::Battlements,
                Roofless | Aerial => fashion.cap = Cap::Flat,
                Iron | Concrete => {
                    fashion.cap = Cap::Flat;
                    fashion.arch = Arch::Lintel;
                    fashion.pitch = fashion.pitch.min(0.4);
                }
                _ => {}
            }
        }
        fashion
    }

    /// By the climate, and then the theme.
    fn usual(sight: &Sight, dice: &mut Stream) -> Self {
        use Stuff::{
            Gold, Masonry, Plaster, Red, Rust, Slate, Thatch, Tile, Verdigris, Violet, Wood,
        };
        let plain = Self {
            walls: Masonry,
            roofs: *dice.pick(&[Slate, Tile, Tile, Wood]),
            cap: *dice.pick(&[Cap::Spire, Cap::Spire, Cap::Battlements]),
            arch: *dice.pick(&[Arch::Round, Arch::Pointed]),
            round: *dice.pick(&[0.1, 0.6, 0.9]),
            pitch: dice.between(0.9, 1.3),
            batter: 0.015,
            crookedness: 0.12,
            banner: Stuff::flown_by(sight.holder),
        };
        let local = match sight.environs.climate {
            Climate::Desert => Self {
                roofs: *dice.pick(&[Plaster, Verdigris, Gold]),
                cap: Cap::Dome,
                arch: Arch::Pointed,
                pitch: 0.0,
                batter: 0.04,
                ..plain
            },
            Climate::Jungle => Self {
                roofs: *dice.pick(&[Thatch, Tile]),
                cap: Cap::Eaves,
                arch: Arch::Lintel,
                round: 0.0,
                ..plain
            },
            Climate::Underground | Climate::Volcanic => Self {
                roofs: *dice.pick(&[Slate, Rust, Verdigris]),
                arch: Arch::Lintel,
                batter: 0.035,
                ..plain
            },
            Climate::Coastal => Self {
                walls: *dice.pick(&[Masonry, Plaster]),
                ..plain
            },
            _ => plain,
        };
        let is_high = matches!(sight.environs.climate, Climate::Alpine | Climate::Arctic);
        match &*sight.environs.theme {
            "weird" => Self {
                roofs: *dice.pick(&[Verdigris, Violet, Gold, Tile]),
                cap: *dice.pick(&[Cap::Onion, Cap::Onion, Cap::Spire, local.cap]),
                crookedness: 0.55,
                ..local
            },
            "grim" => Self {
                walls: Masonry,
                roofs: *dice.pick(&[Slate, Slate, Rust]),
                cap: *dice.pick(&[Cap::Spire, Cap::Battlements]),
                crookedness: 0.3,
                ..local
            },
            "expedition" if is_high => Self {
                walls: Plaster,
                roofs: *dice.pick(&[Red, Gold]),
                cap: Cap::Eaves,
                arch: Arch::Lintel,
                round: 0.0,
                pitch: 0.4,
                batter: 0.05,
                ..local
            },
            "expedition" => Self {
                roofs: *dice.pick(&[Rust, Slate, local.roofs]),
                pitch: local.pitch.min(0.6),
                ..local
            },
            _ => local,
        }
    }
}
