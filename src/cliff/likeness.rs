//! The words by which a table makes the picture agree with its text. `docs/pictures.md` says what each is drawn as.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

keywords! {
    /// A form, a material or a fitting. A word that does not suit what it is given to is not drawn.
    Likeness, "likeness" {
        // Materials.
        Black = "black", White = "white", Red = "red", Brass = "brass", Iron = "iron", Concrete = "concrete",
        Timber = "timber", Sand = "sand",
        // How anything is built.
        Square = "square", Round = "round", Squat = "squat", Leaning = "leaning", Battlements = "battlements",
        Roofless = "roofless", Doorless = "doorless", HighDoor = "high-door", Postern = "postern",
        Windowless = "windowless", Striped = "striped", Pierced = "pierced", Threaded = "threaded",
        // What any goal can have.
        Hoist = "hoist", Cage = "cage", Beacon = "beacon", Aerial = "aerial", Cable = "cable", Ladder = "ladder",
        Wheel = "wheel", Scaffold = "scaffold", Shields = "shields", Baskets = "baskets", Chute = "chute",
        Lamps = "lamps", Sails = "sails", Skulls = "skulls", Palisade = "palisade", Bones = "bones", Heap = "heap",
        Smoke = "smoke", Boulder = "boulder", Cairn = "cairn",
        // Towers and fortresses.
        Mast = "mast", Hourglass = "hourglass", Bunker = "bunker",
        // Lairs.
        Nest = "nest", Skin = "skin", Mound = "mound", Comb = "comb", Cocoon = "cocoon", Kennel = "kennel",
        Slot = "slot", Fangs = "fangs",
        // Shrines.
        Chapel = "chapel", Dome = "dome", Altar = "altar", Cell = "cell", Porch = "porch", Canopy = "canopy",
        Throne = "throne",
        // Ruins.
        Hall = "hall", Arches = "arches", Arena = "arena", Shell = "shell", Stump = "stump", Statues = "statues",
        // Villages.
        Huts = "huts", Turf = "turf", Stilts = "stilts", Beehives = "beehives", Sheds = "sheds", Kites = "kites",
        // Wrecks.
        Ship = "ship", Barge = "barge", Airship = "airship", Aeroplane = "aeroplane", Engine = "engine",
        Beast = "beast", Drill = "drill", Cylinder = "cylinder", Sphere = "sphere", Orrery = "orrery",
        Wagons = "wagons", Cannon = "cannon", House = "house",
        // Passes.
        Gateway = "gateway", Stones = "stones", Gibbets = "gibbets", Wall = "wall", Barrier = "barrier",
        Bridge = "bridge", Needle = "needle", Tooth = "tooth",
        // Causes that have no landmark.
        Dyke = "dyke", Rib = "rib", Root = "root", Slide = "slide", Furrow = "furrow", Mine = "mine", Shaft = "shaft",
        Burrow = "burrow", Pipe = "pipe", Falls = "falls", Rift = "rift", Stitches = "stitches", Holes = "holes",
        Peel = "peel", Adit = "adit", Ribbon = "ribbon", Plough = "plough", Hammer = "hammer",
        // Landmarks.
        Flame = "flame", Coil = "coil", Maze = "maze",
        // Holders.
        Tents = "tents", Webs = "webs", Cones = "cones", Cords = "cords", Pack = "pack", Wings = "wings",
        Herd = "herd", Troop = "troop", Swarm = "swarm", Tail = "tail", Unseen = "unseen",
        // What is on a holder's way up, or an errand's.
        Ladders = "ladders", Ropes = "ropes", Steps = "steps", Planks = "planks", Spikes = "spikes", Track = "track",
        Silk = "silk", Scuffs = "scuffs", Rags = "rags", Cairns = "cairns", Daubs = "daubs",
    }
}

/// How each part of a plot is drawn. Where there is no word, its kind, the theme and the climate decide.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Likenesses {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goal: Vec<Likeness>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cause: Vec<Likeness>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holder: Vec<Likeness>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errand: Vec<Likeness>,
}

impl Likenesses {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
