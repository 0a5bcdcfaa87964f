//! The tables that a cliff rolls on: the fields of their rows, and the facts that they can slot.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::facts::words;
use super::row::fields::PlaceKind;

/// What the rows of one table may hold. Each field is a list of words.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    tables: &'static str,
    pub needs: &'static str,
    may: &'static str,
    /// Its fact slots, and its marks in braces.
    knows: &'static str,
}

const ANY_ROW: &str = "when weight roll more less sets let";
const ANYWHERE: &str = "rock climate facing height altitude landmark cause {cause} {lair} {post}";
const STANCE: &str = "drop formation {next}";
const PITCH: &str = "feature length side grade {from} {to}";
const EXIT: &str = "feature length side grade direction distance {from} {to}";
const ROUTE: &str = "pitches formation {crux}";
const HEARSAY: &str = "way hearsay haunt dweller top best-route worst-pitch going-round";
const EVERYWHERE: &str = "label drop feature length side grade direction distance pitches onset \
    deadline sign formation namesake virtue costs avoids reaches lines \
    {next} {from} {to} {crux}";
const PEAK: &str = "{base} {last} {top}";
const VIEW: &str = "drop sign direction distance {there}";
const SET_PIECE: &str = "name text secret creatures props secret_props specials effects";
const PITCH_PIECE: &str = "name text secret conditions specials";
const END: &str = "name text secret creatures props secret_props";
const CREATURE: &str = "id name skill stamina initiative armour damage weapon mien text";

const fn kind(
    tables: &'static str,
    needs: &'static str,
    may: &'static str,
    knows: &'static str,
) -> Kind {
    Kind {
        tables,
        needs,
        may,
        knows,
    }
}

const KINDS: &[Kind] = &[
    kind(
        "climate rock shape base-grade altitude daylight feature encounter-frequency",
        "text",
        "",
        "",
    ),
    kind(
        "look-rock look-shape look-climate cliff-name foot-name summit-name",
        "text",
        "",
        "",
    ),
    kind("label-name", "text", "", "label"),
    kind(
        "legend",
        "text landmark_name",
        "landmark name secret place feature formation formation_name drawn_as pitch",
        "",
    ),
    kind(
        "goal",
        "kind name text",
        "drawn_as secret props secret_props",
        "",
    ),
    kind(
        "holder",
        "kind secret",
        "lair lair_sign post_sign alarm creatures number minutes drawn_as feature formation formation_name pitch",
        "",
    ),
    kind("claim", "secret", "lever gain", STANCE),
    kind("view", "kind text", "name secret", VIEW),
    kind(
        "namesake-formation namesake-escape cause-route",
        "text",
        "",
        "namesake feature side",
    ),
    kind(
        "exit-across",
        "text",
        "",
        "feature length side direction distance formation",
    ),
    kind("fork", "way", "", ""),
    kind("obstacle", "way text", "", ""),
    kind("price virtue", "id text", "", ""),
    kind("route-price", "text", "", "virtue costs avoids reaches"),
    kind("look-lines", "text", "", "lines"),
    kind("look-cause", "text", "", "formation sign"),
    kind("seat", "text", "", ""),
    kind("formation-name formation-look", "text", "", "feature side"),
    kind(
        "exit-toward",
        "text",
        "",
        "feature length side direction distance sign",
    ),
    kind(
        "lure",
        "text",
        "secret place burden namesake pitch trail drawn_as",
        "",
    ),
    kind("thread", "name secret place", "", ""),
    kind("foot summit", "name text", END, ""),
    kind(
        "approach descent detour",
        "text minutes",
        "secret scramble",
        "",
    ),
    kind(
        "pressure",
        "name text question",
        "minutes secret brings then",
        "onset deadline",
    ),
    kind(
        "stance detail set-piece trap lair post",
        "text",
        SET_PIECE,
        STANCE,
    ),
    kind("stance-name bare-stance-name", "text", "", STANCE),
    kind(
        "pitch pitch-delay pitch-effort pitch-condition pitch-piece",
        "text",
        PITCH_PIECE,
        PITCH,
    ),
    kind("pitch-name", "text", "", PITCH),
    kind("exit exit-lie exit-hidden", "text", "secret", EXIT),
    kind("route route-name", "text", "", ROUTE),
    kind("creature", CREATURE, "secret flies number encounter", ""),
    kind(
        "rockfall hazard omen weather-change meeting encounters",
        "text",
        "name secret effects",
        "",
    ),
    kind("encounter-dice", "dice results", "", ""),
    kind("rumour", "text", "", HEARSAY),
    kind("mountain-name", "text", "", ""),
    kind("mountain-plot", "id name text secret place", "", PEAK),
    kind(
        "mountain-rivals mountain-last",
        "id name text secret",
        "place creatures props",
        PEAK,
    ),
    kind("mountain-crux", "kind", "name text", ""),
    kind(
        "mountain-camp mountain-leg mountain-route",
        "kind name text",
        "secret",
        "",
    ),
    kind("mountain-encounter", "kind text", "secret creatures", ""),
    kind("range-name", "text", "", ""),
    kind("massif-cause massif-quarrel", "name text", "secret", ""),
    kind("massif-encounter massif-rumour", "text", "secret", ""),
    kind("massif-third", "secret", "", ""),
    kind("power", "id secret", "", ""),
    kind(
        "massif-mark hex-fall",
        "name text",
        "landmark feature secret creatures props secret_props specials effects",
        STANCE,
    ),
    kind("hex-outpost hex-border hex-toll", "text", SET_PIECE, STANCE),
    kind("hex-errand", "name secret place", "", ""),
    kind("hex-claim hex-detour", "kind text", "secret scramble", ""),
    kind("weather", "flower", "", ""),
    kind("weather-edges", "roll", "blocked", ""),
];

