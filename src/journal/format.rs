//! The file's formats, and the migration between them. See `docs/file-format.md` before changing one.

use rusqlite::Connection;

use super::{Access, Fault, heads};

const FORMAT: i32 = 2;
const FORMAT_1: &str = include_str!("schema.sql");
const ADDED_BY_2: &str = include_str!("format-2.sql");

pub fn lay_out(connection: &Connection) -> Result<(), Fault> {
    connection.execute_batch(FORMAT_1)?;
    add_format_2(connection)
}

fn add_format_2(connection: &Connection) -> Result<(), Fault> {
    connection.execute_batch(ADDED_BY_2)?;
    Ok(connection.pragma_update(None, "user_version", FORMAT)?)
}

/// The format that the file is in, if this release knows it.
pub fn of(connection: &Connection) -> Result<i32, Fault> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        known @ 1..=FORMAT => Ok(known),
        newer if newer > FORMAT => Err(Fault::Newer(newer)),
        other => Err(Fault::Damaged(format!("no release wrote format {other}"))),
    }
}

/// Gives the connection every table of the present format, inside the transaction that it has begun.
///
/// Only play migrates the file. Anything else gets empty stand-ins, which last as long as the connection.
pub fn bring_up_to_date(connection: &Connection, access: Access) -> Result<(), Fault> {
    if of(connection)? == FORMAT {
        return Ok(());
    }
    match access {
        Access::Write => add_format_2(connection)?,
        Access::Read | Access::Mend => {
            connection.execute_batch(&ADDED_BY_2.replace("CREATE TABLE", "CREATE TEMP TABLE"))?;
        }
    }
    heads::seal_last(connection)
}
