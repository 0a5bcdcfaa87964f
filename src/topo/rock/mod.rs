//! Draws the rock in pen and wash.

mod built;
mod chisel;
mod close;
mod coatings;
mod cover;
mod features;
pub(super) mod field;
mod formations;
mod hollow;
mod joints;
mod manner;
mod perches;
mod relief;
mod scale;
mod shading;
mod standing;
mod texture;

use super::country::Country;
use super::frame::Frame;
use super::palette::Palette;
use super::pen::Pen;
use super::sight::Sight;
use super::works::{self, Works};
use crate::scene::Figure;
use relief::Relief;
pub use standing::Standing;

/// Gives what stands before the rock. Its shadows have been drawn, and it has not.
pub fn draw(
    pen: &mut Pen,
    sight: &Sight,
    country: &Country,
    frame: &Frame,
    palette: &Palette,
) -> Vec<Works> {
    let palette = &Palette {
        leaf: country.growth(palette.leaf),
        ..*palette
    };
    let environs = sight.environs;
    let manner = manner::of(sight.environs);
    let mut relief = Relief::of(frame, sight.rock, &manner, works::headroom_m(sight));
    relief.deepen(pen.in_colour);
    relief.dapple();
    let works = Works::of(sight, frame);
    if let Some(site) = works::landmark_site(sight) {
        relief.dress(frame.px(site.at), 0.85 * site.size_m * frame.scale);
    }
    relief.build(&works, pen.in_colour);

    // Features are carved before the light falls, and inked after everything else.
    let mut cuts = pen.fresh("features");
    let mut under = pen.fresh("swaths");
    let mut chisel = chisel::Chisel {
        pen: &mut cuts,
        under: &mut under,
        relief: &mut relief,
        palette,
        trees: Vec::new(),
        m: frame.metre(),
        weight: frame.weight().min(frame.metre() / 11.0),
    };
    chisel.features(sight);
    sight.perches.iter().for_each(|perch| chisel.perch(perch));
    let dice = pen.dice.fork("trees");
    let tree = |(n, (foot, height))| works::trees::grow(country, frame, foot, height, dice.nth(n));
    let mut standing = Vec::from_iter((0..).zip(chisel.trees).map(tree));
    standing.extend(Works::standing(sight, frame));
    standing.iter().for_each(|works| relief.stand_before(works));

    let hardness = relief.hardness();
    let tones = relief.light(&hardness);
    let built = built::Built {
        works: &works,
        relief: &relief,
        palette,
    };
    built.pigments(pen, true);
    relief
        .skylines
        .iter()
        .for_each(|skyline| pen.fill(skyline, palette.stone));
    pen.lay(under);
    built.pigments(pen, false);
    shading::washes(pen, &relief, palette, &tones, &hardness);
    shading::hatch(pen, &relief, &tones);
    let mut sills = joints::joints(pen, &relief);
    let partings = joints::partings(pen, &relief);
    texture::Texture {
        relief: &relief,
        palette,
        partings: &partings,
    }
    .draw(pen, environs.rock);
    sills.extend(joints::skylines(pen, &relief));
    if frame.is_close {
        let close = close::Close {
            relief: &relief,
            works: &works,
            palette,
        };
        close.draw(pen, sight);
    }
    sills.extend(built.ink(pen));
    cover::Cover {
        relief: &relief,
        palette,
        country,
    }
    .draw(pen, &sills);

    // Haze sets the flanks back from the face.
    if pen.in_colour && !sight.rock.flanks.is_empty() && sight.rock.hollow.is_none() {
        let flanks: Vec<u8> = relief
            .mass
            .iter()
            .map(|mass| u8::from(usize::from(*mass) < sight.rock.flanks.len()) * 255)
            .collect();
        let haze = palette.sky.toward(palette.stone, 0.35).thinned(0.42);
        pen.put(Figure::Fill {
            path: relief.grid.contour(&flanks, 128),
            colour: haze,
        });
    }
    pen.lay(cuts);
    for chimney in &works.chimneys {
        super::land::clouds::smoke(pen, *chimney, 10.0 * frame.metre());
    }
    if environs.climate != crate::cliff::Climate::Underground {
        let ways = Vec::from_iter(sight.perches.iter().map(|perch| perch.at));
        relief.mist(pen, palette, &ways);
    }
    standing
}
