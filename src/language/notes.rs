//! What is said beside a creature's name, chosen and ordered once for every face.

use super::describe;
use crate::odds::Forecast;
use crate::rules::vitality::FATAL_FAILURES;
use crate::rules::{Creature, Health, State, Wound, immunity};

pub enum Note {
    /// Down, dying or dead.
    Plight(String),
    Wound(Wound),
    /// How soon the bleeding fells it.
    Outlook(String),
    Condition {
        label: String,
        terms: Option<String>,
    },
    Lasting(String),
    /// Worth knowing, but no trouble.
    Fact(String),
}

impl Note {
    /// A GM must not forget it, even on a creature that is folded into a group.
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Self::Fact(_))
    }
}

/// The gravest first.
pub fn notes(state: &State, creature: &Creature, forecast: &Forecast) -> Vec<Note> {
    let mut notes: Vec<Note> = describe::health(state, creature).map(Note::Plight).into_iter().collect();
    notes.extend(creature.bleeding().wounds().iter().copied().map(Note::Wound));
    notes.extend(describe::outlook(forecast.outlook).map(Note::Outlook));
    notes.extend(creature.conditions.iter().map(|condition| Note::Condition {
        label: condition.label.clone(),
        terms: describe::condition_terms(state, condition),
    }));
    notes.extend(
        creature.derived_conditions().map(|label| Note::Condition { label: label.to_owned(), terms: None }),
    );
    notes.extend(describe::lasting_notes(state, creature, forecast).into_iter().map(Note::Lasting));
    notes.extend(describe::standing(state, creature).into_iter().map(|fact| Note::Fact(fact.to_owned())));

    let recovery = describe::next_recovery_save(state, creature).filter(|_| state.fight().is_none());
    let immunity = immunity::of(creature.sheet()).filter(|_| state.settings().bleeding.is_on());
    let facts = [failed_death_saves(creature), recovery, immunity.map(|tag| format!("{tag}: no bleeding"))];
    notes.extend(facts.into_iter().flatten().map(Note::Fact));
    notes
}

/// F4: they count until the next rest, so they still matter to one who is back up.
pub fn failed_death_saves(creature: &Creature) -> Option<String> {
    let failed = creature.failed_death_saves;
    (failed > 0 && creature.health() == Health::Up)
        .then(|| format!("{failed} of {FATAL_FAILURES} death saves failed"))
}
