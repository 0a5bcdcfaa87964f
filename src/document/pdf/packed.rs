//! Figures as compressed content. This is most of a booklet's cost, and any thread can do it.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::pen::PdfPen;
use super::shaper::Shaper;
use crate::scene::{Figure, Scene};

/// Harder levels gain little on rows of numbers.
const EFFORT: Compression = Compression::new(2);

pub(super) fn deflate(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), EFFORT);
    encoder
        .write_all(data)
        .and_then(|()| encoder.finish())
        .expect("a vector takes any write")
}

pub(super) struct Packed {
    pub content: Vec<u8>,
    /// Those that the content names.
    pub opacities: BTreeSet<u8>,
}

impl Packed {
    pub fn of(figures: &[Figure], shaper: Option<&Shaper>) -> Self {
        let mut opacities = BTreeSet::new();
        let mut pen = PdfPen::new(shaper, &mut opacities);
        figures.iter().for_each(|figure| pen.figure(figure));
        Self {
            content: deflate(&pen.content.finish()),
            opacities,
        }
    }
}

/// A scene that waits for its page, and takes little memory meanwhile.
pub struct PackedScene {
    pub(super) plate: Packed,
    /// Its overlay's letters need the booklet's own fonts.
    pub(super) rest: Scene,
}

impl PackedScene {
    pub fn of(scene: &Scene) -> Self {
        Self {
            plate: Packed::of(&scene.plate, None),
            rest: Scene {
                size: scene.size,
                plate: Vec::new().into(),
                overlay: scene.overlay.clone(),
            },
        }
    }
}
