//! A folder for each great peak, with its picture and its key.

use cragsmith::Result;
use cragsmith::mountain::{Mountain, MountainPress, MountainSheet, MountainView};
use cragsmith::range::CliffHex;
use cragsmith::range::pages::{self, KEY_PAGE};

use super::{RangeJob, earlier};
use crate::cli::folder::{Folder, Obstacle, digest};

const PICTURE: MountainSheet = MountainSheet::Picture;

impl RangeJob<'_> {
    pub(super) fn peak_obstacle(&self, root: &Folder, mountain: &CliffHex) -> Option<Obstacle> {
        let folder = root.within(pages::peak_folder(&self.lore.peak_over(mountain)?.hex));
        folder.obstacle(&[PICTURE.word(), KEY_PAGE], &earlier::owner(self.range))
    }

    /// Does nothing, unless a great peak stands in this hex.
    pub(super) fn write_peak(&self, root: &Folder, mountain: &CliffHex) -> Result<()> {
        let Some(peak) = self.lore.peak_over(mountain) else {
            return Ok(());
        };
        let folder = root.within(pages::peak_folder(&peak.hex));
        let owner = self.owner(digest(peak.code.as_bytes()));
        if self.is_written(&folder, &[PICTURE.word(), KEY_PAGE], &owner, mountain) {
            return Ok(());
        }
        let rolled = Mountain::roll(&peak.recipe, self.tables)
            .map_err(|error| error.within(format!("the great peak of hex {}", peak.hex)))?;
        let view = MountainView::new(&rolled, self.small());
        let press = MountainPress::new(&view);
        let files = [
            (PICTURE.word(), press.print(PICTURE)?),
            (KEY_PAGE, pages::peak_page(&peak.hex, press.key()).into()),
        ];
        folder.write(&files, &owner)
    }
}
