//! Where the stances and pitches go.

use super::outline::{self, Outline};
use super::rim::Rim;
use super::scout::Scout;
use super::web::Web;
use super::{Face, branches, corridors};
use crate::Result;
use crate::cliff::Feature;
use crate::dice::Stream;

/// The web of routes, and the links of each of its main lines.
pub fn plan<'a>(
    face: &Face<'a>,
    outline: &Outline,
    dice: &mut Stream,
) -> Result<(Web<'a>, Vec<Vec<usize>>)> {
    let width = f64::from(face.environs.width_m);
    let (mut web, scout) = (
        Web::new(face.rock, Rim::of(face.rock, face.environs)),
        Scout::new(face.rock, face.maps),
    );
    if !outline.is_empty() {
        outline.lay(&mut web, width)?;
        // Stances with no pitches at all ask for a whole cliff to be rolled round them.
        if outline::complete(&mut web, &scout, dice) && outline.pitches.is_empty() {
            let wanted = (face.rock.top.y / 7.5) as usize;
            branches::variations(&mut web, &scout, wanted, dice);
            branches::rungs(&mut web, dice);
        }
        return Ok((web, Vec::new()));
    }
    let corridors = corridors::plan(&mut web, &scout, width, dice);
    web.clearing = branches::clearing(
        &web,
        &web.links
            .iter()
            .map(|link| web.leg(link).to_vec())
            .collect::<Vec<_>>(),
        width,
    );
    web.clearing.size_m *= 0.85;
    let on_corridors = web.stances().count();
    branches::traverses(&mut web, &scout, &corridors, dice);
    // A small cliff is filled out, and a big wall's lines are braided. Those between have enough to key already.
    let wanted = match on_corridors {
        ..=24 if face.rock.top.y <= 135.0 => {
            (on_corridors + 1 + dice.below(3)).clamp((face.rock.top.y / 6.0).min(11.0) as usize, 20)
        }
        _ => web.stances().count() + on_corridors / 6,
    };
    branches::variations(&mut web, &scout, wanted, dice);
    branches::top_outs(&mut web, &scout, dice);
    branches::oddities(&mut web, face.features.share(Feature::Cave) > 0.0, dice);
    branches::rungs(&mut web, dice);
    Ok((web, corridors))
}
