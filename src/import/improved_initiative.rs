//! Improved Initiative: a stat block, a list of them, or a backup of its whole library.

use serde_json::Value;

use super::intake::{Intake, Parsed};
use super::json::{self, figure, text};
use super::{check_rows, keywords};
use crate::dice::Dice;
use crate::rules::{Hp, Refusal, Side, Traits};
use crate::statblock::Statblock;

/// The parts of a backup that hold creatures. The bare key of each is only an index.
const LIBRARIES: [&str; 3] = ["Creatures", "PersistentCharacters", "PlayerCharacters"];

pub(super) fn recognises(record: &Value) -> bool {
    stat_block(record)["HP"].is_object() || is_backup(record)
}

pub(super) fn read(records: &[Value], intake: &mut Intake) -> Result<(), Refusal> {
    for (index, record) in records.iter().enumerate() {
        match record.as_object().filter(|_| is_backup(record)) {
            Some(backup) => {
                check_rows(backup.len())?;
                backup.iter().for_each(|(key, entry)| offer_from_backup(key, entry, intake));
            }
            None => offer(&json::spot(index, records), record, intake),
        }
    }
    Ok(())
}

fn is_backup(record: &Value) -> bool {
    record.as_object().is_some_and(|object| object.keys().any(|key| names_a_creature(key)))
}

fn names_a_creature(key: &str) -> bool {
    let key = key.strip_prefix("ImprovedInitiative.").unwrap_or(key);
    key.split_once('.').is_some_and(|(library, _)| LIBRARIES.contains(&library))
}

fn offer_from_backup(key: &str, entry: &Value, intake: &mut Intake) {
    if !names_a_creature(key) {
        return;
    }
    let spot = format!("entry {}", super::figures::excerpt(key, 80));
    // Backups taken from browser storage hold each entry's JSON inside a string.
    match entry.as_str().map(serde_json::from_str) {
        None => offer(&spot, entry, intake),
        Some(Ok(entry)) => offer(&spot, &entry, intake),
        Some(Err(error)) => intake.skip(&spot, "", format!("It is not whole JSON: {error}.")),
    }
}

/// A character wraps its stat block, to keep its current hp beside it.
fn stat_block(record: &Value) -> &Value {
    record.get("StatBlock").unwrap_or(record)
}

fn offer(spot: &str, record: &Value, intake: &mut Intake) {
    let named = if text(record, "Name").is_empty() { stat_block(record) } else { record };
    intake.offer(spot, &json::written(named, "Name"), |_| creature(record));
}

fn creature(record: &Value) -> Parsed {
    let block = stat_block(record);
    let dexterity = json::ability_modifier(block, "Abilities.Dex")?;
    let mut creature = Statblock {
        max_hp: figure(block, "HP.Value")?.map(Hp),
        hit_dice: hit_dice(text(block, "HP.Notes")),
        traits: Traits {
            side: text(block, "Player").trim().eq_ignore_ascii_case("player").then_some(Side::Party),
            initiative_bonus: Some(
                dexterity.saturating_add(figure(block, "InitiativeModifier")?.unwrap_or(0)),
            ),
            ..Traits::new()
        },
        ..Statblock::default()
    };
    creature.harm.hp = figure(record, "CurrentHP")?.map(Hp);
    keywords::add_labels(&mut creature, text(block, "Type"));
    for feature in json::list(block, "Traits") {
        keywords::add_traits(&mut creature, text(feature, "Name"), text(feature, "Content"));
    }
    Ok(creature)
}

/// The notes are free text, and `(1d1+0)` is what the editor puts there by itself.
fn hit_dice(notes: &str) -> Option<Dice> {
    let dice: Dice = notes.trim().trim_matches(['(', ')']).parse().ok()?;
    (dice.fixed().is_none() && dice != Dice::single(1)).then_some(dice)
}
