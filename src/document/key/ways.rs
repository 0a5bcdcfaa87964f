//! Pitches and stances. On a big wall, the lesser ones are terse rows.

use super::{DOT, Key, id_link};
use crate::cliff::{
    Exit, Feature, GROUND, Pitch, Place, Prose, SUMMIT, Stance, StanceKind, Steepness,
};
use crate::document::{Block, Entry, Row, Section, Table, Text, Voice};
use crate::grammar::capitalised;
use crate::rules;
use crate::view::duration;

const HIDDEN: &str = "Hidden until found.";
/// A top-out this far below the highest point does not look like one.
const SHOULDER_M: f64 = 5.0;

impl Key<'_> {
    pub(super) fn pitches(self) -> Section {
        let is_lesser = |id: &str| self.cliff.stance(id).is_none_or(|stance| stance.terse);
        let is_big = self.cliff.stances.iter().any(|stance| stance.terse);
        let is_terse = |pitch: &&Pitch| is_big && is_lesser(&pitch.from) && is_lesser(&pitch.to);
        let (terse, full): (Vec<_>, Vec<_>) = self.cliff.pitches.iter().partition(is_terse);
        let rows = terse.into_iter().map(|pitch| {
            let told = [
                self.pitch_facts(pitch) + ".",
                self.text(&pitch.text).voiced(Voice::Aloud),
                self.pitch_secret(pitch).aside(),
            ];
            terse_row(&pitch.id, &pitch.name, told)
        });
        let table = Block::Table(Table::new(&["No.", "Pitch"], rows));
        Section::new(
            "pitches",
            "Pitches",
            full.into_iter()
                .map(|pitch| self.pitch(pitch))
                .chain([table]),
        )
    }

    fn pitch_facts(self, pitch: &Pitch) -> Text {
        let facts = [
            Text::strong(self.grade(pitch.grade)),
            self.length(pitch.length_m).into(),
            climbing(pitch).into(),
            id_link(&pitch.from) + " to " + id_link(&pitch.to),
            duration(rules::pitch_minutes(pitch)).into(),
        ];
        Text::join(DOT, facts)
    }

    fn pitch(self, pitch: &Pitch) -> Block {
        let blocks = [
            Block::Stats(self.pitch_facts(pitch)),
            Block::ReadAloud(self.text(&pitch.text)),
            Block::Secret(self.pitch_secret(pitch)),
        ];
        Block::Entry(Entry::new(&pitch.id, &pitch.id, &pitch.name, blocks))
    }

    fn pitch_secret(self, pitch: &Pitch) -> Text {
        let specials = pitch.specials.iter().map(|special| self.special(special));
        self.sentences(
            [pitch.secret.clone()]
                .into_iter()
                .chain(self.conditions(pitch))
                .chain(specials),
        )
    }

    pub(super) fn conditions(self, pitch: &Pitch) -> impl Iterator<Item = Prose> {
        let hidden = pitch.hidden.then(|| HIDDEN.into());
        hidden.into_iter().chain(
            pitch
                .conditions
                .iter()
                .map(move |condition| self.condition(condition)),
        )
    }

    pub(super) fn stances(self) -> Section {
        let (terse, full): (Vec<_>, Vec<_>) =
            self.cliff.stances.iter().partition(|stance| stance.terse);
        let rows = terse.into_iter().map(|stance| {
            let secret =
                Text::join(" ", [self.text(&stance.secret), self.stance_rules(stance)]).aside();
            let about = [
                self.stance_facts(stance) + ".",
                self.text(&stance.text).voiced(Voice::Aloud),
                secret,
            ];
            terse_row(
                &stance.id,
                &stance.name,
                about
                    .into_iter()
                    .chain(stance.exits.iter().map(|exit| self.exit(exit))),
            )
        });
        let mut blocks = vec![self.end(GROUND, "Foot", &self.cliff.foot)];
        blocks.extend(full.into_iter().map(|stance| self.stance(stance)));
        blocks.push(Block::Table(Table::new(&["No.", "Stance"], rows)));
        blocks.push(self.end(SUMMIT, "Top", &self.cliff.summit));
        Section::new("stances", "Stances", blocks)
    }

    fn stance(self, stance: &Stance) -> Block {
        let mut blocks = vec![
            Block::Stats(self.stance_facts(stance)),
            Block::ReadAloud(self.text(&stance.text)),
            Block::Secret(Text::join(
                " ",
                [self.text(&stance.secret), self.stance_rules(stance)],
            )),
        ];
        blocks.extend(self.present(&stance.creatures));
        blocks.push(self.exits(&stance.exits));
        Block::Entry(Entry::new(&stance.id, &stance.id, &stance.name, blocks))
    }

    fn end(self, id: &str, label: &str, place: &Place) -> Block {
        let shoulders = (id == SUMMIT).then(|| self.shoulders()).flatten();
        let blocks = shoulders
            .into_iter()
            .chain(self.told(&place.text, &place.secret))
            .chain(self.present(&place.creatures));
        Block::Entry(Entry::new(
            id,
            label,
            &capitalised(&place.name),
            blocks.chain([self.exits(&place.exits)]),
        ))
    }

    /// The pitches that meet the skyline well short of the highest point.
    fn shoulders(self) -> Option<Block> {
        let is_short = |pitch: &&Pitch| {
            pitch.to == SUMMIT && pitch.ends().1.y < self.cliff.rock.top.y - SHOULDER_M
        };
        let short = Text::join(
            ", ",
            self.cliff
                .pitches
                .iter()
                .filter(is_short)
                .map(|pitch| id_link(&pitch.id)),
        );
        (!short.is_empty()).then(|| {
            Block::Stats(Text::from("An easy scramble behind the skyline from the end of ") + short)
        })
    }

    fn stance_facts(self, stance: &Stance) -> Text {
        let height = format!("{} up", self.length(stance.y_m));
        Text::join(DOT, [capitalised(footing(stance)), height, room(stance)])
    }

    pub(super) fn stance_rules(self, stance: &Stance) -> Text {
        let arrival = self.sentences(stance.effects.iter().map(|effect| self.effect(effect)));
        let specials = self.sentences(stance.specials.iter().map(|special| self.special(special)));
        Text::join(" ", [arrival.labelled("On arrival:"), specials])
    }

    fn exits(self, exits: &[Exit]) -> Block {
        Block::List(exits.iter().map(|exit| self.exit(exit)).collect())
    }

    /// Of a hidden way, only a tell is read aloud. Words with no secret after them may give it away, and are not.
    fn exit(self, exit: &Exit) -> Text {
        let (seen, secret) = (self.text(&exit.text), self.text(&exit.secret));
        let told = match self
            .cliff
            .pitch(&exit.pitch)
            .is_some_and(|pitch| pitch.hidden)
        {
            true if secret.is_empty() => Text::join(" ", [HIDDEN.into(), seen]).aside(),
            true => Text::join(
                " ",
                [
                    seen.voiced(Voice::Aloud),
                    Text::join(" ", [HIDDEN.into(), secret]).aside(),
                ],
            ),
            false => Text::join(" ", [seen.voiced(Voice::Aloud), secret.aside()]),
        };
        let heading =
            Text::strong(capitalised(exit.direction.word())) + ", " + self.length(exit.distance_m);
        Text::join(
            " ",
            [
                heading + ", " + id_link(&exit.pitch) + " to " + id_link(&exit.to) + ".",
                told,
            ],
        )
    }
}

