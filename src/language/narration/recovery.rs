//! Sentences for healing, bandages, saves, lasting wounds and rests.

use super::Tone::{Alert, Harm, Help, Plain, Turn};
use super::{Scene, Sentence, faces, lead, then};
use crate::dice::Roll;
use crate::language::describe;
use crate::language::wording::counted;
use crate::rules::{Closure, Creature, Event, Game, Hp, Remedy, Save, SaveKind, Source, SurgeChange};

pub(super) fn tell(scene: &Scene, event: &Event) -> Option<Sentence> {
    if let Event::Rested { short, .. } = event {
        return rested(scene, *short);
    }
    let (before, now) = (scene.before.as_ref()?, scene.state.creature(event.creature()?)?);
    let name = now.name();
    Some(match event {
        Event::Healed { source, amount, roll, .. } => {
            healed(scene, before, now, source, *amount, roll.as_ref())?
        }
        Event::TempHpOffered { amount, roll, temp_hp, .. } if *temp_hp > before.temp_hp() => {
            lead(Help, format!("{name} has {amount} temporary hp{}.", faces(roll.as_ref()))).under("C2")
        }
        Event::TempHpOffered { amount: Hp(0), roll, .. } => {
            lead(Plain, format!("{name} gains no temporary hp{}.", faces(roll.as_ref())))
        }
        Event::TempHpOffered { amount, temp_hp, .. } => {
            lead(Plain, format!("{name} keeps {temp_hp} temporary hp: {amount} more do not stack."))
                .under("C2")
        }
        Event::TempHpSet { temp_hp, .. } => {
            then(Plain, format!("Temporary hp {} → {temp_hp}.", before.temp_hp())).under("C2")
        }
        Event::GotUp { .. } => then(Help, "Back on their feet."),
        Event::Stabilised { .. } => then(Help, "Stable."),
        Event::Revived { hp, .. } => lead(Help, format!("{name} lives again, with {hp} hp.")),
        Event::SurgesChanged { how, left, .. } => {
            let surges = counted(before.surges_left() - *left, "surge");
            match how {
                SurgeChange::Spent => {
                    lead(Help, format!("{name} spends {surges} ({left} left).")).under("F2")
                }
                SurgeChange::Lost => lead(Harm, format!("{name} loses {surges} ({left} left).")),
                SurgeChange::Refilled => then(Help, format!("Surges refill to {left}.")).under("F5"),
                SurgeChange::Corrected => {
                    then(Plain, format!("Surges left {} → {left}.", before.surges_left()))
                }
            }
        }

        Event::WoundClosed { wound, by, .. } => {
            let more = matches!(scene.later.first(), Some(Event::WoundClosed { creature, .. }) if *creature == now.id());
            let state = match now.bleeding().wounds().len() {
                _ if more => String::new(),
                0 => "; the bleeding has stopped".to_owned(),
                left => format!("; {} left", counted(left, "wound")),
            };
            match by {
                Closure::Remedy(_) => then(Help, format!("Wound #{wound} closes{state}.")).under("B6"),
                Closure::Bandages => then(Help, format!("Wound #{wound} is bound{state}.")).under("B7"),
                Closure::Correction => then(Plain, format!("Wound #{wound} is struck out.")),
            }
        }
        Event::BindingBegan { wound, binding, .. } => {
            let binder = binding.by.map_or("Someone", |binder| scene.name(binder));
            let rounds = counted(binding.rounds_left, "round");
            lead(Help, format!("{binder} starts binding {name}'s wound #{wound}: {rounds}, and it does not bleed meanwhile.")).under("B7")
        }
        Event::BindingAdvanced { wound, rounds_left, .. } => {
            then(Plain, format!("Wound #{wound} will be bound in {}.", counted(rounds_left, "round")))
                .under("B7")
        }
        Event::BindingInterrupted { wound, .. } => {
            let binder = before
                .bleeding()
                .wounds()
                .iter()
                .find(|own| own.id == *wound)
                .and_then(|own| own.binding?.by);
            let who = binder
                .map_or("Binding stops".to_owned(), |binder| format!("{} stops binding", scene.name(binder)));
            lead(Harm, format!("{who}: {name}'s wound #{wound} reopens, and the work is lost.")).under("B7")
        }

        Event::SaveOwed { save } if scene.later.iter().any(|later| settles(later, save)) => return None,
        Event::SaveOwed { save } => lead(Alert, describe::owed(name, save)).under(rule_of(save)),
        Event::SaveRolled { save, face, bonus, success, .. } => {
            let (tone, verb) = if *success { (Help, "makes") } else { (Harm, "fails") };
            let day =
                if is_long_rest(scene) { format!("Day {}. ", scene.state.day()) } else { String::new() };
            let sum =
                format!("{face}{}{}", describe::modifier(save.terms.modifier), describe::modifier(*bonus));
            lead(
                tone,
                format!("{day}{name} {verb} the {}: {sum} against {}.", save.title(), save.terms.target),
            )
            .under(rule_of(save))
        }
        Event::SaveLapsed { save } => {
            then(Plain, format!("The {} is no longer owed.", save.title())).under("C8")
        }
        Event::LastingWoundsChanged { .. } => lasting_wounds_changed(scene, before, now),
        Event::RecoveryBonusChanged { recovery_bonus: 0, .. } => return None,
        Event::RecoveryBonusChanged { recovery_bonus, .. } => {
            then(Plain, format!("The next is at {recovery_bonus:+}.")).under("L8")
        }
        Event::Strained { declared, .. }
            if *declared || now.lasting().wounds() > 0 && !is_long_rest(scene) =>
        {
            then(Plain, "Strenuous activity: the count of quiet rests starts again.").under("L9")
        }
        Event::QuietRestCounted { quiet_rests, .. } => {
            let save_follows =
                matches!(scene.later.first(), Some(Event::SaveOwed { .. } | Event::SaveRolled { .. }));
            let next = describe::next_recovery_save(scene.state, now)
                .filter(|_| !save_follows && !rest_follows(scene))?;
            then(Plain, format!("{} so far; {next}.", counted(quiet_rests, "quiet rest"))).under("L8")
        }
        Event::WoundsIgnored { ignored: true, .. } => lead(
            Help,
            format!(
                "{name} ignores the weakness of their wounds until the next encounter ends or night passes."
            ),
        )
        .under("L7"),
        Event::WoundsIgnored { .. } => then(Plain, "Feels their wounds again.").under("L7"),
        _ => return None,
    })
}

