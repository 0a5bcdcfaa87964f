//! How each pitch looks from its ends.

use super::entry::fill;
use super::survey::Spot;
use super::{Teller, preferring, suits_crossing};
use crate::Result;
use crate::cliff::{Cliff, Exit, Passage};
use crate::dice::Stream;
use crate::grammar;
use crate::tables::{Facts, Ground, Scope, if_any};

/// One exit in this many lies.
const EXITS_TO_A_LIE: usize = 18;

fn exits<'c>(cliff: &'c mut Cliff, spot: &Spot) -> &'c mut [Exit] {
    match spot.ground {
        Ground::Foot => &mut cliff.foot.exits,
        Ground::Summit => &mut cliff.summit.exits,
        Ground::Stance => &mut cliff.stances[spot.index].exits,
        _ => &mut [],
    }
}

impl Teller<'_> {
    pub(super) fn tell_exits(&mut self) -> Result<()> {
        let mut ways = Vec::new();
        for (at, spot) in self.survey.spots.iter().enumerate() {
            let untold = exits(self.cliff, spot)
                .iter()
                .enumerate()
                .filter(|(_, exit)| exit.text.is_empty());
            ways.extend(untold.map(|(nth, exit)| (at, nth, exit.clone())));
        }
        // Shuffled, so that the freshest rows and the lies are spread over the whole face.
        self.dice.fork("exits").shuffle(&mut ways);
        let in_full = ways.iter().filter(|(at, ..)| !self.is_terse(*at)).count();
        let (lies, mut liars) = ((in_full + EXITS_TO_A_LIE / 2) / EXITS_TO_A_LIE, Vec::new());
        for (at, nth, exit) in ways {
            let Some(scope) = self.survey.exit(self.cliff, at, &exit) else {
                continue;
            };
            let (dice, is_terse) = (&mut self.dice_for(at, &exit.pitch), self.is_terse(at));
            let is_plain =
                !is_terse && exit.secret.is_empty() && !scope.facts.meets(Facts::that("hidden"));
            let mut lie = None;
            if is_plain && liars.len() < lies && !liars.contains(&exit.pitch) {
                lie = if_any(
                    self.roller
                        .roll("exit-lie", &scope, dice, suits_crossing(&scope)),
                )?;
                liars.extend(lie.is_some().then_some(exit.pitch));
            }
            let look = lie.map_or_else(
                || self.look(&scope, is_terse, dice),
                |lie| Ok(lie.passage()),
            )?;
            let exit = &mut exits(self.cliff, &self.survey.spots[at])[nth];
            exit.text = look.text;
            fill(&mut exit.secret, look.secret);
        }
        Ok(())
    }

    /// An exit as it really is.
    fn look(&mut self, scope: &Scope, is_terse: bool, dice: &mut Stream) -> Result<Passage> {
        let is = |fact| scope.facts.meets(Facts::that(fact));
        Ok(if is("hidden") {
            preferring(suits_crossing(scope), |keep| {
                self.roller.roll("exit-hidden", scope, dice, keep)
            })?
            .passage()
        } else if is_terse && is("climbing") {
            let line = self.roller.phrase("line", scope, dice, |_| true)?;
            Passage {
                text: grammar::sentence(&line).into(),
                ..Passage::default()
            }
        } else {
            preferring(suits_crossing(scope), |keep| {
                self.roller.roll("exit", scope, dice, keep)
            })?
            .passage()
        })
    }
}
