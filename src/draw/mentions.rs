//! Taking a place that has gone out of everything that mentioned it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::cliff::Special;
use crate::{Cliff, cliff_file, grammar};

fn ids(cliff: &Cliff) -> BTreeSet<&String> {
    let stances = cliff.stances.iter().map(|stance| &stance.id);
    let pitches = cliff.pitches.iter().map(|pitch| &pitch.id);
    let routes = cliff.routes.iter().map(|route| &route.id);
    stances.chain(pitches).chain(routes).collect()
}

/// Drops every rule and sentence about a place that `before` had, and the cliff has not.
pub fn drop_missing(cliff: &mut Cliff, before: &Cliff) {
    let gone: Vec<String> = ids(before)
        .difference(&ids(cliff))
        .map(|id| id.to_string())
        .collect();
    let stays = |id: &String| !gone.contains(id);
    cliff.formations.retain_mut(|formation| {
        formation.pitches.retain(stays);
        !formation.pitches.is_empty()
    });
    if gone.is_empty() {
        return;
    }
    let holds = |special: &Special| match special {
        Special::Escape { to: id, .. }
        | Special::Watched { from: id }
        | Special::Locked { key: id } => stays(id),
        _ => true,
    };
    for stance in &mut cliff.stances {
        stance.specials.retain(holds);
    }
    for pitch in &mut cliff.pitches {
        pitch.specials.retain(holds);
    }
    cliff
        .threads
        .retain(|thread| thread.places.iter().all(stays));
    if let Some(landmark) = &mut cliff.landmark {
        landmark.stances.retain(stays);
    }
    if let Some(plot) = &mut cliff.plot {
        plot.cause.take_if(|cause| !stays(cause));
        plot.lair.take_if(|lair| !stays(lair));
        plot.holder_line.retain(stays);
        plot.errand_line.retain(stays);
        plot.burden.take_if(|burden| !stays(&burden.from));
        plot.patrols.retain(|patrol| patrol.beat.iter().all(stays));
    }
    let memory = &mut cliff.origin.memory;
    memory.legend.retain(stays);
    memory.lure.retain(stays);
    memory.marks.retain(|_, place| stays(place));
    memory.parts.retain(|place, _| stays(place));

    // It goes by the file, so that no field of prose is missed.
    let mut file = serde_json::to_value(&*cliff).expect("a cliff is plain data");
    let marks: Vec<_> = gone.iter().map(|id| format!("{{{id}}}")).collect();
    drop_sentences(&mut file, &marks);
    *cliff = cliff_file::typed(&file.to_string()).expect("only words have changed");
}

fn drop_sentences(value: &mut Value, marks: &[String]) {
    let has_mark = |text: &str| marks.iter().any(|mark| text.contains(mark));
    match value {
        Value::String(prose) if has_mark(prose) => {
            let mut sentences = grammar::sentences(prose);
            sentences.retain(|sentence| !has_mark(sentence));
            *prose = sentences.concat().trim_end().to_owned();
        }
        Value::Array(list) => list.iter_mut().for_each(|it| drop_sentences(it, marks)),
        Value::Object(fields) => fields.values_mut().for_each(|it| drop_sentences(it, marks)),
        _ => {}
    }
}
