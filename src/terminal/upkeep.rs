//! `check`, `backup` and `salvage`.

use std::path::Path;

use serde_json::json;

use super::Terminal;
use super::output::{self, Shown};
use crate::language::wording::counted;
use crate::rules::Refusal;

impl Terminal {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let audit = self.campaign.check()?;
        let text = format!(
            "The campaign is sound: replayed {}, and rebuilt {} of {}.",
            counted(audit.entries, "command"),
            audit.rebuilt,
            counted(audit.checkpoints, "checkpoint"),
        );
        let json =
            json!({"entries": audit.entries, "checkpoints": audit.checkpoints, "rebuilt": audit.rebuilt});
        self.output.show(&Shown { text, json });
        if audit.pages_unchecked {
            output::warn(
                "Every row was checked, but not SQLite's pages, as play went on. Check again in a pause.",
            );
        }
        Ok(())
    }

    pub(super) fn back_up(&self, file: &Path) -> Result<(), Refusal> {
        self.campaign.back_up(file)?;
        let text = format!("Copied the campaign, with all its history, to {}.", file.display());
        self.output.show(&Shown { text, json: json!({"backup": file.to_string_lossy()}) });
        Ok(())
    }

    pub(super) fn salvage(&self, file: &Path) -> Result<(), Refusal> {
        let salvage = self.campaign.salvage(file)?;
        let (new, old) = (file.display(), self.campaign.path().display());
        let text = format!(
            "{}\nWrote {new}, and left {old} as it was. Play on in the new one, with --campaign or in the old one's place.",
            salvage.sentences().join("\n")
        );
        let mut json = json!(salvage);
        json["salvage"] = json!(file.to_string_lossy());
        self.output.show(&Shown { text, json });
        Ok(())
    }
}
