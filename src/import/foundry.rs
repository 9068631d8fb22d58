//! Foundry VTT actors of the dnd4e, Old-School Essentials and ARS (OSRIC) game systems.

use std::collections::HashMap;

use serde_json::Value;

use super::intake::{Guesses, Intake, Parsed};
use super::json::{self, at, figure, text};
use super::{figures, hit_dice, keywords};
use crate::rules::creature::usual_surge_value;
use crate::rules::{Hp, Side, Surges};
use crate::statblock::Statblock;

/// The kinds of item that say what a creature is. A potion or spell called Regeneration does not.
const TRAIT_ITEMS: [&str; 5] = ["ability", "feature", "trait", "classFeats", "raceFeats"];
const BONUS_TYPES: [&str; 5] = ["feat", "item", "power", "race", "untyped"];

pub(super) fn is_actor(record: &Value) -> bool {
    record.get("name").is_some() && record["type"].is_string() && body(record).is_object()
}

pub(super) fn read(records: &[Value], intake: &mut Intake) {
    // A `.db` file is a log: a later line with the same id replaces or deletes an earlier one.
    let latest: HashMap<&str, usize> =
        records.iter().enumerate().map(|(index, record)| (text(record, "_id"), index)).collect();
    for (index, record) in records.iter().enumerate() {
        let (id, spot, name) =
            (text(record, "_id"), json::spot(index, records), json::written(record, "name"));
        if !id.is_empty() && latest[id] != index {
            intake.skip(&spot, &name, format!("Record {} replaces or deletes it.", latest[id] + 1));
        } else if record["$$deleted"] != true {
            intake.offer(&spot, &name, |guesses| creature(record, guesses));
        }
    }
}

fn body(actor: &Value) -> &Value {
    actor.get("system").unwrap_or(&actor["data"])
}

fn creature(actor: &Value, guesses: &mut Guesses) -> Parsed {
    if !is_actor(actor) {
        return Err("It is not an actor.".to_owned());
    }
    let body = body(actor);
    let is_character = matches!(text(actor, "type"), "character" | "Player Character");
    let mut creature = match game_system(actor).to_lowercase().as_str() {
        "dnd4e" | "dnd4ebeta" => fourth_edition(body, is_character, guesses)?,
        "ose" | "ose-dev" => old_school_essentials(body, guesses)?,
        "ars" | "osric" => osric(body, guesses)?,
        "" => return Err("It is not an actor of the dnd4e, OSE or ARS game system.".to_owned()),
        other => {
            return Err(format!("Its game system is {}, not dnd4e, OSE or ARS.", figures::quoted(other)));
        }
    };
    if is_character {
        creature.traits.side =
            Some(if at(body, "retainer.enabled") == true { Side::Ally } else { Side::Party });
    }
    for item in json::list(actor, "items") {
        let (kind, name) = (text(item, "type"), text(item, "name"));
        if kind == "race" {
            keywords::add_labels(&mut creature, name);
        } else if TRAIT_ITEMS.contains(&kind) || (kind == "power" && !is_character) {
            let description = &self::body(item)["description"];
            keywords::add_traits(
                &mut creature,
                name,
                description.as_str().unwrap_or(text(description, "value")),
            );
        }
    }
    Ok(creature)
}

fn game_system(actor: &Value) -> &str {
    const SHAPES: [(&str, &str); 3] =
        [("details.surges", "dnd4e"), ("hp.hd", "ose"), ("attributes.thaco", "ars")];
    let stated = ["_stats.systemId", "flags.exportSource.system"].map(|path| text(actor, path));
    let by_shape =
        || SHAPES.iter().find(|(path, _)| !at(body(actor), path).is_null()).map(|&(_, system)| system);
    stated.into_iter().find(|system| !system.is_empty()).or_else(by_shape).unwrap_or_default()
}

fn fourth_edition(body: &Value, is_character: bool, guesses: &mut Guesses) -> Parsed {
    let mut creature = with_hit_points(body, "attributes.hp")?;
    creature.harm.temp_hp = figure(body, "attributes.temphp.value")?.map(|hp| Hp(hp.max(0)));
    creature.traits.surges =
        figures::count("number of surges", figure(body, "details.surges.max")?)?.map(Surges);
    creature.harm.surges_left = figure(body, "details.surges.value")?.map(|left| Surges(left.max(0) as u32));

    let surge_bonus = total(body, "details.surgeBon", "value", guesses)?;
    creature.traits.surge_value =
        creature.max_hp.filter(|_| surge_bonus != 0).map(|hp| usual_surge_value(hp) + Hp(surge_bonus));
    creature.traits.save_bonus = Some(total(body, "details.saves", "value", guesses)?);
    creature.traits.initiative_bonus = Some(initiative(body, is_character, guesses)?);
    for path in ["details.origin", "details.type", "details.other"] {
        keywords::add_labels(&mut creature, text(body, path));
    }
    Ok(creature)
}

