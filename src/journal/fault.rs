//! What can go wrong with a campaign file, in a GM's words.

use std::path::Path;

use rusqlite::ErrorCode;

use crate::rules::suggestion::Suggestion;
use crate::rules::{Refusal, RefusalKind};

#[derive(Debug)]
pub enum Fault {
    Missing,
    Exists,
    Foreign,
    Newer(i32),
    Damaged(String),
    /// Another file took its place while it was in use.
    Replaced,
    /// The most bytes that this process may write to a file.
    PastSizeLimit(u64),
    Sqlite(rusqlite::Error),
    Io(std::io::Error),
    /// Nothing is wrong with the file.
    Refused(Refusal),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => Self::Damaged(error.to_string()),
            Some(_) => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("an entry cannot be read: {error}"))
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::AlreadyExists { Self::Exists } else { Self::Io(error) }
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Fault {
    pub fn at(self, path: &Path) -> Refusal {
        let path = path.display();
        let (message, hint) = match self {
            Self::Refused(refusal) => return refusal,
            Self::Missing => (
                format!("There is no campaign at {path}."),
                "Start one with `woundbook new --game adnd` (or 4e), or name another file with --campaign.",
            ),
            Self::Exists => {
                (format!("{path} already exists, and is never overwritten."), "Choose another file name.")
            }
            Self::Foreign => (
                format!("{path} is not a Woundbook campaign."),
                "Name the right file with --campaign. If it was one, try `woundbook salvage NEW-FILE`.",
            ),
            Self::Newer(version) => (
                format!("{path} was saved by a newer Woundbook (file format {version})."),
                "Upgrade Woundbook to open it. If no newer one has used it, it is damaged: try `woundbook salvage NEW-FILE`.",
            ),
            Self::Damaged(cause) => {
                return Refusal::new(RefusalKind::File, format!("{path} is damaged or cut short ({cause})."))
                    .advise("It was left as it is. If it is still being copied or synced, wait.")
                    .suggest(Suggestion::Salvage);
            }
            Self::Replaced => (
                format!("{path} was replaced or removed while it was in use, so that was not done."),
                "Check that it is the campaign that you want, and try again.",
            ),
            Self::PastSizeLimit(limit) => (
                format!("{path} is past the file-size limit of {limit} bytes, so nothing was saved."),
                "Raise the limit with `ulimit -f`, and try again.",
            ),
            Self::Io(error) => (
                format!("{path} cannot be used: {error}."),
                "Check that its folder exists and can be written to.",
            ),
            Self::Sqlite(error) => match error.sqlite_error_code() {
                Some(ErrorCode::DatabaseBusy) => {
                    (format!("{path} is locked by another program."), "Let that finish, and try again.")
                }
                Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => (
                    format!("{path} or its folder is read-only or out of reach, so nothing was saved."),
                    "Make both writable, or copy the campaign to a folder that is.",
                ),
                _ => {
                    let message = format!("{path} could not be written, so nothing was saved ({error}).");
                    return Refusal::new(RefusalKind::File, message).advise(crate::store::NO_ROOM);
                }
            },
        };
        Refusal::new(RefusalKind::File, message).hint(hint)
    }
}
