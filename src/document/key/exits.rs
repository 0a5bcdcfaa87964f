//! The ways off a place. An exit carries its pitch, and the way back along that pitch is a few words.

use super::routes::time_or_never;
use super::{DOT, Homes, Key, id_link};
use crate::cliff::{Direction, Exit, Feature, Formation, Pitch, Special, Steepness, along};
use crate::document::wording::{find, phrase, words};
use crate::document::{Element, Entry, ExitLine, Text};
use crate::order::Order;
use crate::rules::{self, PitchTime};
use crate::view::duration;

/// A pitch this many times longer than the straight line between its ends gives both lengths.
const WINDING: f64 = 1.25;

/// Whether a party that starts it at this place loses height, and does not just traverse.
pub(super) fn goes_down(pitch: &Pitch, start: &str) -> bool {
    let (mut from, mut to) = pitch.ends();
    if start == pitch.to {
        std::mem::swap(&mut from, &mut to);
    }
    Direction::between(from, to).is_down()
}

pub(super) fn bearing(direction: Direction) -> Text {
    find("direction", direction.word())
        .unwrap_or(direction.word())
        .into()
}

fn is_set_time(special: &Special) -> bool {
    matches!(special, Special::Duration { .. })
}

fn is_footing(special: &Special) -> bool {
    *special == Special::Treacherous
}