/// Foundry works initiative out on loading, so the stored value is stale or 0.
fn initiative(body: &Value, is_character: bool, guesses: &mut Guesses) -> Result<i32, String> {
    if let Some(absolute) = figure(body, "attributes.init.absolute")? {
        return Ok(absolute);
    }
    if !is_character && body["advancedCals"] != true {
        // Monsters from before there was a base keep their figure in the value.
        return Ok(figure(body, "attributes.init.base")?
            .or(figure(body, "attributes.init.value")?)
            .unwrap_or(0));
    }
    let ability = json::ability_modifier(&body["abilities"][text(body, "attributes.init.ability")], "value")?;
    let half_level = figure(body, "details.level")?.unwrap_or(0) / 2;
    Ok(total(body, "attributes.init", "base", guesses)?.saturating_add(half_level).saturating_add(ability))
}

/// The `base` figure at a path with its typed and active bonuses, unless an absolute figure overrides them.
fn total(body: &Value, path: &str, base: &str, guesses: &mut Guesses) -> Result<i32, String> {
    let part = |key: &str| figure(body, &format!("{path}.{key}"));
    if let Some(absolute) = part("absolute")? {
        return Ok(absolute);
    }
    let mut total = part(base)?.unwrap_or(0);
    for kind in BONUS_TYPES {
        total = total.saturating_add(part(kind)?.unwrap_or(0));
    }
    for bonus in json::list(at(body, path), "bonus").iter().filter(|bonus| bonus["active"] == true) {
        match figure(bonus, "value") {
            Ok(value) => total = total.saturating_add(value.unwrap_or(0)),
            Err(_) => guesses.push(format!(
                "The bonus {} in {path} is a formula, and is left out.",
                figures::quoted(&json::written(bonus, "value"))
            )),
        }
    }
    Ok(total)
}

fn old_school_essentials(body: &Value, guesses: &mut Guesses) -> Parsed {
    let mut creature = with_hit_points(body, "hp")?;
    creature.traits.initiative_bonus = figure(body, "initiative.mod")?;
    let dice = json::written(body, "hp.hd");
    // The field is a formula to roll, so a creature of 1 hp may have just "1" there.
    if figures::whole(&dice).map(Hp).is_some_and(|hp| Some(hp) == creature.max_hp) {
        return Ok(creature);
    }
    with_hit_dice(creature, &dice, guesses)
}

fn osric(body: &Value, guesses: &mut Guesses) -> Parsed {
    let mut creature = with_hit_points(body, "attributes.hp")?;
    creature.traits.initiative_bonus = Some(figure(body, "attributes.init.modifier")?.unwrap_or(0));
    keywords::add_labels(&mut creature, text(body, "details.type"));
    keywords::add_traits(&mut creature, text(body, "specialDefenses"), "");
    // A monster's own formula outranks its hit dice. A plain number there counts hit points.
    let dice = match json::written(body, "hpCalculation") {
        formula if figures::is_digits(&formula) => format!("{formula} hp"),
        formula if formula.is_empty() => json::written(body, "hitdice"),
        formula => formula,
    };
    with_hit_dice(creature, &dice, guesses)
}

/// A maximum of 0 means that the hit points have yet to be rolled.
fn with_hit_points(body: &Value, path: &str) -> Parsed {
    let max_hp = figure(body, &format!("{path}.max"))?.filter(|&max| max != 0).map(Hp);
    let mut creature = Statblock { max_hp, ..Statblock::default() };
    creature.harm.hp = figure(body, &format!("{path}.value"))?.filter(|_| max_hp.is_some()).map(Hp);
    Ok(creature)
}

fn with_hit_dice(mut creature: Statblock, dice: &str, guesses: &mut Guesses) -> Parsed {
    if dice.trim() != "0" && !figures::is_blank(dice) {
        match hit_dice::parse(dice) {
            Ok(dice) => dice.give_to(&mut creature, guesses),
            Err(reason) if creature.max_hp.is_none() => return Err(reason),
            Err(reason) => guesses.push(format!("{reason} Its hit points are used instead.")),
        }
    }
    Ok(creature)
}
