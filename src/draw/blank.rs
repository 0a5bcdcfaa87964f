//! A blank wall to draw on, and stocking it afterwards.

use super::{fitting, hexes, mend_exits, mentions};
use crate::cliff::Stocking;
use crate::editions::EDITION;
use crate::generate::{self, plot::Given};
use crate::recipe::LandmarkChoice;
use crate::{Cliff, Recipe, Result, Tables};

/// The rock that a recipe gives, with nothing on it.
pub fn blank_wall(recipe: &Recipe, tables: &Tables) -> Result<Cliff> {
    tables.check_read()?;
    let bare = Recipe {
        stocking: Stocking::Bare,
        landmark: Some(LandmarkChoice(None)),
        rerolls: Vec::new(),
        ..recipe.clone()
    };
    let climbed = generate::generate(&bare, tables)?;
    let mut wall = Cliff {
        stances: Vec::new(),
        pitches: Vec::new(),
        routes: Vec::new(),
        landmark: None,
        plot: None,
        ..climbed.clone()
    };
    mend_exits(&mut wall);
    mentions::drop_missing(&mut wall, &climbed);
    hexes::follow(&mut wall, &climbed);
    wall.origin.edition = EDITION;
    wall.origin.packs = tables.packs();
    wall.origin.recipe.landmark = recipe.landmark;
    wall.origin.recipe.stocking = match recipe.stocking {
        Stocking::Bare => Stocking::default(),
        wanted => wanted,
    };
    wall.check()?;
    Ok(wall)
}

/// Whether it is still to be stocked: it is bare, though its recipe asks for more.
pub fn is_blank_wall(cliff: &Cliff) -> bool {
    cliff.environs.stocking == Stocking::Bare && cliff.origin.recipe.stocking != Stocking::Bare
}

/// Takes what the referee has written, if it is not what the blank wall said.
fn keep_own<T: PartialEq + Clone>(stocked: &mut T, drawn: &T, blank: &T) {
    if drawn != blank {
        stocked.clone_from(drawn);
    }
}

/// Joins up whatever the drawing left loose, and tells the cliff round the referee's own words.
pub(super) fn stock(drawn: &mut Cliff, tables: &Tables) -> Result<()> {
    if !is_blank_wall(drawn) {
        refuse!(Conflict, "this cliff is stocked already");
    }
    let recipe = &drawn.origin.recipe;
    let blank = blank_wall(recipe, tables)?;
    let mut outline = fitting::outline(drawn);
    outline.keeps_rock = true;
    let mut untold = generate::untold(recipe, &outline, Given::default(), tables)?;
    let cliff = &mut untold.cliff;
    macro_rules! keep {
        ($($($field:ident).+),+) => {
            $(keep_own(&mut cliff.$($field).+, &drawn.$($field).+, &blank.$($field).+);)+
        };
    }
    keep!(
        name,
        environs.text,
        legend,
        lure,
        approach,
        descent,
        detour,
        encounters
    );
    keep!(
        foot.name,
        foot.text,
        foot.secret,
        summit.name,
        summit.text,
        summit.secret
    );
    for stance in &mut cliff.stances {
        if let Some(own) = drawn.stance(&stance.id).cloned() {
            stance.name = own.name;
            stance.text = own.text;
            stance.secret = own.secret;
        }
    }
    for pitch in &mut cliff.pitches {
        if let Some(own) = drawn.pitch(&pitch.id).cloned() {
            pitch.name = own.name;
            pitch.text = own.text;
            pitch.secret = own.secret;
        }
    }
    for route in &mut cliff.routes {
        if let Some(own) = drawn.routes.iter().find(|own| own.pitches == route.pitches) {
            route.name.clone_from(&own.name);
            route.text.clone_from(&own.text);
        }
    }
    for (place, exits) in super::exit_lists(cliff) {
        for exit in exits {
            if let Some(own) = drawn
                .exits(place)
                .iter()
                .find(|own| own.pitch == exit.pitch)
            {
                exit.text.clone_from(&own.text);
                exit.secret.clone_from(&own.secret);
            }
        }
    }
    mentions::drop_missing(cliff, drawn);
    let mut cliff = untold.tell(tables)?;
    cliff.origin.edition = EDITION;
    cliff.origin.packs = tables.packs();
    *drawn = cliff;
    Ok(())
}
