//! What the rules would say to a creature. They are asked, so that none of their checks is restated.

use serde_json::{Map, Value, json};

use super::candidate::Candidate;
use crate::dice::Dice;
use crate::rules::{Add, Command, Game, Hp, Rate, Refusal, Side, State, Surges, Traits, limits};
use crate::statblock::Statblock;

/// No creature can do without these.
pub(super) fn name_and_hit_points(creature: &Statblock) -> Result<(), Refusal> {
    if let Some(max_hp) = creature.max_hp {
        limits::within("Maximum hp", max_hp, Hp(1)..=Hp(limits::HP))?;
    } else if creature.hit_dice.is_none() {
        return Err(Refusal::invalid("It has neither hit points nor hit dice."));
    }
    try_adding(&creature.name, Traits::new())
}

/// A 4e ally may have any trait, and needs none.
fn try_adding(name: &str, traits: Traits) -> Result<(), Refusal> {
    let mut add = Add::new(name.to_owned(), Dice::single(8));
    add.traits = Traits { side: Some(Side::Ally), ..traits };
    State::new(Game::Fourth).decide(&Command::Add(add), &mut |_sides| 1).map(drop)
}

/// Leaves out each trait that the rules refuse.
pub(super) fn traits(candidate: &mut Candidate) {
    if candidate.block.traits.tags.len() > limits::TAGS {
        candidate.block.traits.tags.truncate(limits::TAGS);
        candidate.guess(format!("Only its first {} tags are kept.", limits::TAGS));
    }
    let allowed = |traits| try_adding("It", traits).map_err(|refusal| refusal.message().to_owned());
    if allowed(candidate.block.traits.clone()).is_ok() {
        return;
    }
    // By way of JSON, so that a new trait needs no line here.
    let of = |fields: Map<String, Value>| serde_json::from_value::<Traits>(fields.into()).unwrap_or_default();
    let Value::Object(mut fields) = json!(candidate.block.traits) else { return };
    fields.retain(|key, value| {
        candidate.spare(allowed(of(Map::from_iter([(key.clone(), value.clone())]))).map(|()| true))
    });
    candidate.block.traits = of(fields);
}

pub(super) fn harm(candidate: &mut Candidate) {
    fn sound<T>(figure: Option<T>, check: impl FnOnce(T) -> Result<T, Refusal>) -> Result<Option<T>, String> {
        figure.map(check).transpose().map_err(|refusal| refusal.message().to_owned())
    }
    let mut harm = std::mem::take(&mut candidate.block.harm);
    if let Some(max) = candidate.block.max_hp.filter(|&max| harm.hp > Some(max)) {
        candidate.guess(format!("It has more hit points than its maximum, so it gets {max}."));
        harm.hp = Some(max);
    }
    harm.hp = candidate
        .spare(sound(harm.hp, |hp| limits::within("Hit points", hp, Hp(-limits::HP)..=Hp(limits::HP))));
    harm.temp_hp =
        candidate.spare(sound(harm.temp_hp, |hp| limits::within("Temporary hp", hp, Hp(0)..=Hp(limits::HP))));
    harm.lasting_wounds = candidate.spare(sound(harm.lasting_wounds, |wounds| {
        limits::within("Lasting wounds", wounds, 0..=limits::WOUNDS)
    }));
    harm.recovery_bonus =
        candidate.spare(sound(harm.recovery_bonus, |bonus| limits::bonus("A recovery bonus", bonus)));
    let rates = sound(Some(harm.bleeding_wounds), |rates| {
        limits::within("The number of open wounds", rates.len(), 0..=limits::WOUNDS as usize)?;
        rates
            .into_iter()
            .map(|rate| limits::within("A wound's rate", rate, Rate(1)..=Rate(limits::HP)))
            .collect()
    });
    harm.bleeding_wounds = candidate.spare(rates).unwrap_or_default();

    let surges = candidate.block.traits.surges;
    let unlocked = surges.unwrap_or_default() - Surges(harm.lasting_wounds.unwrap_or(0));
    harm.surges_left = harm.surges_left.filter(|_| surges.is_some());
    if harm.surges_left > Some(unlocked) {
        candidate.guess(format!("It has more surges left than its maximum, so it gets {unlocked}."));
        harm.surges_left = Some(unlocked);
    }
    candidate.block.harm = harm;
}
