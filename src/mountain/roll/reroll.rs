//! Rolling parts of a mountain again.

use super::{Narrator, PLOT_SEEDS};
use crate::cliff::SUMMIT;
use crate::dice::Stream;
use crate::generate::fresh::freshest;
use crate::keywords::did_you_mean;
use crate::mountain::Mountain;
use crate::mountain::edition::{FIRST_EDITION, MountainJob};
use crate::share::EDITION;
use crate::{Result, Tables};

const WHOLES: [&str; 3] = ["name", "plot", "encounters"];

impl Mountain {
    /// The same mountain with new words for a camp (`C4`), a leg (`L7`), or its `name`, `plot` or `encounters`. Its
    /// code gives the new one, unless it had none.
    pub fn rerolled(&self, parts: &[String], tables: &Tables) -> Result<Self> {
        let job = MountainJob::Reroll {
            file: self.to_json(),
            parts: parts.into(),
        };
        // A later edition's file can be read, and has no code once this one has rerolled it.
        job.ask(self.origin.edition.clamp(FIRST_EDITION, EDITION), tables)
    }

    pub(in crate::mountain) fn with_parts_retold(
        &self,
        parts: &[String],
        tables: &Tables,
    ) -> Result<Self> {
        let mut mountain = self.clone();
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

    /// The seed of a story that has as little as it can in common with this one.
    fn another_plot(&self, tables: &Tables) -> Result<u32> {
        let rerolls = self.origin.recipe.rerolls.len() as u64;
        let first = Stream::new(self.plot.seed.into())
            .nth(rerolls)
            .die(PLOT_SEEDS);
        let seed = freshest(first.into(), &[&self.plot.id], |seed| {
            Ok(self.story(seed as u32, tables)?.id())
        })?;
        Ok(seed as u32)
    }

    pub(super) fn retell(&mut self, typed: &str, tables: &Tables) -> Result<()> {
        let word = typed.trim().to_lowercase();
        let is_word = WHOLES.contains(&&*word) || word == SUMMIT;
        let part = if is_word { word } else { word.to_uppercase() };
        let camp = self.camps.iter().position(|camp| camp.id == part);
        let leg = self.legs.iter().position(|leg| leg.id == part);
        self.origin.recipe.rerolls.push(part.clone());
        match (&*part, camp, leg) {
            ("name", ..) => Narrator::new(self, tables)?.name(),
            ("plot", ..) => {
                let is_rolled = |leg: &usize| self.legs[*leg].cliff == Some(self.crux_code(*leg));
                let cruxes = Vec::from_iter((0..self.legs.len()).filter(is_rolled));
                self.plot.seed = self.another_plot(tables)?;
                for leg in cruxes {
                    self.legs[leg].cliff = Some(self.crux_code(leg));
                }
                Narrator::new(self, tables)?.plot()
            }
            ("encounters", ..) => Narrator::new(self, tables)?.encounters(),
            (_, Some(camp), _) => Narrator::new(self, tables)?.camp(camp),
            (_, _, Some(leg)) => {
                let before = self.crux_code(leg);
                Narrator::new(self, tables)?.leg(leg)?;
                // The cliff has the leg's name, unless it is the referee's own.
                if self.legs[leg].cliff == Some(before) {
                    self.legs[leg].cliff = Some(self.crux_code(leg));
                }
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
