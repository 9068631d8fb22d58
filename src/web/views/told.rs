//! The pop-up: the little of a command's account that a GM must not miss.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::language::narration::{Line, Tone};
use crate::language::wording::counted;
use crate::rules::{Creature, Health, State};

const USUAL_LINES: usize = 3;
/// Deaths and falls may take more room, up to this.
const MOST_LINES: usize = 6;

pub fn gist(account: &[Line], after: &State) -> Vec<Value> {
    let is_grave = |line: &Line| stricken(line, after).is_some();
    let mut lines: Vec<&Line> = account.iter().collect();
    // Deaths, then falls, the party's first; then owed saves, whose turn it is, harm, help and the rest.
    lines.sort_by_key(|line| {
        Reverse((stricken(line, after).map(|one| (one.dead, one.is_party())), line.tone))
    });
    let room = account.iter().filter(|line| is_grave(line)).count().clamp(USUAL_LINES, MOST_LINES);
    let left_out = lines.len().saturating_sub(room);
    // To say that one is left out would take the room of that one.
    let more = (left_out > 1).then(|| {
        lines.truncate(room);
        json!({"text": format!("({} in the log)", counted(left_out, "more line")), "grave": false})
    });
    lines.iter().map(|line| json!({"text": line.text, "grave": is_grave(line)})).chain(more).collect()
}

/// Whom the line raises an alarm about, if the command has left them down or dead.
fn stricken<'a>(line: &Line, after: &'a State) -> Option<&'a Creature> {
    let creature = after.creature(line.creature.filter(|_| line.tone == Tone::Alert)?)?;
    (creature.health() != Health::Up).then_some(creature)
}
