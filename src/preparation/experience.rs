//! What a slain foe is worth, by the XP line of its stat block.

use crate::rules::Hp;
use crate::statblock::stats::{Stats, label};

/// Reads `400`, `1,400 each` and AD&D's `90 + 5/hp`. A range or a list is for the GM to settle.
pub fn experience(stats: &Stats, max_hp: Hp) -> Option<u64> {
    let text = stats.get(label::XP)?.to_lowercase();
    let text = text.split('(').next()?.trim().trim_end_matches('.').trim_end_matches("each");
    let text = text.replace("xp", "").replace("per", "/").replace("hit point", "hp");
    let term = |term: &str| match term.split_once('/') {
        Some((each, unit)) if unit.trim() == "hp" => whole(each)?.checked_mul(max_hp.0.try_into().ok()?),
        Some(_) => None,
        None => whole(term),
    };
    text.split('+').try_fold(0_u64, |sum, part| sum.checked_add(term(part)?))
}

/// With or without commas between thousands.
fn whole(text: &str) -> Option<u64> {
    let text = text.trim();
    let in_thousands = text.split(',').skip(1).all(|digits| digits.len() == 3);
    in_thousands.then(|| text.replace(',', "").parse::<u32>().ok()).flatten().map(u64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_read_and_anything_doubtful_is_not() {
        for (text, worth) in [
            ("400", Some(400)),
            ("1,400 XP", Some(1400)),
            ("65 each", Some(65)),
            ("31 (minion)", Some(31)),
            ("90 + 5/hp", Some(200)),
            ("1,100+10 per hp", Some(1320)),
            ("35-65", None),
            ("7, 15", None),
            ("15/35", None),
            ("1.400", None),
            ("varies", None),
        ] {
            let mut stats = Stats::default();
            stats.set("xp", text).unwrap();
            assert_eq!(experience(&stats, Hp(22)), worth, "{text}");
        }
    }
}
