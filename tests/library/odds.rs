//! Exact odds against reference answers from icepool 2.1.3, and against plain enumeration.

use woundbook::odds::{self, Duel};
use woundbook::rules::{Game, Hp, RefusalKind, Settings, Surges};

use crate::dice::enumerate;
use crate::support::{assert_near, dice, settings};

fn adnd() -> Settings {
    Settings::new(Game::Adnd)
}

fn fourth() -> Settings {
    Settings::new(Game::Fourth)
}

pub fn duel(hp: i32, damage: &str, hit: f64, attacks: u32, rounds: u32) -> Duel {
    let mut duel = Duel::new(Hp(hp), dice(damage), hit, rounds);
    duel.attacks = attacks;
    duel
}

#[test]
fn the_reference_wound() {
    let rates = odds::wound(&adnd(), &dice("2d8+3")).unwrap();
    assert_eq!(rates.outcomes().collect::<Vec<_>>(), [(0, 21.0 / 64.0), (1, 43.0 / 64.0)]);
}

#[test]
fn the_reference_saves() {
    for (criticals, chance) in [(0, 0.0), (1, 0.45), (2, 0.5), (3, 0.55), (12, 1.0)] {
        assert_near(odds::save(&fourth(), criticals, 0).unwrap(), chance);
    }
}

#[test]
fn the_reference_recoveries() {
    let one = odds::recovery(&fourth(), 1, 0).unwrap().unwrap();
    assert_near(one.chance(|rests| rests == 2), 11.0 / 20.0);
    assert_near(one.chance(|rests| rests == 3), 117.0 / 400.0);
    assert_eq!(one.outcomes().map(|(rests, _)| rests).collect::<Vec<_>>(), [2, 3, 4, 5, 6, 7]);
    assert_near(one.mean(), 2.6530765625);
    assert_near(odds::recovery(&fourth(), 3, 0).unwrap().unwrap().mean(), 5.9592296875);
}

#[test]
fn the_reference_duels() {
    for (duel, round, with, without) in [
        (duel(40, "2d8+3", 0.55, 1, 5), 5, 0.4287299729, 0.3275262878),
        (duel(300, "3d10+6", 0.55, 3, 30), 8, 0.8322617996, 0.4818173359),
    ] {
        let down = odds::duel(&adnd(), &duel).unwrap();
        assert_eq!(down.with_bleeding.len(), duel.rounds as usize);
        assert_near(down.with_bleeding[round - 1], with);
        assert_near(down.without_bleeding[round - 1], without);
    }
}

#[test]
fn the_reference_attrition() {
    assert_near(odds::attrition(&fourth(), 6, 40, 0).unwrap().wounds.mean(), 4.83852975);
}

/// The chance of being down within some more attacks, by following every branch.
fn down_within(duel: &Duel, blows: &[(i32, f64)], threshold: i32, left: u32, hp: i32, rate: i32) -> f64 {
    let round_begins = left > 0 && left.is_multiple_of(duel.attacks);
    let hp = if round_begins { hp - rate } else { hp };
    if hp <= 0 || left == 0 {
        return f64::from(hp <= 0);
    }
    let after =
        |damage| down_within(duel, blows, threshold, left - 1, hp - damage, rate + damage / threshold);
    (1.0 - duel.hit) * after(0)
        + duel.hit * blows.iter().map(|&(damage, chance)| chance * after(damage)).sum::<f64>()
}

#[test]
fn duels_match_following_every_branch() {
    for hp in [1, 2, 7, 12, 25] {
        for (damage, hit, attacks, rounds) in [
            ("1d4", 0.55, 1, 6),
            ("2d3-3", 0.3, 2, 3),
            ("1d3+5", 1.0, 3, 2),
            ("1d2+11", 0.5, 1, 7),
            ("9", 0.0, 1, 2),
        ] {
            let duel = duel(hp, damage, hit, attacks, rounds);
            let blows: Vec<(i32, f64)> = enumerate(&duel.damage).into_iter().collect();
            for threshold in [1, 3, 11] {
                let fast =
                    odds::duel(&settings(Game::Adnd, &[("wound-threshold", &threshold.to_string())]), &duel)
                        .unwrap();
                for (index, round) in (1..=rounds).enumerate() {
                    let plain = |threshold| down_within(&duel, &blows, threshold, round * attacks, hp, 0);
                    assert_near(fast.with_bleeding[index], plain(threshold));
                    assert_near(fast.without_bleeding[index], plain(i32::MAX));
                }
            }
        }
    }
}

