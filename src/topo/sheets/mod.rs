//! What each sheet adds to the plate.

pub mod hexmap;
pub mod keyed;
pub mod labels;
pub mod margins;
pub mod marks;
pub mod overview;
mod routes;
pub mod trail;
