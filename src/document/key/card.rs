//! The terse key: all that is needed to run the cliff, for one page.

use super::ways::{climbing, footing, room};
use super::{DOT, Key, id_link};
use crate::cliff::{Exit, GROUND, Pitch, Place, Prose, SUMMIT, Stance};
use crate::document::{Block, Document, Link, Row, Section, Table, Text, Voice};
use crate::grammar;
use crate::grammar::capitalised;
use crate::view::{self};

/// How much a draft leaves out. Each leaves out all that the one before does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    Nothing,
    /// All but one sentence at a quiet stance, and the ruled lines of the fall table.
    Colour,
    /// That sentence too, and what the topo shows: the routes, the kinds of stance and the ends of pitches.
    Quiet,
    /// The secrets of pitches and exits, which are marked as being in the key.
    Asides,
    /// The signs of encounters, and all but one sentence of what is read aloud.
    Signs,
    /// All but one sentence of each secret.
    Detail,
    /// Only the pitches and stances, which a big wall keys on later pages.
    Places,
}

#[derive(Clone, Copy)]
struct Draft<'a> {
    key: Key<'a>,
    cut: Cut,
}

impl Key<'_> {
    /// What the cliff is, why anyone would climb it, and by which routes.
    pub fn situation(self) -> Document {
        let blocks = Draft {
            key: self,
            cut: Cut::Nothing,
        }
        .situation();
        Document {
            sections: vec![Section::new("", "", blocks)],
            ..Document::default()
        }
    }

    /// The situation and the encounters, in a third of a page.
    pub fn synopsis(self) -> Document {
        let mut sections = self.situation().sections;
        let code = self
            .cliff
            .code
            .iter()
            .map(|code| Block::Stats(Text::from(code).labelled("Share code")));
        sections[0].blocks.extend(code);
        self.titled(sections.into_iter().chain([Section::new(
            "",
            "Encounters",
            self.encounter_blocks(false),
        )]))
    }

    /// Drafts of the terse key, from the fullest to the shortest.
    pub fn cards(self, with_situation: bool) -> impl Iterator<Item = Document> {
        let is_big = self.cliff.stances.iter().any(|stance| stance.terse);
        let cuts = [
            Cut::Nothing,
            Cut::Colour,
            Cut::Quiet,
            Cut::Asides,
            Cut::Signs,
            Cut::Detail,
            Cut::Places,
        ];
        let cuts = cuts
            .into_iter()
            .filter(move |cut| !is_big || *cut == Cut::Places);
        cuts.map(move |cut| Draft { key: self, cut }.document(with_situation))
    }
}

fn sentences(prose: &Prose) -> Vec<Prose> {
    grammar::sentences(&prose.0)
        .into_iter()
        .map(|sentence| sentence.trim_end().into())
        .collect()
}

fn first_sentence(prose: &Prose) -> Prose {
    sentences(prose).into_iter().next().unwrap_or_default()
}

