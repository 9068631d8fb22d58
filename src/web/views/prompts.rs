//! The saves that are owed, with their arithmetic.

use maud::{Markup, html};

use super::controls::{WORDS, count, field, notice, play};
use crate::language::describe;
use crate::rules::{Save, State, lasting};

pub fn prompts(state: &State) -> Markup {
    let owed = state.owed();
    html! {
        @for (index, save) in owed.iter().enumerate() {
            // A creature's saves are rolled oldest first.
            @let waits = owed[..index].iter().any(|earlier| earlier.creature() == save.creature());
            (prompt(state, save, waits))
        }
        @if owed.len() > 1 { div.prompt.all { button type="button" data-settle-all { "Settle all, rolling the blanks" } (notice()) } }
        @if let Some(creature) = lasting::unsettled(state).filter(|_| state.fight().is_none()) {
            div.prompt data-key="unsettled" {
                p { b { (creature.name()) } " took a critical hit outside a fight." }
                (play("End the encounter", "end"))
                (notice())
            }
        }
    }
}

fn prompt(state: &State, save: &Save, waits: bool) -> Markup {
    let name = state.name_of(save.creature());
    html! {
        form.prompt data-key={(save.creature()) (save.title()) (waits)} data-command="save" data-target=(name) {
            p {
                b { (name) } " · " (save.title())
                small { (describe::arithmetic(save)) ": " strong { "needs " (save.needs()) } }
            }
            @if waits {
                small { "after the one above" }
            } @else {
                (count("Die", WORDS).example("d20").first())
                (field("Bonus", "--bonus").example("+0"))
                button.primary { span.if-empty { "Roll" } span.if-typed { "Enter" } }
                (notice())
            }
        }
    }
}
