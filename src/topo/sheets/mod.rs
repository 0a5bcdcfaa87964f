//! What each sheet adds to the plate.

pub mod hexmap;
pub mod keyed;
pub mod labels;
pub mod margins;
pub mod marks;
mod names;
pub mod overview;
mod routes;
pub mod trail;
