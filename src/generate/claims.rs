//! Which causes and holders have been written for one another. A `claim` row asks for the fact that each of them sets.

use crate::Result;
use crate::cliff::{Goal, Holder};
use crate::tables::{Facts, Roller, Row};

/// Some of the rows of the table `claim`.
pub struct Claims<'t>(Vec<&'t Row>);

impl<'t> Claims<'t> {
    /// Those of this kind of holder; and of them, those that bring this kind of goal. There may be none.
    pub fn of(roller: &mut Roller<'t>, holder: Option<Holder>, goal: Option<Goal>) -> Result<Self> {
        let mut claims = rows(roller, "claim", None)?;
        if let Some(holder) = holder {
            let holders = rows(roller, "holder", Some(holder.word()))?;
            claims.retain(|claim| holders.iter().any(|holder| claim.belongs_to(holder)));
        }
        if let Some(goal) = goal {
            let goals = rows(roller, "goal", Some(goal.word()))?;
            let brings = |claim: &&Row| goals.iter().any(|goal| goal.when.has_tags_of(&claim.when));
            claims.retain(brings);
        }
        Ok(Self(claims))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn name(&self, cause: &Row) -> bool {
        self.0.iter().any(|claim| claim.belongs_to(cause))
    }

    /// Those of the `causes` that a holder has a claim on.
    pub fn causes_of(&self, holder: &Row, causes: &[&'t Row]) -> Vec<&'t Row> {
        let its = self
            .0
            .iter()
            .copied()
            .filter(|claim| claim.belongs_to(holder));
        let its = Self(its.collect());
        Vec::from_iter(causes.iter().copied().filter(|cause| its.name(cause)))
    }

    pub fn join(&self, cause: &Row, holder: &Row) -> bool {
        let mut claims = self.0.iter();
        claims.any(|claim| claim.belongs_to(cause) && claim.belongs_to(holder))
    }
}

fn rows<'t>(roller: &mut Roller<'t>, table: &str, kind: Option<&str>) -> Result<Vec<&'t Row>> {
    let rows = roller.odds(table, Facts::default())?.into_iter();
    let is_of_kind = |row: &&Row| kind.is_none_or(|kind| row.fields().holding.kind == kind);
    Ok(rows.map(|(row, _)| row).filter(is_of_kind).collect())
}
