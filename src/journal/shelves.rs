//! Monsters and prepared encounters. They stay out of the state, so that thousands of them do not slow a hit.
//!
//! Each entry that changes them is a *shelf*. The head knows its nearest, and each shelf leads to the one
//! before, so undo needs no deletion. The newest row under a name stands, and `null` takes the name away.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tables::{ENCOUNTERS, MONSTERS, Shape};
use super::{EntryId, Fault, Journal, checksum};
use crate::preparation::{Encounter, Shelved, natural_order};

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

/// The key and JSON of each row that one entry brought.
fn on_shelf(connection: &Connection, table: &Shape, shelf: EntryId) -> Result<Vec<(String, String)>, Fault> {
    let mut statement =
        connection.prepare_cached(&format!("SELECT * FROM {} WHERE entry = ?", table.name))?;
    statement.query_map([shelf], |row| row.try_into())?.map(|row| checked(table, row?)).collect()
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

    /// The JSON of all that stands, by key.
    pub(super) fn all_shelved(&self, table: &Shape) -> Result<BTreeMap<String, String>, Fault> {
        let mut latest = BTreeMap::new();
        for shelf in self.shelves()?.into_iter().rev() {
            latest.extend(on_shelf(&self.connection, table, shelf)?);
        }
        latest.retain(|_, stored| stored != REMOVED);
        Ok(latest)
    }

    /// By name, with numbers in their order.
    pub fn encounters(&self) -> Result<Vec<Encounter>, Fault> {
        let stored = self.all_shelved(&ENCOUNTERS)?.into_values();
        let mut encounters: Vec<Encounter> =
            stored.map(|json| serde_json::from_str(&json)).collect::<Result<_, _>>()?;
        encounters.sort_by_cached_key(|encounter| natural_order(&encounter.name));
        Ok(encounters)
    }
}
