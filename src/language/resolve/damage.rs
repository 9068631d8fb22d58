//! Typed lists of damage types, and the resistances to them.

use crate::language::grammar::ResistanceFlags;
use crate::language::operands;
use crate::rules::creature::resistance::{Against, Change};
use crate::rules::{DamageType, DamageTypes, Hp, Refusal};

fn is_none(item: &str) -> bool {
    item.trim().eq_ignore_ascii_case("none")
}

/// The first type, and the others.
pub fn types(list: &[String]) -> Result<(Option<DamageType>, DamageTypes), Refusal> {
    let mut types = list.iter().map(|word| word.parse::<DamageType>());
    let first = types.next().transpose()?;
    Ok((first, types.collect::<Result<_, _>>()?))
}

pub fn types_or_none(list: &str) -> Result<DamageTypes, Refusal> {
    if is_none(list) { Ok(DamageTypes::default()) } else { list.split(',').map(str::parse).collect() }
}

pub fn resistances(flags: &ResistanceFlags) -> Result<Vec<Change>, Refusal> {
    let with_amount = |item: &String, some: fn(Against, Hp) -> Change, none| {
        if is_none(item) { Ok(none) } else { amount(item).map(|(to, amount)| some(to, amount)) }
    };
    let resist = flags.resist.iter().map(|item| with_amount(item, Change::Resist, Change::ResistNothing));
    let vulnerable = flags
        .vulnerable
        .iter()
        .map(|item| with_amount(item, Change::Vulnerable, Change::VulnerableToNothing));
    let immune = flags.immune.iter().map(|item| {
        if is_none(item) { Ok(Change::ImmuneToNothing) } else { item.clone().try_into().map(Change::Immune) }
    });
    resist.chain(vulnerable).chain(immune).collect()
}

/// `fire=10` or, as a stat block has it, `10 fire`.
fn amount(item: &str) -> Result<(Against, Hp), Refusal> {
    let (one, other) = item.split_once('=').or(item.trim().split_once(' ')).ok_or_else(|| {
        Refusal::invalid(format!("{item:?} does not say both what and how much."))
            .advise("Write it as fire=10, or all=5.")
    })?;
    let (word, figure) = if one.trim().parse::<i32>().is_ok() { (other, one) } else { (one, other) };
    Ok((word.to_owned().try_into()?, Hp(operands::number(&[figure.to_owned()])?)))
}
