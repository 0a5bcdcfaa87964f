//! Worldographer's `.wxx`, once unpacked: XML with one `<tilerow>` for each column, however the hexes are turned.

use std::collections::BTreeMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::{MOST_HEXES, MapBuilder};
use super::layout::Numbering;
use super::{Coord, Lattice, Offset};
use crate::view::Units;
use crate::{Result, text};

/// Features and labels are placed in units of which a hex is this many across, and lines of hexes this many apart.
const HEX: f64 = 300.0;
const STRIDE: f64 = 225.0;
/// Elevations are feet. Tiles that nobody has raised hold a token number, up to this.
const UNSET_ELEVATION: f64 = 1000.0;

/// The reader keeps the name of every tag that is open.
const MOST_DEPTH: usize = 100;
const MEND: &str = "Save the map again from Worldographer";

#[derive(Default)]
struct WxxMap {
    lattice: Lattice,
    /// The number of the top left hex.
    first: Coord,
    terrains: BTreeMap<String, String>,
    columns: i32,
    level: String,
    /// The hex of the latest feature or label, if it is on this level of the map.
    here: Option<Coord>,
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.try_get_attribute(name).ok().flatten();
    found
        .and_then(|found| found.normalized_value(XmlVersion::Implicit1_0).ok())
        .unwrap_or_default()
        .into_owned()
}

fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

pub fn read(text: &str, builder: &mut MapBuilder) -> Result<()> {
    let mut xml = Reader::from_str(text);
    let broken = |xml: &Reader<&[u8]>, fault: quick_xml::Error| {
        (xml.error_position() as usize, format!("{fault}. {MEND}"))
    };
    // `inside` is where the text of the latest list of terrains or tiles starts.
    let mut inside = 0;
    let mut sheet = WxxMap::default();
    let mut feature = String::new();
    let mut label_from = None;
    let mut depth = 0_usize;
    // Whether the feature in hand, and the label in hand, are hidden from players.
    let mut is_hidden = [false; 2];
    loop {
        let before = xml.buffer_position() as usize;
        let event = xml
            .read_event()
            .map_err(|fault| builder.blame(broken(&xml, fault)))?;
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        match event {
            _ if depth > MOST_DEPTH => {
                return Err(builder.blame((before, format!("tags are never closed. {MEND}"))));
            }
            Event::Start(tag) if ["terrainmap", "tilerow"].contains(&tag.name().0) => {
                inside = xml.buffer_position() as usize
            }
            Event::End(tag) if tag.name().0 == "terrainmap" => {
                sheet.name_terrains(&unescaped(&text[inside..before]))
            }
            Event::End(tag) if tag.name().0 == "tilerow" => {
                sheet.add_column(&text[inside..before], inside, builder)?
            }
            Event::Start(tag) | Event::Empty(tag) => match tag.name().0 {
                "map" => sheet.lattice.pointy = attribute(&tag, "hexOrientation") == "ROWS",
                "gridandnumbering" => sheet.number(&tag),
                "tiles" => sheet.level = attribute(&tag, "viewLevel"),
                "feature" => {
                    feature = attribute(&tag, "type");
                    is_hidden[0] = attribute(&tag, "isGMOnly") == "true";
                    // The players' map shows every town.
                    if is_hidden[0] && feature_terrain(&feature) == super::Ground::Town.word() {
                        feature.clear();
                    }
                }
                "label" => {
                    label_from = None;
                    is_hidden[1] = attribute(&tag, "isGMOnly") == "true";
                }
                "location" => {
                    sheet.locate(&tag, builder);
                    label_from = Some(xml.buffer_position() as usize);
                    if let Some(coord) = sheet.here {
                        builder.add(
                            coord,
                            feature_terrain(&std::mem::take(&mut feature)),
                            "",
                            None,
                        )?;
                    }
                }
                _ => label_from = None,
            },
            Event::End(tag) if tag.name().0 == "feature" => is_hidden[0] = false,
            Event::End(tag) if tag.name().0 == "label" => {
                let from = label_from.take().filter(|_| !is_hidden.contains(&true));
                if let Some((coord, from)) = sheet.here.zip(from) {
                    builder.add(coord, "", &unescaped(&text[from..before]), None)?;
                }
            }
            Event::End(tag) if tag.name().0 == "map" && sheet.columns > 0 => break,
            Event::Eof => {
                refuse!(
                    Damaged,
                    "this XML is not a whole Worldographer map. Save it again as a .wxx file"
                )
            }
            _ => {}
        }
    }
    // The second line of hexes is the one set back, whatever its number.
    let first = if sheet.lattice.pointy {
        sheet.first.row
    } else {
        sheet.first.column
    };
    builder.lay(Lattice {
        offset: if first % 2 == 0 {
            Offset::Even
        } else {
            Offset::Odd
        },
        ..sheet.lattice
    });
    Ok(())
}

