//! Rolling a cliff in some edition, and giving it its code.

use super::{Code, EDITION};
use crate::cliff::{Packs, Way};
use crate::editions::{Frozen, Job, Written};
use crate::{Cliff, Recipe, Result, Tables, cliff_file};

/// Rolls a cliff. The same recipe and tables give the same cliff on every machine.
pub fn generate(recipe: &Recipe, tables: &Tables) -> Result<Cliff> {
    tables.check_read()?;
    let mut cliff = crate::generate::generate(recipe, tables)?;
    stamp(&mut cliff, tables.packs());
    // A referee's own rows can say more than a cliff file holds, and whatever is written must open again.
    if cliff.origin.packs.is_some() {
        cliff.check().map_err(|error| {
            error.within("your tables give a cliff that could not be opened again")
        })?;
    }
    Ok(cliff)
}

/// Rolls the cliff that this edition, or an earlier one, gives for a recipe.
pub fn generate_in(edition: u8, recipe: &Recipe, tables: &Tables) -> Result<Cliff> {
    let has_plot = recipe.goal.is_some()
        || recipe.holder.is_some()
        || recipe.landmark.is_some()
        || recipe.name.is_some()
        || recipe.locale.hex.is_some();
    match Frozen::of(edition)? {
        Some(_) if has_plot => refuse!(
            Conflict,
            "edition {edition} cannot be asked for a goal, a holder, a landmark or a name"
        ),
        Some(_) if recipe.way == Some(Way::Down) => {
            refuse!(Conflict, "the cliffs of edition {edition} only go up")
        }
        Some(frozen) => {
            let recipe = Recipe {
                way: None,
                ..recipe.clone()
            };
            frozen
                .ask::<Written>(Job::Roll(&recipe), &[], tables)?
                .cliff()
        }
        None => generate(recipe, tables),
    }
}

/// Gives a freshly rolled cliff its share code, and the seal that vouches for it.
pub(crate) fn stamp(cliff: &mut Cliff, packs: Option<Packs>) {
    cliff.origin.edition = EDITION;
    cliff.origin.packs = packs;
    cliff.code = Some(Code::of(&cliff.origin).to_string());
    cliff.origin.seal = cliff_file::seal(cliff);
}
