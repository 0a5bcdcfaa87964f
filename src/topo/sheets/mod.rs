//! What each sheet adds to the plate.

pub mod hexmap;
pub mod keyed;
pub mod labels;
pub mod margins;
mod marks;
mod routes;
pub mod scouted;
pub mod trail;
