//! A day of ten-minute boxes to cross off.

use kurbo::{Circle, Point, Rect, Shape, Size};

use super::Key;
use crate::document::wording::words;
use crate::document::{Element, Entry};
use crate::scene::{Colour, Face, Figure, Lettering, Scene};
use crate::view::{DAY, clock};

const BOX_MIN: u32 = 10;
const BOX: f64 = 34.0;
/// The day is four columns of six hours.
const HOURS_DOWN: u32 = 6;
const COLUMN: f64 = 300.0;
const ROW: f64 = 44.0;
const LABEL: f64 = 78.0;

impl Key<'_> {
    pub(super) fn time_track(self) -> Element {
        let environs = &self.cliff.environs;
        let daylight = environs
            .sunrise_min
            .zip(environs.sunset_min)
            .map(|(rise, set)| u32::from(rise)..u32::from(set));
        let start = daylight.as_ref().map_or(0, |day| day.start / 60 * 60);
        let every = self.cliff.encounters.every_min;
        let mut figures = Vec::new();
        for since in (0..DAY).step_by(BOX_MIN as usize) {
            let hour = since / 60;
            let minute = (start + since) % DAY;
            let row = Point::new(
                f64::from(hour / HOURS_DOWN) * COLUMN,
                f64::from(hour % HOURS_DOWN) * ROW + 4.0,
            );
            if since % 60 == 0 {
                let at = row + (0.0, BOX * 0.75);
                figures.push(Figure::Text(Lettering {
                    text: clock(minute),
                    face: Face::Hand,
                    size: 32.0,
                    at,
                    colour: Colour::BLACK,
                }));
            }
            let square = Rect::from_origin_size(
                row + (LABEL + f64::from(since % 60 / BOX_MIN) * BOX, 0.0),
                (BOX, BOX),
            );
            let dark = daylight.as_ref().is_some_and(|day| !day.contains(&minute));
            let late = daylight
                .as_ref()
                .is_some_and(|day| minute + self.spare_min() >= day.end);
            figures.push(Figure::Stroke {
                path: square.to_path(0.1),
                colour: Colour::BLACK,
                width: 1.2,
                dash: None,
            });
            if dark || late {
                let shade = Rect {
                    y0: square.y1 - if dark { 10.0 } else { 4.0 },
                    ..square
                };
                figures.push(Figure::Fill {
                    path: shade.to_path(0.1),
                    colour: Colour::BLACK,
                });
            }
            if every > 0 && (since + BOX_MIN) / u32::from(every) > since / u32::from(every) {
                let path = Circle::new(square.center(), 4.5).to_path(0.1);
                figures.push(Figure::Fill {
                    path,
                    colour: Colour::BLACK,
                });
            }
        }
        let size = Size::new(
            COLUMN * f64::from(DAY / 60 / HOURS_DOWN) - 14.0,
            ROW * f64::from(HOURS_DOWN),
        );
        let mut caption = words("time.boxes").to_owned();
        if daylight.is_some() {
            caption = caption + " " + words("time.dusk");
        }
        let scene = Scene {
            size,
            plate: figures.into(),
            overlay: Vec::new(),
        }
        .into();
        let drawing = Element::Diagram {
            scene,
            caption,
            instead: None,
        };
        Entry::new("time", "", words("heading.time"), [drawing]).into()
    }
}
