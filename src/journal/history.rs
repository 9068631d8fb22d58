//! Walking the entries: the log, undo and redo.

use rusqlite::OptionalExtension;
use serde::Serialize;

use super::entries::{self, Row};
use super::{EntryId, Fault, Journal, checkpoints, head_at};
use crate::language::narration::Line;
use crate::language::wording::counted;
use crate::rules::{CreatureId, Event, Refusal};

/// An entry as the log shows it.
#[derive(Serialize)]
pub struct Told {
    #[serde(skip)]
    pub entry: EntryId,
    pub line: String,
    pub account: Vec<Line>,
}

impl Told {
    fn of(row: Row) -> Result<Self, Fault> {
        Ok(Self { entry: row.id, account: serde_json::from_str(&row.account)?, line: row.line })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Journal {
    /// The `last` entries, oldest first, or only what they say `about` one creature.
    pub fn log(&self, last: usize, about: Option<CreatureId>) -> Result<Vec<Told>, Fault> {
        let mut entries = Vec::new();
        for row in entries::ancestry(&self.connection, self.head.entry) {
            if entries.len() == last {
                break;
            }
            let mut told = Told::of(row?)?;
            told.account.retain(|line| about.is_none() || line.creature == about);
            entries.extend(Some(told).filter(|told| !told.account.is_empty()));
        }
        entries.reverse();
        Ok(entries)
    }

    /// Every entry with its events, oldest first.
    pub fn whole_history(&self) -> Result<Vec<(Told, Vec<Event>)>, Fault> {
        let with_events = |row: Row| row.events().and_then(|events| Ok((Told::of(row)?, events)));
        let mut entries = entries::ancestry(&self.connection, self.head.entry)
            .map(|row| with_events(row?))
            .collect::<Result<Vec<_>, Fault>>()?;
        entries.reverse();
        Ok(entries)
    }

    /// One step from `entry`: where the head would go, and the command that is undone or redone.
    fn step(&self, entry: Option<EntryId>, direction: Direction) -> Result<Option<(EntryId, String)>, Fault> {
        let sql = match direction {
            Direction::Undo => "SELECT parent, line FROM entries WHERE id = ? AND parent < id",
            // A new command abandons the older children, so only the newest can be redone.
            Direction::Redo => {
                "SELECT id, line FROM entries WHERE parent = ? AND parent < id ORDER BY id DESC LIMIT 1"
            }
        };
        Ok(self.connection.prepare_cached(sql)?.query_one([entry], |row| row.try_into()).optional()?)
    }

    /// The command that one undo or redo would affect.
    pub fn peek(&self, direction: Direction) -> Result<Option<String>, Fault> {
        Ok(self.step(self.head.entry, direction)?.map(|(_, line)| line))
    }

    /// Moves the head by whole commands, and returns them.
    pub fn travel(&mut self, direction: Direction, steps: u32) -> Result<Vec<String>, Fault> {
        let verb = if direction == Direction::Undo { "undo" } else { "redo" };
        if steps == 0 {
            let refusal = Refusal::invalid(format!("The number of commands to {verb} must be 1 or more."));
            return Err(refusal.hint(format!("`{verb}` alone means one.")).into());
        }
        let (mut entry, mut lines) = (self.head.entry.unwrap_or_default(), Vec::new());
        for done in 0..steps {
            let (next, line) = self.step(Some(entry), direction)?.ok_or_else(|| match done {
                0 => Refusal::forbidden(format!("There is nothing to {verb}."))
                    .hint("`log` shows what has been done."),
                _ => Refusal::forbidden(format!(
                    "There is only enough to {verb} {}.",
                    counted(done, "command")
                ))
                .hint(format!("`{verb} {done}` goes all the way.")),
            })?;
            entry = next;
            lines.push(line);
        }
        self.move_head(head_at(&self.connection, entry)?, checkpoints::state_at(&self.connection, entry)?)?;
        Ok(lines)
    }
}
