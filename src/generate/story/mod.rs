//! The last stage: names, prose, people and weather for a cliff whose rock is settled. It never moves the rock.

mod brevity;
mod casting;
mod draft;
mod encounters;
mod exits;
mod forks;
mod garrison;
mod hex_part;
mod owners;
mod pitches;
mod plot;
mod reroll;
mod routes;
mod sample;
mod setting;
mod stances;
mod survey;
mod tales;
mod teller;

pub use reroll::reroll;
pub use sample::{Sample, sample};

use super::plot::Premise;
use super::routes::Staging;
use crate::dice::Stream;
use crate::{Cliff, Result, Tables};
use teller::Teller;

/// Puts the plot into words, and fills in whatever else is still empty.
pub(super) fn tell<'a>(
    cliff: &'a mut Cliff,
    premise: &Premise<'a>,
    staging: &Staging<'a>,
    tables: &'a Tables,
) -> Result<()> {
    cliff.origin.memory.marks = plot::marks(premise, staging);
    let dice = Stream::new(cliff.origin.recipe.seed).fork("story");
    let mut teller = Teller::new(cliff, tables, dice)?;
    let premise = &*teller.join_range(premise);
    teller.tell_plot(premise, staging)?;
    teller.tell_hex_part(premise)?;
    teller.name_the_cliff()?;
    teller.stock_stances()?;
    teller.leave_traces(premise, staging)?;
    teller.furnish_pitches()?;
    garrison::post_guards(teller.cliff);
    teller.tell_setting(staging.sure_min)?;
    teller.reckon_detour(premise, staging.sure_min)?;
    teller.tell_ways(true)?;
    teller.tell_encounters()?;
    teller.enlist_creatures()?;
    if !premise.is_sketched {
        teller.abridge()?;
    }
    teller.finish()
}

/// Names and keys the stances, pitches, routes and exits that have been added to a cliff, and touches nothing else.
pub fn key_blanks(cliff: &mut Cliff, tables: &Tables) -> Result<()> {
    let dice = Stream::new(cliff.origin.recipe.seed)
        .fork("blanks")
        .nth(cliff.origin.memory.drawn.len() as u64);
    let mut teller = Teller::new(cliff, tables, dice)?;
    teller.tell_ways(false)?;
    teller.finish()
}
