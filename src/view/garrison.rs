//! How a garrison is crept up on, in three short rules.

use super::{View, clock, duration};
use crate::cliff::{Prose, Question};

fn marks<'a>(ids: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(ids.into_iter().map(|id| format!("{{{id}}}"))).join(", ")
}

impl View<'_> {
    /// Blind spots, noise and darkness. A cliff with no garrison has none.
    pub(crate) fn infiltration(&self) -> Vec<Prose> {
        if !self.cliff.is_garrisoned() {
            return Vec::new();
        }
        let rules = self.shown.rules;
        let spots = marks(self.cliff.blind_spots().map(|stance| &*stance.id));
        let wait = duration(rules.numbers().day.wait_min);
        let blind = match spots.is_empty() {
            true => rules.words("garrison.no-blind-spots").into(),
            false => rules.phrase(
                "garrison.blind-spots",
                &[("places", &spots), ("time", &wait)],
            ),
        };
        let no = self.lasting(Question::Light, &[]);
        let dark = match self.cliff.environs.sunset_min {
            Some(sunset) => {
                let time = clock(sunset.into());
                rules.phrase("garrison.night", &[("time", &time), ("no", &no)])
            }
            None => rules.phrase("garrison.sunless", &[("no", &no)]),
        };
        vec![
            Prose(blind),
            self.hammering(self.cliff.listeners()),
            Prose(dark),
        ]
    }

    /// What a piton costs on the way to these places.
    pub(crate) fn hammering(&self, places: Vec<&str>) -> Prose {
        let no = self.lasting(Question::Gear, &[]);
        let blanks = [("places", &marks(places) as _), ("no", &no as _)];
        Prose(self.shown.rules.phrase("garrison.noise", &blanks))
    }
}
