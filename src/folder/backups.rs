//! A campaign's backups: one for each of its last days of play, in a folder beside it.

use std::path::PathBuf;

use chrono::{Local, NaiveDate};

use super::{EXTENSION, failed_at, stem};
use crate::campaign::Campaign;
use crate::rules::Refusal;
use crate::store;

const FOLDER: &str = "woundbook-backups";
const DAYS_KEPT: usize = 10;

/// Where the GM is.
pub fn today() -> NaiveDate {
    Local::now().date_naive()
}

pub struct Backups<'a> {
    campaign: &'a Campaign,
    folder: PathBuf,
    /// Each one's name is this and its day.
    prefix: String,
}

impl<'a> Backups<'a> {
    pub fn of(campaign: &'a Campaign) -> Self {
        let path = campaign.path();
        Self { campaign, folder: path.with_file_name(FOLDER), prefix: format!("{} ", stem(path)) }
    }

    /// Newest first.
    pub fn days(&self) -> Vec<NaiveDate> {
        let day = |path: PathBuf| {
            let day = stem(&path).strip_prefix(&self.prefix)?.parse().ok()?;
            (self.on(day).path() == path).then_some(day)
        };
        let mut days: Vec<NaiveDate> = store::list(&self.folder).into_iter().filter_map(day).collect();
        days.sort_by(|one, other| other.cmp(one));
        days
    }

    pub(super) fn on(&self, day: NaiveDate) -> Campaign {
        Campaign::at(self.folder.join(format!("{}{day}{EXTENSION}", self.prefix)))
    }

    /// Makes the day's backup, or brings it up to date. A damaged campaign replaces no sound copy.
    pub fn make(&self, day: NaiveDate) -> Result<(), Refusal> {
        let backup = self.on(day);
        let draft = backup.path().with_extension("draft");
        store::make_folder(&self.folder).map_err(failed_at(&self.folder))?;
        store::remove(&draft).ok();
        self.campaign.back_up(&draft)?;
        store::replace(&draft, backup.path()).map_err(failed_at(backup.path()))?;
        self.keep_newest(DAYS_KEPT)
    }

    pub(super) fn keep_newest(&self, kept: usize) -> Result<(), Refusal> {
        self.days().into_iter().skip(kept).try_for_each(|day| {
            let backup = self.on(day);
            store::remove(backup.path()).map_err(failed_at(backup.path()))
        })
    }

    /// Moves them to where their campaign has gone.
    pub(super) fn follow(&self, moved: &Campaign) -> Result<(), Refusal> {
        let theirs = Backups::of(moved);
        self.days().into_iter().try_for_each(|day| {
            store::make_folder(&theirs.folder)
                .and_then(|()| store::rename(self.on(day).path(), theirs.on(day).path()))
                .map_err(failed_at(&theirs.folder))
        })
    }
}