fn terse_row(id: &str, name: &str, told: impl IntoIterator<Item = Text>) -> Row {
    let name = if name.is_empty() {
        String::new()
    } else {
        format!("{name}.")
    };
    let told = Text::join(" ", std::iter::once(Text::strong(name)).chain(told));
    Row {
        id: Some(id.into()),
        cells: vec![Text::strong(id), told],
    }
}

/// "hand crack, overhanging, loose", "tyrolean".
pub(super) fn climbing(pitch: &Pitch) -> String {
    if !pitch.kind.is_climbing() {
        return pitch.kind.to_string();
    }
    let lean = match (pitch.steepness, pitch.feature) {
        (Steepness::Steep, _)
        | (Steepness::Slabby, Feature::Slab)
        | (Steepness::Overhanging, Feature::Roof) => "",
        (lean, _) => lean.word(),
    };
    Text::join(
        ", ",
        [
            pitch.feature.word(),
            lean,
            if pitch.loose { "loose" } else { "" },
        ],
    )
    .plain()
}

pub(super) fn footing(stance: &Stance) -> &'static str {
    match stance.kind {
        StanceKind::Tree => "ledge with a tree",
        StanceKind::Pillar => "pillar top",
        StanceKind::Hanging => "hanging belay",
        StanceKind::Hill => "hilltop",
        kind => kind.word(),
    }
}

pub(super) fn room(stance: &Stance) -> String {
    match (stance.room, stance.bivouac) {
        (0, _) => "no room to stand".into(),
        (room, false) => format!("room for {room}"),
        (room, true) => format!("room for {room}, and to sleep"),
    }
}
