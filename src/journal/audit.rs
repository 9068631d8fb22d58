//! Verifying the whole file, which play never reads.

use std::path::Path;

use super::entries::{self, Row};
use super::{Access, EntryId, Fault, Journal, bestiary, checkpoints};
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
        let journal = Self::open(path, Access::Write)?;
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
            if Row::read(&self.connection, id)?.shelf == Some(id) {
                bestiary::on_shelf(&self.connection, id)?;
            }
        }
        Ok(())
    }

    fn replay_all(&self) -> Result<Audit, Fault> {
        let newest = entries::newest(&self.connection)?;
        let line = entries::ancestry(&self.connection, Some(newest))
            .map(|row| Ok(row?.id))
            .collect::<Result<Vec<_>, Fault>>()?;
        if !self.head.entry.is_some_and(|head| line.contains(&head)) {
            return Err(Fault::Damaged("the current entry is not in its history".to_owned()));
        }

        let mut audit = Audit { entries: line.len(), checkpoints: 0, rebuilt: 0 };
        let mut state = State::new(Game::Adnd);
        for &entry in line.iter().rev() {
            let row = Row::read(&self.connection, entry)?;
            let events = row.events()?;
            if row.parent.is_none() {
                state = checkpoints::before_first(&events)?;
            }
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
