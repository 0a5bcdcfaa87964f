//! Draws 24 cliffs side by side in `output/contact-sheet.png`, to judge the art by.
//!
//! `cargo run --release --example contact_sheet -- [FIRST_SEED] [WORD...]`: each word pins a rock, shape, climate, goal,
//! landmark or style, or picks the `players` picture or the `hexmap`. `tower` is the shape, and `goal=tower` the goal.
//! The seed is fresh unless it is given.

use cragsmith::front::topo::Atlas;
use cragsmith::{Presentation, Recipe, Tables, View, generate};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use rayon::prelude::*;

const COLUMNS: u32 = 6;
const ROWS: u32 = 4;
const CELL: (u32, u32) = (480, 560);

fn pinned<T: std::str::FromStr>() -> Option<T> {
    std::env::args().find_map(|word| word.parse().ok())
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let first = pinned().unwrap_or(u64::from(
        getrandom::u32().map_err(|error| error.to_string())?,
    ));
    let (tables, shown) = (
        Tables::built_in(),
        Presentation {
            style: pinned().unwrap_or_default(),
            ..Presentation::default()
        },
    );
    let draw = |n: u32| -> Result<RgbImage, Box<dyn std::error::Error + Send + Sync>> {
        let recipe = Recipe {
            seed: first + u64::from(n),
            rock: pinned(),
            shape: pinned(),
            climate: pinned(),
            goal: std::env::args()
                .filter(|word| word != "tower")
                .find_map(|word| word.trim_start_matches("goal=").parse().ok()),
            landmark: pinned(),
            ..Recipe::default()
        };
        let cliff = generate(&recipe, &tables)?;
        let atlas = Atlas::new(View::new(&cliff, shown));
        let is_asked = |sheet: &str| std::env::args().any(|word| word == sheet);
        let scene = if is_asked("players") {
            atlas.players()
        } else if is_asked("hexmap") {
            atlas.hexmap()
        } else {
            atlas.topo()
        };
        let px = CELL
            .0
            .min((f64::from(CELL.1) * scene.size.width / scene.size.height) as u32)
            - 4;
        Ok(
            image::load_from_memory_with_format(&scene.png(Some(px))?, ImageFormat::Png)?
                .into_rgb8(),
        )
    };
    let pictures = (0..COLUMNS * ROWS)
        .into_par_iter()
        .map(draw)
        .collect::<Result<Vec<_>, _>>()?;
    let mut sheet = RgbImage::from_pixel(COLUMNS * CELL.0, ROWS * CELL.1, Rgb([60, 56, 52]));
    for (n, picture) in (0..).zip(&pictures) {
        let (x, y) = (
            n % COLUMNS * CELL.0 + (CELL.0 - picture.width()) / 2,
            n / COLUMNS * CELL.1 + (CELL.1 - picture.height()) / 2,
        );
        imageops::replace(&mut sheet, picture, x.into(), y.into());
    }
    std::fs::create_dir_all("output")?;
    sheet.save("output/contact-sheet.png")?;
    println!(
        "Seeds {first} to {}, row by row, are in output/contact-sheet.png",
        first + u64::from(COLUMNS * ROWS) - 1
    );
    Ok(())
}
