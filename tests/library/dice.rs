//! Dice notation, rolls and distributions.

use std::collections::BTreeMap;

use proptest::prelude::*;
use woundbook::dice::{Dice, DiceError};

use crate::support::{assert_near, dice, seeded};

/// The chance of each total, by rolling every combination of faces.
pub fn enumerate(dice: &Dice) -> BTreeMap<i32, f64> {
    let mut combinations = 1;
    dice.roll(&mut |sides| {
        combinations *= sides;
        1
    });
    let mut totals = BTreeMap::new();
    for mut combination in 0..combinations {
        let roll = dice.roll(&mut |sides| {
            let face = combination % sides + 1;
            combination /= sides;
            face
        });
        *totals.entry(roll.total()).or_default() += 1.0 / f64::from(combinations);
    }
    totals
}

#[test]
fn each_form_of_notation_totals_its_faces() {
    for (typed, faces, total) in [
        ("13", &[][..], 13),
        ("d20", &[17], 17),
        ("2D8+3", &[4, 6], 13),
        ("1d8+1d6-1", &[8, 6], 13),
        ("4d6kh3", &[2, 6, 1, 5], 13),
        ("2d20kl1", &[17, 4], 4),
        ("d%", &[100], 100),
        ("1d4-3", &[2], 0),
    ] {
        let mut falling = faces.iter();
        let roll = dice(typed).roll(&mut |_| *falling.next().unwrap());
        assert_eq!((roll.total(), roll.faces()), (total, faces), "{typed}");
    }
}

#[test]
fn only_a_plain_number_is_fixed() {
    assert_eq!(["7", "3+4", "7d1"].map(|typed| dice(typed).fixed()), [Some(7), Some(7), None]);
    assert_eq!(Dice::try_from(7), Ok(dice(7)));
    assert_eq!(Dice::try_from(-7), Err(DiceError::Negative));
}

#[test]
fn well_known_distributions_come_out_right() {
    let ability = dice("4d6kh3").distribution().unwrap();
    assert_near(ability.mean(), 15869.0 / 1296.0);
    assert_near(ability.chance(|total| total == 18), 21.0 / 1296.0);
    assert_near(dice("2d20kh1").distribution().unwrap().mean(), 13.825);
    let percentile = dice("d%").distribution().unwrap();
    assert_eq!([0.0, 0.5, 0.95, 1.0].map(|chance| percentile.quantile(chance)), [1, 50, 95, 100]);
}

#[test]
fn a_huge_pool_rolls_but_has_no_exact_odds() {
    let huge = dice("1000d1000");
    assert_eq!(huge.roll(&mut |sides| sides).total(), 1_000_000);
    assert_eq!(huge.distribution(), Err(DiceError::TooComplex));
}

fn pool() -> impl Strategy<Value = String> {
    (1..=3u32, 1..=4u32, "|kh|kl", 1..=3u32).prop_map(|(count, sides, keep, kept)| match keep.as_str() {
        "" => format!("{count}d{sides}"),
        _ => format!("{count}d{sides}{keep}{}", kept.min(count)),
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_distribution_matches_rolling_every_combination(first in pool(), sign in "[+-]", second in pool(), modifier in -4..5) {
        let dice = dice(format!("{first}{sign}{second}{modifier:+}"));
        let (fast, plain) = (dice.distribution().unwrap(), enumerate(&dice));
        prop_assert!(fast.outcomes().map(|(total, _)| total).eq(plain.keys().copied()));
        fast.outcomes().for_each(|(total, chance)| assert_near(chance, plain[&total]));
    }

    #[test]
    fn whatever_is_accepted_reads_back_the_same(typed in "(([0-9]{0,4}[dD](%|[0-9]{1,4})(k[hl][0-9])?|[0-9]{1,7})[-+−] ?){0,3}[0-9d ]{1,3}") {
        if let Ok(dice) = typed.parse::<Dice>() {
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }
}