impl<'a> Key<'a> {
    /// Each exit of a place, with its pitch.
    pub(super) fn ways_off(
        self,
        place: &str,
    ) -> impl Iterator<Item = (&'a Exit, &'a Pitch)> + use<'a> {
        let cliff = self.0.cliff;
        let exits = cliff.exits(place).iter();
        exits.filter_map(|exit| Some((exit, cliff.pitch(&exit.pitch)?)))
    }

    /// The ways on, then the ways back.
    pub(super) fn exits(self, place: &str, homes: &Homes) -> Element {
        let lines = self.ways_off(place).map(|(exit, pitch)| {
            let is_back = homes.home(pitch) != place;
            let text = if is_back {
                self.way_back(exit, pitch)
            } else {
                self.way_on(exit, pitch)
            };
            ExitLine {
                direction: exit.direction,
                is_back,
                text,
            }
        });
        let mut lines = Vec::from_iter(lines);
        lines.extend(self.escapes_to(place));
        lines.order_by_key(|line| line.is_back);
        Element::Exits(lines)
    }

    /// The ways back on to the pitches that a climber can leave for this stance.
    fn escapes_to(self, place: &str) -> Vec<ExitLine> {
        let Some(stance) = self.cliff.stance(place) else {
            return Vec::new();
        };
        let pitches = self.cliff.pitches.iter();
        let specials =
            pitches.flat_map(|pitch| pitch.specials.iter().map(move |special| (pitch, special)));
        let lines = specials.filter_map(|(pitch, special)| match special {
            Special::Escape { to, share, grade } if to == place => {
                let (joint, _) = along(&pitch.line, *share);
                let direction = Direction::between(stance.at(), joint);
                let blanks = [
                    ("direction", bearing(direction)),
                    ("distance", self.length(stance.at().distance(joint)).into()),
                    ("pitch", id_link(&pitch.id)),
                    ("grade", self.grade(*grade).into()),
                ];
                let text = phrase("exit.rejoin", &blanks).sentence();
                Some(ExitLine {
                    direction,
                    is_back: true,
                    text,
                })
            }
            _ => None,
        });
        lines.collect()
    }

    fn way_on(self, exit: &Exit, pitch: &Pitch) -> Text {
        let facts =
            self.heading(exit).capitalised() + ": " + self.pitch_facts(exit, pitch, None) + ".";
        Text::join(
            " ",
            [
                Text::target(&pitch.id),
                facts,
                self.pitch_notes(exit, pitch),
            ],
        )
    }

    /// "up and left 18 m to S4".
    fn heading(self, exit: &Exit) -> Text {
        let blanks = [
            ("direction", bearing(exit.direction)),
            ("distance", self.length(exit.distance_m).into()),
            ("to", id_link(&exit.to)),
        ];
        phrase("exit.heading", &blanks)
    }

    /// "Down 18 m to S4 (P7)."
    pub(super) fn way_back(self, exit: &Exit, pitch: &Pitch) -> Text {
        let mut notes = vec![id_link(&pitch.id)];
        if pitch.hidden {
            notes.push(words("exit.hidden-brief").into());
        }
        if pitch.specials.contains(&Special::OneWay) && exit.to == pitch.from {
            notes.push(words("exit.one-way").into());
        }
        let way = self.heading(exit).capitalised() + " (" + Text::join(", ", notes) + ").";
        Text::join(" ", [way, self.seen(exit, pitch)])
    }

    /// The typical party's time on a pitch, by this exit.
    pub(super) fn time(self, exit: &Exit, pitch: &Pitch) -> Option<PitchTime> {
        rules::pitch_time_from(self.0, pitch, pitch.beyond(&exit.to))
    }

    /// "The Fold, corner, loose, Grade 2, 25 min". A name that it shares with the pitch `before` is not said again.
    pub(super) fn pitch_facts(self, exit: &Exit, pitch: &Pitch, before: Option<&Pitch>) -> Text {
        let mut facts = self.rock(pitch);
        // A pitch may carry its formation's name.
        if !facts.iter().any(|fact| fact.plain() == pitch.name) {
            facts.insert(0, Text::from(&pitch.name));
        }
        let formation = self.formation(pitch);
        if let Some((_, shared)) =
            formation.filter(|_| before.is_some_and(|before| self.formation(before) == formation))
        {
            facts.retain(|fact| fact.plain() != shared.name);
        }
        facts.extend(self.brief_footing(pitch).map(Text::from));
        let is_climbed = pitch.kind.is_climbing() && !self.is_abseil(exit, pitch);
        if is_climbed && goes_down(pitch, pitch.beyond(&exit.to)) {
            facts.push(words("exit.down-climb").into());
        }
        if pitch.length_m > exit.distance_m * WINDING {
            facts.push(phrase(
                "exit.length",
                &[("length", self.length(pitch.length_m).into())],
            ));
        }
        facts.push(Text::strong(self.grade(pitch.grade)));
        let minutes = self.time(exit, pitch).map(|time| time.party_min);
        let time = self
            .both_ways(exit, pitch)
            .unwrap_or(time_or_never(minutes));
        facts.push(
            match minutes.is_some()
                && pitch.specials.iter().any(is_set_time)
                && !self.is_abseil(exit, pitch)
            {
                true => phrase("exit.always", &[("time", time)]),
                false => time,
            },
        );
        Text::join(", ", facts)
    }

    /// The formation that a pitch follows, and its index.
    fn formation(self, pitch: &Pitch) -> Option<(usize, &'a Formation)> {
        let mut formations = self.0.cliff.formations.iter().enumerate();
        formations.find(|(_, formation)| {
            formation.pitches.contains(&pitch.id) && !formation.name.is_empty()
        })
    }

    /// What is climbed. A formation's name stands for its feature.
    fn rock(self, pitch: &Pitch) -> Vec<Text> {
        let followed = self.formation(pitch);
        let mut rock =
            Vec::from_iter(followed.map(|(index, formation)| {
                Text::anchor(&formation.name, &self.formation_id(index))
            }));
        if !pitch.kind.is_climbing() {
            rock.push(pitch.kind.word().into());
            return rock;
        }
        if followed.is_none_or(|(_, formation)| formation.feature != pitch.feature) {
            rock.push(pitch.feature.word().into());
        }
        let goes_without_saying = matches!(
            (pitch.steepness, pitch.feature),
            (Steepness::Steep, _)
                | (Steepness::Slabby, Feature::Slab | Feature::Stair)
                | (Steepness::Overhanging, Feature::Roof)
        );
        let is_described = followed.is_some() && pitch.steepness == Steepness::Slabby;
        rock.extend((!goes_without_saying && !is_described).then(|| pitch.steepness.word().into()));
        rock
    }

    /// How a pitch looks from here, what it is like to climb, and its rules in brief.
    pub(super) fn pitch_notes(self, exit: &Exit, pitch: &Pitch) -> Text {
        let seen = self.seen(exit, pitch);
        let mut climbed = self.told(&pitch.text, &pitch.secret);
        let is_honest = !pitch.hidden && exit.secret.is_empty();
        // What it is really like must not be read out with a look that lies.
        if !pitch.text.is_empty() && !is_honest {
            climbed = Text::from(words("exit.on-it")) + " " + climbed;
        }
        // A set time and the footing are among its facts already.
        let specials = pitch.specials.iter();
        let specials = specials.filter(|special| !is_set_time(special) && !is_footing(special));
        let specials = specials.map(|special| self.brief(&self.brief_special(special)).sentence());
        let hidden = Text::strong(if pitch.hidden {
            words("exit.hidden")
        } else {
            ""
        });
        // An honest exit says where the pitch leads, which follows what it is like.
        let [first, second] = if is_honest {
            [climbed, seen]
        } else {
            [seen, climbed]
        };
        let notes = [hidden, first, second, self.conditions(pitch)];
        Text::join(" ", notes.into_iter().chain(specials))
    }

    fn conditions(self, pitch: &Pitch) -> Text {
        self.sentences(
            pitch
                .conditions
                .iter()
                .map(|condition| self.condition(condition)),
        )
    }

    /// Of a hidden way, only a tell is read aloud. Words with no secret after them may give it away, and are not.
    fn seen(self, exit: &Exit, pitch: &Pitch) -> Text {
        if pitch.hidden && exit.secret.is_empty() {
            self.text(&exit.text)
        } else {
            self.told(&exit.text, &exit.secret)
        }
    }

    /// A pitch as an entry of its own: its rules in full, and the way along it from each end.
    pub(super) fn lone_pitch(self, pitch: &Pitch, homes: &Homes) -> Entry {
        let home = homes.home(pitch);
        let ends = [home, pitch.beyond(home)].map(|place| {
            let exit = self
                .cliff
                .exits(place)
                .iter()
                .find(|exit| exit.pitch == pitch.id)?;
            Some((place, exit))
        });
        let facts = ends[0].map(|(_, exit)| {
            let unnamed = Pitch {
                name: String::new(),
                ..pitch.clone()
            };
            let leader = self
                .time(exit, pitch)
                .filter(|_| self.both_ways(exit, pitch).is_none())
                .filter(|time| time.leader_min < time.party_min)
                .map(|time| phrase("exit.leader", &[("time", duration(time.leader_min).into())]));
            Text::join(
                DOT,
                [
                    self.pitch_facts(exit, &unnamed, None).capitalised(),
                    leader.unwrap_or_default(),
                ],
            )
        });
        let specials = pitch.specials.iter().filter(|special| !is_footing(special));
        let rules = [
            self.text(&pitch.secret),
            Text::strong(if pitch.hidden {
                words("exit.hidden")
            } else {
                ""
            }),
            self.sentences(self.footing(pitch)),
            self.conditions(pitch),
            self.sentences(specials.map(|special| self.special(special))),
        ];
        let ways = ends.into_iter().flatten().map(|(place, exit)| {
            let from = phrase("exit.from", &[("place", id_link(place))]);
            let line = [from, self.heading(exit) + ".", self.seen(exit, pitch)];
            ExitLine {
                direction: exit.direction,
                is_back: place != home,
                text: Text::join(" ", line),
            }
        });
        let elements = [
            Element::Stats(facts.unwrap_or_else(|| self.grade(pitch.grade).into())),
            Element::ReadAloud(self.text(&pitch.text)),
            Element::Paragraph(Text::join(" ", rules)),
            Element::Exits(ways.collect()),
        ];
        Entry::new(&pitch.id, &pitch.id, &pitch.name, elements)
    }
}
