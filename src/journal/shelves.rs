//! Monsters and prepared encounters. They stay out of the state, so that thousands of them do not slow a hit.
//!
//! Each entry that changes them is a *shelf*. The head knows its nearest, and each shelf leads to the one
//! before, so undo needs no deletion. The newest row under a name stands, and `null` takes the name away.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entries::StoredEntry;
use super::tables::{ENCOUNTERS, MONSTERS, Shape};
use super::{EntryId, Fault, Journal, checksum};
use crate::preparation::{Encounter, Shelved, natural_order};

/// Of all the shelves together.
const ROWS_AHEAD: usize = 256;
const REMOVED: &str = "null";

pub fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

pub fn shelve(connection: &Connection, entry: EntryId, shelved: &Shelved) -> Result<(), Fault> {
    put(connection, &MONSTERS, entry, &shelved.monsters)?;
    put(connection, &ENCOUNTERS, entry, &shelved.encounters)
}

fn put(
    connection: &Connection,
    table: &Shape,
    entry: EntryId,
    things: &[(String, Option<impl Serialize>)],
) -> Result<(), Fault> {
    // In key order, each page of the table is written once.
    let by_key: BTreeMap<_, _> = things.iter().map(|(name, thing)| (key(name), thing)).collect();
    let sql = format!("INSERT INTO {} VALUES (?, ?, ?, ?)", table.name);
    for (key, thing) in by_key {
        let stored = serde_json::to_string(thing)?;
        let checksum = checksum_of(table, entry, &key, &stored);
        connection.prepare_cached(&sql)?.execute(params![entry, key, stored, checksum])?;
    }
    Ok(())
}

/// Puts all that is on one shelf on a new one.
pub fn copy(connection: &Connection, from: EntryId, to: EntryId) -> Result<(), Fault> {
    for table in [&MONSTERS, &ENCOUNTERS] {
        let mut read = connection.prepare(&format!("SELECT * FROM {} WHERE entry = ?", table.name))?;
        let mut write = connection.prepare(&format!("INSERT INTO {} VALUES (?, ?, ?, ?)", table.name))?;
        for row in read.query_map([from], |row| row.try_into())? {
            let (key, stored) = checked(table, row?)?;
            write.execute(params![to, key, stored, checksum_of(table, to, &key, &stored)])?;
        }
    }
    Ok(())
}

fn checksum_of(table: &Shape, shelf: EntryId, key: &str, stored: &str) -> u32 {
    let numbers: &[i64] = if *table == ENCOUNTERS { &[shelf, 1] } else { &[shelf] };
    checksum::of(numbers, &[key, stored].map(str::as_bytes))
}

/// A row's key and JSON, if they are as they were written.
fn checked(
    table: &Shape,
    (shelf, key, stored, checksum): (EntryId, String, String, u32),
) -> Result<(String, String), Fault> {
    if checksum != checksum_of(table, shelf, &key, &stored) {
        return Err(Fault::Damaged(format!("the {} {key:?} is not as it was written", table.noun)));
    }
    Ok((key, stored))
}

/// A walk through all the shelves at once, in the order of keys.
struct Standing<'a> {
    journal: &'a Journal,
    table: &'a Shape,
    /// Newest first.
    shelves: Vec<EntryId>,
    /// The next few rows of each shelf, by key and then age. With the JSON is whether the shelf may have more.
    ahead: BTreeMap<(String, usize), (String, bool)>,
    last_key: Option<String>,
}

impl Standing<'_> {
    fn read_ahead(&mut self, age: usize, after: &str) -> Result<(), Fault> {
        let wanted = (ROWS_AHEAD / self.shelves.len()).max(4);
        let sql = format!(
            "SELECT * FROM {} WHERE entry = ? AND key > ? ORDER BY key LIMIT {wanted}",
            self.table.name
        );
        let rows: Vec<(String, String)> = self.journal.briefly(|| {
            let mut statement = self.journal.connection.prepare_cached(&sql)?;
            let rows = statement.query_map(params![self.shelves[age], after], |row| row.try_into())?;
            rows.map(|row| checked(self.table, row?)).collect()
        })?;
        for (nth, (key, stored)) in (1..).zip(rows) {
            if key.as_str() <= after {
                return Err(Fault::Damaged(format!("its {} are out of order", self.table.name)));
            }
            self.ahead.insert((key, age), (stored, nth == wanted));
        }
        Ok(())
    }
}

impl Iterator for Standing<'_> {
    type Item = Result<(String, String), Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let ((key, age), (stored, has_more)) = self.ahead.pop_first()?;
            if has_more && let Err(fault) = self.read_ahead(age, &key) {
                return Some(Err(fault));
            }
            if self.last_key.replace(key.clone()).as_ref() != Some(&key) && stored != REMOVED {
                return Some(Ok((key, stored)));
            }
        }
    }
}

impl Journal {
    /// Newest first.
    fn shelves(&self) -> Result<Vec<EntryId>, Fault> {
        let entry = |id| StoredEntry::read(&self.connection, id);
        let mut shelves = Vec::new();
        let mut next = self.head.shelf;
        while let Some(shelf) = next {
            shelves.push(shelf);
            next = entry(shelf)?.parent.map(entry).transpose()?.and_then(|before| before.shelf);
        }
        Ok(shelves)
    }

    /// What stands under exactly this name, in any case.
    pub(super) fn shelved<T: DeserializeOwned>(&self, table: &Shape, name: &str) -> Result<Option<T>, Fault> {
        let sql = format!("SELECT * FROM {} WHERE entry = ? AND key = ?", table.name);
        let mut statement = self.connection.prepare_cached(&sql)?;
        for shelf in self.shelves()? {
            if let Some(row) =
                statement.query_one(params![shelf, key(name)], |row| row.try_into()).optional()?
            {
                return Ok(serde_json::from_str(&checked(table, row)?.1)?);
            }
        }
        Ok(None)
    }

    /// The key and JSON of all that stands, by key. It holds no lock between its batches.
    pub(super) fn all_shelved<'a>(
        &'a self,
        table: &'a Shape,
    ) -> Result<impl Iterator<Item = Result<(String, String), Fault>>, Fault> {
        let shelves = self.briefly(|| self.shelves())?;
        let mut standing = Standing { journal: self, table, shelves, ahead: BTreeMap::new(), last_key: None };
        (0..standing.shelves.len()).try_for_each(|age| standing.read_ahead(age, ""))?;
        Ok(standing)
    }

    /// By name, with numbers in their order.
    pub fn encounters(&self) -> Result<Vec<Encounter>, Fault> {
        let stored = self.all_shelved(&ENCOUNTERS)?;
        let mut encounters: Vec<Encounter> =
            stored.map(|row| Ok(serde_json::from_str(&row?.1)?)).collect::<Result<_, Fault>>()?;
        encounters.sort_by_cached_key(|encounter| natural_order(&encounter.name));
        Ok(encounters)
    }
}
