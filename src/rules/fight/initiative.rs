//! Rolling initiative and editing the order (C3, C10).

use std::cmp::Reverse;

use super::order::{Actor, Fight, Place};
use super::turns;
use crate::rules::creature::Creature;
use crate::rules::draft::{Draft, Verdict};
use crate::rules::event::Event;
use crate::rules::quantity::CreatureId;
use crate::rules::refusal::Refusal;
use crate::rules::replay::Purpose;
use crate::rules::state::State;
use crate::rules::suggestion::Suggestion;
use crate::rules::vocabulary::InitiativeBy;
use crate::rules::{limits, wounds};

/// Initiative that the GM gave, for actors of the running fight.
pub(crate) type Given = [(Actor, i32)];

pub(crate) fn running(state: &State) -> Result<&Fight, Refusal> {
    state
        .fight
        .as_ref()
        .ok_or_else(|| Refusal::forbidden("There is no fight.").suggest(Suggestion::StartFight))
}

/// Those that a fight taken `by` side or creature means when the GM names `named`.
fn actors_meant(state: &State, fight: &Fight, named: Actor) -> Result<Vec<Actor>, Refusal> {
    if let Some(id) = named.creature() {
        let creature = state.known(id)?;
        if creature.away || (creature.dead && fight.position(named).is_none()) {
            return Err(Refusal::forbidden(format!("{} is not in the fight.", creature.name()))
                .advise("Only those who are neither away nor dead take part."));
        }
        return Ok(vec![fight.actor_for(creature)]);
    }
    Ok(match fight.by {
        InitiativeBy::Side => vec![named],
        InitiativeBy::Creature => named
            .members(state)
            .filter(|member| !member.dead)
            .map(|member| Actor::Creature(member.id))
            .collect(),
    })
}

/// Checks what the GM gave, and restates it for the fight's own actors.
pub(crate) fn check_given(state: &State, given: &Given) -> Result<Vec<(Actor, i32)>, Refusal> {
    let mut checked: Vec<(Actor, i32)> = Vec::new();
    for &(named, initiative) in given {
        limits::bonus("Initiative", initiative)?;
        let fight = running(state)?;
        for actor in actors_meant(state, fight, named)? {
            if fight.by == InitiativeBy::Side
                && checked.iter().any(|&(other, value)| other == actor && value != initiative)
            {
                return Err(by_side(format!("the {} can have only one", actor.name(state))));
            }
            checked.retain(|&(other, _)| other != actor);
            checked.push((actor, initiative));
        }
    }
    Ok(checked)
}

pub(crate) fn by_side(consequence: String) -> Refusal {
    Refusal::forbidden(format!("Initiative goes by side, so {consequence}."))
        .suggest(Suggestion::GiveInitiativeBySide)
}

/// Highest first; on a tie the party, then the order of adding.
fn rank(state: &State, place: &Place) -> impl Ord + use<> {
    let party = place.actor.creature().and_then(|id| state.creature(id)).is_none_or(Creature::is_party);
    (Reverse(place.initiative), !party, place.actor)
}

/// A place from the figure `given`, else from one held for it, else from the dice.
fn find_place(draft: &mut Draft, actor: Actor, given: Option<i32>) -> Place {
    let holders: Vec<(CreatureId, i32)> =
        actor.members(draft).filter_map(|member| Some((member.id, member.held_initiative?))).collect();
    for &(creature, _) in &holders {
        draft.emit(Event::InitiativeHeld { creature, initiative: None });
    }
    if let Some(initiative) = given.or(holders.iter().map(|&(_, held)| held).max()) {
        return Place { actor, initiative, roll: None };
    }
    let dice = draft.settings.initiative_dice.clone();
    let roll = draft.roll_for(Purpose::Initiative(actor), &dice);
    let bonus = actor.creature().map_or(0, |id| draft[id].sheet.initiative_bonus);
    Place { actor, initiative: roll.total().saturating_add(bonus), roll: roll.shown() }
}

/// Sets the order for a round. Those in `kept` hold their places unless a figure is `given` for them.
pub(crate) fn set_order(draft: &mut Draft, rolling: Vec<Actor>, mut kept: Vec<Place>, given: &Given) {
    let given_for =
        |actor| given.iter().find(|&&(other, _)| other == actor).map(|&(_, initiative)| initiative);
    let corrected: Vec<Place> = kept.extract_if(.., |place| given_for(place.actor).is_some()).collect();
    let moving = rolling.into_iter().chain(corrected.into_iter().map(|place| place.actor));
    let mut placed: Vec<Place> = moving.map(|actor| find_place(draft, actor, given_for(actor))).collect();
    placed.sort_by_cached_key(|place| rank(draft, place));
    // Merged, not sorted together, so that ties which the GM has reordered stay as they are.
    let (mut order, mut kept) = (Vec::new(), kept.into_iter().peekable());
    for place in placed {
        order.extend(std::iter::from_fn(|| kept.next_if(|other| rank(draft, other) <= rank(draft, &place))));
        order.push(place);
    }
    order.extend(kept);
    draft.emit(Event::OrderSet { order });
}

