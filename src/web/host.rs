//! What every request shares: the campaign being served, its dice, and the screens watching it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::live::Screens;
use super::shell::Shell;
use crate::campaign::{Campaign, Cup};
use crate::demo::Demo;
use crate::rules::{Game, Refusal};

pub struct Host {
    pub shell: Shell,
    pub screens: Screens,
    /// The GM's own, which may not exist yet.
    pub home: Campaign,
    /// Served in place of `home` while there is one.
    demo: Mutex<Option<Demo>>,
    dice: Mutex<Cup>,
}

impl Host {
    pub fn new(home: Campaign, dice: Cup, shell: Shell) -> Self {
        Self { shell, screens: Screens::default(), home, demo: Mutex::new(None), dice: Mutex::new(dice) }
    }

    pub fn campaign(&self) -> Campaign {
        held(&self.demo).as_ref().map_or(&self.home, |demo| &demo.campaign).clone()
    }

    /// Makes a change, and has the screens brought up to date at once.
    pub fn change<T>(
        &self,
        change: impl FnOnce(&Campaign, &mut Cup) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let done = change(&self.campaign(), &mut held(&self.dice));
        self.shell.nudge();
        done
    }

    pub fn open_demo(&self, game: Game) -> Result<(), Refusal> {
        let demo = Demo::mid_fight(game)?;
        *held(&self.demo) = Some(demo);
        self.shell.nudge();
        Ok(())
    }

    pub fn leave_demo(&self) {
        *held(&self.demo) = None;
        self.shell.nudge();
    }
}

/// No value of ours can be left half changed, so a poisoned lock is as good as any.
pub fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
