//! How a map numbers its hexes, and where they lie. Lengths are hexes, flat to flat, and y runs south.

use crate::cliff::lattice::{self, Node};
use crate::cliff::{Compass, Direction, Point, pt};
use crate::recipe::Axial;

const FARTHEST: i32 = 99_999;
/// The most hexes that are followed between two that a path names.
const LONGEST_LEG: usize = 40;

/// The nearest compass point to a way on the map.
pub fn compass(way: Point) -> Compass {
    Compass::ALL[Direction::between(Point::default(), pt(way.x, -way.y)) as usize]
}

/// A hex's coordinates. On a map of cells, the column is the cell's number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coord {
    pub level: u8,
    pub column: i32,
    pub row: i32,
}

impl Coord {
    pub fn new(column: i32, row: i32) -> Self {
        Self {
            level: 0,
            column,
            row,
        }
    }

    /// Reads the column, the row and perhaps the level.
    pub(crate) fn from_parts(parts: &[&str]) -> Option<Self> {
        let number = |part: &str| {
            part.parse()
                .ok()
                .filter(|n| (-FARTHEST..=FARTHEST).contains(n))
        };
        let (column, row, level) = match parts {
            [column, row] => (column, row, 0),
            [column, row, level] => (column, row, level.parse().ok()?),
            _ => return None,
        };
        Some(Self {
            level,
            column: number(column)?,
            row: number(row)?,
        })
    }

    /// Reads `0107`, `010702`, `-01-07`, `100.07` or `01.07.02`, and `107` for `0107`.
    pub fn read(typed: &str) -> Option<Self> {
        if typed.len() > 20
            || !typed
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte))
        {
            return None;
        }
        if typed.contains('.') {
            return Self::from_parts(&typed.split('.').collect::<Vec<_>>());
        }
        if typed.len() == 3 && !typed.contains('-') {
            return Self::from_parts(&[&typed[..1], &typed[1..]]);
        }
        let mut parts = Vec::new();
        let mut rest = typed;
        while !rest.is_empty() {
            let (part, after) = rest.split_at_checked(if rest.starts_with('-') { 3 } else { 2 })?;
            parts.push(part);
            rest = after;
        }
        Self::from_parts(&parts)
    }
}

