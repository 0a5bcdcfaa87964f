//! Dusk, night and a climb's weather. The land is always drawn as by day, and its paints are then mixed again for the
//! light that falls on them, so nothing else need know the hour. In ink, darkness is ruled as an engraver rules it.

mod air;
mod engraving;
mod heavens;
mod lamps;
mod tint;

pub(crate) use lamps::{Lamp, keeps_fire};

use super::country::{Clouds, Country, Hour};
use super::frame::Frame;
use super::land::sky::Backdrop;
use super::palette::Palette;
use super::pen::{Pen, path};
use super::sight::Sight;
use super::stroke::{ripple, to_level};
use crate::cliff::{Climate, Point, pt};
use crate::scene::Figure;
use crate::view::{Light, Presentation, View};
use air::Air;
use tint::Tint;

/// The last of the sun reaches down these shares of the way from the top of the picture to the foot.
const AFTERGLOW: [(f64, f64); 3] = [(0.66, 0.25), (0.54, 0.6), (0.42, 1.0)];

/// What a picture is drawn by. It holds nothing that could not be seen from the ground.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lighting {
    light: Light,
    /// None where the picture follows no climb, and has weather of its own choosing.
    air: Option<Air>,
    /// The stances where a patrol holds up a lantern, in metres.
    pub patrols: Vec<Point>,
}

impl Lighting {
    /// For a picture with no cliff in it.
    pub fn plain(shown: Presentation) -> Self {
        Self {
            light: shown.light,
            ..Self::default()
        }
    }

    pub fn of(view: View) -> Self {
        let moment = view.shown.moment;
        let sky = moment.and_then(|moment| view.cliff.weather.flower.get(moment.sky));
        let mut lighting = Self::plain(view.shown);
        lighting.air = sky.map(Air::of);
        if lighting.is_dark() {
            lighting.patrols = lamps::patrols(view.cliff, moment.map(|moment| moment.minutes));
        }
        lighting
    }

    pub fn is_dark(&self) -> bool {
        self.light != Light::Day
    }

    fn is_overcast(&self) -> bool {
        self.air.is_some_and(Air::is_overcast)
    }

    /// The country under this sky, in place of the one that it chose.
    pub fn over(&self, country: Country) -> Country {
        let is_chosen = self.air.is_none() && !self.is_dark();
        if is_chosen || country.climate() == Climate::Underground {
            return country;
        }
        let clouds = match country.clouds {
            _ if self.air.is_some_and(|air| air.falling) => Clouds::Rain,
            _ if self.is_overcast() => Clouds::Towering,
            _ if self.air.is_some_and(|air| air.windy) => Clouds::Streaks,
            Clouds::Rain | Clouds::Towering if self.light == Light::Night => Clouds::Clear,
            Clouds::Rain => Clouds::Streaks,
            clouds => clouds,
        };
        let hour = match self.is_overcast() {
            true => Hour::Gloom,
            false => Hour::Day,
        };
        Country {
            hour,
            clouds,
            ..country
        }
    }

    /// Draws the sky and the far hills.
    pub fn backdrop(&self, pen: &mut Pen, by_day: &Backdrop) {
        if !self.is_dark() {
            return by_day.draw(pen);
        }
        if by_day.country.climate() == Climate::Underground {
            by_day.draw(pen);
            return self.tint(true).repaint(pen);
        }
        let backdrop = Backdrop {
            palette: &Palette::of_sky(by_day.palette, self.light, self.is_overcast()),
            // Under this hour it draws no sun.
            country: &Country {
                hour: Hour::Gloom,
                ..by_day.country.clone()
            },
            frame: by_day.frame,
        };
        backdrop.draw_before(pen, |pen| {
            engraving::sky(pen, backdrop.frame, self.light);
            if !self.is_overcast() {
                heavens::draw(pen, &backdrop, self.light);
            }
        });
    }

    fn tint(&self, is_underground: bool) -> Tint {
        match self.light {
            Light::Day => Tint::OVERCAST,
            Light::Dusk if is_underground => Tint::DUSK.toward(Tint::OVERCAST, 0.3),
            Light::Dusk => Tint::DUSK,
            Light::Night if is_underground => Tint::NIGHT.toward(Tint::DUSK, 0.3),
            Light::Night => Tint::NIGHT,
        }
    }

    /// Lays the `land`, which was drawn as by day, over the `sky`, and lets this light and weather fall on it.
    pub fn lay(&self, sky: &mut Pen, mut land: Pen, frame: &Frame, country: &Country) {
        let is_underground = country.climate() == Climate::Underground;
        let lamps = std::mem::take(&mut land.lamps);
        if sky.in_colour && (self.is_dark() || (self.is_overcast() && !is_underground)) {
            let tint = self.tint(is_underground);
            let mut lit = Vec::new();
            if self.is_dark() {
                lit.extend(lamps::pools(&land, &lamps, frame, tint));
            }
            if self.light == Light::Dusk && !is_underground && !self.is_overcast() {
                lit.extend(afterglow(&land, frame, country));
            }
            tint.repaint(&mut land);
            lit.into_iter().for_each(|figure| land.put(figure));
        }
        if self.is_dark() {
            let clearings = Vec::from_iter(sky.lamps.iter().chain(&lamps));
            engraving::land(&mut land, frame, self.light, &clearings);
            lamps::flames(&mut land, &lamps, frame);
        }
        sky.lay(land);
        if let Some(air) = self.air {
            air.draw(sky, frame, country, self.tint(is_underground));
        }
    }

    /// Draws those who carry lamps, and the holder's fire.
    pub fn kindle(&self, pen: &mut Pen, frame: &Frame, sight: &Sight) {
        if self.is_dark() {
            lamps::kindle(pen, frame, sight);
        }
    }
}

/// The upper part of the land again, in the last of the sun.
fn afterglow(land: &Pen, frame: &Frame, country: &Country) -> Vec<Figure> {
    let picture = frame.picture;
    let foot = frame.foot.y.min(picture.y1);
    // A low sun gets only a little way below the rim of a chasm or a shaft.
    let rim = frame.px(pt(0.0, country.environs.height_m.into())).y;
    let height = match country.environs.shape.is_hollow() {
        true => foot.min(2.0 * rim - picture.y0) - picture.y0,
        false => foot - picture.y0,
    };
    let band = |(down, strength): (f64, f64)| {
        // It is the shadow of far hills, and the sun is to the left.
        let edge = frame.across(14.0, |x| {
            let across = (x - picture.x0) / picture.width();
            let hills =
                0.035 * ripple(5.0 * across, 3.0) + 0.012 * ripple(23.0 * across, 40.0 * down);
            picture.y0 + height * (down + 0.07 - 0.14 * across + hills)
        });
        let tint = Tint::DUSK.toward(Tint::AFTERGLOW, strength);
        tint.within(&[to_level(&edge, picture.y0)], &land.figures)
    };
    AFTERGLOW.map(band).into()
}

/// One path round all of these outlines, which wind the same way.
fn union(outlines: &[Vec<Point>]) -> kurbo::BezPath {
    outlines
        .iter()
        .flat_map(|outline| path(outline, true))
        .collect()
}
