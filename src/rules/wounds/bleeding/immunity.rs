//! Who never gets a bleeding wound (B5).

use crate::rules::creature::Sheet;
use crate::rules::quantity::Hp;

pub(crate) const REGENERATING: &str = "regenerating";
/// A keyword that outweighs `construct` and `golem`: such a creature has blood of a kind.
pub(crate) const LIVING_CONSTRUCT: &str = "living construct";

pub(crate) const IMMUNE_TAGS: [&str; 10] =
    ["undead", "jelly", "ooze", "demon", "devil", "gaseous", "golem", "construct", "non-flesh", REGENERATING];

/// The nouns of classic monsters, by the tag that each earns.
const CLASSIC_NOUNS: [(&str, &[&str]); 8] = [
    (
        "undead",
        &[
            "undead",
            "skeleton",
            "zombie",
            "ghoul",
            "ghast",
            "wight",
            "wraith",
            "mummy",
            "spectre",
            "specter",
            "vampire",
            "ghost",
            "lich",
            "demilich",
            "dracolich",
            "shadow",
            "banshee",
            "revenant",
            "poltergeist",
            "phantom",
            "death knight",
            "vampire spawn",
            "swordwraith",
            "apparition",
            "groaning spirit",
        ],
    ),
    ("jelly", &["jelly", "ooze", "pudding", "slime", "gelatinous cube"]),
    (
        "demon",
        &[
            "demon",
            "balor",
            "balrog",
            "gothrog",
            "vrock",
            "hezrou",
            "glabrezu",
            "nalfeshnee",
            "marilith",
            "succubus",
            "quasit",
            "dretch",
        ],
    ),
    ("devil", &["devil", "imp", "erinyes", "lemure", "pit fiend"]),
    (
        "gaseous",
        &["mist", "invisible stalker", "aerial servant", "wind walker", "will o wisp", "will o the wisp"],
    ),
    ("golem", &["golem", "construct", "scarecrow", "robot"]),
    ("non-flesh", &["elemental", "statue", "mold", "mould", "animated armor", "animated armour"]),
    (REGENERATING, &["troll"]),
];

/// Words after which a name no longer says what the creature is: "Priest of the Demon".
const LINKING_WORDS: [&str; 6] = ["of", "with", "in", "on", "from", "the"];

/// Ranks and roles that follow the noun that matters: a Skeleton Archer is a skeleton. A hunter is not among them.
const RANKS: [&str; 12] = [
    "archer",
    "warrior",
    "soldier",
    "guard",
    "minion",
    "champion",
    "captain",
    "chief",
    "chieftain",
    "lord",
    "king",
    "queen",
];

/// The tag that keeps a creature from bleeding, if it has one.
pub(crate) fn of(sheet: &Sheet) -> Option<&str> {
    let regenerates = (sheet.regeneration > Hp(0)).then_some(REGENERATING);
    among(&sheet.tags).or(regenerates).filter(|_| !sheet.bleeds)
}

/// The first of these lower-case tags that gives immunity.
pub(crate) fn among(tags: &[String]) -> Option<&str> {
    let living = tags.iter().any(|tag| tag == LIVING_CONSTRUCT);
    let mut immune = tags.iter().map(String::as_str).filter(|tag| IMMUNE_TAGS.contains(tag));
    immune.find(|tag| !(living && matches!(*tag, "construct" | "golem")))
}

/// The tag that a foe's name suggests, going by its head noun, unless its `tags` already settle the matter.
pub(crate) fn guess(name: &str, tags: &[String]) -> Option<&'static str> {
    if among(tags).is_some() || tags.iter().any(|tag| tag == LIVING_CONSTRUCT) {
        return None;
    }
    let name = name.to_lowercase();
    // "Golem, stone" and "Troll (ice)" put the noun first.
    let phrase = name.split([',', '(', ':']).next().unwrap_or_default();
    let mut words: Vec<&str> =
        phrase.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    by_head_noun(&words).or_else(|| {
        if let Some(link) = words.iter().skip(1).position(|word| LINKING_WORDS.contains(word)) {
            words.truncate(link + 1);
        }
        while words
            .last()
            .is_some_and(|word| word.len() == 1 || RANKS.iter().any(|rank| is_form_of(word, rank)))
        {
            words.pop();
        }
        // "Shadow" is an adjective as often as a monster, so it counts only as the last word of all.
        by_head_noun(&words).filter(|_| words.last() != Some(&"shadow"))
    })
}

fn by_head_noun(words: &[&str]) -> Option<&'static str> {
    let phrase = words.join(" ");
    if phrase.ends_with(LIVING_CONSTRUCT)
        || words.iter().skip(1).any(|word| LINKING_WORDS[..5].contains(word))
    {
        return None;
    }
    let ends_with = |noun: &str| {
        let first = words.len().checked_sub(noun.split(' ').count());
        first.is_some_and(|first| is_form_of(&words[first..].join(" "), noun))
    };
    CLASSIC_NOUNS.iter().find(|(_, nouns)| nouns.iter().any(|noun| ends_with(noun))).map(|&(tag, _)| tag)
}

/// Singular or plural.
fn is_form_of(word: &str, noun: &str) -> bool {
    matches!(word.strip_prefix(noun), Some("" | "s" | "es"))
        || noun.strip_suffix('y').is_some_and(|stem| word.strip_prefix(stem) == Some("ies"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_names_are_guessed_by_their_head_noun() {
        for (name, tag) in [
            ("Skeleton", "undead"),
            ("Skeleton 3", "undead"),
            ("Skeleton Archers", "undead"),
            ("Mummies", "undead"),
            ("Iron Golem", "golem"),
            ("Golem, stone", "golem"),
            ("Ochre Jelly", "jelly"),
            ("Gelatinous Cube", "jelly"),
            ("Trolls", "regenerating"),
            ("Troll (ice)", "regenerating"),
            ("Demon of the Pit", "demon"),
            ("Grak the Troll", "regenerating"),
            ("Will-o'-the-Wisp", "gaseous"),
            ("Wind Walker", "gaseous"),
            ("Balrog", "demon"),
            ("Living statue, Iron", "non-flesh"),
        ] {
            assert_eq!(guess(name, &[]), Some(tag), "{name}");
        }
    }

    #[test]
    fn a_monster_named_only_in_passing_bleeds() {
        for name in [
            "Demon Hunter",
            "Priest of the Demon",
            "Shadow Warrior",
            "Wight apes",
            "Wolf, Mist",
            "Patrol",
            "Chimp",
            "Living Construct",
            "7",
        ] {
            assert_eq!(guess(name, &[]), None, "{name}");
        }
    }
}
