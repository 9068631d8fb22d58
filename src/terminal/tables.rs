//! Listings: settings, the bestiary and odds.

use comfy_table::{ContentArrangement, Table, presets};
use serde_json::{Value, json};

use super::output::{CYAN, MAGENTA, Shown, YELLOW, faint, paint, strong};
use crate::language::wording::percent;
use crate::questions::Answer;
use crate::rules::State;
use crate::statblock::Statblock;

const BAR_WIDTH: f64 = 16.0;

/// Columns with no rules between them. Only the last wraps, and only in a terminal.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).add_rows(rows);
    let last = table.column_count().saturating_sub(1);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, if index < last { 2 } else { 0 }));
        if index < last {
            column.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
        }
    }
    table.trim_fmt()
}

pub fn settings(state: &State) -> String {
    let settings = state.settings().list(state.game());
    columns(
        settings
            .iter()
            .map(|setting| vec![setting.name.to_owned(), strong(&setting.value), faint(setting.about)]),
    )
}

pub fn bestiary(monsters: &[Statblock]) -> Shown {
    let json = json!({"creatures": monsters.iter().map(Statblock::summary).collect::<Value>()});
    if monsters.is_empty() {
        return Shown {
            text: "No such monster is in the bestiary. `woundbook import FILE` brings some in.".to_owned(),
            json,
        };
    }
    Shown {
        text: columns(monsters.iter().map(|monster| vec![monster.name.clone(), monster.figures()])),
        json,
    }
}

pub fn answer(answer: Answer) -> Shown {
    let tallest = answer.tallest();
    let labels = answer.series.iter().map(|series| strong(&series.label));
    let header = [strong(answer.axes.across)].into_iter().chain(labels).collect();
    let row = |x: i32| {
        let cells = answer.series.iter().zip([YELLOW, CYAN, MAGENTA]).map(|(series, style)| {
            let bar = "█".repeat((series.at(x) / tallest * BAR_WIDTH).round() as usize);
            let bar = if bar.is_empty() { bar } else { format!(" {}", paint(style, &bar)) };
            format!("{:>6}{bar}", percent(series.at(x)))
        });
        [x.to_string()].into_iter().chain(cells).collect()
    };
    let span = answer.span();
    let table = (!span.is_empty())
        .then(|| format!("\n\n{}", columns([header].into_iter().chain(span.into_iter().map(row)))));
    Shown { text: answer.sentences.join("\n") + &table.unwrap_or_default(), json: answer.json }
}
