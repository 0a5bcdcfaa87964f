//! A mountain in one table's rules and units.

use super::{Mountain, MountainLeg};
use crate::cliff::{Environs, Prose, SUMMIT};
use crate::document::{Key, Text, phrase};
use crate::grammar::{capitalised, within_sentence};
use crate::system::Blanks;
use crate::{Cliff, Presentation, View};

/// As in a cliff's prose, `{cliff}` is the name of the whole.
const PEAK: &str = "cliff";

/// Words a mountain. It never changes it.
#[derive(Debug)]
pub struct MountainView<'a> {
    pub mountain: &'a Mountain,
    pub shown: Presentation,
    /// Marks are worded by a cliff's view. This cliff has the mountain's name and country, and nothing else.
    stand_in: Cliff,
}

impl<'a> MountainView<'a> {
    pub fn new(mountain: &'a Mountain, shown: Presentation) -> Self {
        let environs = Environs {
            rock: mountain.rock,
            climate: mountain.climate,
            altitude_m: mountain.camps[0].altitude_m,
            theme: mountain.theme.clone(),
            facing: mountain.facing,
            height_m: mountain.height_m,
            ..Environs::default()
        };
        let stand_in = Cliff {
            name: mountain.name.clone(),
            environs,
            ..Cliff::default()
        };
        Self {
            mountain,
            shown,
            stand_in,
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        View::new(&self.stand_in, self.shown)
    }

    /// "4,478 m" or "14,690 ft".
    pub fn altitude(&self, metres: u16) -> String {
        self.shown.units.length(metres.into())
    }

    /// "The Shoulder (C5)".
    pub fn place(&self, id: &str) -> String {
        match self.mountain.name_of(id) {
            Some(name) if id == SUMMIT => name.into(),
            Some(name) => format!("{name} ({id})"),
            None if id == PEAK => self.mountain.name.clone(),
            None => id.into(),
        }
    }

    /// "Granite peak · north face · 4,478 m".
    pub(crate) fn description(&self) -> String {
        crate::topo::sheets::margins::description(&self.stand_in.environs, self.shown.units)
    }

    /// Prose with its marks worded. `{C3}`, `{L4}` and `{R1}` become cross-references.
    pub(super) fn text(&self, prose: &Prose) -> Text {
        let worded = |part: &str| Key(self.view()).text(&part.into());
        let mut text = Text::default();
        let mut done = 0;
        for (open, _) in prose.0.match_indices('{') {
            let inside = prose.0[open + 1..].split_once('}').map(|(id, _)| id);
            let Some(id) = inside.filter(|id| *id == PEAK || self.mountain.name_of(id).is_some())
            else {
                continue;
            };
            let before = &prose.0[done..open];
            let opens = prose.0[..open]
                .trim_end()
                .chars()
                .last()
                .is_none_or(|last| ".!?".contains(last));
            let name = match opens {
                true => capitalised(&self.place(id)),
                false => within_sentence(&self.place(id)),
            };
            text = text
                + worded(before)
                + if id == PEAK {
                    name.into()
                } else {
                    Text::anchor(name, id)
                };
            done = open + id.len() + 2;
        }
        text + worded(&prose.0[done..])
    }

    /// Prose in these rules and units.
    pub fn plain(&self, prose: &Prose) -> String {
        self.text(prose).plain()
    }

    /// A phrase of `tables/key/mountain.toml`, with its blanks filled and its marks worded.
    pub(super) fn say(&self, key: &str, blanks: &Blanks) -> Text {
        self.text(&filled(key, blanks).into())
    }

    /// "half a day", "1 day" or "2½ days".
    pub fn days(&self, days: f64) -> String {
        let half = if days.fract() > 0.0 { "½" } else { "" };
        match days as u32 {
            0 if days > 0.0 => filled("peak.half-day", &[]),
            1 if half.is_empty() => filled("peak.one-day", &[]),
            whole => filled("peak.days", &[("days", &format!("{whole}{half}"))]),
        }
    }

    /// How far a leg rises.
    pub(super) fn gain(&self, leg: &MountainLeg) -> String {
        let [from, to] = [&leg.from, &leg.to].map(|end| self.mountain.altitude_of(end));
        if to == from {
            return filled("peak.level", &[]);
        }
        let sign = if to < from { '−' } else { '+' };
        format!(
            "{sign}{}",
            self.view().rough_length(to.abs_diff(from).into())
        )
    }
}

/// A phrase with its blanks filled, and its marks left as they are.
pub(super) fn filled(key: &str, blanks: &Blanks) -> String {
    let blanks = blanks
        .iter()
        .map(|(name, value)| (*name, Text::from(value.to_string())));
    phrase(key, &Vec::from_iter(blanks)).plain()
}
