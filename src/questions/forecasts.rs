//! A creature's forecast, in sentences and as JSON.

use serde_json::{Value, json};

use super::answers::by_outcome;
use crate::language::describe;
use crate::language::wording::{capitalised, counted, percent};
use crate::odds::forecast;
use crate::rules::{Creature, State, rest};

/// Empty when nothing hangs over the creature.
pub fn sentences(state: &State, creature: &Creature) -> Vec<String> {
    let forecast = forecast(state, creature);
    let bleeding = match describe::outlook_in_rounds(forecast.outlook) {
        Some(outlook) => Some(format!("at {} hp, with no more help: {outlook}", creature.hp())),
        None if creature.bleeding().wounds().is_empty() => None,
        None => Some("the binding under way stops the bleeding in time".to_owned()),
    };
    let risk = (forecast.wound > 0.0).then(|| {
        let when = if state.fight().is_some() { ", if the fight ends now," } else { "" };
        format!("the chance of a lasting wound{when} is {}", percent(forecast.wound))
    });
    let healing = describe::lasting_wounds(creature).zip(describe::healing_time(creature, &forecast));
    let healing = healing.map(|(wounds, time)| format!("{wounds}: with quiet rest, {time}"));
    let left_out = describe::left_out(forecast.outlook);
    let has_figures = forecast.outlook.down_in.or(forecast.outlook.dead_in).is_some();
    let caveat = (!left_out.is_empty() && !has_figures)
        .then(|| format!("no forecast counts their {}", left_out.join(" or ")));
    let phrases = [
        bleeding,
        describe::if_bound_now(state, creature),
        describe::binding_can_wait(state, creature),
        risk,
        healing,
        describe::resting_time(state, creature),
        caveat,
    ];
    phrases.into_iter().flatten().map(|phrase| format!("{}.", capitalised(&phrase))).collect()
}

/// How long until the slowest of several wounded characters has mended. Their saves are independent.
pub fn whole_party(state: &State) -> Option<String> {
    let wounded = state.creatures().iter().filter(|one| one.lasting().wounds() > 0 && !one.dead);
    let each: Vec<_> = wounded.map(|one| forecast(state, one).rests).collect::<Option<_>>()?;
    let last_day = each.iter().map(|rests| rests.quantile(1.0)).max().filter(|_| each.len() > 1)?;
    let all_by = |day| each.iter().map(|rests| rests.chance(|needed| needed <= day)).product::<f64>();
    let mean: f64 = (0..last_day).map(|day| 1.0 - all_by(day)).sum();
    let likely = (0..last_day).find(|&day| all_by(day) >= 0.95).unwrap_or(last_day);
    Some(format!("Everyone is healed in about {}, seldom more than {likely}.", counted(mean.round(), "day"),))
}

pub fn json(state: &State, creature: &Creature) -> Value {
    let forecast = forecast(state, creature);
    json!({
        "name": creature.name(),
        "down_in": forecast.outlook.down_in,
        "dead_in": forecast.outlook.dead_in,
        "leaves_out": describe::left_out(forecast.outlook),
        "if_bound_now": state.if_bound_now(creature).map(|(rounds, then)| json!({"rounds": rounds, "hp": then.hp(), "health": then.health()})),
        "binding_can_wait": state.binding_can_wait(creature),
        "days_to_full": rest::days_to_full(state, creature),
        "wound": forecast.wound,
        "recovery": forecast.rests.map(|rests| json!({"mean": rests.mean(), "rests": by_outcome(&rests)})),
    })
}
