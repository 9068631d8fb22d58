//! Commands played inside one transaction.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Cup;
use crate::journal::{Direction, Entry, Fault, Journal, Revision};
use crate::language::grammar::Playing;
use crate::language::narration::{Line, narrate};
use crate::language::reader::Typed;
use crate::language::resolve::{Request, resolve};
use crate::language::wording::counted;
use crate::preparation::{Blocks, Shelved};
use crate::rules::{Event, Refusal, State};
use crate::summary::{Summary, Tally};

const MAX_LISTED: usize = 10;

/// What a change did, and where it left the campaign.
pub struct Played {
    pub happenings: Vec<Happening>,
    pub account: Vec<Line>,
    pub state: State,
    pub revision: Revision,
    /// Of the last fight that it ended.
    pub summary: Option<Summary>,
    pub(super) path: PathBuf,
}

/// An event of the rules, or a move through the journal, which the rules know nothing of.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Happening {
    Undone {
        line: String,
    },
    Redone {
        line: String,
    },
    MonstersImported {
        count: usize,
    },
    /// An encounter or the bestiary was changed.
    Prepared,
    #[serde(untagged)]
    Rule(Event),
}

impl Played {
    /// The answer to a line that changes nothing, such as a request for help.
    pub fn only_telling(journal: &Journal, sentences: Vec<String>) -> Self {
        let account = sentences.into_iter().map(|text| Line::plain(journal.state(), text)).collect();
        let (state, revision, path) =
            (journal.state().clone(), journal.revision(), journal.path().to_owned());
        Self { happenings: Vec::new(), account, state, revision, summary: None, path }
    }

    /// Read only when asked for, so that long text slows no command.
    pub fn blocks(&self) -> Blocks {
        Journal::blocks_in(&self.path, &self.state)
    }
}

pub struct Sitting<'a> {
    path: &'a Path,
    journal: Journal,
    opened_at: Revision,
    pub(super) dice: &'a mut Cup,
    happenings: Vec<Happening>,
    account: Vec<Line>,
    summary: Option<Summary>,
}

impl<'a> Sitting<'a> {
    pub(super) fn new(path: &'a Path, journal: Journal, dice: &'a mut Cup) -> Self {
        Self {
            path,
            opened_at: journal.revision(),
            journal,
            dice,
            happenings: Vec::new(),
            account: Vec::new(),
            summary: None,
        }
    }

    /// Reads the campaign as the commands so far have left it.
    pub fn look<T>(&self, read: impl FnOnce(&Journal) -> Result<T, Fault>) -> Result<T, Refusal> {
        read(&self.journal).map_err(|fault| fault.at(self.path))
    }

    pub(super) fn state(&self) -> &State {
        self.journal.state()
    }

    /// Says something that the log does not keep.
    pub(super) fn tell(&mut self, sentences: Vec<String>) {
        self.account.extend(sentences.into_iter().map(|text| Line::plain(self.journal.state(), text)));
    }

    /// Everything told so far.
    pub fn account(&self) -> &[Line] {
        &self.account
    }

    pub fn play(&mut self, typed: &Typed<Playing>) -> Result<(), Refusal> {
        let (commands, asides) = match resolve(self.state(), typed, self)? {
            Request::Rule(command) => (vec![command], Vec::new()),
            Request::Several { commands, asides } => (commands, asides),
            Request::Prepare(preparation) => return self.prepare(typed.line.clone(), &preparation),
            Request::Undo(steps) => return self.travel(Direction::Undo, steps),
            Request::Redo(steps) => return self.travel(Direction::Redo, steps),
        };
        let mut after = self.state().clone();
        let (mut events, mut account) = (Vec::new(), Vec::new());
        for command in &commands {
            let caused = after.decide(command, self.dice)?;
            account.extend(narrate(&mut after, &caused));
            events.extend(caused);
        }
        account.extend(self.sum_up(&events)?.into_iter().map(|text| Line::plain(&after, text)));
        self.append(Entry { line: typed.line.clone(), events, account, shelved: Shelved::default() }, after)?;
        self.tell(asides);
        Ok(())
    }

    /// What the fight came to, if the `events` of the next entry end one.
    fn sum_up(&mut self, events: &[Event]) -> Result<Vec<String>, Refusal> {
        if self.state().fight().is_none()
            || !events.iter().any(|event| matches!(event, Event::EncounterEnded { .. }))
        {
            return Ok(Vec::new());
        }
        let (mut state, entries) = self.look(Journal::latest_fight)?;
        let mut tally = Tally::default();
        entries.iter().map(Vec::as_slice).chain([events]).for_each(|events| tally.count(&mut state, events));
        let summary = self.summary.insert(Summary::of(&tally, &self.journal.blocks_of(tally.sheets())));
        Ok(summary.sentences(state.settings().bleeding.is_on()))
    }

    pub(super) fn append(&mut self, entry: Entry, after: State) -> Result<(), Refusal> {
        self.journal.append(&entry, after).map_err(|fault| fault.at(self.path))?;
        self.happenings.extend(entry.events.into_iter().map(Happening::Rule));
        self.account.extend(entry.account);
        Ok(())
    }

    pub(super) fn happen(&mut self, happening: Happening) {
        self.happenings.push(happening);
    }

    fn travel(&mut self, direction: Direction, steps: u32) -> Result<(), Refusal> {
        let lines = self.journal.travel(direction, steps).map_err(|fault| fault.at(self.path))?;
        let (verb, happening): (_, fn(String) -> Happening) = match direction {
            Direction::Undo => ("Undid", |line| Happening::Undone { line }),
            Direction::Redo => ("Redid", |line| Happening::Redone { line }),
        };
        let mut told: Vec<String> =
            lines.iter().take(MAX_LISTED).map(|line| format!("{verb}: {line}")).collect();
        if lines.len() > MAX_LISTED {
            told.push(format!("…and {}.", counted(lines.len() - MAX_LISTED, "more command")));
        }
        self.tell(told);
        self.happenings.extend(lines.into_iter().map(happening));
        Ok(())
    }

    pub(super) fn commit(self, receipt: Option<&str>) -> Result<Played, Refusal> {
        let played = Played {
            state: self.journal.state().clone(),
            revision: self.journal.revision(),
            happenings: self.happenings,
            account: self.account,
            summary: self.summary,
            path: self.path.to_owned(),
        };
        // Work that only looked must not migrate the file.
        if played.revision != self.opened_at {
            receipt
                .map_or(Ok(()), |id| self.journal.keep_receipt(id, &played.account))
                .and_then(|()| self.journal.commit())
                .map_err(|fault| fault.at(self.path))?;
        }
        Ok(played)
    }
}