/// Rolls again for a new round, if the table does that or the GM gave figures.
pub(crate) fn for_new_round(draft: &mut Draft, given: &Given) {
    let reroll = draft.settings.initiative_reroll.is_on();
    let Some(fight) = draft.fight.as_ref().filter(|_| reroll || !given.is_empty()) else { return };
    let is_dead = |actor: Actor| actor.creature().is_some_and(|id| draft[id].dead);
    let (rolling, kept): (Vec<Place>, Vec<Place>) =
        fight.order.iter().cloned().partition(|place| reroll && !is_dead(place.actor));
    set_order(draft, rolling.into_iter().map(|place| place.actor).collect(), kept, given);
}

/// Ties that the GM has reordered stay as they are.
fn position_for(state: &State, others: &[Place], place: &Place) -> usize {
    let others: Vec<&Place> = others.iter().filter(|other| other.actor != place.actor).collect();
    others.iter().position(|other| rank(state, other) > rank(state, place)).unwrap_or(others.len())
}

/// Takes a creature that is added, revived or back into the running fight, if there is one.
pub(crate) fn join(draft: &mut Draft, id: CreatureId) {
    let Some(fight) = draft.fight.clone().filter(|_| draft[id].is_present()) else { return };
    wounds::after_exertion(draft, id);
    let actor = fight.actor_for(&draft[id]);
    if fight.position(actor).is_some() {
        return;
    }
    let place = find_place(draft, actor, None);
    let position = position_for(draft, &fight.order, &place);
    draft.emit(Event::Placed { place, position });
    if fight.turn.and_then(|active| fight.position(active)).is_some_and(|active| position <= active) {
        draft.emit(Event::TurnForgone { actor });
    }
}

/// C3: the figures as they should have been, so they also decide who opens an untouched round.
pub(crate) fn restate(draft: &mut Draft, given: &Given) -> Verdict {
    if given.is_empty() {
        return Err(Refusal::invalid("That corrects no initiative.").advise("Give at least one figure."));
    }
    given.iter().try_for_each(|&(named, initiative)| set_figure(draft, named, initiative))?;
    turns::reopen_round(draft);
    Ok(())
}

/// One creature's move leaves the turn where it is. A side has no reason to move but a wrong roll.
pub(crate) fn correct(draft: &mut Draft, named: Actor, initiative: i32) -> Verdict {
    if draft.fight.as_ref().is_some_and(|fight| fight.by == InitiativeBy::Side) {
        restate(draft, &[(named, initiative)])
    } else {
        set_figure(draft, named, initiative)
    }
}

fn set_figure(draft: &mut Draft, named: Actor, initiative: i32) -> Verdict {
    limits::bonus("Initiative", initiative)?;
    let waiting = named.creature().map(|id| draft.known(id)).transpose()?.filter(|creature| creature.away);
    if draft.fight.is_none() || waiting.is_some() {
        let holders: Vec<CreatureId> =
            waiting.into_iter().chain(named.members(draft)).map(Creature::id).collect();
        for creature in draft.each_known(&holders)? {
            draft.emit(Event::InitiativeHeld { creature, initiative: Some(initiative) });
        }
        return Ok(());
    }
    let given = check_given(draft, &[(named, initiative)])?;
    if given.is_empty() {
        return Err(Refusal::forbidden(format!("None of the {} is left in the fight.", named.name(draft)))
            .hint("`status` shows the order."));
    }
    for (actor, initiative) in given {
        let place = Place { actor, initiative, roll: None };
        let position = position_for(draft, &running(draft)?.order, &place);
        draft.emit(Event::Placed { place, position });
    }
    Ok(())
}

pub(crate) fn act_before(draft: &mut Draft, mover: Actor, other: Actor) -> Verdict {
    let (mover, other) = (one_actor(draft, mover)?, one_actor(draft, other)?);
    let event = beside(draft, mover, other, 0)?;
    draft.emit(event);
    Ok(())
}

pub(crate) fn delay(draft: &mut Draft, other: Actor) -> Verdict {
    let other = one_actor(draft, other)?;
    let fight = running(draft)?;
    let Some(actor) = fight.turn.filter(|&active| !fight.able(draft, active).is_empty()) else {
        return Err(Refusal::forbidden("Nobody living has the turn to delay.").suggest(Suggestion::NextTurn));
    };
    let moved = beside(draft, actor, other, 1)?;
    if fight.done.contains(&other) || fight.able(draft, other).is_empty() {
        return Err(Refusal::forbidden(format!(
            "No turn of {} is still to come this round.",
            other.name(draft)
        ))
        .advise("Delay until after someone who has yet to act."));
    }
    draft.emit(Event::TurnDelayed { actor });
    draft.emit(moved);
    Ok(())
}

fn one_actor(state: &State, named: Actor) -> Result<Actor, Refusal> {
    match actors_meant(state, running(state)?, named)?.as_slice() {
        &[actor] => Ok(actor),
        _ => {
            Err(Refusal::invalid("In this fight each creature has its own turn.")
                .advise("Name one creature."))
        }
    }
}

/// Puts `mover` at the initiative of `other`: just before with an `offset` of 0, just after with 1.
fn beside(state: &State, mover: Actor, other: Actor, offset: usize) -> Result<Event, Refusal> {
    let others = running(state)?.order.iter().filter(|place| place.actor != mover);
    let (position, neighbour) =
        others.enumerate().find(|(_, place)| place.actor == other).ok_or_else(|| {
            Refusal::invalid(format!("Both names mean the same turn, that of {}.", mover.name(state)))
                .advise("Name another in the order.")
        })?;
    Ok(Event::Placed {
        place: Place { actor: mover, initiative: neighbour.initiative, roll: None },
        position: position + offset,
    })
}
