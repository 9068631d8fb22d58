//! JSON that no program of ours wrote: a list of monsters, or a map of them by name, perhaps inside another object.

use serde_json::{Map, Value};

use super::check_rows;
use super::figures::{excerpt, joined};
use super::intake::Intake;
use super::json::{self, words};
use super::record::{self, Columns, Field, MAX_COLUMNS, Origin, meaning};
use crate::language::wording::capitalised;
use crate::rules::Refusal;

/// How many objects and lists may stand around a creature.
const MAX_WRAPPERS: usize = 3;

struct Found<'a> {
    spot: String,
    /// In a map.
    key: &'a str,
    value: &'a Value,
}

/// Answers whether there was any creature to offer.
pub(super) fn read(records: &[Value], intake: &mut Intake) -> Result<bool, Refusal> {
    let (mut found, first) = (Vec::new(), records.first().and_then(Value::as_object));
    let records = records.iter().enumerate().map(|(index, value)| Found {
        spot: json::spot(index, records),
        key: "",
        value,
    });
    gather(records.collect(), 0, intake, &mut found);
    check_rows(found.len())?;
    if let (true, Some(first)) = (found.is_empty(), first) {
        // The GM may know what its keys mean.
        intake.use_columns("", &Columns::new(&flatten(first).0, intake.uses()));
    }
    for Found { spot, key, value } in &found {
        let Some(object) = value.as_object() else {
            intake.skip(spot, "", "It is not a JSON object.");
            continue;
        };
        let (headings, cells) = flatten(object);
        let columns = Columns::new(&headings, intake.uses());
        intake.use_columns("", &columns);
        let name = if columns.has(Field::Name) { record::name(&columns, &cells) } else { (*key).to_owned() };
        intake.offer(spot, &name, |candidate| record::read(&columns, &cells, Origin::List, candidate));
    }
    Ok(!found.is_empty())
}

/// Takes the creatures among `siblings`, with any that should have been one, and looks inside the rest.
fn gather<'a>(siblings: Vec<Found<'a>>, depth: usize, intake: &Intake, found: &mut Vec<Found<'a>>) {
    let is_creature = |one: &Found| {
        let columns = one.value.as_object().map(|object| Columns::new(&flatten(object).0, intake.uses()));
        columns.is_some_and(|columns| {
            columns.has_hit_points() && (columns.has(Field::Name) || !one.key.is_empty())
        })
    };
    if siblings.iter().any(is_creature) {
        // A map may have a version or a title beside its monsters.
        found.extend(siblings.into_iter().filter(|one| one.value.is_object() || one.key.is_empty()));
    } else if depth < MAX_WRAPPERS {
        for Found { key, value, .. } in siblings {
            let within = if key.is_empty() { String::new() } else { format!("{}, ", excerpt(key, 40)) };
            let children = match value {
                Value::Array(list) => (list.iter().zip(1..))
                    .map(|(value, number)| Found { spot: format!("{within}record {number}"), key: "", value })
                    .collect(),
                Value::Object(map) => (map.iter())
                    .map(|(key, value)| Found { spot: format!("entry {}", excerpt(key, 40)), key, value })
                    .collect(),
                _ => continue,
            };
            gather(children, depth + 1, intake, found);
        }
    }
}

/// The headings and cells of a row. An object such as `stats`, which only groups them, gives its own.
fn flatten(object: &Map<String, Value>) -> (Vec<String>, Vec<String>) {
    let is_known = |key: &str| {
        meaning(key).is_some_and(|(field, _)| !matches!(field, Field::Name | Field::Notes | Field::Tags))
    };
    let entries = object.iter().flat_map(|(key, value)| match value {
        Value::Object(group)
            if meaning(key).is_none() && (key == "stats" || group.keys().any(|key| is_known(key))) =>
        {
            group.iter().collect()
        }
        _ => vec![(key, value)],
    });
    let entries = entries.filter(|(_, value)| !value.is_null()).take(MAX_COLUMNS + 1);
    entries.map(|(key, value)| (heading(key), cell(key, value))).unzip()
}

/// "lair_chance" and "lairChance" are "Lair chance".
fn heading(key: &str) -> String {
    let mut words = String::new();
    for letter in key.chars().take(200) {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(if letter == '_' { ' ' } else { letter });
        }
    }
    capitalised(words.trim())
}

fn cell(key: &str, value: &Value) -> String {
    match (meaning(key), value) {
        (Some((Field::Hp | Field::MaxHp, _)), Value::Object(parts)) => {
            let figure = ["max", "average", "value"].iter().find_map(|key| parts.get(*key));
            let dice = parts.values().filter_map(Value::as_str).find(|text| text.contains('d'));
            match (figure, dice) {
                (Some(figure), Some(dice)) => {
                    format!("{} ({})", words(figure), dice.trim_matches(['(', ')']))
                }
                (Some(figure), None) => words(figure),
                (None, dice) => dice.map_or_else(|| words(value), str::to_owned),
            }
        }
        (Some((Field::Notes, _)), Value::Array(paragraphs)) => joined(paragraphs.iter().map(words), "\n"),
        _ => words(value),
    }
}
