//! Whom a stat block is about, and how many: "Skeletons (3)", "three skeletons", or the end of a sentence.

use super::fields::ends_sentence;
use crate::import::figures::is_digits;
use crate::language::wording::capitalised;

const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
/// More words than this are a sentence, and no name.
const MOST_WORDS: usize = 5;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Subject {
    pub name: String,
    /// A number or dice, or empty.
    pub how_many: String,
    /// The name was picked out of a sentence.
    pub is_guessed: bool,
}

/// The sentences before the last, and the last.
pub(super) fn last_sentence(lead: &str) -> (&str, &str) {
    let lead = lead.trim_end_matches([' ', ':', '(', '[', '—', '–', '-', ',', '.']);
    let mut starts = lead.rmatch_indices(' ').map(|(index, _)| index + 1);
    let start = starts.find(|&start| {
        ends_sentence(&lead[..start]) || lead[..start].ends_with(": ") && !lead[start..].contains(')')
    });
    lead.split_at(start.unwrap_or(0))
}

pub(super) fn subject(text: &str) -> Subject {
    let text = text.trim_matches([' ', ':', '.', ',', ';']);
    let (text, how_many) = number_behind(text).unwrap_or((text, ""));
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let near = words.len().saturating_sub(MOST_WORDS);
    let number = (near..words.len().saturating_sub(1)).rev().find_map(|index| {
        let is_rank =
            index > 0 && ["level", "type", "lvl"].contains(&words[index - 1].to_lowercase().as_str());
        // In "Guard 2 Captain", the number is part of the name.
        let is_apart = index == 0
            || words[index - 1].starts_with(char::is_lowercase)
            || words[index + 1].starts_with(char::is_lowercase);
        Some((index, number(words[index]).filter(|_| is_apart && !is_rank)?))
    });
    let is_sentence = words.len() > MOST_WORDS
        && words.iter().any(|word| word.len() > 1 && word.starts_with(char::is_lowercase) && !is_link(word));
    let (start, how_many, is_guessed) = match number {
        Some((index, number)) => {
            (index + 1, if how_many.is_empty() { number } else { how_many.to_owned() }, false)
        }
        None if is_sentence => (start_in_sentence(&words), how_many.to_owned(), true),
        None => {
            let is_article = words.len() > 1
                && words[0].eq_ignore_ascii_case("the")
                && words[1].starts_with(char::is_lowercase);
            (usize::from(is_article), how_many.to_owned(), false)
        }
    };
    let words = words[start..].iter().skip_while(|word| ["x", "×"].contains(word));
    Subject { name: title_case(&words.copied().collect::<Vec<_>>()), how_many, is_guessed }
}

/// "Orcs (4)", "Orcs (2-8)" and "Orcs x4".
fn number_behind(text: &str) -> Option<(&str, &str)> {
    let (name, number) = match text.strip_suffix(')') {
        Some(text) => text.rsplit_once('(')?,
        None => text.rsplit_once(" x").or_else(|| text.rsplit_once('×'))?,
    };
    let number = number.trim_matches(['x', '×', ' ']);
    is_amount(number).then_some((name, number))
}

fn is_amount(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.split(['d', '-', '–', '+']).all(is_digits)
}

fn number(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let figure = word.trim_end_matches(['x', '×']);
    match NUMBERS.iter().position(|number| *number == word) {
        Some(index) => Some((index + 1).to_string()),
        None if word == "a" || word == "an" => Some(String::new()),
        None => is_amount(figure).then(|| figure.to_owned()),
    }
}

fn is_link(word: &str) -> bool {
    ["of", "the", "and", "with"].contains(&word)
}

/// A proper name runs back to its first capital, and anything else to its "the".
fn start_in_sentence(words: &[&str]) -> usize {
    let near = words.len() - MOST_WORDS;
    let is_proper = |word: &&str| word.starts_with(char::is_uppercase);
    let named = words[near..].iter().rev().take_while(|word| is_proper(word) || is_link(word)).count();
    let proper = (words.len() - named..words.len()).find(|&index| is_proper(&words[index]));
    let article = (near..words.len() - 1)
        .rev()
        .find(|&index| ["the", "their", "his", "her", "its", "some"].contains(&words[index]));
    proper.or(article.map(|index| index + 1)).unwrap_or(words.len() - 1)
}

/// Words in mixed case stay as they are.
fn title_case(words: &[&str]) -> String {
    let is_shouted = !words.iter().any(|word| word.contains(char::is_lowercase));
    let cased = words.iter().enumerate().map(|(index, word)| {
        let is_code = word.contains(|c: char| c.is_ascii_digit()) || word.chars().all(|c| "IVX".contains(c));
        let word = if is_shouted && !is_code { word.to_lowercase() } else { (*word).to_owned() };
        let is_plain = is_shouted || words[0].starts_with(char::is_lowercase);
        if is_plain && (index == 0 || !is_link(&word)) { capitalised(&word) } else { word }
    });
    cased.collect::<Vec<_>>().join(" ")
}

/// One of several: the name that each is numbered under.
pub(super) fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 25] = [
        ("ombies", "ombie"),
        ("ixies", "ixie"),
        ("ownies", "ownie"),
        ("enies", "enie"),
        ("aeries", "aerie"),
        ("elpies", "elpie"),
        ("elkies", "elkie"),
        ("yries", "yrie"),
        ("ies", "y"),
        ("lves", "lf"),
        ("arves", "arf"),
        ("ieves", "ief"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("xes", "x"),
        ("roes", "ro"),
        ("men", "man"),
        ("Men", "Man"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
        ("clops", "clops"),
        ("rinyes", "rinyes"),
        ("s", ""),
    ];
    // The noun comes first in "Rats, Giant" and "Men-at-arms".
    let ends = [",", " (", " of ", " with ", "-at-", " at "].iter().filter_map(|link| name.find(link));
    let (noun, rest) = name.split_at(ends.min().unwrap_or(name.len()));
    let singular =
        ENDINGS.iter().find_map(|(plural, one)| Some(format!("{}{one}{rest}", noun.strip_suffix(plural)?)));
    singular.filter(|_| noun.len() > 2).unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_and_number_are_found_however_the_module_puts_them() {
        for (text, name, how_many) in [
            ("Cellar Skeletons (3):", "Cellar Skeletons", "3"),
            ("3 × Goblin", "Goblin", "3"),
            ("Goblin x4", "Goblin", "4"),
            ("GIANT RATS (2-8)", "Giant Rats", "2-8"),
            ("The room holds four hungry orcs", "Hungry Orcs", "4"),
            ("Asleep in the corner is an ogre", "Ogre", ""),
            ("Behind the far door waits Grak the Troll", "Grak the Troll", ""),
            ("Level 3 fighter", "Level 3 fighter", ""),
            ("The Black Knight", "The Black Knight", ""),
        ] {
            let subject = subject(text);
            assert_eq!((subject.name.as_str(), subject.how_many.as_str()), (name, how_many), "{text}");
        }
    }

    #[test]
    fn a_plural_gives_the_name_of_one() {
        let plurals = "Zombies; Harpies; Dire Wolves; Slaves; Lizard Men; Men-at-arms; Rats, Giant; Leeches; Octopus; Drow";
        let ones =
            "Zombie; Harpy; Dire Wolf; Slave; Lizard Man; Man-at-arms; Rat, Giant; Leech; Octopus; Drow";
        assert_eq!(plurals.split("; ").map(singular).collect::<Vec<_>>().join("; "), ones);
    }
}
