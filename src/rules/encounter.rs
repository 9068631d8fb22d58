//! The start and end of a fight (C3, C5).

use super::command::StartFight;
use super::creature::Creature;
use super::draft::{Draft, Outcome};
use super::event::Event;
use super::order::Actor;
use super::quantity::CreatureId;
use super::refusal::Refusal;
use super::state::State;
use super::vocabulary::InitiativeBy;
use super::{bandages, conditions, initiative, lasting, roster, saves, turns};

/// What a new fight and a rest both wait for.
pub(super) fn require_calm(state: &State) -> Outcome {
    if state.fight.is_some() {
        return Err(Refusal::forbidden("A fight is under way.").hint("`end` closes it."));
    }
    saves::require_none_owed(state)?;
    lasting::require_settled(state)
}

pub(super) fn start(draft: &mut Draft, start: &StartFight) -> Outcome {
    require_calm(draft)?;
    let present = draft.ids(Creature::is_present);
    if present.is_empty() {
        return Err(Refusal::forbidden("There is nobody here to fight.")
            .hint("Add someone, as in `add Orc --hp 1d8`."));
    }
    if let Some(&absent) = start.surprised.iter().find(|id| !present.contains(id)) {
        return Err(Refusal::forbidden(format!(
            "{} is not in the fight, and cannot be surprised.",
            draft.name_of(absent)
        ))
        .hint("Only those who are neither away nor dead take part."));
    }

    let by = draft.settings.initiative_by;
    draft.emit(Event::FightBegan { by, surprised: start.surprised.clone() });
    let given = initiative::check_given(draft, &start.initiative)?;
    let actors = match by {
        InitiativeBy::Side => vec![Actor::Party, Actor::Foes],
        InitiativeBy::Creature => present.iter().copied().map(Actor::Creature).collect(),
    };
    initiative::set_order(draft, actors, Vec::new(), &given);
    for id in present {
        lasting::strain(draft, id, false);
    }
    turns::begin_round(draft, &[]);
    Ok(())
}

pub(super) fn end(draft: &mut Draft, kept: &[CreatureId]) -> Outcome {
    let fought = draft.fight.is_some();
    if lasting::unsettled(draft).is_none() {
        initiative::running(draft)?;
    }
    saves::require_none_owed(draft)?;
    for &id in kept {
        if !draft.known(id)?.is_foe() {
            return Err(Refusal::invalid(format!("{} is no foe, and stays anyway.", draft[id].name()))
                .hint("Keep only foes."));
        }
    }

    let cleared =
        draft.ids(|creature| fought && creature.is_foe() && !creature.away && !kept.contains(&creature.id));
    draft.emit(Event::EncounterEnded { cleared: cleared.clone() });
    for id in cleared {
        bandages::check_on(draft, id);
    }
    for &id in kept {
        roster::set_away(draft, id, true);
    }
    conditions::encounter_ends(draft);
    lasting::end_encounter(draft);
    Ok(())
}
