//! Sentences for conditions.

use super::Tone::{Harm, Plain};
use super::{Scene, Sentence, faces, lead, then};
use crate::dice::Roll;
use crate::language::describe;
use crate::language::wording::capitalised;
use crate::rules::conditions::{Expiry, MARKED};
use crate::rules::{Actor, Condition, Creature, Event, Sequel};

pub(super) fn marked(
    scene: &Scene,
    new: &Condition,
    roll: Option<&Roll>,
    sequel: Option<&Sequel>,
) -> Option<Sentence> {
    let before = scene.before.as_ref()?;
    let words = |condition| describe::condition(scene.state, condition);
    let namesakes = || before.conditions.iter().filter(|old| old.is(&new.label));
    let overlap = match (namesakes().find(|old| old.slot == new.slot), namesakes().next()) {
        (Some(old), _) => format!(" This replaces {}.", words(old)),
        (None, Some(old)) => format!(" This runs beside {}.", words(old)),
        (None, None) => String::new(),
    };
    let told = format!("{}{}.{overlap}", words(new), faces(roll));
    let sentence = match sequel {
        Some(Sequel::Aftereffect) => then(Plain, format!("Aftereffect: {told}")).under("C15"),
        Some(Sequel::Worsening) => then(Harm, format!("It worsens to {told}")).under("C15"),
        None if overlap.is_empty() => lead(Plain, format!("{} is {told}", before.name())),
        None => lead(Plain, format!("{} is {told}", before.name())).under(if new.is(MARKED) {
            "C14"
        } else {
            "C13"
        }),
    };
    Some(sentence.concerning(new.by.and_then(Actor::creature)))
}

pub(super) fn kept(scene: &Scene, name: &str, stronger: &Condition) -> Sentence {
    let stronger = describe::condition(scene.state, stronger);
    lead(Plain, format!("{name} is already {stronger}, which stands: the new one is weaker or shorter."))
        .under("C13")
}

pub(super) fn unmarked(scene: &Scene, before: &Creature, label: &str, slot: u32) -> Option<Sentence> {
    let ended = before.conditions.iter().find(|condition| condition.is_at(label, slot))?;
    let struck =
        || scene.earlier.iter().any(|earlier| matches!(earlier, Event::Hit { .. } | Event::WentDown { .. }));
    let another = before.conditions.iter().any(|other| other.is(label) && other.slot != slot);
    Some(match ended.expiry {
        _ if matches!(scene.later.first(), Some(Event::Marked { sequel: Some(Sequel::Worsening), .. })) => {
            return None;
        }
        _ if ended.is("concentrating") && struck() => then(Harm, "Concentration is broken.").under("B9"),
        _ if another => {
            then(Plain, format!("{} ends.", capitalised(&describe::condition(scene.state, ended))))
                .under("C13")
        }
        _ if ended.is(MARKED) && ended.by.is_some() => {
            let owner = ended.by.map(|by| by.creature().map_or(by.name(scene.state), |id| scene.name(id)))?;
            then(Plain, format!("No longer {label} by {owner}.")).under("C14")
        }
        Expiry::Never => then(Plain, format!("No longer {label}.")),
        _ => then(Plain, format!("{} ends.", capitalised(label))).under("C6"),
    })
}
