//! A procedural cliff generator for tabletop role-playing referees: a keyed topo, a hex map, encounters and a booklet
//! to print, from one seed.
//!
//! ```
//! use cragsmith::cliff::{Goal, RockKind};
//! use cragsmith::press::{Press, Sheet};
//! use cragsmith::view::{Rules, Units};
//! use cragsmith::{Presentation, Recipe, Tables, View, generate, share};
//!
//! // Whatever the recipe leaves out is rolled.
//! let tables = Tables::built_in();
//! let recipe = Recipe {
//!     seed: 7,
//!     rock: Some(RockKind::Chalk),
//!     height_m: Some(60),
//!     goal: Some(Goal::Tower),
//!     ..Recipe::default()
//! };
//! let cliff = generate(&recipe, &tables)?;
//!
//! // A view words the cliff in one group's rules and units.
//! let view = View::new(&cliff, Presentation { rules: Rules::Fifth, units: Units::Feet, ..Presentation::default() });
//! for stance in &cliff.stances {
//!     println!("{} {}: {}", stance.id, stance.name, view.plain(&stance.text));
//! }
//!
//! // A press gives the bytes of each file.
//! let topo = Press::new(view).print(Sheet::Topo)?;
//! assert!(topo.starts_with(b"\x89PNG"));
//!
//! // The share code gives the same cliff again, and so does the referee's picture.
//! assert_eq!(share::open_code(&share::link(&cliff), &tables)?.cliff, cliff);
//! assert_eq!(share::open_file(&topo, &tables)?.cliff, cliff);
//! # Ok::<(), cragsmith::Error>(())
//! ```
//!
//! # Where to start
//!
//! | to | use |
//! |---|---|
//! | roll a cliff | [`generate()`], with a [`Recipe`] and [`Tables`] |
//! | choose its goal, holder, landmark, name or theme | the fields of [`Recipe`] |
//! | avoid the plots that were met lately | [`Recipe::avoiding`] |
//! | add a referee's own tables | [`Tables::with`] |
//! | read, edit or save a cliff | [`Cliff`], [`Cliff::from_json`], [`Cliff::to_json`] |
//! | open a code, link, sheet or sketch, or reroll a part | [`share`] |
//! | make pictures, keys and booklets | [`press::Press`], with a [`View`] |
//! | put a part of the key in a page of your own | [`document`] |
//! | reckon the odds, or play a climb | [`rules::Game`] |
//! | roll, key and play a whole mountain | [`mountain`] |
//! | give a hex-crawl map its cliffs | [`range::Range`] |
//! | roll dice of your own from a seed | [`dice::Stream`] |
//!
//! The types of a cliff's parts are in [`cliff`], those of a recipe's choices in [`recipe`], and those of a view's in
//! [`view`]. [`front`] holds what only the command and the web page need, and may change in any release.
//!
//! # Promises
//!
//! - The same recipe and tables give the same [`Cliff`] on every machine, within one [`share::EDITION`]. The codes
//!   of earlier editions still open.
//! - A cliff is plain data. Drawing, keying and the rules never roll on a table. After changing one in memory, call
//!   [`Cliff::check`]: they trust a cliff that has passed it.
//! - Bad input gives an [`Error`] that is written for the referee, with a kind, a line and a field for a program.
//! - The library touches no file, clock, thread or entropy, so it also builds for WebAssembly.
//!
//! # Features
//!
//! All are on by default. `pdf` is the print booklet, `workbooks` reads tables and maps from `.xlsx` and `.ods` files,
//! and `cli` is the `cragsmith` command. A program that uses only the library wants
//! `default-features = false, features = ["pdf", "workbooks"]`.

#[macro_use]
mod error;
#[macro_use]
mod keywords;

mod cliff_file;
mod draw;
mod edit;
mod editions;
mod engine;
mod generate;
mod grammar;
mod order;
mod reports;
mod scene;
mod sketch;
mod system;
mod text;
mod topo;
mod units;

pub mod cliff;
pub mod dice;
pub mod document;
pub mod front;
pub mod mountain;
pub mod press;
pub mod range;
pub mod recipe;
pub mod rules;
pub mod share;
pub mod tables;
pub mod view;

pub use cliff::Cliff;
pub use error::{Error, ErrorKind, ErrorPart, Field, Location, Result};

pub use recipe::Recipe;
pub use share::generate;
pub use tables::Tables;
pub use view::{Presentation, View};
