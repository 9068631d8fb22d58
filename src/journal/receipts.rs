//! The ids that senders give their changes, so that one whose answer was lost can safely be sent again.

use rusqlite::{OptionalExtension, params};

use super::{Fault, Journal, Revision, checksum};
use crate::language::narration::Line;

impl Journal {
    /// What the change with this id was told, if it is saved already.
    pub fn receipt(&self, id: &str) -> Result<Option<Vec<Line>>, Fault> {
        let sql = "SELECT revision, account, checksum FROM receipts WHERE id = ?";
        let found: Option<(Revision, String, u32)> =
            self.connection.query_one(sql, [id], |row| row.try_into()).optional()?;
        let Some((revision, account, checksum)) = found else { return Ok(None) };
        if checksum != checksum_of(revision, id, &account) {
            return Err(Fault::Damaged(format!("the receipt of change {revision} is not as it was written")));
        }
        Ok(Some(serde_json::from_str(&account)?))
    }

    /// For the change that has just been made.
    pub fn keep_receipt(&self, id: &str, account: &[Line]) -> Result<(), Fault> {
        let account = serde_json::to_string(account)?;
        let checksum = checksum_of(self.revision, id, &account);
        self.connection.execute(
            "INSERT INTO receipts VALUES (?, ?, ?, ?)",
            params![self.revision, id, account, checksum],
        )?;
        Ok(())
    }
}

fn checksum_of(revision: Revision, id: &str, account: &str) -> u32 {
    checksum::of(&[revision], &[id, account].map(str::as_bytes))
}
