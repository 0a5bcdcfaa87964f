//! The ways to the cliff, up it, round it and off it.

use super::{Key, id_link};
use crate::cliff::{Formation, Journey, Route};
use crate::document::wording::{phrase, words};
use crate::document::{Element, Entry, Section, Text};
use crate::grammar::capitalised;
use crate::rules;
use crate::view::duration;

impl Key<'_> {
    /// The id of the entry that describes the formation at this index. A route of the same name does so itself.
    pub(super) fn formation_id(self, index: usize) -> String {
        let name = &self.cliff.formations[index].name;
        let route = self.cliff.routes.iter().find(|route| route.name == *name);
        route.map_or_else(
            || format!("formation-{}", index + 1),
            |route| route.id.clone(),
        )
    }

    pub(super) fn routes(self) -> Section {
        let cliff = self.cliff;
        let journey = |id, key, way| Entry::run_in(id, "", words(key), self.journey(way));
        let mut lines = vec![journey("approach", "journey.approach", &cliff.approach)];
        lines.extend(cliff.routes.iter().map(|route| {
            let formation = cliff
                .formations
                .iter()
                .find(|formation| formation.name == route.name);
            let look = formation.map(|formation| self.text(&formation.text).aloud());
            let text = [
                look.unwrap_or_default(),
                self.text(&route.text),
                self.route_facts(route),
            ];
            Entry::run_in(&route.id, &route.id, &route.name, Text::join(" ", text))
        }));
        // A big wall has too many for one list, so each section has its own.
        if cliff.sections().is_empty() {
            lines.extend(self.formations(|_| true));
        }
        lines.push(journey("detour", "journey.detour", &cliff.detour));
        Section::new(
            "routes",
            self.words_by_way("heading.routes"),
            lines.into_iter().map(Element::Entry),
        )
    }

    /// The formations that start at a height which is `wanted`.
    pub(super) fn formations(self, wanted: impl Fn(f64) -> bool) -> Vec<Entry> {
        let start = |formation: &Formation| {
            let first = formation
                .pitches
                .first()
                .and_then(|id| self.cliff.pitch(id));
            first.map_or(0.0, |pitch| pitch.ends().0.y)
        };
        let formations = self.cliff.formations.iter().enumerate();
        let entries = formations
            .filter(|(_, formation)| wanted(start(formation)))
            .filter(|(_, formation)| {
                self.cliff
                    .routes
                    .iter()
                    .all(|route| route.name != formation.name)
            })
            .map(|(index, formation)| {
                let text = self.text(&formation.text).aloud();
                let name = capitalised(&formation.name);
                Entry::run_in(&self.formation_id(index), "", &name, text)
            });
        entries.collect()
    }

    /// The numbers of each journey and route, with no prose.
    pub(super) fn brief_routes(self) -> Vec<Element> {
        let cliff = self.cliff;
        let journeys = [
            ("journey.approach", &cliff.approach),
            ("journey.detour", &cliff.detour),
            ("heading.descent", &cliff.descent),
        ];
        let journeys = journeys.map(|(key, way)| self.journey_facts(way).labelled(words(key)));
        let routes = cliff
            .routes
            .iter()
            .map(|route| Entry::run_in("", &route.id, &route.name, self.route_facts(route)).into());
        std::iter::once(Element::Paragraph(Text::join(" ", journeys)))
            .chain(routes)
            .collect()
    }

    pub(super) fn descent(self) -> Section {
        let told = Some(self.journey(&self.cliff.descent)).filter(|told| !told.is_empty());
        Section::new(
            "descent",
            words("heading.descent"),
            told.map(Element::Paragraph),
        )
    }

    fn journey(self, journey: &Journey) -> Text {
        let told = self.told(&journey.text, &journey.secret);
        Text::join(" ", [self.journey_facts(journey), told])
    }

    fn journey_facts(self, journey: &Journey) -> Text {
        if journey.minutes == 0 {
            return Text::default();
        }
        let mut facts = vec![duration(journey.minutes)];
        facts.extend(journey.scramble.then(|| words("journey.scramble").into()));
        facts.extend(self.journey_class(journey));
        Text::join(", ", facts).sentence()
    }

    /// "P1, P4 down, P9: crux Grade 4, 2 h 10 min."
    fn route_facts(self, route: &Route) -> Text {
        let mut at = self.cliff.way.start();
        let pitches = route.pitches.iter().filter_map(|id| self.cliff.pitch(id));
        let line = pitches.map(|pitch| {
            let goes_down = super::exits::goes_down(pitch, at);
            at = pitch.beyond(at);
            if goes_down && !self.cliff.is_descent() {
                phrase("route.down", &[("pitch", id_link(&pitch.id))])
            } else {
                id_link(&pitch.id)
            }
        });
        let crux = self.cliff.crux(route).map(|crux| {
            phrase(
                "route.crux",
                &[("grade", Text::anchor(self.grade(crux.grade), &crux.id))],
            )
        });
        let time = match self.cliff.is_descent() {
            true => self.round_trip(route),
            false => time_or_never(rules::route_time(self.0, route)),
        };
        let facts = Text::join(", ", crux.into_iter().chain([time]));
        Text::join(": ", [Text::join(", ", line), facts]).sentence()
    }
}

pub(super) fn time_or_never(minutes: Option<u32>) -> Text {
    /// A shorter time is given in minutes alone, as the time track counts them.
    const LONG_MIN: u32 = 120;
    match minutes {
        None => words("route.unclimbable").into(),
        Some(minutes @ ..LONG_MIN) => {
            phrase("exit.minutes", &[("minutes", minutes.to_string().into())])
        }
        Some(minutes) => duration(minutes).into(),
    }
}
