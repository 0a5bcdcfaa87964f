//! Three lines for each hex: what stands there, what it costs to cross, and what is said of another.

use super::listing::{anchor, wording};
use super::{Listing, Range};
use crate::cliff::Stocking;
use crate::document::{Document, Element, Entry, Section, Text};
use crate::view::duration;
use crate::{Presentation, Result, Tables, View};

impl Range {
    /// `listed` are the hexes to describe. `known` are those and the ones that their rumours are about, in order.
    pub fn gazetteer(
        &self,
        listed: &[Listing],
        known: &[Listing],
        tables: &Tables,
        shown: Presentation,
    ) -> Result<Document> {
        let view = wording(shown);
        let entry = |cliff: &Listing| {
            let about = self.talked_of(&self.mountains[cliff.at]);
            let there =
                known.binary_search_by_key(&about.coord, |known| self.mountains[known.at].coord);
            let rumour = self.rumour(cliff, there.map_or(cliff, |at| &known[at]), tables, view)?;
            let lines = vec![
                look(cliff, view),
                crossing(cliff, view),
                rumour.labelled("Rumour."),
            ];
            Ok(Element::Entry(Entry::new(
                &anchor(&cliff.hex),
                &cliff.hex,
                &cliff.name,
                [Element::List(lines)],
            )))
        };
        Ok(Document {
            title: self.title.clone(),
            subtitle: self.byline(),
            code: None,
            sections: vec![Section::new(
                "gazetteer",
                "Gazetteer",
                listed.iter().map(entry).collect::<Result<Vec<_>>>()?,
            )],
        })
    }
}

fn look(cliff: &Listing, view: View) -> Text {
    let height = view.length(cliff.height_m.into());
    let shape = cliff.shape.called(cliff.climate);
    let talk = &cliff.talk;
    let dweller = if talk.dweller.is_empty() {
        String::new()
    } else {
        format!(" ({})", talk.dweller.to_lowercase())
    };
    let sights = Text::join(". ", [&talk.landmark, &(talk.haunt.clone() + &dweller)]);
    let sights = if sights.is_empty() {
        sights
    } else {
        Text::join(" ", [sights + ".", (&talk.sight).into()])
    };
    let label = if cliff.stocking == Stocking::Full {
        "Adventure site:"
    } else {
        "Of note:"
    };
    let rock = format!(
        "{height} {} {shape}, {}, facing {}.",
        cliff.rock, cliff.climate, cliff.facing
    );
    Text::join(
        " ",
        [
            rock.into(),
            sights.labelled(label),
            match cliff.code.as_str() {
                "" => "Edited.".into(),
                code => format!("Code {code}").into(),
            },
        ],
    )
}

fn crossing(cliff: &Listing, view: View) -> Text {
    let [approach, climb, descent, detour] = [
        cliff.approach_min,
        cliff.climb_min,
        cliff.descent_min,
        cliff.detour_min,
    ]
    .map(duration);
    let parts = [
        ("Approach", format!("{approach}.")),
        ("Climb", format!("{climb} by {}.", cliff.route)),
        (
            "Crux",
            format!("{}, {}.", cliff.crux, view.grade(cliff.crux_grade)),
        ),
        ("Descent", format!("{descent}.")),
        ("Detour", format!("{detour}.")),
    ];
    Text::join(
        " ",
        parts.map(|(label, words)| Text::from(words).labelled(label)),
    )
}
