//! Sentences for damage, wounds, conditions and death.

use super::Tone::{Alert, Harm, Help, Plain};
use super::{Scene, Sentence, faces, lead, then};
use crate::language::describe;
use crate::language::wording::{capitalised, counted};
use crate::rules::conditions::Expiry;
use crate::rules::vitality::FATAL_FAILURES;
use crate::rules::{Creature, Death, Drain, Event, Exemption, Game, Hp, Reduction};

pub(super) fn tell(scene: &Scene, event: &Event) -> Option<Sentence> {
    let (before, now) = (scene.before.as_ref()?, scene.state.creature(event.creature()?)?);
    let name = now.name();
    Some(match event {
        Event::Hit { damage, damage_type, critical, roll, reductions, .. } => {
            let reasons = reductions.iter().map(|reduction| match reduction {
                Reduction::Weakened => ", halved as the attacker is weakened",
                Reduction::Half => ", halved",
                Reduction::Minion => ", as a minion takes nothing from a miss",
            });
            let critical = if *critical { "a critical " } else { "" };
            let (damage, reasons) = (describe::typed(*damage, *damage_type), reasons.collect::<String>());
            let told = lead(
                Harm,
                format!(
                    "{name} takes {critical}{damage}{}{reasons} {}.",
                    faces(roll.as_ref()),
                    loss(before, now)
                ),
            );
            if reductions.is_empty() { told } else { told.under("C7") }
        }
        Event::Drained { drain, amount, .. } => drained(scene, before, now, drain, *amount),
        Event::WoundOpened { rate, .. } => {
            let total = now.bleeding().per_round();
            let in_all = if total == *rate { String::new() } else { format!(", {total} in all") };
            then(Harm, format!("A wound opens: bleeds {rate} a round{in_all}.")).under("B1")
        }
        Event::Stunned { .. } => {
            then(Harm, "Stunned by losing a quarter of their hp: misses a turn.").under("B8")
        }
        Event::StunEnded { .. } => then(Plain, "No longer stunned.").under("B8"),
        Event::CriticalCounted { critical_actions, .. } => {
            let count = counted(critical_actions, "critical action");
            then(Harm, format!("That makes {count}: a wound save is due when the encounter ends."))
                .under("L1")
        }
        Event::WentDown { .. } => {
            then(Alert, format!("Down; dies at {} hp.", now.dies_at(scene.state.game()))).under("C1")
        }
        Event::Destabilised { .. } => {
            then(Alert, "No longer stable.").under(if scene.state.game() == Game::Adnd { "C9" } else { "F4" })
        }
        Event::Died { cause: Death::HitPoints, .. } => then(Alert, "Dead.").under("C1"),
        Event::Died { cause: Death::DeathSaves, .. } => then(Alert, "Dead.").under("F4"),
        Event::Died { cause: Death::BledOut, .. } => {
            lead(Alert, format!("{name} bleeds to death during the rest.")).under("B10")
        }
        Event::DeathSavesFailed { failures: 0, .. } => {
            then(Help, "The rest clears their failed death saves.").under("F5")
        }
        Event::DeathSavesFailed { failures, .. } => {
            then(Harm, format!("That is {failures} of {FATAL_FAILURES} failures."))
        }
        Event::Unaffected { because, .. } => unaffected(because),

        Event::Marked { condition, .. } => {
            lead(Plain, format!("{name} is {}.", describe::condition(scene.state, condition)))
        }
        Event::Unmarked { label, .. } => {
            let struck = scene
                .earlier
                .iter()
                .any(|earlier| matches!(earlier, Event::Hit { .. } | Event::WentDown { .. }));
            match before.marked(label).map(|condition| condition.expiry) {
                _ if struck && label.eq_ignore_ascii_case("concentrating") => {
                    then(Harm, "Concentration is broken.").under("B9")
                }
                Some(Expiry::Never) => then(Plain, format!("No longer {label}.")),
                _ => then(Plain, format!("{} ends.", capitalised(label))).under("C6"),
            }
        }
        _ => return None,
    })
}

/// "(60 → 47)", with any temporary hp that soaked it.
fn loss(before: &Creature, now: &Creature) -> String {
    match (before.temp_hp() == now.temp_hp(), before.hp() == now.hp()) {
        (true, _) => format!("({} → {})", before.hp(), now.hp()),
        (false, true) => format!("(temporary hp {} → {})", before.temp_hp(), now.temp_hp()),
        (false, false) => {
            format!("(temporary hp {} → 0, then {} → {})", before.temp_hp(), before.hp(), now.hp())
        }
    }
}

fn drained(scene: &Scene, before: &Creature, now: &Creature, drain: &Drain, amount: Hp) -> Sentence {
    let (name, loss) = (now.name(), loss(before, now));
    // Only the latest figure is worth a forecast, and only for one who is not about to be told down or dead.
    let superseded = scene.later.iter().any(|later| {
        later.creature() == Some(now.id()) && matches!(later, Event::Drained { .. } | Event::Died { .. })
    });
    let outlook = || {
        let outlook = (!superseded).then(|| describe::outlook_in_rounds(scene.state.outlook(now))).flatten();
        outlook.map(|outlook| format!(": {outlook}")).unwrap_or_default()
    };
    match drain {
        Drain::Bleeding => lead(Harm, format!("{name} bleeds {amount} {loss}{}.", outlook())).under("B4"),
        Drain::Dying => {
            lead(Harm, format!("{name} is dying and loses {amount} {loss}{}.", outlook())).under("C9")
        }
        Drain::Ongoing(label) => {
            lead(Harm, format!("{name} takes {amount} ongoing from {label} {loss}.")).under("C6")
        }
    }
}

fn unaffected(because: &Exemption) -> Sentence {
    match because {
        Exemption::Immune(tag) => then(Plain, format!("No wound: {tag} creatures do not bleed.")).under("B5"),
        Exemption::NotPhysical => then(Plain, "No wound: only physical damage opens one.").under("B3"),
        Exemption::AlreadyDead => then(Plain, "The remaining attacks are not needed."),
        Exemption::CannotBeHealed => then(Harm, "Regains no hp, since wounds lock every surge.").under("L5"),
        Exemption::NoSurgeLeft => then(Plain, "No surge is left to spend.").under("F3"),
        Exemption::SurgeWouldBeWasted => {
            then(Plain, "Spends no surge, since some of it would be wasted.").under("F2")
        }
    }
}
