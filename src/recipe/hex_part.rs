//! What a range hands to the cliff in one of its hexes. It is numbers, not words, so that a share code can carry it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Compass;
use super::limits::LONGEST_LABEL;
use crate::Result;

/// A massif has at most this many powers.
pub(crate) const MOST_POWERS: u8 = 3;
/// No map's hexes lie further out.
const FARTHEST: u32 = 1_000_000;
const LONGEST_HEX_NUMBER: usize = 24;

/// A hex's part in its massif. The recipe's saga is the range, and decides every name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HexPart {
    /// Rows are dealt by this, so that hexes near one another get different ones.
    pub at: Axial,
    /// Where its massif lies among the massifs.
    pub massif: Axial,
    pub landform: Landform,
    pub round: WayRound,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub town: Option<Town>,
    /// Which of its massif's adventure sites it is. The first three are kept for the seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim: Option<Claim>,
    /// Where the errand that starts here ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errand_to: Option<OtherHex>,
    /// Where the errand that ends here starts, and whose it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errand_from: Option<(OtherHex, Sides)>,
}

/// A place on a lattice of hexes, as steps along two axes that meet at 60°.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Axial(pub i32, pub i32);

impl Axial {
    /// In hexes.
    pub fn steps(self, to: Self) -> u32 {
        let (q, r) = (to.0 - self.0, to.1 - self.1);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }

    /// Great hexagons of this radius tile the lattice, and so make a lattice of their own. This is the place on it of
    /// the one that holds this hex.
    pub(crate) fn within(self, radius: i32) -> Self {
        let area = 3 * radius * (radius + 1) + 1;
        let [first, second] = [Self(2 * radius + 1, -radius), Self(radius, radius + 1)];
        let a = (self.0 * second.1 - self.1 * second.0).div_euclid(area);
        let b = (self.1 * first.0 - self.0 * first.1).div_euclid(area);
        let middle =
            |Self(a, b): Self| Self(a * first.0 + b * second.0, a * first.1 + b * second.1);
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(da, db)| Self(a + da, b + db));
        let nearest = corners.into_iter().min_by_key(|it| middle(*it).steps(self));
        nearest.unwrap_or_default()
    }
}

keywords! {
    /// What a hex's cliff is to a traveller.
    #[derive(Default)]
    Landform, "landform" {
        #[default] Cliff = "cliff", Pass = "pass", Gorge = "gorge", Fall = "fall", Chasm = "chasm", Shaft = "shaft",
    }
}

impl Landform {
    /// Whether a road or a river goes through it.
    pub fn is_way_through(self) -> bool {
        matches!(self, Self::Pass | Self::Gorge | Self::Fall)
    }
}

keywords! {
    /// The slowest ground on the way round a cliff.
    #[derive(Default)]
    Going, "going" {
        #[default] Open = "open", Forest = "forest", Hills = "hills", Marsh = "marsh", Water = "water",
        Mountains = "mountains",
        /// The map shows no way round nearby.
        Barred = "barred",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WayRound {
    /// Of walking.
    pub hours: u8,
    pub side: Compass,
    pub going: Going,
}

/// The map's nearest town.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Town {
    pub at: Axial,
    /// Nothing, if it is in this hex.
    pub way: Option<Compass>,
    /// One with no label is given a name.
    pub label: Option<String>,
}

/// Enough of another cliff to name it and point to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OtherHex {
    /// Its number, as the map writes it.
    pub hex: String,
    pub at: Axial,
    pub way: Compass,
    pub landform: Landform,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// Two of a massif's powers, counted from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sides {
    pub power: u8,
    pub rival: u8,
}

keywords! {
    /// What a power makes of a cliff in its country.
    #[derive(Default)]
    Tenure, "tenure" {
        Seat = "seat", Outpost = "outpost", Border = "border", Toll = "toll",
        /// It claims the cliff, and keeps nobody there.
        #[default] Wild = "wild",
    }
}

/// Whose country a hex is in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Claim {
    pub tenure: Tenure,
    pub sides: Sides,
    /// The power's seat. On the seat itself it is the rival's, if the rival has one.
    pub seat: Option<OtherHex>,
}

impl super::Recipe {
    /// What its cliff is to a traveller. One that is no range's is only a cliff.
    pub(crate) fn landform(&self) -> Landform {
        let part = self.locale.hex.as_ref();
        part.map(|part| part.landform).unwrap_or_default()
    }
}

impl HexPart {
    /// Refuses what no map gives.
    pub(super) fn check(&self) -> Result<()> {
        let seat = self.claim.iter().flat_map(|claim| &claim.seat);
        let start = self.errand_from.iter().map(|(start, _)| start);
        let others = Vec::from_iter(seat.chain(start).chain(&self.errand_to));

        let mut places = (others.iter().map(|other| other.at))
            .chain(self.town.iter().map(|town| town.at))
            .chain([self.at, self.massif]);
        let mut labels = (others.iter().flat_map(|other| &other.label))
            .chain(self.town.iter().flat_map(|town| &town.label));
        let mut sides = (self.claim.iter().map(|claim| claim.sides))
            .chain(self.errand_from.iter().map(|(_, sides)| *sides));
        let is_number = |hex: &str| {
            let is_spelt = |byte: u8| byte.is_ascii_alphanumeric() || b".-".contains(&byte);
            (1..=LONGEST_HEX_NUMBER).contains(&hex.len()) && hex.bytes().all(is_spelt)
        };
        let is_sound = places.all(|at| at.0.unsigned_abs().max(at.1.unsigned_abs()) <= FARTHEST)
            && labels.all(|label| label.chars().count() <= LONGEST_LABEL)
            && sides.all(|sides| sides.power.max(sides.rival) < MOST_POWERS)
            && others.iter().all(|other| is_number(&other.hex));
        if !is_sound {
            refuse!(Limit, "no map gives a hex this part in its range");
        }
        Ok(())
    }
}
