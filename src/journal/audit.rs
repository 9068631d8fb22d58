//! Verifying the whole file, which play never reads.

use std::path::Path;

use super::corrections::Branch;
use super::entries::{self, StoredEntry};
use super::{Access, EntryId, Fault, Journal, bestiary, checkpoints, history};
use crate::rules::{Event, Game, State};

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
        let journal = Self::open(path, Access::Mend)?;
        journal.verify()?;
        let audit = journal.replay_all()?;
        journal.commit()?;
        Ok(audit)
    }

    /// Fails unless every page, entry and monster is as it was written.
    pub fn verify(&self) -> Result<(), Fault> {
        let verdict: String = self.connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
        }
        for id in 1..=entries::newest(&self.connection)? {
            if StoredEntry::read(&self.connection, id)?.shelf == Some(id) {
                bestiary::on_shelf(&self.connection, id)?;
            }
        }
        Ok(())
    }

    /// Newest first: the entries that undo or redo can reach, with those that their corrections played again.
    fn within_reach(&self) -> Result<Vec<EntryId>, Fault> {
        let mut line = Vec::new();
        let mut next = Some(entries::newest(&self.connection)?);
        while let Some(entry) = next {
            let branch = Branch::ending_at(&self.connection, entry)?;
            line.extend((branch.map_or(entry, |branch| branch.first)..=entry).rev());
            next = history::undo_from(&self.connection, entry)?;
        }
        Ok(line)
    }

    fn replay_all(&self) -> Result<Audit, Fault> {
        let line = self.within_reach()?;
        if !self.head.entry.is_some_and(|head| line.contains(&head)) {
            return Err(Fault::Damaged("the current entry is not in its history".to_owned()));
        }

        let mut audit = Audit { entries: line.len(), checkpoints: 0, rebuilt: 0 };
        let mut state = State::new(Game::Adnd);
        let mut previous = None;
        for &entry in line.iter().rev() {
            let row = StoredEntry::read(&self.connection, entry)?;
            let events = row.events()?;
            match row.parent {
                None => state = checkpoints::before_first(&events)?,
                Some(parent) if row.parent != previous => {
                    state = checkpoints::state_at(&self.connection, parent)?;
                }
                Some(_) => {}
            }
            previous = Some(entry);
            replay_strictly(&mut state, entry, &events)?;
            let saved = checkpoints::load(&self.connection, entry)?;
            if checkpoints::is_due(row.depth, &events) || saved.is_some() {
                audit.checkpoints += 1;
                if saved.as_ref() != Some(&state) {
                    audit.rebuilt += 1;
                    checkpoints::store(&self.connection, entry, &state)?;
                }
            }
        }
        Ok(audit)
    }
}

pub fn replay_strictly(state: &mut State, entry: EntryId, events: &[Event]) -> Result<(), Fault> {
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
