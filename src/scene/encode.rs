//! Pixels as PNG and JPEG files.

use std::io::Write;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use png::{ColorType, DeflateCompression, Filter};

use super::{Canvas, Figure, Scene, Tracing};
use crate::Result;

const CHUNK_BYTES: usize = 1 << 18;
/// A picture of a default cliff's size stays under 3 MB, with room for the cliff file that it carries.
const CHAT_BYTES: usize = 2_900_000;
const CHAT_PIXELS: usize = 5_000_000;
/// Keeps pen lines clean, at about a third of the PNG's size.
const JPEG_QUALITY: u8 = 85;
const IN_MEMORY: &str = "the rows are whole, and a vector takes any write";

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Quick,
    Tight,
}

impl Canvas {
    /// What has been painted, with `overlay` on top.
    pub fn png(&self, overlay: &[Figure]) -> Vec<u8> {
        self.png_under(&self.raster.trace(overlay))
    }

    /// The same, with an overlay that was traced while it was being painted.
    pub(crate) fn png_under(&self, overlay: &Tracing) -> Vec<u8> {
        let quick = self.pack(overlay, Packing::Quick);
        if quick.len() <= CHAT_BYTES || self.area() > CHAT_PIXELS {
            return quick;
        }
        self.pack(overlay, Packing::Tight)
    }

    /// The same as a JPEG, for tabletops that cap uploads.
    pub fn jpeg(&self, overlay: &[Figure]) -> Vec<u8> {
        let mut rgb = Vec::with_capacity(3 * self.area());
        self.each_row(&self.raster.trace(overlay), |row| {
            rgb.extend_from_slice(row)
        });
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
            .encode(
                &rgb,
                self.raster.width.into(),
                self.raster.height.into(),
                ExtendedColorType::Rgb8,
            )
            .expect(IN_MEMORY);
        file
    }

    fn area(&self) -> usize {
        usize::from(self.raster.width) * usize::from(self.raster.height)
    }

    /// Streams rows to `png`. `image`'s own encoder wants the whole sheet at once, which costs a big wall 150 MB more.
    fn pack(&self, overlay: &Tracing, packing: Packing) -> Vec<u8> {
        let (filter, compression) = match packing {
            Packing::Quick => (Filter::Paeth, DeflateCompression::FdeflateUltraFast),
            Packing::Tight => (Filter::NoFilter, DeflateCompression::Level(2)),
        };
        // A sheet packs to under a byte a pixel, and growing would copy it.
        let mut file = Vec::with_capacity(self.area());
        let mut encoder = png::Encoder::new(
            &mut file,
            self.raster.width.into(),
            self.raster.height.into(),
        );
        encoder.set_color(ColorType::Rgb);
        encoder.set_filter(filter);
        encoder.set_deflate_compression(compression);
        let mut writer = encoder.write_header().expect(IN_MEMORY);
        let mut stream = writer
            .stream_writer_with_size(CHUNK_BYTES)
            .expect(IN_MEMORY);
        self.each_row(overlay, |row| {
            if packing == Packing::Tight {
                coarsen(row);
            }
            stream.write_all(row).expect(IN_MEMORY);
        });
        stream.finish().expect(IN_MEMORY);
        writer.finish().expect(IN_MEMORY);
        file
    }
}

/// Drops the lowest bit, which cannot be seen and is an eighth of the file. White stays white, for printers.
fn coarsen(levels: &mut [u8]) {
    for level in levels {
        *level &= if *level == u8::MAX { u8::MAX } else { !1 };
    }
}

impl Scene {
    /// The whole scene as a PNG, `px` wide or at its natural size.
    pub fn png(&self, px: Option<u32>) -> Result<Vec<u8>> {
        Ok(self.painted_plate(px)?.png(&self.overlay))
    }

    /// The same as a JPEG.
    pub fn jpeg(&self, px: Option<u32>) -> Result<Vec<u8>> {
        Ok(self.painted_plate(px)?.jpeg(&self.overlay))
    }

    fn painted_plate(&self, px: Option<u32>) -> Result<Canvas> {
        Ok(Canvas::new(self.size, px)?.paint(&self.plate))
    }
}
