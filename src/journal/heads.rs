//! Which entry is current: the last row of `heads`, which its row of `seals` must vouch for.

use rusqlite::{Connection, OptionalExtension, params};

use super::{EntryId, Fault, Revision, checksum};

pub fn latest(connection: &Connection) -> Result<(Revision, EntryId), Fault> {
    let (revision, entry) = last_row(connection)?;
    let sql = "SELECT revision, checksum FROM seals ORDER BY revision DESC LIMIT 1";
    let seal: Option<(Revision, i64)> = connection.query_one(sql, [], |row| row.try_into()).optional()?;
    if seal != Some((revision, checksum_of(revision, entry).into())) {
        return Err(Fault::Damaged("the record of the current entry is not as it was written".to_owned()));
    }
    Ok((revision, entry))
}

pub fn record(connection: &Connection, revision: Revision, entry: EntryId) -> Result<(), Fault> {
    connection.prepare_cached("INSERT INTO heads VALUES (?, ?)")?.execute([revision, entry])?;
    seal(connection, revision, entry)
}

/// Format 1 has no seals.
pub fn seal_last(connection: &Connection) -> Result<(), Fault> {
    let (revision, entry) = last_row(connection)?;
    seal(connection, revision, entry)
}

fn last_row(connection: &Connection) -> Result<(Revision, EntryId), Fault> {
    let sql = "SELECT revision, entry FROM heads ORDER BY revision DESC LIMIT 1";
    Ok(connection.query_one(sql, [], |row| row.try_into())?)
}

fn seal(connection: &Connection, revision: Revision, entry: EntryId) -> Result<(), Fault> {
    let mut statement = connection.prepare_cached("INSERT INTO seals VALUES (?, ?)")?;
    statement.execute(params![revision, checksum_of(revision, entry)])?;
    Ok(())
}

fn checksum_of(revision: Revision, entry: EntryId) -> u32 {
    checksum::of(&[revision, entry], &[])
}
