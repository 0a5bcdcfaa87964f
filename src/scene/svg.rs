//! Scenes as self-contained SVG. Letters are outlines, so every reader draws the same.

use std::fmt::Write;

use kurbo::{BezPath, PathEl};

use super::{Colour, Figure, Scene};

/// Coordinates are whole tenths of a pixel, which are short to write.
const GRAIN: f64 = 10.0;

impl Scene {
    /// The whole scene as an SVG, `px` wide or at its natural size.
    pub fn svg(&self, px: Option<u32>) -> String {
        let (width, height) = (self.size.width, self.size.height);
        let scale = px.map_or(1.0, |px| f64::from(px) / width);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" viewBox=\"0 0 {width} {height}\">\n{}{}</svg>\n",
            width * scale,
            height * scale,
            svg_group(&self.plate, "plate"),
            svg_group(&self.overlay, "overlay"),
        )
    }
}

/// Figures as one `<g>` element, whose `id` is unique in its page.
pub fn svg_group(figures: &[Figure], id: &str) -> String {
    let mut svg = format!(
        "<g id=\"{id}\" transform=\"scale({})\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
        1.0 / GRAIN
    );
    write_figures(&mut svg, figures, id).expect("a string takes any write");
    svg + "</g>\n"
}

fn write_figures(svg: &mut String, figures: &[Figure], id: &str) -> std::fmt::Result {
    for figure in figures {
        match figure {
            Figure::Fill { path, colour } => write_path(svg, path, &paint("fill", *colour))?,
            Figure::Text(lettering) => {
                write_path(svg, &lettering.outline(), &paint("fill", lettering.colour))?
            }
            Figure::Stroke {
                path,
                colour,
                width,
                dash,
            } => {
                let mut pen = format!(
                    " fill=\"none\" stroke-width=\"{:.1}\"{}",
                    width * GRAIN,
                    paint("stroke", *colour)
                );
                if let Some([on, off]) = dash {
                    write!(
                        pen,
                        " stroke-dasharray=\"{:.0} {:.0}\"",
                        on * GRAIN,
                        off * GRAIN
                    )?;
                }
                write_path(svg, path, &pen)?;
            }
            Figure::Clip { path, figures } => {
                let clip = format!("{id}-{}", svg.len());
                write!(svg, "<clipPath id=\"{clip}\">")?;
                write_path(svg, path, "")?;
                writeln!(svg, "</clipPath><g clip-path=\"url(#{clip})\">")?;
                write_figures(svg, figures, id)?;
                svg.push_str("</g>\n");
            }
        }
    }
    Ok(())
}

fn paint(part: &str, Colour([r, g, b, a]): Colour) -> String {
    let solid = format!(" {part}=\"#{r:02x}{g:02x}{b:02x}\"");
    if a == 255 {
        solid
    } else {
        format!("{solid} {part}-opacity=\"{:.3}\"", f64::from(a) / 255.0)
    }
}

fn write_path(svg: &mut String, path: &BezPath, attributes: &str) -> std::fmt::Result {
    svg.push_str("<path d=\"");
    let grains = |px: f64| (px * GRAIN + 0.5) as i64;
    let mut digits = itoa::Buffer::new();
    let mut pen = (0, 0);
    let mut start = pen;
    for element in path.elements() {
        let (verb, points) = match *element {
            PathEl::MoveTo(to) => ('m', &[to][..]),
            PathEl::LineTo(to) => ('l', &[to][..]),
            PathEl::QuadTo(a, to) => ('q', &[a, to][..]),
            PathEl::CurveTo(a, b, to) => ('c', &[a, b, to][..]),
            PathEl::ClosePath => ('z', &[][..]),
        };
        svg.push(verb);
        let mut end = start;
        for (n, point) in points.iter().enumerate() {
            end = (grains(point.x), grains(point.y));
            if n > 0 {
                svg.push(' ');
            }
            svg.push_str(digits.format(end.0 - pen.0));
            svg.push(' ');
            svg.push_str(digits.format(end.1 - pen.1));
        }
        pen = end;
        if verb == 'm' {
            start = end;
        }
    }
    writeln!(svg, "\"{attributes}/>")
}
