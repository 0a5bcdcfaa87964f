//! A mountain's key, in the order that it is played: the plot, the routes, a day, the camps and the encounters.

pub(super) mod log;
mod rulings;

use super::numbers::NUMBERS;
use super::{Band, Camp, Meeting, MountainLeg, MountainRoute, MountainView};
use crate::cliff::{Prose, SUMMIT};
use crate::document::{Document, Element, Entry, Section, Text, TextGrid, Voice, words};

/// The sections that run the expedition. The rest are for reference.
pub(super) const ADVENTURE_SECTIONS: usize = 5;

pub(super) fn document(view: &MountainView) -> Document {
    let mountain = view.mountain;
    let camps = mountain.camps.iter().map(|camp| view.camp(camp).into());
    let adventure: [Section; ADVENTURE_SECTIONS] = [
        Section::new("plot", &mountain.plot.name, view.plot()),
        Section::new(
            "routes",
            words("peak.routes"),
            mountain.routes.iter().map(|route| view.route(route).into()),
        ),
        rulings::day(view),
        Section::new("camps", words("peak.camps"), camps),
        Section::new("encounters", words("peak.encounters"), view.encounters()),
    ];
    let reference = [view.creatures(), view.cruxes(), rulings::all(view)];
    let reference = reference
        .into_iter()
        .filter(|section| !section.elements.is_empty());
    Document {
        title: mountain.name.clone(),
        subtitle: view.description(),
        code: mountain.code.clone(),
        sections: adventure.into_iter().chain(reference).collect(),
    }
}

