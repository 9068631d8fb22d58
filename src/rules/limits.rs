//! Bounds far above real play, which keep every sum in range and every command quick.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::refusal::{Refusal, RefusalKind};

pub(crate) const HP: i32 = crate::dice::MAX_TOTAL;
pub(crate) const BONUS: i32 = 1_000;
pub(crate) const SURGES: u32 = 1_000;
pub(crate) const CREATURES: usize = 1_000;
/// Of each kind, on one creature.
pub(crate) const WOUNDS: u32 = 1_000;
pub(crate) const CONDITIONS: usize = 50;
pub(crate) const TAGS: usize = 50;
/// In one command.
pub(crate) const ATTACKS: usize = 100;
/// In one command, and for a condition.
pub(crate) const ROUNDS: u32 = 1_000;
/// In one command.
pub(crate) const DAYS: u32 = 1_000;
/// What one command may cause, since the other limits multiply.
pub(crate) const EVENTS: usize = 100_000;
/// Characters in a name, tag or label.
pub(crate) const NAME: usize = 100;
pub(crate) const NOTE: usize = 4_000;

pub(crate) fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Refusal> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(Refusal::new(RefusalKind::Limit, format!("{what} must be from {low} to {high}, not {value}."))
        .hint(format!("Use a number from {low} to {high}.")))
}

pub(crate) fn bonus(what: &str, value: i32) -> Result<i32, Refusal> {
    within(what, value, -BONUS..=BONUS)
}

/// Text on one line with single spaces, free of the control characters that a terminal would obey.
pub(crate) fn tidy(what: &str, text: &str, longest: usize) -> Result<String, Refusal> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        Err(Refusal::invalid(format!("{what} cannot be empty.")).hint("Type at least one letter."))
    } else if text.chars().any(char::is_control) {
        Err(Refusal::invalid(format!("{what} cannot hold control characters."))
            .hint("Type it as plain text."))
    } else if text.chars().count() > longest {
        Err(Refusal::new(RefusalKind::Limit, format!("{what} is at most {longest} characters long."))
            .hint("Shorten it."))
    } else {
        Ok(text)
    }
}
