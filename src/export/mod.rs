//! Writing a campaign out for other programs, and for paper.

mod json;
mod markdown;
pub mod spreadsheet;

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use serde::Deserialize;

use crate::journal::{Fault, Journal};

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The party, as a spreadsheet that imports again with its wounds
    Csv,
    /// A printable party sheet and log
    Markdown,
    /// The state, the history and the bestiary
    Json,
}

/// Why an export ended early.
enum Stop {
    Reading(Fault),
    Writing(io::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Reading(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}

impl Format {
    /// Writes as it reads, so memory does not grow with the campaign. The inner error is that of `out`.
    pub fn write(self, journal: &Journal, out: &mut dyn Write) -> Result<io::Result<()>, Fault> {
        journal.let_writers_in()?;
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let written = match self {
            Self::Csv => out.write_all(spreadsheet::party(journal.state()).as_bytes()).map_err(Stop::from),
            Self::Markdown => markdown::sheet(journal, &mut out),
            Self::Json => json::everything(journal, &mut out),
        };
        match written {
            Ok(()) => Ok(out.flush()),
            Err(Stop::Writing(error)) => Ok(Err(error)),
            Err(Stop::Reading(fault)) => {
                // A refusal should not come with half an export, if that has not yet been sent.
                drop(out.into_parts());
                Err(fault)
            }
        }
    }

    /// For a file that is opened with a click. Without a byte order mark, Excel garbles accented names.
    pub fn file(self, journal: &Journal, out: &mut dyn Write) -> Result<io::Result<()>, Fault> {
        if matches!(self, Self::Csv)
            && !spreadsheet::party(journal.state()).is_ascii()
            && let Err(error) = write!(out, "\u{feff}")
        {
            return Ok(Err(error));
        }
        self.write(journal, out)
    }
}
