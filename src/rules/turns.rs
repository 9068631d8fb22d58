//! The passing of turns and rounds (B4, C3, C4), and the order in which their effects fall.

use super::creature::Creature;
use super::draft::{Draft, Outcome};
use super::event::{Drain, Event, Source};
use super::initiative::{self, Given};
use super::order::Actor;
use super::quantity::{CreatureId, Rounds};
use super::refusal::Refusal;
use super::state::State;
use super::{bandages, conditions, healing, limits, saves, vitality};

pub(super) fn next(draft: &mut Draft, given: &Given) -> Outcome {
    initiative::running(draft)?;
    let given = allow_time_to_pass(draft, given)?;
    end_turn(draft);
    if !begin_next_turn(draft) {
        begin_round(draft, &given);
    } else if !given.is_empty() {
        return Err(Refusal::forbidden(
            "This round has turns left, so there is no new initiative to give yet.",
        )
        .hint("Give it with the round's last `next`, or with `round`."));
    }
    Ok(())
}

pub(super) fn pass_rounds(draft: &mut Draft, rounds: Rounds, given: &Given) -> Outcome {
    limits::within("The number of rounds", rounds, Rounds(1)..=Rounds(limits::ROUNDS))?;
    let mut given = allow_time_to_pass(draft, given)?;
    for passed in (1..=rounds.0).map(Rounds) {
        let earlier = draft.events().len();
        if draft.fight.is_some() {
            pass_round_of_fight(draft, &std::mem::take(&mut given));
        } else {
            pass_quiet_round(draft);
        }
        draft.check_size()?;
        if let Some(creature) = needs_attention(draft, earlier).filter(|_| passed < rounds) {
            draft.emit(Event::StoppedEarly { creature, passed });
            break;
        }
        if draft.fight.is_some() && !anyone_left(draft) {
            break;
        }
    }
    Ok(())
}

fn allow_time_to_pass(state: &State, given: &Given) -> Result<Vec<(Actor, i32)>, Refusal> {
    saves::require_no_death_save(state, None)?;
    if state.fight.is_some() && !anyone_left(state) {
        return Err(Refusal::forbidden("Nobody in the fight is left alive.").hint("`end` closes it."));
    }
    initiative::check_given(state, given)
}

fn anyone_left(state: &State) -> bool {
    state.creatures.iter().any(Creature::is_present)
}

/// A party member who has gone down or died since the `earlier` events, or who owes a save.
fn needs_attention(draft: &Draft, earlier: usize) -> Option<CreatureId> {
    let falls = draft.events()[earlier..]
        .iter()
        .filter(|event| matches!(event, Event::WentDown { .. } | Event::Died { .. }));
    let fallen = falls.filter_map(Event::creature).find(|&id| draft[id].is_party());
    fallen.or(draft.owed.first().map(|save| save.creature))
}

fn pass_round_of_fight(draft: &mut Draft, given: &Given) {
    end_turn(draft);
    while begin_next_turn(draft) {
        end_turn(draft);
    }
    begin_round(draft, given);
    keep_moving(draft);
}

/// C4.
fn pass_quiet_round(draft: &mut Draft) {
    draft.emit(Event::RoundBegan { round: None });
    round_begins(draft);
    for id in draft.ids(|creature| !creature.dead) {
        draft.emit(Event::TurnBegan { actor: None, creatures: vec![id] });
        turn_starts(draft, id);
        turn_ends(draft, id);
    }
}

/// Gives the turn to whoever is due, whenever a fight has none. Every command ends with this.
pub(super) fn keep_moving(draft: &mut Draft) {
    // Its holder may have been removed or sent away.
    if let Some(actor) = draft.fight.as_ref().and_then(|fight| fight.turn)
        && actor.members(draft).next().is_none()
    {
        end_turn(draft);
    }
    // Twice at most: a round 1 in which all are surprised has no turn.
    while draft.fight.as_ref().is_some_and(|fight| fight.turn.is_none())
        && anyone_left(draft)
        && !begin_next_turn(draft)
    {
        begin_round(draft, &[]);
    }
}

pub(super) fn begin_round(draft: &mut Draft, given: &Given) {
    let Some(round) = draft.fight.as_ref().map(|fight| fight.round + Rounds(1)) else { return };
    draft.emit(Event::RoundBegan { round: Some(round) });
    round_begins(draft);
    if round > Rounds(1) {
        initiative::for_new_round(draft, given);
    }
}

/// B7, then B4 and C9, then C6.
pub(super) fn round_begins(draft: &mut Draft) {
    bandages::count_down(draft);
    // All bleed together: a wound that reopens as its binder falls waits for the next round.
    let losses: Vec<_> = (draft.creatures.iter())
        .map(|creature| {
            (creature.id, creature.bleeding.per_round().per_round(), vitality::dying_loss(draft, creature))
        })
        .collect();
    for (id, bled, faded) in losses {
        vitality::drain(draft, id, Drain::Bleeding, bled);
        vitality::drain(draft, id, Drain::Dying, faded);
    }
    conditions::round_begins(draft);
}

/// False if this round has no turn left.
fn begin_next_turn(draft: &mut Draft) -> bool {
    let Some((fight, actor)) = draft.fight.as_ref().and_then(|fight| Some((fight, fight.up_next(draft)?)))
    else {
        return false;
    };
    if fight.delayed.contains(&actor) {
        draft.emit(Event::TurnResumed { actor });
        return true;
    }
    let creatures = fight.able(draft, actor);
    draft.emit(Event::TurnBegan { actor: Some(actor), creatures: creatures.clone() });
    for id in creatures {
        turn_starts(draft, id);
    }
    true
}

fn end_turn(draft: &mut Draft) {
    let Some((fight, actor)) = draft.fight.as_ref().and_then(|fight| Some((fight, fight.turn?))) else {
        return;
    };
    // One that died during its turn still ends it, for the conditions that wait on that.
    let members: Vec<CreatureId> = fight.sharing(draft, actor).into_iter().map(Creature::id).collect();
    for id in members {
        turn_ends(draft, id);
    }
    draft.emit(Event::TurnEnded { actor });
}

fn turn_starts(draft: &mut Draft, id: CreatureId) {
    conditions::deal_ongoing_damage(draft, id);
    let regeneration = draft[id].sheet.regeneration;
    healing::regain(draft, id, Source::Regeneration, regeneration);
    conditions::turn_starts(draft, id);
}

fn turn_ends(draft: &mut Draft, id: CreatureId) {
    // First, so that `save NAME` takes it before the saves that can wait.
    vitality::call_for_death_save(draft, id);
    conditions::turn_ends(draft, id);
}
