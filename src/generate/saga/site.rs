//! The holder and the cause that an adventure site is dealt, so that no plot comes twice on a map.
//!
//! The range's seed shares the theme's causes out among the holders that have a claim on them. A massif and its six
//! neighbours have different holders, and so different causes. Further off, a holder comes round again with its next.

use std::ptr;

use super::massif::MASSIF_COLOURS;
use super::{HexStory, fitting};
use crate::Result;
use crate::cliff::{Holder, Way};
use crate::generate::claims::Claims;
use crate::order::Order;
use crate::recipe::MOST_POWERS;
use crate::tables::{Facts, Roller, Row};

/// Most holders have a claim on this many causes.
const LAPS: usize = 3;
/// Where sites are too many to take turns, the causes are parted so that none comes twice within three hexes.
const CROWDED_COLOURS: usize = 13;

/// Rows in order of choice.
pub(crate) struct SiteHand<'t> {
    pub causes: Vec<&'t Row>,
    /// Which of the holder's errands it has.
    pub errand_turn: usize,
    holders: Vec<&'t Row>,
    claims: Claims<'t>,
}

fn holds(rows: &[&Row], row: &Row) -> bool {
    rows.iter().any(|it| ptr::eq(*it, row))
}

impl<'t> SiteHand<'t> {
    /// `roller` knows the cliff. `asked` is the kind of holder that the referee wants.
    pub fn deal(
        hex: &HexStory<'t>,
        roller: &mut Roller<'t>,
        way: Way,
        asked: Option<Holder>,
    ) -> Result<Self> {
        let HexStory { deal, massif, .. } = hex;
        // The massifs take turns: all their first sites, then all their second.
        let colour = massif.deal.colour(MASSIF_COLOURS);
        let site = hex.part.site.map(usize::from).unwrap_or_default();
        let turn = |site: usize| site * MASSIF_COLOURS + colour;
        let wild_turn = turn(site.saturating_sub(MOST_POWERS.into()));

        let mut holders = match hex.seated() {
            Some(power) => vec![power.holder_row],
            None if hex.tenure().is_some() && way == Way::Up => massif.wild_holders.clone(),
            None => fitting(roller, "holder")?,
        };
        holders.retain(|row| asked.is_none_or(|kind| row.fields().holding.kind == kind.word()));
        let laps = hex.seated().map_or(wild_turn / holders.len().max(1), |_| 0);
        let holders = match hex.part.site {
            Some(_) => deal.in_turn("holder", holders, wild_turn),
            None => deal.order("holder", holders),
        };

        // A holder comes again after a lap, or in the next seven massifs. The two move its cause and its errand by
        // different steps, so that no pair of those comes twice.
        let wider = massif.deal.wider().colour(LAPS);
        let lap = laps + wider;
        let claims = Claims::of(roller, None, None)?;
        let legends = roller.odds("legend", Facts::default())?;
        let legends = Vec::from_iter(legends.into_iter().map(|(row, _)| row));
        let claimed = deal.shuffled("legend", legends.clone());
        let shares = share_out(hex, &claims, &claimed);
        if hex.part.site.is_none() && asked.is_none() {
            let share = claimed.iter().copied().skip(deal.colour(CROWDED_COLOURS));
            let share = Vec::from_iter(share.step_by(CROWDED_COLOURS));
            let mut causes = deal.order("legend", legends);
            causes.order_by_key(|cause| !holds(&share, cause));
            return Ok(Self {
                causes,
                errand_turn: deal.colour(LAPS),
                holders,
                claims,
            });
        }
        let rest = deal.in_turn("legend", legends, turn(site) + lap);

        // A cause that nobody has a claim on, such as a referee's own, comes when its turn does.
        let unclaimed = rest.first().copied().filter(|cause| !claims.name(cause));
        let mut causes = Vec::from_iter(unclaimed);
        for holder in &holders {
            let mut its = claims.causes_of(holder, &claimed);
            let share = shares.iter().filter(|(owner, _)| ptr::eq(*owner, *holder));
            let share = Vec::from_iter(share.map(|(_, cause)| *cause));
            its.order_by_key(|cause| !holds(&share, cause));
            let first = lap % its.len().max(1);
            its.rotate_left(first);
            causes.extend(its);
        }
        causes.extend(rest);
        Ok(Self {
            causes,
            errand_turn: laps + laps / LAPS + 2 * wider,
            holders,
            claims,
        })
    }

    /// Those with a claim on the cause come first.
    pub fn holders_of(&self, cause: Option<&Row>) -> Vec<&'t Row> {
        let mut holders = self.holders.clone();
        holders.order_by_key(|row| !cause.is_some_and(|cause| self.claims.join(cause, row)));
        holders
    }
}

/// Pairs of a holder and a cause that is its alone. A power has one seat, and needs one. The others take the rest.
fn share_out<'t>(
    hex: &HexStory<'t>,
    claims: &Claims<'t>,
    causes: &[&'t Row],
) -> Vec<(&'t Row, &'t Row)> {
    let wishes = |holders: &[&'t Row]| {
        let holders = hex.deal.shuffled("holder", holders.to_vec()).into_iter();
        Vec::from_iter(holders.map(|holder| (holder, claims.causes_of(holder, causes))))
    };
    let wild = wishes(&hex.massif.wild_holders);
    let mut powers = wishes(&hex.massif.great_holders);
    for (_, wanted) in &mut powers {
        wanted.order_by_key(|cause| wild.iter().any(|(_, theirs)| holds(theirs, cause)));
    }
    powers.order_by_key(|(_, wanted)| wanted.len());

    let mut shares = Vec::<(&Row, &Row)>::new();
    let turns = wild.iter().cycle().take(LAPS * wild.len());
    for (holder, wanted) in powers.iter().chain(turns) {
        let is_free = |cause: &&&Row| !shares.iter().any(|(_, taken)| ptr::eq(*taken, **cause));
        let free = wanted.iter().find(is_free);
        shares.extend(free.map(|cause| (*holder, *cause)));
    }
    shares
}