/// The names that a range binds.
pub const RANGE_NAMES: &str = "massif old-cause great-peak near-town town-way round-way name-start some-cliff \
    errand-start errand-end us our-chief our-man our-men our-badge our-toll our-seat \
    them their-chief their-man their-men their-badge their-toll their-seat";
/// The fact that holds on every cliff of a range.
pub const IN_MASSIF: &str = "#massif";

/// Any table that only fills slots.
const WORDS: Kind = kind("", "text", "plural", EVERYWHERE);
pub const MEETING: Kind = kind("", "text", "name secret effects", "");
pub const WAY: Kind = kind(
    "",
    "text",
    "name secret sign price conditions specials loose grade feature through_lair place",
    PITCH,
);
pub const SKY: Kind = kind("", "name text", "no brings blocked", "");

impl Kind {
    pub fn of(table: &str) -> Self {
        KINDS
            .iter()
            .copied()
            .find(|kind| words(kind.tables).any(|name| name == table))
            .unwrap_or(WORDS)
    }

    /// A place of a thread, lure or legend.
    pub fn of_place(ground: PlaceKind) -> Self {
        match ground {
            PlaceKind::Stance => kind("place", "id text", SET_PIECE, STANCE),
            PlaceKind::Pitch => kind("place", "id", PITCH_PIECE, PITCH),
            PlaceKind::Route => kind("place", "id", "name text", ROUTE),
            PlaceKind::Foot | PlaceKind::Summit => kind("place", "id", END, ""),
        }
    }

    /// What the rows within a row's `field` may hold, if it holds rows that are not places.
    pub fn within(field: &str) -> Option<Self> {
        match field {
            "encounter" | "alarm" => Some(MEETING),
            "flower" => Some(SKY),
            "way" | "pitch" => Some(WAY),
            "trail" => Some(Self::of("detail")),
            "text" | "secret" | "name" | "plural" => Some(WORDS),
            _ => None,
        }
    }

    pub fn fields(self) -> impl Iterator<Item = &'static str> {
        let placing = if self.tables == "place" {
            "at where sign gain"
        } else {
            ""
        };
        [self.needs, self.may, placing, ANY_ROW]
            .into_iter()
            .flat_map(words)
    }

    /// The marks of a mountain's story, which hold in its places too.
    pub fn peak_marks<'a>(self) -> impl Iterator<Item = &'a str> {
        let marks = words(PEAK).filter(move |_| self.knows == PEAK);
        marks.map(|mark| mark.trim_matches(['{', '}']))
    }

    /// Whether it knows a fact slot, or a mark given with its braces.
    pub fn knows(self, fact: &str) -> bool {
        words(ANYWHERE)
            .chain(words(self.knows))
            .any(|known| known == fact)
    }
}

/// Whether a table's rows are written for going up, unless they say otherwise.
pub fn is_one_way(table: &str) -> bool {
    const TABLES: &str = "legend holder claim goal lure fork obstacle view pressure foot summit approach detour \
        look-shape look-climate look-lines pitch pitch-delay pitch-effort";
    words(TABLES).any(|name| name == table)
}

/// Whether a table's rows may turn up on any cliff, whatever its plot.
pub fn is_stranger(table: &str) -> bool {
    words("set-piece trap detail pitch-piece creature").any(|name| name == table)
}

/// The tables that a cliff rolls on itself, and not through a slot.
pub fn rolled() -> impl Iterator<Item = &'static str> {
    KINDS.iter().flat_map(|kind| words(kind.tables))
}

/// Whether a slot is a fact that only some places have.
pub fn is_fact_slot(name: &str) -> bool {
    static SLOTS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        [EVERYWHERE, HEARSAY, "landmark"]
            .into_iter()
            .flat_map(words)
            .collect()
    });
    !name.starts_with('{') && SLOTS.contains(name)
}

pub fn is_fact_mark(name: &str) -> bool {
    matches!(
        name,
        "next" | "there" | "from" | "to" | "crux" | "cause" | "lair" | "post"
    )
}
