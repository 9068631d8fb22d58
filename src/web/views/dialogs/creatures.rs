//! Adding and correcting creatures.

use maud::{Markup, html};

use crate::rules::refusal::quoted;
use crate::rules::{Creature, Game, InitiativeBy, Sheet, Side, State, immunity, lasting};
use crate::statblock::Statblock;
use crate::web::views::controls::{WORD, WORDS, choice, count, field, notice, select, tick};

const SIDES: [(&str, &str); 3] = [("Party", "--party"), ("Ally", "--ally"), ("Foe", "--foe")];
const MAX_MONSTERS: usize = 8;

fn sides(chosen: Side) -> Markup {
    choice("Side", &SIDES, Side::ALL.iter().position(|&side| side == chosen).unwrap_or_default())
}

pub fn add(state: &State, bestiary: &[Statblock]) -> Markup {
    let has_party = state.creatures().iter().any(Creature::is_party);
    html! {
        form.adding data-command="add" {
            (sides(if has_party { Side::Foe } else { Side::Party }))
            (field(if bestiary.is_empty() { "Name" } else { "Name, or search the bestiary" }, WORD).required().first().class("searching"))
            div #monsters { @if has_party { (monsters(bestiary)) } }
            div.grid {
                (field("Hit points", "--hp").example("22, or 4d8+1"))
                @if state.game() == Game::Fourth { (count("Surges a day", "--surges").example("for the party")) }
                (count("How many", "--count").example("1"))
                (field("Initiative bonus", "--init-bonus").example("0"))
                @if state.fight().is_some_and(|fight| fight.by == InitiativeBy::Creature) {
                    (field("Initiative total", "--init").example("each rolls"))
                }
            }
            div.options { (tick("Hidden from the players", "--hidden")) (tick("Away, for later", "--away")) }
            details {
                summary { "Tags, saves, regeneration…" }
                div.grid { (rarer_traits(state, None)) }
                (tick("Bleeds, whatever its name and tags suggest", "--bleeds"))
            }
            (notice())
            // Enter presses the first. A party is typed in at one go, so then it keeps the dialog, and the side.
            footer {
                @if has_party { button.primary { "Add" } }
                button.primary[!has_party] data-stay { "Add, and another" }
                @if !has_party { button { "Add, and close" } }
            }
        }
    }
}

fn rarer_traits(state: &State, sheet: Option<&Sheet>) -> Markup {
    html! {
        (field("Add tags", "--tag").example("undead, medic, minion"))
        (field("Save bonus", "--save-bonus").maybe(sheet.map(|sheet| sheet.save_bonus)).example("0"))
        (count("Regenerates", "--regen").maybe(sheet.map(|sheet| sheet.regeneration)).example("0"))
        (field("Dies at", "--dies-at").maybe(sheet.and_then(|sheet| sheet.dies_at)).example("the usual"))
        @if state.game() == Game::Fourth {
            (count("Surge value", "--surge-value").maybe(sheet.and_then(|sheet| sheet.surge_value)).example("a quarter"))
        }
    }
}

/// What a search of the bestiary found.
pub fn monsters(found: &[Statblock]) -> Markup {
    html! {
        @for monster in found.iter().take(MAX_MONSTERS) {
            button type="button" tabindex="-1" data-monster=(monster.name) { b { (monster.name) } small { (monster.figures()) } }
        }
        @if found.len() > MAX_MONSTERS { small { "and " (found.len() - MAX_MONSTERS) " more: type to search" } }
    }
}

pub fn edit(state: &State, creature: &Creature) -> Markup {
    let sheet = creature.sheet();
    let rates: Vec<String> =
        creature.bleeding().wounds().iter().map(|wound| wound.rate().to_string()).collect();
    let rates = if rates.is_empty() { "0".to_owned() } else { rates.join(",") };
    html! {
        form data-command="edit" data-target=(creature.name()) data-changes-only {
            (sides(sheet.side))
            (field("Name", "--name").value(&sheet.name).required())
            div.grid {
                (field("Hit points", "--hp").value(creature.hp()).required().first())
                (count("Maximum", "--max-hp").value(sheet.max_hp).required())
                (count("Temporary", "--temp-hp").value(creature.temp_hp()).required())
                (field("Bleeding, as 2,1", "--bleeding").value(rates).required())
                @if state.game() == Game::Fourth {
                    (count("Surges a day", "--surges").maybe(sheet.surges))
                    (count("Surges ready", "--surges-left").maybe(sheet.surges.map(|_| creature.surges_left())))
                }
                @if lasting::applies(state, creature) { (count("Lasting wounds", "--wounds").value(creature.lasting().wounds()).required()) }
                (field("Initiative bonus", "--init-bonus").value(sheet.initiative_bonus).required())
                (rarer_traits(state, Some(sheet)))
            }
            div.options {
                @for tag in &sheet.tags { (tick(&format!("Drop the tag {tag}"), &format!("--untag {}", quoted(tag)))) }
                @if sheet.bleeds {
                    (tick("Let its tags decide whether it bleeds", "--no-bleeds"))
                } @else if immunity::of(sheet).is_some() {
                    (tick("It bleeds after all", "--bleeds"))
                }
            }
            (notice())
            footer { button.primary { "Save" } }
        }
    }
}

pub fn granted_save(creature: &Creature) -> Markup {
    let labels =
        creature.conditions.iter().map(|condition| (condition.label.clone(), condition.label.clone()));
    html! {
        form data-command="save" data-target=(creature.name()) {
            p.about { "An extra save for " (creature.name()) ", as from a power or first aid." }
            div.grid {
                (select("Against", "--against", labels))
                (count("Die", WORDS).example("roll").first())
                (field("Bonus", "--bonus").example("+0"))
            }
            (notice())
            footer { button.primary { "Save" } }
        }
    }
}
