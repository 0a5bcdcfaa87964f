//! Rolling parts of a mountain again.

use super::Narrator;
use crate::cliff::SUMMIT;
use crate::keywords::did_you_mean;
use crate::mountain::Mountain;
use crate::share::{self, EDITION};
use crate::{Result, Tables};

const WHOLES: [&str; 3] = ["name", "plot", "encounters"];

impl Mountain {
    /// The same mountain with new words for a camp (`C4`), a leg (`L7`), or its `name`, `plot` or `encounters`. Its
    /// code gives the new one, unless it had none.
    pub fn rerolled(&self, parts: &[String], tables: &Tables) -> Result<Self> {
        let packs = self.origin.packs.as_ref().map(|packs| packs.digest);
        share::check_packs("mountain", packs, tables)?;
        let built_in = Tables::built_in();
        let tables = if packs.is_some() { tables } else { &built_in };
        let mut mountain = self.clone();
        mountain.drop_stale_code();
        let recipe = &self.origin.recipe;
        // The code holds only if today's tables still give this very mountain.
        let keeps_code = mountain.code.is_some()
            && self.origin.edition == EDITION
            && Self::roll(recipe, tables).is_ok_and(|fresh| fresh.origin.seal == self.origin.seal);
        for part in parts {
            mountain.retell(part, tables)?;
        }
        mountain.code = None;
        if keeps_code {
            mountain.stamp();
        }
        mountain.check()?;
        Ok(mountain)
    }

    pub(super) fn retell(&mut self, typed: &str, tables: &Tables) -> Result<()> {
        let word = typed.trim().to_lowercase();
        let is_word = WHOLES.contains(&&*word) || word == SUMMIT;
        let part = if is_word { word } else { word.to_uppercase() };
        let camp = self.camps.iter().position(|camp| camp.id == part);
        let leg = self.legs.iter().position(|leg| leg.id == part);
        let old_plot = self.plot.id.clone();
        self.origin.recipe.rerolls.push(part.clone());
        let mut narrator = Narrator::new(self, tables);
        match (&*part, camp, leg) {
            ("name", ..) => narrator.name(),
            ("plot", ..) => narrator
                .plot(&old_plot)
                .and_then(|()| narrator.encounters()),
            ("encounters", ..) => narrator.encounters(),
            (_, Some(camp), _) => narrator.camp(camp),
            (_, _, Some(leg)) => {
                narrator.leg(leg)?;
                // The cliff has the leg's name.
                self.legs[leg].cliff = self.legs[leg].cliff.is_some().then(|| self.crux_code(leg));
                Ok(())
            }
            _ => refuse!(
                Unknown,
                format!(
                    "this mountain has no part `{typed}`.{} Choose a camp such as {}, a leg such as {}, name, plot or encounters",
                    did_you_mean(typed, WHOLES),
                    self.base,
                    self.legs[0].id
                )
            ),
        }
    }
}
