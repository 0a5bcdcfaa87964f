//! One entry of the key while it is being written, whichever sort of place it is for.

use xxhash_rust::xxh3::xxh3_64;

use super::survey::Subject;
use crate::cliff::{Cliff, Condition, Effect, Passage, Place, Prop, Prose, Special};
use crate::tables::{PlaceKind, Told};

/// The words and rules of a place. A list that its sort does not have is `None`.
#[derive(serde::Serialize)]
pub struct Draft<'a> {
    #[serde(skip)]
    pub name: &'a mut String,
    pub text: &'a mut Prose,
    secret: Option<&'a mut Prose>,
    creatures: Option<&'a mut Vec<String>>,
    props: Option<&'a mut Vec<Prop>>,
    conditions: Option<&'a mut Vec<Condition>>,
    specials: Option<&'a mut Vec<Special>>,
    effects: Option<&'a mut Vec<Effect>>,
}

/// Adds sentences to the end of a text.
pub fn append(prose: &mut Prose, more: &Prose) {
    if !prose.is_empty() && !more.is_empty() && !prose.0.ends_with('\n') {
        prose.0.push(' ');
    }
    prose.0 += &more.0;
}

/// Gives a field its value, unless the referee has.
pub fn fill<T: Default + PartialEq>(field: &mut T, value: T) {
    if *field == T::default() {
        *field = value;
    }
}

/// Tells whether something has been edited since it was told.
pub fn print(of: &impl serde::Serialize) -> u32 {
    xxh3_64(&serde_json::to_vec(of).unwrap_or_default()) as u32
}

impl<'a> Draft<'a> {
    pub fn of(cliff: &'a mut Cliff, subject: &Subject) -> Self {
        let bare = |name, text| Self {
            name,
            text,
            secret: None,
            creatures: None,
            props: None,
            conditions: None,
            specials: None,
            effects: None,
        };
        let end = |Place {
                       name,
                       text,
                       secret,
                       creatures,
                       props,
                       ..
                   }: &'a mut Place| Self {
            secret: Some(secret),
            creatures: Some(creatures),
            props: Some(props),
            ..bare(name, text)
        };
        match subject.kind {
            PlaceKind::Foot => end(&mut cliff.foot),
            PlaceKind::Summit => end(&mut cliff.summit),
            PlaceKind::Stance => {
                let stance = &mut cliff.stances[subject.index];
                Self {
                    secret: Some(&mut stance.secret),
                    creatures: Some(&mut stance.creatures),
                    props: Some(&mut stance.props),
                    specials: Some(&mut stance.specials),
                    effects: Some(&mut stance.effects),
                    ..bare(&mut stance.name, &mut stance.text)
                }
            }
            PlaceKind::Pitch => {
                let pitch = &mut cliff.pitches[subject.index];
                Self {
                    secret: Some(&mut pitch.secret),
                    conditions: Some(&mut pitch.conditions),
                    specials: Some(&mut pitch.specials),
                    ..bare(&mut pitch.name, &mut pitch.text)
                }
            }
            PlaceKind::Route => {
                let route = &mut cliff.routes[subject.index];
                bare(&mut route.name, &mut route.text)
            }
        }
    }

    /// Has nothing, but perhaps a name.
    pub fn is_blank(&self) -> bool {
        fn none<T>(list: &Option<&mut Vec<T>>) -> bool {
            list.as_ref().is_none_or(|list| list.is_empty())
        }
        let is_unsaid =
            self.text.is_empty() && self.secret.as_ref().is_none_or(|secret| secret.is_empty());
        is_unsaid
            && none(&self.creatures)
            && none(&self.props)
            && none(&self.conditions)
            && none(&self.specials)
            && none(&self.effects)
    }

    pub fn mentions(&self, id: &str) -> bool {
        let mark = format!("{{{id}}}");
        self.text.0.contains(&mark)
            || self
                .secret
                .as_ref()
                .is_some_and(|secret| secret.0.contains(&mark))
    }

    pub fn add(&mut self, told: &Told<'_>) {
        fn join<T: PartialEq>(list: &mut Option<&mut Vec<T>>, more: impl IntoIterator<Item = T>) {
            let Some(list) = list else { return };
            for item in more {
                if !list.contains(&item) {
                    list.push(item);
                }
            }
        }
        let contents = &told.fields.contents;
        append(self.text, &told.text);
        if let Some(secret) = &mut self.secret {
            append(secret, &told.secret);
        }
        for (kinds, secret) in [(&contents.props, false), (&contents.secret_props, true)] {
            join(
                &mut self.props,
                kinds.iter().map(|&kind| Prop { kind, secret }),
            );
        }
        join(&mut self.creatures, contents.creatures.iter().cloned());
        join(&mut self.conditions, contents.conditions.iter().copied());
        join(&mut self.specials, contents.specials.iter().cloned());
        join(&mut self.effects, contents.effects.iter().cloned());
    }

    pub fn words(&self) -> Passage {
        Passage {
            text: self.text.clone(),
            secret: self.secret.as_deref().cloned().unwrap_or_default(),
        }
    }

    pub fn set_words(&mut self, words: Passage) {
        *self.text = words.text;
        self.secret
            .iter_mut()
            .for_each(|secret| **secret = words.secret.clone());
    }

    /// Empties all but the name, and the rules that are part of the rock or the plot.
    pub fn clear(&mut self) {
        fn empty<T: Default>(field: &mut Option<&mut T>) {
            field.iter_mut().for_each(|field| **field = T::default());
        }
        self.text.0.clear();
        empty(&mut self.secret);
        empty(&mut self.creatures);
        empty(&mut self.props);
        empty(&mut self.conditions);
        empty(&mut self.effects);
        self.specials.iter_mut().for_each(|specials| {
            specials.retain(|special| {
                matches!(special, Special::Escape { .. } | Special::Watched { .. })
            })
        });
    }
}
