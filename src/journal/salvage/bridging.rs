//! Playing across the gaps. Events record figures as they stood afterwards, so later ones still apply, and the first
//! checkpoint after a gap puts right whatever the lost entries did.

use std::collections::BTreeSet;

use rusqlite::Connection;

use super::gathering::Gathered;
use super::lineage::{self, Lineage};
use crate::journal::entries::StoredEntry;
use crate::journal::tables::ENTRIES;
use crate::journal::{EntryId, Fault, Journal, audit, checkpoints};
use crate::language::narration::{Line, Tone, narrate};
use crate::rules::{CreatureId, Event, Game, State};

#[derive(Default)]
pub struct Bridged {
    /// The lost entries that undo or redo can reach.
    pub gaps: Vec<EntryId>,
    /// Entries after which the table may not be as it was.
    pub unsure: BTreeSet<EntryId>,
    /// Entries about a creature whose arrival was lost.
    pub about_strangers: Vec<EntryId>,
    pub game_is_guessed: bool,
}

pub fn bridge(journal: &Journal, lineage: &Lineage, gathered: &Gathered) -> Result<Bridged, Fault> {
    let connection = &journal.connection;
    let (mut bridged, mut state, mut previous) = (Bridged::default(), State::new(Game::Adnd), None);
    for id in journal.within_reach()?.oldest_first() {
        let row = StoredEntry::read(connection, id)?;
        if let Some(parent) = row.parent.filter(|_| row.parent != previous) {
            state = checkpoints::state_at(connection, parent)?;
        }
        previous = Some(id);
        let (written, is_lost) = (row.events()?, lineage.lost.contains(&id));
        let (mut events, mut added) = (Vec::new(), Vec::new());
        if is_lost {
            if row.parent.is_none() {
                events.push(beginning(connection, gathered, &mut bridged)?);
                state.apply(&events[0]);
            }
            if row.parent.is_none() || bridged.gaps.last().copied() != row.parent {
                let text = "What was played here was lost to damage.".to_owned();
                added.push(Line { tone: Tone::Alert, ..Line::plain(&state, text) });
            }
            bridged.gaps.push(id);
        }
        for event in &written {
            events.extend(without_strangers(&state, event).inspect(|event| state.apply(event)));
        }
        let is_cut = !is_lost && events != written;
        bridged.about_strangers.extend(is_cut.then_some(id));

        if is_lost || is_cut || row.parent.is_some_and(|parent| bridged.unsure.contains(&parent)) {
            match checkpoints::load_any_shape(connection, id)? {
                Some(saved) if saved != state => {
                    let restored = [Event::Restored { state: Box::new(saved) }];
                    added.extend(narrate(&mut state, &restored));
                    events.extend(restored);
                }
                Some(_) => {}
                None => drop(bridged.unsure.insert(id)),
            }
        }
        if is_lost || events != written {
            amend(connection, row, &events, added)?;
        }
    }
    Ok(bridged)
}

/// With no deed, a correction cannot play it again as if nothing had been lost.
fn amend(connection: &Connection, row: StoredEntry, events: &[Event], added: Vec<Line>) -> Result<(), Fault> {
    connection.prepare_cached("DELETE FROM deeds WHERE entry = ?")?.execute([row.id])?;
    let mut account: Vec<Line> = serde_json::from_str(&row.account)?;
    account.extend(added);
    let (events, account) = (serde_json::to_string(events)?, serde_json::to_string(&account)?);
    lineage::rewrite(connection, &StoredEntry { events, account, ..row })
}

fn without_strangers(state: &State, event: &Event) -> Option<Event> {
    let is_there = |id: Option<CreatureId>| id.is_none_or(|id| state.creature(id).is_some());
    match event {
        Event::OrderSet { order } => {
            let order = order.iter().filter(|place| is_there(place.actor.creature()));
            Some(Event::OrderSet { order: order.cloned().collect() })
        }
        Event::BindingBegan { binding, .. } if !is_there(binding.by) => None,
        _ => audit::stranger(state, event).is_none().then(|| event.clone()),
    }
}

/// In place of a lost first entry: as the earliest checkpoint has it, or else a guess at the game.
fn beginning(connection: &Connection, gathered: &Gathered, bridged: &mut Bridged) -> Result<Event, Fault> {
    let mut entries = connection.prepare("SELECT entry FROM checkpoints ORDER BY entry")?;
    for entry in entries.query_map([], |row| row.get(0))? {
        if let Some(State { game, name, settings, .. }) = checkpoints::load_any_shape(connection, entry?)? {
            return Ok(Event::CampaignBegan { game, name, settings });
        }
    }
    bridged.game_is_guessed = true;
    let sql = r#"SELECT EXISTS (SELECT 1 FROM entries WHERE events GLOB '*"surges":[0-9]*')"#;
    let has_surges = connection.query_one(sql, [], |row| row.get(0))?;
    let says_so = gathered.remains_of(&ENTRIES).flatten().any(|value| value.shown().contains("--game 4e"));
    Ok(State::opening(if has_surges || says_so { Game::Fourth } else { Game::Adnd }, None)?)
}
