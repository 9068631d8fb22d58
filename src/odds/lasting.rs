//! The odds of lasting wounds: getting one, piling them up, and healing them.

use crate::dice::Distribution;
use crate::rules::limits::{self, within};
use crate::rules::saves::{SAVE_DIE, Terms};
use crate::rules::{Lasting, Refusal, Settings, Surges, lasting};

const MAX_STEPS: f64 = 5e8;
const MAX_COUNT: u32 = 1_000;
/// With no recovery step a wound could last any time, so the list of rests stops at this chance.
const TAIL: f64 = 1e-16;
/// An attack is critical on a 20.
const CRITICAL: f64 = 1.0 / 20.0;

pub(super) fn failure(terms: Terms) -> f64 {
    (1..=SAVE_DIE).filter(|&face| !terms.succeeds(face, 0)).count() as f64 / f64::from(SAVE_DIE)
}

/// The chance of a lasting wound from an encounter with this many critical actions.
pub fn save(settings: &Settings, critical_actions: u32, save_bonus: i32) -> Result<f64, Refusal> {
    within("The number of critical actions", critical_actions, 0..=MAX_COUNT)?;
    limits::bonus("A save bonus", save_bonus)?;
    Ok(if settings.lasting.is_on() { wound_chance(settings, critical_actions, save_bonus) } else { 0.0 })
}

pub(super) fn wound_chance(settings: &Settings, critical_actions: u32, save_bonus: i32) -> f64 {
    if critical_actions == 0 {
        0.0
    } else {
        failure(lasting::wound_save(settings, save_bonus, critical_actions))
    }
}

/// The extended rests after a fight until the last wound is gone, or `None` if it never is.
pub fn recovery(settings: &Settings, wounds: u32, save_bonus: i32) -> Result<Option<Distribution>, Refusal> {
    limits::bonus("A save bonus", save_bonus)?;
    rests_to_heal(settings, Lasting { wounds, ..Lasting::default() }, save_bonus, None)
}

/// `owed` is a recovery save that is still to be rolled, and so needs no further rest.
pub(super) fn rests_to_heal(
    settings: &Settings,
    now: Lasting,
    save_bonus: i32,
    owed: Option<Terms>,
) -> Result<Option<Distribution>, Refusal> {
    let Some(further) = within("The number of wounds", now.wounds, 0..=limits::WOUNDS)?.checked_sub(1) else {
        return Ok(Some(Distribution::certain(0)));
    };
    let Some(mut saves) = saves_to_heal_one(settings, save_bonus, now.recovery_bonus, owed) else {
        return Ok(None);
    };
    if further > 0 {
        let fresh_bonus = lasting::next_recovery_bonus(settings, now.recovery_bonus, true);
        let Some(each) = saves_to_heal_one(settings, save_bonus, fresh_bonus, None) else { return Ok(None) };
        super::afford(
            (f64::from(further) * each.outcomes().count() as f64).powi(2),
            MAX_STEPS,
            "fewer wounds",
        )?;
        saves = saves.plus(&each.times(further));
    }
    let is_due = |rests: &u32| lasting::recovery_is_due(settings, now.quiet_rests.saturating_add(*rests));
    let idle = (1..).take_while(|rests| !is_due(rests)).count() as i32;
    let rests = |saves: i32| match saves - i32::from(owed.is_some()) {
        0 => 0,
        to_come => idle + to_come,
    };
    Ok(Some(saves.map(rests)))
}

fn saves_to_heal_one(
    settings: &Settings,
    save_bonus: i32,
    mut bonus: i32,
    mut owed: Option<Terms>,
) -> Option<Distribution> {
    let mut chances = Vec::new();
    let mut unhealed = 1.0;
    let mut stalled = false;
    while unhealed > TAIL || (unhealed > 0.0 && !stalled) {
        let ordinary = owed.is_none();
        let fails =
            failure(owed.take().unwrap_or_else(|| lasting::recovery_save(settings, save_bonus, bonus)));
        let next_bonus = lasting::next_recovery_bonus(settings, bonus, false);
        stalled = ordinary && next_bonus <= bonus;
        if stalled && fails == 1.0 {
            return None;
        }
        chances.push(unhealed * (1.0 - fails));
        unhealed *= fails;
        bonus = next_bonus;
    }
    Some(Distribution::of((1..).zip(chances)))
}

/// The lasting wounds that pile up over fights with no recovery between.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attrition {
    pub wounds: Distribution,
}

impl Attrition {
    /// L5: the chance that wounds lock every one of `total` surges.
    pub fn cannot_be_healed(&self, total: Surges) -> f64 {
        self.wounds.chance(|wounds| with_wounds(wounds).bars_healing(total))
    }

    /// L6: the chance of having more wounds than surges.
    pub fn weakened(&self, total: Surges) -> f64 {
        self.wounds.chance(|wounds| with_wounds(wounds).weakens(total))
    }
}

fn with_wounds(wounds: i32) -> Lasting {
    Lasting { wounds: wounds.unsigned_abs(), ..Lasting::default() }
}

/// `attacks` is the number of enemy actions against the character in each fight.
pub fn attrition(
    settings: &Settings,
    attacks: u32,
    fights: u32,
    save_bonus: i32,
) -> Result<Attrition, Refusal> {
    within("The number of attacks", attacks, 1..=MAX_COUNT)?;
    within("The number of fights", fights, 1..=MAX_COUNT)?;
    let mut each_fight = 0.0;
    for (criticals, chance) in trials(CRITICAL, attacks).outcomes() {
        each_fight += chance * save(settings, criticals.unsigned_abs(), save_bonus)?;
    }
    Ok(Attrition { wounds: trials(each_fight.min(1.0), fights) })
}

fn trials(chance: f64, count: u32) -> Distribution {
    Distribution::of([(0, 1.0 - chance), (1, chance)]).times(count)
}
