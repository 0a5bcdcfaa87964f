//! Where the cliff sits on the sheet, and at what scale.

use kurbo::{Rect, Size};

use super::sight::Sight;
use super::works::headroom_m;
use crate::cliff::{Cliff, Point, Shape, StanceKind, pt};
use crate::dice::Stream;

/// The area that a default cliff's face fills, in square pixels.
const FACE: f64 = 1.7e6;
/// The grain of a default cliff, in pixels.
const GRAIN: f64 = 14.0;

/// Letters taller than this many metres would crowd out the pitches that they label.
const LETTERS_M: f64 = 3.8;

/// Letters that print at 7 pt when the picture is fitted in 504 by 434 pt, which is the upper part of a page.
fn page_letters(picture: Rect) -> f64 {
    (picture.height() / 62.0).max(picture.width() / 72.0)
}

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub size: Size,
    /// The picture, inside the margins.
    pub picture: Rect,
    /// Pixels to the metre.
    pub scale: f64,
    /// Where the left end of the foot is.
    pub(super) foot: Point,
    /// How much bigger than usual the title and legend are, so that they suit the sheet.
    pub(super) lettering: f64,
    /// The height of the letters on the face, in pixels.
    pub(super) letters: f64,
    /// The rock's grain, in pixels.
    pub(super) grain: f64,
    /// It is a battle map's, on which everything is its true size.
    pub(super) is_close: bool,
    /// How many times further apart than usual the finest marks on the rock are.
    pub(super) coarseness: f64,
}

impl Frame {
    pub fn of(cliff: &Cliff) -> Self {
        let (width, height) = (
            f64::from(cliff.environs.width_m),
            f64::from(cliff.environs.height_m),
        );
        // A big wall takes a bigger sheet, so that a pitch is still longer than its label.
        let least = (7.6 - (width * height).sqrt() / 260.0).clamp(4.0, 6.6);
        let headroom = headroom_m(&Sight::of(cliff));
        // Some of the room that a goal takes is sky that the sheet would have had anyway.
        let tall = height + headroom - (0.5 * headroom).min(0.2 * height);
        let scale = (FACE / (width * tall))
            .sqrt()
            .min(1650.0 / tall)
            .min(2500.0 / width)
            .max(least);
        let lettering = libm::pow(
            ((width * height).sqrt() * scale / 1500.0)
                .max(width * scale / 3200.0)
                .max(1.0),
            0.88,
        );
        let hills = cliff
            .stances
            .iter()
            .filter(|stance| stance.kind == StanceKind::Hill);
        let outlying = hills
            .map(|hill| (-hill.x_m).max(hill.x_m - width) + 8.0)
            .fold(0.0, f64::max)
            .min(width)
            * scale;
        // A shaft needs ground round it, and either hollow a country above it.
        let [least_beside, least_sky] = match cliff.environs.shape {
            Shape::Shaft => [220.0, 330.0],
            Shape::Chasm => [120.0, 390.0],
            _ => [120.0, 215.0],
        };
        let beside = (least_beside * lettering)
            .max((1420.0 - width * scale) / 2.0)
            .max(outlying);
        let [left, right, above, below] =
            [92.0, 44.0, 168.0, 214.0].map(|margin| (margin * lettering).round());
        let sky = (least_sky * lettering).max(headroom * scale + 12.0);
        let foreground = 150.0 * lettering;
        let inside = Size::new(
            width * scale + 2.0 * beside,
            height * scale + sky + foreground,
        )
        .round();
        let picture = Rect::from_origin_size((left, above), inside);
        Self {
            size: Size::new(picture.x1 + right, picture.y1 + below),
            picture,
            scale,
            foot: pt(left + beside, picture.y1 - foreground),
            lettering,
            letters: page_letters(picture).min(LETTERS_M * scale).max(15.0),
            grain: cliff.rock.grain * scale,
            is_close: false,
            coarseness: 1.0,
        }
    }

    /// A sheet for a whole mountain. Its far ranges stand on the `horizon`, a share of the way down the picture.
    pub(crate) fn of_panorama(inside: Size, horizon: f64) -> Self {
        let picture = Rect::from_origin_size((44.0, 168.0), inside);
        Self {
            size: Size::new(picture.x1 + picture.x0, picture.y1 + 214.0),
            picture,
            scale: 1.0,
            foot: pt(picture.x0, picture.y0 + horizon * inside.height),
            lettering: 1.0,
            letters: page_letters(picture),
            grain: GRAIN,
            is_close: false,
            coarseness: 1.0,
        }
    }

    /// A sheet with no margins, whose top left corner is at `corner` on the face.
    pub(super) fn bare(size: Size, corner: Point, scale: f64, grain_m: f64) -> Self {
        let foot = pt(-corner.x * scale, corner.y * scale);
        let grain = grain_m * scale;
        Self {
            size,
            picture: size.to_rect(),
            scale,
            foot,
            lettering: (grain / GRAIN).max(1.0),
            letters: page_letters(size.to_rect()),
            grain,
            is_close: false,
            coarseness: 1.0,
        }
    }

