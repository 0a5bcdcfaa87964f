//! What is going on, and how the holder answers intruders.

use super::{DOT, Key, id_link, id_links};
use crate::cliff::Plot;
use crate::document::wording::{phrase, words};
use crate::document::{Element, Entry, Link, Section, Text};
use crate::grammar::capitalised;
use crate::view::clock;

impl Key<'_> {
    /// "Granite peak · north face · 120 m · base Grade 4".
    pub(super) fn one_line(self) -> String {
        let environs = &self.cliff.environs;
        let shape = environs.shape.called(environs.climate);
        let height = self.length(environs.height_m.into()).into();
        let [aspect, height] = match environs.hollow {
            Some(kind) => [
                phrase("cliff.hollow", &[("kind", kind.word().into())]),
                phrase("cliff.deep", &[("length", height)]),
            ],
            None => [
                phrase("cliff.face", &[("facing", environs.facing.word().into())]),
                height,
            ],
        };
        let facts = [
            capitalised(&format!("{} {shape}", environs.rock)).into(),
            aspect,
            height,
            phrase(
                "cliff.base",
                &[("grade", self.grade(environs.base_grade).into())],
            ),
        ];
        Text::join(DOT, facts).plain()
    }

    /// "Alpine, 90 m wide, daylight 05:30 to 18:30."
    fn setting(self) -> Text {
        let environs = &self.cliff.environs;
        let measured = |key, metres: f64| phrase(key, &[("length", self.length(metres).into())]);
        let mut facts = vec![
            environs.climate.word().into(),
            measured("cliff.wide", environs.width_m.into()),
        ];
        if environs.altitude_m > 0 {
            facts.push(measured("cliff.altitude", environs.altitude_m.into()));
        }
        facts.push(match environs.sunrise_min.zip(environs.sunset_min) {
            Some((rise, set)) => phrase(
                "cliff.daylight",
                &[
                    ("from", clock(rise.into()).into()),
                    ("to", clock(set.into()).into()),
                ],
            ),
            None => words("cliff.dark").into(),
        });
        Text::join(", ", facts).sentence()
    }

    /// "Lair S7, lookout S4."
    fn posts(self, plot: &Plot) -> Text {
        let lookouts = self.cliff.lookouts().into_iter().map(id_link);
        let posts = [
            ("opening.lair", id_links(&plot.lair)),
            ("opening.lookout", Text::join(", ", lookouts)),
        ];
        let known = posts.into_iter().filter(|(_, places)| !places.is_empty());
        Text::join(
            "; ",
            known.map(|(key, places)| phrase(key, &[("places", places)])),
        )
        .sentence()
    }

    /// The cause, who holds the cliff, the errand, what bars the top, and the clock.
    fn story(self) -> Vec<Entry> {
        let cliff = self.cliff;
        let line = |id, label, text| Entry::run_in(id, "", words(label), text);
        let plot = cliff.plot.as_ref();
        let holder = plot.map(|plot| Text::join(" ", [self.text(&plot.secret), self.posts(plot)]));
        let obstacle = plot.map(|plot| self.text(&plot.text).aloud());
        let mut lines = vec![
            line(
                "legend",
                "opening.legend",
                self.told(&cliff.legend.text, &cliff.legend.secret),
            ),
            line("plot", "opening.holder", holder.unwrap_or_default()),
            line(
                "lure",
                "opening.lure",
                self.told(&cliff.lure.text, &cliff.lure.secret),
            ),
            line("obstacle", "opening.obstacle", obstacle.unwrap_or_default()),
        ];
        lines.extend(cliff.pressure.iter().map(|pressure| {
            let told = self.told(&pressure.text, &pressure.secret);
            let text = Text::join(" ", [told, self.text(&self.pressure(pressure))]);
            Entry::run_in("pressure", "", &capitalised(&pressure.name), text)
        }));
        lines
    }

    pub(super) fn opening(self) -> Section {
        let threads = self.cliff.threads.iter().zip(1..).map(|(thread, number)| {
            let secret = self.text(&thread.secret);
            let is_named = |id: &&String| {
                secret
                    .0
                    .iter()
                    .any(|run| run.link == Some(Link::Anchor((*id).clone())))
            };
            let others = id_links(thread.places.iter().filter(|id| !is_named(id)));
            let text = [secret, others.sentence()];
            let id = format!("thread-{number}");
            Entry::run_in(&id, "", &capitalised(&thread.name), Text::join(" ", text))
        });
        let lines = self.story().into_iter().chain(threads).map(Element::Entry);
        let look = [
            Element::ReadAloud(self.text(&self.cliff.environs.text)),
            Element::Stats(self.setting()),
        ];
        Section::new("environs", words("heading.opening"), lines.chain(look))
    }

    /// The look of the cliff and its story, less the hearsay.
    pub(super) fn brief_opening(self) -> Vec<Element> {
        let look = Element::Paragraph(self.text(&self.cliff.environs.text).aloud());
        let story = self.story().into_iter().filter(|line| line.id != "legend");
        std::iter::once(look)
            .chain(story.map(Element::Entry))
            .collect()
    }

    /// The alarm's steps, the patrols and the burden: what the referee keeps track of on every pitch.
    pub(super) fn alarm_box(self) -> Section {
        let Some(plot) = &self.cliff.plot else {
            return Section::default();
        };
        let mut lines = Vec::new();
        let mut heading = "heading.no-alarm";
        if !plot.alarm.is_empty() {
            heading = "heading.alarm";
            lines.push(self.brief(&self.alarm()));
        }
        lines.extend(plot.alarm.iter().zip(1..).map(|(step, number)| {
            let effects = self.sentences(step.effects.iter().map(|effect| self.effect(effect)));
            Text::join(" ", [self.told(&step.text, &step.secret), effects])
                .labelled(&format!("{number}."))
        }));
        lines.extend(plot.patrols.iter().map(|patrol| {
            self.brief(&self.patrol(patrol))
                .labelled(words("opening.patrol"))
        }));
        lines.extend(self.infiltration().iter().map(|rule| self.brief(rule)));
        // A descent's is among the rules of the rope.
        let burden = plot.burden.iter().filter(|_| !self.cliff.is_descent());
        lines.extend(burden.map(|burden| {
            self.brief(&self.burden(burden))
                .labelled(words("opening.burden"))
        }));
        Section {
            boxed: true,
            ..Section::new(
                "alarm",
                words(heading),
                lines.into_iter().map(Element::Paragraph),
            )
        }
    }
}