/// The chance that the last wound goes with exactly the last of these saves, when a fresh one `needs` a face.
fn healed_by(saves: i32, wounds: u32, needs: i32, step: i32, failures: i32) -> f64 {
    if wounds == 0 || saves <= 0 {
        return f64::from(wounds == 0 && saves == 0);
    }
    let success = f64::from((21 - needs + step * failures).clamp(0, 20)) / 20.0;
    success * healed_by(saves - 1, wounds - 1, needs, step, 0)
        + (1.0 - success) * healed_by(saves - 1, wounds, needs, step, failures + 1)
}

#[test]
fn recoveries_match_following_every_branch() {
    for (target, bonus, step, quiet) in [(10, 0, 2, 2), (14, 3, 0, 1), (20, -4, 5, 3), (10, 12, 1, 2)] {
        let [target_text, step_text, quiet_text] =
            [target, step, quiet].map(|figure: i32| figure.to_string());
        let changes =
            [("save-target", &*target_text), ("recovery-step", &step_text), ("quiet-rests", &quiet_text)];
        for wounds in 1..=3 {
            let fast = odds::recovery(&settings(Game::Fourth, &changes), wounds, bonus).unwrap().unwrap();
            assert_near(fast.chance(|_| true), 1.0);
            for rests in 0..12 {
                let plain = healed_by(rests - (quiet - 1), wounds, target - bonus, step, 0);
                assert_near(fast.chance(|own| own == rests), plain);
            }
        }
    }
}

#[test]
fn attrition_matches_every_pattern_of_criticals_and_saves() {
    let pattern_chance = |pattern: u32, length: u32, each: f64| {
        each.powi(pattern.count_ones() as i32) * (1.0 - each).powi((length - pattern.count_ones()) as i32)
    };
    // At +1 and a penalty of 3, the first critical fails on 8 faces, and each further one on 3 more.
    let fails = |criticals: u32| f64::from((5 + 3 * criticals).min(20)) / 20.0;
    let fight: f64 = (1..1 << 7).map(|hits| pattern_chance(hits, 7, 0.05) * fails(hits.count_ones())).sum();
    let at_least = |wounds| -> f64 {
        let patterns = (0..1u32 << 5).filter(|pattern| pattern.count_ones() >= wounds);
        patterns.map(|pattern| pattern_chance(pattern, 5, fight)).sum()
    };
    let fast = odds::attrition(&settings(Game::Fourth, &[("crit-penalty", "3")]), 7, 5, 1).unwrap();
    for surges in 0..=6 {
        assert_near(fast.wounds.chance(|wounds| wounds >= surges as i32), at_least(surges));
        assert_near(fast.cannot_be_healed(Surges(surges)), at_least(surges.max(1)));
        assert_near(fast.weakened(Surges(surges)), at_least(surges + 1));
    }
}

#[test]
fn what_never_happens_is_an_answer() {
    let hopeless = settings(Game::Fourth, &[("save-target", "21"), ("recovery-step", "0")]);
    assert_eq!(odds::recovery(&hopeless, 1, 0), Ok(None));
    assert_near(odds::recovery(&hopeless, 0, 0).unwrap().unwrap().mean(), 0.0);
    let off = settings(Game::Fourth, &[("lasting", "off")]);
    assert_eq!(odds::save(&off, 3, 0), Ok(0.0));
    assert_near(odds::attrition(&off, 6, 40, 0).unwrap().wounds.mean(), 0.0);
    assert_near(odds::wound(&fourth(), &dice(99)).unwrap().mean(), 0.0);
}

#[test]
fn nonsense_and_oversized_questions_are_refused() {
    let duels = [
        duel(0, "5", 0.5, 1, 3),
        duel(9, "5", -0.1, 1, 3),
        duel(9, "5", 1.1, 1, 3),
        duel(9, "5", f64::NAN, 1, 3),
        duel(9, "5", 0.5, 0, 3),
        duel(9, "5", 0.5, 1, 0),
        duel(9, "5", 0.5, u32::MAX, u32::MAX),
        duel(1_000_000, "9d20", 0.5, 100, 1000),
    ];
    let slow = settings(Game::Fourth, &[("save-target", "20"), ("recovery-step", "0")]);
    let others = [
        odds::wound(&adnd(), &dice("1000d1000")).err(),
        odds::save(&fourth(), u32::MAX, 0).err(),
        odds::save(&fourth(), 1, i32::MIN).err(),
        odds::recovery(&fourth(), u32::MAX, 0).err(),
        odds::recovery(&slow, 1000, 0).err(),
        odds::attrition(&fourth(), 0, 1, 0).err(),
        odds::attrition(&fourth(), 1, u32::MAX, 0).err(),
    ];
    for (index, refusal) in duels.iter().map(|duel| odds::duel(&adnd(), duel).err()).chain(others).enumerate()
    {
        assert_eq!(refusal.map(|refusal| refusal.kind()), Some(RefusalKind::Limit), "question {index}");
    }
}
