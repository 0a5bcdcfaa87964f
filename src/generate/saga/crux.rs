//! A mountain's story, as it is met on the cliff that is a route's crux.

use super::{PeakScene, PeakStory};
use crate::cliff::{Climate, Passage, Prop, Prose, Stance};
use crate::dice::Stream;
use crate::grammar;
use crate::tables::{Card, Scope};
use crate::{Cliff, Result, Tables};

/// The story's scenes on the face, and how far up it each would like to be.
const SCENES: [(&str, f64); 2] = [("steep", 0.65), ("ledge", 0.35)];
/// A scene goes this share of the height out of its way for a floor, and twice that for each route.
const DRAW: f64 = 0.2;

/// Rolls the rows of `mountain-crux`, and words the mountain's marks for a cliff that has no camps.
struct CruxTeller<'t> {
    story: PeakStory<'t>,
    dice: Stream,
    marks: Vec<(&'static str, String)>,
}

impl CruxTeller<'_> {
    fn roll(&mut self, kind: &str) -> Result<PeakScene> {
        let is_of_kind = |card: &Card| card.row.fields().holding.kind == kind;
        let roller = &mut self.story.roller;
        let told = roller.roll(
            "mountain-crux",
            &Scope::default(),
            &mut self.dice,
            is_of_kind,
        )?;
        Ok(told.into())
    }

    fn scene(&self, role: &str) -> Option<PeakScene> {
        Some(self.story.scene(role)?.marked(&self.marks))
    }
}

pub(super) fn stage(cliff: &mut Cliff, seed: u32, tables: &Tables) -> Result<()> {
    let environs = &cliff.environs;
    let is_icy = matches!(environs.climate, Climate::Alpine | Climate::Arctic);
    let mut teller = CruxTeller {
        story: PeakStory::tell(seed, &environs.theme, environs.rock, is_icy, tables)?,
        dice: Stream::new(cliff.origin.recipe.seed).fork("crux"),
        marks: Vec::new(),
    };
    for mark in ["{cliff}", "{base}", "{last}", "{top}"] {
        let called = teller.roll(mark.trim_matches(['{', '}']))?.name;
        teller.marks.push((mark, called.to_lowercase()));
    }
    let opening = teller.story.opening.marked(&teller.marks);
    cliff.lure = Passage {
        text: sentences(&opening.text),
        secret: sentences(&opening.secret),
    };
    let rivals = teller.scene("rivals").unwrap_or_default();
    cliff.legend = Passage {
        text: teller.roll("legend")?.text,
        secret: introduced(&rivals),
    };
    for (kind, end) in [("foot", &mut cliff.foot), ("summit", &mut cliff.summit)] {
        let told = teller.roll(kind)?;
        end.name = told.name;
        end.text = told.text;
    }
    for (kind, minutes, journey) in [
        ("approach", 60, &mut cliff.approach),
        ("descent", 60, &mut cliff.descent),
        ("detour", 2 * 24 * 60, &mut cliff.detour),
    ] {
        journey.text = teller.roll(kind)?.text;
        journey.minutes = minutes;
    }
    for (role, share) in SCENES {
        let Some(scene) = teller.scene(role) else {
            continue;
        };
        for id in &scene.creatures {
            let is_new = cliff.creatures.iter().all(|known| known.id != *id);
            let creature = teller.story.creature(id)?;
            cliff.creatures.extend(creature.filter(|_| is_new));
        }
        if let Some(stance) = free_stance(cliff, share) {
            furnish(stance, scene);
            stance.stocked = true;
        }
    }
    Ok(())
}

/// "**The gleaners.** A family follows…"
fn introduced(scene: &PeakScene) -> Prose {
    match scene.name.is_empty() {
        true => Prose::default(),
        false => format!("**{}.** {} {}", scene.name, scene.text.0, scene.secret.0).into(),
    }
}

/// A mark may have opened a sentence.
fn sentences(prose: &Prose) -> Prose {
    let mended = grammar::sentences(&prose.0).into_iter();
    Vec::from_iter(mended.map(|sentence| grammar::capitalised(sentence.trim())))
        .join(" ")
        .into()
}

fn free_stance(cliff: &mut Cliff, share: f64) -> Option<&mut Stance> {
    let height_m = f64::from(cliff.environs.height_m);
    let routes_through = |stance: &Stance| {
        let is_exit = |pitch: &String| stance.exits.iter().any(|exit| exit.pitch == *pitch);
        let routes = cliff.routes.iter();
        routes
            .filter(|route| route.pitches.iter().any(is_exit))
            .count()
    };
    let cost = |stance: &Stance| {
        let merits = 2 * routes_through(stance) + usize::from(stance.room > 1);
        (stance.y_m / height_m - share).abs() - DRAW * merits as f64
    };
    let free = cliff.stances.iter_mut().filter(|it| it.text.is_empty());
    free.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

fn furnish(stance: &mut Stance, scene: PeakScene) {
    let seen = |kind| Prop {
        kind,
        secret: false,
    };
    stance.name = grammar::title(&scene.name);
    stance.text = sentences(&scene.text);
    stance.secret = sentences(&scene.secret);
    stance.creatures = scene.creatures;
    stance.props = scene.props.into_iter().map(seen).collect();
}
