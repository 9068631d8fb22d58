//! The pop-up: the little of a command's account that a GM must not miss.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::language::narration::{Line, Tone};
use crate::language::wording::counted;
use crate::rules::State;

const USUAL_LINES: usize = 3;
/// Deaths and falls may take more room, up to this.
const MOST_LINES: usize = 6;

pub fn gist(account: &[Line], after: &State) -> Vec<Value> {
    let is_alert = |line: &Line| line.tone == Tone::Alert;
    let mut lines: Vec<&Line> = account.iter().collect();
    lines.sort_by_key(|line| Reverse(weight(line, after)));
    let room = account.iter().filter(|line| is_alert(line)).count().clamp(USUAL_LINES, MOST_LINES);
    let left_out = lines.len().saturating_sub(room);
    // To say that one is left out would take the room of that one.
    let more = (left_out > 1).then(|| {
        lines.truncate(room);
        json!({"text": format!("({} in the log)", counted(left_out, "more line")), "alert": false})
    });
    lines.iter().map(|line| json!({"text": line.text, "alert": is_alert(line)})).chain(more).collect()
}

/// The party's deaths, then its falls, then the others'; then whose turn it is, harm, help and the rest.
fn weight(line: &Line, after: &State) -> impl Ord + use<> {
    let stricken = line.creature.filter(|_| line.tone == Tone::Alert).and_then(|id| after.creature(id));
    (line.tone, stricken.map(|creature| (creature.is_party(), creature.dead)))
}
