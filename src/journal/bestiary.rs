//! Imported monsters. They stay out of the state, so that thousands of them do not slow a hit.
//!
//! Each import is a *shelf*. The head knows its nearest, and each shelf leads to the one before, so
//! undoing an import takes its monsters away with no deletion.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};

use super::{EntryId, Fault, Journal, checksum};
use crate::statblock::Statblock;

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

pub fn shelve(connection: &Connection, entry: EntryId, monsters: &[Statblock]) -> Result<(), Fault> {
    // In key order, each page of the table is written once. Of two with one name, the later stands.
    let by_key: BTreeMap<_, _> = monsters.iter().map(|monster| (key(&monster.name), monster)).collect();
    for (key, monster) in by_key {
        let stored = serde_json::to_string(monster)?;
        let mut statement = connection.prepare_cached("INSERT INTO monsters VALUES (?, ?, ?, ?)")?;
        statement.execute(params![entry, key, stored, checksum_of(entry, &key, &stored)])?;
    }
    Ok(())
}

fn checksum_of(shelf: EntryId, key: &str, stored: &str) -> u32 {
    checksum::of(&[shelf], &[key, stored].map(str::as_bytes))
}

/// A row's key and JSON, if they are as they were written.
fn checked(
    shelf: EntryId,
    (key, stored, checksum): (String, String, u32),
) -> Result<(String, String), Fault> {
    if checksum != checksum_of(shelf, &key, &stored) {
        return Err(Fault::Damaged(format!("the monster {key:?} is not as it was written")));
    }
    Ok((key, stored))
}

/// The key and JSON of each monster that one import brought.
pub fn on_shelf(connection: &Connection, shelf: EntryId) -> Result<Vec<(String, String)>, Fault> {
    let mut statement =
        connection.prepare_cached("SELECT key, statblock, checksum FROM monsters WHERE entry = ?")?;
    statement.query_map([shelf], |row| row.try_into())?.map(|row| checked(shelf, row?)).collect()
}

impl Journal {
    /// Newest first.
    fn shelves(&self) -> Result<Vec<EntryId>, Fault> {
        let sql = "SELECT before.shelf FROM entries AS own JOIN entries AS before ON before.id = own.parent
                   WHERE own.id = ? AND before.shelf < own.id";
        let mut shelves = Vec::new();
        let mut next = self.head.shelf;
        while let Some(shelf) = next {
            shelves.push(shelf);
            next = self.connection.prepare_cached(sql)?.query_one([shelf], |row| row.get(0)).optional()?;
        }
        Ok(shelves)
    }

    /// The monster with exactly this name, in any case, as it was last imported.
    pub fn monster(&self, name: &str) -> Result<Option<Statblock>, Fault> {
        let sql = "SELECT key, statblock, checksum FROM monsters WHERE entry = ? AND key = ?";
        let mut statement = self.connection.prepare_cached(sql)?;
        for shelf in self.shelves()? {
            if let Some(row) =
                statement.query_one(params![shelf, key(name)], |row| row.try_into()).optional()?
            {
                return Ok(Some(serde_json::from_str(&checked(shelf, row)?.1)?));
            }
        }
        Ok(None)
    }

    /// The whole bestiary, by name.
    pub fn monsters(&self) -> Result<Vec<Statblock>, Fault> {
        self.search_monsters("")
    }

    /// Those whose name or tags hold every one of the `words`, with names that start so first.
    pub fn search_monsters(&self, words: &str) -> Result<Vec<Statblock>, Fault> {
        let wanted = key(words);
        let mut latest = BTreeMap::new();
        for shelf in self.shelves()?.into_iter().rev() {
            latest.extend(on_shelf(&self.connection, shelf)?);
        }
        let mut found = Vec::new();
        for (name, stored) in &latest {
            // Most rows fail on their stored text, which saves parsing them.
            if wanted.split_whitespace().all(|word| name.contains(word) || stored.contains(word)) {
                let monster: Statblock = serde_json::from_str(stored)?;
                let holds =
                    |word| name.contains(word) || monster.traits.tags.iter().any(|tag| tag.contains(word));
                if wanted.split_whitespace().all(holds) {
                    found.push(monster);
                }
            }
        }
        found.sort_by_cached_key(|monster| !key(&monster.name).starts_with(&wanted));
        Ok(found)
    }
}
