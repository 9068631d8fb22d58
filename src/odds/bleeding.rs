//! The odds of bleeding: from one hit, and over a whole duel.

use crate::dice::distribution::{NEGLIGIBLE, add_shifted};
use crate::dice::{Dice, Distribution};
use crate::rules::limits::{self, within};
use crate::rules::vocabulary::Switch;
use crate::rules::{Hp, Refusal, RefusalKind, Settings, bleeding};

const MAX_STEPS: f64 = 5e9;
/// Pairs of hp and rate held at once, which bounds the memory.
const MAX_STATES: f64 = 1e6;

/// How badly one physical hit will bleed: the chance of each rate, where 0 is no wound.
pub fn wound(settings: &Settings, damage: &Dice) -> Result<Distribution, Refusal> {
    Ok(totals(damage)?.map(|total| bleeding::rate(settings, Hp(total)).0))
}

fn totals(dice: &Dice) -> Result<Distribution, Refusal> {
    dice.distribution().map_err(|error| {
        Refusal::new(RefusalKind::Limit, format!("{dice} is too much: {error}.")).advise("Use fewer dice.")
    })
}

/// A creature that is attacked every round, and never healed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Duel {
    pub hp: Hp,
    pub damage: Dice,
    /// The chance that an attack hits, from 0 to 1.
    pub hit: f64,
    pub rounds: u32,
    /// In each round.
    pub attacks: u32,
}

impl Duel {
    /// With one attack a round.
    pub fn new(hp: Hp, damage: Dice, hit: f64, rounds: u32) -> Self {
        Self { hp, damage, hit, rounds, attacks: 1 }
    }
}

/// The chance of being down by the end of each round, round 1 first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DuelOdds {
    pub with_bleeding: Vec<f64>,
    pub without_bleeding: Vec<f64>,
}

/// Plays a duel both ways, whatever the `bleeding` setting. In each round it bleeds, then is attacked.
pub fn duel(settings: &Settings, duel: &Duel) -> Result<DuelOdds, Refusal> {
    within("Hit points", duel.hp, Hp(1)..=Hp(limits::HP))?;
    within("The chance to hit, in percent,", (duel.hit * 1e11).round() / 1e9, 0.0..=100.0)?;
    within("The number of rounds", duel.rounds, 1..=limits::ROUNDS)?;
    within("The number of attacks", duel.attacks, 1..=limits::ATTACKS as u32)?;
    let hits = totals(&duel.damage)?;
    // Any damage of the full hp or more has the same effect.
    let hits = hits.outcomes().map(|(damage, chance)| (damage.min(duel.hp.0), chance * duel.hit));
    let damage = Distribution::of(hits.chain([(0, 1.0 - duel.hit)]));

    let with = |bleeding| down_by_round(&Settings { bleeding, ..settings.clone() }, duel, &damage);
    Ok(DuelOdds { with_bleeding: with(Switch::On)?, without_bleeding: with(Switch::Off)? })
}

/// One way that an attack can turn out.
struct Blow {
    damage: usize,
    rate: usize,
    chance: f64,
}

fn down_by_round(settings: &Settings, duel: &Duel, damage: &Distribution) -> Result<Vec<f64>, Refusal> {
    let rate = |damage| bleeding::rate(settings, Hp(damage)).0 as usize;
    let blows: Vec<Blow> = damage
        .outcomes()
        .map(|(damage, chance)| Blow { damage: damage as usize, rate: rate(damage), chance })
        .collect();
    let (hp, attacks) = (duel.hp.0 as usize, (duel.attacks * duel.rounds) as usize);
    // Whoever is still up has taken less than their hp, and no hits bleed more than their sum would.
    let worst_rate = rate(duel.hp.0).min(blows.last().map_or(0, |blow| blow.rate).saturating_mul(attacks));
    let states = hp as f64 * (worst_rate + 1) as f64;
    super::afford(states, MAX_STATES, "fewer hit points, or a higher threshold")?;
    super::afford(
        states * (blows.len() + 4) as f64 * attacks as f64,
        MAX_STEPS,
        "fewer hit points, attacks or rounds",
    )?;

    let mut standing = Standing::new(hp, worst_rate);
    let round = |_| {
        standing.bleed();
        (0..duel.attacks).for_each(|_| standing.suffer(&blows));
        standing.down.min(1.0)
    };
    Ok((0..duel.rounds).map(round).collect())
}

/// The chance of each state: a row for each rate of bleeding, indexed by hp lost. Losing hp slides a row
/// along, so the inner loops run over whole slices and the compiler vectorises them.
struct Standing {
    rows: Vec<Vec<f64>>,
    spare: Vec<Vec<f64>>,
    down: f64,
}

impl Standing {
    fn new(hp: usize, worst_rate: usize) -> Self {
        let spare = vec![vec![0.0; hp]; worst_rate + 1];
        let mut rows = spare.clone();
        rows[0][0] = 1.0;
        Self { rows, spare, down: 0.0 }
    }

    fn bleed(&mut self) {
        for (rate, row) in self.rows.iter_mut().enumerate() {
            row.rotate_right(rate);
            self.down += row[..rate].iter_mut().map(std::mem::take).sum::<f64>();
        }
    }

    fn suffer(&mut self, blows: &[Blow]) {
        for (rate, row) in self.rows.iter_mut().enumerate() {
            row.iter_mut().for_each(|chance| *chance = if *chance > NEGLIGIBLE { *chance } else { 0.0 });
            let Some(least_lost) = row.iter().position(|&chance| chance > 0.0) else { continue };
            let reached = &row[least_lost..];
            // Blows come smallest first, so those felled by each only grow.
            let (mut survivors, mut felled) = (reached.len(), 0.0);
            for blow in blows {
                let left = reached.len().saturating_sub(blow.damage);
                felled += reached[left..survivors].iter().sum::<f64>();
                survivors = left;
                self.down += felled * blow.chance;
                if survivors > 0 {
                    add_shifted(
                        &mut self.spare[rate + blow.rate],
                        reached,
                        least_lost + blow.damage,
                        blow.chance,
                    );
                }
            }
            row.fill(0.0);
        }
        std::mem::swap(&mut self.rows, &mut self.spare);
    }
}
