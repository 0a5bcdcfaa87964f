//! Where a fight is likely, and the ground that it would be on. The key's line and the battle map both read this.

use super::{
    Cliff, Feature, GROUND, Goal, HexGrid, Plot, Point, Prop, PropKind, RockKind, Stance,
    StanceKind, met,
};

/// On a smaller ledge, a boulder would leave nowhere to stand.
const LEAST_ROOM_FOR_A_BOULDER: u8 = 4;

keywords! {
    /// What makes a floor treacherous.
    Underfoot, "surface" { Icy = "icy", Loose = "loose", Slick = "slick" }
}

/// What there is to get behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelter {
    Open,
    Boulder,
    Tree,
    /// The side of a cave's mouth, or of an alcove.
    Mouth,
    /// The goal's own buildings.
    Walls,
    Prop(PropKind),
}

impl Shelter {
    /// The first of these props that would stop an arrow, and that anyone can see.
    fn among(props: &[Prop]) -> Option<Self> {
        use PropKind::{Boat, Cairn, Hut, Ruin, Shrine, Statue, Winch};
        let is_solid = |prop: &&Prop| {
            !prop.secret
                && matches!(
                    prop.kind,
                    Boat | Cairn | Hut | Ruin | Shrine | Statue | Winch
                )
        };
        props
            .iter()
            .find(is_solid)
            .map(|prop| Self::Prop(prop.kind))
    }
}

impl Cliff {
    /// From the start to the goal.
    pub(crate) fn place_ids(&self) -> impl Iterator<Item = &str> {
        let stances = self.stances.iter().map(|stance| &*stance.id);
        [self.way.start()]
            .into_iter()
            .chain(stances)
            .chain([self.way.goal()])
    }

    /// The ids of the places where a fight is likely: the lair, and wherever someone lives or lies in wait.
    pub fn fights(&self) -> Vec<&str> {
        self.place_ids().filter(|id| self.is_fight(id)).collect()
    }

    pub(crate) fn is_fight(&self, id: &str) -> bool {
        let is_lair = |plot: &Plot| plot.lair.as_deref() == Some(id);
        let is_ambush = |stance: &Stance| met(&stance.effects).next().is_some();
        self.residents().any(|(_, place)| place == id)
            || self.plot.as_ref().is_some_and(is_lair)
            || self.stance(id).is_some_and(is_ambush)
    }

    /// Where a party stands on the top: before the goal, if that is there.
    pub(crate) fn top_at(&self) -> Point {
        let plot = self.plot.as_ref().filter(|_| !self.is_descent());
        plot.map_or(self.rock.top, |plot| plot.goal_at)
    }

    /// Whether this is the foot of a cliff that stands in water.
    pub(crate) fn is_waterline(&self, id: &str) -> bool {
        id == GROUND && self.environs.rises_from_water()
    }

    pub(crate) fn surface(&self, stance: &Stance) -> Option<Underfoot> {
        if self.environs.rock == RockKind::Ice {
            return Some(Underfoot::Icy);
        }
        let (column, row) = self.hex_grid.cell_at(stance.at());
        let id = HexGrid::id(column, row);
        match self.hexes.iter().find(|hex| hex.id == id)?.feature {
            Feature::Ice | Feature::Snow => Some(Underfoot::Icy),
            Feature::Choss => Some(Underfoot::Loose),
            Feature::Moss | Feature::Seep | Feature::Waterfall => Some(Underfoot::Slick),
            _ => None,
        }
    }

    /// At a stance, the foot or the top.
    pub(crate) fn cover(&self, id: &str) -> Shelter {
        let Some(stance) = self.stance(id) else {
            let goal = self.plot.as_ref().filter(|_| id == self.way.goal());
            return match goal.map(|plot| plot.goal) {
                Some(Goal::Tower | Goal::Fortress | Goal::Ruin | Goal::Village) => Shelter::Walls,
                _ if self.is_waterline(id) => Shelter::Open,
                _ => Shelter::Boulder,
            };
        };
        let natural = match stance.kind {
            StanceKind::Cave | StanceKind::Alcove => Shelter::Mouth,
            StanceKind::Tree => Shelter::Tree,
            StanceKind::Pillar => Shelter::Open,
            _ if stance.room >= LEAST_ROOM_FOR_A_BOULDER => Shelter::Boulder,
            _ => Shelter::Open,
        };
        Shelter::among(&stance.props).unwrap_or(natural)
    }
}
