//! The campaigns of one folder: starting, taking in, deleting and bringing back. No file is ever overwritten.

mod backups;

pub use backups::{Backups, today};

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local, NaiveDate};

use crate::campaign::Campaign;
use crate::journal::{Fault, Journal, Salvage};
use crate::rules::{Game, Refusal, RefusalKind};
use crate::store;

const EXTENSION: &str = ".woundbook";
const DELETED: &str = "woundbook-deleted";
/// In characters. With a date and a suffix, such a name still fits any file system.
const LONGEST_STEM: usize = 48;

pub struct Folder {
    /// The campaign that the program was started on. It may not exist, and may have any name.
    home: PathBuf,
}

/// A campaign as the start page shows it.
pub struct Listed {
    pub file: String,
    pub summary: Result<Summary, Refusal>,
    pub last_played: Option<NaiveDate>,
    /// Newest first.
    pub backups: Vec<NaiveDate>,
}

pub struct Summary {
    pub title: String,
    pub game: Game,
    pub day: u32,
    pub fighting: bool,
}

impl Folder {
    pub fn around(home: PathBuf) -> Self {
        Self { home }
    }

    pub fn path(&self) -> &Path {
        self.home.parent().unwrap_or(Path::new(""))
    }

    fn bin(&self) -> PathBuf {
        self.path().join(DELETED)
    }

    fn kept(&self) -> Vec<PathBuf> {
        let is_campaign = |path: &PathBuf| stem(path) != file_name(path) || *path == self.home;
        let lost = self.lost_home().map(|(home, _)| home.path().to_owned());
        store::list(self.path()).into_iter().filter(is_campaign).chain(lost).collect()
    }

    /// The home campaign and its newest backup, if its own file has gone.
    fn lost_home(&self) -> Option<(Campaign, NaiveDate)> {
        let home = Campaign::at(self.home.clone());
        let newest = *Backups::of(&home).days().first()?;
        (!store::exists(&self.home)).then_some((home, newest))
    }

    /// The latest played first.
    pub fn campaigns(&self) -> Vec<Listed> {
        listed(self.kept())
    }

    pub fn deleted(&self) -> Vec<Listed> {
        listed(store::list(&self.bin()))
    }

    pub fn find(&self, file: &str) -> Result<Campaign, Refusal> {
        among(self.kept(), file)
    }

    pub fn start(&self, game: Game, name: Option<&str>) -> Result<Campaign, Refusal> {
        if let Some((home, _)) = self.lost_home() {
            // Failing that, the new campaign takes another name.
            self.delete(&home).ok();
        }
        let path = if is_free(&self.home) {
            self.home.clone()
        } else {
            free_path(self.path(), name.unwrap_or("campaign"))
        };
        let campaign = Campaign::at(path);
        campaign.create(game, name)?;
        Ok(campaign)
    }

    /// A copy of a file from elsewhere, as a campaign of its own. A damaged one is taken too, as it may be salvaged.
    pub fn take_in(&self, file: &str, bytes: &[u8]) -> Result<Campaign, Refusal> {
        let refused = |fault: Fault| fault.at(Path::new(file));
        let foreign = || {
            Refusal::new(RefusalKind::File, format!("{file} is not a Woundbook campaign.")).advise(
                "A campaign's file ends in .woundbook. Other files are imported at the table, under Files.",
            )
        };
        if bytes.is_empty() {
            return Err(foreign());
        }
        let path = free_path(self.path(), &stem(Path::new(file)));
        store::create(&path, bytes).map_err(failed_at(&path))?;
        let refusal = match Journal::revision_of(&path) {
            Err(Fault::Foreign) => foreign(),
            Err(newer @ Fault::Newer(_)) => refused(newer),
            _ => return Ok(Campaign::at(path)),
        };
        store::remove(&path).map_err(failed_at(&path))?;
        Err(refusal)
    }

    /// A new campaign beside a damaged one.
    pub fn salvage(&self, damaged: &Campaign) -> Result<(Campaign, Salvage), Refusal> {
        const SUFFIX: &str = " salvaged";
        let stem: String = stem(damaged.path()).chars().take(LONGEST_STEM - SUFFIX.len()).collect();
        let path = free_path(self.path(), &(stem + SUFFIX));
        damaged.salvage(&path).map(|salvage| (Campaign::at(path), salvage))
    }

    pub fn delete(&self, campaign: &Campaign) -> Result<(), Refusal> {
        if let Some((home, newest)) = self.lost_home().filter(|(home, _)| home.path() == campaign.path()) {
            self.restore(&home, newest)?;
        }
        let to = self.move_into(&self.bin(), campaign)?;
        Backups::of(campaign).follow(&to)
    }

