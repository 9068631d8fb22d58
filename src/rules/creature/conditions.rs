//! Conditions and ongoing damage (C6).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::saves::{self, Save, Terms};
use super::vitality;
use super::{Creature, STUNNED};
use crate::rules::command::{Lasts, Mark};
use crate::rules::draft::{Draft, Verdict};
use crate::rules::event::{Drain, Event};
use crate::rules::quantity::{CreatureId, Hp, Rounds};
use crate::rules::refusal::Refusal;
use crate::rules::state::{State, same_text};
use crate::rules::vocabulary::{DamageType, SaveKind};
use crate::rules::{limits, wounds};

/// A label on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub(crate) label: String,
    pub(crate) expiry: Expiry,
    pub(crate) ongoing: Option<Ongoing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Expiry {
    Never,
    Rounds(Rounds),
    StartOf(Turn),
    EndOf(Turn),
    Save,
}

/// A turn to come, by how many its creature will then have begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub creature: CreatureId,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ongoing {
    pub damage: Hp,
    pub damage_type: DamageType,
}

impl Condition {
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn is(&self, label: &str) -> bool {
        same_text(&self.label, label)
    }
}

impl Expiry {
    /// The turn that it waits for.
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::StartOf(turn) | Self::EndOf(turn) => Some(turn),
            Self::Never | Self::Rounds(_) | Self::Save => None,
        }
    }
}

impl Turn {
    fn next_of(creature: &Creature) -> Self {
        Self { creature: creature.id, number: creature.turns_begun.saturating_add(1) }
    }

    pub(crate) fn is_current(self, of: &Creature) -> bool {
        self.creature == of.id && self.number <= of.turns_begun
    }
}

pub(crate) fn mark(draft: &mut Draft, mark: &Mark) -> Verdict {
    let label = limits::tidy("A condition's label", &mark.label, limits::NAME)?;
    let ongoing = mark.ongoing.map(|(damage, damage_type)| Ongoing { damage, damage_type });
    ongoing
        .map(|ongoing| limits::within("Ongoing damage", ongoing.damage, Hp(1)..=Hp(limits::HP)))
        .transpose()?;

    for creature in draft.each_living(&mark.targets)? {
        let next_turn = |of: Option<CreatureId>| draft.living(of.unwrap_or(creature)).map(Turn::next_of);
        let expiry = match mark.lasts {
            Lasts::UntilRemoved => Expiry::Never,
            Lasts::Rounds(rounds) => {
                Expiry::Rounds(limits::within("Rounds", rounds, Rounds(1)..=Rounds(limits::ROUNDS))?)
            }
            Lasts::UntilStart(of) => Expiry::StartOf(next_turn(of)?),
            Lasts::UntilEnd(of) => Expiry::EndOf(next_turn(of)?),
            Lasts::SaveEnds => Expiry::Save,
        };
        lapse_save(draft, creature, &label);
        draft
            .emit(Event::Marked { creature, condition: Condition { label: label.clone(), expiry, ongoing } });
        limits::within(
            "A creature's number of conditions",
            draft[creature].conditions.len(),
            0..=limits::CONDITIONS,
        )?;
        wounds::after_setback(draft, creature);
    }
    Ok(())
}

/// Of a group, only those who have the condition need lose it.
pub(crate) fn unmark(draft: &mut Draft, targets: &[CreatureId], label: &str) -> Verdict {
    let targets = draft.each_known(targets)?;
    for &creature in &targets {
        end(draft, creature, label);
        if same_text(label, STUNNED) {
            end_stun(draft, creature);
        }
    }
    if draft.events().is_empty() {
        find(&draft[targets[0]], label)?;
    }
    Ok(())
}

pub(crate) fn find<'a>(creature: &'a Creature, label: &str) -> Result<&'a Condition, Refusal> {
    creature.marked(label).ok_or_else(|| {
        let labels: Vec<&str> = creature.conditions.iter().map(Condition::label).collect();
        let hint = match labels.as_slice() {
            [] => "They are marked with nothing.".to_owned(),
            labels => format!("They are marked: {}.", labels.join(", ")),
        };
        Refusal::invalid(format!("{} is not marked {label:?}.", creature.name())).advise(hint)
    })
}

pub(crate) fn save_against(creature: &Creature, condition: &Condition) -> Save {
    let save = Save::new(creature.id, SaveKind::Condition, Terms::plain(creature.sheet.save_bonus));
    Save { label: Some(condition.label.clone()), ..save }
}

pub(crate) fn end(draft: &mut Draft, creature: CreatureId, label: &str) {
    if let Some(label) = draft[creature].marked(label).map(|condition| condition.label.clone()) {
        draft.emit(Event::Unmarked { creature, label: label.clone() });
        lapse_save(draft, creature, &label);
    }
}

fn lapse_save(draft: &mut Draft, creature: CreatureId, label: &str) {
    saves::lapse(draft, creature, |save| {
        save.label.as_ref().is_some_and(|against| same_text(against, label))
    });
}

