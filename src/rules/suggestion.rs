//! What a GM can do about a refusal, as data. Each face words it: here for typists, and the table for itself.

use std::fmt;

use super::quantity::Hp;
use super::refusal::quoted;

/// Each name is a creature's, as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Suggestion {
    /// Names no command or control, and so suits every face.
    Words(String),
    StartFight,
    NextTurn,
    EndFight,
    /// The encounter outside a fight that a critical hit opened.
    SettleCriticals,
    GiveInitiativeLater,
    GiveInitiativeBySide,
    RollOwedSaves(String),
    FinishBinding(String),
    BindAllNow(String),
    FreeBinder {
        patient: String,
    },
    Stabilise(String),
    Revive(String),
    HealInstead(String, Hp),
    HealWithoutSurge(String),
    GiveSurges(String),
    GiveSurgesPerDay,
    GiveHp(String),
    RaiseMaximum,
    LetASaveEndIt,
    /// A type of damage was typed as part of an amount.
    GiveTypeApart,
    /// The campaign file is damaged.
    Salvage,
}

/// What is wrong with one flag, and so with the field that stands for it in a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misfit {
    pub flag: String,
    pub fault: FlagFault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FlagFault {
    Missing,
    /// Another that was given rules it out.
    Clashes,
    /// Holds what was typed.
    Unreadable(String),
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => f.write_str(words),
            Self::StartFight => f.write_str("`fight` starts one, and `round` passes a round outside one."),
            Self::NextTurn => f.write_str("`next` moves on."),
            Self::EndFight => f.write_str("`end` closes it."),
            Self::SettleCriticals => f.write_str("`end` closes that encounter and asks for the wound save."),
            Self::GiveInitiativeLater => {
                f.write_str("Give it with the round's last `next`, or with `round`.")
            }
            Self::GiveInitiativeBySide => {
                f.write_str("Give it for party or foes, or use `set initiative-by creature` before a fight.")
            }
            Self::RollOwedSaves(name) => {
                write!(f, "Type the d20 after `save {}`, or let `save` roll every owed save.", quoted(name))
            }
            Self::FinishBinding(name) => {
                write!(f, "Let rounds pass, or finish at once with `bind {} --now`.", quoted(name))
            }
            Self::BindAllNow(name) => {
                write!(f, "Heal them, or bandage at once with `bind {} --all --now`.", quoted(name))
            }
            Self::FreeBinder { patient } => {
                write!(f, "Name another binder, or stop that work with `unbind {}`.", quoted(patient))
            }
            Self::Stabilise(name) => write!(f, "Heal them, or `stabilize {}`, before resting.", quoted(name)),
            Self::Revive(name) => write!(f, "`revive {}` brings them back.", quoted(name)),
            Self::HealInstead(name, hp) => write!(f, "Heal them instead: `heal {} {hp}`.", quoted(name)),
            Self::HealWithoutSurge(name) => {
                write!(f, "Healing that needs no surge still works: `heal {} 5`.", quoted(name))
            }
            Self::GiveSurges(name) => write!(f, "Give them some with `edit {} --surges 1`.", quoted(name)),
            Self::GiveSurgesPerDay => f.write_str("Give their surges per day, as in --surges 8."),
            Self::GiveHp(name) => write!(f, "Give its hit points, as in `add {} --hp 2d8`.", quoted(name)),
            Self::Salvage => f.write_str(
                "`woundbook salvage NEW-FILE` writes a sound campaign with all that can be saved.",
            ),
            Self::RaiseMaximum => f.write_str("To go higher, raise the maximum too, with --max-hp."),
            Self::GiveTypeApart => f.write_str("A type of damage follows --type, as in --type fire."),
            Self::LetASaveEndIt => f.write_str("Leave those words out of the label, and add --save-ends."),
        }
    }
}
