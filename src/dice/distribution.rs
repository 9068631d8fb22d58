//! The exact chance of every total.

use super::{Dice, DiceError, Keep, Pool};

/// Multiplications that one distribution may take: about a second.
const MAX_WORK: f64 = 1e9;
/// Smaller chances are dropped, since arithmetic near the bottom of `f64` is very slow.
pub(crate) const NEGLIGIBLE: f64 = 1e-100;

/// The chances of whole-number outcomes.
///
/// ```
/// let totals = "2d6".parse::<woundbook::dice::Dice>()?.distribution()?;
/// assert!((totals.chance(|total| total == 7) - 1.0 / 6.0).abs() < 1e-12);
/// assert!((totals.mean() - 7.0).abs() < 1e-12);
/// # Ok::<(), woundbook::dice::DiceError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    lowest: i32,
    chances: Vec<f64>,
}

impl Distribution {
    /// Each possible outcome with its chance, lowest first.
    pub fn outcomes(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.lowest..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > NEGLIGIBLE)
    }

    /// The chance of an outcome that passes a test.
    pub fn chance(&self, test: impl Fn(i32) -> bool) -> f64 {
        self.outcomes()
            .filter(|&(outcome, _)| test(outcome))
            .fold(0.0, |sum, (_, chance)| sum + chance)
            .min(1.0)
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().map(|(outcome, chance)| f64::from(outcome) * chance).sum()
    }

    /// The lowest outcome that is not exceeded with at least this chance.
    pub fn quantile(&self, chance: f64) -> i32 {
        let mut so_far = 0.0;
        let reached = self.outcomes().find(|&(_, own)| {
            so_far += own;
            so_far >= chance - 1e-12
        });
        reached.or_else(|| self.outcomes().last()).map_or(self.lowest, |(outcome, _)| outcome)
    }

    pub(crate) fn certain(outcome: i32) -> Self {
        Self { lowest: outcome, chances: vec![1.0] }
    }

    /// Outcomes may repeat, and come in any order.
    pub(crate) fn of(outcomes: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let outcomes: Vec<(i32, f64)> = outcomes.into_iter().collect();
        let lowest = outcomes.iter().map(|&(outcome, _)| outcome).min().unwrap_or(0);
        let highest = outcomes.iter().map(|&(outcome, _)| outcome).max().unwrap_or(0);
        let mut chances = vec![0.0; highest.abs_diff(lowest) as usize + 1];
        for (outcome, chance) in outcomes {
            chances[outcome.abs_diff(lowest) as usize] += chance;
        }
        Self { lowest, chances }
    }

    pub(crate) fn map(&self, change: impl Fn(i32) -> i32) -> Self {
        Self::of(self.outcomes().map(|(outcome, chance)| (change(outcome), chance)))
    }

    /// The sum of two independent outcomes.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (offset, &weight) in other.chances.iter().enumerate().filter(|&(_, &weight)| weight > NEGLIGIBLE)
        {
            for (sum, &chance) in chances[offset..].iter_mut().zip(&self.chances) {
                *sum += if chance > NEGLIGIBLE { weight * chance } else { 0.0 };
            }
        }
        Self { lowest: self.lowest + other.lowest, chances }
    }

    /// The sum of `count` independent outcomes.
    pub(crate) fn times(&self, count: u32) -> Self {
        (0..count).fold(Self::certain(0), |sum, _| sum.plus(self))
    }
}

impl Dice {
    /// The chance of every total. As in a roll, one below 0 counts as 0.
    pub fn distribution(&self) -> Result<Distribution, DiceError> {
        let span: f64 = self.pools.iter().map(|pool| f64::from(pool.kept() * pool.sides)).sum();
        let keeping = self.pools.iter().filter(|pool| pool.keep != Keep::All);
        let keeping: f64 =
            keeping.map(|pool| f64::from(pool.kept()).powi(3) * f64::from(pool.sides).powi(2)).sum();
        if span * span + keeping > MAX_WORK {
            return Err(DiceError::TooComplex);
        }
        let sum = self
            .pools
            .iter()
            .fold(Distribution::certain(self.modifier), |sum, pool| sum.plus(&pool.distribution()));
        Ok(sum.map(|total| total.max(0)))
    }
}

impl Pool {
    fn distribution(self) -> Distribution {
        let (kept, sides) = (self.kept() as i32, self.sides as i32);
        let sum = match self.keep {
            Keep::All => {
                Distribution::of((1..=sides).map(|face| (face, 1.0 / f64::from(sides)))).times(self.count)
            }
            Keep::Highest(_) => self.highest(),
            // Turning every die over swaps lowest and highest.
            Keep::Lowest(_) => self.highest().map(|sum| kept * (sides + 1) - sum),
        };
        if self.subtracted { sum.map(|sum| -sum) } else { sum }
    }

    /// Goes down the faces, deciding how many of the dice still unplaced show each.
    fn highest(self) -> Distribution {
        let (count, kept, sides) = (self.count as usize, self.kept() as usize, self.sides as usize);
        let mut finished = vec![0.0; kept * sides + 1];
        // By the number of dice placed, then by their sum.
        let mut partial = vec![finished.clone(); kept];
        partial[0][0] = 1.0;
        for face in (1..=sides).rev() {
            let mut next = vec![vec![0.0; finished.len()]; kept];
            for (placed, sums) in partial.iter().enumerate() {
                let wanted = kept - placed;
                let too_few = showing(count - placed, face, wanted);
                for (more, &chance) in too_few.iter().enumerate() {
                    add_shifted(&mut next[placed + more], sums, more * face, chance);
                }
                add_shifted(&mut finished, sums, wanted * face, (1.0 - too_few.iter().sum::<f64>()).max(0.0));
            }
            partial = next;
        }
        Distribution { lowest: 0, chances: finished }
    }
}

/// The chances that 0, 1, … `below - 1` of some dice show `face`, when none shows more.
fn showing(dice: usize, face: usize, below: usize) -> Vec<f64> {
    if face == 1 {
        return Vec::new();
    }
    let others = (face - 1) as f64;
    let mut chance = (others / face as f64).powi(dice as i32);
    let step = |shown: usize| {
        let current = chance;
        chance *= (dice - shown) as f64 / (shown + 1) as f64 / others;
        current
    };
    (0..below).map(step).collect()
}

/// Adds `weight` times `source` to `target`, `shift` places along.
pub(crate) fn add_shifted(target: &mut [f64], source: &[f64], shift: usize, weight: f64) {
    if weight > NEGLIGIBLE {
        for (sum, chance) in target[shift..].iter_mut().zip(source) {
            *sum += weight * chance;
        }
    }
}
