//! Three lines for each hex: what stands there and whose it is, what it costs to cross, and why to go on to another.

use super::region::massif_anchor;
use super::{Gazetteer, HEXES};
use crate::cliff::Stocking;
use crate::document::{Element, Entry, Section, Text};
use crate::generate::saga::{HexStory, Namer};
use crate::range::Listing;
use crate::range::listing::anchor;
use crate::range::words::{phrase, words};
use crate::recipe::{Landform, Tenure};
use crate::view::duration;
use crate::{Result, grammar};

/// A hex's part in its massif.
#[derive(Default)]
pub(super) struct PartInWords {
    pub claim: Text,
    pub errands: Text,
}

impl Gazetteer<'_> {
    pub(super) fn hexes(&self, listed: &[Listing], known: &[Listing]) -> Result<Section> {
        let range = self.range;
        let entry = |cliff: &Listing| {
            let about = range.talked_of(&range.mountains[cliff.at]);
            let there =
                known.binary_search_by_key(&about.coord, |known| range.mountains[known.at].coord);
            let rumour = self.rumour(cliff, there.map_or(cliff, |at| &known[at]))?;
            let part = self.part(cliff.at)?;
            let mut story = [part.claim, self.sights(cliff)];
            // What a power makes of another's site means nothing until the site is told.
            if cliff.stocking == Stocking::Full && cliff.tenure != Some(Tenure::Seat) {
                story.reverse();
            }
            let lines = vec![
                Text::join(" ", [self.look(cliff)].into_iter().chain(story)),
                self.crossing(cliff),
                Text::join(" ", [part.errands, rumour.labelled(words("label.rumour"))]),
            ];
            let id = anchor(&cliff.hex);
            let entry = Entry::new(&id, &cliff.hex, &cliff.name, [Element::List(lines)]);
            Ok(Element::Entry(entry))
        };
        let entries = listed.iter().map(entry).collect::<Result<Vec<_>>>()?;
        Ok(Section::new(HEXES, words("heading.hexes"), entries))
    }

    pub(super) fn part(&self, at: usize) -> Result<PartInWords> {
        let cliff = &self.range.mountains[at];
        let recipe = &cliff.recipe;
        // Another cliff that the referee has put in the hex has no part in the story.
        let is_its_own =
            (cliff.edited()).is_none_or(|it| it.origin.recipe.locale.hex == recipe.locale.hex);
        let Some(story) = HexStory::tell(recipe, self.tables)?.filter(|_| is_its_own) else {
            return Ok(PartInWords::default());
        };
        let namer = Namer::of(recipe, self.tables);
        let mut errands = Vec::new();
        for errand in &story.errands {
            let told = story.summary(&namer, errand, self.lore.cliff(at).unwrap_or_default())?;
            errands.push(match errand.starts_here {
                true => self
                    .said(&told.words.secret)
                    .labelled(words("label.errand")),
                false => {
                    let name = grammar::capitalised(&told.name);
                    let blanks = [("errand", &name as _), ("start", &errand.other as _)];
                    self.linked(&phrase("errand-ends", &blanks))
                        .labelled(words("label.errand-ends"))
                }
            });
        }
        Ok(PartInWords {
            claim: self.said(&story.claim),
            errands: Text::join(" ", errands),
        })
    }

    fn look(&self, cliff: &Listing) -> Text {
        let shape = match cliff.landform {
            Some(form) if form != Landform::Cliff => words(&format!("landform.{form}")).into(),
            _ => cliff.shape.called(cliff.climate),
        };
        let rock = phrase(
            "rock",
            &[
                ("height", &self.view.length(cliff.height_m.into())),
                ("rock", &cliff.rock),
                ("shape", &shape),
                ("climate", &cliff.climate),
                ("facing", &cliff.facing),
            ],
        );
        let mountain = &self.range.mountains[cliff.at];
        let massif = mountain.massif.zip(self.lore.massif_of(mountain));
        let massif = massif
            .map(|(number, lore)| Text::anchor(&lore.name, &massif_anchor(number)).sentence());
        let peak = self.lore.peak_over(mountain);
        let peak = peak.map(|peak| phrase("under-peak", &[("peak", &self.peak_called(peak))]));
        let edited = mountain.edited().map(|_| words("edited").to_owned());
        let facts = [Some(rock), peak, edited].into_iter().flatten();
        Text::join(" ", massif.into_iter().chain(facts.map(Text::from)))
    }

    fn sights(&self, cliff: &Listing) -> Text {
        let talk = &cliff.talk;
        if cliff.stocking == Stocking::Full && !talk.holder.is_empty() {
            let story = Text::join(" ", [&talk.legend, &talk.holder, &talk.lure]);
            return story.labelled(words("label.site"));
        }
        let label = match cliff.stocking {
            Stocking::Full => "label.site",
            _ => "label.of-note",
        };
        let dweller = match talk.dweller.as_str() {
            "" => String::new(),
            dweller => format!(" ({})", dweller.to_lowercase()),
        };
        let haunt = Text::from(talk.haunt.clone() + &dweller).sentence();
        let others = Vec::from_iter(
            talk.others
                .iter()
                .map(|name| grammar::within_sentence(name)),
        );
        let others =
            (!others.is_empty()).then(|| phrase("also", &[("places", &others.join(", "))]));
        let sights = [
            haunt,
            (&talk.sight).into(),
            others.unwrap_or_default().into(),
        ];
        Text::join(" ", sights).labelled(words(label))
    }

    fn crossing(&self, cliff: &Listing) -> Text {
        let [approach, climb, descent, detour] = [
            cliff.approach_min,
            cliff.climb_min,
            cliff.descent_min,
            cliff.detour_min,
        ]
        .map(duration);
        let grade = self.view.grade(cliff.crux_grade);
        let parts = [
            ("label.approach", format!("{approach}.")),
            (
                "label.climb",
                phrase("climb", &[("time", &climb), ("route", &cliff.route)]),
            ),
            (
                "label.crux",
                phrase("crux", &[("pitch", &cliff.crux), ("grade", &grade)]),
            ),
            ("label.descent", format!("{descent}.")),
            ("label.detour", format!("{detour}.")),
        ];
        // A descent ends where it began.
        let is_due =
            |(label, _): &(&str, String)| *label != "label.descent" || cliff.descent_min > 0;
        let parts = parts.into_iter().filter(is_due);
        Text::join(
            " ",
            parts.map(|(label, text)| Text::from(text).labelled(words(label))),
        )
    }
}
