//! Creatures coming and going (C1, C5).

use super::sheet::{Sheet, check_max_hp};
use super::{MINION, naming, vitality};
use crate::rules::command::Add;
use crate::rules::draft::{Draft, Verdict};
use crate::rules::event::Event;
use crate::rules::fight::initiative;
use crate::rules::quantity::{CreatureId, Hp};
use crate::rules::refusal::Refusal;
use crate::rules::vocabulary::{Game, InitiativeBy, Side};
use crate::rules::{limits, wounds};

pub(crate) fn add(draft: &mut Draft, add: &Add) -> Verdict {
    let name = naming::check(&add.name)?;
    let (amounts, count) = match add.each_hp.as_slice() {
        [] => (std::slice::from_ref(&add.hp), add.count.unwrap_or(1)),
        each => (each, each.len().try_into().unwrap_or(u32::MAX)),
    };
    limits::within("The number to add", count, 1..=limits::CREATURES as u32)?;
    limits::within("The number of creatures", draft.creatures.len() + count as usize, 0..=limits::CREATURES)?;
    amounts.iter().filter_map(|hp| hp.fixed()).try_for_each(|hp| check_max_hp(Hp(hp)).map(drop))?;
    let mut sheet = Sheet::blank().with(draft, &add.traits)?;
    let is_minion = draft.game == Game::Fourth && sheet.side == Side::Foe && naming::is_a_minions(&name);
    if is_minion && !sheet.tags.iter().any(|tag| tag == MINION) {
        sheet.tags.push(MINION.to_owned());
    }
    let party = sheet.side == Side::Party;
    if party && draft.named(&name).is_some() {
        return Err(naming::in_use(&name));
    }
    let away = add.traits.away == Some(true);
    if add.traits.initiative.is_some() {
        initiative::check_figures(&add.traits.initiatives())?;
        if !away && draft.fight.as_ref().is_some_and(|fight| fight.by == InitiativeBy::Side) {
            return Err(initiative::by_side("a newcomer acts with its own".to_owned()));
        }
    }

    for hp in amounts.iter().cycle().take(count as usize) {
        let creature = CreatureId(draft.last_id.0.saturating_add(1));
        let roll = draft.roll(hp);
        let numbered =
            if party && count == 1 { name.clone() } else { naming::next_free(draft, &name, count) };
        let sheet = Sheet { name: numbered, max_hp: Hp(roll.total().max(1)), ..sheet.clone() };
        draft.emit(Event::Added { creature, sheet, roll: roll.shown() });
        wounds::after_adding(draft, creature, &name);
        if add.traits.initiative.is_some() {
            let (initiative, further) = (add.traits.initiative, add.traits.further_initiative.clone());
            draft.emit(Event::InitiativeHeld { creature, initiative, further });
        }
        set_away(draft, creature, away);
        initiative::join(draft, creature);
    }
    Ok(())
}

pub(crate) fn remove(draft: &mut Draft, ids: &[CreatureId]) -> Verdict {
    for creature in draft.each_known(ids)? {
        draft.emit(Event::Removed { creature });
        vitality::after_setback(draft, creature);
    }
    Ok(())
}

pub(crate) fn send_away(draft: &mut Draft, ids: &[CreatureId]) -> Verdict {
    move_all(draft, ids, true)
}

pub(crate) fn bring_back(draft: &mut Draft, ids: &[CreatureId]) -> Verdict {
    move_all(draft, ids, false)
}

fn move_all(draft: &mut Draft, ids: &[CreatureId], away: bool) -> Verdict {
    let ids = draft.each_known(ids)?;
    if ids.iter().all(|&id| draft[id].away == away) {
        let place = if away { "away" } else { "here" };
        return Err(Refusal::forbidden(format!("{} is already {place}.", draft[ids[0]].name()))
            .hint("`status` shows who is away."));
    }
    for id in ids {
        set_away(draft, id, away);
    }
    Ok(())
}

pub(crate) fn set_away(draft: &mut Draft, creature: CreatureId, away: bool) {
    match (draft[creature].away, away) {
        (false, true) => {
            draft.emit(Event::WentAway { creature });
            vitality::after_setback(draft, creature);
        }
        (true, false) => {
            draft.emit(Event::CameBack { creature });
            initiative::join(draft, creature);
        }
        _ => {}
    }
}