    pub fn bring_back(&self, file: &str) -> Result<(), Refusal> {
        let deleted = among(store::list(&self.bin()), file)?;
        let to = self.move_into(self.path(), &deleted)?;
        Backups::of(&deleted).follow(&to)
    }

    /// Only a deleted campaign can be erased.
    pub fn erase(&self, file: &str) -> Result<(), Refusal> {
        let deleted = among(store::list(&self.bin()), file)?;
        Backups::of(&deleted).keep_newest(0)?;
        store::remove(deleted.path()).map_err(failed_at(deleted.path()))
    }

    /// What the backup replaces goes among the deleted campaigns.
    pub fn restore(&self, campaign: &Campaign, day: NaiveDate) -> Result<(), Refusal> {
        let (backup, path) = (Backups::of(campaign).on(day), campaign.path());
        // Checked and copied before the campaign is touched.
        let copy = backup.path().with_extension("restoring");
        store::remove(&copy).ok();
        backup.back_up(&copy)?;
        let set_aside = store::exists(path).then(|| self.move_into(&self.bin(), campaign)).transpose();
        let restored = set_aside.and_then(|_| store::rename(&copy, path).map_err(failed_at(path)));
        store::remove(&copy).ok();
        restored
    }

    fn move_into(&self, folder: &Path, campaign: &Campaign) -> Result<Campaign, Refusal> {
        let from = campaign.path();
        // Opening it rolls back a write that was cut short, whose journal would be left behind.
        Journal::revision_of(from).ok();
        let home_again = folder == self.path() && stem(from) == stem(&self.home) && is_free(&self.home);
        let to = if home_again { self.home.clone() } else { free_path(folder, &stem(from)) };
        store::make_folder(folder).and_then(|()| store::rename(from, &to)).map_err(failed_at(from))?;
        Ok(Campaign::at(to))
    }
}

fn listed(paths: Vec<PathBuf>) -> Vec<Listed> {
    let mut dated: Vec<_> =
        paths.into_iter().map(|path| (store::modified(&path), Campaign::at(path))).collect();
    dated.sort_by_key(|(modified, campaign)| (Reverse(*modified), file_name(campaign.path())));
    let list = |(modified, campaign): (Option<DateTime<_>>, Campaign)| {
        let backups = Backups::of(&campaign).days();
        let summary = campaign.state().map(|state| Summary {
            title: state.title().to_owned(),
            game: state.game(),
            day: state.day(),
            fighting: state.fight().is_some(),
        });
        let modified = modified.map(|time| time.with_timezone(&Local).date_naive());
        Listed {
            file: file_name(campaign.path()),
            summary,
            last_played: modified.or(backups.first().copied()),
            backups,
        }
    };
    let mut listed: Vec<Listed> = dated.into_iter().map(list).collect();
    listed.sort_by_key(|one| Reverse(one.last_played));
    listed
}

/// A request's name is only ever compared, so it can lead nowhere else.
fn among(paths: Vec<PathBuf>, file: &str) -> Result<Campaign, Refusal> {
    paths.into_iter().find(|path| file_name(path) == file).map(Campaign::at).ok_or_else(|| {
        Refusal::new(RefusalKind::UnknownName, format!("{file} is no longer there."))
            .advise("It may have been moved, or deleted in another tab.")
    })
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    let mut name = file_name(path);
    if name.to_ascii_lowercase().ends_with(EXTENSION) {
        name.truncate(name.len() - EXTENSION.len());
    }
    name
}

/// A name is not free while it has backups, which a newcomer would take for its own and then replace.
fn is_free(path: &Path) -> bool {
    !store::exists(path) && Backups::of(&Campaign::at(path.to_owned())).days().is_empty()
}

/// A file named as nearly like `wanted` as every system allows.
fn free_path(folder: &Path, wanted: &str) -> PathBuf {
    let allowed = |letter: char| !letter.is_control() && !r#"<>:"/\|?*."#.contains(letter);
    let letters: String =
        wanted.chars().map(|letter| if allowed(letter) { letter } else { ' ' }).take(LONGEST_STEM).collect();
    let mut stem = letters.split_whitespace().collect::<Vec<_>>().join(" ");
    if stem.is_empty() || is_windows_device(&stem) {
        stem = format!("campaign {stem}").trim_end().to_owned();
    }
    let mut path = folder.join(format!("{stem}{EXTENSION}"));
    for number in 2.. {
        if is_free(&path) {
            break;
        }
        path.set_file_name(format!("{stem} {number}{EXTENSION}"));
    }
    path
}

fn is_windows_device(stem: &str) -> bool {
    let name = stem.trim_end_matches(char::is_numeric).to_ascii_uppercase();
    ["AUX", "COM", "CON", "LPT", "NUL", "PRN"].contains(&name.as_str())
}

fn failed_at(path: &Path) -> impl Fn(std::io::Error) -> Refusal {
    move |error| Fault::from(error).at(path)
}