fn end_stun(draft: &mut Draft, creature: CreatureId) {
    if draft[creature].stunned_through_turn.is_some() {
        draft.emit(Event::StunEnded { creature });
    }
}

/// B9: a caster who is hurt or felled loses the spell.
pub(crate) fn break_concentration(draft: &mut Draft, creature: CreatureId) {
    end(draft, creature, "concentrating");
}

fn everyones(state: &State) -> impl Iterator<Item = (CreatureId, &Condition)> {
    state.creatures.iter().flat_map(|bearer| bearer.conditions.iter().map(|condition| (bearer.id, condition)))
}

fn end_where(draft: &mut Draft, over: impl Fn(&State, Expiry) -> bool) {
    let ended: Vec<(CreatureId, String)> = everyones(draft)
        .filter(|(_, condition)| over(draft, condition.expiry))
        .map(|(bearer, condition)| (bearer, condition.label.clone()))
        .collect();
    for (bearer, label) in ended {
        end(draft, bearer, &label);
    }
}

/// Counts rounds down, and ends what waits for a turn that will never come.
pub(crate) fn round_begins(draft: &mut Draft) {
    end_where(draft, |state, expiry| match expiry {
        Expiry::Rounds(left) => left <= Rounds(1),
        Expiry::StartOf(turn) | Expiry::EndOf(turn) => {
            state.creature(turn.creature).is_none_or(|of| of.dead || (of.away && state.fight.is_some()))
        }
        Expiry::Never | Expiry::Save => false,
    });
    let countdown = |(creature, condition): (CreatureId, &Condition)| match condition.expiry {
        Expiry::Rounds(left) => Some(Event::ConditionCountedDown {
            creature,
            label: condition.label.clone(),
            rounds_left: left - Rounds(1),
        }),
        _ => None,
    };
    for event in everyones(draft).filter_map(countdown).collect::<Vec<_>>() {
        draft.emit(event);
    }
}

/// Of several conditions with one damage type, only the highest deals its damage.
pub(crate) fn deal_ongoing_damage(draft: &mut Draft, creature: CreatureId) {
    let mut worst: BTreeMap<DamageType, (Hp, String)> = BTreeMap::new();
    for Condition { label, ongoing, .. } in &draft[creature].conditions {
        if let Some(Ongoing { damage, damage_type }) = *ongoing
            && worst.get(&damage_type).is_none_or(|&(highest, _)| damage > highest)
        {
            worst.insert(damage_type, (damage, label.clone()));
        }
    }
    for (damage, label) in worst.into_values() {
        vitality::drain(draft, creature, Drain::Ongoing(label), damage);
    }
}

pub(crate) fn turn_starts(draft: &mut Draft, id: CreatureId) {
    end_with_turn_of(draft, id, |expiry| matches!(expiry, Expiry::StartOf(_)));
}

pub(crate) fn turn_ends(draft: &mut Draft, id: CreatureId) {
    end_with_turn_of(draft, id, |expiry| matches!(expiry, Expiry::EndOf(_)));
    let creature = &draft[id];
    if creature.stunned_through_turn.is_some_and(|turn| turn <= creature.turns_begun) {
        end_stun(draft, id);
    }
    let save_ends = draft[id].conditions.iter().filter(|condition| condition.expiry == Expiry::Save);
    for save in save_ends.map(|condition| save_against(&draft[id], condition)).collect::<Vec<_>>() {
        // A save left unrolled for a whole round is not owed twice.
        if !draft.owed.iter().any(|owed| owed.creature == id && owed.label == save.label) {
            saves::call_for(draft, save);
        }
    }
}

/// Ends what waits for this `edge` of the turn that `acting` is taking.
fn end_with_turn_of(draft: &mut Draft, acting: CreatureId, edge: impl Fn(Expiry) -> bool) {
    for bearer in draft.waiting_on(acting) {
        let is_over = |condition: &&Condition| {
            edge(condition.expiry)
                && condition.expiry.turn().is_some_and(|turn| turn.is_current(&draft[acting]))
        };
        let held = draft.creature(bearer).into_iter().flat_map(|bearer| &bearer.conditions);
        for label in held.filter(is_over).map(|condition| condition.label.clone()).collect::<Vec<_>>() {
            end(draft, bearer, &label);
        }
    }
}

/// C5: ends stuns, and whatever waits on a turn or a save.
pub(crate) fn encounter_ends(draft: &mut Draft) {
    end_stuns_and(draft, |expiry| !matches!(expiry, Expiry::Never | Expiry::Rounds(_)));
}

pub(crate) fn rest_is_taken(draft: &mut Draft) {
    end_stuns_and(draft, |expiry| expiry != Expiry::Never);
}

fn end_stuns_and(draft: &mut Draft, over: impl Fn(Expiry) -> bool) {
    for creature in draft.ids(|creature| creature.stunned_through_turn.is_some()) {
        end_stun(draft, creature);
    }
    end_where(draft, |_, expiry| over(expiry));
}
