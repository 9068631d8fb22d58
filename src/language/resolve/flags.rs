//! Flags whose value is a name or a label, which needs no quotes there either.
//!
//! Such a flag is given every word up to the next flag, and those that are not its own are operands.

use super::Resolver;
use crate::language::names;
use crate::language::operands::LONGEST_NAME;
use crate::rules::{Refusal, RefusalKind};

impl Resolver<'_> {
    /// Gives the flag the most words that `read` accepts, and that leave operands which `then` accepts.
    pub(super) fn with_flag<T, R>(
        &self,
        (flag, operands): (&[String], &[String]),
        read: impl Fn(&[String]) -> Result<T, Refusal>,
        then: impl Fn(Option<T>, &[String]) -> Result<R, Refusal>,
    ) -> Result<R, Refusal> {
        if flag.is_empty() {
            return then(None, operands);
        }
        let near_an_end = |&length: &usize| length <= LONGEST_NAME || length + LONGEST_NAME > flag.len();
        let mut refusal = None;
        for (own, spare) in (1..=flag.len()).rev().filter(near_an_end).map(|length| flag.split_at(length)) {
            let Ok(value) = read(own) else { continue };
            let in_order =
                if spare.is_empty() || operands.first().is_some_and(|word| self.begins_a_name(word)) {
                    [operands, spare]
                } else {
                    [spare, operands]
                };
            match then(Some(value), &in_order.concat()) {
                Ok(done) => return Ok(done),
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        refusal.map_or_else(|| then(Some(read(flag)?), operands), Err)
    }

    /// The lists of a flag that may be repeated, with their words put together again.
    pub(super) fn lists_in(&self, mut words: &[String]) -> Vec<String> {
        let is_exact = |word: &String| self.state.named(word).is_some();
        let mut lists = Vec::new();
        while !words.is_empty() {
            let joined = |length: usize| words[..length].join(" ");
            // `--half Ogre --half Mage` names two, even with an Ogre Mage about.
            let apart = words.len() > 1 && words[..2].iter().all(is_exact);
            let longer = (2..=words.len().min(LONGEST_NAME)).filter(|_| !apart);
            let begun: Vec<usize> =
                longer.take_while(|&length| self.begins_a_name(&joined(length))).collect();
            let length = begun.into_iter().rfind(|&length| self.many(&joined(length)).is_ok()).unwrap_or(1);
            lists.push(joined(length));
            words = &words[length..];
        }
        lists
    }

    fn begins_a_name(&self, text: &str) -> bool {
        let found = names::many(self.state, text, names::Reach::Everyone);
        !found.is_err_and(|refusal| refusal.kind() == RefusalKind::UnknownName)
    }
}
