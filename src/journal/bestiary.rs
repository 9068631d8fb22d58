//! Imported monsters. They stay out of the state, so that thousands of them do not slow a hit.
//!
//! Each import is a *shelf*. The head knows its nearest, and each shelf leads to the one before, so
//! undoing an import takes its monsters away with no deletion.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};

use super::{EntryId, Fault, Journal};
use crate::statblock::Statblock;

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

pub fn shelve(connection: &Connection, entry: EntryId, monsters: &[Statblock]) -> Result<(), Fault> {
    for monster in monsters {
        let mut statement = connection.prepare_cached("INSERT OR REPLACE INTO monsters VALUES (?, ?, ?)")?;
        statement.execute(params![entry, key(&monster.name), serde_json::to_string(monster)?])?;
    }
    Ok(())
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
        let mut statement =
            self.connection.prepare_cached("SELECT statblock FROM monsters WHERE entry = ? AND key = ?")?;
        for shelf in self.shelves()? {
            if let Some(stored) =
                statement.query_one(params![shelf, key(name)], |row| row.get::<_, String>(0)).optional()?
            {
                return Ok(Some(serde_json::from_str(&stored)?));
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
        let mut statement =
            self.connection.prepare_cached("SELECT key, statblock FROM monsters WHERE entry = ?")?;
        let mut latest = BTreeMap::<String, String>::new();
        for shelf in self.shelves()?.into_iter().rev() {
            latest.extend(
                statement
                    .query_map([shelf], |row| row.try_into())?
                    .collect::<Result<Vec<(String, String)>, _>>()?,
            );
        }
        let mut found = Vec::new();
        for (name, stored) in &latest {
            // Most rows fail on their stored text, which saves parsing them.
            if wanted.split_whitespace().all(|word| name.contains(word) || stored.contains(word)) {
                let monster: Statblock = serde_json::from_str(stored)?;
                let holds = |word| name.contains(word) || monster.tags.iter().any(|tag| tag.contains(word));
                if wanted.split_whitespace().all(holds) {
                    found.push(monster);
                }
            }
        }
        found.sort_by_cached_key(|monster| !key(&monster.name).starts_with(&wanted));
        Ok(found)
    }
}
