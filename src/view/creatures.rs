//! A creature's stat line.

use std::fmt::Display;

use super::View;
use crate::cliff::{Creature, Mark};
use crate::grammar::signed;

impl View<'_> {
    /// "Skill 8, Stamina 12, Initiative 2, Armour 1, beak for damage as a Small Beast; flies", with no full stop.
    pub fn stat_line(&self, creature: &Creature) -> String {
        let rules = self.shown.rules;
        let moves = if creature.flies { "flies" } else { "walks" };
        let mut filling = vec![
            ("weapon".to_owned(), creature.weapon.clone()),
            ("harm".into(), self.mark(Mark::Harm(creature.damage))),
            (
                "dice".into(),
                rules.numbers().harm(creature.damage).dice.0.to_string(),
            ),
            ("moves".into(), rules.words(moves).into()),
        ];
        for stat in rules.stats(creature) {
            let number = stat.number.round() as i32;
            let text = stat.text.map_or_else(|| number.to_string(), String::from);
            filling.push((stat.name.into(), text));
            filling.push((format!("+{}", stat.name), signed(number)));
        }
        let blanks = filling.iter();
        let blanks = blanks.map(|(name, text)| (name.as_str(), text as &dyn Display));
        self.plain(&rules.phrase("stats", &Vec::from_iter(blanks)).into())
    }
}
