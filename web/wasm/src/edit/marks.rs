//! Prose for a text box: its marks stay in braces, but are worded in the chosen rules and units.

use cragsmith::cliff::Mark;
use cragsmith::{View, recipe};

use super::GRADES;

/// Rewrites what stands in each pair of braces, where `reword` has something else for it.
fn rewritten(text: &str, mut reword: impl FnMut(&str) -> Option<String>) -> String {
    let mut runs = text.split('{');
    let first = runs.next().unwrap_or_default().to_owned();
    runs.fold(first, |done, run| {
        let reworded = run
            .split_once('}')
            .and_then(|(inside, after)| Some(format!("{}}}{after}", reword(inside)?)));
        format!("{done}{{{}", reworded.as_deref().unwrap_or(run))
    })
}

/// A place keeps its id, which is shorter than its name.
fn wording(view: View, inside: &str) -> Option<String> {
    Mark::read(inside)
        .filter(|mark| !matches!(mark, Mark::Place(_)))
        .map(|mark| view.mark(mark))
}

pub fn shown(view: View, prose: &str) -> String {
    rewritten(prose, |inside| wording(view, inside))
}

/// What was `typed` over the prose `before`, with its marks as the cliff file spells them.
pub fn stored(view: View, typed: &str, before: &str) -> String {
    let old_marks = before
        .split('{')
        .filter_map(|run| Some(run.split_once('}')?.0.to_owned()));
    let grades = GRADES.map(|grade| format!("grade {grade}"));
    let known: Vec<_> = old_marks.chain(grades).collect();
    rewritten(typed, |inside| {
        let is_meant = |mark: &&String| wording(view, mark).is_some_and(|said| said == inside);
        let length = || {
            let metres = recipe::length(inside).ok()?;
            let has_unit = !inside.ends_with(|last: char| last.is_ascii_digit());
            has_unit.then(|| format!("{} m", (metres * 100.0).round() / 100.0))
        };
        known.iter().find(is_meant).cloned().or_else(length)
    })
}
