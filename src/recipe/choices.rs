//! The words that a recipe chooses among.

keywords! {
    #[derive(Default)]
    RockKind, "rock" {
        #[default] Granite = "granite", Limestone = "limestone", Sandstone = "sandstone", Basalt = "basalt",
        Gneiss = "gneiss", Chalk = "chalk", Conglomerate = "conglomerate", Ice = "ice",
    }
}

keywords! {
    #[derive(Default)]
    Shape, "shape" {
        #[default] Peak = "peak", Wall = "wall", Tower = "tower", Dome = "dome", SeaCliff = "sea-cliff",
        /// Two facing walls, with ways across.
        Chasm = "chasm",
        /// A sinkhole, pothole, crater or mine, in cutaway.
        Shaft = "shaft",
    }
}

keywords! {
    #[derive(Default)]
    Climate, "climate" {
        #[default] Temperate = "temperate", Alpine = "alpine", Arctic = "arctic", Desert = "desert",
        Jungle = "jungle", Coastal = "coastal", Volcanic = "volcanic", Underground = "underground",
    }
}

keywords! {
    /// How much there is to find: an adventure site, one thing of note, or only rock and weather.
    #[derive(Default)]
    Stocking, "stocking" { #[default] Full = "full", Light = "light", Bare = "bare" }
}

keywords! {
    #[derive(Default)]
    Compass, "compass point" {
        #[default] North = "north", NorthEast = "north-east", East = "east", SouthEast = "south-east",
        South = "south", SouthWest = "south-west", West = "west", NorthWest = "north-west",
    }
}

impl Shape {
    /// Whether it goes down into the ground.
    pub fn is_hollow(self) -> bool {
        matches!(self, Self::Chasm | Self::Shaft)
    }

    /// "peak", or "sea cliff", which underground is a "lake cliff".
    pub fn called(self, climate: Climate) -> String {
        self.word().replace(
            "sea-",
            if climate == Climate::Underground {
                "lake "
            } else {
                "sea "
            },
        )
    }
}

keywords! {
    /// What the climb leads to. It stands at the top, or on a descent at the bottom.
    #[derive(Default)]
    Goal, "goal" {
        Tower = "tower", Fortress = "fortress", Lair = "lair", Shrine = "shrine", Ruin = "ruin",
        Village = "village", Wreck = "wreck", #[default] Pass = "pass",
    }
}

keywords! {
    /// Who holds the cliff.
    #[derive(Default)]
    Holder, "holder" {
        Soldiers = "soldiers", Bandits = "bandits", Cult = "cult", Undead = "undead",
        Beasts = "beasts", Monster = "monster",
        /// People who live and work here.
        Folk = "folk",
        #[default] Nobody = "none",
    }
}

keywords! {
    /// Something huge that everyone can see.
    LandmarkKind, "landmark" {
        /// A vast face with closed eyes.
        Face = "face",
        /// A giant's handprint.
        Hand = "hand",
        /// One open eye.
        Eye = "eye",
        /// A sword driven into the rock, hilt out.
        Sword = "sword",
        /// A shut, arched double door with no way up to it.
        Gate = "gate",
        /// A great chain that hangs from a ring.
        Chain = "chain",
        /// The skull, spine and ribs of a beast, in the stone.
        Skeleton = "skeleton",
        /// A coiled fossil shell.
        Spiral = "spiral",
        /// A wooden sailing ship, wedged in the face.
        Ship = "ship",
        /// A crashed biplane.
        Aeroplane = "aeroplane",
        /// A carved stair that starts and ends nowhere.
        Stair = "stair",
        /// A great bell in a niche.
        Bell = "bell",
        /// A long red stain that runs from a hole.
        Stain = "stain",
        /// Three claw marks.
        Claws = "claws",
        /// A forked black scorch.
        Scorch = "scorch",
        /// Rows of windows and balconies cut in the face.
        Windows = "windows",
        /// Three lines of huge, unknown letters.
        Inscription = "inscription",
        /// A robed statue that stands in a niche.
        Colossus = "colossus",
        /// A dark ball lodged in a star of cracks.
        Crater = "crater",
        /// Coffins on pegs.
        Coffins = "coffins",
        /// On the summit: a broken watchtower.
        Tower = "tower",
        /// On the summit: one huge tree.
        Tree = "tree",
        /// On the summit: standing stones.
        Stones = "stones",
        /// On the summit: an iron mast, with stays and a lamp.
        Mast = "mast",
    }
}

impl LandmarkKind {
    /// How far below the centre of its site a party stands, as a share of the site's size.
    pub(crate) fn footing(self) -> f64 {
        match self {
            Self::Ship | Self::Aeroplane | Self::Sword | Self::Skeleton | Self::Stain => 0.1,
            Self::Face | Self::Eye | Self::Hand | Self::Crater | Self::Spiral => 0.25,
            _ => 0.45,
        }
    }

    /// Stands on the rock's `top`, and not at its `landmark_site`.
    pub fn is_on_summit(self) -> bool {
        matches!(self, Self::Tower | Self::Tree | Self::Stones | Self::Mast)
    }
}

/// A landmark for the face, or none at all.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct LandmarkChoice(pub Option<LandmarkKind>);

impl LandmarkChoice {
    pub fn all() -> Vec<Self> {
        let on_face = LandmarkKind::ALL.iter().filter(|kind| !kind.is_on_summit());
        let kinds = [None].into_iter().chain(on_face.copied().map(Some));
        kinds.map(Self).collect()
    }

    pub fn words() -> &'static [&'static str] {
        static WORDS: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
            LandmarkChoice::all()
                .into_iter()
                .map(LandmarkChoice::word)
                .collect()
        });
        &WORDS
    }

    pub fn word(self) -> &'static str {
        self.0.map_or("none", LandmarkKind::word)
    }
}

impl std::str::FromStr for LandmarkChoice {
    type Err = crate::Error;

    fn from_str(typed: &str) -> crate::Result<Self> {
        crate::keywords::find(typed, "landmark", Self::words()).map(|at| Self::all()[at])
    }
}

impl TryFrom<String> for LandmarkChoice {
    type Error = crate::Error;

    fn try_from(typed: String) -> crate::Result<Self> {
        typed.parse()
    }
}

impl From<LandmarkChoice> for String {
    fn from(choice: LandmarkChoice) -> Self {
        choice.word().into()
    }
}
