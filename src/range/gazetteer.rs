//! Three lines for each hex: what stands there, what it costs to cross, and what is said of another.

use std::sync::LazyLock;

use super::listing::{anchor, wording};
use super::{Listing, Range};
use crate::cliff::Stocking;
use crate::document::{Document, Element, Entry, Section, Text};
use crate::system::{Blanks, Words, fill_blanks};
use crate::view::duration;
use crate::{Presentation, Result, Tables, View};

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    toml::from_str(include_str!("../../tables/range/words.toml")).expect("every gazetteer reads it")
});

fn words(key: &str) -> &'static str {
    &WORDS.0[key]
}

fn phrase(key: &str, blanks: &Blanks) -> String {
    fill_blanks(words(key), blanks)
}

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
                rumour.labelled(words("label.rumour")),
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
                words("title"),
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
        words("label.site")
    } else {
        words("label.of-note")
    };
    let rock = phrase(
        "rock",
        &[
            ("height", &height),
            ("rock", &cliff.rock),
            ("shape", &shape),
            ("climate", &cliff.climate),
            ("facing", &cliff.facing),
        ],
    );
    Text::join(
        " ",
        [
            rock.into(),
            sights.labelled(label),
            match cliff.code.as_str() {
                "" => words("edited").into(),
                code => phrase("code", &[("code", &code)]).into(),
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
    let grade = view.grade(cliff.crux_grade);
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
    Text::join(
        " ",
        parts.map(|(label, text)| Text::from(text).labelled(words(label))),
    )
}
