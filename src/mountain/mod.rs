//! A whole mountain, at a day's scale: camps, the legs between them, a plot, and the expedition game.
//!
//! ```
//! use cragsmith::mountain::{Mountain, MountainPress, MountainRecipe, MountainSheet, MountainView};
//! use cragsmith::{Presentation, Tables};
//!
//! let recipe = MountainRecipe { seed: 7, height_m: Some(6200), ..MountainRecipe::default() };
//! let mountain = Mountain::roll(&recipe, &Tables::built_in())?;
//! let view = MountainView::new(&mountain, Presentation::default());
//! let key = MountainPress::new(&view).print(MountainSheet::Key)?;
//! assert!(key.starts_with(b"# "));
//! # Ok::<(), cragsmith::Error>(())
//! ```

mod check;
mod code;
mod data;
pub(crate) mod edition;
mod file;
mod game;
mod guarantees;
mod key;
mod numbers;
mod plate;
mod press;
mod roll;
mod sketch;
mod view;

pub use code::MountainRecipe;
pub(crate) use data::MOUNTAIN_FORMAT;
pub use data::{
    Band, Bulk, Camp, Find, Ground, Hazard, HazardKind, Meeting, Mountain, MountainLeg,
    MountainOrigin, MountainPlot, MountainRoute, MountainShape, Shelter, Sky, Spells, Spur,
};
pub use game::{
    Course, CruxStart, DayChoice, DayPlan, Loads, Morning, MountainGame, Order, Outfit, Stride,
    Trek, TrekLine, TrekOdds, Whereabouts,
};
pub use press::{MountainPress, MountainSheet};
pub use view::MountainView;