keywords! {
    /// Which columns sit half a hex higher. On a map of pointy-topped hexes, which rows sit half a hex left.
    #[derive(Default)]
    Offset, "offset" { #[default] Odd = "odd", Even = "even" }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Numbering {
    /// `0107`
    #[default]
    Pairs,
    /// `0701` for column 1, row 7.
    RowFirst,
    /// `001007`
    Triples,
    /// `A7`
    Lettered,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Lattice {
    pub pointy: bool,
    pub offset: Offset,
    pub numbering: Numbering,
}

/// A region of a map that has no hexes.
#[derive(Debug, Clone)]
pub struct MapCell {
    pub centre: Point,
    pub corners: Vec<Point>,
    pub neighbours: Vec<i32>,
}

#[derive(Debug, Clone)]
pub enum MapLayout {
    Hexes(Lattice),
    Cells(Vec<MapCell>),
}

impl Lattice {
    fn node(self, coord: Coord) -> Node {
        let (line, place) = if self.pointy {
            (coord.row, coord.column)
        } else {
            (coord.column, coord.row)
        };
        Node::new(line, place, self.offset == Offset::Odd)
    }

    fn turned(self, at: Point) -> Point {
        if self.pointy { pt(at.y, at.x) } else { at }
    }

    /// A column's number alone, as the map writes it.
    pub(crate) fn column_name(self, column: i32) -> String {
        match (
            self.numbering,
            (column - 1) / 26,
            (column - 1).rem_euclid(26) as u8,
        ) {
            (Numbering::Lettered, 0, letter) => char::from(b'A' + letter).into(),
            (Numbering::Lettered, laps, letter) => {
                self.column_name(laps) + &char::from(b'A' + letter).to_string()
            }
            _ => self.row_name(column),
        }
    }

    pub(crate) fn row_name(self, row: i32) -> String {
        let digits = match self.numbering {
            Numbering::Lettered => 1,
            Numbering::Triples => 3,
            Numbering::Pairs | Numbering::RowFirst => 2,
        };
        format!("{row:0width$}", width = digits + usize::from(row < 0))
    }

    fn id(self, coord: Coord) -> String {
        let mut parts = vec![self.column_name(coord.column), self.row_name(coord.row)];
        if self.numbering == Numbering::RowFirst {
            parts.reverse();
        }
        if coord.level > 0 {
            parts.push(format!("{:02}", coord.level));
        }
        let paired = matches!(self.numbering, Numbering::Pairs | Numbering::RowFirst);
        let long = coord
            .column
            .abs()
            .max(coord.row.abs())
            .max(coord.level.into())
            > 99;
        parts.join(if paired && long { "." } else { "" })
    }
}

impl MapLayout {
    /// A hex's number as the map writes it.
    pub fn id(&self, coord: Coord) -> String {
        match self {
            Self::Hexes(lattice) => lattice.id(coord),
            Self::Cells(_) => coord.column.to_string(),
        }
    }

    pub fn centre(&self, coord: Coord) -> Point {
        match self {
            Self::Hexes(hexes) => hexes.turned(hexes.node(coord).centre()),
            Self::Cells(cells) => cells[coord.column as usize].centre,
        }
    }

    /// A hex's place on a lattice, or the place nearest to a cell.
    pub(crate) fn axial(&self, coord: Coord) -> Axial {
        let at = match self {
            Self::Hexes(hexes) => hexes.node(coord).centre(),
            Self::Cells(_) => self.centre(coord),
        };
        let line = (at.x / lattice::STRIDE).round();
        // Whichever lines lead, each hex is a whole or a half step along its own.
        Axial(line as i32, (at.y - line / 2.0 + 0.25).floor() as i32)
    }

    /// The hexes that a path names, and those between them.
    pub(crate) fn course(&self, named: &[Coord]) -> Vec<Coord> {
        let leg = |leg: &[Coord]| {
            let goal = leg[1];
            let to_go = move |coord: &Coord| self.centre(*coord).distance(self.centre(goal));
            let step = move |here: &Coord| {
                let neighbours = self.neighbours(*here).into_iter();
                let next = neighbours.min_by(|a, b| to_go(a).total_cmp(&to_go(b)))?;
                (next != goal && to_go(&next) < to_go(here)).then_some(next)
            };
            let start = Some(leg[0]).filter(|start| *start != goal);
            std::iter::successors(start, step).take(LONGEST_LEG)
        };
        let legs = named.windows(2).flat_map(leg);
        legs.chain(named.last().copied())
            .take(super::builder::MOST_HEXES + 1)
            .collect()
    }

    /// Every hex's corners run the same way round.
    pub fn corners(&self, coord: Coord) -> Vec<Point> {
        match self {
            Self::Hexes(hexes) => lattice::corners()
                .map(|corner| self.centre(coord) + hexes.turned(corner))
                .to_vec(),
            Self::Cells(cells) => cells[coord.column as usize].corners.clone(),
        }
    }

    /// The hexes that touch this one, whether or not the map has them.
    pub(crate) fn neighbours(&self, coord: Coord) -> Vec<Coord> {
        match self {
            Self::Hexes(hexes) => {
                let beside = |step| {
                    let (line, place) = hexes.node(coord).step(step).line_and_place();
                    let (column, row) = if hexes.pointy {
                        (place, line)
                    } else {
                        (line, place)
                    };
                    Coord {
                        column,
                        row,
                        ..coord
                    }
                };
                lattice::STEPS.map(beside).to_vec()
            }
            Self::Cells(cells) => cells[coord.column as usize]
                .neighbours
                .iter()
                .map(|n| Coord::new(*n, 0))
                .collect(),
        }
    }

    /// The hexes one, two and three steps away.
    pub(crate) fn rings(&self, coord: Coord) -> [Vec<Coord>; 3] {
        let mut inner = Vec::new();
        let mut ring = vec![coord];
        std::array::from_fn(|_| {
            let mut next: Vec<_> = ring
                .iter()
                .flat_map(|coord| self.neighbours(*coord))
                .collect();
            next.sort_unstable();
            next.dedup();
            next.retain(|coord| !ring.contains(coord) && !inner.contains(coord));
            inner = std::mem::replace(&mut ring, next);
            ring.clone()
        })
    }
}
