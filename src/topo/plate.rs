//! The picture that every sheet shares: the cliff in its country, as anyone might see it.

use kurbo::Shape;

use super::country::Country;
use super::depths::{self, Depths};
use super::frame::Frame;
use super::land::ground::Foreground;
use super::land::sky::Backdrop;
use super::palette::Palette;
use super::pen::Pen;
use super::sight::Sight;
use super::{battle, rock};
use crate::dice::Stream;
use crate::scene::Figure;
use crate::view::Style;

/// Nobody can see an edge move by this much of a pixel.
const UNSEEN: f64 = 0.15;

pub fn draw(sight: &Sight, frame: &Frame, style: Style) -> Vec<Figure> {
    let lighting = &sight.lighting;
    let country = &lighting.over(Country::of(
        sight.environs,
        &mut Stream::new(sight.rock.ink.into()).fork("country"),
    ));
    let palette = &Palette::in_light_of(country);
    let mut sheet = Pen::new(style, Stream::new(sight.rock.ink.into()));
    sheet.slack = UNSEEN * frame.coarseness * frame.coarseness.sqrt();
    sheet.put(Figure::Fill {
        path: frame.size.to_rect().to_path(0.1),
        colour: sheet.paper,
    });
    let [mut back, mut middle, mut front] = ["sky", "rock", "ground"].map(|part| sheet.fresh(part));
    let depths = Depths::of(sight, frame, palette, country);
    let backdrop = Backdrop {
        frame: &depths.as_ref().map_or(frame.distance(), Depths::sky_frame),
        palette,
        country,
    };
    lighting.backdrop(&mut back, &backdrop);
    if let Some(depths) = &depths {
        depths.behind(&mut middle);
    }
    let standing = rock::draw(&mut middle, sight, country, frame, palette);
    if let Some(depths) = &depths {
        depths.below(&mut front);
    } else {
        Foreground {
            frame,
            palette,
            sight,
            country,
        }
        .draw(&mut front);
    }
    depths::goal_below(&mut front, sight, country, frame, palette);
    if frame.is_close {
        battle::furnish(&mut front, sight, frame, palette, country);
    }
    let hand = rock::Standing {
        frame,
        palette,
        country: Some(country),
    };
    standing
        .iter()
        .for_each(|works| hand.draw(&mut front, works));
    if let Some(outlook) = &sight.outlook {
        outlook.shade(&mut front, frame, palette);
    }
    if let Some(depths) = &depths {
        depths.before(&mut front);
    }
    lighting.kindle(&mut front, frame, sight);
    middle.lay(front);
    sheet.lay(back);
    lighting.lay(&mut sheet, middle, frame, country);
    mount(&mut sheet, frame);
    sheet.figures
}

/// Gives a picture its margins and its border.
pub fn mount(sheet: &mut Pen, frame: &Frame) {
    // Painting the margins over the picture is cheaper than clipping it.
    if frame.picture != frame.size.to_rect() {
        let mut margins = frame.size.to_rect().to_path(0.1);
        margins.extend(frame.picture.to_path(0.1).reverse_subpaths());
        sheet.put(Figure::Fill {
            path: margins,
            colour: sheet.paper,
        });
        for (out, width) in [(0.0, 1.4), (7.0, 3.0)] {
            let border = frame.picture.inset(out * frame.lettering).to_path(0.1);
            sheet.put(Figure::Stroke {
                path: border,
                colour: sheet.ink,
                width: width * frame.lettering,
                dash: None,
            });
        }
    }
}
