//! Where the map lies on the sheet.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Shape as _, Vec2};

use crate::order::Order;
use crate::range::Range;
use crate::range::map::{Coord, MapLayout, Tile};

/// Pixels across a hex that has room for its number, and for a name.
const NUMBERED: f64 = 44.0;
const NAMED: f64 = 96.0;
/// In hexes: from the outermost centres to the window's edge, which just clears a corner; the country that is shown
/// round the mountains; and the gap between levels.
const HEX_RIM: f64 = 0.62;
const SURROUND: f64 = 3.0;
const LEVEL_GAP: f64 = 2.0;
/// The margins and their lettering grow with a map that is longer than this many pixels, up to a limit.
const USUAL_SIDE: f64 = 1700.0;
const LARGEST_UNIT: f64 = 2.2;
/// In units: both side margins together, and the room for the title.
const SIDE_MARGINS: f64 = 130.0;
const TITLE_ROOM: f64 = 170.0;
/// Pixels across a hex: the most, and the least at which a whole map is worth showing.
const ROOMY: f64 = 144.0;
const CRAMPED: f64 = 70.0;
/// Below this only the mountains are drawn.
const SPECK: f64 = 9.0;
/// The map's share of the sheet, in pixels. It is fixed so that a huge range costs no more memory.
const MOST_AREA: f64 = 11e6;
const LONGEST_SIDE: f64 = 5200.0;
const NARROWEST_SHEET: f64 = 1200.0;

pub struct MapFrame<'a> {
    pub layout: &'a MapLayout,
    /// Pixels across a hex.
    pub hex: f64,
    /// The size of the title, margins and legend, as a multiple of their least.
    pub unit: f64,
    pub width: f64,
    /// Where the map is drawn.
    pub plate: Rect,
    /// Those that show, from north to south.
    pub tiles: Vec<(Coord, &'a Tile)>,
    /// The part of the map that shows, in hexes.
    window: Rect,
    /// Levels are drawn one below another.
    drops: BTreeMap<u8, f64>,
}

fn point(at: crate::cliff::Point) -> Point {
    Point::new(at.x, at.y)
}

fn bounds(points: impl Iterator<Item = Point>) -> Rect {
    points
        .map(|at| Rect::from_points(at, at))
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
}

fn hex_pixels(window: Rect) -> f64 {
    ROOMY
        .min((MOST_AREA / window.area()).sqrt())
        .min(LONGEST_SIDE / window.size().max_side())
}

impl<'a> MapFrame<'a> {
    pub fn new(range: &'a Range) -> Self {
        let layout = &range.map.layout;
        let coords = || range.map.tiles.keys();
        let storey =
            bounds(coords().map(|coord| point(layout.centre(*coord)))).height() + LEVEL_GAP;
        let mut drops = BTreeMap::new();
        for coord in coords() {
            let below = drops.len() as f64 * storey;
            drops.entry(coord.level).or_insert(below);
        }
        let centre =
            |coord: &Coord| point(layout.centre(*coord)) + Vec2::new(0.0, drops[&coord.level]);
        let rim = if matches!(layout, MapLayout::Hexes(_)) {
            HEX_RIM
        } else {
            0.1
        };
        let whole = bounds(coords().map(centre)).inflate(rim, rim);
        let peaks = bounds(
            range
                .mountains
                .iter()
                .map(|mountain| centre(&mountain.coord)),
        );
        let is_whole = hex_pixels(whole) >= CRAMPED && matches!(layout, MapLayout::Hexes(_));
        let window = if is_whole {
            whole
        } else {
            whole.intersect(peaks.inflate(SURROUND, SURROUND))
        };
        let window = window.union(peaks.inflate(HEX_RIM, HEX_RIM));

        let hex = hex_pixels(window);
        let unit = (window.size().max_side() * hex / USUAL_SIDE).clamp(1.0, LARGEST_UNIT);
        let width = (window.width() * hex + SIDE_MARGINS * unit)
            .max(NARROWEST_SHEET * unit.sqrt())
            .round();
        let corner = Point::new((width - window.width() * hex) / 2.0, TITLE_ROOM * unit);
        let shows = |(coord, tile): &(&Coord, &Tile)| {
            tile.terrain.has_cliff
                || hex >= SPECK && window.inflate(SURROUND, SURROUND).contains(centre(coord))
        };
        let mut tiles: Vec<_> = range
            .map
            .tiles
            .iter()
            .filter(shows)
            .map(|(coord, tile)| (*coord, tile))
            .collect();
        tiles.order_by(|a, b| centre(&a.0).y.total_cmp(&centre(&b.0).y));
        Self {
            layout,
            hex,
            unit,
            width,
            plate: Rect::from_origin_size(corner, window.size() * hex),
            tiles,
            window,
            drops,
        }
    }

    fn place(&self, at: crate::cliff::Point, level: u8) -> Point {
        let drop = Vec2::new(0.0, self.drops.get(&level).copied().unwrap_or_default());
        self.plate.origin() + (point(at) + drop - self.window.origin()) * self.hex
    }

    pub fn centre(&self, coord: Coord) -> Point {
        self.place(self.layout.centre(coord), coord.level)
    }

    pub fn corners(&self, coord: Coord) -> Vec<Point> {
        self.layout
            .corners(coord)
            .into_iter()
            .map(|corner| self.place(corner, coord.level))
            .collect()
    }

    /// Pixels across what is drawn in one hex. A cell may be smaller than most.
    pub fn room(&self, coord: Coord) -> f64 {
        if let MapLayout::Hexes(_) = self.layout {
            return self.hex;
        }
        let area = super::pen::closed(self.corners(coord)).area().abs();
        (area.sqrt() * 0.95).clamp(0.6 * self.hex, self.hex)
    }

    /// Whether enough of a hex is on the map to write on.
    pub fn shows_whole(&self, coord: Coord) -> bool {
        (self.plate.inset(-0.3 * self.room(coord))).contains(self.centre(coord))
    }

    /// Whether there is room in a hex for its number, and for names.
    pub fn fits_numbers(&self) -> bool {
        self.hex >= NUMBERED
    }

    pub fn fits_names(&self) -> bool {
        self.hex >= NAMED
    }
}