/// A feature is not terrain, and earns no cliff, but it can tell of a cave or a town.
fn feature_terrain(kind: &str) -> &'static str {
    let kind = kind.to_lowercase();
    [super::Ground::Cave, super::Ground::Town]
        .into_iter()
        .find(|g| g.is_named_in(&kind))
        .map_or("", |g| g.word())
}

impl WxxMap {
    fn number(&mut self, tag: &BytesStart) {
        let firsts = ["numberFirstCol", "numberFirstRow"].map(|name| attribute(tag, name));
        self.first = Coord::from_parts(&[&firsts[0], &firsts[1]]).unwrap_or_default();
        if attribute(tag, "numberOrder") == "ROW_COL" {
            self.lattice.numbering = Numbering::RowFirst;
        }
    }

    fn name_terrains(&mut self, list: &str) {
        let fields: Vec<_> = list
            .split('\t')
            .map(str::trim)
            .take(2 * MOST_HEXES)
            .collect();
        self.terrains = fields
            .chunks_exact(2)
            .map(|pair| (pair[1].to_owned(), pair[0].to_owned()))
            .collect();
    }

    /// Each line is a terrain's index, an elevation, whether it is icy, and more.
    fn add_column(&mut self, lines: &str, start: usize, builder: &mut MapBuilder) -> Result<()> {
        for ((at, line), row) in text::lines(lines).zip(self.first.row..) {
            let mut fields = line.split_whitespace();
            let Some(name) = fields.next().and_then(|index| self.terrains.get(index)) else {
                return Err(builder.blame((
                    start + at,
                    format!("this tile's terrain is not in the map's list. {MEND}"),
                )));
            };
            let feet = fields
                .next()
                .and_then(|feet| feet.parse::<f64>().ok())
                .filter(|feet| *feet > UNSET_ELEVATION);
            let icy = (fields.next() == Some("1")).then(|| format!("{name} icy"));
            let coord = Coord::new(self.first.column + self.columns, row);
            builder.add(
                coord,
                icy.as_ref().unwrap_or(name),
                "",
                feet.map(|feet| feet / Units::Feet.per_metre()),
            )?;
        }
        self.columns += 1;
        Ok(())
    }

    fn locate(&mut self, tag: &BytesStart, builder: &MapBuilder) {
        let [x, y] = ["x", "y"].map(|name| {
            attribute(tag, name)
                .parse::<f64>()
                .unwrap_or(-HEX)
                .clamp(-HEX, 1e8)
        });
        let (across, along) = if self.lattice.pointy { (y, x) } else { (x, y) };
        let line = ((across - HEX / 2.0) / STRIDE).round() as i32;
        let place = (along / HEX - f64::from(line % 2) / 2.0).floor() as i32;
        let (column, row) = if self.lattice.pointy {
            (place, line)
        } else {
            (line, place)
        };
        let coord = Coord::new(self.first.column + column, self.first.row + row);
        self.here = (attribute(tag, "viewLevel") == self.level
            && builder.map.tiles.contains_key(&coord))
        .then_some(coord);
    }
}
