//! An import as one entry: characters join the table or are updated, and monsters go to the bestiary.

use std::collections::HashMap;

use serde_json::Value;

use super::sitting::Happening;
use super::{Cup, Sitting};
use crate::import::Batch;
use crate::journal::Entry;
use crate::language::narration::{Line, narrate};
use crate::preparation::{Passage, Shelved, Shelves};
use crate::rules::{
    Add, BlockId, Command, Creature, Edit, Event, Game, Health, Hp, Refusal, Side, State, Traits, lasting,
    limits,
};
use crate::statblock::Statblock;

impl Sitting<'_> {
    /// Returns the batch's JSON, as the campaign took it.
    pub fn import(&mut self, mut batch: Batch) -> Result<Value, Refusal> {
        let mut state = self.state().clone();
        let characters = batch.creatures().filter(|creature| creature.side() != Side::Foe);
        let blocks = characters
            .take(limits::CREATURES)
            .map(|one| Ok((one.name.clone(), self.keep(&Passage::of(one))?)));
        let blocks = blocks.collect::<Result<_, Refusal>>()?;
        let events = seat_all(&state, &mut batch, &blocks, self.dice)?;
        let mut account: Vec<Line> =
            batch.headlines().into_iter().map(|text| Line::plain(&state, text)).collect();
        account.extend(narrate(&mut state, &events));
        // A big sheet has thousands of these, so they are told once and kept out of the log.
        let remarks: Vec<String> = batch.remarks().collect();
        let json = batch.json();
        let (line, shelved) = (batch.line(), Shelved::imported(batch.into_monsters()));
        let count = shelved.monsters.len();
        self.append(Entry { line, events, account, shelved }, state)?;
        if count > 0 {
            self.happen(Happening::MonstersImported { count });
        }
        self.tell(remarks);
        Ok(json)
    }
}

/// The events that bring the batch's characters to the table. Those whom the rules refuse are left out of it.
pub fn admit(state: &State, batch: &mut Batch, dice: &mut Cup) -> Result<Vec<Event>, Refusal> {
    seat_all(state, batch, &HashMap::new(), dice)
}

/// `blocks` has the stored stat block of each, by name.
fn seat_all(
    state: &State,
    batch: &mut Batch,
    blocks: &HashMap<String, Option<BlockId>>,
    dice: &mut Cup,
) -> Result<Vec<Event>, Refusal> {
    let characters = batch.creatures().filter(|creature| creature.side() != Side::Foe).count();
    limits::within("The number of characters in an import", characters, 0..=limits::CREATURES).map_err(
        |refusal| refusal.hint("If they are monsters, send them to the bestiary with --bestiary."),
    )?;
    let (mut state, mut events) = (state.clone(), Vec::new());
    batch.sift(|creature| {
        if creature.side() != Side::Foe {
            let mut trial = state.clone();
            events.extend(seat(&mut trial, creature, blocks.get(&creature.name).copied().flatten(), dice)?);
            state = trial;
        }
        Ok(())
    });
    match (batch.creatures().next(), batch.skipped().last()) {
        (None, Some(row)) => Err(Refusal::invalid(format!("Nothing can be imported. {row}"))
            .hint("Mend the file, or send its creatures to the bestiary with --bestiary.")),
        _ => Ok(events),
    }
}

fn seat(
    state: &mut State,
    character: &Statblock,
    block: Option<BlockId>,
    dice: &mut Cup,
) -> Result<Vec<Event>, Refusal> {
    let traits = Traits { block, ..character.traits(state.game() == Game::Fourth) };
    if let Some(known) = state.named(&character.name).filter(|known| !known.is_foe()) {
        return state.play(&Command::Edit(Edit { traits, ..level_up(known, character) }), dice);
    }
    let hp = character.hp_amount().ok_or_else(|| Refusal::invalid("It has no hit points."))?;
    let mut events =
        state.play(&Command::Add(Add { traits, ..Add::new(character.name.clone(), hp) }), dice)?;
    if let Some(edit) = state.creatures().last().and_then(|added| harm(state, added, character)) {
        events.extend(state.play(&Command::Edit(edit), dice)?);
    }
    Ok(events)
}

/// The damage taken stays the same, except that a new sheet neither raises the fallen nor fells anyone.
fn level_up(known: &Creature, character: &Statblock) -> Edit {
    let damage = known.sheet().max_hp - known.hp();
    let hp = character.max_hp.filter(|_| known.health() == Health::Up).map(|max| (max - damage).max(Hp(1)));
    Edit { max_hp: character.max_hp, hp, ..Edit::new(known.id()) }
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
