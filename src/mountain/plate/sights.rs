//! What people have left on the mountain, and can be seen from the valley: its huts, and the places of its plot.

use crate::cliff::{Point, PropKind, SUMMIT, pt};
use crate::mountain::{Mountain, Shelter};
use crate::topo::emblems::prop;
use crate::topo::palette::Palette;
use crate::topo::pen::Pen;
use crate::topo::stroke::lump;

/// A prop, where it stands on the sheet, and how high it is drawn.
pub struct PeakSight {
    kind: PropKind,
    pub foot: Point,
    pub size: f64,
}

const SIZE: f64 = 50.0;
const SUMMIT_SIZE: f64 = 58.0;
/// It stands this far toward the middle of the sheet from its camp, clear of the camp's mark.
const ASIDE: f64 = 44.0;

/// `camps` are on the sheet.
pub fn of(mountain: &Mountain, camps: &[Point]) -> Vec<PeakSight> {
    let top = camps[camps.len() - 1];
    let sight = |(camp, at): (&crate::mountain::Camp, &Point)| {
        let mut finds = mountain.plot.finds.iter();
        let found = finds.find(|find| find.at.contains(&camp.id));
        let hut = (camp.shelter == Shelter::Hut).then_some(PropKind::Hut);
        let kind = found.and_then(|find| find.props.first().copied()).or(hut)?;
        let inward = if at.x > top.x { -ASIDE } else { ASIDE };
        Some(match &*camp.id {
            SUMMIT => PeakSight {
                kind,
                foot: *at + pt(0.0, 7.0),
                size: SUMMIT_SIZE,
            },
            _ => PeakSight {
                kind,
                foot: *at + pt(inward, 20.0),
                size: SIZE,
            },
        })
    };
    // The road's end has its village.
    let places = mountain.camps.iter().zip(camps).skip(1);
    places.filter_map(sight).collect()
}

impl PeakSight {
    /// On a shelf of its own, so that it does not hang on the slope.
    pub fn draw(&self, pen: &mut Pen, palette: &Palette) {
        let radii = [0.42 * self.size, 0.1 * self.size];
        let under = lump(self.foot + pt(2.0, 4.0), radii, 9, 0.2, &mut pen.dice);
        pen.shape(&under, palette.shaded(0.55), 1.2);
        let shelf = lump(self.foot, radii, 9, 0.15, &mut pen.dice);
        pen.shape(&shelf, palette.stone.toward(palette.stain, 0.2), 1.0);
        prop(pen, palette, self.kind, self.foot, self.size);
    }
}
