//! Rolling one part of a cliff again, and working out whether any code gives the result.

use super::EDITION;
use crate::editions::{Frozen, Job, Written};
use crate::generate::story;
use crate::{Cliff, Field, Result, Tables};

/// The cliff with these parts (`S4`, `P7`, `name`, `encounters`) rolled again, in order.
///
/// They are rolled by the edition that rolled the cliff, so that they fit its story. It has a code only if that code
/// would give it: the cliff must be unedited, and rerolled with the tables that rolled it.
pub fn reroll(cliff: &Cliff, parts: &[impl AsRef<str>], tables: &Tables) -> Result<Cliff> {
    if let Ok(Some(frozen)) = Frozen::of(cliff.origin.edition) {
        let job = Job::Reroll(parts.iter().map(AsRef::as_ref).collect());
        let file = cliff.to_first_format();
        return frozen.ask::<Written>(job, file.as_bytes(), tables)?.cliff();
    }
    tables.check_read()?;
    let given = tables.packs();
    let mut cliff = cliff.clone();
    let same_tables = cliff.origin.packs.as_ref().map(|packs| packs.digest)
        == given.as_ref().map(|packs| packs.digest);
    let is_missing =
        |name: &&String| !same_tables && given.iter().all(|packs| !packs.names.contains(name));
    if let Some(name) = cliff
        .origin
        .packs
        .iter()
        .flat_map(|packs| &packs.names)
        .find(is_missing)
    {
        refuse!(
            MissingTables,
            "this cliff was rolled with the tables in {name}. To reroll it, add them with ",
            Field::Tables
        );
    }
    cliff.drop_stale_code();
    let keeps_code = cliff.code.is_some() && cliff.origin.edition == EDITION && same_tables;
    for part in parts {
        story::reroll(&mut cliff, part.as_ref(), tables)?;
    }
    // Edited words and a referee's own rows find their way into what is rolled.
    cliff
        .check()
        .map_err(|error| error.within("the reroll gives a cliff that could not be opened again"))?;
    cliff.code = None;
    if keeps_code {
        super::stamp(&mut cliff, given);
    }
    Ok(cliff)
}
