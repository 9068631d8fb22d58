//! Corrections by the GM, and what follows from them.

use super::command::Edit;
use super::creature::Sheet;
use super::draft::{Draft, Outcome};
use super::event::{Closure, Event, SurgeChange};
use super::order::Actor;
use super::quantity::{Hp, Surges};
use super::refusal::Refusal;
use super::vocabulary::Game;
use super::{bleeding, initiative, lasting, limits, naming, roster, vitality};

pub(super) fn edit(draft: &mut Draft, edit: &Edit) -> Outcome {
    let creature = edit.creature;
    let before = draft.known(creature)?.clone();
    if *edit == Edit::new(creature) {
        return Err(Refusal::invalid("That edit changes nothing.").hint(format!(
            "Say what to correct, as in `edit {} --hp {}`.",
            before.typed(),
            before.sheet.max_hp
        )));
    }
    let sheet = corrected_sheet(draft, edit)?;
    if sheet != before.sheet {
        draft.emit(Event::Edited { creature, sheet });
    }
    if before.is_party() && !draft[creature].is_party() {
        lasting::release(draft, creature);
    }
    correct_hp(draft, edit)?;
    correct_surges(draft, edit, before.total_surges())?;
    correct_bleeding(draft, edit)?;
    vitality::settle(draft, creature, before.health());

    if let Some(initiative) = edit.traits.initiative {
        initiative::correct(draft, Actor::Creature(creature), initiative)?;
    }
    if let Some(away) = edit.traits.away {
        roster::set_away(draft, creature, away);
    }
    if draft.events().is_empty() {
        draft.emit(Event::Edited { creature, sheet: before.sheet });
    }
    Ok(())
}

fn corrected_sheet(draft: &Draft, edit: &Edit) -> Result<Sheet, Refusal> {
    let creature = &draft[edit.creature];
    let mut sheet = creature.sheet.clone();
    for tag in roster::check_tags(&edit.untags)? {
        if !creature.has_tag(&tag) {
            return Err(Refusal::invalid(format!("{} has no tag {tag:?}.", creature.name()))
                .hint(format!("`status {}` lists their tags.", creature.typed())));
        }
        sheet.tags.retain(|other| *other != tag);
    }
    if let Some(name) = &edit.name {
        sheet.name = naming::check(name)?;
        if draft.named(&sheet.name).is_some_and(|other| other.id != creature.id) {
            return Err(naming::in_use(&sheet.name));
        }
    }
    sheet.max_hp = roster::check_max_hp(edit.max_hp.unwrap_or(sheet.max_hp))?;
    roster::with_traits(draft, sheet, &edit.traits)
}

fn correct_hp(draft: &mut Draft, edit: &Edit) -> Outcome {
    let creature = edit.creature;
    let (current, max) = (draft[creature].hp, draft[creature].sheet.max_hp);
    let hp = edit.hp.unwrap_or(current.min(max));
    if edit.hp.is_some_and(|hp| hp != current || hp > max) {
        draft.living(creature)?;
        limits::within("Hit points", hp, Hp(-limits::HP)..=max)
            .map_err(|refusal| refusal.hint("To go higher, raise the maximum too, with --max-hp."))?;
    }
    if hp != current {
        draft.emit(Event::HpCorrected { creature, hp });
    }
    if let Some(temp_hp) = edit.temp_hp.filter(|&temp_hp| temp_hp != draft[creature].temp_hp) {
        draft.living(creature)?;
        limits::within("Temporary hp", temp_hp, Hp(0)..=Hp(limits::HP))?;
        draft.emit(Event::TempHpSet { creature, temp_hp });
    }
    Ok(())
}

/// A surge added to the total arrives ready, and none is ever left above the maximum.
fn correct_surges(draft: &mut Draft, edit: &Edit, old_total: Surges) -> Outcome {
    let creature = edit.creature;
    let unspent = draft[creature].surges_left + (draft[creature].total_surges() - old_total);
    if let Some(wounds) = edit.lasting_wounds {
        lasting::require_covered(draft, creature)?;
        if limits::within("Lasting wounds", wounds, 0..=limits::WOUNDS)? != draft[creature].lasting.wounds {
            lasting::set_wounds(draft, creature, wounds, unspent);
        }
    }
    let max = draft[creature].max_surges();
    if edit.surges_left.is_some() {
        draft.only_in(Game::Fourth, "A healing surge")?;
    }
    let left = limits::within("Surges left", edit.surges_left.unwrap_or(unspent.min(max)), Surges(0)..=max)?;
    if left != draft[creature].surges_left {
        draft.emit(Event::SurgesChanged { creature, how: SurgeChange::Corrected, left });
    }
    Ok(())
}

fn correct_bleeding(draft: &mut Draft, edit: &Edit) -> Outcome {
    let Some(rates) = &edit.bleeding_wounds else { return Ok(()) };
    let old = draft[edit.creature].bleeding.wounds.clone();
    if old.iter().map(|wound| wound.rate).eq(rates.iter().copied()) {
        return Ok(());
    }
    draft.living(edit.creature)?;
    bleeding::close(draft, edit.creature, &old, &Closure::Correction);
    rates.iter().try_for_each(|&rate| bleeding::open(draft, edit.creature, rate))
}
