//! A stored line taken apart by the grammar, for a form in which it can be changed.

use clap::Arg;
use clap::parser::ValueSource;

use super::grammar::Playing;
use super::reader::{Reader, command_words};

/// Each argument of its command, with what was typed for it.
pub struct Spelled {
    pub verb: String,
    pub operands: Vec<(Arg, Vec<String>)>,
    pub flags: Vec<(Arg, Vec<String>)>,
}

impl Spelled {
    /// Nothing for a line that is no playing command, such as an import's.
    pub fn of(line: &str) -> Option<Self> {
        let mut grammar = Reader::<Playing>::new().grammar().clone();
        let words = command_words(line).ok()?;
        let matches = grammar.try_get_matches_from_mut(words.iter().map(|word| &word.text)).ok()?;
        let (verb, matches) = matches.subcommand()?;
        let with_given = |argument: &Arg| {
            let id = argument.get_id().as_str();
            let given =
                matches.get_raw(id).filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine));
            (
                argument.clone(),
                given.into_iter().flatten().map(|word| word.to_string_lossy().into_owned()).collect(),
            )
        };
        let arguments =
            grammar.find_subcommand(verb)?.get_arguments().filter(|argument| argument.get_id() != "help");
        let (operands, flags) = arguments.map(with_given).partition(|(argument, _)| argument.is_positional());
        Some(Self { verb: verb.to_owned(), operands, flags })
    }
}
