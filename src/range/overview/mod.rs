//! The range as a pen-and-wash hex map.

mod cover;
mod frame;
mod hollows;
mod legend;
mod margins;
mod peaks;
mod pen;
mod realms;
mod washes;

use frame::MapFrame;
use kurbo::{Point, Rect, Shape as _, Vec2};
use pen::MapPen;

use super::listing::wording;
use super::map::{Coord, Ground, MapLayout, Tile};
use super::words::{phrase, words};
use super::{CliffHex, Lore, Range};
use crate::cliff::Stocking;
use crate::dice::Stream;
use crate::document::{svg_link, svg_shape};
use crate::scene::{Colour, Face, Figure, Scene};
use crate::topo::palette::ACCENT;
use crate::{Presentation, Recipe};

/// How far below a hex's centre these lie, as shares of its width. A cliff stands higher to make room for a name.
const NAMED_FOOT: f64 = 0.1;
const UNNAMED_FOOT: f64 = 0.24;
const LABEL_LINE: f64 = 0.24;
const NAME_LINE: f64 = 0.285;
const NUMBER_LINE: f64 = 0.455;
/// A name's size and its longest line, as shares of a hex's width.
const NAME_SIZE: f64 = 0.13;
const NAME_ROOM: f64 = 0.84;
/// From one line of a name to the next, in ems.
const LEADING: f64 = 0.88;
/// In pixels: no cliff is drawn for a smaller hex, and no number is set smaller.
const SMALLEST_PEAK: f64 = 12.0;
const SMALLEST_NUMBER: f64 = 10.0;
/// A cliff is drawn this much smaller in front of a great peak.
const BEFORE_A_PEAK: f64 = 0.55;
/// In the frame's units.
const BOTTOM_MARGIN: f64 = 58.0;

/// Who a map is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Referee,
    Player,
}

impl Audience {
    /// As much of a cliff as this reader may see.
    fn sees(self, recipe: &Recipe) -> Recipe {
        let mut seen = recipe.clone();
        if self == Self::Player {
            seen.stocking = Stocking::Light;
            seen.locale.cave = false;
        }
        seen
    }
}

pub struct Overview<'a> {
    range: &'a Range,
    frame: MapFrame<'a>,
}

impl<'a> Overview<'a> {
    pub fn new(range: &'a Range) -> Self {
        Self {
            range,
            frame: MapFrame::new(range),
        }
    }

    /// The corners of a mountain's hex, in the scene's pixels.
    pub fn outline(&self, mountain: &CliffHex) -> Vec<Point> {
        self.frame.corners(mountain.coord)
    }

    /// An SVG link to `#0107` for each mountain, to lay over the scene.
    pub fn spots(&self) -> String {
        let spots = self.range.mountains.iter().map(|mountain| {
            let hex = &mountain.hex;
            let shape = svg_shape("polygon", self.outline(mountain));
            svg_link(
                &format!("#{hex}"),
                &phrase("page.hex", &[("hex", hex)]),
                false,
                &shape,
            )
        });
        spots.collect()
    }

    /// The referee's map. It needs no cliff to be generated.
    pub fn scene(&self, shown: Presentation, lore: &Lore) -> Scene {
        self.draw(Audience::Referee, shown, lore)
    }

    /// The same country with no sites, powers, caves or seed, and of the map's labels only towns' and cliffs'.
    pub fn players(&self, shown: Presentation, lore: &Lore) -> Scene {
        self.draw(Audience::Player, shown, lore)
    }

