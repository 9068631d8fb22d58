//! Writing a campaign out for other programs, and for paper.

mod markdown;
pub mod spreadsheet;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::campaign::report;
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

impl Format {
    pub fn write(self, journal: &Journal) -> Result<String, Fault> {
        Ok(match self {
            Self::Csv => spreadsheet::party(journal.state()),
            Self::Markdown => markdown::sheet(journal.state(), &journal.log(usize::MAX, None)?),
            Self::Json => format!("{:#}\n", everything(journal)?),
        })
    }

    /// For a file that is opened with a click. Without a byte order mark, Excel garbles accented names.
    pub fn file(self, journal: &Journal) -> Result<String, Fault> {
        let text = self.write(journal)?;
        Ok(if matches!(self, Self::Csv) && !text.is_ascii() { format!("\u{feff}{text}") } else { text })
    }
}

fn everything(journal: &Journal) -> Result<Value, Fault> {
    let history = journal.whole_history()?.into_iter();
    let history =
        history.map(|(told, events)| json!({"line": told.line, "account": told.account, "events": events}));
    Ok(json!({
        "state": report::state(journal.state(), journal.revision()),
        "history": history.collect::<Value>(),
        "bestiary": journal.monsters()?,
    }))
}
