//! What matters in a fight at a place: the footing, the cover and the drop.

use super::Key;
use crate::cliff::{GROUND, RockKind, SUMMIT, Shelter};
use crate::document::Text;
use crate::document::wording::{phrase, words};

impl Key<'_> {
    /// "Fight: no passing, icy; a boulder for cover; 28 m drop." Empty where no fight is likely.
    pub(in crate::document) fn fight(self, id: &str) -> Text {
        if !self.cliff.is_fight(id) {
            return Text::default();
        }
        let facts = [self.fight_footing(id), self.fight_cover(id), self.drop(id)];
        phrase("fight.line", &[("facts", Text::join("; ", facts))])
    }

    fn fight_footing(self, id: &str) -> Text {
        let stance = self.cliff.stance(id);
        let floor = match stance {
            Some(stance) if stance.room == 0 => "hanging",
            Some(stance) => stance.kind.word(),
            None if self.cliff.is_waterline(id) => "waterline",
            None => id,
        };
        let surface = stance.and_then(|stance| self.cliff.surface(stance));
        let kinds = [Some(floor), surface.map(|surface| surface.word())];
        let said = kinds.into_iter().flatten();
        Text::join(", ", said.map(|kind| words(&format!("footing.{kind}"))))
    }

    fn fight_cover(self, id: &str) -> Text {
        let key = match self.cliff.cover(id) {
            Shelter::Open => "cover.open",
            Shelter::Boulder if self.cliff.environs.rock == RockKind::Ice => "cover.ice",
            Shelter::Boulder => "cover.boulder",
            Shelter::Tree => "cover.tree",
            Shelter::Mouth => "cover.mouth",
            Shelter::Walls => "cover.walls",
            Shelter::Prop(kind) => return phrase("cover.prop", &[("prop", kind.word().into())]),
        };
        words(key).into()
    }

    fn drop(self, id: &str) -> Text {
        let cliff = self.cliff;
        let height_m = match id {
            GROUND => return words("fight.no-drop").into(),
            SUMMIT => cliff.top_at().y,
            _ => cliff.stance(id).map_or(0.0, |stance| stance.y_m),
        };
        let key = match cliff.environs.rises_from_water() {
            true => "fight.drop-to-water",
            false => "fight.drop",
        };
        phrase(key, &[("length", self.length(height_m).into())])
    }
}
