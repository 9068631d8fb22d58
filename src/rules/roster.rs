//! Creatures coming and going (C1, C5).

use super::command::{Add, Traits};
use super::creature::Sheet;
use super::draft::{Draft, Outcome};
use super::event::Event;
use super::quantity::{CreatureId, Hp, Surges};
use super::refusal::Refusal;
use super::state::State;
use super::vocabulary::{Game, InitiativeBy, Side};
use super::{bandages, immunity, initiative, limits, naming};

pub(super) fn add(draft: &mut Draft, add: &Add) -> Outcome {
    let name = naming::check(&add.name)?;
    let count = limits::within("The number to add", add.count.unwrap_or(1), 1..=limits::CREATURES as u32)?;
    limits::within("The number of creatures", draft.creatures.len() + count as usize, 0..=limits::CREATURES)?;
    add.hp.fixed().map(|hp| check_max_hp(Hp(hp))).transpose()?;
    let sheet = with_traits(draft, blank_sheet(), &add.traits)?;
    let party = sheet.side == Side::Party;
    if party && draft.named(&name).is_some() {
        return Err(naming::in_use(&name));
    }
    let away = add.traits.away == Some(true);
    if let Some(initiative) = add.traits.initiative {
        limits::bonus("Initiative", initiative)?;
        if !away && draft.fight.as_ref().is_some_and(|fight| fight.by == InitiativeBy::Side) {
            return Err(initiative::by_side("a newcomer acts with its own".to_owned()));
        }
    }
    let guess = immunity::guess(&name, &sheet.tags).filter(|_| sheet.side == Side::Foe && !sheet.bleeds);

    for _ in 0..count {
        let creature = CreatureId(draft.last_id.0.saturating_add(1));
        let roll = draft.roll(&add.hp);
        let name = if party && count == 1 { name.clone() } else { naming::next_free(draft, &name, count) };
        let sheet = Sheet { name, max_hp: Hp(roll.total().max(1)), ..sheet.clone() };
        draft.emit(Event::Added { creature, sheet, roll: roll.shown() });
        if let Some(tag) = guess {
            draft.emit(Event::ImmunityGuessed { creature, tag: tag.to_owned() });
        }
        if add.traits.initiative.is_some() {
            draft.emit(Event::InitiativeHeld { creature, initiative: add.traits.initiative });
        }
        set_away(draft, creature, away);
        initiative::join(draft, creature);
    }
    Ok(())
}

fn blank_sheet() -> Sheet {
    Sheet {
        name: String::new(),
        side: Side::Foe,
        max_hp: Hp(1),
        initiative_bonus: 0,
        save_bonus: 0,
        surges: None,
        surge_value: None,
        dies_at: None,
        regeneration: Hp(0),
        tags: Vec::new(),
        bleeds: false,
        hidden: false,
    }
}

pub(super) fn check_max_hp(hp: Hp) -> Result<Hp, Refusal> {
    limits::within("Maximum hp", hp, Hp(1)..=Hp(limits::HP))
}

pub(super) fn check_tags(tags: &[String]) -> Result<Vec<String>, Refusal> {
    tags.iter().map(|tag| Ok(limits::tidy("A tag", tag, limits::NAME)?.to_lowercase())).collect()
}

/// The sheet with every trait that is set, once they are checked.
pub(super) fn with_traits(state: &State, sheet: Sheet, traits: &Traits) -> Result<Sheet, Refusal> {
    if traits.surges.is_some() || traits.surge_value.is_some() {
        state.only_in(Game::Fourth, "A healing surge")?;
    }
    let new_tags = check_tags(&traits.tags)?;
    // A new reason not to bleed outweighs an older word that it does.
    let newly_immune = immunity::among(&new_tags).is_some_and(|tag| !sheet.tags.iter().any(|old| old == tag));
    let mut sheet = Sheet {
        side: traits.side.unwrap_or(sheet.side),
        initiative_bonus: traits.initiative_bonus.unwrap_or(sheet.initiative_bonus),
        save_bonus: traits.save_bonus.unwrap_or(sheet.save_bonus),
        surges: traits.surges.or(sheet.surges),
        surge_value: traits.surge_value.or(sheet.surge_value),
        dies_at: traits.dies_at.or(sheet.dies_at),
        regeneration: traits.regeneration.unwrap_or(sheet.regeneration),
        bleeds: traits.bleeds.unwrap_or(sheet.bleeds && !newly_immune),
        hidden: traits.hidden.unwrap_or(sheet.hidden),
        ..sheet
    };
    for tag in new_tags {
        if !sheet.tags.contains(&tag) {
            sheet.tags.push(tag);
        }
        limits::within("A creature's number of tags", sheet.tags.len(), 0..=limits::TAGS)?;
    }

    limits::bonus("An initiative bonus", sheet.initiative_bonus)?;
    limits::bonus("A save bonus", sheet.save_bonus)?;
    limits::within(
        "The number of surges",
        sheet.surges.unwrap_or_default(),
        Surges(0)..=Surges(limits::SURGES),
    )?;
    limits::within("A surge value", sheet.surge_value.unwrap_or(Hp(1)), Hp(1)..=Hp(limits::HP))?;
    limits::within(
        "The hp at which a creature dies",
        sheet.dies_at.unwrap_or_default(),
        Hp(-limits::HP)..=Hp(0),
    )?;
    limits::within("Regeneration", sheet.regeneration, Hp(0)..=Hp(limits::HP))?;
    if state.game == Game::Fourth && sheet.side == Side::Party && sheet.surges.is_none() {
        return Err(Refusal::invalid("A 4e party member needs a number of healing surges.")
            .hint("Give their surges per day, as in --surges 8."));
    }
    Ok(sheet)
}

pub(super) fn remove(draft: &mut Draft, ids: &[CreatureId]) -> Outcome {
    for creature in draft.each_known(ids)? {
        draft.emit(Event::Removed { creature });
        bandages::check_on(draft, creature);
    }
    Ok(())
}

pub(super) fn send_away(draft: &mut Draft, ids: &[CreatureId]) -> Outcome {
    move_all(draft, ids, true)
}

pub(super) fn bring_back(draft: &mut Draft, ids: &[CreatureId]) -> Outcome {
    move_all(draft, ids, false)
}

fn move_all(draft: &mut Draft, ids: &[CreatureId], away: bool) -> Outcome {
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

pub(super) fn set_away(draft: &mut Draft, creature: CreatureId, away: bool) {
    match (draft[creature].away, away) {
        (false, true) => {
            draft.emit(Event::WentAway { creature });
            bandages::check_on(draft, creature);
        }
        (true, false) => {
            draft.emit(Event::CameBack { creature });
            initiative::join(draft, creature);
        }
        _ => {}
    }
}
