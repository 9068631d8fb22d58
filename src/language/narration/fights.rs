//! Sentences for fights, rounds and turns.

use super::Tone::{Alert, Plain, Turn};
use super::{Scene, Sentence, faces, lead};
use crate::language::describe;
use crate::language::wording::{counted, some_of};
use crate::rules::{Actor, Creature, CreatureId, Event, Health, Place};

const MAX_LISTED: usize = 30;

pub(super) fn tell(scene: &Scene, event: &Event) -> Option<Sentence> {
    let names =
        |ids: &[CreatureId]| some_of(&ids.iter().map(|&id| scene.name(id)).collect::<Vec<_>>(), MAX_LISTED);
    Some(match event {
        Event::FightBegan { surprised, .. } if surprised.is_empty() => lead(Turn, "A fight begins."),
        Event::FightBegan { surprised, .. } => {
            lead(Turn, format!("A fight begins. Surprised until round 2: {}.", names(surprised))).under("C3")
        }
        Event::OrderSet { order } => {
            let places: Vec<String> = order.iter().map(|own| place(scene, own)).collect();
            lead(Plain, format!("Initiative: {}.", some_of(&places, MAX_LISTED))).under("C3")
        }
        Event::Placed { place: Place { actor, initiative, roll }, position } => {
            let ahead = position.checked_sub(1).and_then(|ahead| scene.state.fight()?.order().get(ahead));
            let ahead =
                ahead.map_or("first".to_owned(), |ahead| format!("after {}", ahead.actor.name(scene.state)));
            let faces = faces(roll.as_ref());
            lead(Plain, format!("Initiative for {}: {initiative}{faces}, {ahead}.", actor.name(scene.state)))
                .under("C3")
        }
        Event::InitiativeHeld { creature, initiative: Some(initiative) } => {
            let used_at_once =
                matches!(scene.later.first(), Some(Event::InitiativeHeld { initiative: None, .. }));
            (!used_at_once).then(|| {
                lead(Plain, format!("{} will have initiative {initiative}.", scene.name(*creature)))
            })?
        }
        Event::TurnForgone { actor } => lead(
            Plain,
            format!("That place has passed, so {} first acts next round.", actor.name(scene.state)),
        )
        .under("C3"),
        Event::RoundBegan { round: Some(round) } => lead(Turn, format!("Round {round}.")),
        Event::RoundBegan { round: None } => lead(Turn, "A round passes.").under("C4"),
        // Of the turns that `round` plays out, only the one it stops at needs telling.
        Event::TurnBegan { actor: Some(actor), .. } | Event::TurnResumed { actor }
            if !turn_follows(scene) =>
        {
            turn(scene, *actor)
        }
        Event::TurnDelayed { actor } => {
            lead(Plain, format!("{} is delayed.", whose_turn(scene, *actor))).under("C3")
        }
        Event::StoppedEarly { creature, passed } => {
            let who = scene.state.creature(*creature)?;
            let owed = scene.state.owed().iter().find(|save| save.creature() == *creature);
            let why = match (owed, who.health()) {
                (Some(save), Health::Up) => format!("owes a {}", save.title()),
                (Some(save), health) => format!("is {health} and owes a {}", save.title()),
                (None, Health::Up) => "went down".to_owned(),
                (None, health) => format!("is {health}"),
            };
            lead(Alert, format!("Stopped after {}: {} {why}.", counted(passed, "round"), who.name()))
        }
        Event::EncounterEnded { cleared } => {
            let cleared = if cleared.is_empty() {
                String::new()
            } else {
                format!(" Cleared away: {}.", names(cleared))
            };
            let bleeding = scene.state.ids(|creature| !creature.bleeding().wounds().is_empty());
            let bleeding = if bleeding.is_empty() {
                String::new()
            } else {
                format!(" Wounds still open: {}.", names(&bleeding))
            };
            lead(Turn, format!("The encounter is over.{cleared}{bleeding}")).under("C5")
        }
        _ => return None,
    })
}

fn place(scene: &Scene, place: &Place) -> String {
    let bonus = |roll: &crate::dice::Roll| describe::modifier(place.initiative - roll.total());
    let rolled = place.roll.as_ref().map(|roll| format!(" ({:?}{})", roll.faces(), bonus(roll)));
    let rolled = rolled.filter(|_| {
        place.roll.as_ref().is_some_and(|roll| roll.faces() != [place.initiative.unsigned_abs()])
    });
    format!("{} {}{}", place.actor.name(scene.state), place.initiative, rolled.unwrap_or_default())
}

fn turn_follows(scene: &Scene) -> bool {
    scene.later.iter().any(|later| matches!(later, Event::TurnBegan { .. } | Event::TurnResumed { .. }))
}

fn whose_turn(scene: &Scene, actor: Actor) -> String {
    match actor {
        Actor::Party => "The party's turn".to_owned(),
        Actor::Foes => "The foes' turn".to_owned(),
        Actor::Creature(id) => format!("{}'s turn", scene.name(id)),
    }
}

fn turn(scene: &Scene, actor: Actor) -> Sentence {
    let hindered = |member: &Creature| {
        let why = describe::health(scene.state, member)
            .or(member.has_condition("stunned").then(|| "stunned".to_owned()))?;
        (!member.dead).then(|| format!(" {} is {why}.", member.name()))
    };
    let notes: String = actor.members(scene.state).filter_map(hindered).take(MAX_LISTED).collect();
    lead(Turn, format!("{}.{notes}", whose_turn(scene, actor)))
}
