//! An import as one entry: characters join the table or are updated, and monsters go to the bestiary.

use std::collections::HashMap;

use serde_json::Value;

use super::deed::{Rehearsal, Step};
use super::sitting::Happening;
use super::{Cup, Sitting};
use crate::import::Batch;
use crate::language::narration::Line;
use crate::preparation::{Passage, Shelved, Shelves};
use crate::rules::{
    Add, BlockId, Command, Creature, Edit, Game, Hp, Refusal, Side, State, Traits, lasting, limits,
};
use crate::statblock::Statblock;

impl Sitting<'_> {
    /// Returns the batch's JSON, as the campaign took it.
    pub fn import(&mut self, mut batch: Batch) -> Result<Value, Refusal> {
        let state = self.state().clone();
        let characters = batch.creatures().filter(|creature| creature.side() != Side::Foe);
        let blocks = characters
            .take(limits::CREATURES)
            .map(|one| Ok((one.name.clone(), self.keep(&Passage::of(one))?)));
        let blocks = blocks.collect::<Result<_, Refusal>>()?;
        let mut rehearsal = seat_all(&state, &mut batch, &blocks, self.dice)?;
        rehearsal.deed.preface =
            batch.headlines().into_iter().map(|text| Line::plain(&state, text)).collect();
        // A big sheet has thousands of these, so they are told once and kept out of the log.
        let remarks: Vec<String> = batch.remarks().collect();
        let json = batch.json();
        let (line, shelved) = (batch.line(), Shelved::imported(batch.into_monsters()));
        let count = shelved.monsters.len();
        self.leaving_undone(|sitting| sitting.enter(&line, rehearsal, shelved))?;
        if count > 0 {
            self.happenings.push(Happening::MonstersImported { count });
        }
        self.tell(remarks);
        Ok(json)
    }
}

/// Leaves out of the batch the characters whom the rules refuse.
pub fn admit(state: &State, batch: &mut Batch, dice: &mut Cup) -> Result<(), Refusal> {
    seat_all(state, batch, &HashMap::new(), dice).map(drop)
}

/// `blocks` has the stored stat block of each, by name.
fn seat_all(
    state: &State,
    batch: &mut Batch,
    blocks: &HashMap<String, Option<BlockId>>,
    dice: &mut Cup,
) -> Result<Rehearsal, Refusal> {
    let characters = batch.creatures().filter(|creature| creature.side() != Side::Foe).count();
    limits::within("The number of characters in an import", characters, 0..=limits::CREATURES).map_err(
        |refusal| refusal.hint("If they are monsters, send them to the bestiary with --bestiary."),
    )?;
    let mut seated = Rehearsal::after(state);
    batch.sift(|creature| {
        if creature.side() != Side::Foe {
            seated.absorb(seat(
                &seated.state,
                creature,
                blocks.get(&creature.name).copied().flatten(),
                dice,
            )?);
        }
        Ok(())
    });
    match (batch.creatures().next(), batch.skipped().last()) {
        (None, Some(row)) => Err(Refusal::invalid(format!("Nothing can be imported. {row}"))
            .hint("Mend the file, or send its creatures to the bestiary with --bestiary.")),
        _ => Ok(seated),
    }
}

fn seat(
    state: &State,
    character: &Statblock,
    block: Option<BlockId>,
    dice: &mut Cup,
) -> Result<Rehearsal, Refusal> {
    let traits = Traits { block, ..character.traits(state.game() == Game::Fourth) };
    let (mut seated, faces) = (Rehearsal::after(state), &mut dice.faces());
    if let Some(known) = state.named(&character.name).filter(|known| !known.is_foe()) {
        seated.play(
            Step::NewSheet(Edit { traits, max_hp: character.max_hp, ..Edit::new(known.id()) }),
            faces,
        )?;
        return Ok(seated);
    }
    let hp = character.hp_amount().ok_or_else(|| Refusal::invalid("It has no hit points."))?;
    seated.play(Step::Play(Command::Add(Add { traits, ..Add::new(character.name.clone(), hp) })), faces)?;
    if let Some(edit) =
        seated.state.creatures().last().and_then(|added| harm(&seated.state, added, character))
    {
        seated.play(Step::Play(Command::Edit(edit)), faces)?;
    }
    Ok(seated)
}

/// The correction that gives a newcomer the state it was saved in, if that is not fresh.
fn harm(state: &State, added: &Creature, character: &Statblock) -> Option<Edit> {
    let harm = &character.harm;
    let lasting_wounds = harm.lasting_wounds.filter(|&wounds| wounds > 0 && lasting::applies(state, added));
    let unlocked = lasting::Lasting { wounds: lasting_wounds.unwrap_or(0), ..Default::default() }
        .unlocked(added.total_surges());
    let edit = Edit {
        hp: harm.hp.filter(|&hp| hp < added.hp()),
        temp_hp: harm.temp_hp.filter(|&temp_hp| temp_hp > Hp(0)),
        lasting_wounds,
        bleeding_wounds: Some(harm.bleeding_wounds.clone()).filter(|rates| !rates.is_empty()),
        surges_left: harm.surges_left.filter(|&left| left < unlocked),
        ..Edit::new(added.id())
    };
    (edit != Edit::new(added.id())).then_some(edit)
}
