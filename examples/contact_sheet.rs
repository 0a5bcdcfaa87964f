//! Draws 24 cliffs side by side in `output/contact-sheet.png`, to judge the art by.
//!
//! `cargo run --release --example contact_sheet -- [WORD...]`. A word is one of these, and a list is dealt out in turn:
//!
//! | word | does |
//! |---|---|
//! | `rock=granite,chalk` | Pins the rock. So do `shape`, `climate`, `theme`, `goal`, `holder`, `landmark`, `way` and `height`. |
//! | `drawn=round+doorless,mast` | Draws the goal, the cause and the holder as these likenesses. |
//! | `style=ink`, `sheet=players` | The sheet is `topo`, `players`, `hexmap` or `overview`. |
//! | `close=goal` | Shows only the `picture`, the `goal`, the `cause` or the `lair`. |
//! | `seed=7`, `count=6`, `px=900` | The first seed, which is otherwise fresh; how many; and how wide each is. |

use std::str::FromStr;

use cragsmith::cliff::{Likenesses, pt};
use cragsmith::front::scene::Canvas;
use cragsmith::front::topo::Atlas;
use cragsmith::{Cliff, Presentation, Recipe, Tables, View, generate};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use kurbo::Rect;
use rayon::prelude::*;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What the `n`th cliff is given for a name.
fn pinned<T: FromStr>(name: &str, n: u64) -> Option<T> {
    let prefix = format!("{name}=");
    let list = std::env::args().find_map(|word| word.strip_prefix(&prefix).map(String::from))?;
    let choices = Vec::from_iter(list.split(','));
    let choice = choices[(n % choices.len() as u64) as usize];
    let parsed = choice.parse().ok();
    Some(parsed.unwrap_or_else(|| panic!("`{choice}` will not do for {name}")))
}

fn roll(seed: u64, n: u64, tables: &Tables) -> Result<Cliff, Failure> {
    let recipe = Recipe {
        seed,
        rock: pinned("rock", n),
        shape: pinned("shape", n),
        climate: pinned("climate", n),
        theme: pinned("theme", n),
        goal: pinned("goal", n),
        holder: pinned("holder", n),
        landmark: pinned("landmark", n),
        way: pinned("way", n),
        height_m: pinned("height", n),
        ..Recipe::default()
    };
    let mut cliff = generate(&recipe, tables)?;
    if let Some((words, plot)) = pinned::<String>("drawn", n).zip(cliff.plot.as_mut()) {
        let words = words.split('+').filter(|word| !word.is_empty());
        let likenesses = words.map(str::parse).collect::<Result<Vec<_>, _>>()?;
        plot.drawn_as = Likenesses {
            goal: likenesses.clone(),
            cause: likenesses.clone(),
            holder: likenesses.clone(),
            errand: likenesses,
        };
    }
    Ok(cliff)
}

/// The part of the sheet round one of the plot's places.
fn close_up(cliff: &Cliff, atlas: &Atlas, part: &str) -> Option<Rect> {
    let plot = cliff.plot.as_ref()?;
    if part == "picture" {
        return Some(atlas.frame().picture);
    }
    let stance = |id: &Option<String>| Some(cliff.stance(id.as_ref()?)?.at());
    let (middle, metres) = match part {
        "goal" => (plot.goal_at + pt(0.0, 10.0), 52.0),
        "cause" => (stance(&plot.cause)?, 70.0),
        _ => (stance(&plot.lair)?, 36.0),
    };
    let side = metres * atlas.frame().scale;
    Some(Rect::from_center_size(
        atlas.frame().place(middle),
        (side, side),
    ))
}

fn draw(cliff: &Cliff, n: u64, px: u32) -> Result<RgbImage, Failure> {
    let shown = Presentation {
        style: pinned("style", n).unwrap_or_default(),
        ..Presentation::default()
    };
    let atlas = Atlas::new(View::new(cliff, shown));
    let scene = match pinned::<String>("sheet", n).as_deref() {
        Some("players") => atlas.players(),
        Some("hexmap") => atlas.hexmap(),
        Some("overview") => atlas.overview().0,
        _ => atlas.topo(),
    };
    let part = pinned::<String>("close", n).and_then(|part| close_up(cliff, &atlas, &part));
    let part = part.unwrap_or(scene.size.to_rect());
    let size = part.size() * (f64::from(px) / part.size().max_side());
    let canvas = Canvas::over(part, size.width as u16, size.height as u16).paint(&scene.plate);
    Ok(
        image::load_from_memory_with_format(&canvas.png(&scene.overlay), ImageFormat::Png)?
            .into_rgb8(),
    )
}

fn caption(seed: u64, cliff: &Cliff) -> String {
    let environs = &cliff.environs;
    let landmark = cliff.landmark.as_ref().map_or("none", |it| it.kind.word());
    let plot = cliff.plot.clone().unwrap_or_default();
    format!(
        "{seed}: {} {} {}, landmark {landmark}, goal {}, holder {}",
        environs.theme, environs.rock, environs.shape, plot.goal, plot.holder
    )
}

fn main() -> Result<(), Failure> {
    let fresh = getrandom::u32().map_err(|error| error.to_string())?;
    let first = pinned("seed", 0).unwrap_or(u64::from(fresh));
    let count: u32 = pinned("count", 0).unwrap_or(24);
    let px: u32 = pinned("px", 0).unwrap_or(520);
    let tables = Tables::built_in();
    let drawn = |n| {
        let cliff = roll(first + n, n, &tables)?;
        Ok((caption(first + n, &cliff), draw(&cliff, n, px)?))
    };
    let (captions, pictures): (Vec<_>, Vec<_>) = (0..u64::from(count))
        .into_par_iter()
        .map(drawn)
        .collect::<Result<_, Failure>>()?;

    let columns = (1.5 * f64::from(count)).sqrt().round() as u32;
    let wide = pictures.iter().map(RgbImage::width).max().unwrap_or(px) + 4;
    let tall = px + 4;
    let mut sheet = RgbImage::from_pixel(
        columns * wide,
        count.div_ceil(columns) * tall,
        Rgb([60, 56, 52]),
    );
    for (n, picture) in (0..).zip(&pictures) {
        let x = n % columns * wide + (wide - picture.width()) / 2;
        let y = n / columns * tall + (tall - picture.height()) / 2;
        imageops::replace(&mut sheet, picture, x.into(), y.into());
    }
    std::fs::create_dir_all("output")?;
    sheet.save("output/contact-sheet.png")?;
    println!(
        "output/contact-sheet.png shows, row by row:\n{}",
        captions.join("\n")
    );
    Ok(())
}