    fn draw(&self, reader: Audience, shown: Presentation, lore: &Lore) -> Scene {
        let is_referee = reader == Audience::Referee;
        let frame = &self.frame;
        let range = self.range;
        let length = |metres: u16| wording(shown).length(metres.into());
        let mut pen = MapPen::new(shown.style);
        pen.inside(frame.plate.to_path(0.1), |pen| {
            washes::land(pen, frame, range);
            washes::waters(pen, frame, range);
            washes::grid(pen, frame);
            if frame.fits_numbers() {
                washes::drops(pen, frame);
            }
            if is_referee {
                realms::countries(pen, frame, range, lore);
            }
            for (coord, tile) in frame.tiles.iter().filter(|(_, it)| !it.terrain.has_cliff) {
                let has_label = label(reader, lore, *coord, tile).is_some();
                self.cover(pen, *coord, tile, has_label);
            }
        });
        if matches!(frame.layout, MapLayout::Cells(_)) {
            pen.line(frame.plate.to_path(0.1), pen.ink, frame.unit);
        }
        let mountains = || {
            frame
                .tiles
                .iter()
                .filter_map(|(coord, _)| range.mountain_at(*coord))
        };
        let is_named = frame.fits_names() && !lore.cliffs.is_empty();
        for mountain in mountains().map(|at| &range.mountains[at]) {
            let hex = frame.room(mountain.coord);
            let foot = frame.centre(mountain.coord)
                + Vec2::new(0.0, if is_named { NAMED_FOOT } else { UNNAMED_FOOT } * hex);
            let mut size = (hex * if is_named { 0.9 } else { 1.05 }).max(SMALLEST_PEAK);
            let recipe = reader.sees(&mountain.recipe);
            if lore.peak_over(mountain).is_some() {
                peaks::great_peak(&mut pen, &recipe, foot, size);
                size *= BEFORE_A_PEAK;
            }
            peaks::peak(&mut pen, &recipe, foot, size);
        }
        if frame.fits_numbers() {
            for (coord, tile) in &frame.tiles {
                self.number(&mut pen, *coord, length);
                self.name(&mut pen, reader, lore, *coord, tile);
            }
            realms::names(&mut pen, frame, range, lore);
        } else {
            margins::rulers(&mut pen, frame);
        }
        if is_referee {
            realms::seats(&mut pen, frame, range, lore);
        }
        let byline = match reader {
            Audience::Referee => range.byline(),
            Audience::Player => words("players-byline").into(),
        };
        margins::title(&mut pen, frame, &range.title, &byline);
        let seen = Vec::from_iter(range.mountains.iter().map(|it| reader.sees(&it.recipe)));
        let mut y = legend::signs(&mut pen, frame, &seen, lore, length);
        if is_referee {
            y = legend::powers(&mut pen, frame, lore, y);
        }
        let sheet = Rect::new(
            0.0,
            0.0,
            frame.width,
            (y + BOTTOM_MARGIN * frame.unit).round(),
        );
        margins::border(&mut pen, sheet, frame.unit);
        let paper = Figure::Fill {
            path: sheet.inflate(2.0, 2.0).to_path(0.1),
            colour: pen.paper,
        };
        Scene {
            size: sheet.size(),
            plate: [paper].into_iter().chain(pen.finish()).collect(),
            overlay: Vec::new(),
        }
    }

    /// The hexes whose labels have a character that the fonts lack, and show as an empty box.
    pub fn unprintable(&self) -> Vec<String> {
        let is_lacking = |label: &str| label.chars().any(|letter| !Face::Italic.can_set(letter));
        let tiles = self
            .frame
            .tiles
            .iter()
            .filter(|(_, tile)| tile.label.as_deref().is_some_and(is_lacking));
        tiles
            .map(|(coord, _)| self.frame.layout.id(*coord))
            .collect()
    }

    fn cover(&self, pen: &mut MapPen, coord: Coord, tile: &Tile, has_label: bool) {
        if self.frame.fits_numbers() {
            let mut dice = Stream::new(self.range.seed)
                .fork("cover")
                .nth(coord.column as u64)
                .nth(coord.row as u64);
            let has_label = has_label && self.frame.fits_names();
            cover::cover(
                pen,
                &tile.terrain,
                self.frame.centre(coord),
                self.frame.room(coord),
                has_label,
                &mut dice,
            );
        }
    }