    /// The same, for a battle map.
    pub(super) fn close(size: Size, corner: Point, scale: f64, grain_m: f64) -> Self {
        Self {
            is_close: true,
            ..Self::bare(size, corner, scale, grain_m)
        }
    }

    /// The same, for a picture that is only `px` wide. There is none if that would show nearly every mark.
    pub(super) fn coarse(self, px: Option<u32>) -> Option<Self> {
        const LEAST: f64 = 1.5;
        /// Past this, small works would lose their shapes.
        const MOST: f64 = 2.4;
        let coarseness = (self.size.width / f64::from(px?)).min(MOST);
        (coarseness >= LEAST).then_some(Self { coarseness, ..self })
    }

    /// For the sky and the far hills, which come no closer when the rock does.
    pub(super) fn distance(&self) -> Self {
        const LOWEST_HORIZON: f64 = 1.15;
        let lowest = self.picture.y0 + LOWEST_HORIZON * self.picture.height();
        Self {
            foot: pt(self.foot.x, self.foot.y.min(lowest)),
            ..*self
        }
    }

    /// The height of letters that can be read when the whole picture is on one page.
    pub(super) fn page_letters(&self) -> f64 {
        page_letters(self.picture)
    }

    /// The height of letters that print at 7 pt when the whole sheet fills a page, upright or turned.
    pub(super) fn sheet_letters(&self) -> f64 {
        const PAGE_PT: [f64; 2] = [550.0, 730.0];
        let shrunk = |[wide, tall]: [f64; 2]| (self.size.width / wide).max(self.size.height / tall);
        7.0 * shrunk(PAGE_PT).min(shrunk([PAGE_PT[1], PAGE_PT[0]]))
    }

    /// How wide a sheet is painted if no width is asked for, where that is less than its natural size.
    pub(crate) fn usual_px(&self) -> Option<u32> {
        const MOST_PIXELS: f64 = 6e6;
        let shrunk = (MOST_PIXELS / self.size.area()).sqrt();
        (shrunk < 1.0).then_some((shrunk * self.size.width) as u32)
    }

    /// Whether each pitch's tag can be read: with the whole sheet on a screen, or in a picture that is `px` wide.
    pub(crate) fn shows_every_label(&self, px: Option<u32>) -> bool {
        /// A screen shows letters of this share of 7 pt, and pixels show letters this high.
        const ON_A_SCREEN: f64 = 0.6;
        const LEAST_PX: f64 = 14.0;
        self.letters >= ON_A_SCREEN * self.sheet_letters()
            || px.is_some_and(|px| self.letters * f64::from(px) / self.size.width >= LEAST_PX)
    }

    /// Where a place on the face is on the sheet.
    pub fn place(&self, metres: Point) -> kurbo::Point {
        let at = self.px(metres);
        kurbo::Point::new(at.x, at.y)
    }

    pub(super) fn px(&self, metres: Point) -> Point {
        pt(
            self.foot.x + metres.x * self.scale,
            self.foot.y - metres.y * self.scale,
        )
    }

    /// Where a place on the sheet is on the face.
    pub(super) fn metres(&self, at: Point) -> Point {
        pt(at.x - self.foot.x, self.foot.y - at.y) * (1.0 / self.scale)
    }

    /// A place in the picture, by chance.
    pub(super) fn anywhere(&self, dice: &mut Stream) -> Point {
        let x = dice.between(self.picture.x0, self.picture.x1);
        pt(x, dice.between(self.picture.y0, self.picture.y1))
    }

    pub(super) fn trace(&self, line: &[Point]) -> Vec<Point> {
        line.iter().map(|at| self.px(*at)).collect()
    }

    /// A line right across the picture, `step` pixels at a time, at the heights that `y` gives for each x.
    pub(super) fn across(&self, step: f64, mut y: impl FnMut(f64) -> f64) -> Vec<Point> {
        let stations = (-1..=(self.picture.width() / step) as i32 + 1)
            .map(|n| self.picture.x0 + f64::from(n) * step);
        stations.map(|x| pt(x, y(x))).collect()
    }

    /// The size of snow, plants and loose stones, in pixels. They do not grow with a big wall as its blocks do.
    pub(super) fn fine(&self) -> f64 {
        self.grain * libm::pow((self.scale / self.grain).min(1.0), 0.55)
    }

    /// How much heavier than usual the pen is on the rock.
    pub(super) fn weight(&self) -> f64 {
        (self.grain / GRAIN).sqrt().clamp(0.8, 1.7)
    }

    /// Pixels to the metre for things of a person's size. They are drawn larger than life on a big wall, or would vanish.
    pub(super) fn metre(&self) -> f64 {
        match self.is_close {
            true => self.scale,
            false => GRAIN * libm::pow(self.scale / GRAIN, 0.72),
        }
    }
}
