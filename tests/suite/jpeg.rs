use cragsmith::press::{Press, Sheet};
use cragsmith::{Presentation, Recipe, Tables, View, generate};
use image::ImageFormat;

#[test]
fn a_jpeg_is_the_same_picture_as_its_png_and_smaller() {
    let recipe = Recipe {
        height_m: Some(40),
        ..Recipe::default()
    };
    let cliff = generate(&recipe, &Tables::built_in()).unwrap();
    let press = Press::new(View::new(&cliff, Presentation::default()));
    for pair in [
        [Sheet::Players, Sheet::PlayersJpeg],
        [Sheet::Vtt, Sheet::VttJpeg],
    ] {
        let [png, jpeg] = pair.map(|sheet| press.print(sheet).unwrap());
        assert!(jpeg.len() < png.len(), "{pair:?}");

        let read = |file, format| {
            image::load_from_memory_with_format(file, format)
                .unwrap()
                .into_rgb8()
        };
        let exact = read(&png, ImageFormat::Png);
        let lossy = read(&jpeg, ImageFormat::Jpeg);
        assert_eq!(exact.dimensions(), lossy.dimensions());
        let levels = exact.iter().zip(lossy.iter());
        let astray: usize = levels.map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(
            astray < 3 * exact.len(),
            "{pair:?}: {astray} over {} levels",
            exact.len()
        );
    }
    let notes = press.beside(&[Sheet::VttJpeg]).notes();
    assert!(notes[0].starts_with("vtt.jpg is"), "{notes:?}");
}
