//! A type for each thing that the rules count, so that one is never added to another.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

numbers! {
    /// Hit points: held, lost or regained.
    Hp(i32);
    /// Hit points that a wound bleeds each round.
    Rate(i32);
    /// A number of rounds, or the number of a round.
    Rounds(u32);
    /// A number of healing surges. Subtraction stops at 0.
    Surges(u32);
    /// A creature's identity. It is never reused, and survives renaming.
    CreatureId(u32);
    /// A bleeding wound's number, counted from 1 for each creature.
    WoundId(u32);
}

// Saturating, so that even a tampered campaign cannot overflow.
macro_rules! arithmetic {
    ($($name:ident),*) => {$(
        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
                items.fold(Self(0), Add::add)
            }
        }
    )*};
}

arithmetic!(Hp, Rate, Rounds, Surges);

impl Hp {
    pub(crate) fn halved(self) -> Self {
        Self(self.0 / 2)
    }
}

impl Rate {
    /// What one round at this rate costs.
    pub(crate) fn per_round(self) -> Hp {
        Hp(self.0)
    }
}