    /// A hex's number, and under a cliff its rock and height.
    fn number(&self, pen: &mut MapPen, coord: Coord, length: impl Fn(u16) -> String) {
        let frame = &self.frame;
        let hex = self.frame.room(coord);
        let below = |share: f64| frame.centre(coord) + Vec2::new(0.0, share * hex);
        let recipe = self
            .range
            .mountain_at(coord)
            .map(|at| &self.range.mountains[at].recipe);
        if recipe.is_none() && !frame.shows_whole(coord) {
            return;
        }
        let mut line = vec![frame.layout.id(coord)];
        let size = if frame.fits_names() {
            0.1 * hex
        } else {
            (0.13 * hex).max(SMALLEST_NUMBER)
        };
        if let Some(recipe) = recipe {
            line.extend(recipe.rock.filter(|_| !pen.in_colour).map(legend::initials));
            line.extend(recipe.height_m.filter(|_| frame.fits_names()).map(length));
            let write = if pen.in_colour {
                MapPen::write
            } else {
                MapPen::label
            };
            write(
                pen,
                &line.join(" · "),
                Face::Hand,
                size,
                below(NUMBER_LINE),
                pen.ink,
            );
        } else if matches!(frame.layout, MapLayout::Hexes(_)) {
            pen.write(
                &line[0],
                Face::Hand,
                size,
                below(NUMBER_LINE),
                pen.ink.thinned(0.62),
            );
        }
    }

    /// A cliff's name, or another hex's label.
    fn name(&self, pen: &mut MapPen, reader: Audience, lore: &Lore, coord: Coord, tile: &Tile) {
        let frame = &self.frame;
        let hex = frame.room(coord);
        let below = |share: f64| frame.centre(coord) + Vec2::new(0.0, share * hex);
        if !frame.fits_names() {
            return;
        }
        if let Some(at) = self.range.mountain_at(coord) {
            let is_marked = reader == Audience::Referee && self.range.mountains[at].is_site();
            let colour = if is_marked { ACCENT } else { pen.ink };
            if let Some(name) = lore.cliff(at) {
                caption(pen, name, Face::Hand, below(NAME_LINE), hex, colour);
            }
        } else if let Some(label) =
            label(reader, lore, coord, tile).filter(|_| frame.shows_whole(coord))
        {
            caption(pen, label, Face::Italic, below(LABEL_LINE), hex, pen.ink);
        }
    }
}

/// What is written on a hex with no cliff. Any label but a town's may be the referee's secret.
fn label<'a>(reader: Audience, lore: &'a Lore, coord: Coord, tile: &'a Tile) -> Option<&'a str> {
    let is_known = reader == Audience::Referee || tile.terrain.is(Ground::Town);
    let own = tile.label.as_deref().filter(|_| is_known);
    own.or_else(|| lore.towns.get(&coord).map(String::as_str))
}

/// Sets a name on one line or two, shrunk if need be to fit its hex.
fn caption(pen: &mut MapPen, name: &str, face: Face, at: Point, hex: f64, colour: Colour) {
    let size = NAME_SIZE * hex;
    let room = NAME_ROOM * hex;
    let width = |lines: &Vec<&str>| {
        lines
            .iter()
            .map(|line| face.measure(line, size))
            .fold(0.0, f64::max)
    };
    let splits = name
        .match_indices(' ')
        .map(|(at, _)| vec![&name[..at], &name[at + 1..]]);
    let split = splits
        .min_by(|a, b| width(a).total_cmp(&width(b)))
        .filter(|_| face.measure(name, size) > room);
    let lines = split.unwrap_or_else(|| vec![name]);
    let size = size * (room / width(&lines)).min(1.0);
    for (row, line) in lines.iter().enumerate() {
        let down = (row as f64 - (lines.len() - 1) as f64 / 2.0) * size * LEADING;
        pen.label(line, face, size, at + Vec2::new(0.0, down), colour);
    }
}
