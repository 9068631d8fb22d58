//! Reading other programs' files into [`Statblock`]s. A file is recognised by its content, never by its name.

mod adventure_tools;
mod batch;
mod character_builder;
mod figures;
mod foundry;
pub(crate) mod hit_dice;
mod improved_initiative;
mod intake;
mod json;
pub(crate) mod keywords;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod xml;

pub use batch::Batch;
pub use spreadsheet::needs_guard;

use crate::rules::{Refusal, RefusalKind};
use crate::statblock::Statblock;
use intake::Intake;

/// In one file.
pub const MAX_BYTES: usize = 32 * MEGABYTE;
/// Rows or records in one file.
const MAX_ROWS: usize = 200_000;
const MEGABYTE: usize = 1024 * 1024;

const FORMATS_HINT: &str = "Import reads spreadsheets (CSV, TSV, xlsx, ods), Character Builder and Adventure \
                            Tools files, and JSON from Foundry VTT or Improved Initiative.";

/// Where the GM wants a file's creatures to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Destination {
    AsTheFileSays,
    /// Those that the file calls allies stay allies.
    Party,
    Bestiary,
}

/// A row or record that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Such as "monsters.csv, row 12 (Hydra)".
    pub place: String,
    pub reason: String,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.place, self.reason)
    }
}

/// What a file gave: at least one creature, each with a side, a name of its own, and figures that the rules accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub format: &'static str,
    pub creatures: Vec<Statblock>,
    /// Whole sentences.
    pub guesses: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// `file_name` serves only to say where a problem lies.
pub fn read(file_name: &str, bytes: &[u8], destination: Destination) -> Result<Findings, Refusal> {
    let mut intake = Intake::new(file_name, destination);
    read_any(bytes, &mut intake)
        .and_then(|format| intake.finish(format))
        .map_err(|refusal| refusal.at(file_name))
}

/// Hands the file to its reader, which answers with the name of the format.
fn read_any(bytes: &[u8], intake: &mut Intake) -> Result<&'static str, Refusal> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large(format!("{} MB", MAX_BYTES / MEGABYTE)));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return spreadsheet::read_workbook(bytes, intake);
    }
    if let Some(refusal) = known_stranger(bytes) {
        return Err(refusal);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(unreadable("It is not UTF-8 text.")
            .hint("Save it as UTF-8. In a spreadsheet program, choose \"CSV UTF-8\" or xlsx.")
            .hint(FORMATS_HINT));
    }
    let start = text.trim_start();
    if start.is_empty() {
        Err(unreadable("It is empty.").hint("Save or export it again."))
    } else if start.starts_with('<') {
        read_xml(&text, intake)
    } else if json::opens(start) {
        json::read(&text, intake)
    } else {
        spreadsheet::read_text(&text, intake)
    }
}

fn read_xml(text: &str, intake: &mut Intake) -> Result<&'static str, Refusal> {
    match xml::root_name(text)?.as_str() {
        "D20Character" => character_builder::read(text, intake),
        "Monster" => adventure_tools::read(text, intake),
        root if ["html", "head", "body", "div", "table"].contains(&root.to_lowercase().as_str()) => {
            Err(unreadable("It is a saved web page (HTML), not a character or monster file.")
                .hint("Export the creature from the program that made it, or type it in with `add`."))
        }
        root => Err(unreadable(format!(
            "It is XML with the root {}, not a character or monster file.",
            figures::quoted(root)
        ))
        .hint(FORMATS_HINT)),
    }
}

/// Files that people may well try, and that deserve a better answer than "not text".
fn known_stranger(bytes: &[u8]) -> Option<Refusal> {
    let (kind, hint) = match bytes {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            ("an old or password-protected Office file", "Save it as xlsx or CSV, without a password.")
        }
        [b'%', b'P', b'D', b'F', ..] => ("a PDF", FORMATS_HINT),
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => ("a picture", FORMATS_HINT),
        [0x1F, 0x8B, ..] => ("a gzip archive", "Unpack it first."),
        _ if bytes.starts_with(b"SQLite format 3") => (
            "a database, such as a campaign",
            "To open a campaign or a backup, start with `woundbook --campaign FILE`. To move a party between \
             campaigns, export it as a spreadsheet.",
        ),
        _ => return None,
    };
    Some(unreadable(format!("It is {kind}, which cannot be imported.")).hint(hint))
}

fn unreadable(cause: impl Into<String>) -> Refusal {
    Refusal::new(RefusalKind::File, cause)
}

/// A parser's complaint about a file that began as one of ours.
fn damaged(format: &str, cause: impl std::fmt::Display) -> Refusal {
    let cause = figures::excerpt(&cause.to_string(), 200);
    unreadable(format!("It is damaged or cut short, and cannot be read as {format}: {cause}."))
        .hint("Save or export it again.")
}

fn too_large(limit: String) -> Refusal {
    Refusal::new(RefusalKind::Limit, format!("It is past the limit of {limit}."))
        .hint("Split it, or copy the creatures that you need into a new file.")
}

fn check_rows(rows: usize) -> Result<(), Refusal> {
    if rows > MAX_ROWS { Err(too_large(format!("{MAX_ROWS} rows or records"))) } else { Ok(()) }
}
