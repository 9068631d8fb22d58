//! Importing into an encounter, and the shelves as commands see them.

use serde_json::Value;

use super::Sitting;
use super::deed::Step;
use crate::import::Batch;
use crate::journal::{Fault, Journal};
use crate::language::wording::some_of;
use crate::preparation::{Block, Encounter, Group, Passage, Preparation, Shelves};
use crate::rules::refusal::quoted;
use crate::rules::state::same_text;
use crate::rules::{BlockId, Game, Refusal, RefusalKind, Sheet, limits};
use crate::statblock::Statblock;

const MAX_LISTED: usize = 10;

impl Sitting<'_> {
    /// Prepares all of a batch in one encounter. Returns the batch's JSON.
    pub fn import_into(&mut self, encounter: &str, batch: &Batch) -> Result<Value, Refusal> {
        limits::within(
            "The number of creatures in an encounter",
            batch.creatures().count(),
            0..=limits::CREATURES,
        )?;
        let placed = |kind: &Statblock| {
            let kind = Statblock { traits: kind.traits(self.game() == Game::Fourth), ..kind.clone() };
            Ok((encounter.to_owned(), Group::new(kind, &[], None)?))
        };
        let groups = batch.creatures().map(placed).collect::<Result<_, Refusal>>()?;
        let line = format!("{} --in {}", batch.line(), quoted(encounter));
        self.perform(&line, vec![Step::Prepare(Preparation::Add(groups))])?;
        self.tell(batch.remarks().collect());
        Ok(batch.json())
    }
}

impl Shelves for Sitting<'_> {
    fn game(&self) -> Game {
        self.state().game()
    }

    fn encounters(&self) -> Result<Vec<Encounter>, Refusal> {
        self.look(Journal::encounters)
    }

    fn monster(&self, name: &str) -> Result<Option<Statblock>, Refusal> {
        self.look(|journal| journal.monster(name))
    }

    fn monster_meant(&self, name: &str) -> Result<Statblock, Refusal> {
        self.look(|journal| find_monster(journal, name))
    }

    fn block(&self, sheet: &Sheet) -> Result<Block, Refusal> {
        self.look(|journal| Ok(journal.blocks_of([sheet]).of(sheet).cloned().unwrap_or_default()))
    }

    fn keep(&self, passage: &Passage) -> Result<Option<BlockId>, Refusal> {
        self.look(|journal| journal.keep(passage))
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
