//! Importing with a preview, and the downloads.

use maud::{Markup, html};

use crate::import::Batch;
use crate::rules::{Side, State};
use crate::statblock::Statblock;
use crate::web::views::controls::{choice, notice};

/// Of each list in a preview.
const MAX_LISTED: usize = 200;

pub fn files() -> Markup {
    let destinations =
        [("As the file says", "as-the-file-says"), ("Party", "party"), ("Bestiary", "bestiary")];
    let downloads = [
        ("Backup", "The whole campaign, with its history", "/page/backup", "woundbook"),
        ("Party spreadsheet", "Imports again with its wounds", "/page/export?format=csv", "csv"),
        ("Printable sheet", "The party and the log, as Markdown", "/page/export?format=markdown", "md"),
        ("Everything as JSON", "For other programs", "/page/export?format=json", "json"),
    ];
    html! {
        form #import {
            label.dropping {
                b { "Drop files here, or choose them" }
                small { "Spreadsheets, Character Builder, Adventure Tools, Foundry VTT, Improved Initiative" }
                input.unseen type="file" multiple;
            }
            (choice("Where they go", &destinations, 0))
            (notice())
            div #preview {}
        }
        div.downloads {
            h3 { "Download" }
            @for (label, about, route, extension) in downloads {
                button type="button" data-download=(route) data-extension=(extension) { b { (label) } small { (about) } }
            }
            (notice())
        }
    }
}

pub fn preview(state: &State, batch: &Batch) -> Markup {
    let fate = |creature: &Statblock| match (creature.side(), state.named(&creature.name)) {
        (Side::Foe, _) => "bestiary",
        (_, Some(known)) if !known.is_foe() => "updated",
        (side, _) => side.word(),
    };
    let mut creatures: Vec<&Statblock> = batch.creatures().collect();
    creatures.sort_by_key(|creature| creature.side());
    html! {
        div.headlines { @for headline in batch.headlines() { p { (headline) } } }
        (listing("Read", creatures.iter().map(|one| html! { b { (one.name) } " " small { (fate(one)) } " " (one.figures()) })))
        (listing("Guessed", batch.guesses().map(|guess| html! { (guess) })))
        (listing("Left out", batch.skipped().map(|row| html! { (row) })))
        footer { button.primary data-first { "Import" } }
    }
}

fn listing(title: &str, items: impl Iterator<Item = Markup>) -> Markup {
    let items: Vec<Markup> = items.collect();
    html! {
        @if !items.is_empty() {
            section.listing {
                h3 { (title) " (" (items.len()) ")" }
                ul tabindex="0" {
                    @for item in items.iter().take(MAX_LISTED) { li { (item) } }
                    @if items.len() > MAX_LISTED { li { "…and " (items.len() - MAX_LISTED) " more" } }
                }
            }
        }
    }
}
