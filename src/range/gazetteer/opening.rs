//! The first page, which a referee can run the region from: each massif's powers and encounters, the passes, and rumours.

use super::Gazetteer;
use super::region::{Region, background_anchor, massif_anchor};
use crate::document::{Element, Section, Text, TextGrid};
use crate::generate::saga::fitting;
use crate::range::words::{counted, phrase, words};
use crate::recipe::{Going, Landform, Tenure};
use crate::view::duration;
use crate::{Result, grammar};

/// The sides of a massif's encounter die, and of that of one with fewer cliffs than `SMALL`.
const ENCOUNTERS: usize = 6;
const FEW_ENCOUNTERS: usize = 4;
const SMALL: usize = 12;
/// The rumours take the first of these dice that gives each massif one, and some a second.
const RUMOUR_DICE: [usize; 4] = [6, 8, 10, 12];

/// A table to roll on.
fn numbered(title: &str, results: Vec<Text>) -> Element {
    let die = phrase("die", &[("sides", &results.len())]);
    let row = |(n, result): (u8, Text)| [n.to_string().into(), result];
    Element::Grid(TextGrid::new(
        &[&die, words(title)],
        (1..).zip(results).map(row),
    ))
}

impl<'a> Gazetteer<'a> {
    pub(super) fn opening(&self, regions: &[Region<'a>]) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        for region in regions {
            let elements = [
                Element::Paragraph(self.at_a_glance(region)),
                Element::List(self.aims(region)),
                self.encounters(region)?,
            ];
            let id = massif_anchor(region.number);
            sections.push(Section::new(&id, &region.story.name, elements));
        }
        let passes = self.passes(regions);
        sections.push(Section::new("passes", words("heading.passes"), [passes]));
        let rumours = self.hearsay(regions)?;
        sections.push(Section::new("rumours", words("heading.rumours"), rumours));
        Ok(sections)
    }

    /// Its size and its great peak, and its old cause, and what everyone knows of its quarrel.
    fn at_a_glance(&self, region: &Region) -> Text {
        let cliffs = counted("cliff", region.massif.cliffs.len());
        let size = match &region.lore.peak {
            Some(peak) => {
                let called = self.peak_called(peak);
                phrase(
                    "size-and-peak",
                    &[("cliffs", &cliffs), ("peak", &called), ("hex", &peak.hex)],
                )
            }
            None => cliffs,
        };
        let story = &region.story;
        let quarrel = Some(&story.quarrel).filter(|_| region.powers() > 0);
        let quarrel = quarrel.map(|quarrel| self.said(&quarrel.words.text).aloud());
        let cause = Text::anchor(
            grammar::within_sentence(&story.cause.name),
            &background_anchor(region.number),
        );
        let facts = [
            self.linked(&size),
            Text::from(words("marked-by")) + " " + cause,
        ]
        .map(Text::sentence);
        Text::join(" ", facts.into_iter().chain(quarrel))
    }

    fn aims(&self, region: &Region) -> Vec<Text> {
        let mut lines = Vec::new();
        for (place, power) in region.story.powers[..region.powers()].iter().enumerate() {
            let seat = region.massif.seats.get(place);
            let key = seat.map_or("power.landless", |_| "power.seated");
            let seat = seat.map(|seat| self.called(*seat)).unwrap_or_default();
            let chief = power.called("chief");
            let line = phrase(
                key,
                &[("chief", &chief), ("seat", &seat), ("aim", &power.aim)],
            );
            lines.push(self.said(&line.into()).labelled(&power.label()));
        }
        lines
    }

    /// The old cause's own encounter comes last. The massifs take the others in turn.
    fn encounters(&self, region: &Region<'a>) -> Result<Element> {
        const TABLE: &str = "massif-encounter";
        let is_small = region.massif.cliffs.len() < SMALL;
        let wanted = if is_small { FEW_ENCOUNTERS } else { ENCOUNTERS };
        let rows = fitting(&mut self.roller(region, None, 0), TABLE)?;
        let (own, common): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.when.belongs());
        let mut common = region.story.deal.shuffled(TABLE, common);
        let first = region.number * (ENCOUNTERS - 1) % common.len().max(1);
        common.rotate_left(first);
        let mut results = Vec::new();
        for row in own.into_iter().chain(common) {
            if results.len() < wanted {
                results.extend(self.told_in_turn(region, row, results.len())?);
            }
        }
        results.reverse();
        Ok(numbered("column.encounter", results))
    }

    /// The massifs take turns, and no row comes twice.
    fn hearsay(&self, regions: &[Region<'a>]) -> Result<Option<Element>> {
        const TABLE: &str = "massif-rumour";
        let Some(first) = regions.first() else {
            return Ok(None);
        };
        let [.., most] = RUMOUR_DICE;
        let die = RUMOUR_DICE
            .into_iter()
            .find(|sides| *sides > regions.len() + 1);
        let rows = fitting(&mut self.roller(first, None, 0), TABLE)?;
        let mut rows = first.story.deal.shuffled(TABLE, rows);
        let mut results = Vec::new();
        let turns = (0..most).flat_map(|turn| regions.iter().map(move |region| (turn, region)));
        for (turn, region) in turns {
            if results.len() == die.unwrap_or(most) {
                break;
            }
            for at in 0..rows.len() {
                if let Some(told) = self.told_in_turn(region, rows[at], turn)? {
                    let massif = Text::anchor(&region.story.name, &massif_anchor(region.number));
                    results.push(massif + ": " + told);
                    rows.remove(at);
                    break;
                }
            }
        }
        Ok(Some(numbered("column.rumour", results)))
    }

    /// A row for each keeper of passes, with its toll, and what going round each pass costs.
    fn passes(&self, regions: &[Region]) -> Element {
        let mut rows = Vec::<(String, Vec<Text>)>::new();
        let mut unkept = Vec::new();
        for region in regions {
            for &at in &region.massif.cliffs {
                let cliff = &self.range.mountains[at];
                if cliff.landform() != Landform::Pass {
                    continue;
                }
                let claim = cliff.claim().filter(|claim| claim.tenure != Tenure::Wild);
                let power =
                    claim.and_then(|it| region.story.powers.get(usize::from(it.sides.power)));
                let Some(power) = power else {
                    unkept.push(self.way_through(at));
                    continue;
                };
                let [name, toll] = ["holders", "toll"].map(|name| power.called(name));
                let keeper = phrase("kept.toll", &[("power", &name), ("toll", &toll)]);
                match rows.iter_mut().find(|(known, _)| *known == keeper) {
                    Some((_, passes)) => passes.push(self.way_through(at)),
                    None => rows.push((keeper, vec![self.way_through(at)])),
                }
            }
        }
        rows.extend((!unkept.is_empty()).then(|| (words("kept.wild").into(), unkept)));
        let cells = |(keeper, passes): (String, _)| {
            [self.said(&keeper.into()), Text::join("; ", passes)].map(Text::capitalised)
        };
        let head = ["column.kept", "column.passes"].map(words);
        Element::Grid(TextGrid::new(&head, rows.into_iter().map(cells)))
    }

    /// "Raven Gap (0307), 2 days".
    pub(super) fn way_through(&self, at: usize) -> Text {
        let round = self.range.mountains[at].part().map(|part| part.round);
        let round = round.unwrap_or_default();
        let key = match round.going {
            Going::Barred => "round.barred",
            _ => "round.open",
        };
        let time = duration(u32::from(round.hours) * 60);
        self.linked(&phrase(
            key,
            &[("cliff", &self.called(at)), ("time", &time)],
        ))
    }
}
