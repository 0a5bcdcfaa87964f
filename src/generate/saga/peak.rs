//! A mountain's story: why this peak, who else is on it, and what became of the last expedition.

use crate::cliff::{Creature, PropKind, Prose, RockKind};
use crate::dice::Stream;
use crate::grammar::capitalised;
use crate::tables::{Card, Facts, OWN_ROWS_FIRST, Rolled, Roller, Row, Scope, Told, if_any};
use crate::{Result, Tables};

/// The parts that join a plot, each unless the plot has its own place of that id.
const PARTS: [(&str, &str); 2] = [("mountain-rivals", "rivals"), ("mountain-last", "last")];

/// Its prose still holds the marks `{base}`, `{last}` and `{top}`.
#[derive(Debug, Clone, Default)]
pub(crate) struct PeakScene {
    pub name: String,
    pub text: Prose,
    pub secret: Prose,
    pub creatures: Vec<String>,
    pub props: Vec<PropKind>,
}

impl From<Told<'_>> for PeakScene {
    fn from(told: Told) -> Self {
        Self {
            name: capitalised(&told.name),
            creatures: told.fields.contents.creatures.clone(),
            props: told.fields.contents.props.clone(),
            text: told.text,
            secret: told.secret,
        }
    }
}

impl PeakScene {
    /// With each of these marks replaced.
    pub fn marked(&self, marks: &[(&str, String)]) -> Self {
        let mark = |prose: &Prose| {
            let replace = |text: String, (mark, by): &(&str, String)| text.replace(mark, by);
            Prose::from(marks.iter().fold(prose.0.clone(), replace))
        };
        Self {
            text: mark(&self.text),
            secret: mark(&self.secret),
            ..self.clone()
        }
    }
}

pub(crate) struct PeakStory<'t> {
    /// The ids of its parts, the plot's first.
    parts: Vec<String>,
    pub opening: PeakScene,
    scenes: Vec<(&'t str, PeakScene)>,
    /// It knows the story's names.
    pub roller: Roller<'t>,
}

/// A row, and each of its places under its id.
type ToldPart<'t> = (&'t Row, PeakScene, Vec<(&'t str, PeakScene)>);

impl<'t> PeakStory<'t> {
    /// All of it is told at once, so that a crux hears the same words as its mountain.
    pub fn tell(
        seed: u32,
        theme: &str,
        rock: RockKind,
        is_icy: bool,
        tables: &'t Tables,
    ) -> Result<Self> {
        let dice = Stream::new(seed.into()).fork("peak-story");
        let mut whole = Scope {
            facts: Facts::of([(rock.word(), true), ("cold", is_icy)]),
            ..Scope::default()
        };
        whole.slot("rock", rock);
        let mut roller = Roller::new(tables, theme, whole, dice.fork("names"));
        let Some((plot, opening, scenes)) = part(&mut roller, "mountain-plot", &dice)? else {
            refuse!(
                "the theme {theme} has no `mountain-plot` for this peak. Add one, or let it borrow another theme's"
            );
        };
        let mut story = Self {
            parts: vec![plot.fields().id.clone()],
            opening,
            scenes,
            roller,
        };
        for (table, role) in PARTS {
            if story.scene(role).is_none()
                && let Some((row, head, scenes)) = part(&mut story.roller, table, &dice)?
            {
                story.parts.push(row.fields().id.clone());
                story.scenes.push((role, head));
                story.scenes.extend(scenes);
            }
        }
        Ok(story)
    }

    /// Two mountains with one id tell the same story. `-` sets its parts apart.
    pub fn id(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.replace('-', "_"))).join("-")
    }

    /// Where two parts have a place of this id, the plot's own counts.
    pub fn scene(&self, role: &str) -> Option<&PeakScene> {
        let found = self.scenes.iter().find(|(id, _)| *id == role);
        found.map(|(_, scene)| scene)
    }

    /// Its numbers alone. Its looks and wants were written for a cliff, and here the scene gives them.
    pub fn creature(&mut self, id: &str) -> Result<Option<Creature>> {
        let Some((row, _)) = self.roller.creature(id)? else {
            return Ok(None);
        };
        let dice = &mut self.roller.naming(id);
        let told = self.roller.tell(row, &Scope::default(), &[], dice)?;
        Ok(Some(Creature {
            text: Prose::default(),
            secret: Prose::default(),
            ..told.creature(id.into())
        }))
    }
}

/// Draws a row whose places can all be told. Its names then hold for the parts that follow.
fn part<'t>(roller: &mut Roller<'t>, table: &str, dice: &Stream) -> Result<Option<ToldPart<'t>>> {
    let dice = &mut dice.fork(table);
    let is_own_first = roller.has_own(table)? && dice.chance(OWN_ROWS_FIRST);
    let own = |card: &Card| is_own_first && card.is_own;
    match if_any(roller.draw(table, Facts::default(), dice, own, tell_part))? {
        None => if_any(roller.draw(table, Facts::default(), dice, |_| true, tell_part)),
        told => Ok(told),
    }
}

fn tell_part<'t>(roller: &mut Roller<'t>, row: &'t Row, dice: &mut Stream) -> Rolled<ToldPart<'t>> {
    let scope = &Scope::default();
    let names = roller.bind(row, scope, &[], dice)?;
    roller.names.extend(names.iter().cloned());
    let head = roller.tell_bound(row, scope, &names, dice)?;
    let mut places = Vec::new();
    for place in &row.fields().tale.place {
        let told = roller.tell(place, scope, &names, dice)?;
        places.push((&*place.fields().id, told.into()));
    }
    Ok((row, head.into(), places))
}