fn settles(event: &Event, owed: &Save) -> bool {
    matches!(event, Event::SaveRolled { save, owed: true, .. } if save == owed)
}

fn rule_of(save: &Save) -> &'static str {
    match save.kind() {
        SaveKind::Wound => "L3",
        SaveKind::Recovery => "L8",
        SaveKind::Death => "F4",
        SaveKind::Condition => "C6",
    }
}

fn is_rest(event: &Event) -> bool {
    matches!(event, Event::Rested { .. })
}

fn rest_follows(scene: &Scene) -> bool {
    scene.later.iter().any(is_rest)
}

fn is_long_rest(scene: &Scene) -> bool {
    scene.state.day() > scene.start.day() + 1 || rest_follows(scene)
}

/// Weeks of rest are told once, not day by day.
fn rested(scene: &Scene, short: bool) -> Option<Sentence> {
    let rule = if scene.state.game() == Game::Adnd { "C9" } else { "F5" };
    let text = if short {
        "A short rest.".to_owned()
    } else if scene.state.day() == scene.start.day() + 1 {
        let days = 1 + scene.later.iter().filter(|later| is_rest(later)).count();
        format!("{} of rest, until day {}.", counted(days, "day"), scene.start.day() as usize + days)
    } else {
        return None;
    };
    Some(lead(Turn, text).under(rule))
}

fn healed(
    scene: &Scene,
    before: &Creature,
    now: &Creature,
    source: &Source,
    amount: Hp,
    roll: Option<&Roll>,
) -> Option<Sentence> {
    let (name, faces) = (now.name(), faces(roll));
    let from_zero = if scene.state.game() == Game::Fourth && before.hp() < Hp(0) && amount > Hp(0) {
        ", counting from 0"
    } else {
        ""
    };
    let full = if now.hp() == now.sheet().max_hp { ", full" } else { "" };
    let change = format!("({} → {}{from_zero}{full})", before.hp(), now.hp());
    Some(match source {
        Source::Remedy(Remedy::CloseWound) if before.bleeding().wounds().is_empty() => {
            lead(Plain, format!("{name} receives close-wound, but has no wound to close.")).under("B6")
        }
        Source::Remedy(Remedy::CloseWound) => lead(Help, format!("{name} receives close-wound.")).under("B6"),
        Source::Remedy(remedy) => {
            lead(Help, format!("{name} heals {amount}{faces} {change}, with {remedy}."))
        }
        Source::Surge => then(
            Help,
            format!(
                "Heals {amount}{} {change}.",
                roll.map(|roll| format!(", {roll} included")).unwrap_or_default()
            ),
        ),
        Source::NoSurgeLeft => {
            lead(Help, format!("{name} has no surge left, so regains just 1 hp {change}.")).under("F3")
        }
        Source::Regeneration => lead(Help, format!("{name} regenerates {amount} {change}.")).under("C2"),
        Source::Rest => {
            let again =
                |later: &Event| matches!(later, Event::Healed { creature, .. } if *creature == now.id());
            let start = scene.start.creature(now.id()).filter(|_| !scene.later.iter().any(again))?;
            lead(Help, format!("{name} recovers with rest ({} → {}{full}).", start.hp(), now.hp()))
        }
    })
}

fn lasting_wounds_changed(scene: &Scene, before: &Creature, now: &Creature) -> Sentence {
    let (was, is) = (before.lasting().wounds(), now.lasting().wounds());
    let surges = format!("surges {} of {}", now.surges_left(), now.max_surges());
    let by_a_save = matches!(scene.earlier.last(), Some(Event::SaveRolled { .. }));
    if by_a_save && is < was {
        let left = if is == 0 { "none is left".to_owned() } else { format!("{is} left") };
        return then(Help, format!("A lasting wound heals and frees its surge: {left}, {surges}."))
            .under("L8");
    }
    let barred = if now.cannot_be_healed() {
        " With every surge locked, only healing that needs none works."
    } else {
        ""
    };
    let weakened = if now.lasting().weakens(now.total_surges()) {
        " With more wounds than surges, they are weakened."
    } else {
        ""
    };
    if !by_a_save {
        return then(Plain, format!("Lasting wounds {was} → {is}, {surges}.{barred}{weakened}")).under("L4");
    }
    then(
        Alert,
        format!("A lasting wound locks a surge: {}, {surges}.{barred}{weakened}", counted(is, "wound")),
    )
    .under("L4")
}
