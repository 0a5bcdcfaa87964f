//! The one place under which each pitch is set out.

use std::collections::{BTreeMap, BTreeSet};

use crate::cliff::{Cliff, Pitch};

/// The id of each pitch's home: the end that is nearer the start, unless a party comes to the other one first.
pub(in crate::document) struct Homes<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Homes<'a> {
    pub fn of(cliff: &'a Cliff) -> Self {
        let mut homes = BTreeMap::new();
        for route in &cliff.routes {
            let mut at = cliff.way.start();
            for pitch in route.pitches.iter().filter_map(|id| cliff.pitch(id)) {
                let near = pitch.near_end(cliff.way);
                let start = if pitch.beyond(near) == at { at } else { near };
                // Where two routes take it opposite ways, the nearer end has it.
                if start == near || !homes.contains_key(&pitch.id[..]) {
                    homes.insert(&pitch.id[..], start);
                }
                at = pitch.beyond(at);
            }
        }
        for pitch in &cliff.pitches {
            homes.entry(&pitch.id).or_insert(pitch.near_end(cliff.way));
        }
        let mut homes = Self(homes);
        homes.lead_everywhere(cliff);
        homes
    }

    pub fn home(&self, pitch: &Pitch) -> &'a str {
        self.0[&pitch.id[..]]
    }

    /// Turns pitches round until every stance is come to by one that is set out in full.
    fn lead_everywhere(&mut self, cliff: &'a Cliff) {
        let mut reached = BTreeSet::from([cliff.way.start()]);
        loop {
            let known = reached.len();
            for pitch in &cliff.pitches {
                let home = self.home(pitch);
                if reached.contains(home) {
                    reached.insert(pitch.beyond(home));
                }
            }
            if reached.len() > known {
                continue;
            }
            let leads_on = |pitch: &&Pitch| {
                let home = self.home(pitch);
                let far = pitch.beyond(home);
                far != cliff.way.goal() && reached.contains(far) && !reached.contains(home)
            };
            let Some(pitch) = cliff.pitches.iter().find(leads_on) else {
                return;
            };
            self.0.insert(&pitch.id, pitch.beyond(self.home(pitch)));
        }
    }
}
