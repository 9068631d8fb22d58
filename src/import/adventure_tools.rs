//! The `.monster` files of the D&D 4e Adventure Tools.

use super::intake::{Intake, Parsed};
use super::xml::{self, Element};
use super::{figures, keywords};
use crate::rules::{Hp, Refusal, Traits};
use crate::statblock::Statblock;

pub(super) fn read(text: &str, intake: &mut Intake) -> Result<&'static str, Refusal> {
    let root = xml::read_through(text, "Monster")?;
    intake.offer("", root.text_at("Name"), |_| monster(&root));
    Ok("Adventure Tools file")
}

/// Every path starts at the root, because `Name` and `Keywords` recur inside powers.
fn monster(root: &Element) -> Parsed {
    let figure = |path: &str| {
        let value = root.all(path).first().map_or("", |element| element.attribute("FinalValue"));
        figures::read(&format!("{path} figure"), value)
    };
    let mut monster = Statblock {
        max_hp: figure("HitPoints")?.map(Hp),
        traits: Traits {
            initiative_bonus: figure("Initiative")?,
            save_bonus: figure("SavingThrows/MonsterSavingThrow")?.or(Some(0)),
            ..Traits::new()
        },
        ..Statblock::default()
    };
    for owner in ["Origin", "Type", "Keywords/ObjectReference"] {
        for name in root.all(&format!("{owner}/ReferencedObject/Name")) {
            keywords::add_labels(&mut monster, name.text());
        }
    }
    keywords::set_regeneration(&mut monster, Some(figure("Regeneration")?.unwrap_or(0).max(0)));
    // Later books print regeneration as a trait, and leave the figure at 0.
    for feature in root.all("Powers/MonsterTrait") {
        keywords::add_traits(&mut monster, feature.text_at("Name"), feature.text_at("Details"));
    }
    Ok(monster)
}
