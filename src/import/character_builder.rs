//! The `.dnd4e` files of the D&D 4e Character Builder.

use super::intake::{Intake, Parsed};
use super::xml::{self, Element};
use super::{figures, keywords};
use crate::rules::creature::usual_surge_value;
use crate::rules::{Hp, Refusal, Side, Surges, Traits};
use crate::statblock::Statblock;

pub(super) fn read(text: &str, intake: &mut Intake) -> Result<&'static str, Refusal> {
    // The builder itself can write ill-formed XML after the sheet.
    let sheet = xml::read_through(text, "CharacterSheet")?;
    intake.offer("", sheet.text_at("Details/name"), |_| character(&sheet));
    Ok("Character Builder file")
}

fn character(sheet: &Element) -> Parsed {
    let max_hp = stat(sheet, "Hit Points")?;
    let surge_bonus = stat(sheet, "Healing Surge Value")?.filter(|&bonus| bonus != 0);
    let mut character = Statblock {
        max_hp: max_hp.map(Hp),
        traits: Traits {
            side: Some(Side::Party),
            surges: figures::count("number of surges", stat(sheet, "Healing Surges")?)?.map(Surges),
            surge_value: max_hp
                .zip(surge_bonus)
                .map(|(max_hp, bonus)| usual_surge_value(Hp(max_hp)) + Hp(bonus)),
            initiative_bonus: stat(sheet, "Initiative")?,
            save_bonus: stat(sheet, "Saving Throws")?.or(Some(0)),
            ..Traits::new()
        },
        ..Statblock::default()
    };
    for element in sheet.all("RulesElementTally/RulesElement") {
        let name = element.attribute("name");
        match element.attribute("type") {
            "Race" => keywords::add_labels(&mut character, name),
            "Racial Trait" if name.ends_with(" Origin") => keywords::add_labels(&mut character, name),
            "Racial Trait" => keywords::add_traits(&mut character, name, ""),
            _ => {}
        }
    }
    Ok(character)
}

/// A stat's `value` is its total already. Old files name the stat itself, and newer ones give it aliases.
fn stat(sheet: &Element, name: &str) -> Result<Option<i32>, String> {
    let is_named = |element: &Element| element.attribute("name") == name;
    let mut stats = sheet.all("StatBlock/Stat").into_iter();
    let stat = stats.find(|stat| is_named(stat) || stat.all("alias").into_iter().any(is_named));
    figures::read(&format!("{name} figure"), stat.map_or("", |stat| stat.attribute("value")))
}