impl Draft<'_> {
    fn drops(self, cut: Cut) -> bool {
        (cut..Cut::Places).contains(&self.cut)
    }

    fn document(self, with_situation: bool) -> Document {
        let (key, cliff, keyed) = (self.key, self.key.cliff, self.cut < Cut::Places);
        let mut stances = vec![self.end(GROUND, "Foot", &cliff.foot)];
        stances.extend(
            cliff
                .stances
                .iter()
                .filter(|_| keyed)
                .map(|stance| self.stance(stance)),
        );
        stances.push(self.end(SUMMIT, "Top", &cliff.summit));
        let head = ["No.", key.grade_noun(), "Min", "Pitch"];
        let pitches = Table::new(
            &head,
            cliff
                .pitches
                .iter()
                .filter(|_| keyed)
                .map(|pitch| self.pitch(pitch)),
        );
        let mut encounters = key.encounter_blocks(!self.drops(Cut::Signs));
        encounters.extend((0..cliff.creatures.len()).map(|number| key.stat_block(number)));
        let checklist = view::Section {
            paragraphs: vec![key.how_to_roll()],
            ..key.checklist()
        };
        let mut card = key.titled([
            Section::new(
                "",
                "",
                if with_situation {
                    self.situation()
                } else {
                    Vec::new()
                },
            ),
            Section::new("", "Stances", stances),
            Section::new("", "Pitches", [Block::Table(pitches)]),
            Section::new("", "Encounters", encounters),
            key.brief_weather(),
            self.rule(&checklist),
            self.rule(key.fall_table()),
        ]);
        card.subtitle = [card.subtitle, key.daylight()].join(DOT);
        card
    }

    /// A table of two columns is run into one paragraph when room is short, or when every row says the same.
    fn rule(self, rule: &view::Section) -> Section {
        let mut blocks = self.key.rule_blocks(rule);
        let alike = rule
            .rows
            .windows(2)
            .all(|pair| pair[0][1..] == pair[1][1..]);
        let is_run_in = rule.columns.len() == 2 && (alike || self.drops(Cut::Colour));
        if let Some(Block::Table(table)) = blocks.pop_if(|_| is_run_in) {
            let rows = table.rows.into_iter().map(|row| {
                let cells = row
                    .cells
                    .into_iter()
                    .take(if alike { 1 } else { usize::MAX })
                    .enumerate();
                Text::join(
                    "\u{a0}",
                    cells.map(|(n, cell)| {
                        if n == 0 {
                            cell.voiced(Voice::Strong)
                        } else {
                            cell
                        }
                    }),
                )
            });
            blocks.push(Block::Paragraph(Text::join(DOT, rows)));
        }
        Section::new("", &rule.heading, blocks)
    }

    /// A place goes by its id alone.
    fn text(self, prose: &Prose) -> Text {
        let mut text = self.key.text(prose);
        for run in &mut text.0 {
            if let Some(Link::Anchor(id)) = &run.link
                && run.words.ends_with(&format!("({id})"))
            {
                run.words.clone_from(id);
            }
        }
        text
    }

    /// A secret makes no sense without what it is the secret of, so the two stay together.
    fn told(self, text: &Prose, secret: &Prose) -> Text {
        let aloud = match secret.is_empty() {
            true if self.drops(Cut::Quiet) => Prose::default(),
            true if self.drops(Cut::Colour) => first_sentence(text),
            false if self.drops(Cut::Signs) => first_sentence(text),
            _ => text.clone(),
        };
        let secret = if self.drops(Cut::Detail) {
            first_sentence(secret)
        } else {
            secret.clone()
        };
        Text::join(
            " ",
            [self.text(&aloud).voiced(Voice::Aloud), self.text(&secret)],
        )
    }

    /// A lesser secret, which is about the last thing seen.
    fn aside(self, text: &Prose, secret: &Prose, id: &str) -> Text {
        match secret.is_empty() {
            true => Text::default(),
            false if self.drops(Cut::Asides) => Text::anchor("See the key", id) + ".",
            false => self.told(&sentences(text).pop().unwrap_or_default(), secret),
        }
    }

    fn situation(self) -> Vec<Block> {
        let (key, cliff) = (self.key, self.key.cliff);
        let (look, lure) = (&cliff.environs.text, &cliff.lure);
        let look = if self.drops(Cut::Quiet) {
            first_sentence(look)
        } else {
            look.clone()
        };
        let lure = Text::join(
            " ",
            [
                self.text(&lure.text).voiced(Voice::Aloud),
                self.text(&lure.secret),
            ],
        );
        let mut lines = vec![
            self.text(&look).voiced(Voice::Aloud),
            lure.labelled("Why climb."),
        ];
        lines.extend(cliff.pressure.iter().map(|pressure| {
            let told = [
                self.told(&pressure.text, &pressure.secret),
                key.text(&key.pressure(pressure)),
            ];
            Text::join(" ", told).labelled(&(capitalised(&pressure.name) + "."))
        }));
        let journeys = [
            ("Approach", &cliff.approach),
            ("Going round", &cliff.detour),
            ("Descent", &cliff.descent),
        ];
        let journeys = journeys
            .into_iter()
            .filter(|(_, journey)| journey.minutes > 0);
        lines.push(Text::join(
            DOT,
            journeys.map(|(name, way)| Text::from(view::duration(way.minutes)).labelled(name)),
        ));
        lines.extend(
            cliff
                .routes
                .iter()
                .filter(|_| !self.drops(Cut::Quiet))
                .map(|route| {
                    let line = Text::join(", ", route.pitches.iter().map(|id| id_link(id)));
                    Text::anchor(&route.name, &route.id).voiced(Voice::Strong)
                        + ": "
                        + key.route_facts(route)
                        + DOT
                        + line
                }),
        );
        lines.into_iter().map(Block::Paragraph).collect()
    }

    /// The topo shows the ways, so only those whose look is a lie are given.
    fn lies(self, id: &str, exits: &[Exit]) -> Text {
        let lying = exits.iter().filter(|exit| !exit.secret.is_empty());
        Text::join(
            " ",
            lying
                .map(|exit| id_link(&exit.pitch) + ": " + self.aside(&exit.text, &exit.secret, id)),
        )
    }

    fn pitch(self, pitch: &Pitch) -> Row {
        let key = self.key;
        let specials = pitch
            .specials
            .iter()
            .map(|special| (capitalised(&key.brief_special(special).0) + ".").into());
        let ends = id_link(&pitch.from) + "–" + id_link(&pitch.to) + ",";
        let told = [
            if self.drops(Cut::Quiet) {
                Text::default()
            } else {
                ends
            },
            format!("{} {}.", key.length(pitch.length_m), climbing(pitch)).into(),
            key.sentences(key.conditions(pitch).chain(specials)),
            self.aside(&pitch.text, &pitch.secret, &pitch.id),
        ];
        Row::from([
            id_link(&pitch.id).voiced(Voice::Strong),
            Text::strong(key.grade_numeral(pitch.grade)),
            crate::rules::pitch_minutes(pitch).to_string().into(),
            Text::join(" ", told),
        ])
    }

    fn stance(self, stance: &Stance) -> Block {
        let name =
            Text::join(" ", [id_link(&stance.id), (&stance.name).into()]).voiced(Voice::Strong);
        let kind = if self.drops(Cut::Quiet) {
            ""
        } else {
            footing(stance)
        };
        let facts = Text::join(", ", [kind, &room(stance)]);
        let told = match stance.stocked || stance.secret.is_empty() {
            true => self.told(&stance.text, &stance.secret),
            false => self.aside(&stance.text, &stance.secret, &stance.id),
        };
        let parts = [
            Text::from("(") + facts + ")",
            told,
            self.key.stance_rules(stance),
            self.lies(&stance.id, &stance.exits),
        ];
        Block::Paragraph(name + " " + Text::join(" ", parts))
    }

    fn end(self, id: &str, label: &str, place: &Place) -> Block {
        let name = Text::join(
            ": ",
            [Text::anchor(label, id), capitalised(&place.name).into()],
        )
        .voiced(Voice::Strong);
        Block::Paragraph(Text::join(
            " ",
            [
                name,
                self.told(&place.text, &place.secret),
                self.lies(id, &place.exits),
            ],
        ))
    }
}
