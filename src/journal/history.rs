//! Walking the entries: the log, undo and redo.

use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;

use super::corrections::Branch;
use super::entries::StoredEntry;
use super::{EntryId, Fault, Journal, Number, checkpoints, head_at};
use crate::language::narration::Line;
use crate::language::wording::counted;
use crate::rules::{CreatureId, Event, Refusal, State};

/// An entry as the log shows it.
#[derive(Serialize)]
pub struct Told {
    #[serde(skip)]
    pub entry: EntryId,
    pub number: Number,
    pub line: String,
    pub account: Vec<Line>,
}

impl Told {
    pub(super) fn of(row: StoredEntry) -> Result<Self, Fault> {
        Ok(Self {
            entry: row.id,
            number: row.depth,
            account: serde_json::from_str(&row.account)?,
            line: row.line,
        })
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
        for row in self.backwards() {
            if entries.len() == last {
                break;
            }
            let mut told = Told::of(row?)?;
            told.account.retain(|line| about.is_none_or(|id| line.concerns(id)));
            entries.extend(Some(told).filter(|told| !told.account.is_empty()));
        }
        entries.reverse();
        Ok(entries)
    }

    /// The state just before the latest fight, and the events of each entry since.
    pub fn latest_fight(&self) -> Result<(State, Vec<Vec<Event>>), Fault> {
        let mut since = Vec::new();
        for row in self.backwards() {
            let row = row?;
            let events = row.events()?;
            let began = events.iter().any(|event| matches!(event, Event::FightBegan { .. }));
            since.push(events);
            if let Some(parent) = row.parent.filter(|_| began) {
                since.reverse();
                return Ok((checkpoints::state_at(&self.connection, parent)?, since));
            }
        }
        // Salvage may have lost its start.
        Ok((self.state.clone(), Vec::new()))
    }

    /// One step from `entry`: where the head would go, and the command that is undone or redone.
    fn step(&self, entry: Option<EntryId>, direction: Direction) -> Result<Option<(EntryId, String)>, Fault> {
        let Some(entry) = entry else { return Ok(None) };
        let (to, affected) = match direction {
            Direction::Undo => (undo_from(&self.connection, entry)?, Some(entry)),
            Direction::Redo => redo_from(&self.connection, entry).map(|next| (next, next))?,
        };
        let Some((to, affected)) = to.zip(affected) else { return Ok(None) };
        Ok(Some((to, StoredEntry::read(&self.connection, affected)?.line)))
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

/// Where one undo leads: to the parent, or from a correction to the line that it replaced.
pub fn undo_from(connection: &Connection, entry: EntryId) -> Result<Option<EntryId>, Fault> {
    if let Some(branch) = Branch::ending_at(connection, entry)? {
        return Ok(Some(branch.replaced));
    }
    let mut statement =
        connection.prepare_cached("SELECT parent FROM entries WHERE id = ? AND parent < id")?;
    Ok(statement.query_one([entry], |row| row.get(0)).optional()?)
}

/// Where one redo leads. A new command abandons what was undone, so only the newest can be redone.
pub fn redo_from(connection: &Connection, entry: EntryId) -> Result<Option<EntryId>, Fault> {
    let sql = "SELECT max(id) FROM (
                   SELECT id FROM entries WHERE parent = ?1 AND id NOT IN (SELECT first FROM corrections)
                   UNION ALL SELECT entry FROM corrections WHERE replaced = ?1)
               WHERE id > ?1";
    Ok(connection.prepare_cached(sql)?.query_one([entry], |row| row.get(0))?)
}
