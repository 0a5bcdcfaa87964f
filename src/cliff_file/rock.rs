//! What must hold of the rock, however it was edited, for it to be drawn.

use crate::Result;
use crate::cliff::{Block, Mass, Point, Rock, length, pt};

impl Rock {
    /// Refuses rock that has been edited into something that cannot be drawn.
    pub(super) fn check(&self, width_m: f64, height_m: f64) -> Result<()> {
        let reach = 3.0 * width_m.max(height_m) + 100.0;
        let near = |line: &[Point]| {
            line.iter()
                .all(|point| point.x.abs() <= reach && point.y.abs() <= reach)
        };
        let masses = || self.masses.iter().chain(&self.flanks);
        let sides = || self.hollow.iter().flat_map(|hollow| &hollow.sides);
        let sound_block = |block: &Block| {
            (3..=24).contains(&block.corners.len())
                && near(&block.corners)
                && near(&[block.tilt, pt(block.proud_m, 0.0)])
        };
        let sound_mass = |mass: &Mass| {
            (2..=4000).contains(&mass.skyline.len())
                && (2..=400).contains(&mass.crest.len())
                && mass.skyline.is_sorted_by(|a, b| a.x <= b.x)
                && mass.crest.is_sorted_by(|a, b| a.y <= b.y)
                && near(&mass.skyline)
                && near(&mass.crest)
                && near(&[pt(mass.fall, mass.proud_m)])
                && mass.blocks.iter().all(sound_block)
        };
        let beds = &self.bedding;
        let site = self.landmark_site;
        // Drawing costs as much as there is line, and a rolled cliff has a tenth of this.
        let lines = masses().flat_map(|mass| {
            [&mass.skyline, &mass.crest]
                .into_iter()
                .chain(mass.blocks.iter().map(|block| &block.corners))
        });
        let lines_m: f64 = lines
            .chain(self.cuts.iter().map(|cut| &cut.line))
            .chain(sides())
            .map(|line| length(line))
            .sum();
        let faults = [
            (
                "grain",
                (0.002..=0.05).contains(&(self.grain / (width_m * height_m).sqrt())),
            ),
            ("top", near(&[self.top])),
            (
                "landmark_site",
                near(&[site.at]) && (0.0..=height_m).contains(&site.size_m),
            ),
            (
                "bedding",
                beds.beds.len() <= 2000 && beds.dip.abs() <= 2.0 && beds.fold_m.abs() <= height_m,
            ),
            ("bedding", beds.beds.is_sorted_by(|a, b| a.top_m <= b.top_m)),
            (
                "bedding",
                beds.beds
                    .iter()
                    .all(|bed| bed.top_m.abs() <= reach && bed.hardness.abs() <= 1.0),
            ),
            (
                "hollow",
                sides().all(|side| {
                    (2..=4000).contains(&side.len())
                        && side.is_sorted_by(|a, b| a.y <= b.y)
                        && near(side)
                }),
            ),
            ("cuts", self.cuts.len() <= 2000),
            (
                "cuts",
                self.cuts
                    .iter()
                    .all(|cut| (2..=200).contains(&cut.line.len()) && near(&cut.line)),
            ),
            (
                "masses",
                !self.masses.is_empty() && masses().count() <= 250 && masses().all(sound_mass),
            ),
            (
                "masses",
                masses().map(|mass| mass.blocks.len()).sum::<usize>() <= 30_000,
            ),
            (
                "masses` or `rock.cuts",
                lines_m <= 2500.0 * width_m.max(height_m),
            ),
        ];
        match faults.iter().find(|(_, sound)| !sound) {
            Some((field, _)) => {
                let error = error!(
                    "`rock.{field}` cannot be drawn. Put back the rock that the generator wrote"
                );
                // Of two fields that are at fault together, the first.
                Err(error
                    .at_key(field.split('`').next().unwrap_or(field))
                    .at_key("rock"))
            }
            None => Ok(()),
        }
    }
}
