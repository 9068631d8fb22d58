//! What a die is rolled for, so that playing again gives each the face that it showed before.

use serde::{Deserialize, Serialize};

use crate::rules::{Actor, CreatureId, Rounds, SaveKind};

/// Gives a face for a die with that many sides.
pub(crate) type Faces<'a> = &'a mut dyn FnMut(&Occasion, u32) -> u32;

/// Campaigns store these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Occasion {
    pub purpose: Purpose,
    /// Unset outside a fight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Rounds>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Purpose {
    /// Dice that the command itself names, which only their order tells apart.
    Amount,
    Initiative(Actor),
    /// That of all the foes of one name.
    SharedInitiative(String),
    Save {
        creature: CreatureId,
        kind: SaveKind,
        label: Option<String>,
    },
}
