//! All that an edition must still be able to do for its mountains, once it is frozen.
//!
//! The living edition goes in by the same door, so a frozen module needs one line to serve them.

use serde::{Deserialize, Serialize};

use super::{Mountain, code};
use crate::editions::{Frozen, Job, Written};
use crate::{Result, Tables, share};

/// The first edition that had mountains.
pub(super) const FIRST_EDITION: u8 = 2;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MountainJob {
    Code(String),
    Reroll { file: String, parts: Vec<String> },
}

impl MountainJob {
    /// Has the edition do it. An edition that this release does not have is refused.
    pub fn ask(self, edition: u8, tables: &Tables) -> Result<Mountain> {
        if edition < FIRST_EDITION {
            refuse!(
                Damaged,
                "edition {edition} had no mountains. Check the code for typos"
            );
        }
        let frozen = Frozen::of(edition).map_err(|_| {
            error!(
                Version,
                "this mountain is from edition {edition}, which is newer than this release of cragsmith. Upgrade it"
            )
        })?;
        match frozen {
            None => self.run(tables),
            Some(frozen) => {
                let job = Job::Mountain(serde_json::json!(self));
                Mountain::from_json(&frozen.ask::<Written>(job, &[], tables)?.file)
            }
        }
    }

    /// Does it in this edition.
    pub fn run(self, tables: &Tables) -> Result<Mountain> {
        match self {
            Self::Code(typed) => {
                let (recipe, packs) = code::read(&typed)?;
                Mountain::roll(&recipe, &rolled_with(packs, tables)?)
            }
            Self::Reroll { file, parts } => {
                let mountain = Mountain::from_json(&file)?;
                let packs = mountain.origin.packs.as_ref().map(|packs| packs.digest);
                mountain.with_parts_retold(&parts, &rolled_with(packs, tables)?)
            }
        }
    }
}

/// The tables of a mountain that was rolled with these extra ones, or with none.
fn rolled_with(packs: Option<u32>, given: &Tables) -> Result<Tables> {
    share::check_packs("mountain", packs, given)?;
    Ok(match packs {
        Some(_) => given.clone(),
        None => Tables::built_in(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mountain::{MountainOrigin, MountainRecipe};
    use crate::share::EDITION;

    fn code_in(edition: u8) -> String {
        code::spell(&MountainOrigin {
            edition,
            ..MountainOrigin::default()
        })
    }

    #[test]
    fn a_job_that_has_crossed_to_a_module_gives_the_codes_mountain() {
        let tables = Tables::built_in();
        let sent = serde_json::json!(MountainJob::Code(code_in(EDITION)));
        let file = MountainJob::deserialize(sent)
            .unwrap()
            .run(&tables)
            .unwrap()
            .to_json();
        assert_eq!(
            Mountain::from_json(&file),
            Mountain::roll(&MountainRecipe::default(), &tables)
        );
    }

    #[test]
    fn no_edition_rolls_anothers_code() {
        let tables = Tables::built_in();
        for edition in [0, 1, EDITION + 1] {
            let refusal = Mountain::open_code(&code_in(edition), &tables)
                .unwrap()
                .unwrap_err();
            assert!(refusal.to_string().contains(&format!("edition {edition}")));
            assert!(MountainJob::Code(code_in(edition)).run(&tables).is_err());
        }
    }
}
