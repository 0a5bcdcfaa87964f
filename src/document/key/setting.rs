//! The cliff as a whole: what it is, why anyone would climb it, and the ways to it, up it and off it.

use super::{DOT, Key, entry, id_link, pitches};
use crate::cliff::{Journey, Pressure, Route};
use crate::document::{Block, Entry, Section, Text};
use crate::grammar::capitalised;
use crate::rules;
use crate::view::{clock, duration};

impl Key<'_> {
    /// "Granite peak · north face · 120 m · base Grade 4".
    pub(super) fn one_line(self) -> String {
        let environs = &self.cliff.environs;
        let kind = capitalised(&format!(
            "{} {}",
            environs.rock,
            environs.shape.called(environs.climate)
        ));
        let (height, grade) = (
            self.length(environs.height_m.into()),
            self.grade(environs.base_grade),
        );
        [
            kind,
            format!("{} face", environs.facing),
            height,
            format!("base {grade}"),
        ]
        .join(DOT)
    }

    pub(super) fn daylight(self) -> String {
        match (
            self.cliff.environs.sunrise_min,
            self.cliff.environs.sunset_min,
        ) {
            (Some(rise), Some(set)) => {
                format!("daylight {} to {}", clock(rise.into()), clock(set.into()))
            }
            _ => "no daylight".into(),
        }
    }

    pub(super) fn environs(self) -> Section {
        let (cliff, environs) = (self.cliff, &self.cliff.environs);
        let facts = [
            capitalised(environs.climate.word()),
            format!("{} wide", self.length(environs.width_m.into())),
            if environs.altitude_m > 0 {
                format!("foot at {}", self.length(environs.altitude_m.into()))
            } else {
                String::new()
            },
            self.daylight(),
        ];
        let mut blocks = vec![
            Block::ReadAloud(self.text(&environs.text)),
            Block::Stats(Text::join(DOT, facts)),
            entry(
                "legend",
                "The legend",
                self.told(&cliff.legend.text, &cliff.legend.secret),
            ),
            entry(
                "lure",
                "Why climb it",
                self.told(&cliff.lure.text, &cliff.lure.secret),
            ),
        ];
        blocks.extend(
            cliff
                .pressure
                .iter()
                .map(|pressure| self.pressure_entry(pressure)),
        );
        blocks.extend(cliff.threads.iter().enumerate().map(|(n, thread)| {
            let places = Text::join(", ", thread.places.iter().map(|id| id_link(id)));
            let blocks = [
                Block::Stats(places.labelled("Runs through")),
                Block::Secret(self.text(&thread.secret)),
            ];
            entry(&format!("thread-{}", n + 1), &thread.name, blocks)
        }));
        Section::new("environs", "Environs", blocks)
    }

    fn pressure_entry(self, pressure: &Pressure) -> Block {
        let secret = self.sentences([pressure.secret.clone(), self.pressure(pressure)]);
        entry(
            "pressure",
            &pressure.name,
            [
                Block::ReadAloud(self.text(&pressure.text)),
                Block::Secret(secret),
            ],
        )
    }

    fn journey_facts(self, journey: &Journey) -> Text {
        if journey.minutes == 0 {
            return Text::default();
        }
        let going = if journey.scramble { "needs hands" } else { "" };
        let facts = [
            duration(journey.minutes),
            going.into(),
            self.journey_class(journey).unwrap_or_default(),
        ];
        Text::join(DOT, facts)
    }

    fn journey(self, journey: &Journey) -> Vec<Block> {
        let facts = Block::Stats(self.journey_facts(journey));
        std::iter::once(facts)
            .chain(self.told(&journey.text, &journey.secret))
            .collect()
    }

    pub(super) fn approach(self) -> Section {
        let detour = entry("detour", "Going round", self.journey(&self.cliff.detour));
        Section::new(
            "approach",
            "Approach",
            self.journey(&self.cliff.approach)
                .into_iter()
                .chain([detour]),
        )
    }

    pub(super) fn descent(self) -> Section {
        Section::new("descent", "Descent", self.journey(&self.cliff.descent))
    }

    pub(super) fn route_facts(self, route: &Route) -> Text {
        let crux = self
            .cliff
            .crux(route)
            .map(|crux| id_link(&crux.id) + ", " + self.grade(crux.grade));
        let facts = [
            pitches(route.pitches.len()).into(),
            crux.map_or_else(Text::default, |crux| Text::from("crux ") + crux),
            format!(
                "about {} of climbing",
                duration(rules::route_minutes(self.cliff, route))
            )
            .into(),
        ];
        Text::join(DOT, facts)
    }

    pub(super) fn routes(self) -> Section {
        let routes = self.cliff.routes.iter().map(|route| {
            let line = Text::join(", ", route.pitches.iter().map(|id| id_link(id)));
            let blocks = [
                Block::Stats(self.route_facts(route)),
                Block::Paragraph(Text::join(
                    " ",
                    [self.text(&route.text), line.labelled("By")],
                )),
            ];
            Block::Entry(Entry::new(&route.id, &route.id, &route.name, blocks))
        });
        let outlook = rules::outlook(self.0).map(|lines| {
            let [whose, fresh, pressed] = lines.map(|line| self.text(&line));
            [Block::Paragraph(whose), Block::List(vec![fresh, pressed])]
        });
        Section::new(
            "routes",
            "Routes",
            outlook.into_iter().flatten().chain(routes),
        )
    }
}
