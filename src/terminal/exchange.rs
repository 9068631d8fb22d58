//! `import` and `export`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::output::{self, Shown};
use super::{Terminal, files, tables};
use crate::campaign::report;
use crate::export::{Format, Scope};
use crate::import::{self, Batch, Destination};
use crate::rules::Refusal;

#[derive(Args)]
pub struct Import {
    /// Spreadsheets, .dnd4e, .monster, or JSON from Foundry VTT or Improved Initiative
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Everyone joins the party
    #[arg(long, conflicts_with = "bestiary")]
    party: bool,
    /// Everyone goes to the bestiary
    #[arg(long)]
    bestiary: bool,
    /// Everyone waits in this prepared encounter
    #[arg(long = "in", value_name = "ENCOUNTER", conflicts_with_all = ["party", "bestiary"])]
    encounter: Option<String>,
    /// Only report what would be read; needs no campaign
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
pub struct Export {
    #[arg(long, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    scope: Scope,
    /// Write to this file, in place of standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Terminal {
    pub(super) fn import(&mut self, import: &Import) -> Result<(), Refusal> {
        let mut batch = Batch::new(match (import.party, import.bestiary || import.encounter.is_some()) {
            (true, _) => Destination::Party,
            (_, true) => Destination::Bestiary,
            _ => Destination::AsTheFileSays,
        });
        for path in &import.files {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            batch.read(&name, &files::read(path, import::MAX_BYTES)?)?;
        }
        if import.dry_run {
            self.output.show(&preview(&batch));
            return Ok(());
        }
        let mut read = Value::Null;
        let outcome = self.campaign.change(None, &mut self.dice, |sitting| {
            read = match &import.encounter {
                Some(encounter) => sitting.import_into(encounter, &batch)?,
                None => sitting.import(batch)?,
            };
            Ok(())
        })?;
        let mut json = report::outcome(&outcome);
        json["import"] = read;
        self.output.show(&Shown { text: output::account(&outcome), json });
        Ok(())
    }

    pub(super) fn export(&self, export: &Export) -> Result<(), Refusal> {
        let Some(path) = &export.output else {
            return output::print_whole(|out| {
                self.campaign.look(|journal| export.format.write(journal, export.scope, out))
            });
        };
        files::write(path, |out| {
            self.campaign.look(|journal| export.format.file(journal, export.scope, out))
        })?;
        let text = format!("Wrote {}.", path.display());
        self.output.show(&Shown { text, json: json!({"output": path.to_string_lossy()}) });
        Ok(())
    }
}

fn preview(batch: &Batch) -> Shown {
    let rows = batch
        .creatures()
        .map(|creature| vec![creature.name.clone(), creature.side().to_string(), creature.figures()]);
    let mut lines = batch.headlines();
    lines.push(tables::columns(rows));
    lines.extend(batch.remarks());
    lines.push(output::faint("Nothing was changed."));
    Shown { text: lines.join("\n"), json: batch.json() }
}
