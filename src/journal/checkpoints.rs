//! Replay, and the saved states that keep it short.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, params};

use super::{Access, EntryId, Fault, Journal, checked_parent};
use crate::rules::{Event, Game, State};

const EVERY: i64 = 32;
/// An entry with more events than this is quicker to load as a state than to replay.
const LARGE_ENTRY: usize = 200;
/// Raise this whenever the serialised `State` changes. Checkpoints of another shape are passed over.
const SHAPE: i32 = 1;

pub fn is_due(depth: i64, events: &[Event]) -> bool {
    depth % EVERY == 0 || events.len() > LARGE_ENTRY
}

pub fn store(connection: &Connection, entry: EntryId, state: &State) -> Result<(), Fault> {
    let mut statement = connection.prepare_cached("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)")?;
    statement.execute(params![entry, SHAPE, serde_json::to_string(state)?])?;
    Ok(())
}

fn load(connection: &Connection, entry: EntryId) -> Result<Option<State>, Fault> {
    let mut statement =
        connection.prepare_cached("SELECT state FROM checkpoints WHERE entry = ? AND shape = ?")?;
    let saved: Option<String> = statement.query_one(params![entry, SHAPE], |row| row.get(0)).optional()?;
    Ok(saved.and_then(|saved| serde_json::from_str(&saved).ok()))
}

pub fn events_of(connection: &Connection, entry: EntryId) -> Result<(Option<EntryId>, Vec<Event>), Fault> {
    let mut statement = connection.prepare_cached("SELECT parent, events FROM entries WHERE id = ?")?;
    let (parent, events): (_, String) = statement.query_one([entry], |row| row.try_into())?;
    Ok((checked_parent(entry, parent)?, serde_json::from_str(&events)?))
}

fn before_first(events: &[Event]) -> Result<State, Fault> {
    match events.first() {
        Some(Event::CampaignBegan { game, .. }) => Ok(State::new(*game)),
        _ => Err(Fault::Damaged("its first entry is missing".to_owned())),
    }
}

/// Replays from the nearest checkpoint.
pub fn state_at(connection: &Connection, mut entry: EntryId) -> Result<State, Fault> {
    let mut pending: Vec<Vec<Event>> = Vec::new();
    let mut state = loop {
        if let Some(state) = load(connection, entry)? {
            break state;
        }
        let (parent, events) = events_of(connection, entry)?;
        pending.push(events);
        match parent {
            Some(parent) => entry = parent,
            None => break before_first(&pending[pending.len() - 1])?,
        }
    };
    pending.iter().rev().flatten().for_each(|event| state.apply(event));
    Ok(state)
}

/// What a full replay found.
pub struct Audit {
    pub entries: usize,
    pub checkpoints: usize,
    /// Those that were missing, or that replay disagreed with.
    pub rebuilt: usize,
}

impl Journal {
    /// Replays every entry that undo or redo can reach, and mends the checkpoints to match.
    pub fn audit(path: &Path) -> Result<Audit, Fault> {
        let journal = Self::open(path, Access::Write)?;
        let audit = journal.replay_all()?;
        journal.commit()?;
        Ok(audit)
    }

    fn replay_all(&self) -> Result<Audit, Fault> {
        let verdict: String = self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Fault::Damaged(verdict));
        }
        self.monsters()?;
        let newest = self.connection.query_one("SELECT max(id) FROM entries", [], |row| row.get(0))?;
        let line =
            self.ancestry(Some(newest)).map(|told| told.map(|(id, _)| id)).collect::<Result<Vec<_>, _>>()?;
        if !self.head.entry.is_some_and(|head| line.contains(&head)) {
            return Err(Fault::Damaged("the current entry is not in its history".to_owned()));
        }

        let mut audit = Audit { entries: line.len(), checkpoints: 0, rebuilt: 0 };
        let mut state = State::new(Game::Adnd);
        for (depth, &entry) in (1..).zip(line.iter().rev()) {
            let (parent, events) = events_of(&self.connection, entry)?;
            if parent.is_none() {
                state = before_first(&events)?;
            }
            replay_strictly(&mut state, entry, &events)?;
            let saved = load(&self.connection, entry)?;
            if is_due(depth, &events) || saved.is_some() {
                audit.checkpoints += 1;
                if saved.as_ref() != Some(&state) {
                    audit.rebuilt += 1;
                    store(&self.connection, entry, &state)?;
                }
            }
        }
        Ok(audit)
    }
}

fn replay_strictly(state: &mut State, entry: EntryId, events: &[Event]) -> Result<(), Fault> {
    for event in events {
        // A turn may end after its holder is removed, and an addition precedes its creature.
        let exempt = matches!(event, Event::Added { .. } | Event::TurnEnded { .. });
        if let Some(stranger) = event.creature().filter(|&id| !exempt && state.creature(id).is_none()) {
            return Err(Fault::Damaged(format!(
                "entry {entry} is about creature {stranger}, who is not there"
            )));
        }
        state.apply(event);
    }
    Ok(())
}
