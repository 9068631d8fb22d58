//! Sentences for the campaign's cast and its upkeep.

use super::Tone::Plain;
use super::{Scene, Sentence, faces, lead, then};
use crate::rules::{Event, Sheet, Side};

pub(super) fn tell(scene: &Scene, event: &Event) -> Option<Sentence> {
    let name = event.creature().map_or("", |id| scene.name(id));
    let text = match event {
        Event::CampaignBegan { game, name: Some(name), .. } => {
            format!("{name}, a campaign of {}, begins.", game.title())
        }
        Event::CampaignBegan { game, .. } => format!("A campaign of {} begins.", game.title()),
        Event::SettingChanged { setting } => {
            let was = scene.start.settings().get(setting.name())?;
            let waits = setting.name() == "initiative-by" && scene.state.fight().is_some();
            format!(
                "Setting {}: {was} → {}{}.",
                setting.name(),
                setting.value(),
                if waits { ", from the next fight" } else { "" }
            )
        }
        Event::Noted { text } => format!("Note: {text}"),
        Event::Rolled { roll } => format!("Rolled {}{}.", roll.total(), faces(roll.shown().as_ref())),
        Event::Added { sheet, roll, .. } => {
            let role = match sheet.side {
                Side::Party => "joins the party",
                Side::Ally => "joins as an ally",
                Side::Foe => "joins the foes",
            };
            let surges = sheet.surges.map(|surges| format!(", surges {surges}")).unwrap_or_default();
            let hidden = if sheet.hidden { ", hidden from the players" } else { "" };
            format!("{name} {role}: {} hp{}{surges}{hidden}.", sheet.max_hp, faces(roll.as_ref()))
        }
        Event::ImmunityGuessed { tag, .. } => {
            let text =
                format!("Guessed from its name: {tag}, so it does not bleed (--bleeds overrules that).");
            return Some(then(Plain, text).under("B5"));
        }
        Event::Edited { sheet, .. } => {
            let before = scene.before.as_ref()?;
            match differences(before.sheet(), sheet).as_slice() {
                [] => format!("{name} is unchanged."),
                [_] if before.sheet().hidden != sheet.hidden => {
                    format!(
                        "{name} is {} the players.",
                        if sheet.hidden { "hidden from" } else { "shown to" }
                    )
                }
                changes => format!("{} is corrected: {}.", before.name(), changes.join(", ")),
            }
        }
        Event::HpCorrected { hp, .. } => {
            return Some(then(Plain, format!("Hit points {} → {hp}.", scene.before.as_ref()?.hp())));
        }
        Event::Removed { .. } => format!("{name} is removed."),
        Event::WentAway { .. } => format!("{name} is away."),
        Event::CameBack { .. } => format!("{name} is back."),
        _ => return None,
    };
    Some(lead(Plain, text))
}

fn differences(old: &Sheet, new: &Sheet) -> Vec<String> {
    let changed = fields(old).into_iter().zip(fields(new)).filter(|(old, new)| old != new);
    changed.map(|((field, old), (_, new))| format!("{field} {old} → {new}")).collect()
}

fn fields(sheet: &Sheet) -> [(&'static str, String); 12] {
    fn or(value: Option<impl ToString>, otherwise: &str) -> String {
        value.map_or(otherwise.to_owned(), |value| value.to_string())
    }
    [
        ("name", sheet.name.clone()),
        ("side", sheet.side.to_string()),
        ("maximum hp", sheet.max_hp.to_string()),
        ("initiative bonus", sheet.initiative_bonus.to_string()),
        ("save bonus", sheet.save_bonus.to_string()),
        ("surges", or(sheet.surges, "none")),
        ("surge value", or(sheet.surge_value, "usual")),
        ("dies at", or(sheet.dies_at, "usual")),
        ("regeneration", sheet.regeneration.to_string()),
        ("tags", format!("[{}]", sheet.tags.join(", "))),
        ("bleeds", or(sheet.bleeds.then_some("always"), "as tagged")),
        ("players' screen", or(sheet.hidden.then_some("hidden"), "shown")),
    ]
}
