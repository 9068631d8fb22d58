//! `add` with stat blocks in place of a name. Each is added as if it had been found in the bestiary.

use crate::campaign::Sitting;
use crate::campaign::deed::Step;
use crate::import::{Batch, Choices, Destination};
use crate::language::grammar::{self, Playing};
use crate::language::reader::Typed;
use crate::language::resolve::resolve;
use crate::preparation::{Block, Encounter, Passage, Preparation, Shelves};
use crate::rules::{BlockId, Game, Refusal, Sheet, limits};
use crate::statblock::Statblock;

impl Sitting<'_> {
    pub(in crate::campaign) fn paste(
        &mut self,
        typed: &Typed<Playing>,
        add: &grammar::Add,
    ) -> Result<(), Refusal> {
        let destination = if add.traits.party { Destination::Party } else { Destination::Table };
        let mut batch = Batch::new(Choices::new(destination));
        batch.read("pasted text", add.name.join(" ").as_bytes());
        batch.check()?;
        let kinds =
            limits::within("The number of stat blocks", batch.creatures().count(), 1..=limits::CREATURES)?;
        if add.shelf.bestiary && kinds > 1 {
            return Err(Refusal::invalid("Only one monster at a time is added to the bestiary.")
                .advise("To put several there, import the text."));
        }
        let mut steps: Vec<Step> = Vec::new();
        for kind in batch.creatures() {
            let request = resolve(self.state(), typed, &Pasted { shelves: self, kind })?;
            for step in Step::all_of(request).0 {
                match (steps.last_mut(), step) {
                    // A preparation is alone in its entry.
                    (
                        Some(Step::Prepare(Preparation::Add(groups))),
                        Step::Prepare(Preparation::Add(more)),
                    ) => groups.extend(more),
                    (_, step) => steps.push(step),
                }
            }
        }
        // The log keeps a command on one line.
        self.perform(&typed.line.split_whitespace().collect::<Vec<_>>().join(" "), steps)?;
        self.tell(batch.remarks().collect());
        Ok(())
    }
}

/// Shelves on which every name means the pasted creature.
struct Pasted<'a> {
    shelves: &'a dyn Shelves,
    kind: &'a Statblock,
}

impl Shelves for Pasted<'_> {
    fn monster_meant(&self, _name: &str) -> Result<Statblock, Refusal> {
        Ok(self.kind.clone())
    }

    fn game(&self) -> Game {
        self.shelves.game()
    }

    fn encounters(&self) -> Result<Vec<Encounter>, Refusal> {
        self.shelves.encounters()
    }

    fn monster(&self, name: &str) -> Result<Option<Statblock>, Refusal> {
        self.shelves.monster(name)
    }

    fn block(&self, sheet: &Sheet) -> Result<Block, Refusal> {
        self.shelves.block(sheet)
    }

    fn keep(&self, passage: &Passage) -> Result<Option<BlockId>, Refusal> {
        self.shelves.keep(passage)
    }
}
