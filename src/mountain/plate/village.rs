//! The houses where the road ends, built as their country builds.

use crate::cliff::{Climate, Point, pt};
use crate::order::Order;
use crate::scene::Colour;
use crate::topo::country::Country;
use crate::topo::land::plants::tree;
use crate::topo::palette::{LAMP, Palette, SNOW, WOOD};
use crate::topo::pen::Pen;

const THATCH: Colour = Colour::hex(0xd2b072);
const RED_PAINT: Colour = Colour::hex(0xa8492f);
const SLATE: Colour = Colour::hex(0x66707c);
/// Above this, roofs are flat.
const DRY_VALLEY_M: u16 = 2200;
const NIB: f64 = 1.2;

pub struct Village<'a> {
    pub palette: &'a Palette,
    pub country: &'a Country,
    /// On the sheet.
    pub at: Point,
}

/// Half its width, the height of its wall and its roof, and how far back it runs.
#[derive(Clone, Copy)]
struct House {
    half: f64,
    wall: f64,
    roof: f64,
    deep: f64,
}

impl Village<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        let climate = self.country.climate();
        let is_dry = climate == Climate::Desert
            || climate == Climate::Alpine && self.country.environs.altitude_m > DRY_VALLEY_M;
        let count = if climate == Climate::Arctic {
            4
        } else {
            6 + pen.dice.below(5)
        };
        let place = |n: usize| {
            let along = (n as f64 + 0.5) / count as f64 - 0.5;
            let back = if n.is_multiple_of(2) { -13.0 } else { 17.0 };
            self.at
                + pt(
                    along * 24.0 * count as f64 + pen.dice.about(5.0),
                    back + pen.dice.about(6.0),
                )
        };
        let mut places = Vec::from_iter((0..count).map(place));
        places.order_by(|a, b| a.y.total_cmp(&b.y));
        if climate == Climate::Desert {
            self.oasis(pen);
        }
        for (n, foot) in places.into_iter().enumerate() {
            let has_tower = n == 0 && !matches!(climate, Climate::Arctic | Climate::Jungle);
            let [half, wall, roof, deep] = match has_tower {
                true => [6.0, 30.0, 20.0, 5.0],
                false if climate == Climate::Jungle => [10.0, 6.0, 15.0, 17.0],
                false => [9.0, pen.dice.between(9.0, 14.0), 9.0, 15.0],
            };
            let house = House {
                half,
                wall,
                roof: if is_dry { 0.0 } else { roof },
                deep,
            };
            let colours = match climate {
                Climate::Desert => [self.palette.ground, self.palette.stone],
                Climate::Jungle | Climate::Volcanic => [self.palette.ground, THATCH],
                Climate::Arctic => [RED_PAINT, SNOW],
                Climate::Coastal | Climate::Temperate => [SNOW, SLATE],
                _ => [SNOW, WOOD],
            };
            self.house(pen, foot, house, colours);
        }
    }

    fn oasis(&self, pen: &mut Pen) {
        for n in 0..11 {
            let foot = self.at
                + pt(
                    f64::from(n - 5) * 27.0 + pen.dice.about(9.0),
                    pen.dice.between(-24.0, -8.0),
                );
            let height = pen.dice.between(30.0, 46.0);
            let palms = Country {
                species: 0.0,
                ..self.country.clone()
            };
            tree(pen, self.palette, &palms, foot, height);
        }
    }

    fn house(&self, pen: &mut Pen, foot: Point, house: House, [walls, roofing]: [Colour; 2]) {
        let House {
            half,
            wall,
            roof,
            deep,
        } = house;
        let at = |x: f64, up: f64| foot + pt(x, -up);
        let side = [
            at(half, 0.0),
            at(half + deep, 2.0),
            at(half + deep, wall + 2.0),
            at(half, wall),
        ];
        pen.shape(&side, walls.toward(self.palette.shade, 0.45), NIB);
        let front = [
            at(-half, 0.0),
            at(half, 0.0),
            at(half, wall),
            at(0.0, wall + roof),
            at(-half, wall),
        ];
        pen.shape(&front, walls, NIB);
        let top = match roof {
            0.0 => [
                at(-half, wall),
                at(deep - half, wall + 4.0),
                at(half + deep, wall + 2.0),
                at(half, wall),
            ],
            _ => {
                let ridge = if roof > deep { 0.0 } else { deep };
                let eave = at(half + deep + 2.0, wall + 1.0);
                [
                    at(0.0, wall + roof),
                    at(ridge, wall + roof + 1.0),
                    eave,
                    at(half + 1.0, wall - 1.0),
                ]
            }
        };
        pen.shape(&top, roofing, NIB);
        let window = [
            at(-2.0, wall - 7.0),
            at(2.0, wall - 7.0),
            at(2.0, wall - 2.0),
            at(-2.0, wall - 2.0),
        ];
        pen.solid(&window);
        pen.shine(&window, LAMP);
    }
}
