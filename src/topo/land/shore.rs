//! The sea or a lake at the foot of a cliff.

use super::ground::Foreground;
use super::stone;
use crate::cliff::{Climate, Point, pt};
use crate::topo::palette::{INK, Palette, SNOW};
use crate::topo::pen::Pen;
use crate::topo::stroke::{arc, between, ripple, shifted};

impl Foreground<'_> {
    pub(super) fn water(&self, pen: &mut Pen) {
        let frame = self.frame;
        let palette = self.palette;
        let grain = self.frame.grain;
        let climate = self.sight.environs.climate;
        let rock = self.sight.rock;
        let line =
            self.across(|x| frame.foot.y + grain * (0.5 + 0.3 * ripple(x / (3.0 * grain), 2.0)));
        let is_shore = |at: &Point| {
            rock.masses
                .iter()
                .chain(&rock.flanks)
                .any(|mass| mass.holds(pt((at.x - frame.foot.x) / frame.scale, 2.0 * rock.grain)))
        };
        let shore: Vec<_> = line.iter().copied().filter(is_shore).collect();
        let tideline: Vec<_> = shore
            .iter()
            .map(|at| *at - pt(0.0, grain * (2.6 + 0.5 * ripple(at.x / grain, 8.0))))
            .collect();
        pen.wash(
            &between(&tideline, &shore),
            INK.toward(palette.leaf, 0.3),
            0.5,
        );
        pen.fill(&self.below(&line), palette.sea.toward(palette.sky, 0.3));
        for (down, dark) in [(0.3, 0.12), (0.66, 0.0)] {
            let swell = self.across(|x| {
                frame.foot.y + self.depth() * (down + 0.08 * ripple(x / (7.0 * grain), down * 9.0))
            });
            pen.fill(&self.below(&swell), palette.sea.toward(palette.sky, dark));
        }
        let calm = climate == Climate::Underground;
        for _ in 0..self.count(0.8) {
            let at = self.somewhere(pen, 0.16, 1.0);
            let size = pen.dice.between(0.8, 1.7) * grain;
            let crest = if calm { 0.03 } else { 0.4 };
            let wave = shifted(
                &[
                    pt(-1.8, 0.1),
                    pt(-0.7, -0.2 * crest),
                    pt(0.0, -crest),
                    pt(0.6, -0.1 * crest),
                    pt(1.6, 0.1),
                ]
                .map(|at| at * size),
                at,
            );
            pen.brush(
                &shifted(&wave, pt(0.0, 2.5)),
                pen.pigment(SNOW.thinned(0.6)),
                3.0,
            );
            pen.faint(&wave, 1.7);
        }
        for (out, cover) in [(3.4, 0.4), (1.5, 1.0)].into_iter().filter(|_| !calm) {
            let wash = |at: &Point| {
                *at + pt(
                    0.0,
                    out * grain
                        * (1.0
                            + 0.5 * ripple(at.x / (2.5 * grain), out)
                            + 0.2 * ripple(at.x / grain, out)),
                )
            };
            let backwash: Vec<_> = shore.iter().map(wash).collect();
            pen.fill(&between(&shore, &backwash), SNOW.thinned(cover));
            backwash.chunks(6).for_each(|edge| pen.faint(edge, 1.2));
        }
        for (n, at) in shore.iter().enumerate().filter(|_| !calm) {
            let burst = ripple(at.x / (5.0 * grain), 4.0).max(0.0);
            let at = *at + pt(0.0, pen.dice.between(0.0, 0.5) * grain);
            let size = grain * pen.dice.between(0.6, 1.2);
            let foam = arc(
                at,
                [size * (1.1 + burst), size * (0.7 + 4.0 * burst * burst)],
                0.0,
                180.0,
            );
            pen.fill(&foam, SNOW);
            pen.faint(&foam[n % 3..foam.len() * 2 / 3], 1.5);
        }
        let floes = Palette {
            stone: SNOW,
            shade: palette.sea,
            ..*palette
        };
        for _ in 0..self.count(11.0) {
            let at = self.somewhere(pen, 0.2, 0.75);
            let size = pen.dice.between(0.7, 2.4) * grain;
            if self.is_taken(at, 2.0 * size) {
                continue;
            }
            pen.fill(
                &arc(
                    at + pt(0.0, 0.3 * size),
                    [1.9 * size, 0.45 * size],
                    0.0,
                    360.0,
                ),
                if calm { palette.sky } else { SNOW },
            );
            stone(
                pen,
                if climate == Climate::Arctic {
                    &floes
                } else {
                    palette
                },
                at,
                size,
            );
        }
    }
}