impl MountainView<'_> {
    /// What is read aloud, and then what is true.
    fn told(&self, text: &Prose, secret: &Prose) -> Text {
        Text::join(" ", [self.text(text).aloud(), self.text(secret)])
    }

    fn scene(&self, scene: &Meeting) -> Text {
        let creatures = self
            .mountain
            .creatures
            .iter()
            .filter(|creature| scene.creatures.contains(&creature.id));
        let links = Text::join(
            ", ",
            creatures.map(|it| Text::anchor(&it.name, &format!("creature-{}", it.id))),
        );
        let links = match links.is_empty() {
            true => links,
            false => Text::from("(") + words("peak.as") + links + ")",
        };
        let name = Text::from(&scene.name).sentence().voiced(Voice::Label);
        Text::join(" ", [name, self.told(&scene.text, &scene.secret), links])
    }

    fn plot(&self) -> Vec<Element> {
        let plot = &self.mountain.plot;
        let mut elements = vec![
            Element::ReadAloud(self.text(&plot.text)),
            Element::Paragraph(self.text(&plot.secret).labelled(words("peak.truth"))),
            Element::Paragraph(self.scene(&plot.rivals)),
        ];
        // What waits on several routes is told once, and the party meets it on whichever it takes.
        for find in plot.finds.iter().filter(|find| find.at.len() > 1) {
            let places = Text::join(", ", find.at.iter().map(|id| Text::anchor(id, id)));
            let line = self.scene(&find.scene) + " " + words("peak.on-first-of") + places + ".";
            elements.push(Element::Paragraph(line));
        }
        elements
    }

    fn finds_at<'s>(&'s self, id: &'s str) -> impl Iterator<Item = Text> {
        let here = self
            .mountain
            .plot
            .finds
            .iter()
            .filter(move |find| find.at.iter().any(|at| at == id));
        here.map(|find| match find.at.len() {
            1 => self.scene(&find.scene),
            _ => Text::anchor(&find.scene.name, "plot")
                .sentence()
                .voiced(Voice::Label),
        })
    }

    fn route(&self, route: &MountainRoute) -> Entry {
        let legs = Vec::from_iter(self.mountain.climbing(route));
        let days = self.days(legs.iter().map(|leg| leg.days).sum());
        let class = legs.iter().map(|leg| leg.class).max().unwrap_or(1);
        let mut ids = Vec::from_iter(legs.iter().map(|leg| Text::anchor(&leg.id, &leg.id)));
        let key = match self.mountain.is_way_down(route) {
            true => {
                ids.reverse();
                "peak.way-down"
            }
            false => "peak.way-up",
        };
        let figures = self.say(key, &[("days", &days), ("class", &class)]);
        let line = [
            figures + Text::join(", ", ids) + ".",
            self.text(&route.text),
        ];
        Entry::run_in(&route.id, &route.id, &route.name, Text::join(" ", line))
    }

    fn camp(&self, camp: &Camp) -> Entry {
        let mountain = self.mountain;
        let mut facts = vec![
            self.altitude(camp.altitude_m),
            words(&format!("shelter.{}", camp.shelter)).into(),
        ];
        facts.extend((camp.id == mountain.base).then(|| words("peak.base").into()));
        for (loads, key) in [
            (camp.food, "peak.food-here"),
            (camp.oxygen, "peak.oxygen-here"),
        ] {
            facts.extend(
                (loads > 0).then(|| self.say(key, &[("days", &self.days(loads.into()))]).plain()),
            );
        }
        let facts = Text::strong(facts.join(", ")).sentence();
        let mut elements = vec![Element::Paragraph(Text::join(
            " ",
            [facts, self.told(&camp.text, &camp.secret)],
        ))];
        elements.extend(self.finds_at(&camp.id).map(Element::Paragraph));
        // A way down is set out at the top, where the party chooses it.
        let starts_here = |leg: &&MountainLeg| {
            camp.id
                == *if leg.is_only_down() {
                    &leg.to
                } else {
                    &leg.from
                }
        };
        elements.push(Element::List(
            mountain
                .legs
                .iter()
                .filter(starts_here)
                .map(|leg| self.leg(leg))
                .collect(),
        ));
        let label = if camp.id == SUMMIT { "" } else { &camp.id };
        Entry::new(&camp.id, label, &camp.name, elements)
    }

    fn leg(&self, leg: &MountainLeg) -> Text {
        let (end, key) = match leg.is_only_down() {
            true => (&leg.from, "peak.leg-down"),
            false => (&leg.to, "peak.leg"),
        };
        let heading = Text::target(&leg.id)
            + " "
            + Text::strong(&leg.name)
            + words("peak.to")
            + Text::anchor(end, end);
        let class = self.class(leg.class.into());
        let figures = self.say(
            key,
            &[
                ("class", &class),
                ("days", &self.days(leg.days)),
                ("gain", &self.gain(leg)),
            ],
        );
        let hazard = leg.hazard.map(|hazard| {
            self.say(
                &format!("hazard.{}", hazard.kind),
                &[("chance", &hazard.in_six), ("harm", &hazard.harm)],
            )
        });
        let crux = leg
            .cliff
            .as_ref()
            .map(|_| Text::anchor(words("peak.crux"), "cruxes"));
        let parts = [heading + figures].into_iter().chain(hazard).chain(crux);
        let parts = parts
            .chain([self.told(&leg.text, &leg.secret)])
            .chain(self.finds_at(&leg.id));
        Text::join(" ", parts)
    }

    /// "Class 4", or in rules with no Classes "Class 4 (DC 14)".
    pub fn class(&self, class: i32) -> String {
        let plain = self.say("peak.class", &[("class", &class)]).plain();
        let is_rolled =
            (i32::from(NUMBERS.walking_class) + 1..crate::system::UNCLIMBABLE).contains(&class);
        match is_rolled && !self.shown.rules.has_classes() {
            true => format!(
                "{plain} ({})",
                self.view()
                    .grade(NUMBERS.grade(class))
                    .replace(['(', ')'], "")
            ),
            false => plain,
        }
    }

    fn encounters(&self) -> Vec<Element> {
        let grid = |band: &Band| {
            let title = self
                .say("peak.band", &[("top", &self.altitude(band.up_to_m))])
                .plain();
            let rows = band.encounters.iter().zip(1..);
            let rows =
                rows.map(|(scene, roll): (_, u8)| [roll.to_string().into(), self.scene(scene)]);
            Element::Grid(TextGrid::new(&["d6", &title], rows))
        };
        self.mountain.bands.iter().map(grid).collect()
    }

    fn creatures(&self) -> Section {
        let entries = self.mountain.creatures.iter().map(|creature| {
            let line = [
                Text::from(self.view().stat_line(creature)).sentence(),
                self.told(&creature.text, &creature.secret),
            ];
            Entry::run_in(
                &format!("creature-{}", creature.id),
                "",
                &creature.name,
                Text::join(" ", line),
            )
            .into()
        });
        Section::new("creatures", words("peak.creatures"), entries)
    }

    fn cruxes(&self) -> Section {
        let line = |leg: &MountainLeg| {
            Some(Text::anchor(self.place(&leg.id), &leg.id) + ": " + leg.cliff.as_ref()?)
        };
        let lines = Vec::from_iter(self.mountain.legs.iter().filter_map(line));
        let how = (!lines.is_empty()).then(|| Element::Paragraph(self.say("ruling.crux", &[])));
        Section::new(
            "cruxes",
            words("peak.cruxes"),
            how.into_iter().chain([Element::List(lines)]),
        )
    }
}
