//! A hex-crawl map, from any of the tools that referees keep them in.

mod azgaar;
mod builder;
mod data;
mod hex_kit;
mod json;
mod layout;
mod perilous_shores;
mod read;
mod sheet;
mod spelling;
mod terrain;
mod text_mapper;
mod worldographer;

pub use builder::MOST_CLIFFS;
pub(super) use builder::{MapBuilder, check_hexes};
pub use data::{HexMap, MapCourse, Reading, Tile};
pub use layout::{Coord, Lattice, MapLayout, Offset, compass};
pub use read::MOST_MAP_BYTES;
pub(crate) use terrain::tidy_label;
pub use terrain::{Ground, Terrain};
