//! The full JSON export of Azgaar's Fantasy Map Generator, whose cells stand in for hexes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::builder::{MOST_HEXES, MapBuilder};
use super::json::{Few, NumberedItem};
use super::layout::MapCell;
use super::{Coord, MapLayout};
use crate::Result;
use crate::cliff::Point;
use crate::order::Order;
use crate::recipe::Typed;

/// The generator's heights run from 0 to 100.
const SHORE: f64 = 20.0;
const HILLS: f64 = 50.0;
const MOUNTAINS: f64 = 70.0;
/// No cell has anything like this many sides.
const MOST_SIDES: usize = 40;

type MapList<T> = Few<T, MOST_HEXES>;
type Vertices = Few<Vertex, { 3 * MOST_HEXES }>;

/// The aliases are the names in older exports, which also keep the vertices at the top.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AzgaarExport {
    info: Settings,
    settings: Settings,
    #[serde(alias = "cells")]
    pack: AzgaarPack,
    vertices: Vertices,
    grid: AzgaarGrid,
    #[serde(alias = "biomes")]
    biomes_data: Biomes,
    notes: MapList<NumberedItem<Note>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    map_name: Option<Typed>,
    height_exponent: Option<Typed>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Biomes {
    name: MapList<Option<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AzgaarPack {
    cells: MapList<PackCell>,
    vertices: Vertices,
    /// The latest exports list these here.
    biomes: MapList<NumberedItem<AzgaarPlace>>,
    features: MapList<NumberedItem<AzgaarPlace>>,
    burgs: MapList<NumberedItem<AzgaarPlace>>,
    rivers: MapList<NumberedItem<River>>,
    routes: MapList<NumberedItem<AzgaarRoute>>,
    markers: MapList<NumberedItem<AzgaarPlace>>,
}

/// A biome, a lake, a town or a marker.
#[derive(Default, Deserialize)]
#[serde(default)]
struct AzgaarPlace {
    i: Option<i64>,
    #[serde(rename = "type")]
    kind: Option<String>,
    name: Option<String>,
    cell: Option<i32>,
    removed: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct River {
    cells: Option<MapList<Option<i32>>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AzgaarRoute {
    group: Option<String>,
    /// Each is x, y and its cell.
    points: Option<MapList<Few<Option<f64>, 3>>>,
}

#[derive(Default, Deserialize)]
struct Note {
    id: Option<String>,
    name: Option<String>,
}

#[derive(Default, Deserialize)]
struct AzgaarGrid {
    spacing: Option<f64>,
}

#[derive(Deserialize)]
struct PackCell {
    i: usize,
    h: f64,
    p: Point,
    c: Few<i32, MOST_SIDES>,
    v: Few<u32, MOST_SIDES>,
    #[serde(default)]
    biome: usize,
    /// The ocean, lake or island that it is part of.
    #[serde(default)]
    f: usize,
    /// Older exports have no routes, and mark each cell that has a road.
    #[serde(default)]
    road: Option<f64>,
}

#[derive(Deserialize)]
struct Vertex {
    p: Point,
}

pub fn read(text: &str, builder: &mut MapBuilder) -> Result<()> {
    let mend = "In Azgaar's generator choose Export, then JSON, then Full";
    let mut export: AzgaarExport = serde_json::from_str(text)
        .map_err(|fault| error!(Damaged, "this JSON is not a whole map: {fault}. {mend}"))?;
    export.pack.cells.0.order_by_key(|cell| cell.i);
    let Some(cells) = export.cells() else {
        refuse!("this JSON has no map's cells and their corners, or only some of them. {mend}");
    };
    builder.map.layout = MapLayout::Cells(cells);
    builder.map.name = export
        .info
        .map_name
        .as_ref()
        .and_then(|name| super::tidy_label(&name.0))
        .map(Into::into);

    let exponent = export
        .settings
        .height_exponent
        .as_ref()
        .and_then(|typed| typed.0.parse().ok())
        .unwrap_or(2.0);
    let is_lake =
        |NumberedItem(water): &NumberedItem<AzgaarPlace>| water.kind.as_deref() == Some("lake");
    for cell in export.pack.cells.iter() {
        let listed = export
            .pack
            .biomes
            .get(cell.biome)
            .map(|NumberedItem(biome)| &biome.name);
        let biome = listed
            .or(export.biomes_data.name.get(cell.biome))
            .and_then(Option::as_deref)
            .unwrap_or_default();
        let terrain = match cell.h {
            MOUNTAINS.. => format!("{biome} mountain"),
            HILLS.. => format!("{biome} hill"),
            SHORE.. => biome.to_owned(),
            _ if export.pack.features.get(cell.f).is_some_and(is_lake) => "lake".to_owned(),
            _ => "sea".to_owned(),
        };
        let altitude_m = (cell.h >= SHORE).then(|| libm::pow(cell.h - 18.0, exponent));
        builder.add(Coord::new(cell.i as i32, 0), &terrain, "", altitude_m)?;
    }
    export.add_places(builder)?;
    export.add_roads(builder)
}

impl AzgaarExport {
    /// The cells, scaled so that each is about a hex across. None if any names a cell or corner that is not there.
    fn cells(&self) -> Option<Vec<MapCell>> {
        let cells = &self.pack.cells;
        let vertices = if self.vertices.is_empty() {
            &self.pack.vertices
        } else {
            &self.vertices
        };
        let step = |cell: &PackCell| Some(cell.p.distance(cells.get(*cell.c.first()? as usize)?.p));
        let mut steps: Vec<_> = cells.iter().filter_map(step).collect();
        steps.order_by(f64::total_cmp);
        let scale = 1.0 / self.grid.spacing.unwrap_or(*steps.get(steps.len() / 2)?);
        let scaled = |at: Point| Some(at * scale).filter(|at| at.size() < 1e5);
        let cell = |(index, cell): (usize, &PackCell)| {
            let sound = cell.i == index && cell.v.len() >= 3;
            (sound && cell.c.iter().all(|other| (*other as usize) < cells.len())).then_some(())?;
            let corners: Vec<_> = cell
                .v
                .iter()
                .map(|vertex| scaled(vertices.get(*vertex as usize)?.p))
                .collect::<Option<_>>()?;
            // A cell's own point may be hard by its edge. On the open sea its corners may be far off the map.
            let middle = corners.iter().fold(Point::default(), |sum, corner| {
                sum + *corner * (1.0 / corners.len() as f64)
            });
            let centre = if cell.h >= SHORE {
                middle
            } else {
                scaled(cell.p)?
            };
            Some(MapCell {
                centre,
                corners,
                neighbours: cell.c.to_vec(),
            })
        };
        cells.iter().enumerate().map(cell).collect()
    }

    fn coord(&self, cell: Option<i32>) -> Option<Coord> {
        cell.filter(|cell| (*cell as usize) < self.pack.cells.len())
            .map(|cell| Coord::new(cell, 0))
    }

    fn add_roads(&self, builder: &mut MapBuilder) -> Result<()> {
        for NumberedItem(route) in self.pack.routes.iter() {
            if route.group.as_deref() != Some("searoutes") {
                let cell = |point: &Few<Option<f64>, 3>| self.coord(Some((*point.get(2)?)? as i32));
                let points = route.points.iter().flat_map(|points| points.iter());
                builder.add_way(false, points.filter_map(cell).collect())?;
            }
        }
        let has_road = |cell: &&PackCell| cell.h >= SHORE && cell.road > Some(0.0);
        for cell in self.pack.cells.iter().filter(has_road) {
            let beside = cell.c.iter().map(|other| &self.pack.cells[*other as usize]);
            for next in beside.filter(|next| next.i > cell.i && has_road(next)) {
                let ends = [cell, next].map(|end| Coord::new(end.i as i32, 0));
                builder.add_way(false, ends.into())?;
            }
        }
        Ok(())
    }

    fn add_places(&self, builder: &mut MapBuilder) -> Result<()> {
        let names: BTreeMap<_, _> = self
            .notes
            .iter()
            .filter_map(|NumberedItem(note)| Some((note.id.as_deref()?, note.name.as_deref()?)))
            .collect();
        for NumberedItem(marker) in self.pack.markers.iter() {
            let Some(coord) = self.coord(marker.cell) else {
                continue;
            };
            let is_mountain = self.pack.cells[coord.column as usize].h >= MOUNTAINS;
            let terrain = match marker.kind.as_deref() {
                Some("volcanoes") if is_mountain => "volcano",
                Some("caves") => "cave",
                Some("sacred-mountains") => "",
                _ => continue,
            };
            let name = marker
                .i
                .and_then(|number| names.get(format!("marker{number}").as_str()));
            builder.add(coord, terrain, name.unwrap_or(&""), None)?;
        }
        for NumberedItem(burg) in self
            .pack
            .burgs
            .iter()
            .filter(|NumberedItem(burg)| burg.removed != Some(true))
        {
            if let Some(coord) = self.coord(burg.cell) {
                builder.add(
                    coord,
                    "town",
                    burg.name.as_deref().unwrap_or_default(),
                    None,
                )?;
            }
        }
        for cells in self
            .pack
            .rivers
            .iter()
            .filter_map(|NumberedItem(river)| river.cells.as_ref())
        {
            builder.add_way(
                true,
                cells.iter().filter_map(|cell| self.coord(*cell)).collect(),
            )?;
        }
        Ok(())
    }
}
