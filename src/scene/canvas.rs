//! Scenes as pixels.

use kurbo::{Affine, Cap, Join, Rect, Size, Stroke};
use vello_cpu::color::AlphaColor;
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::{Colour, Figure};
use crate::{Field, Result};

const MOST_PIXELS: f64 = 100e6;
/// A sheet is painted this many pixels at a time, so that only its plate need be whole in memory.
const BAND_PIXELS: usize = 500_000;
/// The height of the rasteriser's tiles.
const TILE_ROWS: usize = 4;
const FEWEST_ACROSS: u32 = 100;
/// The rasteriser counts in sixteen bits.
const MOST_ACROSS: f64 = 65_000.0;

/// The pixels that a scene is fitted to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Raster {
    pub(super) width: u16,
    pub(super) height: u16,
    /// From the scene's pixels to its own.
    placing: Affine,
}

/// Figures as the runs of pixels that they cover. This is most of the work of painting them, and needs no canvas.
pub(crate) struct Tracing(RenderContext);

impl Raster {
    /// For a scene of this size, `px` wide or at its natural size.
    pub fn new(size: Size, px: Option<u32>) -> Result<Self> {
        let (width, height) = Canvas::pixels(size, px)?;
        Ok(Self::over(size.to_rect(), width, height))
    }

    fn over(part: Rect, width: u16, height: u16) -> Self {
        let scale = Affine::scale(f64::from(width) / part.width());
        Self {
            width,
            height,
            placing: scale.pre_translate(-part.origin().to_vec2()),
        }
    }

    pub fn trace(self, figures: &[Figure]) -> Tracing {
        let mut context = RenderContext::new(self.width, self.height);
        context.set_transform(self.placing);
        trace(&mut context, figures);
        context.flush();
        Tracing(context)
    }

    pub fn canvas(self) -> Canvas {
        Canvas {
            raster: self,
            rgba: vec![0; usize::from(self.width) * usize::from(self.height) * 4],
        }
    }
}

/// Pixels being painted. Paint the plate once, and make each sheet of it with [`Canvas::png`] or [`Canvas::jpeg`].
#[derive(Debug, Clone)]
pub struct Canvas {
    pub(super) raster: Raster,
    rgba: Vec<u8>,
}

impl Canvas {
    /// A blank canvas for a scene of this size, `px` wide or at its natural size.
    pub fn new(size: Size, px: Option<u32>) -> Result<Self> {
        Ok(Raster::new(size, px)?.canvas())
    }

    /// A blank canvas for one `part` of a scene, as a screen shows it.
    pub fn over(part: Rect, width: u16, height: u16) -> Self {
        Raster::over(part, width, height).canvas()
    }

    /// The width and height that `new` would give, or its refusal.
    pub fn pixels(size: Size, px: Option<u32>) -> Result<(u16, u16)> {
        let width = px.map_or(size.width.round(), f64::from);
        let tall = size.height / size.width;
        let widest = (MOST_PIXELS / tall)
            .sqrt()
            .min(MOST_ACROSS / tall.max(1.0))
            .floor()
            - 1.0;
        if !(f64::from(FEWEST_ACROSS)..=widest).contains(&width) {
            refuse!(
                Limit,
                Field::Px,
                " {width} will not do: this picture can be {FEWEST_ACROSS} to {widest} px wide (100 megapixels)"
            );
        }
        Ok((width as u16, (width * tall).round() as u16))
    }

    #[must_use]
    pub fn paint(mut self, figures: &[Figure]) -> Self {
        lay(&self.raster.trace(figures), 0, &mut self.rgba);
        self
    }

    pub fn rgba(self) -> Vec<u8> {
        self.rgba
    }

    /// Gives each row of what has been painted, with `overlay` on top, as red, green and blue.
    pub(super) fn each_row(&self, overlay: &Tracing, mut take: impl FnMut(&mut [u8])) {
        let width = usize::from(self.raster.width);
        let rows = (BAND_PIXELS / width).next_multiple_of(TILE_ROWS);
        let mut band = Vec::new();
        let mut rgb = vec![[0; 3]; width];
        for (n, under) in self.rgba.chunks(4 * width * rows).enumerate() {
            under.clone_into(&mut band);
            lay(overlay, n * rows, &mut band);
            for row in band.as_chunks::<4>().0.chunks(width) {
                for (rgb, &[r, g, b, _]) in rgb.iter_mut().zip(row) {
                    *rgb = [r, g, b];
                }
                take(rgb.as_flattened_mut());
            }
        }
    }
}

/// Paints over whole rows of pixels, of which the first is row `top` of the picture.
fn lay(Tracing(traced): &Tracing, top: usize, rgba: &mut [u8]) {
    let rows = rgba.len() / 4 / usize::from(traced.width()).max(1);
    let target = PixmapMut::new(traced.width(), rows as u16, rgba).expect("the rows are whole");
    let settings = RasterizerSettings {
        target_init: TargetInit::SrcOver,
        offset: (0, -(top as i32)),
        ..Default::default()
    };
    traced.render_with(target, &mut Resources::new(), settings);
}

fn trace(context: &mut RenderContext, figures: &[Figure]) {
    let paint = |Colour([r, g, b, a]): Colour| AlphaColor::from_rgba8(r, g, b, a);
    for figure in figures {
        match figure {
            Figure::Fill { path, colour } => {
                context.set_paint(paint(*colour));
                context.fill_path(path);
            }
            Figure::Stroke {
                path,
                colour,
                width,
                dash,
            } => {
                let stroke = Stroke::new(*width)
                    .with_caps(Cap::Round)
                    .with_join(Join::Round);
                context.set_stroke(stroke.with_dashes(0.0, dash.iter().flatten()));
                context.set_paint(paint(*colour));
                context.stroke_path(path);
            }
            Figure::Text(lettering) => {
                context.set_paint(paint(lettering.colour));
                context.fill_path(&lettering.outline());
            }
            Figure::Clip { path, figures } => {
                context.push_clip_path(path);
                trace(context, figures);
                context.pop_clip();
            }
        }
    }
}
