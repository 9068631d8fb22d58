//! How the corrected campaign differs from the one that the GM is looking at: "Orc 2: dead → 9 hp".

use std::collections::BTreeSet;

use serde::Serialize;

use crate::language::describe;
use crate::language::notes::{Note, notes};
use crate::odds;
use crate::rules::replay::Cast;
use crate::rules::{Creature, CreatureId, Health, State};

#[derive(Serialize)]
pub struct Difference {
    /// A creature's name as it was, or a word such as "Fight".
    pub about: String,
    #[serde(skip)]
    pub creature: Option<CreatureId>,
    pub before: String,
    pub after: String,
}

const ABSENT: &str = "not in the campaign";

pub fn between(was: &State, now: &State, cast: &Cast) -> Vec<Difference> {
    let mut differences = Vec::new();
    let mut add = |about: &str, creature, before: String, after: String| {
        if before != after {
            differences.push(Difference { about: about.to_owned(), creature, before, after });
        }
    };
    let mut paired = BTreeSet::new();
    for before in describe::in_table_order(was) {
        match cast.creature(before.id()).and_then(|id| now.creature(id)) {
            Some(after) => {
                paired.insert(after.id());
                let (gone, come) = contrast(&phrases(was, before), &phrases(now, after));
                add(before.name(), Some(after.id()), gone, come);
            }
            None => add(before.name(), None, vitality(before), ABSENT.to_owned()),
        }
    }
    for after in now.creatures().iter().filter(|after| !paired.contains(&after.id())) {
        add(after.name(), Some(after.id()), ABSENT.to_owned(), vitality(after));
    }

    add("Fight", None, fight(was), fight(now));
    add("Day", None, was.day().to_string(), now.day().to_string());
    let settings = |state: &State| state.settings().list(state.game());
    for (before, after) in settings(was).into_iter().zip(settings(now)) {
        add(before.name, None, before.value.to_string(), after.value.to_string());
    }
    differences
}

/// What only one side says. The first phrase, the hit points, stays if a side would otherwise be blank.
fn contrast(before: &[String], after: &[String]) -> (String, String) {
    let only = |own: &[String], other: &[String]| -> Vec<String> {
        own.iter().filter(|phrase| !other.contains(phrase)).cloned().collect()
    };
    let (mut gone, mut come) = (only(before, after), only(after, before));
    if gone.is_empty() || come.is_empty() {
        gone.insert(0, before[0].clone());
        come.insert(0, after[0].clone());
    }
    (gone.join(", "), come.join(", "))
}

fn vitality(creature: &Creature) -> String {
    if creature.health() == Health::Dead { "dead".to_owned() } else { format!("{} hp", creature.hp()) }
}

fn phrases(state: &State, creature: &Creature) -> Vec<String> {
    let mut phrases = vec![vitality(creature)];
    phrases.extend(creature.sheet().facts().into_iter().map(|(label, value)| format!("{label} {value}")));
    phrases.extend(describe::initiative(state, creature).map(|figure| format!("initiative {figure}")));
    if creature.health() == Health::Dead {
        return phrases;
    }
    phrases.extend((creature.temp_hp().0 > 0).then(|| format!("{} temporary hp", creature.temp_hp())));
    phrases.extend(describe::surge_counts(creature).map(|[ready, ..]| format!("surges ready {ready}")));
    phrases.extend(notes(state, creature, &odds::forecast(state, creature)).into_iter().filter_map(|note| {
        match note {
            Note::Plight(text) | Note::Lasting(text) | Note::Turn(text) | Note::Fact(text) => Some(text),
            Note::Wound(wound) => Some(format!("wound {}", describe::wound(state, &wound))),
            Note::Condition { label, terms: Some(terms) } => Some(format!("{label} ({terms})")),
            Note::Condition { label, terms: None } => Some(label),
            // It follows from the rest.
            Note::Outlook(_) => None,
        }
    }));
    let owed = state.owed().iter().filter(|save| save.creature() == creature.id());
    phrases.extend(owed.map(|save| format!("owes a {} (needs {})", save.title(), save.needs())));
    phrases
}

fn fight(state: &State) -> String {
    let Some(fight) = state.fight() else { return "none".to_owned() };
    format!("round {}, turn of {}", fight.round(), fight.turn().map_or("nobody", |actor| actor.name(state)))
}
