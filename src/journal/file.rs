//! Opening, recognising, creating and copying the SQLite file.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};

use super::fault::Fault;
use super::{format, size_limit};

/// "Wbok".
const APPLICATION_ID: i32 = 0x5762_6f6b;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// Writes only caches, and so leaves an older format as it is.
    Mend,
    Write,
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    // Even a reader opens for writing where it may, to roll back what a killed writer left half done.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path, because SQLite gives names such as `:memory:` and `file:…` meanings of their own.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

/// EXTRA also syncs the removal of the rollback journal, which is the moment of commit.
const DURABLE: &str = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON";

fn begin(connection: &Connection, access: Access) -> rusqlite::Result<()> {
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    match access {
        Access::Read => connection.execute_batch("BEGIN"),
        Access::Mend | Access::Write => connection.execute_batch(&format!("{DURABLE}; BEGIN IMMEDIATE")),
    }
}

/// A connection inside a transaction, on a file known to be a whole campaign.
pub fn open(path: &Path, access: Access) -> Result<Connection, Fault> {
    let length = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Ok(_) => return Err(Fault::Foreign),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Err(Fault::Missing),
        Err(error) => return Err(error.into()),
    };
    if length == 0 {
        return Err(Fault::Damaged("it is empty".to_owned()));
    }
    // Past the limit, SQLite could write some pages and then fail to put the others back.
    if let Some(limit) = size_limit::survive().filter(|&limit| access != Access::Read && limit < length) {
        return Err(Fault::PastSizeLimit(limit));
    }
    let connection = connect(path)?;
    begin(&connection, access)?;
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if pragma("application_id")? != APPLICATION_ID {
        return Err(Fault::Foreign);
    }
    format::of(&connection)?;
    // SQLite reads a partial last page as zeroes, without complaint.
    let expected = i64::from(pragma("page_count")?) * i64::from(pragma("page_size")?);
    if fs::metadata(path)?.len() < expected.unsigned_abs() {
        return Err(Fault::Damaged(format!("it should be {expected} bytes long")));
    }
    format::bring_up_to_date(&connection, access)?;
    connection.pragma_update(None, "query_only", access == Access::Read)?;
    Ok(connection)
}

/// Makes a file that did not exist, and removes it again if `fill` fails.
fn make(path: &Path, fill: impl FnOnce(Connection) -> Result<(), Fault>) -> Result<(), Fault> {
    size_limit::survive();
    File::create_new(path)?;
    connect(path).and_then(fill).inspect_err(|_| drop(fs::remove_file(path)))
}

/// `fill` gets the empty tables inside a transaction, which it must commit.
pub fn create(path: &Path, fill: impl FnOnce(Connection) -> Result<(), Fault>) -> Result<(), Fault> {
    make(path, |connection| {
        begin(&connection, Access::Write)?;
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        format::lay_out(&connection)?;
        fill(connection)
    })
}

/// The source's open transaction keeps writers out, so the copy is whole.
pub fn copy(source: &Connection, to: &Path) -> Result<(), Fault> {
    make(to, |mut copy| {
        copy.execute_batch(DURABLE)?;
        Ok(Backup::new(source, &mut copy)?.run_to_completion(i32::MAX, Duration::from_millis(10), None)?)
    })
}
