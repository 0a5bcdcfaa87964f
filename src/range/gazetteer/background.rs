//! What lies behind a massif's first-page entry: the truth of its past and its quarrel, its powers' tolls and
//! fighters, its great peak, its towns and its rivers.

use super::Gazetteer;
use super::region::{Region, background_anchor};
use crate::document::{Element, Section, Text};
use crate::generate::saga::{Chapter, Power, QUARRELLING};
use crate::range::words::{counted, phrase, words};
use crate::recipe::{Landform, Sides};
use crate::tables::{Scope, if_any};
use crate::{Result, grammar};

impl<'a> Gazetteer<'a> {
    pub(super) fn background(&self, region: &Region<'a>) -> Result<Section> {
        let story = &region.story;
        let mut elements = vec![self.chapter(&story.cause)];
        if region.powers() > 0 {
            elements.push(self.chapter(&story.quarrel));
            elements.push(Element::List(self.powers(region)?));
        }
        elements.extend([
            Element::Paragraph(self.great_peak(region)),
            Element::Paragraph(self.towns(region)),
            Element::Paragraph(self.rivers(region)),
        ]);
        let id = background_anchor(region.number);
        let massif = grammar::within_sentence(&story.name);
        let title = phrase("heading.background", &[("massif", &massif)]);
        Ok(Section::new(&id, &title, elements))
    }

    fn chapter(&self, chapter: &Chapter) -> Element {
        let words = self.passage(&chapter.words);
        Element::Paragraph(words.labelled(&format!("{}.", chapter.name)))
    }

    fn powers(&self, region: &Region<'a>) -> Result<Vec<Text>> {
        let Region { massif, story, .. } = region;
        let mut lines = Vec::new();
        for (place, power) in (0..).zip(&story.powers[..region.powers()]) {
            let is_its = |at: &&usize| {
                let claim = self.range.mountains[**at].claim();
                claim.is_some_and(|claim| claim.sides.power == place)
            };
            let cliffs = counted("cliff", massif.cliffs.iter().filter(is_its).count());
            let [badge, toll] = ["badge", "toll"].map(|name| power.called(name));
            let facts = phrase(
                "power.facts",
                &[("cliffs", &cliffs), ("badge", &badge), ("toll", &toll)],
            );
            let mut line = vec![self.said(&facts.into())];
            if place > QUARRELLING.rival {
                let sides = Sides {
                    power: place,
                    rival: QUARRELLING.power,
                };
                let stake = story.chapter(&mut self.roller(region, Some(sides), 0), "massif-third");
                line.push(self.said(&stake?.words.secret));
            }
            line.push(self.rank_and_file(region, power)?);
            lines.push(Text::join(" ", line).labelled(&power.label()));
        }
        Ok(lines)
    }

    fn rank_and_file(&self, region: &Region<'a>, power: &Power<'a>) -> Result<Text> {
        let mut roller = self.roller(region, None, 0);
        let Some(id) = power.creature() else {
            return Ok(Text::default());
        };
        let Some((row, _)) = roller.creature(id)? else {
            return Ok(Text::default());
        };
        let dice = &mut region.story.deal.dice(id);
        let name = roller.say(&row.fields().name, &Scope::default(), &Vec::new(), dice);
        Ok(if_any(name)?.map_or_else(Text::default, |name| {
            let stats = self
                .view
                .stat_line(&row.fields().creature(id.clone(), &name));
            Text::strong(format!("{name}:")) + " " + Text::from(stats).sentence()
        }))
    }

    fn great_peak(&self, region: &Region) -> Text {
        let Some((peak, lore)) = region.massif.peak.as_ref().zip(region.lore.peak.as_ref()) else {
            return Text::default();
        };
        let blanks = [
            ("peak", &self.peak_called(lore) as _),
            ("cliff", &self.called(peak.cliff) as _),
            ("code", &lore.code as _),
        ];
        (self.linked(&phrase("great-peak", &blanks))).labelled(words("label.great-peak"))
    }

    fn rivers(&self, region: &Region) -> Text {
        let is_on_river = |at: &&usize| {
            matches!(
                self.range.mountains[**at].landform(),
                Landform::Gorge | Landform::Fall
            )
        };
        let cliffs = region.massif.cliffs.iter().filter(is_on_river);
        let ways = Text::join("; ", cliffs.map(|at| self.way_through(*at)));
        ways.sentence().labelled(words("label.rivers"))
    }

    fn towns(&self, region: &Region) -> Text {
        let towns = self.towns_of(region).into_iter();
        let towns = Text::join(", ", towns.map(|(hex, name)| format!("{name} ({hex})")));
        towns.sentence().labelled(words("label.towns"))
    }
}
