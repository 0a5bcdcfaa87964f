//! The hexes, for a party that leaves the routes.

use std::collections::BTreeMap;

use super::{DOT, Key, id_link};
use crate::cliff::{Bearing, Hex, HexGrid, along};
use crate::document::wording::{phrase, words};
use crate::document::{Element, Entry, Section, Text, TextGrid};
use crate::grammar::capitalised;
use crate::order::Order;

/// The ids of the stances in each hex, and then of the pitches that cross it.
type Contents<'a> = BTreeMap<String, Vec<&'a str>>;

impl<'a> Key<'a> {
    /// One line to a column of the map.
    pub(super) fn hexes(self) -> Section {
        let mut hexes: Vec<_> = self.cliff.hexes.iter().collect();
        hexes.order_by_key(|hex| &hex.id);
        let about = |hex: &&Hex| {
            Text::strong(&hex.id) + format!(" {} {}", hex.feature, self.grade_numeral(hex.grade))
        };
        let columns = hexes.chunk_by(|a, b| a.id.get(..2) == b.id.get(..2));
        let columns: Vec<_> = columns
            .map(|column| Text::join(DOT, column.iter().map(about)))
            .collect();
        let size = self.length(self.cliff.hex_grid.size_m);
        let how = phrase(
            "hex.how",
            &[("size", size.into()), ("noun", self.grade_noun().into())],
        );
        let elements =
            (!hexes.is_empty()).then_some([Element::Paragraph(how), Element::List(columns)]);
        Section::new(
            "hexes",
            words("heading.hexes"),
            elements.into_iter().flatten(),
        )
    }

    fn contents(self) -> Contents<'a> {
        let grid = &self.0.cliff.hex_grid;
        let mut contents = Contents::new();
        let stances = self
            .0
            .cliff
            .stances
            .iter()
            .map(|stance| (stance.at(), &stance.id[..]));
        let pitches = self.0.cliff.pitches.iter().flat_map(|pitch| {
            (0..=16).map(move |step| (along(&pitch.line, f64::from(step) / 16.0).0, &pitch.id[..]))
        });
        for (at, id) in stances.chain(pitches) {
            let (column, row) = grid.cell_at(at);
            let ids = contents.entry(HexGrid::id(column, row)).or_default();
            ids.extend((!ids.contains(&id)).then_some(id));
        }
        contents
    }

    /// Every hex on a row of its own. Column and row stand apart too, since spreadsheets turn 0107 into 107.
    pub fn hex_rows(self) -> TextGrid {
        let grid = &self.cliff.hex_grid;
        let contents = self.contents();
        let units = self.shown.units;
        let rows = self.cliff.hexes.iter().filter_map(|hex| {
            let cell = grid.cell(&hex.id)?;
            let here = contents.get(&hex.id).into_iter().flatten();
            let (stances, pitches): (Vec<&str>, Vec<&str>) =
                here.partition(|id| self.cliff.stance(id).is_some());
            Some([
                hex.id.clone(),
                cell.0.to_string(),
                cell.1.to_string(),
                format!("{:.0}", grid.centre(cell).y.max(0.0) * units.per_metre()),
                hex.feature.to_string(),
                self.grade_numeral(hex.grade).replace('−', "-"),
                stances
                    .into_iter()
                    .map(|id| self.place(id).plain())
                    .collect::<Vec<_>>()
                    .join("; "),
                pitches.join("; "),
                self.cliff.code.clone().unwrap_or_default(),
            ])
        });
        let blanks = [
            ("units", units.word().into()),
            ("noun", self.grade_noun().into()),
        ];
        let head = phrase("hex.columns", &blanks).plain();
        TextGrid::new(&Vec::from_iter(head.split(',')), rows)
    }

    /// An entry for each hex, with the id `hex-0107` and links to its neighbours.
    pub fn hex_entries(self) -> Vec<Entry> {
        let grid = &self.cliff.hex_grid;
        let contents = self.contents();
        let hexes: BTreeMap<_, _> = self
            .cliff
            .hexes
            .iter()
            .filter_map(|hex| Some((grid.cell(&hex.id)?, hex)))
            .collect();
        let entries = hexes.iter().map(|(&cell, hex)| {
            let height = self.height(grid.centre(cell).y.max(0.0));
            let here = contents
                .get(&hex.id)
                .into_iter()
                .flatten()
                .map(|id| id_link(id));
            let ways = Bearing::ALL.iter().filter_map(|bearing| {
                let next = hexes.get(&grid.beside(cell, *bearing)?)?;
                let link = Text::anchor(&next.id, &format!("hex-{}", next.id));
                Some(
                    Text::strong(words(&format!("hex.{bearing}")))
                        + ", "
                        + link
                        + format!(": {}, {}", next.feature, self.grade(next.grade)),
                )
            });
            let elements = [
                Element::Stats(Text::join(
                    DOT,
                    [Text::strong(self.grade(hex.grade)), height],
                )),
                Element::Paragraph(Text::join(", ", here).labelled(words("stance.here"))),
                Element::List(ways.collect()),
            ];
            Entry::new(
                &format!("hex-{}", hex.id),
                &hex.id,
                &capitalised(hex.feature.word()),
                elements,
            )
        });
        entries.collect()
    }
}
