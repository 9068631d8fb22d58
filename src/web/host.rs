//! What every request shares: the open campaign, its dice, and the screens watching it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::RwLock;

use super::keeper::{Keeper, Unsaved};
use super::live::Screens;
use super::shell::Shell;
use crate::campaign::{Campaign, Cup};
use crate::demo::Demo;
use crate::folder::{Folder, Listed};
use crate::rules::{Game, Refusal};
use crate::store;

pub struct Host {
    pub shell: Shell,
    pub screens: Screens,
    pub folder: Folder,
    /// Shared by whatever uses the open campaign, and held alone to open another or to move a file.
    pub switching: Arc<RwLock<()>>,
    open: Mutex<Open>,
    dice: Mutex<Cup>,
    keeper: Mutex<Keeper>,
}

struct Open {
    /// It may not exist.
    campaign: Campaign,
    /// Served in its place while there is one.
    demo: Option<Demo>,
    /// A path for each time that its campaign was taken away, after which it names another.
    replaced: Vec<PathBuf>,
}

impl Host {
    pub fn new(home: Campaign, dice: Cup, shell: Shell) -> Self {
        Self {
            shell,
            screens: Screens::default(),
            folder: Folder::around(home.path().to_owned()),
            switching: Arc::default(),
            open: Mutex::new(Open { campaign: home, demo: None, replaced: Vec::new() }),
            dice: Mutex::new(dice),
            keeper: Mutex::default(),
        }
    }

    pub fn campaign(&self) -> Campaign {
        let open = held(&self.open);
        open.demo.as_ref().map_or(&open.campaign, |demo| &demo.campaign).clone()
    }

    pub fn is_demo(&self) -> bool {
        held(&self.open).demo.is_some()
    }

    /// What a tab knows the open campaign by, if there is one. It outlasts a restart, so that an old tab can carry on.
    pub fn key(&self) -> Option<String> {
        let path = self.campaign().path().to_owned();
        let name = store::full_name(&path).ok().filter(|name| store::exists(name))?;
        let replacements = held(&self.open).replaced.iter().filter(|replaced| **replaced == path).count();
        let kind = if self.is_demo() { "demo" } else { "kept" };
        Some(format!("{kind}-{:08x}-{replacements}", crc32fast::hash(name.as_os_str().as_encoded_bytes())))
    }

    /// Makes a change, and has the screens brought up to date at once.
    pub fn change<T>(
        &self,
        change: impl FnOnce(&Campaign, &mut Cup) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let done = change(&self.campaign(), &mut held(&self.dice));
        self.shell.nudge();
        done.inspect(|_| self.played())
    }

    /// Makes today a day of play, which has a backup.
    pub fn played(&self) {
        if !self.is_demo() {
            held(&self.keeper).played(self.campaign());
        }
    }

    /// A browser's files have no dates but their backups', so play that awaits its backup is counted here.
    pub fn campaigns(&self) -> Vec<Listed> {
        let awaiting = held(&self.keeper).awaiting();
        let mut campaigns = self.folder.campaigns();
        if let Some((file, day)) = awaiting
            && let Some(played) = campaigns.iter().position(|listed| listed.file == file)
        {
            campaigns[played].last_played = Some(day);
            campaigns[..=played].rotate_right(1);
        }
        campaigns
    }

    pub fn open(&self, campaign: Campaign) {
        self.close();
        held(&self.open).campaign = campaign;
    }

    pub fn open_demo(&self, game: Game) -> Result<(), Refusal> {
        held(&self.open).demo = Some(Demo::mid_fight(game)?);
        self.shell.nudge();
        Ok(())
    }

    pub fn leave_demo(&self) {
        held(&self.open).demo = None;
    }

    /// Leaves no demo behind, and no backup unmade.
    pub fn close(&self) {
        self.leave_demo();
        let unsaved = held(&self.keeper).take_any();
        self.back_up(unsaved);
    }

    /// Takes a campaign from its file. A tab that shows it must then open whatever has its place.
    pub fn replace(
        &self,
        campaign: &Campaign,
        work: impl FnOnce(&Campaign) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        work(campaign)?;
        held(&self.keeper).forget(campaign);
        let (mut open, path) = (held(&self.open), campaign.path());
        open.replaced.push(path.to_owned());
        if open.campaign.path() == path {
            // The old one would warn that its file had gone back in time.
            open.campaign = Campaign::at(path.to_owned());
        }
        Ok(())
    }

    /// For the shell to call every second or so.
    pub fn back_up_if_due(&self) {
        let due = held(&self.keeper).take_due();
        if let Some(took) = self.back_up(due) {
            held(&self.keeper).rest_after(took);
        }
    }

    /// The keeper is not held meanwhile, as every command needs it.
    fn back_up(&self, unsaved: Option<Unsaved>) -> Option<chrono::TimeDelta> {
        let unsaved = unsaved?;
        let campaign = unsaved.campaign.clone();
        let (made, took) = unsaved.back_up();
        held(&self.keeper).failure = made.err().map(|refusal| (campaign, refusal));
        Some(took)
    }

    pub fn backup_failure(&self) -> Option<Refusal> {
        held(&self.keeper).failure.clone().map(|(_, refusal)| refusal)
    }

    /// Damage that only a backup has found, as play does not reach it.
    pub fn damage_to(&self, campaign: &Campaign) -> Option<Refusal> {
        let (failed, refusal) = held(&self.keeper).failure.clone()?;
        (failed.path() == campaign.path() && refusal.is_for_damage()).then_some(refusal)
    }
}

/// No value of ours can be left half changed, so a poisoned lock is as good as any.
pub fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
