//! A printable party sheet and log.

use std::io::Write;

use super::Stop;
use crate::journal::Journal;
use crate::language::describe;
use crate::rules::{Creature, Game, Hp, State};

pub fn sheet(journal: &Journal, out: &mut dyn Write) -> Result<(), Stop> {
    let log = journal.whole_log()?;
    writeln!(out, "{}\n\n## Log", party(journal.state()))?;
    let mut moment = None;
    for told in log {
        for line in told?.account {
            if moment.replace((line.day, line.round)) != Some((line.day, line.round)) {
                writeln!(out, "\n### {}\n", describe::moment(line.day, line.round))?;
            }
            writeln!(out, "- {}", literal(&line.text))?;
        }
    }
    Ok(())
}

fn party(state: &State) -> String {
    let with_surges = state.game() == Game::Fourth;
    let mut lines = vec![
        format!("# {}\n", literal(state.title())),
        format!("{}, day {}.\n\n## The party\n", state.game().title(), state.day()),
        format!(
            "| Name | Hit points |{} Wounds and conditions |",
            if with_surges { " Surges |" } else { "" }
        ),
        format!("|---|---|{}---|", if with_surges { "---|" } else { "" }),
    ];
    for creature in state.creatures().iter().filter(|creature| !creature.is_foe()) {
        let surges = with_surges.then(|| describe::surges(creature).unwrap_or_default());
        let cells = [
            Some(creature.name().to_owned()),
            Some(hit_points(creature)),
            surges,
            Some(notes(state, creature)),
        ];
        let cells: Vec<String> = cells.iter().flatten().map(|cell| literal(cell)).collect();
        lines.push(format!("| {} |", cells.join(" | ")));
    }
    lines.join("\n")
}

fn hit_points(creature: &Creature) -> String {
    let temp = (creature.temp_hp() > Hp(0)).then(|| format!(", and {} temporary", creature.temp_hp()));
    format!("{} of {}{}", creature.hp(), creature.sheet().max_hp, temp.unwrap_or_default())
}

fn notes(state: &State, creature: &Creature) -> String {
    let mut notes: Vec<String> = describe::health(state, creature).into_iter().collect();
    notes.extend(
        creature.bleeding().wounds().iter().map(|wound| format!("wound {}", describe::wound(state, wound))),
    );
    notes.extend(describe::lasting_wounds(creature));
    notes.extend(describe::next_recovery_save(state, creature));
    notes.extend(describe::conditions(state, creature));
    notes.extend(describe::standing(state, creature).into_iter().map(str::to_owned));
    notes.join("; ")
}

/// Users' text, escaped so that it cannot become a link, a tag or a column.
fn literal(text: &str) -> String {
    // Without a semicolon there is no entity, so D&D can stay readable.
    let special = |character| "\\`*_[]<>|#~$".contains(character) || character == '&' && text.contains(';');
    text.chars()
        .flat_map(|character| special(character).then_some('\\').into_iter().chain([character]))
        .collect()
}
