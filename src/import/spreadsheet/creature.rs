//! One row of a spreadsheet as a creature.

use super::columns::{Columns, Field};
use crate::dice::Dice;
use crate::import::figures::{self, is_blank, quoted, whole};
use crate::import::intake::{Guesses, Parsed};
use crate::import::{hit_dice, keywords};
use crate::rules::{Hp, Rate, Side, Surges, Traits};
use crate::statblock::{Harm, Statblock};

pub(super) fn read(columns: &Columns, cells: &[String], guesses: &mut Guesses) -> Parsed {
    let cell = |field| columns.cell(cells, field);
    let figure = |what, field| figures::read(what, cell(field));
    let count = |what, field| figures::count(what, figure(what, field)?);

    let (max_hp, current_hp) = match (columns.has(Field::MaxHp), columns.has(Field::CurrentHp)) {
        (true, false) if !is_blank(cell(Field::MaxHp)) => (Field::MaxHp, Field::Hp),
        (true, true) => (Field::MaxHp, Field::CurrentHp),
        _ => (Field::Hp, Field::CurrentHp),
    };
    let mut creature = Statblock {
        harm: Harm {
            hp: figure("current hp", current_hp)?.map(Hp),
            temp_hp: figure("temporary hp", Field::TempHp)?.map(Hp),
            surges_left: count("number of surges left", Field::SurgesLeft)?.map(Surges),
            lasting_wounds: count("number of lasting wounds", Field::LastingWounds)?,
            bleeding_wounds: bleeding_wounds(cell(Field::BleedingWounds))?,
        },
        traits: Traits {
            side: Some(side(cell(Field::Side), columns)?),
            surges: count("number of surges", Field::Surges)?.map(Surges),
            surge_value: figure("surge value", Field::SurgeValue)?.map(Hp),
            initiative_bonus: figure("initiative bonus", Field::Initiative)?,
            save_bonus: figure("save bonus", columns.save_bonus())?,
            dies_at: figure("dies-at figure", Field::DiesAt)?.map(Hp),
            ..Traits::new()
        },
        ..Statblock::default()
    };
    add_hit_points_and_dice(&mut creature, cell(max_hp), cell(Field::HitDice), guesses)?;

    match (whole(cell(Field::Regeneration)), yes_or_no(cell(Field::Regeneration))) {
        (None, Some(true)) => keywords::set_regeneration(&mut creature, None),
        (None, Some(false)) => {}
        _ => {
            creature.traits.regeneration =
                figure("regeneration", Field::Regeneration)?.filter(|&hp| hp != 0).map(Hp)
        }
    }
    columns.cells(cells, Field::Labels).for_each(|list| keywords::add_labels(&mut creature, list));
    columns.cells(cells, Field::Traits).for_each(|list| keywords::add_traits(&mut creature, list, ""));
    set_bleeding(&mut creature, cell(Field::Bleeds))?;
    Ok(creature)
}

fn side(cell: &str, columns: &Columns) -> Result<Side, String> {
    match cell.to_lowercase().as_str() {
        "party" | "pc" | "player" | "character" | "hero" => Ok(Side::Party),
        "ally" | "allies" | "friend" | "henchman" | "hireling" | "retainer" => Ok(Side::Ally),
        "foe" | "foes" | "enemy" | "monster" | "hostile" => Ok(Side::Foe),
        _ if !is_blank(cell) => Err(format!("The side {} is not party, ally or foe.", quoted(cell))),
        _ if columns.are_for_characters() => Ok(Side::Party),
        _ => Ok(Side::Foe),
    }
}

/// Either is enough, so a fault in one is only noted when the other is sound.
fn add_hit_points_and_dice(
    creature: &mut Statblock,
    hp: &str,
    dice: &str,
    guesses: &mut Guesses,
) -> Result<(), String> {
    let mut faults = Vec::new();
    if !is_blank(hp) {
        faults.extend(add_hit_points(creature, hp, guesses).err());
    }
    if !is_blank(dice) {
        faults.extend(hit_dice::parse(dice).map(|dice| dice.give_to(creature, guesses)).err());
    }
    if creature.max_hp.is_none() && creature.hit_dice.is_none() && !faults.is_empty() {
        return Err(faults.join(" "));
    }
    guesses.extend(faults.into_iter().map(|fault| format!("{fault} The row is read without it.")));
    Ok(())
}

/// Reads `22`, `22 hp`, `4d8+4`, `22 (4d8+4)`, `1-4` and `15/22`.
fn add_hit_points(creature: &mut Statblock, cell: &str, guesses: &mut Guesses) -> Result<(), String> {
    let lower = cell.to_lowercase();
    let (figure, bracketed) = lower.split_once('(').unwrap_or((&lower, ""));
    let figure = figure.trim().trim_end_matches("hp");
    let pair = |separators: &[char]| {
        let (low, high) = figure.split_once(separators).filter(|_| !figures::is_date(figure))?;
        whole(low).zip(whole(high)).filter(|(low, high)| low <= high)
    };
    let dice = |text: &str| text.parse::<Dice>().ok().filter(|dice| dice.fixed().is_none());

    if let Some((current, max)) = pair(&['/']) {
        guesses.push(format!("The hit points {} are read as {current} left of {max}.", quoted(cell)));
        (creature.harm.hp, creature.max_hp) = (Some(Hp(current)), Some(Hp(max)));
    } else if pair(&['-', '–']).is_some() {
        hit_dice::parse(&format!("{figure} hp"))?.give_to(creature, guesses);
    } else if let Some(dice) = dice(figure) {
        creature.hit_dice = Some(dice);
    } else {
        creature.max_hp = figures::read("hp figure", figure)?.map(Hp);
        creature.hit_dice = dice(bracketed.trim_end_matches(')'));
    }
    Ok(())
}

fn bleeding_wounds(cell: &str) -> Result<Vec<Rate>, String> {
    if is_blank(cell) || cell == "0" {
        return Ok(Vec::new());
    }
    let rates = cell.split([',', ';', '+', ' ']).filter(|rate| !rate.is_empty());
    let rates: Option<Vec<Rate>> = rates.map(|rate| whole(rate).map(Rate)).collect();
    rates
        .ok_or_else(|| format!("The bleeding wounds {} are not a list of rates, such as 2, 1.", quoted(cell)))
}

fn set_bleeding(creature: &mut Statblock, cell: &str) -> Result<(), String> {
    match yes_or_no(cell) {
        Some(true) => creature.traits.bleeds = Some(true),
        Some(false) if !creature.is_immune() => keywords::add_labels(creature, "non-flesh"),
        None if !is_blank(cell) => return Err(format!("Bleeds is {}, not yes or no.", quoted(cell))),
        _ => {}
    }
    Ok(())
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}
