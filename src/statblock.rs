//! A creature as a file describes it: what every import format gives, and what the bestiary keeps.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::rules::{Hp, Rate, Side, Surges, Traits, immunity};

/// At least one of `max_hp` and `hit_dice` is set. Bestiaries store this as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statblock {
    pub name: String,
    /// The party or an ally joins the table. Anything else is a monster, for the bestiary.
    pub side: Option<Side>,
    pub max_hp: Option<Hp>,
    pub hit_dice: Option<Dice>,
    pub surges: Option<Surges>,
    pub surge_value: Option<Hp>,
    pub initiative_bonus: Option<i32>,
    pub save_bonus: Option<i32>,
    pub dies_at: Option<Hp>,
    pub regeneration: Option<Hp>,
    /// In lower case. Immunity to bleeding shows as one of the rules' own tags.
    pub tags: Vec<String>,
    /// It bleeds whatever its tags and name say.
    pub bleeds: bool,
    /// Only for those who join the table.
    #[serde(skip)]
    pub harm: Harm,
}

/// The state that a character was in when the file was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Harm {
    pub hp: Option<Hp>,
    pub temp_hp: Option<Hp>,
    pub surges_left: Option<Surges>,
    pub lasting_wounds: Option<u32>,
    pub bleeding_wounds: Vec<Rate>,
}

impl Statblock {
    pub fn side(&self) -> Side {
        self.side.unwrap_or(Side::Foe)
    }

    /// B5.
    pub fn is_immune(&self) -> bool {
        !self.bleeds && (immunity::among(&self.tags).is_some() || self.regeneration > Some(Hp(0)))
    }

    /// Hit dice win, so that each monster of a kind rolls its own hp.
    pub fn hp_amount(&self) -> Option<Dice> {
        let fixed = self.max_hp.and_then(|hp| Dice::try_from(hp.0).ok());
        if self.side() == Side::Foe {
            self.hit_dice.clone().or(fixed)
        } else {
            fixed.or(self.hit_dice.clone())
        }
    }

    /// The JSON of `import --dry-run` and `bestiary`.
    pub fn summary(&self) -> serde_json::Value {
        serde_json::json!({
            "name": self.name,
            "side": self.side(),
            "max_hp": self.max_hp,
            "hit_dice": self.hit_dice,
            "surges": self.surges,
            "initiative_bonus": self.initiative_bonus,
            "save_bonus": self.save_bonus,
            "immune": self.is_immune(),
            "tags": self.tags,
        })
    }

    /// "6d8+6 hp, initiative +2, regenerating, does not bleed".
    pub fn figures(&self) -> String {
        let bonus = |what, bonus: Option<i32>| {
            bonus.filter(|&bonus| bonus != 0).map(|bonus| format!("{what} {bonus:+}"))
        };
        let figures = [
            self.hp_amount().map(|hp| format!("{hp} hp")),
            self.surges.map(|surges| format!("surges {surges}")),
            bonus("initiative", self.initiative_bonus),
            bonus("saves", self.save_bonus),
        ];
        let immune = self.is_immune().then(|| "does not bleed".to_owned());
        figures
            .into_iter()
            .flatten()
            .chain(self.tags.iter().cloned())
            .chain(immune)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Surges are left out where the game has none.
    pub fn traits(&self, with_surges: bool) -> Traits {
        Traits {
            side: self.side,
            initiative_bonus: self.initiative_bonus,
            save_bonus: self.save_bonus,
            surges: self.surges.filter(|_| with_surges),
            surge_value: self.surge_value.filter(|_| with_surges),
            dies_at: self.dies_at,
            regeneration: self.regeneration,
            tags: self.tags.clone(),
            bleeds: self.bleeds.then_some(true),
            ..Traits::new()
        }
    }
}
