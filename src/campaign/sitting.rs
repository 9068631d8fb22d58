//! Commands played inside one transaction.

use std::path::Path;

use serde::Serialize;

use super::Cup;
use crate::journal::{Direction, Entry, Fault, Journal, Revision};
use crate::language::grammar::Playing;
use crate::language::narration::{Line, narrate};
use crate::language::reader::Typed;
use crate::language::resolve::{Request, resolve};
use crate::language::wording::{counted, some_of};
use crate::rules::state::same_text;
use crate::rules::{Event, Refusal, RefusalKind, State};
use crate::statblock::Statblock;

const MAX_LISTED: usize = 10;

/// What a change did, and where it left the campaign.
pub struct Played {
    pub happenings: Vec<Happening>,
    pub account: Vec<Line>,
    pub state: State,
    pub revision: Revision,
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
    #[serde(untagged)]
    Rule(Event),
}

impl Played {
    /// The answer to a line that changes nothing, such as a request for help.
    pub fn only_telling(journal: &Journal, sentences: Vec<String>) -> Self {
        let account = sentences.into_iter().map(|text| Line::plain(journal.state(), text)).collect();
        Self { happenings: Vec::new(), account, state: journal.state().clone(), revision: journal.revision() }
    }
}

pub struct Sitting<'a> {
    path: &'a Path,
    journal: Journal,
    opened_at: Revision,
    pub(super) dice: &'a mut Cup,
    happenings: Vec<Happening>,
    account: Vec<Line>,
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
        let bestiary = |name: &str| self.look(|journal| find_monster(journal, name));
        let command = match resolve(self.journal.state(), typed, &bestiary)? {
            Request::Rule(command) => command,
            Request::Undo(steps) => return self.travel(Direction::Undo, steps),
            Request::Redo(steps) => return self.travel(Direction::Redo, steps),
        };
        let events = self.journal.state().decide(&command, self.dice)?;
        let mut after = self.journal.state().clone();
        let account = narrate(&mut after, &events);
        self.append(Entry { line: typed.line.clone(), events, account, monsters: Vec::new() }, after)
    }

    pub(super) fn append(&mut self, entry: Entry, after: State) -> Result<(), Refusal> {
        self.journal.append(&entry, after).map_err(|fault| fault.at(self.path))?;
        self.happenings.extend(entry.events.into_iter().map(Happening::Rule));
        if !entry.monsters.is_empty() {
            self.happenings.push(Happening::MonstersImported { count: entry.monsters.len() });
        }
        self.account.extend(entry.account);
        Ok(())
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

/// An exact name, or else the only one that starts so.
fn find_monster(journal: &Journal, name: &str) -> Result<Statblock, Fault> {
    if let Some(monster) = journal.monster(name)? {
        return Ok(monster);
    }
    let mut found = journal.search_monsters(name)?;
    let starts_so = |monster: &Statblock| {
        same_text(&monster.name.chars().take(name.chars().count()).collect::<String>(), name)
    };
    let names = some_of(&found.iter().map(|monster| &monster.name).collect::<Vec<_>>(), MAX_LISTED);
    match found.as_slice() {
        [] => Err(Refusal::new(
            RefusalKind::UnknownName,
            format!("{name} needs hit points, and is not in the bestiary."),
        )
        .into()),
        [only] if starts_so(only) => Ok(found.swap_remove(0)),
        _ => Err(Refusal::new(
            RefusalKind::AmbiguousName,
            format!("The bestiary has no {name:?} as such, but has {names}."),
        )
        .into()),
    }
}
