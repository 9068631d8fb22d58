//! Adding and correcting creatures.

use maud::{Markup, html};

use crate::preparation::{Blocks, Encounter};
use crate::rules::refusal::quoted;
use crate::rules::{Creature, Game, InitiativeBy, Sheet, Side, State, immunity, lasting};
use crate::statblock::{Statblock, Stats};
use crate::web::views::blocks;
use crate::web::views::controls::{
    Field, WORD, WORDS, choice, count, field, notice, opens, resistances, select, tick,
};

const SIDES: [(&str, &str); 3] = [("Party", "--party"), ("Ally", "--ally"), ("Foe", "--foe")];
const MAX_MONSTERS: usize = 8;

fn sides(chosen: Side) -> Markup {
    choice("Side", &SIDES, Side::ALL.iter().position(|&side| side == chosen).unwrap_or_default())
}

/// `last_line` is the latest command. Straight after one `add`, the next is likely on the same side.
pub fn add(
    state: &State,
    bestiary: &[Statblock],
    encounters: &[Encounter],
    last_line: Option<&str>,
) -> Markup {
    let just_added =
        state.creatures().last().filter(|_| last_line.is_some_and(|line| line.starts_with("add ")));
    let side = match just_added {
        _ if !state.creatures().iter().any(Creature::is_party) => Side::Party,
        Some(creature) if state.fight().is_none() => creature.sheet().side,
        _ => Side::Foe,
    };
    let is_party = side == Side::Party;
    html! {
        (super::prepare::bringing(encounters))
        form.adding data-command="add" {
            (sides(side))
            (field(if bestiary.is_empty() { "Name" } else { "Name, or search the bestiary" }, WORD).required().first().class("searching"))
            div #monsters { @if !is_party { (monsters(state, bestiary)) } }
            div.grid {
                (field("Hit points", "--hp").example("22, 4d8+1 or 7,5,3"))
                @if state.game() == Game::Fourth { (count("Surges a day", "--surges").example("for the party")) }
                (count("How many", "--count").example("1"))
                (field("Initiative bonus", "--init-bonus").example("0"))
                @if state.fight().is_some_and(|fight| fight.by == InitiativeBy::Creature) {
                    (field("Initiative total", "--init").example("rolled"))
                }
            }
            div.options { (tick("Hidden from the players", "--hidden")) (tick("Away, for later", "--away")) }
            details {
                summary { "Stat block, tags, saves, resistance…" }
                (blocks::fields(&Stats::default(), ""))
                div.grid { (rarer_traits(state, None)) }
                @if bleeds(state) { (tick("Bleeds, whatever its name and tags suggest", "--bleeds")) }
            }
            (notice())
            // Enter presses the first. A party is typed in at one go, so then it keeps the dialog, and the side.
            footer {
                @if !is_party { button.primary { "Add" } }
                button.primary[is_party] data-stay { "Add, and another" }
                @if is_party { button { "Add, and close" } }
                (opens("Paste a stat block", "paste"))
            }
        }
    }
}

fn bleeds(state: &State) -> bool {
    state.settings().bleeding.is_on()
}

fn rarer_traits(state: &State, sheet: Option<&Sheet>) -> Markup {
    // Only an edit, which sends what has changed, can empty a field.
    let emptied =
        |field: Field<'static>, blank| if sheet.is_some() { field.emptied_means(blank) } else { field };
    html! {
        (field("Add tags", "--tag").example("undead, medic, minion"))
        (emptied(field("Save bonus", "--save-bonus").maybe(sheet.map(|sheet| sheet.save_bonus)).example("0"), "0"))
        (emptied(count("Regenerates", "--regen").maybe(sheet.map(|sheet| sheet.regeneration)).example("0"), "0"))
        @let stoppers = sheet.map(|sheet| sheet.regeneration_stopped_by.joined(", "));
        (emptied(field("Regeneration stopped by", "--regen-stopped-by").maybe(stoppers).example("fire, acid"), "none"))
        (resistances(sheet.map(|sheet| &sheet.resistances)))
        (emptied(field("Dies at", "--dies-at").maybe(sheet.and_then(|sheet| sheet.dies_at)).example("the usual"), "usual"))
        @if state.game() == Game::Fourth {
            (emptied(count("Surge value", "--surge-value").maybe(sheet.and_then(|sheet| sheet.surge_value)).example("a quarter"), "usual"))
        }
    }
}

/// What a search of the bestiary found.
pub fn monsters(state: &State, found: &[Statblock]) -> Markup {
    html! {
        @for monster in found.iter().take(MAX_MONSTERS) {
            button type="button" tabindex="-1" data-monster=(monster.name) { b { (monster.name) } small { (monster.figures_where(bleeds(state))) } }
        }
        @if found.len() > MAX_MONSTERS { small { "and " (found.len() - MAX_MONSTERS) " more: type to search" } }
    }
}

pub fn edit(state: &State, creature: &Creature, blocks: &Blocks) -> Markup {
    let sheet = creature.sheet();
    let block = blocks.of(sheet).cloned().unwrap_or_default();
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
                (count("Temporary", "--temp-hp").value(creature.temp_hp()).emptied_means("0"))
                @if bleeds(state) || !creature.bleeding().wounds().is_empty() {
                    (field("Bleeding, as 2,1", "--bleeding").value(rates).emptied_means("0"))
                }
                @if state.game() == Game::Fourth {
                    (count("Surges a day", "--surges").maybe(sheet.surges).emptied_means("0"))
                    (count("Surges ready", "--surges-left").maybe(sheet.surges.map(|_| creature.surges_left())).emptied_means("0"))
                }
                @if lasting::applies(state, creature) { (count("Lasting wounds", "--wounds").value(creature.lasting().wounds()).required()) }
                (field("Initiative bonus", "--init-bonus").value(sheet.initiative_bonus).required())
                (rarer_traits(state, Some(sheet)))
            }
            div.options {
                @for tag in &sheet.tags { (tick(&format!("Drop the tag {tag}"), &format!("--untag {}", quoted(tag)))) }
                @if bleeds(state) && sheet.bleeds {
                    (tick("Let its tags decide whether it bleeds", "--no-bleeds"))
                } @else if bleeds(state) && immunity::of(sheet).is_some() {
                    (tick("It bleeds after all", "--bleeds"))
                }
            }
            (blocks::fields(&block.stats, &block.notes))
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
